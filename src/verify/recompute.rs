//! Solves every die of a sweep again, and holds `dice.csv`, `advantages.csv` and `unbeatable.csv`
//! against the answers.

use std::iter;
use std::path::Path;

use itertools::Itertools;

use super::fault::{Fault, expect_row};
use super::listing::{Lister, count};
use super::textbook;
use crate::base::{Error, Progress, Result, in_order};
use crate::claims::PUBLISHED;
use crate::dice::{Collective, Die, Histogram};
use crate::store::{AdvantageRow, DiceRow, Reader, Row, SweepQuestion, UnbeatableRow};

/// A thread takes this many dice at a time, and may be this many batches ahead of the others.
const BATCH: usize = 256;
const BATCHES_AHEAD: usize = 4;

/// This is shown each batch of confirmed rows, each with its rank, so that the user's claims can be
/// judged beside the check.
pub(crate) type OnRows<'a> = &'a (dyn Fn(&[(u64, DiceRow)]) -> Result<()> + Sync);

/// A die that the run must have solved.
struct Listed {
    rank: u64,
    collective: Collective,
    die: Die,
}

/// Returns how many dice were solved.
pub(super) fn check(
    folder: &Path,
    question: &SweepQuestion,
    collectives: &[Collective],
    on_rows: Option<OnRows>,
    progress: &dyn Progress,
) -> Result<u128> {
    let total: u128 = collectives.iter().map(count).sum::<Result<_>>()?;
    let shard = question.shard.map(|shard| (shard, shard.stripe(total)));
    let is_own = |rank: u64| shard.is_none_or(|(shard, stripe)| shard.owns(rank.into(), stripe));
    let path = folder.join(question.dice_file().unwrap_or_default());
    let mut table = question.dice_file().map(|_| Reader::<DiceRow>::open(&path)).transpose()?;
    let mut sums = Sums::open(folder)?;

    // The lines are read in order here, and parsed by the thread that solves their dice.
    let mut dice = list(collectives, is_own).map(|die| (die, table.as_mut().map(next_line)));
    let batches = iter::from_fn(|| Some(dice.by_ref().take(BATCH).collect_vec()));
    let solve = |batch: Vec<(Listed, Option<Result<Line>>)>| {
        let mut rows = Vec::new();
        for (Listed { rank, collective, die }, line) in batch {
            let counter = textbook::solve(&collective, &die).1;
            let due = DiceRow::new(collective, die, counter);
            if let Some((number, text)) = line.transpose()? {
                let damaged = |reason: String| Error::damaged(&path, Some(number), reason);
                let found = DiceRow::parse(&text).map_err(damaged)?;
                check_row(found, &due).map_err(|fault| damaged(fault.to_string()))?;
            }
            rows.push((rank, due));
        }
        if let Some(on_rows) = on_rows {
            on_rows(&rows)?;
        }
        Ok(rows)
    };
    progress.stage("dice", 0, total as u64 / question.shard.map_or(1, |shard| shard.of));
    in_order(BATCHES_AHEAD, batches.take_while(|batch| !batch.is_empty()), solve, |rows| {
        progress.advance(rows.len() as u64);
        rows.into_iter().try_for_each(|(_, row)| sums.add_row(row))
    })?;
    drop(dice);
    if let Some(table) = &mut table {
        table.require_end()?;
    }
    sums.finish()
}

/// Lists those dice of the collectives whose rank `is_own`.
fn list(collectives: &[Collective], is_own: impl Fn(u64) -> bool) -> impl Iterator<Item = Listed> {
    let mut listers = collectives.iter().map(|it| (*it, Lister::new(it))).peekable();
    let mut ranks = 0..;
    iter::from_fn(move || {
        loop {
            listers.next_if(|(_, lister)| lister.has_ended());
            let (rank, (collective, lister)) = (ranks.next()?, listers.peek_mut()?);
            let die = is_own(rank).then(|| lister.die());
            lister.advance();
            if let Some(die) = die {
                return Some(Listed { rank, collective: *collective, die });
            }
        }
    })
}

/// A line's number and text.
type Line = (u64, Vec<u8>);

fn next_line(table: &mut Reader<DiceRow>) -> Result<Line> {
    let mut text = Vec::new();
    table.append_line(&mut text)?;
    Ok((table.line(), text))
}

/// Says why a row of `dice.csv` differs from the one that is `due`, if it does.
pub(super) fn check_row(found: DiceRow, due: &DiceRow) -> Result<(), Fault> {
    let DiceRow { collective, die, advantage: stated, counter, outcome } = found;
    let played = counter.against(&die);
    if (collective, &die) != (due.collective, &due.die) {
        Err(Fault::WrongDie { die: due.die.clone(), collective: due.collective })
    } else if !collective.contains(&counter) {
        Err(Fault::ForeignCounter { counter, collective })
    } else if played.score() != stated {
        Err(Fault::WrongScore { counter, die, score: played.score(), stated })
    } else if played != outcome {
        Err(Fault::WrongOutcome(played))
    } else if stated != due.advantage {
        Err(Fault::NotOptimal { die, better: due.counter.clone(), advantage: due.advantage })
    } else if counter != due.counter {
        Err(Fault::NotFirst { die, first: due.counter.clone() })
    } else {
        Ok(())
    }
}

/// Adds up dice in table order, and expects what they come to in the two stored tables.
struct Sums {
    advantages: Reader<AdvantageRow>,
    unbeatable: Reader<UnbeatableRow>,
    /// This is the collective in hand, with its dice so far.
    open: Option<(Collective, Histogram)>,
    dice: u128,
}

impl Sums {
    fn open(folder: &Path) -> Result<Self> {
        let advantages = Reader::open(&folder.join(AdvantageRow::FILE))?;
        let unbeatable = Reader::open(&folder.join(UnbeatableRow::FILE))?;
        Ok(Self { advantages, unbeatable, open: None, dice: 0 })
    }

    fn add_row(&mut self, DiceRow { collective, die, advantage, .. }: DiceRow) -> Result<()> {
        if let Some((done, histogram)) = self.open.take_if(|open| open.0 != collective) {
            self.expect_histogram(done, histogram)?;
        }
        let (_, histogram) = self.open.get_or_insert((collective, Histogram::new()));
        *histogram.entry(advantage as u32).or_default() += 1;
        if advantage == 0 {
            let family = PUBLISHED.column(&die, collective.bounds());
            expect_row(&mut self.unbeatable, UnbeatableRow { collective, die, family })?;
        }
        Ok(())
    }

    fn expect_histogram(&mut self, collective: Collective, histogram: Histogram) -> Result<()> {
        for (advantage, dice) in histogram {
            expect_row(&mut self.advantages, AdvantageRow { collective, advantage, dice })?;
            self.dice += dice;
        }
        Ok(())
    }

    /// Returns how many dice there were.
    fn finish(mut self) -> Result<u128> {
        if let Some((last, histogram)) = self.open.take() {
            self.expect_histogram(last, histogram)?;
        }
        self.advantages.require_end()?;
        self.unbeatable.require_end()?;
        Ok(self.dice)
    }
}

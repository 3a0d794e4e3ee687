//! Finds every advantage of a sweep again, by listing or by boxes, and holds `dice.csv`,
//! `advantages.csv` and `unbeatable.csv` against the answers.

use std::collections::VecDeque;
use std::iter;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::boxes::{Counted, settle};
use super::fault::{Fault, expect_row};
use super::listing::{Heights, Lister, count};
use super::{OnRows, Request, textbook};
use crate::base::{Error, Progress, Result, in_order};
use crate::claims::PUBLISHED;
use crate::dice::{Collective, DiceBox, Die, Histogram};
use crate::store::{AdvantageRow, DiceRow, Reader, Row, SweepQuestion, UnbeatableRow};

/// A thread takes this many dice at a time, and may be this many batches ahead of the others.
const BATCH: usize = 256;
const BATCHES_AHEAD: usize = 4;
/// A collective is split into this many boxes before the threads take them.
const BOXES_TO_SHARE: usize = 20_000;

/// A collective of the sweep, with the rank of its first die.
struct Ranked {
    collective: Collective,
    first_rank: u128,
    size: u128,
}

impl Ranked {
    /// Gives the box of all its dice, where counting that is quicker than listing them. A box takes
    /// the time of a few dice, and of more where the sum is large.
    fn whole_box(&self) -> Option<DiceBox> {
        let Heights { faces, sum, cap, .. } = Heights::of(&self.collective);
        let is_quicker = sum <= DiceBox::MAX_SUM && self.size > 4 * (sum as u128 + 10).pow(2);
        is_quicker.then(|| DiceBox::whole(faces, cap))
    }
}

/// Returns how many dice were solved.
pub(super) fn check(
    folder: &Path,
    question: &SweepQuestion,
    collectives: &[Collective],
    request: &Request,
    progress: &dyn Progress,
) -> Result<u128> {
    let (mut all, mut total) = (Vec::new(), 0);
    for &collective in collectives {
        let size = count(&collective)?;
        all.push(Ranked { collective, first_rank: total, size });
        total += size;
    }
    let shard = question.shard.map(|shard| (shard, shard.stripe(total)));
    let is_own = |rank| shard.is_none_or(|(shard, stripe)| shard.owns(rank, stripe));
    let path = question.dice_file().map(|name| folder.join(name));
    let needs_rows = path.is_some() || request.on_rows.is_some();
    let boxes_of = |ranked: &Ranked| match question.shard {
        _ if needs_rows => None,
        Some(_) => request.dealt.get(&ranked.collective).cloned(),
        None => ranked.whole_box().map(|whole| vec![whole]),
    };

    // Listed collectives go to the threads a stretch at a time. With rows, that is all of them.
    let (mut sums, mut rest) = (Sums::open(folder)?, &all[..]);
    while let Some(first) = rest.first() {
        if let Some(boxes) = boxes_of(first) {
            sums.add(first.collective, count_by_boxes(first.collective, boxes, progress)?)?;
            rest = &rest[1..];
        } else {
            let listed;
            (listed, rest) =
                rest.split_at(rest.iter().take_while(|it| boxes_of(it).is_none()).count());
            let dice: u128 = listed.iter().map(|ranked| ranked.size).sum();
            progress.steady_stage("dice", dice as u64 / question.shard.map_or(1, |shard| shard.of));
            solve_each(list(listed, is_own), path.clone(), request.on_rows, &mut sums, progress)?;
        }
    }
    sums.finish()
}

fn count_by_boxes(
    collective: Collective,
    boxes: Vec<DiceBox>,
    progress: &dyn Progress,
) -> Result<Counted> {
    let (limits, mut counted) = (Heights::of(&collective), Counted::default());
    let things = format!("boxes of {collective}");
    progress.stage(&things, 0, boxes.len() as u64);
    let mut boxes = VecDeque::from(boxes);
    while boxes.len() < BOXES_TO_SHARE
        && let Some(next) = boxes.pop_front()
    {
        boxes.extend(settle(limits, next, &mut counted));
    }
    let search = |start| {
        let (mut open, mut counted) = (vec![start], Counted::default());
        while let Some(next) = open.pop() {
            open.extend(settle(limits, next, &mut counted));
        }
        progress.advance(1);
        Ok(counted)
    };
    progress.steady_stage(&things, boxes.len() as u64);
    in_order(BOXES_TO_SHARE, boxes.into_iter(), search, |more| {
        for (advantage, dice) in more.histogram {
            *counted.histogram.entry(advantage).or_default() += dice;
        }
        counted.unbeatable.extend(more.unbeatable);
        Ok(())
    })?;
    Ok(counted)
}

/// A die that the run must have solved.
struct Listed {
    rank: u128,
    collective: Collective,
    die: Die,
}

/// Lists those dice of the collectives whose rank `is_own`.
fn list(all: &[Ranked], is_own: impl Fn(u128) -> bool + Copy) -> impl Iterator<Item = Listed> {
    all.iter().flat_map(move |&Ranked { collective, first_rank, .. }| {
        let (mut lister, mut ranks) = (Lister::new(&collective), first_rank..);
        iter::from_fn(move || {
            while !lister.has_ended() {
                let rank = ranks.next()?;
                let die = is_own(rank).then(|| lister.die());
                lister.advance();
                if let Some(die) = die {
                    return Some(Listed { rank, collective, die });
                }
            }
            None
        })
    })
}

/// Gives each die to the textbook solver. A table of dice at `path` must hold just their rows.
fn solve_each(
    dice: impl Iterator<Item = Listed> + Send,
    path: Option<PathBuf>,
    on_rows: Option<OnRows>,
    sums: &mut Sums,
    progress: &dyn Progress,
) -> Result<()> {
    let mut table = path.as_deref().map(Reader::<DiceRow>::open).transpose()?;
    let path = path.unwrap_or_default();
    // The lines are read in order here, and parsed by the thread that solves their dice.
    let mut dice = dice.map(|die| (die, table.as_mut().map(next_line)));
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
    in_order(BATCHES_AHEAD, batches.take_while(|batch| !batch.is_empty()), solve, |rows| {
        progress.advance(rows.len() as u64);
        for (_, DiceRow { collective, die, advantage, .. }) in rows {
            let unbeatable = if advantage == 0 { vec![die] } else { Vec::new() };
            sums.add(
                collective,
                Counted { histogram: [(advantage as u32, 1)].into(), unbeatable },
            )?;
        }
        Ok(())
    })?;
    drop(dice);
    table.iter_mut().try_for_each(Reader::require_end)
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

    fn add(&mut self, collective: Collective, counted: Counted) -> Result<()> {
        if let Some((done, histogram)) = self.open.take_if(|open| open.0 != collective) {
            self.expect_histogram(done, histogram)?;
        }
        let (_, histogram) = self.open.get_or_insert((collective, Histogram::new()));
        for (advantage, dice) in counted.histogram {
            *histogram.entry(advantage).or_default() += dice;
        }
        for die in counted.unbeatable.into_iter().sorted() {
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

//! Has the kernel find every advantage of a sweep again, by listing or by boxes, on all threads.

use std::collections::BTreeSet;
use std::iter;
use std::path::Path;

use itertools::Itertools;

use super::Request;
use super::numbering::{Numbered, Numbering, too_large};
use super::tables::{StoredFacts, describe};
use crate::base::{Error, Result, in_order};
use crate::dice::{Collective, DiceBox, Die};
use crate::store::{DiceRow, PlainRow, Reader, SweepQuestion};
use crate::verify::kernel::{Counted, HeightBox, Lister, StatedRow, confirm_row};
use crate::verify::textbook::{self, heights};

/// The dice or boxes that a thread settles at a time.
const BATCH: usize = 256;
/// The batches by which a thread may be ahead of the others.
const BATCHES_AHEAD: usize = 4;
/// The open boxes that each thread gets before all meet again.
const BOXES_IN_A_ROUND: usize = 64;

/// Is shown each batch of confirmed rows, with their ranks.
pub type OnRows<'a> = &'a (dyn Fn(&[(u128, DiceRow)]) -> Result<()> + Sync);

pub struct Recomputation<'a> {
    pub request: &'a Request<'a>,
    pub question: &'a SweepQuestion,
    pub numbering: &'a Numbering,

    pub on_rows: Option<OnRows<'a>>,
}

/// A die that the run must have solved.
struct Listed {
    rank: u128,
    collective: Collective,
    die: Die,
}

/// A line's number and text.
type Line = (u64, Vec<u8>);

impl Recomputation<'_> {
    /// Confirms the collectives that are `chosen`, one after another, and passes over the others.
    /// Returns how many dice were solved.
    pub fn confirm(&self, chosen: &BTreeSet<Collective>) -> Result<u128> {
        let Request { folder, receipt, .. } = *self.request;
        let mut facts = StoredFacts::open(folder, receipt)?;
        let path = self.question.dice_file().map(|name| folder.join(name));
        let mut table = path.as_deref().map(Reader::<DiceRow>::open).transpose()?;
        // Listed collectives may be tiny, so the threads share a stretch of them.
        let is_listed = |it: &Numbered| chosen.contains(&it.collective) && !self.is_by_boxes(it);
        let are_listed = |one: &_, next: &_| is_listed(one) && is_listed(next);
        for stretch in self.numbering.collectives.chunk_by(are_listed) {
            let collective = stretch[0].collective;
            if is_listed(&stretch[0]) {
                self.solve_each(stretch, table.as_mut(), &mut facts)?;
            } else if chosen.contains(&collective) {
                facts.expect(collective, count_by_boxes(collective, self.request)?)?;
            } else {
                facts.skip(collective)?;
                if let Some(table) = &mut table {
                    (0..self.own_dice(&stretch[0])).try_for_each(|_| next_line(table).map(drop))?;
                }
            }
            facts.close_collective()?;
        }
        table.iter_mut().try_for_each(Reader::require_end)?;
        facts.finish()
    }

    fn own_dice(&self, Numbered { ranks, .. }: &Numbered) -> u128 {
        self.numbering.own_before(ranks.end) - self.numbering.own_before(ranks.start)
    }

    fn is_by_boxes(&self, numbered: &Numbered) -> bool {
        if self.question.dice_file().is_some() || self.on_rows.is_some() {
            return false;
        }
        if self.question.shard.is_some() {
            return self.request.dealt.contains_key(&numbered.collective);
        }
        // A box takes the time of a few dice, and of more where the sum is large.
        let sum = heights(&numbered.collective).sum();
        sum <= DiceBox::MAX_SUM && numbered.count() > 4 * (sum as u128 + 10).pow(2)
    }

    /// Solves each die. If the run has a `table` of dice, its next rows must be theirs.
    fn solve_each(
        &self,
        stretch: &[Numbered],
        mut table: Option<&mut Reader<DiceRow>>,
        facts: &mut StoredFacts,
    ) -> Result<()> {
        let Self { request, question, numbering, on_rows, .. } = *self;
        let (progress, path) = (request.progress, question.dice_file().unwrap_or_default());
        let path = request.folder.join(path);
        progress.steady_stage("dice", stretch.iter().map(|it| self.own_dice(it) as u64).sum());
        // The lines are read in order here, and parsed by the thread that solves their dice.
        let dice = stretch.iter().flat_map(|numbered| list(numbered, numbering));
        let mut dice = dice.map(|die| (die, table.as_deref_mut().map(next_line)));
        let batches = iter::from_fn(|| Some(dice.by_ref().take(BATCH).collect_vec()));
        let solve = |batch: Vec<(Listed, Option<Result<Line>>)>| {
            let mut rows = Vec::new();
            for (listed, line) in batch {
                rows.push((listed.rank, true_row(listed, line.transpose()?, &path)?));
            }
            on_rows.map_or(Ok(()), |on_rows| on_rows(&rows))?;
            progress.advance(rows.len() as u64);
            Ok(add_up(&rows))
        };
        in_order(BATCHES_AHEAD, batches.take_while(|batch| !batch.is_empty()), solve, |sums| {
            sums.into_iter().try_for_each(|(collective, counted)| facts.expect(collective, counted))
        })
    }
}

/// Gives the boxes that hold the run's dice of a collective.
fn boxes(collective: Collective, request: &Request) -> Result<Vec<HeightBox>> {
    let widened = |heights: &[u16]| heights.iter().copied().map(usize::from).collect();
    let boxes = HeightBox::whole(heights(&collective)).and_then(|whole| {
        let Some(dealt) = request.dealt.get(&collective) else { return Ok(vec![whole]) };
        dealt.iter().map(|own| whole.part(widened(&own.low), widened(&own.high))).collect()
    });
    boxes.map_err(|_| too_large(collective))
}

/// Settles boxes in rounds. Each round takes the newest, so that few are open at a time.
fn count_by_boxes(collective: Collective, request: &Request) -> Result<Counted> {
    let (mut open, progress) = (boxes(collective, request)?, request.progress);
    // The number of boxes is not known beforehand, so the progress is in dice.
    let dice: u128 = open.iter().map(HeightBox::count).sum();
    let (unit, name) = if dice < 1 << 64 { (1, "") } else { (10_u128.pow(12), "trillion ") };
    progress.stage(&format!("{name}dice of {collective}"), 0, (dice / unit) as u64);

    let settle_some = |start: HeightBox| {
        let (mut counted, mut rest) = (Counted::default(), vec![start]);
        for _ in 0..BATCH {
            let Some(next) = rest.pop() else { break };
            next.settle(&mut counted, &mut rest);
        }
        Ok((counted, rest))
    };
    let (mut all, mut done) = (Counted::default(), 0);
    let width = BOXES_IN_A_ROUND * rayon::current_num_threads();
    while !open.is_empty() {
        let round = open.split_off(open.len().saturating_sub(width));
        in_order(BOXES_IN_A_ROUND, round.into_iter(), settle_some, |(counted, rest)| {
            let shown = done / unit;
            done += counted.histogram.values().sum::<u128>();
            progress.advance((done / unit - shown) as u64);
            all.add(counted);
            open.extend(rest);
            Ok(())
        })?;
    }
    Ok(all)
}

/// Lists the dice of a collective that lie in the run's stripes.
fn list(numbered: &Numbered, numbering: &Numbering) -> impl Iterator<Item = Listed> {
    let collective = numbered.collective;
    let (mut lister, mut ranks) = (Lister::new(heights(&collective)), numbered.ranks.start..);
    iter::from_fn(move || {
        while !lister.has_ended() {
            let rank = ranks.next()?;
            let faces = numbering.owns(rank).then(|| lister.die());
            lister.advance();
            if let Some(faces) = faces {
                return Some(Listed { rank, collective, die: Die::above(0, &faces) });
            }
        }
        None
    })
}

fn next_line(table: &mut Reader<DiceRow>) -> Result<Line> {
    let mut text = Vec::new();
    table.append_line(&mut text).map(|()| (table.number, text))
}

/// Confirms a die's line of the table at `path`, or makes its row if it has none.
fn true_row(listed: Listed, line: Option<Line>, path: &Path) -> Result<DiceRow> {
    let Listed { collective, die, .. } = listed;
    let Some((number, text)) = line else {
        let (advantage, counter) = textbook::solve(&collective, &die);
        return Ok(DiceRow { advantage, ..DiceRow::new(collective, die, counter) });
    };
    let damaged = |reason: String| Error::damaged(path, Some(number), reason);
    let row = DiceRow::parse(&text).map_err(damaged)?;
    if (row.collective, &row.die) != (collective, &die) {
        let cause = "a row is missing, repeated or out of order";
        bail!(damaged(format!("{die} of {collective} belongs here: {cause}")));
    }
    let (die, advantage, counter) = (die.faces(), row.advantage, row.counter.faces());
    let stated = StatedRow { die, advantage, counter, outcome: row.outcome.counts() };
    confirm_row(heights(&collective), &stated).map_err(|fault| damaged(describe(fault, &row)))?;
    Ok(row)
}

fn add_up(rows: &[(u128, DiceRow)]) -> Vec<(Collective, Counted)> {
    let add = |rows: &[(u128, DiceRow)]| {
        let mut counted = Counted::default();
        for (_, row) in rows {
            counted.add_die(row.die.faces(), row.advantage as u32);
        }
        (rows[0].1.collective, counted)
    };
    rows.chunk_by(|one, next| one.1.collective == next.1.collective).map(add).collect()
}

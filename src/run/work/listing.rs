//! Solves a block die by die, confirms what can be confirmed cheaply, and writes its rows.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use itertools::{Itertools, izip};

use crate::base::{Error, Result};
use crate::dice::{Collective, Die, Outcome, Walk};
use crate::run::Plan;
use crate::run::plan::numbering::{Block, Piece};
use crate::run::total::Results;
use crate::run::work::unit::{Round, Solved};
use crate::run::work::worker::{Solver, confirm, spot_check};
use crate::solve::tuned::{Answers, Tuned, Want};
use crate::store::{DiceRow, DiceRowWriter, Ilp, Rows, Subtotal, Task};

/// A block takes about this many nanoseconds.
const BLOCK_TIME: u64 = 2_000_000;
/// Judging the user's claims on a die takes about this many.
const CLAIM_TIME: u64 = 2000;
/// A block leaves at most about this many sampled dice for the integer linear program.
const SAMPLES_IN_A_BLOCK: u128 = 500;

/// Says how many rows of a collective fill a block. Each block of a compressed table is one gzip
/// member, so this rule is part of the format: it must depend on nothing but the question.
pub(in crate::run) fn rows_in_a_block(collective: &Collective) -> u64 {
    (1 << 16) / (collective.faces() as u64 + 4)
}

/// Prepares rows for the table of dice: as they are, or as one gzip member.
pub(in crate::run) fn pack(plan: &Plan, rows: Vec<u8>) -> Vec<u8> {
    if !plan.question.compress || rows.is_empty() {
        return rows;
    }
    let mut packer = GzEncoder::new(Vec::with_capacity(rows.len() / 8), Compression::new(3));
    packer.write_all(&rows).and_then(|()| packer.finish()).expect("writing to memory cannot fail")
}

/// Counts the dice of each advantage. No advantage exceeds the number of pairs of faces.
pub(in crate::run) fn add_up(collective: &Collective, advantages: &[u32]) -> Subtotal {
    let pairs = collective.faces().pow(2);
    // A counter for every advantage pays only where there are enough dice.
    let histogram = if pairs <= 16 * advantages.len() {
        let mut dice = vec![0_u64; pairs + 1];
        for &advantage in advantages {
            dice[advantage as usize] += 1;
        }
        (0..).zip(dice).filter(|&(_, dice)| dice > 0).map(|(at, dice)| (at, dice.into())).collect()
    } else {
        let runs = advantages.iter().sorted().dedup_with_count();
        runs.map(|(dice, &advantage)| (advantage, dice as u128)).collect()
    };
    Subtotal { histogram, ..Subtotal::default() }
}

impl Solver<'_> {
    /// Cuts the next block from `rank` on.
    pub fn block(&self, rank: u128) -> Option<Block> {
        if self.plan.question.rows == Rows::All {
            return self.plan.block(rank, rows_in_a_block);
        }
        let spacing = self.plan.total().checked_div(self.plan.sample_size());
        let most = spacing.and_then(|spacing| u64::try_from(SAMPLES_IN_A_BLOCK * spacing).ok());
        let claims = if self.tallier.is_empty() { 0 } else { CLAIM_TIME };
        self.plan.block(rank, |collective| {
            let time = Tuned::cost(collective.frame(), self.want()) + claims;
            (BLOCK_TIME / time).min(most.unwrap_or(u64::MAX))
        })
    }

    pub fn want(&self) -> Want {
        let needs_counters = self.plan.question.rows == Rows::All || !self.tallier.is_empty();
        if needs_counters { Want::Counters } else { Want::Advantages }
    }

    pub fn solve_block(&self, block: &Block, round: &Round, solved: &mut Solved) -> Result<()> {
        solved.results.tallies = self.tallier.blank();
        for (place, piece) in block.0.iter().enumerate() {
            if let Some(rows) = &piece.stored_rows {
                self.copy_rows(piece, rows, round, &mut solved.results)?;
                continue;
            }
            let first = (self.methods.list)(piece);
            let answers = (self.methods.solve)(&mut first.clone(), piece.count(), self.want());
            if place == 0 {
                let heights = answers.counters.get(..piece.collective.faces());
                let counter = heights.map(|heights| Die::above(first.frame().floor, heights));
                spot_check(&piece.collective, &first.die(), answers.advantages[0], counter)?;
            }
            if self.want() == Want::Counters {
                self.make_rows(piece, first.clone(), &answers, round, &mut solved.results)?;
            }
            let (ranks, unbeatable) = confirm_extremes(piece, first, &answers.advantages)?;
            self.queue_for_ilp(piece, ranks, &answers.advantages, &mut solved.tasks);
            let counted = (self.methods.add_up)(&piece.collective, &answers.advantages);
            solved.results.subtotals.push((piece.index, Subtotal { unbeatable, ..counted }));
        }
        solved.results.rows = pack(self.plan, std::mem::take(&mut solved.results.rows));
        Ok(())
    }

    /// Scores every counter again from the definitions, writes its row, and judges the user's
    /// claims on it.
    fn make_rows(
        &self,
        piece: &Piece,
        mut walk: Walk,
        answers: &Answers,
        round: &Round,
        results: &mut Results,
    ) -> Result<()> {
        let (collective, frame) = (piece.collective, walk.frame());
        let keeps_rows = self.plan.question.rows == Rows::All;
        let mut writer = keeps_rows.then(|| DiceRowWriter::new(&collective, piece.count()));
        let counters = answers.counters.chunks(frame.faces);
        let ranks = piece.ranks.start as u64..;
        for (rank, &advantage, counter) in izip!(ranks, &answers.advantages, counters) {
            let outcome = Outcome::of(counter, walk.heights());
            if !frame.contains(counter) || outcome.score() != i64::from(advantage) {
                let (die, counter) = (walk.die(), Die::above(frame.floor, counter));
                return Err(Error::WrongAnswer(format!(
                    "{counter} is no counter of score {advantage} to {die} in {collective}"
                )));
            }
            if let Some(writer) = &mut writer {
                writer.write(walk.heights(), counter, outcome, &mut results.rows);
            }
            if !self.tallier.is_empty() {
                round.give_up_if_overdue()?;
                let row = DiceRow::new(collective, walk.die(), Die::above(frame.floor, counter));
                self.tallier.judge(rank, &row, &mut results.tallies, self.progress)?;
            }
            walk.advance();
        }
        Ok(())
    }

    /// Leaves a task for each sampled die of the piece, and for each `unbeatable` one.
    fn queue_for_ilp(
        &self,
        piece: &Piece,
        unbeatable: Vec<u128>,
        advantages: &[u32],
        tasks: &mut Vec<Task>,
    ) {
        if self.plan.question.ilp == Ilp::Sample(0) {
            return;
        }
        for rank in self.plan.sample(&piece.ranks).merge(unbeatable).dedup() {
            let advantage = advantages[(rank - piece.ranks.start) as usize];
            tasks.push(Task::Ilp { rank, advantage });
        }
    }
}

/// Has the textbook solver repeat every die whose advantage is 0, or impossibly high. Returns the
/// unbeatable dice, after their ranks.
fn confirm_extremes(
    piece: &Piece,
    mut walk: Walk,
    advantages: &[u32],
) -> Result<(Vec<u128>, Vec<Die>)> {
    let pairs = piece.collective.faces().pow(2) as u32;
    let is_extreme = |advantage: u32| advantage == 0 || advantage > pairs;
    let (mut ranks, mut dice) = (Vec::new(), Vec::new());
    // A fold vectorises, where `any` would not.
    if advantages.iter().fold(false, |any, &advantage| any | is_extreme(advantage)) {
        for (rank, &advantage) in piece.ranks.clone().zip(advantages) {
            if is_extreme(advantage) {
                let die = walk.die();
                confirm(&piece.collective, &die, advantage, None)?;
                ranks.push(rank);
                dice.push(die);
            }
            walk.advance();
        }
    }
    Ok((ranks, dice))
}

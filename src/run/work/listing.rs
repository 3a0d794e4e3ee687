//! Solves a block die by die, confirms what can be confirmed cheaply, and writes its rows.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use itertools::Itertools;

use super::{Round, UnitResult, Worker};
use crate::base::{Error, Result};
use crate::dice::{Die, Outcome, Walk};
use crate::run::plan::{Block, Piece, Plan};
use crate::solve::tuned::{Answers, Want};
use crate::store::{DiceRow, DiceRowWriter, Ilp, Rows, Subtotal, Tallier, Tally, Task};
use crate::verify::textbook::{confirm, spot_check};

/// Prepares rows for the table of dice: as they are, or as one gzip member.
pub fn pack(plan: &Plan, rows: Vec<u8>) -> Vec<u8> {
    if !plan.question.compress || rows.is_empty() {
        return rows;
    }
    let mut packer = GzEncoder::new(Vec::with_capacity(rows.len() / 8), Compression::new(3));
    packer.write_all(&rows).and_then(|()| packer.finish()).expect("writing to memory cannot fail")
}

pub fn solve(worker: &Worker, Block(pieces): Block, round: &Round) -> Result<UnitResult> {
    let mut solved = UnitResult::in_collective(pieces[0].index);
    solved.sums.tallies = worker.tallier.blank();
    for (place, piece) in pieces.iter().enumerate() {
        solve_piece(worker, piece, place == 0, round, &mut solved)?;
    }
    solved.rows = pack(worker.plan, solved.rows);
    Ok(solved)
}

fn solve_piece(
    worker: &Worker,
    piece: &Piece,
    starts_block: bool,
    round: &Round,
    solved: &mut UnitResult,
) -> Result<()> {
    let Worker { plan, steps, .. } = worker;
    let first = (steps.list)(piece);
    let needs_counters = plan.question.rows == Rows::All || worker.tallier.needs_counters();
    let want = if needs_counters { Want::Counters } else { Want::Advantages };
    let answers = (steps.solve)(&mut first.clone(), piece.count(), want);
    if starts_block {
        let heights = answers.counters.get(..piece.collective.faces());
        let counter = heights.map(|heights| Die::above(first.frame().floor, heights));
        spot_check(&piece.collective, &first.die(), answers.advantages[0], counter)?;
    }
    if needs_counters {
        make_rows(plan, piece, first.clone(), &answers, solved)?;
    }
    if !worker.tallier.is_empty() {
        tally(&worker.tallier, piece, first.clone(), &answers, round, &mut solved.sums.tallies)?;
    }
    let (unbeatable_ranks, unbeatable) = confirm_extremes(piece, first, &answers.advantages)?;
    if plan.question.ilp != Ilp::Sample(0) {
        for rank in plan.dice.sample(&piece.ranks).merge(unbeatable_ranks).dedup() {
            let advantage = answers.advantages[(rank - piece.ranks.start) as usize];
            solved.tasks.push(Task::Ilp { rank, advantage });
        }
    }
    let histogram = (steps.add_up)(&piece.collective, &answers.advantages);
    solved
        .sums
        .add_subtotal(piece.index, Subtotal { histogram, unbeatable, ..Subtotal::default() });
    Ok(())
}

/// Scores every counter again from the definitions, and writes its row if the run keeps rows.
fn make_rows(
    plan: &Plan,
    piece: &Piece,
    mut walk: Walk,
    answers: &Answers,
    solved: &mut UnitResult,
) -> Result<()> {
    let (collective, frame) = (piece.collective, walk.frame());
    let keeps_rows = plan.question.rows == Rows::All;
    let mut writer = keeps_rows.then(|| DiceRowWriter::new(&collective, piece.count()));
    let counters = answers.counters.chunks(frame.faces);
    for (&advantage, counter) in answers.advantages.iter().zip(counters) {
        let outcome = Outcome::of(counter, walk.heights());
        if !frame.contains(counter) || outcome.score() != i64::from(advantage) {
            let (die, counter) = (walk.die(), Die::above(frame.floor, counter));
            return Err(Error::WrongAnswer(format!(
                "{counter} is no counter of score {advantage} to {die} in {collective}"
            )));
        }
        if let Some(writer) = &mut writer {
            writer.write(walk.heights(), counter, outcome, &mut solved.rows);
        }
        walk.advance();
    }
    Ok(())
}

/// Judges the user's claims on each die. One row serves them all, and has a counter only if the
/// `answers` do. The textbook solver confirms a die before it is called a counterexample.
fn tally(
    tallier: &Tallier,
    piece: &Piece,
    mut walk: Walk,
    answers: &Answers,
    round: &Round,
    tallies: &mut [Tally],
) -> Result<()> {
    let (collective, floor) = (piece.collective, walk.frame().floor);
    let mut row = DiceRow::new(collective, walk.die(), walk.die());
    let mut counters = answers.counters.chunks(collective.faces());
    for (rank, &advantage) in (piece.ranks.start as u64..).zip(&answers.advantages) {
        round.give_up_if_overdue()?;
        row.die.set_above(floor, walk.heights());
        row.advantage = advantage.into();
        if let Some(counter) = counters.next() {
            row.counter.set_above(floor, counter);
            row.outcome = Outcome::of(counter, walk.heights());
        }
        let confirmed = || {
            let counter = confirm(&collective, &row.die, advantage, None)?;
            Ok(DiceRow::new(collective, row.die.clone(), counter))
        };
        tallier.judge_partly(rank, &row, confirmed, tallies)?;
        walk.advance();
    }
    Ok(())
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

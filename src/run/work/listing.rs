//! Solves a block die by die, confirms what can be confirmed cheaply, and writes its rows.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use itertools::Itertools;

use super::{Round, UnitResult, Worker};
use crate::base::Result;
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
    pieces.iter().try_for_each(|piece| solve_piece(worker, piece, round, &mut solved))?;
    solved.rows = pack(worker.plan, solved.rows);
    Ok(solved)
}

fn solve_piece(
    worker: &Worker,
    piece: &Piece,
    round: &Round,
    solved: &mut UnitResult,
) -> Result<()> {
    let Worker { plan, steps, .. } = worker;
    let first = (steps.list)(piece);
    let keeps_rows = plan.question.rows == Rows::All;
    let needs_counters = keeps_rows || worker.tallier.needs_counters();
    let want = if needs_counters { Want::Counters } else { Want::Advantages };
    let answers = (steps.solve)(&mut first.clone(), piece.count(), want);
    // Only a block's first piece finds no subtotal yet. Its first die is solved again.
    if solved.sums.subtotals.is_empty() {
        let (die, collective) = (first.die(), piece.collective);
        let confirmed = spot_check(&collective, &die, answers.advantages[0])?;
        let heights = answers.counters.get(..collective.faces());
        let counter = heights.map(|heights| Die::above(first.frame().floor, heights));
        if let Some((counter, first)) = counter.zip(confirmed).filter(|(own, first)| own != first) {
            let given = format!("{die} in {collective} the counter {counter}");
            bail!(WrongAnswer, "the sweep gives {given}, but its first counter is {first}");
        }
    }
    if needs_counters {
        score(piece, first.clone(), &answers, keeps_rows.then_some(&mut solved.rows))?;
    }
    if !worker.tallier.is_empty() {
        tally(&worker.tallier, piece, first.clone(), &answers, round, &mut solved.sums.tallies)?;
    }
    let extremes = confirm_extremes(piece, first, &answers.advantages)?;
    let (unbeatable_ranks, unbeatable): (Vec<_>, _) = extremes.into_iter().unzip();
    if plan.question.ilp != Ilp::Sample(0) {
        for rank in plan.dice.sample(&piece.ranks).merge(unbeatable_ranks).dedup() {
            let advantage = answers.advantages[(rank - piece.ranks.start) as usize];
            solved.tasks.push(Task::Ilp { rank, advantage });
        }
    }
    let histogram = (steps.add_up)(&piece.collective, &answers.advantages);
    let subtotal = Subtotal { histogram, unbeatable, ..Subtotal::default() };
    solved.sums.add_subtotal(piece.index, subtotal);
    Ok(())
}

/// Scores every counter again from the definitions, and writes its row to `out` if there is one.
fn score(piece: &Piece, mut walk: Walk, found: &Answers, out: Option<&mut Vec<u8>>) -> Result<()> {
    let (collective, frame) = (piece.collective, walk.frame());
    let mut writer = out.map(|out| (DiceRowWriter::new(&collective, piece.count()), out));
    for (&advantage, counter) in found.advantages.iter().zip(found.counters.chunks(frame.faces)) {
        let outcome = Outcome::of(counter, walk.heights());
        if !frame.contains(counter) || outcome.score() != i64::from(advantage) {
            let (die, counter) = (walk.die(), Die::above(frame.floor, counter));
            let cause = format!("is no counter of score {advantage} to {die} in {collective}");
            bail!(WrongAnswer, "{counter} {cause}");
        }
        if let Some((writer, out)) = &mut writer {
            writer.write(walk.heights(), counter, outcome, out);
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
            let counter = confirm(&collective, &row.die, advantage)?;
            Ok(DiceRow::new(collective, row.die.clone(), counter))
        };
        tallier.judge_partly(rank, &row, confirmed, tallies)?;
        walk.advance();
    }
    Ok(())
}

/// Has the textbook solver repeat every die whose advantage is 0, or impossibly high. Returns the
/// unbeatable dice with their ranks.
fn confirm_extremes(piece: &Piece, mut walk: Walk, advantages: &[u32]) -> Result<Vec<(u128, Die)>> {
    let pairs = piece.collective.faces().pow(2) as u32;
    let is_extreme = |advantage: u32| advantage == 0 || advantage > pairs;
    let mut unbeatable = Vec::new();
    // A fold vectorises, where `any` would not.
    if advantages.iter().fold(false, |any, &advantage| any | is_extreme(advantage)) {
        for (rank, &advantage) in piece.ranks.clone().zip(advantages) {
            if is_extreme(advantage) {
                confirm(&piece.collective, &walk.die(), advantage)?;
                unbeatable.push((rank, walk.die()));
            }
            walk.advance();
        }
    }
    Ok(unbeatable)
}

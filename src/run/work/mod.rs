//! From a unit of work to its sums: a file for each way, and one for the integer linear program.

mod boxes;

mod ilp;
mod listing;
mod round;
mod steps;
mod unit;
mod worker;

pub(super) use self::boxes::own_boxes;

pub(super) use self::listing::pack;
pub(super) use self::round::Round;
pub(super) use self::steps::Steps;
pub(super) use self::unit::{Solved, Unit, WorkLeft};
pub(super) use self::worker::Worker;
use crate::base::Result;
use crate::store::Task;

/// Solves a unit, or as much of it as the round has time for.
pub(super) fn solve(worker: &Worker, unit: Unit, round: &Round) -> Result<Solved> {
    match unit {
        Unit::Block(block) => listing::solve(worker, block, round),
        Unit::Collective(index) => boxes::begin(worker, index, round),
        Unit::Task(Task::Count { index, dice_box }) => {
            boxes::count(worker, index, &dice_box, round)
        }
        Unit::Task(Task::Deal { index, dice_box, breadth }) => {
            Ok(boxes::deal(worker, index, &dice_box, breadth, round))
        }
        Unit::Task(Task::IlpSample { ranks }) => boxes::solve_sample(worker, ranks, round),
        Unit::Task(Task::Ilp { rank, advantage }) => {
            let (collective, die) = worker.plan.dice.die(rank);
            let mut solved = Solved::in_collective(worker.plan.dice.index_of(rank));
            ilp::ask(worker, &collective, &die, advantage, &mut solved.sums.ilp)?;
            Ok(solved)
        }
    }
}

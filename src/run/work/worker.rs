//! From a unit of work to its results.

use std::sync::atomic::AtomicU64;

use crate::base::{Error, Progress, Result};
use crate::claims::{Classification, PUBLISHED};
use crate::conjecture::Tallier;
use crate::dice::{Collective, Die, Frame, Walk};
use crate::run::Plan;
use crate::run::plan::numbering::Piece;
use crate::run::work::ilp;
use crate::run::work::unit::{Round, Solved, Unit};
use crate::solve::boxes::Boxes;
use crate::solve::ilp::{Proposal, ShiftProgram};
use crate::solve::tuned::{Answers, Tuned, Want};
use crate::store::{Subtotal, Task};
use crate::verify::textbook;

/// The textbook solver repeats a die that is only a sample, unless that takes more steps than this.
const SPOT_CHECK_STEPS: u64 = 2_000_000;

/// The steps of a sweep that could be wrong. Tests plant a fault in each.
#[derive(Clone, Copy)]
pub(in crate::run) struct Methods {
    pub list: fn(&Piece) -> Walk,
    pub solve: fn(&mut Walk, usize, Want) -> Answers,
    pub add_up: fn(&Collective, &[u32]) -> Subtotal,
    pub boxes: fn(Frame) -> Boxes,
    pub ilp: fn(&Collective, &Die) -> Proposal,
    pub classification: Classification,
}

impl Default for Methods {
    fn default() -> Self {
        Self {
            list: Piece::walk,
            solve: |walk, count, want| Tuned::detect().solve(walk, count, want),
            add_up: crate::run::work::listing::add_up,
            boxes: Boxes::new,
            ilp: |collective, die| ShiftProgram::new(collective, die).solve(ilp::TIME_LIMIT),
            classification: PUBLISHED,
        }
    }
}

/// All that a thread needs to solve a unit.
pub(in crate::run) struct Solver<'a> {
    pub plan: &'a Plan,
    pub methods: Methods,
    /// These claims of the user's are judged on every die.
    pub tallier: Tallier<'a>,
    pub progress: &'a dyn Progress,
    /// The integer linear program has timed out or erred this often.
    pub ilp_mishaps: AtomicU64,
}

impl<'a> Solver<'a> {
    pub fn new(
        plan: &'a Plan,
        methods: Methods,
        tallier: Tallier<'a>,
        progress: &'a dyn Progress,
    ) -> Self {
        Self { plan, methods, tallier, progress, ilp_mishaps: AtomicU64::new(0) }
    }

    pub fn solve(&self, unit: Unit, round: &Round) -> Result<Solved> {
        let index = match &unit {
            Unit::Block(block) => block.0[0].index,
            Unit::Collective(index) => *index,
            Unit::Task(task) => self.plan.index_of_task(task),
        };
        let mut solved = Solved { index, ..Solved::default() };
        match unit {
            Unit::Block(block) => self.solve_block(&block, round, &mut solved)?,
            Unit::Collective(index) => self.open_collective(index, &mut solved),
            Unit::Task(Task::Count { index, dice_box }) => {
                self.count_box(index, &dice_box, round, &mut solved)?
            }
            Unit::Task(Task::Deal { index, dice_box, breadth }) => {
                self.deal_box(index, &dice_box, breadth, round, &mut solved)
            }
            Unit::Task(Task::IlpSample { ranks }) => {
                self.solve_sample(ranks, round, &mut solved)?
            }
            Unit::Task(Task::Ilp { rank, advantage }) => {
                let (collective, die) = self.plan.die(rank);
                self.ask_ilp(&collective, &die, advantage, &mut solved.results.ilp)?
            }
        }
        Ok(solved)
    }
}

/// Works as [`confirm`] does, where that is cheap.
pub(in crate::run) fn spot_check(
    collective: &Collective,
    die: &Die,
    advantage: u32,
    counter: Option<Die>,
) -> Result<()> {
    if textbook::cost(collective) > SPOT_CHECK_STEPS {
        return Ok(());
    }
    confirm(collective, die, advantage, counter)
}

/// Holds one of the sweep's answers against the textbook solver's.
pub(in crate::run) fn confirm(
    collective: &Collective,
    die: &Die,
    advantage: u32,
    counter: Option<Die>,
) -> Result<()> {
    let (true_advantage, first) = textbook::solve(collective, die);
    let given = if true_advantage != i64::from(advantage) {
        format!("the advantage {advantage}")
    } else if let Some(counter) = counter.filter(|counter| *counter != first) {
        format!("the counter {counter}")
    } else {
        return Ok(());
    };
    Err(Error::WrongAnswer(format!(
        "the sweep gives {die} in {collective} {given}, but its first counter is {first}, \
         with {true_advantage}"
    )))
}

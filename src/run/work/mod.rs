//! From a unit of work to its sums. The integer linear program solves some dice a second time, and
//! changes no table.

mod boxes;
mod listing;

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

pub(super) use self::boxes::own_boxes;
pub(super) use self::listing::pack;
use super::open_run::Sums;
use super::plan::{Block, Piece, Plan};
use crate::base::{MustStop, Progress, Result};
use crate::claims::{Classification, PUBLISHED};
use crate::dice::{Collective, DiceBox, Die, Histogram, Walk};
use crate::solve::boxes::{Boxes, Descent, Explored};
use crate::solve::ilp::{Proposal, ShiftProgram};
use crate::solve::tuned::{Answers, Tuned, Want};
use crate::store::{Tallier, Task};
use crate::verify::textbook::confirm;

/// Solves a unit, or as much of it as the round has time for.
pub(super) fn solve(worker: &Worker, unit: Unit, round: &Round) -> Result<UnitResult> {
    match unit {
        Unit::Block(block) => listing::solve(worker, block, round),
        Unit::Collective(index) => boxes::begin(worker, index, round),
        Unit::Task(Task::Count { index, dice_box: it }) => boxes::count(worker, index, &it, round),
        Unit::Task(Task::Deal { index, dice_box, breadth }) => {
            Ok(boxes::deal(worker.plan, index, &dice_box, breadth, round))
        }
        Unit::Task(Task::IlpSample { ranks }) => boxes::solve_sample(worker, ranks, round),
        Unit::Task(Task::Ilp { rank, advantage }) => {
            let mut solved = UnitResult::in_collective(worker.plan.dice.index_of(rank));
            ask_the_ilp(worker, &worker.plan.dice.die(rank).1, advantage, &mut solved)?;
            Ok(solved)
        }
    }
}

/// What one thread does at a time.
pub enum Unit {
    Block(Block),
    /// The beginning of the collective at this index, which is counted by boxes.
    Collective(usize),
    Task(Task),
}

/// What a unit came to, and the work that it leaves for later.
#[derive(Default)]
pub struct UnitResult {
    /// The index of the collective in which the unit began.
    pub index: usize,
    /// The next bytes of the table of dice.
    pub rows: Vec<u8>,
    pub sums: Sums,
    pub tasks: Vec<Task>,
}

impl UnitResult {
    pub fn in_collective(index: usize) -> Self {
        Self { index, ..Self::default() }
    }
}

/// The tasks first, and then all dice from the rank `next` on.
#[derive(Clone, Default)]
pub struct WorkLeft {
    pub queue: VecDeque<Task>,
    pub next: u128,
}

impl WorkLeft {
    /// The index of the first collective on which work is left.
    pub fn first_collective(&self, plan: &Plan) -> Option<usize> {
        if let Some(task) = self.queue.front() {
            return Some(plan.index_of_task(task));
        }
        let listed = plan.next_listed(self.next).map(|ranks| plan.dice.index_of(ranks.start));
        listed.or_else(|| plan.next_whole(self.next))
    }
}

pub struct Worker<'a> {
    pub plan: &'a Plan,
    pub steps: Steps,
    /// The user's claims that are judged on every die.
    pub tallier: Tallier<'a>,
    pub progress: &'a dyn Progress,
    /// How often the integer linear program has timed out or erred.
    pub ilp_mishaps: AtomicU64,
}

impl<'a> Worker<'a> {
    pub fn new(plan: &'a Plan, tallier: Tallier<'a>, progress: &'a dyn Progress) -> Self {
        Self { plan, steps: Steps::TRUE, tallier, progress, ilp_mishaps: AtomicU64::new(0) }
    }
}

const ILP_TIME_LIMIT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub struct Steps {
    pub list: fn(&Piece) -> Walk,
    pub solve: fn(&mut Walk, usize, Want) -> Answers,
    pub add_up: fn(&Collective, &[u32]) -> Histogram,
    pub explore: fn(&mut Boxes, &DiceBox, MustStop) -> Explored,
    pub descend: fn(&mut Descent, &Die, MustStop) -> Option<u32>,
    pub ilp: fn(&Collective, &Die) -> Proposal,
    pub classification: Classification,
}

impl Steps {
    pub const TRUE: Self = Self {
        list: Piece::walk,
        solve: |walk, count, want| Tuned::detect().solve(walk, count, want),
        add_up,
        explore: |boxes, start, must_stop| boxes.explore(start, must_stop),
        descend: |descent, die, must_stop| descent.advantage_of(die, must_stop),
        ilp: |collective, die| ShiftProgram::new(collective, die).solve(ILP_TIME_LIMIT),
        classification: PUBLISHED,
    };
}

/// Counts the dice of each advantage. No advantage exceeds the number of pairs of faces.
fn add_up(collective: &Collective, advantages: &[u32]) -> Histogram {
    let (pairs, mut histogram) = (collective.faces().pow(2), Histogram::new());
    // A counter for every advantage pays only where there are enough dice.
    if pairs <= 16 * advantages.len() {
        let mut dice = vec![0_u64; pairs + 1];
        advantages.iter().for_each(|&advantage| dice[advantage as usize] += 1);
        histogram.extend((0..).zip(dice.into_iter().map(u128::from)).filter(|&(_, dice)| dice > 0));
    } else {
        advantages.iter().for_each(|&advantage| *histogram.entry(advantage).or_default() += 1);
    }
    histogram
}

/// A unit that lasts this long after its round has ended is overdue.
const GRACE: Duration = Duration::from_millis(500);

pub struct Round<'a> {
    deadline: Instant,
    has_ended: AtomicBool,
    progress: &'a dyn Progress,
}

impl<'a> Round<'a> {
    pub fn new(length: Duration, progress: &'a dyn Progress) -> Self {
        Self { deadline: Instant::now() + length, has_ended: AtomicBool::new(false), progress }
    }

    pub fn end(&self) {
        self.has_ended.store(true, Relaxed);
    }

    pub fn is_over(&self) -> bool {
        self.has_ended.load(Relaxed) || self.is_interrupted() || Instant::now() >= self.deadline
    }

    /// A step that cannot be put down halfway is given up at a signal, and done again on resuming.
    pub fn is_interrupted(&self) -> bool {
        self.progress.signal().is_some()
    }

    /// Lets a signal end a unit that holds the round up. The last checkpoint then stands.
    pub fn give_up_if_overdue(&self) -> Result<()> {
        match self.progress.keep_going() {
            Err(signal) if Instant::now() > self.deadline + GRACE => Err(signal),
            _ => Ok(()),
        }
    }
}

/// Further time-outs and mistakes are only counted.
const MOST_REMARKS: u64 = 20;

/// Holds an advantage against the program's. The textbook solver settles a difference, and if it
/// sides against the advantage, that is an error.
fn ask_the_ilp(worker: &Worker, die: &Die, advantage: u32, solved: &mut UnitResult) -> Result<()> {
    let (collective, counts) = (&worker.plan.collective(solved.index), &mut solved.sums.ilp);
    let agrees = |counter: &Die| {
        collective.contains(counter) && counter.against(die).score() == i64::from(advantage)
    };
    let (count, mishap) = match (worker.steps.ilp)(collective, die) {
        Proposal::Counter(counter) if agrees(&counter) => {
            counts.solved += 1;
            return Ok(());
        }
        Proposal::Undecided => (&mut counts.undecided, "reached its time limit"),
        Proposal::Counter(_) | Proposal::Invalid => (&mut counts.wrong, "was wrong"),
    };
    confirm(collective, die, advantage)?;
    *count += 1;
    if worker.ilp_mishaps.fetch_add(1, Relaxed) < MOST_REMARKS {
        let outcome = "the textbook solver confirms the sweep";
        worker.progress.remark(&format!("the ILP {mishap} on {die} in {collective}; {outcome}"));
    }
    Ok(())
}

//! A sweep's main loop. It takes turns between solving blocks and catching up on what they put off.
//!
//! The integer linear program and a user's claim can take seconds for a die. Such dice go one at a
//! time, so that they never hold a checkpoint up for long.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::block::Solver;
use super::crosscheck::{TIME_LIMIT, second_opinion};
use super::finish::Gathered;
use super::journal::Journal;
use crate::base::{Progress, Result, grouped, in_order};
use crate::run::Plan;

/// Solving pauses once this many dice are put off.
const MOST_PUT_OFF: u64 = 2000;

/// How far a thread may run ahead of a slow one. A block's rows take memory; a die's result takes none.
const BLOCKS_AHEAD: usize = 16;
const DICE_AHEAD: usize = 256;

pub(super) struct Turns<'a, 'f> {
    plan: &'a Plan,
    solver: &'a Solver<'a>,
    journal: Journal<'f>,
    progress: &'a dyn Progress,
    /// The dice that the progress shows as done.
    shown: u64,
}

impl<'a, 'f> Turns<'a, 'f> {
    pub fn take_all(
        solver: &'a Solver,
        journal: Journal<'f>,
        progress: &'a dyn Progress,
    ) -> Result<Gathered<'f>> {
        let plan = solver.plan;
        let shown = journal.standing().dice_done(plan);
        if shown > 0 {
            progress.remark(&format!("resuming after {} dice", grouped(shown)));
        }
        progress.stage("dice", shown, plan.share());
        let mut turns = Self { plan, solver, journal, progress, shown };
        loop {
            turns.ask_the_ilp()?;
            turns.judge_the_unjudged()?;
            if let Err(interruption) = progress.keep_going() {
                return turns.journal.suspend().and(Err(interruption));
            }
            if turns.journal.standing().is_through(plan) {
                return turns.journal.close(plan);
            }
            turns.solve_blocks()?;
        }
    }

    fn solve_blocks(&mut self) -> Result<()> {
        let (plan, solver, put_off) = (self.plan, self.solver, AtomicU64::new(0));
        let blocks = solver.blocks(self.journal.standing().next);
        self.turn(
            BLOCKS_AHEAD,
            blocks.take_while(|_| put_off.load(Relaxed) < MOST_PUT_OFF),
            |block| solver.solve(&block),
            |journal, solved| {
                put_off.fetch_add(solved.owed.len() as u64 + solved.unjudged.len(), Relaxed);
                journal.enter_block(plan, solved)
            },
        )
    }

    fn ask_the_ilp(&mut self) -> Result<()> {
        let (plan, progress) = (self.plan, self.progress);
        self.turn(
            DICE_AHEAD,
            self.journal.standing().owed.clone().into_iter(),
            |owed| second_opinion(plan, owed, TIME_LIMIT),
            |journal, opinion| journal.enter_opinion(opinion, progress),
        )
    }

    fn judge_the_unjudged(&mut self) -> Result<()> {
        let (solver, ranks) = (self.solver, self.journal.standing().unjudged.iter());
        self.turn(DICE_AHEAD, ranks, |rank| solver.judge_late(rank), Journal::enter_judgement)
    }

    /// As [`in_order`], until a signal comes.
    fn turn<T, U: Send>(
        &mut self,
        lead: usize,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> Result<U> + Sync,
        mut enter: impl FnMut(&mut Journal<'f>, U) -> Result<()> + Send,
    ) -> Result<()> {
        let Self { plan, journal, progress, shown, .. } = self;
        in_order(lead, items.take_while(|_| progress.signal().is_none()), work, |result| {
            enter(journal, result)?;
            let done = journal.standing().dice_done(plan);
            progress.advance(done - std::mem::replace(shown, done));
            Ok(())
        })
    }
}

//! The units of a collective that is counted by boxes, and what is confirmed on the way.

use std::ops::Range;

use crate::base::Result;
use crate::dice::DiceBox;
use crate::run::Plan;
use crate::run::work::unit::{Round, Solved};
use crate::run::work::worker::{Solver, confirm, spot_check};
use crate::solve::boxes::{Boxes, Deal};
use crate::store::{Ilp, Shard, Subtotal, Task};

/// A collective's sampled dice are divided among about this many tasks.
const SAMPLE_TASKS: u128 = 64;

impl Solver<'_> {
    fn box_solver(&self, index: usize) -> Boxes {
        (self.methods.boxes)(self.plan.collectives[index].frame())
    }

    /// Leaves the tasks with which the collective at this index begins.
    pub fn open_collective(&self, index: usize, solved: &mut Solved) {
        let (plan, mut solver) = (self.plan, self.box_solver(index));
        let all = plan.ranks(index);
        let stretch = plan.size(index).div_ceil(SAMPLE_TASKS);
        let mut from = all.start;
        while let Some(start) = plan.sample(&(from..all.end)).next() {
            from = all.end.min(start + stretch);
            solved.tasks.push(Task::IlpSample { ranks: start..from });
        }
        let dice_box = solver.root();
        solved.tasks.push(match plan.question.shard {
            None => Task::Count { index, dice_box },
            Some(shard) => {
                let breadth = solver.breadth_to_deal(plan.size(index), shard.of);
                Task::Deal { index, dice_box, breadth }
            }
        });
        // An empty subtotal keeps later collectives from being written before this one.
        let subtotal = Subtotal { by_boxes: true, ..Subtotal::default() };
        solved.results.subtotals.push((index, subtotal));
    }

    /// Counts a box until the round is over. The textbook solver confirms every unbeatable die, and
    /// a die of some other boxes.
    pub fn count_box(
        &self,
        index: usize,
        dice_box: &DiceBox,
        round: &Round,
        solved: &mut Solved,
    ) -> Result<()> {
        let (plan, collective) = (self.plan, &self.plan.collectives[index]);
        let explored = self.box_solver(index).explore(dice_box, || round.is_over());
        for (die, advantage) in &explored.witnesses {
            spot_check(collective, die, *advantage, None)?;
        }
        for die in &explored.unbeatable {
            confirm(collective, die, 0, None)?;
            if plan.question.ilp != Ilp::Sample(0)
                && let rank = plan.rank_of(index, die)
                && !plan.is_sampled(rank)
            {
                solved.tasks.push(Task::Ilp { rank, advantage: 0 });
            }
        }
        let open = explored.open.into_iter();
        solved.tasks.extend(open.map(|dice_box| Task::Count { index, dice_box }));
        solved.results.boxes = explored.boxes;
        let (histogram, unbeatable) = (explored.histogram, explored.unbeatable);
        solved
            .results
            .subtotals
            .push((index, Subtotal { histogram, unbeatable, ..Subtotal::default() }));
        Ok(())
    }

    /// Deals a box until the round is over, and leaves this shard's part of it to be counted.
    pub fn deal_box(
        &self,
        index: usize,
        dice_box: &DiceBox,
        breadth: u32,
        round: &Round,
        solved: &mut Solved,
    ) {
        let shard = self.plan.question.shard.expect("only a shard deals");
        let mut solver = self.box_solver(index);
        let dealt = solver.deal(dice_box, deal(shard, index, breadth), || round.is_over());
        let kept: u128 = dealt.own.iter().chain(&dealt.open).map(|part| solver.size(part)).sum();
        let dealt_away = solver.size(dice_box) - kept;
        // A subtotal of no dice could come after its collective is complete, and open it again.
        if dealt_away > 0 {
            solved.results.subtotals.push((index, Subtotal { dealt_away, ..Subtotal::default() }));
        }
        solved.tasks.extend(dealt.own.into_iter().map(|dice_box| Task::Count { index, dice_box }));
        solved.tasks.extend(dealt.open.into_iter().map(|dice_box| Task::Deal {
            index,
            dice_box,
            breadth,
        }));
    }

    /// Holds the integer linear program against the advantage that each sampled die's own box gives.
    pub fn solve_sample(
        &self,
        ranks: Range<u128>,
        round: &Round,
        solved: &mut Solved,
    ) -> Result<()> {
        let mut solver = self.box_solver(self.plan.index_of(ranks.start));
        for rank in self.plan.sample(&ranks).filter(|&rank| self.plan.owns(rank)) {
            let (collective, die) = self.plan.die(rank);
            self.ask_ilp(&collective, &die, solver.advantage_of(&die), &mut solved.results.ilp)?;
            if round.is_over() && rank + 1 < ranks.end {
                solved.tasks.push(Task::IlpSample { ranks: rank + 1..ranks.end });
                break;
            }
        }
        Ok(())
    }
}

fn deal(shard: Shard, place: usize, breadth: u32) -> Deal {
    Deal { shard: shard.index, shards: shard.of, place, breadth }
}

/// Gives all the boxes that a shard is dealt of the collective at this index.
pub(in crate::run) fn own_boxes(plan: &Plan, shard: Shard, index: usize) -> Vec<DiceBox> {
    let mut solver = Boxes::new(plan.collectives[index].frame());
    let deal = deal(shard, index, solver.breadth_to_deal(plan.size(index), shard.of));
    let (mut own, mut open) = (Vec::new(), vec![solver.root()]);
    while let Some(next) = open.pop() {
        let dealt = solver.deal(&next, deal, || false);
        own.extend(dealt.own);
        open.extend(dealt.open);
    }
    own
}

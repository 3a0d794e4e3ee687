//! The units of a collective that is counted by boxes, and what is confirmed on the way.

use std::ops::Range;

use super::Plan;
use super::driver::{Round, Solved};
use super::solver::{Solver, confirm, spot_check};
use crate::base::Result;
use crate::dice::DiceBox;
use crate::solve::boxes::{Boxes, Deal};
use crate::store::{Ilp, Shard, Subtotal, Task};

/// A collective's sampled dice are divided among about this many tasks.
const SAMPLE_TASKS: u128 = 64;

impl Solver<'_> {
    fn boxes(&self, index: usize) -> Boxes {
        (self.methods.boxes)(self.plan.collectives[index].frame())
    }

    /// Leaves the tasks with which the collective at this place begins.
    pub fn open_collective(&self, index: usize, solved: &mut Solved) {
        let (plan, mut boxes) = (self.plan, self.boxes(index));
        let all = plan.ranks(index);
        let stretch = plan.size(index).div_ceil(SAMPLE_TASKS);
        let mut from = all.start;
        while let Some(start) = plan.sample(&(from..all.end)).next() {
            from = all.end.min(start + stretch);
            solved.tasks.push(Task::Sample { ranks: start..from });
        }
        let (collective, dice) = (index, boxes.root());
        solved.tasks.push(match plan.question.shard {
            None => Task::Count { collective, dice },
            Some(shard) => {
                let breadth = boxes.breadth_to_deal(plan.size(index), shard.of);
                Task::Deal { collective, dice, breadth }
            }
        });
        // This takes the collective's turn in the tables, before any of its dice are counted.
        let subtotal = Subtotal { dealt_away: Some(0), ..Subtotal::default() };
        solved.results.subtotals.push((index, subtotal));
    }

    /// Counts a box until the round is over. The textbook solver confirms every unbeatable die, and
    /// a die of some other boxes.
    pub fn count_box(
        &self,
        index: usize,
        dice: &DiceBox,
        round: &Round,
        solved: &mut Solved,
    ) -> Result<()> {
        let (plan, collective) = (self.plan, &self.plan.collectives[index]);
        let explored = self.boxes(index).explore(dice, || round.is_over());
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
        solved.tasks.extend(open.map(|dice| Task::Count { collective: index, dice }));
        solved.boxes = explored.boxes;
        let (histogram, unbeatable) = (explored.histogram, explored.unbeatable);
        solved
            .results
            .subtotals
            .push((index, Subtotal { histogram, unbeatable, dealt_away: None }));
        Ok(())
    }

    /// Deals a box until the round is over, and leaves this shard's part of it to be counted.
    pub fn deal_box(
        &self,
        index: usize,
        dice: &DiceBox,
        breadth: u32,
        round: &Round,
        solved: &mut Solved,
    ) {
        let shard = self.plan.question.shard.expect("only a shard deals");
        let mut boxes = self.boxes(index);
        let dealt = boxes.deal(dice, deal(shard, index, breadth), || round.is_over());
        let kept: u128 = dealt.own.iter().chain(&dealt.open).map(|dice| boxes.size(dice)).sum();
        let dealt_away = Some(boxes.size(dice) - kept);
        // A subtotal of no dice could come after its collective is complete, and open it again.
        if dealt_away != Some(0) {
            solved.results.subtotals.push((index, Subtotal { dealt_away, ..Subtotal::default() }));
        }
        let collective = index;
        solved.tasks.extend(dealt.own.into_iter().map(|dice| Task::Count { collective, dice }));
        solved.tasks.extend(dealt.open.into_iter().map(|dice| Task::Deal {
            collective,
            dice,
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
        let mut boxes = self.boxes(self.plan.index_of(ranks.start));
        for rank in self.plan.sample(&ranks).filter(|&rank| self.plan.owns(rank)) {
            let (collective, die) = self.plan.die(rank);
            self.ask_ilp(&collective, &die, boxes.advantage_of(&die), &mut solved.results.ilp)?;
            if round.is_over() && rank + 1 < ranks.end {
                solved.tasks.push(Task::Sample { ranks: rank + 1..ranks.end });
                break;
            }
        }
        Ok(())
    }
}

fn deal(shard: Shard, place: usize, breadth: u32) -> Deal {
    Deal { shard: shard.index, shards: shard.of, place, breadth }
}

/// Gives all the boxes that a shard is dealt of the collective at this place.
pub(super) fn own_boxes(plan: &Plan, shard: Shard, index: usize) -> Vec<DiceBox> {
    let mut boxes = Boxes::new(plan.collectives[index].frame());
    let deal = deal(shard, index, boxes.breadth_to_deal(plan.size(index), shard.of));
    let (mut own, mut open) = (Vec::new(), vec![boxes.root()]);
    while let Some(dice) = open.pop() {
        let dealt = boxes.deal(&dice, deal, || false);
        own.extend(dealt.own);
        open.extend(dealt.open);
    }
    own
}

//! The units of a collective that is counted by boxes, and what is confirmed on the way.

use std::ops::Range;

use super::{Round, UnitResult, Worker};
use crate::base::Result;
use crate::dice::DiceBox;
use crate::run::plan::Plan;
use crate::solve::boxes::{Boxes, Deal, Descent};
use crate::store::{Ilp, Shard, Subtotal, Task};
use crate::verify::textbook::{confirm, spot_check};

/// A collective's sampled dice are divided among about this many tasks.
const SAMPLE_TASKS: u128 = 16;

/// Leaves the tasks with which the collective at this index begins.
pub fn begin(worker: &Worker, index: usize, round: &Round) -> Result<UnitResult> {
    let (dice, mut solved) = (&worker.plan.dice, UnitResult::in_collective(index));
    let all = dice.ranks(index);
    let stretch = dice.size(index).div_ceil(SAMPLE_TASKS);
    let mut from = all.start;
    while let Some(start) = dice.sample(&(from..all.end)).next() {
        from = all.end.min(start + stretch);
        solved.tasks.push(Task::IlpSample { ranks: start..from });
    }
    let mut boxes = Boxes::new(dice.collectives[index].frame());
    let dice_box = boxes.root();
    solved.tasks.push(match worker.plan.question.shard {
        None => Task::Count { index, dice_box },
        Some(shard) => {
            let must_stop = || round.give_up_if_overdue().is_err();
            let breadth = Deal::choose_breadth(&mut boxes, dice.size(index), shard.of, must_stop);
            let signal = || round.give_up_if_overdue().expect_err("a signal has come");
            let breadth = breadth.ok_or_else(signal)?;
            Task::Deal { index, dice_box, breadth }
        }
    });
    // An empty subtotal keeps later collectives from being written before this one.
    solved.sums.add_subtotal(index, Subtotal { by_boxes: true, ..Subtotal::default() });
    Ok(solved)
}

/// Counts a box until the round is over. The textbook solver confirms every unbeatable die, and a
/// die of some other boxes.
pub fn count(worker: &Worker, index: usize, start: &DiceBox, round: &Round) -> Result<UnitResult> {
    let Worker { plan, steps, .. } = worker;
    let (collective, mut solved) = (plan.collective(index), UnitResult::in_collective(index));
    let mut boxes = Boxes::new(collective.frame());
    let explored = (steps.explore)(&mut boxes, start, &|| round.is_over());
    for (die, advantage) in &explored.witnesses {
        spot_check(&collective, die, *advantage)?;
    }
    for die in &explored.unbeatable {
        confirm(&collective, die, 0)?;
        if plan.question.ilp != Ilp::Sample(0)
            && let rank = plan.dice.rank_of(index, die)
            && !plan.dice.is_sampled(rank)
        {
            solved.tasks.push(Task::Ilp { rank, advantage: 0 });
        }
    }
    solved.tasks.extend(explored.open.into_iter().map(|dice_box| Task::Count { index, dice_box }));
    solved.sums.boxes = explored.boxes;
    let (histogram, unbeatable) = (explored.histogram, explored.unbeatable);
    solved.sums.add_subtotal(index, Subtotal { histogram, unbeatable, ..Subtotal::default() });
    Ok(solved)
}

/// Deals a box until the round is over, and leaves this shard's part of it to be counted.
pub fn deal(plan: &Plan, index: usize, start: &DiceBox, breadth: u32, round: &Round) -> UnitResult {
    let shard = plan.question.shard.expect("only a shard deals");
    let mut boxes = Boxes::new(plan.collective(index).frame());
    let dealt = deal_to(shard, index, breadth).cut(&mut boxes, start, || round.is_over());
    let kept: u128 = dealt.own.iter().chain(&dealt.open).map(|part| boxes.size(part)).sum();
    let dealt_away = boxes.size(start) - kept;
    let mut solved = UnitResult::in_collective(index);
    // A subtotal of no dice could come after its collective is complete, and open it again.
    if dealt_away > 0 {
        solved.sums.add_subtotal(index, Subtotal { dealt_away, ..Subtotal::default() });
    }
    let own = dealt.own.into_iter().map(|dice_box| Task::Count { index, dice_box });
    let open = dealt.open.into_iter().map(|dice_box| Task::Deal { index, dice_box, breadth });
    solved.tasks.extend(own.chain(open));
    solved
}

/// Holds the integer linear program against the advantage that each sampled die's own box gives.
pub fn solve_sample(worker: &Worker, ranks: Range<u128>, round: &Round) -> Result<UnitResult> {
    let dice = &worker.plan.dice;
    let mut solved = UnitResult::in_collective(dice.index_of(ranks.start));
    let mut descent = Descent::new(dice.collectives[solved.index].frame());
    for (place, rank) in dice.sample(&ranks).filter(|&rank| dice.owns(rank)).enumerate() {
        let (_, die) = dice.die(rank);
        // The first die outlasts the round if it must, or no round would get anywhere.
        let must_stop = || if place == 0 { round.is_interrupted() } else { round.is_over() };
        let Some(advantage) = (worker.steps.descend)(&mut descent, &die, &must_stop) else {
            solved.tasks.push(Task::IlpSample { ranks: rank..ranks.end });
            break;
        };
        super::ask_the_ilp(worker, &die, advantage, &mut solved)?;
    }
    Ok(solved)
}

fn deal_to(shard: Shard, place: usize, breadth: u32) -> Deal {
    Deal { shard: shard.index, shards: shard.of, place, breadth }
}

/// All the boxes that a shard is dealt of the collective at this index.
pub fn own_boxes(plan: &Plan, shard: Shard, index: usize) -> Vec<DiceBox> {
    let mut boxes = Boxes::new(plan.collective(index).frame());
    let breadth = Deal::choose_breadth(&mut boxes, plan.dice.size(index), shard.of, || false);
    let deal = deal_to(shard, index, breadth.expect("nothing stops it"));
    let (mut own, mut open) = (Vec::new(), vec![boxes.root()]);
    while let Some(next) = open.pop() {
        let dealt = deal.cut(&mut boxes, &next, || false);
        own.extend(dealt.own);
        open.extend(dealt.open);
    }
    own
}

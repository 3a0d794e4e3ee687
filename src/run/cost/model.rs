//! Prices the work that is done, and the work that is left.
//!
//! Dice are a poor measure of boxes, since most boxes hold few. The boxes to come are found by
//! surveys. Those end at a deadline, whatever the collective, and a formula then stands in.

use std::iter::Sum;
use std::ops::{Add, Mul};
use std::time::Instant;

use itertools::Itertools;

use super::prices;
use crate::dice::{Collective, DiceBox};
use crate::run::plan::{Plan, Way};
use crate::run::work::{Solved, WorkLeft};
use crate::solve::boxes::{self, Boxes};
use crate::store::{Ilp, IlpCounts, Task};

/// At most this many collectives that are not begun get a survey of their own.
const MOST_SURVEYS: f64 = 6.0;

/// The price of some work, by its kinds, as a machine may be quicker at one than at another.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub listing: f64,
    pub boxes: f64,
    pub ilp: f64,
}

/// How hard to survey: with so many boxes of each breadth in turn, as far as the deadline allows.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub samples: &'static [usize],
    pub deadline: Instant,
}

/// The cost of each collective of a plan, for one shard.
pub(super) struct CostModel<'a> {
    plan: &'a Plan,
    pub collectives: Vec<Cost>,
}

impl<'a> CostModel<'a> {
    pub fn new(plan: &'a Plan, effort: Effort) -> Self {
        let (dice, boxes) = (&plan.dice, boxes_of_each(plan, effort));
        let sampled = dice.sample_size as f64 / dice.total() as f64;
        let cost = |(index, collective): (usize, &Collective)| {
            let size = dice.size(index) as f64;
            let ilp_share = match collective.faces() {
                _ if plan.ways[index].is_copied() => 0.0,
                // With two faces every die is unbeatable, and so goes to the program.
                2 if plan.question.ilp != Ilp::Sample(0) => 1.0,
                _ => sampled,
            };
            let whole = Cost {
                listing: size * price_in_a_block(plan, index),
                boxes: boxes[index] * prices::of_a_box(collective),
                ilp: size * ilp_share * prices::of_an_ilp(collective),
            };
            whole * share(plan)
        };
        Self { plan, collectives: dice.collectives.iter().enumerate().map(cost).collect() }
    }

    /// The cost of the dice from this rank on, on which no work has begun.
    pub fn of_ranks_from(&self, rank: u128) -> Cost {
        let dice = &self.plan.dice;
        if rank == dice.total() {
            return Cost::default();
        }
        let index = dice.index_of(rank);
        let part = (dice.ranks(index).end - rank) as f64 / dice.size(index) as f64;
        self.collectives[index] * part + self.collectives[index + 1..].iter().copied().sum()
    }

    pub fn of_queue(&self, left: &WorkLeft, effort: Effort) -> Cost {
        let by_collective = left.queue.iter().chunk_by(|task| self.plan.index_of_task(task));
        by_collective.into_iter().map(|(index, tasks)| self.of_tasks(index, tasks, effort)).sum()
    }

    fn of_tasks(
        &self,
        index: usize,
        tasks: impl Iterator<Item = &'a Task>,
        effort: Effort,
    ) -> Cost {
        let (dice, collective) = (&self.plan.dice, self.plan.collective(index));
        let (mut own, mut to_deal, mut programs) = (Vec::new(), Vec::new(), 0.0);
        for task in tasks {
            match task {
                Task::Ilp { .. } => programs += 1.0,
                Task::IlpSample { ranks } => {
                    let sampled = dice.sampled_before(ranks.end) - dice.sampled_before(ranks.start);
                    programs += sampled as f64 * share(self.plan);
                }
                Task::Count { dice_box, .. } => own.push(dice_box.clone()),
                Task::Deal { dice_box, .. } => to_deal.push(dice_box.clone()),
            }
        }
        let surveyed = |open: &[DiceBox]| survey(&collective, open, effort);
        let boxes = match (surveyed(&own), surveyed(&to_deal)) {
            (Some(own), Some(to_deal)) => {
                (own + to_deal * share(self.plan)) * prices::of_a_box(&collective)
            }
            _ => self.collectives[index].boxes,
        };
        Cost { listing: 0.0, boxes, ilp: programs * prices::of_an_ilp(&collective) }
    }
}

/// The cost of what a unit has done.
pub(super) fn of_solved(plan: &Plan, Solved { index, sums, .. }: &Solved) -> Cost {
    let (collective, IlpCounts { solved, undecided, wrong }) = (plan.collective(*index), sums.ilp);
    let subtotals = sums.subtotals.iter();
    Cost {
        listing: subtotals.map(|(&at, it)| it.dice() as f64 * price_in_a_block(plan, at)).sum(),
        boxes: sums.boxes as f64 * prices::of_a_box(&collective),
        ilp: (solved + undecided + wrong) as f64 * prices::of_an_ilp(&collective),
    }
}

/// The price of a die of the collective at this index, if it goes through the blocks.
fn price_in_a_block(plan: &Plan, index: usize) -> f64 {
    match plan.ways[index] {
        Way::Listed => prices::of_a_listed_die(plan, &plan.collective(index)),
        Way::CopiedRows { .. } => prices::of_a_row(plan, &plan.collective(index)),
        Way::Boxes | Way::CopiedWhole { .. } => 0.0,
    }
}

/// One shard's part of the work.
fn share(plan: &Plan) -> f64 {
    1.0 / plan.question.shard.map_or(1, |shard| shard.of) as f64
}

/// Estimates the boxes of each collective. A search has about √dice · (3 + 2·mean / faces) of them,
/// by measurement. Collectives that are evenly spaced by that formula get a survey, from the last one
/// down, and the others are corrected by the same factor as the next one that did.
fn boxes_of_each(plan: &Plan, effort: Effort) -> Vec<f64> {
    let formula = |(index, collective): (usize, &Collective)| {
        let mean_over_faces = collective.frame().sum as f64 / collective.faces().pow(2) as f64;
        let boxes = (plan.dice.size(index) as f64).sqrt() * (3.0 + 2.0 * mean_over_faces);
        if plan.ways[index] == Way::Boxes { boxes } else { 0.0 }
    };
    let mut estimates = plan.dice.collectives.iter().enumerate().map(formula).collect_vec();
    let spacing = estimates.iter().sum::<f64>() / MOST_SURVEYS;
    let (mut factor, mut passed) = (1.0, spacing);
    for (boxes, collective) in estimates.iter_mut().zip(&plan.dice.collectives).rev() {
        if *boxes > 0.0 && passed.max(*boxes) >= spacing {
            let root = Boxes::new(collective.frame()).root();
            factor = survey(collective, &[root], effort).map_or(factor, |found| found / *boxes);
            passed = 0.0;
        }
        passed += *boxes;
        *boxes *= factor;
    }
    estimates
}

/// The boxes that the search splits below the `open` ones, unless no survey ends in time.
fn survey(collective: &Collective, open: &[DiceBox], effort: Effort) -> Option<f64> {
    if open.is_empty() {
        return Some(0.0);
    }
    let mut boxes = Boxes::new(collective.frame());
    let must_stop = || Instant::now() >= effort.deadline;
    let with = |&samples: &usize| boxes::survey(&mut boxes, open, samples, f64::MAX, must_stop);
    Some(effort.samples.iter().map_while(with).last()?.boxes)
}

impl Cost {
    pub fn total(self) -> f64 {
        self.listing + self.boxes + self.ilp
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, Self { listing, boxes, ilp }: Self) -> Self {
        Self { listing: self.listing + listing, boxes: self.boxes + boxes, ilp: self.ilp + ilp }
    }
}

impl Mul<f64> for Cost {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { listing: self.listing * factor, boxes: self.boxes * factor, ilp: self.ilp * factor }
    }
}

impl Sum for Cost {
    fn sum<Costs: Iterator<Item = Self>>(costs: Costs) -> Self {
        costs.fold(Self::default(), Add::add)
    }
}

//! Tells how long a sweep has left.
//!
//! Dice are a poor measure of that, since most boxes hold few. So all work is priced in nanoseconds
//! by a rough model, with the boxes to come found by surveys, and the clock then shows how fast this
//! machine gets through the model's nanoseconds.

use std::time::{Duration, Instant};

use itertools::Itertools;

use crate::run::Plan;
use crate::run::work::unit::{Solved, Work};
use crate::run::work::worker::Solver;
use crate::solve::boxes::Boxes;
use crate::solve::tuned::Tuned;
use crate::store::{Ilp, IlpCounts, Rows, Task};

const SHOW_EVERY: Duration = Duration::from_millis(400);
/// The sweep runs at least this many times as long as the surveys of its open boxes.
const WORK_FOR_A_SURVEY: u32 = 100;
/// A survey splits this many boxes of each breadth.
const SAMPLES: usize = 128;
/// At most this many collectives that are not begun get a survey of their own.
const MOST_SURVEYS: usize = 6;

pub(in crate::run) struct Forecast<'a> {
    solver: &'a Solver<'a>,
    began: Instant,
    shown: Instant,
    /// This much work was done since the forecast began.
    done: f64,
    /// This is the work of each collective, once it is needed.
    whole: Vec<f64>,
    /// At the last survey of the queue, this was the work done together with the work in it.
    done_and_queued: f64,
    /// That survey knew of the dice before this rank.
    surveyed_up_to: u128,
    next_survey: Instant,
}

impl<'a> Forecast<'a> {
    pub fn new(solver: &'a Solver, work: &Work) -> Self {
        let now = Instant::now();
        Self {
            solver,
            began: now,
            shown: now,
            done: 0.0,
            whole: Vec::new(),
            done_and_queued: 0.0,
            surveyed_up_to: work.next,
            next_survey: now,
        }
    }

    /// Counts a unit's work as done.
    pub fn note(&mut self, solved: &Solved) {
        let IlpCounts { solved: agreed, undecided, wrong } = solved.results.ilp;
        let faces = self.solver.plan.collectives[solved.index].faces();
        self.done += (agreed + undecided + wrong) as f64 * ilp_price(faces);
        self.done += solved.results.boxes as f64 * box_price(faces);
        if solved.results.boxes == 0 {
            for (index, subtotal) in &solved.results.subtotals {
                self.done += subtotal.dice() as f64 * self.listing_price(*index);
            }
        }
    }

    /// Names the collective in hand and the time left, unless that was done a moment ago.
    pub fn show(&mut self, work: &Work) {
        let (plan, progress) = (self.solver.plan, self.solver.progress);
        if self.shown.elapsed() < SHOW_EVERY || self.done == 0.0 || !progress.is_watched() {
            return;
        }
        let Some(index) = work.first_collective(plan) else { return };
        let elapsed = self.began.elapsed();
        if self.whole.is_empty() {
            self.whole = self.price_collectives();
        }
        if Instant::now() >= self.next_survey || self.done >= self.done_and_queued {
            let timer = Instant::now();
            self.done_and_queued = self.done + self.price_queue(work);
            self.surveyed_up_to = work.next;
            self.next_survey = Instant::now() + timer.elapsed() * WORK_FOR_A_SURVEY;
        }
        let left = self.done_and_queued - self.done + self.price_from(self.surveyed_up_to);
        let seconds = elapsed.as_secs_f64() * left / self.done;
        let left = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        progress.forecast(&plan.collectives[index].to_string(), elapsed, left);
        self.shown = Instant::now();
    }

    fn price_collectives(&self) -> Vec<f64> {
        let plan = self.solver.plan;
        let shards = plan.question.shard.map_or(1, |shard| shard.of) as f64;
        let sampled = plan.sample_size() as f64 / plan.total() as f64;
        let mut prices = Vec::new();
        for (index, collective) in plan.collectives.iter().enumerate() {
            let listing = if plan.is_listed(index) { self.listing_price(index) } else { 0.0 };
            // With two faces every die is unbeatable, and so goes to the integer linear program.
            let all_go = collective.faces() == 2 && plan.question.ilp != Ilp::Sample(0);
            let share = match all_go {
                _ if plan.reused.contains_key(&index) => 0.0,
                true => 1.0,
                false => sampled,
            };
            let ilp = ilp_price(collective.faces()) * share;
            prices.push(plan.size(index) as f64 * (listing + ilp) / shards);
        }
        for (&index, boxes) in plan.by_boxes.iter().zip(estimate_boxes(plan, SAMPLES)) {
            prices[index] += boxes * box_price(plan.collectives[index].faces()) / shards;
        }
        prices
    }

    /// Prices the dice from this rank on, on which no work has begun.
    fn price_from(&self, rank: u128) -> f64 {
        let plan = self.solver.plan;
        if rank == plan.total() {
            return 0.0;
        }
        let index = plan.index_of(rank);
        let share = (plan.ranks(index).end - rank) as f64 / plan.size(index) as f64;
        self.whole[index] * share + self.whole[index + 1..].iter().sum::<f64>()
    }

    fn price_queue(&self, work: &Work) -> f64 {
        let plan = self.solver.plan;
        let shards = plan.question.shard.map_or(1, |shard| shard.of) as f64;
        let mut price = 0.0;
        for (index, tasks) in &work.queue.iter().chunk_by(|task| plan.index_of_task(task)) {
            let collective = plan.collectives[index];
            let (mut own, mut shared, mut ilp) = (Vec::new(), Vec::new(), 0.0);
            for task in tasks {
                match task {
                    Task::Ilp { .. } => ilp += 1.0,
                    Task::IlpSample { ranks } => ilp += plan.sample(ranks).count() as f64 / shards,
                    Task::Count { dice_box, .. } => own.push(dice_box.clone()),
                    Task::Deal { dice_box, .. } => shared.push(dice_box.clone()),
                }
            }
            price += ilp * ilp_price(collective.faces());
            if own.is_empty() && shared.is_empty() {
                continue;
            }
            let mut boxes = Boxes::new(collective.frame());
            if own.iter().chain(&shared).eq([&boxes.root()]) {
                price += self.whole[index] - ilp * ilp_price(collective.faces());
            } else {
                let [own, shared] = [own, shared].map(|open| boxes.survey(open, SAMPLES, f64::MAX));
                price += (own.boxes + shared.boxes / shards) * box_price(collective.faces());
            }
        }
        price
    }

    fn listing_price(&self, index: usize) -> f64 {
        let collective = self.solver.plan.collectives[index];
        let row =
            if self.solver.plan.question.rows == Rows::All { 15 * collective.faces() } else { 0 };
        if self.solver.plan.reused.contains_key(&index) {
            return row as f64;
        }
        2.0 * Tuned::cost(collective.frame(), self.solver.want()) as f64 + row as f64
    }
}

fn box_price(faces: usize) -> f64 {
    100.0 * faces.min(50) as f64
}

fn ilp_price(faces: usize) -> f64 {
    1000.0 * faces.min(50).pow(2) as f64
}

/// Estimates the boxes of each collective that has any. A search has some multiple of √dice boxes.
/// Collectives that are evenly spaced by that measure get a survey, and the others take the multiple
/// of the next one that does.
pub(in crate::run) fn estimate_boxes(plan: &Plan, samples: usize) -> Vec<f64> {
    let measure = |index: usize| (plan.size(index) as f64).sqrt();
    let spacing =
        plan.by_boxes.iter().map(|&index| measure(index)).sum::<f64>() / MOST_SURVEYS as f64;
    let (mut estimates, mut multiple, mut passed) = (Vec::new(), 0.0, spacing);
    for &index in plan.by_boxes.iter().rev() {
        if passed >= spacing || measure(index) >= spacing {
            let mut boxes = Boxes::new(plan.collectives[index].frame());
            multiple = boxes.survey(vec![boxes.root()], samples, f64::MAX).boxes / measure(index);
            passed = 0.0;
        }
        passed += measure(index);
        estimates.push(multiple * measure(index));
    }
    estimates.reverse();
    estimates
}

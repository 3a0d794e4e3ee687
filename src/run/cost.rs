//! How much disk and time a sweep takes.
//!
//! One [`Estimator`] prices work in rough nanoseconds. The clock then shows how fast this machine gets
//! through those: on a short trial for `--dry-run`, and on the sweep itself for the progress bar.
//! Floating point is harmless here, as no table depends on a price.

use std::path::Path;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::plan::{Plan, Strategy, rows_in_a_block};
use super::work::{self, Round, Unit, UnitResult, WorkLeft, Worker};
use crate::base::{Progress, Result, Silent};
use crate::dice::{Collective, DiceBox};
use crate::solve::boxes::{self, Boxes};
use crate::solve::tuned::{Tuned, Want};
use crate::store::{Ilp, IlpCounts, Rows, Tallier, Task, folder};

/// A block is to take about so many nanoseconds, and to leave at most so many dice for the ILP.
const BLOCK_PRICE: f64 = 4e6;
const SAMPLES_IN_A_BLOCK: f64 = 500.0;
/// At most this many collectives that are not begun get a survey of their own.
const MOST_SURVEYS: f64 = 6.0;
/// A trial takes blocks from at most this many places, and begins no unit after this long.
const PLACES: u32 = 64;
const TRIAL_TIME: Duration = Duration::from_millis(250);
/// A forecast's surveys hold up a signal or a checkpoint for this long at the most.
const SHOW_EVERY: Duration = Duration::from_millis(400);
/// The sweep runs at least this many times as long as the surveys of its open boxes.
const WORK_FOR_A_SURVEY: u32 = 100;

fn price_of_a_listed_die(plan: &Plan, collective: &Collective) -> f64 {
    let want = if plan.needs_rows { Want::Counters } else { Want::Advantages };
    let row = if plan.needs_rows { 15 * collective.faces() as u64 } else { 0 };
    (2 * Tuned::cost(collective.frame(), want) + row) as f64
}

/// A box's knapsack grows with the square of the mean.
fn price_of_a_box(collective: &Collective) -> f64 {
    let mean = collective.frame().sum as f64 / collective.faces() as f64;
    100.0 * collective.faces().min(50) as f64 + mean * mean / 10.0
}

fn price_of_an_ilp(collective: &Collective) -> f64 {
    1000.0 * collective.faces().min(50).pow(2) as f64
}

/// The price of what a unit has done.
fn price_of_done(plan: &Plan, UnitResult { index, sums, .. }: &UnitResult) -> f64 {
    let (collective, IlpCounts { solved, undecided, wrong }) = (plan.collective(*index), sums.ilp);
    let listed = sums.subtotals.iter().filter(|(at, _)| plan.strategies[**at] == Strategy::Listed);
    let per_die = |index: usize| price_of_a_listed_die(plan, &plan.collective(index));
    listed.map(|(&index, it)| it.dice() as f64 * per_die(index)).sum::<f64>()
        + sums.boxes as f64 * price_of_a_box(&collective)
        + (solved + undecided + wrong) as f64 * price_of_an_ilp(&collective)
}

/// How many dice of a collective fill a block.
pub fn block_capacity(plan: &Plan, collective: &Collective) -> u64 {
    if plan.question.rows == Rows::All {
        return rows_in_a_block(collective);
    }
    let spacing = plan.dice.total() as f64 / plan.dice.sample_size as f64;
    (BLOCK_PRICE / price_of_a_listed_die(plan, collective)).min(SAMPLES_IN_A_BLOCK * spacing) as u64
}

/// Prices the work that is left. Dice are a poor measure of boxes, since most boxes hold few, so the
/// boxes to come are found by surveys. Those end at a deadline, and a formula then stands in.
struct Estimator<'a> {
    plan: &'a Plan,
    /// A survey takes so many boxes of each breadth in turn, as far as the deadline allows.
    samples: [usize; 2],
    deadline: Instant,
    /// One shard's part of the work.
    share: f64,
    /// The price of each collective, for one shard.
    prices: Vec<f64>,
}

impl<'a> Estimator<'a> {
    fn new(plan: &'a Plan, samples: [usize; 2], patience: Duration) -> Self {
        let share = 1.0 / plan.question.shard.map_or(1, |shard| shard.of) as f64;
        let deadline = Instant::now() + patience;
        let mut estimator = Self { plan, samples, deadline, share, prices: Vec::new() };
        for (index, boxes) in estimator.boxes_of_each().into_iter().enumerate() {
            let (collective, size) = (plan.collective(index), plan.dice.size(index) as f64);
            let programs = match collective.faces() {
                // With two faces every die is unbeatable, and so goes to the program.
                2 if plan.question.ilp != Ilp::Sample(0) => size,
                _ => size * plan.dice.sample_size as f64 / plan.dice.total() as f64,
            };
            let solving = match plan.strategies[index] {
                Strategy::Listed => size * price_of_a_listed_die(plan, &collective),
                _ => boxes * price_of_a_box(&collective),
            };
            let price = share * (solving + programs * price_of_an_ilp(&collective));
            estimator.prices.push(if plan.strategies[index].is_copied() { 0.0 } else { price });
        }
        estimator
    }

    /// A search has about √dice · (3 + 2·mean / faces) boxes, by measurement. Collectives that are
    /// evenly spaced by that formula get a survey, from the last one down, and the others are
    /// corrected by the same factor as the next one that did.
    fn boxes_of_each(&self) -> Vec<f64> {
        let Plan { dice, strategies, .. } = self.plan;
        let formula = |(index, collective): (usize, &Collective)| {
            let mean_over_faces = collective.frame().sum as f64 / collective.faces().pow(2) as f64;
            let boxes = (dice.size(index) as f64).sqrt() * (3.0 + 2.0 * mean_over_faces);
            if strategies[index] == Strategy::Boxes { boxes } else { 0.0 }
        };
        let mut estimates = dice.collectives.iter().enumerate().map(formula).collect_vec();
        let spacing = estimates.iter().sum::<f64>() / MOST_SURVEYS;
        let (mut factor, mut passed) = (1.0, spacing);
        for (boxes, collective) in estimates.iter_mut().zip(&dice.collectives).rev() {
            if *boxes > 0.0 && passed.max(*boxes) >= spacing {
                let root = Boxes::new(collective.frame()).root();
                factor = self.survey(collective, &[root]).map_or(factor, |found| found / *boxes);
                passed = 0.0;
            }
            passed += *boxes;
            *boxes *= factor;
        }
        estimates
    }

    /// The boxes that the search splits below the `open` ones, unless no survey ends in time.
    fn survey(&self, collective: &Collective, open: &[DiceBox]) -> Option<f64> {
        let mut boxes = Boxes::new(collective.frame());
        let must_stop = || Instant::now() >= self.deadline;
        let with = |&samples: &usize| boxes::survey(&mut boxes, open, samples, f64::MAX, must_stop);
        Some(self.samples.iter().map_while(with).last()?.boxes)
    }

    /// The price of the tasks in the queue, and of the dice on which no work has begun.
    fn price_of(&self, WorkLeft { queue, next }: &WorkLeft) -> f64 {
        let (dice, mut price) = (&self.plan.dice, 0.0);
        for (index, tasks) in &queue.iter().chunk_by(|task| self.plan.index_of_task(task)) {
            let (collective, mut own, mut to_deal) = (dice.collectives[index], vec![], vec![]);
            for task in tasks {
                match task {
                    Task::Count { dice_box, .. } => own.push(dice_box.clone()),
                    Task::Deal { dice_box, .. } => to_deal.push(dice_box.clone()),
                    _ => price += price_of_an_ilp(&collective),
                }
            }
            let parts = [(own, 1.0), (to_deal, self.share)];
            for (open, share) in parts.iter().filter(|part| !part.0.is_empty()) {
                let of_boxes = |boxes| boxes * share * price_of_a_box(&collective);
                price += self.survey(&collective, open).map_or(self.prices[index], of_boxes);
            }
        }
        let not_begun = |index| dice.ranks(index).end.saturating_sub(*next).min(dice.size(index));
        let part = |(index, price)| price * not_begun(index) as f64 / dice.size(index) as f64;
        price + self.prices.iter().enumerate().map(part).sum::<f64>()
    }
}

/// Tells the progress bar how long a sweep has left.
pub struct Forecast<'a> {
    plan: &'a Plan,
    /// It is made once it is needed, which it never is in a quick sweep.
    estimator: Option<Estimator<'a>>,
    began: Instant,
    next_survey: Instant,
    /// The price of the work since the forecast began, and of all work as the last survey saw it.
    done: f64,
    whole: f64,
}

impl<'a> Forecast<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let began = Instant::now();
        Self { plan, estimator: None, began, next_survey: began, done: 0.0, whole: 0.0 }
    }

    /// Counts a unit's work as done.
    pub fn note(&mut self, solved: &UnitResult) {
        self.done += price_of_done(self.plan, solved);
    }

    /// Shows the collective at this `index`, which is in hand, and the time for the work that is `left`.
    pub fn show(&mut self, index: usize, left: &WorkLeft, progress: &dyn Progress) {
        let (now, elapsed) = (Instant::now(), self.began.elapsed());
        if !progress.is_watched() || elapsed < SHOW_EVERY || self.done == 0.0 {
            return;
        }
        if now >= self.next_survey || self.done >= self.whole {
            let first = || Estimator::new(self.plan, [32, 128], SHOW_EVERY);
            let estimator = self.estimator.get_or_insert_with(first);
            estimator.deadline = now + SHOW_EVERY;
            self.whole = self.done + estimator.price_of(left);
            self.next_survey = Instant::now() + now.elapsed() * WORK_FOR_A_SURVEY;
        }
        let seconds = elapsed.as_secs_f64() * (self.whole / self.done - 1.0);
        let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        progress.forecast(&self.plan.collective(index).to_string(), elapsed, time);
    }
}

pub struct Estimate {
    /// The size of the finished run.
    pub bytes: f64,
    /// The time of the work that is left, on one thread.
    pub seconds: f64,
}

pub fn estimate(plan: &Plan, tallier: Tallier, left: &WorkLeft) -> Result<Estimate> {
    let estimator = Estimator::new(plan, [64, 1024], Duration::from_secs(2));
    let (mut seconds_per_price, bytes) = try_blocks(plan, tallier)?;
    let dearest = estimator.prices.iter().copied().position_max_by(f64::total_cmp);
    if let Some(index) = dearest.filter(|&index| plan.strategies[index] == Strategy::Boxes) {
        let dice_box = Boxes::new(plan.collective(index).frame()).root();
        let root = Unit::Task(Task::Count { index, dice_box });
        (seconds_per_price, _) = try_units(plan, Tallier::default(), vec![root])?;
    }
    Ok(Estimate { bytes, seconds: seconds_per_price * estimator.price_of(left) })
}

/// Refuses a sweep whose tables would not fit on the disk of `path`.
pub fn require_room(plan: &Plan, path: &Path) -> Result<()> {
    let remedy = match (plan.question.dice_file(), plan.question.compress) {
        (Some(_), false) => "use --rows unbeatable or --compress, or shards on several disks",
        (Some(_), true) => "use --rows unbeatable, or shards on several disks",
        (None, _) => "narrow the ranges, or choose another disk with --out",
    };
    // Most sweeps fit even if every row is as wide as can be, and need no trial. A row has two dice
    // of at most 21 bytes a face, and at most 200 bytes besides.
    let faces = plan.collective(plan.strategies.len() - 1).faces() as f64;
    let require = |bytes: f64| folder::require_room(path, bytes as u128, remedy);
    let by_trial = |_| require(try_blocks(plan, Tallier::default())?.1);
    require(run_size(plan, 42.0 * faces + 200.0)).or_else(by_trial)
}

/// A row of `advantages.csv` or `collectives.csv` takes about 20 bytes.
fn run_size(plan: &Plan, bytes_per_die: f64) -> f64 {
    let size = |index: usize| {
        let rows = 2 + plan.dice.size(index).min(plan.collective(index).faces().pow(2) as u128);
        let has_rows = plan.strategies[index] == Strategy::Listed || plan.needs_rows;
        let dice = if has_rows { plan.dice.share_of(plan.dice.ranks(index)) } else { 0 };
        20.0 * rows as f64 + bytes_per_die * dice as f64
    };
    (0..plan.strategies.len()).map(size).sum()
}

/// Solves blocks at evenly spaced ranks. They come in bit-reversed order, so that they are spread out
/// whenever the time is up. Gives the seconds for a unit of price, and the size of the run.
fn try_blocks(plan: &Plan, tallier: Tallier) -> Result<(f64, f64)> {
    let turns = (0..PLACES).map(|turn| turn.reverse_bits() >> (u32::BITS - PLACES.ilog2()));
    let rank = |turn: u32| plan.dice.total() * u128::from(2 * turn + 1) / u128::from(2 * PLACES);
    let is_listed = |&rank: &u128| plan.strategies[plan.dice.index_of(rank)] != Strategy::Boxes;
    let ranks = turns.map(rank).filter(is_listed).chain([0]);
    // A whole block of a user's claims could take minutes.
    let most = if tallier.is_empty() { u64::MAX } else { 256 };
    let blocks = ranks.filter_map(|rank| plan.block(rank, |it| block_capacity(plan, it).min(most)));
    let units = blocks.map(Unit::Block).collect();
    let (seconds_per_price, bytes_per_die) = try_units(plan, tallier, units)?;
    Ok((seconds_per_price, run_size(plan, bytes_per_die)))
}

/// Solves some units and their tasks. Gives the seconds for a unit of price, and the bytes for a die.
fn try_units(plan: &Plan, tallier: Tallier, units: Vec<Unit>) -> Result<(f64, f64)> {
    let (worker, began) = (Worker::new(plan, tallier, &Silent), Instant::now());
    let (round, mut price, mut bytes) = (Round::new(TRIAL_TIME, &Silent), 0.0, Vec::new());
    for unit in units.into_iter().take_while_inclusive(|_| !round.is_over()) {
        let solved = work::solve(&worker, unit, &round)?;
        price += price_of_done(plan, &solved);
        let dice: u128 = solved.sums.subtotals.values().map(|it| it.dice()).sum();
        // A row of `unbeatable.csv` has a key, the die, its sequence and its family.
        let unbeatable = solved.sums.subtotals.values().flat_map(|it| &it.unbeatable);
        let unbeatable: usize = unbeatable.map(|die| 2 * die.to_string().len() + 30).sum();
        bytes.push((solved.rows.len() + unbeatable) as f64 / dice.max(1) as f64);
        for task in solved.tasks.into_iter().take_while(|_| !round.is_over()) {
            price += price_of_done(plan, &work::solve(&worker, Unit::Task(task), &round)?);
        }
    }
    // Where there was nothing to try, the price stands as nanoseconds.
    let seconds_per_price = if price > 0.0 { began.elapsed().as_secs_f64() / price } else { 1e-9 };
    Ok((seconds_per_price, bytes.iter().sum::<f64>() / bytes.len().max(1) as f64))
}

//! The disk and the time that a sweep will take, from short trials of its own units.

use std::path::Path;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::model::{self, CostModel, Effort};
use super::prices::block_capacity;
use crate::base::{Result, Silent};
use crate::claims::PUBLISHED;
use crate::run::plan::{Plan, Way};
use crate::run::work::{self, Round, Steps, Unit, WorkLeft, Worker};
use crate::solve::boxes::Boxes;
use crate::store::{DiceRow, Tallier, Task, UnbeatableRow, disk};
use crate::verify::textbook;

/// A trial takes units from at most this many places, and begins none after this long.
const PLACES: u32 = 64;
const TRIAL_TIME: Duration = Duration::from_millis(250);
const LONGEST_SURVEY: Duration = Duration::from_secs(2);
const SAMPLES: &[usize] = &[64, 1024];
/// A row of `advantages.csv` or `collectives.csv` takes about this many bytes.
const SUMMARY_ROW_BYTES: u128 = 20;

pub(crate) struct Estimate {
    /// The size of the finished run.
    pub bytes: f64,
    /// The time of the work that is left, on one thread.
    pub seconds: f64,
}

/// What some units of one kind took and gave.
#[derive(Default)]
struct Trial {
    seconds: f64,
    cost: f64,
    units: f64,
    /// The bytes that a die adds to the tables, summed over the units.
    bytes: f64,
}

pub(crate) fn estimate(plan: &Plan, tallier: &Tallier, left: &WorkLeft) -> Result<Estimate> {
    let effort = Effort { samples: SAMPLES, deadline: Instant::now() + LONGEST_SURVEY };
    let model = CostModel::new(plan, effort);
    let cost = model.of_queue(left, effort) + model.of_ranks_from(left.next);
    let blocks = Trial::of_blocks(plan)?;
    let listed_left = plan.dice.share_of(left.next..plan.dice.total()) as f64;
    let seconds = blocks.seconds_for(cost.listing)
        + Trial::of_boxes(plan, &model)?.seconds_for(cost.boxes)
        + Trial::of_programs(plan)?.seconds_for(cost.ilp)
        + time_of_claims(plan, tallier)? * listed_left;
    Ok(Estimate { bytes: blocks.bytes_for(plan), seconds })
}

/// Refuses a sweep whose tables would not fit on the disk of `path`.
pub(crate) fn require_room(plan: &Plan, path: &Path) -> Result<()> {
    let way_out = match (plan.question.dice_file(), plan.question.compress) {
        (Some(_), false) => {
            "use --rows unbeatable or --compress, or put shards (--shard) on several disks"
        }
        (Some(_), true) => "use --rows unbeatable, or put shards (--shard) on several disks",
        (None, _) => "narrow the ranges, or choose another disk with --out",
    };
    // Most sweeps fit even if every row is as wide as can be, and need no trial. A row has two dice
    // of at most 21 bytes a face, and at most 200 bytes besides.
    let faces = plan.collective(plan.ways.len() - 1).faces() as u128;
    let most = listed(plan) * (42 * faces + 200) + summary_bytes(plan);
    if disk::require_room(path, most, way_out).is_ok() {
        return Ok(());
    }
    disk::require_room(path, Trial::of_blocks(plan)?.bytes_for(plan) as u128, way_out)
}

impl Trial {
    fn of_blocks(plan: &Plan) -> Result<Self> {
        let in_blocks = (0..plan.ways.len()).filter(|&index| !plan.ways[index].is_whole());
        let block_at = |mut rank: u128| {
            // Each collective that is taken whole moves the listed dice after it further on.
            for index in (0..plan.ways.len()).filter(|&index| plan.ways[index].is_whole()) {
                if plan.dice.ranks(index).start <= rank {
                    rank += plan.dice.size(index);
                }
            }
            let block = plan.block(rank, |collective| block_capacity(plan, collective))?;
            Some(Unit::Block(block.0.into_iter().map(|piece| (piece, None)).collect()))
        };
        let places = spread_out(in_blocks.map(|index| plan.dice.size(index)).sum());
        Self::of(plan, TRIAL_TIME, places.filter_map(block_at))
    }

    /// Begins to count the collective that has the most work in boxes.
    fn of_boxes(plan: &Plan, model: &CostModel) -> Result<Self> {
        let costs = model.collectives.iter().map(|cost| cost.boxes);
        let most = costs.position_max_by(f64::total_cmp).filter(|&it| plan.ways[it] == Way::Boxes);
        let count = |index| {
            let dice_box = Boxes::new(plan.collective(index).frame()).root();
            Unit::Task(Task::Count { index, dice_box })
        };
        Self::of(plan, TRIAL_TIME, most.map(count).into_iter())
    }

    fn of_programs(plan: &Plan) -> Result<Self> {
        let task_at = |rank: u128| {
            let index = plan.dice.index_of(rank);
            match plan.ways[index] {
                Way::Boxes => Some(Task::IlpSample { ranks: rank..plan.dice.ranks(index).end }),
                Way::Listed => {
                    let (collective, die) = plan.dice.die(rank);
                    let advantage = textbook::advantage(&collective, &die) as u32;
                    Some(Task::Ilp { rank, advantage })
                }
                _ => None,
            }
        };
        let places = spread_out(plan.dice.total()).take_while(|_| plan.dice.sample_size > 0);
        Self::of(plan, TRIAL_TIME / 4, places.filter_map(task_at).map(Unit::Task))
    }

    /// Gives each unit a round of this length.
    fn of(plan: &Plan, round: Duration, units: impl Iterator<Item = Unit>) -> Result<Self> {
        let worker = Worker::new(plan, Steps::TRUE, Tallier::default(), &Silent);
        let (began, mut trial) = (Instant::now(), Self::default());
        for unit in units {
            let timer = Instant::now();
            let solved = work::solve(&worker, unit, &Round::new(round, &Silent))?;
            trial.seconds += timer.elapsed().as_secs_f64();
            trial.cost += model::of_solved(plan, &solved).total();

            let (mut dice, mut bytes) = (0, solved.rows.len());
            for (index, subtotal) in solved.sums.subtotals {
                dice += subtotal.dice();
                for die in subtotal.unbeatable {
                    let collective = plan.collective(index);
                    let family = PUBLISHED.column(&die, collective.bounds());
                    bytes += UnbeatableRow { collective, die, family }.to_string().len() + 1;
                }
            }
            trial.units += 1.0;
            trial.bytes += bytes as f64 / dice.max(1) as f64;
            if began.elapsed() > TRIAL_TIME {
                break;
            }
        }
        Ok(trial)
    }

    /// Where there was nothing to try, the model's nanoseconds stand.
    fn seconds_for(&self, cost: f64) -> f64 {
        cost * if self.cost > 0.0 { self.seconds / self.cost } else { 1e-9 }
    }

    fn bytes_for(&self, plan: &Plan) -> f64 {
        self.bytes / self.units.max(1.0) * listed(plan) as f64 + summary_bytes(plan) as f64
    }
}

/// The seconds that the user's claims take on a die. A whole block of them could take minutes.
fn time_of_claims(plan: &Plan, tallier: &Tallier) -> Result<f64> {
    let (mut time, mut dice) = (Duration::ZERO, 0_u32);
    for rank in spread_out(plan.dice.total()).take_while(|_| !tallier.is_empty()) {
        let (collective, die) = plan.dice.die(rank);
        let counter = textbook::solve(&collective, &die).1;
        let (row, timer) = (DiceRow::new(collective, die, counter), Instant::now());
        tallier.judge(0, &row, &mut tallier.blank())?;
        (time, dice) = (time + timer.elapsed(), dice + 1);
        if time > TRIAL_TIME {
            break;
        }
    }
    Ok(time.as_secs_f64() / f64::from(dice.max(1)))
}

/// The number of dice that go through this shard's blocks.
fn listed(plan: &Plan) -> u128 {
    let in_blocks = (0..plan.ways.len()).filter(|&index| !plan.ways[index].is_whole());
    in_blocks.map(|index| plan.dice.share_of(plan.dice.ranks(index))).sum()
}

fn summary_bytes(plan: &Plan) -> u128 {
    let pairs = |index: usize| plan.collective(index).faces().pow(2) as u128;
    let rows = (0..plan.ways.len()).map(|index| 2 + plan.dice.size(index).min(pairs(index)));
    SUMMARY_ROW_BYTES * rows.sum::<u128>()
}

/// Gives evenly spaced numbers below `count`. They come in bit-reversed order, so that they are
/// spread out whenever the time is up.
fn spread_out(count: u128) -> impl Iterator<Item = u128> {
    let turns = (0..PLACES).map(|turn| turn.reverse_bits() >> (u32::BITS - PLACES.ilog2()));
    turns.map(move |turn| count * u128::from(2 * turn + 1) / u128::from(2 * PLACES))
}

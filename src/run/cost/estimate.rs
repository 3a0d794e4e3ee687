//! What a sweep will take, from a short sample of its own blocks and boxes.

use std::path::Path;
use std::time::{Duration, Instant};

use itertools::Itertools;

use crate::base::{Result, Silent};
use crate::conjecture::{TableName, Tallier};
use crate::dice::{Collective, Die};
use crate::run::Plan;
use crate::run::Sweep;
use crate::run::cost::forecast::estimate_boxes;
use crate::run::work::unit::{Round, Unit};
use crate::run::work::worker::Solver;
use crate::solve::boxes::Boxes;
use crate::solve::ilp::ShiftProgram;
use crate::store::{DiceRow, Ilp, UnbeatableRow, disk};
use crate::verify::textbook;

const SAMPLES: u32 = 64;
/// A survey splits this many boxes of each breadth.
const BOX_SAMPLES: usize = 1024;
/// Sampling ends after this long, and so does each attempt of the integer linear program.
const SAMPLING_TIME: Duration = Duration::from_millis(250);
/// The user's claims are judged this often on one die of each sample.
const TIMES_JUDGED: u32 = 4;
/// A row of `advantages.csv` or `collectives.csv` takes about this many bytes.
const SUMMARY_ROW_BYTES: f64 = 20.0;

/// Floating point is harmless here, as no verdict depends on an estimate.
#[derive(Default)]
pub(crate) struct Estimate {
    pub bytes: f64,
    /// This is the time on one thread.
    pub seconds: f64,
}

impl Sweep {
    pub fn estimate(&self) -> Result<Estimate> {
        let mut estimate = self.sample(true)?;
        estimate.seconds += self.time_boxes();
        Ok(estimate)
    }

    pub fn require_room(&self, path: &Path) -> Result<()> {
        let question = &self.plan.question;
        let way_out = match (question.dice_file(), question.compress) {
            (Some(_), false) => {
                "use --rows unbeatable or --compress, or put shards (--shard) on several disks"
            }
            (Some(_), true) => "use --rows unbeatable, or put shards (--shard) on several disks",
            (None, _) => "narrow the ranges, or put shards (--shard) on several disks",
        };
        // Most sweeps fit even if every row is as wide as can be, and need no sample. A row has two
        // dice of at most 21 bytes a face, and at most 200 bytes besides.
        let faces = self.plan.collectives[self.plan.collectives.len() - 1].faces() as u128;
        let most = self.listed() * (42 * faces + 200) + self.summary_bytes() as u128;
        if disk::require_room(path, most, way_out).is_ok() {
            return Ok(());
        }
        disk::require_room(path, self.sample(false)?.bytes as u128, way_out)
    }

    fn sample(&self, times_the_extras: bool) -> Result<Estimate> {
        let plan = &self.plan;
        let solver = Solver::new(plan, self.methods, Tallier::default(), &Silent);
        let began = Instant::now();
        let (mut samples, mut sum) = (0.0, Estimate::default());
        for mut rank in spread_out(listed_in_all(plan)) {
            // Each collective that is taken whole moves the listed dice after it further on.
            for &index in &plan.unlisted {
                if plan.ranks(index).start <= rank {
                    rank += plan.size(index);
                }
            }
            if let Some(each) = self.estimate_a_die(&solver, rank, times_the_extras)? {
                samples += 1.0;
                sum.bytes += each.bytes;
                sum.seconds += each.seconds;
            }
            if began.elapsed() > SAMPLING_TIME {
                break;
            }
        }
        let dice = self.listed() as f64 / f64::max(samples, 1.0);
        Ok(Estimate { bytes: sum.bytes * dice + self.summary_bytes(), seconds: sum.seconds * dice })
    }

    /// Counts the dice that this shard lists.
    fn listed(&self) -> u128 {
        let plan = &self.plan;
        plan.share()
            - plan.unlisted.iter().map(|&index| plan.share_of(plan.ranks(index))).sum::<u128>()
    }

    fn summary_bytes(&self) -> f64 {
        let plan = &self.plan;
        let advantages =
            |index: usize| plan.size(index).min(plan.collectives[index].faces().pow(2) as u128);
        let rows: u128 = (0..plan.collectives.len()).map(|index| 2 + advantages(index)).sum();
        SUMMARY_ROW_BYTES * rows as f64
    }

    /// Estimates the seconds that this shard's boxes take, with their sampled dice. They are timed in
    /// the collective that has the most.
    fn time_boxes(&self) -> f64 {
        let plan = &self.plan;
        let estimates = estimate_boxes(plan, BOX_SAMPLES);
        let Some(most) = estimates.iter().position_max_by(|one, other| one.total_cmp(other)) else {
            return 0.0;
        };
        let index = plan.by_boxes[most];
        let mut boxes = Boxes::new(plan.collectives[index].frame());
        let survey = boxes.survey(vec![boxes.root()], BOX_SAMPLES / 4, f64::MAX);
        let mut seconds = boxes.time_a_box(survey).as_secs_f64() * estimates.iter().sum::<f64>();

        if plan.question.ilp != Ilp::Sample(0) {
            let (mut tried, timer) = (0.0, Instant::now());
            for rank in spread_out(plan.size(index)).take_while(|_| timer.elapsed() < SAMPLING_TIME)
            {
                let (collective, die) = plan.die(plan.ranks(index).start + rank);
                boxes.advantage_of(&die);
                ShiftProgram::new(&collective, &die).solve(SAMPLING_TIME);
                tried += 1.0;
            }
            let by_boxes: u128 = plan.by_boxes.iter().map(|&index| plan.size(index)).sum();
            let by_boxes = by_boxes as f64 / plan.total() as f64;
            seconds += timer.elapsed().as_secs_f64() / tried * plan.sample_size() as f64 * by_boxes;
        }
        seconds / plan.question.shard.map_or(1, |shard| shard.of) as f64
    }

    /// Solves the block at `rank`, and divides what it takes by its dice.
    fn estimate_a_die(
        &self,
        solver: &Solver,
        rank: u128,
        times_the_extras: bool,
    ) -> Result<Option<Estimate>> {
        let plan = &self.plan;
        let Some(block) = solver.block(rank) else { return Ok(None) };
        let (dice, (collective, first)) = (block.count() as f64, plan.die(block.0[0].ranks.start));
        let is_reused = plan.reused.contains_key(&block.0[0].index);
        let timer = Instant::now();
        let results =
            solver.solve(Unit::Block(block), &Round::new(Duration::ZERO, &Silent))?.results;
        let mut seconds = timer.elapsed().as_secs_f64() / dice;

        let (mut bytes, mut unbeatable) = (results.rows.len(), 0.0);
        for (index, subtotal) in results.subtotals {
            let collective = plan.collectives[index];
            for die in subtotal.unbeatable {
                let family = self.methods.classification.column(&die, collective.bounds());
                bytes += UnbeatableRow { collective, die, family }.to_string().len() + 1;
                unbeatable += 1.0;
            }
        }
        if times_the_extras {
            seconds += self.time_claims(collective, &first)?;
            if plan.question.ilp != Ilp::Sample(0) && !is_reused {
                let sampled = plan.sample_size() as f64 / plan.total() as f64;
                let timer = Instant::now();
                ShiftProgram::new(&collective, &first).solve(SAMPLING_TIME);
                seconds += timer.elapsed().as_secs_f64() * sampled.max(unbeatable / dice);
            }
        }
        Ok(Some(Estimate { bytes: bytes as f64 / dice, seconds }))
    }

    /// Times the user's claims on one die.
    fn time_claims(&self, collective: Collective, die: &Die) -> Result<f64> {
        let tallier = Tallier(self.claims.over(TableName::Dice).collect());
        if tallier.is_empty() {
            return Ok(0.0);
        }
        let row = DiceRow::new(collective, die.clone(), textbook::solve(&collective, die).1);
        let (mut tallies, timer) = (tallier.blank(), Instant::now());
        for _ in 0..TIMES_JUDGED {
            tallier.judge(0, &row, &mut tallies, &Silent)?;
        }
        Ok(timer.elapsed().as_secs_f64() / f64::from(TIMES_JUDGED))
    }
}

/// Counts the dice that are listed, in all shards together.
fn listed_in_all(plan: &Plan) -> u128 {
    plan.total() - plan.unlisted.iter().map(|&index| plan.size(index)).sum::<u128>()
}

/// Gives evenly spaced numbers below `count`. They come in bit-reversed order, so that they are
/// spread out whenever the time is up.
fn spread_out(count: u128) -> impl Iterator<Item = u128> {
    let turns = (0..SAMPLES).map(|turn| turn.reverse_bits() >> (u32::BITS - SAMPLES.ilog2()));
    turns.map(move |turn| count * u128::from(2 * turn + 1) / u128::from(2 * SAMPLES))
}

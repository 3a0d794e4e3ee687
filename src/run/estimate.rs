//! What a sweep will take, from a short sample of its own blocks.

use std::path::Path;
use std::time::{Duration, Instant};

use super::Sweep;
use super::driver::{Round, Unit};
use super::solver::Solver;
use crate::base::{Result, Silent};
use crate::conjecture::{Over, Tallier};
use crate::dice::{Collective, Die};
use crate::solve::ilp::ShiftProgram;
use crate::store::{DiceRow, Folder, Ilp, UnbeatableRow};
use crate::verify::textbook;

const SAMPLES: u32 = 64;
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
        self.sample(true)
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
        if Folder::require_room(path, self.plan.share() * (42 * faces + 200), way_out).is_ok() {
            return Ok(());
        }
        Folder::require_room(path, self.sample(false)?.bytes as u128, way_out)
    }

    fn sample(&self, times_the_extras: bool) -> Result<Estimate> {
        let plan = &self.plan;
        let solver = Solver::new(plan, self.methods, Tallier::default(), &Silent);
        let began = Instant::now();
        let (mut samples, mut sum) = (0.0, Estimate::default());
        // In bit-reversed order, the samples are spread out whenever the time is up.
        for sample in (0..SAMPLES).map(|turn| turn.reverse_bits() >> (32 - SAMPLES.ilog2())) {
            let rank = plan.total() * u128::from(2 * sample + 1) / u128::from(2 * SAMPLES);
            if let Some(each) = self.estimate_a_die(&solver, rank, times_the_extras)? {
                samples += 1.0;
                sum.bytes += each.bytes;
                sum.seconds += each.seconds;
            }
            if began.elapsed() > SAMPLING_TIME {
                break;
            }
        }
        let dice = plan.share() as f64 / f64::max(samples, 1.0);
        let rows_of =
            |index: usize| 2 + plan.size(index).min(plan.collectives[index].faces().pow(2) as u128);
        let summary_rows: u128 = (0..plan.collectives.len()).map(rows_of).sum();
        let bytes = sum.bytes * dice + SUMMARY_ROW_BYTES * summary_rows as f64;
        Ok(Estimate { bytes, seconds: sum.seconds * dice })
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
            if plan.question.ilp != Ilp::Sample(0) {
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
        let tallier = Tallier(self.claims.over(Over::Dice).collect());
        if tallier.is_empty() {
            return Ok(0.0);
        }
        let row = DiceRow::new(collective, die.clone(), textbook::solve(&collective, die).1);
        let (mut tallies, timer) = (tallier.blank(), Instant::now());
        for _ in 0..TIMES_JUDGED {
            tallier.judge(0, &row, &mut tallies)?;
        }
        Ok(timer.elapsed().as_secs_f64() / f64::from(TIMES_JUDGED))
    }
}

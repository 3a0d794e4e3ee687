//! What a sweep will take, from a short sample of its own blocks.

use std::path::Path;
use std::time::{Duration, Instant};

use super::Sweep;
use super::block::Solver;
use crate::base::Result;
use crate::check::Examiner;
use crate::solve::ilp::ShiftProgram;
use crate::store::{Folder, Ilp};

const SAMPLES: u64 = 64;
const PATIENCE: Duration = Duration::from_millis(250);

/// Floating point is harmless here: no verdict depends on an estimate.
pub(crate) struct Estimate {
    pub bytes: f64,
    /// On one thread.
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
        // Most sweeps fit even if every row is as wide as can be, and need no sample.
        let faces = self.plan.collectives[self.plan.collectives.len() - 1].faces() as u128;
        Folder::require_room(path, u128::from(self.plan.share()) * (42 * faces + 200), way_out)
            .or_else(|_| Folder::require_room(path, self.sample(false)?.bytes as u128, way_out))
    }

    fn sample(&self, time_the_ilp: bool) -> Result<Estimate> {
        let plan = &self.plan;
        let solver =
            Solver::new(self, Examiner::new(self.methods.classification, &self.claims, |_| true));
        let began = Instant::now();
        let (mut samples, mut bytes, mut seconds) = (0.0, 0.0, 0.0);
        // In bit-reversed order, so that the samples are spread out whenever patience ends.
        for sample in (0..SAMPLES).map(|turn| turn.reverse_bits() >> (64 - SAMPLES.ilog2())) {
            let rank = (u128::from(plan.total()) * u128::from(2 * sample + 1)
                / u128::from(2 * SAMPLES)) as u64;
            let Some(block) = solver.blocks(rank).next() else { continue };
            let timer = Instant::now();
            let solved = solver.solve(&block)?;
            let dice = solved.dice as f64;
            samples += 1.0;
            bytes += (solved.rows.len() + solved.facts.unbeatable.len()) as f64 / dice;
            let finished = (solved.dice as u64 - solved.unjudged.len()).max(1);
            seconds += timer.elapsed().as_secs_f64() / finished as f64;
            if time_the_ilp && plan.question.ilp != Ilp::Sample(0) {
                let (piece, timer) = (&block.0[0], Instant::now());
                ShiftProgram::new(&piece.collective, &piece.walk().die()).solve(PATIENCE);
                let unbeatable =
                    solved.owed.iter().filter(|owed| owed.1 == 0).count() as f64 / dice;
                seconds += timer.elapsed().as_secs_f64()
                    * unbeatable.max(plan.sample_size() as f64 / plan.total() as f64);
            }
            if began.elapsed() > PATIENCE {
                break;
            }
        }
        let dice = plan.share() as f64 / f64::max(samples, 1.0);
        let summary_rows = plan
            .collectives
            .iter()
            .zip(0..)
            .map(|(it, index)| 2 + plan.size(index).min(it.faces().pow(2) as u64));
        Ok(Estimate {
            bytes: bytes * dice + 20.0 * summary_rows.sum::<u64>() as f64,
            seconds: seconds * dice,
        })
    }
}

//! The integer linear program solves some dice a second time. It changes no table.

use std::sync::atomic::Ordering::Relaxed;

use super::worker::Worker;
use crate::base::Result;
use crate::dice::{Collective, Die};
use crate::solve::ilp::Proposal;
use crate::store::IlpCounts;
use crate::verify::textbook::confirm;

/// Further time-outs and mistakes are only counted.
const MOST_REMARKS: u64 = 20;

/// Holds an advantage against the program's. The textbook solver settles a difference, and if it
/// sides against the advantage, that is an error.
pub(super) fn ask(
    worker: &Worker,
    collective: &Collective,
    die: &Die,
    advantage: u32,
    counts: &mut IlpCounts,
) -> Result<()> {
    let agrees = |counter: &Die| {
        collective.contains(counter) && counter.against(die).score() == i64::from(advantage)
    };
    let (count, mishap) = match (worker.steps.ilp)(collective, die) {
        Proposal::Counter(counter) if agrees(&counter) => {
            counts.solved += 1;
            return Ok(());
        }
        Proposal::Undecided => (&mut counts.undecided, "reached its time limit"),
        Proposal::Counter(_) | Proposal::Invalid => (&mut counts.wrong, "was wrong"),
    };
    confirm(collective, die, advantage, None)?;
    *count += 1;
    if worker.ilp_mishaps.fetch_add(1, Relaxed) < MOST_REMARKS {
        worker.progress.remark(&format!(
            "the ILP {mishap} on {die} in {collective}; the textbook solver confirms the sweep"
        ));
    }
    Ok(())
}

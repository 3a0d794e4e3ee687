//! The integer linear program solves some dice a second time. It changes no table.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use super::confirm::confirm;
use super::worker::Worker;
use crate::base::Result;
use crate::dice::{Collective, Die};
use crate::run::plan::Plan;
use crate::solve::ilp::Proposal;
use crate::store::{Ilp, IlpCounts, Reader, Reused, Row, UnbeatableRow};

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

/// Counts the dice that the program must have been given in the finished sweep in `folder`: those
/// of the sample and the other unbeatable ones, unless they were `reused`.
pub(crate) fn dice_given(plan: &Plan, folder: &Path, reused: &[Reused]) -> Result<u128> {
    if plan.question.ilp == Ilp::Sample(0) {
        return Ok(0);
    }
    if plan.dice.sample_size == plan.dice.total() {
        return Ok(reused
            .iter()
            .fold(plan.dice.share(), |own, other| own.saturating_sub(other.dice)));
    }
    let is_solved = |rank| !reused.iter().any(|reused| reused.contains(rank));
    let sample = plan.dice.sample(&(0..plan.dice.total()));
    let mut due = sample.filter(|&rank| plan.dice.owns(rank) && is_solved(rank)).count() as u128;
    let mut table = Reader::<UnbeatableRow>::open(&folder.join(UnbeatableRow::FILE))?;
    while let Some(UnbeatableRow { collective, die, .. }) = table.next().transpose()? {
        let index = plan.dice.collectives.binary_search(&collective);
        let index = index.map_err(|_| table.damaged("this row is not of this sweep"))?;
        let rank = plan.dice.rank_of(index, &die);
        due += u128::from(is_solved(rank) && !plan.dice.is_sampled(rank));
    }
    Ok(due)
}

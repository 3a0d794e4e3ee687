//! The integer linear program's second opinion. It changes no table.

use std::time::Duration;

use super::block::confirm;
use crate::base::{Progress, Result};
use crate::run::Plan;
use crate::solve::ilp::{Proposal, ShiftProgram};
use crate::store::IlpCounts;

pub(super) const TIME_LIMIT: Duration = Duration::from_secs(2);

/// Further time-outs and mistakes are only counted.
const MOST_REMARKS: u64 = 20;

/// The last two name their die.
pub(super) enum Opinion {
    Agrees,
    Undecided(String),
    Wrong(String),
}

/// The textbook solver settles a difference. If it sides against the tuned solver, that is an error.
pub(super) fn second_opinion(
    plan: &Plan,
    (rank, advantage): (u64, u32),
    limit: Duration,
) -> Result<Opinion> {
    let piece = plan.piece(rank, 1);
    let (collective, die) = (piece.collective, piece.walk().die());
    let opinion = match ShiftProgram::new(&collective, &die).solve(limit) {
        Proposal::Counter(counter)
            if collective.contains(&counter)
                && counter.against(&die).score() == i64::from(advantage) =>
        {
            return Ok(Opinion::Agrees);
        }
        Proposal::Undecided => Opinion::Undecided,
        Proposal::Counter(_) | Proposal::Invalid => Opinion::Wrong,
    };
    confirm(&collective, &die, advantage, None)?;
    Ok(opinion(format!("{die} in {collective}")))
}

impl Opinion {
    pub fn count(self, counts: &mut IlpCounts, progress: &dyn Progress) {
        let (count, what, die) = match self {
            Self::Agrees => return counts.solved += 1,
            Self::Undecided(die) => (&mut counts.undecided, "reached its time limit", die),
            Self::Wrong(die) => (&mut counts.wrong, "was wrong", die),
        };
        *count += 1;
        if *count <= MOST_REMARKS {
            progress.remark(&format!(
                "the ILP {what} on {die}; the textbook solver confirms the tuned one"
            ));
        }
    }
}

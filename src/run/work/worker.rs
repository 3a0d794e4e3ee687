//! All that a thread needs to solve a unit.

use std::sync::atomic::AtomicU64;

use super::steps::Steps;
use crate::base::Progress;
use crate::run::plan::Plan;
use crate::store::Tallier;

pub(crate) struct Worker<'a> {
    pub plan: &'a Plan,
    pub steps: Steps,
    /// The user's claims that are judged on every die.
    pub tallier: Tallier<'a>,
    pub progress: &'a dyn Progress,
    /// How often the integer linear program has timed out or erred.
    pub ilp_mishaps: AtomicU64,
}

impl<'a> Worker<'a> {
    pub fn new(
        plan: &'a Plan,
        steps: Steps,
        tallier: Tallier<'a>,
        progress: &'a dyn Progress,
    ) -> Self {
        Self { plan, steps, tallier, progress, ilp_mishaps: AtomicU64::new(0) }
    }
}

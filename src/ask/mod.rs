//! One question at a time: a solver proposes, and exact code confirms.

mod advantages;
mod champion;
mod counter;
mod equilibrium;
#[cfg(feature = "cli")]
mod find;
#[cfg(feature = "cli")]
mod prove;
mod real;
mod record;
mod rolls;
mod safest;
#[cfg(feature = "cli")]
mod sample;

pub use self::advantages::advantages;
pub use self::champion::{Champion, champions, require_champions_feasible};
pub use self::counter::{Counter, Objective, Opposition, counter, counters};
pub use self::equilibrium::{
    Share, equilibrium, equilibrium_between, require_equilibrium_feasible,
};
#[cfg(feature = "cli")]
pub use self::find::{FindOptions, Strongest, find, find_strongest};
#[cfg(feature = "cli")]
pub use self::prove::{Attempt, prove};
pub use self::real::{Grid, RealBounds};
pub use self::record::{Record, record, require_record_feasible};
pub use self::rolls::{MAX_ROLLS, roll};
pub use self::safest::{
    Safest, count_safest, least_advantage, require_safest_feasible, safest, safest_with_progress,
};
#[cfg(feature = "cli")]
pub use self::sample::{Estimates, Sample, estimate};
use crate::base::{Error, Result, grouped};
use crate::dice::Collective;

/// Refuses to seek `what` in a collective with more than `faces` faces, or with a sum more than
/// `sum` above its lowest faces.
fn require_at_most(faces: usize, sum: i64, what: &str, collective: &Collective) -> Result<()> {
    if collective.faces() <= faces && collective.frame().sum <= sum {
        return Ok(());
    }
    Err(Error::Limit(format!(
        "{collective} is too large for {what}: the limits are {} faces \
         and a sum of {} above faces × min_face",
        grouped(faces),
        grouped(sum)
    )))
}

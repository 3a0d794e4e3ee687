//! One question at a time: a solver proposes, and exact code confirms.

pub mod advantages;
pub mod champion;
pub mod counter;
pub mod equilibrium;
#[cfg(feature = "cli")]
pub mod find;
#[cfg(feature = "cli")]
pub mod prove;
pub mod real;
pub mod record;
pub mod rolls;
pub mod safest;
#[cfg(feature = "cli")]
pub mod sample;

use crate::base::{Result, grouped};
use crate::dice::Collective;

/// Refuses to seek `what` in a collective with more than `faces` faces, or with a sum more than
/// `sum` above its lowest faces.
fn require_at_most(faces: usize, sum: i64, what: &str, collective: &Collective) -> Result<()> {
    let fits = collective.faces() <= faces && collective.frame().sum <= sum;
    let [faces, sum] = [grouped(faces), grouped(sum)];
    let limits = format!("{faces} faces and a sum of {sum} above faces × min_face");
    ensure!(fits, Limit, "{collective} is too large for {what}: the limits are {limits}");
    Ok(())
}

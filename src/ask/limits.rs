//! The refusal of a collective that is too large for a question.

use crate::base::{Error, Result, grouped};
use crate::dice::Collective;

/// Refuses to seek `what` in a collective with more than `faces` faces, or with a sum more than
/// `sum` above its lowest faces.
pub(super) fn require_at_most(
    faces: usize,
    sum: i64,
    what: &str,
    collective: &Collective,
) -> Result<()> {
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

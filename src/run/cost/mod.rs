//! How long work takes. One model prices it, and the clock then shows how fast this machine gets
//! through the model's nanoseconds: on a short trial for `--dry-run`, and on the sweep itself for the
//! bar. Floating point is harmless here, as no table depends on a price.

mod estimate;
mod forecast;
mod model;
mod prices;

pub(crate) use self::estimate::Estimate;
pub(super) use self::estimate::{estimate, require_room};
pub(super) use self::forecast::Forecast;
pub(super) use self::prices::block_capacity;

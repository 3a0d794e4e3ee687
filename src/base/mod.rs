//! What every layer shares and none owns: errors, progress reports and two ways to use threads.

mod errand;
mod error;
mod ordered;
mod progress;

pub(crate) use errand::Errand;
pub(crate) use error::At;
pub use error::{Error, Result};
pub(crate) use ordered::in_order;
#[cfg(test)]
pub(crate) use progress::Silent;
pub(crate) use progress::{Progress, grouped};

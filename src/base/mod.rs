//! What every layer shares and none owns: errors, progress, text, and two ways to use threads.

mod background;
mod error;
mod ordered;
mod progress;
mod text;

pub(crate) use background::BackgroundTask;
pub(crate) use error::At;
pub use error::{Error, Result};
pub(crate) use ordered::in_order;
pub(crate) use progress::{Progress, Silent};
pub(crate) use text::{grouped, guarded, printable, unguarded};

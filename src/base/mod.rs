//! What every layer shares and none owns: errors, progress, text, careful writing of files, and
//! two ways to use threads.

#[cfg(feature = "cli")]
mod aside;
mod background;
#[cfg(feature = "cli")]
mod draft;
mod error;
mod ordered;
#[cfg(feature = "cli")]
mod output_file;
mod progress;
#[cfg(feature = "cli")]
mod sync;
mod text;

#[cfg(feature = "cli")]
pub(crate) use aside::set_aside;
pub(crate) use background::BackgroundTask;
#[cfg(feature = "cli")]
pub(crate) use draft::Draft;
pub(crate) use error::At;
pub use error::{Error, Result};
pub(crate) use ordered::in_order;
#[cfg(feature = "cli")]
pub(crate) use output_file::OutputFile;
pub(crate) use progress::{Progress, Silent};
#[cfg(feature = "cli")]
pub(crate) use sync::{sync_file, sync_folder};
pub(crate) use text::{counted, grouped, guarded, printable, quoted, spelled_out, unguarded};

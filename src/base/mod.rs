//! What every layer shares and none owns: errors, progress, text, careful writing of files, and
//! two ways to use threads.

mod aside;
mod background;
mod draft;
mod error;
mod ordered;
mod output_file;
mod progress;
mod sync;
mod text;

pub(crate) use aside::set_aside;
pub(crate) use background::BackgroundTask;
pub(crate) use draft::Draft;
pub(crate) use error::At;
pub use error::{Error, Result};
pub(crate) use ordered::in_order;
pub(crate) use output_file::OutputFile;
pub(crate) use progress::{Progress, Silent};
pub(crate) use sync::{sync_file, sync_folder};
pub(crate) use text::{counted, grouped, guarded, printable, quoted, spelled_out, unguarded};

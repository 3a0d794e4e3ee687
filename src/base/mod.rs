//! What every layer shares and none owns: errors, reports of progress, text, files and threads.

#[macro_use]
mod error;
#[cfg(feature = "cli")]
mod files;
mod text;
mod threads;

use std::time::Duration;

pub use self::error::{At, Error, Result};
#[cfg(feature = "cli")]
pub use self::files::{Draft, OutputFile, set_aside, sync_file, sync_folder};
pub use self::text::{counted, grouped, guarded, printable, quoted, spelled_out, unguarded};
pub use self::threads::{BackgroundTask, in_order, lock, map_in_parallel};

/// How long work speaks to whoever waits for it, since only the command line prints.
pub trait Progress: Sync {
    /// A stage of `total` `things` starts, of which `done` are behind us.
    fn stage(&self, _things: &str, _done: u64, _total: u64) {}

    /// A stage starts whose many things each take about as long, so that its end can be foreseen.
    fn steady_stage(&self, _things: &str, _total: u64) {}

    fn advance(&self, _steps: u64) {}

    /// Work whose steps are very uneven is at this `place`, and tells its own time.
    fn forecast(&self, _place: &str, _elapsed: Duration, _left: Duration) {}

    /// Whether anybody would see a forecast, which takes work to make.
    fn is_watched(&self) -> bool {
        false
    }

    fn remark(&self, _text: &str) {}

    /// Says that an answer may not be the one meant. Unlike a remark, this is never hidden.
    fn warn(&self, _text: &str) {}

    /// The signal that asked the work to stop, if one did.
    fn signal(&self) -> Option<u8> {
        None
    }

    fn keep_going(&self) -> Result<()> {
        self.signal().map_or(Ok(()), |signal| Err(Error::Interrupted(signal)))
    }
}

/// Says whether long work must stop.
pub type MustStop<'a> = &'a dyn Fn() -> bool;

/// Nobody is watching.
pub struct Silent;

impl Progress for Silent {}

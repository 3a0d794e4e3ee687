//! Where everything is printed: data on stdout; progress and remarks on stderr.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

use super::bar::{Bar, LONGEST_FORECAST, Stage};
use super::outlet::Outlet;
use super::stdout::Data;
use crate::base::{At, Error, Progress, Result};
use crate::output::Format;

const STDOUT: &str = "standard output";

pub(super) struct Console {
    pub format: Format,
    /// The columns that the user chose, if any.
    pub columns: Vec<String>,
    /// The text of `--where`.
    pub condition: Option<String>,
    pub outlet: Arc<Outlet>,
    quiet: bool,
    bar: Arc<Bar>,
    signal: Arc<AtomicUsize>,
}

impl Console {
    pub fn new(
        format: Format,
        columns: Vec<String>,
        condition: Option<String>,
        quiet: bool,
    ) -> Self {
        let bar = Bar::new(!quiet);
        let outlet = Outlet::new(bar.clone());
        Self { format, columns, condition, outlet, quiet, bar, signal: Arc::default() }
    }

    /// From now on a signal asks the work to stop, and only a second one ends the process at once.
    pub fn catch_signals(&self) -> Result<()> {
        self.outlet.never_watch();
        let caught = Arc::new(AtomicBool::new(false));
        for &signal in TERM_SIGNALS {
            flag::register_conditional_default(signal, caught.clone()).at("signals")?;
            flag::register(signal, caught.clone()).at("signals")?;
            flag::register_usize(signal, self.signal.clone(), signal as usize).at("signals")?;
        }
        // A file size limit is then an error like a full disk.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).at("signals")?;
        Ok(())
    }

    /// Whether the answer may come in sentences. Whoever chooses rows or columns wants a table.
    pub fn is_text(&self) -> bool {
        self.format == Format::Text && self.columns.is_empty() && self.condition.is_none()
    }

    pub fn warn_of_idle_flags(&self) {
        for (flag, is_given) in [
            ("--where", self.condition.is_some()),
            ("--columns", !self.columns.is_empty()),
            ("--format", self.format != Format::Text),
        ] {
            if is_given && !self.outlet.was_used() {
                self.warn(&format!("{flag} has no effect, as no table was printed"));
            }
        }
    }

    /// Prints a line of the answer.
    pub fn say(&self, line: impl Display) -> Result<()> {
        Data::new(self.bar.clone()).write_all(format!("{line}\n").as_bytes()).at(STDOUT)
    }

    /// Prints a line of the answer in text. Beside a table in any other format, it is a remark.
    pub fn explain(&self, line: impl Display) -> Result<()> {
        if self.is_text() {
            return self.say(line);
        }
        self.remark(&line.to_string());
        Ok(())
    }

    /// Prints on stderr, even with `--quiet`.
    pub fn complain(&self, text: impl Display) {
        self.bar.print(text);
    }
}

impl Progress for Console {
    fn stage(&self, things: &str, done: u64, total: u64) {
        self.bar.show(Stage::Uneven(things.into()), done, total);
    }

    fn steady_stage(&self, things: &str, total: u64) {
        self.bar.show(Stage::Steady(things.into()), 0, total);
    }

    fn forecast(&self, place: &str, elapsed: Duration, left: Duration) {
        let left = left.min(LONGEST_FORECAST);
        let [done, total] = [elapsed, elapsed + left].map(|time| time.as_millis() as u64);
        self.bar.show(Stage::Forecast(place.into(), left), done, total);
    }

    fn is_watched(&self) -> bool {
        !self.quiet
    }

    fn advance(&self, steps: u64) {
        self.bar.advance(steps);
    }

    fn remark(&self, text: &str) {
        if !self.quiet {
            self.complain(text);
        }
    }

    fn warn(&self, text: &str) {
        self.bar.warn(text);
    }

    fn signal(&self) -> Option<u8> {
        Some(self.signal.load(Relaxed) as u8).filter(|&signal| signal != 0)
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.bar.retire();
    }
}

pub(super) fn is_closed_pipe(error: &Error) -> bool {
    matches!(error, Error::Io { source, .. } if source.kind() == ErrorKind::BrokenPipe)
}

/// A closed pipe must not hide the exit status of a verdict that was being printed.
pub(super) fn ignore_broken_pipe(printed: Result<()>) -> Result<()> {
    match printed {
        Err(error) if is_closed_pipe(&error) => Ok(()),
        printed => printed,
    }
}

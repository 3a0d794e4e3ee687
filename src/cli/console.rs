//! Where everything is printed: data on stdout; progress and remarks on stderr.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

use super::bar::{Bar, LONGEST_FORECAST, Stage};
use crate::base::{At, Error, Progress, Result};
use crate::output::{Format, Table};

const STDOUT: &str = "standard output";

pub(super) struct Console {
    format: Format,
    /// These are the columns that the user chose, if any.
    columns: Vec<String>,
    quiet: bool,
    bar: Arc<Bar>,
    signal: Arc<AtomicUsize>,
}

impl Console {
    pub fn new(format: Format, columns: Vec<String>, quiet: bool) -> Self {
        Self { format, columns, quiet, bar: Bar::new(!quiet), signal: Arc::default() }
    }

    /// From now on a signal asks the work to stop, and only a second one ends the process at once.
    pub fn catch_signals(&self) -> Result<()> {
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

    /// Whether the answer may come in sentences. Whoever chooses columns wants a table.
    pub fn is_text(&self) -> bool {
        self.format == Format::Text && self.columns.is_empty()
    }

    pub fn table(&self, columns: &[impl AsRef<str>]) -> Result<Table<BufWriter<Data>>> {
        self.table_with_optional(columns, &[])
    }

    /// Of the `columns`, the `optional` ones are printed only if `--columns` names them.
    pub fn table_with_optional(
        &self,
        columns: &[impl AsRef<str>],
        optional: &[&str],
    ) -> Result<Table<BufWriter<Data>>> {
        let out = BufWriter::new(Data(io::stdout(), self.bar.clone()));
        let bar = self.bar.clone();
        let table = Table::new(out, self.format, columns).warning_to(move |text| warn(&bar, text));
        table.choose(&self.columns, optional)
    }

    /// Prints a line of the answer.
    pub fn say(&self, line: impl Display) -> Result<()> {
        Data(io::stdout(), self.bar.clone()).write_all(format!("{line}\n").as_bytes()).at(STDOUT)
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
        warn(&self.bar, text);
    }

    fn signal(&self) -> Option<u8> {
        Some(self.signal.load(Relaxed) as u8).filter(|&signal| signal != 0)
    }
}

fn warn(bar: &Bar, text: &str) {
    bar.print(format!("warning: {text}"));
}

impl Drop for Console {
    fn drop(&mut self) {
        self.bar.retire();
    }
}

/// Standard output.
pub(super) struct Data(Stdout, Arc<Bar>);

impl Write for Data {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.is_terminal() {
            self.1.retire();
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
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

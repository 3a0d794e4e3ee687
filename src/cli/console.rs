//! Where everything is printed: data on stdout; progress and remarks on stderr.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use textwrap::{Options, WordSplitter};

use super::bar::{Bar, LONGEST_FORECAST, Stage};
use super::writer::{self, StandardOutput, TableWriter};
use crate::base::{At, Error, Progress, Result};
use crate::claims::Ruling;
use crate::conjecture::{ClaimsFile, Written};
use crate::input::read_text;
use crate::output::Format;

const STDOUT: &str = "standard output";

/// What to do with a command's table.
#[derive(clap::Args)]
#[command(next_display_order = 900)]
#[group(skip)]
pub struct TableFlags {
    /// How to print the table
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: Format,
    /// Print only these columns of the table, in this order; beside a die there are also faces,
    /// sum and, with a min_face, sequence
    #[arg(long, global = true, value_name = "A,B", value_delimiter = ',')]
    pub columns: Vec<String>,
    /// Keep only the rows that meet this, such as 'advantage <= 2'
    #[arg(long = "where", global = true, value_name = "CONDITION", allow_hyphen_values = true)]
    pub filter: Option<String>,
    /// Say whether every row meets this, instead of printing the rows
    #[arg(long, global = true, value_name = "CONDITION", allow_hyphen_values = true)]
    pub holds: Option<String>,
    /// Judge those claims of this TOML file that are over the command's table, or over the run's tables
    #[arg(long, global = true, value_name = "FILE")]
    pub claims: Option<PathBuf>,
}

impl TableFlags {
    pub fn claims_file(&self) -> Result<Option<ClaimsFile>> {
        self.claims.as_deref().map(|path| ClaimsFile::parse(path, read_text(path)?)).transpose()
    }
}

pub struct Console {
    pub flags: TableFlags,
    /// The name of the command, and the arguments that choose its rows.
    pub command: String,
    pub question: String,
    /// The claims of `--claims` that are about the command's table.
    pub claims: Vec<Written>,
    /// The verdicts of those and of `--holds`, once the table has ended.
    pub verdicts: OnceLock<Vec<Ruling>>,
    pub writer: Arc<TableWriter>,
    quiet: bool,
    bar: Arc<Bar>,
    signal: Arc<AtomicUsize>,
}

impl Console {
    pub fn new(flags: TableFlags, command: String, question: String, quiet: bool) -> Self {
        let bar = Bar::new(!quiet);
        let (writer, (claims, verdicts, signal)) = (TableWriter::new(&bar), Default::default());
        Self { flags, command, question, claims, verdicts, writer, quiet, bar, signal }
    }

    /// Takes the claims of `--claims` that are over one of these `subjects`.
    pub fn take_claims(&mut self, subjects: &[&str]) -> Result<()> {
        if let Some(file) = self.flags.claims_file()? {
            self.claims = file.over(subjects, self)?;
        }
        Ok(())
    }

    /// Whether the table's rows are judged, and not printed.
    pub fn is_judging(&self) -> bool {
        self.flags.holds.is_some() || !self.claims.is_empty()
    }

    /// From now on a signal asks the work to stop, and only a second one ends the process at once.
    pub fn catch_signals(&self) -> Result<()> {
        self.writer.never_watch();
        writer::note_in(&self.signal);
        writer::die_of_a_second();
        // A file size limit is then an error like a full disk.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).at("signals")?;
        Ok(())
    }

    /// Whether the answer may come in sentences. Whoever chooses rows or columns wants a table.
    pub fn is_text(&self) -> bool {
        let TableFlags { format, columns, filter, .. } = &self.flags;
        *format == Format::Text && columns.is_empty() && filter.is_none() && !self.is_judging()
    }

    /// Refuses the flags of a table, where there is none.
    pub fn refuse_table_flags(&self) -> Result<()> {
        let TableFlags { format, columns, filter, holds, .. } = &self.flags;
        let given = [
            ("--where", filter.is_some()),
            ("--columns", !columns.is_empty()),
            ("--format", *format != Format::Text),
            ("--holds", holds.is_some()),
            ("--claims", !self.claims.is_empty()),
        ];
        let Some((flag, _)) = given.iter().find(|flag| flag.1) else { return Ok(()) };
        bail!("{flag} has no effect, as there is no table")
    }

    /// Prints a line of the answer. A closed pipe is no error, as the exit status may yet say no.
    pub fn say(&self, line: impl Display) -> Result<()> {
        let written = StandardOutput::new(&self.bar).write_all(format!("{line}\n").as_bytes());
        ignore_closed_pipe(written.at(STDOUT))
    }

    /// Prints a line of the answer in text. Beside a table in any other format, it is a remark.
    pub fn explain(&self, line: impl Display) -> Result<()> {
        if self.is_text() {
            return self.say(line);
        }
        self.remark(&line.to_string());
        Ok(())
    }

    /// Prints a line of a closing summary.
    pub fn summarize(&self, label: &str, text: &str) -> Result<()> {
        self.explain(wrapped(&format!("{label:LABEL_WIDTH$}"), text))
    }

    /// A path is never broken, so that it can be copied.
    pub fn summarize_path(&self, label: &str, path: &Path) -> Result<()> {
        let line = format!("{label:LABEL_WIDTH$}{}", path.display());
        let fits = line.chars().count() <= WIDTH;
        self.explain(if fits { line } else { format!("{label}\n  {}", path.display()) })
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
        self.complain(format!("warning: {text}"));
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

/// A reader that has seen enough ends a long table quietly, and must not hide a verdict's exit status.
pub fn ignore_closed_pipe<T: Default>(printed: Result<T>) -> Result<T> {
    match printed {
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => Ok(T::default()),
        printed => printed,
    }
}

pub const WIDTH: usize = 80;
const LABEL_WIDTH: usize = 16;

/// Puts `text` to the right of `label`, on as many lines as it needs.
pub fn wrapped(label: &str, text: &str) -> String {
    let indent = " ".repeat(label.chars().count());
    let options = Options::new(WIDTH).initial_indent(label).subsequent_indent(&indent);
    textwrap::fill(text, options.word_splitter(WordSplitter::NoHyphenation))
}

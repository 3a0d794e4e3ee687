//! Where everything is printed: data on stdout; progress and remarks on stderr.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

use crate::base::{At, Error, Progress, Result, grouped};
use crate::output::{Format, Table};

const STDOUT: &str = "standard output";

/// Quicker work shows no bar.
const BAR_AFTER: Duration = Duration::from_millis(200);
/// This is thirty million years.
pub(super) const LONGEST_FORECAST: Duration = Duration::from_secs(10_u64.pow(15));
const LOG_EVERY: Duration = Duration::from_secs(30);

pub(super) struct Console {
    format: Format,
    /// These are the columns that the user chose, if any.
    columns: Vec<String>,
    quiet: bool,
    bar: Arc<Bar>,
    signal: Arc<AtomicUsize>,
}

struct Bar {
    bar: ProgressBar,
    /// Once data goes to the terminal, a bar would get in its way.
    retired: AtomicBool,
    /// This is the time left by the latest forecast, unless the work is counted in steps.
    left: Mutex<Option<Duration>>,
}

impl Console {
    pub fn new(format: Format, columns: Vec<String>, quiet: bool) -> Self {
        let bar = Arc::new(Bar {
            bar: ProgressBar::hidden(),
            retired: AtomicBool::new(false),
            left: Mutex::new(None),
        });
        if !quiet {
            let watched = Arc::downgrade(&bar);
            std::thread::spawn(move || watch(&watched));
        }
        Self { format, columns, quiet, bar, signal: Arc::default() }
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
        Table::new(out, self.format, columns).choose(&self.columns, optional)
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
        // With stderr gone there is nobody left to tell.
        self.bar.bar.suspend(|| _ = writeln!(io::stderr(), "{text}"));
    }
}

impl Progress for Console {
    fn stage(&self, things: &str, done: u64, total: u64) {
        let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            _ = out.write_str(&grouped(state.per_sec() as u64))
        };
        let style = style("{human_pos}/{human_len} {msg}, {rate}/s, {eta} left");
        self.bar.show(style.with_key("rate", rate), things, done, total, None);
        self.bar.bar.reset_eta();
    }

    fn forecast(&self, place: &str, elapsed: Duration, left: Duration) {
        let left = left.min(LONGEST_FORECAST);
        let style = style(&format!("{{percent}}%, at {{msg}}, about {} left", HumanDuration(left)));
        let [done, total] = [elapsed, elapsed + left].map(|time| time.as_millis() as u64);
        self.bar.show(style, place, done, total, Some(left));
    }

    fn is_watched(&self) -> bool {
        !self.quiet
    }

    fn advance(&self, steps: u64) {
        self.bar.bar.inc(steps);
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

fn style(details: &str) -> ProgressStyle {
    ProgressStyle::with_template(&format!("{{spinner}} {{elapsed}} {{wide_bar}} {details}"))
        .expect("the template is valid")
}

impl Bar {
    fn show(
        &self,
        style: ProgressStyle,
        message: &str,
        done: u64,
        total: u64,
        left: Option<Duration>,
    ) {
        *self.left.lock().expect("no holder panics") = left;
        self.bar.set_style(style);
        self.bar.set_message(message.to_owned());
        self.bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
    }

    /// Says in one line what the bar would show.
    fn log_line(&self, total: u64) -> String {
        let (done, message) = (self.bar.position(), self.bar.message());
        if let Some(left) = *self.left.lock().expect("no holder panics") {
            let percent = u128::from(done) * 100 / u128::from(total.max(1));
            return format!("{percent}%, at {message}, about {} left", HumanDuration(left));
        }
        let [done, total, rate] = [done, total, self.bar.per_sec() as u64].map(grouped);
        format!("{done}/{total} {message}, {rate}/s, {} left", HumanDuration(self.bar.eta()))
    }

    fn retire(&self) {
        if !self.retired.swap(true, Relaxed) {
            self.bar.finish_and_clear();
        }
    }
}

/// Keeps a bar moving on a terminal, or writes an occasional line to a log.
fn watch(watched: &Weak<Bar>) {
    let on_terminal = io::stderr().is_terminal();
    loop {
        std::thread::sleep(if on_terminal { BAR_AFTER } else { LOG_EVERY });
        let Some(watched) = watched.upgrade().filter(|watched| !watched.retired.load(Relaxed))
        else {
            return;
        };
        let bar = &watched.bar;
        let Some(total) = bar.length() else { continue };
        if on_terminal {
            if bar.is_hidden() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.tick();
        } else {
            let _ = writeln!(io::stderr(), "{}", watched.log_line(total));
        }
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

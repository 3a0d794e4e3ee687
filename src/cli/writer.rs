//! Gets a table's rows to stdout soon, and before a signal ends the process.
//!
//! The work may compute for minutes between two rows, and never asks about signals. So one thread
//! writes out what is waiting, and another watches for signals, as the first may be stuck on a pipe.

use std::ffi::c_int;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, Once};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use super::bar::Bar;
use crate::base::{Error, Result, lock};
use crate::cells::Cell;
use crate::output::{Format, Table};

const FLUSH_EVERY: Duration = Duration::from_secs(1);
const LOOK_EVERY: Duration = Duration::from_millis(20);
/// How long an interrupted process waits for a reader that takes no more.
const GRACE: Duration = Duration::from_secs(2);

pub struct TableWriter {
    bar: Arc<Bar>,
    open: Mutex<Option<Open>>,

    /// The threads start with the first row.
    watching: Once,
    /// The signal that has come, or 0.
    signal: Arc<AtomicUsize>,
}

struct Open {
    table: Table<BufWriter<StandardOutput>>,
    /// What went wrong between two rows, kept for the second.
    failure: Option<Error>,
}

impl TableWriter {
    pub fn new(bar: &Arc<Bar>) -> Arc<Self> {
        let (open, signal) = Default::default();
        Arc::new(Self { bar: bar.clone(), open, watching: Once::new(), signal })
    }

    /// For a command that catches signals itself, and prints its table once its work is done.
    pub fn never_watch(&self) {
        self.watching.call_once(|| ());
    }

    pub fn open(&self, format: Format, columns: &[String], are_chosen: bool) {
        let out = BufWriter::with_capacity(ATOMIC_BYTES, StandardOutput::new(&self.bar));
        let table = Table::new(out, format, columns, are_chosen);
        let earlier = self.obey_or_lock().replace(Open { table, failure: None });
        assert!(earlier.is_none(), "one table is open at a time");
    }

    pub fn push(self: &Arc<Self>, row: Vec<Cell>) -> Result<()> {
        let mut open = self.obey_or_lock();

        self.watching.call_once(|| self.watch());
        let Open { table, failure } = open.as_mut().expect("the table is open");
        failure.take().map_or_else(|| table.push(row), Err)
    }

    pub fn finish(&self) -> Result<()> {
        // The lock is held to the end, so that a signal waits for it.
        let mut open = self.obey_or_lock();
        open.take().expect("the table is open").finish()
    }

    /// Leaves an unfinished table unclosed, so that it does not look whole.
    pub fn abandon(&self) {
        *self.obey_or_lock() = None;
    }

    fn watch(self: &Arc<Self>) {
        note_in(&self.signal);
        self.repeat(LOOK_EVERY, Self::obey_signal);
        self.repeat(FLUSH_EVERY, |writer| {
            if let Some(Open { table, failure: failure @ None }) = &mut *lock(&writer.open) {
                *failure = table.flush().err();
            }
        });
    }

    /// Does a chore on a thread of its own, until the process ends.
    fn repeat(self: &Arc<Self>, interval: Duration, chore: fn(&Self)) {
        let writer = self.clone();
        thread::spawn(move || {
            loop {
                thread::sleep(interval);
                chore(&writer);
            }
        });
    }

    /// If a signal has come, closes the table and dies of it.
    fn obey_signal(&self) {
        let signal @ 1.. = self.signal.load(Relaxed) as u8 else { return };
        thread::spawn(move || {
            thread::sleep(GRACE);
            die_of(signal);
        });
        let mut open = lock(&self.open);
        // The signal is the news, whatever else goes wrong.
        _ = open.take().map(Open::finish);
        self.bar.retire();
        die_of(signal);
    }

    /// Takes the lock for a row, but first looks for a signal. The thread that watches for signals
    /// needs the same lock. If rows come quickly, it might never get it.
    fn obey_or_lock(&self) -> MutexGuard<'_, Option<Open>> {
        self.obey_signal();
        lock(&self.open)
    }
}

impl Open {
    fn finish(self) -> Result<()> {
        self.failure.map_or_else(|| self.table.finish(), Err)
    }
}

/// A pipe on Linux takes this many bytes whole or not at all. So a process that dies while it
/// waits for the reader leaves no torn row behind.
const ATOMIC_BYTES: usize = 4096;

pub struct StandardOutput {
    out: Stdout,
    /// The bar, if this is a terminal.
    bar: Option<Arc<Bar>>,
}

impl StandardOutput {
    pub fn new(bar: &Arc<Bar>) -> Self {
        let out = io::stdout();
        Self { bar: out.is_terminal().then(|| bar.clone()), out }
    }
}

impl Write for StandardOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let bytes = first_lines(bytes);
        match &self.bar {
            Some(bar) if bytes.ends_with(b"\n") => return bar.suspend(|| self.out.write(bytes)),
            // The bar would be drawn over the unfinished line.
            Some(bar) => bar.retire(),
            None => {}
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// As many lines as a pipe takes whole, and at least one.
fn first_lines(bytes: &[u8]) -> &[u8] {
    if bytes.len() <= ATOMIC_BYTES {
        return bytes;
    }
    let is_end = |&byte: &u8| byte == b'\n';
    let end = bytes[..ATOMIC_BYTES].iter().rposition(is_end);
    end.or_else(|| bytes.iter().position(is_end)).map_or(bytes, |end| &bytes[..=end])
}

/// Windows has no such signal, and it is never caught there.
const SIGHUP: c_int = 1;

/// From now on an interrupt only leaves its number in `note`.
pub fn note_in(note: &Arc<AtomicUsize>) {
    for signal in obeyed() {
        // A signal that cannot be caught still ends the process.
        _ = flag::register_usize(signal, note.clone(), signal as usize);
    }
}

/// Lets a second interrupt end the process at once. A terminal that closes may hang up twice.
pub fn die_of_a_second() {
    let caught = Arc::new(AtomicBool::new(false));
    for signal in obeyed().filter(|&signal| signal != SIGHUP) {
        _ = flag::register_conditional_default(signal, caught.clone());
        _ = flag::register(signal, caught.clone());
    }
}

/// An interrupt that is ignored, as SIGHUP is under `nohup`, stays so.
fn obeyed() -> impl Iterator<Item = c_int> {
    let bit = |signal: c_int| 1 << (signal - 1);
    let ignored = ignored().unwrap_or(bit(SIGHUP));
    [SIGHUP, SIGINT, SIGTERM].into_iter().filter(move |&signal| ignored & bit(signal) == 0)
}

/// The mask of the ignored signals. Only Linux tells it without `unsafe`.
fn ignored() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}

/// A shell ends its loop only if the command dies of the signal.
pub fn die_of(signal: u8) {
    _ = low_level::emulate_default_handler(signal.into());
}

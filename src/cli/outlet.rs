//! Gets a table's rows to stdout soon, and before a signal ends the process.
//!
//! The work may compute for minutes between two rows, and never asks about signals. So one thread
//! writes out what is waiting, and another watches for signals, as the first may be stuck on a pipe.

use std::io::BufWriter;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::Duration;

use super::bar::Bar;
use super::signals;
use super::stdout::{ATOMIC_BYTES, Data};
use crate::base::{Error, Result};
use crate::cells::Cell;
use crate::output::{Format, Table};

const FLUSH_EVERY: Duration = Duration::from_secs(1);
const LOOK_EVERY: Duration = Duration::from_millis(20);
/// How long an interrupted process waits for a reader that takes no more.
const GRACE: Duration = Duration::from_secs(2);

pub(super) struct Outlet {
    bar: Arc<Bar>,
    open: Mutex<Option<Open>>,

    /// The threads start with the first row.
    watching: Once,
    /// The signal that has come, or 0.
    signal: Arc<AtomicUsize>,
}

struct Open {
    table: Table<BufWriter<Data>>,
    /// What went wrong between two rows, kept for the second.
    failure: Option<Error>,
}

impl Outlet {
    pub fn new(bar: Arc<Bar>) -> Arc<Self> {
        Arc::new(Self {
            bar,
            open: Mutex::default(),

            watching: Once::new(),
            signal: Arc::default(),
        })
    }

    /// For a command that catches signals itself, and prints its table once its work is done.
    pub fn never_watch(&self) {
        self.watching.call_once(|| ());
    }

    pub fn open(&self, format: Format, columns: &[String], are_chosen: bool) {
        let out = BufWriter::with_capacity(ATOMIC_BYTES, Data::new(self.bar.clone()));
        let table = Table::new(out, format, columns).chosen(are_chosen);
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
        signals::note_in(&self.signal);
        let outlet = self.clone();
        thread::spawn(move || {
            loop {
                thread::sleep(LOOK_EVERY);
                outlet.obey_signal();
            }
        });
        let outlet = self.clone();
        thread::spawn(move || {
            loop {
                thread::sleep(FLUSH_EVERY);
                if let Some(Open { table, failure: failure @ None }) = &mut *outlet.lock() {
                    *failure = table.flush().err();
                }
            }
        });
    }

    /// If a signal has come, closes the table and dies of it.
    fn obey_signal(&self) {
        let signal @ 1.. = self.signal.load(Relaxed) as u8 else { return };
        thread::spawn(move || {
            thread::sleep(GRACE);
            signals::die_of(signal);
        });
        let mut open = self.lock();
        // The signal is the news, whatever else goes wrong.
        _ = open.take().map(Open::finish);
        self.bar.retire();
        signals::die_of(signal);
    }

    /// Takes the lock for a row, but first looks for a signal. The thread that watches for signals
    /// needs the same lock. If rows come quickly, it might never get it.
    fn obey_or_lock(&self) -> MutexGuard<'_, Option<Open>> {
        self.obey_signal();
        self.lock()
    }

    fn lock(&self) -> MutexGuard<'_, Option<Open>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Open {
    fn finish(self) -> Result<()> {
        self.failure.map_or_else(|| self.table.finish(), Err)
    }
}

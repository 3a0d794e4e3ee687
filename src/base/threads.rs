//! The ways to use threads: parallel loops, one of which delivers its results in order as they come,
//! and a task in the background.
//!
//! rayon's scheduling is compiled anew for each type of closure that it is given. The loops give it
//! `dyn` closures, so that it is compiled once. Each item should therefore take a microsecond or more.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use rayon::prelude::*;

use super::{Error, Result};

/// Runs `work` for each number below `count` on rayon's threads, in any order.
fn for_each_in_parallel(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(work);
}

/// Runs `work` for each number below `count` on rayon's threads, and returns the results in order.
pub fn map_in_parallel<U: Send>(count: usize, work: impl Fn(usize) -> U + Sync) -> Vec<U> {
    let results: Vec<_> = (0..count).map(|_| Mutex::new(None)).collect();
    for_each_in_parallel(count, &|place| *lock(&results[place]) = Some(work(place)));
    results.iter().filter_map(|result| lock(result).take()).collect()
}

/// Runs `work` once on each of rayon's threads.
fn on_every_thread(work: &(dyn Fn() + Sync)) {
    rayon::broadcast(|_| work());
}

/// Runs `work` on every item on rayon's threads, and passes the results to `deliver` in the items'
/// order. Each thread may run `lookahead` items ahead of the delivery. The first error in that
/// order ends the loop, so neither results nor errors depend on the number of threads.
///
/// Whichever thread finishes the oldest item delivers it: one thread means one busy core. The
/// threads wait for each other, so the closures must not use rayon themselves.
pub fn in_order<T, U: Send>(
    lookahead: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<U> + Sync,
    deliver: impl FnMut(U) -> Result<()> + Send,
) -> Result<()> {
    let window = lookahead * rayon::current_num_threads();
    let items = Mutex::new(items.fuse().enumerate());
    let deliver = Mutex::new(deliver);
    let queue = Queue { ready: BTreeMap::new(), delivered: 0, closed: false, failure: None };
    let buffer = ReorderBuffer { queue: Mutex::new(queue), advanced: Condvar::new() };

    on_every_thread(&|| {
        let _guard = CloseOnPanic(&buffer);
        loop {
            let Some((place, item)) = lock(&items).next() else { return };
            if !buffer.wait_until_within(window, place) {
                return;
            }
            let (result, deliver) = (work(item), &deliver);
            buffer.submit(place, Box::new(move || lock(deliver)(result?)));
        }
    });
    lock(&buffer.queue).failure.take().map_or(Ok(()), Err)
}

/// Delivers one result.
type Delivery<'a> = Box<dyn FnOnce() -> Result<()> + Send + 'a>;

/// Holds each result until all earlier ones have been delivered.
struct ReorderBuffer<'a> {
    queue: Mutex<Queue<'a>>,
    /// Wakes the waiting threads when a result is delivered or the queue closes.
    advanced: Condvar,
}

struct Queue<'a> {
    ready: BTreeMap<usize, Delivery<'a>>,
    delivered: usize,
    closed: bool,
    failure: Option<Error>,
}

impl<'a> ReorderBuffer<'a> {
    /// Waits until `place` is within `window` of the delivery. Returns false if the loop has ended.
    fn wait_until_within(&self, window: usize, place: usize) -> bool {
        let too_far = |queue: &mut Queue| !queue.closed && place >= queue.delivered + window;
        let queue = self.advanced.wait_while(lock(&self.queue), too_far);
        !queue.unwrap_or_else(PoisonError::into_inner).closed
    }

    /// Stores a result, and delivers all results that are now next in order.
    fn submit(&self, place: usize, delivery: Delivery<'a>) {
        let mut queue = lock(&self.queue);
        queue.ready.insert(place, delivery);
        // The oldest result leaves `ready` before `delivered` moves on, so one thread delivers.
        while let oldest = queue.delivered
            && let Some(deliver) = queue.ready.remove(&oldest)
        {
            drop(queue);
            let outcome = deliver();
            queue = lock(&self.queue);
            match outcome {
                Ok(()) => queue.delivered += 1,
                Err(error) => (queue.closed, queue.failure) = (true, Some(error)),
            }
            self.advanced.notify_all();
        }
    }
}

/// Keeps a panic on one thread from leaving the others waiting for ever.
struct CloseOnPanic<'a, 'b>(&'a ReorderBuffer<'b>);

impl Drop for CloseOnPanic<'_, '_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.0.queue).closed = true;
            self.0.advanced.notify_all();
        }
    }
}

/// Takes a lock. A panic on another thread ends the program anyway, so it is no concern here.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A task on another thread. It never outlives its owner. The default value has no task.
#[derive(Default)]
pub struct BackgroundTask(Option<JoinHandle<Result<()>>>);

impl BackgroundTask {
    pub fn start(work: impl FnOnce() -> Result<()> + Send + 'static) -> Self {
        Self(Some(thread::spawn(work)))
    }

    pub fn is_over(&self) -> bool {
        self.0.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub fn wait(&mut self) -> Result<()> {
        let Some(thread) = self.0.take() else { return Ok(()) };
        thread.join().expect("a background task does not panic")
    }
}

impl Drop for BackgroundTask {
    fn drop(&mut self) {
        // An owner that has not waited is already failing for a reason of its own.
        let _ = self.wait();
    }
}

//! The signals that interrupt a command.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// Windows has no such signal, and it is never caught there.
const SIGHUP: c_int = 1;

/// From now on an interrupt only leaves its number in `note`.
pub(super) fn note_in(note: &Arc<AtomicUsize>) {
    for signal in obeyed() {
        // A signal that cannot be caught still ends the process.
        _ = flag::register_usize(signal, note.clone(), signal as usize);
    }
}

/// Lets a second interrupt end the process at once. A terminal that closes may hang up twice.
pub(super) fn die_of_a_second() {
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
pub(super) fn die_of(signal: u8) {
    _ = low_level::emulate_default_handler(signal.into());
}

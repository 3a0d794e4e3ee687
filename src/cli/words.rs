//! Numbers as the user reads and types them.

use std::time::Duration;

use crate::base::grouped;

/// Writes a count with its noun: `1 die`, `2,934 dice`, `7 cases`.
pub(super) fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    match (count, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "die") => format!("{} dice", grouped(count)),
        _ => format!("{} {noun}s", grouped(count)),
    }
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    const MAX_SECONDS: f64 = 1e9;
    match text.parse() {
        Ok(seconds @ 0.0..=MAX_SECONDS) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give a number of seconds, from 0 to 10^9"),
    }
}

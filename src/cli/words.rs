//! Numbers as the user types them.

use std::time::Duration;

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    const MAX_SECONDS: f64 = 1e9;
    match text.parse() {
        Ok(seconds @ 0.0..=MAX_SECONDS) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give a number of seconds, from 0 to 10^9"),
    }
}

//! Shows how far the work has come: as a bar on a terminal, or as an occasional line in a log.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::base::{grouped, lock};

/// Quicker work shows no bar.
const REDRAW_EVERY: Duration = Duration::from_millis(200);
const LOG_EVERY: Duration = Duration::from_secs(30);
/// The end of steady work is foreseen once it has made this many steps.
const STEPS_TO_FORESEE: u64 = 100;
/// Thirty million years.
pub const LONGEST_FORECAST: Duration = Duration::from_secs(10_u64.pow(15));

pub struct Bar {
    bar: ProgressBar,
    /// Whether the bar is gone for good.
    retired: AtomicBool,
    /// The work in hand, and the moment at which it was announced.
    stage: Mutex<Option<(Stage, Instant)>>,
}

pub enum Stage {
    /// These things may take very unequal times, so only the time spent is known.
    Uneven(String),
    Steady(String),
    /// The work is at this place, and has told the time that is left.
    Forecast(String, Duration),
}

impl Bar {
    pub fn new(is_shown: bool) -> Arc<Self> {
        let style = ProgressStyle::with_template("{spinner} {wide_bar} {msg}");
        let bar = ProgressBar::hidden().with_style(style.expect("the template is valid"));
        let bar = Arc::new(Self { bar, retired: AtomicBool::new(false), stage: Mutex::new(None) });
        if is_shown {
            let watched = Arc::downgrade(&bar);
            std::thread::spawn(move || watch(&watched));
        }
        bar
    }

    pub fn show(&self, stage: Stage, done: u64, total: u64) {
        let mut shown = lock(&self.stage);
        // A search that tells of itself again and again keeps its clock.
        let goes_on = matches!(stage, Stage::Uneven(_)) && self.bar.length() == Some(total);
        let began = shown.take().filter(|_| goes_on).map_or_else(Instant::now, |(_, began)| began);
        *shown = Some((stage, began));
        self.bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
    }

    pub fn advance(&self, steps: u64) {
        self.bar.inc(steps);
    }

    /// Prints a line on stderr, above the bar.
    pub fn print(&self, line: impl std::fmt::Display) {
        // With stderr gone there is nobody left to tell.
        self.suspend(|| _ = writeln!(io::stderr(), "{line}"));
    }

    /// Takes the bar off the terminal while whole lines are written there.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }

    pub fn retire(&self) {
        if !self.retired.swap(true, Relaxed) {
            self.bar.finish_and_clear();
        }
    }

    fn message(&self) -> Option<String> {
        let stage = lock(&self.stage);
        let (stage, began) = stage.as_ref()?;
        Some(stage.describe(self.bar.position(), self.bar.length()?, began.elapsed()))
    }
}

impl Stage {
    pub fn describe(&self, done: u64, total: u64, spent: Duration) -> String {
        let count = format!("{}/{}", grouped(done), grouped(total));
        match self {
            Self::Forecast(place, left) => {
                let percent = u128::from(done) * 100 / u128::from(total.max(1));
                format!("{percent}%, at {place}, about {} left", HumanDuration(*left))
            }
            Self::Steady(things) if (STEPS_TO_FORESEE..total).contains(&done) => {
                let seconds = spent.as_secs_f64() * (total - done) as f64 / done as f64;
                let left = Duration::from_secs_f64(seconds.min(LONGEST_FORECAST.as_secs_f64()));
                format!("{count} {things}, about {} left", HumanDuration(left))
            }
            Self::Steady(things) | Self::Uneven(things) => {
                format!("{count} {things}, {} so far", HumanDuration(spent))
            }
        }
    }
}

fn watch(watched: &Weak<Bar>) {
    let on_terminal = io::stderr().is_terminal();
    loop {
        std::thread::sleep(if on_terminal { REDRAW_EVERY } else { LOG_EVERY });
        let Some(watched) = watched.upgrade().filter(|it| !it.retired.load(Relaxed)) else {
            return;
        };
        let Some(message) = watched.message() else { continue };
        if !on_terminal {
            watched.print(message);
            continue;
        }
        if watched.bar.is_hidden() {
            watched.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        watched.bar.set_message(message);
        watched.bar.tick();
    }
}

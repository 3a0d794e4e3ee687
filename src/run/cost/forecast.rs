//! Tells the bar how long a sweep has left.

use std::time::{Duration, Instant};

use super::model::{self, CostModel, Effort};
use crate::base::Progress;
use crate::run::plan::Plan;
use crate::run::work::{Solved, WorkLeft};

const SHOW_EVERY: Duration = Duration::from_millis(400);
/// Surveys are made between two rounds, so a signal or a checkpoint waits this long at the most.
const LONGEST_SURVEY: Duration = Duration::from_millis(400);
const SAMPLES: &[usize] = &[32, 128];
/// The sweep runs at least this many times as long as the surveys of its open boxes.
const WORK_FOR_A_SURVEY: u32 = 100;

pub(crate) struct Forecast<'a> {
    plan: &'a Plan,
    progress: &'a dyn Progress,
    /// It is made once it is needed, which it never is in a quick sweep.
    model: Option<CostModel<'a>>,
    began: Instant,
    shown: Instant,
    next_survey: Instant,
    /// The cost of the work that is done since the forecast began.
    done: f64,
    /// That cost together with the cost of the queue, at the last survey.
    done_and_queued: f64,
    /// The first rank on which no work had begun by then.
    surveyed_up_to: u128,
}

impl<'a> Forecast<'a> {
    pub fn new(plan: &'a Plan, progress: &'a dyn Progress) -> Self {
        let now = Instant::now();
        Self {
            plan,
            progress,
            model: None,
            began: now,
            shown: now,
            next_survey: now,
            done: 0.0,
            done_and_queued: 0.0,
            surveyed_up_to: 0,
        }
    }

    /// Counts a unit's work as done.
    pub fn note(&mut self, solved: &Solved) {
        if self.progress.is_watched() {
            self.done += model::of_solved(self.plan, solved).total();
        }
    }

    /// Names the collective in hand and the time left, unless that was done a moment ago.
    pub fn show(&mut self, left: &WorkLeft) {
        if self.shown.elapsed() < SHOW_EVERY || self.done == 0.0 {
            return;
        }
        let Some(index) = left.first_collective(self.plan) else { return };
        let (now, elapsed) = (Instant::now(), self.began.elapsed());
        let effort = Effort { samples: SAMPLES, deadline: now + LONGEST_SURVEY };
        let model = self.model.get_or_insert_with(|| CostModel::new(self.plan, effort));
        if now >= self.next_survey || self.done >= self.done_and_queued {
            self.done_and_queued = self.done + model.of_queue(left, effort).total();
            self.surveyed_up_to = left.next;
            self.next_survey = Instant::now() + now.elapsed() * WORK_FOR_A_SURVEY;
        }
        let cost =
            self.done_and_queued - self.done + model.of_ranks_from(self.surveyed_up_to).total();
        let time = Duration::try_from_secs_f64(elapsed.as_secs_f64() * cost / self.done);
        let place = self.plan.collective(index).to_string();
        self.progress.forecast(&place, elapsed, time.unwrap_or(Duration::MAX));
        self.shown = Instant::now();
    }
}

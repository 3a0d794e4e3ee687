//! The ideal counter to a die: the paper's third open question.

use num_integer::Integer;

use crate::base::{Error, Progress, Result, Silent, grouped};
use crate::dice::{Bounds, Collective, Die, Outcome, bracketed};
use crate::solve::{Knapsack, reply};
use crate::verify::textbook;

/// One pass of the knapsack may take this many steps.
const MAX_COST: u64 = 2_000_000_000;
const MAX_PAIRS: i64 = 1_000_000_000;
// A die with up to this many faces stays within `MAX_COST`, however large they are.
const FACES_OF_ANY_SIZE: usize = 200;
const FACES_OF_ANY_SIZE_BY_ODDS: usize = 30;

/// What makes one counter better than another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Objective {
    /// Wins minus losses.
    #[default]
    Margin,
    /// Wins over wins and losses, as when ties are rolled again. 0 to 0 counts as even.
    Odds,
    /// Wins alone.
    Wins,
}

/// A best reply to a die.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counter {
    /// The greatest score of any die of the collective, whatever the objective. At 0 the die
    /// that was asked about is unbeatable.
    pub advantage: i64,
    /// The reply.
    pub die: Die,
    /// How the reply fares.
    pub outcome: Outcome,
}

/// The lexicographically first die that scores the most against `die`, among those with as many
/// faces, the same sum, and faces within `bounds`.
///
/// # Errors
/// If the die is out of bounds, or has both many faces and large ones: up to 200 faces can have
/// any size, and any number of faces can lie up to 10,000 above `min_face`.
pub fn counter(die: &Die, bounds: Bounds) -> Result<Counter> {
    counters(die, bounds, Objective::Margin)?.next().expect("a collective is never empty")
}

/// Every best reply to `die` by `objective`, in lexicographic order, each found as it is asked for.
///
/// # Errors
/// As for [`counter`]. By [`Objective::Odds`], only up to 30 faces can have any size.
pub fn counters(
    die: &Die,
    bounds: Bounds,
    objective: Objective,
) -> Result<impl Iterator<Item = Result<Counter>> + use<>> {
    Opposition::of(die, bounds)?.counters(objective, &Silent)
}

/// Faces to beat, and the collective that their counter comes from.
#[derive(Clone)]
pub struct Opposition {
    pub collective: Collective,
    /// The faces of one die, or of several together, ascending.
    pub faces: Vec<i64>,
}

impl Opposition {
    /// A die in its own collective.
    pub fn of(die: &Die, bounds: Bounds) -> Result<Self> {
        Ok(Self { collective: Collective::of(die, bounds)?, faces: die.faces().to_vec() })
    }

    /// The die, if it is one of the collective.
    pub fn member(&self) -> Option<Die> {
        Die::new(self.faces.iter().copied()).ok().filter(|die| self.collective.contains(die))
    }

    pub fn require_feasible(&self, objective: Objective) -> Result<()> {
        let pairs = (self.collective.faces() * self.faces.len()) as i64;
        ensure!(pairs <= MAX_PAIRS, Limit, "a counter may meet 10^9 pairs of faces");
        let weight = if objective == Objective::Odds { pairs } else { 1 };
        let cost = reply::weighted(self.collective.frame(), &self.faces, weight, weight).cost();
        if cost <= MAX_COST { Ok(()) } else { Err(self.too_large(objective)) }
    }

    /// Every best reply, in lexicographic order. The advantage is negative if every reply loses.
    pub fn counters(
        self,
        objective: Objective,
        progress: &dyn Progress,
    ) -> Result<impl Iterator<Item = Result<Counter>> + use<>> {
        self.require_feasible(objective)?;
        let passes = if objective == Objective::Margin { 2 } else { 4 };
        progress.stage("passes that find and confirm the counter", 0, passes);
        let too_large = || self.too_large(objective);
        let confirmed = match self.member() {
            Some(die) => textbook::solve(&self.collective, &die),
            None => textbook::solve_against(&self.collective, &self.faces).ok_or_else(too_large)?,
        };
        progress.advance(1);
        let (collective, faces) = (self.collective, self.faces.clone());
        let frame = collective.frame();
        let by_margin = reply::by_margin(frame, &faces);
        let (advantage, first) = by_margin.first_best();
        if confirmed != (advantage, Die::above(0, &first)) {
            let subject = format!("{} in {collective}", bracketed(&faces));
            bail!(WrongAnswer, "the textbook solver finds another counter to {subject}");
        }
        progress.advance(1);
        let with_first = |knapsack: Knapsack<i64>| (knapsack.first_best().1, knapsack);
        let (first, knapsack) = match objective {
            Objective::Margin => (first, by_margin),
            Objective::Odds => with_first(reply::by_odds(frame, &faces)),
            Objective::Wins => with_first(reply::weighted(frame, &faces, 1, 0)),
        };
        progress.advance(u64::from(objective != Objective::Margin));
        let weights = weights(objective, advantage, Outcome::of(&first, &faces));
        let greatest = match weights {
            [1, 1] => advantage,
            _ => textbook::greatest_weighted(&collective, &faces, weights).ok_or_else(too_large)?,
        };
        progress.advance(u64::from(objective != Objective::Margin));

        let [per_win, per_loss] = weights.map(i64::from);
        let confirm = move |reply: Vec<i64>| {
            let reply = Die::new(reply)?;
            let outcome = Outcome::of(reply.faces(), &faces);
            let worth = per_win * outcome.wins - per_loss * outcome.losses;
            if worth != greatest || outcome.score() > advantage || !collective.contains(&reply) {
                let faces = bracketed(&faces);
                bail!(WrongAnswer, "{reply} is no best reply to {faces} in {collective}");
            }
            Ok(Counter { advantage, die: reply, outcome })
        };
        // Tying every pair fits the equation of any odds, but counts as even.
        let is_spurious = move |counter: &Counter| {
            objective == Objective::Odds && advantage > 0 && counter.outcome.score() == 0
        };
        let all = knapsack.best_from(first).map(confirm);
        Ok(all.filter(move |counter| !counter.as_ref().is_ok_and(is_spurious)))
    }

    fn too_large(&self, objective: Objective) -> Error {
        let by_odds = objective == Objective::Odds;
        let any_size = if by_odds { FACES_OF_ANY_SIZE_BY_ODDS } else { FACES_OF_ANY_SIZE };
        let frame = self.collective.frame();
        let reach =
            grouped(frame.cap.min(self.faces[self.faces.len() - 1].saturating_sub(frame.floor)));
        let [own, opposed] = [frame.faces, self.faces.len()].map(grouped);
        Error::Limit(format!(
            "there are both many faces and large ones: {own} against {opposed}, up to {reach} above the \
             lowest possible face; up to {any_size} on each side can have any size, and more can lie \
             up to 10,000 above it"
        ))
    }
}

/// What a win adds and a loss takes off, if the best replies are to be those of the greatest worth.
///
/// By odds that depends on the `claimed` outcome W to L, which is itself worth L·W − W·L = 0. A die
/// has better odds exactly when it is worth more, so a false claim is not of the greatest worth.
/// Even odds, among them 0 to 0, are the best exactly when the advantage is 0.
pub fn weights(objective: Objective, advantage: i64, claimed: Outcome) -> [u32; 2] {
    let Outcome { wins, losses, .. } = claimed;
    match objective {
        Objective::Wins => [1, 0],
        Objective::Odds if advantage != 0 && wins != losses => {
            [losses, wins].map(|pairs| (pairs / wins.gcd(&losses)) as u32)
        }
        _ => [1, 1],
    }
}

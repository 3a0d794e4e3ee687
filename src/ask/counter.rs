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
fn weights(objective: Objective, advantage: i64, claimed: Outcome) -> [u32; 2] {
    let Outcome { wins, losses, .. } = claimed;
    match objective {
        Objective::Wins => [1, 0],
        Objective::Odds if advantage != 0 && wins != losses => {
            [losses, wins].map(|pairs| (pairs / wins.gcd(&losses)) as u32)
        }
        _ => [1, 1],
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use num_rational::Rational64;
    use proptest::prelude::*;

    use super::*;
    use crate::dice::testing::{
        listable_collective, member_of, pair_by_pair, seeded, small_collective,
    };

    fn merit(objective: Objective, outcome: Outcome) -> Rational64 {
        let Outcome { wins, losses, .. } = outcome;
        match objective {
            Objective::Margin => outcome.score().into(),
            Objective::Wins => wins.into(),
            Objective::Odds if wins + losses == 0 => Rational64::new(1, 2),
            Objective::Odds => Rational64::new(wins, wins + losses),
        }
    }

    fn require_brute_force(opposition: Opposition) {
        let Opposition { collective, faces } = &opposition;
        let outcome = |die: &Die| pair_by_pair(die.faces(), faces);
        let advantage = collective.dice().map(|die| outcome(&die).score()).max().unwrap();
        for objective in [Objective::Margin, Objective::Odds, Objective::Wins] {
            let best = collective.dice().max_set_by_key(|die| merit(objective, outcome(die)));
            let expected =
                best.into_iter().map(|die| Counter { advantage, outcome: outcome(&die), die });
            let found =
                opposition.clone().counters(objective, &Silent).unwrap().map(Result::unwrap);
            assert_eq!(found.take(60).collect_vec(), expected.take(60).collect_vec());
        }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn every_best_reply_by_every_objective_equals_brute_force(
            (collective, die) in member_of(listable_collective()),
        ) {
            require_brute_force(Opposition::of(&die, collective.bounds())?);
        }

        #[test]
        fn so_does_every_best_reply_to_any_faces(
            collective in listable_collective(),
            faces in prop::collection::vec(prop_oneof![4 => -5..12_i64, 1 => 0..300_i64], 2..20),
        ) {
            require_brute_force(Opposition { collective, faces: faces.into_iter().sorted().collect() });
        }

        /// Small faces and large weights go by halving, and large faces by scores.
        #[test]
        fn the_kernel_weighs_replies_as_brute_force_does(
            collective in listable_collective(),
            faces in prop::collection::vec(prop_oneof![4 => -5..12_i64, 1 => 0..300_i64], 1..9),
            weights in prop_oneof![[0..3_u32, 0..3], [0..u32::MAX, 0..u32::MAX]],
        ) {
            let faces = faces.into_iter().sorted().collect_vec();
            let [per_win, per_loss] = weights.map(i64::from);
            let outcomes = collective.dice().map(|die| pair_by_pair(die.faces(), &faces));
            let greatest = outcomes.map(|it| per_win * it.wins - per_loss * it.losses).max();
            prop_assert_eq!(textbook::greatest_weighted(&collective, &faces, weights), greatest);
        }

        /// Whatever die a solver claims, it passes exactly if its odds are the best.
        #[test]
        fn only_the_best_odds_are_of_the_greatest_worth(
            collective in small_collective(4, 9),
            faces in prop::collection::vec(-1..6_i64, 1..4),
        ) {
            let faces = faces.into_iter().sorted().collect_vec();
            let all = collective.dice().map(|die| pair_by_pair(die.faces(), &faces)).collect_vec();
            let advantage = all.iter().map(|it| it.score()).max().unwrap();
            let best = all.iter().map(|&it| merit(Objective::Odds, it)).max().unwrap();
            for claimed in all {
                let weights = weights(Objective::Odds, advantage, claimed);
                let [per_win, per_loss] = weights.map(i64::from);
                let worth = per_win * claimed.wins - per_loss * claimed.losses;
                let passes = textbook::greatest_weighted(&collective, &faces, weights) == Some(worth);
                prop_assert_eq!(passes, merit(Objective::Odds, claimed) == best);
            }
        }

        #[test]
        fn huge_faces_are_confirmed_by_every_objective(
            faces in prop::collection::vec(0..10_i64.pow(12), 2..8),
            objective in prop_oneof![Just(Objective::Odds), Just(Objective::Wins)],
        ) {
            let mut all = counters(&Die::new(faces)?, Bounds::default(), objective)?;
            prop_assert!(all.next().is_some_and(|counter| counter.is_ok()));
        }

        /// Both solvers are called, and any difference is an error. The checker halves these dice,
        /// and cuts off the tail of a skewed one.
        #[test]
        fn many_faces_are_confirmed(
            faces in prop::collection::vec(0..24_i64, 60..200),
            spacing in 1..4_i64,
            is_skewed: bool,
            room in prop::option::of(0..3_i64),
        ) {
            let face = |x: i64| if is_skewed { x.pow(3) / 200 } else { x } / spacing * spacing;
            let die = Die::new(faces.into_iter().map(face))?;
            let bounds = Bounds { min_face: -1, max_face: room.map(|room| face(23) + room) };
            let advantage = textbook::advantage(&Collective::of(&die, bounds)?, &die);
            prop_assert_eq!(counter(&die, bounds)?.advantage, advantage);
        }

        #[test]
        fn so_is_a_rival_with_a_huge_sum(
            faces in prop::collection::vec(0..24_i64, 2..40),
            (size, mean) in (2..300_i64, prop_oneof![0..60_i64, 0..10_i64.pow(15)]),
            room in prop::option::of(prop_oneof![0..3_i64, 0..10_i64.pow(17)]),
        ) {
            let bounds = Bounds { min_face: -1, max_face: room.map(|room| mean + room) };
            let collective = Collective::new(size as usize, size * mean - 1, bounds)?;
            let opposition = Opposition { collective, faces: faces.into_iter().sorted().collect() };
            prop_assert!(opposition.counters(Objective::Margin, &Silent)?.take(3).all(|it| it.is_ok()));
        }

        #[test]
        fn huge_faces_equal_the_textbook(
            faces in prop::collection::vec(0..10_i64.pow(12), 2..14),
            capped: bool,
        ) {
            let die = Die::new(faces)?;
            let bounds = Bounds { min_face: -7, max_face: capped.then_some(10_i64.pow(12)) };
            let counter = counter(&die, bounds)?;
            let expected = textbook::solve(&Collective::of(&die, bounds)?, &die);
            prop_assert_eq!((counter.advantage, counter.die), expected);
        }
    }

    #[test]
    fn many_faces_meet_a_few_that_lie_up_to_10_000_high() {
        for (sum, advantage) in [(30_000_000, 1996), (20_000, -9996)] {
            let collective = Collective::new(10_000, sum, Bounds::default()).unwrap();
            let opposition = Opposition { collective, faces: vec![0, 5000, 10_000] };
            let mut counters = opposition.counters(Objective::Margin, &Silent).unwrap();
            assert_eq!(counters.next().unwrap().unwrap().advantage, advantage);
        }
    }

    #[test]
    fn the_documented_limits_are_within_reach() {
        let spread = |faces: i64, span: i64| {
            Die::new((0..faces).map(|face| face * (span - 1) / (faces - 1))).unwrap()
        };
        let is_feasible = |die, objective| {
            Opposition::of(&die, Bounds::default()).unwrap().require_feasible(objective).is_ok()
        };
        assert!(is_feasible(spread(200, 10_i64.pow(15)), Objective::Margin));
        assert!(is_feasible(spread(30, 10_i64.pow(15)), Objective::Odds));
        assert!(is_feasible(spread(10_000, 10_000), Objective::Odds));
        assert!(!is_feasible(spread(1000, 10_i64.pow(12)), Objective::Margin));
    }
}

//! The facts that are handed to the claims about dice and games.

use itertools::Itertools;
use num_rational::Rational64;

use super::Case;
use crate::dice::{Collective, Die, Outcome, bracketed};
use crate::games::candy::Periods;
use crate::games::dares::Dares;

/// How one list of ascending faces fares against another.
pub type Play = fn(&[i64], &[i64]) -> Outcome;

pub struct DieFacts<'a> {
    pub collective: Collective,
    pub die: &'a Die,
    pub play: Play,
}

impl DieFacts<'_> {
    pub(super) fn faces(&self) -> &[i64] {
        self.die.faces()
    }

    pub(super) fn count(&self, value: i64) -> i64 {
        self.faces().iter().filter(|&&face| face == value).count() as i64
    }

    pub(super) fn shifted(&self, place: usize, by: i64) -> Vec<i64> {
        let mut faces = self.faces().to_vec();
        faces[place] += by;
        faces.sort_unstable();
        faces
    }

    /// Describes a counterexample, unless `changed` scores as claimed against the die.
    pub fn counterexample(&self, changed: &[i64], claim: impl Fn(i64) -> bool) -> Option<String> {
        let (score, die) = ((self.play)(changed, self.faces()).score(), self.die);
        (!claim(score)).then(|| format!("{} scores {score} against {die}", bracketed(changed)))
    }
}

/// The least advantage of any die of a collective.
pub struct LeastFacts {
    pub collective: Collective,
    pub least: i64,
}

impl LeastFacts {
    pub(super) fn case(&self, holds: bool) -> Case {
        Case::of(holds, || format!("the least advantage in {} is {}", self.collective, self.least))
    }
}

pub struct RealFacts {
    pub faces: Vec<Rational64>,
    pub min_face: Rational64,
    /// The greatest score of any die with real faces against this one.
    pub advantage: i64,
}

/// What backward induction finds out about one game.
pub struct DaresFacts {
    pub game: Dares,
    /// Whether each seat can avoid losing.
    pub safe: Vec<bool>,
    /// The numbers that are safe to say, from the highest down.
    pub safe_numbers: Vec<u64>,
    /// Whether each seat can force saying T.
    pub can_force_t: Vec<bool>,
    /// Whether each seat can force saying T on its first or second go.
    pub can_force_t_early: Vec<bool>,
}

/// Returns the key number T, if it is a number that can be said.
pub fn key_number(game: Dares) -> Option<u64> {
    game.target.checked_sub(game.step + 2 * (game.players as u64 - 1)).filter(|&t| t > 0)
}

impl DaresFacts {
    pub fn of(game: Dares) -> Self {
        let (can_force_t, can_force_t_early) = match key_number(game) {
            Some(t) => (game.can_force(t), game.can_force_early(t)),
            None => (vec![false; game.players], vec![false; game.players]),
        };
        let (safe, safe_numbers) = (game.safe_seats(), game.safe_numbers().collect());
        Self { game, safe, safe_numbers, can_force_t, can_force_t_early }
    }

    pub(super) fn xpy(&self) -> (u64, u64, u64) {
        (self.game.target, self.game.players as u64, self.game.step)
    }

    pub(super) fn everyone_gets_a_go(&self) -> bool {
        let (x, p, y) = self.xpy();
        x > (p - 1) * y
    }

    pub(super) fn some_seat_is_safe(&self) -> bool {
        self.safe.contains(&true)
    }

    pub(super) fn meets_theorem_3(&self) -> bool {
        let (_, p, y) = self.xpy();
        p == 2 || y == 1 || (y <= 2 && self.can_force_t_early.contains(&true))
    }

    pub(super) fn case(&self, holds: bool) -> Case {
        Case::of(holds, || {
            let (x, p, y) = self.xpy();
            let seats = self.safe.iter().positions(|&safe| safe).map(|seat| seat + 1).collect_vec();
            let who = match &seats[..] {
                [] => "no seat is".into(),
                [seat] => format!("seat {seat} is"),
                seats => format!("seats {} are", seats.iter().join(", ")),
            };
            format!("x={x}, p={p}, y={y}: {who} safe")
        })
    }
}

pub struct CandyFacts {
    /// The number of students.
    pub n: u32,
    /// The number of candies.
    pub c: u32,
    pub periods: Periods,
}

impl CandyFacts {
    pub(super) fn all_end_in(&self, period: u64) -> bool {
        self.periods.keys().eq([&period])
    }

    pub(super) fn case(&self, holds: bool) -> Case {
        let Self { n, c, periods } = self;
        Case::of(holds, || format!("n={n}, c={c}: the periods are {}", periods.keys().join(", ")))
    }
}

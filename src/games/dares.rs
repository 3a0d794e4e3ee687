//! 21 Dares. `players` players in turn add 1 to `step` to a count, never passing `target`, and
//! whoever says `target` loses. Each seat plays against all the others together.

use crate::base::Progress;

#[derive(Clone, Copy, Debug)]
pub struct Dares {
    pub target: u64,
    pub players: usize,
    pub step: u64,
}

/// Progress is reported after this many numbers.
const NUMBERS_PER_REPORT: u64 = 1 << 12;

/// Backward induction on how much is `left` to a number that a seat wants to avoid, or to say.
/// That is all that matters of the count, so one pass serves every target.
pub struct Induction {
    step: u64,
    left: u64,
    /// Whether the seat gets its way, by the number of turns that it waits for its next go.
    succeeds: Vec<bool>,
    /// The greatest `left` so far at which the seat fails, and at which it succeeds, for each wait.
    latest: Vec<[Option<u64>; 2]>,
}

impl Induction {
    pub fn avoiding(players: usize, step: u64) -> Self {
        Self::new(players, step, false)
    }

    fn new(players: usize, step: u64, wants_to_say: bool) -> Self {
        // The seat that has just spoken is the one with the longest wait.
        let succeeds = (0..players).map(|wait| (wait == players - 1) == wants_to_say).collect();
        Self { step, left: 0, succeeds, latest: vec![[None; 2]; players] }
    }

    /// Does the same as [`Self::at`], and reports the positions on the way to `progress`.
    pub fn at_with(&mut self, left: u64, progress: &dyn Progress) -> &[bool] {
        while self.left < left {
            let stride = (left - self.left).min(NUMBERS_PER_REPORT);
            let seats = self.at(self.left + stride).len();
            progress.advance(stride * seats as u64);
        }
        &self.succeeds
    }

    /// Whether the seat gets its way with so much `left`, by its wait. `left` never decreases.
    pub fn at(&mut self, left: u64) -> &[bool] {
        while self.left < left {
            for (latest, &succeeds) in self.latest.iter_mut().zip(&self.succeeds) {
                latest[usize::from(succeeds)] = Some(self.left);
            }
            self.left += 1;
            let in_reach = |left: Option<u64>| left.is_some_and(|it| self.left - it <= self.step);
            // On its own go the seat needs one good move. Otherwise every move must be good for it.
            self.succeeds[0] = in_reach(self.latest[self.latest.len() - 1][1]);
            for (succeeds, after) in self.succeeds[1..].iter_mut().zip(&self.latest) {
                *succeeds = !in_reach(after[0]);
            }
        }
        &self.succeeds
    }
}

impl Dares {
    /// Says for each seat whether it can avoid losing.
    pub fn safe_seats(self) -> Vec<bool> {
        Induction::avoiding(self.players, self.step).at(self.target).to_vec()
    }

    /// The numbers after saying which a player can avoid losing, from the highest down.
    pub fn safe_numbers(self) -> impl Iterator<Item = u64> {
        let mut induction = Induction::avoiding(self.players, self.step);
        let is_safe = move |said: &u64| induction.at(self.target - said)[self.players - 1];
        (1..self.target).rev().filter(is_safe)
    }

    /// Says for each seat whether it can force saying `number`.
    pub fn can_force(self, number: u64) -> Vec<bool> {
        Induction::new(self.players, self.step, true).at(number).to_vec()
    }

    /// Says for each seat whether it can force saying `number` on its first or second go.
    pub fn can_force_early(self, number: u64) -> Vec<bool> {
        let (number, step) = (number as usize, self.step as usize);
        // Each table says whether the seat succeeds, by what is left before a turn. The tables go
        // back turn by turn from the seat's second go.
        let own_go = |later: &[bool]| -> Vec<bool> {
            let wins =
                |left| left > 0 && (left <= step || later[left - step..left].contains(&true));
            (0..=number).map(wins).collect()
        };
        let other_go = |later: &[bool]| -> Vec<bool> {
            let succeeds = |left| left > step && !later[left - step..left].contains(&false);
            (0..=number).map(succeeds).collect()
        };
        let mut table = own_go(&vec![false; number]);
        for _ in 1..self.players {
            table = other_go(&table);
        }
        table = own_go(&table);
        let mut by_seat = vec![table[number]];
        for _ in 1..self.players {
            table = other_go(&table);
            by_seat.push(table[number]);
        }
        by_seat
    }
}

//! A line above the worth of a die, and what it says of the die's opponents.

use super::goal::Goal;

/// The edge of a die's concave hull that lies over the mean S/n.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Line {
    /// The highest height up to the mean at which the worth touches the line.
    pub a: i64,
    /// The lowest such height above the mean.
    pub b: i64,
    pub worth_a: i64,
    pub worth_b: i64,
}

impl Line {
    fn gap(self) -> i64 {
        self.b - self.a
    }

    fn rise(self) -> i64 {
        self.worth_b - self.worth_a
    }

    /// The line's value at `height`, times the gap.
    fn scaled(self, height: i64) -> i64 {
        self.worth_a * self.gap() + self.rise() * (height - self.a)
    }

    /// The worth that `height` must have, if it is a or b.
    pub fn touch(self, height: i64) -> Option<i64> {
        [(self.a, self.worth_a), (self.b, self.worth_b)]
            .into_iter()
            .find_map(|(own, worth)| (own == height).then_some(worth))
    }

    /// The greatest worth of so many `faces` at a or b, whose sum is at most `sum`.
    pub fn fill(self, faces: i64, sum: i64) -> Option<i64> {
        let spare = sum - faces * self.a;
        (spare >= 0).then(|| faces * self.worth_a + self.rise() * faces.min(spare / self.gap()))
    }

    /// An opponent is worth n times the line at the mean, less the distances of its faces below the
    /// line. It is worth too much only if those add up to at most this margin, times the gap.
    fn margin(self, goal: Goal) -> i64 {
        let Goal { faces, sum, allowed, .. } = goal;
        faces * self.scaled(0) + self.rise() * sum - self.gap() * (allowed + 1)
    }

    /// Whether every die under the line meets the goal.
    pub fn is_safe(self, goal: Goal) -> bool {
        self.margin(goal) < 0
    }

    /// Whether a face of this height and worth can be part of an opponent that is worth too much.
    pub fn is_close(self, goal: Goal, height: i64, worth: i64) -> bool {
        self.scaled(height) - self.gap() * worth <= self.margin(goal)
    }

    /// The most that each height can be worth: under the line, and given the opponent whose other
    /// faces are at a or b. The list ends where even the full worth is not close to the line.
    pub fn ceilings(self, goal: Goal) -> Vec<i32> {
        let (gap, rise, full) = (self.gap(), self.rise(), goal.full_worth());
        let last = (gap * full + self.margin(goal).max(0) - self.scaled(0)) / rise;
        let ceiling = |height: i64| {
            let is_between = self.a < height && height < self.b;
            let on_line = (self.scaled(height) - i64::from(is_between)) / gap;
            let others = self.fill(goal.faces - 1, goal.sum - height);
            on_line.min(full).min(others.map_or(full, |others| goal.allowed - others)) as i32
        };
        (0..=last.min(goal.cap)).map(ceiling).collect()
    }
}

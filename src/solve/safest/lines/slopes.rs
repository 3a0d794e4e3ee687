//! Lists the lines that a die can have, and rejects nearly all others a whole slope at a time.
//!
//! Write a line as L(v) = (offset + rise·v) / gap, where gap = b − a. Two things hem its offset in.
//!
//! - From below: the *shortfalls* 2n − w(v) of a die add up to 2S + n, and w(v) ≤ ⌊L(v)⌋. What the
//!   line leaves of that total is its *slack*, which must not be negative.
//! - From above: let the *excess* E be n·L(S/n) − (n² + t). Take as many faces at b as the sum
//!   allows and the others at a, and raise one of those to use up the sum. It reaches a height that
//!   can be worth only L − E, and so can no lower one. That cuts a triangle of height E from under
//!   the line, and the slack must pay for it.

use std::ops::RangeInclusive;

use super::{Goal, Line};

/// The greatest gap of a line. An opponent can have all its faces at a or higher, so a is worth at
/// most (n² + t) / n, and has some shortfall s. Under the line, the shortfalls of a, …, b − 1 are at
/// least s, s·(1 − 1/gap), …, s/gap. They add up to over s·gap / 2, which cannot exceed 2S + n.
pub fn widest_gap(goal: Goal) -> i64 {
    let shortfall_at_a = (goal.full_worth() - goal.allowed / goal.faces).max(1);
    goal.cap.min(2 * goal.shortfalls() / shortfall_at_a)
}

/// The lines with this gap that the bounds above leave, or `only_safe` ones: those whose excess is
/// below 1, so that every die under them meets the goal.
pub fn lines(goal: Goal, gap: i64, only_safe: bool) -> impl Iterator<Item = Line> {
    let can_end_at_cap = goal.cap - gap <= goal.sum / goal.faces;
    let both = move |rise| [false, true].map(|ends_at_cap| Slope { goal, gap, rise, ends_at_cap });
    rises(goal, gap)
        .flat_map(both)
        .filter(move |slope| can_end_at_cap || !slope.ends_at_cap)
        .filter_map(move |slope| Some(slope.lines(slope.offsets(only_safe)?)))
        .flatten()
}

/// The rises that a line with this gap can have. Write r = rise / gap for its slope.
///
/// An opponent with faces at a and b alone can use at least u = S − gap + 1 of the sum, and is then
/// worth at least n·L(0) + r·u. So n·L(0) ≤ n² + t − r·u. Call that (1).
///
/// - As L(0) ≥ w(0) ≥ 0, (1) gives r ≤ (n² + t) / u. No worth exceeds 2n, and so no rise does.
/// - As L(b) ≤ 2n, the shortfalls of a, …, b − 1 add up to over rise·gap / 2. That is at most 2S + n.
/// - The lowest h heights have shortfalls of at least 2nh − h·L(0) − r·h(h − 1)/2, which is at most
///   2S + n too. Times n, and with (1), that reads `missing` ≤ r·`gain` / 2.
///
/// The last bound holds for every h up to cap + 1, so the choice of h can lose no die. It needs
/// `gain` > 0, which is h − 1 > 2u/n, and says most a little beyond twice the mean.
fn rises(goal: Goal, gap: i64) -> RangeInclusive<i64> {
    let [n, allowed, gap] = [goal.faces, goal.allowed, gap].map(i128::from);
    let used = i128::from(goal.sum) - gap + 1;
    let steepest = (gap * allowed / used).min(2 * n) as i64;

    let heights = i128::from((9 * goal.sum / (4 * goal.faces) + 3).min(goal.cap + 1));
    let missing = n * (heights * 2 * n - i128::from(goal.shortfalls())) - heights * allowed;
    let gain = heights * (n * (heights - 1) - 2 * used);
    let flattest = if gain > 0 { (2 * gap * missing / gain).clamp(1, 2 * n) as i64 } else { 1 };
    flattest..=steepest.min(2 * goal.shortfalls() / gap as i64)
}

#[derive(Clone, Copy)]
struct Slope {
    goal: Goal,
    gap: i64,
    rise: i64,
    /// Whether b is the cap. Lines that end below it have less slack.
    ends_at_cap: bool,
}

impl Slope {
    /// The lines of this slope whose offset is among `offsets`.
    fn lines(self, offsets: RangeInclusive<i64>) -> impl Iterator<Item = Line> {
        let Self { goal, gap, rise, ends_at_cap } = self;
        let (mean, (lowest, highest)) = (goal.sum / goal.faces, offsets.into_inner());
        let lines_from = move |a: i64| {
            let least = (lowest + rise * a + gap - 1) / gap;
            let most = ((highest + rise * a) / gap).min(goal.full_worth() - rise);
            // With c faces at 0, 2c ≤ w(1) ≤ L(1) = c + rise / gap.
            let most = if a == 0 { most.min(rise / gap) } else { most };
            let line = move |worth_a| Line { a, b: a + gap, worth_a, worth_b: worth_a + rise };
            (least..=most).map(line)
        };
        ((mean + 1 - gap).max(0)..=mean.min(goal.cap - gap))
            .filter(move |a| (a + gap == goal.cap) == ends_at_cap)
            .flat_map(lines_from)
            .filter(move |line| line.fill(goal.faces, goal.sum) <= Some(goal.allowed))
            .filter(move |line| self.pays_for(line.worth_a * gap - rise * line.a))
    }

    /// Whether the slack at this offset pays for its own excess.
    fn pays_for(self, offset: i64) -> bool {
        self.greatest_excess(offset).is_some_and(|excess| offset <= self.offset_with(excess))
    }

    /// A lower offset has less slack, which pays for less excess, which lowers the offset again.
    fn offsets(self, only_safe: bool) -> Option<RangeInclusive<i64>> {
        // Faces at a and b alone leave less than one gap of the sum unused, which bounds the excess.
        let mut highest = self.offset_with(if only_safe { 1 } else { self.rise } * (self.gap - 1));
        loop {
            let lower = self.offset_with(self.greatest_excess(highest)?);
            if lower >= highest {
                break;
            }
            highest = lower;
        }
        let (mut too_low, mut lowest) = (-1, highest);
        while lowest - too_low > 1 {
            let middle = too_low.midpoint(lowest);
            match self.greatest_excess(middle) {
                Some(_) => lowest = middle,
                None => too_low = middle,
            }
        }
        Some(lowest..=highest)
    }

    /// The highest offset whose excess, times the gap, is at most `excess`.
    fn offset_with(self, excess: i64) -> i64 {
        let Goal { faces, sum, allowed, .. } = self.goal;
        (excess + self.gap * allowed - self.rise * sum).div_euclid(faces)
    }

    /// The greatest excess, times the gap, that the slack at `offset` pays for. There is none if no
    /// die fits under that line.
    fn greatest_excess(self, offset: i64) -> Option<i64> {
        let Self { goal, gap, rise, ends_at_cap } = self;
        // At most S faces lie above the height 0.
        if offset < gap * (goal.faces - goal.sum).max(0) {
            return None;
        }
        // Rounding hides less than `step` of the triangle's height E. What is left has the area
        // (E − step)² / 2r, which is at most the slack. So E ≤ step + √(2r·slack).
        let excess = |step: i64, slack: i64| {
            (slack >= 0).then(|| step * gap + (2 * rise * gap * slack).isqrt())
        };
        // The cap is worth n, and 1 more for each face below it. No lower height is worth more than
        // twice those faces. If b is such a height, the triangle lies under that level too, and
        // cannot be paid with what the level cuts off.
        let below_cap = ((offset + rise * goal.cap) / gap - goal.faces).min(goal.faces);
        let level = if ends_at_cap { goal.faces } else { below_cap };
        let worths = self.total_below(2 * level, offset, gap, goal.cap + 1)
            + (goal.faces - level) * (2 * goal.cap + 1);
        let by_worths = excess(1, goal.shortfalls() - worths)?;
        // At most L(v)/2 faces lie below v, and each of the others adds 1 to the sum. That says more
        // where the line is flat, as a die's worth is odd only at its faces.
        let sum = |most: i64| {
            self.total_below(most, offset + rise, 2 * gap, goal.cap)
                + (goal.faces - most) * goal.cap
        };
        let by_faces = excess(2, 2 * (goal.sum - sum(level)))?;
        (level == below_cap || sum(below_cap) <= goal.sum).then_some(by_worths.min(by_faces))
    }

    /// How far ⌊(offset + rise·v) / divisor⌋ stays below `top`, over v in `0..count` in all.
    fn total_below(self, top: i64, offset: i64, divisor: i64, count: i64) -> i64 {
        let count = ((divisor * top - offset + self.rise - 1) / self.rise).clamp(0, count);
        count * top - floor_sum(count, self.rise, offset, divisor)
    }
}

/// The sum of ⌊(offset + rise·v) / gap⌋ over v in `0..count`, by Euclid's algorithm: what is left
/// after the whole parts counts lattice points under a line, which are then counted by rows.
fn floor_sum(mut count: i64, mut rise: i64, mut offset: i64, mut gap: i64) -> i64 {
    let mut total = 0;
    while count > 0 {
        total += rise / gap * (count * (count - 1) / 2) + offset / gap * count;
        let end = rise % gap * count + offset % gap;
        (count, rise, offset, gap) = (end / gap, gap, end % gap, rise % gap);
    }
    total
}

//! The knapsack by halving the number of faces.
//!
//! Let `worth[v]` be the worth of a face of height v. It never falls, and above the last entry, `top`,
//! it rises no more. Faces that are dealt out alternately, in order, fall into two halves whose sums
//! differ by at most `top`. So each halving needs only a few times `top` sums, and none needs all.

use super::heights::Heights;

/// Cuts off the high faces that no best die has. That changes neither the best dice nor their worth.
///
/// Let a line through the heights a ≤ mean < b lie nowhere below the worth. A die falls short of the
/// line by the distances of its faces from it, and by what its unused sum would gain along it. One
/// die has only the faces a and b. No best die has a face that alone falls shorter than that die.
pub(super) fn without_useless_faces(limits: Heights, mut worth: Vec<i64>) -> Vec<i64> {
    let (k, sum) = (limits.faces, limits.sum as usize);
    let (mut a, mut b) = (sum / k, sum / k + 1);
    while b < worth.len() {
        let (rise, run) = (worth[b] - worth[a], (b - a) as i64);
        let distance = |&v: &usize| rise * (v as i64 - a as i64) - run * (worth[v] - worth[a]);
        // Each exchange raises the line between the two heights around the mean, so this ends.
        match (0..worth.len()).min_by_key(distance).filter(|v| distance(v) < 0) {
            Some(above) if above <= sum / k => a = above,
            Some(above) => b = above,
            None => {
                let shortfall = rise * ((sum - k * a) as i64 % run);
                let last = (b..worth.len()).rfind(|v| distance(v) <= shortfall).unwrap_or(b);
                worth.truncate(last + 1);
                break;
            }
        }
    }
    worth
}

/// The greatest worth of a die of the collective.
pub(super) fn greatest_worth(limits: Heights, worth: &[i64]) -> i64 {
    let sum = limits.sum as usize;
    Table::new(worth, limits.faces, sum, sum).at(sum)
}

/// Heights that have the greatest worth, and at most the dice's sum.
pub(super) fn some_counter(limits: Heights, worth: &[i64]) -> Vec<usize> {
    let (sum, mut counter) = (limits.sum as usize, Vec::with_capacity(limits.faces));
    Table::new(worth, limits.faces, sum, sum).choose(worth, sum, &mut counter);
    counter.into_iter().map(|v| v.min(limits.cap as usize)).collect()
}

/// The heights of the lexicographically first die that has the greatest score. It takes the least
/// face that any best die has, as often as any has it, and so on with what remains.
pub(super) fn first_counter(limits: Heights, worth: &[i64]) -> Vec<i64> {
    let (mut k, mut sum, cap) = (limits.faces, limits.sum as usize, limits.cap as usize);
    let (mut counter, mut lowest) = (Vec::new(), 0);
    let from = |v: usize| &worth[v.min(worth.len() - 1)..];
    while k > 0 {
        // The least face lies from `lowest` to the mean, and the others are no lower. Above the last
        // rise, it would gain nothing.
        lowest = lowest.max(limits.least(k, sum as i64) as usize);
        let (highest, spare) = ((sum / k).min(lowest.max(worth.len() - 1)), sum - k * lowest);
        let others = Table::new(from(lowest), k - 1, spare - (highest - lowest), spare);
        let total = |&v: &usize| from(v)[0] + others.at(spare - (v - lowest));
        let v = (lowest..=highest).rev().max_by_key(total).expect("some face is at most the mean");

        // A point of score now outweighs a bonus for each of the k faces that are worth as little.
        let (point, spare) = (k as i64 + 1, sum - k * v);
        let bonus = |own: &i64| (own - from(v)[0]) * point + i64::from(*own == from(v)[0]);
        let weighted: Vec<_> = from(v).iter().map(bonus).collect();
        let copies = (Table::new(&weighted, k, spare, spare).at(spare) % point) as usize;
        // The other faces must be able to take up the sum.
        let copies = if v < cap { copies.min(k - spare.div_ceil(cap - v)) } else { copies };

        counter.resize(counter.len() + copies, v as i64);
        (k, sum, lowest) = (k - copies, sum - copies * v, v + 1);
    }
    counter
}

/// For each sum s of a range, the greatest worth of k faces whose sum is at most s.
struct Table {
    k: usize,
    from: usize,
    best: Vec<i64>,
    /// The table that this one was made from.
    fewer: Option<Box<Table>>,
}

impl Table {
    /// A part of the faces need only be tried with a sum at which its worth rises, or with the
    /// least sum that it may have: any more is of use only to the other part.
    fn new(worth: &[i64], k: usize, from: usize, to: usize) -> Self {
        let top = worth.len() - 1;
        if k <= 1 {
            let best = (from..=to).map(|s| k as i64 * worth[s.min(top)]).collect();
            return Self { k, from, best, fewer: None };
        }
        let (fewer, mut best): (Self, Vec<i64>);
        if k % 2 == 1 {
            // The least face v comes off, which is at most the mean, and need not pass `top`.
            fewer = Self::new(worth, k - 1, from - top.min(from / k), to);
            best = (from..=to).map(|s| worth[0] + fewer.at(s)).collect();
            for v in (1..=top.min(to / k)).filter(|&v| worth[v - 1] < worth[v]) {
                let first = from.max(k * v);
                improve(&mut best[first - from..], worth[v], fewer.starting(first - v));
            }
        } else {
            // The lighter half gets a sum t from `lightest(s)` to s/2.
            let lightest = |s: usize| s.saturating_sub(top) / 2;
            fewer = Self::new(worth, k / 2, lightest(from), to - lightest(to));
            best = (from..=to).map(|s| fewer.at(lightest(s)) + fewer.at(s - lightest(s))).collect();
            for t in (fewer.from + 1..=to / 2).filter(|&t| fewer.at(t - 1) < fewer.at(t)) {
                let (first, last) = (from.max(2 * t), to.min(2 * t + top));
                let sums = &mut best[first - from..=last - from];
                improve(sums, fewer.at(t), fewer.starting(first - t));
            }
        }
        Self { k, from, best, fewer: Some(Box::new(fewer)) }
    }

    fn at(&self, s: usize) -> i64 {
        self.best[s - self.from]
    }

    fn starting(&self, s: usize) -> &[i64] {
        &self.best[s - self.from..]
    }

    /// Appends k heights that add up to s and are worth `at(s)`, by finding the best splits again.
    fn choose(&self, worth: &[i64], s: usize, heights: &mut Vec<usize>) {
        const FOUND: &str = "some split reaches the greatest worth";
        let Some(fewer) = &self.fewer else { return heights.push(s) };
        let part;
        if self.k % 2 == 1 {
            let mut least = (0..=(worth.len() - 1).min(s / self.k)).rev();
            part = least.find(|&v| worth[v] + fewer.at(s - v) == self.at(s)).expect(FOUND);
            heights.push(part);
        } else {
            let mut light = (0..=s / 2).rev();
            part = light.find(|&t| fewer.at(t) + fewer.at(s - t) == self.at(s)).expect(FOUND);
            fewer.choose(worth, part, heights);
        }
        fewer.choose(worth, s - part, heights);
    }
}

/// Raises each of `best` to what one `part` and the matching one of `rests` are worth together.
fn improve(best: &mut [i64], part: i64, rests: &[i64]) {
    for (best, rest) in best.iter_mut().zip(rests) {
        // A total is at most 5n, or 2³², times the 10⁹ pairs of faces. The addition is quicker unchecked.
        *best = part.wrapping_add(*rest).max(*best);
    }
}

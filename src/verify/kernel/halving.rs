//! The reference solver for many faces: the knapsack by halving their number.
//!
//! Let `worth[v]` be the score of a face of height v, up to the height `top` above which it rises no
//! more. Faces that are dealt out alternately, in order, fall into two halves whose sums differ by at
//! most `top`. So each halving needs only a few times `top` sums, and none needs all.

use super::listing::Heights;

/// The greatest score of a die of the collective.
pub(super) fn advantage(limits: Heights, worth: &[i64]) -> i64 {
    best(worth, limits.faces, limits.sum as usize, limits.sum as usize)[0]
}

/// The heights of the lexicographically first die that has the greatest score. It takes the least
/// face that any best die has, as often as any has it, and so on with what remains.
pub(super) fn first_counter(limits: Heights, worth: &[i64]) -> Vec<i64> {
    let (mut k, mut sum, cap) = (limits.faces, limits.sum as usize, limits.cap as usize);
    let (mut counter, mut lowest) = (Vec::new(), 0);
    let from = |v: usize| &worth[v.min(worth.len() - 1)..];
    while k > 0 {
        // The least face lies from `lowest` to the mean, and the others are no lower.
        lowest = lowest.max(limits.least(k, sum as i64) as usize);
        let (mean, spare) = (sum / k, sum - k * lowest);
        let others = best(from(lowest), k - 1, spare - (mean - lowest), spare);
        let total = |&v: &usize| from(v)[0] + others[mean - v];
        let v = (lowest..=mean).rev().max_by_key(total).expect("some face is at most the mean");

        // A point of score now outweighs a bonus for each of the k faces that are worth as little.
        let point = k as i64 + 1;
        let bonus = |own: &i64| (own - from(v)[0]) * point + i64::from(*own == from(v)[0]);
        let weighted: Vec<_> = from(v).iter().map(bonus).collect();
        let copies = (best(&weighted, k, sum - k * v, sum - k * v)[0] % point) as usize;
        // The other faces must be able to take up the sum.
        let copies = if v < cap { copies.min((k * cap - sum) / (cap - v)) } else { copies };

        counter.resize(counter.len() + copies, v as i64);
        (k, sum, lowest) = (k - copies, sum - copies * v, v + 1);
    }
    counter
}

/// For each s in `from..=to`, the greatest worth of k faces whose sum is at most s.
fn best(worth: &[i64], k: usize, from: usize, to: usize) -> Vec<i64> {
    let top = worth.len() - 1;
    if k <= 1 {
        return (from..=to).map(|s| k as i64 * worth[s.min(top)]).collect();
    }
    if k % 2 == 1 {
        // The least face comes off.
        let low = from - from / k;
        let rest = best(worth, k - 1, low, to);
        let least = |s: usize| &worth[..=top.min(s / k)];
        return (from..=to).map(|s| best_pair(least(s), &rest[..=s - low])).collect();
    }
    // The lighter half gets at most s/2 of the sum.
    let lightest = |s: usize| s.saturating_sub(top) / 2;
    let low = lightest(from);
    let half = best(worth, k / 2, low, to - lightest(to));
    let split = |s: usize| {
        best_pair(&half[lightest(s) - low..=s / 2 - low], &half[..=s - lightest(s) - low])
    };
    (from..=to).map(split).collect()
}

/// The best total of an entry of `first` with the entry that is as far from the end of `second`.
fn best_pair(first: &[i64], second: &[i64]) -> i64 {
    // A total is at most 2n³, so nothing wraps.
    let totals = first.iter().zip(second.iter().rev()).map(|(one, other)| one.wrapping_add(*other));
    totals.max().expect("there is a pair")
}

//! The reference solver: the knapsack recurrence over (faces, sum), as plain as it can be.
//!
//! One face of height v scores f(v) = (faces below v) − (faces above v) against the die, and a
//! counter scores the sum of f over its faces. As f never falls, a sum of *at most* s is as good
//! as one of exactly s, and only the heights at which f rises need to be tried.

use super::halving;
use super::heights::{Heights, Refusal};

/// A counter takes about this many knapsacks by halving.
const HALVINGS: i64 = 6;

/// The most pairs of faces, so that a score fits in 32 bits, and the most cells of a table.
const MAX_PAIRS: usize = 1_000_000_000;
const MAX_CELLS: i64 = 1 << 27;
/// If f rises no more above this height, halving takes the place of a table that is too large.
const LOW_TOP: i64 = 50_000;

/// Finds the advantage of the die with these ascending faces, and its counter.
pub fn solve(limits: Heights, die: &[i64]) -> Result<(i64, Vec<i64>), Refusal> {
    best_reply(limits, &limits.of(die)?, i64::MAX)
}

/// Finds the greatest score of a die of the collective against any ascending faces, and the first
/// die that has it.
pub fn solve_against(limits: Heights, faces: &[i64]) -> Result<(i64, Vec<i64>), Refusal> {
    best_reply(limits, &heights_of_any(limits, faces)?, MAX_CELLS)
}

/// Finds the most that a die of the collective is worth against any ascending faces, if each pair
/// that it wins adds `per_win`, and each that it loses takes off `per_loss`. Such a worth never falls
/// either, and rises only where f does. A die's worth is within ±2³²·10⁹.
pub fn greatest_weighted(
    limits: Heights,
    faces: &[i64],
    [per_win, per_loss]: [u32; 2],
) -> Result<i64, Refusal> {
    let heights = heights_of_any(limits, faces)?;
    let worth = |v| weighted(v, &heights, per_win.into(), per_loss.into());
    let rises = rises(limits, &heights);
    let (n, top) = (limits.faces as i64, rises[rises.len() - 1].0);
    // Measured from `middle`, a face is worth from −m to m, as it would score against m faces.
    let m = (worth(top) - worth(0) + 1) / 2;
    let (middle, cells) = (worth(0) + m, (2 * m).saturating_mul(n * n));
    if top <= LOW_TOP && (cells > MAX_CELLS || top * top < cells) {
        return Ok(halving::greatest_worth(limits, &(0..=top).map(worth).collect::<Vec<_>>()));
    }
    if cells > MAX_CELLS {
        return Err(Refusal::TooLarge);
    }
    let rises: Vec<_> = rises.iter().map(|&(v, _)| (v, worth(v) - middle)).collect();
    Ok(by_score(limits, m as usize, &rises)(limits.faces, limits.sum) + n * middle)
}

/// Faces beyond the collective's are as good as those just beyond.
fn heights_of_any(limits: Heights, faces: &[i64]) -> Result<Vec<i64>, Refusal> {
    if !faces.is_sorted() || faces.len() > MAX_PAIRS / limits.faces {
        return Err(Refusal::TooLarge);
    }
    let height = |face: &i64| face.saturating_sub(limits.floor).clamp(-1, limits.cap + 1);
    Ok(faces.iter().map(height).collect())
}

fn best_reply(limits: Heights, heights: &[i64], cells: i64) -> Result<(i64, Vec<i64>), Refusal> {
    let (rises, scores) = (rises(limits, heights), scores(limits, heights.len()));
    let counter = match worth_for_halving(limits, heights, &rises) {
        Some(worth) => halving::first_counter(limits, &worth),
        None if limits.faces as i64 * limits.sum.min(scores) > cells => {
            return Err(Refusal::TooLarge);
        }
        None if limits.sum <= scores => {
            first_counter(limits, heights, &rises, by_sum(limits, &rises))
        }
        None => first_counter(limits, heights, &rises, by_score(limits, heights.len(), &rises)),
    };
    Ok((counter.iter().map(|&v| score(v, heights)).sum(), limits.die(counter)))
}

/// Finds the advantage alone, which is quicker with many faces.
pub fn advantage(limits: Heights, die: &[i64]) -> Result<i64, Refusal> {
    let heights = limits.of(die)?;
    Ok(match worth_for_halving(limits, &heights, &rises(limits, &heights)) {
        Some(worth) => halving::greatest_worth(limits, &worth),
        None => solve(limits, die)?.0,
    })
}

/// Bounds the steps that [`solve`] takes.
pub fn cost(limits: Heights) -> u64 {
    let n = limits.faces as i64;
    (n * limits.sum.min(scores(limits, limits.faces)) * (limits.cap + 1).min(2 * n)) as u64
}

/// f(v), against ascending heights.
fn score(v: i64, heights: &[i64]) -> i64 {
    weighted(v, heights, 1, 1)
}

fn weighted(v: i64, heights: &[i64], per_win: i64, per_loss: i64) -> i64 {
    let below = heights.partition_point(|&height| height < v);
    let above = heights.len() - heights.partition_point(|&height| height <= v);
    per_win * below as i64 - per_loss * above as i64
}

/// Against m faces, scores lie within ±n·m.
fn scores(limits: Heights, m: usize) -> i64 {
    2 * (limits.faces * m) as i64
}

/// The height 0 and those at which f rises, in order, each with its f.
fn rises(limits: Heights, heights: &[i64]) -> Vec<(i64, i64)> {
    let mut rises = Vec::with_capacity(2 * heights.len() + 1);
    rises.push((0, score(0, heights)));
    for v in heights.iter().flat_map(|&height| [height, height + 1]) {
        if rises[rises.len() - 1].0 < v && v <= limits.cap {
            rises.push((v, score(v, heights)));
        }
    }
    rises
}

/// f up to its last rise, if halving is the better way. That rise is then below 10⁷. Either way gives
/// the same answer.
fn worth_for_halving(limits: Heights, heights: &[i64], rises: &[(i64, i64)]) -> Option<Vec<i64>> {
    let (n, top) = (limits.faces as i64, rises[rises.len() - 1].0);
    let scores = scores(limits, heights.len());
    // A step of the table by sums is the quicker by far, as its cells are narrow.
    let by_table = (limits.sum / 8).min(scores / 4).saturating_mul(n * (rises.len() as i64 - 1));
    // Halving tries only the sums at which a half's score rises, and about scores/sum of them do.
    let tried = top.min(top.saturating_mul(scores) / (limits.sum + 1) + 1);
    let by_halving = top.saturating_mul(tried).saturating_mul(HALVINGS * i64::from(n.ilog2()));
    let is_quicker = by_halving < by_table && top < 10_i64.pow(7);
    let is_needed = n * limits.sum.min(scores) > MAX_CELLS && top <= LOW_TOP;
    let worth = || (0..=top).map(|v| score(v, heights)).collect();
    (is_quicker || is_needed).then(|| halving::without_useless_faces(limits, worth()))
}

/// The least face that any best counter has comes first, and so on with what remains.
/// `best(k, s)` is the greatest score of k faces whose sum is at most s.
fn first_counter(
    limits: Heights,
    heights: &[i64],
    rises: &[(i64, i64)],
    best: impl Fn(usize, i64) -> i64,
) -> Vec<i64> {
    let (mut counter, mut sum) = (Vec::with_capacity(limits.faces), limits.sum);
    for k in (1..=limits.faces).rev() {
        let (least, goal) = (limits.least(k, sum), best(k, sum));
        let higher = rises.iter().copied().filter(|&(v, _)| least < v && v <= sum);
        let mut choices = [(least, score(least, heights))].into_iter().chain(higher);
        let (v, _) = choices
            .find(|&(v, worth)| worth + best(k - 1, sum - v) == goal)
            .expect("some face reaches the best score");
        counter.push(v);
        sum -= v;
    }
    counter
}

fn by_sum(limits: Heights, rises: &[(i64, i64)]) -> impl Fn(usize, i64) -> i64 {
    let mut best = vec![vec![0_i32; limits.sum as usize + 1]];
    for k in 0..limits.faces {
        let mut next = vec![i32::MIN; best[k].len()];
        for &(v, worth) in rises {
            // A score is within ±10⁹. The addition cannot wrap, and is quicker unchecked.
            for (total, rest) in next[v as usize..].iter_mut().zip(&best[k]) {
                *total = rest.wrapping_add(worth as i32).max(*total);
            }
        }
        best.push(next);
    }
    move |k, s| best[k][s as usize].into()
}

/// Huge faces need the same table on its side: `least[k][t]` is the least sum with which k faces
/// score t − k·m against m faces, or more than the whole sum if they cannot.
fn by_score(limits: Heights, m: usize, rises: &[(i64, i64)]) -> impl Fn(usize, i64) -> i64 {
    let mut least = vec![vec![0_i64]];
    for k in 0..limits.faces {
        let mut next = vec![limits.sum + 1; least[k].len() + 2 * m];
        for &(v, worth) in rises {
            // Let this be the face that scores least. Both terms are at most 10¹⁸ + 1.
            let t = (worth + m as i64) as usize;
            for (sum, rest) in next[(k + 1) * t..].iter_mut().zip(&least[k][k * t..]) {
                *sum = rest.wrapping_add(v).min(*sum);
            }
        }
        least.push(next);
    }
    move |k, s| {
        let t = least[k].iter().rposition(|&sum| sum <= s).expect("k faces of height 0 fit");
        t as i64 - (k * m) as i64
    }
}

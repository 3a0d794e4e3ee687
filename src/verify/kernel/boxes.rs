//! The checker's own count by boxes, as plain as it can be.
//!
//! A box holds the dice whose i-th lowest face lies from `low[i]` to `high[i]`. One face v scores
//! (faces up to v − 1) + (faces up to v) − n against a die, so raising the die's faces never helps
//! an opponent. A best counter to `low` thus bounds the advantage of every die in the box. It reaches
//! that bound against every die that has as many faces up to v − 1 and up to v as `low` has, for each
//! of its faces v. Those dice are counted, and the others are split into smaller boxes.

use itertools::Itertools;

use super::listing::Heights;
use crate::dice::{DiceBox, Die, Histogram};

/// What the dice of some boxes came to.
#[derive(Default)]
pub(super) struct Counted {
    pub histogram: Histogram,
    pub unbeatable: Vec<Die>,
}

/// Counts a part of a box, and returns the boxes that hold its other dice.
pub(super) fn settle(limits: Heights, mut whole: DiceBox, counted: &mut Counted) -> Vec<DiceBox> {
    let mut rest = Vec::new();
    if !tighten(limits, &mut whole) {
        return rest;
    }
    let (advantage, counter) = best_counter(limits, &whole);
    let read =
        counter.iter().flat_map(|&v| [v - 1, v]).filter(|&v| v >= 0).sorted().dedup_with_count();
    // Any order is right. Starting with what the counter reads most gives the fewest boxes.
    let weighted = read.map(|(readers, v)| (readers.pow(2) * can_pass(&whole, v), v));
    for (_, v) in weighted.sorted().rev() {
        if can_pass(&whole, v) > 0 {
            let last = up_to(&whole.low, v) - 1;
            rest.push(split_off(&mut whole, last, v));
        }
    }
    let dice = count(limits, &whole);
    if dice > 0 {
        *counted.histogram.entry(advantage as u32).or_default() += dice;
    }
    if advantage == 0 {
        list(limits, whole, &mut counted.unbeatable);
    }
    rest
}

/// Counts the heights up to v.
fn up_to(heights: &[u16], v: i64) -> usize {
    heights.partition_point(|&height| i64::from(height) <= v)
}

/// Counts the faces that are up to v in `low`, and may be higher.
fn can_pass(dice_box: &DiceBox, v: i64) -> usize {
    up_to(&dice_box.low, v) - up_to(&dice_box.high, v)
}

/// Leaves in a box the dice whose face at this place is at most v, and returns the others.
fn split_off(whole: &mut DiceBox, place: usize, v: i64) -> DiceBox {
    let (v, mut others) = (v as u16, whole.clone());
    for low in &mut others.low[place..] {
        *low = (v + 1).max(*low);
    }
    for high in &mut whole.high[..=place] {
        *high = v.min(*high);
    }
    others
}

/// Drops the heights that no die of the right sum has. Returns false if there is no such die.
fn tighten(limits: Heights, DiceBox { low, high }: &mut DiceBox) -> bool {
    let total = |heights: &[u16]| heights.iter().map(|&height| i64::from(height)).sum::<i64>();
    let (slack, excess) = (limits.sum - total(low), total(high) - limits.sum);
    if slack < 0 || excess < 0 {
        return false;
    }
    let over = |one: u16, other: u16| i64::from(one.saturating_sub(other));
    for i in 0..limits.faces {
        // A high face takes the later ones up with it, and a low one takes the earlier ones down.
        while low[i..].iter().map(|&later| over(high[i], later)).sum::<i64>() > slack {
            high[i] -= 1;
        }
        while high[..=i].iter().map(|&earlier| over(earlier, low[i])).sum::<i64>() > excess {
            low[i] += 1;
        }
    }
    true
}

/// Finds the greatest score against `low` of n faces with at most the dice's sum, and such faces.
fn best_counter(limits: Heights, dice_box: &DiceBox) -> (i64, Vec<i64>) {
    let (n, sum) = (limits.faces, limits.sum as usize);
    // One point of score is worth more than all that breaks ties, which is how few faces can pass.
    // With at most 1,000 faces a total fits in 32 bits, so no addition here wraps.
    let point = 2 * n as i64 + 1;
    let score = |v: i64| (up_to(&dice_box.low, v - 1) + up_to(&dice_box.low, v)) as i64 - n as i64;
    let fixed = |v: i64| i64::from(can_pass(dice_box, v) == 0);
    let highest = limits.cap.min(i64::from(dice_box.low[n - 1]) + 1);
    let rises = (0..=highest).filter(|&v| v == 0 || score(v) > score(v - 1));
    let rises = rises
        .map(|v| (v as usize, (score(v) * point + fixed(v - 1) + fixed(v)) as i32))
        .collect_vec();

    // best[k][s] is for the first k faces, with a sum of exactly s. A best counter can be taken in
    // ascending order. Then that sum is at most k times the mean, and the k-th face is at most the
    // mean of those from it on, so nothing beyond those limits need be tried.
    const NONE: i32 = i32::MIN;
    let allowed = |k: usize| rises.iter().filter(move |&&(v, _)| v <= sum / (n - k + 1));
    let mut best = vec![vec![0]];
    for k in 1..=n {
        let mut next = vec![NONE; k * sum / n + 1];
        for &(v, worth) in allowed(k) {
            for (total, &rest) in next.iter_mut().skip(v).zip(&best[k - 1]) {
                *total = (*total).max(if rest == NONE { NONE } else { rest.wrapping_add(worth) });
            }
        }
        best.push(next);
    }

    let (mut counter, mut s) =
        (Vec::new(), best[n].iter().position_max().expect("a row has a sum"));
    for k in (1..=n).rev() {
        let rest = |v: usize| best[k - 1].get(s.checked_sub(v)?).filter(|&&rest| rest != NONE);
        let is_last =
            |&&(v, worth): &&(usize, i32)| rest(v) == Some(&best[k][s].wrapping_sub(worth));
        let &(v, _) = allowed(k).find(is_last).expect("some face reaches the best total");
        counter.push(v as i64);
        s -= v;
    }
    (counter.iter().map(|&v| score(v)).sum(), counter)
}

/// Counts the dice of a box, a face at a time.
fn count(limits: Heights, DiceBox { low, high }: &DiceBox) -> u128 {
    let slack = limits.sum as usize - low.iter().map(|&height| usize::from(height)).sum::<usize>();
    // ways[r][s] counts the choices so far that are s above `low` in all, and whose last face is at
    // most r above its own `low`.
    let (mut ways, mut last_low) = (vec![vec![0_u128; slack + 1]], 0);
    ways[0][0] = 1;
    for (&low, &high) in low.iter().zip(high) {
        let (mut next, mut row) = (Vec::new(), vec![0; slack + 1]);
        for raised in 0..=usize::from(high - low).min(slack) {
            let before = &ways[(usize::from(low - last_low) + raised).min(ways.len() - 1)];
            for (total, more) in row[raised..].iter_mut().zip(before) {
                *total += more;
            }
            next.push(row.clone());
        }
        (ways, last_low) = (next, low);
    }
    ways[ways.len() - 1][slack]
}

fn list(limits: Heights, whole: DiceBox, dice: &mut Vec<Die>) {
    let mut open = vec![whole];
    while let Some(mut part) = open.pop() {
        if !tighten(limits, &mut part) {
            continue;
        }
        match part.low.iter().zip(&part.high).position(|(low, high)| low < high) {
            Some(place) => {
                let lowest = part.low[place].into();
                open.push(split_off(&mut part, place, lowest));
                open.push(part);
            }
            None => dice
                .push(Die::above(limits.floor, &part.low.into_iter().map(i64::from).collect_vec())),
        }
    }
}

//! Counts the dice of each advantage without listing them.
//!
//! A box holds the dice whose i-th lowest height lies from `low[i]` to `high[i]`. One face v scores
//! (faces below v) + (faces below v + 1) − n against a die, so raising the die's faces never helps
//! an opponent. A best counter to `low` thus bounds the advantage of every die in the box. It reaches
//! that bound against every die that has as many faces below v and below v + 1 as `low` has, for each
//! of its faces v. Those dice are counted, and the others are split into smaller boxes.

use super::counted::Counted;
use super::halving;
use super::heights::{Heights, Refusal};
use super::listing::size;

/// The tables for a box have a row for each face, and a column for each sum up to this one.
const MAX_SUM: i64 = 5000;

/// Both lists ascend, and `low[i] ≤ high[i] ≤ cap`.
#[derive(Clone)]
pub struct HeightBox {
    limits: Heights,
    low: Vec<usize>,
    high: Vec<usize>,
}

impl HeightBox {
    /// The box of all dice of a collective.
    pub fn whole(limits: Heights) -> Result<Self, Refusal> {
        if limits.sum > MAX_SUM {
            return Err(Refusal::TooLarge);
        }
        size(limits)?;
        let (low, high) = (vec![0; limits.faces], vec![limits.cap as usize; limits.faces]);
        Ok(Self { limits, low, high })
    }

    /// The box between these heights, which must lie within this one.
    pub fn part(&self, low: Vec<usize>, high: Vec<usize>) -> Result<Self, Refusal> {
        let is_under = |lower: &[usize], upper: &[usize]| {
            lower.len() == upper.len() && lower.iter().zip(upper).all(|(one, other)| one <= other)
        };
        let is_within = is_under(&self.low, &low) && is_under(&high, &self.high);
        let is_box = low.is_sorted() && high.is_sorted() && is_under(&low, &high);
        if is_within && is_box { Ok(Self { low, high, ..*self }) } else { Err(Refusal::Foreign) }
    }

    /// Counts some of the box's dice, and adds boxes that hold each of the others once to `open`.
    pub fn settle(mut self, counted: &mut Counted, open: &mut Vec<Self>) {
        if !self.tighten() {
            return;
        }
        let (below, can_pass) = self.columns();
        let (advantage, counter) = self.best_counter(&below, &can_pass);

        let mut readers = vec![0_usize; below.len()];
        for v in counter {
            readers[v] += 1;
            // Where `low` has no face v, a die that keeps the number below v keeps that below v + 1.
            readers[v + 1] += usize::from(below[v] < below[v + 1]);
        }
        let mut read: Vec<_> = (0..below.len()).filter(|&v| readers[v] * can_pass[v] > 0).collect();
        // Any order is right. Starting with what the counter reads most gives few boxes.
        read.sort_by_key(|&v| readers[v].pow(2) * can_pass[v]);
        for &v in read.iter().rev() {
            let last = below[v] - 1;
            if self.high[last] >= v {
                open.push(self.split_off(last, v));
            }
        }

        counted.add_dice(advantage, self.count());
        if advantage == 0 {
            self.list(&mut counted.unbeatable);
        }
    }

    /// For each v, the faces of `low` below v, and how many of those may be v or more in the box.
    fn columns(&self) -> (Vec<usize>, Vec<usize>) {
        let faces_below = |heights: &[usize]| {
            let mut below = vec![0; self.limits.cap as usize + 2];
            for &height in heights {
                below[height + 1] += 1;
            }
            for v in 1..below.len() {
                below[v] += below[v - 1];
            }
            below
        };
        let (below, surely_below) = (faces_below(&self.low), faces_below(&self.high));
        let can_pass = below.iter().zip(surely_below).map(|(all, sure)| all - sure).collect();
        (below, can_pass)
    }

    /// Finds the greatest score against `low` of n faces with at most the dice's sum, and such faces.
    fn best_counter(&self, below: &[usize], can_pass: &[usize]) -> (u32, Vec<usize>) {
        let n = self.limits.faces;
        // A face's score, plus n.
        let points = |v: usize| below[v] + below[v + 1];
        // One point outweighs all that breaks ties, which is to read columns that no face can pass.
        let fixed = |v: usize| usize::from(can_pass[v] == 0);
        let worth = |v: usize| (points(v) * (2 * n + 1) + fixed(v) + fixed(v + 1)) as i64;
        let top = (self.low[n - 1] + 1).min(self.limits.cap as usize);
        let counter = halving::some_counter(self.limits, &(0..=top).map(worth).collect::<Vec<_>>());
        // `low` itself scores 0, so the best score is not negative.
        ((counter.iter().map(|&v| points(v)).sum::<usize>() - n * n) as u32, counter)
    }

    /// Keeps the dice whose face at this place is below v, and returns the others.
    /// It takes `low[place] < v ≤ high[place]`.
    fn split_off(&mut self, place: usize, v: usize) -> Self {
        let mut others = self.clone();
        for low in &mut others.low[place..] {
            *low = v.max(*low);
        }
        for high in &mut self.high[..=place] {
            *high = (v - 1).min(*high);
        }
        others
    }

    /// Drops the heights that no die of the right sum has. Returns false if there is no such die.
    fn tighten(&mut self) -> bool {
        let (sum, Self { low, high, .. }) = (self.limits.sum as usize, self);
        let Some(slack) = sum.checked_sub(low.iter().sum()) else { return false };
        for i in 0..low.len() {
            // The m faces from the i-th on are no lower than it, and share at most this sum.
            let mut most = slack;
            for (m, &later) in (1..).zip(&low[i..]) {
                if later >= high[i] {
                    break;
                }
                most += later;
                if m * high[i] > most {
                    high[i] = most / m;
                }
            }
        }
        let Some(excess) = high.iter().sum::<usize>().checked_sub(sum) else { return false };
        for i in 0..low.len() {
            // The m faces up to the i-th are no higher than it, and lack at most `excess` of `high`.
            let mut full = 0;
            for (m, &earlier) in (1..).zip(high[..=i].iter().rev()) {
                if earlier <= low[i] {
                    break;
                }
                full += earlier;
                if m * low[i] + excess < full {
                    low[i] = (full - excess).div_ceil(m);
                }
            }
        }
        true
    }

    /// Counts the dice of the box.
    pub fn count(&self) -> u128 {
        let sum = self.limits.sum as usize;
        let Some(slack) = sum.checked_sub(self.low.iter().sum()) else { return 0 };
        // As both lists ascend, a face that cannot move is in order with the others anyway.
        let faces = self.low.iter().copied().zip(self.high.iter().copied());
        let moving: Vec<_> = faces.filter(|(low, high)| low < high).collect();
        // In row i, entry s counts the choices of the first i of these faces that are at most v, and
        // s above `low` in all. An entry that saturates cannot be a part of the result, which fits.
        let width = slack + 1;
        let mut ways = vec![0_u128; (moving.len() + 1) * width];
        ways[0] = 1;
        for v in 0..=self.high[self.high.len() - 1] {
            for (i, &(low, high)) in moving.iter().enumerate() {
                if low <= v && v <= high.min(low + slack) {
                    let (before, row) = ways[i * width..(i + 2) * width].split_at_mut(width);
                    for (total, more) in row[v - low..].iter_mut().zip(before) {
                        *total = total.saturating_add(*more);
                    }
                }
            }
        }
        ways[ways.len() - 1]
    }

    fn list(self, dice: &mut Vec<Vec<i64>>) {
        let mut open = vec![self];
        while let Some(mut part) = open.pop() {
            if !part.tighten() {
                continue;
            }
            match part.low.iter().zip(&part.high).position(|(low, high)| low < high) {
                Some(place) => {
                    open.push(part.split_off(place, part.low[place] + 1));
                    open.push(part);
                }
                None => dice.push(part.limits.die(part.low.iter().map(|&height| height as i64))),
            }
        }
    }
}

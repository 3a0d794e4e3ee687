//! Candy passing. Students sit in a circle, and at each whistle all who hold two or more candies
//! pass one to each neighbour.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};
use std::mem::swap;

use num_bigint::BigUint;
use rayon::prelude::*;

use crate::base::Progress;

/// Progress is reported once more than this many starts have been counted.
const STARTS_PER_REPORT: u64 = 1 << 16;
/// Brent's method first moves its mark after this many whistles.
const FIRST_INTERVAL: u64 = 4;

/// How many starts end in each period.
pub type Periods = BTreeMap<u64, u64>;

/// Computes what each of three or more students holds after a whistle.
#[inline]
pub fn whistle(held: &[u32], after: &mut [u32]) {
    let passes = |held: u32| u32::from(held >= 2);
    let (mut left, mut own) = (passes(held[held.len() - 1]), passes(held[0]));
    let rights = held[1..].iter().chain(&held[..1]);
    for ((after, &held), &right) in after.iter_mut().zip(held).zip(rights) {
        let right = passes(right);
        *after = held + left + right - 2 * own;
        (left, own) = (own, right);
    }
}

/// Counts the ways to hand out the candies.
pub fn starts(students: usize, candies: u32) -> BigUint {
    num_integer::binomial(BigUint::from(candies as usize + students - 1), (students - 1).into())
}

/// Finds the period of every start. Turning or mirroring the circle changes no period, so of each
/// such class only the lexicographically greatest start is played, and counted for all.
pub fn periods(students: usize, candies: u32, progress: &dyn Progress) -> Periods {
    let firsts = (candies.div_ceil(students as u32)..=candies).into_par_iter();
    let beginnings = firsts.flat_map(|first| {
        (0..=first.min(candies - first)).into_par_iter().map(move |second| [first, second])
    });
    let periods = |beginning: [u32; 2]| {
        let mut search = Search::new(students);
        search.start[..2].copy_from_slice(&beginning);
        search.hand_out(2, candies - beginning[0] - beginning[1], progress);
        progress.advance(search.unreported);
        search.periods
    };
    beginnings.map(periods).reduce(Periods::new, merge)
}

fn merge(mut all: Periods, more: Periods) -> Periods {
    more.into_iter().for_each(|(period, starts)| *all.entry(period).or_default() += starts);
    all
}

/// Lists the starts that share a beginning, and counts their periods.
struct Search {
    start: Vec<u32>,
    scratch: [Vec<u32>; 3],
    periods: Periods,
    unreported: u64,
}

impl Search {
    fn new(students: usize) -> Self {
        let [start, scratch @ ..] = [(); 4].map(|()| vec![0; students]);
        Self { start, scratch, periods: Periods::new(), unreported: 0 }
    }

    /// Gives the candies that are `left` to the students from `student` on, in every way in which
    /// nobody gets more than the first student.
    fn hand_out(&mut self, student: usize, left: u32, progress: &dyn Progress) {
        if student == self.start.len() {
            return self.count_start(progress);
        }
        let later = self.start.len() - student - 1;
        let most = self.start[0];
        for share in left.saturating_sub(most * later as u32)..=most.min(left) {
            self.start[student] = share;
            self.hand_out(student + 1, left - share, progress);
        }
    }

    fn count_start(&mut self, progress: &dyn Progress) {
        let Some(class) = class_size(&self.start) else { return };
        let period = self.period();
        *self.periods.entry(period).or_default() += class;
        self.unreported += class;
        if self.unreported > STARTS_PER_REPORT {
            progress.advance(std::mem::take(&mut self.unreported));
        }
    }

    /// Finds the period by Brent's method, with a short cut for games that settle.
    fn period(&mut self) -> u64 {
        let [marked, held, after] = &mut self.scratch;
        marked.copy_from_slice(&self.start);
        held.copy_from_slice(&self.start);
        let (mut since_mark, mut interval) = (0, FIRST_INTERVAL);
        loop {
            whistle(held, after);
            since_mark += 1;
            if after == held {
                return 1;
            } else if after == marked {
                return since_mark;
            } else if since_mark == interval {
                marked.copy_from_slice(after);
                (since_mark, interval) = (0, 2 * interval);
            }
            swap(held, after);
        }
    }
}

/// How many starts are turned or mirrored images of this one, if it is the greatest of them.
fn class_size(start: &[u32]) -> Option<u64> {
    let mut symmetries = 0;
    for first in (0..start.len()).filter(|&student| start[student] == start[0]) {
        let turned = start[first..].iter().chain(&start[..first]);
        let mirrored = start[..=first].iter().rev().chain(start[first + 1..].iter().rev());
        for order in [turned.cmp(start), mirrored.cmp(start)] {
            match order {
                Ordering::Greater => return None,
                Ordering::Equal => symmetries += 1,
                Ordering::Less => {}
            }
        }
    }
    Some(2 * start.len() as u64 / symmetries)
}

/// One game, up to the whistle before the amounts first repeat.
pub struct Game {
    pub amounts: Vec<Vec<u32>>,
    pub period: usize,
}

/// Plays one game. Returns None if it takes more than `most` whistles to repeat itself.
pub fn play(start: &[u32], most: usize) -> Option<Game> {
    let mut seen = HashMap::new();
    let (mut amounts, mut held) = (Vec::new(), start.to_vec());
    while amounts.len() <= most {
        if let Some(earlier) = seen.insert(held.clone(), amounts.len()) {
            return Some(Game { period: amounts.len() - earlier, amounts });
        }
        amounts.push(held.clone());
        whistle(&amounts[amounts.len() - 1], &mut held);
    }
    None
}

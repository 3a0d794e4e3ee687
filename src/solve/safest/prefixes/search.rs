//! A depth-first search through the dice of advantage at most t, in lexicographic order.
//!
//! It chooses the number of faces at each height in turn, the greatest number first. That fixes
//! the worth of the height. Three rules drop a prefix, each by naming opponents that would be worth
//! more than n² + t. Their faces never exceed the cap. Their sum may be less than S, because
//! raising faces until it is S loses nothing, and n·cap ≥ S leaves room for that.
//!
//! 1. The *ceiling* of a height is the most that it can be worth, given the opponents whose highest
//!    face it is. Every opponent has a highest face, so this rule alone decides a complete die.
//! 2. An opponent can copy faces that are still to come, whatever they are.
//! 3. Low ceilings force the faces to come upwards, and the sum may not suffice for that.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::table::{TableEntry, WorthTable};
use crate::dice::Frame;
use crate::solve::lanes;

/// With fewer faces to come, trying them all is quicker than the third rule.
const MIN_FACES_FOR_SUM_RULE: i64 = 3;

/// The ascending heights of the lowest faces of a die. All its other faces are higher.
pub(super) type Prefix = Vec<i64>;

/// A height whose count is being chosen.
struct Choice {
    height: i64,
    /// The number of lower faces.
    below: i64,
    /// What the lower faces leave of the sum.
    spare: i64,
    /// The counts that are still to be tried.
    counts: Range<i64>,
}

pub(super) struct Search<C> {
    frame: Frame,
    /// No opponent may be worth more than this, which is n² + t.
    allowed: i64,
    /// All dice of this search start with these faces.
    start: Prefix,
    /// The search yields a prefix as soon as it has this many faces.
    depth: usize,
    prefix: Prefix,
    choices: Vec<Choice>,
    /// Each choice has the table of the heights below its own.
    tables: Vec<WorthTable<C>>,
    simd: Level,
}

impl<C: TableEntry> Search<C> {
    /// Goes through the ways to bring `start` to at least `depth` faces.
    pub fn new(frame: Frame, bound: i64, start: &[i64], depth: usize) -> Self {
        let n = frame.faces as i64;
        let mut search = Self {
            frame,
            allowed: n * n + bound,
            start: start.to_vec(),
            depth,
            prefix: Prefix::new(),
            choices: Vec::new(),
            tables: Vec::new(),
            simd: lanes::detect(),
        };
        search.require_tables(1);
        search.open(0, frame.sum);
        search
    }

    fn require_tables(&mut self, count: usize) {
        while self.tables.len() < count {
            self.tables.push(WorthTable::new(self.frame.faces, self.frame.sum as usize));
        }
    }

    /// Fills `rows` of the table after that of `level`.
    #[inline(always)]
    fn extend(&mut self, level: usize, height: i64, worth: i64, rows: Range<usize>) {
        let (lower, higher) = self.tables.split_at_mut(level + 1);
        higher[0].extend(&lower[level], height as usize, worth, rows);
    }

    #[inline(always)]
    fn find_next(&mut self) -> Option<Prefix> {
        loop {
            let choice = self.choices.last_mut()?;
            let Some(count) = choice.counts.next_back() else {
                self.choices.pop();
                continue;
            };
            let Choice { height, below, spare, .. } = *choice;
            let spare = spare - count * height;
            self.prefix.truncate(below as usize);
            self.prefix.resize((below + count) as usize, height);
            if count == 0 {
                self.leave_empty(height, spare);
            } else if self.place(self.choices.len() - 1, height, 2 * below + count, spare) {
                if self.prefix.len() >= self.depth {
                    return Some(self.prefix.clone());
                }
                self.open(height + 1, spare);
            }
        }
    }

    /// Goes on without a face at `height`. That is the last count to try, so the next choice takes
    /// the place of this one, and there are never more than n tables.
    #[inline(always)]
    fn leave_empty(&mut self, height: i64, spare: i64) {
        self.choices.pop();
        let level = self.choices.len();
        // A height that is worth no more than the one below it is of no use to an opponent.
        if self.prefix.last() == Some(&(height - 1)) {
            if !self.place(level, height, 2 * self.prefix.len() as i64, spare) {
                return;
            }
            self.tables.swap(level, level + 1);
        }
        let one_face_to_come = self.prefix.len() + 1 == self.frame.faces;
        self.open(if one_face_to_come { spare } else { height + 1 }, spare);
    }

    /// Adds `height` to the table of `level`, and says whether the prefix survives.
    #[inline(always)]
    fn place(&mut self, level: usize, height: i64, worth: i64, spare: i64) -> bool {
        let (faces, placed) = (self.frame.faces, self.prefix.len());
        self.require_tables(level + 2);
        if placed == faces {
            // Above the highest face, every height is worth 2n.
            self.extend(level, height, worth, 1..faces);
            let full = 2 * faces as i64;
            return height == self.frame.cap
                || self.tables[level + 1].ceiling(height as usize + 1, full, self.allowed) == full;
        }
        self.extend(level, height, worth, 1..placed + 1);
        if self.copying_wins(&self.tables[level + 1], height, spare) {
            return false;
        }
        self.extend(level, height, worth, placed + 1..faces);
        true
    }

    /// The second rule. After a faces, copies of all the faces to come are worth n² − a². The
    /// opponent raises j of them by one, which gains at least j, as each then beats the face that
    /// it tied with. It takes its other a faces from the table, with j less of the sum.
    #[inline(always)]
    fn copying_wins(&self, table: &WorthTable<C>, height: i64, spare: i64) -> bool {
        let (n, placed) = (self.frame.faces as i64, self.prefix.len() as i64);
        let room = self.allowed - (n * n - placed * placed);
        let sum = (self.frame.sum - spare) as usize;
        let raised = self.fewest_below_cap(height, spare).min(sum);
        let others = &table.row(placed as usize)[sum - raised..=sum];
        // Both terms are at most 2n², so the sum does not wrap.
        others.iter().rev().zip(0..n).any(|(best, gain)| best.as_().wrapping_add(gain) > room)
    }

    /// Only faces below the cap can be raised. If b of the m faces to come are, then their sum
    /// `spare` is at least b·(height + 1) + (m − b)·cap, and that bounds b from below.
    #[inline(always)]
    fn fewest_below_cap(&self, height: i64, spare: i64) -> usize {
        let to_come = (self.frame.faces - self.prefix.len()) as i64;
        let missing = (to_come * self.frame.cap - spare) as usize;
        if missing == 0 { 0 } else { missing.div_ceil((self.frame.cap - height - 1) as usize) }
    }

    /// Starts to choose the count at `height`, among those that leave the faces to come a sum they
    /// can have, and that the first and third rules allow.
    #[inline(always)]
    fn open(&mut self, height: i64, spare: i64) {
        let (n, cap) = (self.frame.faces as i64, self.frame.cap);
        let below = self.prefix.len() as i64;
        let to_come = n - below;
        let table = &self.tables[self.choices.len()];

        // The faces that are left after this height lie from height + 1 to the cap.
        let mut least = (to_come * (height + 1) - spare).max(0);
        let mut most = to_come;
        if height < cap {
            most = most.min((to_come * cap - spare) / (cap - height));
        }
        let mut ceiling = 2 * n;
        if self.prefix.len() < self.start.len() {
            let given = self.start.iter().filter(|&&face| face == height).count() as i64;
            (least, most) = (least.max(given), most.min(given));
        } else if to_come >= MIN_FACES_FOR_SUM_RULE {
            let Some((above, shortfall)) = self.sum_rule(table, height, spare) else { return };
            ceiling = above;
            least = least.max(2 * to_come - shortfall);
        }
        ceiling = table.ceiling(height as usize, ceiling, self.allowed);
        most = most.min(ceiling - 2 * below);
        self.choices.push(Choice { height, below, spare, counts: least..most + 1 });
    }

    /// The third rule. Call 2n − worth the *shortfall* of a height. A face f adds 2 to it at each
    /// height below f, and 1 at f. So the shortfalls from `height` to the cap have a known total,
    /// and each ceiling takes a part of it. As worth never falls, a ceiling holds for all lower
    /// heights too. Returns the lowest ceiling above `height` and the shortfall that is left for
    /// `height` itself, or `None` if the total does not suffice.
    #[inline(always)]
    fn sum_rule(&self, table: &WorthTable<C>, height: i64, spare: i64) -> Option<(i64, i64)> {
        let full = 2 * self.frame.faces as i64;
        let to_come = (self.frame.faces - self.prefix.len()) as i64;
        let mut shortfall = 2 * (spare - to_come * height) + to_come;
        let mut ceiling = full;
        for higher in (height + 1..self.horizon(table, height)).rev() {
            ceiling = table.ceiling(higher as usize, ceiling, self.allowed);
            shortfall -= full - ceiling;
            if shortfall < (higher - height) * (full - ceiling) {
                return None;
            }
        }
        Some((ceiling, shortfall))
    }

    /// The height from which the third rule ignores ceilings, which can only make it drop less. It
    /// is the first above twice the mean that has the full ceiling of 2n, or lies above the cap.
    #[inline(always)]
    fn horizon(&self, table: &WorthTable<C>, height: i64) -> i64 {
        let Frame { faces, sum, cap, .. } = self.frame;
        let full = 2 * faces as i64;
        let mut horizon = height.max(2 * sum / faces as i64) + 1;
        while horizon <= cap && table.ceiling(horizon as usize, full, self.allowed) < full {
            horizon += 1;
        }
        horizon.min(cap + 1)
    }
}

impl<C: TableEntry> Iterator for Search<C> {
    type Item = Prefix;

    fn next(&mut self) -> Option<Prefix> {
        dispatch!(self.simd, _ => self.find_next())
    }
}

//! Finds unbeatable dice by search, without listing the others and without the classification.
//!
//! Two lemmas prune it; `docs/certificate.md` proves them. *Gap:* with three or more faces, a sequence
//! with two zeros in a row is beatable. *Suffix:* each suffix of an unbeatable sequence is
//! unbeatable. So sequences are grown from the top, one count at a time.

use std::iter;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::moves;
use super::reply::is_unbeatable;
use crate::dice::{Sequence, sequence_of_counts};

/// Small moves are tried on this many positions: the new count and the four after it.
const WINDOW: usize = 5;

/// Gives the unbeatable sequences without two zeros in a row: those of one face, then of two, and
/// so on. From three faces on, the gap lemma says that there are no others.
pub struct Search {
    /// Level k holds the sequences of k faces that no small move beats.
    levels: Vec<Vec<Node>>,
    faces: usize,
    rules: Vec<FirstMove>,
}

/// A count before a shorter sequence, which is found in the level of `count` fewer faces.
#[derive(Clone, Copy)]
struct Node {
    count: u32,
    rest: u32,
}

/// A move that involves the first position: the faces that it needs at each position, and its
/// gain for each face there.
struct FirstMove {
    needs: [i64; WINDOW],
    gains: [i64; WINDOW],
}

impl FirstMove {
    fn of(shifts: &moves::Move) -> Self {
        let mut rule = Self { needs: [0; WINDOW], gains: [0; WINDOW] };
        for &(from, to) in shifts {
            rule.needs[from] += 1;
            for (position, gain) in rule.gains.iter_mut().enumerate() {
                *gain += to.cmp(&position) as i64 - from.cmp(&position) as i64;
            }
        }
        rule
    }
}

impl Search {
    pub fn new(most_faces: usize) -> Self {
        let single = (1..=most_faces as u32).map(|count| vec![Node { count, rest: 0 }]);
        let levels = iter::once(Vec::new()).chain(single).collect();
        let moves = moves::small(WINDOW);
        let rules = moves.iter().map(FirstMove::of).filter(|rule| rule.gains[0] != 0).collect();
        Self { levels, faces: 0, rules }
    }

    fn counts_of(&self, mut index: usize) -> impl Iterator<Item = i64> {
        let mut faces = self.faces;
        iter::from_fn(move || {
            let node = self.levels[faces].get(index)?;
            (faces, index) = (faces - node.count as usize, node.rest as usize);
            Some(node.count.into())
        })
    }

    /// The counts x that can stand before `counts` without a small move winning. A move's gain is
    /// linear in x. It either takes faces from the first position, and wins for all large x, or
    /// brings faces there, and wins for all small x.
    fn survivors(&self, counts: &[i64]) -> RangeInclusive<i64> {
        let mut window = [0; WINDOW];
        window[1..].iter_mut().zip(counts).for_each(|(entry, &count)| *entry = count);
        let mut least = i64::from(counts[0] == 0);
        let mut most = (self.levels.len() - 1 - self.faces) as i64;
        for FirstMove { needs, gains } in &self.rules {
            if (1..WINDOW).any(|position| window[position] < needs[position]) {
                continue;
            }
            let rest: i64 = gains.iter().zip(window).map(|(gain, count)| gain * count).sum();
            if gains[0] > 0 {
                most = most.min((-rest).div_euclid(gains[0]).max(needs[0] - 1));
            } else {
                least = least.max(-(-rest).div_euclid(-gains[0]));
            }
            if least > most {
                break;
            }
        }
        least..=most
    }
}

impl Iterator for Search {
    type Item = Vec<Sequence>;

    fn next(&mut self) -> Option<Vec<Sequence>> {
        if self.faces + 1 >= self.levels.len() {
            return None;
        }
        self.faces += 1;
        let (mut found, mut counts) = (Vec::new(), Vec::new());
        // A count of 0 adds no face, so the level grows while it is read.
        let mut index = 0;
        while index < self.levels[self.faces].len() {
            counts.clear();
            counts.extend(self.counts_of(index));
            let sequence = sequence_of_counts(counts.iter().copied());
            if lies_on_a_supporting_line(&counts) || is_unbeatable(sequence.die(0).faces()) {
                for count in self.survivors(&counts) {
                    self.levels[self.faces + count as usize]
                        .push(Node { count: count as u32, rest: index as u32 });
                }
                found.push(sequence);
            }
            index += 1;
        }
        Some(found)
    }
}

/// Whether some rising line is nowhere below f, the score of one face, and meets it at each of the
/// die's own faces. Then no die of the same sum scores more than the die itself, which scores 0.
/// This spares nearly every survivor the knapsack.
fn lies_on_a_supporting_line(counts: &[i64]) -> bool {
    let entries = || counts.iter().copied().chain([0]);
    let rises = || entries().tuple_windows().map(|(here, next)| here + next);
    let (lowest, highest) = (usize::from(counts[0] == 0), counts.len() - 1);
    let run = (highest - lowest).max(1);
    let rise: i64 = rises().skip(lowest).take(run).sum();
    // An excess is the height of f over the line through the lowest face, times `run`.
    let at_zero = lowest as i64 * rise - run as i64 * rises().take(lowest).sum::<i64>();
    let excesses = rises().scan(at_zero, |excess, step| {
        *excess += run as i64 * step - rise;
        Some(*excess)
    });
    let mut heights = iter::once(at_zero).chain(excesses).zip(entries());
    heights.all(|(excess, count)| excess == 0 || (excess < 0 && count == 0))
}

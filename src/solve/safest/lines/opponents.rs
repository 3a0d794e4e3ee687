//! The opponents that are known to a walk: most of their faces are at a or b, and a few are at other
//! heights whose worth is already fixed.

use super::goal::Goal;
use super::line::Line;

/// An opponent has at most this many faces that are not at a or b. Fewer let false candidates
/// through, and more cost the square of their number at each step.
const OTHER_FACES: i64 = 8;

/// The worth where there are no such faces. It stays negative when worths are added to it.
const NONE: i32 = i32::MIN / 2;

/// Row j − 1 and column s hold the greatest known worth of n − j faces with a sum of at most S − s.
#[derive(Clone)]
pub(super) struct Opponents(Vec<Vec<i32>>);

impl Opponents {
    /// The opponents at a and b alone, to be completed by faces below `end`.
    pub fn new(goal: Goal, line: Line, end: usize) -> Self {
        let row = |open: i64| {
            let worth = |sum| line.fill(goal.faces - open, goal.sum - sum);
            (0..open * end as i64).map(|sum| worth(sum).map_or(NONE, |it| it as i32)).collect()
        };
        Self((1..=goal.faces.min(OTHER_FACES)).map(row).collect())
    }

    /// Lets the opponents use `height` too. Only higher faces will complete them.
    pub fn add(&mut self, height: usize, worth: i32) {
        for open in (1..self.0.len()).rev() {
            let (rows, fewer_faces) = self.0.split_at_mut(open);
            let without = &fewer_faces[0][(open + 1) * height..];
            for (best, without) in rows[open - 1][open * height..].iter_mut().zip(without) {
                // A worth is at most 2n², so nothing wraps.
                *best = without.wrapping_add(worth).max(*best);
            }
        }
    }

    /// Lowers the ceilings from `start` on, until no opponent that is completed by faces of one
    /// height is worth too much.
    pub fn lower(&self, goal: Goal, ceilings: &mut [i32], start: usize) {
        for (row, copies) in self.0.iter().zip(1..) {
            let others = row.iter().step_by(copies as usize);
            for (ceiling, others) in ceilings.iter_mut().zip(others).skip(start) {
                let room = goal.allowed as i32 - others;
                if copies * *ceiling > room {
                    *ceiling = room.div_euclid(copies);
                }
            }
        }
    }
}

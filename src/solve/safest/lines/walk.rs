//! Walks through the dice of one line that meet the goal, in lexicographic order.
//!
//! The number of faces is chosen at each height in turn, the greatest first. That fixes the height's
//! worth. If it is close to the line, it gives new opponents, which lower the ceilings to come.

use std::ops::ControlFlow::{self, Break, Continue};
use std::rc::Rc;

use super::endings::{Endings, Place};
use super::{Goal, Line};

const BRANCHES_PER_TICK: u64 = 100;

/// Up to `wanted` dice of the line: the first that come `after` a die, or else the first of all.
/// It calls `tick` when it starts, and then now and again.
pub fn dice(
    goal: Goal,
    line: Line,
    after: Option<&[i64]>,
    wanted: usize,
    tick: &dyn Fn(),
) -> Vec<Vec<i64>> {
    let start = Place { height: 0, below: 0, rest: goal.sum as i32 };
    let mut walk =
        LineWalk { goal, line, heights: vec![], found: vec![], wanted, tick, branches: 0 };
    tick();
    if let Some(guide) = walk.first_guide(start) {
        _ = walk.go_on(start, guide, after);
    }
    walk.found
}

struct LineWalk<'a> {
    goal: Goal,
    line: Line,
    /// The faces that are chosen so far.
    heights: Vec<i64>,
    found: Vec<Vec<i64>>,
    wanted: usize,
    tick: &'a dyn Fn(),
    branches: u64,
}

/// What the faces so far say about those to come.
#[derive(Clone)]
struct Guide {
    endings: Rc<Endings>,
    /// A safe line needs none.
    opponents: Option<Rc<Opponents>>,
}

impl LineWalk<'_> {
    fn first_guide(&self, start: Place) -> Option<Guide> {
        let Self { goal, line, .. } = *self;
        let endings = Rc::new(Endings::new(goal, line, line.ceilings(goal), start)?);
        if line.is_safe(goal) {
            return Some(Guide { endings, opponents: None });
        }
        self.guide_with(Opponents::new(goal, line, endings.ceilings().len()), &endings, start)
    }

    /// The guide from `place` on, unless these opponents leave no ending.
    fn guide_with(&self, opponents: Opponents, old: &Rc<Endings>, place: Place) -> Option<Guide> {
        let mut ceilings = old.ceilings().to_vec();
        opponents.lower(self.goal, &mut ceilings, place.height);
        let endings = match ceilings == old.ceilings() {
            true => old.clone(),
            false => Rc::new(Endings::new(self.goal, self.line, ceilings, place)?),
        };
        Some(Guide { endings, opponents: Some(Rc::new(opponents)) })
    }

    /// Tries every ending from `place` on. `after` is given while the faces so far are its own.
    fn go_on(
        &mut self,
        mut place: Place,
        mut guide: Guide,
        mut after: Option<&[i64]>,
    ) -> ControlFlow<()> {
        self.branches += 1;
        if self.branches.is_multiple_of(BRANCHES_PER_TICK) {
            (self.tick)();
        }
        let n = self.goal.faces as i32;
        while place.below < n {
            let Place { height, below, .. } = place;
            let skipped = after.map(|die| die.partition_point(|&it| it <= height as i64) as i32);
            let most = (guide.endings.ceiling(height) - below).min(skipped.unwrap_or(n));
            for up_to in (below + 1..=most).rev() {
                if let Some((next, guide)) = self.step(place, up_to, &guide) {
                    self.heights.resize(up_to as usize, height as i64);
                    self.go_on(next, guide, after.filter(|_| skipped == Some(up_to)))?;
                    self.heights.truncate(below as usize);
                }
            }
            // An empty height is the last choice, so the recursion is no deeper than n.
            let Some(next) = self.step(place, below, &guide) else { return Continue(()) };
            (place, guide) = next;
            after = after.filter(|_| skipped == Some(below));
        }
        // The guide knows only some of the opponents, so the knapsack has the last word.
        if after.is_none() && (self.line.is_safe(self.goal) || self.goal.is_met_by(&self.heights)) {
            self.found.push(self.heights.clone());
        }
        if self.found.len() < self.wanted { Continue(()) } else { Break(()) }
    }

    /// Goes on to the next height with so many faces `up_to` this one, if some ending has that many.
    fn step(&self, place: Place, up_to: i32, guide: &Guide) -> Option<(Place, Guide)> {
        let Self { goal, line, .. } = *self;
        let (height, worth) = (place.height as i64, place.below + up_to);
        let rest = place.rest - (goal.faces as i32 - up_to);
        let next = Place { height: place.height + 1, below: up_to, rest };
        if line.touch(height).is_some_and(|it| it != i64::from(worth)) || !guide.endings.has(next) {
            return None;
        }
        // A height that is worth no more than the one below it is of no use to an opponent.
        let rises = height == 0 || up_to > place.below || self.heights.ends_with(&[height - 1]);
        match &guide.opponents {
            Some(opponents) if rises && line.is_close(goal, height, worth.into()) => {
                let mut opponents = Opponents::clone(opponents);
                opponents.add(place.height, worth);
                Some((next, self.guide_with(opponents, &guide.endings, next)?))
            }
            _ => Some((next, guide.clone())),
        }
    }
}

/// An opponent has at most this many faces that are not at a or b. Fewer let false candidates
/// through, and more cost the square of their number at each step.
const OTHER_FACES: i64 = 8;

/// The worth where there are no such faces. It stays negative when worths are added to it.
const NONE: i32 = i32::MIN / 2;

/// Row j − 1 and column s hold the greatest known worth of n − j faces with a sum of at most S − s.
#[derive(Clone)]
pub struct Opponents(Vec<Vec<i32>>);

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

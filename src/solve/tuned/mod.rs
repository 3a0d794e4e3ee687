//! The sweep's solver: consecutive dice side by side, one in each lane of a SIMD vector.
//!
//! It works from the die alone. A face's worth is taken as its score plus n, which is
//! 2·(faces below) + (faces equal): from 0 to 2n, so that lanes can be unsigned.

mod advantages;
mod batch;
mod counters;

use fearless_simd::{Level, Simd, dispatch, u8x64, u16x32, u32x16};

pub use self::counters::Answers;
use super::{lanes, reply};
use crate::dice::{Frame, Walk};

/// After an overflow, this many dice are solved in wider lanes. Overflows come in short bursts, so
/// the narrow lanes soon get another try.
const DICE_AFTER_OVERFLOW: usize = 256;

// The rough timings behind the choice between lanes and one die at a time.
const ADVANTAGE_STEPS_PER_NANOSECOND: u64 = 1000;
const COUNTER_STEPS_PER_NANOSECOND: u64 = 200;
const KNAPSACK_SETUP_NANOSECONDS: u64 = 200;

/// What to find out about each die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    Advantages,
    Counters,
}

#[derive(Clone, Copy, Debug)]
pub struct Tuned(pub Level);

impl Tuned {
    /// Uses the instructions that [`lanes::detect`] chooses.
    pub fn detect() -> Self {
        Self(lanes::detect())
    }

    /// Solves `count` dice from where `walk` stands, and leaves it on the next one, or the last.
    pub fn solve(self, walk: &mut Walk, count: usize, want: Want) -> Answers {
        let mut answers = Answers { advantages: Vec::with_capacity(count), counters: Vec::new() };
        let frame = walk.frame();
        if lanes_cost(frame, want) <= single_cost(frame) {
            dispatch!(self.0, simd => in_lanes(simd, walk, count, want, &mut answers));
        }
        for _ in answers.advantages.len()..count {
            let knapsack = reply::by_margin(Frame { floor: 0, ..frame }, walk.heights());
            let (advantage, counter) = match want {
                Want::Advantages => (knapsack.optimum(), Vec::new()),
                Want::Counters => knapsack.first_best(),
            };
            answers.advantages.push(advantage as u32);
            answers.counters.extend(counter);
            walk.advance();
        }
        answers
    }

    /// Estimates the nanoseconds that a die takes.
    pub fn cost(frame: Frame, want: Want) -> u64 {
        lanes_cost(frame, want).min(single_cost(frame)) + frame.faces as u64
    }
}

/// Solves dice in lanes. Each lane width takes over where the narrower one would overflow.
#[inline(always)]
fn in_lanes<S: Simd>(simd: S, walk: &mut Walk, count: usize, want: Want, answers: &mut Answers) {
    match want {
        Want::Advantages => {
            let advantages = &mut answers.advantages;
            while advantages.len() < count {
                advantages::solve::<S, u8x64<S>>(simd, walk, count, advantages);
                let until = count.min(advantages.len() + DICE_AFTER_OVERFLOW);
                advantages::solve::<S, u16x32<S>>(simd, walk, until, advantages);
                advantages::solve::<S, u32x16<S>>(simd, walk, until, advantages);
                if advantages.len() < until {
                    break;
                }
            }
        }
        Want::Counters => {
            counters::solve::<S, u16x32<S>>(simd, walk, count, answers);
            counters::solve::<S, u32x16<S>>(simd, walk, count, answers);
        }
    }
}

/// Estimates the nanoseconds for a die in lanes. Lanes step through every sum, so with few faces
/// and a large sum one die at a time is quicker.
fn lanes_cost(frame: Frame, want: Want) -> u64 {
    let (cap, rungs) = (frame.cap as u64, u64::from(frame.faces.ilog2()));
    let (width, speed) = match want {
        Want::Advantages => (cap, ADVANTAGE_STEPS_PER_NANOSECOND),
        Want::Counters => (frame.sum as u64, COUNTER_STEPS_PER_NANOSECOND),
    };
    cap.saturating_mul(width).saturating_mul(rungs) / speed
}

/// Estimates the nanoseconds for a die that has a knapsack to itself.
fn single_cost(frame: Frame) -> u64 {
    KNAPSACK_SETUP_NANOSECONDS + (frame.faces as u64).pow(4)
}

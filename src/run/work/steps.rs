//! The steps of a sweep that could be wrong. This is the one seam at which tests plant faults.

use std::time::Duration;

use itertools::Itertools;

use crate::claims::{Classification, PUBLISHED};
use crate::dice::{Collective, DiceBox, Die, Histogram, Walk};
use crate::run::plan::Piece;
use crate::solve::boxes::{Boxes, Descent, Explored};
use crate::solve::ilp::{Proposal, ShiftProgram};
use crate::solve::tuned::{Answers, Tuned, Want};

const ILP_TIME_LIMIT: Duration = Duration::from_secs(2);

/// Says whether long work must stop.
type MustStop<'a> = &'a dyn Fn() -> bool;

#[derive(Clone, Copy)]
pub(crate) struct Steps {
    pub list: fn(&Piece) -> Walk,
    pub solve: fn(&mut Walk, usize, Want) -> Answers,
    pub add_up: fn(&Collective, &[u32]) -> Histogram,
    pub explore: fn(&mut Boxes, &DiceBox, MustStop) -> Explored,
    pub descend: fn(&mut Descent, &Die, MustStop) -> Option<u32>,
    pub ilp: fn(&Collective, &Die) -> Proposal,
    pub classification: Classification,
}

impl Steps {
    pub const TRUE: Self = Self {
        list: Piece::walk,
        solve: |walk, count, want| Tuned::detect().solve(walk, count, want),
        add_up,
        explore: |boxes, start, must_stop| boxes.explore(start, must_stop),
        descend: |descent, die, must_stop| descent.advantage_of(die, must_stop),
        ilp: |collective, die| ShiftProgram::new(collective, die).solve(ILP_TIME_LIMIT),
        classification: PUBLISHED,
    };
}

/// Counts the dice of each advantage. No advantage exceeds the number of pairs of faces.
fn add_up(collective: &Collective, advantages: &[u32]) -> Histogram {
    let pairs = collective.faces().pow(2);
    // A counter for every advantage pays only where there are enough dice.
    if pairs <= 16 * advantages.len() {
        let mut dice = vec![0_u64; pairs + 1];
        for &advantage in advantages {
            dice[advantage as usize] += 1;
        }
        (0..).zip(dice).filter(|&(_, dice)| dice > 0).map(|(at, dice)| (at, dice.into())).collect()
    } else {
        let runs = advantages.iter().sorted().dedup_with_count();
        runs.map(|(dice, &advantage)| (advantage, dice as u128)).collect()
    }
}

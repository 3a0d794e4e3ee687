//! The histogram of one collective's advantages, without the files and checkpoints of a sweep.

use std::collections::BTreeMap;
use std::time::Instant;

use num_bigint::BigUint;
use rayon::prelude::*;

use crate::base::Result;
use crate::dice::{Collective, DiceBox, Histogram, Walk, counting};
use crate::solve::boxes::{self, Boxes};
use crate::solve::tuned::{Tuned, Want};
use crate::verify::textbook;

/// A thread lists so many dice at a time, or explores a box for so many milliseconds.
const BLOCK: u64 = 20_000;
const TURN: u128 = 20;

/// How many dice of the collective have each advantage. An advantage that no die has is left out.
///
/// The dice are counted by boxes where that is quicker than listing them, on all of rayon's
/// threads. The natural collective of 20 faces takes seconds, and each face more doubles that.
///
/// ```
/// use counterdice::{Bounds, Collective, advantages};
///
/// let histogram = advantages(&Collective::new(6, 21, Bounds::default())?)?;
/// assert_eq!(histogram.first_key_value(), Some((&2, &3_u32.into())));
/// # Ok::<(), counterdice::Error>(())
/// ```
///
/// # Errors
/// With more than 1,000 faces or 10³⁰ dice, or with more than 10¹⁶ dice that boxes do not suit.
pub fn advantages(collective: &Collective) -> Result<BTreeMap<i64, BigUint>> {
    let frame = collective.frame();
    let size = (frame.faces <= 1000).then(|| counting::wide(frame)).flatten().unwrap_or(u128::MAX);
    let histogram = if size <= 10_u128.pow(30) && boxes::are_quicker(frame, size) {
        count(collective, &Boxes::new(frame).root())?
    } else if size <= 10_u128.pow(16) {
        let blocks = (0..(size as u64).div_ceil(BLOCK)).into_par_iter().map(|block| {
            let (start, mut histogram) = (u128::from(block * BLOCK), Histogram::new());
            let dice = (size - start).min(BLOCK.into()) as usize;
            let mut walk = Walk::at(frame, start);
            let answers = Tuned::detect().solve(&mut walk, dice, Want::Advantages);
            answers.advantages.into_iter().for_each(|it| *histogram.entry(it).or_default() += 1);
            histogram
        });
        blocks.reduce(Histogram::new, add)
    } else {
        bail!(Limit, "{collective} is too large for its advantages");
    };
    let counted: u128 = histogram.values().sum();
    ensure!(counted == size, WrongAnswer, "the counts of {collective} do not add up");
    Ok(histogram.into_iter().map(|(advantage, dice)| (advantage.into(), dice.into())).collect())
}

/// Explores a box for a moment, and shares what is left of it among the threads.
pub fn count(collective: &Collective, dice_box: &DiceBox) -> Result<Histogram> {
    let (mut boxes, began) = (Boxes::new(collective.frame()), Instant::now());
    let explored = boxes.explore(dice_box, || began.elapsed().as_millis() > TURN);
    for (die, advantage) in &explored.witnesses {
        textbook::spot_check(collective, die, *advantage)?;
    }
    let rest = explored.open.par_iter().map(|open| count(collective, open));
    Ok(add(explored.histogram, rest.try_reduce(Histogram::new, |sum, more| Ok(add(sum, more)))?))
}

fn add(mut sum: Histogram, more: Histogram) -> Histogram {
    more.into_iter().for_each(|(advantage, dice)| *sum.entry(advantage).or_default() += dice);
    sum
}

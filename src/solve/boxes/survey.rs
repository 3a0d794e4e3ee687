//! Estimates how many boxes a search will split, from a sample of them.
//!
//! The boxes are taken by their [`breadth`], the broadest first. Of each breadth only some are split,
//! and they stand for all. That is Chen's stratified form of Knuth's estimate. A whole search needs
//! hundreds of samples of each breadth, as a few small boxes hide much of the work.
//!
//! Only the four operations of floating point are used, so every machine finds the same numbers.

use super::search::Boxes;
use super::tighten::total;
use crate::dice::DiceBox;

/// Its multiples spread evenly between whole numbers, as random ones would.
const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;

/// A box that stands for `weight` others.
#[derive(Clone)]
struct Weighted {
    dice_box: DiceBox,
    weight: f64,
}

/// The sample of a search, down to some breadth.
pub(crate) struct Survey {
    /// About how many boxes of that breadth or more the search splits.
    pub boxes: f64,
    pub breadth: u32,
}

/// About how many binary digits the product of the faces' choices has. It never grows from a box to
/// those that it splits into, and it foretells their work better than their number of dice does.
pub(super) fn breadth(dice_box: &DiceBox) -> u32 {
    let choices =
        dice_box.low.iter().zip(&dice_box.high).map(|(low, high)| u64::from(high - low + 1));
    choices.map(|choices| choices.pow(4).ilog2()).sum::<u32>() / 4
}

/// Samples the search below the `open` boxes, until it ends or has more than `most` boxes. There is
/// no survey if it `must_stop` first.
pub(crate) fn survey(
    boxes: &mut Boxes,
    open: &[DiceBox],
    samples: usize,
    most: f64,
    must_stop: impl Fn() -> bool,
) -> Option<Survey> {
    let mut strata = vec![Vec::new(); open.iter().map(breadth).max().unwrap_or(0) as usize + 1];
    for dice_box in open.iter().cloned() {
        strata[breadth(&dice_box) as usize].push(Weighted { dice_box, weight: 1.0 });
    }
    let mut survey = Survey { boxes: 0.0, breadth: 0 };
    while survey.boxes <= most
        && let Some(stratum) = strata.pop()
    {
        survey.breadth = strata.len() as u32;
        let mut kept = thin_out(stratum, samples, f64::from(survey.breadth) * GOLDEN_RATIO);
        while let Some(Weighted { mut dice_box, weight }) = kept.pop() {
            if must_stop() {
                return None;
            }
            for dice_box in boxes.split(&mut dice_box).1 {
                // A box of the same breadth has no stratum left, and is split in any case.
                let stratum = strata.get_mut(breadth(&dice_box) as usize).unwrap_or(&mut kept);
                stratum.push(Weighted { dice_box, weight });
            }
            survey.boxes += weight;
        }
    }
    Some(survey)
}

/// Keeps at most so many `samples`, evenly spaced by weight, with the same weight in all. The
/// fraction of `offset` says where the spacing starts.
fn thin_out(mut all: Vec<Weighted>, samples: usize, offset: f64) -> Vec<Weighted> {
    if all.len() <= samples {
        return all;
    }
    // Boxes with about the same slack are more alike still, so they are put side by side.
    all.sort_by_cached_key(|sample| total(&sample.dice_box.low));
    let spacing = all.iter().map(|sample| sample.weight).sum::<f64>() / samples as f64;
    let (mut kept, mut passed) = (Vec::new(), spacing * offset.fract());
    for Weighted { dice_box, weight } in all {
        passed += weight;
        let weight = (passed / spacing).floor() * spacing;
        if weight > 0.0 {
            passed -= weight;
            kept.push(Weighted { dice_box, weight });
        }
    }
    kept
}

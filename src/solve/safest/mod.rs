//! Proposes the dice whose advantage is at most a bound t, without listing their collective.
//!
//! Against a die of n faces, a face of height v is *worth* w(v): twice the faces below it, plus those
//! equal to it. An opponent's score is the worth of its faces less n², so the advantage is at most t
//! exactly when no opponent is worth more than n² + t.
//!
//! The search by [`lines`] reaches a thousand faces. That by [`prefixes`] grows by half with each
//! face, but it is the quicker one where the lines are about as many as the dice.

mod lines;
mod meter;
mod prefixes;

use std::sync::atomic::Ordering::Relaxed;

use itertools::Either;

use self::meter::Meter;
use crate::base::{Progress, Silent};
use crate::dice::Frame;

/// Dice with so few faces each have a line to themselves.
const FEW_FACES: usize = 3;

/// Up to this sum the search by prefixes is the quicker one from the bound n on. With a larger sum
/// it takes over only at 4n, where the first die would wait for millions of lines.
const SMALL_SUM: i64 = 600;

/// The least advantage, and the heights of a die that has it.
pub(crate) fn least(frame: Frame, progress: &dyn Progress) -> (i64, Vec<i64>) {
    if !suits_prefixes(frame, 0) {
        return lines::least(frame, progress);
    }
    let first_die = |bound| Some((bound, prefixes::dice(frame, bound, progress).next()?));
    (0..).find_map(first_die).expect("a frame has a die")
}

/// The heights of the dice of advantage at most `bound`, in lexicographic order.
pub(crate) fn dice(
    frame: Frame,
    bound: i64,
    progress: &dyn Progress,
) -> impl Iterator<Item = Vec<i64>> {
    // No score is greater than n².
    let bound = bound.min(frame.faces.pow(2) as i64);
    // With few faces the subtrees are small and even, and measure the work better than steps do.
    let (subtrees, meter): (&dyn Progress, _) = match frame.faces <= FEW_FACES {
        true => (progress, Meter::new(&Silent)),
        false => (&Silent, Meter::new(progress)),
    };
    let dice = match suits_prefixes(frame, bound) {
        true => Either::Left(prefixes::dice(frame, bound, subtrees)),
        false => Either::Right(lines::dice(frame, bound, meter.clone())),
    };
    dice.zip(1..).map(move |(die, given)| {
        meter.found.fetch_max(given, Relaxed);
        meter.step();
        die
    })
}

fn suits_prefixes(frame: Frame, bound: i64) -> bool {
    let loose = frame.faces as i64 * if frame.sum <= SMALL_SUM { 1 } else { 4 };
    // A sum of 0 leaves no height above the mean, and so no line.
    frame.sum == 0 || frame.faces <= FEW_FACES || bound >= loose && prefixes::fits_in_memory(frame)
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    struct Stages(Mutex<Vec<String>>);

    impl Progress for Stages {
        fn stage(&self, things: &str, _: u64, _: u64) {
            self.0.lock().unwrap().push(things.into());
        }
    }

    #[test]
    fn progress_tells_the_dice_found_so_far_by_lines_and_by_prefixes() {
        for bound in [11, 12] {
            let stages = Stages(Mutex::default());
            let all = dice(Frame::new(12, 78, 0, 78).unwrap(), bound, &stages).count();
            let found = |things: String| -> Option<usize> {
                things.split_once('(')?.1.split_once(' ')?.0.replace(',', "").parse().ok()
            };
            let told: Vec<_> =
                stages.0.into_inner().unwrap().into_iter().filter_map(found).collect();
            let most = told.into_iter().max().unwrap();
            assert!(0 < most && (all - 1000..=all).contains(&most), "{most} of {all}");
        }
    }
}

//! One die's best replies, as knapsacks.

use super::Knapsack;
use crate::dice::Frame;

/// The knapsack in which a face is worth `per_win` for each of the ascending `faces` below it, and
/// loses `per_loss` for each above it.
pub(crate) fn weighted(frame: Frame, faces: &[i64], per_win: i64, per_loss: i64) -> Knapsack<i64> {
    Knapsack::new(frame, faces.iter().flat_map(|&face| [face, face + 1]), |face| {
        let wins = faces.partition_point(|&other| other < face);
        let losses = faces.len() - faces.partition_point(|&other| other <= face);
        per_win * wins as i64 - per_loss * losses as i64
    })
}

/// The knapsack whose optimum is the advantage against `faces`.
pub(crate) fn by_margin(frame: Frame, faces: &[i64]) -> Knapsack<i64> {
    weighted(frame, faces, 1, 1)
}

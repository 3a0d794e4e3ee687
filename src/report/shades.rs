//! A shade for each least advantage on a map.

use itertools::Itertools;
use plotters::prelude::*;

use super::legend::Symbol;

/// The shades of positive advantages that can be told apart.
const MAX_SHADES: usize = 20;

/// The shades run from light to dark, so that they keep their order in grey.
const SCALE: [[u8; 3]; 6] = [
    [255, 245, 190],
    [180, 222, 178],
    [105, 190, 190],
    [50, 140, 190],
    [40, 85, 160],
    [15, 35, 95],
];

/// The least and the greatest advantage of each shade. The first is for 0 alone.
pub(super) struct Shades(Vec<(u32, u32)>);

impl Shades {
    pub fn of(advantages: impl Iterator<Item = u32>) -> Self {
        let all = advantages.sorted().dedup().collect_vec();
        let positive = all.strip_prefix(&[0]).unwrap_or(&all);
        let groups = positive.chunks(positive.len().div_ceil(MAX_SHADES).max(1));
        let zero = (!all.is_empty()).then_some((0, 0));
        Self(
            zero.into_iter()
                .chain(groups.map(|group| (group[0], group[group.len() - 1])))
                .collect(),
        )
    }

    pub fn are_shared(&self) -> bool {
        self.0.iter().any(|(from, to)| from < to)
    }

    /// The shade of one of the advantages, and whether it is dark.
    pub fn of_value(&self, advantage: u32) -> (RGBColor, bool) {
        let place = self.0.partition_point(|&(_, to)| to < advantage);
        let (stretches, steps) = (SCALE.len() - 1, self.0.len().max(SCALE.len()) - 1);
        let (from, part) = (place * stretches / steps, place * stretches % steps);
        let [from, to] = [from, stretches.min(from + 1)].map(|at| SCALE[at].map(usize::from));
        let mut mixed =
            [0, 1, 2].map(|at| ((from[at] * (steps - part) + to[at] * part) / steps) as u8);
        // Among many shades, neighbours are told apart by more red in every other one.
        if steps > 2 * stretches - 2 && place % 2 == 1 {
            mixed[0] = mixed[0].saturating_add(70);
        }
        (RGBColor(mixed[0], mixed[1], mixed[2]), mixed[1] < 150)
    }

    pub fn entries(&self) -> impl Iterator<Item = (Symbol, String)> {
        self.0.iter().map(|&(from, to)| {
            let text = if from == to { from.to_string() } else { format!("{from}–{to}") };
            (Symbol::Swatch(self.of_value(from).0), text)
        })
    }
}

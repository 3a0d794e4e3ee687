//! The figures that suit the collectives of a run, with their names and captions.

use std::collections::BTreeMap;

use itertools::{Itertools, chain};

use super::distributions::{Distributions, Panel};
use super::figure::Figure;
use super::map::Map;
use super::scope::{self, Cap};
use super::summary::{Subset, Summaries};
use super::trend::Trend;
use crate::base::counted;
use crate::dice::{Collective, Histogram};

/// The most values of `min_face` that each get an overview.
const MAX_LOWER_BOUNDS: usize = 6;
/// The most overviews of single caps. If there would be more, there are none.
const MAX_CAPPED_OVERVIEWS: usize = 12;
/// A run of up to this many collectives gets a panel for each, and a larger one gets a few.
const MAX_PANELS: usize = 12;
const FEW_PANELS: usize = 4;

pub(super) struct Choice<'a> {
    pub summaries: &'a Summaries,
    /// The text of `--max-face`.
    pub caps: Option<&'a str>,
}

impl Choice<'_> {
    /// An overview for each lower bound, and then one for each of its caps if it has several.
    pub fn overviews(&self) -> Vec<Figure> {
        let all = self.summaries.iter().collect_vec();
        let by_min_face = groups(&all, |it| it.bounds().min_face);
        if by_min_face.len() > MAX_LOWER_BOUNDS {
            return vec![self.overview("map".into(), &all)];
        }
        let mut figures = Vec::new();
        for (&min_face, subset) in &by_min_face {
            let from = format!("map-from-{}", scope::slug(&scope::signed(min_face)));
            let name = if by_min_face.len() == 1 { "map" } else { &from };
            figures.push(self.overview(name.into(), subset));

            let by_cap = groups(subset, Cap::rule(subset));
            let has_several = !subset.iter().map(|(it, _)| (it.faces(), it.sum())).all_unique();
            let is_few = by_cap.len() * by_min_face.len() <= MAX_CAPPED_OVERVIEWS;
            if has_several && is_few && by_cap.len() < subset.len() {
                for (cap, subset) in by_cap {
                    let slug = cap.map(Cap::slug).unwrap_or_default();
                    figures.push(self.overview(format!("{from}-to-{slug}"), &subset));
                }
            }
        }
        figures
    }

    fn overview(&self, name: String, subset: &Subset) -> Figure {
        let scope = scope::describe(subset, self.caps);
        if let Some(trend) = Trend::of(subset) {
            let subject = format!("The greatest, mean and least advantage in {scope}.");
            return Figure::new(name, chain([subject], trend.remarks()).join(" "), &trend);
        }
        let map = Map::of(subset);
        let subject = if map.is_shaded() { "The least advantage" } else { "The unbeatable dice" };
        let mut sentences = vec![format!("{subject} in {scope}.")];
        if !subset.iter().map(|(it, _)| (it.faces(), it.spare())).all_unique() {
            sentences.push("Collectives that differ only in their bounds share a cell.".into());
        }
        Figure::new(name, chain(sentences, map.remarks()).join(" "), &map)
    }

    /// The collectives that get a panel. In a large run they are the largest with some numbers of
    /// faces, or else of all, evenly spaced down from the last.
    pub fn with_panels(&self) -> Vec<Collective> {
        let all = self.summaries.iter().collect_vec();
        if all.len() <= MAX_PANELS {
            return self.summaries.keys().copied().collect();
        }
        let by_faces = all.chunk_by(|one, next| one.0.faces() == next.0.faces());
        let largest = by_faces.flat_map(|own| own.iter().max_by_key(|it| &it.1.advantages.dice));
        let largest = largest.copied().collect_vec();
        let among = if largest.len() < FEW_PANELS { all } else { largest };
        (1..=FEW_PANELS).map(|panel| *among[panel * among.len() / FEW_PANELS - 1].0).collect()
    }

    /// Figures with about equally many panels.
    pub fn distributions(&self, histograms: &BTreeMap<Collective, Histogram>) -> Vec<Figure> {
        let all = self.summaries.iter().collect_vec();
        let panel = |(collective, histogram)| Panel {
            title: scope::title(collective, &all),
            faces: collective.faces() as u32,
            histogram,
        };
        let panels = histograms.iter().map(panel).collect_vec();
        let caption = match &panels[..] {
            [only] => format!(
                "The dice of each advantage in {}, as a share and on a logarithmic scale. For \
                 {:.0}% of them the advantage is divisible by {}.",
                scope::describe(&all, self.caps),
                only.percent_of_multiples(),
                only.faces
            ),
            _ => format!(
                "The number of dice of each advantage, on a logarithmic scale, in {}{}.",
                match panels.len() < all.len() {
                    true =>
                        format!("{} of {}: ", panels.len(), counted(all.len() as u64, "collective")),
                    false => String::new(),
                },
                scope::describe(&all, self.caps)
            ),
        };
        let count = panels.len().div_ceil(Distributions(&panels).room());
        let figure = |(number, own): (usize, &[Panel])| match number {
            1 => Figure::new("advantages".into(), caption.clone(), &Distributions(own)),
            _ => Figure::new(
                format!("advantages-{number}"),
                format!("{caption} Continued."),
                &Distributions(own),
            ),
        };
        (1..).zip(panels.chunks(panels.len().div_ceil(count))).map(figure).collect()
    }
}

fn groups<'a, K: Ord, T: Copy>(
    subset: &[(&'a Collective, T)],
    key: impl Fn(&Collective) -> K,
) -> BTreeMap<K, Vec<(&'a Collective, T)>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &(collective, summary) in subset {
        groups.entry(key(collective)).or_default().push((collective, summary));
    }
    groups
}

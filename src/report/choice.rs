//! The figures that suit the collectives of a run, with their names and captions.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::distributions::{Distributions, PANELS_PER_FIGURE, Panel};
use super::figure::Figure;
use super::map::Map;
use super::scope::{self, Cap};
use super::summary::{Subset, Summaries};
use super::trend::Trend;
use crate::base::grouped;
use crate::dice::{Collective, Histogram};

/// The most values of `min_face` that each get an overview.
const MAX_LOWER_BOUNDS: usize = 6;
/// The most overviews of single caps. If there would be more, there are none.
const MAX_CAPPED_OVERVIEWS: usize = 12;
/// The most collectives whose distributions are drawn.
const MAX_PANELS: usize = 20 * PANELS_PER_FIGURE;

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
            let mut caption = format!("The least, mean and greatest advantage in {scope}.");
            if trend.is_pooled {
                caption += " Collectives with equally many faces are taken together.";
            }
            caption += if trend.shows_values() {
                " Means are rounded."
            } else {
                " The table of collectives has the values."
            };
            return Figure::new(name, caption, &trend);
        }
        let map = Map::of(subset);
        let subject = if map.is_shaded() { "The least advantage" } else { "The unbeatable dice" };
        let mut caption = format!("{subject} in {scope}.");
        if !subset.iter().map(|(it, _)| (it.faces(), it.spare())).all_unique() {
            caption += " Collectives that differ only in their bounds share a cell.";
        }
        if let Some(remark) = map.remark_on_cells() {
            caption += &format!(" {remark}");
        }
        Figure::new(name, caption, &map)
    }

    /// The collectives that get a panel. Too many are thinned evenly, from the first to the last.
    pub fn with_panels(&self) -> Vec<Collective> {
        let all = self.summaries.keys().copied().collect_vec();
        if all.len() <= MAX_PANELS {
            return all;
        }
        (0..MAX_PANELS).map(|panel| all[panel * (all.len() - 1) / (MAX_PANELS - 1)]).collect()
    }

    /// Figures with equally many panels, ordered by lower bound and cap, and then as the tables are.
    pub fn distributions(&self, histograms: &BTreeMap<Collective, Histogram>) -> Vec<Figure> {
        let all = self.summaries.iter().collect_vec();
        let drawn = all.iter().copied().filter(|(it, _)| histograms.contains_key(it)).collect_vec();
        let cap_of = Cap::rule(&all);
        let mut series =
            groups(&drawn, |it| (it.bounds().min_face, cap_of(it))).into_values().collect_vec();
        if series.len() > MAX_LOWER_BOUNDS || drawn.len() <= PANELS_PER_FIGURE {
            series = vec![series.concat()];
        }
        let mut figures = Vec::new();
        for series in &series {
            let per_figure = series.len().div_ceil(series.len().div_ceil(PANELS_PER_FIGURE).max(1));
            for subset in series.chunks(per_figure.max(1)) {
                let panel = |(collective, _): &(&Collective, _)| Panel {
                    title: scope::title(collective, &all),
                    histogram: &histograms[collective],
                };
                let name = match figures.len() {
                    0 => "advantages".into(),
                    earlier => format!("advantages-{}", earlier + 1),
                };
                let is_whole =
                    subset.len() == 1 || drawn.len() == all.len() && is_closed(subset, series);
                let some = if is_whole { "" } else { "some of " };
                let mut caption = format!(
                    "The number of dice of each advantage, on a logarithmic scale, in {some}{}.",
                    scope::describe(subset, self.caps)
                );
                if drawn.len() < all.len() {
                    let [drawn, all] = [drawn.len(), all.len()].map(grouped);
                    caption += &format!(" Only {drawn} of the run's {all} collectives are drawn.");
                }
                let drawing = Distributions(subset.iter().map(panel).collect());
                figures.push(Figure::new(name, caption, &drawing));
            }
        }
        figures
    }
}

/// Whether `subset` has all of the `series` that lie within its ranges of faces and sums.
fn is_closed(subset: &Subset, series: &Subset) -> bool {
    let is_within = |collective: &Collective, of: fn(&Collective) -> i64| {
        let values = || subset.iter().map(|(it, _)| of(it));
        (values().min()..=values().max()).contains(&Some(of(collective)))
    };
    let within = series
        .iter()
        .filter(|(it, _)| is_within(it, |it| it.faces() as i64) && is_within(it, Collective::sum));
    within.count() == subset.len()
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

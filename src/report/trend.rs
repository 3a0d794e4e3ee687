//! The greatest and the mean advantage against the one thing that varies, above the least.

use std::collections::BTreeMap;

use itertools::Itertools;
use plotters::prelude::*;

use super::blocks::Blocks;
use super::figure::{Area, Axis, Drawing, Drawn, INK, PALE, draw_axes, number, origin};
use super::legend::{Legend, Symbol};
use super::summary::{Overview, Subset};
use crate::dice::Collective;

const PANEL_HEIGHT: u32 = 290;
/// With more points than this, only the lines are drawn.
const MAX_SYMBOLS: usize = 600;
/// An axis up to this advantage has a rule at each whole number.
const MAX_RULES: u32 = 30;
const RULE: RGBColor = RGBColor(228, 228, 228);
/// This share of each axis is left free at either end.
const SPARE: f64 = 0.04;

struct Series {
    name: &'static str,
    symbol: Symbol,
    height: fn(&Overview) -> f64,
}

const SERIES: [Series; 3] = [
    Series { name: "greatest", symbol: Symbol::Up, height: |it| it.greatest.into() },
    Series { name: "mean", symbol: Symbol::Disc(INK), height: Overview::mean },
    Series { name: "least", symbol: Symbol::Down, height: |it| it.least.unwrap_or(0).into() },
];

/// What can stand on the x axis.
#[derive(Clone, Copy)]
struct Across {
    title: &'static str,
    of: fn(&Collective) -> i64,
}

const FACES: Across = Across { title: "faces", of: |it| it.faces() as i64 };
const OTHERS: [Across; 3] = [
    Across { title: "sum", of: Collective::sum },
    Across { title: "lower bound", of: |it| it.bounds().min_face },
    Across { title: "cap", of: |it| it.bounds().highest() },
];

pub(super) struct Trend {
    title: &'static str,
    points: BTreeMap<i64, Overview>,
    /// Whether some point stands for several collectives.
    is_pooled: bool,
}

impl Trend {
    /// There is none if the collectives need two axes, or their advantages are not known.
    pub fn of(subset: &Subset) -> Option<Self> {
        let varies = |across: &Across| !subset.iter().map(|(it, _)| (across.of)(it)).all_equal();
        let has_one_sum = subset.iter().map(|(it, _)| (it.faces(), it.bounds())).all_unique();
        let across = match OTHERS.into_iter().filter(varies).exactly_one() {
            _ if subset.iter().any(|(_, summary)| summary.least.is_none()) => return None,
            Ok(other) if !varies(&FACES) => other,
            _ if has_one_sum => FACES,
            _ => return None,
        };
        let mut points = BTreeMap::<_, Overview>::new();
        for (collective, summary) in subset {
            points.entry((across.of)(collective)).or_default().merge(summary);
        }
        Some(Self { title: across.title, is_pooled: points.len() < subset.len(), points })
    }

    /// Sentences for the caption, on whatever is merged.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let pooled = "Collectives with equally many faces are taken together.";
        let dense = "The points are too many to mark; each line passes through all their extremes.";
        let remarks = [(self.is_pooled, pooled), (self.points.len() > MAX_SYMBOLS, dense)];
        remarks.into_iter().filter(|it| it.0).map(|it| it.1.into())
    }

    fn top(&self, series: &Series) -> f64 {
        self.points.values().map(series.height).fold(1.0, f64::max)
    }

    fn draw_panel<B: DrawingBackend>(
        &self,
        area: &Area<B>,
        panel: &Area<B>,
        (title, series): (&str, &[Series]),
    ) -> Drawn<B> {
        let (first, last) = self.points.keys().copied().minmax().into_option().unwrap_or_default();
        let place = |at: i64| (at - origin(first)) as f64;
        let margin = if first == last { 1.0 } else { (place(last) - place(first)) * SPARE };
        let across = place(first) - margin..place(last) + margin;
        let top = self.top(&series[0]);
        // Labels of one width keep the panels in line.
        let width = number((self.top(&SERIES[0]) * (1.0 + SPARE)) as i64).len();
        let x = Axis {
            title: self.title,
            range: across.clone(),
            label: &|at| number(at + origin(first)),
        };
        let y = Axis {
            title,
            range: -top * SPARE..top * (1.0 + SPARE),
            label: &|advantage| format!("{:>width$}", number(advantage)),
        };
        let chart = draw_axes(panel, x, y)?;
        for height in (0..=top as u32).filter(|_| top as u32 <= MAX_RULES).map(f64::from) {
            let ends = [(across.start, height), (across.end, height)];
            chart.plotting_area().draw(&PathElement::new(ends, RULE))?;
        }
        let radius = (300 / self.points.len()).clamp(1, 4) as i32;
        for series in series {
            let pixel = |(&at, summary): (&i64, &Overview)| {
                chart.backend_coord(&(place(at), (series.height)(summary)))
            };
            let pixels = self.points.iter().map(pixel).collect_vec();
            area.draw(&PathElement::new(thinned(&pixels), PALE.stroke_width(2)))?;
            for &pixel in pixels.iter().filter(|_| pixels.len() <= MAX_SYMBOLS) {
                series.symbol.draw(area, pixel, radius)?;
            }
        }
        Ok(())
    }
}

fn legend() -> Legend {
    Legend::default().with(None, SERIES.map(|series| (series.symbol, series.name)))
}

impl Drawing for Trend {
    fn height(&self) -> u32 {
        2 * PANEL_HEIGHT + legend().height()
    }

    fn draw<B: DrawingBackend>(&self, area: &Area<B>, _: &mut Blocks) -> Drawn<B> {
        let (upper, rest) = area.split_vertically(PANEL_HEIGHT);
        let (lower, below) = rest.split_vertically(PANEL_HEIGHT);
        self.draw_panel(area, &upper, ("advantage", &SERIES[..2]))?;
        self.draw_panel(area, &lower, ("least advantage", &SERIES[2..]))?;
        legend().draw(&below)
    }
}

/// Keeps the top and the bottom of each column of pixels, so that TeX can hold the line.
fn thinned(pixels: &[(i32, i32)]) -> Vec<(i32, i32)> {
    let mut kept = Vec::new();
    for column in pixels.chunk_by(|one, next| one.0 == next.0) {
        if let Some((top, bottom)) = column.iter().copied().minmax().into_option() {
            kept.extend([bottom, top]);
        }
    }
    kept.dedup();
    kept
}

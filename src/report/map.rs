//! The map of faces against sum, shaded by least advantage and marked where dice are unbeatable.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use itertools::Itertools;
use plotters::prelude::*;

use super::figure::{Area, Axis, Drawing, Drawn, PLOT_HEIGHT, draw_axes, number, origin};
use super::legend::{Legend, Symbol};
use super::summary::{Kind, Subset, Summary};
use crate::base::grouped;
use crate::dice::Collective;

/// The most cells along each axis. Beyond, neighbouring collectives share a cell.
const MAX_COLUMNS: i64 = 75;
const MAX_ROWS: i64 = 45;

const MIN_MARK_RADIUS: i32 = 3;
const MAX_MARK_RADIUS: i32 = 6;

/// The shades run from light to dark, so that they keep their order in grey.
const SHADES: [RGBColor; 6] = [
    RGBColor(255, 245, 190),
    RGBColor(180, 222, 178),
    RGBColor(105, 190, 190),
    RGBColor(50, 140, 190),
    RGBColor(40, 85, 160),
    RGBColor(15, 35, 95),
];

/// Equal stretches of the integers along one axis.
struct Bins {
    least: i64,
    width: i64,
    count: i64,
}

impl Bins {
    fn covering(values: impl Iterator<Item = i64>, most: i64) -> Self {
        let (least, greatest) = values.minmax().into_option().unwrap_or_default();
        let width = (greatest - least) / most + 1;
        Self { least, width, count: (greatest - least) / width + 1 }
    }

    fn of(&self, value: i64) -> i64 {
        (value - self.least) / self.width
    }

    /// The position at which a bin begins.
    fn edge(&self, bin: i64) -> f64 {
        (self.least - origin(self.least) + bin * self.width) as f64 - 0.5
    }

    /// The range of the axis. Very few bins get an empty one on either side.
    fn range(&self) -> Range<f64> {
        const FEW: i64 = 4;
        let margin = if self.count < FEW { 1 } else { 0 };
        self.edge(-margin)..self.edge(self.count + margin)
    }
}

pub(super) struct Map {
    title: &'static str,
    columns: Bins,
    rows: Bins,
    cells: BTreeMap<(i64, i64), Summary>,
}

impl Map {
    /// Collectives with different lower bounds are compared by their sums above those.
    pub fn of(subset: &Subset) -> Self {
        let (title, across): (_, fn(&Collective) -> i64) =
            if subset.iter().map(|(it, _)| it.bounds().min_face).all_equal() {
                ("sum", Collective::sum)
            } else {
                ("sum above the lowest faces", Collective::spare)
            };
        let columns = Bins::covering(subset.iter().map(|(it, _)| across(it)), MAX_COLUMNS);
        let rows = Bins::covering(subset.iter().map(|(it, _)| it.faces() as i64), MAX_ROWS);
        let mut cells = BTreeMap::<_, Summary>::new();
        for (collective, summary) in subset {
            let column = columns.of(across(collective));
            let row = rows.of(collective.faces() as i64);
            cells.entry((column, row)).or_default().merge(summary);
        }
        Self { title, columns, rows, cells }
    }

    pub fn is_shaded(&self) -> bool {
        self.cells.values().any(|summary| summary.least.is_some())
    }

    /// A sentence for the caption, if neighbours share a cell.
    pub fn remark_on_cells(&self) -> Option<String> {
        let sides = [(self.columns.width, "sums"), (self.rows.width, "numbers of faces")];
        let wide = sides.iter().filter(|(width, _)| *width > 1);
        let sides =
            wide.map(|(width, things)| format!("{} {things}", grouped(width))).join(" and ");
        (!sides.is_empty()).then(|| format!("A cell stands for {sides}."))
    }

    /// The least and greatest advantage of each shade. The first shade is for 0 alone, and the
    /// others share the advantages that occur equally.
    fn classes(&self) -> Vec<(u32, u32)> {
        let positive = self
            .cells
            .values()
            .filter_map(|summary| summary.least.filter(|&least| least > 0))
            .sorted()
            .dedup()
            .collect_vec();
        let per_shade = positive.len().div_ceil(SHADES.len() - 1).max(1);
        let mut classes = vec![(0, 0)];
        for group in positive.chunks(per_shade) {
            classes.push((group[0], group[group.len() - 1]));
        }
        classes
    }

    fn legend(&self) -> Legend {
        let mut shades = Vec::new();
        if self.is_shaded() {
            for ((from, to), shade) in self.classes().into_iter().zip(SHADES) {
                let text = if from == to { from.to_string() } else { format!("{from}–{to}") };
                shades.push((Symbol::Swatch(shade), text));
            }
        }
        let kinds: BTreeSet<&Kind> = self.cells.values().flat_map(|cell| &cell.kinds).collect();
        Legend::default()
            .with(Some("least advantage:"), shades)
            .with(Some("unbeatable dice:"), kinds.into_iter().map(|&kind| mark(kind)))
    }
}

impl Drawing for Map {
    fn height(&self) -> u32 {
        PLOT_HEIGHT + self.legend().height()
    }

    fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B> {
        let Self { title, columns, rows, cells } = self;
        let (plot, below) = area.split_vertically(PLOT_HEIGHT);
        let x = Axis {
            title,
            range: columns.range(),
            label: &|sum| number(sum + origin(columns.least)),
        };
        let y = Axis { title: "faces", range: rows.range(), label: &number };
        let chart = draw_axes(&plot, x, y)?;

        let (width, height) = chart.plotting_area().dim_in_pixel();
        let cell_size = (i64::from(width) / columns.count).min(i64::from(height) / rows.count);
        let radius = (cell_size as i32 / 2).clamp(MIN_MARK_RADIUS, MAX_MARK_RADIUS);
        let classes = self.classes();
        for (&(column, row), summary) in cells {
            let (left, top) = chart.backend_coord(&(columns.edge(column), rows.edge(row + 1)));
            let (right, bottom) = chart.backend_coord(&(columns.edge(column + 1), rows.edge(row)));
            if let Some(least) = summary.least
                && let Some(class) = classes.iter().position(|&(_, to)| least <= to)
            {
                area.draw(&Rectangle::new([(left, top), (right, bottom)], SHADES[class].filled()))?;
            }
            for &kind in &summary.kinds {
                mark(kind).0.draw(area, ((left + right) / 2, (top + bottom) / 2), radius)?;
            }
        }
        self.legend().draw(&below)
    }
}

fn mark(kind: Kind) -> (Symbol, &'static str) {
    match kind {
        Kind::TwoFaced => (Symbol::Ring, "two-faced"),
        Kind::Sporadic => (Symbol::Plus, "sporadic"),
        Kind::Growing => (Symbol::Up, "⟨A,1,A+1⟩"),
        Kind::Alternating => (Symbol::Dot, "alternating"),
        Kind::Unlisted => (Symbol::Cross, "in no family"),
        Kind::Capped => (Symbol::Diamond, "under the cap"),
    }
}

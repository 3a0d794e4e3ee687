//! The map of faces against sum, shaded by least advantage and marked where dice are unbeatable.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use itertools::Itertools;
use plotters::prelude::*;

use super::figure::{Area, Axis, Drawing, Drawn, Figure, INK, Legend, draw_axes};
use crate::base::grouped;
use crate::dice::Collective;

/// More values of `min_face` than this share one map.
const MAX_MAPS: usize = 6;
/// Beyond these, neighbouring collectives share a cell.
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

/// The symbol for a family of unbeatable dice. The legend lists them in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    TwoFaced,
    Sporadic,
    Growing,
    Alternating,
    Unlisted,
    Capped,
}

/// What the map shows of one collective, or of several that share a cell.
#[derive(Clone, Default)]
struct Spot {
    least_advantage: Option<u32>,
    marks: BTreeSet<Mark>,
}

impl Spot {
    fn merge(&mut self, other: &Self) {
        self.least_advantage = self.least_advantage.into_iter().chain(other.least_advantage).min();
        self.marks.extend(&other.marks);
    }
}

/// The collectives of a run, gathered for one map or several.
#[derive(Default)]
pub(super) struct Maps(BTreeMap<Collective, Spot>);

impl Maps {
    pub fn note_advantage(&mut self, collective: &Collective, least: u32) {
        self.0.entry(*collective).or_default().least_advantage = Some(least);
    }

    pub fn note_unbeatable(&mut self, collective: &Collective, family: Option<&str>) {
        self.0.entry(*collective).or_default().marks.insert(Mark::of(family));
    }

    pub fn figures(&self) -> Vec<Figure> {
        let by_min_face =
            self.0.iter().into_group_map_by(|(collective, _)| collective.bounds().min_face);
        if by_min_face.len() > MAX_MAPS {
            let map =
                Map::new("sum above the lowest faces", self.0.iter().collect(), Collective::spare);
            return vec![Figure::new("map".into(), self.caption("every min_face", &map), &map)];
        }
        let is_alone = by_min_face.len() == 1;
        let mut figures = Vec::new();
        for (min_face, spots) in by_min_face.into_iter().sorted_by_key(|(min_face, _)| *min_face) {
            let name = if is_alone {
                "map".into()
            } else {
                format!("map-from-{}", min_face.to_string().replace('-', "minus-"))
            };
            let map = Map::new("sum", spots, Collective::sum);
            let caption = self.caption(&format!("min_face {min_face}"), &map);
            figures.push(Figure::new(name, caption, &map));
        }
        figures
    }

    fn caption(&self, scope: &str, map: &Map) -> String {
        let is_shaded = self.0.values().any(|spot| spot.least_advantage.is_some());
        let mut caption = if is_shaded {
            format!("The least advantage in each collective, for {scope}")
        } else {
            format!("The collectives with an unbeatable die, for {scope}")
        };
        let same_but_for_cap = |it: &Collective| (it.faces(), it.sum(), it.bounds().min_face);
        if !self.0.keys().map(same_but_for_cap).all_unique() {
            caption += "; a cell joins every max_face";
        }
        if map.columns.width > 1 || map.rows.width > 1 {
            caption += &format!(
                "; a cell stands for {} by {} collectives",
                grouped(map.columns.width),
                grouped(map.rows.width)
            );
        }
        caption
    }
}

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

    /// Positions are measured from here, as floating point cannot tell huge neighbours apart.
    fn origin(&self) -> i64 {
        const HUGE: i64 = 1 << 40;
        if self.least.abs() < HUGE { 0 } else { self.least }
    }

    /// The position at which a bin begins.
    fn edge(&self, bin: i64) -> f64 {
        (self.least - self.origin() + bin * self.width) as f64 - 0.5
    }

    /// The range of the axis. Very few bins get an empty one on either side.
    fn range(&self) -> Range<f64> {
        const FEW: i64 = 4;
        let margin = if self.count < FEW { 1 } else { 0 };
        self.edge(-margin)..self.edge(self.count + margin)
    }
}

struct Map {
    title: &'static str,
    columns: Bins,
    rows: Bins,
    cells: BTreeMap<(i64, i64), Spot>,
}

impl Map {
    fn new(
        title: &'static str,
        spots: Vec<(&Collective, &Spot)>,
        across: fn(&Collective) -> i64,
    ) -> Self {
        let columns =
            Bins::covering(spots.iter().map(|(collective, _)| across(collective)), MAX_COLUMNS);
        let rows =
            Bins::covering(spots.iter().map(|(collective, _)| collective.faces() as i64), MAX_ROWS);
        let mut cells = BTreeMap::<_, Spot>::new();
        for (collective, spot) in spots {
            let column = columns.of(across(collective));
            let row = rows.of(collective.faces() as i64);
            cells.entry((column, row)).or_default().merge(spot);
        }
        Self { title, columns, rows, cells }
    }

    /// The least and greatest advantage of each shade. The first shade is for 0 alone, and the
    /// others share the advantages that occur equally.
    fn classes(&self) -> Vec<(u32, u32)> {
        let positive = self
            .cells
            .values()
            .filter_map(|spot| spot.least_advantage.filter(|&least| least > 0))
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

    fn draw_legend<B: DrawingBackend>(&self, mut legend: Legend<B>) -> Drawn<B> {
        if self.cells.values().any(|spot| spot.least_advantage.is_some()) {
            legend.heading("least advantage")?;
            for ((from, to), shade) in self.classes().into_iter().zip(SHADES) {
                let text = if from == to { from.to_string() } else { format!("{from} to {to}") };
                legend.swatch(&text, shade)?;
            }
        }
        let marks: BTreeSet<&Mark> = self.cells.values().flat_map(|spot| &spot.marks).collect();
        if !marks.is_empty() {
            legend.heading("unbeatable dice")?;
        }
        for mark in marks {
            let centre = legend.entry(mark.name())?;
            mark.draw(&legend.area, centre, MAX_MARK_RADIUS)?;
        }
        Ok(())
    }
}

impl Drawing for Map {
    fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B> {
        let Self { title, columns, rows, cells } = self;
        let (plot, legend) = Legend::beside(area);
        let x = Axis {
            title,
            range: columns.range(),
            label: &|sum| (sum + columns.origin()).to_string(),
        };
        let y = Axis { title: "faces", range: rows.range(), label: &|faces| faces.to_string() };
        let chart = draw_axes(&plot, x, y)?;

        let (width, height) = chart.plotting_area().dim_in_pixel();
        let cell_size = (i64::from(width) / columns.count).min(i64::from(height) / rows.count);
        let radius = (cell_size as i32 / 2).clamp(MIN_MARK_RADIUS, MAX_MARK_RADIUS);
        let classes = self.classes();
        for (&(column, row), spot) in cells {
            let (left, top) = chart.backend_coord(&(columns.edge(column), rows.edge(row + 1)));
            let (right, bottom) = chart.backend_coord(&(columns.edge(column + 1), rows.edge(row)));
            if let Some(least) = spot.least_advantage
                && let Some(class) = classes.iter().position(|&(_, to)| least <= to)
            {
                area.draw(&Rectangle::new([(left, top), (right, bottom)], SHADES[class].filled()))?;
            }
            for mark in &spot.marks {
                mark.draw(area, ((left + right) / 2, (top + bottom) / 2), radius)?;
            }
        }
        self.draw_legend(legend)
    }
}

impl Mark {
    /// The mark for a `family` cell, which is empty in a collective with a `max_face`.
    fn of(family: Option<&str>) -> Self {
        match family {
            Some("two_faced") => Self::TwoFaced,
            Some("sporadic") => Self::Sporadic,
            Some("a_1_a_plus_1") => Self::Growing,
            Some("alternating") => Self::Alternating,
            Some(_) => Self::Unlisted,
            None => Self::Capped,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::TwoFaced => "two-faced",
            Self::Sporadic => "sporadic",
            Self::Growing => "A, 1, A+1",
            Self::Alternating => "alternating",
            Self::Unlisted => "in no family",
            Self::Capped => "with a max_face",
        }
    }

    /// The shapes can be told apart without colour, and on top of each other.
    fn draw<B: DrawingBackend>(self, area: &Area<B>, (x, y): (i32, i32), radius: i32) -> Drawn<B> {
        let line = |points: &[(i32, i32)]| {
            let pixels = points.iter().map(|(dx, dy)| (x + dx * radius, y + dy * radius));
            area.draw(&PathElement::new(pixels.collect_vec(), INK))
        };
        match self {
            Self::TwoFaced => area.draw(&Circle::new((x, y), radius, INK)),
            Self::Alternating => area.draw(&Circle::new((x, y), (radius + 1) / 2, INK.filled())),
            Self::Sporadic => {
                line(&[(-1, 0), (1, 0)])?;
                line(&[(0, -1), (0, 1)])
            }
            Self::Unlisted => {
                line(&[(-1, -1), (1, 1)])?;
                line(&[(-1, 1), (1, -1)])
            }
            Self::Growing => line(&[(-1, 1), (0, -1), (1, 1), (-1, 1)]),
            Self::Capped => line(&[(-1, 0), (0, -1), (1, 0), (0, 1), (-1, 0)]),
        }
    }
}

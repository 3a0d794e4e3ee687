//! The map of faces against sum: shaded by least advantage, with the unbeatable collectives marked.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use plotters::prelude::*;

use super::figure::{Area, Axis, Drawing, Drawn, Figure, INK, Legend, frame};
use crate::base::grouped;
use crate::dice::Collective;

/// More values of `min_face` than this share one map.
const MOST_MAPS: usize = 6;
/// Beyond these, neighbouring collectives share a cell.
const MOST_COLUMNS: i64 = 75;
const MOST_ROWS: i64 = 45;

/// From light to dark, so that they keep their order in grey.
const SHADES: [RGBColor; 6] = [
    RGBColor(255, 245, 190),
    RGBColor(180, 222, 178),
    RGBColor(105, 190, 190),
    RGBColor(50, 140, 190),
    RGBColor(40, 85, 160),
    RGBColor(15, 35, 95),
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    TwoFaced,
    Sporadic,
    Growing,
    Alternating,
    Unlisted,
    Capped,
}

/// Each mark with its `family` cell and its name in the legend.
const MARKS: [(Mark, Option<&str>, &str); 6] = [
    (Mark::TwoFaced, Some("two_faced"), "two-faced"),
    (Mark::Sporadic, Some("sporadic"), "sporadic"),
    (Mark::Growing, Some("a_1_a_plus_1"), "A, 1, A+1"),
    (Mark::Alternating, Some("alternating"), "alternating"),
    (Mark::Unlisted, Some("unlisted"), "in no family"),
    (Mark::Capped, None, "with a max_face"),
];

#[derive(Clone, Default)]
struct Spot {
    least_advantage: Option<u32>,
    marks: BTreeSet<Mark>,
}

impl Spot {
    fn absorb(&mut self, other: &Self) {
        self.least_advantage = self.least_advantage.into_iter().chain(other.least_advantage).min();
        self.marks.extend(&other.marks);
    }
}

#[derive(Default)]
pub(super) struct Maps(BTreeMap<Collective, Spot>);

impl Maps {
    pub fn note_advantage(&mut self, collective: &Collective, least: u32) {
        self.0.entry(*collective).or_default().least_advantage = Some(least);
    }

    pub fn note_unbeatable(&mut self, collective: &Collective, family: Option<&str>) {
        let mark = MARKS.iter().find(|mark| mark.1 == family).map_or(Mark::Unlisted, |mark| mark.0);
        self.0.entry(*collective).or_default().marks.insert(mark);
    }

    pub fn figures(&self) -> Vec<Figure> {
        let by_min_face =
            self.0.iter().into_group_map_by(|(collective, _)| collective.bounds().min_face);
        let is_shaded = self.0.values().any(|spot| spot.least_advantage.is_some());
        let subject = if is_shaded {
            "The least advantage in each collective"
        } else {
            "The collectives with an unbeatable die"
        };
        let figure = |name: String, scope: String, map: Map| {
            let cell = format!(
                "; a cell stands for {} by {} collectives",
                grouped(map.columns.width),
                grouped(map.rows.width)
            );
            let binned = if map.columns.width.max(map.rows.width) > 1 { &cell } else { "" };
            Figure::new(name, format!("{subject}, for {scope}{binned}"), &map)
        };
        if by_min_face.len() > MOST_MAPS {
            let map =
                Map::new("sum above the lowest faces", self.0.iter().collect(), Collective::spare);
            return vec![figure("map".into(), "every min_face".into(), map)];
        }
        let is_alone = by_min_face.len() == 1;
        let own_map = |(min_face, spots): (i64, _)| {
            let name = if is_alone {
                "map".into()
            } else {
                format!("map-from-{}", min_face.to_string().replace('-', "minus-"))
            };
            figure(name, format!("min_face {min_face}"), Map::new("sum", spots, Collective::sum))
        };
        by_min_face.into_iter().sorted_by_key(|(min_face, _)| *min_face).map(own_map).collect()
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
        if self.least.abs() < 1 << 40 { 0 } else { self.least }
    }

    /// Where a bin begins.
    fn edge(&self, bin: i64) -> f64 {
        (self.least - self.origin() + bin * self.width) as f64 - 0.5
    }

    /// With room to spare around very few bins.
    fn range(&self) -> std::ops::Range<f64> {
        let margin = i64::from(self.count < 4);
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
            Bins::covering(spots.iter().map(|(collective, _)| across(collective)), MOST_COLUMNS);
        let rows = Bins::covering(
            spots.iter().map(|(collective, _)| collective.faces() as i64),
            MOST_ROWS,
        );
        let mut cells = BTreeMap::<_, Spot>::new();
        for (collective, spot) in spots {
            cells
                .entry((columns.of(across(collective)), rows.of(collective.faces() as i64)))
                .or_default()
                .absorb(spot);
        }
        Self { title, columns, rows, cells }
    }

    /// The advantages that each shade stands for: 0, and then the others that occur, in equal groups.
    fn classes(&self) -> Vec<(u32, u32)> {
        let positive = self
            .cells
            .values()
            .filter_map(|spot| spot.least_advantage.filter(|&least| least > 0))
            .sorted()
            .dedup()
            .collect_vec();
        let groups = positive.chunks(positive.len().div_ceil(SHADES.len() - 1).max(1));
        [(0, 0)].into_iter().chain(groups.map(|group| (group[0], group[group.len() - 1]))).collect()
    }
}

impl Drawing for Map {
    fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B> {
        let (plot, mut legend) = Legend::beside(area);
        let (columns, rows, classes) = (&self.columns, &self.rows, self.classes());
        let x = Axis {
            title: self.title,
            range: columns.range(),
            label: &|sum| (sum + columns.origin()).to_string(),
        };
        let chart = frame(
            &plot,
            x,
            Axis { title: "faces", range: rows.range(), label: &|faces| faces.to_string() },
        )?;
        let (width, height) = chart.plotting_area().dim_in_pixel();
        let cell = (i64::from(width) / columns.count).min(i64::from(height) / rows.count);
        let radius = (cell as i32 / 2).clamp(3, 6);
        for (&(column, row), spot) in &self.cells {
            let (left, top) = chart.backend_coord(&(columns.edge(column), rows.edge(row + 1)));
            let (right, bottom) = chart.backend_coord(&(columns.edge(column + 1), rows.edge(row)));
            if let Some(class) = spot
                .least_advantage
                .and_then(|least| classes.iter().position(|class| least <= class.1))
            {
                area.draw(&Rectangle::new([(left, top), (right, bottom)], SHADES[class].filled()))?;
            }

            spot.marks.iter().try_for_each(|mark| {
                mark.draw(area, ((left + right) / 2, (top + bottom) / 2), radius)
            })?;
        }

        if self.cells.values().any(|spot| spot.least_advantage.is_some()) {
            legend.heading("least advantage")?;
            for (&(from, to), shade) in classes.iter().zip(SHADES) {
                legend.swatch(
                    &if from == to { from.to_string() } else { format!("{from} to {to}") },
                    shade,
                )?;
            }
        }
        let used = MARKS
            .iter()
            .filter(|mark| self.cells.values().any(|spot| spot.marks.contains(&mark.0)));
        for (place, (mark, _, name)) in used.enumerate() {
            if place == 0 {
                legend.heading("unbeatable dice")?;
            }
            let centre = legend.entry(name)?;
            mark.draw(&legend.area, centre, 6)?;
        }
        Ok(())
    }
}

impl Mark {
    /// Shapes that can be told apart without colour, and on top of each other.
    fn draw<B: DrawingBackend>(self, area: &Area<B>, (x, y): (i32, i32), r: i32) -> Drawn<B> {
        let line = |points: &[(i32, i32)]| {
            area.draw(&PathElement::new(
                points.iter().map(|(dx, dy)| (x + dx * r, y + dy * r)).collect_vec(),
                INK,
            ))
        };
        match self {
            Self::TwoFaced => area.draw(&Circle::new((x, y), r, INK)),
            Self::Alternating => area.draw(&Circle::new((x, y), (r + 1) / 2, INK.filled())),
            Self::Sporadic => line(&[(-1, 0), (1, 0)]).and_then(|()| line(&[(0, -1), (0, 1)])),
            Self::Unlisted => line(&[(-1, -1), (1, 1)]).and_then(|()| line(&[(-1, 1), (1, -1)])),
            Self::Growing => line(&[(-1, 1), (0, -1), (1, 1), (-1, 1)]),
            Self::Capped => line(&[(-1, 0), (0, -1), (1, 0), (0, 1), (-1, 0)]),
        }
    }
}

//! The least, mean and greatest advantage against the one thing that varies, with their values.

use std::collections::BTreeMap;

use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::figure::{
    Area, Axis, Drawing, Drawn, INK, LINE_HEIGHT, PALE, WIDTH, draw_axes, number, origin,
    text_style, text_width,
};
use super::legend::{Legend, Symbol};
use super::summary::{Subset, Summary};
use crate::base::grouped;
use crate::dice::Collective;

const PLOT_HEIGHT: u32 = 360;
/// The most points of a line that get a symbol.
const MAX_SYMBOLS: usize = 60;
const SYMBOL_RADIUS: i32 = 4;

/// The most blocks of the table of values. A longer table is left out.
const MAX_BLOCKS: usize = 5;
const BLOCK_HEIGHT: u32 = 4 * LINE_HEIGHT + 10;
const TABLE_WIDTH: u32 = 690;
const COLUMN_GAP: u32 = 10;

struct Series {
    name: &'static str,
    symbol: Symbol,
    height: fn(&Summary) -> f64,
    value: fn(&Summary) -> String,
}

const SERIES: [Series; 3] = [
    Series {
        name: "greatest",
        symbol: Symbol::Up,
        height: |it| it.greatest.into(),
        value: |it| grouped(it.greatest),
    },
    Series {
        name: "mean",
        symbol: Symbol::Disc(INK),
        height: Summary::mean,
        value: |it| grouped_decimal(&it.rounded_mean().to_string()),
    },
    Series {
        name: "least",
        symbol: Symbol::Down,
        height: |it| it.least.unwrap_or(0).into(),
        value: |it| grouped(it.least.unwrap_or(0)),
    },
];

fn grouped_decimal(text: &str) -> String {
    text.split_once('.')
        .map_or_else(String::new, |(whole, rest)| format!("{}.{rest}", grouped(whole)))
}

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
    points: BTreeMap<i64, Summary>,
    /// Whether some point stands for several collectives.
    pub is_pooled: bool,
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
        let mut points = BTreeMap::<_, Summary>::new();
        for (collective, summary) in subset {
            points.entry((across.of)(collective)).or_default().merge(summary);
        }
        Some(Self { title: across.title, is_pooled: points.len() < subset.len(), points })
    }

    /// The table of values, or nothing if it would be too long.
    fn values(&self) -> Option<Values> {
        let column = |(&at, summary): (&i64, &Summary)| {
            let [greatest, mean, least] = SERIES.map(|series| (series.value)(summary));
            [number(at), greatest, mean, least]
        };
        let columns = self.points.iter().map(column).collect_vec();
        let [greatest, mean, least] = SERIES.map(|series| series.name);
        let names = [self.title, greatest, mean, least];
        let names_width = names.map(text_width).into_iter().max()?;
        let column_width =
            columns.iter().flatten().map(|text| text_width(text)).max()? + COLUMN_GAP;
        let blocks = columns.len().div_ceil(((TABLE_WIDTH - names_width) / column_width) as usize);
        let per_block = columns.len().div_ceil(blocks);
        (blocks <= MAX_BLOCKS).then_some(Values {
            names,
            columns,
            per_block,
            names_width,
            column_width,
        })
    }

    pub fn shows_values(&self) -> bool {
        self.values().is_some()
    }
}

fn legend() -> Legend {
    Legend::default().with(None, SERIES.map(|series| (series.symbol, series.name)))
}

impl Drawing for Trend {
    fn height(&self) -> u32 {
        PLOT_HEIGHT + legend().height() + self.values().map_or(0, |values| values.height())
    }

    fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B> {
        /// This share of each axis is left free at either end.
        const SPARE: f64 = 0.04;
        let (plot, below) = area.split_vertically(PLOT_HEIGHT);
        let (first, last) = self.points.keys().copied().minmax().into_option().unwrap_or_default();
        let origin = origin(first);
        let place = |at: i64| (at - origin) as f64;
        let margin = if first == last { 1.0 } else { (place(last) - place(first)) * SPARE };
        let top = f64::from(self.points.values().map(|it| it.greatest).fold(1, u32::max));
        let x = Axis {
            title: self.title,
            range: place(first) - margin..place(last) + margin,
            label: &|at| number(at + origin),
        };
        let y =
            Axis { title: "advantage", range: -top * SPARE..top * (1.0 + SPARE), label: &number };
        let chart = draw_axes(&plot, x, y)?;
        for series in SERIES {
            let pixel = |(&at, summary): (&i64, &Summary)| {
                chart.backend_coord(&(place(at), (series.height)(summary)))
            };
            let pixels = self.points.iter().map(pixel).collect_vec();
            area.draw(&PathElement::new(thinned(&pixels), PALE.stroke_width(2)))?;
            for &pixel in pixels.iter().step_by(pixels.len().div_ceil(MAX_SYMBOLS).max(1)) {
                series.symbol.draw(area, pixel, SYMBOL_RADIUS)?;
            }
        }
        legend().draw(&below)?;
        match self.values() {
            Some(values) => values.draw(&below.split_vertically(legend().height()).1),
            None => Ok(()),
        }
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

/// A table with a column for each point, which is broken into blocks.
struct Values {
    names: [&'static str; 4],
    columns: Vec<[String; 4]>,
    per_block: usize,
    names_width: u32,
    column_width: u32,
}

impl Values {
    fn height(&self) -> u32 {
        self.columns.len().div_ceil(self.per_block) as u32 * BLOCK_HEIGHT + LINE_HEIGHT / 2
    }

    fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B> {
        let width_with = |columns: usize| self.names_width + columns as u32 * self.column_width;
        let left = (WIDTH - width_with(self.per_block)) / 2;
        for (block, columns) in (0..).zip(self.columns.chunks(self.per_block)) {
            let top = block * BLOCK_HEIGHT + LINE_HEIGHT / 2;
            let at = |x: u32, y: u32| ((left + x) as i32, (top + y) as i32);
            let rule = [at(0, LINE_HEIGHT), at(width_with(columns.len()), LINE_HEIGHT)];
            area.draw(&PathElement::new(rule, INK))?;
            for (row, name) in self.names.iter().enumerate() {
                let y = row as u32 * LINE_HEIGHT + LINE_HEIGHT / 2;
                area.draw_text(name, &text_style(HPos::Left), at(0, y))?;
                for (place, column) in columns.iter().enumerate() {
                    area.draw_text(
                        &column[row],
                        &text_style(HPos::Right),
                        at(width_with(place + 1), y),
                    )?;
                }
            }
        }
        Ok(())
    }
}

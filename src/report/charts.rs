//! The distribution of advantages, and the growth of the number of unbeatable dice.

use std::collections::BTreeMap;

use itertools::Itertools;
use plotters::prelude::*;

use super::figure::{Area, Axis, Chart, Drawing, Drawn, INK, Legend, draw_axes};
use crate::base::grouped;
use crate::store::FacesRow;

const MAX_BARS: u32 = 150;
const PALE: RGBColor = RGBColor(125, 175, 210);

/// Heights are logarithms to base 10. Bars start below zero, so that a bar of one die can be seen.
const BAR_BOTTOM: f64 = -0.3;
const ROOM_ABOVE_BARS: f64 = 0.2;
/// With a bar of this height, the axis reads `1e5` rather than `100,000`.
const EXPONENTS_FROM: f64 = 4.8;

/// The number of dice that have each advantage.
pub(super) struct Distribution(pub BTreeMap<u32, u128>);

impl Distribution {
    /// The height of each bar, where a bar covers `width` advantages. Bar 0 holds only the
    /// unbeatable dice.
    fn heights(&self, width: u32) -> BTreeMap<u32, f64> {
        let mut totals = BTreeMap::<u32, u128>::new();
        for (advantage, dice) in &self.0 {
            *totals.entry(advantage.div_ceil(width)).or_default() += dice;
        }
        totals.into_iter().map(|(bar, dice)| (bar, (dice as f64).log10())).collect()
    }
}

impl Drawing for Distribution {
    fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B> {
        let (plot, mut legend) = Legend::beside(area);
        let width = self.0.keys().last().map_or(1, |greatest| greatest / MAX_BARS + 1);
        let step = f64::from(width);
        let heights = self.heights(width);
        let last_bar = heights.keys().copied().fold(2, u32::max);
        let tallest = heights.values().copied().fold(1.0, f64::max);

        let x = Axis {
            title: "advantage of the best counter",
            range: 0.5 - step..f64::from(last_bar) * step + 1.0,
            label: &|advantage| advantage.to_string(),
        };
        let y = Axis {
            title: "dice (logarithmic scale)",
            range: BAR_BOTTOM..tallest + ROOM_ABOVE_BARS,
            label: &|exponent| {
                if tallest < EXPONENTS_FROM {
                    grouped(10_u64.pow(exponent.max(0) as u32))
                } else {
                    format!("1e{exponent}")
                }
            },
        };
        let chart = draw_axes(&plot, x, y)?;
        for (bar, height) in heights {
            // A tenth of the bar's room is left free on either side.
            let left = (f64::from(bar) - 0.9) * step + 0.5;
            let right = (f64::from(bar) - 0.1) * step + 0.5;
            let colour = if bar == 0 { INK } else { PALE };
            let corners = [(left, BAR_BOTTOM), (right, height)];
            chart.plotting_area().draw(&Rectangle::new(corners, colour.filled()))?;
        }

        legend.swatch("unbeatable", INK)?;
        legend.swatch("beatable", PALE)?;
        if width > 1 {
            legend.heading(&format!("{} values a bar", grouped(width)))?;
        }
        Ok(())
    }
}

/// The unbeatable dice that were predicted and found for each number of faces.
pub(super) struct Growth(pub Vec<FacesRow>);

impl Growth {
    /// The pixel of each row's `count`. Points that nearly coincide are given once, which keeps the
    /// picture within TeX's memory.
    fn points<B: DrawingBackend>(
        &self,
        chart: &Chart<B>,
        count: fn(&FacesRow) -> u64,
    ) -> Vec<(i32, i32)> {
        self.0
            .iter()
            .map(|row| chart.backend_coord(&(row.faces as f64, count(row) as f64)))
            .unique_by(|&(x, y)| (x / 2, y / 2))
            .collect()
    }
}

impl Drawing for Growth {
    fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B> {
        const HEADROOM: f64 = 1.05;
        let (plot, mut legend) = Legend::beside(area);
        let (least_faces, most_faces) =
            self.0.iter().map(|row| row.faces).minmax().into_option().unwrap_or_default();
        let most_dice =
            self.0.iter().map(|row| row.unbeatable.max(row.prediction.dice)).fold(1, u64::max);
        let x = Axis {
            title: "faces",
            range: least_faces as f64 - 1.0..most_faces as f64 + 1.0,
            label: &|faces| faces.to_string(),
        };
        let y = Axis {
            title: "unbeatable dice",
            range: 0.0..most_dice as f64 * HEADROOM,
            label: &|dice| dice.to_string(),
        };
        let chart = draw_axes(&plot, x, y)?;

        let predicted = |centre| Circle::new(centre, 4, PALE.filled());
        let found = |centre| Circle::new(centre, 1, INK.filled());
        for point in self.points(&chart, |row| row.prediction.dice) {
            area.draw(&predicted(point))?;
        }
        for point in self.points(&chart, |row| row.unbeatable) {
            area.draw(&found(point))?;
        }
        let predicted_symbol = predicted(legend.entry("in the families")?);
        let found_symbol = found(legend.entry("found by search")?);
        legend.area.draw(&predicted_symbol)?;
        legend.area.draw(&found_symbol)
    }
}

//! How many dice have each advantage, in a panel for each collective.

use std::collections::BTreeMap;

use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::figure::{
    Area, Axis, Chart, Drawing, Drawn, INK, LINE_HEIGHT, PALE, PLOT_HEIGHT, WIDTH, draw_axes,
    number, text_style, text_width,
};
use super::legend::{Legend, Symbol};
use crate::base::grouped;
use crate::dice::Histogram;

pub(super) const PANELS_PER_FIGURE: usize = 12;

const SMALL_PANEL_HEIGHT: u32 = 210;
/// The least width of a bar, in pixels.
const PIXELS_PER_BAR: u32 = 4;

/// Heights are logarithms to base 10. Bars start below zero, so that a bar of one die can be seen.
const BAR_BOTTOM: f64 = -0.3;
const ROOM_ABOVE_BARS: f64 = 0.2;
/// The height of a bar from which the axis reads `10³` rather than `1,000`.
const EXPONENTS_FROM: f64 = 2.8;

pub(super) struct Panel<'a> {
    pub title: String,
    pub histogram: &'a Histogram,
}

impl Panel<'_> {
    /// The height of each bar, where a bar covers `step` advantages. Bar 0 holds only the
    /// unbeatable dice.
    fn heights(&self, step: u32) -> BTreeMap<u32, f64> {
        let mut totals = BTreeMap::<u32, u128>::new();
        for (advantage, dice) in self.histogram {
            *totals.entry(advantage.div_ceil(step)).or_default() += dice;
        }
        totals.into_iter().map(|(bar, dice)| (bar, (dice as f64).log10())).collect()
    }

    fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B> {
        let (width, height) = area.dim_in_pixel();
        let (_, plot) = area.split_vertically(LINE_HEIGHT / 2);
        let greatest = self.histogram.keys().last().copied().unwrap_or(0);
        // Odd and even advantages can differ widely in number, so a bar joins equally many of each.
        let step = match greatest / (width / PIXELS_PER_BAR) + 1 {
            1 => 1,
            step => step.next_multiple_of(2),
        };
        let heights = self.heights(step);
        let last_bar = heights.keys().copied().fold(2, u32::max);
        let tallest = heights.values().copied().fold(1.0, f64::max);
        // Bar 1 begins half way between the advantages 0 and 1.
        let place = |bars: f64| bars * f64::from(step) + 0.5;

        let joined = format!("advantage, {} to a bar", grouped(step));
        let x = Axis {
            title: if step == 1 { "advantage" } else { &joined },
            range: place(-1.0 - f64::from(last_bar) / 50.0)..place(f64::from(last_bar) + 0.4),
            label: &|advantage| if advantage < 0 { String::new() } else { number(advantage) },
        };
        let y = Axis {
            title: "dice",
            range: BAR_BOTTOM..tallest + ROOM_ABOVE_BARS,
            label: &|exponent| power_of_ten(exponent.max(0) as u32, tallest >= EXPONENTS_FROM),
        };
        let chart = draw_axes(&plot, x, y)?;
        let (columns, _) = chart.plotting_area().get_pixel_range();
        let centre = (columns.start + columns.end) / 2 - area.get_base_pixel().0;
        area.draw_text(&self.title, &text_style(HPos::Center), (centre, LINE_HEIGHT as i32 / 2))?;

        if height > SMALL_PANEL_HEIGHT && tallest < EXPONENTS_FROM {
            draw_ticks_between_powers(area, &chart)?;
        }

        // Bars that are wide enough stand apart. One outline for all of them is quick for TeX.
        let gap = if last_bar * 3 * PIXELS_PER_BAR < width { 0.1 } else { 0.0 };
        let mut outline = Vec::new();
        for (bar, height) in heights {
            let (left, right) = (place(f64::from(bar) - 1.0 + gap), place(f64::from(bar) - gap));
            let corners =
                [(left, BAR_BOTTOM), (left, height), (right, height), (right, BAR_BOTTOM)];
            if bar == 0 {
                chart.plotting_area().draw(&Polygon::new(corners, INK.filled()))?;
            } else if gap == 0.0 && outline.last() == Some(&corners[0]) {
                outline.pop();
                outline.extend(&corners[1..]);
            } else {
                outline.extend(corners);
            }
        }
        chart.plotting_area().draw(&Polygon::new(outline, PALE.filled()))
    }
}

/// An axis of few powers of ten is hard to read without 2, 5, 20 and so on.
fn draw_ticks_between_powers<B: DrawingBackend>(area: &Area<B>, chart: &Chart<B>) -> Drawn<B> {
    const TICK_LENGTH: i32 = 5;
    let base = area.get_base_pixel();
    for dice in [2, 5, 20, 50, 200, 500] {
        let height = f64::from(dice).log10();
        if chart.y_range().contains(&height) {
            let (x, y) = chart.backend_coord(&(chart.x_range().start, height));
            let (x, y) = (x - base.0 - 1, y - base.1);
            area.draw(&PathElement::new([(x - TICK_LENGTH, y), (x, y)], INK))?;
            let end = (x + 1 - 2 * TICK_LENGTH, y);
            area.draw_text(&dice.to_string(), &text_style(HPos::Right), end)?;
        }
    }
    Ok(())
}

fn power_of_ten(exponent: u32, with_exponent: bool) -> String {
    const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    if !with_exponent || exponent < 2 {
        return grouped(10_u32.pow(exponent));
    }
    let digits = exponent.to_string();
    format!("10{}", digits.bytes().map(|digit| SUPERSCRIPTS[usize::from(digit - b'0')]).format(""))
}

/// Panels in rows, of which a short last one is centred.
pub(super) struct Distributions<'a>(pub Vec<Panel<'a>>);

impl Distributions<'_> {
    /// The number of panels in a row, and their height.
    fn arrangement(&self) -> (u32, u32) {
        let widest_title = self.0.iter().map(|panel| text_width(&panel.title)).max().unwrap_or(0);
        match self.0.len() {
            1 => (1, PLOT_HEIGHT),
            2 | 4 if widest_title <= WIDTH / 2 => (2, 260),
            _ if widest_title <= WIDTH / 3 => (3, SMALL_PANEL_HEIGHT),
            // Twelve of these still fit on a page.
            _ => (2, 165),
        }
    }

    fn legend(&self) -> Legend {
        let has_unbeatable = self.0.iter().any(|panel| panel.histogram.contains_key(&0));
        let entries = [(Symbol::Swatch(INK), "unbeatable"), (Symbol::Swatch(PALE), "beatable")];
        Legend::default().with(None, entries.into_iter().filter(|_| has_unbeatable))
    }

    fn panels_height(&self) -> u32 {
        let (per_row, height) = self.arrangement();
        (self.0.len() as u32).div_ceil(per_row) * height
    }
}

impl Drawing for Distributions<'_> {
    fn height(&self) -> u32 {
        self.panels_height() + self.legend().height()
    }

    fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B> {
        let (per_row, height) = self.arrangement();
        let width = WIDTH / per_row;
        for (row, panels) in (0..).zip(self.0.chunks(per_row as usize)) {
            let left = (WIDTH - panels.len() as u32 * width) / 2;
            for (column, panel) in (0..).zip(panels) {
                let corner = (left + column * width, row * height);
                panel.draw(&area.clone().shrink(corner, (width, height)))?;
            }
        }
        self.legend().draw(&area.split_vertically(self.panels_height()).1)
    }
}

//! How many dice have each advantage, with a bar for every advantage and a panel for each collective.

use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::blocks::Blocks;
use super::figure::{
    Area, Axis, Drawing, Drawn, INK, LINE_HEIGHT, PAGE_HEIGHT, PALE, WIDTH, draw_axes, number,
    text_style, text_width,
};
use super::legend::{Legend, Symbol};
use crate::base::grouped;
use crate::dice::Histogram;

const LONE_PANEL_HEIGHT: u32 = 300;
const PANEL_HEIGHT: u32 = 220;
/// The panels of a row are as many as leave this many pixels for each advantage.
const PIXELS_PER_BAR: u32 = 4;
const MULTIPLE: RGBColor = RGBColor(200, 85, 30);

/// Logarithmic bars start below zero, so that a bar of one die can be seen.
const LOGARITHMIC_BOTTOM: f64 = -0.3;

pub(super) struct Panel<'a> {
    pub title: String,
    pub faces: u32,
    pub histogram: &'a Histogram,
}

#[derive(Clone, Copy, PartialEq)]
enum Scale {
    /// The share of the dice, which shows the shape.
    Percent,
    /// Their number, which shows the tails.
    Logarithmic,
}

impl Panel<'_> {
    fn greatest(&self) -> u32 {
        self.histogram.keys().last().copied().unwrap_or(0)
    }

    fn percent(&self, dice: u128) -> f64 {
        100.0 * dice as f64 / self.histogram.values().sum::<u128>() as f64
    }

    /// The share of the dice whose advantage is a multiple of the number of faces.
    pub fn percent_of_multiples(&self) -> f64 {
        let multiples = self.histogram.iter().filter(|(advantage, _)| *advantage % self.faces == 0);
        self.percent(multiples.map(|(_, dice)| dice).sum())
    }

    fn draw<B: DrawingBackend>(
        &self,
        area: &Area<B>,
        scale: Scale,
        blocks: &mut Blocks,
    ) -> Drawn<B> {
        // The labels of an axis are whole numbers, so a share is in hundredths of a percent.
        let whole = self.percent(1) * 100.0;
        let (title, bottom, height): (_, _, &dyn Fn(f64) -> f64) = match scale {
            Scale::Percent => ("% of the dice", 0.0, &|dice| dice * whole),
            Scale::Logarithmic => ("dice", LOGARITHMIC_BOTTOM, &f64::log10),
        };
        let label = |at: i64| match scale {
            Scale::Percent => format!("{:>4}", at as f64 / 100.0),
            Scale::Logarithmic => format!("{:>4}", power_of_ten(at.max(0) as u32)),
        };
        let tallest = self.histogram.values().map(|&dice| height(dice as f64)).fold(1.0, f64::max);
        let last = f64::from(self.greatest().max(2));
        let x = Axis {
            title: "advantage",
            range: -0.6 - last / 50.0..last * 1.01 + 0.6,
            label: &|advantage| if advantage < 0 { String::new() } else { number(advantage) },
        };
        let y = Axis { title, range: bottom..tallest * 1.05, label: &label };
        let (_, plot) = area.split_vertically(LINE_HEIGHT / 2);
        let chart = draw_axes(&plot, x, y)?;
        let (columns, _) = chart.plotting_area().get_pixel_range();
        let centre = (columns.start + columns.end) / 2 - area.get_base_pixel().0;
        area.draw_text(&self.title, &text_style(HPos::Center), (centre, LINE_HEIGHT as i32 / 2))?;

        for (&advantage, &dice) in self.histogram {
            let colour = match advantage {
                0 => INK,
                _ if advantage % self.faces == 0 => MULTIPLE,
                _ => PALE,
            };
            let sides = [-0.42, 0.42].map(|side| f64::from(advantage) + side);
            blocks.fill(&chart, sides, [bottom, height(dice as f64)], colour);
        }
        Ok(())
    }
}

fn power_of_ten(exponent: u32) -> String {
    const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    if exponent < 3 {
        return grouped(10_u32.pow(exponent));
    }
    let digits = exponent.to_string();
    format!("10{}", digits.bytes().map(|digit| SUPERSCRIPTS[usize::from(digit - b'0')]).format(""))
}

/// Panels in rows, of which a short last one is centred. A lone collective is shown on both scales.
pub(super) struct Distributions<'a>(pub &'a [Panel<'a>]);

impl Distributions<'_> {
    /// How many of the panels fit on a page.
    pub fn room(&self) -> usize {
        (self.per_row() * (PAGE_HEIGHT / PANEL_HEIGHT)) as usize
    }

    fn per_row(&self) -> u32 {
        let need = |it: &Panel| text_width(&it.title).max(it.greatest() * PIXELS_PER_BAR);
        let widest = self.0.iter().map(need).fold(WIDTH / 3, u32::max);
        let panels = (self.0.len() as u32).max(1);
        panels.div_ceil(panels.div_ceil((WIDTH / widest).max(1)))
    }

    fn legend(&self) -> Legend {
        let has_unbeatable = self.0.iter().any(|panel| panel.histogram.contains_key(&0));
        let entries =
            [(INK, "unbeatable"), (MULTIPLE, "a multiple of n"), (PALE, "any other advantage")];
        let entries = entries.map(|(colour, text)| (Symbol::Swatch(colour), text));
        Legend::default().with(None, entries.into_iter().skip((!has_unbeatable).into()))
    }

    fn panels_height(&self) -> u32 {
        match self.0.len() as u32 {
            1 => 2 * LONE_PANEL_HEIGHT,
            panels => panels.div_ceil(self.per_row()) * PANEL_HEIGHT,
        }
    }
}

impl Drawing for Distributions<'_> {
    fn height(&self) -> u32 {
        self.panels_height() + self.legend().height()
    }

    fn draw<B: DrawingBackend>(&self, area: &Area<B>, blocks: &mut Blocks) -> Drawn<B> {
        let (panels, below) = area.split_vertically(self.panels_height());
        self.legend().draw(&below)?;
        if let [only] = self.0 {
            let (upper, lower) = panels.split_vertically(LONE_PANEL_HEIGHT);
            only.draw(&upper, Scale::Percent, blocks)?;
            return only.draw(&lower, Scale::Logarithmic, blocks);
        }
        let width = WIDTH / self.per_row();
        for (row, own) in (0..).zip(self.0.chunks(self.per_row() as usize)) {
            let left = (WIDTH - own.len() as u32 * width) / 2;
            for (column, panel) in (0..).zip(own) {
                let corner = (left + column * width, row * PANEL_HEIGHT);
                let area = panels.clone().shrink(corner, (width, PANEL_HEIGHT));
                panel.draw(&area, Scale::Logarithmic, blocks)?;
            }
        }
        Ok(())
    }
}

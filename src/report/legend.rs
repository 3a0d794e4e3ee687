//! The symbols of a plot, and the centred lines under it that explain them.

use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::figure::{Area, Drawn, INK, LINE_HEIGHT, WIDTH, text_style, text_width};

const SYMBOL_RADIUS: i32 = 6;
const SYMBOL_WIDTH: u32 = 22;
const GAP: u32 = 18;

/// The shapes can be told apart without colour, and on top of each other.
#[derive(Clone, Copy)]
pub(super) enum Symbol {
    Swatch(RGBColor),
    Disc(RGBColor),
    Dot,
    Ring,
    Plus,
    Cross,
    Up,
    Down,
    Diamond,
}

impl Symbol {
    pub fn draw<B: DrawingBackend>(
        self,
        area: &Area<B>,
        (x, y): (i32, i32),
        radius: i32,
    ) -> Drawn<B> {
        let line = |points: &[(i32, i32)]| {
            let pixels = points.iter().map(|(dx, dy)| (x + dx * radius, y + dy * radius));
            area.draw(&PathElement::new(pixels.collect_vec(), INK))
        };
        match self {
            Self::Swatch(colour) => {
                let corners = [(x - radius, y - radius), (x + radius, y + radius)];
                area.draw(&Rectangle::new(corners, colour.filled()))?;
                area.draw(&Rectangle::new(corners, INK))
            }
            Self::Disc(colour) => area.draw(&Circle::new((x, y), radius, colour.filled())),
            Self::Dot => area.draw(&Circle::new((x, y), (radius + 1) / 2, INK.filled())),
            Self::Ring => area.draw(&Circle::new((x, y), radius, INK)),
            Self::Plus => {
                line(&[(-1, 0), (1, 0)])?;
                line(&[(0, -1), (0, 1)])
            }
            Self::Cross => {
                line(&[(-1, -1), (1, 1)])?;
                line(&[(-1, 1), (1, -1)])
            }
            Self::Up => line(&[(-1, 1), (0, -1), (1, 1), (-1, 1)]),
            Self::Down => line(&[(-1, -1), (0, 1), (1, -1), (-1, -1)]),
            Self::Diamond => line(&[(-1, 0), (0, -1), (1, 0), (0, 1), (-1, 0)]),
        }
    }
}

struct Entry {
    symbol: Option<Symbol>,
    text: String,
}

impl Entry {
    fn width(&self) -> u32 {
        self.symbol.map_or(0, |_| SYMBOL_WIDTH) + text_width(&self.text) + GAP
    }
}

#[derive(Default)]
pub(super) struct Legend {
    lines: Vec<Vec<Entry>>,
}

impl Legend {
    /// Adds the `entries` on a new line after their `heading`, unless there are none.
    pub fn with(
        mut self,
        heading: Option<&str>,
        entries: impl IntoIterator<Item = (Symbol, impl Into<String>)>,
    ) -> Self {
        let mut line =
            Vec::from_iter(heading.map(|text| Entry { symbol: None, text: text.into() }));
        for (symbol, text) in entries {
            let entry = Entry { symbol: Some(symbol), text: text.into() };
            if line_width(&line) + entry.width() > WIDTH {
                self.lines.push(std::mem::take(&mut line));
            }
            line.push(entry);
        }
        if line.iter().any(|entry| entry.symbol.is_some()) {
            self.lines.push(line);
        }
        self
    }

    pub fn height(&self) -> u32 {
        self.lines.len() as u32 * LINE_HEIGHT
    }

    pub fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B> {
        for (number, line) in (0..).zip(&self.lines) {
            let y = (number * LINE_HEIGHT + LINE_HEIGHT / 2) as i32;
            let mut left = (WIDTH + 2 * GAP - line_width(line)) / 2;
            for entry in line {
                let mut x = left as i32;
                if let Some(symbol) = entry.symbol {
                    symbol.draw(area, (x + SYMBOL_RADIUS, y), SYMBOL_RADIUS)?;
                    x += SYMBOL_WIDTH as i32;
                }
                area.draw_text(&entry.text, &text_style(HPos::Left), (x, y))?;
                left += entry.width();
            }
        }
        Ok(())
    }
}

fn line_width(line: &[Entry]) -> u32 {
    line.iter().map(Entry::width).sum()
}

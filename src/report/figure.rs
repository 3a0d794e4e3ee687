//! A drawing is made once, through plotters, and comes out as both SVG and TikZ.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::tikz::{self, Tikz};

/// The width and height of every figure. All lengths are in pixels.
pub(super) const SIZE: (u32, u32) = (720, 440);
const LEGEND_WIDTH: u32 = 170;
pub(super) const INK: RGBColor = RGBColor(25, 25, 25);

const FONT: (&str, i32) = ("sans-serif", 17);

const MARGIN: u32 = 12;
const X_LABELS_HEIGHT: u32 = 48;
const Y_LABELS_WIDTH: u32 = 70;
/// The labels of the x axis share room for this many characters.
const X_LABELS_CHARACTERS: usize = 44;
const MAX_Y_TICKS: usize = 12;

pub(super) type Area<B> = DrawingArea<B, Shift>;
pub(super) type Drawn<B, T = ()> = DrawResult<T, B>;
pub(super) type Chart<'a, B> = ChartContext<'a, B, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

pub(super) trait Drawing {
    fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B>;

    fn svg(&self) -> String {
        let mut svg = String::new();
        paint(self, SVGBackend::with_string(&mut svg, SIZE));
        svg
    }

    fn tikz(&self) -> String {
        let mut commands = String::new();
        paint(self, Tikz { commands: &mut commands, size: SIZE });
        tikz::picture(&commands, SIZE)
    }
}

fn paint(drawing: &(impl Drawing + ?Sized), backend: impl DrawingBackend) {
    const CANNOT_FAIL: &str = "drawing into memory cannot fail";
    let area = backend.into_drawing_area();
    area.fill(&WHITE).expect(CANNOT_FAIL);
    drawing.draw(&area).expect(CANNOT_FAIL);
    area.present().expect(CANNOT_FAIL);
}

pub(super) struct Figure {
    pub name: String,
    pub caption: String,
    pub svg: String,
    pub tikz: String,
}

impl Figure {
    pub fn new(name: String, caption: String, drawing: &impl Drawing) -> Self {
        Self { name, caption, svg: drawing.svg(), tikz: drawing.tikz() }
    }
}

/// The style of text that is anchored at `side`, and centred in height.
pub(super) fn text_style(side: HPos) -> TextStyle<'static> {
    FONT.into_font().color(&INK).pos(Pos::new(side, VPos::Center))
}

pub(super) struct Axis<'a> {
    pub title: &'a str,
    pub range: Range<f64>,
    /// The label of a whole number. Other ticks get none.
    pub label: &'a dyn Fn(i64) -> String,
}

impl Axis<'_> {
    /// One tick for each whole number, but at least two and at most `most`.
    fn ticks(&self, most: usize) -> usize {
        ((self.range.end - self.range.start) as usize + 1).clamp(2, most)
    }

    fn tick_label(&self, at: f64) -> String {
        const TOLERANCE: f64 = 1e-6;
        let is_whole = (at - at.round()).abs() < TOLERANCE;
        if is_whole { (self.label)(at.round() as i64) } else { String::new() }
    }

    /// The length of the longer of the labels at the two ends.
    fn label_length(&self) -> usize {
        let first = (self.label)(self.range.start as i64);
        let last = (self.label)(self.range.end as i64);
        first.len().max(last.len()).max(1)
    }
}

/// Draws labelled axes, and returns the chart between them.
pub(super) fn draw_axes<'a, B: DrawingBackend>(
    plot: &'a Area<B>,
    x: Axis,
    y: Axis,
) -> Drawn<B, Chart<'a, B>> {
    let max_x_ticks = (X_LABELS_CHARACTERS / (x.label_length() + 1)).max(2);
    let mut builder = ChartBuilder::on(plot);
    builder.margin(MARGIN).x_label_area_size(X_LABELS_HEIGHT).y_label_area_size(Y_LABELS_WIDTH);
    let mut chart = builder.build_cartesian_2d(x.range.clone(), y.range.clone())?;
    let font = FONT.into_font().color(&INK);
    chart
        .configure_mesh()
        .disable_mesh()
        .x_desc(x.title)
        .y_desc(y.title)
        .x_labels(x.ticks(max_x_ticks))
        .y_labels(y.ticks(MAX_Y_TICKS))
        .x_label_formatter(&|&at| x.tick_label(at))
        .y_label_formatter(&|&at| y.tick_label(at))
        .label_style(font.clone())
        .axis_desc_style(font)
        .draw()?;
    Ok(chart)
}

/// A legend, whose entries are written one under another.
pub(super) struct Legend<B: DrawingBackend> {
    pub area: Area<B>,
    y: i32,
}

impl<B: DrawingBackend> Legend<B> {
    const HEADING_HEIGHT: i32 = 28;
    const HEADING_X: i32 = 6;
    const ENTRY_HEIGHT: i32 = 22;
    const ENTRY_X: i32 = 34;
    const SYMBOL_X: i32 = 16;

    /// Splits `area` into room for a plot, and a legend on its right.
    pub fn beside(area: &Area<B>) -> (Area<B>, Self) {
        let (plot, area) = area.split_horizontally(SIZE.0 - LEGEND_WIDTH);
        (plot, Self { area, y: 0 })
    }

    pub fn heading(&mut self, text: &str) -> Drawn<B> {
        self.y += Self::HEADING_HEIGHT;
        self.area.draw_text(text, &text_style(HPos::Left), (Self::HEADING_X, self.y))
    }

    /// Writes an entry, and returns the centre of its symbol.
    pub fn entry(&mut self, text: &str) -> Drawn<B, (i32, i32)> {
        self.y += Self::ENTRY_HEIGHT;
        self.area.draw_text(text, &text_style(HPos::Left), (Self::ENTRY_X, self.y))?;
        Ok((Self::SYMBOL_X, self.y))
    }

    /// Writes an entry whose symbol is a box of `colour`.
    pub fn swatch(&mut self, text: &str, colour: RGBColor) -> Drawn<B> {
        let (x, y) = self.entry(text)?;
        let corners = [(x - 9, y - 8), (x + 9, y + 8)];
        self.area.draw(&Rectangle::new(corners, colour.filled()))?;
        self.area.draw(&Rectangle::new(corners, INK))
    }
}

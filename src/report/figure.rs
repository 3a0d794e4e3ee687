//! A drawing is made once, through plotters, and comes out as both SVG and TikZ.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::blocks::Blocks;
use super::markup;
use super::tikz::{self, Tikz};
use crate::base::grouped;

/// The width of every figure. All lengths are in pixels.
pub(super) const WIDTH: u32 = 720;
/// The height of a plot that has the whole width, with its axes.
pub(super) const PLOT_HEIGHT: u32 = 400;
/// The height that fits on a page, with a legend and a caption.
pub(super) const PAGE_HEIGHT: u32 = 920;
/// The height that the x axis and the margins take from a plot.
pub(super) const AXIS_HEIGHT: u32 = X_LABELS_HEIGHT + 2 * MARGIN;
pub(super) const LINE_HEIGHT: u32 = 24;
/// The width of a digit. Text is narrower on average.
pub(super) const CHARACTER_WIDTH: u32 = 9;

pub(super) const INK: RGBColor = RGBColor(25, 25, 25);
pub(super) const PALE: RGBColor = RGBColor(125, 175, 210);

const FONT: (&str, i32) = ("sans-serif", 17);

const MARGIN: u32 = 10;
const X_LABELS_HEIGHT: u32 = 44;
/// The room beside the labels of the y axis, for its ticks and its title.
const Y_TITLE_WIDTH: u32 = 34;
/// The least room of a tick on the y axis, and on the x axis beside its label.
const Y_TICK_HEIGHT: u32 = 20;
const X_TICK_GAP: u32 = 16;

pub(super) type Area<B> = DrawingArea<B, Shift>;
pub(super) type Drawn<B, T = ()> = DrawResult<T, B>;
pub(super) type Chart<'a, B> = ChartContext<'a, B, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

pub(super) trait Drawing {
    fn height(&self) -> u32;

    /// The `blocks` come to lie under all that is drawn on the `area`.
    fn draw<B: DrawingBackend>(&self, area: &Area<B>, blocks: &mut Blocks) -> Drawn<B>;

    fn svg(&self) -> String {
        let mut svg = String::new();
        let blocks = paint(self, SVGBackend::with_string(&mut svg, (WIDTH, self.height())));
        let paper = r#"<rect width="100%" height="100%" fill="white"/>"#;
        svg.replacen(">\n", &format!(">\n{paper}\n{}", blocks.svg()), 1)
    }

    fn tikz(&self) -> String {
        let (mut commands, size) = (String::new(), (WIDTH, self.height()));
        let blocks = paint(self, Tikz { commands: &mut commands, size });
        tikz::picture(&(blocks.tikz() + commands.as_str()), size)
    }
}

fn paint(drawing: &(impl Drawing + ?Sized), backend: impl DrawingBackend) -> Blocks {
    const CANNOT_FAIL: &str = "drawing into memory cannot fail";
    let (area, mut blocks) = (backend.into_drawing_area(), Blocks::default());
    drawing.draw(&area, &mut blocks).expect(CANNOT_FAIL);
    area.present().expect(CANNOT_FAIL);
    blocks
}

pub(super) struct Figure {
    pub name: String,
    pub caption: String,
    pub svg: String,
    pub tikz: String,
}

impl Figure {
    /// Each file carries the caption unseen, as a paper sets its own.
    pub fn new(name: String, caption: String, drawing: &impl Drawing) -> Self {
        let title = format!(">\n<title>{}</title>", markup::escape(&caption));
        let svg = drawing.svg().replacen('>', &title, 1);
        let tikz = format!("% {}\n{}", crate::output::latex::escape(&caption), drawing.tikz());
        Self { name, caption, svg, tikz }
    }
}

/// The style of text that is anchored at `side`, and centred in height.
pub(super) fn text_style(side: HPos) -> TextStyle<'static> {
    FONT.into_font().color(&INK).pos(Pos::new(side, VPos::Center))
}

pub(super) fn text_width(text: &str) -> u32 {
    text.chars().count() as u32 * CHARACTER_WIDTH
}

/// An integer with its digits grouped, and a true minus sign.
pub(super) fn number(value: i64) -> String {
    format!("{}{}", if value < 0 { "−" } else { "" }, grouped(value.unsigned_abs()))
}

/// Positions on an axis are measured from here, as floating point cannot tell huge neighbours apart.
pub(super) fn origin(least: i64) -> i64 {
    const HUGE: i64 = 1 << 40;
    if least.abs() < HUGE { 0 } else { least }
}

pub(super) struct Axis<'a> {
    pub title: &'a str,
    pub range: Range<f64>,
    /// The label of a whole number. Other ticks get none.
    pub label: &'a dyn Fn(i64) -> String,
}

impl Axis<'_> {
    /// One tick for each whole number, but at least two and at most `most`.
    fn ticks(&self, most: u32) -> usize {
        let whole_numbers = self.range.end.floor() - self.range.start.ceil() + 1.0;
        (whole_numbers as usize).min(most as usize).max(2)
    }

    fn tick_label(&self, at: f64) -> String {
        const TOLERANCE: f64 = 1e-6;
        let is_whole = (at - at.round()).abs() < TOLERANCE;
        if is_whole { (self.label)(at.round() as i64) } else { String::new() }
    }

    /// The width of the longer of the labels at the two ends.
    fn label_width(&self) -> u32 {
        let width = |at: f64| text_width(&(self.label)(at as i64));
        width(self.range.start).max(width(self.range.end))
    }
}

/// Draws labelled axes, and returns the chart between them. It is centred unless `plot` is narrow.
pub(super) fn draw_axes<'a, B: DrawingBackend>(
    plot: &'a Area<B>,
    x: Axis,
    y: Axis,
) -> Drawn<B, Chart<'a, B>> {
    let (width, height) = plot.dim_in_pixel();
    let left = (Y_TITLE_WIDTH + y.label_width()).max(x.label_width() / 2);
    let right = if width == WIDTH { left } else { MARGIN };
    let x_ticks = x.ticks((width - left - right) / (x.label_width() + X_TICK_GAP));
    let y_ticks = y.ticks((height - AXIS_HEIGHT) / Y_TICK_HEIGHT);
    let mut builder = ChartBuilder::on(plot);
    builder.margin(MARGIN).margin_right(MARGIN + right);
    builder.x_label_area_size(X_LABELS_HEIGHT).y_label_area_size(left);
    let mut chart = builder.build_cartesian_2d(x.range.clone(), y.range.clone())?;
    let font = FONT.into_font().color(&INK);
    chart
        .configure_mesh()
        .disable_mesh()
        .x_desc(x.title)
        .y_desc(y.title)
        .x_labels(x_ticks)
        .y_labels(y_ticks)
        .x_label_formatter(&|&at| x.tick_label(at))
        .y_label_formatter(&|&at| y.tick_label(at))
        .label_style(font.clone())
        .axis_desc_style(font)
        .draw()?;
    Ok(chart)
}

//! A drawing is made once, through plotters, and comes out as both SVG and TikZ.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::tikz::{self, Tikz};

pub(super) const SIZE: (u32, u32) = (720, 440);
const LEGEND_WIDTH: u32 = 170;
pub(super) const INK: RGBColor = RGBColor(25, 25, 25);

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
    let area = backend.into_drawing_area();
    let painted =
        area.fill(&WHITE).and_then(|()| drawing.draw(&area)).and_then(|()| area.present());
    painted.expect("drawing into memory cannot fail");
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

/// Text that is centred on its line.
pub(super) fn lettering(side: HPos) -> TextStyle<'static> {
    ("sans-serif", 17).into_font().color(&INK).pos(Pos::new(side, VPos::Center))
}

pub(super) struct Axis<'a> {
    pub title: &'a str,
    pub range: Range<f64>,
    /// The label of a whole number. Other ticks get none.
    pub label: &'a dyn Fn(i64) -> String,
}

/// Labelled axes, and to their right the room for a legend.
pub(super) fn frame<'a, B: DrawingBackend>(
    plot: &'a Area<B>,
    x: Axis,
    y: Axis,
) -> Drawn<B, Chart<'a, B>> {
    let ticks = |axis: &Axis, most: usize| {
        ((axis.range.end - axis.range.start) as usize + 1).clamp(2, most)
    };
    let widest = [x.range.start, x.range.end]
        .map(|end| (x.label)(end as i64).len())
        .into_iter()
        .fold(1, usize::max);
    let label = |axis: &Axis, at: f64| {
        if (at - at.round()).abs() < 1e-6 { (axis.label)(at.round() as i64) } else { String::new() }
    };
    let mut builder = ChartBuilder::on(plot);
    builder.margin(12).x_label_area_size(48).y_label_area_size(70);
    let mut chart = builder.build_cartesian_2d(x.range.clone(), y.range.clone())?;
    let font = ("sans-serif", 17).into_font().color(&INK);
    chart
        .configure_mesh()
        .disable_mesh()
        .x_desc(x.title)
        .y_desc(y.title)
        .x_labels(ticks(&x, (44 / (widest + 1)).max(2)))
        .y_labels(ticks(&y, 12))
        .x_label_formatter(&|&at| label(&x, at))
        .y_label_formatter(&|&at| label(&y, at))
        .label_style(font.clone())
        .axis_desc_style(font)
        .draw()?;
    Ok(chart)
}

/// Entries, one under another.
pub(super) struct Legend<B: DrawingBackend> {
    pub area: Area<B>,
    y: i32,
}

impl<B: DrawingBackend> Legend<B> {
    /// The rest of the area, and the legend on its right.
    pub fn beside(area: &Area<B>) -> (Area<B>, Self) {
        let (plot, area) = area.split_horizontally(SIZE.0 - LEGEND_WIDTH);
        (plot, Self { area, y: 0 })
    }

    pub fn heading(&mut self, text: &str) -> Drawn<B> {
        self.y += 28;
        self.area.draw_text(text, &lettering(HPos::Left), (6, self.y))
    }

    /// Writes an entry, and returns the centre of its symbol.
    pub fn entry(&mut self, text: &str) -> Drawn<B, (i32, i32)> {
        self.y += 22;
        self.area.draw_text(text, &lettering(HPos::Left), (34, self.y)).map(|()| (16, self.y))
    }

    pub fn swatch(&mut self, text: &str, colour: RGBColor) -> Drawn<B> {
        let (x, y) = self.entry(text)?;
        let corners = [(x - 9, y - 8), (x + 9, y + 8)];
        self.area.draw(&Rectangle::new(corners, colour.filled()))?;
        self.area.draw(&Rectangle::new(corners, INK))
    }
}

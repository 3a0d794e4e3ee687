//! The map of faces against sum, shaded by least advantage and marked where dice are unbeatable.
//! A long range of sums is cut into strips, one under another.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::blocks::Blocks;
use super::figure::{
    AXIS_HEIGHT, Area, Axis, Chart, Drawing, Drawn, INK, PAGE_HEIGHT, WIDTH, draw_axes, number,
    origin, text_style, text_width,
};
use super::legend::{Legend, Symbol};
use super::shades::Shades;
use super::summary::{Kind, Subset};
use crate::base::grouped;
use crate::dice::Collective;

const SUMS_IN_A_STRIP: i64 = 100;
const ROW_HEIGHT: u32 = 24;
/// TeX has room for about this many cells, and for this many marks.
const MAX_CELLS: usize = 20_000;
const MAX_MARKS: usize = 3000;

/// Neighbouring collectives with equally many faces and one least advantage.
struct Stretch {
    faces: i64,
    sums: Range<i64>,
    least: u32,
}

pub(super) struct Map {
    title: &'static str,
    faces: Range<i64>,
    sums: Range<i64>,
    cells: Vec<Stretch>,
    /// How many sums were taken together, to keep the cells few enough.
    step: i64,
    /// The faces, the sum and the kind of the unbeatable dice.
    marks: Vec<(i64, i64, Kind)>,
    is_thinned: bool,
    shades: Shades,
}

impl Map {
    /// Collectives with different lower bounds are compared by their sums above those.
    pub fn of(subset: &Subset) -> Self {
        let (title, across): (_, fn(&Collective) -> i64) =
            if subset.iter().map(|(it, _)| it.bounds().min_face).all_equal() {
                ("sum", Collective::sum)
            } else {
                ("sum above the lowest faces", Collective::spare)
            };
        let places =
            || subset.iter().map(|&(it, summary)| (it.faces() as i64, across(it), summary));
        let (faces, sums) = (span(places().map(|it| it.0)), span(places().map(|it| it.1)));

        let shaded =
            places().filter_map(|(faces, sum, it)| Some((faces, sum, it.least?))).collect_vec();
        let merged = (0..).map(|power| (1 << power, cells(&shaded, &sums, 1 << power)));
        let (step, cells) = { merged }.find(|it| it.1.len() <= MAX_CELLS).expect("faces are fewer");

        let marks = places()
            .flat_map(|(faces, sum, it)| it.kinds.iter().map(move |&kind| (faces, sum, kind)));
        let mut marks = marks.sorted().dedup().collect_vec();
        let (is_thinned, mut squares) = (marks.len() > MAX_MARKS, 256);
        while marks.len() > MAX_MARKS {
            let square =
                |at: i64, range: &Range<i64>| (at - range.start) / (length(range) / squares + 1);
            let place = |it: &(i64, i64, Kind)| (square(it.0, &faces), square(it.1, &sums), it.2);
            marks = marks.into_iter().unique_by(place).collect();
            squares /= 2;
        }
        let shades = Shades::of(cells.iter().map(|cell| cell.least));
        Self { title, faces, sums, cells, step, marks, is_thinned, shades }
    }

    pub fn is_shaded(&self) -> bool {
        !self.cells.is_empty()
    }

    /// Sentences for the caption, on whatever is merged.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let remarks = [
            (self.step > 1, format!("A cell shows the least over {} sums.", grouped(self.step))),
            (self.shades.are_shared(), "Neighbouring advantages share a shade.".into()),
            (self.is_thinned, "Of marks that lie close together, only one is drawn.".into()),
        ];
        remarks.into_iter().filter(|it| it.0).map(|it| it.1)
    }

    fn strip_height(&self) -> u32 {
        AXIS_HEIGHT + (length(&self.faces).max(3) as u32 * ROW_HEIGHT).min(PAGE_HEIGHT * 2 / 3)
    }

    fn strips(&self) -> impl Iterator<Item = Range<i64>> {
        let room = (PAGE_HEIGHT - self.legend().height()) / self.strip_height();
        let count = ((length(&self.sums) - 1) / SUMS_IN_A_STRIP + 1).min(room.into());
        let (start, width) = (self.sums.start, (length(&self.sums) - 1) / count + 1);
        (0..count).map(move |strip| start + strip * width..start + (strip + 1) * width)
    }

    fn legend(&self) -> Legend {
        let kinds = self.marks.iter().map(|it| it.2).sorted().dedup();
        Legend::default()
            .with(Some("least advantage:"), self.shades.entries())
            .with(Some("unbeatable dice:"), kinds.map(mark))
    }

    fn draw_strip<B: DrawingBackend>(
        &self,
        area: &Area<B>,
        (chart, sums): (&Chart<B>, Range<i64>),
        blocks: &mut Blocks,
    ) -> Drawn<B> {
        let place = |sum: i64| (sum - origin(self.sums.start)) as f64;
        let (width, height) = chart.plotting_area().dim_in_pixel();
        let sum_width = f64::from(width) / length(&sums) as f64;
        let row_height = height / length(&self.faces) as u32;
        for cell in &self.cells {
            let shown = cell.sums.start.max(sums.start)..cell.sums.end.min(sums.end);
            if shown.is_empty() {
                continue;
            }
            let (x, y) = ([shown.start, shown.end].map(|sum| place(sum) - 0.5), cell.faces as f64);
            let (shade, is_dark) = self.shades.of_value(cell.least);
            blocks.fill(chart, x, [y - 0.5, y + 0.5], shade);

            // The marks stand in place of a 0.
            let room = length(&shown) as f64 * sum_width;
            let texts = [
                format!("{} from {}", cell.least, number(cell.sums.start)),
                number(cell.least.into()),
            ];
            let texts = texts.into_iter().skip(usize::from(length(&cell.sums) < 10));
            let text = { texts }.find(|text| f64::from(text_width(text)) <= room);
            if let Some(text) = text.filter(|_| cell.least > 0 && row_height >= ROW_HEIGHT * 2 / 3)
            {
                let style = text_style(HPos::Center).color(if is_dark { &WHITE } else { &INK });
                area.draw_text(&text, &style, chart.backend_coord(&(x[0].midpoint(x[1]), y)))?;
            }
        }
        let radius = (row_height.min(sum_width as u32) as i32 / 2).clamp(2, 6);
        for &(faces, sum, kind) in self.marks.iter().filter(|it| sums.contains(&it.1)) {
            mark(kind).0.draw(area, chart.backend_coord(&(place(sum), faces as f64)), radius)?;
        }
        Ok(())
    }
}

impl Drawing for Map {
    fn height(&self) -> u32 {
        self.strips().count() as u32 * self.strip_height() + self.legend().height()
    }

    fn draw<B: DrawingBackend>(&self, area: &Area<B>, blocks: &mut Blocks) -> Drawn<B> {
        let (origin, mut top) = (origin(self.sums.start), 0);
        let edges = |range: Range<i64>| range.start as f64 - 0.5..range.end as f64 - 0.5;
        for sums in self.strips() {
            let plot = area.clone().shrink((0, top), (WIDTH, self.strip_height()));
            let x = Axis {
                title: self.title,
                range: edges(sums.start - origin..sums.end - origin),
                label: &|sum| number(sum + origin),
            };
            let y = Axis { title: "faces", range: edges(self.faces.clone()), label: &number };
            self.draw_strip(area, (&draw_axes(&plot, x, y)?, sums), blocks)?;
            top += self.strip_height();
        }
        self.legend().draw(&area.split_vertically(top).1)
    }
}

fn span(values: impl Iterator<Item = i64>) -> Range<i64> {
    let (least, greatest) = values.minmax().into_option().unwrap_or_default();
    least..greatest + 1
}

fn length(range: &Range<i64>) -> i64 {
    range.end - range.start
}

/// Takes the least over each `step` sums, and joins equal neighbours.
fn cells(shaded: &[(i64, i64, u32)], all: &Range<i64>, step: i64) -> Vec<Stretch> {
    let mut leasts = BTreeMap::new();
    for &(faces, sum, least) in shaded {
        let own = leasts.entry((faces, sum - (sum - all.start) % step)).or_insert(least);
        *own = least.min(*own);
    }
    let mut cells = Vec::<Stretch>::new();
    for ((faces, sum), least) in leasts {
        let end = all.end.min(sum + step);
        match cells.last_mut() {
            Some(last) if (last.faces, last.sums.end, last.least) == (faces, sum, least) => {
                last.sums.end = end;
            }
            _ => cells.push(Stretch { faces, sums: sum..end, least }),
        }
    }
    cells
}

fn mark(kind: Kind) -> (Symbol, &'static str) {
    match kind {
        Kind::TwoFaced => (Symbol::Ring, "two-faced"),
        Kind::Sporadic => (Symbol::Plus, "sporadic"),
        Kind::Growing => (Symbol::Up, "⟨A,1,A+1⟩"),
        Kind::Alternating => (Symbol::Dot, "alternating"),
        Kind::Unlisted => (Symbol::Cross, "in no family"),
        Kind::Capped => (Symbol::Diamond, "under the cap"),
    }
}

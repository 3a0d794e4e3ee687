//! The paper's graph of a tournament: an arrow from winner to loser, and a line for a tie.

use std::f64::consts::TAU;
use std::path::Path;

use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::figure::{Area, Drawing, Drawn, INK, SIZE, lettering};
use crate::base::printable;
use crate::base::{Error, Result, grouped};

const TIE: RGBColor = RGBColor(165, 185, 205);
const RADIUS: f64 = 180.0;
const LONGEST_LABEL: usize = 26;

#[derive(Clone, Copy)]
pub(crate) enum GraphFormat {
    Dot,
    Svg,
    Tikz,
}

impl GraphFormat {
    /// The format that the file's name asks for, if it can show this many dice.
    pub fn of(path: &Path, dice: usize) -> Result<Self> {
        let (format, most) =
            match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
                "dot" | "gv" => (Self::Dot, 2000),
                "svg" => (Self::Svg, 50),
                "tex" | "tikz" => (Self::Tikz, 50),
                _ => {
                    return Err(Error::Input(format!(
                        "{} must end in .dot, .svg or .tex",
                        path.display()
                    )));
                }
            };
        if dice > most {
            return Err(Error::Limit(format!(
                "there are {} dice; a picture takes 50, and DOT 2,000",
                grouped(dice)
            )));
        }
        Ok(format)
    }
}

pub(crate) struct Graph {
    labels: Vec<String>,
    /// Winner and loser.
    wins: Vec<(usize, usize)>,
    ties: Vec<(usize, usize)>,
}

impl Graph {
    pub fn new(labels: Vec<String>, beats: impl Fn(usize, usize) -> bool) -> Self {
        let pairs = (0..labels.len())
            .tuple_combinations()
            .map(|(one, other)| if beats(other, one) { (other, one) } else { (one, other) });
        let (wins, ties) = pairs.partition(|&(one, other)| beats(one, other));
        Self { labels: labels.iter().map(|label| printable(label).into()).collect(), wins, ties }
    }

    pub fn render(&self, format: GraphFormat) -> String {
        match format {
            GraphFormat::Dot => self.dot(),
            GraphFormat::Svg => self.svg(),
            GraphFormat::Tikz => self.tikz(),
        }
    }

    fn dot(&self) -> String {
        let escape =
            |label: &String| label.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        let dice = self
            .labels
            .iter()
            .enumerate()
            .map(|(die, label)| format!("  d{die} [label=\"{}\"];\n", escape(label)));
        let wins = self.wins.iter().map(|(winner, loser)| format!("  d{winner} -> d{loser};\n"));
        let ties = self
            .ties
            .iter()
            .map(|(one, other)| format!("  d{one} -> d{other} [dir=none, style=dashed];\n"));
        format!(
            "digraph tournament {{\n  layout=circo;\n{}}}\n",
            dice.chain(wins).chain(ties).format("")
        )
    }

    /// Clockwise round a circle. Many dice are spaced evenly in height, so their labels keep apart.
    fn position(&self, die: usize) -> (f64, f64) {
        let turn = (die as f64 + 0.5) / self.labels.len() as f64;
        let (x, y) = if self.labels.len() <= 12 {
            ((turn * TAU).sin(), -(turn * TAU).cos())
        } else {
            let y = 1.0 - (4.0 * turn - 2.0).abs();
            ((1.0 - y * y).sqrt().copysign(0.5 - turn), y)
        };
        (f64::from(SIZE.0) / 2.0 + RADIUS * x, RADIUS * (1.0 + y) + 24.0)
    }
}

impl Drawing for Graph {
    fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B> {
        let ends = |&(one, other): &(usize, usize)| [self.position(one), self.position(other)];
        let bottom = f64::from(SIZE.1) - 18.0;
        let [win_key, tie_key] = [20.0, 160.0].map(|left| [(left, bottom), (left + 50.0, bottom)]);
        for tie in self.ties.iter().map(ends).chain([tie_key]) {
            area.draw(&PathElement::new(tie.map(pixel), TIE.stroke_width(2)))?;
        }
        self.wins.iter().map(ends).chain([win_key]).try_for_each(|win| arrow(area, win))?;
        for (text, [_, (x, y)]) in [("beats", win_key), ("ties", tie_key)] {
            area.draw_text(text, &lettering(HPos::Left), pixel((x + 8.0, y)))?;
        }
        for (die, label) in self.labels.iter().enumerate() {
            let (x, y) = self.position(die);
            area.draw(&Circle::new(pixel((x, y)), 4, INK.filled()))?;
            let mut text: String = label.chars().take(LONGEST_LABEL).collect();
            text.extend((text.len() < label.len()).then_some("..."));
            let (side, away) = if x > f64::from(SIZE.0) / 2.0 - 1.0 {
                (HPos::Left, 12.0)
            } else {
                (HPos::Right, -12.0)
            };
            area.draw_text(
                &text,
                &lettering(side),
                pixel((x + away, y + (y - RADIUS - 24.0) / 18.0)),
            )?;
        }
        Ok(())
    }
}

/// Its head stands well before the loser, where the arrows have not yet crowded together.
fn arrow<B: DrawingBackend>(area: &Area<B>, [from, to]: [(f64, f64); 2]) -> Drawn<B> {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    let (dx, dy) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
    let point = |back: f64, aside: f64| {
        pixel((to.0 - dx * back - dy * aside, to.1 - dy * back + dx * aside))
    };
    let tip = length / 6.0;
    area.draw(&PathElement::new([from, to].map(pixel), INK))?;
    area.draw(&Polygon::new(
        [point(tip, 0.0), point(tip + 13.0, 4.5), point(tip + 13.0, -4.5)],
        INK.filled(),
    ))
}

fn pixel((x, y): (f64, f64)) -> (i32, i32) {
    (x.round() as i32, y.round() as i32)
}

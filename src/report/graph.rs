//! The paper's graph of a tournament: an arrow from winner to loser, and a line for a tie.

use std::f64::consts::TAU;
use std::path::Path;

use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::blocks::Blocks;
use super::figure::{Area, Drawing, Drawn, INK, WIDTH, text_style};
use super::markup::legal;
use crate::base::{Error, Progress, Result, grouped};
use crate::output::latex::StandIns;

const MAX_DOT_DICE: usize = 2000;
const MAX_PICTURE_DICE: usize = 50;
/// The most dice that are spaced by angle. More are spaced by height, to keep their labels apart.
const MAX_DICE_BY_ANGLE: usize = 12;
const MAX_PICTURE_LABEL: usize = 26;
/// Graphviz refuses a string of more than 16,384 bytes.
const MAX_DOT_LABEL: usize = 200;

/// Graphviz does not finish its own circular layout of some dozens of dice. With this one, it takes
/// the places as given, and draws straight lines on a page of at most 40 inches.
const GIVEN_LAYOUT: &str = "layout=nop; splines=false; outputorder=edgesfirst; size=\"40,40\";\n  \
    node [shape=box, height=0.3, style=filled, fillcolor=white];";

const TIE: RGBColor = RGBColor(165, 185, 205);
/// The radius of the circle of dice. All lengths are in pixels.
const RADIUS: f64 = 180.0;
const HEIGHT: u32 = 440;
const CENTRE_X: f64 = WIDTH as f64 / 2.0;
const TOP_MARGIN: f64 = 24.0;
/// The height of the key, which has a sample of each kind of line.
const KEY_Y: f64 = HEIGHT as f64 - 18.0;
const WIN_KEY: [Point; 2] = [(20.0, KEY_Y), (70.0, KEY_Y)];
const TIE_KEY: [Point; 2] = [(160.0, KEY_Y), (210.0, KEY_Y)];

type Point = (f64, f64);

#[derive(Clone, Copy)]
pub(crate) enum GraphFormat {
    Dot,
    Svg,
    Tikz,
}

impl GraphFormat {
    /// The format that the file's name asks for, if it can show this many dice.
    pub fn of(path: &Path, dice: usize) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let (format, max_dice) = match extension.as_str() {
            "dot" | "gv" => (Self::Dot, MAX_DOT_DICE),
            "svg" => (Self::Svg, MAX_PICTURE_DICE),
            "tex" | "tikz" => (Self::Tikz, MAX_PICTURE_DICE),
            _ => {
                let path = path.display();
                return Err(Error::Input(format!("{path} must end in .dot, .svg or .tex")));
            }
        };
        if dice > max_dice {
            return Err(Error::Limit(format!(
                "there are {} dice; a picture takes {MAX_PICTURE_DICE}, and DOT {}",
                grouped(dice),
                grouped(MAX_DOT_DICE)
            )));
        }
        Ok(format)
    }
}

#[derive(Clone)]
pub(crate) struct Graph {
    labels: Vec<String>,
    /// Pairs of a winner and a loser.
    wins: Vec<(usize, usize)>,
    ties: Vec<(usize, usize)>,
}

impl Graph {
    pub fn new(labels: Vec<String>, beats: impl Fn(usize, usize) -> bool) -> Self {
        let mut wins = Vec::new();
        let mut ties = Vec::new();
        for (one, other) in (0..labels.len()).tuple_combinations() {
            if beats(other, one) {
                wins.push((other, one));
            } else if beats(one, other) {
                wins.push((one, other));
            } else {
                ties.push((one, other));
            }
        }
        Self { labels: labels.iter().map(|label| legal(label)).collect(), wins, ties }
    }

    pub fn render(&self, format: GraphFormat, progress: &dyn Progress) -> String {
        match format {
            GraphFormat::Dot => self.dot(),
            GraphFormat::Svg => self.svg(),
            GraphFormat::Tikz => {
                let mut stand_ins = StandIns::default();
                self.labels.iter().for_each(|label| stand_ins.note(label));
                if let Some(warning) = stand_ins.warning() {
                    progress.warn(&warning);
                }
                let labels = self.labels.iter().map(|label| in_round_brackets(label)).collect();
                Self { labels, ..self.clone() }.tikz()
            }
        }
    }

    fn dot(&self) -> String {
        let is_placed = self.labels.len() > MAX_DICE_BY_ANGLE;
        let layout = if is_placed { GIVEN_LAYOUT } else { "layout=circo;" };
        let mut dot = format!("digraph tournament {{\n  {layout}\n");
        let labels = self.labels.iter().map(|it| shortened(it, MAX_DOT_LABEL)).collect_vec();
        let longest = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
        for (die, label) in labels.iter().enumerate() {
            let label = label.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
            let place = if is_placed { self.dot_place(die, longest) } else { String::new() };
            dot += &format!("  d{die} [label=\"{label}\"{place}];\n");
        }
        for (winner, loser) in &self.wins {
            dot += &format!("  d{winner} -> d{loser};\n");
        }
        for (one, other) in &self.ties {
            dot += &format!("  d{one} -> d{other} [dir=none, style=dashed];\n");
        }
        dot + "}\n"
    }

    /// The attribute that puts a die on one of two half circles, which are a label's width apart.
    fn dot_place(&self, die: usize, longest_label: usize) -> String {
        const POINTS_PER_LINE: f64 = 30.0;
        const POINTS_PER_CHARACTER: f64 = 8.0;
        const MIN_RADIUS: f64 = 350.0;
        let radius = (self.labels.len() as f64 * POINTS_PER_LINE / 4.0).max(MIN_RADIUS);
        let half_label = longest_label as f64 * POINTS_PER_CHARACTER / 2.0;
        let (x, y) = self.on_unit_circle(die);
        format!(", pos=\"{:.0},{:.0}\"", radius * x + half_label.copysign(x), -radius * y)
    }

    /// Places the dice clockwise from the top, with y growing downwards.
    fn on_unit_circle(&self, die: usize) -> Point {
        let turn = (die as f64 + 0.5) / self.labels.len() as f64;
        if self.labels.len() <= MAX_DICE_BY_ANGLE {
            return ((turn * TAU).sin(), -(turn * TAU).cos());
        }
        let y = 1.0 - (4.0 * turn - 2.0).abs();
        ((1.0 - y * y).sqrt().copysign(0.5 - turn), y)
    }

    fn position(&self, die: usize) -> Point {
        let (x, y) = self.on_unit_circle(die);
        (CENTRE_X + RADIUS * x, RADIUS * (1.0 + y) + TOP_MARGIN)
    }
}

impl Drawing for Graph {
    fn height(&self) -> u32 {
        HEIGHT
    }

    fn draw<B: DrawingBackend>(&self, area: &Area<B>, _: &mut Blocks) -> Drawn<B> {
        for &(one, other) in &self.ties {
            draw_tie(area, [self.position(one), self.position(other)])?;
        }
        draw_tie(area, TIE_KEY)?;
        for &(winner, loser) in &self.wins {
            draw_arrow(area, [self.position(winner), self.position(loser)])?;
        }
        draw_arrow(area, WIN_KEY)?;
        draw_key_text(area, "beats", WIN_KEY)?;
        draw_key_text(area, "ties", TIE_KEY)?;
        for (die, label) in self.labels.iter().enumerate() {
            draw_die(area, self.position(die), label)?;
        }
        Ok(())
    }
}

/// Writes the die that ends a label as the LaTeX tables do: `(1,2,3)`.
fn in_round_brackets(label: &str) -> String {
    match label.strip_suffix(']').and_then(|label| label.rsplit_once('[')) {
        Some((name, faces)) => format!("{name}({})", faces.replace(' ', ",").replace('-', "−")),
        None => label.into(),
    }
}

fn shortened(label: &str, characters: usize) -> String {
    let start: String = label.chars().take(characters).collect();
    if start.len() < label.len() { start + "..." } else { start }
}

fn draw_tie<B: DrawingBackend>(area: &Area<B>, ends: [Point; 2]) -> Drawn<B> {
    area.draw(&PathElement::new(ends.map(pixel), TIE.stroke_width(2)))
}

/// The arrow's head stands well before the loser, where the arrows have not yet crowded together.
fn draw_arrow<B: DrawingBackend>(area: &Area<B>, [from, to]: [Point; 2]) -> Drawn<B> {
    const HEAD_LENGTH: f64 = 13.0;
    const HEAD_HALF_WIDTH: f64 = 4.5;
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    let (dx, dy) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
    let point = |back: f64, aside: f64| {
        pixel((to.0 - dx * back - dy * aside, to.1 - dy * back + dx * aside))
    };
    let tip = length / 6.0;
    let base = tip + HEAD_LENGTH;
    let head = [point(tip, 0.0), point(base, HEAD_HALF_WIDTH), point(base, -HEAD_HALF_WIDTH)];
    area.draw(&PathElement::new([pixel(from), pixel(to)], INK))?;
    area.draw(&Polygon::new(head, INK.filled()))
}

/// Writes `text` to the right of a sample line.
fn draw_key_text<B: DrawingBackend>(area: &Area<B>, text: &str, line: [Point; 2]) -> Drawn<B> {
    const GAP: f64 = 8.0;
    let (x, y) = line[1];
    area.draw_text(text, &text_style(HPos::Left), pixel((x + GAP, y)))
}

/// Draws a dot, with its label on the outer side of the circle.
fn draw_die<B: DrawingBackend>(area: &Area<B>, (x, y): Point, label: &str) -> Drawn<B> {
    const DOT_RADIUS: i32 = 4;
    const GAP: f64 = 12.0;
    area.draw(&Circle::new(pixel((x, y)), DOT_RADIUS, INK.filled()))?;

    let text = shortened(label, MAX_PICTURE_LABEL);
    let (anchor, dx) = if x > CENTRE_X - 1.0 { (HPos::Left, GAP) } else { (HPos::Right, -GAP) };
    // Labels near the top and the bottom move a little outwards.
    let dy = (y - RADIUS - TOP_MARGIN) / 18.0;
    area.draw_text(&text, &text_style(anchor), pixel((x + dx, y + dy)))
}

fn pixel((x, y): Point) -> (i32, i32) {
    (x.round() as i32, y.round() as i32)
}

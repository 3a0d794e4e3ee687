//! The paper's graph of a tournament: an arrow from winner to loser, and a line for a tie.

use std::f64::consts::TAU;
use std::path::Path;

use itertools::Itertools;

use super::drawing::{Anchor, Colour, Drawing, INK, Point, Shape, WIDTH, legal};
use crate::base::Result;

/// The most dice that are spaced by angle. More are spaced by height, to keep their labels apart.
const MAX_DICE_BY_ANGLE: usize = 12;
/// Graphviz does not finish its own circular layout of some dozens of dice. With this one, it takes
/// the places as given, and draws straight lines on a page of at most 40 inches.
const GIVEN_LAYOUT: &str = "layout=nop; splines=false; outputorder=edgesfirst; size=\"40,40\";\n  \
    node [shape=box, height=0.3, style=filled, fillcolor=white];";
const CAPTION: &str =
    "An arrow runs from the winner to the loser, and a pale line joins dice that tie.";
const TIE: Colour = [150, 175, 200];
/// The radius of the circle of dice, in pixels.
const RADIUS: f64 = 170.0;

#[derive(Clone, Copy, PartialEq)]
pub enum GraphFormat {
    Dot,
    Svg,
    Tikz,
}

impl GraphFormat {
    /// The format that the file's name asks for, if it can show this many dice.
    pub fn of(path: &Path, dice: usize) -> Result<Self> {
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("dot" | "gv") => Self::Dot,
            Some("svg") => Self::Svg,
            Some("tex" | "tikz") => Self::Tikz,
            _ => bail!("{} must end in .dot, .svg, .tex or .tikz", path.display()),
        };
        let most = if format == Self::Dot { 2000 } else { 50 };
        ensure!(dice <= most, Limit, "there are {dice} dice; a picture takes 50, and DOT 2,000");
        Ok(format)
    }

    /// Draws the dice with these `labels`, given whether one `beats` another.
    pub fn draw(self, labels: &[String], beats: impl Fn(usize, usize) -> bool) -> String {
        let winner_first = |(a, b)| if beats(b, a) { (b, a) } else { (a, b) };
        let pairs = (0..labels.len()).tuple_combinations().map(winner_first);
        let (wins, ties): (Vec<_>, Vec<_>) = pairs.partition(|&(one, other)| beats(one, other));
        match self {
            Self::Dot => dot(labels, &wins, &ties),
            Self::Svg => picture(labels, &wins, &ties).svg(CAPTION),
            Self::Tikz => picture(labels, &wins, &ties).tikz(CAPTION),
        }
    }
}

fn dot(labels: &[String], wins: &[(usize, usize)], ties: &[(usize, usize)]) -> String {
    let is_placed = labels.len() > MAX_DICE_BY_ANGLE;
    let layout = if is_placed { GIVEN_LAYOUT } else { "layout=circo;" };
    let mut dot = format!("digraph tournament {{\n  {layout}\n");
    // Graphviz refuses a string of more than 16,384 bytes.
    let labels = labels.iter().map(|label| shortened(label, 200)).collect_vec();
    // The dice stand on two half circles, a label's width apart. A line takes 30 points and a letter 8.
    let radius = (labels.len() as f64 * 30.0 / 4.0).max(350.0);
    let half_label = labels.iter().map(|it| it.chars().count()).max().unwrap_or(0) as f64 * 4.0;
    for (die, label) in labels.iter().enumerate() {
        let label = label.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        let (x, y) = on_unit_circle(die, labels.len());
        let place =
            format!(", pos=\"{:.0},{:.0}\"", radius * x + half_label.copysign(x), -radius * y);
        dot += &format!("  d{die} [label=\"{label}\"{}];\n", if is_placed { &place } else { "" });
    }
    dot.extend(wins.iter().map(|(winner, loser)| format!("  d{winner} -> d{loser};\n")));
    dot.extend(ties.iter().map(|(a, b)| format!("  d{a} -> d{b} [dir=none, style=dashed];\n")));
    dot + "}\n"
}

/// Places the dice clockwise from the top, with y growing downwards.
fn on_unit_circle(die: usize, dice: usize) -> Point {
    let turn = (die as f64 + 0.5) / dice as f64;
    let (by_angle, by_height) = (-(turn * TAU).cos(), 1.0 - (4.0 * turn - 2.0).abs());
    let y = if dice <= MAX_DICE_BY_ANGLE { by_angle } else { by_height };
    ((1.0 - y * y).sqrt().copysign(0.5 - turn), y)
}

fn picture(labels: &[String], wins: &[(usize, usize)], ties: &[(usize, usize)]) -> Drawing {
    let circle = (0..labels.len()).map(|die| on_unit_circle(die, labels.len())).collect_vec();
    let place =
        |die: usize| (WIDTH / 2.0 + RADIUS * circle[die].0, 24.0 + RADIUS * (1.0 + circle[die].1));
    let mut drawing = Drawing { shapes: Vec::new(), height: 2.0 * RADIUS + 80.0 };
    // The key has a sample of each kind of line.
    let key = drawing.height - 18.0;
    drawing.text((78.0, key), Anchor::Start, "beats");
    drawing.text((218.0, key), Anchor::Start, "ties");
    let ends = |&(one, other): &(usize, usize)| [place(one), place(other)];
    for ends in ties.iter().map(ends).chain([[(160.0, key), (210.0, key)]]) {
        drawing.shapes.push(Shape::Line(ends.into(), TIE));
    }
    for [from, to] in wins.iter().map(ends).chain([[(20.0, key), (70.0, key)]]) {
        // An arrow's head stands well before the loser, where the arrows have not yet crowded together.
        let length = (to.0 - from.0).hypot(to.1 - from.1);
        let (dx, dy, tip) = ((to.0 - from.0) / length, (to.1 - from.1) / length, length / 6.0);
        let head = [(tip, 0.0), (tip + 13.0, 4.5), (tip + 13.0, -4.5)];
        let head = head
            .map(|(back, aside)| (to.0 - dx * back - dy * aside, to.1 - dy * back + dx * aside));
        drawing.shapes.extend([Shape::Line(vec![from, to], INK), Shape::Polygon(head.into(), INK)]);
    }
    for (die, label) in labels.iter().enumerate() {
        let (x, y) = place(die);
        let (anchor, gap) =
            if circle[die].0 >= 0.0 { (Anchor::Start, 12.0) } else { (Anchor::End, -12.0) };
        drawing.shapes.push(Shape::Circle((x, y), 4.0, true));
        drawing.text((x + gap, y + 10.0 * circle[die].1), anchor, shortened(label, 26));
    }
    drawing
}

fn shortened(label: &str, characters: usize) -> String {
    let start: String = label.chars().take(characters).collect();
    legal(&start) + if start.len() < label.len() { "..." } else { "" }
}

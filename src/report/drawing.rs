//! A drawing is a list of shapes, which is written as SVG and as TikZ. Lengths are in pixels, from
//! the top left corner.

use std::ops::Range;

use itertools::Itertools;

use crate::base::{grouped, printable};
use crate::output::latex;

/// The width of every figure, which TikZ scales to a line of `article`.
pub const WIDTH: f64 = 720.0;
pub const INK: Colour = [25, 25, 25];
pub const BLUE: Colour = [66, 136, 190];
const LINE_HEIGHT: f64 = 22.0;
/// The width of a digit. Text is narrower on average.
const CHARACTER_WIDTH: f64 = 8.5;

pub type Point = (f64, f64);
pub type Colour = [u8; 3];

pub enum Shape {
    /// A filled rectangle between two corners.
    Block(Point, Point, Colour),
    Line(Vec<Point>, Colour),
    Polygon(Vec<Point>, Colour),
    /// A centre, a radius, and whether the circle is filled.
    Circle(Point, f64, bool),
    /// Text that is centred in height.
    Text(Point, Anchor, String),
}

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
    /// Centred, and running upwards.
    Turned,
    /// Smaller, for an exponent.
    Raised,
}

/// The marks can be told apart without colour, and on top of each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Ring,
    Plus,
    Up,
    Dot,
    Cross,
    Diamond,
    Down,
    Swatch(Colour),
}

#[derive(Default)]
pub struct Drawing {
    pub shapes: Vec<Shape>,
    /// Whatever is drawn next goes below this.
    pub height: f64,
}

pub struct Axis {
    pub title: &'static str,
    /// Positions are measured from here, as floating point cannot tell huge neighbours apart.
    pub origin: i64,
    pub range: Range<f64>,
    pub scale: Scale,
}

/// What the integers on an axis stand for.
#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Plain,
    Hundredths,
    PowersOfTen,
}

impl Axis {
    pub fn new(title: &'static str, range: Range<f64>) -> Self {
        Self { title, origin: 0, range, scale: Scale::Plain }
    }

    /// Gives round integers that are at least `gap` apart on an axis of this `length`, with their labels.
    fn ticks(&self, length: f64, gap: f64) -> Vec<(f64, String)> {
        let least = (self.range.end - self.range.start) * gap / length;
        let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|it| it * 10_i64.pow(power)));
        let step = steps.find(|&step| step as f64 >= least).unwrap_or(i64::MAX);
        let ends = [self.range.start.ceil(), self.range.end.floor()];
        let [low, high] = ends.map(|end| self.origin + end as i64);
        let label = |at: i64| match self.scale {
            Scale::Hundredths => (at as f64 / 100.0).to_string(),
            _ => number(at),
        };
        let values = (low + (-low).rem_euclid(step)..=high).step_by(step as usize);
        values.map(|at| ((at - self.origin) as f64, label(at))).collect()
    }

    fn label_width(&self) -> f64 {
        let width = |at: f64| text_width(&number(self.origin + at as i64));
        width(self.range.start).max(width(self.range.end)).max(3.0 * CHARACTER_WIDTH)
    }
}

impl Drawing {
    pub fn text(&mut self, at: Point, anchor: Anchor, text: impl ToString) {
        self.shapes.push(Shape::Text(at, anchor, text.to_string()));
    }

    pub fn mark(&mut self, mark: Mark, (x, y): Point, radius: f64) {
        let place = |&(dx, dy): &(i8, i8)| (x + f64::from(dx) * radius, y + f64::from(dy) * radius);
        let line = |points: &[_]| Shape::Line(points.iter().map(place).collect(), INK);
        self.shapes.push(match mark {
            Mark::Ring => Shape::Circle((x, y), radius, false),
            Mark::Dot => Shape::Circle((x, y), radius * 0.6, true),
            Mark::Plus => line(&[(-1, 0), (1, 0), (0, 0), (0, -1), (0, 1)]),
            Mark::Cross => line(&[(-1, -1), (1, 1), (0, 0), (-1, 1), (1, -1)]),
            Mark::Up => line(&[(-1, 1), (0, -1), (1, 1), (-1, 1)]),
            Mark::Down => line(&[(-1, -1), (0, 1), (1, -1), (-1, -1)]),
            Mark::Diamond => line(&[(-1, 0), (0, -1), (1, 0), (0, 1), (-1, 0)]),
            Mark::Swatch(colour) => Shape::Block((x - 7.0, y - 7.0), (x + 7.0, y + 7.0), colour),
        });
    }

    /// Draws two axes below what is there, `across` these pixels, around a plot of this `height`.
    /// Returns the pixel of each position.
    pub fn axes(
        &mut self,
        title: &str,
        across: Range<f64>,
        height: f64,
        x: Axis,
        y: Axis,
    ) -> impl Fn(Point) -> Point + use<> {
        let top = self.height + if title.is_empty() { 10.0 } else { 28.0 };
        let left = across.start + 34.0 + y.label_width();
        let right = across.end - x.label_width() / 2.0;
        let (bottom, middle) = (top + height, left.midpoint(right));
        let share = |at: f64, range: &Range<f64>| (at - range.start) / (range.end - range.start);
        let (xs, ys) = (x.range.clone(), y.range.clone());
        let pixel =
            move |(x, y)| (left + share(x, &xs) * (right - left), bottom - share(y, &ys) * height);
        self.shapes.push(Shape::Line(vec![(left, top), (left, bottom), (right, bottom)], INK));
        for (at, label) in x.ticks(right - left, x.label_width() + 14.0) {
            let (x, _) = pixel((at, 0.0));
            self.shapes.push(Shape::Line(vec![(x, bottom), (x, bottom + 4.0)], INK));
            self.text((x, bottom + 15.0), Anchor::Middle, label);
        }
        for (at, label) in y.ticks(height, 20.0) {
            let (_, level) = pixel((0.0, at));
            self.shapes.push(Shape::Line(vec![(left, level), (left - 4.0, level)], INK));
            if y.scale == Scale::PowersOfTen {
                self.text((left - 20.0, level), Anchor::End, "10");
                self.text((left - 20.0, level - 5.0), Anchor::Raised, label);
            } else {
                self.text((left - 8.0, level), Anchor::End, label);
            }
        }
        self.text((middle, top - 14.0), Anchor::Middle, title);
        self.text((middle, bottom + 35.0), Anchor::Middle, x.title);
        self.text((across.start + 10.0, top.midpoint(bottom)), Anchor::Turned, y.title);
        self.height = bottom + 48.0;
        pixel
    }

    /// Adds lines that explain these marks, unless there are none.
    pub fn legend(&mut self, heading: &str, entries: impl IntoIterator<Item = (Mark, String)>) {
        let (start, mut left) = (50.0 + text_width(heading), WIDTH);
        for (number, (mark, text)) in entries.into_iter().enumerate() {
            let width = 34.0 + text_width(&text) * 0.9;
            if left + width > WIDTH {
                (left, self.height) = (start, self.height + LINE_HEIGHT);
            }
            let y = self.height - LINE_HEIGHT / 2.0;
            self.text((50.0, y), Anchor::Start, if number == 0 { heading } else { "" });
            self.mark(mark, (left + 7.0, y), 4.5);
            self.text((left + 19.0, y), Anchor::Start, text);
            left += width;
        }
    }

    fn visible(&self) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().filter(|it| !matches!(it, Shape::Text(_, _, text) if text.is_empty()))
    }

    /// The file carries its `caption` unseen, as a paper sets its own.
    pub fn svg(&self, caption: &str) -> String {
        let path = |all: &[Point]| all.iter().map(|(x, y)| format!("{x:.2},{y:.2}")).join(" ");
        let rgb = |[red, green, blue]: &Colour| format!("rgb({red},{green},{blue})");
        let element = |shape: &Shape| match shape {
            Shape::Block((x, y), (to_x, to_y), it) => {
                let outline = format!("M{x:.2} {y:.2}H{to_x:.2}V{to_y:.2}H{x:.2}z");
                format!(r#"<path d="{outline}" fill="{}"/>"#, rgb(it))
            }
            Shape::Line(points, it) => {
                format!(r#"<path d="M{}" fill="none" stroke="{}"/>"#, path(points), rgb(it))
            }
            Shape::Polygon(at, it) => format!(r#"<path d="M{}z" fill="{}"/>"#, path(at), rgb(it)),
            Shape::Circle((x, y), radius, is_filled) => {
                let paint = if *is_filled { "" } else { r#" fill="none" stroke="black""# };
                format!(r#"<circle cx="{x:.2}" cy="{y:.2}" r="{radius:.2}"{paint}/>"#)
            }
            Shape::Text((x, y), anchor, text) => {
                let side = ["start", "middle", "end", "middle", "start"][*anchor as usize];
                let more = match anchor {
                    Anchor::Turned => format!(r#" transform="rotate(-90 {x:.2} {y:.2})""#),
                    Anchor::Raised => r#" font-size="11""#.into(),
                    _ => String::new(),
                };
                let place = format!(r#"x="{x:.2}" y="{y:.2}" dy="0.33em" text-anchor="{side}""#);
                format!("<text {place}{more}>{}</text>", xml(text))
            }
        };
        let (height, title) = (self.height, xml(caption));
        let body = self.visible().map(element).join("\n");
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="serif" font-size="15">
<title>{title}</title>
<rect width="100%" height="100%" fill="white"/>
{body}
</svg>
"#
        )
    }

    pub fn tikz(&self, caption: &str) -> String {
        let point = |(x, y): &Point| format!("({x:.2},{y:.2})");
        let path = |points: &[Point]| points.iter().map(point).join("--");
        let mut last = None;
        let command = |shape: &Shape| {
            let (colour, command) = match shape {
                Shape::Block(from, to, it) => {
                    (*it, format!("\\fill[ink] {}rectangle{};", point(from), point(to)))
                }
                Shape::Line(points, it) => (*it, format!("\\draw[ink] {};", path(points))),
                Shape::Polygon(points, it) => {
                    (*it, format!("\\fill[ink] {}--cycle;", path(points)))
                }
                Shape::Circle(centre, radius, is_filled) => {
                    let paint = if *is_filled { "fill" } else { "draw" };
                    (INK, format!("\\{paint} {} circle ({radius:.2});", point(centre)))
                }
                Shape::Text(at, anchor, text) => {
                    let style = ["right", "", "left", "rotate=90", "right,font=\\tiny"];
                    let (style, text) = (style[*anchor as usize], latex::sentence(text));
                    (INK, format!("\\node[{style}] at {} {{{text}}};", point(at)))
                }
            };
            let is_new = last.replace(colour) != Some(colour);
            let ink = colour.iter().join(",");
            if is_new {
                format!("\\definecolor{{ink}}{{RGB}}{{{ink}}}\n{command}")
            } else {
                command
            }
        };
        format!(
            "% {}\n\\begin{{tikzpicture}}[x=0.45pt,y=-0.45pt,line width=0.4pt,font=\\scriptsize,inner sep=0]\n\
            \\useasboundingbox (0,0) rectangle ({WIDTH},{});\n{}\n\\end{{tikzpicture}}%\n",
            latex::escape(caption),
            self.height,
            self.visible().map(command).join("\n")
        )
    }
}

fn text_width(text: &str) -> f64 {
    text.chars().count() as f64 * CHARACTER_WIDTH
}

/// An integer with its digits grouped, and a true minus sign.
pub fn number(value: i64) -> String {
    format!("{}{}", if value < 0 { "−" } else { "" }, grouped(value.unsigned_abs()))
}

/// Spells out control characters and Unicode's noncharacters, which XML or HTML forbids. Those are
/// one block, and the last two code points of each plane.
pub fn legal(text: &str) -> String {
    let is_forbidden = |code| (0xFDD0..=0xFDEF).contains(&code) || code & 0xFFFE == 0xFFFE;
    let spell =
        |c: char| if is_forbidden(c as u32) { c.escape_unicode().to_string() } else { c.into() };
    printable(text).chars().map(spell).join("")
}

/// Returns HTML or XML that shows `text` on one line.
pub fn xml(text: &str) -> String {
    let text = legal(&text.replace(['\n', '\t'], " ")).replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

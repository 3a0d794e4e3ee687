//! The figures of a run: maps of its collectives, histograms, and the growth of the unbeatable dice.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use num_integer::Integer;

use super::drawing::Shape::{Block, Line};
use super::drawing::{Axis, BLUE, Colour, Drawing, Mark, Scale, WIDTH, number};
use crate::dice::{Collective, Histogram};
use crate::store::FacesRow;

/// The most lower bounds that each get a figure of their own.
const MAX_LOWER_BOUNDS: usize = 6;
/// A run of up to so many collectives gets a histogram for each, and a larger one gets four.
const MAX_HISTOGRAMS: usize = 12;
/// The height that fits on a page, with a legend and a caption.
const PAGE_HEIGHT: f64 = 860.0;
/// The shades of the positive advantages run from light to dark, and so keep their order in grey.
const SHADES: [Colour; 5] =
    [[214, 236, 244], [140, 196, 222], [66, 136, 190], [28, 76, 150], [10, 24, 72]];
const MAX_SHADES: usize = 10;
const UNBEATABLE: Colour = [255, 232, 170];
/// The words of the column `family`, which is empty under a cap, with their marks and their names.
const FAMILIES: [(&str, Mark, &str); 6] = [
    ("two_faced", Mark::Ring, "two-faced"),
    ("sporadic", Mark::Plus, "sporadic"),
    ("a_1_a_plus_1", Mark::Up, "⟨A,1,A+1⟩"),
    ("alternating", Mark::Dot, "alternating"),
    ("unlisted", Mark::Cross, "in no family"),
    ("", Mark::Diamond, "under a cap"),
];

pub struct Figure {
    pub name: String,
    pub caption: String,
    pub drawing: Drawing,
}

/// What the figures know of a collective. A run of `classify` has only its families.
#[derive(Default)]
pub struct Summary {
    pub histogram: Histogram,
    pub families: BTreeSet<String>,
}

pub type Summaries = BTreeMap<Collective, Summary>;
type Entry<'a> = (&'a Collective, &'a Summary);

impl Summary {
    fn least(&self) -> Option<u32> {
        self.histogram.keys().next().copied()
    }

    fn greatest(&self) -> f64 {
        self.histogram.keys().last().map_or(0.0, |&advantage| advantage.into())
    }

    fn dice(&self) -> f64 {
        self.histogram.values().sum::<u128>() as f64
    }

    /// Floating point will do for placing a point.
    fn mean(&self) -> f64 {
        let totals = self.histogram.iter().map(|(&it, &dice)| f64::from(it) * dice as f64);
        totals.sum::<f64>() / self.dice()
    }
}

/// One of the four numbers that name a collective.
#[derive(Clone, Copy)]
struct Variable(&'static str, fn(&Collective) -> i64);

const VARIABLES: [Variable; 4] = [
    Variable("faces", |it| it.faces() as i64),
    Variable("sum", Collective::sum),
    Variable("lower bound", |it| it.bounds().min_face),
    Variable("cap", |it| it.bounds().max_face.unwrap_or(i64::MAX)),
];

impl Variable {
    fn values(self, entries: &[Entry]) -> Vec<i64> {
        entries.iter().map(|entry| self.1(entry.0)).sorted().dedup().collect()
    }

    /// An axis with a cell for each value, and the width of such a cell.
    fn axis(self, entries: &[Entry]) -> (Axis, f64) {
        let values = self.values(entries);
        let (origin, span) = (values[0], (values[values.len() - 1] - values[0]) as f64);
        let step = values.iter().fold(0, |step, value| step.gcd(&(value - origin))).max(1) as f64;
        (Axis { origin, ..Axis::new(self.0, -step / 2.0..span + step / 2.0) }, step)
    }
}

/// Says which collectives these are, as in "faces 2 to 24, sum 3 to 300 and lower bound 1".
fn describe(entries: &[Entry], variables: &[Variable]) -> String {
    let range = |variable: &Variable| match variable.values(entries)[..] {
        [i64::MAX] => "no cap".into(),
        [first, .., last] => format!("{} {} to {}", variable.0, number(first), number(last)),
        ref only => format!("{} {}", variable.0, number(only[0])),
    };
    variables.iter().map(range).join(", ")
}

fn groups<'a, K: Ord>(all: &[Entry<'a>], key: impl Fn(&Collective) -> K) -> Vec<Vec<Entry<'a>>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    all.iter().for_each(|&entry| groups.entry(key(entry.0)).or_default().push(entry));
    groups.into_values().collect()
}

/// Gives an overview of the collectives, or one for each of a few lower bounds.
pub fn overviews(summaries: &Summaries) -> Vec<Figure> {
    let all = summaries.iter().collect_vec();
    let by_bound = groups(&all, |it| it.bounds().min_face);
    if !(2..=MAX_LOWER_BOUNDS).contains(&by_bound.len()) || by_bound.len() == all.len() {
        return overview("map".into(), &all);
    }
    let name = |bound: i64| format!("map-from-{bound}").replace("--", "-minus-");
    by_bound.iter().flat_map(|own| overview(name(own[0].0.bounds().min_face), own)).collect()
}

/// A variable is free unless the free ones before it fix its value, as the faces fix the natural sum.
/// With one that is free the figure is a plot, with two a map, and with more a map for each value of
/// the others. So a point or a cell is always one collective.
fn overview(name: String, entries: &[Entry]) -> Vec<Figure> {
    let key = |named: &[Variable], it: &Collective| named.iter().map(|of| of.1(it)).collect_vec();
    let count = |variables: &[Variable]| groups(entries, |it| key(variables, it)).len();
    let mut free = Vec::new();
    for variable in VARIABLES {
        free.extend((count(&[&free[..], &[variable]].concat()) > count(&free)).then_some(variable));
    }
    let has_advantages = entries.iter().all(|entry| entry.1.least().is_some());
    let (x, y, others) = match free[..] {
        [only] if has_advantages => {
            let range = describe(entries, &VARIABLES);
            let caption = format!("The greatest, mean and least advantage for {range}.");
            return vec![Figure { name, caption, drawing: trend(entries, only) }];
        }
        [y @ Variable("faces", _), x @ Variable("sum", _), ref others @ ..] => (x, y, others),
        [x, y, ref others @ ..] => (x, y, others),
        _ => return Vec::new(),
    };
    let subject = if has_advantages { "The least advantage" } else { "The unbeatable dice" };
    let height = (y.values(entries).len() as f64 * 22.0).min(PAGE_HEIGHT * 0.6);
    let (panels, shades) = (groups(entries, |it| key(others, it)), shades(entries));
    let figure = |(page, panels): (usize, &[Vec<Entry>])| {
        let (mut drawing, shown) = (Drawing::default(), panels.concat());
        for panel in panels {
            let axes = [x, y].map(|variable| (variable, variable.axis(entries)));
            map(&mut drawing, (panel, &describe(panel, others)), axes, height, &shades);
        }
        let range = |&(low, high, _): &Shade| {
            if low == high { low.to_string() } else { format!("{low}–{high}") }
        };
        drawing.legend("least advantage", shades.iter().map(|it| (Mark::Swatch(it.2), range(it))));
        let is_shown = |family: &str| shown.iter().any(|entry| entry.1.families.contains(family));
        let families = FAMILIES.iter().filter(|family| is_shown(family.0));
        drawing.legend("unbeatable dice", families.map(|it| (it.1, it.2.into())));
        let range = describe(&shown, &VARIABLES);
        let caption = format!("{subject} for {range}. Each cell is one collective.");
        let name = if page == 1 { name.clone() } else { format!("{name}-{page}") };
        Figure { name, caption, drawing }
    };
    (1..).zip(panels.chunks((PAGE_HEIGHT / (height + 76.0)) as usize)).map(figure).collect()
}

/// The least and the greatest advantage that have this colour.
type Shade = (u32, u32, Colour);

fn shades(entries: &[Entry]) -> Vec<Shade> {
    let all = entries.iter().filter_map(|entry| entry.1.least()).sorted().dedup().collect_vec();
    let positive = all.strip_prefix(&[0]).unwrap_or(&all);
    let groups = positive.chunks(positive.len().div_ceil(MAX_SHADES).max(1));
    let (last, steps) = (SHADES.len() - 1, groups.len().max(3) - 1);
    let shade = |(at, group): (usize, &[u32])| {
        let (stop, part) = (at * last / steps, at * last % steps);
        let [from, to] = [stop, last.min(stop + 1)].map(|stop| SHADES[stop].map(usize::from));
        let mixed = [0, 1, 2].map(|it| ((from[it] * (steps - part) + to[it] * part) / steps) as u8);
        (group[0], group[group.len() - 1], mixed)
    };
    let zero = all.starts_with(&[0]).then_some((0, 0, UNBEATABLE));
    zero.into_iter().chain(groups.enumerate().map(shade)).collect()
}

/// Adds a panel in which each collective is shaded by its least advantage, and marked with the
/// families of its unbeatable dice.
fn map(
    drawing: &mut Drawing,
    (entries, title): (&[Entry], &str),
    axes: [(Variable, (Axis, f64)); 2],
    height: f64,
    shades: &[Shade],
) {
    let [(across, (x, width)), (up, (y, step))] = axes;
    let origin = (x.origin, y.origin);
    let pixel = drawing.axes(title, 0.0..WIDTH, height, x, y);
    let ((left, bottom), (right, top)) = (pixel((0.0, 0.0)), pixel((width, step)));
    // Cells that are large enough keep a thin white line between them.
    let half = |size: f64| if size > 5.0 { size / 2.0 - 0.4 } else { size / 2.0 + 0.1 };
    let (dx, dy) = (half(right - left), half(bottom - top));
    let centre = |it| pixel(((across.1(it) - origin.0) as f64, (up.1(it) - origin.1) as f64));
    for (collective, summary) in entries {
        let shade = summary.least().and_then(|least| shades.iter().find(|shade| least <= shade.1));
        let (x, y) = centre(collective);
        drawing.shapes.extend(shade.map(|it| Block((x - dx, y - dy), (x + dx, y + dy), it.2)));
    }
    for (&(collective, summary), family) in entries.iter().cartesian_product(FAMILIES) {
        if summary.families.contains(family.0) {
            drawing.mark(family.1, centre(collective), (dx.min(dy) - 1.0).clamp(1.5, 4.5));
        }
    }
}

/// Plots the greatest and the mean advantage, and below them the least.
fn trend(entries: &[Entry], across: Variable) -> Drawing {
    type Series = (&'static str, Mark, fn(&Summary) -> f64);
    const SERIES: [Series; 3] = [
        ("greatest", Mark::Up, Summary::greatest),
        ("mean", Mark::Dot, Summary::mean),
        ("least", Mark::Down, |it| it.least().map_or(0.0, f64::from)),
    ];
    let mut drawing = Drawing::default();
    let radius = (300.0 / entries.len() as f64).clamp(1.0, 4.0);
    for (title, series) in [("advantage", &SERIES[..2]), ("least advantage", &SERIES[2..])] {
        let top = entries.iter().map(|entry| series[0].2(entry.1)).fold(1.0, f64::max);
        let (x, y) = (across.axis(entries).0, Axis::new(title, -0.04 * top..1.04 * top));
        let origin = x.origin;
        let pixel = drawing.axes("", 0.0..WIDTH, 220.0, x, y);
        for (_, mark, value) in series {
            let point = |it: &Entry| pixel(((across.1(it.0) - origin) as f64, value(it.1)));
            drawing.shapes.push(Line(entries.iter().map(point).collect(), BLUE));
            entries.iter().for_each(|entry| drawing.mark(*mark, point(entry), radius));
        }
    }
    drawing.legend("", SERIES.map(|(name, mark, _)| (mark, name.into())));
    drawing
}

/// Draws a bar for each advantage. A lone collective is also shown in percent. A large run shows
/// four collectives, each the largest in a quarter of its table.
pub fn histograms(summaries: &Summaries) -> Figure {
    let all = summaries.iter().collect_vec();
    let quarters = all.chunks(if all.len() > MAX_HISTOGRAMS { all.len().div_ceil(4) } else { 1 });
    let by_size = |one: &&Entry, other: &&Entry| one.1.dice().total_cmp(&other.1.dice());
    let shown = quarters.flat_map(|quarter| quarter.iter().max_by(by_size)).collect_vec();
    let (panels, columns) = match shown[..] {
        [only] => (vec![(only, Scale::Hundredths), (only, Scale::PowersOfTen)], 1),
        _ => (shown.iter().map(|&entry| (entry, Scale::PowersOfTen)).collect(), 2),
    };
    let rows = panels.len().div_ceil(columns) as f64;
    let (width, height) = (WIDTH / columns as f64, (PAGE_HEIGHT / rows - 76.0).min(190.0));
    let mut drawing = Drawing::default();
    for (place, &(entry @ (collective, summary), scale)) in panels.iter().enumerate() {
        // A logarithmic bar starts below zero, so that one die can be seen.
        let (title, bottom) =
            if scale == Scale::Hundredths { ("% of the dice", 0.0) } else { ("dice", -0.3) };
        let bar = |&dice: &u128| {
            if bottom < 0.0 { (dice as f64).log10() } else { 1e4 * dice as f64 / summary.dice() }
        };
        let top = summary.histogram.values().map(bar).fold(1.0, f64::max);
        let y = Axis { scale, ..Axis::new(title, bottom..top) };
        let x = Axis::new("advantage", -0.9..summary.greatest().max(2.0) + 0.9);
        let left = (place % columns) as f64 * width;
        let name = format!("[{},{}]", collective.faces(), collective.sum()).replace('-', "−");
        let name = format!("{name}, {}", describe(&[*entry], &VARIABLES[2..]));
        drawing.height = (place / columns) as f64 * (height + 76.0);
        let pixel = drawing.axes(&name, left..left + width, height, x, y);
        for (at, dice) in summary.histogram.iter().map(|it| (f64::from(*it.0), it.1)) {
            let (foot, head) = (pixel((at - 0.42, bottom)), pixel((at + 0.42, bar(dice))));
            drawing.shapes.push(Block(foot, head, BLUE));
        }
    }
    let some = format!("{} of {} collectives", shown.len(), all.len());
    let share = if shown.len() < all.len() { &some } else { "the run" };
    let range = describe(&all, &VARIABLES);
    let caption = format!("How many dice have each advantage, in {share} with {range}.");
    Figure { name: "advantages".into(), caption, drawing }
}

/// Plots the unbeatable dice that were found and predicted, for each number of faces.
pub fn growth(rows: &[FacesRow]) -> Figure {
    let most = rows.iter().map(|row| row.unbeatable.max(row.prediction.dice)).fold(1, u64::max);
    let x = Axis::new("faces", rows[0].faces as f64 - 1.0..rows[rows.len() - 1].faces as f64 + 1.0);
    let mut drawing = Drawing::default();
    let y = Axis::new("unbeatable dice", 0.0..1.05 * most as f64);
    let pixel = drawing.axes("", 0.0..WIDTH, 340.0, x, y);
    let radius = (400.0 / rows.len() as f64).clamp(1.2, 4.5);
    for row in rows {
        drawing.mark(Mark::Ring, pixel((row.faces as f64, row.prediction.dice as f64)), radius);
        drawing.mark(Mark::Dot, pixel((row.faces as f64, row.unbeatable as f64)), radius);
    }
    let marks = [(Mark::Ring, "in the families".into()), (Mark::Dot, "found by search".into())];
    drawing.legend("", marks);
    let caption =
        "The number of unbeatable dice of all sums, with no cap, for each number of faces.";
    Figure { name: "growth".into(), caption: caption.into(), drawing }
}

//! The size of type and the widths of columns with which a table fits the page of `amsart`.

use itertools::Itertools;

use super::phrase::{DIGIT, Phrase, Width};

/// The text of `amsart` is 360 points wide. This leaves room for a paragraph's indent.
const LINE_POINTS: f64 = 347.0;

/// A die or a text is rather set in smaller type than broken into lines narrower than this.
const COMFORTABLE: Width = 900;
/// They are not squeezed to less than this, if the table can be split instead.
const READABLE: Width = 650;
/// Longer ones ask for the width that sets them in a few lines, unless that is more than roomy.
const FEW_LINES: usize = 7;
const ROOMY: Width = 1200;
/// A number of up to 24 digits is rather not broken at all.
const WHOLE_NUMBER: Width = 1400;
/// The numbers of a streamed table have this much room to grow before they are broken.
const GROWTH: Width = 2 * DIGIT;

/// A size of type, with the space that goes between its columns.
#[derive(Clone, Copy)]
pub(super) struct Size {
    /// The commands that select it, which are none for the size of the text.
    pub commands: &'static str,
    em_points: f64,
    gap_points: f64,
}

const NORMAL: Size = Size { commands: "", em_points: 10.0, gap_points: 12.0 };
const SMALL: Size =
    Size { commands: "\\small\\setlength{\\tabcolsep}{4pt}", em_points: 9.25, gap_points: 8.0 };
const SMALLER: Size = Size {
    commands: "\\footnotesize\\setlength{\\tabcolsep}{3pt}",
    em_points: 8.5,
    gap_points: 6.0,
};

const SMALLEST: Size = Size {
    commands: "\\scriptsize\\setlength{\\tabcolsep}{2.5pt}",
    em_points: 8.0,
    gap_points: 5.0,
};

impl Size {
    fn width_of(self, points: f64) -> Width {
        (100.0 * points / self.em_points) as Width
    }

    fn gaps(self, columns: usize) -> Width {
        self.width_of(self.gap_points) * columns.saturating_sub(1)
    }

    /// The width that is left for the cells of so many columns.
    fn room(self, columns: usize) -> Width {
        self.width_of(LINE_POINTS).saturating_sub(self.gaps(columns))
    }
}

/// The widths that a column could have, from the narrowest to the widest.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    pub is_numeric: bool,
    /// With this, every cell is broken wherever it can be.
    least: Width,
    readable: Width,
    comfortable: Width,
    /// With this, only the heading is broken.
    unbroken: Width,
    with_heading: Width,
    widest_cell: Width,
}

impl Demand {
    pub fn new<'a>(
        heading: &Phrase,
        cells: impl Iterator<Item = &'a Phrase>,
        is_numeric: bool,
    ) -> Self {
        let (mut least, mut widest_cell) = (heading.widest_piece(), 0);
        for cell in cells {
            least = least.max(cell.least_width());
            widest_cell = widest_cell.max(cell.width());
        }
        let unbroken = least.max(widest_cell);
        let for_few_lines = (unbroken / FEW_LINES).min(ROOMY);
        let for_text = [READABLE, COMFORTABLE].map(|width| width.max(for_few_lines));
        let enough = if is_numeric { [WHOLE_NUMBER; 2] } else { for_text };
        let [readable, comfortable] = enough.map(|width| width.clamp(least, unbroken));
        let with_heading = unbroken.max(heading.width());
        Self { is_numeric, least, readable, comfortable, unbroken, with_heading, widest_cell }
    }
}

pub(super) struct Layout {
    pub size: Size,
    pub widths: Vec<Width>,
}

impl Layout {
    /// The layout in which no cell is broken, if one fits in type that is at most a little smaller.
    pub fn unbroken(demands: &[Demand]) -> Option<Self> {
        Self::fitting(NORMAL, demands, |demand| demand.with_heading)
            .or_else(|| Self::fitting(NORMAL, demands, |demand| demand.unbroken))
            .or_else(|| Self::fitting(SMALL, demands, |demand| demand.unbroken))
    }

    /// The best layout that fits and is easy to read, if there is one.
    fn readable(demands: &[Demand]) -> Option<Self> {
        let layout = Self::unbroken(demands)
            .or_else(|| Self::fitting(SMALLER, demands, |demand| demand.unbroken))
            .or_else(|| Self::fitting(SMALL, demands, |demand| demand.comfortable))
            .or_else(|| Self::fitting(SMALLER, demands, |demand| demand.readable))
            .or_else(|| Self::fitting(SMALLEST, demands, |demand| demand.unbroken))?;
        Some(layout.widened(demands, |demand| demand.unbroken))
    }

    /// The layout that breaks whatever it must. Even so it may not fit.
    fn tight(demands: &[Demand]) -> Self {
        Self::fitting(SMALLER, demands, |demand| demand.readable)
            .unwrap_or_else(|| Self::new(SMALLEST, demands, |demand| demand.least))
            .widened(demands, |demand| if demand.is_numeric { demand.readable } else { 0 })
    }

    /// A layout for a table whose later rows may be wider. All of the line is shared out.
    pub fn streamed(demands: &[Demand]) -> Self {
        Self::tight(demands)
            .widened(demands, |demand| demand.widest_cell + GROWTH)
            .widened(demands, |_| Width::MAX)
    }

    pub fn fits(&self) -> bool {
        self.widths.iter().sum::<Width>() <= self.size.room(self.widths.len())
    }

    pub fn width(&self) -> Width {
        self.widths.iter().sum::<Width>() + self.size.gaps(self.widths.len())
    }

    fn new(size: Size, demands: &[Demand], width: fn(&Demand) -> Width) -> Self {
        Self { size, widths: demands.iter().map(width).collect() }
    }

    fn fitting(size: Size, demands: &[Demand], width: fn(&Demand) -> Width) -> Option<Self> {
        Some(Self::new(size, demands, width)).filter(Self::fits)
    }

    /// Gives the room that is left to the narrowest of the columns that want more.
    fn widened(mut self, demands: &[Demand], wanted: fn(&Demand) -> Width) -> Self {
        let left = self.size.room(demands.len()).saturating_sub(self.widths.iter().sum());
        for _ in 0..left {
            let wanting = self.widths.iter_mut().zip_eq(demands);
            match wanting.filter(|(width, demand)| **width < wanted(demand)).min_by_key(|it| *it.0)
            {
                Some((width, _)) => *width += 1,
                None => break,
            }
        }
        self
    }
}

/// Splits the columns among tables that fit, each of which starts with the first `keys` columns.
/// There is just one, unless the columns are too many for that.
pub(super) fn split(demands: &[Demand], keys: usize) -> Vec<(Vec<usize>, Layout)> {
    let of = |columns: &[usize]| columns.iter().map(|&column| demands[column]).collect_vec();
    let mut parts = Vec::new();
    let mut columns = (0..keys).collect_vec();
    for column in keys..demands.len() {
        columns.push(column);
        if columns.len() > keys + 1 && Layout::readable(&of(&columns)).is_none() {
            columns.pop();
            parts.push(columns);
            columns = (0..keys).chain([column]).collect();
        }
    }
    parts.push(columns);
    let with_layout = |columns: Vec<usize>| {
        let demands = of(&columns);
        let tight = || Layout::tight(&demands).widened(&demands, |demand| demand.unbroken);
        (columns, Layout::readable(&demands).unwrap_or_else(tight))
    };
    parts.into_iter().map(with_layout).collect()
}

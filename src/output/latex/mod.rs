//! Tables as booktabs fragments for `\input`, which fit the page of `amsart`.

mod alphabets;
mod characters;
mod layout;
mod notation;
mod phrase;
mod tabular;

use itertools::Itertools;

pub(crate) use self::characters::{StandIns, escape, escape_breakable};
use self::characters::{glyphs, words};
use self::layout::{Demand, Layout};
use self::phrase::Phrase;
use self::tabular::{NARROWEST_NOTE, Tabular};
use super::Cell;

/// Where a table is split, each part repeats its first column and any of these that follow it.
const KEYS: [&str; 4] = ["faces", "sum", "min_face", "max_face"];

const TOO_WIDE: &str = "the LaTeX table may be wider than the page; choose fewer --columns";

/// Some LaTeX, and what its reader should be warned of.
pub(crate) struct Fragment {
    pub text: String,
    pub warnings: Vec<String>,
}

/// A table whose rows are all known, with `notes` under it. Unless the columns `are_chosen` by the
/// user, those that tell no rows apart are left out.
pub(crate) fn table(
    names: &[&str],
    rows: &[Vec<Cell>],
    are_chosen: bool,
    notes: &[String],
) -> Fragment {
    let all = (0..names.len()).collect_vec();
    let (shown, constant) = if are_chosen { (all, Vec::new()) } else { sort_columns(names, rows) };
    let mut notes = notes.iter().map(|note| words(note)).collect_vec();
    if !constant.is_empty() {
        notes.insert(0, note_on_constants(names, &rows[0], &constant));
    }

    let mut grid = Grid::new(names, rows, &shown);
    let mut keys = 1 + shown.iter().skip(1).take_while(|&&it| KEYS.contains(&names[it])).count();
    if rows.len() == 1 && Layout::unbroken(&grid.demands).is_none() {
        (grid, keys) = (grid.into_list(), 1);
    }
    let mut fits = true;
    let mut parts = Vec::new();
    for (columns, layout) in layout::split(&grid.demands, keys) {
        fits &= layout.fits();
        let pick = |row: &Vec<Phrase>| columns.iter().map(|&it| row[it].clone()).collect_vec();
        let tabular = Tabular::new(layout, columns.iter().map(|&it| &grid.demands[it]));
        let is_last = columns.last() == Some(&(grid.demands.len() - 1));
        let rows = grid.rows.iter().map(pick).collect_vec();
        let (start, end) =
            tabular.open(&pick(&grid.headings), &rows, if is_last { &notes } else { &[] });
        parts.push(start + end.as_str());
    }
    let mut stand_ins = StandIns::default();
    for row in rows {
        note_stand_ins(&mut stand_ins, row);
    }
    Fragment { text: parts.join("\\endgraf\\bigskip\n"), warnings: warnings(&stand_ins, fits) }
}

/// A table that is laid out for its first rows. It keeps every column, as any may vary later.
pub(super) struct Stream {
    names: Vec<String>,
    tabular: Tabular,
    stand_ins: StandIns,
    fits: bool,
    end: String,
}

impl Stream {
    /// Returns the stream, and its text up to the end of the `first_rows`.
    pub fn start(names: &[&str], first_rows: &[Vec<Cell>]) -> (Self, String) {
        let grid = Grid::new(names, first_rows, &(0..names.len()).collect_vec());
        let layout = Layout::streamed(&grid.demands);
        let fits = layout.fits();
        let tabular = Tabular::new(layout, grid.demands.iter());
        let (start, end) = tabular.open(&grid.headings, &grid.rows, &[]);
        let mut stand_ins = StandIns::default();
        for row in first_rows {
            note_stand_ins(&mut stand_ins, row);
        }
        let names = names.iter().map(|&name| name.into()).collect();
        (Self { names, tabular, stand_ins, fits, end }, start)
    }

    pub fn row(&mut self, row: &[Cell]) -> String {
        note_stand_ins(&mut self.stand_ins, row);
        let named = self.names.iter().zip(row);
        let cells = named.map(|(name, cell)| notation::cell(name, cell)).collect_vec();
        self.fits &= self.tabular.holds(&cells);
        self.tabular.row(&cells)
    }

    pub fn finish(self) -> Fragment {
        Fragment { warnings: warnings(&self.stand_ins, self.fits), text: self.end }
    }
}

/// The columns to show, and those that have the same value in every row. Empty ones are in neither.
fn sort_columns(names: &[&str], rows: &[Vec<Cell>]) -> (Vec<usize>, Vec<usize>) {
    let all = (0..names.len()).collect_vec();
    // Numbered columns, such as those of a grid, make sense only together.
    let is_matrix = names.iter().any(|name| name.ends_with(|c: char| c.is_ascii_digit()));
    let is_blank = |cell: &Cell| matches!(cell, Cell::Empty) || *cell == Cell::Text(String::new());
    let mut filled = all.clone();
    filled.retain(|&column| !rows.iter().all(|row| is_blank(&row[column])));
    if is_matrix || filled.is_empty() {
        return (all, Vec::new());
    }
    let (constant, varying): (Vec<_>, Vec<_>) =
        filled.iter().partition(|&&column| rows.iter().map(|row| &row[column]).all_equal());
    if varying.is_empty() { (filled, Vec::new()) } else { (varying, constant) }
}

fn note_on_constants(names: &[&str], row: &[Cell], constant: &[usize]) -> Phrase {
    let mut note = words("In every row above:");
    for (place, &column) in constant.iter().enumerate() {
        let name = names[column];
        let mut fact = words(&format!("{} = ", notation::name_in_words(name, &[]))).unbroken();
        fact.append(notation::cell(name, &row[column]));
        note.append(words(" "));
        note.append(if fact.width() < NARROWEST_NOTE { fact.unbroken() } else { fact });
        note.end_with(glyphs(if place + 1 == constant.len() { "." } else { ";" }).remove(0));
    }
    note
}

fn note_stand_ins(stand_ins: &mut StandIns, row: &[Cell]) {
    for cell in row {
        if let Cell::Text(text) = cell {
            stand_ins.note(text);
        }
    }
}

fn warnings(stand_ins: &StandIns, fits: bool) -> Vec<String> {
    let mut warnings = Vec::from_iter(stand_ins.warning());
    if !fits {
        warnings.push(TOO_WIDE.into());
    }
    warnings
}

/// Headings and cells that are set, but not yet broken into lines.
struct Grid {
    headings: Vec<Phrase>,
    rows: Vec<Vec<Phrase>>,
    demands: Vec<Demand>,
}

impl Grid {
    fn new(names: &[&str], rows: &[Vec<Cell>], shown: &[usize]) -> Self {
        let shown_names = shown.iter().map(|&column| names[column]).collect_vec();
        let heading = |place: usize| notation::heading(shown_names[place], &shown_names[..place]);
        let set =
            |row: &Vec<Cell>| shown.iter().map(|&it| notation::cell(names[it], &row[it])).collect();
        let is_numeric = |&column: &usize| rows.iter().any(|row| row[column].is_number());
        Self::measured(
            (0..shown.len()).map(heading).collect(),
            rows.iter().map(set).collect(),
            shown.iter().map(is_numeric),
        )
    }

    /// Turns a table of one row into a list, with each heading beside its value.
    fn into_list(self) -> Self {
        let pairs = self.headings.into_iter().zip(self.rows.concat());
        Self::measured(
            vec![Phrase::default(); 2],
            pairs.map(|pair| Vec::from(<[_; 2]>::from(pair))).collect(),
            [false; 2],
        )
    }

    fn measured(
        headings: Vec<Phrase>,
        rows: Vec<Vec<Phrase>>,
        is_numeric: impl IntoIterator<Item = bool>,
    ) -> Self {
        let demand = |(column, is_numeric): (usize, bool)| {
            Demand::new(&headings[column], rows.iter().map(|row| &row[column]), is_numeric)
        };
        let demands = is_numeric.into_iter().enumerate().map(demand).collect();
        Self { headings, rows, demands }
    }
}

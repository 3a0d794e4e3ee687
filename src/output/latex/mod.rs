//! Tables as booktabs fragments for `\input`, which fit the page of `amsart` or `article`.

mod alphabets;
mod characters;
mod layout;
mod notation;
mod phrase;
mod tabular;

use itertools::Itertools;

use self::characters::words;
pub(crate) use self::characters::{StandIns, escape, escape_breakable};
use self::layout::Strip;
use self::phrase::Phrase;
use self::tabular::Tabular;
use super::Cell;

/// The columns that each part of a split table repeats, if they follow its first.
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

    let mut strips = strips(names, rows, &shown);
    let mut keys = 1 + shown.iter().skip(1).take_while(|&&it| KEYS.contains(&names[it])).count();
    if rows.len() == 1 && !layout::is_narrow(strips.iter()) {
        // One wide row becomes a list, with each heading beside its value.
        let (headings, cells) =
            strips.into_iter().map(|it| (it.heading, it.cells.concat())).unzip();
        strips = [headings, cells].map(|cells| Strip::new(Phrase::new(), cells, false)).into();
        keys = 1;
    }
    let mut warnings = Warnings::default();
    rows.iter().for_each(|row| warnings.note(row));
    let parts = layout::split(&strips, keys);
    let part = |(place, strips): (usize, &Vec<&Strip>)| {
        let tabular = Tabular::new(strips, false);
        warnings.is_too_wide |= !tabular.fits();
        let (start, end) =
            tabular.open(strips, if place + 1 == parts.len() { &notes } else { &[] });
        start + end.as_str()
    };
    let text = parts.iter().enumerate().map(part).join("\\endgraf\\bigskip\n");
    warnings.attach_to(text)
}

/// A table that is laid out for its first rows. It keeps every column, as any may vary later.
pub(super) struct Stream {
    names: Vec<String>,
    tabular: Tabular,
    warnings: Warnings,
    end: String,
}

impl Stream {
    /// Returns the stream, and its text up to the end of the `first_rows`.
    pub fn start(names: &[&str], first_rows: &[Vec<Cell>]) -> (Self, String) {
        let strips = strips(names, first_rows, &(0..names.len()).collect_vec());
        let strips = strips.iter().collect_vec();
        let tabular = Tabular::new(&strips, true);
        let (start, end) = tabular.open(&strips, &[]);
        let mut warnings = Warnings { is_too_wide: !tabular.fits(), ..Warnings::default() };
        first_rows.iter().for_each(|row| warnings.note(row));
        let names = names.iter().map(|&name| name.into()).collect();
        (Self { names, tabular, warnings, end }, start)
    }

    pub fn row(&mut self, row: &[Cell]) -> String {
        let named = self.names.iter().zip(row);
        let cells = named.map(|(name, cell)| notation::cell(name, cell)).collect_vec();
        self.warnings.note(row);
        self.warnings.is_too_wide |= !self.tabular.holds(&cells);
        self.tabular.row(&cells)
    }

    pub fn finish(self) -> Fragment {
        self.warnings.attach_to(self.end)
    }
}

fn strips(names: &[&str], rows: &[Vec<Cell>], shown: &[usize]) -> Vec<Strip> {
    let shown_names = shown.iter().map(|&column| names[column]).collect_vec();
    let strip = |(place, &column): (usize, &usize)| {
        Strip::new(
            notation::heading(names[column], &shown_names[..place]),
            rows.iter().map(|row| notation::cell(names[column], &row[column])).collect(),
            rows.iter().any(|row| row[column].is_number()),
        )
    };
    shown.iter().enumerate().map(strip).collect()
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
        note.extend(words(&format!(" {} = ", notation::name_in_words(names[column], &[]))));
        note.extend(notation::cell(names[column], &row[column]));
        let last = note.last_mut().expect("the note has begun");
        last.code.push(if place + 1 == constant.len() { '.' } else { ';' });
    }
    note
}

/// The ways in which a table may not be set as it should.
#[derive(Default)]
struct Warnings {
    stand_ins: StandIns,
    is_too_wide: bool,
}

impl Warnings {
    fn note(&mut self, row: &[Cell]) {
        for cell in row {
            if let Cell::Text(text) = cell {
                self.stand_ins.note(text);
            }
        }
    }

    fn attach_to(self, text: String) -> Fragment {
        let too_wide = self.is_too_wide.then(|| TOO_WIDE.into());
        Fragment { text, warnings: self.stand_ins.warning().into_iter().chain(too_wide).collect() }
    }
}

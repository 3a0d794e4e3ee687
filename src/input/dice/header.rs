//! What each column under a header holds.

use itertools::Itertools;
use num_rational::Rational64;

use super::doubts::counts_up;
use super::draft::Draft;
use super::heading::{Heading, Series, Subject, listed, plain, unread_numbers};
use super::row::Row;
use super::{Layout, number, quoted, typed};
use crate::base::unguarded;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Name,
    /// One cell holds all the faces.
    Die,
    Face,
    MinFace,
    MaxFace,
    /// The column is not read, and nothing is lost by that.
    Ignored,
    /// The column is not read, and numbers in it get a warning.
    Unread,
}

pub(super) struct Header {
    pub line: usize,
    headings: Vec<String>,
    roles: Vec<Role>,
    /// Whether each column of faces is a die.
    pub has_dice_in_columns: bool,
    /// These say where the headings left a choice.
    pub warnings: Vec<String>,
    /// For each column, this tells whether a row so far had a number in it.
    has_numbers: Vec<bool>,
}

/// The headings of a table and its first rows, from which the roles are decided.
struct Sample<'a> {
    headings: &'a [String],
    kinds: Vec<Heading>,
    rows: &'a [Row<'a>],
}

impl Header {
    /// Gives each column its role, by its heading and its cells in the first `rows`.
    pub fn new(
        line: usize,
        headings: Vec<String>,
        rows: &[Row],
        layout: Option<Layout>,
    ) -> Result<Self, String> {
        let kinds = headings.iter().map(|text| Heading::of(text)).collect();
        let sample = Sample { headings: &headings, kinds, rows };
        let series = Series::among(&headings);
        let subject = series.as_ref().map_or(Subject::Unknown, |series| series.subject);
        let has_dice_in_columns =
            layout.map_or(subject == Subject::Dice, |layout| layout == Layout::Columns);

        let (role, columns) = match &series {
            Some(series) if has_dice_in_columns && subject == Subject::Dice => {
                (Role::Face, series.columns.clone())
            }
            _ if has_dice_in_columns => (Role::Face, sample.numeric_columns()),
            _ => sample.faces_of_a_row(series.as_ref()),
        };
        if columns.is_empty() {
            return Err("no column under this header holds faces; head them face1,face2,...".into());
        }
        let roles = sample.roles(role, &columns);

        let mut warnings = Vec::new();
        if role == Role::Face {
            warnings.extend(sample.doubt(series.as_ref(), &columns, &roles, layout));
        }
        let has_numbers = vec![false; roles.len()];
        Ok(Self { line, headings, roles, has_dice_in_columns, warnings, has_numbers })
    }

    /// The headings of the columns that hold a face in each cell.
    pub fn face_headings(&self) -> impl Iterator<Item = &str> {
        self.cells(&self.headings, Role::Face)
    }

    /// Describes a row below the header, if it is plainly not meant as data.
    pub fn other_than_data(&self, row: &Row) -> Option<&'static str> {
        let is_heading = |(cell, heading): (&String, &String)| {
            cell == heading || !number::looks_numeric(cell) && plain(cell) == plain(heading)
        };
        let is_remark = |(cell, role): (&String, &Role)| {
            cell.is_empty() || matches!(role, Role::Ignored | Role::Unread)
        };
        let width = self.roles.len();
        if row.cells.len() == width && row.cells.iter().zip(&self.headings).all(is_heading) {
            Some("a repeated header")
        } else if row.cells.len() <= width && row.cells.iter().zip(&self.roles).all(is_remark) {
            Some("a row without a name or a face")
        } else {
            None
        }
    }

    /// Requires that each cell of the row is under its heading, and notes where it has numbers.
    pub fn admit(&mut self, row: &Row) -> Result<(), String> {
        let (cells, width) = (row.cells.len(), self.roles.len());
        // Spaces do not show which cell is empty, unless all that could be missing are last faces.
        let may_be_short =
            !row.is_spaced() || !self.has_dice_in_columns && self.roles.last() == Some(&Role::Face);
        if cells > width && !self.runs_on(row) || cells < width && !may_be_short {
            return Err(format!("the header has {width} cells, but the row has {cells}"));
        }
        for ((cell, role), seen) in row.cells.iter().zip(&self.roles).zip(&mut self.has_numbers) {
            if !*seen && matches!(role, Role::Face | Role::Unread) {
                *seen = row.number(cell).is_ok() || typed::is_a_die(cell);
            }
        }
        Ok(())
    }

    /// Reads a row that holds a die.
    pub fn die(&self, row: &Row) -> Result<Draft, String> {
        let cell = |role| self.cells(&row.cells, role).next().filter(|cell| !cell.is_empty());
        let bound = |role| match cell(role) {
            None | Some("NA") => Ok(None),
            Some(text) => row.number(text).map(Some),
        };
        let die = match cell(Role::Die) {
            _ if self.runs_on(row) => row.faces(&row.cells[self.roles.len() - 1..])?,
            Some(text) => typed::die(text)?.marked(),
            None => row.faces(self.cells(&row.cells, Role::Face))?,
        };
        let name = cell(Role::Name).map(|name| row.name(name));
        Ok(Draft {
            name: name.map(unguarded).or(die.name),
            min_face: bound(Role::MinFace)?,
            max_face: bound(Role::MaxFace)?,
            ..die
        })
    }

    /// Reads a row that holds a face of each die.
    pub fn faces(&self, row: &Row) -> Result<Vec<Option<Rational64>>, String> {
        row.optional_faces(self.cells(&row.cells, Role::Face))
    }

    /// The warnings that only all the rows together can show.
    pub fn last_warnings(&self) -> Vec<String> {
        let headings = |role: Role, has_numbers: bool| {
            let columns = (0..self.roles.len())
                .filter(|&at| self.roles[at] == role && self.has_numbers[at] == has_numbers);
            columns.map(|column| &self.headings[column]).collect_vec()
        };
        let (unread, empty) = (headings(Role::Unread, true), headings(Role::Face, false));
        let mut warnings = Vec::new();
        if !unread.is_empty() && self.roles.contains(&Role::Die) {
            warnings.push(unread_numbers(&unread));
        } else if !unread.is_empty() {
            warnings.push(format!("the numbers under {} were not read as faces", listed(&unread)));
        }
        if !empty.is_empty() && self.has_numbers.contains(&true) {
            warnings.push(format!("no row has a face under {}", listed(&empty)));
        }
        warnings
    }

    /// Whether a last column of whole dice runs on to the right, with a face in each cell.
    fn runs_on(&self, row: &Row) -> bool {
        self.roles.last() == Some(&Role::Die)
            && !row.is_spaced()
            && row.cells.len() > self.roles.len()
            && row.number(&row.cells[self.roles.len() - 1]).is_ok()
    }

    fn cells<'a>(&'a self, cells: &'a [String], role: Role) -> impl Iterator<Item = &'a str> {
        cells.iter().zip(&self.roles).filter(move |pair| *pair.1 == role).map(|pair| &pair.0[..])
    }
}

impl Sample<'_> {
    /// Finds the one column of whole dice, or the columns with a face in each cell.
    fn faces_of_a_row(&self, series: Option<&Series>) -> (Role, Vec<usize>) {
        let headed_as_dice = self.columns(Heading::Die).chain(self.columns(Heading::Faces));
        let headed_as_dice = headed_as_dice.collect_vec();
        let dice = headed_as_dice.iter().find(|&&column| self.any(column, typed::holds_faces));
        match (series, dice) {
            (Some(series), Some(&column)) if series.subject == Subject::Unknown => {
                return (Role::Die, vec![column]);
            }
            (Some(series), _) => return (Role::Face, series.columns.clone()),
            (None, Some(&column)) => return (Role::Die, vec![column]),
            (None, None) => {}
        }
        let is_list = |cell: &str| typed::is_a_die(cell) && !is_number(cell);
        if let Some(column) = self.columns(Heading::Unknown).find(|&at| self.any(at, is_list)) {
            return (Role::Die, vec![column]);
        }
        let numeric = self.numeric_columns();
        match headed_as_dice.iter().max() {
            Some(&column) if numeric.len() < 2 => (Role::Die, vec![column]),
            _ => (Role::Face, numeric),
        }
    }

    /// Gives `role` to these `columns`, and to each of the others what its heading says.
    fn roles(&self, role: Role, columns: &[usize]) -> Vec<Role> {
        let default = |(column, kind): (usize, &Heading)| match kind {
            Heading::Corner if column == 0 => Role::Ignored,
            Heading::Name => Role::Ignored,
            Heading::Faces | Heading::Description if role == Role::Die => Role::Ignored,
            _ => Role::Unread,
        };
        let mut roles = self.kinds.iter().enumerate().map(default).collect_vec();
        for &column in columns {
            roles[column] = role;
        }
        for (kind, role) in [(Heading::MinFace, Role::MinFace), (Heading::MaxFace, Role::MaxFace)] {
            if let Some(column) = self.columns(kind).next() {
                roles[column] = role;
            }
        }
        if let Some(column) = self.name_column(columns) {
            roles[column] = Role::Name;
        }
        roles
    }

    /// The names are under a heading that says so, or else in a first column that has no faces.
    fn name_column(&self, faces: &[usize]) -> Option<usize> {
        let is_id = |column: &usize| plain(&self.headings[*column]) == "id";
        let headed = self.columns(Heading::Name).sorted_by_key(is_id);
        let first_may_be_names = match self.kinds[0] {
            Heading::Corner => true,
            Heading::Unknown => !self.any(0, is_number) && !self.any(0, typed::is_a_die),
            _ => false,
        };
        let first = first_may_be_names.then_some(0);
        headed.chain(self.columns(Heading::Die)).chain(first).find(|column| !faces.contains(column))
    }

    /// The warning, if the headings do not show that the chosen `columns` are the right ones.
    fn doubt(
        &self,
        series: Option<&Series>,
        columns: &[usize],
        roles: &[Role],
        layout: Option<Layout>,
    ) -> Option<String> {
        let taken = listed(&columns.iter().map(|&column| &self.headings[column]).collect_vec());
        let names = roles.iter().position(|&role| role == Role::Name);
        let has_names = names.is_some_and(|column| {
            self.kinds[column] != Heading::Corner || self.any(column, |cell| !is_number(cell))
        });
        let choice = "give --layout columns if each column is a die";
        match (layout, series) {
            (Some(Layout::Columns), _) => {
                let first = columns[0];
                let cells =
                    self.rows.iter().filter_map(|row| row.number(row.cells.get(first)?).ok());
                let is_in_series = series.is_some_and(|series| series.columns.contains(&first));
                (!is_in_series && counts_up(&cells.collect_vec())).then(|| {
                    let heading = quoted(&self.headings[first]);
                    format!("the column {heading} was read as a die, but may number the rows")
                })
            }
            (None, None) => Some(format!("the columns {taken} were taken as faces; {choice}")),
            (_, None) => Some(format!("the columns {taken} were taken, as they hold numbers")),
            (None, Some(series)) if series.subject == Subject::Unknown && !has_names => {
                Some(format!(
                    "the headings {taken} do not say where the dice are, so each row was read as one; \
                 {choice}, or else --layout rows"
                ))
            }
            _ => None,
        }
    }

    /// The columns of numbers whose headings do not say that they are something other than faces.
    fn numeric_columns(&self) -> Vec<usize> {
        self.columns(Heading::Unknown).filter(|&column| self.any(column, is_number)).collect()
    }

    fn columns(&self, kind: Heading) -> impl Iterator<Item = usize> {
        self.kinds.iter().positions(move |other| *other == kind)
    }

    fn any(&self, column: usize, holds: impl Fn(&str) -> bool) -> bool {
        self.rows.iter().filter_map(|row| row.cells.get(column)).any(|cell| holds(cell))
    }
}

/// Whether the cell is one number, with a point or a comma, or the number of a row such as `1:`.
fn is_number(cell: &str) -> bool {
    number::parse(&cell.trim_matches(['\'', '"', ':']).replace(',', ".")).is_ok()
}

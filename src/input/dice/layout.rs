//! What the columns of a sheet hold.

use itertools::Itertools;
use num_rational::Rational64;

use super::row::Row;
use super::typed::{self, OPENING};
use super::{Draft, abridged, heading, number};
use crate::base::unguarded;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Name,
    /// One cell holds all the faces.
    Die,
    Face,
    MinFace,
    MaxFace,
    /// The column is known not to hold a face.
    Ignored,
    Unknown,
}

pub(super) struct Layout<'a> {
    header: Option<(&'a Row, Vec<Role>)>,
    /// Whether rows of single faces start with a name. This matters only without a header.
    has_names: bool,
    separator: u8,
}

/// A sheet, divided into the titles above its header and the rows of dice below.
pub(super) struct Sections<'a> {
    pub titles: &'a [Row],
    pub layout: Layout<'a>,
    pub body: &'a [Row],
}

/// A line that can be read in more than one way.
pub(super) struct Ambiguity {
    pub line: usize,
    pub cause: String,
}

impl<'a> Layout<'a> {
    /// Finds the header, or works out the layout from the rows if there is none.
    pub fn find(rows: &'a [Row], separator: u8) -> Result<Sections<'a>, Ambiguity> {
        for (at, row) in rows.iter().enumerate() {
            if let Some(roles) = roles(row) {
                let layout = Self { header: Some((row, roles)), has_names: false, separator };
                return Ok(Sections { titles: &rows[..at], layout, body: &rows[at + 1..] });
            }
            if holds_a_die(row) {
                break;
            }
        }
        let (titles, body) = rows.split_at(rows.iter().take_while(|row| is_title(row)).count());
        let has_names = starts_with_names(body)?;
        if !has_names
            && let (Some(title), Some(first)) = (titles.last(), body.first())
            && title.cells.len() > 1
            && title.cells.len() == first.cells.len()
            && first.cells.iter().all(|cell| number::parse_local(cell).is_ok())
        {
            let cause = "this header does not say whether the dice are in rows or in columns; \
                         put a die in each row, under face1,face2,...";
            return Err(Ambiguity { line: title.line, cause: cause.into() });
        }
        Ok(Sections { titles, layout: Self { header: None, has_names, separator }, body })
    }

    /// Describes a row below the header, if it is plainly not meant as a die.
    pub fn other_than_a_die(&self, row: &Row) -> Option<&'static str> {
        let (header, roles) = self.header.as_ref()?;
        let is_remark = |(cell, role): (&String, &Role)| {
            cell.is_empty() || matches!(role, Role::Ignored | Role::Unknown)
        };
        if header.cells == row.cells {
            Some("a repeated header")
        } else if row.cells.len() <= roles.len() && row.cells.iter().zip(roles).all(is_remark) {
            Some("a row without a name or a face")
        } else {
            None
        }
    }

    /// The heading of a column of faces in which no row has one.
    pub fn empty_column(&self, rows: &[Row]) -> Option<&str> {
        let (header, roles) = self.header.as_ref()?;
        let is_empty = |&column: &usize| {
            rows.iter().all(|row| row.cells.get(column).is_none_or(String::is_empty))
        };
        roles
            .iter()
            .positions(|role| *role == Role::Face)
            .find(is_empty)
            .map(|column| header.cells[column].as_str())
    }

    /// The headings of columns that might have been meant as faces.
    pub fn unused_columns(&self) -> Option<String> {
        let (header, roles) = self.header.as_ref()?;
        if !roles.contains(&Role::Face) {
            return None;
        }
        let mut unused = Vec::new();
        for (heading, role) in header.cells.iter().zip(roles) {
            if matches!(role, Role::Ignored | Role::Unknown) {
                unused.push(format!("`{}`", abridged(heading)));
            }
        }
        if unused.is_empty() { None } else { Some(unused.join(", ")) }
    }

    pub fn draft(&self, row: &Row) -> Result<Draft, String> {
        let Some((_, roles)) = &self.header else { return self.draft_without_header(&row.cells) };
        // A last column of faces may run on to the right, as long as each cell is one face.
        let runs_on = roles.last() == Some(&Role::Die)
            && row.cells.get(roles.len() - 1).is_some_and(|cell| number::parse(cell).is_ok());
        if row.cells.len() > roles.len() && !runs_on {
            return Err(format!(
                "the row has {} cells, but the header has {}",
                row.cells.len(),
                roles.len()
            ));
        }
        let cells = |wanted: Role| {
            row.cells
                .iter()
                .zip(roles)
                .filter(move |(_, role)| **role == wanted)
                .map(|(cell, _)| cell.as_str())
        };
        let cell = |role| cells(role).next().filter(|cell| !cell.is_empty());
        let die = match cell(Role::Die) {
            _ if runs_on => self.faces(row.cells[roles.len() - 1..].iter().map(String::as_str))?,
            Some(die) => typed::parse(die)?,
            None => self.faces(cells(Role::Face))?,
        };
        let bound = |role| match cell(role) {
            None | Some("NA") => Ok(None),
            Some(text) => self.number(text).map(Some),
        };
        Ok(Draft {
            name: cell(Role::Name).map(unguarded).or(die.name),
            min_face: bound(Role::MinFace)?,
            max_face: bound(Role::MaxFace)?,
            ..die
        })
    }

    fn draft_without_header(&self, cells: &[String]) -> Result<Draft, String> {
        let (label, first) = typed::split_label(&cells[0]);
        let rest = cells[1..].iter().map(String::as_str);
        let (name, die) = match cells {
            [die] => return typed::parse(die),
            [name, die]
                if !number::looks_numeric(first)
                    || self.number(die).is_err() && self.number(first).is_ok() =>
            {
                (Some(name.trim_end_matches(':')), typed::parse(die)?)
            }
            _ if label.is_some() && first.is_empty() => (label, self.faces(rest)?),
            _ if label.is_some() && number::looks_numeric(first) && !self.has_names => {
                (label, self.faces([first].into_iter().chain(rest))?)
            }
            _ if self.separator != b'\t'
                && cells[0]
                    .rsplit_once(' ')
                    .is_some_and(|(_, last)| number::looks_numeric(last)) =>
            {
                return Err(format!(
                    "`{}` may be a name, or a name and a face; put a colon after the name",
                    abridged(&cells[0])
                ));
            }
            _ if self.has_names || label.is_some() => (Some(cells[0].as_str()), self.faces(rest)?),
            _ => (None, self.faces(cells.iter().map(String::as_str))?),
        };
        Ok(Draft { name: name.map(unguarded), ..die })
    }

    /// Reads a face from each cell. Empty cells may only come last, where a die has fewer faces
    /// than its neighbours.
    fn faces<'c>(&self, cells: impl Iterator<Item = &'c str>) -> Result<Draft, String> {
        let mut cells = cells.collect_vec();
        while cells.last() == Some(&"") {
            cells.pop();
        }
        let mut numbers = Vec::new();
        for (place, cell) in (1_usize..).zip(cells) {
            let number = match cell {
                "" => Err("it is empty".into()),
                _ if self.separator == b',' && place > 1 && typed::looks_like_thousands(cell) => {
                    Err(typed::no_thousands(cell))
                }
                _ => self.number(cell),
            };
            numbers.push(number.map_err(|cause| format!("face {place}: {cause}"))?);
        }
        Ok(Draft { numbers, ..Draft::default() })
    }

    fn number(&self, cell: &str) -> Result<Rational64, String> {
        // Spreadsheets mark a number as text with an apostrophe.
        let cell = cell.trim_matches(['\'', '"']);
        if self.separator == b',' && !cell.contains(',') {
            number::parse(cell)
        } else {
            number::parse_local(cell)
        }
    }
}

/// Whether the rows that have a cell for each face start with a name. They must all agree.
fn starts_with_names(body: &[Row]) -> Result<bool, Ambiguity> {
    let (numeric, named): (Vec<_>, Vec<_>) = body
        .iter()
        .filter(|row| row.cells.len() > 2 && !row.cells[0].is_empty())
        .filter(|row| typed::split_label(&row.cells[0]).0.is_none())
        .partition(|row| number::looks_numeric(&row.cells[0]));
    if let (Some(numeric), Some(named)) = (numeric.first(), named.first()) {
        let cause = format!(
            "`{}` is a name or a mistyped face, but line {} starts with a number; \
             add a header such as name,face1,face2",
            abridged(&named.cells[0]),
            numeric.line
        );
        return Err(Ambiguity { line: named.line, cause });
    }
    Ok(!named.is_empty())
}

fn numbers_in(row: &Row) -> usize {
    let words = row.cells.iter().flat_map(|cell| {
        cell.split(|c: char| {
            c.is_whitespace()
                || ",;:".contains(c)
                || OPENING.contains(&c)
                || typed::CLOSING.contains(&c)
        })
    });
    words.filter(|word| number::looks_numeric(word)).count()
}

/// Whether the row can be nothing but a die, rightly written or not.
fn holds_a_die(row: &Row) -> bool {
    row.cells.iter().any(|cell| typed::is_a_die(cell))
        || row.cells.iter().filter(|cell| number::looks_numeric(cell)).count() > 1
}

/// Whether the row is words with few numbers among them, such as a year.
fn is_title(row: &Row) -> bool {
    let is_words =
        |cell: &String| !number::looks_numeric(typed::split_label(cell).1) || cell.is_empty();
    let most_numbers = if row.cells.len() > 2 { row.cells.len() } else { 1 };
    row.cells.iter().all(is_words) && numbers_in(row) <= most_numbers && !holds_a_die(row)
}

/// The role of each column, if the row is a header that says where the faces are.
fn roles(row: &Row) -> Option<Vec<Role>> {
    let headings = row.cells.iter().map(|cell| heading(cell)).collect_vec();
    let mut roles =
        headings.iter().enumerate().map(|(place, heading)| role(place, heading)).collect_vec();
    let is_numbered = row.cells.len() > 2
        && (1..).zip(&row.cells[1..]).all(|(place, cell): (usize, _)| *cell == place.to_string());
    if is_numbered && ["name", "label"].contains(&headings[0].as_str()) {
        roles[1..].fill(Role::Face);
    } else if holds_a_die(row) {
        return None;
    }
    // `faces` is the die, unless there is a `die` beside it: in our own tables it is a count.
    if let Some(faces) =
        headings.iter().position(|heading| ["faces", "sides", "values"].contains(&heading.as_str()))
    {
        if (headings.len(), roles[0]) == (2, Role::Die) {
            roles[0] = Role::Name;
        }
        roles[faces] = if roles.contains(&Role::Die) || roles.contains(&Role::Face) {
            Role::Ignored
        } else {
            Role::Die
        };
    }
    if roles.contains(&Role::Face) {
        reassign(&mut roles, Role::Die, Role::Name);
    } else if !roles.contains(&Role::Die)
        && roles.contains(&Role::Name)
        && !headings[0].is_empty()
        && roles.len() > 2
    {
        reassign(&mut roles, Role::Unknown, Role::Face);
    }
    // An unnamed first column is a row number if a real name follows.
    if roles[0] == Role::Name && roles[1..].contains(&Role::Name) && headings[0].len() <= 2 {
        roles[0] = Role::Ignored;
    }
    (roles.contains(&Role::Die) || roles.contains(&Role::Face)).then_some(roles)
}

/// The role that a heading suggests by itself, for the column with index `place`.
fn role(place: usize, heading: &str) -> Role {
    let stem = heading.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numbered = stem.len() < heading.len();
    match heading {
        "" | "#" if place == 0 => Role::Name,
        "name" | "names" | "label" | "id" | "player" | "diename" | "dicename" | "colour"
        | "color" => Role::Name,
        "die" | "dice" => Role::Die,
        "minface" => Role::MinFace,
        "maxface" => Role::MaxFace,
        "sum" | "total" | "mean" | "average" | "note" | "notes" | "comment" | "comments" => {
            Role::Ignored
        }
        _ => match stem {
            "face" | "side" => Role::Face,
            "value" | "f" | "s" | "v" | "x" if is_numbered => Role::Face,
            _ => Role::Unknown,
        },
    }
}

fn reassign(roles: &mut [Role], from: Role, to: Role) {
    for role in roles {
        if *role == from {
            *role = to;
        }
    }
}

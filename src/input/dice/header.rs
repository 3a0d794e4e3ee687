//! What each column under a header holds.

use itertools::Itertools;

use super::collector::Collector;
use super::draft::{DraftDie, Form};
use super::field::{Content, Field};
use super::heading::{COUNTERS_UNREAD, Heading, Series, Topic, plain};
use super::layout::{DiceInColumns, Layout};
use super::message::{fault, listed};
use super::number::{self, counts_up, looks_numeric};
use super::row::{FileRow, SAMPLE_ROWS};
use super::typed;
use crate::base::{Result, unguarded};

const VALUE_COUNT: &str = "give --layout value-count if each row is a value and its counts";
const COLUMNS: &str = "give --layout columns if each column is a die";
const COUNTS: &str = "give --layout counts if they count the faces of each value";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Name,
    /// All the faces in one cell.
    Die,
    Face,
    MinFace,
    MaxFace,
    /// A column that is not read, with nothing lost.
    Ignored,
    /// A column that is not read, with a warning if it has numbers.
    Unread,
}

pub(super) struct Header {
    pub line: usize,
    headings: Vec<String>,
    roles: Vec<Role>,
}

/// The headings of a table and its first rows, from which the roles are decided.
struct TableTop<'a> {
    headings: &'a [String],
    kinds: Vec<Heading>,
    series: Option<Series>,
    rows: &'a [FileRow<'a>],
}

impl Header {
    /// Gives each column its role, by its heading and its cells in the first `rows`.
    pub fn new(
        line: usize,
        headings: Vec<String>,
        rows: &[FileRow],
        collector: &mut Collector,
    ) -> Result<Self, String> {
        let kinds = headings.iter().map(|text| Heading::of(text)).collect();
        let top = TableTop { headings: &headings, kinds, series: Series::among(&headings), rows };
        let (role, chosen) = top.faces(collector.layout);
        if chosen.is_empty() {
            return Err("no column under this header holds faces; head them face1,face2,...".into());
        }
        let roles = top.roles(role, &chosen);
        top.warn_of_losses(&roles, &chosen, collector);
        if role == Role::Face || !top.has(chosen[0], Content::Dice) {
            top.doubt(&roles, &chosen, collector).iter().for_each(|it| collector.warn(it));
        }
        if role == Role::Die && headings.iter().any(|heading| heading == "counter") {
            collector.remark(COUNTERS_UNREAD);
        } else if role == Role::Face && top.subject() == Some(Topic::Dice) {
            collector.layout.get_or_insert(Layout::Columns);
        }
        let names = chosen.iter().map(|&at| headings[at].as_str());
        collector.seen.columns = DiceInColumns::named(names, collector.layout);
        Ok(Self { line, headings, roles })
    }

    /// Describes a row below the header, if it is plainly not meant as data.
    pub fn other_than_data(&self, row: &FileRow) -> Option<&'static str> {
        let is_heading = |(cell, heading): (&Field, &String)| {
            cell.text == *heading || cell.is(Content::Words) && plain(&cell.text) == plain(heading)
        };
        let is_remark = |(cell, role): (&str, &Role)| {
            cell.is_empty() || matches!(role, Role::Ignored | Role::Unread)
        };
        let width = self.roles.len();
        if row.cells.len() == width && row.cells.iter().zip(&self.headings).all(is_heading) {
            return Some("a repeated header");
        }
        let is_blank = row.cells.len() <= width && row.texts().zip(&self.roles).all(is_remark);
        is_blank.then_some("a row without a name or a face")
    }

    /// Reads a row: a die, a face of each die, or several whole dice named by their headings.
    pub fn read(&mut self, row: &FileRow, place: &str, collector: &mut Collector) -> Result<()> {
        let (cells, width) = (row.cells.len(), self.roles.len());
        // Spaces do not show which cell is empty, unless all that could be missing are last faces.
        let has_columns = !collector.seen.columns.dice.is_empty();
        let may_be_short = !row.is_spaced() || !has_columns && self.roles[width - 1] == Role::Face;
        if cells > width && !self.runs_on(row) || cells < width && !may_be_short {
            let cause = format!("the header has {width} cells, but the row has {cells}");
            return Err(fault(place, &cause));
        }
        self.note_unread(row, collector);
        let name = self.cell(row, Role::Name);
        let whole = self.roles.iter().positions(|&role| role == Role::Die).collect_vec();
        if whole.len() < 2 {
            return collector.push(self.die(row, self.cell(row, Role::Die), name), place);
        } else if let Some(name) = name.filter(|name| !looks_numeric(name)) {
            collector.drop_name(name);
        }
        let before = collector.seen.rows;
        for (text, at) in self.cells(row, Role::Die).zip(whole).filter(|it| !it.0.is_empty()) {
            collector.push(self.die(row, Some(text), Some(&self.headings[at])), place)?;
        }
        collector.note_set(before);
        Ok(())
    }

    fn die(
        &self,
        row: &FileRow,
        whole: Option<&str>,
        name: Option<&str>,
    ) -> Result<DraftDie, String> {
        let bound = |role| self.cell(row, role).filter(|&it| it != "NA").map(|it| row.number(it));
        let mut die = match whole {
            _ if self.runs_on(row) => row.faces(row.texts().skip(self.roles.len() - 1))?,
            Some(text) => typed::die(text)?.marked(Form::Whole),
            None => row.faces(self.cells(row, Role::Face))?,
        };
        let signs: &[char] = if row.is_spaced() { &[':', '=', ' '] } else { &[] };
        die.name = name.map(|name| unguarded(name.trim_end_matches(signs))).or(die.name);
        die.min_face = bound(Role::MinFace).transpose()?;
        die.max_face = bound(Role::MaxFace).transpose()?;
        Ok(die.marked(Form::Headed))
    }

    /// Warns of the first numbers in each column that is not read, and of labels of summaries.
    fn note_unread(&mut self, row: &FileRow, collector: &mut Collector) {
        let (has_dice, mut unread) = (self.roles.contains(&Role::Die), Vec::new());
        for ((cell, role), heading) in row.cells.iter().zip(&mut self.roles).zip(&self.headings) {
            if *role == Role::Unread && (cell.is(Content::Number) || cell.is(Content::Dice)) {
                *role = Role::Ignored;
                unread.push(heading.as_str());
            } else if !has_dice && cell.is(Content::Words) {
                collector.note_label(Some(&cell.text));
            }
        }
        collector.warn_of_unread(&unread, has_dice);
    }

    /// Whether a last column of whole dice runs on to the right, with a face in each cell.
    fn runs_on(&self, row: &FileRow) -> bool {
        let last = self.roles.len() - 1;
        let is_longer = row.cells.len() > last + 1 && !row.is_spaced();
        is_longer && self.roles[last] == Role::Die && row.cells[last].is(Content::Number)
    }

    fn cells<'r>(&self, row: &'r FileRow, role: Role) -> impl Iterator<Item = &'r str> {
        row.texts().zip(&self.roles).filter(move |pair| *pair.1 == role).map(|pair| pair.0)
    }

    fn cell<'r>(&self, row: &'r FileRow, role: Role) -> Option<&'r str> {
        self.cells(row, role).next().filter(|cell| !cell.is_empty())
    }
}

impl TableTop<'_> {
    /// Finds the columns of whole dice, or those with a number in each cell.
    fn faces(&self, layout: Option<Layout>) -> (Role, Vec<usize>) {
        let numeric = self.columns(Heading::Unknown, Content::Number);
        let lists = self.columns(Heading::Unknown, Content::Dice);
        let headed = [Heading::Die, Heading::Faces];
        let dice = headed.map(|kind| self.columns(kind, Content::Dice)).concat();
        let last = self.kinds.iter().rposition(|kind| headed.contains(kind));
        let has_names = !self.columns(Heading::Name, Content::Words).is_empty();
        let is_a_set = matches!(lists[..], [one, next, ..] if one + 1 == next)
            && (!has_names || self.series.is_some());
        let subject = self.subject().unwrap_or(Topic::Unknown);
        match (layout, subject, &self.series, dice.first()) {
            (Some(Layout::ValueCount), ..) => {
                let values = last.filter(|&at| self.has(at, Content::Number));
                let corner = (self.kinds[0] == Heading::Corner).then_some(0);
                (Role::Face, values.or(corner).into_iter().chain(numeric).sorted().collect())
            }
            (_, Topic::Unknown | Topic::Dice, _, None) if is_a_set => (Role::Die, lists),
            (Some(Layout::Columns), ..) if subject != Topic::Dice => (Role::Face, numeric),
            (_, Topic::Unknown, _, Some(&column)) => (Role::Die, vec![column]),
            (_, _, Some(series), _) => (Role::Face, series.columns.clone()),
            _ if !lists.is_empty() => (Role::Die, vec![lists[0]]),
            _ if numeric.len() < 2 && last.is_some() => (Role::Die, Vec::from_iter(last)),
            _ => (Role::Face, numeric),
        }
    }

    /// Gives `role` to the `chosen` columns, and to each of the others what its heading says.
    fn roles(&self, role: Role, chosen: &[usize]) -> Vec<Role> {
        let role_of = |(at, kind): (usize, &Heading)| match kind {
            _ if chosen.binary_search(&at).is_ok() => role,
            Heading::MinFace => Role::MinFace,
            Heading::MaxFace => Role::MaxFace,
            Heading::Name => Role::Ignored,
            Heading::Faces | Heading::Description if role == Role::Die => Role::Ignored,
            Heading::Corner if at == 0 => Role::Ignored,
            _ => Role::Unread,
        };
        let mut roles = self.kinds.iter().enumerate().map(role_of).collect_vec();
        // The names are under a heading that says so, or else in a first column that has no faces.
        let has_faces = self.has(0, Content::Number) || self.has(0, Content::Dice);
        let rank = |at: usize| match self.kinds[at] {
            _ if roles[at] == role => None,
            Heading::Name => Some((u8::from(plain(&self.headings[at]) == "id"), at)),
            Heading::Die => Some((2, at)),
            Heading::Corner if at == 0 => Some((3, at)),
            Heading::Unknown | Heading::Group if at == 0 && !has_faces => Some((3, at)),
            _ => None,
        };
        if let Some((_, at)) = (0..roles.len()).filter_map(rank).min() {
            roles[at] = Role::Name;
        }
        roles
    }

    /// The warning, if the headings do not show that the `chosen` columns hold faces.
    fn doubt(&self, roles: &[Role], chosen: &[usize], collector: &Collector) -> Option<String> {
        let (first, taken) = (chosen[0], self.listed(chosen));
        let has_names = self.has_names(roles);
        let has_numbers = |kind| !self.columns(kind, Content::Number).is_empty();
        let has_values = has_numbers(Heading::Faces) && has_numbers(Heading::Unknown);
        let cells = self.rows.iter().filter_map(|row| row.number(&row.cells.get(first)?.text).ok());
        let is_in_series = self.series.as_ref().is_some_and(|it| it.columns.contains(&first));
        let value = |&at: &usize| number::at_the_end(&self.headings[at]);
        let (values, from) = (chosen.iter().map_while(value).collect_vec(), collector.min_face);
        let as_faces = format!("{taken} were taken as faces");
        Some(match (collector.layout, self.subject()) {
            (None, subject) if has_values && !has_names && subject != Some(Topic::Faces) => {
                format!("a column is headed as values; {VALUE_COUNT}")
            }
            _ if roles[first] == Role::Die => return None,
            (Some(Layout::Columns), _) if !is_in_series && counts_up(&cells.collect_vec()) => {
                format!("{} was read as a die, but may number the rows", self.listed(&[first]))
            }
            (Some(Layout::Counts), _) if !number::counts_from(from, &values) => format!(
                "the headings start at {}, but the counts were read one by one from --min-face {from}",
                values[0]
            ),
            (Some(Layout::ValueCount), _) if has_values && self.kinds[first] != Heading::Faces => {
                format!("{} was read as the values, as they must come first", self.listed(&[first]))
            }
            (Some(Layout::Columns | Layout::ValueCount), _) => return None,
            (Some(_), None) => format!("the columns {taken} were taken, as they hold numbers"),
            (None, Some(Topic::Counts)) => format!("{as_faces}; {COUNTS}"),
            (None, Some(Topic::Unknown)) if has_names => return None,
            (None, None | Some(Topic::Unknown)) => {
                format!("{as_faces}; {COLUMNS}, or {VALUE_COUNT}")
            }
            _ => return None,
        })
    }

    /// Warns of columns of faces that are empty, and of words that may name the dice or group them.
    fn warn_of_losses(&self, roles: &[Role], chosen: &[usize], collector: &mut Collector) {
        let mut empty = chosen.to_vec();
        empty.retain(|&at| roles[at] == Role::Face && !self.has(at, Content::Number));
        if (1..chosen.len()).contains(&empty.len()) && self.rows.len() < SAMPLE_ROWS {
            collector.warn(&format!("no row has a face under {}", self.listed(&empty)));
        }
        let mut lost = self.columns(Heading::Group, Content::Words);
        if !self.has_names(roles) {
            lost.extend(self.columns(Heading::Unknown, Content::Words));
        }
        lost.retain(|&at| roles[at] == Role::Unread);
        if !lost.is_empty() {
            collector.warn(&format!("the words under {} were not read", self.listed(&lost)));
        }
    }

    fn has_names(&self, roles: &[Role]) -> bool {
        let mut names = roles.iter().positions(|&role| role == Role::Name);
        names.any(|at| self.kinds[at] != Heading::Corner || self.has(at, Content::Words))
    }

    fn listed(&self, columns: &[usize]) -> String {
        listed(&columns.iter().map(|&at| self.headings[at].as_str()).collect_vec())
    }

    fn subject(&self) -> Option<Topic> {
        self.series.as_ref().map(|series| series.subject)
    }

    fn columns(&self, kind: Heading, content: Content) -> Vec<usize> {
        let headed = self.kinds.iter().positions(|&other| other == kind);
        headed.filter(|&at| self.has(at, content)).collect()
    }

    fn has(&self, column: usize, content: Content) -> bool {
        self.rows.iter().filter_map(|row| row.cells.get(column)).any(|cell| cell.is(content))
    }
}

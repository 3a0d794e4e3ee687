//! A table under a header, which must say where the faces are unless `--layout` does.

use itertools::Itertools;

use super::collector::Layout::{Columns, CountFirst, Counts, Rows, ValueCount};
use super::collector::{Collector, Draft, Fault, Form, MAX_ROW_BYTES, Read, TOO_LONG, require};
use super::headings::Heading::{Corner, Die, Faces, Name, Unknown};
use super::headings::{Heading, Topic, is_total, may_matter, plain, series, stem_and_letter};
use super::notation::Content::{Dice, Empty, Number, Words};
use super::notation::{self, Content, content, holds_dice, split_label};
use super::signs::counts_up;
use super::tokens::{CLOSING, OPENING, cells, cells_at, has_adjacent_numbers};
use crate::base::{quoted, unguarded};
use crate::input::number::{self, looks_numeric};

const UNSAID: &str = "the headings do not say where the faces are; give each die one row, under \
    the headings face_1, face_2 and so on";
const UNREAD: &str = "may hold faces, a bound, a count or a weight; remove it, or head a bound \
    min_face or max_face";
const VALUES: &str = "the counts must be of one value after another; give the first as --min-face";
const WIDTH: &str = "this row does not fit the header; head each column, with commas between cells";
const OPEN_QUOTE: &str = "a quote above this line is never closed; close it";

/// Comments and drawn lines are no rows. `#1,4,4` and `#1 [4 4]` are dice, and `#,f1` is a header.
pub fn is_comment(text: &str) -> bool {
    let line = text.lines().next().unwrap_or_default().trim();
    let is_a_row = || line.contains([',', ';', '|', '\t', ':', '=']) || holds_dice(line);
    let is_drawn = line.chars().all(|c| "-=:+|,; \t\"".contains(c));
    let is_marked = ["# ", "//", "```", "sep="].iter().any(|mark| line.starts_with(mark));
    is_drawn || is_marked && !line.starts_with("# |") || line.starts_with('#') && !is_a_row()
}

/// Finds the header and its separator among the `top` lines, of which the first so many are
/// `titles`. It is the last of those with a known heading, or else a line like `Die,1,2,3`, or else
/// the very last title if that is as wide as the rows.
pub fn find_header(top: &[(usize, &str)], titles: usize) -> Option<(usize, char)> {
    let is_header = |at: usize, must_be_known: bool| {
        let ((separator, cells), below) = (self::cells(top.get(at)?.1), top.get(at + 1)?.1);
        let headings = named(&cells, separator, true);
        let kinds = headings.iter().map(|it| Heading::of(it)).collect_vec();
        let (topic, numbers) = (series(&headings).map(|it| it.0), cells[1..].iter());
        let numbers = numbers.filter_map(|cell| number::parse(cell).ok()).collect_vec();
        let width = |it: &(usize, &str)| named(&cells_at(it.1, separator), separator, false).len();
        let widest = top[at + 1..].iter().map(width).max()?;
        // Between spaces, `My three dice` may fit by chance. Typed dice need no header.
        let has_dice = kinds.contains(&Die) || kinds.contains(&Faces);
        let is_odd = kinds.contains(&Unknown) || kinds.len() < 3 && kinds.len() != widest;
        let is_prose = separator == ' ' && has_dice && is_odd;
        let is_typed = split_label(below).0.is_some() || self::cells(below).0 != separator;
        let is_header = match topic {
            _ if at == titles => [Corner, Name, Die].contains(&kinds[0]) && counts_up(&numbers),
            _ if headings.len() < 2 || headings.iter().any(|it| looks_numeric(it)) => false,
            _ if must_be_known => topic > Some(Topic::Unknown) || has_dice && !is_prose,
            Some(_) => widest <= headings.len() + 1,
            None => widest == headings.len() && !is_prose && !is_typed,
        };
        (is_header && split_label(top[at].1).0.is_none()).then_some((at, separator))
    };
    let known = (0..titles).rev().chain([titles]).find_map(|at| is_header(at, true));
    known.or_else(|| is_header(titles.checked_sub(1)?, false))
}

/// Between spaces, `Die 1 Die 2` are two headings, and the words before a row's faces are one name.
fn named(cells: &[&str], separator: char, is_header: bool) -> Vec<String> {
    let name = cells.iter().position(|it| content(it) != Words).filter(|_| !is_header).unwrap_or(0);
    let mut joined = Vec::<String>::new();
    for (at, &cell) in cells.iter().enumerate() {
        let is_index = is_header && (cell.len() == 1 || looks_numeric(cell));
        let is_stem = |last: &str| last.len() > 1 && Topic::of(last) > Topic::Unknown;
        let joins = |last: &str| separator == ' ' && (at < name || is_index && is_stem(last));
        match joined.last_mut().filter(|last| joins(last)) {
            Some(last) => *last += &format!(" {cell}"),
            None => joined.push(cell.into()),
        }
    }
    joined
}

/// Gives the line and the cells of each row from the line `first` on, which is the header.
fn rows(text: &str, first: usize, separator: char) -> impl Iterator<Item = (usize, Vec<String>)> {
    let text = &text[text.split_inclusive('\n').take(first - 1).map(str::len).sum()..];
    let mut format = csv::ReaderBuilder::new();
    format.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(separator as u8);
    let (mut reader, mut record) = (format.from_reader(text.as_bytes()), Default::default());
    let all = std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        reader.read_record(&mut record).ok().filter(|&is_read| is_read)?;
        let (line, end) = (first + reader.position().line() as usize - 2, reader.position().byte());
        let row = text[start..end as usize].trim_matches([' ', '\n']);
        // CSV knows no list without quotes, and no quote after a space.
        let is_cut = |it: &str| {
            it.starts_with('"') && !row.contains("\"\"")
                || it.starts_with(OPENING) && !it.ends_with(CLOSING)
        };
        let is_csv = separator != ' ' && !record.iter().any(is_cut);
        let mut cells = if is_csv { record.iter().collect() } else { cells_at(row, separator) };
        cells.drain(..usize::from(row.starts_with('|')));
        cells.truncate(cells.iter().rposition(|it| !it.is_empty()).map_or(0, |last| last + 1));
        Some((line, named(if is_comment(row) { &[] } else { &cells }, separator, line == first)))
    });
    all.filter(|(_, cells)| !cells.is_empty())
}

pub fn read(text: &str, separator: char, into: &mut Collector) -> Read {
    let first = into.line.unwrap_or(1);
    let rows = || rows(text, first, separator);
    let mut headings = rows().next().unwrap_or_default().1;
    // R and pandas print no heading above the names of the rows.
    let is_named = |row: &[String]| separator == ' ' || content(&row[0]) == Words;
    let is_wider = rows().skip(1).all(|it| it.1.len() == headings.len() + 1 && is_named(&it.1));
    if is_wider && series(&headings).is_some_and(|it| it.1[0] == 0) {
        headings.insert(0, String::new());
    }
    let mut found = vec![Vec::new(); headings.len()];
    for (line, row) in rows().skip(1) {
        // After the first rows, only a column that has had no number can change its role.
        for (cell, found) in row.iter().zip(&mut found) {
            if line < first + 100 || !found.contains(&Number) && !found.contains(&Dice) {
                found.extend(Some(content(cell)).filter(|it| *it != Empty && !found.contains(it)));
            }
        }
    }
    let header = Header::new(headings, &found, into)?;
    for (line, row) in rows().skip(1) {
        into.line = Some(line);
        let mut wordy = row.iter().filter(|cell| cell.starts_with(char::is_alphabetic));
        require(!wordy.any(|it| it.lines().skip(1).any(has_adjacent_numbers)), OPEN_QUOTE)?;
        require(row.iter().map(String::len).sum::<usize>() <= MAX_ROW_BYTES, TOO_LONG)?;
        header.read(&row.iter().map(String::as_str).collect_vec(), separator, into)?;
    }
    Ok(())
}

struct Header {
    headings: Vec<String>,
    kinds: Vec<Heading>,
    /// The columns with a face in each cell, or else with a whole die.
    chosen: Vec<usize>,
    are_whole: bool,
    name: Option<usize>,
}

impl Header {
    /// Gives each column its role, by its heading and by what has been `found` in it.
    fn new(headings: Vec<String>, found: &[Vec<Content>], into: &mut Collector) -> Read<Self> {
        let kinds = headings.iter().map(|text| Heading::of(text)).collect_vec();
        let headed = |kind| kinds.iter().positions(move |&it| it == kind);
        let has = |at: usize, content| found[at].contains(&content);
        let under = |kind, content| headed(kind).filter(|&at| has(at, content)).collect_vec();
        let (numbers, lists) = (under(Unknown, Number), under(Unknown, Dice));
        let whole = [under(Die, Dice), under(Faces, Dice)].concat().first().copied();
        let is_single = numbers.len() < 2 && under(Faces, Number).len() < 2;
        let last = headed(Die).chain(headed(Faces)).max().filter(|_| is_single);
        let (topic, series) = series(&headings).filter(|it| has(it.1[0], Number)).unzip();
        // The names are under a heading that says so, or else in a first column of words.
        let words = found.iter().position(|it| !it.is_empty()).filter(|&at| found[at] == [Words]);
        let names = headed(Name).sorted_by_key(|&at| plain(&headings[at]) == "id");
        let names = names.chain(headed(Die)).chain(words).collect_vec();
        let is_named = !names.is_empty() && !headings.iter().any(|it| looks_numeric(it));
        let values = under(Faces, Number).into_iter().chain(under(Corner, Number)).take(1);
        let counts = numbers.iter().copied().filter(|&at| !plain(&headings[at]).contains("prob"));
        let (chosen, are_whole) = match (into.given, topic, series.unwrap_or_default()) {
            _ if whole.is_some() => (Vec::from_iter(whole), true),
            (Some(ValueCount), ..) => (values.chain(counts).collect(), false),
            (_, None | Some(Topic::Unknown), _) if !lists.is_empty() => (lists.clone(), true),
            (Some(Columns | CountFirst), ..) => (numbers.clone(), false),
            (_, Some(Topic::Faces | Topic::Dice), series) => (series, false),
            (None, Some(Topic::Unknown), series) if is_named => (series, false),
            (_, None, _) if last.is_some() => (Vec::from_iter(last), true),
            (Some(_), ..) => (numbers.clone(), false),
            (None, ..) => (Vec::new(), false),
        };

        // Other numbers are passed over only if the header is plain, and they cannot matter.
        let is_plain = whole.is_some() || !lists.is_empty() || topic == Some(Topic::Faces);
        let matters = |it: &str| may_matter(it) || !are_whole && stem_and_letter(it).is_some();
        let unread = numbers.iter().filter(|&&at| !is_plain || matters(&headings[at]));
        let unread = unread.chain(&lists).find(|at| chosen.binary_search(at).is_err());
        match unread.filter(|_| into.given.is_none()).map(|&at| quoted(&headings[at])) {
            Some(it) if is_plain => return Err(Fault::Here(format!("{it} {UNREAD}"), vec![Rows])),
            None if !chosen.is_empty() => {}
            _ => return Err(Fault::Here(UNSAID.into(), vec![Rows, Columns, Counts, ValueCount])),
        }
        let values = chosen.iter().map_while(|&at| number::at_the_end(&headings[at]));
        let is_in_step = |(at, value): (i64, _)| value == into.min_face + at;
        require(into.given != Some(Counts) || (0..).zip(values).all(is_in_step), VALUES)?;
        into.layout = into.layout.or((!are_whole && topic == Some(Topic::Dice)).then_some(Columns));
        if !are_whole && matches!(into.layout, Some(Columns | ValueCount)) {
            let dice = chosen.iter().skip(usize::from(into.layout == Some(ValueCount)));
            let name = |&at: &usize| Some(headings[at].clone()).filter(|it| !may_matter(it));
            into.columns = dice.map(|at| Draft { name: name(at), ..Draft::default() }).collect();
        }
        let name = names.into_iter().chain(under(Corner, Number)).find(|at| !chosen.contains(at));
        Ok(Self { headings, kinds, chosen, are_whole, name })
    }

    /// Reads a row: a die, a face of each die, or several whole dice that their headings name.
    fn read(&self, row: &[&str], separator: char, into: &mut Collector) -> Read {
        let Self { headings, kinds, chosen, are_whole, name } = self;
        let (width, cell) = (kinds.len(), |&at: &usize| row.get(at).copied().unwrap_or_default());
        let (faces, name) = (chosen.iter().map(cell).collect_vec(), name.as_ref().map_or("", cell));
        let is_repeated = row.iter().map(|it| it.trim_start_matches('\u{feff}')).eq(headings);
        let is_blank = row.len() <= width && name.is_empty() && faces.concat().is_empty();
        let is_total = row.iter().find(|it| !it.is_empty()).is_some_and(|it| is_total(it));
        if is_repeated || is_blank || is_total && !holds_dice(faces[0]) {
            into.remark("passing over a row that is no die", &row.join(" "));
            return Ok(());
        }
        // A last column of whole dice may run on to the right, with a face in each cell. Spaces do
        // not show which cell is empty, unless all that could be missing are last faces.
        let is_open = chosen.last() == Some(&(width - 1)) && into.columns.is_empty();
        let runs_on = row.len() > width && is_open && *are_whole && looks_numeric(faces[0]);
        let may_be_short = separator != ' ' || is_open && !are_whole;
        require(runs_on || row.len() == width || row.len() < width && may_be_short, WIDTH)?;
        let (before, is_a_set) = (into.rows, *are_whole && chosen.len() > 1);
        for (&at, &text) in chosen.iter().zip(&faces).take(if is_a_set { width } else { 1 }) {
            let mut die = match are_whole {
                _ if is_a_set && text.is_empty() => continue,
                _ if runs_on => Draft::of(&row[at..], separator, Form::Headed)?,
                true => notation::die(text)?.at_least(Form::Whole),
                false => Draft::of(&faces, separator, Form::Headed)?,
            };
            kinds.iter().zip(row).try_for_each(|(&kind, cell)| die.describe(kind, cell))?;
            let name = unguarded(if is_a_set { &headings[at] } else { name });
            into.push(Draft { name: Some(name).filter(|it| !it.is_empty()).or(die.name), ..die })?;
        }
        into.note_set(before)
    }
}

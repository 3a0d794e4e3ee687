//! Tells a header from the titles above it and from the dice below.

use itertools::Itertools;

use super::collector::Collector;
use super::field::{Content, Field};
use super::header::Header;
use super::heading::{Heading, Series, Topic, plain};
use super::layout::Layout;
use super::message::fault;
use super::number::{counts_up, looks_numeric};
use super::row::{FileRow, FileRows};
use super::token::{unquoted, words};
use super::typed;
use crate::base::Result;

/// Finds the header among the rows above the first die. It is the last one that says where the
/// faces are, or else the very last one if it has a heading for each column.
pub(super) fn header(rows: &FileRows, collector: &mut Collector) -> Result<Option<Header>> {
    let (mut explicit, mut last) = (None, None);
    for row in rows.clone().filter_ok(|row| !row.is_comment()) {
        let row = row?;
        let headings = headings(&row);
        let numbers = headings.iter().filter(|text| looks_numeric(text)).count();
        let has_a_face = numbers > usize::from(collector.layout != Some(Layout::Columns));
        let is_data = !is_title(&row) && (has_a_face || row.has(Content::Dice));
        if !is_data && says_where_faces_are(&row, &headings) {
            explicit = Some(row);
        } else if explicit.is_none() && is_numbered(&row) {
            explicit = Some(row);
            break;
        } else if is_data {
            break;
        } else {
            last = Some(row);
        }
    }

    let is_explicit = explicit.is_some();
    let Some(row) = explicit.or(last) else { return Ok(None) };
    let sample = rows.sample(|other| other.line <= row.line);
    let mut headings = headings(&row);
    let has_no_corner = lacks_corner(&headings, &sample);
    if has_no_corner {
        headings.insert(0, String::new());
    }
    let is_numeric = headings.iter().any(|heading| looks_numeric(heading));
    let is_header = is_explicit || !is_numeric && fits(&row, &headings, &sample);
    if !is_header || is_numeric && sample.is_empty() {
        return Ok(None);
    } else if is_numeric {
        let doubt = "was taken as a header; if it is a die, give it a name with a colon";
        collector.warn(&format!("line {} {doubt}", row.line));
    }
    if has_no_corner && looks_numeric(&sample[0].cells[0].text) {
        collector.warn("the first column has no heading, and was taken as names");
    }
    let header = Header::new(row.line, headings, &sample, collector);
    header.map(Some).map_err(|cause| fault(&rows.place(row.line), &cause))
}

/// Whether the row is words, with a few numbers apart from each other: `3 dice of 1975`.
pub(super) fn is_title(row: &FileRow) -> bool {
    let text = row.unsplit().unwrap_or(row.text);
    let body = Some(typed::split_label(text).1).filter(|body| !body.is_empty()).unwrap_or(text);
    let numbers = words(body).filter(|word| looks_numeric(word)).count();
    let is_number = |cell: &Field| looks_numeric(typed::split_label(&cell.text).1);
    let has_a_number = row.unsplit().is_none() && row.cells.iter().any(is_number);
    let is_wordy = 2 * numbers <= words(body).count() || numbers == 1 && !looks_numeric(body);
    is_wordy && !has_a_number && !typed::has_adjacent_numbers(body) && !row.has(Content::Dice)
}

/// Whether a title looks like the first row of data, so that it may be a mistyped one.
pub(super) fn resembles(title: &FileRow, data: &FileRow) -> bool {
    let (label, rest) = typed::split_label(title.text);
    let is_labelled = typed::split_label(data.text).0.is_some();
    if let Some(name) = label.filter(|_| words(rest).count() == 0) {
        return !is_labelled && words(name).count() == 1 && Heading::of(name) == Heading::Unknown;
    }
    let numerals = words(title.text).filter(|word| word.starts_with(char::is_numeric)).count();
    let is_spread = title.unsplit().is_none() && title.cells.len() > 2;
    let is_named = data.cells[0].is(Content::Words) && !is_labelled;
    let is_dense = 2 * numerals >= words(title.text).count() && (numerals > 1 || is_named);
    let is_numbered = numerals > 1 && !title.text.starts_with(char::is_numeric);
    is_dense || is_numbered || is_spread || label.is_some() && is_labelled
}

/// The cells of a row as headings. Between spaces, `Die 1 Die 2` are two.
fn headings(row: &FileRow) -> Vec<String> {
    let Some(text) = row.unsplit() else { return row.texts().map(String::from).collect() };
    let words = text.split_whitespace().map(|word| unquoted(word).to_owned()).collect_vec();
    let is_index = |word: &str| word.len() == 1 || word.bytes().all(|byte| byte.is_ascii_digit());
    let is_pair = |stem: &str, index: &str| {
        stem.len() > 1 && Topic::of(stem) != Topic::Unknown && is_index(index)
    };
    if words.iter().tuple_windows().filter(|(stem, index)| is_pair(stem, index)).count() < 2 {
        return words;
    }
    let join = |stem: String, index: String| {
        if is_pair(&stem, &index) { Ok(format!("{stem} {index}")) } else { Err((stem, index)) }
    };
    words.into_iter().coalesce(join).collect()
}

/// Whether known words make the row a header. Between spaces they could be part of a sentence, so
/// there it may have no others.
fn says_where_faces_are(row: &FileRow, headings: &[String]) -> bool {
    let series = Series::among(headings).filter(|series| series.subject != Topic::Unknown);
    let known = headings.iter().map(|text| Heading::of(text));
    let known = known.filter(|&kind| kind != Heading::Unknown).collect_vec();
    let has_dice = known.contains(&Heading::Die) || known.contains(&Heading::Faces);
    if row.unsplit().is_none() {
        return series.is_some()
            || has_dice
            || known.contains(&Heading::Name) && headings.len() > 2;
    }
    let in_series = series.map_or(0, |series| series.columns.len());
    let is_table = in_series > 0 || has_dice && row.is_spaced() && headings.len() > 2;
    is_table && in_series + known.len() == headings.len()
}

/// Whether the row is like `Die,1,2,3` or `,0,1,2`.
fn is_numbered(row: &FileRow) -> bool {
    let corner = &row.cells[0].text;
    let numbers = row.texts().skip(1).filter_map(|cell| row.number(cell).ok()).collect_vec();
    !matches!(Heading::of(corner), Heading::Unknown | Heading::Description)
        && typed::split_label(corner).0.is_none()
        && counts_up(&numbers)
}

/// Whether a row of unknown words has a heading for each column of the rows below it.
fn fits(row: &FileRow, headings: &[String], sample: &[FileRow]) -> bool {
    let width = sample.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let has_series = Series::among(headings).is_some();
    // A row that is typed as a die needs no header, and no series stands above a lone whole die.
    let needs_no_header = |row: &FileRow| {
        let (label, rest) = typed::split_label(&row.cells[0].text);
        let is_own_cell = rest.is_empty() && !row.is_spaced();
        let dice = row.cells.iter().filter(|cell| cell.is(Content::Dice)).count();
        label.is_some_and(|name| !looks_numeric(name)) && !(is_own_cell && has_series)
            || if has_series { dice == 1 } else { dice > 1 && row.is_spaced() }
    };
    if headings == ["die"] {
        return width == 1 && sample.iter().all(|row| typed::is_a_die(row.text));
    } else if width < 2 || sample.iter().any(needs_no_header) {
        return false;
    } else if !row.is_spaced() {
        // The last columns of a spreadsheet may be empty.
        let is_as_wide = headings.len() == width || headings.len() > width && has_series;
        return row.cells.len() > 1 && is_as_wide;
    }
    // A title such as `My three dice` may fit the row by chance.
    let is_misplaced = |(word, cell): (&String, &Field)| {
        let is_no_face = matches!(Heading::of(word), Heading::Die | Heading::Name | Heading::Faces);
        word.ends_with(',')
            || !has_series && is_no_face && plain(word) != "value" && cell.is(Content::Number)
    };
    headings.len() == width && !headings.iter().zip(&sample[0].cells).any(is_misplaced)
}

/// Whether the rows start with names or numbers that have no heading, as R and pandas print them.
fn lacks_corner(headings: &[String], sample: &[FileRow]) -> bool {
    if sample.iter().map(|row| row.cells.len()).max() != Some(headings.len() + 1) {
        return false;
    }
    let first = |row: &FileRow| row.number(row.cells[0].text.trim_end_matches(':')).ok();
    let numbers = sample.iter().filter_map(first).collect_vec();
    let starts_with_faces = Series::among(headings).is_some_and(|series| series.columns[0] == 0);
    Heading::of(&headings[0]) == Heading::Unknown
        && (numbers.is_empty() && starts_with_faces
            || numbers.len() == sample.len() && counts_up(&numbers))
}

//! Tells a header from the titles above it and from the dice below.

use itertools::Itertools;

use super::doubts::counts_up;
use super::header::Header;
use super::heading::{Heading, Series, Subject, plain};
use super::row::{Row, Rows};
use super::{DiceFile, Layout, fault, number, typed};
use crate::base::Result;

/// The roles of the columns are decided by this many rows, or by those that fill this many bytes.
const SAMPLE_ROWS: usize = 100;
const SAMPLE_BYTES: usize = 1 << 20;

/// Finds the header among the rows above the first die. It is the last one that says where the
/// faces are, or else the very last one if it has a heading for each column.
pub(super) fn header(file: &DiceFile, rows: &Rows) -> Result<Option<Header>> {
    let (mut explicit, mut last) = (None, None);
    for row in rows.again().filter_ok(has_content) {
        let row = row?;
        if says_where_faces_are(&row) {
            explicit = Some(row);
        } else if explicit.is_none() && is_numbered(&row) {
            explicit = Some(row);
            break;
        } else if holds_a_die(&row) || file.layout == Some(Layout::Columns) && has_a_number(&row) {
            break;
        } else {
            last = Some(row);
        }
    }

    let is_explicit = explicit.is_some();
    let Some(row) = explicit.or(last) else { return Ok(None) };
    let sample = sample_below(rows, row.line)?;
    let mut headings = headings(&row);
    let has_no_corner = lacks_corner(&headings, &sample);
    if has_no_corner {
        headings.insert(0, String::new());
    }
    let is_numeric = headings.iter().any(|heading| number::looks_numeric(heading));
    if is_numeric && sample.is_empty() || !is_explicit && !fits(&row, &headings, &sample) {
        return Ok(None);
    }

    let mut header = Header::new(row.line, headings, &sample, file.layout)
        .map_err(|cause| fault(&file.place(row.line), &cause))?;
    if is_numeric {
        let doubt = "was taken as a header; if it is a die, give it a name with a colon";
        header.warnings.insert(0, format!("line {} {doubt}", row.line));
    }
    if has_no_corner && number::looks_numeric(&sample[0].cells[0]) {
        header.warnings.push("the first column has no heading, and was taken as names".into());
    }
    Ok(Some(header))
}

/// Whether the row is words with at most one number among them, such as a year.
pub(super) fn is_title(row: &Row) -> bool {
    let is_number = |text: &str| number::looks_numeric(typed::split_label(text).1);
    let has_a_number = match row.unsplit() {
        Some(text) => is_number(text),
        None => row.cells.iter().any(|cell| is_number(cell)),
    };
    !has_a_number && !typed::holds_faces(row.text)
}

fn has_content(row: &Row) -> bool {
    !row.is_comment() && !row.is_rule()
}

fn has_a_number(row: &Row) -> bool {
    !is_title(row) && row.cells.iter().any(|cell| number::looks_numeric(cell))
}

/// Whether the row can be nothing but dice, rightly written or not.
fn holds_a_die(row: &Row) -> bool {
    let cells = if row.is_spaced() { &headings(row) } else { &row.cells };
    cells.iter().filter(|cell| number::looks_numeric(cell)).count() > 1
        || row.cells.iter().any(|cell| typed::is_a_die(cell))
        || typed::members(&row.joined()).is_some()
}

/// The cells of a row as headings. Between spaces, `Die 1 Die 2` are two.
fn headings(row: &Row) -> Vec<String> {
    let Some(text) = row.unsplit() else { return row.cells.clone() };
    let words = text.split_whitespace().map(|word| typed::unquoted(word).to_owned()).collect_vec();
    let is_index = |word: &str| word.len() == 1 || word.bytes().all(|byte| byte.is_ascii_digit());
    let is_pair = |stem: &str, index: &str| {
        stem.len() > 1 && Subject::of(&plain(stem)) != Subject::Unknown && is_index(index)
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
fn says_where_faces_are(row: &Row) -> bool {
    let headings = headings(row);
    if headings.len() < 2 || holds_a_die(row) {
        return false;
    }
    let series = Series::among(&headings).filter(|series| series.subject != Subject::Unknown);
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
fn is_numbered(row: &Row) -> bool {
    let corner = &row.cells[0];
    let numbers = row.cells[1..].iter().filter_map(|cell| row.number(cell).ok()).collect_vec();
    !matches!(Heading::of(corner), Heading::Unknown | Heading::Description)
        && typed::split_label(corner).0.is_none()
        && counts_up(&numbers)
}

/// Whether a row of unknown words has a heading for each column of the rows below it.
fn fits(row: &Row, headings: &[String], sample: &[Row]) -> bool {
    let width = sample.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let has_series = Series::among(headings).is_some();
    let is_list = |row: &Row, cell: &str| typed::is_a_die(cell) && row.number(cell).is_err();
    // A row that is typed as a die needs no header, and no series stands above whole dice.
    let needs_no_header = |row: &Row| {
        let (label, rest) = typed::split_label(&row.cells[0]);
        let is_own_cell = rest.is_empty() && !row.is_spaced();
        label.is_some_and(|name| !number::looks_numeric(name)) && !(is_own_cell && has_series)
            || typed::members(&row.joined()).is_some()
            || has_series && row.cells.iter().any(|cell| is_list(row, cell))
    };
    if width < 2 || sample.iter().any(needs_no_header) {
        return false;
    }
    if headings.iter().any(|heading| number::looks_numeric(heading)) {
        return false;
    }
    if row.is_spaced() {
        return headings.len() == width && !is_sentence(headings, has_series, &sample[0]);
    }
    // The last columns of a spreadsheet may be empty.
    row.cells.len() > 1 && (headings.len() == width || headings.len() > width && has_series)
}

/// Whether words between spaces are a title, such as `My three dice`, that fits the row by chance.
fn is_sentence(words: &[String], has_series: bool, below: &Row) -> bool {
    let is_misplaced = |(word, cell): (&String, &String)| {
        matches!(Heading::of(word), Heading::Die | Heading::Faces | Heading::Name)
            && number::looks_numeric(cell)
    };
    words.iter().any(|word| word.ends_with(','))
        || !has_series && words.iter().zip(&below.cells).any(is_misplaced)
}

/// Whether the rows start with names or numbers that have no heading, as R and pandas print them.
fn lacks_corner(headings: &[String], sample: &[Row]) -> bool {
    if sample.iter().map(|row| row.cells.len()).max() != Some(headings.len() + 1) {
        return false;
    }
    let firsts = sample.iter().map(|row| number::parse(row.name(&row.cells[0]))).collect_vec();
    let numbers = firsts.into_iter().flatten().collect_vec();
    let starts_with_faces = Series::among(headings).is_some_and(|series| series.columns[0] == 0);
    Heading::of(&headings[0]) == Heading::Unknown
        && (numbers.is_empty() && starts_with_faces
            || numbers.len() == sample.len() && counts_up(&numbers))
}

fn sample_below<'a>(rows: &Rows<'a>, line: usize) -> Result<Vec<Row<'a>>> {
    let (mut sample, mut bytes) = (Vec::new(), 0);
    for row in rows.again().filter_ok(|row| row.line > line && has_content(row)) {
        let row = row?;
        bytes += row.text.len();
        sample.push(row);
        if sample.len() == SAMPLE_ROWS || bytes > SAMPLE_BYTES {
            break;
        }
    }
    Ok(sample)
}

//! Dice in lines of text or rows of a spreadsheet, under any titles and a header.

use itertools::{Itertools, chain};

use super::collector::Collector;
use super::draft::{DraftDie, Form};
use super::field::Content;
use super::heading::Topic;
use super::layout::Layout;
use super::message::{fault, quoted};
use super::number::looks_numeric;
use super::row::{FileRow, FileRows};
use super::token::CLOSING;
use super::{preamble, set, typed};
use crate::base::{Result, unguarded};

const MISTYPED: &str = "but it may be a mistyped die; if it is a title, start it with `# `";
const TOTALS: &str = "this looks like a row of totals; remove it, or rename the die";
const UNEVEN: &str = "the rows differ in length, and spaces do not show which column has ended; \
    separate the cells with commas";

pub(super) fn read(file: &str, text: &str, collector: &mut Collector) -> Result<()> {
    let rows = FileRows::of(file, text);
    let mut header = preamble::header(&rows, collector)?;
    let header_line = header.as_ref().map(|header| header.line);
    let is_above = |row: &FileRow| match header_line {
        Some(line) => row.line <= line,
        None => preamble::is_title(row),
    };
    let first_row = rows.sample(is_above).into_iter().next().filter(|_| header.is_none());
    let mut may_be_counted = header.is_none() && collector.layout != Some(Layout::Columns);

    let (mut count_line, mut data_rows, mut last_row) = (None, 0, None::<FileRow>);
    for row in rows.clone().filter_ok(|row| Some(row.line) != header_line) {
        let row = row?;
        let (place, text) = (rows.place(row.line), row.unsplit().unwrap_or(row.text));
        let passing = |what: &str| format!("{place}: passing over {what}, {}", quoted(text));
        let is_title = data_rows == 0 && is_above(&row);
        if row.is_comment() {
            collector.progress.remark(&passing("a comment"));
        } else if is_title && first_row.as_ref().is_some_and(|it| preamble::resembles(&row, it)) {
            collector.progress.warn(&format!("{}, {MISTYPED}", passing("a title")));
        } else if is_title {
            collector.progress.remark(&passing("a title"));
        } else if may_be_counted && let Ok(count) = text.parse::<usize>() {
            (count_line, may_be_counted) = (Some((place, count)), false);
        } else if let Some(what) = header.as_ref().and_then(|it| it.other_than_data(&row)) {
            collector.progress.remark(&passing(what));
        } else {
            match &mut header {
                Some(header) => header.read(&row, &place, collector)?,
                None => read_alone(&row, last_row.as_ref(), &place, collector)?,
            }
            data_rows += 1;
            (last_row, may_be_counted) = (Some(row), false);
        }
    }

    if let Some((place, count)) = count_line.filter(|it| it.1 != data_rows || it.1 == 0) {
        let cause = format!(
            "{count} is one face, and not the number of lines below it, which is {data_rows}; \
             separate the faces with commas"
        );
        return Err(fault(&place, &cause));
    }
    let label = |cell| typed::split_label(cell).0.unwrap_or(cell).to_lowercase();
    let is_total = |cell| ["total", "totals", "sum"].contains(&label(cell).as_str());
    match &last_row {
        Some(row) if row.texts().any(is_total) => Err(fault(&rows.place(row.line), TOTALS)),
        _ => Ok(()),
    }
}

/// Reads a row of a file that has no header.
fn read_alone(
    row: &FileRow,
    above: Option<&FileRow>,
    place: &str,
    into: &mut Collector,
) -> Result<()> {
    let has_columns = matches!(into.layout, Some(Layout::Columns | Layout::ValueCount));
    if has_columns && row.is_spaced() && above.is_some_and(|it| it.cells.len() != row.cells.len()) {
        return Err(fault(place, UNEVEN));
    }
    into.seen.is_wrapped |= row.text.strip_suffix(',').is_some_and(|it| it.ends_with(CLOSING));
    // The only cell of a row may have cells of its own.
    let is_one_cell = row.cells.len() == 1 && row.has(Content::Words);
    let inner = is_one_cell.then(|| FileRows::of(place, &row.cells[0].text).next()?.ok()).flatten();
    let row = inner.as_ref().filter(|inner| inner.is_spaced()).unwrap_or(row);
    let text = row.unsplit().unwrap_or(row.text);
    let starts_with_words = row.cells.len() > 1 && row.cells[0].is(Content::Words);
    let is_typed = match row.unsplit() {
        Some(_) => !starts_with_words || typed::split_name(text).0.is_some(),
        None => row.has(Content::Dice) && set::is_a_set(text),
    };
    if is_typed {
        return set::read(text, place, into);
    }
    let has_names = !has_columns && above.is_some_and(|it| !it.cells[0].is(Content::Number));
    into.push(die_in_cells(row, into.seen.rows + 1, has_names), place)
}

/// Reads die `number` from several cells. The first may be a name, even an empty one if `has_names`.
fn die_in_cells(row: &FileRow, number: usize, has_names: bool) -> Result<DraftDie, String> {
    let (first, rest) = (&*row.cells[0].text, row.texts().skip(1));
    let (label, after_label) = typed::split_label(first);
    let is_numeric = looks_numeric(after_label);
    let is_list = row.cells.len() == 2
        && (!is_numeric && !first.is_empty()
            || row.cells[1].is(Content::Dice) && !row.cells[0].is(Content::Dice));
    // In `A 1,2,3` the 1 may be a face. It is none where it numbers a `Die`, or between columns.
    let is_unclear = |(stem, last): (&str, &str)| {
        let is_numbered = Topic::of(stem) == Topic::Dice && last.parse() == Ok(number);
        looks_numeric(last) && !is_numbered && !"\t|".contains(row.separator)
    };
    let (name, form, die) = match label {
        _ if is_list => (first.trim_end_matches(':'), Form::Listed, typed::die(&row.cells[1].text)),
        Some(label) if after_label.is_empty() => (label, Form::Labelled, row.faces(rest)),
        Some(label) if is_numeric => (label, Form::Labelled, row.faces(chain([after_label], rest))),
        _ if is_numeric || first.is_empty() && !has_names => {
            return Ok(row.faces(row.texts())?.marked(Form::Unnamed));
        }
        _ if first.rsplit_once(' ').is_some_and(is_unclear) => {
            let remedy = "put a colon after the name";
            return Err(format!("{} may be a name, or a name and a face; {remedy}", quoted(first)));
        }
        _ if row.is_spaced() => (first, Form::NameInWords, row.faces(rest)),
        _ => (first, Form::NameInCell, row.faces(rest)),
    };
    Ok(DraftDie { name: Some(unguarded(&typed::name(name)?)), ..die?.marked(form) })
}

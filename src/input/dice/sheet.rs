//! Dice in rows: lines of text, or a spreadsheet with any separator, titles and a header.

use itertools::Itertools;

use super::layout::{Layout, Sections};
use super::row::Row;
use super::typed::{CLOSING, OPENING, split_label};
use super::{Entry, Reader, abridged, number};
use crate::base::{Error, Result};

/// The separators that a sheet may use, in order of preference.
const SEPARATORS: [u8; 4] = [b'\t', b';', b'|', b','];
/// The separator is guessed from this many lines.
const SAMPLE_LINES: usize = 1000;

pub(super) fn read(reader: &Reader, text: &str, source: &str) -> Result<Vec<Entry>> {
    let place = |line: usize| format!("{source}, line {line}");
    let separator = separator(text);
    let rows = rows(text, separator).map_err(|line| {
        Error::Input(format!("{}: a quote is opened and never closed", place(line)))
    })?;
    let pass_over = |row: &Row, what: &str| {
        reader.progress.remark(&format!(
            "{}: passing over {what}, `{}`",
            place(row.line),
            abridged(&row.cells.join(" "))
        ));
    };
    let (comments, rows): (Vec<_>, Vec<_>) = rows.into_iter().partition(Row::is_comment);
    for row in &comments {
        pass_over(row, "a comment");
    }

    let Sections { titles, layout, body } = Layout::find(&rows, separator)
        .map_err(|error| Error::Input(format!("{}: {}", place(error.line), error.cause)))?;
    for row in titles {
        pass_over(row, "a title");
    }
    if let Some(unused) = layout.unused_columns() {
        reader.progress.remark(&format!("{source}: passing over the columns {unused}"));
    }
    if let Some(heading) = layout.empty_column(body) {
        reader.progress.remark(&format!("{source}: the column `{}` is empty", abridged(heading)));
    }

    let mut entries = Vec::new();
    for row in body {
        match layout.other_than_a_die(row) {
            Some(what) => pass_over(row, what),
            None => entries.push(reader.entry(layout.draft(row), place(row.line))?),
        }
    }
    if let Some(last) = entries.last()
        && last.name.as_deref().is_some_and(is_total)
    {
        return Err(Error::Input(format!(
            "{}: this looks like a row of totals; remove it, or rename the die",
            last.place
        )));
    }
    Ok(entries)
}

fn is_total(name: &str) -> bool {
    ["total", "totals", "sum"].contains(&name.trim_end_matches(':').to_lowercase().as_str())
}

/// The separator that a line `sep=` names, or else the first that most lines have outside quotes.
fn separator(text: &str) -> u8 {
    let lines =
        text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE_LINES).collect_vec();
    if let Some(&[b's', b'e', b'p', b'=', named]) = lines.first().map(|line| line.as_bytes()) {
        return named;
    }
    let has = |line: &str, separator: u8| {
        line.trim().split('"').step_by(2).any(|part| part.contains(char::from(separator)))
    };
    let with_digits =
        lines.iter().filter(|line| line.contains(|c: char| c.is_ascii_digit())).collect_vec();
    let is_common = |&separator: &u8| {
        2 * with_digits.iter().filter(|line| has(line, separator)).count() >= with_digits.len()
    };
    let is_in_last_line =
        |&separator: &u8| with_digits.last().is_some_and(|line| has(line, separator));
    SEPARATORS
        .into_iter()
        .find(|separator| is_common(separator) && is_in_last_line(separator))
        .or_else(|| SEPARATORS.into_iter().find(is_common))
        .or_else(|| SEPARATORS.into_iter().find(is_in_last_line))
        .unwrap_or(b',')
}

/// Splits the text into rows, without the empty ones. The error is the line of a quote that never
/// closes.
fn rows(text: &str, separator: u8) -> Result<Vec<Row>, usize> {
    let mut csv = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    let mut record = csv::StringRecord::new();
    let (mut start, mut line) = (0, 1);
    while csv.read_record(&mut record).map_err(|_| line)? {
        let raw = &text[start..csv.position().byte() as usize];
        let own_line = line + raw.len() - raw.trim_start_matches('\n').len();
        start += raw.len();
        line += raw.matches('\n').count();
        if raw.trim().contains('\n') && raw.matches('"').count() % 2 == 1 {
            return Err(own_line);
        }
        let mut cells = rejoin_brackets(record.iter(), separator.into());
        while cells.last().is_some_and(String::is_empty) {
            cells.pop();
        }
        if !cells.is_empty() && !raw.trim().starts_with("sep=") {
            rows.push(Row { line: own_line, cells });
        }
    }
    // Empty columns on the left mean nothing, unless the first row has to show that.
    if rows.len() > 1 {
        drop_empty_left_columns(&mut rows);
    }
    Ok(rows)
}

fn drop_empty_left_columns(rows: &mut [Row]) {
    let empty_cells = |row: &Row| row.cells.iter().take_while(|cell| cell.is_empty()).count();
    let margin = rows.iter().map(empty_cells).min().unwrap_or(0);
    for row in rows {
        row.cells.drain(..margin);
    }
}

/// Joins the pieces of a die in brackets, so that `A,(1,2,3)` has two cells without any quotes.
fn rejoin_brackets<'a>(pieces: impl Iterator<Item = &'a str>, separator: char) -> Vec<String> {
    let mut cells: Vec<String> = Vec::new();
    let mut awaited: Option<&[char]> = None;
    for piece in pieces.map(str::trim) {
        if let Some(closing) = awaited
            && let Some(cell) = cells.last_mut()
        {
            cell.push(separator);
            cell.push_str(piece);
            if piece.ends_with(closing) {
                awaited = None;
            }
        } else {
            cells.push(piece.into());
            awaited = closing_marks(piece);
        }
    }
    cells
}

/// If `piece` opens a list of numbers, returns the marks that may close the list.
fn closing_marks(piece: &str) -> Option<&'static [char]> {
    let (_, body) = split_label(piece);
    let opens_with = |marks: &[char]| {
        body.strip_prefix(marks)
            .is_some_and(|rest| number::looks_numeric(rest.trim().trim_start_matches(OPENING)))
    };
    if opens_with(&OPENING) {
        Some(&CLOSING)
    } else if opens_with(&['"']) {
        Some(&['"'])
    } else {
        None
    }
}

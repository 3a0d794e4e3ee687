//! Dice in rows: lines of text, or a spreadsheet with any separator, titles and a header.

use itertools::Itertools;

use super::layout::Layout;
use super::row::Row;
use super::typed::{CLOSING, OPENING, split_label};
use super::{Entry, Reader, abridged, number};
use crate::base::{Error, Result};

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
    comments.iter().for_each(|row| pass_over(row, "a comment"));

    let found = Layout::find(&rows, separator);
    let (layout, titles, body) =
        found.map_err(|(line, cause)| Error::Input(format!("{}: {cause}", place(line))))?;
    titles.iter().for_each(|row| pass_over(row, "a title"));
    if let Some(unused) = layout.unused_columns() {
        reader.progress.remark(&format!("{source}: passing over the columns {unused}"));
    }
    if let Some(heading) = layout.empty_column(body) {
        reader.progress.remark(&format!("{source}: the column `{}` is empty", abridged(heading)));
    }
    let is_a_die =
        |row: &&Row| layout.other_than_a_die(row).inspect(|what| pass_over(row, what)).is_none();
    let entries =
        body.iter().filter(is_a_die).map(|row| reader.entry(layout.draft(row), place(row.line)));
    let entries = entries.collect::<Result<Vec<_>>>()?;
    let is_total = |name: &String| {
        ["total", "totals", "sum"].contains(&name.trim_end_matches(':').to_lowercase().as_str())
    };
    match entries.last().filter(|last| last.name.as_ref().is_some_and(is_total)) {
        Some(total) => Err(Error::Input(format!(
            "{}: this looks like a row of totals; remove it, or rename the die",
            total.place
        ))),
        None => Ok(entries),
    }
}

/// The separator that a line `sep=` names, or the first of tab, semicolon and comma that most lines
/// have outside quotes.
fn separator(text: &str) -> u8 {
    let lines = text.lines().filter(|line| !line.trim().is_empty()).take(1000).collect_vec();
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
    let is_last = |&separator: &u8| with_digits.last().is_some_and(|line| has(line, separator));
    let candidates = [b'\t', b';', b'|', b','].into_iter();
    candidates
        .clone()
        .find(|it| is_common(it) && is_last(it))
        .or_else(|| candidates.clone().find(is_common))
        .or_else(|| candidates.clone().find(is_last))
        .unwrap_or(b',')
}

/// The rows that are not empty. The error is the line of a quote that never closes.
fn rows(text: &str, separator: u8) -> Result<Vec<Row>, usize> {
    let mut csv = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
    let (mut start, mut line) = (0, 1);
    while csv.read_record(&mut record).map_err(|_| line)? {
        let raw = &text[start..csv.position().byte() as usize];
        let own_line = line + raw.len() - raw.trim_start_matches('\n').len();
        (start, line) = (start + raw.len(), line + raw.matches('\n').count());
        if raw.trim().contains('\n') && raw.matches('"').count() % 2 == 1 {
            return Err(own_line);
        }
        let mut cells = rejoin_brackets(record.iter(), separator.into());
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        if !cells.is_empty() && !raw.trim().starts_with("sep=") {
            rows.push(Row { line: own_line, cells });
        }
    }
    // Empty columns on the left mean nothing, unless the first row has to show that.
    let margin = rows
        .iter()
        .map(|row| row.cells.iter().take_while(|cell| cell.is_empty()).count())
        .min()
        .filter(|_| rows.len() > 1);
    rows.iter_mut().for_each(|row| drop(row.cells.drain(..margin.unwrap_or(0))));
    Ok(rows)
}

/// `A,(1,2,3)` has two cells, though nobody quoted the second.
fn rejoin_brackets<'a>(pieces: impl Iterator<Item = &'a str>, separator: char) -> Vec<String> {
    let mut cells: Vec<String> = Vec::new();
    let mut closing: Option<&[char]> = None;
    for piece in pieces.map(str::trim) {
        match cells.last_mut().filter(|_| closing.is_some()) {
            Some(cell) => cell.extend([separator].into_iter().chain(piece.chars())),
            None => {
                let body = split_label(piece).1;
                let opens = |marks: &[char]| {
                    body.strip_prefix(marks).is_some_and(|rest| {
                        number::looks_numeric(rest.trim().trim_start_matches(OPENING))
                    })
                };
                closing =
                    if opens(&OPENING) { Some(&CLOSING) } else { opens(&['"']).then_some(&['"']) };
                cells.push(piece.into());
                continue;
            }
        }
        closing = closing.filter(|marks| !piece.ends_with(*marks));
    }
    cells
}

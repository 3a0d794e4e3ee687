//! Dice in lines of text or rows of a spreadsheet, under any titles and a header.

use itertools::Itertools;

use super::collector::Collector;
use super::columns::Columns;
use super::draft::{Draft, Form};
use super::header::Header;
use super::row::{Row, Rows, split_words};
use super::{DiceFile, Layout, fault, number, preamble, quoted, typed};
use crate::base::{Result, unguarded};

pub(super) fn read(file: &DiceFile, collector: &mut Collector) -> Result<()> {
    let rows = Rows::of(file)?;
    let mut header = preamble::header(file, &rows)?;
    if let Some(header) = &header {
        start_table(header, file, collector);
    }
    let progress = collector.reader.progress;
    let pass_over = |row: &Row, what: &str| {
        let (place, text) = (file.place(row.line), quoted(&row.joined()));
        progress.remark(&format!("{place}: passing over {what}, {text}"));
    };

    let mut count_line = None;
    let mut data_rows = 0;
    let mut last_row = None;
    for row in rows {
        let row = row?;
        let is_above_data = data_rows == 0 && header.as_ref().is_none_or(|it| row.line < it.line);
        if row.is_rule() || header.as_ref().is_some_and(|header| row.line == header.line) {
            continue;
        } else if row.is_comment() {
            pass_over(&row, "a comment");
        } else if is_above_data && (header.is_some() || preamble::is_title(&row)) {
            pass_over(&row, "a title");
        } else if is_above_data
            && count_line.is_none()
            && file.layout != Some(Layout::Columns)
            && let Some(Ok(count)) = row.unsplit().map(str::parse::<usize>)
        {
            count_line = Some((row.line, count));
        } else if let Some(what) = header.as_ref().and_then(|it| it.other_than_data(&row)) {
            pass_over(&row, what);
        } else {
            match &mut header {
                Some(header) => read_under(header, &row, file.place(row.line), collector)?,
                None => read_alone(&row, last_row.as_ref(), file.place(row.line), collector)?,
            }
            data_rows += 1;
            last_row = Some(row);
        }
    }

    if let Some((line, count)) = count_line
        && (count != data_rows || count == 0)
    {
        let cause = format!(
            "{count} is one face, and not the number of lines below it, which is {data_rows}; \
             separate the faces with commas"
        );
        return Err(fault(&file.place(line), &cause));
    }
    if let Some(row) = last_row.filter(is_total) {
        let cause = "this looks like a row of totals; remove it, or rename the die";
        return Err(fault(&file.place(row.line), cause));
    }
    for warning in header.iter().flat_map(Header::last_warnings) {
        collector.warn(&warning);
    }
    Ok(())
}

fn start_table(header: &Header, file: &DiceFile, collector: &mut Collector) {
    for warning in &header.warnings {
        collector.warn(warning);
    }
    if header.has_dice_in_columns {
        collector.columns = Some(Columns::named(header.face_headings()));
    }
    let min_face = collector.reader.min_face;
    if file.layout == Some(Layout::Counts)
        && let Some(Ok(first)) = header.face_headings().next().map(number::parse)
        && first != min_face
    {
        collector.warn(&format!(
            "the headings start at {first}, but the counts were read from --min-face {min_face}"
        ));
    }
}

fn is_total(row: &Row) -> bool {
    let is_total = |cell: &String| {
        let name = typed::split_label(cell).0.unwrap_or(cell);
        ["total", "totals", "sum"].contains(&name.to_lowercase().as_str())
    };
    row.cells.iter().any(is_total)
}

fn read_under(
    header: &mut Header,
    row: &Row,
    place: String,
    collector: &mut Collector,
) -> Result<()> {
    let complain = |cause: String| fault(&place, &cause);
    header.admit(row).map_err(complain)?;
    match &mut collector.columns {
        Some(columns) => columns.push(header.faces(row).map_err(complain)?, &place),
        None => collector.push(header.die(row).map_err(complain)?, place),
    }
}

/// Reads a row of a file that has no header.
fn read_alone(
    row: &Row,
    above: Option<&Row>,
    place: String,
    collector: &mut Collector,
) -> Result<()> {
    let complain = |cause: String| fault(&place, &cause);
    if let Some(columns) = &mut collector.columns {
        if row.is_spaced() && above.is_some_and(|above| above.cells.len() != row.cells.len()) {
            let cause = "the rows differ in length, and spaces do not show which column has \
                         ended; separate the cells with commas";
            return Err(fault(&place, cause));
        }
        if row.cells.contains(&String::new()) {
            let faces = row.optional_faces(row.cells.iter().map(String::as_str));
            return columns.push(faces.map_err(complain)?, &place);
        }
    }
    let dice = match row.unsplit() {
        Some(text) => typed_dice(text),
        None if typed::members(&row.joined()).is_some() => typed::dice(&row.joined()),
        None => die_in_cells(row, above).map(|die| vec![die]),
    };
    for die in dice.map_err(complain)? {
        collector.push(die, place.clone())?;
    }
    Ok(())
}

/// Reads a line as an argument would be read. Here a name may also go without a colon.
fn typed_dice(text: &str) -> Result<Vec<Draft>, String> {
    let cause = match typed::dice(text) {
        Ok(dice) => return Ok(dice),
        Err(cause) => cause,
    };
    let (Some(name), faces) = split_words(typed::unquoted(text)) else { return Err(cause) };
    let is_name = name.starts_with(|c: char| c.is_alphabetic() || c == '"');
    if !is_name || text.contains([',', ';']) || typed::split_label(text).0.is_some() {
        return Err(cause);
    }
    let name = typed::require_name(typed::unquoted(name))?;
    Ok(vec![Draft { name: Some(name.into()), form: Form::NameInWords, ..typed::die(faces)? }])
}

/// Reads a row of several cells, of which the first may be a name.
fn die_in_cells(row: &Row, above: Option<&Row>) -> Result<Draft, String> {
    let (first, rest) = (row.cells[0].as_str(), &row.cells[1..]);
    let (label, after_label) = typed::split_label(first);
    let is_numeric = number::looks_numeric(after_label);
    let is_word = |cell: &str| !number::looks_numeric(cell);
    let (name, die) = match rest {
        [list] if !is_numeric || row.number(list).is_err() && row.number(after_label).is_ok() => {
            (first.trim_end_matches(':'), typed::die(list)?.marked())
        }
        _ if label.is_some() && (is_numeric || after_label.is_empty()) => {
            let cells = [after_label].into_iter().filter(|cell| !cell.is_empty());
            let die = row.faces(cells.chain(rest.iter().map(String::as_str)).collect_vec())?;
            (label.unwrap_or_default(), Draft { form: Form::Labelled, ..die })
        }
        _ if is_numeric || first.is_empty() && !above.is_some_and(|row| is_word(&row.cells[0])) => {
            return Ok(Draft { form: Form::Unnamed, ..row.faces(&row.cells)? });
        }
        _ if row.separator != '\t' && first.rsplit_once(' ').is_some_and(|it| !is_word(it.1)) => {
            return Err(format!(
                "{} may be a name, or a name and a face; put a colon after the name",
                quoted(first)
            ));
        }
        _ => (first, Draft { form: Form::NameInCell, ..row.faces(rest)? }),
    };
    Ok(Draft { name: Some(unguarded(typed::require_name(name)?)), ..die })
}

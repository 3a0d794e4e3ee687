//! Splits a text into rows and cells.

use std::io::{Read, Take};

use itertools::Itertools;
use num_rational::Rational64;

use super::draft::Draft;
use super::{DiceFile, MAX_ROW_BYTES, fault, number, too_long, typed};
use crate::base::Result;

/// The separators that a file may use, in order of preference. Without one, spaces separate.
const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];
/// The separator and the margin are decided by this many lines.
const SAMPLE_LINES: usize = 1000;
const LINE_ENDS: [char; 2] = ['\n', '\r'];
const COMMENT_MARKS: [&str; 3] = ["# ", "//", "```"];

pub(super) struct Row<'a> {
    pub line: usize,
    /// This is the row as the file has it.
    pub text: &'a str,
    /// The cells are trimmed, and the empty ones at the end are dropped. There is at least one.
    pub cells: Vec<String>,
    pub separator: char,
}

impl Row<'_> {
    pub fn is_spaced(&self) -> bool {
        self.separator == ' '
    }

    /// The row's text, unless a separator has split it.
    pub fn unsplit(&self) -> Option<&str> {
        match &self.cells[..] {
            _ if self.is_spaced() => Some(self.text),
            [only] => Some(only),
            _ => None,
        }
    }

    pub fn joined(&self) -> String {
        self.unsplit().map_or_else(|| self.cells.join(&self.separator.to_string()), String::from)
    }

    pub fn is_comment(&self) -> bool {
        // `#1,4,4,4` and `#1: 4 4 4` are dice with a name, and `#,face1,face2` is a header.
        let is_hashed = |text: &str| text.starts_with('#') && typed::split_label(text).0.is_none();
        let start = self.unsplit().unwrap_or(&self.cells[0]);
        COMMENT_MARKS.iter().any(|mark| start.starts_with(mark))
            || self.unsplit().is_some_and(is_hashed)
    }

    /// Whether the row is a drawn line, such as Markdown has under a header.
    pub fn is_rule(&self) -> bool {
        self.text.chars().all(|c| "-=:+| ".contains(c) || c == self.separator)
    }

    /// The name that a cell gives. Where spaces separate, the cell still has its quotes and colon.
    pub fn name<'c>(&self, cell: &'c str) -> &'c str {
        if self.is_spaced() { typed::unquoted(cell.trim_end_matches([':', '='])) } else { cell }
    }

    pub fn number(&self, cell: &str) -> Result<Rational64, String> {
        // Spreadsheets mark a number as text with an apostrophe.
        let cell = cell.trim_matches(['\'', '"']);
        if self.is_spaced() || self.separator == ',' && !cell.contains(',') {
            number::parse(cell)
        } else {
            number::parse_local(cell)
        }
    }

    /// Reads a face from each cell. Only the last ones may be empty, as in a die with fewer faces.
    pub fn faces<'c, T: AsRef<str> + ?Sized + 'c>(
        &self,
        cells: impl IntoIterator<Item = &'c T>,
    ) -> Result<Draft, String> {
        let mut cells = cells.into_iter().map(AsRef::as_ref).collect_vec();
        while cells.last() == Some(&"") {
            cells.pop();
        }
        if self.separator == ',' {
            number::refuse_thousands(&cells)?;
        }
        Draft::of(&cells, |cell| self.number(cell))
    }

    /// Reads a face from each cell that is not empty.
    pub fn optional_faces<'c>(
        &self,
        cells: impl Iterator<Item = &'c str>,
    ) -> Result<Vec<Option<Rational64>>, String> {
        let read = |(place, cell): (usize, &str)| match cell {
            "" => Ok(None),
            _ => self.number(cell).map(Some).map_err(|cause| format!("die {place}: {cause}")),
        };
        (1..).zip(cells).map(read).collect()
    }
}

/// The rows of a file that are not empty.
pub(super) struct Rows<'a> {
    file: &'a DiceFile,
    separator: char,
    /// Each row has this many empty cells on its left, which are dropped.
    margin: usize,
    csv: csv::Reader<Take<&'a [u8]>>,
    record: csv::StringRecord,
    /// This is the number of the line on which the last row ended.
    line: usize,
}

impl<'a> Rows<'a> {
    pub fn of(file: &'a DiceFile) -> Result<Self> {
        let separator = separator(&file.text);
        let mut margins = Vec::new();
        for row in Self::new(file, separator, 0).take(SAMPLE_LINES) {
            let row = row?;
            if row.cells.len() > 1 && !row.is_comment() {
                margins.push(row.cells.iter().take_while(|cell| cell.is_empty()).count());
            }
        }
        // A single row cannot show that its first cell was meant to be empty.
        let margin = if margins.len() > 1 { margins.into_iter().min() } else { None };
        Ok(Self::new(file, separator, margin.unwrap_or(0)))
    }

    /// The same rows, from the first one.
    pub fn again(&self) -> Self {
        Self::new(self.file, self.separator, self.margin)
    }

    fn new(file: &'a DiceFile, separator: char, margin: usize) -> Self {
        let csv = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator as u8)
            .quoting(separator != ' ')
            .from_reader(file.text.as_bytes().take(0));
        Self { file, separator, margin, csv, record: csv::StringRecord::new(), line: 1 }
    }

    fn read(&mut self) -> Result<Option<Row<'a>>> {
        while let Some((line, text)) = self.read_record()? {
            let mut cells = if self.separator == ' ' {
                let (name, faces) = split_words(text);
                let words = name.into_iter().chain(faces.split_whitespace());
                rejoin_lists(words, self.separator)
            } else {
                rejoin_lists(self.record.iter(), self.separator)
            };
            while cells.last().is_some_and(String::is_empty) {
                cells.pop();
            }
            let empty = cells.iter().take(self.margin).take_while(|cell| cell.is_empty()).count();
            cells.drain(..empty);
            if !cells.is_empty() && !text.starts_with("sep=") {
                return Ok(Some(Row { line, text, cells, separator: self.separator }));
            }
        }
        Ok(None)
    }

    /// Reads the next record, and returns its line and its text.
    fn read_record(&mut self) -> Result<Option<(usize, &'a str)>> {
        // The limit keeps an endless record from filling the memory before it can be refused.
        self.csv.get_mut().set_limit(2 * MAX_ROW_BYTES as u64);
        let start = self.csv.position().byte() as usize;
        let outcome = self.csv.read_record(&mut self.record);
        let end = self.csv.position().byte() as usize;
        if end - start > MAX_ROW_BYTES {
            return Err(too_long(&self.file.place(self.line)));
        }
        if !outcome.map_err(|error| fault(&self.file.place(self.line), &error.to_string()))? {
            return Ok(None);
        }
        let whole = &self.file.text;
        let text = whole[start..end].trim_start_matches(LINE_ENDS);
        let line = self.line + line_ends(whole, start..end - text.len());
        self.line += line_ends(whole, start..end);
        let text = text.trim();
        if text.contains(LINE_ENDS) && text.matches('"').count() % 2 == 1 {
            return Err(fault(&self.file.place(line), "a quote is opened and never closed"));
        }
        Ok(Some((line, text)))
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Result<Row<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

/// Counts the line ends in a part of the text. CR LF counts once, even if the part ends within it.
fn line_ends(text: &str, part: std::ops::Range<usize>) -> usize {
    let bytes = text.as_bytes();
    let is_lone_return = |at: usize| bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
    part.filter(|&at| bytes[at] == b'\n' || is_lone_return(at)).count()
}

/// The separator that a first line `sep=;` names. Or else, of the lines with digits, it is the first
/// that half of them have outside quotes, or that the last of them has.
fn separator(text: &str) -> char {
    let lines = text.split(LINE_ENDS).map(str::trim).filter(|line| !line.is_empty());
    if let Some(&[b's', b'e', b'p', b'=', named]) = lines.clone().next().map(str::as_bytes) {
        return named.into();
    }
    let is_data = |line: &&str| {
        line.contains(|c: char| c.is_ascii_digit())
            && !COMMENT_MARKS.iter().any(|mark| line.starts_with(mark))
    };
    let lines = lines.filter(is_data).take(SAMPLE_LINES).collect_vec();
    let has =
        |line: &str, separator| line.split('"').step_by(2).any(|part| part.contains(separator));
    let is_common = |&separator: &char| {
        2 * lines.iter().filter(|line| has(line, separator)).count() >= lines.len()
    };
    let is_in_last = |&separator: &char| lines.last().is_some_and(|line| has(line, separator));
    let candidates = SEPARATORS.into_iter();
    (candidates.clone().find(|separator| is_common(separator) && is_in_last(separator)))
        .or_else(|| candidates.clone().find(is_common))
        .or_else(|| candidates.clone().find(is_in_last))
        .unwrap_or(' ')
}

/// Splits `Die A 1 2 3` into the words before the faces, if there are both, and the rest.
pub(super) fn split_words(text: &str) -> (Option<&str>, &str) {
    let mut start = 0;
    for word in text.split_inclusive(char::is_whitespace) {
        if typed::starts_faces(word.trim_end()) {
            return (Some(text[..start].trim()).filter(|name| !name.is_empty()), &text[start..]);
        }
        start += word.len();
    }
    (None, text)
}

/// Joins the pieces of a list in brackets, so that `A,(1,2,3)` has two cells without any quotes.
fn rejoin_lists<'a>(pieces: impl Iterator<Item = &'a str>, separator: char) -> Vec<String> {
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
            if !number::looks_numeric(piece) {
                awaited = typed::awaited_marks(piece);
            }
        }
    }
    cells
}

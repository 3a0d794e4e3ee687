//! Splits a text into rows and cells. Quotes are those of CSV, and a list in brackets stays in one
//! cell without them, even over several lines. That is why no CSV library does the splitting.

use itertools::Itertools;
use num_rational::Rational64;

use super::draft::{DraftDie, MAX_ROW_BYTES, TOO_LONG};
use super::field::{Content, Field};
use super::message::fault;
use super::token::{CLOSING, Kind, OPENING, list_length, tokens};
use super::{number, typed};
use crate::base::Result;

/// The separators that a file may use, in order of preference. Without one, spaces separate.
const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];
/// The number of lines that decide the separator and the margin.
const SAMPLE_LINES: usize = 1000;
/// The most rows, and about the most bytes, that decide what the columns hold.
pub(super) const SAMPLE_ROWS: usize = 100;
const SAMPLE_BYTES: usize = 1 << 20;
const LINE_ENDS: [char; 2] = ['\n', '\r'];
const COMMENT_MARKS: [&str; 3] = ["# ", "//", "```"];
const BULLETS: [&str; 4] = ["- ", "* ", "+ ", "• "];

pub(super) struct FileRow<'a> {
    pub line: usize,
    /// The row as the file has it.
    pub text: &'a str,
    /// The trimmed cells, without the empty ones at the end. There is at least one.
    pub cells: Vec<Field<'a>>,
    pub separator: char,
}

impl FileRow<'_> {
    pub fn is_spaced(&self) -> bool {
        self.separator == ' '
    }

    pub fn has(&self, content: Content) -> bool {
        self.cells.iter().any(|cell| cell.is(content))
    }

    /// The row's text, unless a separator has split it.
    pub fn unsplit(&self) -> Option<&str> {
        match &self.cells[..] {
            _ if self.is_spaced() => Some(self.text),
            [only] => Some(&only.text),
            _ => None,
        }
    }

    pub fn is_comment(&self) -> bool {
        // `#1,4,4,4` and `#1: 4 4 4` are dice with a name, and `#,face1,face2` is a header.
        let is_hashed = |text: &str| text.starts_with('#') && typed::split_label(text).0.is_none();
        starts_comment(self.unsplit().unwrap_or(&self.cells[0].text))
            || self.unsplit().is_some_and(is_hashed)
    }

    pub fn number(&self, cell: &str) -> Result<Rational64, String> {
        let cell = cell.trim_matches(['\'', '"']);
        if self.is_spaced() || self.separator == ',' && !cell.contains(',') {
            number::parse(cell)
        } else {
            number::parse_local(cell)
        }
    }

    /// Reads a face from each cell. The last ones may be empty, as in a die with fewer faces.
    pub fn faces<'c>(&self, cells: impl Iterator<Item = &'c str>) -> Result<DraftDie, String> {
        let mut cells = cells.collect_vec();
        while cells.pop_if(|last| last.is_empty()).is_some() {}
        if self.separator == ',' {
            number::refuse_thousands(&cells)?;
        }
        DraftDie::of(&cells, |cell| self.number(cell))
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| &*cell.text)
    }
}

/// The rows of a file, but for empty ones and drawn lines such as Markdown has under a header.
#[derive(Clone)]
pub(super) struct FileRows<'a> {
    file: &'a str,
    rest: &'a str,
    /// The number of the line on which `rest` starts.
    line: usize,
    separator: char,
    /// The number of empty cells on the left of every row.
    margin: usize,
    /// Whether `- 4` starts an item of a list, as no line is bare numbers.
    has_bullets: bool,
}

impl<'a> FileRows<'a> {
    pub fn of(file: &'a str, text: &'a str) -> Self {
        let lines = text.split(LINE_ENDS).map(str::trim).filter(|line| !line.is_empty());
        let lines = lines.take(SAMPLE_LINES).collect_vec();
        let is_data =
            |line: &&str| line.contains(|c: char| c.is_ascii_digit()) && !starts_comment(line);
        let data = lines.iter().copied().filter(is_data).collect_vec();
        let separator = match lines.first().map(|line| line.as_bytes()) {
            Some(&[b's', b'e', b'p', b'=', named]) => named.into(),
            _ => separator(&data),
        };
        let has_bullets = !data.iter().any(|line| number::looks_numeric(line));
        let rows = Self { file, rest: text, line: 1, separator, margin: 0, has_bullets };
        let margins = (rows.clone().take(SAMPLE_LINES).map_while(Result::ok))
            .filter(|row| row.cells.len() > 1 && !row.is_comment())
            .map(|row| row.texts().take_while(|text| text.is_empty()).count())
            .collect_vec();
        // A single row cannot show that its first cell was meant to be empty.
        let margin = margins.iter().min().filter(|_| margins.len() > 1);
        Self { margin: *margin.unwrap_or(&0), ..rows }
    }

    /// The first rows after those that are `above` the data.
    pub fn sample(&self, above: impl Fn(&FileRow) -> bool) -> Vec<FileRow<'a>> {
        let mut bytes = 0;
        let has_room = |row: &FileRow| {
            bytes += row.text.len();
            bytes <= SAMPLE_BYTES
        };
        let rows = self.clone().map_while(Result::ok).filter(|row| !row.is_comment());
        rows.skip_while(above).take(SAMPLE_ROWS).take_while_inclusive(has_room).collect()
    }

    pub fn place(&self, line: usize) -> String {
        format!("{}, line {line}", self.file)
    }

    fn read(&mut self) -> Result<FileRow<'a>, String> {
        let Self { line, separator, .. } = *self;
        let start = self.rest.trim_start_matches(' ');
        let item = BULLETS.iter().find_map(|bullet| start.strip_prefix(bullet));
        let start = item.filter(|_| self.has_bullets).unwrap_or(start);
        self.rest = start;
        let mut cells: Vec<Field> = Vec::new();
        loop {
            let may_wrap =
                separator == ' ' || cells.last().is_none_or(|it| it.text.ends_with(CLOSING));
            cells.push(self.cell(may_wrap, starts_comment(start))?);
            if start.len() - self.rest.len() > MAX_ROW_BYTES {
                return Err(TOO_LONG.into());
            } else if self.rest.is_empty() || self.rest.starts_with(LINE_ENDS) {
                break;
            }
            self.rest = &self.rest[1..];
        }
        let text = start[..start.len() - self.rest.len()].trim();
        self.rest = self.rest.strip_prefix("\r\n").or(self.rest.get(1..)).unwrap_or_default();
        self.line += 1 + text.matches(LINE_ENDS).count() - text.matches("\r\n").count();

        while cells.pop_if(|last| last.text.is_empty()).is_some() {}
        cells.drain(..cells.iter().take(self.margin).take_while(|it| it.text.is_empty()).count());
        // Between spaces, the words before the faces are one name.
        if separator == ' '
            && let Some(words @ 2..) = cells.iter().position(|it| !it.is(Content::Words))
        {
            let name = cells.drain(..words).map(|cell| cell.text).join(" ");
            cells.insert(0, Field::new(name));
        }
        Ok(FileRow { line, text, cells, separator })
    }

    /// Reads up to the next separator or line end. With `may_wrap`, a list may pass line ends.
    fn cell(&mut self, may_wrap: bool, is_comment: bool) -> Result<Field<'a>, String> {
        let separator = self.separator;
        let text = self.rest.trim_start_matches(|c| c == ' ' || c == '\t' && separator != '\t');
        let ends = [separator, '\n', '\r'];
        let mut at = 0;
        if text.starts_with('"') && !is_comment {
            const UNCLOSED: &str = "a quote is opened and never closed";
            while text[at..].starts_with('"') {
                at += 2 + text[at + 1..].find('"').ok_or(UNCLOSED)?;
            }
            let after = text[at..].trim_start_matches(|c| c == ' ' && separator != ' ');
            if after.is_empty() || after.starts_with(ends) {
                self.rest = after;
                return Ok(Field::new(text[1..at - 1].trim().replace("\"\"", "\"")));
            } else if text[..at].contains(LINE_ENDS) {
                return Err(UNCLOSED.into());
            }
        }
        let stops = |c| ends.contains(&c) || !is_comment && OPENING.contains(&c);
        loop {
            at = text[at..].find(stops).map_or(text.len(), |stop| at + stop);
            let (before, rest) = text.split_at(at);
            let Some(inside) = rest.strip_prefix(OPENING) else { break };
            let is_a_sign = rest.starts_with('<') && before.ends_with(char::is_alphanumeric);
            at += if is_a_sign || rest.starts_with("<-") || !starts_a_list(inside, may_wrap) {
                rest.len() - inside.len()
            } else {
                let fits = |&length: &usize| may_wrap || !rest[..length].contains(LINE_ENDS);
                list_length(rest).filter(fits).ok_or(typed::UNCLOSED)?
            };
        }
        self.rest = &text[at..];
        Ok(Field::new(text[..at].trim()))
    }
}

impl<'a> Iterator for FileRows<'a> {
    type Item = Result<FileRow<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            let Self { line, separator, .. } = *self;
            let is_drawn = |c| "-=:+| ".contains(c) || c == separator;
            match self.read() {
                Ok(row) if row.cells.is_empty() || row.text.chars().all(is_drawn) => {}
                Ok(row) if row.text.starts_with("sep=") => {}
                row => return Some(row.map_err(|cause| fault(&self.place(line), &cause))),
            }
        }
        None
    }
}

fn starts_comment(text: &str) -> bool {
    COMMENT_MARKS.iter().any(|mark| text.starts_with(mark)) && !text.starts_with("# |")
}

/// Whether the text after a bracket starts like faces or dice, and not like a remark.
fn starts_a_list(text: &str, may_wrap: bool) -> bool {
    const LOOKAHEAD: usize = 200;
    let start = text.char_indices().nth(LOOKAHEAD).map_or(text, |(end, _)| &text[..end]);
    let start = if may_wrap { start.trim_start() } else { start };
    let line = start.split(LINE_ENDS).next().unwrap_or_default();
    let kinds = tokens(line).take(3).map(|token| token.kind).collect_vec();
    !matches!(kinds.first(), None | Some(Kind::Word | Kind::Separator))
        || kinds.contains(&Kind::Sign)
}

/// The first separator that half of the lines have outside quotes, or else that the last one has.
fn separator(lines: &[&str]) -> char {
    let has = |line: &str, separator| line.split('"').step_by(2).any(|it| it.contains(separator));
    let merit = |separator: char| {
        let is_common = 2 * lines.iter().filter(|line| has(line, separator)).count() >= lines.len();
        (is_common, lines.last().is_some_and(|line| has(line, separator)))
    };
    let best = SEPARATORS.into_iter().rev().max_by_key(|&separator| merit(separator));
    best.filter(|&separator| merit(separator) != (false, false)).unwrap_or(' ')
}

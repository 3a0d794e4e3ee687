//! Takes each list of numbers as it was written, and makes dice of them as the layout says.

use num_rational::Rational64;
use num_traits::CheckedAdd;

use super::headings::{Heading, is_total, may_be_total};
use super::signs::{Signs, starts_with_length};
use crate::base::{Error, Progress, Result, quoted};
use crate::dice::{MAX_FACES, bracketed};
use crate::input::number;

/// The most bytes in a row or a die, which bounds the memory for reading it.
pub const MAX_ROW_BYTES: usize = 4 << 20;
pub const TOO_LONG: &str = "a row or a die takes at most 4 MiB";
const TOO_MANY: &str = "a die has at most 10,000 faces";
const ONE_FACE: &str = "that is one face, and a die has at least two; put commas between faces";
const NO_FACE: &str = "there are no faces; give one set at a time, or start a title with `# `";
const SETS: &str = "several sets would play as one; give one set at a time, or each die by itself";
const ZEROS: &str = "a sequence of counts does not end in 0; leave that out, or put faces in ( )";
const KEYS: &str = "the keys may be values, or only number the faces; write the faces as a list";
const STATISTIC: &str = "this may name a die or a statistic; rename it, or remove it";

/// A die as the user gave it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub name: Option<String>,
    /// At least two faces, in ascending order.
    pub faces: Vec<Rational64>,
    /// The bounds that the die's own row gives, if any.
    pub min_face: Option<Rational64>,
    pub max_face: Option<Rational64>,
    /// Where the die was written, for messages.
    pub place: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Layout {
    /// Each row is a die
    Rows,
    /// Each column is a die
    Columns,
    /// Each row counts the faces of each value, from --min-face up
    Counts,
    /// Each row starts with its number of faces
    CountFirst,
    /// Each row is a value, and how many faces of each die show it
    ValueCount,
}

pub enum Fault {
    /// What is wrong at the place that has been reached, and the layouts that may settle it.
    Here(String, Vec<Layout>),
    /// An error of whoever takes the dice.
    Other(Error),
}

pub type Read<T = ()> = Result<T, Fault>;

impl<T: AsRef<str>> From<T> for Fault {
    fn from(cause: T) -> Self {
        Self::Here(cause.as_ref().into(), Vec::new())
    }
}

pub fn require(holds: bool, cause: &str) -> Read {
    if holds { Ok(()) } else { Err(cause.into()) }
}

#[derive(Clone, Default)]
pub struct Draft {
    pub name: Option<String>,
    /// The numbers in their written order, with 0 for an empty cell.
    pub numbers: Vec<Rational64>,
    /// The places of the empty cells.
    pub gaps: Vec<usize>,
    pub form: Form,
    pub min_face: Option<Rational64>,
    pub max_face: Option<Rational64>,
    pub set: Option<String>,
}

/// What shows where the faces start and end, from the weakest evidence to the strongest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// First words that are no numbers: `Die A 1 2 3`.
    NameInWords,
    /// A first cell that is no number: `A,1,2,3`.
    NameInCell,
    /// Only numbers, perhaps after a label: `1,2,3` or `A: 1 2 3`.
    #[default]
    Bare,
    /// A heading above each face.
    Headed,
    Bracketed,
    /// A heading or a key that calls it a die, or a count for each value.
    Whole,
    /// Values with counts, where the values could also number the faces: `{1: 4, 2: 4}`.
    Keyed,
    /// Angle brackets around counts: `<0,1,1,1>`.
    Sequence,
}

impl Draft {
    /// Reads a number from each cell. Between semicolons, tabs or bars, it may have a decimal comma.
    pub fn of(cells: &[&str], separator: char, form: Form) -> Read<Self> {
        let mut draft = Self { form, ..Self::default() };
        let length = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        for (at, cell) in cells[..length].iter().enumerate() {
            let number = number::in_cell(if cell.is_empty() { "0" } else { cell }, at, separator);
            draft.numbers.push(number.map_err(|cause| format!("face {}: {cause}", at + 1))?);
            draft.gaps.extend(cell.is_empty().then_some(at));
        }
        Ok(draft)
    }

    pub fn at_least(self, form: Form) -> Self {
        Self { form: self.form.max(form), ..self }
    }

    /// Takes the die's bound or its set from a cell.
    pub fn describe(&mut self, kind: Heading, cell: &str) -> Read {
        match kind {
            _ if cell.is_empty() || cell == "NA" => {}
            Heading::MinFace => self.min_face = Some(number::in_cell(cell, 0, ',')?),
            Heading::MaxFace => self.max_face = Some(number::in_cell(cell, 0, ',')?),
            Heading::Set => self.set = Some(cell.into()),
            _ => {}
        }
        Ok(())
    }

    /// Adds `count` faces that show `value`.
    pub fn add(&mut self, value: Rational64, count: Rational64) -> Read {
        let whole = usize::try_from(count.to_integer()).ok().filter(|_| count.is_integer());
        let count = whole.ok_or_else(|| format!("these count faces, and {count} is no count"))?;
        require(count <= MAX_FACES - self.numbers.len(), TOO_MANY)?;
        self.numbers.resize(self.numbers.len() + count, value);
        Ok(())
    }
}

#[derive(Default)]
pub struct Collector<'a> {
    /// The file with the line, or the argument.
    pub source: String,
    pub line: Option<usize>,
    /// Whether a message should also give the die's number, as its line may hold several.
    pub is_in_set: bool,
    /// The layout that the user gave, and the one in force, which a header may choose.
    pub given: Option<Layout>,
    pub layout: Option<Layout>,
    pub min_face: Rational64,
    pub progress: Option<&'a dyn Progress>,
    pub each: Option<&'a mut dyn FnMut(Entry) -> Result<()>>,
    pub rows: usize,
    /// The dice that stand in columns and grow with each row, and how many faces they have in all.
    pub columns: Vec<Draft>,
    pub cells: usize,
    /// Whether a line of typed dice has ended in a comma, so that the lines are one set.
    pub is_wrapped: bool,
    /// The size of the first set in brackets, and the first set that a column names.
    pub set_size: Option<usize>,
    pub set_name: Option<String>,
    pub signs: Signs,
}

impl Collector<'_> {
    pub fn place(&self) -> String {
        let line = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        let die = if self.is_in_set { format!(", die {}", self.rows + 1) } else { String::new() };
        format!("{}{line}{die}", self.source)
    }

    pub fn remark(&self, what: &str, text: &str) {
        let remark = format!("{}: {what} {}", self.place(), quoted(text));
        self.progress.inspect(|progress| progress.remark(&remark));
    }

    /// Notes that the dice after the first `before` were written as one set.
    pub fn note_set(&mut self, before: usize) -> Read {
        self.is_in_set = false;
        self.set_size = self.set_size.or(Some(self.rows - before).filter(|&size| size > 1));
        require(self.set_size.is_none_or(|size| size == self.rows), SETS)
    }

    pub fn push(&mut self, mut row: Draft) -> Read {
        let label = row.name.as_deref().filter(|_| self.line.is_some() && row.form != Form::Whole);
        if let Some(label) = label.filter(|label| is_total(label)) {
            self.remark("passing over a total or a mean", label);
            return Ok(());
        } else if self.given.is_none() && label.is_some_and(may_be_total) {
            return Err(Fault::Here(STATISTIC.into(), vec![self.layout.unwrap_or(Layout::Rows)]));
        }
        self.set_name = self.set_name.take().or(row.set.clone());
        require(row.set.is_none() || row.set == self.set_name, SETS)?;
        self.signs.note(&row, self.line)?;
        let has_length = starts_with_length(&row.numbers);
        match (row.form, self.layout) {
            (Form::Whole | Form::Keyed, Some(Layout::ValueCount)) => {}
            (Form::Keyed, _) => return Err(Fault::Here(KEYS.into(), vec![Layout::ValueCount])),

            (Form::Sequence, _) | (_, Some(Layout::Counts)) => {
                require(row.form != Form::Sequence || !row.numbers.ends_with(&[0.into()]), ZEROS)?;
                let from = row.min_face.unwrap_or(self.min_face);
                for (height, count) in (0_i64..).zip(std::mem::take(&mut row.numbers)) {
                    row.add(from.checked_add(&height.into()).ok_or("a face is too large")?, count)?;
                }
            }
            (_, Some(Layout::Columns | Layout::ValueCount)) => return self.extend_columns(&row),
            (_, Some(Layout::CountFirst)) if has_length => _ = row.numbers.remove(0),
            (_, Some(Layout::CountFirst)) => return Err("this row lacks its length".into()),
            (_, Some(Layout::Rows) | None) => {}
        }
        self.deliver(row)
    }

    /// A column of faces may end before its neighbours, but it may have no gap.
    fn extend_columns(&mut self, Draft { numbers, gaps, .. }: &Draft) -> Read {
        let first = usize::from(self.layout == Some(Layout::ValueCount));
        let is_whole = numbers.len() > first && gaps.first().is_none_or(|&gap| gap >= first);
        require(is_whole, "a row needs a face, or else a value and its count")?;
        self.columns.resize_with(self.columns.len().max(numbers.len() - first), Draft::default);
        for (at, die) in (first..numbers.len()).zip(&mut self.columns) {
            let before = die.numbers.len();
            match gaps.binary_search(&at) {
                Ok(_) => {}
                _ if first == 1 => die.add(numbers[0], numbers[at])?,
                _ if before == self.rows => die.add(numbers[at], 1.into())?,
                _ => return Err(format!("die {} has an empty cell above; fill it", at + 1).into()),
            }
            self.cells += die.numbers.len() - before;
            // No die in a column is whole before the last row, so all are kept in memory.
            require(self.cells <= 20_000_000, "dice in columns take at most 20,000,000 faces")?;
        }
        self.rows += 1;
        Ok(())
    }

    fn deliver(&mut self, die: Draft) -> Read {
        let Draft { name, numbers: mut faces, gaps, form, min_face, max_face, .. } = die;
        let length = name.as_ref().map_or(0, |name| name.chars().count());
        require(length <= 10_000, "a name has at most 10,000 characters")?;
        gaps.first().map_or(Ok(()), |at| Err(format!("face {}: it is empty; fill it", at + 1)))?;
        require(faces.len() > 1, if faces.is_empty() { NO_FACE } else { ONE_FACE })?;
        require(faces.len() <= MAX_FACES, TOO_MANY)?;
        faces.sort_unstable();
        if form == Form::Sequence {
            self.remark("read as a sequence of counts, the die", &bracketed(&faces));
        }
        let (name, place) = (name.filter(|_| length > 0), self.place());
        self.rows += 1;
        let entry = Entry { name, faces, min_face, max_face, place };
        self.each.as_mut().map_or(Ok(()), |each| each(entry)).map_err(Fault::Other)
    }

    pub fn finish(&mut self) -> Read {
        require(self.rows > 0, "it holds no die")?;
        self.note_set(self.rows)?;
        if let Some((line, cause, remedies)) = self.signs.doubt(self.given, self.layout) {
            self.line = line;
            return Err(Fault::Here(cause.into(), remedies.into()));
        }
        (self.line, self.is_in_set, self.rows) = (None, true, 0);
        std::mem::take(&mut self.columns).into_iter().try_for_each(|die| self.deliver(die))
    }
}

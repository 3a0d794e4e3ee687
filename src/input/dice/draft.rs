//! A die as it was written, and the entry that it becomes once it is known to be one.

use num_rational::Rational64;
use num_traits::{CheckedAdd, Zero};

use super::message::{fault, quoted};
use crate::base::{Progress, Result, grouped};
use crate::dice::{MAX_FACES, bracketed};

/// The most bytes in a row or a die, which bounds the memory for reading it.
pub(super) const MAX_ROW_BYTES: usize = 4 << 20;
pub(super) const TOO_LONG: &str = "a row or a die takes at most 4 MiB";
const MAX_NAME_LENGTH: usize = 10_000;
const ONE_FACE: &str =
    "that is one face, and a die has at least two; separate the faces with commas";

/// A die as the user gave it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub name: Option<String>,
    /// At least two faces, in ascending order.
    pub faces: Vec<Rational64>,
    /// The bounds that the die's own row gives, if any.
    pub min_face: Option<Rational64>,
    pub max_face: Option<Rational64>,
    /// Where the die was written, for messages.
    pub place: String,
}

#[derive(Clone, Default)]
pub(super) struct DraftDie {
    pub name: Option<String>,
    /// The numbers in their written order, with 0 for an empty cell.
    pub numbers: Vec<Rational64>,
    /// The places of the empty cells, in ascending order.
    pub gaps: Vec<usize>,
    /// The number of digits of each number, if they all have equally many and nothing else.
    pub digits: Option<usize>,
    pub form: Form,
    pub min_face: Option<Rational64>,
    pub max_face: Option<Rational64>,
    /// A warning that the spelling may mean something else.
    pub doubt: Option<&'static str>,
}

/// What shows where the faces of a die start and end.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Form {
    /// Brackets: `[1 2 3]`.
    #[default]
    Listed,
    /// Angle brackets around counts: `<0,1,1,1>`.
    Sequence,
    /// A heading or a key that calls it a die.
    Whole,
    /// A heading above each face.
    Headed,
    /// Nothing, as the row holds only numbers: `1,2,3`.
    Unnamed,
    /// A sign after the name: `A: 1 2 3`.
    Labelled,
    /// A first cell that is no number: `A,1,2,3`.
    NameInCell,
    /// First words that are no numbers: `Die A 1 2 3`.
    NameInWords,
}

impl DraftDie {
    /// Reads a number from each piece with `parse`.
    pub fn of(
        pieces: &[&str],
        parse: impl Fn(&str) -> Result<Rational64, String>,
    ) -> Result<Self, String> {
        let mut draft = Self::default();
        for (at, piece) in pieces.iter().enumerate() {
            draft.gaps.extend(piece.is_empty().then_some(at));
            let number = if piece.is_empty() { Ok(0.into()) } else { parse(piece) };
            draft.numbers.push(number.map_err(|cause| format!("face {}: {cause}", at + 1))?);
        }
        let width = pieces.first().map_or(0, |piece| piece.len());
        let fits = |piece: &&str| piece.len() == width && piece.bytes().all(|b| b.is_ascii_digit());
        Ok(Self { digits: pieces.iter().all(fits).then_some(width), ..draft })
    }

    /// The same die, in a place that shows its `form`.
    pub fn marked(self, form: Form) -> Self {
        if matches!(self.form, Form::Sequence | Form::Whole) { self } else { Self { form, ..self } }
    }

    /// Whether the first number says how many follow it.
    pub fn starts_with_its_length(&self) -> bool {
        self.numbers.split_first().is_some_and(|(first, rest)| *first == (rest.len() as i64).into())
    }

    /// Adds `count` faces that show `value`.
    pub fn add(&mut self, value: Rational64, count: Rational64) -> Result<(), String> {
        let count = match usize::try_from(count.to_integer()) {
            Ok(whole) if count.is_integer() => whole,
            _ => return Err(format!("this is a sequence of counts, and {count} is no count")),
        };
        if count > MAX_FACES - self.numbers.len() {
            return Err(too_many_faces());
        }
        self.numbers.extend(std::iter::repeat_n(value, count));
        Ok(())
    }

    /// Turns counts, from that of the lowest face allowed, into the faces that they count.
    pub fn expand(&mut self, min_face: Rational64) -> Result<(), String> {
        let from = self.min_face.unwrap_or(min_face);
        self.form = Form::Whole;
        for (height, count) in (0_i64..).zip(std::mem::take(&mut self.numbers)) {
            self.add(from.checked_add(&height.into()).ok_or("a face is too large")?, count)?;
        }
        Ok(())
    }

    pub fn into_entry(
        mut self,
        place: &str,
        from: Rational64,
        log: &dyn Progress,
    ) -> Result<Entry> {
        if self.form == Form::Sequence {
            let ends_in_zero = self.numbers.last().is_some_and(Zero::is_zero);
            self.expand(from).map_err(|cause| fault(place, &cause))?;
            let (from, die) = (self.min_face.unwrap_or(from), quoted(&bracketed(&self.numbers)));
            let reading = format!(
                "read as a sequence of counts from {from}, the die {die}; faces go in ( ) or [ ]"
            );
            if ends_in_zero {
                let doubt = "a sequence does not end in zeros";
                log.warn(&format!("{place}: {doubt}, but this was {reading}"));
            } else {
                log.remark(&format!("{place}: {reading}"));
            }
        }
        self.require_a_die().map_err(|cause| fault(place, &cause))?;
        let Self { name, numbers: mut faces, min_face, max_face, .. } = self;
        faces.sort_unstable();
        let name = name.filter(|name| !name.is_empty());
        Ok(Entry { name, faces, min_face, max_face, place: place.into() })
    }

    fn require_a_die(&self) -> Result<(), String> {
        if self.name.as_ref().is_some_and(|name| name.chars().count() > MAX_NAME_LENGTH) {
            return Err(format!("a name has at most {} characters", grouped(MAX_NAME_LENGTH)));
        }
        match (self.gaps.first(), self.numbers.len()) {
            (Some(gap), _) => Err(format!("face {}: it is empty", gap + 1)),
            (_, 0) => Err("there are no faces".into()),
            (_, 1) => Err(ONE_FACE.into()),
            (_, 2..=MAX_FACES) => Ok(()),
            _ => Err(too_many_faces()),
        }
    }
}

fn too_many_faces() -> String {
    format!("a die has at most {} faces", grouped(MAX_FACES))
}

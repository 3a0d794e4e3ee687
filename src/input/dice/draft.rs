//! A die as it was written, before it is known to be one.

use num_rational::Rational64;
use num_traits::{CheckedAdd, Zero};

use super::{Entry, Reader, fault, quoted};
use crate::base::{Result, grouped};
use crate::dice::{MAX_FACES, bracketed};

const MAX_NAME_LENGTH: usize = 10_000;

#[derive(Clone, Default)]
pub(super) struct Draft {
    pub name: Option<String>,
    /// The numbers are in the order in which they were written.
    pub numbers: Vec<Rational64>,
    /// This is the number of digits of each, if they all have equally many and nothing else.
    pub digits: Option<usize>,
    pub form: Form,
    pub min_face: Option<Rational64>,
    pub max_face: Option<Rational64>,
}

/// What shows where the faces of a die start and end.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Form {
    /// Brackets or a header mark the faces.
    #[default]
    Marked,
    /// Angle brackets hold counts: `<0,1,1,1>`.
    Sequence,
    /// The row holds only numbers: `1,2,3`.
    Unnamed,
    /// A sign ends the name: `A: 1 2 3`.
    Labelled,
    /// The first cell is taken as a name, as it is no number: `A,1,2,3`.
    NameInCell,
    /// The first words are taken as a name, as they are no numbers: `Die A 1 2 3`.
    NameInWords,
}

impl Draft {
    /// Reads a number from each piece with `parse`.
    pub fn of(
        pieces: &[&str],
        parse: impl Fn(&str) -> Result<Rational64, String>,
    ) -> Result<Self, String> {
        let mut numbers = Vec::with_capacity(pieces.len());
        for (place, piece) in (1_usize..).zip(pieces) {
            let number = if piece.is_empty() { Err("it is empty".into()) } else { parse(piece) };
            numbers.push(number.map_err(|cause| format!("face {place}: {cause}"))?);
        }
        let width = pieces.first().map_or(0, |piece| piece.len());
        let fits = |piece: &&str| piece.len() == width && piece.bytes().all(|b| b.is_ascii_digit());
        Ok(Self { numbers, digits: pieces.iter().all(fits).then_some(width), ..Self::default() })
    }

    /// The same die, standing where a header or a key shows that it is one.
    pub fn marked(self) -> Self {
        if self.form == Form::Sequence { self } else { Self { form: Form::Marked, ..self } }
    }

    /// Whether the first number says how many follow it.
    pub fn starts_with_its_length(&self) -> bool {
        self.numbers.split_first().is_some_and(|(first, rest)| *first == (rest.len() as i64).into())
    }

    /// Turns counts, of which the first is that of the face `from`, into the faces that they count.
    pub fn expand(&mut self, from: Rational64) -> Result<(), String> {
        let mut faces = Vec::new();
        for (height, count) in (0_i64..).zip(&self.numbers) {
            let count = match usize::try_from(count.to_integer()) {
                Ok(whole) if count.is_integer() => whole,
                _ => return Err(format!("this is a sequence of counts, and {count} is no count")),
            };
            if count > MAX_FACES - faces.len() {
                return Err(too_many_faces());
            }
            let face = from.checked_add(&height.into()).ok_or("a face is too large")?;
            faces.extend(std::iter::repeat_n(face, count));
        }
        self.numbers = faces;
        Ok(())
    }

    pub fn into_entry(mut self, place: String, reader: &Reader) -> Result<Entry> {
        let from = self.min_face.unwrap_or(reader.min_face);
        let ends_in_zero = self.numbers.last().is_some_and(Zero::is_zero);
        if self.form == Form::Sequence {
            self.expand(from).map_err(|cause| fault(&place, &cause))?;
        }
        self.require_a_die().map_err(|cause| fault(&place, &cause))?;
        let Self { name, numbers: mut faces, form, min_face, max_face, .. } = self;
        faces.sort_unstable();
        if form == Form::Sequence {
            let reading = format!(
                "read as a sequence of counts from {from}, the die {}; faces go in ( ) or [ ]",
                quoted(&bracketed(&faces))
            );
            if ends_in_zero {
                let doubt = "a sequence does not end in zeros";
                reader.progress.warn(&format!("{place}: {doubt}, but this was {reading}"));
            } else {
                reader.progress.remark(&format!("{place}: {reading}"));
            }
        }
        Ok(Entry { name: name.filter(|name| !name.is_empty()), faces, min_face, max_face, place })
    }

    fn require_a_die(&self) -> Result<(), String> {
        if self.name.as_ref().is_some_and(|name| name.chars().count() > MAX_NAME_LENGTH) {
            return Err(format!("a name has at most {} characters", grouped(MAX_NAME_LENGTH)));
        }
        match self.numbers.len() {
            0 => Err("there are no faces".into()),
            1 => {
                Err("that is one face, and a die has at least two; separate the faces with commas"
                    .into())
            }
            2..=MAX_FACES => Ok(()),
            _ => Err(too_many_faces()),
        }
    }
}

pub(super) fn too_many_faces() -> String {
    format!("a die has at most {} faces", grouped(MAX_FACES))
}

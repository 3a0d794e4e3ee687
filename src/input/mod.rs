//! Ranges, expressions, patterns and dice, as users write them.

pub mod dice;
mod expression;
mod number;
mod pattern;
mod selection;
#[cfg(feature = "cli")]
pub mod text;

#[cfg(feature = "cli")]
pub use self::dice::DiceFile;
pub use self::dice::{Entry, Layout, read_typed};
pub use self::expression::{evaluate, evaluate_flag};
pub use self::number::parse as parse_number;
pub use self::selection::{Restriction, Selected, Selection, Values};
#[cfg(feature = "cli")]
pub use self::text::read_text;
use crate::base::{Error, Result, Silent, quoted};
use crate::dice::Die;

/// Reads a die as it prints, `[1 2 3]`, or as people type it: `1,2,3`, `(1, 2, 3)` or `A: 1 2 3`,
/// whose name is dropped. Angle brackets hold a sequence of counts from the face 0: `<0 1 1 1>`.
///
/// # Errors
/// If the text is not one die with integer faces, or past the limits of [`Die::new`].
impl std::str::FromStr for Die {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match &read_typed(&[text.into()], 0.into(), &Silent)?[..] {
            [Entry { faces, .. }] if faces.iter().all(|face| face.is_integer()) => {
                Self::new(faces.iter().map(|face| face.to_integer()))
            }
            _ => bail!("{} is not one die with integer faces", quoted(text)),
        }
    }
}

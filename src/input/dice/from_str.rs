//! Lets the library's users read a die with `str::parse`.

use std::str::FromStr;

use super::{Reader, fault, quoted, typed};
use crate::base::{Error, Result, Silent};
use crate::dice::Die;

/// Reads a die as it prints, `[1 2 3]`, or as people type it: `1,2,3`, `(1, 2, 3)` or `A: 1 2 3`,
/// whose name is dropped. Angle brackets hold a sequence of counts from the face 0: `<0 1 1 1>`.
///
/// # Errors
/// If the text is not one die with integer faces, or past the limits of [`Die::new`].
impl FromStr for Die {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let reader = Reader { min_face: 0.into(), progress: &Silent };
        let place = quoted(text);
        let draft = typed::die(text).map_err(|cause| fault(&place, &cause))?;
        let entry = draft.into_entry(place, &reader)?;
        if let Some(face) = entry.faces.iter().find(|face| !face.is_integer()) {
            return Err(Error::Input(format!("{}: the face {face} is no integer", entry.place)));
        }
        Self::new(entry.faces.iter().map(|face| face.to_integer()))
    }
}

//! A part of some collectives, chosen by ranges.

use super::Values;
use crate::base::Result;
use crate::dice::Collective;

/// The ranges of `--faces`, `--sum`, `--min-face` and `--max-face`. One that is missing admits all.
#[derive(Default)]
pub(crate) struct Restriction(pub [Option<String>; 4]);

impl Restriction {
    pub fn is_given(&self) -> bool {
        self.0.iter().any(Option::is_some)
    }

    pub fn admits(&self, collective: &Collective) -> Result<bool> {
        let (n, bounds) = (collective.faces(), collective.bounds());
        let values = [
            ("--faces", Some(n as i64)),
            ("--sum", Some(collective.sum())),
            ("--min-face", Some(bounds.min_face)),
            ("--max-face", bounds.max_face),
        ];
        let mut admits = true;
        for ((flag, value), range) in values.into_iter().zip(&self.0) {
            if let Some(range) = range {
                let range = Values::parse_at(flag, range, Some(n))?;
                admits &= value.is_some_and(|value| range.contains(value));
            }
        }
        Ok(admits)
    }
}

//! Ranges of collectives in which `--sum` may also be `any`.

use itertools::{Itertools, iproduct};

use super::selection::{ANY_SUM, Evaluated};
use super::{Selected, Selection};
use crate::base::{Error, Result};
use crate::dice::Pool;

impl Selection {
    /// Gives the pools in table order, at least one, and the number that hold no die.
    pub fn pools(&self) -> Result<(Vec<Pool>, u64)> {
        if self.sum.trim() != ANY_SUM {
            let Selected { collectives, empty, .. } = self.expand()?;
            return Ok((collectives.into_iter().map(Pool::OneSum).collect(), empty));
        }
        if self.max_face.is_none() {
            return Err(Error::Input(
                "--sum any needs --max-face, as there would be no end to the dice".into(),
            ));
        }
        // The other ranges are read, and counted, as they are for any one sum.
        let ranges = Self { sum: "0".into(), ..self.clone() }.ranges()?;
        let mut pools = Vec::new();
        for Evaluated { n, max_faces, .. } in &ranges.by_faces {
            let Some(max_faces) = max_faces.as_ref().filter(|values| values.count() > 0) else {
                continue;
            };
            for (min_face, max_face) in iproduct!(ranges.min_faces.iter(), max_faces.iter()) {
                let pool = Pool::any_sum(*n, min_face, max_face);
                pools.extend(pool.map_err(|error| error.within("--sum any"))?);
            }
        }
        if pools.is_empty() {
            return Err(Error::Input(self.why_empty(&ranges.by_faces, ranges.min_faces.first())));
        }
        let empty = ranges.asked - pools.len() as u64;
        Ok((pools, empty))
    }

    /// The one pool that is selected.
    pub fn single_pool(&self) -> Result<Pool> {
        let several = |_| Error::Input(format!("{} must choose one collective here", self.flags()));
        self.pools()?.0.into_iter().exactly_one().map_err(several)
    }
}

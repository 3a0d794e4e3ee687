//! Finds where two stored sweeps differ on a collective.

use itertools::{Itertools, izip};

use super::{KEY_CELLS, Row, Sections, StoredSweep};
use crate::base::Result;
use crate::dice::Collective;

/// The first row of a table in which two sweeps differ.
pub(crate) struct Difference {
    pub table: &'static str,
    /// What each sweep has there, unless its rows have ended.
    pub rows: [Option<String>; 2],
}

impl StoredSweep {
    /// Compares the tables that both have. Collectives must be asked for in table order.
    pub fn differences(&mut self, other: &mut Self, at: Collective) -> Result<Vec<Difference>> {
        let mut found = vec![
            first_difference(&mut self.advantages, &mut other.advantages, at)?,
            first_difference(&mut self.unbeatable, &mut other.unbeatable, at)?,
        ];
        if let (Some(own), Some(others)) = (&mut self.dice, &mut other.dice) {
            found.push(first_difference(own, others, at)?);
        }
        Ok(found.into_iter().flatten().sorted_by_key(|difference| difference.table).collect())
    }
}

fn first_difference<R: Row>(
    first: &mut Sections<R>,
    second: &mut Sections<R>,
    collective: Collective,
) -> Result<Option<Difference>> {
    loop {
        match (first.next_line(collective)?, second.next_line(collective)?) {
            (None, None) => return Ok(None),
            (one, other) if one == other => {}
            (one, other) => {
                let rows = [describe::<R>(one, other), describe::<R>(other, one)];
                return Ok(Some(Difference { table: R::FILE.trim_end_matches(".csv"), rows }));
            }
        }
    }
}

/// Names the first cell after the key, which tells the row, and each that the `other` line lacks.
fn describe<R: Row>(line: Option<&[u8]>, other: Option<&[u8]>) -> Option<String> {
    let [line, other] = [line?, other.unwrap_or_default()].map(String::from_utf8_lossy);
    let others = other.trim_end().split(',').collect_vec();
    let cells = izip!(0.., R::HEADER.split(','), line.trim_end().split(',')).skip(KEY_CELLS);
    let mut shown = cells.filter(|(at, _, cell)| *at == KEY_CELLS || others.get(*at) != Some(cell));
    Some(shown.by_ref().map(|(_, column, cell)| format!("{column} = {cell}")).join("; "))
}

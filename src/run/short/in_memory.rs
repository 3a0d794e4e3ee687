//! Sweeps that write no run, and keep their results in memory.

use std::collections::BTreeMap;
use std::time::Duration;

use num_bigint::BigUint;

use crate::base::{Progress, Result, Silent};
use crate::dice::{Collective, Die, Histogram};
use crate::input::Selection;
use crate::run::driver::run_loop;
use crate::run::plan::Plan;
use crate::run::total::{Tables, Total};
use crate::run::work::{Steps, WorkLeft, Worker};
use crate::store::{Ilp, Method, Rows, SweepQuestion, Tallier};

/// How many dice of the collective have each advantage. An advantage that no die has is left out.
///
/// The dice are counted by boxes where that is quicker than listing them, on all of rayon's
/// threads. The natural collective of 20 faces takes seconds, and each face more doubles that.
///
/// ```
/// use counterdice::{Bounds, Collective, advantages};
///
/// let histogram = advantages(&Collective::new(6, 21, Bounds::default())?)?;
/// assert_eq!(histogram.first_key_value(), Some((&2, &3_u32.into())));
/// # Ok::<(), counterdice::Error>(())
/// ```
///
/// # Errors
/// With more than 1,000 faces or 10³⁰ dice, or with more than 10¹⁶ dice that boxes do not suit.
pub fn advantages(collective: &Collective) -> Result<BTreeMap<i64, BigUint>> {
    let bounds = collective.bounds();
    let selection = Selection {
        faces: collective.faces().to_string(),
        sum: collective.sum().to_string(),
        min_face: bounds.min_face.to_string(),
        max_face: bounds.max_face.map(|max_face| max_face.to_string()),
    };
    let histogram = sweep_into(Histogram::new(), selection, &Silent)?;
    Ok(histogram.into_iter().map(|(advantage, dice)| (advantage.into(), dice.into())).collect())
}

/// Sweeps these collectives for their histograms and unbeatable dice alone.
pub(super) fn sweep_into<T: Tables>(
    tables: T,
    selection: Selection,
    progress: &dyn Progress,
) -> Result<T> {
    let (rows, ilp) = (Rows::Unbeatable, Ilp::Sample(0));
    let question = SweepQuestion { selection, rows, ilp, compress: false, shard: None };
    let plan = Plan::plain(question, Method::Auto)?;
    let worker = Worker::new(&plan, Steps::TRUE, Tallier::default(), progress);
    let mut total = Total::new(&plan, tables, &worker.tallier);
    run_loop(&worker, &mut [], WorkLeft::default(), &mut total, Duration::MAX, |_, _| Ok(()))?;
    Ok(total.tables)
}

/// Keeps the histogram of the last collective, and nothing else.
impl Tables for Histogram {
    fn add_unbeatable(&mut self, _: Collective, _: Die) -> Result<()> {
        Ok(())
    }

    fn add_histogram(&mut self, _: Collective, histogram: Histogram) -> Result<()> {
        *self = histogram;
        Ok(())
    }
}

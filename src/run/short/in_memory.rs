//! Sweeps that write no run, and keep their results in memory.

use std::time::Duration;

use crate::base::{Progress, Result};

use crate::input::Selection;
use crate::run::driver::run_loop;
use crate::run::plan::Plan;
use crate::run::total::{Tables, Total};
use crate::run::work::{Steps, WorkLeft, Worker};
use crate::store::{Ilp, Method, Rows, SweepQuestion, Tallier};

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

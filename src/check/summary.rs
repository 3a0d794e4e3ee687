//! Derives `collectives.csv` and the verdicts from `advantages.csv` and `unbeatable.csv`.

use std::path::Path;

use itertools::Itertools;

use super::fault::{TableFault, expect_row};
use super::numbering::Numbered;
use crate::base::{Progress, Result};
use crate::claims::{Judge, PUBLISHED};
use crate::store::{AdvantageRow, CollectiveRow, Prediction, Reader, Row, UnbeatableRow};
use crate::verify::textbook;

/// Confirms the order and the families of `unbeatable.csv`. It may `solve` each die again too.
pub(super) fn check_unbeatable(folder: &Path, solve: bool) -> Result<()> {
    let mut table = Reader::<UnbeatableRow>::open(&folder.join(UnbeatableRow::FILE))?;
    let mut previous = None;
    while let Some(UnbeatableRow { collective, die, family }) = table.next().transpose()? {
        if solve && let (advantage @ 1.., counter) = textbook::solve(&collective, &die) {
            return Err(table.damaged(TableFault::Beatable { die, counter, advantage }));
        }
        let due = PUBLISHED.column(&die, collective.bounds());
        if family != due {
            return Err(table.damaged(TableFault::WrongFamily(due.unwrap_or_default())));
        }
        let current = Some((collective, die));
        if previous >= current {
            return Err(table.damaged(TableFault::OutOfOrder));
        }
        previous = current;
    }
    Ok(())
}

/// Confirms `collectives.csv`, and returns a judge who has seen every collective.
pub(super) fn check_collectives(
    folder: &Path,
    collectives: &[Numbered],
    progress: &dyn Progress,
) -> Result<Judge> {
    let mut advantages = Reader::<AdvantageRow>::open(&folder.join(AdvantageRow::FILE))?;
    let mut unbeatable = Reader::<UnbeatableRow>::open(&folder.join(UnbeatableRow::FILE))?;
    let mut summary = Reader::open(&folder.join(CollectiveRow::FILE))?;
    let mut judge = Judge::new(PUBLISHED);
    progress.stage("collectives", 0, collectives.len() as u64);
    for numbered in collectives {
        let (collective, size) = (numbered.collective, numbered.count());
        let histogram = advantages.histogram(collective)?;
        let given = histogram.values().fold(0, |sum: u128, &dice| sum.saturating_add(dice));
        if given != size {
            return Err(advantages.damaged(TableFault::WrongSize { collective, given, size }));
        }

        let found = unbeatable.sequences(collective);
        let census =
            found.process_results(|found| judge.collective(collective, Some(size), found))?;
        let rows = census.unbeatable.into();
        let dice = histogram.get(&0).copied().unwrap_or(0);
        if rows != dice {
            return Err(unbeatable.damaged(TableFault::UnbeatableCount { collective, rows, dice }));
        }
        textbook::confirm_disputed(&census)?;

        // These columns speak of the paper's classification, which has no cap.
        let prediction = Prediction { dice: census.predicted, agrees: census.agrees() };
        let prediction = collective.bounds().max_face.is_none().then_some(prediction);
        let (least_advantage, greatest_advantage) =
            histogram.into_keys().minmax().into_option().expect("a collective is never empty");
        judge.least_advantage(collective, least_advantage);
        let due = CollectiveRow {
            collective,
            dice: size,
            unbeatable: rows,
            prediction,
            least_advantage,
            greatest_advantage,
        };
        expect_row(&mut summary, due)?;
        progress.advance(1);
    }
    advantages.require_end()?;
    unbeatable.require_end()?;
    summary.require_end()?;
    Ok(judge)
}

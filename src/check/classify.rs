//! The tables of a run of `classify`: made from what a search found, or checked against the
//! classification's own lists.

use std::io::Write;
use std::path::Path;

use itertools::Itertools;

use super::facts::unbeatable_row;
use super::user_claims::Cells;
use super::{Checked, Options, confirm_claims};
use crate::base::{At, Error, Progress, Result, in_order};
use crate::claims::{Classification, Finding, Judge, PUBLISHED, Ruling};
use crate::conjecture::Over;
use crate::dice::{Bounds, Collective, Sequence};
use crate::store::{
    ClassifyQuestion, Expect, FACES, FacesRow, MANIFEST, Manifest, Prediction, Row, Rows,
    UNBEATABLE, UnbeatableRow,
};
use crate::verify::textbook;

pub(crate) struct Classified {
    pub unbeatable: u64,
    /// Numbers of faces whose unbeatable dice are not the ones listed.
    pub disagreeing: u64,
    pub rulings: Vec<Ruling>,
}

/// `levels` gives each number of faces of the question with all its unbeatable sequences.
pub(crate) fn tabulate<W: Write + Send>(
    question: &ClassifyQuestion,
    classification: Classification,
    levels: impl Iterator<Item = (usize, Vec<Sequence>)> + Send,
    (faces_out, mut rows_out): (&mut W, Option<&mut W>),
    progress: &dyn Progress,
) -> Result<Classified> {
    let (min_face, wants_rows) = (question.min_face, rows_out.is_some());
    let judge_level = |(faces, found): (usize, Vec<Sequence>)| {
        progress.keep_going()?;
        let found = found
            .into_iter()
            .map(|sequence| (sequence.spare(), sequence))
            .sorted_unstable()
            .collect_vec();
        let mut judge = Judge::new(classification);
        let (dice, disagreement) = judge.every_sum(faces, min_face, &found);
        if let Some(census) = &disagreement {
            census.disputed().try_for_each(|(die, found)| {
                textbook::require_unbeatable_is(found, &census.collective, &die)
            })?;
        }
        let mut rows = Vec::new();
        for die in found.iter().filter(|_| wants_rows).map(|(_, sequence)| sequence.die(min_face)) {
            unbeatable_row(classification, Collective::of(&die, Bounds::at_least(min_face))?, die)
                .write(&mut rows);
        }
        let prediction = Prediction { dice, agrees: disagreement.is_none() };
        Ok((FacesRow { faces, unbeatable: found.len() as u64, prediction }, rows, judge))
    };

    let mut append_rows = |rows: &[u8]| {
        rows_out.iter_mut().try_for_each(|out| out.write_all(rows)).at(UNBEATABLE.file)
    };
    append_rows(&UNBEATABLE.first_line())?;
    let (mut table, mut judge) = (FACES.table(faces_out), Judge::new(classification));
    let (mut unbeatable, mut disagreeing) = (0, 0);
    // The work for n faces grows about as n does.
    progress.stage("faces", 0, question.faces()?.iter().sum::<i64>() as u64);
    in_order(2, levels, judge_level, |(row, rows, findings)| {
        progress.advance(row.faces as u64);
        unbeatable += row.unbeatable;
        disagreeing += u64::from(!row.prediction.agrees);
        judge.absorb(findings);
        append_rows(&rows)?;
        table.push(row.cells())
    })?;
    table.finish()?;
    Ok(Classified { unbeatable, disagreeing, rulings: judge.rulings(&question.range()) })
}

pub(super) fn check(
    folder: &Path,
    manifest: &Manifest,
    question: &ClassifyQuestion,
    options: &Options,
    checked: &mut Checked,
    progress: &dyn Progress,
) -> Result<()> {
    let faces = question
        .faces()
        .map_err(|error| Error::damaged(&folder.join(MANIFEST), None, error.to_string()))?;
    let given = judge_users_claims(folder, question, options)?;
    let listed = |faces| {
        (faces, PUBLISHED.members(faces).into_iter().map(|(_, sequence)| sequence).collect())
    };
    let expect = |file| Expect::new(&folder.join(file), "the classification");
    let mut faces_table = expect(FACES.file)?;
    let mut rows = (question.rows != Rows::None).then(|| expect(UNBEATABLE.file)).transpose()?;
    let levels = faces.iter().map(|faces| listed(faces as usize));
    let classified =
        tabulate(question, PUBLISHED, levels, (&mut faces_table, rows.as_mut()), progress)?;
    rows.into_iter().chain([faces_table]).try_for_each(Expect::finish)?;

    checked.rulings = [confirm_claims(folder, manifest, classified.rulings)?, given].concat();
    checked.rulings.sort_by(|one, other| one.id.cmp(&other.id));
    checked
        .confirmed
        .push("that the tables are those of the classification, which `prove` proves".into());
    Ok(())
}

fn judge_users_claims(
    folder: &Path,
    question: &ClassifyQuestion,
    options: &Options,
) -> Result<Vec<Ruling>> {
    let judge = |claim: &crate::conjecture::UserClaim| {
        if claim.written.over != Over::Unbeatable || question.rows == Rows::None {
            return Err(Error::Input(format!(
                "claim `{}`: this run does not have the table that it is over",
                claim.written.id
            )));
        }
        let mut finding = Finding::default();
        for row in UnbeatableRow::read(&folder.join(UNBEATABLE.file))? {
            let (_, row) = row?;
            finding.record(claim.judge(&Cells::of(row.collective, &row))?);
        }
        Ok(claim.ruling(&question.range(), finding))
    };
    options.claims.claims.iter().map(judge).collect()
}

//! Holds a run of `classify` against the classification's own lists.

use super::tables::expect_row;
use super::{Checked, Request};
use crate::base::{Error, Result, in_order};
use crate::claims::{Judge, PUBLISHED};
use crate::dice::{Bounds, Collective};
use crate::store::{ClassifyQuestion, FacesRow, Prediction, Reader, Row, Rows, UnbeatableRow};

pub fn check(request: &Request, question: &ClassifyQuestion) -> Result<Checked> {
    let Request { folder, given, progress, .. } = *request;
    let all_faces = question.faces().map_err(|error| request.damaged_manifest(error))?;
    let has_table = |over: &str| over == "unbeatable" && question.rows != Rows::None;
    if let Some(claim) = given.iter().find(|claim| !has_table(&claim.written.over)) {
        return Err(Error::Input(format!(
            "claim `{}`: this run does not have the table that it is over",
            claim.written.id
        )));
    }
    let bounds = Bounds::at_least(question.min_face);
    let mut counts = Reader::open(&folder.join(FacesRow::FILE))?;
    let mut rows = match question.rows {
        Rows::None => None,
        _ => Some(Reader::open(&folder.join(UnbeatableRow::FILE))?),
    };
    let list = |faces: i64| {
        let (faces, mut judge) = (faces as usize, Judge::new(PUBLISHED));
        let members = PUBLISHED.members(faces);
        judge.every_sum(faces, bounds.min_face, &members);
        Ok((faces, members, judge))
    };
    let mut judge = Judge::new(PUBLISHED);
    // The work for n faces grows about as n does.
    progress.stage("faces", 0, all_faces.iter().sum::<i64>() as u64);
    in_order(2, all_faces.iter(), list, |(faces, members, later)| {
        let dice = members.len() as u64;
        if let Some(rows) = &mut rows {
            for (_, sequence) in members {
                let die = sequence.die(bounds.min_face);
                let (collective, family) =
                    (Collective::of(&die, bounds)?, PUBLISHED.column(&die, bounds));
                expect_row(rows, UnbeatableRow { collective, die, family })?;
            }
        }
        let prediction = Prediction { dice, agrees: true };
        expect_row(&mut counts, FacesRow { faces, unbeatable: dice, prediction })?;
        judge.absorb(later);
        progress.advance(faces as u64);
        Ok(())
    })?;
    if let Some(rows) = &mut rows {
        rows.require_end()?;
    }
    counts.require_end()?;
    let confirmed = "that the tables are those of the classification, which `prove` proves";
    let rulings = judge.rulings(&question.range());
    Ok(Checked { confirmed: vec![confirmed.into()], rulings, ..Checked::default() })
}

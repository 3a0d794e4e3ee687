//! Holds a run of `classify` against the classification's own lists.

use super::tables::expect_row;
use super::{Checked, Request};
use crate::base::{Result, in_order};
use crate::claims::{Judge, PUBLISHED};
use crate::dice::{Bounds, Collective};
use crate::store::{ClassifyQuestion, FacesRow, PlainRow, Prediction, Reader, Rows, UnbeatableRow};

pub fn check(request: &Request, question: &ClassifyQuestion) -> Result<Checked> {
    let Request { folder, given, progress, .. } = *request;
    let all_faces = question.faces().map_err(|error| request.damaged_manifest(error))?;
    let has_table = |over: &str| over == "unbeatable" && question.rows != Rows::None;
    if let Some(id) = given.iter().find(|it| !has_table(&it.written.over)).map(|it| &it.written.id)
    {
        bail!("claim `{id}`: this run does not have the table that it is over");
    }
    let bounds = Bounds::at_least(question.min_face);
    let mut counts = FacesRow::table(folder)?;
    let mut rows = has_table("unbeatable").then(|| UnbeatableRow::table(folder)).transpose()?;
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
                let collective = Collective::of(&die, bounds)?;
                expect_row(rows, UnbeatableRow::new(collective, die, PUBLISHED))?;
            }
        }
        let prediction = Prediction { dice, agrees: true };
        expect_row(&mut counts, FacesRow { faces, unbeatable: dice, prediction })?;
        judge.absorb(later);
        progress.advance(faces as u64);
        Ok(())
    })?;
    rows.iter_mut().try_for_each(Reader::require_end)?;
    counts.require_end()?;
    let confirmed = "that the tables are those of the classification, which `prove` proves";
    let rulings = judge.rulings(&question.range());
    Ok(Checked { confirmed: vec![confirmed.into()], rulings, ..Checked::default() })
}

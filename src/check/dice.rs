//! Going through a sweep die by die: checking its rows, or making them again.

use std::path::Path;

use itertools::izip;

use super::user_claims::tally_of;
use super::{Examiner, Facts, UserClaims};
use crate::base::{Error, Progress, Result, in_order};
use crate::claims::PUBLISHED;
use crate::dice::{Collective, Die};
use crate::run::{Block, Plan};
use crate::store::{DICE, DiceRow, Lines, Row, Tally};
use crate::verify::textbook;

#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    /// The rows of this `dice.csv`, each confirmed by the textbook solver.
    Checked(&'a Path),
    /// The rows of this `dice.csv` as they stand.
    Trusted(&'a Path),
    Textbook,
}

/// Hands the facts about all dice of the plan to `deliver`, block by block.
pub(super) fn examine<'a>(
    plan: &Plan,
    source: Source,
    examiner: &'a Examiner,
    progress: &dyn Progress,
    deliver: impl FnMut(Facts<'a>) -> Result<()> + Send,
) -> Result<()> {
    let path = match source {
        Source::Checked(path) | Source::Trusted(path) => Some(path),
        Source::Textbook => None,
    };
    let mut lines = path.map(|path| Lines::open(path, &DICE)).transpose()?;
    // A fault in reading waits its turn, as a row before it may be wrong already.
    let read = |block: Block| {
        let (mut text, first_line) = (Vec::new(), lines.as_ref().map_or(0, Lines::number) + 1);
        let read =
            lines.as_mut().map_or(Ok(()), |lines| lines.append_rows(block.count(), &mut text));
        (block, text, first_line, read)
    };
    let work = |(block, text, first_line, read): (Block, Vec<u8>, u64, Result<()>)| {
        progress.keep_going()?;
        let text = String::from_utf8_lossy(&text);
        let mut stored =
            text.split_inclusive('\n').map_while(|line| line.strip_suffix('\n')).zip(first_line..);
        let mut facts = examiner.facts();
        for piece in &block.0 {
            let (collective, mut advantages) = (piece.collective, Vec::new());
            for (rank, die) in izip!(piece.ranks.clone(), piece.dice()) {
                let row = match path.map(|path| (path, stored.next())) {
                    None => {
                        DiceRow::new(collective, die.clone(), textbook::solve(&collective, &die))
                    }
                    Some((_, None)) => return read.map(|()| facts),
                    Some((path, Some((line, number)))) => confirm(line, &collective, &die, source)
                        .map_err(|reason| Error::damaged(path, Some(number), reason))?,
                };
                facts.note_row(rank, &row)?;
                advantages.push(row.advantage as u32);
                if row.advantage == 0 {
                    facts.note_unbeatable(collective, die);
                }
            }
            facts.note_advantages(piece, &advantages);
        }
        progress.advance(block.count() as u64);
        Ok(facts)
    };
    progress.stage("dice", 0, plan.share());
    in_order(
        4,
        plan.blocks(0, |collective| 500 + textbook::cost(collective) / 8).map(read),
        work,
        deliver,
    )?;
    lines.map_or(Ok(()), |mut lines| lines.require_end())
}

/// Reads the row that belongs to `die`, and says why it is wrong if it is.
fn confirm(
    line: &str,
    collective: &Collective,
    die: &Die,
    source: Source,
) -> Result<DiceRow, String> {
    let row = DiceRow::parse_line(line)?;
    if (&row.collective, &row.die) != (collective, die) {
        return Err(format!(
            "{die} of {collective} belongs here, not {} of {}: a row is missing, repeated or out of order",
            row.die, row.collective
        ));
    }
    let (counter, stated, outcome) = (&row.counter, row.advantage, row.counter.against(die));
    if !collective.contains(counter) {
        return Err(format!("the counter {counter} is not in {collective}"));
    }
    if outcome.score() != stated {
        return Err(format!(
            "the counter {counter} scores {} against {die}, not {stated}",
            outcome.score()
        ));
    }
    if outcome != row.outcome {
        let (wins, ties, losses) = (outcome.wins, outcome.ties, outcome.losses);
        return Err(format!(
            "the counter {counter} wins {wins}, ties {ties} and loses {losses} against {die}"
        ));
    }
    if stated < 0 {
        return Err(format!("the counter {counter} is not optimal: {die} itself scores 0"));
    }
    if let Source::Checked(_) = source {
        let (advantage, first) = textbook::solve(collective, die);
        if advantage != stated {
            return Err(format!(
                "the counter {counter} is not optimal: {first} scores {advantage} against {die}"
            ));
        }
        if first != *counter {
            return Err(format!(
                "the counter {counter} is not the first: {first} is as good against {die}"
            ));
        }
    }
    Ok(row)
}

/// Refuses claims about dice that were not tallied while the dice were solved, unless there are
/// rows to tally them on.
pub(crate) fn require_tallies(plan: &Plan, claims: &UserClaims, tallies: &[Tally]) -> Result<()> {
    match claims.untallied(tallies).next() {
        Some(claim) if plan.question.dice_file().is_none() => Err(Error::Input(format!(
            "claim `{}` is about dice that this run has solved without keeping their rows; use \
             `sweep --fresh`, or `check --recompute --claims`",
            claim.written.id
        ))),
        _ => Ok(()),
    }
}

/// Adds the tallies of the claims that have none, from the rows in `dice`.
pub(crate) fn complete_tallies(
    plan: &Plan,
    dice: &Path,
    claims: &UserClaims,
    tallies: &mut Vec<Tally>,
    progress: &dyn Progress,
) -> Result<()> {
    let examiner = Examiner::new(PUBLISHED, claims, |claim| tally_of(claim, tallies).is_none());
    let mut added = examiner.blank_tallies();
    if examiner.has_claims() {
        examine(plan, Source::Trusted(dice), &examiner, progress, |facts| {
            Tally::absorb_each(&mut added, facts.tallies);
            Ok(())
        })?;
    }
    tallies.extend(added);
    Ok(())
}

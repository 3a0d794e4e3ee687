//! One die's counter, explained in labelled lines.

use itertools::{EitherOrBoth, Itertools};

use super::dice::Named;
use super::{Console, counted};
use crate::ask::{Counter, Grid, Objective};
use crate::base::{Result, printable};
use crate::claims::{CAPPED, PUBLISHED};
use crate::dice::{Collective, Die, Outcome, Sequence, bracketed};

/// Prints the die, its sequence, the shifts with their gains, and the counter. One that comes
/// `from` another collective has no shifts.
pub(super) fn explain(
    named: &Named,
    (counter, from): (&Counter, &Collective),
    objective: Objective,
    real: bool,
    console: &Console,
) -> Result<()> {
    let say = |label: &str, text: &str| console.say(format!("{label:11}{text}"));
    let grid = &named.grid;
    say("die", &describe_die(named, real))?;
    let sequence = Sequence::of(&grid.die, grid.bounds.min_face);
    if !real && sequence.is_printable() {
        say("sequence", &sequence.to_string())?;
    }
    let is_own = from.contains(&grid.die);
    if !is_own {
        say("opponents", &from.to_string())?;
    } else if counter.advantage == 0 {
        say("advantage", "0: the die is unbeatable")?;
        if !real {
            let family = match grid.bounds.max_face {
                Some(max_face) => CAPPED.label(&grid.die, grid.bounds.min_face, max_face),
                None => PUBLISHED.label(&sequence),
            };
            say("family", family)?;
        }
        // One tie can be better than another only when wins alone count.
        if objective != Objective::Wins {
            return Ok(());
        }
    }

    let shifts = if is_own { describe_shifts(grid, &counter.die) } else { Vec::new() };
    for (index, shift) in shifts.iter().enumerate() {
        let unit = if objective == Objective::Margin { "" } else { " in score" };
        say(if index == 0 { "shifts" } else { "" }, &format!("{shift}{unit}"))?;
    }
    let faces = bracketed(&grid.faces(&counter.die));
    let Outcome { wins, ties, losses } = counter.outcome;
    say("counter", &format!("{faces} wins {wins}, ties {ties} and loses {losses}"))?;
    let advantage = counter.advantage;
    let merit = match objective {
        Objective::Margin if advantage <= 0 => {
            return say("advantage", &format!("{advantage}: none of these dice beats it"));
        }
        Objective::Margin => return say("advantage", &advantage.to_string()),
        Objective::Odds => format!("odds: no die has better odds than {wins} to {losses}"),
        Objective::Wins => format!("wins: no die wins more than {}", counted(wins as u64, "pair")),
    };
    say("objective", &merit)?;
    say("score", &format!("{}: this counter's wins minus losses", counter.outcome.score()))?;
    if advantage > 0 || !is_own {
        say("advantage", &format!("{advantage}: the greatest score of any die"))?;
    }
    Ok(())
}

/// Describes a die as in `A: [1 2 3] in [3,6], with faces from 0 to 4`.
fn describe_die(Named { name, grid }: &Named, real: bool) -> String {
    let mut text = String::new();
    if let Some(name) = name {
        text += &format!("{}: ", printable(name));
    }
    text += &format!(
        "{} in [{},{}], with {} from {}",
        bracketed(&grid.faces(&grid.die)),
        grid.die.faces().len(),
        grid.number(grid.die.sum()),
        if real { "real faces" } else { "faces" },
        grid.number(grid.bounds.min_face)
    );
    if let Some(max_face) = grid.bounds.max_face {
        text += &format!(" to {}", grid.number(max_face));
    }
    text
}

/// Describes the moves of faces that turn the die into `counter`, each with its gain in score.
fn describe_shifts(grid: &Grid, counter: &Die) -> Vec<String> {
    let faces = grid.die.faces();
    let mut removed = Vec::new();
    let mut added = Vec::new();
    for face in faces.iter().merge_join_by(counter.faces(), Ord::cmp) {
        match face {
            EitherOrBoth::Left(&face) => removed.push(face),
            EitherOrBoth::Right(&face) => added.push(face),
            // The faces that the two dice share stay where they are.
            EitherOrBoth::Both(..) => {}
        }
    }

    let score = |face| Outcome::of(&[face], faces).score();
    let mut shifts = Vec::new();
    for (count, (from, to)) in removed.into_iter().zip(added).dedup_with_count() {
        let gain = (score(to) - score(from)) * count as i64;
        let moved = counted(count as u64, "face");
        let (from, to) = (grid.number(from), grid.number(to));
        shifts.push(format!("{moved} from {from} to {to}: {gain:+}"));
    }
    shifts
}

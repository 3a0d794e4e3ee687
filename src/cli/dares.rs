//! The `dares` command solves 21 Dares.

use itertools::{Itertools, iproduct};

use super::answer::Answer;
use super::{Console, Status};
use crate::base::{Error, Progress, Result, grouped};
use crate::cells::columns;
use crate::games::dares::{Dares, Induction};
use crate::input::Values;
use crate::output::row;

/// The limit of the work, which is the greatest target times the seats of all the games.
const MAX_POSITIONS: u128 = 10_000_000_000;
const MAX_SEATS: u128 = 1_000_000;
const NUMBERS_SHOWN: usize = 50;

/// Solve 21 Dares: which seats can avoid saying the target, against all the others together
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice dares --target 21 --players 2 --step 3")]
pub(super) struct Arguments {
    /// Whoever says this number loses
    #[arg(long, value_name = "RANGE", default_value = "21", allow_hyphen_values = true)]
    target: String,
    /// How many play, in turn
    #[arg(long, value_name = "RANGE", default_value = "2", allow_hyphen_values = true)]
    players: String,
    /// The most that a player may add to the count
    #[arg(long, value_name = "RANGE", default_value = "3", allow_hyphen_values = true)]
    step: String,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    let targets = Values::parse("--target", &arguments.target, 1, i64::MAX)?;
    let players = Values::parse("--players", &arguments.players, 2, MAX_SEATS as i64)?;
    let steps = Values::parse("--step", &arguments.step, 1, i64::MAX)?;
    let seats = players.iter().sum::<i64>() as u128 * u128::from(steps.count());
    if seats > MAX_SEATS || seats * targets.last() as u128 > MAX_POSITIONS {
        return Err(Error::Limit(format!(
            "--players and --step may give {} seats in all, and those times --target may be {}",
            grouped(MAX_SEATS),
            grouped(MAX_POSITIONS)
        )));
    }

    let rules = iproduct!(players.iter(), steps.iter());
    let mut games = rules
        .map(|(players, step)| (players, step, Induction::avoiding(players as usize, step as u64)))
        .collect_vec();
    let mut table = Answer::open(console, columns![target, players, step, seat, safe: Truth])?;
    console.stage("positions", 0, seats as u64 * targets.last() as u64);
    for target in targets.iter() {
        for (players, step, induction) in &mut games {
            for (seat, &safe) in (1_i64..).zip(induction.at_with(target as u64, console)) {
                table.push(row![target, *players, *step, seat, safe])?;
            }
        }
    }
    table.finish()?;

    if console.is_text() && targets.count() == 1 && games.len() == 1 {
        let game = Dares {
            target: targets.first() as u64,
            players: players.first() as usize,
            step: steps.first() as u64,
        };
        console.say(format!("\nsafe to say: {}", list_safe_numbers(&game)))?;
    }
    Ok(Status::Done)
}

/// Lists the greatest of the safe numbers, in ascending order.
fn list_safe_numbers(game: &Dares) -> String {
    let mut numbers = game.safe_numbers().take(NUMBERS_SHOWN + 1).collect_vec();
    if numbers.is_empty() {
        return "none".into();
    }
    let more = if numbers.len() > NUMBERS_SHOWN { "..., " } else { "" };
    numbers.truncate(NUMBERS_SHOWN);
    format!("{more}{}", numbers.iter().rev().join(", "))
}

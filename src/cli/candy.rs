//! The `candy` command counts the periods of candy passing, or shows one game.

use itertools::{Itertools, iproduct};

use super::answer::Answer;
use super::{Console, Status, counted};
use crate::base::{Error, Progress, Result, grouped};
use crate::cells::{Column, Kind, columns};
use crate::games::candy;
use crate::input::Values;
use crate::output::{Cell, row};

const MIN_STUDENTS: i64 = 3;
const MAX_STUDENTS: i64 = 100;
const MAX_CANDIES: i64 = 10_000;
const MAX_STARTS: u64 = 10_u64.pow(13);
const MAX_WHISTLES: usize = 100_000;

/// Follow every start of candy passing, and count the periods that they end in
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice candy --students 3..5 --candies 0..12")]
pub(super) struct Arguments {
    /// How many sit in the circle, 3 or more
    #[arg(
        long,
        value_name = "RANGE",
        required_unless_present = "start",
        allow_hyphen_values = true
    )]
    students: Option<String>,
    /// How many candies they share
    #[arg(
        long,
        value_name = "RANGE",
        required_unless_present = "start",
        allow_hyphen_values = true
    )]
    candies: Option<String>,
    /// Show the one game that starts with these amounts: 3,0,1
    #[arg(long, value_name = "AMOUNTS", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["students", "candies"])]
    start: Option<String>,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    if let Some(start) = arguments.start {
        return show_game(&start, console);
    }
    let students = arguments.students.unwrap_or_default();
    let students = Values::parse("--students", &students, MIN_STUDENTS, MAX_STUDENTS)?;
    let candies = arguments.candies.unwrap_or_default();
    let candies = Values::parse("--candies", &candies, 0, MAX_CANDIES)?;
    let games = iproduct!(students.iter(), candies.iter())
        .map(|(students, candies)| (students as usize, candies as u32));
    console.stage("starts", 0, count_starts(games.clone())?);

    let mut table = Answer::open(console, columns![students, candies, period, starts])?;
    for (students, candies) in games {
        for (period, starts) in candy::periods(students, candies, console) {
            table.push(row![students, i64::from(candies), period, starts])?;
        }
    }
    table.finish()?;
    Ok(Status::Done)
}

/// Counts the starts of all the games, each of which is given by its students and candies.
fn count_starts(games: impl Iterator<Item = (usize, u32)>) -> Result<u64> {
    let mut total = 0_u64;
    for (students, candies) in games {
        total = u64::try_from(candy::starts(students, candies) + total).unwrap_or(u64::MAX);
        if total > MAX_STARTS {
            return Err(Error::Limit(format!(
                "--students and --candies give more than {} starts",
                grouped(MAX_STARTS)
            )));
        }
    }
    Ok(total)
}

/// Reads amounts such as `3,0,1` or `(3 0 1)`, if they are within the limits.
fn parse_start(text: &str) -> Option<Vec<u32>> {
    let text = text.trim_matches(['(', ')', '[', ']', ' ']);
    let words = if text.contains(',') {
        text.split(',').collect_vec()
    } else {
        text.split_whitespace().collect()
    };
    let mut start = Vec::new();
    for word in words {
        start.push(u32::from(word.trim().parse::<u16>().ok()?));
    }
    let fits = (MIN_STUDENTS..=MAX_STUDENTS).contains(&(start.len() as i64))
        && start.iter().sum::<u32>() <= MAX_CANDIES as u32;
    fits.then_some(start)
}

fn show_game(text: &str, console: &Console) -> Result<Status> {
    let start = parse_start(text).ok_or_else(|| {
        Error::Input(format!(
            "--start {text}: give {MIN_STUDENTS} to {MAX_STUDENTS} whole amounts \
             of at most {} in all, such as 3,0,1",
            grouped(MAX_CANDIES)
        ))
    })?;
    let game = candy::play(&start, MAX_WHISTLES).ok_or_else(|| {
        Error::Undecided(format!(
            "the game does not repeat within {} whistles",
            grouped(MAX_WHISTLES)
        ))
    })?;

    let cycle_start = game.amounts.len() - game.period;
    let mut columns = vec![Column::new("whistle", Kind::Number)];
    columns.extend(
        (1..=start.len()).map(|student| Column::new(format!("student_{student}"), Kind::Number)),
    );
    columns.push(Column::new("repeats", Kind::Truth));
    let mut table = Answer::open(console, &columns)?;
    for (whistle, amounts) in game.amounts.iter().enumerate() {
        let mut cells = row![whistle];
        cells.extend(amounts.iter().map(|&amount| Cell::Int(amount.into())));
        cells.push(Cell::Bool(whistle >= cycle_start));
        table.push(cells)?;
    }
    table.finish()?;

    let ending = if game.period == 1 {
        "settles (period 1)".into()
    } else {
        format!("repeats with period {}", game.period)
    };
    let whistles = counted(cycle_start as u64, "whistle");
    console.explain(format!("after {whistles} the game {ending}"))?;
    Ok(Status::Done)
}

use itertools::{Itertools, iproduct};
use num_bigint::BigUint;

use super::{Console, Status, counted};
use crate::base::{Error, Progress, Result, grouped};
use crate::games::candy;
use crate::input::Values;
use crate::output::{Cell, row};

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
    #[arg(long, value_name = "AMOUNTS", conflicts_with_all = ["students", "candies"], allow_hyphen_values = true)]
    start: Option<String>,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    if let Some(start) = arguments.start {
        return show_game(&start, console);
    }
    let students =
        Values::parse("--students", &arguments.students.unwrap_or_default(), 3, MAX_STUDENTS)?;
    let candies =
        Values::parse("--candies", &arguments.candies.unwrap_or_default(), 0, MAX_CANDIES)?;
    let games = iproduct!(students.iter(), candies.iter())
        .map(|(students, candies)| (students as usize, candies as u32));
    let add = |so_far: u64, (students, candies)| {
        let starts: BigUint = candy::starts(students, candies) + so_far;
        u64::try_from(starts).ok().filter(|&starts| starts <= MAX_STARTS)
    };
    let too_many = || {
        Error::Limit(format!(
            "--students and --candies give more than {} starts",
            grouped(MAX_STARTS)
        ))
    };
    console.stage("starts", 0, games.clone().try_fold(0, add).ok_or_else(too_many)?);

    let mut table = console.table(&["students", "candies", "period", "starts"]);
    for (students, candies) in games {
        for (period, starts) in candy::periods(students, candies, console) {
            table.push(row![students, i64::from(candies), period, starts])?;
        }
    }
    table.finish().map(|()| Status::Done)
}

fn show_game(text: &str, console: &Console) -> Result<Status> {
    let amounts = text.trim_matches(['(', ')', '[', ']', ' ']);
    let amounts = if amounts.contains(',') {
        amounts.split(',').collect_vec()
    } else {
        amounts.split_whitespace().collect()
    };
    let start: Option<Vec<u32>> =
        amounts.iter().map(|amount| amount.trim().parse::<u16>().ok().map(u32::from)).collect();
    let fits = |start: &Vec<u32>| {
        (3..=MAX_STUDENTS as usize).contains(&start.len())
            && start.iter().sum::<u32>() <= MAX_CANDIES as u32
    };
    let start = start.filter(fits).ok_or_else(|| {
        Error::Input(format!(
            "--start {text}: give 3 to {MAX_STUDENTS} whole amounts of at most {} in all, such as 3,0,1",
            grouped(MAX_CANDIES)
        ))
    })?;
    let game = candy::play(&start, MAX_WHISTLES).ok_or_else(|| {
        Error::Undecided(format!(
            "the game does not repeat within {} whistles",
            grouped(MAX_WHISTLES)
        ))
    })?;

    let entry = game.amounts.len() - game.period;
    let students = (1..=start.len()).map(|student| format!("student_{student}"));
    let columns =
        ["whistle".into()].into_iter().chain(students).chain(["repeats".into()]).collect_vec();
    let cells = |(whistle, held): (usize, &Vec<u32>)| {
        let held = held.iter().map(|&held| Cell::Int(held.into()));
        [whistle.into()].into_iter().chain(held).chain([(whistle >= entry).into()]).collect()
    };
    console.table(&columns).of(game.amounts.iter().enumerate().map(cells))?;
    let ending = if game.period == 1 {
        "settles (period 1)".into()
    } else {
        format!("repeats with period {}", game.period)
    };
    console
        .explain(format!("after {} the game {ending}", counted(entry as u64, "whistle")))
        .map(|()| Status::Done)
}

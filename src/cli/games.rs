//! The commands for 21 Dares and candy passing.

use itertools::{Itertools, iproduct};

use super::answer::Answer;
use super::{Console, counted};
use crate::base::{Progress, Result, grouped};
use crate::cells::{Cell, Column, Kind, columns, row};
use crate::games::candy;
use crate::games::dares::{Dares, Induction};
use crate::input::Values;

/// The limit of the work, which is the greatest target times the seats of all the games.
const MAX_POSITIONS: u128 = 10_000_000_000;
const MAX_SEATS: u128 = 1_000_000;
const NUMBERS_SHOWN: usize = 50;

/// Solve 21 Dares: which seats can avoid saying the target, against all the others together
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice dares --target 21 --players 2 --step 3")]
pub struct DaresArguments {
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

pub fn run_dares(arguments: DaresArguments, console: &Console) -> Result<()> {
    let targets = Values::parse("--target", &arguments.target, 1, i64::MAX)?;
    let players = Values::parse("--players", &arguments.players, 2, MAX_SEATS as i64)?;
    let steps = Values::parse("--step", &arguments.step, 1, i64::MAX)?;
    let seats = players.iter().sum::<i64>() as u128 * u128::from(steps.count());
    if seats > MAX_SEATS || seats * targets.last() as u128 > MAX_POSITIONS {
        let [seats, all] = [MAX_SEATS, MAX_POSITIONS].map(grouped);
        let product = format!("those times --target may be {all}");
        bail!(Limit, "--players and --step may give {seats} seats in all, and {product}");
    }

    let game = |(seats, step)| (seats, step, Induction::avoiding(seats as usize, step as u64));
    let mut games = iproduct!(players.iter(), steps.iter()).map(game).collect_vec();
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
        let (players, step) = (players.first() as usize, steps.first() as u64);
        let game = Dares { target: targets.first() as u64, players, step };
        console.say(format!("\nsafe to say: {}", list_safe_numbers(&game)))?;
    }
    Ok(())
}

/// Lists the greatest of the safe numbers, in ascending order.
fn list_safe_numbers(game: &Dares) -> String {
    let numbers = game.safe_numbers().take(NUMBERS_SHOWN + 1).collect_vec();
    let more = if numbers.len() > NUMBERS_SHOWN { "..., " } else { "" };
    let shown = numbers.iter().take(NUMBERS_SHOWN).rev().join(", ");
    if numbers.is_empty() { "none".into() } else { format!("{more}{shown}") }
}

const MIN_STUDENTS: i64 = 3;
const MAX_STUDENTS: i64 = 100;
const MAX_CANDIES: i64 = 10_000;
const MAX_STARTS: u64 = 10_u64.pow(13);
const MAX_WHISTLES: usize = 100_000;

/// Follow every start of candy passing, and count the periods that they end in
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice candy --students 3..5 --candies 0..12")]
pub struct CandyArguments {
    /// How many sit in the circle, 3 or more
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    #[arg(required_unless_present = "start")]
    students: Option<String>,
    /// How many candies they share
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    #[arg(required_unless_present = "start")]
    candies: Option<String>,
    /// Show the one game that starts with these amounts: 3,0,1
    #[arg(long, value_name = "AMOUNTS", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["students", "candies"])]
    start: Option<String>,
}

pub fn run_candy(arguments: CandyArguments, console: &Console) -> Result<()> {
    if let Some(start) = arguments.start {
        return show_game(&start, console);
    }
    let (students, candies) = arguments.students.zip(arguments.candies).unwrap_or_default();
    let students = Values::parse("--students", &students, MIN_STUDENTS, MAX_STUDENTS)?;

    let candies = Values::parse("--candies", &candies, 0, MAX_CANDIES)?;
    let games = iproduct!(students.iter().map(|n| n as usize), candies.iter().map(|c| c as u32));
    console.stage("starts", 0, count_starts(games.clone())?);

    let mut table = Answer::open(console, columns![students, candies, period, starts])?;
    for (students, candies) in games {
        for (period, starts) in candy::periods(students, candies, console) {
            table.push(row![students, i64::from(candies), period, starts])?;
        }
    }
    table.finish()
}

/// Counts the starts of all the games, each of which is given by its students and candies.
fn count_starts(games: impl Iterator<Item = (usize, u32)>) -> Result<u64> {
    let (mut total, limit) = (0_u64, grouped(MAX_STARTS));
    for (students, candies) in games {
        total = u64::try_from(candy::starts(students, candies) + total).unwrap_or(u64::MAX);
        if total > MAX_STARTS {
            bail!(Limit, "--students and --candies give more than {limit} starts");
        }
    }
    Ok(total)
}

/// Reads amounts such as `3,0,1` or `(3 0 1)`, if they are within the limits.
fn parse_start(text: &str) -> Option<Vec<u32>> {
    let text = text.trim_matches(['(', ')', '[', ']', ' ']);
    let words = match text.contains(',') {
        true => text.split(',').collect_vec(),
        false => text.split_whitespace().collect(),
    };
    let amounts = words.iter().map(|word| word.trim().parse::<u16>().map(u32::from));
    let start: Vec<_> = amounts.try_collect().ok()?;
    let fits = (MIN_STUDENTS..=MAX_STUDENTS).contains(&(start.len() as i64))
        && start.iter().sum::<u32>() <= MAX_CANDIES as u32;
    fits.then_some(start)
}

fn show_game(text: &str, console: &Console) -> Result<()> {
    let Some(start) = parse_start(text) else {
        let amounts = format!("{MIN_STUDENTS} to {MAX_STUDENTS} whole amounts");
        let most = grouped(MAX_CANDIES);
        bail!("--start {text}: give {amounts} of at most {most} in all, such as 3,0,1");
    };
    let Some(game) = candy::play(&start, MAX_WHISTLES) else {
        bail!(Undecided, "the game does not repeat within {} whistles", grouped(MAX_WHISTLES));
    };

    let cycle_start = game.amounts.len() - game.period;
    let students = (1..=start.len()).map(|it| Column::new(format!("student_{it}"), Kind::Number));
    let columns =
        [columns![whistle], &students.collect_vec()[..], columns![repeats: Truth]].concat();
    let mut table = Answer::open(console, &columns)?;
    for (whistle, amounts) in game.amounts.iter().enumerate() {
        let amounts = amounts.iter().copied().map(Cell::from).collect();
        table.push([row![whistle], amounts, row![whistle >= cycle_start]].concat())?;
    }
    table.finish()?;

    let ending = match game.period {
        1 => "settles (period 1)".into(),
        period => format!("repeats with period {period}"),
    };
    let whistles = counted(cycle_start as u64, "whistle");
    console.explain(format!("after {whistles} the game {ending}"))
}

//! The command line. Only this module prints.

mod arguments;
mod console;
mod dice;
mod rulings;
pub(crate) mod status;

use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Duration;

use clap::{CommandFactory, FromArgMatches};
use itertools::Itertools;

use self::console::{Console, is_closed_pipe};
use self::status::Status;
use crate::base::{Error, Result, grouped};
use crate::output::Format;

mod candy;
mod champion;
mod check;
mod claims;
mod classify;
mod compare;
mod completions;
mod count;
mod counter;
mod dares;
mod equilibrium;
mod find;
mod merge;
mod prove;
mod record;
mod report;
mod sweep;
mod tournament;

/// Each command is a module with `Arguments` and `run`. `--help` lists them in these groups.
macro_rules! commands {
    ($($group:literal: $($variant:ident $module:ident),*;)*) => {
        const GROUPS: &[(&str, &[&str])] = &[$(($group, &[$(stringify!($module)),*])),*];

        #[derive(clap::Subcommand)]
        enum Command {
            $($($variant($module::Arguments),)*)*
        }

        impl Command {
            fn run(self, console: &Console) -> Result<Status> {
                match self {
                    $($(Self::$variant(arguments) => $module::run(arguments, console),)*)*
                }
            }
        }
    };
}

commands! {
    "Runs, which are folders of tables:":
        Sweep sweep, Merge merge, Classify classify, Prove prove, Check check, Report report;
    "Questions about your own dice:": Counter counter, Compare compare, Record record;
    "Questions about collectives:":
        Count count, Champion champion, Equilibrium equilibrium, Tournament tournament, Find find;
    "Published claims and small games:": Claims claims, Dares dares, Candy candy;
    "Setting up:": Completions completions;
}

const EXIT_STATUSES: &str = "\
Exit status:
  0 done, and every claim is as expected    3 undecided
  1 the mathematics says no                 4 a table or an answer cannot be trusted
  2 bad usage, bad input or an I/O error    128 + signal: interrupted";

/// An exact verifier for games with modified dice
#[derive(clap::Parser)]
#[command(name = "counterdice", version, arg_required_else_help = true, after_help = EXIT_STATUSES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How to print the table
    #[arg(long, global = true, value_enum, default_value_t, display_order = 900)]
    format: Format,
    /// How many threads to use [default: the cores that the process may use]
    #[arg(long, global = true, value_name = "N", display_order = 901)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
    /// Show no progress and no remarks
    #[arg(short, long, global = true, display_order = 902)]
    quiet: bool,
}

/// Runs `counterdice` with the arguments of this process.
pub fn main() -> ExitCode {
    keep_freed_memory();
    let matches = interface().get_matches_from(shield_negative_dice(std::env::args_os().collect()));
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let console = Console::new(cli.format, cli.quiet);
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(cli.threads.map_or(0, usize::from)).build();
    let pool = pool.map_err(|error| Error::Input(format!("--threads: {error}")));
    let status = match pool.and_then(|pool| pool.install(|| cli.command.run(&console))) {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => Status::Done,
        Err(error @ (Error::Undecided(_) | Error::Interrupted(_))) => {
            console.complain(&error);
            Status::of_error(&error)
        }
        Err(error) => {
            console.complain(format!("error: {error}"));
            Status::of_error(&error)
        }
    };
    status.code().into()
}

/// glibc hands free memory back to the system once there is twice as much as the largest
/// allocation freed so far (mallopt(3)). Without this one, each block of work would fault its
/// buffers in again, which takes a tenth of a sweep's time. Its own pages are never touched.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
}

/// The commands are listed in groups, each with the example from its own help.
fn interface() -> clap::Command {
    let interface = Cli::command();
    let entry = |name: &&str| {
        let command = interface.find_subcommand(name).expect("a command is named after its module");
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let (about, example) =
            (command.get_about().into_iter().format(""), help.lines().nth(1).unwrap_or_default());
        format!("  {name:13}{about}\n  {:13}{example}\n", "")
    };
    let groups = GROUPS
        .iter()
        .map(|(group, names)| format!("{group}\n{}\n", names.iter().map(entry).format("")))
        .join("");
    interface.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{groups}Options:\n{{options}}{{after-help}}"
    ))
}

/// A die such as `-4,3,4` would be taken for a flag. Where dice are read, so is the minus sign `−`.
fn shield_negative_dice(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let is_command = |argument: &&OsString| {
        GROUPS.iter().any(|(_, names)| names.iter().any(|name| argument == name))
    };
    let command = arguments.iter().skip(1).find(is_command);
    if command.is_some_and(|command| {
        ["counter", "compare", "record", "tournament"].iter().any(|name| command == name)
    }) {
        for argument in &mut arguments {
            let digits = argument.to_str().and_then(|argument| argument.strip_prefix('-'));
            if let Some(digits) =
                digits.filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || c == '.'))
            {
                *argument = format!("−{digits}").into();
            }
        }
    }
    arguments
}

/// `1 die`, `2,934 dice`, `7 cases`.
fn counted(count: u64, noun: &str) -> String {
    match (count, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "die") => format!("{} dice", grouped(count)),
        _ => format!("{} {noun}s", grouped(count)),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds <= 1e9);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("give a number of seconds, from 0 to 10^9")
}

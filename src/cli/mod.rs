//! The command line. Only this module prints.

mod answer;
mod arguments;
pub(crate) mod bar;
mod check;
mod collectives;
mod compare;
mod console;
mod counter;
mod dice;
mod find;
mod games;
mod rulings;
mod runs;
mod sample;
pub(crate) mod status;
mod sweep;
mod tournament;
mod writer;

use std::env::ArgsOs;
use std::ffi::OsString;
use std::process::ExitCode;

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, CommandFactory, FromArgMatches};
use itertools::Itertools;

use self::arguments::seconds;
use self::console::{Console, TableFlags, ignore_closed_pipe};
use self::status::Status;
use crate::base::{Error, Result, counted};

/// Each command has a function and a type of arguments. `--help` lists them in these groups.
macro_rules! commands {
    ($($group:literal: $($variant:ident => $module:ident::$run:ident($arguments:ident)),*;)*) => {
        const GROUPS: &[(&str, &[&str])] = &[$(($group, &[$(stringify!($variant)),*])),*];

        #[derive(clap::Subcommand)]
        enum Command {
            $($($variant($module::$arguments),)*)*
        }

        impl Command {
            fn run(self, console: &Console) -> Result<Status> {
                match self {
                    $($(Self::$variant(arguments) => $module::$run(arguments, console).map(Status::from),)*)*
                }
            }
        }
    };
}

commands! {
    "Runs, which are folders of tables:":
        Sweep => sweep::run_sweep(SweepArguments),
        Merge => runs::run_merge(MergeArguments),
        Classify => runs::run_classify(ClassifyArguments),
        Prove => runs::run_prove(ProveArguments),
        Check => check::run_check(CheckArguments),
        Diff => runs::run_diff(DiffArguments),
        Table => runs::run_table(TableArguments),
        Report => runs::run_report(ReportArguments);
    "Questions about your own dice:":
        Counter => counter::run_counter(CounterArguments),
        Compare => compare::run_compare(CompareArguments),
        Record => compare::run_record(RecordArguments);
    "Questions about collectives:":
        Count => collectives::run_count(CountArguments),
        Safest => collectives::run_safest(SafestArguments),
        Champion => collectives::run_champion(ChampionArguments),
        Equilibrium => collectives::run_equilibrium(EquilibriumArguments),
        Tournament => tournament::run_tournament(TournamentArguments),
        Find => find::run_find(FindArguments),
        Sample => sample::run_sample(SampleArguments);
    "Published claims and small games:":
        Claims => rulings::run_claims(ClaimsArguments),
        Dares => games::run_dares(DaresArguments),
        Candy => games::run_candy(CandyArguments);
    "Setting up:":
        Completions => self::run_completions(CompletionsArguments);
}

const TABLELESS: [&str; 2] = ["report", "completions"];

const MAX_THREADS: i64 = 4096;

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
    #[command(flatten)]
    flags: TableFlags,
    /// How many threads to use [default: the cores that the process may use]
    #[arg(long, global = true, value_name = "N", display_order = 901)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    /// Show no progress and no remarks
    #[arg(short, long, global = true, display_order = 902)]
    quiet: bool,
}

/// Runs `counterdice` with the arguments of this process.
pub fn main() -> ExitCode {
    keep_freed_memory();
    let mut interface = interface();
    let arguments = protect_negative_numbers(&interface, std::env::args_os());
    let matches = interface.try_get_matches_from_mut(arguments).unwrap_or_else(|it| it.exit());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let (name, arguments) = matches.subcommand().expect("a command is required");
    let command = interface.find_subcommand(name).expect("it was just parsed");
    let question = question(command, arguments, cli.flags.filter.as_deref());
    let mut console = Console::new(cli.flags, name.into(), question, cli.quiet);
    let ran = ignore_closed_pipe(run_in_pool(cli.command, cli.threads, &mut console));
    let status = ran.unwrap_or_else(|error| {
        let is_a_fault = !matches!(error, Error::Undecided(_) | Error::Interrupted(_));
        console.complain(format!("{}{error}", if is_a_fault { "error: " } else { "" }));
        Status::of_error(&error)
    });
    drop(console);
    if let Status::Interrupted(signal) = status {
        writer::die_of(signal);
    }
    status.code().into()
}

fn run_in_pool(command: Command, threads: Option<u16>, console: &mut Console) -> Result<Status> {
    // Given 0, rayon chooses the number of threads.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build();
    let pool = pool.map_err(|error| Error::Input(format!("--threads: {error}")))?;
    let name = console.command.clone();
    match &command {
        // Their claims are about the run's tables.
        Command::Sweep(_) | Command::Check(_) => {}
        Command::Table(arguments) => console.take_claims(&[&name, arguments.name.word()])?,
        _ => console.take_claims(&[&name])?,
    }
    if TABLELESS.contains(&&*name) {
        console.refuse_table_flags()?;
    }
    let says_no_by_its_rows = matches!(command, Command::Find(_) | Command::Diff(_));
    let status = pool.install(|| command.run(console))?;
    let Some(verdicts) = console.verdicts.get() else { return Ok(status) };
    ignore_closed_pipe(rulings::print_on_rows(console, verdicts))?;
    Ok(Status::of_rulings(verdicts).max(if says_no_by_its_rows { Status::Done } else { status }))
}

/// Spells the arguments that choose a command's rows, as the range of a verdict on them.
fn question(command: &clap::Command, arguments: &ArgMatches, filter: Option<&str>) -> String {
    let mut words = vec![command.get_name().to_owned()];
    for argument in command.get_arguments().filter(|it| !it.is_global_set()) {
        let id = argument.get_id().as_str();
        if arguments.value_source(id) == Some(ValueSource::CommandLine) {
            words.extend(argument.get_long().map(|long| format!("--{long}")));
            let values = arguments.get_raw(id).filter(|_| argument.get_action().takes_values());
            words.extend(values.into_iter().flatten().map(|value| value.display().to_string()));
        }
    }
    words.into_iter().chain(filter.map(|filter| format!("--where {filter}"))).join(" ")
}

/// glibc hands free memory back to the system once there is twice as much as the largest
/// allocation freed so far (mallopt(3)). Without this one of 8 MiB, each block of work would fault its
/// buffers in again, which takes a tenth of a sweep's time. Its own pages are never touched.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
}

/// Builds the command line, with a `--help` that lists the commands in groups.
fn interface() -> clap::Command {
    let mut interface = Cli::command();
    // A command's own flag takes the place of the global one, and so hides it from its help.
    let flags = TableFlags::augment_args(clap::Command::default());
    for name in TABLELESS {
        let hidden = flags.get_arguments().map(|flag| flag.clone().hide(true));
        interface = interface.mut_subcommand(name, |command| command.args(hidden));
    }
    let entry = |name: &&str| interface.find_subcommand(name.to_lowercase()).map(help_entry);
    let group = |(heading, names): &(_, &[_])| {
        format!("{heading}\n{}\n", names.iter().flat_map(entry).join(""))
    };
    let groups = GROUPS.iter().map(group).join("");
    let start = "{about}\n\n{usage-heading} {usage}\n\n";
    interface.help_template(format!("{start}{groups}Options:\n{{options}}{{after-help}}"))
}

/// A command's lines in `--help`: what it does, and the example from its own help.
fn help_entry(command: &clap::Command) -> String {
    let name = command.get_name();
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    let after_help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let example = after_help.lines().nth(1).unwrap_or_default();
    format!("  {name:13}{about}\n  {:13}{example}\n", "")
}

/// A word such as `-4,3,4` or `-1.lp` would be taken for a flag. After a flag that takes a value, this
/// joins the two with `=`. In a die it turns the hyphen into `−`, which the reader also accepts.
fn protect_negative_numbers(interface: &clap::Command, arguments: ArgsOs) -> Vec<OsString> {
    let (mut protected, mut command) = (Vec::<OsString>::new(), interface);
    for argument in arguments {
        let word = argument.to_str().unwrap_or_default();
        let is_number = |rest: &&str| rest.starts_with(|c: char| c.is_ascii_digit() || c == '.');
        let rest = word.strip_prefix('-').filter(is_number);
        let before = protected.last().and_then(|it| it.to_str()).unwrap_or_default();
        let is_before = |flag: &&clap::Arg| {
            flag.get_long().is_some_and(|long| before.strip_prefix("--") == Some(long))
                || flag.get_short().is_some_and(|short| before == format!("-{short}"))
        };
        let flag = command.get_arguments().chain(interface.get_arguments()).find(is_before);
        let is_a_value = flag.is_some_and(|flag| flag.get_action().takes_values());
        let takes_dice = command.get_arguments().any(|it| it.get_id() == "layout");
        match (rest, protected.last_mut()) {
            (Some(_), Some(flag)) if is_a_value => flag.push(format!("={word}")),
            (Some(rest), _) if takes_dice => protected.push(format!("−{rest}").into()),
            _ => {
                command = command.find_subcommand(word).unwrap_or(command);
                protected.push(argument);
            }
        }
    }
    protected
}

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice completions bash")]
struct CompletionsArguments {
    shell: clap_complete::Shell,
}

fn run_completions(arguments: CompletionsArguments, console: &Console) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut interface(), "counterdice", &mut script);
    console.say(String::from_utf8_lossy(&script).trim_end())
}

//! `cargo bench`: every speed figure of `docs/performance.md`, measured side by side.
//! `cargo bench -- WORD` measures one part: `solvers`, `scaling` or `checkpoints`.
//!
//! `COUNTERDICE_BASELINE` may name a program to compare with, called as `PROGRAM 12 78 0 [- rows]`.
//! `PYTHON` may name an interpreter that has `highspy` and `ortools`.

use std::array::from_fn;
use std::fmt::Display;
use std::fs::{self, File};
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use counterdice::{Bounds, Collective};
use itertools::Itertools;

const BINARY: &str = env!("CARGO_BIN_EXE_counterdice");
const DICE: usize = 2_348_042;
const ILP_SAMPLE: usize = 5000;
const OUTSIDE_SAMPLE: usize = 200;
const ROUNDS: usize = 3;

const SEVEN_DICE: &str = "A>B>C>D>E>F>G>A,A>C>E>G>B>D>F>A,A>E>B>F>C>G>D>A";

/// The least time of several, as a shared machine only ever adds to it.
fn best_of(rounds: usize, mut work: impl FnMut()) -> f64 {
    let timed = |_| {
        let began = Instant::now();
        work();
        began.elapsed().as_secs_f64()
    };
    (0..rounds).map(timed).fold(f64::INFINITY, f64::min)
}

/// Each round's measure of each rival. They take turns, so that a busy minute slows them alike, and
/// each round begins with another, as a run pays for the files of the one before it.
fn in_turns<R, T, const N: usize>(
    rounds: usize,
    rivals: [R; N],
    measure: impl Fn(&R) -> T,
) -> Vec<[T; N]> {
    let round = |first: usize| {
        let mut measures = from_fn(|turn| measure(&rivals[(first + turn) % N]));
        measures.rotate_right(first % N);
        measures
    };
    (0..rounds).map(round).collect()
}

/// By how much the first of each pair exceeds the second: the mean, with its standard error.
fn excess(pairs: impl Iterator<Item = [f64; 2]>) -> String {
    let percents = pairs.map(|[first, second]| 100.0 * (first / second).ln()).collect_vec();
    let count = percents.len() as f64;
    let mean = percents.iter().sum::<f64>() / count;
    let squares: f64 = percents.iter().map(|percent| (percent - mean).powi(2)).sum();
    format!("{mean:+.1}% ± {:.1}", (squares / (count * (count - 1.0))).sqrt())
}

/// The clock ticks that the finished child processes have computed outside the kernel, on Linux.
fn computing_so_far() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap_or_default();
    let cutime = stat.rsplit(") ").next().and_then(|fields| fields.split(' ').nth(13));
    cutime.and_then(|ticks| ticks.parse().ok()).unwrap_or(f64::NAN)
}

struct Bench(tempfile::TempDir);

impl Bench {
    /// The folder `out` is removed before each round.
    fn time(&self, rounds: usize, program: &str, arguments: &str, portable: bool) -> f64 {
        let once = |_| {
            let _ = fs::remove_dir_all(self.0.path().join("out"));
            let mut command = Command::new(program);
            command
                .args(arguments.split(' '))
                .envs(portable.then_some(("COUNTERDICE_PORTABLE", "1")));
            command
                .current_dir(self.0.path())
                .stdout(File::create(self.0.path().join("stdout")).unwrap());
            best_of(1, || {
                assert!(command.stderr(Stdio::null()).status().unwrap().success(), "{arguments}")
            })
        };
        (0..rounds).map(once).fold(f64::INFINITY, f64::min)
    }

    fn run(&self, rounds: usize, arguments: &str) -> f64 {
        self.time(rounds, BINARY, arguments, false)
    }

    fn sweep(&self, rounds: usize, flags: &str) -> f64 {
        self.run(rounds, &format!("sweep --out out {flags}"))
    }

    /// Each sweep's times in ascending order.
    fn side_by_side<const N: usize>(
        &self,
        rounds: usize,
        common: &str,
        own: [impl Display; N],
    ) -> [Vec<f64>; N] {
        let rounds = in_turns(rounds, own, |own| self.sweep(1, &format!("{common} {own}")));
        from_fn(|it| rounds.iter().map(|times| times[it]).sorted_by(f64::total_cmp).collect())
    }

    /// For sweeps that are to be compared with each other: on a busy machine, the best time goes to
    /// whichever met a quiet moment, and short runs meet more.
    fn medians<const N: usize>(
        &self,
        rounds: usize,
        common: &str,
        own: [impl Display; N],
    ) -> [f64; N] {
        self.side_by_side(rounds, common, own).map(|times| times[rounds / 2])
    }

    /// Returns the baseline's time, or else the textbook solver's.
    fn solvers(&self) -> f64 {
        let twelve = |rounds, flags: &str| self.sweep(rounds, &format!("-n 12 -s 78 {flags}"));
        let baseline = std::env::var("COUNTERDICE_BASELINE").ok();
        let baseline = |arguments| {
            baseline.as_ref().map(|program| self.time(ROUNDS, program, arguments, false))
        };
        let (plain, plain_rows) = (baseline("12 78 0"), baseline("12 78 0 - rows"));

        let [tuned, two] = self
            .side_by_side(40, "-n 12 -s 78 --rows unbeatable --ilp 0 --threads", [1, 2])
            .map(|times| times[0]);
        fs::rename(self.0.path().join("out"), self.0.path().join("twelve")).unwrap();
        let textbook = self.run(1, "check twelve --recompute --threads 1");
        let portable = self.time(
            10,
            BINARY,
            "sweep --out out -n 12 -s 78 --rows unbeatable --ilp 0 --threads 1",
            true,
        );
        let ilp =
            twelve(ROUNDS, &format!("--rows unbeatable --ilp {ILP_SAMPLE} --threads 1")) - tuned;
        let [rows, rows_on_two] =
            self.side_by_side(12, "-n 12 -s 78 --ilp 0 --threads", [1, 2]).map(|times| times[0]);
        let collective = Collective::new(12, 78, Bounds::default()).unwrap();
        let listing = best_of(10, || drop(black_box(collective.dice().nth(DICE - 1))));

        let (unit, unit_rows) = (plain.unwrap_or(textbook), plain_rows.unwrap_or(textbook));
        println!(
            "1 B = {unit:.2} s\n\n| [12,78], one thread | ns a die | times as fast as the baseline |\n|---|--:|--:|"
        );
        let per_die = |seconds: f64| seconds / DICE as f64;
        for (name, seconds, unit) in [
            ("listing the dice, and nothing else", Some(per_die(listing)), unit),
            ("tuned, `--rows unbeatable`", Some(per_die(tuned)), unit),
            ("tuned, portable", Some(per_die(portable)), unit),
            ("tuned, with `dice.csv`", Some(per_die(rows)), unit_rows),
            ("baseline", plain.map(per_die), unit),
            ("baseline, with rows", plain_rows.map(per_die), unit_rows),
            ("textbook, with counters", Some(per_die(textbook)), unit_rows),
            ("good_lp", Some(ilp / ILP_SAMPLE as f64), unit),
            ("HiGHS", self.outside("highs"), unit),
            ("OR-Tools CP-SAT", self.outside("cp-sat"), unit),
        ] {
            match seconds.map(|seconds| (seconds * 1e9, per_die(unit) / seconds)) {
                Some((nanos, ratio)) => println!(
                    "| {name} | {nanos:.0} | {ratio:.*} |",
                    if ratio < 0.1 { 4 } else { 1 }
                ),
                None => println!("| {name} | not available | |"),
            }
        }
        println!(
            "\ntwo threads over one: {:.2}, and {:.2} with `dice.csv`",
            tuned / two,
            rows / rows_on_two
        );
        unit
    }

    /// Seconds a die, on evenly spaced rows of the last sweep.
    fn outside(&self, solver: &str) -> Option<f64> {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts/outside_solvers.py");
        let mut command = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()));
        command.arg(script).args([
            solver,
            BINARY,
            "out/dice.csv",
            &(DICE / OUTSIDE_SAMPLE).to_string(),
        ]);
        let output = command.current_dir(self.0.path()).stderr(Stdio::inherit()).output().ok()?;
        String::from_utf8(output.stdout).ok()?.trim().parse().ok()
    }

    /// A shared processor's speed drifts by more than checkpoints cost. So the time is also taken
    /// over the time spent computing, which drifts with it, and with 30 times as many checkpoints.
    fn checkpoints(&self) {
        println!("\n| Sweep | Interval | Time | Time over computing time |\n|---|--:|--:|--:|");
        for (sweep, every, pairs) in [
            ("-n 15 -s 120 --rows unbeatable", "3", 16),
            ("-n 14 -s 105 --shard 0/2", "3", 16),
            ("-n 14 -s 105 --rows unbeatable", "0.1", 30),
            ("-n 14 -s 105 --shard 0/10", "0.1", 30),
        ] {
            let pairs = in_turns(pairs, [every, "1000000"], |every| {
                let before = computing_so_far();
                let time = self.sweep(1, &format!("{sweep} --ilp 0 --checkpoint-every {every}"));
                [time, time / (computing_so_far() - before)]
            });
            let [time, relative] =
                from_fn(|kind| excess(pairs.iter().map(|pair| pair.map(|run| run[kind]))));
            println!("| `{sweep}` | {every} s | {time} | {relative} |");
        }
    }

    fn scaling(&self) {
        let fourteen = "-n 14 -s 105 --rows unbeatable --ilp 0";
        let shards = self.medians::<16>(
            21,
            &format!("{fourteen} --threads 1 --shard"),
            from_fn(|index| format!("{index}/16")),
        );
        let (slowest, mean) =
            (shards.into_iter().fold(0.0, f64::max), shards.iter().sum::<f64>() / 16.0);
        println!("slowest of 16 shards of [14,105] over the mean: {:.2}", slowest / mean);
        for (what, common, sizes) in [
            ("dice", fourteen, ["--threads 1 --shard 0/10", "--threads 1"]),
            (
                "tiny collectives",
                "-n 3 -s 0..9 --max-face 4 --ilp 0 --threads 1 --min-face",
                ["-10999..-10000", "-19999..-10000"],
            ),
        ] {
            let [small, tenfold] = self.medians(9, common, sizes);
            println!("ten times the {what}: {:.1} times the time", tenfold / small);
        }
    }

    fn commands(&self, unit: f64) {
        println!("\n| Command, all threads | seconds | B |\n|---|--:|--:|");
        let standard = |faces: u64| (1..=faces).join(",");
        let scattered =
            (1..=100_u64).map(|face| face.pow(3) * 2_654_435_761 % 10_u64.pow(12)).join(",");
        let named = [
            ("counter 1,…,1000", format!("counter {}", standard(1000))),
            ("counter` on 100 faces below `10^12", format!("counter {scattered}")),
            ("record 1,…,20", format!("record {}", standard(20))),
            (
                "find` van Deventer's seven dice in `[3,33]",
                format!("find -n 3 -s 33 --min-face 1 --pattern {SEVEN_DICE}"),
            ),
        ];
        let plain = [
            "find -n 12 -s 78 --cycle 3",
            "champion -n 50 -s 1275",
            "tournament -n 8 -s 36",
            "equilibrium -n 20 -s 210",
            "claims",
            "candy --students 9 --candies 25",
            "dares --target 1000000 --players 8 --step 3",
            "classify -n 3..200",
            "classify -n 3..2000 --rows none",
            "prove",
            "check runs/prove",
        ];
        for (name, arguments) in named.into_iter().chain(plain.map(|line| (line, line.into()))) {
            let seconds = self.run(ROUNDS, &arguments);
            println!("| `{name}` | {seconds:.3} | {:.3} |", seconds / unit);
        }
    }
}

fn main() {
    let (flags, words): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    // `cargo test --benches` runs this too, without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return;
    }
    let is_wanted = |part| words.is_empty() || words.iter().any(|word| word == part);
    let bench = Bench(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    if is_wanted("solvers") {
        bench.commands(bench.solvers());
    }
    if is_wanted("scaling") {
        bench.scaling();
    }
    if is_wanted("checkpoints") {
        bench.checkpoints();
    }
}

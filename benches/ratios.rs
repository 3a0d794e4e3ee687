//! `cargo bench`: every speed figure of `docs/performance.md`, measured side by side.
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

    /// The best time of each sweep. They take turns, so that a busy minute slows them alike.
    fn side_by_side<const N: usize>(
        &self,
        rounds: usize,
        common: &str,
        own: [impl Display; N],
    ) -> [f64; N] {
        let round = |_| own.each_ref().map(|own| self.sweep(1, &format!("{common} {own}")));
        (0..rounds)
            .map(round)
            .fold([f64::INFINITY; N], |best, next| from_fn(|it| best[it].min(next[it])))
    }

    /// Returns the baseline's time, or else the textbook solver's.
    fn solvers(&self) -> f64 {
        let twelve = |rounds, flags: &str| self.sweep(rounds, &format!("-n 12 -s 78 {flags}"));
        let baseline = std::env::var("COUNTERDICE_BASELINE").ok();
        let baseline = |arguments| {
            baseline.as_ref().map(|program| self.time(ROUNDS, program, arguments, false))
        };
        let (plain, plain_rows) = (baseline("12 78 0"), baseline("12 78 0 - rows"));

        let [tuned, two] =
            self.side_by_side(40, "-n 12 -s 78 --rows unbeatable --ilp 0 --threads", [1, 2]);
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
        let [rows, rows_on_two] = self.side_by_side(12, "-n 12 -s 78 --ilp 0 --threads", [1, 2]);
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

    fn long_runs(&self) {
        for flags in ["-n 15 -s 120 --rows unbeatable", "-n 14 -s 105 --shard 0/2"] {
            let [with, without] = self.side_by_side(
                4,
                &format!("{flags} --ilp 0 --checkpoint-every"),
                [3, 1_000_000],
            );
            println!("checkpoints: {:+.1}% on `{flags}`", 100.0 * (with / without - 1.0));
        }
        let fourteen = "-n 14 -s 105 --rows unbeatable --ilp 0";
        let shards: [f64; 16] = self.side_by_side(
            7,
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
            let [small, tenfold] = self.side_by_side(4, common, sizes);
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
    // `cargo test --benches` runs this too, without the flag.
    if std::env::args().any(|argument| argument == "--bench") {
        let bench = Bench(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        let unit = bench.solvers();
        bench.long_runs();
        bench.commands(unit);
    }
}

//! `cargo bench`: every speed figure of `docs/performance.md`, measured side by side.
//! `cargo bench -- WORD` measures one part; [`PARTS`] has their names.
//!
//! The baseline, `textbook.cpp`, is built with the compiler that `CXX` names, or with `c++`.
//! `COUNTERDICE_RELEASE` may name an earlier release to compare with, and `PYTHON` an interpreter
//! that has `highspy` and `ortools`.

use std::array::from_fn;
use std::fs::{self, File};
use std::hint::black_box;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use itertools::Itertools;

type Part = (&'static str, fn(&Bench));

const PARTS: [Part; 14] = [
    ("headline", headline),
    ("conjecture", conjecture),
    ("safest", safest),
    ("questions", questions),
    ("slow", slow),
    ("patterns", patterns),
    ("faces", faces),
    ("threads", threads),
    ("shards", shards),
    ("checker", checker),
    ("listing", listing),
    ("release", release),
    ("checkpoints", checkpoints),
    ("commands", commands),
];

const BINARY: &str = env!("CARGO_BIN_EXE_counterdice");
const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
/// The baseline's time on [12,78] with these arguments is 1 B.
const ONE_B: &str = "12 78 0";
const DICE_OF_TWELVE: f64 = 2_348_042.0;
const COUNT: &str = "sweep --out out --rows unbeatable --ilp 0";
const ROUNDS: usize = 3;
const SEVEN_DICE: &str = "A>B>C>D>E>F>G>A,A>C>E>G>B>D>F>A,A>E>B>F>C>G>D>A";

/// A folder to run programs in.
struct Bench {
    folder: tempfile::TempDir,
    baseline: String,
}

impl Bench {
    fn new() -> Self {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let baseline = folder.path().join("textbook").display().to_string();
        let mut compiler = Command::new(std::env::var_os("CXX").unwrap_or("c++".into()));
        compiler.args([
            "-O3",
            "-march=native",
            "-o",
            &baseline,
            &format!("{PROJECT}/benches/textbook.cpp"),
        ]);
        assert!(
            compiler.status().is_ok_and(|status| status.success()),
            "the baseline needs a C++ compiler"
        );
        Self { folder, baseline }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn start(&self, program: &str, arguments: &str) -> Child {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(self.folder.path());
        command.stdout(File::create(self.path("stdout")).unwrap()).stderr(Stdio::null());
        command.spawn().unwrap()
    }

    /// Times one run in seconds. The folder `out` is removed before it.
    fn time(&self, program: &str, arguments: &str) -> f64 {
        let _ = fs::remove_dir_all(self.path("out"));
        let began = Instant::now();
        assert!(self.start(program, arguments).wait().unwrap().success(), "{arguments}");
        began.elapsed().as_secs_f64()
    }

    /// Gives each rival's median time. They take turns, so that a busy minute slows them alike, and
    /// each round begins with another, as a run pays for the files of the one before it.
    fn medians<const N: usize>(&self, rounds: usize, rivals: [(&str, &str); N]) -> [f64; N] {
        let mut times: [Vec<f64>; N] = from_fn(|_| Vec::new());
        for (round, turn) in (0..rounds).cartesian_product(0..N) {
            let rival = (round + turn) % N;
            times[rival].push(self.time(rivals[rival].0, rivals[rival].1));
        }
        times.map(median)
    }

    fn one_b(&self) -> (&str, &str) {
        (&self.baseline, ONE_B)
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn headline(bench: &Bench) {
    let twenty = format!("{COUNT} -n 20 -s 210 --threads 1");
    let [b, twenty] = bench.medians(ROUNDS, [bench.one_b(), (BINARY, &twenty)]);
    println!("1 B = {b:.2} s");
    println!("[20,210] by boxes: {twenty:.2} s, {:.2} B", twenty / b);
}

/// Prints a table of the commands' times on one thread, and returns 1 B.
fn against_the_baseline(bench: &Bench, commands: &[impl AsRef<str>]) -> f64 {
    let [b] = bench.medians(1, [bench.one_b()]);
    println!("| One thread | Seconds | B |\n|---|--:|--:|");
    for command in commands.iter().map(AsRef::as_ref) {
        let [seconds] = bench.medians(ROUNDS, [(BINARY, &format!("{command} --threads 1"))]);
        println!("| `{command}` | {seconds:.2} | {:.3} |", seconds / b);
    }
    b
}

fn questions(bench: &Bench) {
    let commands = [
        "sample -n 1000 --dice 1000 --summary",
        "sample -n 1000 --min-face 1 --max-face n --dice 1000 --summary",
        "find -n 6 --sum any --max-face 6 --cycle 4 --strongest",
        "find -n 6 --sum any --min-face 1 --max-face 18 --cycle 3 --distinct-faces --strongest",
        "equilibrium -n 20 -s 210 --against-sum 200",
        "compare 1,2,3,4,5,6 0,0,3,6,6,6 --rolls 100",
    ];
    against_the_baseline(bench, &commands);
}

/// The median of ten seeds for the local search, and CaDiCaL on the formula for 19 dice.
fn patterns(bench: &Bench) {
    let [b] = bench.medians(1, [bench.one_b()]);
    println!("| One thread | Seconds | B |\n|---|--:|--:|");
    for flags in
        ["19 -n 5 --sum any", "67 -n 13 --sum any", "67 -n 13 --sum equal", "331 -n 63 --sum any"]
    {
        let time =
            |seed| bench.time(BINARY, &format!("find --paley {flags} --threads 1 --seed {seed}"));
        let seconds = median((0..10).map(time).collect());
        println!("| `find --paley {flags}` | {seconds:.2} | {:.3} |", seconds / b);
    }
    let (began, flags) = (Instant::now(), "--sat-solver cadical --time-limit 60");
    let status = bench.start(BINARY, &format!("find --paley 19 -n 5 --sum any {flags}")).wait();
    let outcome = match status.unwrap().code() {
        Some(0) => "found",
        Some(3) => "undecided",
        _ => "not available",
    };
    println!("| CaDiCaL on the first | {:.0}, {outcome} | |", began.elapsed().as_secs_f64());
}

/// Questions on which a method that suits their neighbours would be slow, each with its bound.
fn slow(bench: &Bench) {
    let mut state = 1_u64;
    let mut random = |limit: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % limit
    };
    for faces in [200, 1000] {
        let die = (0..faces).map(|_| random(10_001)).join(",");
        fs::write(bench.path(&format!("random-{faces}")), die).unwrap();
    }
    fs::write(bench.path("standard-10000"), (1..=10_000).join(",")).unwrap();
    let [b] = bench.medians(1, [bench.one_b()]);
    println!("| One thread | Seconds | B | Bound, B |\n|---|--:|--:|--:|");
    let measure = |command: &str, bound: f64| {
        let [seconds] = bench.medians(ROUNDS, [(BINARY, &format!("{command} --threads 1"))]);
        println!("| `{command}` | {seconds:.2} | {:.3} | {bound:.3} |", seconds / b);
    };
    measure("counter --file random-200", 0.2);
    measure("counter --file random-1000", 0.5);
    measure("counter --file standard-10000", 1.0);
    measure("safest -n 1854 -s 45866 --max-face 31 --summary", 0.5);
    for count in [400, 1163] {
        let die = |_| (0..500).map(|_| random(1 << 30)).sorted().collect_vec();
        let dice = (0..count).map(die).collect_vec();
        let text = dice.iter().map(|die| die.iter().join(",")).join("\n");
        fs::write(bench.path(&format!("dice-{count}")), text).unwrap();
        let began = Instant::now();
        for (one, other) in dice.iter().tuple_combinations() {
            black_box(wins_by_merging(one, other));
        }
        measure(&format!("tournament --file dice-{count}"), began.elapsed().as_secs_f64() / b);
    }
}

/// The pairs that one die wins against another, by a plain merge of their ascending faces.
fn wins_by_merging(one: &[u64], other: &[u64]) -> usize {
    let (mut own, mut below, mut wins) = (0, 0, 0);
    while own < one.len() && below < other.len() {
        let is_above = one[own] > other[below];
        wins += if is_above { one.len() - own } else { 0 };
        (own, below) = (own + usize::from(!is_above), below + usize::from(is_above));
    }
    wins
}

fn conjecture(bench: &Bench) {
    let claim = "[[claim]]\nid = 'faces'\nover = 'dice'\nholds = 'die.all(|f| f <= die[-1]) && advantage >= 0'";
    fs::write(bench.path("claims.toml"), claim).unwrap();
    let sweep = format!("{COUNT} -n 13 -s 91");
    against_the_baseline(
        bench,
        &[format!("{sweep} --method list"), format!("{sweep} --claims claims.toml")],
    );
}

fn safest(bench: &Bench) {
    let questions = [
        "-n 300",
        "-n 1000",
        "-n 1000 --summary",
        "-n 2000 --summary",
        "-n 45 -s 1000 --summary",
        "-n 100 -s 7777 --summary",
    ];
    let b = against_the_baseline(bench, &questions.map(|flags| format!("safest {flags}")));

    // Consecutive multiples of a large odd number stand in for random ones.
    let time = |turn: u64| {
        let random = turn.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 16;
        let faces = 2 + random % 99;
        let sum = (random >> 8) % (faces * faces + 1);
        let question = format!("safest -n {faces} -s {sum} --summary --threads 1");
        (bench.time(BINARY, &question), faces, sum)
    };
    let slowest = (1..=200).map(time).max_by(|one, other| one.0.total_cmp(&other.0));
    let (seconds, faces, sum) = slowest.unwrap();
    println!(
        "| The slowest of 200 summaries, [{faces},{sum}] | {seconds:.2} | {:.3} |",
        seconds / b
    );
}

fn faces(bench: &Bench) {
    println!("| Faces | Boxes | Seconds | `--dry-run` |\n|--:|--:|--:|--:|");
    for faces in 16..=24 {
        let sweep = format!("{COUNT} -n {faces} -s natural --threads 1");
        bench.time(BINARY, &format!("{sweep} --dry-run"));
        let told = fs::read_to_string(bench.path("stdout")).unwrap();
        let estimate =
            told.split("time         about ").nth(1).unwrap().split(" on ").next().unwrap();
        let seconds = bench.time(BINARY, &sweep);
        let manifest = fs::read(bench.path("out/manifest.json")).unwrap();
        let manifest: serde_json::Value = serde_json::from_slice(&manifest).unwrap();
        println!("| {faces} | {} | {seconds:.1} | {estimate} |", manifest["timings"]["boxes"]);
    }
}

fn threads(bench: &Bench) {
    let sweep = "sweep --rows unbeatable --ilp 0 -n 20 -s 210 --fresh";
    let round = |_| {
        let began = Instant::now();
        let start = |out| bench.start(BINARY, &format!("{sweep} --threads 1 --out {out}"));
        for mut process in ["first", "second"].map(start) {
            assert!(process.wait().unwrap().success());
        }
        let both = began.elapsed().as_secs_f64();
        both / 2.0 / bench.time(BINARY, &format!("{sweep} --threads 2 --out out"))
    };
    let ratio = median((0..2 * ROUNDS + 1).map(round).collect());
    println!("two threads reach {:.0}% of two processes", 100.0 * ratio);
}

fn shards(bench: &Bench) {
    let shards: [String; 16] =
        from_fn(|index| format!("{COUNT} -n 22 -s 253 --threads 1 --shard {index}/16"));
    let times = bench.medians(ROUNDS, shards.each_ref().map(|shard| (BINARY, shard.as_str())));
    let (slowest, all) = (times.into_iter().fold(0.0, f64::max), times.iter().sum::<f64>());
    println!(
        "16 shards of [22,253]: {all:.1} s in all, the slowest {:.2} times the mean",
        slowest * 16.0 / all
    );
}

fn checker(bench: &Bench) {
    bench.time(BINARY, "sweep --out twenty --rows unbeatable --ilp 0 -n 20 -s 210");
    let sweep = format!("{COUNT} -n 20 -s 210 --threads 1");
    let check = "check twenty --recompute --threads 1";
    let [b, sweep, check] = bench.medians(1, [bench.one_b(), (BINARY, &sweep), (BINARY, check)]);
    println!("check on [20,210]: {check:.0} s, {:.1} B, {:.1} sweeps", check / b, check / sweep);
}

fn listing(bench: &Bench) {
    const ILP_SAMPLE: f64 = 5000.0;
    let twelve = "sweep --out out -n 12 -s 78 --threads 1 --method list";
    let listed = format!("{twelve} --rows unbeatable --ilp 0");
    let with_ilp = format!("{twelve} --rows unbeatable --ilp {ILP_SAMPLE}");
    let (rows, baseline_rows) = (format!("{twelve} --ilp 0"), format!("{ONE_B} - rows"));
    let [b, b_rows, listed, with_ilp, rows] = bench.medians(
        ROUNDS,
        [
            bench.one_b(),
            (&bench.baseline, &baseline_rows),
            (BINARY, &listed),
            (BINARY, &with_ilp),
            (BINARY, &rows),
        ],
    );
    println!("| [12,78], one thread | ns a die | Times as fast as the baseline |\n|---|--:|--:|");
    for (name, seconds, baseline) in [
        ("Listing, `--rows unbeatable`", Some(listed), b),
        ("Listing, with `dice.csv`", Some(rows), b_rows),
        ("The baseline", Some(b), b),
        ("The baseline, with rows", Some(b_rows), b_rows),
        ("good_lp", Some((with_ilp - listed) * DICE_OF_TWELVE / ILP_SAMPLE), b),
        ("HiGHS", outside(bench, "highs"), b),
        ("OR-Tools CP-SAT", outside(bench, "cp-sat"), b),
    ] {
        match seconds {
            Some(seconds) => println!(
                "| {name} | {:.0} | {:.4} |",
                seconds * 1e9 / DICE_OF_TWELVE,
                baseline / seconds
            ),
            None => println!("| {name} | not available | |"),
        }
    }
}

/// Estimates the seconds that another solver would take on [12,78], from 200 evenly spaced dice.
fn outside(bench: &Bench, solver: &str) -> Option<f64> {
    bench.time(BINARY, "sweep --out out -n 12 -s 78 --ilp 0");
    let mut command = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()));
    command.arg(format!("{PROJECT}/scripts/outside_solvers.py"));
    command.args([solver, BINARY, "out/dice.csv", &(DICE_OF_TWELVE as usize / 200).to_string()]);
    let output = command.current_dir(bench.folder.path()).output().ok()?;
    let a_die: f64 = String::from_utf8(output.stdout).ok()?.trim().parse().ok()?;
    Some(a_die * DICE_OF_TWELVE)
}

fn release(bench: &Bench) {
    let Ok(release) = std::env::var("COUNTERDICE_RELEASE") else {
        return println!("COUNTERDICE_RELEASE names no earlier release to compare with");
    };
    println!("| Command, one thread | Time over the earlier release's |\n|---|--:|");
    let sweeps = [
        "-n 3 -s 3000 --rows unbeatable",
        "-n 4 -s 600 --rows unbeatable",
        "-n 200 -s 40 --rows unbeatable",
        "-n 18 -s 171 --rows unbeatable",
        "-n 12 -s 78",
        "-n 11 -s 66 --compress",
        "-n 3 -s 0..9 --max-face 4 --min-face -19999..-10000 --rows unbeatable",
        "-n 3 -s 0..9 --max-face 4 --min-face -19999..-10000",
    ];
    let safest = ["-n 2 -s 100000", "-n 3 -s 3000", "-n 1000 -s 200", "-n 12 --at-most 25"];
    let sweeps = sweeps.map(|sweep| format!("sweep --out out --ilp 0 {sweep}"));
    for command in sweeps.into_iter().chain(safest.map(|question| format!("safest {question}"))) {
        let arguments = format!("{command} --threads 1");
        let [own, earlier] =
            bench.medians(2 * ROUNDS + 1, [(BINARY, &arguments), (&release, &arguments)]);
        println!("| `{command}` | {:.2} |", own / earlier);
    }
}

/// Checkpoints cost less than the noise, so they are made 30 times as frequent.
fn checkpoints(bench: &Bench) {
    let [often, never] =
        ["0.1", "1000000"].map(|every| format!("{COUNT} -n 19 -s 190 --checkpoint-every {every}"));
    let [often, never] = bench.medians(21, [(BINARY, &often), (BINARY, &never)]);
    println!("a checkpoint every 0.1 s adds {:+.1}%", 100.0 * (often / never - 1.0));
}

fn commands(bench: &Bench) {
    println!("| Command, all threads | Seconds |\n|---|--:|");
    let standard = |faces: u64| (1..=faces).join(",");
    let scattered =
        (1..=100_u64).map(|face| face.pow(3) * 2_654_435_761 % 10_u64.pow(12)).join(",");
    let seven = format!("find -n 3 -s 33 --min-face 1 --pattern {SEVEN_DICE}");
    let named = [
        ("counter 1,…,1000", format!("counter {}", standard(1000))),
        ("counter` on 100 faces below `10^12", format!("counter {scattered}")),
        ("record 1,…,20", format!("record {}", standard(20))),
        ("find` van Deventer's seven dice in `[3,33]", seven),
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
        let [seconds] = bench.medians(ROUNDS, [(BINARY, &arguments)]);
        println!("| `{name}` | {seconds:.3} |");
    }
}

fn main() {
    let (flags, words): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    // `cargo test --benches` runs this too, without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return;
    }
    let bench = Bench::new();
    for (name, measure) in PARTS {
        if words.is_empty() || words.iter().any(|word| word == name) {
            println!();
            measure(&bench);
        }
    }
}

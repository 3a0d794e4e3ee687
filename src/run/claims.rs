//! The command `claims`: computes the facts that the built-in claims are judged on, over ranges
//! chosen for them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::time::Duration;

use itertools::{Itertools, iproduct};
use num_bigint::BigUint;
use num_rational::Rational64;

use super::{Sweep, SweepRequest};
use crate::ask::real::{Grid, RealBounds};
use crate::ask::{champion::champions, counter::counter, safest::least_advantage};
use crate::base::{At, Progress, Result, Silent, in_order, lock};
use crate::claims::facts::*;
use crate::claims::{self, Case, Claim, Finding, Ruling, Test};
use crate::dice::{Collective, Die, Outcome};
use crate::games::candy;
use crate::games::dares::Dares;
use crate::input::Selection;
use crate::store::{Ilp, Method, Rows, SweepQuestion};

const MIN_FACES: &str = "-1..2";
const SUBJECTS_AHEAD: usize = 256;

/// How far each kind of claim is tested.
pub struct Ranges {
    /// The `--faces` and `--sum` whose unbeatable dice are found.
    collectives: [&'static str; 2],
    /// The same under a cap, with `--max-face`.
    capped: [&'static str; 3],
    /// The `--faces` and `--sum` whose dice are changed one by one.
    dice: [&'static str; 2],
    /// The `--faces` and `--sum` of the two ranges whose least advantages are searched.
    least: [[&'static str; 2]; 2],
    /// The greatest target, players and step.
    dares: [u64; 3],
    most_students: u32,
}

impl Ranges {
    pub const QUICK: Self = Self {
        collectives: ["2..8", "-n..70"],
        capped: ["2..10", "-n..7*n", "0..7"],
        dice: ["2..6", "-n..16"],
        least: [["2..80", "natural"], ["3..9", "0..400"]],
        dares: [100, 8, 8],
        most_students: 8,
    };
    pub const DEEP: Self = Self {
        collectives: ["2..12", "-n..110"],
        capped: ["2..13", "-n..12*n", "0..12"],
        dice: ["2..8", "-n..26"],
        least: [["2..400", "natural"], ["3..16", "0..2200"]],
        dares: [600, 16, 16],
        most_students: 10,
    };
}

/// Judges the claims with these ids, or all if there are none. Each ruling is shown to `deliver` as
/// soon as it is made.
pub fn judge_claims(
    ids: &[String],
    ranges: &Ranges,
    progress: &dyn Progress,
    mut deliver: impl FnMut(&Ruling) -> Result<()>,
) -> Result<Vec<Ruling>> {
    if let Some(unknown) = ids.iter().find(|id| claims::find(id).is_none()) {
        let known = claims::all().map(|claim| claim.id).join(", ");
        bail!("there is no claim `{unknown}`; there are {known}");
    }
    let (swept, least, candy) = Default::default();
    let mut tester = Tester { ranges, progress, swept, least, candy };
    let mut rulings = Vec::new();
    for claim in claims::all().filter(|it| ids.is_empty() || ids.iter().any(|id| id == it.id)) {
        let ruling = Ruling { must_show_refutation: true, ..tester.judge(claim)? };
        deliver(&ruling)?;
        rulings.push(ruling);
    }
    Ok(rulings)
}

/// The sweeps, the least advantages and candy passing are slow, so they are made once, when first needed.
struct Tester<'a> {
    ranges: &'a Ranges,
    progress: &'a dyn Progress,
    swept: Vec<Ruling>,
    least: Mutex<BTreeMap<Collective, i64>>,
    candy: Vec<CandyFacts>,
}

impl Tester<'_> {
    fn judge(&mut self, claim: &Claim) -> Result<Ruling> {
        let [faces, sum] = self.ranges.dice;
        let small = Selection::new(faces, sum, MIN_FACES, None);
        let (range, collectives) = (small.to_string(), small.expand()?.collectives);
        match claim.test {
            Test::Examples(test) => {
                self.judge_on(claim, "the dice named", vec![()], |()| Ok(test(Outcome::of)))
            }
            Test::Die(test) => self.judge_on(claim, &range, collectives, |collective| {
                let case = |die| test(&DieFacts { collective, die: &die, play: Outcome::of });
                Ok(collective.dice().map(case).collect())
            }),
            Test::Real(test) => {
                let range = format!("{small}; all divided by 1, 2 and 3");
                let divided = iproduct!(collectives, 1..=3).collect();
                self.judge_on(claim, &range, divided, |(collective, divisor)| {
                    let case = |die| Ok(test(&real_facts(&collective, &die, divisor)?));
                    collective.dice().map(case).collect()
                })
            }
            Test::Least(test) => {
                let ranges = self.ranges.least.map(|[n, sum]| Selection::new(n, sum, "0", None));
                let selected = ranges.iter().map(|range| Ok(range.expand()?.collectives));
                let collectives = selected.flatten_ok().collect::<Result<BTreeSet<_>>>()?;
                // Whether a claim speaks of a collective does not depend on the advantage.
                let case = |collective, least| test(&LeastFacts { collective, least });
                let met = collectives.into_iter().filter(|&it| case(it, 0) != Case::Outside);
                self.judge_on(claim, &ranges.iter().join("; and "), met.collect(), |it| {
                    let known = lock(&self.least).get(&it).copied();
                    let least =
                        known.map_or_else(|| least_advantage(&it, &Silent).map(|it| it.0), Ok)?;
                    lock(&self.least).insert(it, least);
                    Ok(vec![case(it, least)])
                })
            }
            Test::Dares(test) => {
                let [targets, players, steps] = self.ranges.dares;
                let range = format!("target 1..{targets}; players 2..{players}; step 1..{steps}");
                let games = iproduct!(1..=targets, 2..=players as usize, 1..=steps).collect();
                self.judge_on(claim, &range, games, |(target, players, step)| {
                    Ok(vec![test(&DaresFacts::of(Dares { target, players, step }))])
                })
            }
            Test::Candy(test) => {
                let students = self.ranges.most_students;
                if self.candy.is_empty() {
                    self.candy = play_candy(students, self.progress);
                }
                let range = format!("students 3..{students}; candies 0..3n");
                self.judge_on(claim, &range, self.candy.iter().collect(), |it| Ok(vec![test(it)]))
            }
            Test::Champions(test) => {
                let range = Selection::new(self.ranges.collectives[0], "0..n*n", "0", None);
                self.judge_on(claim, &range.to_string(), range.expand()?.collectives, |it| {
                    let dice: Vec<_> = champions(&it)?.map_ok(|best| best.die).try_collect()?;
                    Ok(vec![test(it, &dice)])
                })
            }
            Test::Collective(_) | Test::Greatest(_) => {
                let [faces, sum] = self.ranges.collectives;
                self.judge_by_sweep(claim, Selection::new(faces, sum, MIN_FACES, None))
            }
            Test::Capped(_) => {
                let [faces, sum, max_face] = self.ranges.capped;
                self.judge_by_sweep(claim, Selection::new(faces, sum, "-1..1", Some(max_face)))
            }
        }
    }

    /// One sweep rules on all the claims of its kind.
    fn judge_by_sweep(&mut self, claim: &Claim, selection: Selection) -> Result<Ruling> {
        if self.swept.iter().all(|ruling| ruling.id != claim.id) {
            self.swept.extend(sweep(selection, self.progress)?);
        }
        let ruling = self.swept.iter().find(|ruling| ruling.id == claim.id);
        Ok(ruling.expect("the ranges give every claim a case").clone())
    }

    /// Judges a claim on the cases that each of the subjects gives.
    fn judge_on<Subject: Send>(
        &self,
        claim: &Claim,
        range: &str,
        subjects: Vec<Subject>,
        cases: impl Fn(Subject) -> Result<Vec<Case>> + Sync,
    ) -> Result<Ruling> {
        let mut finding = Finding::default();
        self.progress.stage(&format!("for {}", claim.id), 0, subjects.len() as u64);
        in_order(SUBJECTS_AHEAD, subjects.into_iter(), cases, |cases| {
            cases.into_iter().for_each(|case| finding.record(case));
            self.progress.advance(1);
            Ok(())
        })?;
        Ok(Ruling::new(claim, range, finding))
    }
}

fn real_facts(collective: &Collective, die: &Die, divisor: i64) -> Result<RealFacts> {
    let faces = die.faces().iter().map(|&face| Rational64::new(face, divisor)).collect_vec();
    let min_face = Rational64::new(collective.bounds().min_face, divisor);
    let grid = Grid::real(&faces, RealBounds { min_face, max_face: None })?;
    let advantage = counter(&grid.die, grid.bounds)?.advantage;
    Ok(RealFacts { faces, min_face, advantage })
}

fn play_candy(most_students: u32, progress: &dyn Progress) -> Vec<CandyFacts> {
    let games = (3..=most_students).flat_map(|n| (0..=3 * n).map(move |c| (n, c)));
    let starts: BigUint = games.clone().map(|(n, c)| candy::starts(n as usize, c)).sum();
    progress.stage("starts", 0, starts.try_into().unwrap_or(u64::MAX));
    let play = |(n, c)| CandyFacts { n, c, periods: candy::periods(n as usize, c, progress) };
    games.map(play).collect()
}

/// Sweeps these collectives in a temporary folder, and rules on the claims about them.
fn sweep(selection: Selection, progress: &dyn Progress) -> Result<Vec<Ruling>> {
    let (range, folder) = (selection.to_string(), tempfile::tempdir().at(std::env::temp_dir())?);
    let (rows, ilp, out) = (Rows::Unbeatable, Ilp::Sample(0), Some(folder.path().into()));
    let question = SweepQuestion { selection, rows, ilp, compress: false, shard: None };
    let (method, reuse) = (Method::Auto, Vec::new());
    let request = SweepRequest { question, method, claims: None, out, reuse, fresh: false };
    let rulings = Sweep::prepare(request, progress)?.run(Duration::MAX, progress)?.rulings;
    Ok(rulings.into_iter().map(|ruling| Ruling { range: range.clone(), ..ruling }).collect())
}

//! Computes the facts that the built-in claims are judged on, over ranges chosen for them.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use num_rational::Rational64;

use crate::ask::{Grid, RealBounds, counter};
use crate::base::{Error, Progress, Result, in_order};
use crate::claims::{
    self, CandyFacts, Case, Claim, DaresFacts, DieFacts, Finding, Judge, PUBLISHED, RealFacts,
    Ruling, Test,
};
use crate::dice::{Collective, Die, Outcome, Sequence, Walk};
use crate::games::candy;
use crate::games::dares::Dares;
use crate::input::Selection;
use crate::solve::tuned::{Tuned, Want};
use crate::verify::textbook;

/// How far each kind of claim is tested.
pub(crate) struct Depth {
    /// The `--faces` and `--sum` of the collectives whose unbeatable dice are found.
    collectives: [&'static str; 2],
    /// Of those whose dice are changed one by one.
    dice: [&'static str; 2],
    /// The greatest target, players and step.
    dares: [u64; 3],
    /// The most students.
    candy: u32,
}

impl Depth {
    pub const QUICK: Self = Self {
        collectives: ["2..8", "-n..70"],
        dice: ["2..6", "-n..16"],
        dares: [100, 8, 8],
        candy: 8,
    };
    pub const DEEP: Self = Self {
        collectives: ["2..12", "-n..110"],
        dice: ["2..8", "-n..26"],
        dares: [600, 16, 16],
        candy: 10,
    };
}

const MIN_FACES: &str = "-1..2";

/// Judges the claims with these ids, or all if there are none.
pub(crate) fn judge_claims(
    ids: &[String],
    depth: &Depth,
    progress: &dyn Progress,
) -> Result<Vec<Ruling>> {
    if let Some(unknown) = ids.iter().find(|id| claims::find(id).is_none()) {
        let known = claims::all().map(|claim| claim.id).join(", ");
        return Err(Error::Input(format!("there is no claim `{unknown}`; there are {known}")));
    }
    let chosen = claims::all()
        .filter(|claim| ids.is_empty() || ids.iter().any(|id| id == claim.id))
        .collect_vec();
    let mut docket = Docket { chosen, progress, rulings: BTreeMap::new() };

    let example = |test| if let Test::Examples(test) = test { Some(test) } else { None };
    docket.hear("the dice named", example, vec![()], |(), test| Ok(test(Outcome::of)))?;

    let [faces, sum] = depth.dice;
    let selection = Selection::new(faces, sum, MIN_FACES, None);
    let (range, small) = (selection.to_string(), selection.expand()?.collectives);
    let about_a_die = |test| if let Test::Die(test) = test { Some(test) } else { None };
    docket.hear(&range, about_a_die, small.clone(), |collective, test| {
        Ok(collective
            .dice()
            .map(|die| test(&DieFacts { collective, die: &die, play: Outcome::of }))
            .collect())
    })?;

    let real = |test| if let Test::Real(test) = test { Some(test) } else { None };
    let range = format!("{range}; all divided by 1, 2 and 3");
    docket.hear(&range, real, iproduct!(small, 1..=3).collect(), |(collective, by), test| {
        collective.dice().map(|die| Ok(test(&real_facts(&collective, &die, by)?))).collect()
    })?;

    let [targets, players, steps] = depth.dares;
    let games = iproduct!(1..=targets, 2..=players as usize, 1..=steps)
        .map(|(target, players, step)| Dares { target, players, step });
    let dares = |test| if let Test::Dares(test) = test { Some(test) } else { None };
    let range = format!("target 1..{targets}; players 2..{players}; step 1..{steps}");
    docket
        .hear(&range, dares, games.collect(), |game, test| Ok(vec![test(&DaresFacts::of(game))]))?;

    docket.hear_candy(depth.candy);
    docket.hear_collectives(depth.collectives)?;
    Ok(docket
        .rulings
        .into_values()
        .map(|ruling| Ruling { must_show_refutation: true, ..ruling })
        .collect())
}

fn real_facts(collective: &Collective, die: &Die, divisor: i64) -> Result<RealFacts> {
    let faces = die.faces().iter().map(|&face| Rational64::new(face, divisor)).collect_vec();
    let min_face = Rational64::new(collective.bounds().min_face, divisor);
    let grid = Grid::real(&faces, RealBounds { min_face, max_face: None })?;
    let advantage = counter(&grid.die, grid.bounds)?.advantage;
    Ok(RealFacts { faces, min_face, advantage })
}

struct Docket<'a> {
    chosen: Vec<&'static Claim>,
    progress: &'a dyn Progress,
    rulings: BTreeMap<String, Ruling>,
}

impl Docket<'_> {
    /// Judges each chosen claim of one `kind` on the cases that every subject gives.
    fn hear<T: Copy + Sync, Subject: Copy + Send + Sync>(
        &mut self,
        range: &str,
        kind: impl Fn(Test) -> Option<T>,
        subjects: Vec<Subject>,
        cases: impl Fn(Subject, T) -> Result<Vec<Case>> + Sync,
    ) -> Result<()> {
        for (claim, test) in self.chosen.iter().filter_map(|claim| Some((claim, kind(claim.test)?)))
        {
            let mut finding = Finding::default();
            self.progress.stage(&format!("for {}", claim.id), 0, subjects.len() as u64);
            in_order(
                256,
                subjects.iter(),
                |&subject| cases(subject, test),
                |cases| {
                    self.progress.advance(1);
                    cases.into_iter().for_each(|case| finding.record(case));
                    Ok(())
                },
            )?;
            self.rulings.insert(claim.id.into(), Ruling::new(claim, range, finding));
        }
        Ok(())
    }

    /// The games are slow, so they are played once for all claims.
    fn hear_candy(&mut self, students: u32) {
        let games = (3..=students).flat_map(|n| (0..=3 * n).map(move |c| (n, c)));
        let mut facts = None;
        for claim in &self.chosen {
            let Test::Candy(test) = claim.test else { continue };
            let facts = facts.get_or_insert_with(|| {
                let starts = games
                    .clone()
                    .map(|(n, c)| candy::starts(n as usize, c))
                    .sum::<num_bigint::BigUint>();
                self.progress.stage("starts", 0, starts.try_into().unwrap_or(u64::MAX));
                games
                    .clone()
                    .map(|(n, c)| CandyFacts {
                        n,
                        c,
                        periods: candy::periods(n as usize, c, self.progress),
                    })
                    .collect_vec()
            });
            let mut finding = Finding::default();
            facts.iter().for_each(|facts| finding.record(test(facts)));
            let range = format!("students 3..{students}; candies 0..3n");
            self.rulings.insert(claim.id.into(), Ruling::new(claim, &range, finding));
        }
    }

    fn hear_collectives(&mut self, [faces, sum]: [&str; 2]) -> Result<()> {
        if !self.chosen.iter().any(|claim| matches!(claim.test, Test::Collective(_))) {
            return Ok(());
        }
        let selection = Selection::new(faces, sum, MIN_FACES, None);
        let collectives = selection.expand()?.collectives;
        let size =
            |collective: &Collective| collective.small_size().expect("these collectives are small");
        self.progress.stage("dice", 0, collectives.iter().map(size).sum());
        let mut judge = Judge::new(PUBLISHED);
        let solve = |&collective| {
            Ok((collective, unbeatable(&collective, size(&collective), self.progress)?))
        };
        in_order(64, collectives.iter(), solve, |(collective, found)| {
            let census = judge.collective(collective, Some(size(&collective)), found.into_iter());
            census.disputed().try_for_each(|(die, found)| {
                textbook::require_unbeatable_is(found, &collective, &die)
            })
        })?;
        let rulings = judge.rulings(&selection.to_string()).into_iter();
        let chosen = rulings.filter(|ruling| self.chosen.iter().any(|claim| claim.id == ruling.id));
        self.rulings.extend(chosen.map(|ruling| (ruling.id.clone(), ruling)));
        Ok(())
    }
}

/// By solving every die. Each that is found is confirmed.
fn unbeatable(
    collective: &Collective,
    size: u64,
    progress: &dyn Progress,
) -> Result<Vec<Sequence>> {
    const CHUNK: u64 = 1 << 16;
    let (frame, tuned) = (collective.frame(), Tuned::detect());
    let (mut walk, mut found) = (Walk::new(frame), Vec::new());
    for start in (0..size).step_by(CHUNK as usize) {
        let count = CHUNK.min(size - start);
        let advantages = tuned.solve(&mut walk, count as usize, Want::Advantages).advantages;
        for place in advantages.into_iter().positions(|advantage| advantage == 0) {
            let die = Walk::at(frame, start + place as u64).die();
            textbook::require_unbeatable_is(true, collective, &die)?;
            found.push(Sequence::of(&die, collective.bounds().min_face));
        }
        progress.advance(count);
    }
    Ok(found)
}

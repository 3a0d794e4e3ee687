//! Finds distinct dice of one pool that form a pattern.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use crate::base::{Error, OutputFile, Progress, Result, grouped, printable};
use crate::dice::{Die, Pattern, Pool};
use crate::solve::sat::{self, Answer, Formula, Limit};

const MAX_CLAUSES: u128 = 20_000_000;

#[derive(Default)]
pub(crate) struct FindOptions {
    pub time_limit: Option<Duration>,
    pub sat_solver: Option<PathBuf>,
    pub dimacs: Option<OutputFile>,
    /// The file for the proof, which is written only if there are no such dice.
    pub proof: Option<OutputFile>,
}

/// Returns a die for each name of the pattern, or None if the solver shows that there are none.
/// The solver's dice are scored again before they are returned.
pub(crate) fn find(
    pool: &Pool,
    pattern: &Pattern,
    options: FindOptions,
    progress: &dyn Progress,
) -> Result<Option<Vec<Die>>> {
    let limit = Limit::new(options.time_limit, progress);
    for (&place, die) in &pattern.given {
        let place = format!("--given {}", printable(&pattern.names[place]));
        require_member(pool, die).map_err(|error| error.within(&place))?;
    }
    let clauses = sat::clauses(pool, pattern);
    if clauses > MAX_CLAUSES {
        return Err(Error::Limit(format!(
            "the formula for {pool} would have about {} clauses, and the limit is {}; \
             a lower --max-face makes it smaller",
            grouped(clauses),
            grouped(MAX_CLAUSES)
        )));
    }
    // No time at all is the way to ask for the formula alone.
    let unlimited = Limit::new(None, progress);
    let only_writes = options.dimacs.is_some() && options.time_limit == Some(Duration::ZERO);
    let formula_limit = if only_writes { &unlimited } else { &limit };
    let (own_pool, own_pattern) = (*pool, pattern.clone());
    let formula = formula_limit.run(move || Arc::new(Formula::new(&own_pool, &own_pattern)))?;
    if let Some(file) = options.dimacs {
        formula.save(file.draft(), file.path(), formula_limit)?;
        file.finish()?;
    }
    match sat::solve(&formula, options.sat_solver.as_deref(), options.proof.as_ref(), &limit)? {
        Answer::Unsatisfiable => {
            if let Some(proof) = options.proof {
                proof.finish()?;
            }
            Ok(None)
        }
        Answer::Satisfiable(values) => {
            let dice = formula.decode(&values);
            if !dice.iter().all(|die| pool.contains(die)) || !pattern.is_met_by(&dice) {
                return Err(Error::WrongAnswer(format!(
                    "{} do not form the pattern in {pool}",
                    dice.iter().join(", ")
                )));
            }
            Ok(Some(dice))
        }
    }
}

fn require_member(pool: &Pool, die: &Die) -> Result<()> {
    if pool.contains(die) {
        return Ok(());
    }
    let (faces, sum) = (die.faces().len(), die.sum());
    let mut cause = format!("{die}, with {faces} faces and sum {sum}, is not in {pool}");
    if faces == pool.faces() && pool.sum().is_some_and(|common| common != sum) {
        cause += "; for dice of different sums, give --sum any and a --max-face";
    }
    Err(Error::Input(cause))
}

#[cfg(test)]
mod tests {
    use itertools::{iproduct, repeat_n};
    use proptest::prelude::*;

    use super::*;
    use crate::base::Silent;
    use crate::dice::testing::{collective_within, seeded};
    use crate::dice::{Bounds, Collective};

    /// Builds a pattern from a sign, or none, for each pair. `A=A` names a die that has no sign.
    fn pattern(dice: u8, signs: &[&str]) -> Pattern {
        let names = (0..dice).map(|die| char::from(b'A' + die));
        let pairs =
            names.clone().tuple_combinations().zip(signs).filter(|(_, sign)| !sign.is_empty());
        let stated = pairs.map(|((one, other), sign)| format!("{one}{sign}{other}"));
        Pattern::parse(&stated.chain(names.map(|name| format!("{name}={name}"))).join(",")).unwrap()
    }

    /// Asserts that `find` agrees with brute force, and returns whether the dice exist.
    fn checked_find(pool: Pool, pattern: &Pattern) -> bool {
        let choices = |place| match pattern.given.get(&place) {
            Some(die) => vec![die.clone()],
            None => pool.dice(),
        };
        let mut all = (0..pattern.names.len()).map(choices).multi_cartesian_product();
        let exist = all.any(|dice| pattern.is_met_by(&dice));
        let found = find(&pool, pattern, FindOptions::default(), &Silent).unwrap();
        assert_eq!(found.is_some(), exist, "{pattern:?} in {pool}");
        exist
    }

    fn assert_both_occur_more_than(times: usize, answers: &[bool]) {
        let found = answers.iter().filter(|&&found| found).count();
        assert!(found > times && answers.len() - found > times);
    }

    #[test]
    fn every_pattern_of_three_dice_agrees_with_brute_force() {
        let shapes = [
            (2, 5, 0, None),
            (3, 3, 0, None),
            (3, 6, 0, None),
            (3, 4, -1, Some(3)),
            (4, 10, 1, Some(4)),
            (5, 7, 0, None),
            (3, 0, 0, None),
        ];
        let all = repeat_n([">", "=", "<", ""], 3).multi_cartesian_product();
        let mut answers = Vec::new();
        for ((faces, sum, min_face, max_face), signs) in iproduct!(shapes, all) {
            let collective = Collective::new(faces, sum, Bounds { min_face, max_face }).unwrap();
            answers.push(checked_find(Pool::OneSum(collective), &pattern(3, &signs)));
        }
        assert_both_occur_more_than(100, &answers);
    }

    #[test]
    fn random_patterns_of_four_and_five_dice_agree_with_brute_force() {
        let signs = prop::collection::vec(prop::sample::select(vec![">", "=", "<", "", ""]), 10);
        let small = collective_within(3..=5, 5..=9)
            .prop_filter("", |collective| collective.small_size() <= Some(11));
        let answers = std::cell::RefCell::new(Vec::new());
        proptest!(seeded(200), |(collective in small, dice in 4..=5_u8, signs in signs)| {
            answers.borrow_mut().push(checked_find(Pool::OneSum(collective), &pattern(dice, &signs)));
        });
        assert_both_occur_more_than(30, &answers.take());
    }

    #[test]
    fn every_pattern_of_three_dice_of_any_sum_agrees_with_brute_force() {
        let shapes = [(2, 1, 1), (2, 0, 1), (2, -1, 1), (3, 0, 1), (3, 1, 4), (3, 1, 5), (4, 0, 2)];
        let all = repeat_n([">", "=", "<", ""], 3).multi_cartesian_product();
        let mut answers = Vec::new();
        for ((faces, min_face, max_face), signs) in iproduct!(shapes, all) {
            let pool = Pool::AnySum { faces, min_face, max_face };
            answers.push(checked_find(pool, &pattern(3, &signs)));
        }
        assert_both_occur_more_than(100, &answers);
    }

    /// Cycles, and patterns with few signs, have the symmetries that a given die must spoil.
    #[test]
    fn patterns_with_given_dice_agree_with_brute_force() {
        let any_sum = (2..=3_usize, -2..2_i64, 1..=3_i64).prop_map(|(faces, min_face, span)| {
            Pool::AnySum { faces, min_face, max_face: min_face + span }
        });
        let pools = prop_oneof![any_sum, collective_within(3..=5, 5..=9).prop_map(Pool::OneSum)];
        let signs = prop::collection::vec(prop::sample::select(vec![">", "=", "<", "", "", ""]), 6);
        let patterns = prop_oneof![
            3 => (3..=4_u8, signs).prop_map(|(dice, signs)| pattern(dice, &signs)),
            1 => (3..=4_usize).prop_map(|dice| Pattern::cycle(dice).unwrap()),
        ];
        let picks = prop::collection::vec(any::<[prop::sample::Index; 2]>(), 1..=3);
        let answers = std::cell::RefCell::new(Vec::new());
        proptest!(seeded(1000), |(pool in pools, mut pattern in patterns, picks in picks)| {
            for [name, die] in picks {
                let name = name.get(&pattern.names).clone();
                // A name or a die that was picked before is refused, and changes nothing.
                let _ = pattern.give(&name, die.get(&pool.dice()).clone());
            }
            answers.borrow_mut().push(checked_find(pool, &pattern));
        });
        assert_both_occur_more_than(200, &answers.take());
    }

    #[test]
    fn a_pattern_that_contradicts_itself_has_no_dice() {
        let collective = Collective::new(4, 7, Bounds::default()).unwrap();
        for text in ["A>A", "A>B,B>A", "A>B,A=B"] {
            assert!(!checked_find(Pool::OneSum(collective), &Pattern::parse(text).unwrap()));
        }
    }
}

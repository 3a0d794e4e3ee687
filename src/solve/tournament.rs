//! Every die against every other.

use fearless_simd::{Level, dispatch};
use itertools::Itertools;
use rayon::prelude::*;

use crate::base::Progress;
use crate::dice::Outcome;

/// When one die counts as beating another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Rule {
    /// It wins more pairs of faces than it loses.
    #[default]
    Margin,
    /// It wins more than half of all pairs.
    Majority,
}

pub(crate) struct Tournament(pub Vec<Standing>);

/// One die's results.
pub(crate) struct Standing {
    pub beats: Set,
    pub beaten_by: Set,
    pub total_score: i64,
}

/// Dice by their places.
pub(crate) struct Set(Vec<u64>);

/// Triples are unordered. A transitive one has no tie and is not cyclic.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub decided_pairs: u64,
    pub tied_pairs: u64,
    pub cyclic_triples: u64,
    pub transitive_triples: u64,
}

impl Set {
    pub fn contains(&self, die: usize) -> bool {
        self.0[die / 64] >> (die % 64) & 1 == 1
    }

    pub fn count(&self) -> u64 {
        self.shared_with(self)
    }

    #[inline(always)]
    fn shared_with(&self, other: &Self) -> u64 {
        self.0
            .iter()
            .zip(&other.0)
            .fold(0, |count, (own, other)| count.wrapping_add((own & other).count_ones().into()))
    }
}

impl Tournament {
    /// The faces of each die are ascending. Only their order matters, so they are replaced by ranks.
    pub fn play<T: Ord>(dice: &[impl AsRef<[T]>], rule: Rule, progress: &dyn Progress) -> Self {
        let values = dice.iter().flat_map(AsRef::as_ref).sorted().dedup().collect_vec();
        let rank = |face| values.partition_point(|&other| other < face);
        let dice = dice.iter().map(|die| die.as_ref().iter().map(rank).collect_vec()).collect_vec();
        let values = values.len();
        progress.stage("dice", 0, dice.len() as u64);
        let standing = |die: &Vec<usize>| {
            let under = |value| die.partition_point(|&face| face < value) as i64;
            let by_face = (0..values)
                .map(|value| (die.len() as i64 - under(value + 1), under(value)))
                .collect_vec();
            let nobody = || Set(vec![0; dice.len().div_ceil(64)]);
            let mut standing = Standing { beats: nobody(), beaten_by: nobody(), total_score: 0 };
            for (place, other) in dice.iter().enumerate() {
                let (wins, losses) = other.iter().fold((0, 0), |(wins, losses), &face| {
                    (wins + by_face[face].0, losses + by_face[face].1)
                });
                let outcome = Outcome {
                    wins,
                    losses,
                    ties: (die.len() * other.len()) as i64 - wins - losses,
                };
                let lead = if rule == Rule::Majority { outcome.ties } else { 0 };
                standing.beats.0[place / 64] |= u64::from(outcome.score() > lead) << (place % 64);
                standing.beaten_by.0[place / 64] |=
                    u64::from(-outcome.score() > lead) << (place % 64);
                standing.total_score += outcome.score();
            }
            progress.advance(1);
            standing
        };
        Self(dice.par_iter().map(standing).collect())
    }

    /// Only the tied pairs need looking at. Two dice beaten by a third make a transitive triple
    /// unless they tie. A path A → B → C lies in a cyclic triple, which has three, or in a
    /// transitive one, which has one, unless A and C tie.
    pub fn counts(&self, progress: &dyn Progress) -> Counts {
        progress.stage("dice", 0, self.0.len() as u64);
        let around = |(place, die): (usize, &Standing)| {
            let (wins, losses) = (die.beats.count(), die.beaten_by.count());
            let (mut tied, mut tied_forks, mut tied_paths) = (0, 0, 0);
            dispatch!(Level::new(), _ => for (earlier, other) in self.0[..place].iter().enumerate() {
                if !die.beats.contains(earlier) && !die.beaten_by.contains(earlier) {
                    tied += 1;
                    tied_forks += die.beaten_by.shared_with(&other.beaten_by);
                    tied_paths += die.beats.shared_with(&other.beaten_by) + other.beats.shared_with(&die.beaten_by);
                }
            });
            progress.advance(1);
            [wins, tied, wins * wins.saturating_sub(1) / 2, tied_forks, wins * losses, tied_paths]
        };
        let add =
            |one: [u64; 6], other: [u64; 6]| std::array::from_fn(|index| one[index] + other[index]);
        let [decided_pairs, tied_pairs, forks, tied_forks, paths, tied_paths] =
            self.0.par_iter().enumerate().map(around).reduce(|| [0; 6], add);
        let transitive_triples = forks - tied_forks;
        Counts {
            decided_pairs,
            tied_pairs,
            cyclic_triples: (paths - tied_paths - transitive_triples) / 3,
            transitive_triples,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::Silent;
    use crate::dice::testing::{pair_by_pair, seeded};

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn the_counts_and_standings_equal_brute_force(
            dice in prop::collection::vec(prop::collection::vec(-3..6_i64, 2..6), 1..80),
            rule in prop_oneof![Just(Rule::Margin), Just(Rule::Majority)],
        ) {
            let dice = dice.into_iter().map(|die| die.into_iter().sorted().collect_vec()).collect_vec();
            let beats = dice.iter().map(|one| dice.iter().map(|other| match (rule, pair_by_pair(one, other)) {
                (Rule::Margin, it) => it.wins > it.losses,
                (Rule::Majority, it) => 2 * it.wins > (one.len() * other.len()) as i64,
            }).collect_vec()).collect_vec();
            let decided = |a: usize, b: usize| beats[a][b] || beats[b][a];
            let mut expected = Counts::default();
            for (a, b) in (0..dice.len()).tuple_combinations() {
                *if decided(a, b) { &mut expected.decided_pairs } else { &mut expected.tied_pairs } += 1;
                for c in (b + 1..dice.len()).filter(|&c| decided(a, b) && decided(b, c) && decided(c, a)) {
                    let cyclic = beats[a][b] == beats[b][c] && beats[b][c] == beats[c][a];
                    *if cyclic { &mut expected.cyclic_triples } else { &mut expected.transitive_triples } += 1;
                }
            }
            let tournament = Tournament::play(&dice, rule, &Silent);
            prop_assert_eq!(tournament.counts(&Silent), expected);
            for ((standing, die), beats) in tournament.0.iter().zip(&dice).zip(&beats) {
                prop_assert_eq!(standing.total_score, dice.iter().map(|other| pair_by_pair(die, other).score()).sum::<i64>());
                prop_assert!((0..dice.len()).all(|other| standing.beats.contains(other) == beats[other]));
            }
        }
    }
}

//! Plays every die against every other, and counts the pairs and triples of each kind.

use fearless_simd::dispatch;
use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Signed;
use rayon::prelude::*;

use super::dice_set::DiceSet;
use super::lanes;
use super::rolls::Rolled;
use crate::base::Progress;

/// The pairs and triples that have one die in them.
pub(crate) struct Around {
    /// Its ties with other dice.
    pub ties: u64,
    pub cyclic_triples: u64,
    /// The triples without a tie.
    pub decided_triples: u64,
}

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
    pub beats: DiceSet,
    pub beaten_by: DiceSet,
    pub total_score: BigInt,
}

/// The number of unordered pairs and triples of each kind. A transitive triple has no tie and is
/// not cyclic.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub decided_pairs: u64,
    pub tied_pairs: u64,
    pub cyclic_triples: u64,
    pub transitive_triples: u64,
}

/// What some of the dice contribute to [`Counts`]. A fork is a die with two that it beats, and a
/// path is A → B → C. Either is tied if its two ends tie.
#[derive(Default)]
struct Contribution {
    decided_pairs: u64,
    tied_pairs: u64,
    forks: u64,
    tied_forks: u64,
    paths: u64,
    tied_paths: u64,
}

impl Contribution {
    fn plus(self, other: Self) -> Self {
        Self {
            decided_pairs: self.decided_pairs + other.decided_pairs,
            tied_pairs: self.tied_pairs + other.tied_pairs,
            forks: self.forks + other.forks,
            tied_forks: self.tied_forks + other.tied_forks,
            paths: self.paths + other.paths,
            tied_paths: self.tied_paths + other.tied_paths,
        }
    }
}

impl Standing {
    /// Plays `die` against all `dice`. Their faces are ranks below `ranks`.
    fn of(die: &[usize], dice: &[Vec<usize>], ranks: usize, rule: Rule) -> Self {
        let under = |rank| die.partition_point(|&face| face < rank) as i64;
        // These are the die's wins and losses against one face of each rank.
        let by_face =
            (0..ranks).map(|rank| (die.len() as i64 - under(rank + 1), under(rank))).collect_vec();
        let outcome = |other: &Vec<usize>| {
            let (mut wins, mut losses) = (0, 0);
            for &face in other {
                wins += by_face[face].0;
                losses += by_face[face].1;
            }
            [wins, (die.len() * other.len()) as i64 - wins - losses, losses]
        };
        Self::after(dice.iter().map(outcome), rule)
    }

    /// The standing after these wins, ties and losses against each die.
    fn after<T: Signed + Ord + Into<BigInt>>(
        games: impl ExactSizeIterator<Item = [T; 3]>,
        rule: Rule,
    ) -> Self {
        let (mut beats, mut beaten_by) = (DiceSet::empty(games.len()), DiceSet::empty(games.len()));
        let mut total_score = T::zero();
        for (place, [wins, ties, losses]) in games.enumerate() {
            let score = wins - losses;
            let is_decided = rule == Rule::Margin || score.abs() > ties;
            beats.insert_if(place, is_decided & score.is_positive());
            beaten_by.insert_if(place, is_decided & score.is_negative());
            total_score = total_score + score;
        }
        Self { beats, beaten_by, total_score: total_score.into() }
    }
}

impl Tournament {
    /// Plays dice whose faces are ascending. Only the order of the faces matters, so they are
    /// replaced by ranks.
    pub fn play<T: Ord>(dice: &[impl AsRef<[T]>], rule: Rule, progress: &dyn Progress) -> Self {
        let values = dice.iter().flat_map(AsRef::as_ref).sorted().dedup().collect_vec();
        let rank = |face| values.partition_point(|&other| other < face);
        let dice = dice.iter().map(|die| die.as_ref().iter().map(rank).collect_vec()).collect_vec();
        let ranks = values.len();
        progress.stage("dice", 0, dice.len() as u64);
        let standings = dice.par_iter().map(|die| Standing::of(die, &dice, ranks, rule));
        Self(standings.inspect(|_| progress.advance(1)).collect())
    }

    pub fn of_rolled(dice: &[Rolled], rule: Rule, progress: &dyn Progress) -> Self {
        progress.stage("dice", 0, dice.len() as u64);
        let standing = |die: &Rolled| Standing::after(dice.iter().map(|it| die.against(it)), rule);
        Self(dice.par_iter().map(standing).inspect(|_| progress.advance(1)).collect())
    }

    /// Counts the pairs and triples, for which only the tied pairs need looking at.
    ///
    /// Two dice beaten by a third make a transitive triple unless they tie. A path A → B → C lies
    /// in a cyclic triple, which has three, or in a transitive one, which has one, unless A and C
    /// tie.
    pub fn counts(&self, progress: &dyn Progress) -> Counts {
        progress.stage("dice", 0, self.0.len() as u64);
        let tallies = (0..self.0.len()).into_par_iter().map(|place| self.tally(place));
        let all = tallies
            .inspect(|_| progress.advance(1))
            .reduce(Contribution::default, Contribution::plus);
        let transitive_triples = all.forks - all.tied_forks;
        Counts {
            decided_pairs: all.decided_pairs,
            tied_pairs: all.tied_pairs,
            cyclic_triples: (all.paths - all.tied_paths - transitive_triples) / 3,
            transitive_triples,
        }
    }

    /// The cyclic triples whose earliest die is `first`, in lexicographic order. Each die beats the
    /// next.
    pub fn cycles_from(&self, first: usize) -> impl Iterator<Item = [usize; 3]> {
        let Standing { beats, beaten_by, .. } = &self.0[first];
        beats.shared_from(beats, first + 1).flat_map(move |second| {
            let thirds = self.0[second].beats.shared_from(beaten_by, first + 1);
            thirds.map(move |third| [first, second, third])
        })
    }

    pub fn around(&self, place: usize) -> Around {
        let die = &self.0[place];
        let decided = die.beats.or(&die.beaten_by);
        let (mut cyclic_triples, mut decided_triples) = (0, 0);
        dispatch!(lanes::detect(), _ => for other in decided.iter() {
            let Standing { beats, beaten_by, .. } = &self.0[other];
            if beats.contains(place) {
                cyclic_triples += die.beats.shared_with(beaten_by);
            }
            decided_triples += decided.shared_with(beats);
        });
        let ties = self.0.len() as u64 - 1 - decided.count();
        Around { ties, cyclic_triples, decided_triples }
    }

    /// Counts the wins of one die, the forks and paths around it, and its ties with earlier dice.
    fn tally(&self, place: usize) -> Contribution {
        let die = &self.0[place];
        let (wins, losses) = (die.beats.count(), die.beaten_by.count());
        let (mut tied_pairs, mut tied_forks, mut tied_paths) = (0, 0, 0);
        dispatch!(lanes::detect(), _ => for (earlier, other) in self.0[..place].iter().enumerate() {
            if !die.beats.contains(earlier) && !die.beaten_by.contains(earlier) {
                tied_pairs += 1;
                tied_forks += die.beaten_by.shared_with(&other.beaten_by);
                tied_paths += die.beats.shared_with(&other.beaten_by)
                    + other.beats.shared_with(&die.beaten_by);
            }
        });
        let forks = wins * wins.saturating_sub(1) / 2;
        Contribution {
            decided_pairs: wins,
            tied_pairs,
            forks,
            tied_forks,
            paths: wins * losses,
            tied_paths,
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;
    use proptest::prelude::*;

    use super::*;
    use crate::base::Silent;
    use crate::dice::testing::{pair_by_pair, seeded};

    fn beats(rule: Rule, one: &[i64], other: &[i64]) -> bool {
        let outcome = pair_by_pair(one, other);
        match rule {
            Rule::Margin => outcome.wins > outcome.losses,
            Rule::Majority => 2 * outcome.wins > (one.len() * other.len()) as i64,
        }
    }

    fn counts_by_brute_force(beats: &[Vec<bool>]) -> Counts {
        let decided = |a: usize, b: usize| beats[a][b] || beats[b][a];
        let mut counts = Counts::default();
        for (a, b) in (0..beats.len()).tuple_combinations() {
            if !decided(a, b) {
                counts.tied_pairs += 1;
                continue;
            }
            counts.decided_pairs += 1;
            for c in (b + 1..beats.len()).filter(|&c| decided(b, c) && decided(c, a)) {
                if beats[a][b] == beats[b][c] && beats[b][c] == beats[c][a] {
                    counts.cyclic_triples += 1;
                } else {
                    counts.transitive_triples += 1;
                }
            }
        }
        counts
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn the_counts_cycles_and_standings_equal_brute_force(
            mut dice in prop::collection::vec(prop::collection::vec(-3..6_i64, 2..6), 1..80),
            rule in prop_oneof![Just(Rule::Margin), Just(Rule::Majority)],
        ) {
            for die in &mut dice {
                die.sort_unstable();
            }
            let table = dice
                .iter()
                .map(|one| dice.iter().map(|other| beats(rule, one, other)).collect_vec())
                .collect_vec();
            let tournament = Tournament::play(&dice, rule, &Silent);
            prop_assert_eq!(tournament.counts(&Silent), counts_by_brute_force(&table));
            for a in 0..dice.len() {
                let cycles = iproduct!(a + 1..dice.len(), a + 1..dice.len())
                    .filter(|&(b, c)| table[a][b] && table[b][c] && table[c][a])
                    .map(|(b, c)| [a, b, c]);
                prop_assert_eq!(tournament.cycles_from(a).collect_vec(), cycles.collect_vec());
            }
            for ((standing, die), row) in tournament.0.iter().zip(&dice).zip(&table) {
                let scores = dice.iter().map(|other| pair_by_pair(die, other).score());
                prop_assert_eq!(&standing.total_score, &scores.sum::<i64>().into());
                for (other, &expected) in row.iter().enumerate() {
                    prop_assert_eq!(standing.beats.contains(other), expected);
                }
            }
        }
    }
}

//! Plays every die against every other, and counts the pairs and triples of each kind.

use std::iter::repeat;
use std::ops::Range;

use fearless_simd::dispatch;
use itertools::Itertools;
use num_bigint::BigInt;
use num_traits::Signed;

use super::dice_set::DiceSet;
use super::lanes;
use super::rolls::Rolled;
use crate::base::{Progress, map_in_parallel};

/// The pairs and triples that have one die in them.
pub struct Around {
    /// Its ties with other dice.
    pub ties: u64,
    pub cyclic_triples: u64,
    /// The triples without a tie.
    pub decided_triples: u64,
}

/// When one die counts as beating another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Rule {
    /// It wins more pairs of faces than it loses.
    #[default]
    Margin,
    /// It wins more than half of all pairs.
    Majority,
}

pub struct Tournament(pub Vec<Standing>);

/// One die's results.
pub struct Standing {
    pub beats: DiceSet,
    pub beaten_by: DiceSet,
    pub total_score: BigInt,
}

/// The number of unordered pairs and triples of each kind. A transitive triple has no tie and is
/// not cyclic.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub decided_pairs: u64,
    pub tied_pairs: u64,
    pub cyclic_triples: u64,
    pub transitive_triples: u64,
}

/// What one die contributes to [`Counts`]. A fork is a die with two that it beats, and a
/// path is A → B → C. Either is tied if its two ends tie.
struct Contribution {
    decided_pairs: u64,
    tied_pairs: u64,
    forks: u64,
    tied_forks: u64,
    paths: u64,
    tied_paths: u64,
}

impl Standing {
    /// Plays one die against all, whose numbers of faces are `sizes`. `owners` has the die of each
    /// face, in ascending order of the faces, and each face of `die` equals a run of those. Between
    /// the ends of these runs, every face fares alike.
    fn of(die: &[Range<usize>], owners: &[u32], sizes: &[i64], rule: Rule) -> Self {
        let mut games = vec![[0_i64; 2]; sizes.len()];
        let mut meet = |run: Range<usize>, wins: i64, losses: i64| {
            for &owner in &owners[run] {
                // Neither total exceeds the pairs of faces.
                let game = &mut games[owner as usize];
                *game = [game[0].wrapping_add(wins), game[1].wrapping_add(losses)];
            }
        };
        let (size, mut below, mut met) = (die.len() as i64, 0, 0);
        for (copies, equal) in die.iter().dedup_with_count() {
            meet(met..equal.start, size - below, below);
            meet(equal.clone(), size - below - copies as i64, below);
            (below, met) = (below + copies as i64, equal.end);
        }
        meet(met..owners.len(), 0, size);
        let outcome = |([won, lost], n): ([i64; 2], &i64)| [won, size * n - won - lost, lost];
        Self::after(games.into_iter().zip(sizes).map(outcome), rule)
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
    /// Only the order of the faces matters, so they are sorted once, all together. Each die then
    /// takes one step for each of them.
    pub fn play<T: Ord>(dice: &[impl AsRef<[T]>], rule: Rule, progress: &dyn Progress) -> Self {
        let sizes = dice.iter().map(|die| die.as_ref().len() as i64).collect_vec();
        let owned = dice.iter().zip(0..).flat_map(|(die, at)| die.as_ref().iter().zip(repeat(at)));
        let faces = owned.sorted_by_key(|&(face, _)| face).collect_vec();
        let (mut owners, mut runs) = (Vec::new(), vec![Vec::new(); dice.len()]);
        for equal in faces.chunk_by(|one, other| one.0 == other.0) {
            let run = owners.len()..owners.len() + equal.len();
            for &(_, owner) in equal {
                owners.push(owner);
                runs[owner as usize].push(run.clone());
            }
        }
        Self(for_each_die(dice.len(), progress, |die| {
            Standing::of(&runs[die], &owners, &sizes, rule)
        }))
    }

    pub fn of_rolled(dice: &[Rolled], rule: Rule, progress: &dyn Progress) -> Self {
        let games = |die: usize| dice.iter().map(move |other| dice[die].against(other));
        Self(for_each_die(dice.len(), progress, |die| Standing::after(games(die), rule)))
    }

    /// Counts the pairs and triples, for which only the tied pairs need looking at.
    ///
    /// Two dice beaten by a third make a transitive triple unless they tie. A path A → B → C lies
    /// in a cyclic triple, which has three, or in a transitive one, which has one, unless A and C
    /// tie.
    pub fn counts(&self, progress: &dyn Progress) -> Counts {
        let tallies = for_each_die(self.0.len(), progress, |die| self.tally(die));
        let total = |count: fn(&Contribution) -> u64| tallies.iter().map(count).sum::<u64>();
        let (decided_pairs, tied_pairs) = (total(|it| it.decided_pairs), total(|it| it.tied_pairs));
        let transitive_triples = total(|it| it.forks) - total(|it| it.tied_forks);
        let cyclic_triples =
            (total(|it| it.paths) - total(|it| it.tied_paths) - transitive_triples) / 3;
        Counts { decided_pairs, tied_pairs, cyclic_triples, transitive_triples }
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
        let (forks, paths) = (wins * wins.saturating_sub(1) / 2, wins * losses);
        Contribution { decided_pairs: wins, tied_pairs, forks, tied_forks, paths, tied_paths }
    }
}

/// Does the `work` for each of so many dice, on all threads.
fn for_each_die<T: Send>(
    dice: usize,
    progress: &dyn Progress,
    work: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    progress.stage("dice", 0, dice as u64);
    map_in_parallel(dice, |die| {
        let result = work(die);
        progress.advance(1);
        result
    })
}

//! What a sample says of its collective, with standard errors. The arithmetic is exact.
//!
//! A share of pairs or of triples is a ratio of two sums X and Y over tuples of dice. Tuples that
//! have a die in common are not independent, but disjoint ones are. So if S adds up the products
//! x·y of the tuples that overlap, XY − S adds up those of the disjoint ones, which estimates
//! E[X]·E[Y] without bias, and with that the covariance. Unlike the jackknife, this is right too
//! where all dice are about equally strong.

use num_bigint::BigInt;
use num_integer::binomial;
use num_rational::BigRational;
use num_traits::{One, Zero};
use rayon::prelude::*;

use super::sample::Sample;
use crate::base::{Progress, Result, Silent};
use crate::dice::{Die, Moments};
use crate::solve::tournament::{Rule, Tournament};
use crate::verify::textbook;

/// The dice play each other in groups of at most this many, so that time grows linearly.
const MAX_GROUP: u64 = 2000;

pub(crate) struct Estimates {
    pub advantages: Moments,
    /// The tied pairs among all pairs.
    pub tied: Proportion,
    /// The cyclic triples among those without a tie.
    pub cyclic: Proportion,
}

/// Estimates from the first so many `dice` of the sample, and advances once for each.
pub(crate) fn estimate(sample: &Sample, dice: u64, progress: &dyn Progress) -> Result<Estimates> {
    let [tied, cyclic] = Default::default();
    let mut estimates = Estimates { advantages: Moments::default(), tied, cyclic };
    let solve = |number| {
        let die = sample.die(number)?;
        let advantage = textbook::advantage(&sample.collective, &die);
        progress.advance(1);
        Ok((die, advantage as u32))
    };
    let groups = dice.div_ceil(MAX_GROUP);
    for group in 0..groups {
        let numbers = (group * dice / groups..(group + 1) * dice / groups).into_par_iter();
        let (dice, advantages): (Vec<Die>, Vec<u32>) = numbers.map(solve).collect::<Result<_>>()?;
        advantages.into_iter().for_each(|advantage| estimates.advantages.count(advantage, 1));
        let faces: Vec<_> = dice.iter().map(Die::faces).collect();
        estimates.add_games(&Tournament::play(&faces, Rule::Margin, &Silent), dice.len());
    }
    Ok(estimates)
}

impl Estimates {
    /// The products of overlapping tuples are found by inclusion and exclusion, from the tuples
    /// around each die, and around each pair.
    fn add_games(&mut self, tournament: &Tournament, dice: usize) {
        let around = |die| {
            let triples = tournament.triples_around(die);
            let (cyclic, decided) = triples.iter().fold((0, 0), |(x, y), it| (x + it.0, y + it.1));
            let ties = dice - 1 - triples.len();
            let pairs = Sums::of(ties as i128, dice as i128 - 1);
            let around_pairs = triples.iter().map(|&(x, y)| Sums::of(x.into(), y.into()));
            let around_pairs = around_pairs.fold(Sums::default(), Sums::plus);
            [pairs, Sums::of((cyclic / 2).into(), (decided / 2).into()), around_pairs]
        };
        let add = |one: [Sums; 3], other: [Sums; 3]| [0, 1, 2].map(|at| one[at].plus(other[at]));
        let [pairs, triples, around_pairs] =
            (0..dice).into_par_iter().map(around).reduce(Default::default, add);

        // Each x and y is 0 or 1, and x ≤ y. So a single tuple's products are x, x and y.
        let (x, y) = (pairs.x / 2, pairs.y / 2);
        let overlaps = [0, 1, 2].map(|at| pairs.products[at] - [x, x, y][at]);
        self.tied.add(dice, 2, Sums { x, y, products: overlaps });
        let (x, y) = (triples.x / 3, triples.y / 3);
        let overlaps = [0, 1, 2]
            .map(|at| triples.products[at] - around_pairs.products[at] / 2 + [x, x, y][at]);
        self.cyclic.add(dice, 3, Sums { x, y, products: overlaps });
    }
}

/// Sums of x and y, and of x·x, x·y and y·y.
#[derive(Clone, Copy, Default)]
struct Sums {
    x: i128,
    y: i128,
    products: [i128; 3],
}

impl Sums {
    fn of(x: i128, y: i128) -> Self {
        Self { x, y, products: [x * x, x * y, y * y] }
    }

    fn plus(self, other: Self) -> Self {
        let products = [0, 1, 2].map(|at| self.products[at] + other.products[at]);
        Self { x: self.x + other.x, y: self.y + other.y, products }
    }
}

/// So many `hits` among so many `cases`.
#[derive(Default)]
pub(crate) struct Proportion {
    pub hits: u128,
    pub cases: u128,
    /// The covariances of hits and hits, hits and cases, and cases and cases.
    covariances: Option<[BigRational; 3]>,
}

impl Proportion {
    /// Adds the tuples of this `size` in a group of `dice`, with the products of those that overlap.
    fn add(&mut self, dice: usize, size: usize, overlaps: Sums) {
        self.hits += overlaps.x as u128;
        self.cases += overlaps.y as u128;
        if dice < 2 * size {
            return;
        }
        let [all, disjoint] = [dice, dice - size].map(|dice| binomial(dice as i128, size as i128));
        let products = Sums::of(overlaps.x, overlaps.y).products;
        for (at, covariance) in self.covariances.get_or_insert_default().iter_mut().enumerate() {
            let of_means = (products[at] - overlaps.products[at]) * all;
            *covariance +=
                BigRational::new((products[at] * disjoint - of_means).into(), disjoint.into());
        }
    }

    /// The square of the standard error. It is taken to be no less than for independent cases, nor
    /// less than that of a single hit.
    pub fn variance(&self) -> Option<BigRational> {
        let [hits, both, cases] = self.covariances.as_ref().filter(|_| !self.cases.is_zero())?;
        let count = BigInt::from(self.cases);
        let share = BigRational::new(self.hits.into(), count.clone());
        let of_residuals = hits - &share * both * BigInt::from(2) + &share * &share * cases;
        let if_independent = (BigRational::one() - &share) * BigInt::from(self.hits);
        Some(of_residuals.max(if_independent).max(BigRational::one()) / count.pow(2))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use num_traits::ToPrimitive;

    use super::*;
    use crate::dice::{Bounds, Collective};
    use crate::solve::sample::Model;

    const SEEDS: u64 = 200;
    const DICE: u64 = 120;

    /// The mean advantage, and the chances of a tie and of a cycle among independent dice.
    fn exact_values(collective: &Collective) -> [f64; 3] {
        let dice = collective.dice().collect_vec();
        let total: i64 = dice.iter().map(|die| textbook::advantage(collective, die)).sum();
        let faces = dice.iter().map(Die::faces).collect_vec();
        let counts = Tournament::play(&faces, Rule::Margin, &Silent).counts(&Silent);
        let (size, cyclic) = (dice.len() as f64, counts.cyclic_triples as f64);
        let tied = (2.0 * counts.tied_pairs as f64 + size) / size.powi(2);
        [total as f64 / size, tied, cyclic / (cyclic + counts.transitive_triples as f64)]
    }

    /// Each estimate with its variance. The last variance forgets that triples share dice.
    fn estimated(collective: Collective, seed: u64) -> [(f64, f64); 4] {
        let sample = Sample::new(collective, Model::Multiset, seed).unwrap();
        let Estimates { advantages, tied, cyclic } = estimate(&sample, DICE, &Silent).unwrap();
        let [total, scatter] =
            [advantages.total.clone(), advantages.scatter()].map(|it| it.to_f64());
        let (dice, triples) = (DICE as f64, cyclic.cases as f64);
        let [tied, cyclic] = [tied, cyclic]
            .map(|it| (it.hits as f64 / it.cases as f64, it.variance().unwrap().to_f64().unwrap()));
        let mean = (total.unwrap() / dice, scatter.unwrap() / dice.powi(2) / (dice - 1.0));
        [mean, tied, cyclic, (cyclic.0, cyclic.0 * (1.0 - cyclic.0) / triples)]
    }

    #[test]
    fn about_95_percent_of_estimates_lie_within_two_errors() {
        for (faces, sum, min_face, max_face) in [(7, 28, 0, None), (10, 55, 1, Some(10))] {
            let collective = Collective::new(faces, sum, Bounds { min_face, max_face }).unwrap();
            let exact = exact_values(&collective);
            let all = (0..SEEDS).map(|seed| estimated(collective, seed)).collect_vec();
            let is_calibrated = [(0, 0), (1, 1), (2, 2), (3, 2)].map(|(estimate, value)| {
                let misses = all.iter().map(|it| (it[estimate].0 - exact[value], it[estimate].1));
                let within =
                    misses.filter(|(miss, variance)| miss * miss <= 4.0 * variance).count();
                println!("{collective}: {within} of {SEEDS} for estimate {estimate}");
                (181..=198).contains(&within)
            });
            assert_eq!(is_calibrated, [true, true, true, false], "{collective}");
        }
    }
}

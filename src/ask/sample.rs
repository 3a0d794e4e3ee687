//! Independent, exactly uniform dice of a collective, and what they say of it, with standard errors.
//!
//! A share of pairs or of triples has the variance of the sum of its residuals, over the square of
//! its cases. Tuples that have a die in common are not independent, but disjoint ones are. So that
//! variance is estimated by adding up, die by die, the square of the residuals around the die, as
//! the jackknife does. That counts a tuple's own square once for each of its dice, which would
//! double the variance of rare ties. Here it counts once.
//!
//! A share is skewed, and comes with too small an error just when it lacks its rare dice. So the error
//! is widened by 1 + 4/√dice, which in simulations keeps 95% of the shares within two errors.

use num_bigint::BigInt;
use num_integer::binomial;
use num_rational::BigRational;

use crate::base::{Error, Progress, Result, Silent, grouped, map_in_parallel};
use crate::dice::{Bounds, Collective, Die, Moments};
use crate::solve::sample::{Bits, Model, Sampler};
use crate::solve::tournament::{Around, Rule, Tournament};
use crate::verify::textbook;

/// The advantages of dice with more faces than this are found only up to a mean height.
const FACES_OF_ANY_SIZE: usize = 200;
const MAX_MEAN: i64 = 2000;

/// An endless list of random dice, which the seed fixes.
pub struct Sample {
    pub collective: Collective,
    sampler: Sampler,
    /// `faces,sum,min_face,max_face,model,seed`, so that no two samples share their bits.
    name: String,
}

impl Sample {
    pub fn new(collective: Collective, model: Model, seed: u64) -> Result<Self> {
        let (faces, sum, frame) = (collective.faces(), collective.sum(), collective.frame());
        let sampler = Sampler::new(frame, model).ok_or_else(|| refusal(&collective))?;
        let Bounds { min_face, max_face } = collective.bounds();
        let max_face = max_face.map(|face| face.to_string()).unwrap_or_default();
        let name = format!("{faces},{sum},{min_face},{max_face},{},{seed}", model.word());
        Ok(Self { collective, sampler, name })
    }

    /// Refuses a collective that cannot be sampled, or whose dice cannot be `solved`.
    pub fn require_feasible(collective: &Collective, model: Model, solved: bool) -> Result<()> {
        let frame = collective.frame();
        if solved && frame.faces > FACES_OF_ANY_SIZE && frame.sum > MAX_MEAN * frame.faces as i64 {
            let limit = format!("the mean face may be {} above min_face", grouped(MAX_MEAN));
            let cause = format!("with more than {FACES_OF_ANY_SIZE} faces, {limit}");
            bail!(Limit, "{collective} is too large for advantages: {cause}");
        }
        if Sampler::exists(frame, model) { Ok(()) } else { Err(refusal(collective)) }
    }

    pub fn die(&self, number: u64) -> Result<Die> {
        let die = self.sampler.draw(&mut Bits::new(&self.name, number));
        if !self.collective.contains(&die) {
            bail!(WrongAnswer, "{die} is no die of {}", self.collective);
        }
        Ok(die)
    }
}

fn refusal(collective: &Collective) -> Error {
    Error::Limit(format!(
        "{collective} is too large for a sample: where faces times the sum above faces × min_face \
         exceeds 5,000,000, a cap must seldom be reached, or else be of the order of the number of \
         faces, with a sum near the middle; --model sequence has no such limit"
    ))
}

/// With fewer dice than this, a share has no error that could be trusted.
const FEWEST_DICE: u128 = 50;
/// The dice play each other in groups of at most this many, so that time grows linearly.
const MAX_GROUP: u64 = 2000;

pub struct Estimates {
    pub advantages: Moments,
    /// The tied pairs among all pairs.
    pub tied: Proportion,
    /// The cyclic triples among those without a tie.
    pub cyclic: Proportion,
}

/// Estimates from the first so many `dice` of the sample, and advances once for each.
pub fn estimate(sample: &Sample, dice: u64, progress: &dyn Progress) -> Result<Estimates> {
    let groups = dice.div_ceil(MAX_GROUP);
    let [tied, cyclic] = [2, 3].map(|size| Proportion::new(size, dice / groups.max(1)));
    let mut estimates = Estimates { advantages: Moments::default(), tied, cyclic };
    let solve = |number| {
        let die = sample.die(number)?;
        let advantage = textbook::advantage(&sample.collective, &die);
        progress.advance(1);
        Ok((die, advantage as u32))
    };
    for group in 0..groups {
        let (first, end) = (group * dice / groups, (group + 1) * dice / groups);
        let solved = map_in_parallel((end - first) as usize, |place| solve(first + place as u64));
        let (dice, advantages): (Vec<Die>, Vec<u32>) = solved.into_iter().collect::<Result<_>>()?;
        advantages.into_iter().for_each(|advantage| estimates.advantages.count(advantage, 1));
        let faces: Vec<_> = dice.iter().map(Die::faces).collect();
        let tournament = Tournament::play(&faces, Rule::Margin, &Silent);
        let around = map_in_parallel(dice.len(), |die| tournament.around(die));
        for Around { ties, cyclic_triples, decided_triples } in around {
            estimates.tied.add_die(ties, dice.len() as u64 - 1);
            estimates.cyclic.add_die(cyclic_triples, decided_triples);
        }
    }
    Ok(estimates)
}

/// The share of hits among some pairs or triples of dice, which are its cases.
pub struct Proportion {
    /// The dice in a case.
    size: u128,
    /// The dice in a group.
    group: u128,
    dice: u128,
    /// With x hits among y cases around a die, the sums over all dice of x, y, x², xy and y².
    sums: [u128; 5],
}

impl Proportion {
    fn new(size: u128, group: u64) -> Self {
        Self { size, group: group.into(), dice: 0, sums: [0; 5] }
    }

    fn add_die(&mut self, hits: u64, cases: u64) {
        self.dice += 1;
        let (x, y) = (u128::from(hits), u128::from(cases));
        for (sum, term) in self.sums.iter_mut().zip([x, y, x * x, x * y, y * y]) {
            *sum += term;
        }
    }

    pub fn hits(&self) -> u128 {
        self.sums[0] / self.size
    }

    pub fn cases(&self) -> u128 {
        self.sums[1] / self.size
    }

    /// The square of the standard error. It is taken to be no less than for independent cases, nor
    /// less than that of a single hit.
    pub fn variance(&self) -> Option<BigRational> {
        let Self { size, group, dice, sums: [_, _, xx, xy, yy] } = *self;
        if self.cases() == 0 || dice < FEWEST_DICE {
            return None;
        }
        let exact = |number: u128| BigRational::from(BigInt::from(number));
        let share = exact(self.hits()) / exact(self.cases());
        let around_dice = exact(xx) - &share * exact(2 * xy) + &share * &share * exact(yy);
        let if_independent = exact(self.hits()) * (exact(1) - share);
        // Residuals from the sample's own share are too small, by this factor.
        let correction = exact(binomial(group, size)) / exact(binomial(group - size, size));
        let of_residuals = (around_dice - exact(size - 1) * &if_independent) * correction;
        let widening = exact(dice.isqrt() + 4) / exact(dice.isqrt());
        let of_hits = of_residuals.max(if_independent).max(exact(1));
        Some(of_hits * (widening / exact(self.cases())).pow(2))
    }
}

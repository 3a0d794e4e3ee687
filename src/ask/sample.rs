//! Independent, exactly uniform dice of a collective.

use crate::base::{Error, Result, grouped};
use crate::dice::{Bounds, Collective, Die};
use crate::solve::sample::{Bits, Model, Sampler};

/// The advantages of dice with more faces than this are found only up to a mean height.
const FACES_OF_ANY_SIZE: usize = 200;
const MAX_MEAN: i64 = 2000;

/// An endless list of random dice, which the seed fixes.
pub(crate) struct Sample {
    pub collective: Collective,
    sampler: Sampler,
    /// `faces,sum,min_face,max_face,model,seed`, so that no two samples share their bits.
    name: String,
}

impl Sample {
    pub fn new(collective: Collective, model: Model, seed: u64) -> Result<Self> {
        let sampler =
            Sampler::new(collective.frame(), model).ok_or_else(|| refusal(&collective))?;
        let (faces, sum, Bounds { min_face, max_face }) =
            (collective.faces(), collective.sum(), collective.bounds());
        let max_face = max_face.map(|face| face.to_string()).unwrap_or_default();
        let name = format!("{faces},{sum},{min_face},{max_face},{},{seed}", model.word());
        Ok(Self { collective, sampler, name })
    }

    /// Refuses a collective that cannot be sampled, or whose dice cannot be `solved`.
    pub fn require_feasible(collective: &Collective, model: Model, solved: bool) -> Result<()> {
        let frame = collective.frame();
        if solved && frame.faces > FACES_OF_ANY_SIZE && frame.sum > MAX_MEAN * frame.faces as i64 {
            return Err(Error::Limit(format!(
                "{collective} is too large for advantages: with more than {FACES_OF_ANY_SIZE} \
                 faces, the mean face may be {} above min_face",
                grouped(MAX_MEAN)
            )));
        }
        if Sampler::exists(frame, model) { Ok(()) } else { Err(refusal(collective)) }
    }

    pub fn die(&self, number: u64) -> Result<Die> {
        let die = self.sampler.draw(&mut Bits::new(&self.name, number));
        if !self.collective.contains(&die) {
            return Err(Error::WrongAnswer(format!("{die} is no die of {}", self.collective)));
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

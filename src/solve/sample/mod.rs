//! Draws dice of a frame, exactly uniformly. The frame alone decides the method, so a seed always
//! gives the same dice.

mod bits;
mod geometric;
mod path;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use self::bits::Bits;
use self::geometric::{Gaps, Lists};
use self::path::Path;
use self::table::{CountTable, table_size};
use crate::dice::{Die, Frame};

const MAX_TABLE_SIZE: u64 = 5_000_000;
/// Under a cap, a method is taken if it finds two dice within so many steps.
const TRIAL_OF_PATHS: u64 = 30_000_000;
const TRIAL_OF_GAPS: u64 = 3_000_000;

/// What is equally likely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Model {
    Multiset,
    /// Each ordered list of faces, as in the Polymath project.
    Sequence,
}

impl Model {
    pub fn word(self) -> &'static str {
        if self == Self::Multiset { "multiset" } else { "sequence" }
    }
}

/// One try at a die, which may be rejected.
type Attempt = Box<dyn Fn(&mut Bits) -> Option<Die> + Sync>;

pub(crate) struct Sampler(Attempt);

impl Sampler {
    /// Whether [`Self::new`] finds a method. This builds no table.
    pub fn exists(frame: Frame, model: Model) -> bool {
        table_size(frame) <= MAX_TABLE_SIZE || Self::new(frame, model).is_some()
    }

    pub fn new(frame: Frame, model: Model) -> Option<Self> {
        let faces = frame.faces as u64;
        if model == Model::Sequence {
            Some(Self::lists(frame))
        } else if table_size(frame) <= MAX_TABLE_SIZE {
            Some(Self::table(frame))
        } else if frame.cap == frame.sum {
            Some(Self::gaps(frame))
        } else {
            let paths = Self::paths(frame).tried(TRIAL_OF_PATHS / (faces + frame.cap as u64));
            paths.or_else(|| Self::gaps(frame).tried(TRIAL_OF_GAPS / faces))
        }
    }

    pub fn draw(&self, bits: &mut Bits) -> Die {
        loop {
            if let Some(die) = self.0(bits) {
                return die;
            }
        }
    }

    fn tried(self, attempts: u64) -> Option<Self> {
        let mut bits = Bits::new(0, 0);
        (0..attempts).filter_map(|_| self.0(&mut bits)).nth(1).map(|_| self)
    }

    fn table(frame: Frame) -> Self {
        let table = CountTable::new(frame);
        Self(Box::new(move |bits| Some(table.draw(|bound| bits.below_big(bound)))))
    }

    fn gaps(frame: Frame) -> Self {
        let gaps = Gaps::new(frame);
        Self(Box::new(move |bits| gaps.attempt(bits)))
    }

    fn paths(frame: Frame) -> Self {
        let path = Path::new(frame);
        Self(Box::new(move |bits| path.attempt(bits)))
    }

    fn lists(frame: Frame) -> Self {
        let lists = Lists::new(frame);
        Self(Box::new(move |bits| lists.attempt(bits)))
    }
}

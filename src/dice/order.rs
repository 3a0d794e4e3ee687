//! The size of a collective, and its dice in lexicographic order.

use num_bigint::BigUint;

use super::{Collective, Die, Frame, Walk, counting};
use crate::base::{Error, Result, grouped};

impl Collective {
    /// The number of dice, counted without listing them.
    ///
    /// # Errors
    /// If counting would take more than 2·10⁸ additions, about `faces × sum` of them.
    pub fn size(&self) -> Result<BigUint> {
        self.require_countable()?;
        Ok(counting::exact(self.frame()))
    }

    pub(crate) fn require_countable(&self) -> Result<()> {
        if counting::cost(self.frame()) > counting::MAX_COST {
            let limit = grouped(counting::MAX_COST);
            return Err(Error::Limit(format!("{self} takes more than {limit} additions to count")));
        }
        Ok(())
    }

    /// The number of dice if it is below 2⁶³. A larger one is recognised quickly.
    pub(crate) fn small_size(&self) -> Option<u64> {
        counting::small(self.frame())
    }

    /// The dice in lexicographic order, one at a time.
    pub fn dice(&self) -> Dice {
        Dice(Some(Walk::new(self.frame())))
    }

    /// The dice from the one with `rank` others before it. Those others are counted, not listed.
    ///
    /// # Errors
    /// If the collective has 2⁶³ dice or more.
    pub fn dice_from(&self, rank: u64) -> Result<Dice> {
        let Some(size) = self.small_size() else {
            return Err(Error::Limit(format!("{self} has too many dice to number them")));
        };
        Ok(Dice((rank < size).then(|| Walk::at(self.frame(), rank.into()))))
    }

    pub(crate) fn frame(&self) -> Frame {
        let bounds = self.bounds();
        Frame::new(self.faces(), self.sum(), bounds.min_face, bounds.highest())
            .expect("a collective is never empty")
    }
}

/// The dice of a [`Collective`] in lexicographic order.
#[derive(Clone, Debug)]
pub struct Dice(Option<Walk>);

impl Iterator for Dice {
    type Item = Die;

    fn next(&mut self) -> Option<Die> {
        let walk = self.0.as_mut()?;
        let die = walk.die();
        if !walk.advance() {
            self.0 = None;
        }
        Some(die)
    }

    /// Skips dice without building them.
    fn nth(&mut self, skipped: usize) -> Option<Die> {
        let walk = self.0.as_mut()?;
        if !(0..skipped).all(|_| walk.advance()) {
            self.0 = None;
        }
        self.next()
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use super::*;
    use crate::dice::testing::{seeded, small_collective};
    use crate::dice::{Bounds, natural_sum};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn listing_counting_and_ranking_match_brute_force(collective in small_collective(5, 14)) {
            let lowest = collective.bounds().min_face;
            let expected = (lowest..=lowest + collective.spare())
                .combinations_with_replacement(collective.faces())
                .map(|faces| Die::new(faces).unwrap())
                .filter(|die| collective.contains(die))
                .collect_vec();
            prop_assert_eq!(&collective.dice().collect_vec(), &expected);
            prop_assert_eq!(collective.size()?, expected.len().into());
            for (rank, die) in (0..).zip(&expected) {
                prop_assert_eq!(Walk::rank_of(collective.frame(), die), rank);
            }
            for rank in 0..=expected.len() {
                let from_rank = collective.dice_from(rank as u64)?.collect_vec();
                prop_assert_eq!(&from_rank[..], &expected[rank..]);
            }
        }
    }

    #[test]
    fn natural_collectives_have_the_sizes_of_oeis_a173519_and_a076822() {
        let size = |faces: usize, bounds| {
            Collective::new(faces, natural_sum(faces), bounds).unwrap().size().unwrap().to_string()
        };
        let free = [2, 3, 6, 12, 20].map(|faces| size(faces, Bounds::default()));
        assert_eq!(free, ["2", "7", "331", "2348042", "646793104859"]);
        let capped = |n| size(n, Bounds { min_face: 1, max_face: Some(n as i64) });
        assert_eq!([2, 3, 6, 12, 20].map(capped), ["1", "2", "32", "32540", "763535450"]);
    }
}

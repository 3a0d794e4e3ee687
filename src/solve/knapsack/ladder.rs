//! Which totals the doubling recurrence needs. Write T(k, s) for the best worth of k heights up to
//! `reach` whose sum is at most s.
//!
//! An even number of heights, dealt out alternately in order, falls into halves whose sums differ
//! by at most `reach`:
//!
//! ```text
//! T(2k, s) = max T(k, a) + T(k, s − a)   over (s − reach)/2 ≤ a ≤ s/2.
//! ```
//!
//! From an odd number the least comes off: T(k, s) = max T(1, v) + T(k − 1, s − v) over v ≤ s/k.
//! So about 2·log k rungs lead from one face to k, each a window of a few times `reach` sums.

/// T(faces, s) for s in `from..=to`.
#[derive(Clone, Copy, Debug)]
pub struct Rung {
    pub faces: usize,
    pub from: usize,
    pub to: usize,
}

impl Rung {
    #[inline]
    pub fn width(self) -> usize {
        self.to - self.from + 1
    }

    /// This rung and those that it rests on, down to one face.
    #[inline]
    pub fn descent(self, reach: usize) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |&Self { faces, from, to }| match faces {
            1 => None,
            _ if faces % 2 == 0 => Some(Self {
                faces: faces / 2,
                from: from.saturating_sub(reach).div_ceil(2),
                to: to.min((to + reach) / 2),
            }),
            _ => Some(Self { faces: faces - 1, from: from - reach.min(from / faces), to }),
        })
    }
}

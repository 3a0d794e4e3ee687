//! A set of listed dice, with one bit for each place in the list.

#[derive(Clone)]
pub struct DiceSet(Vec<u64>);

impl DiceSet {
    pub(super) fn empty(dice: usize) -> Self {
        Self(vec![0; dice.div_ceil(64)])
    }

    pub(super) fn of(is_member: impl ExactSizeIterator<Item = bool>) -> Self {
        let mut set = Self::empty(is_member.len());
        is_member.enumerate().for_each(|(die, is_member)| set.insert_if(die, is_member));
        set
    }

    pub(super) fn keep_shared(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own &= other);
    }

    pub(super) fn remove_below(&mut self, die: usize) {
        self.0[..die / 64].fill(0);
        self.0[die / 64] &= u64::MAX << (die % 64);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    /// Inserts without a branch, which the processor could not predict.
    pub(super) fn insert_if(&mut self, die: usize, condition: bool) {
        self.0[die / 64] |= u64::from(condition) << (die % 64);
    }

    pub fn contains(&self, die: usize) -> bool {
        self.0[die / 64] >> (die % 64) & 1 == 1
    }

    pub fn count(&self) -> u64 {
        self.shared_with(self)
    }

    pub(super) fn or(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(own, other)| own | other).collect())
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        self.shared_from(self, 0)
    }

    /// The dice from `start` on that are in both sets, in order.
    pub fn shared_from(&self, other: &Self, start: usize) -> impl Iterator<Item = usize> {
        let both = (start / 64..self.0.len()).flat_map(|at| members(at, self.0[at] & other.0[at]));
        both.filter(move |&die| die >= start)
    }

    #[inline(always)]
    pub(super) fn shared_with(&self, other: &Self) -> u64 {
        let words = self.0.iter().zip(&other.0);
        words.fold(0, |count, (own, other)| count.wrapping_add((own & other).count_ones().into()))
    }
}

/// The dice whose bits are set in the word at this place.
pub fn members(at: usize, word: u64) -> impl Iterator<Item = usize> {
    let words = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
    words.take_while(|&word| word != 0).map(move |word| 64 * at + word.trailing_zeros() as usize)
}

//! The symmetries that a pattern really has.

use crate::dice::Pattern;

/// Missing a symmetry costs only time, so the search for one gives up after this many steps.
const PATIENCE: u32 = 2000;

/// Pairs of dice whose first may be taken to be the smaller. If a renaming keeps the pattern and
/// the dice before i, and takes i to j, then the least of all renamings of a solution has die i
/// below die j.
pub(super) fn orderings(pattern: &Pattern) -> Vec<(usize, usize)> {
    let dice = pattern.names.len();
    let pairs = (0..dice).flat_map(|one| (one + 1..dice).map(move |other| (one, other)));
    pairs
        .filter(|&(one, other)| {
            extends(pattern, &mut (0..one).collect(), other, &mut PATIENCE.clone())
        })
        .collect()
}

/// Whether a symmetry takes the first dice to `images`, and the one after them to `next`.
fn extends(pattern: &Pattern, images: &mut Vec<usize>, next: usize, patience: &mut u32) -> bool {
    let die = images.len();
    let keeps = |(other, &image): (usize, &usize)| {
        [1, 0, -1]
            .into_iter()
            .all(|sign| pattern.asks(die, other, sign) == pattern.asks(next, image, sign))
    };
    if *patience == 0
        || images.contains(&next)
        || !images.iter().chain([&next]).enumerate().all(keeps)
    {
        return false;
    }
    *patience -= 1;
    images.push(next);
    let dice = pattern.names.len();
    let found =
        images.len() == dice || (0..dice).any(|after| extends(pattern, images, after, patience));
    images.pop();
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_true_symmetries_are_broken() {
        let of = |text| orderings(&Pattern::parse(text).unwrap());
        assert_eq!(of("A>B>C>A"), [(0, 1), (0, 2)]);
        assert_eq!(of("A=B=C=A"), [(0, 1), (0, 2), (1, 2)]);
        assert_eq!(of("A>B,A>C"), [(1, 2)]);
        assert_eq!(of("A>B>C,C=A"), []);
    }
}

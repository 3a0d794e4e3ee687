//! Finds the symmetries of a pattern, so that the formula can break them.

use crate::dice::Pattern;

/// Missing a symmetry costs only time, so the search for one gives up after this many steps.
const MAX_STEPS: u32 = 2000;

/// Lists the pairs of dice whose first may be taken to be the smaller. If a renaming keeps the
/// pattern and the dice before i, and takes i to j, then the least of all renamings of a solution
/// has die i below die j. A renaming must leave each given die where it is.
pub(super) fn orderings(pattern: &Pattern) -> Vec<(usize, usize)> {
    let dice = pattern.names.len();
    let mut pairs = Vec::new();
    for one in 0..dice {
        for other in one + 1..dice {
            let mut images = (0..one).collect();
            let mut steps_left = MAX_STEPS;
            if extends(pattern, &mut images, other, &mut steps_left) {
                pairs.push((one, other));
            }
        }
    }
    pairs
}

/// Whether a symmetry takes the first dice to `images`, and the one after them to `next`.
fn extends(pattern: &Pattern, images: &mut Vec<usize>, next: usize, steps_left: &mut u32) -> bool {
    let die = images.len();
    let keeps = |(other, &image): (usize, &usize)| {
        [1, 0, -1]
            .into_iter()
            .all(|sign| pattern.asks(die, other, sign) == pattern.asks(next, image, sign))
    };
    let is_given = |place| pattern.given.contains_key(&place);
    let moves_a_given_die = die != next && (is_given(die) || is_given(next));
    if *steps_left == 0
        || moves_a_given_die
        || images.contains(&next)
        || !images.iter().chain([&next]).enumerate().all(keeps)
    {
        return false;
    }
    *steps_left -= 1;
    images.push(next);
    let dice = pattern.names.len();
    let found =
        images.len() == dice || (0..dice).any(|after| extends(pattern, images, after, steps_left));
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

    #[test]
    fn no_symmetry_moves_a_given_die() {
        let of = |text, given| {
            let mut pattern = Pattern::parse(text).unwrap();
            pattern.give(given, crate::dice::testing::die(&[1, 2])).unwrap();
            orderings(&pattern)
        };
        assert_eq!(of("A>B>C>A", "C"), []);
        assert_eq!(of("A=B=C=A", "B"), [(0, 2)]);
        assert_eq!(of("A>C,B>D", "D"), []);
    }
}

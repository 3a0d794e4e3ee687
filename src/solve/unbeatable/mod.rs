//! Finds unbeatable dice by search, without listing the others and without the classification.
//!
//! Two lemmas prune it; `docs/certificate.md` proves them. *Gap:* with three or more faces, a sequence
//! with two zeros in a row is beatable. *Suffix:* each suffix of an unbeatable sequence is
//! unbeatable. So sequences are grown from the top, one count at a time.

mod capped;
mod tree;

pub(crate) use self::tree::Search;
use crate::dice::{Collective, Die};
use crate::solve::reply::is_unbeatable;

/// The first unbeatable die of a collective, if it has one.
pub(crate) fn first(collective: &Collective) -> Option<Die> {
    let (frame, min_face) = (collective.frame(), collective.bounds().min_face);
    let highest = collective.bounds().max_face.unwrap_or(i64::MAX);
    let very_first = collective.dice().next()?;
    if is_unbeatable(very_first.faces(), min_face, highest) {
        return Some(very_first);
    }
    // A die that stays below the cap is as unbeatable with it as without.
    let level = Search::new(frame.faces).last().unwrap_or_default().into_iter();
    let uncapped = level
        .filter(|sequence| sequence.spare() == collective.spare())
        .map(|sequence| sequence.die(min_face));
    uncapped
        .filter(|die| collective.contains(die))
        .chain(capped::reaching_the_cap(collective))
        .min()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;

    use super::*;
    use crate::dice::testing::{seeded, small_collective};
    use crate::dice::{Bounds, Sequence};
    use crate::verify::textbook;

    fn by_listing(collective: Collective) -> impl Iterator<Item = Die> {
        collective.dice().filter(move |die| textbook::solve(&collective, die).0 == 0)
    }

    #[test]
    fn the_search_finds_what_listing_finds() {
        for (faces, found) in (1..).zip(Search::new(6)).skip(2) {
            let collectives = (0..=(faces * faces + 5) as i64)
                .map(|sum| Collective::new(faces, sum, Bounds::default()).unwrap());
            let listed = collectives.flat_map(by_listing).map(|die| Sequence::of(&die, 0));
            assert_eq!(found.into_iter().sorted().collect_vec(), listed.sorted().collect_vec());
        }
    }

    proptest! {
        #![proptest_config(seeded(1500))]

        #[test]
        fn the_first_unbeatable_die_is_found_with_caps_too(collective in small_collective(8, 24)) {
            prop_assert_eq!(first(&collective), by_listing(collective).next());
        }
    }
}

//! The solvers of a sweep and of `classify`, against brute force and the textbook solver.

use std::time::Duration;

use counterdice::internals::dice::{Walk, natural_sum};
use counterdice::internals::solve::Knapsack;
use counterdice::internals::solve::ilp::{Proposal, ShiftProgram};
use counterdice::internals::solve::knapsack::by_score::ScoreTable;
use counterdice::internals::solve::knapsack::by_sum;
use counterdice::internals::solve::tuned::{Answers, Tuned, Want};
use counterdice::internals::solve::unbeatable::Search;
use counterdice::internals::verify::textbook;
use counterdice::{Bounds, Collective, Die};
use fearless_simd::Level;
use itertools::Itertools;
use proptest::prelude::*;

use crate::support::{
    brute_force, collective_within, for_all, frame_of, heights_above, listable_collective,
    member_of, sequence, size,
};

#[test]
fn both_recurrences_and_every_best_die_match_brute_force() {
    let cases = (listable_collective(), prop::collection::vec((-3..40_i64, 1..4_i64), 0..12));
    for_all(400, cases, |(collective, rises)| {
        let worth =
            |face| rises.iter().filter(|rise| rise.0 <= face).map(|rise| rise.1).sum::<i64>() - 5;
        let total = |faces: &Vec<i64>| faces.iter().map(|&face| worth(face)).sum::<i64>();
        let best = collective.dice().map(|die| die.faces().to_vec()).max_set_by_key(total);

        let rising_faces = rises.iter().map(|rise| rise.0);
        let knapsack = Knapsack::new(frame_of(&collective), rising_faces, worth);
        prop_assert_eq!(knapsack.optimum(), total(&best[0]));
        prop_assert_eq!(&by_sum::first_best(&knapsack), &best[0]);
        prop_assert_eq!(&ScoreTable::new(&knapsack).first_best(&knapsack), &best[0]);
        let all = knapsack.clone().best_from(knapsack.first_best().1);
        prop_assert!(all.take(200).eq(best.into_iter().take(200)));
        Ok(())
    });
}

fn assert_equals_textbook(collective: &Collective, pick: u64, most: u64) {
    let (frame, size) = (frame_of(collective), size(collective));
    let (rank, count) = (pick % size, most.min(size - pick % size) as usize);
    let mut expected = Answers::default();
    for die in collective.dice_from(rank).unwrap().take(count) {
        let (advantage, counter) = textbook::solve(collective, &die);
        expected.advantages.push(advantage as u32);
        expected.counters.extend(heights_above(&counter, frame.floor));
    }
    for tuned in [Tuned::detect(), Tuned(Level::baseline())] {
        let solve = |want| tuned.solve(&mut Walk::at(frame, rank.into()), count, want);
        assert_eq!(solve(Want::Counters), expected, "{collective} from {rank}");
        assert_eq!(
            solve(Want::Advantages).advantages,
            expected.advantages,
            "{collective} from {rank}"
        );
    }
}

#[test]
fn tuned_and_portable_equal_the_textbook() {
    let cases = (
        prop_oneof![
            listable_collective(),
            collective_within(8..=24, 20..=260),
            collective_within(2..=6, 200..=3000),
        ],
        any::<u64>(),
    );
    for_all(300, cases, |(collective, pick)| {
        assert_equals_textbook(&collective, pick, 150);
        Ok(())
    });
}

/// Totals reach 2n², which passes 8 bits after 11 faces and 16 bits after 181; one face's worth
/// passes 8 bits after 127. Heights pass 8 bits after 255. Totals with a face packed below
/// them pass 16 bits between the natural collectives of 16 and 17 faces.
#[test]
fn both_sides_of_every_overflow_point_equal_the_textbook() {
    let natural = [11, 12, 13, 15, 16, 17, 22, 28].map(|faces| (faces, natural_sum(faces), None));
    let many = [63, 64, 127, 128, 181, 182, 1000].map(|faces| (faces, 14, None));
    let level = [15, 16, 127, 128, 181, 182].map(|faces| (faces, 2 * faces as i64, Some(4)));
    let high = [254, 255, 256, 257].map(|sum| (7, sum, None));
    for (faces, sum, max_face) in [&natural[..], &many, &level, &high].concat() {
        let collective = Collective::new(faces, sum, Bounds { min_face: 0, max_face }).unwrap();
        let size = size(&collective);
        for rank in [0, size / 3, size / 2, size.saturating_sub(70)].into_iter().dedup() {
            assert_equals_textbook(&collective, rank, 70);
        }
    }
}

#[test]
fn the_program_equals_brute_force() {
    for_all(400, member_of(listable_collective()), |(collective, die)| {
        let proposal = ShiftProgram::new(&collective, &die).solve(Duration::from_secs(60));
        let Proposal::Counter(counter) = proposal else { panic!("no counter to {die}") };
        prop_assert!(collective.contains(&counter));
        prop_assert_eq!(counter.against(&die).score(), brute_force(&collective, &die).0);
        Ok(())
    });
}

#[test]
fn so_does_the_program_against_any_faces() {
    let cases = (listable_collective(), prop::collection::vec(-5..14_i64, 2..12));
    for_all(400, cases, |(collective, faces)| {
        let die = Die::new(faces)?;
        let proposal =
            ShiftProgram::against(&collective, die.faces()).solve(Duration::from_secs(60));
        let Proposal::Counter(counter) = proposal else { panic!("no counter to {die}") };
        prop_assert!(collective.contains(&counter));
        prop_assert_eq!(counter.against(&die).score(), brute_force(&collective, &die).0);
        Ok(())
    });
}

#[test]
fn a_solve_that_reaches_its_limit_is_undecided() {
    let die = Die::new((0..60).map(|face| 1 + 5 * face)).unwrap();
    let program = ShiftProgram::new(&Collective::of(&die, Bounds::default()).unwrap(), &die);
    assert!(matches!(program.solve(Duration::from_micros(1)), Proposal::Undecided));
}

fn by_listing(collective: Collective) -> impl Iterator<Item = Die> {
    collective.dice().filter(move |die| textbook::solve(&collective, die).0 == 0)
}

#[test]
fn the_search_finds_what_listing_finds() {
    for (faces, found) in (1..).zip(Search::new(6)).skip(2) {
        let collectives = (0..=(faces * faces + 5) as i64)
            .map(|sum| Collective::new(faces, sum, Bounds::default()).unwrap());
        let listed = collectives.flat_map(by_listing).map(|die| sequence(&die, 0));
        assert_eq!(found.into_iter().sorted().collect_vec(), listed.sorted().collect_vec());
    }
}

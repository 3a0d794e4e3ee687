//! Small moves: two or three faces shift by one or two, and the sum stays.

use itertools::{Itertools, iproduct};

/// A move lists the position of each moved face, before and after.
pub type Move = Vec<(usize, usize)>;

/// Lists the small moves within the first `positions` of a sequence, the smallest first. No move
/// takes a face from a position to which it also brings one.
pub fn small(positions: usize) -> Vec<Move> {
    let shifts = iproduct!(0..positions, 0..positions)
        .filter(|(from, to)| (1..=2).contains(&from.abs_diff(*to)));
    let moves = (2..=3).flat_map(|faces| shifts.clone().combinations_with_replacement(faces));
    let keeps_sum = |shifts: &Move| {
        shifts.iter().map(|&(from, to)| to as isize - from as isize).sum::<isize>() == 0
    };
    let is_direct = |shifts: &Move| iproduct!(shifts, shifts).all(|(one, other)| one.0 != other.1);
    let size = |shifts: &Move| {
        (shifts.len(), shifts.iter().map(|(from, to)| from.abs_diff(*to)).sum::<usize>())
    };
    moves.filter(keeps_sum).filter(is_direct).sorted_by_key(size).collect()
}

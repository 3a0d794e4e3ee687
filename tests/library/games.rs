//! The two small games, against playing them out.

use counterdice::internals::base::Silent;
use counterdice::internals::games::candy::{Periods, periods, play, starts};
use counterdice::internals::games::dares::Dares;
use itertools::{Itertools, iproduct, repeat_n};

/// Searches the whole game tree. `ending` judges a count just said on a turn, if that decides
/// the matter.
fn search(
    game: Dares,
    seat: usize,
    count: u64,
    turn: usize,
    ending: &dyn Fn(u64, usize) -> Option<bool>,
) -> bool {
    let said = count + 1..=game.target.min(count + game.step);
    let mut results = said.map(|said| {
        ending(said, turn).unwrap_or_else(|| search(game, seat, said, turn + 1, ending))
    });
    if turn % game.players == seat { results.any(|good| good) } else { results.all(|good| good) }
}

#[test]
fn backward_induction_equals_the_game_tree() {
    for (target, players, step) in iproduct!(1..=17, 2..=5, 1..=4) {
        let game = Dares { target, players, step };
        for seat in 0..players {
            let own = |turn| turn % players == seat;
            let avoids = |said, turn| (said == target).then(|| !own(turn));
            assert_eq!(game.safe_seats()[seat], search(game, seat, 0, 0, &avoids));

            let number = target.saturating_sub(2).max(1);
            let says = |said, turn| (said >= number).then(|| said == number && own(turn));
            assert_eq!(game.can_force(number)[seat], search(game, seat, 0, 0, &says));
            let early = |said, turn| says(said, turn).map(|says| says && turn < 2 * players);
            assert_eq!(game.can_force_early(number)[seat], search(game, seat, 0, 0, &early));
        }
    }
}

#[test]
fn the_symmetries_lose_no_start() {
    for (students, candies) in iproduct!(3..=5, 0..=11) {
        let mut expected = Periods::new();
        let all = repeat_n(0..=candies, students).multi_cartesian_product();
        for start in all.filter(|start| start.iter().sum::<u32>() == candies) {
            *expected.entry(play(&start, 999).unwrap().period as u64).or_default() += 1;
        }
        assert_eq!(starts(students, candies), expected.values().sum::<u64>().into());
        assert_eq!(periods(students, candies, &Silent), expected);
    }
}

//! The claims of the post "21 Dares": target x, p players, steps of up to y.
//!
//! "Can win" is read as "some seat is safe", "can say" as "can force saying", and "everyone gets
//! a go" as x > (p − 1)·y. The post's key number is T = x − y − 2(p − 1).

use itertools::Itertools;

use super::{Case, Claim, Correction, Expected, Test};
use crate::games::dares::Dares;

const POST: &str = "21 Dares (gregoriousmaths)";

/// What backward induction finds out about one game.
pub(crate) struct DaresFacts {
    pub game: Dares,
    /// Whether each seat can avoid losing.
    pub safe: Vec<bool>,
    /// The numbers that are safe to say, from the highest down.
    pub safe_numbers: Vec<u64>,
    /// Whether each seat can force saying T.
    pub can_force_t: Vec<bool>,
    /// Whether each seat can force saying T on its first or second go.
    pub can_force_t_early: Vec<bool>,
}

pub(super) const CLAIMS: &[Claim] = &[
    Claim {
        id: "dares-two-players",
        since: 1,
        source: POST,
        statement: "With two players the second is safe exactly when x = 1 (mod y+1), \
                    else the first",
        expected: Expected::Holds,
        test: Test::Dares(|facts| {
            let (x, p, y) = facts.xpy();
            let second = x % (y + 1) == 1;
            Case::when(p == 2, || facts.case(facts.safe == [!second, second]))
        }),
    },
    Claim {
        id: "dares-21",
        since: 1,
        source: POST,
        statement: "At x=21, p=3, y=3, exactly 19 and 20 are safe to say, and no seat is safe",
        expected: Expected::Holds,
        test: Test::Dares(|facts| {
            Case::when(facts.xpy() == (21, 3, 3), || match &facts.safe_numbers[..] {
                [20, 19] => facts.case(!facts.some_seat_is_safe()),
                numbers => Case::Fails(format!("the numbers safe to say are {numbers:?}")),
            })
        }),
    },
    Claim {
        id: "dares-theorem-1",
        since: 1,
        source: POST,
        statement: "With p>2, y>2 and everyone getting a go, no seat is safe",
        expected: Expected::Holds,
        test: Test::Dares(|facts| {
            let (_, p, y) = facts.xpy();
            Case::when(p > 2 && y > 2 && facts.everyone_gets_a_go(), || {
                facts.case(!facts.some_seat_is_safe())
            })
        }),
    },
    Claim {
        id: "dares-theorem-2",
        since: 1,
        source: POST,
        statement: "With p>2, a seat can force saying T = x-y-2(p-1) only if y=1 or T falls on its \
                    first or second go",
        expected: Expected::Holds,
        test: Test::Dares(|facts| {
            let (x, p, y) = facts.xpy();
            let mut seats = facts.can_force_t.iter().zip(&facts.can_force_t_early);
            let late = seats.position(|(&at_all, &early)| at_all && !early && y > 1);
            Case::when(p > 2 && key_number(facts.game).is_some(), || {
                Case::unless(late.map(|seat| {
                    format!("x={x}, p={p}, y={y}: seat {} can force it later", seat + 1)
                }))
            })
        }),
    },
    Claim {
        id: "dares-theorem-3",
        since: 1,
        source: POST,
        statement: "Some seat is safe if p=2, or y=1, or y<=2 and a seat can force saying \
                    T = x-y-2(p-1) on its first or second go",
        expected: Expected::Holds,
        test: Test::Dares(|facts| {
            Case::when(facts.meets_theorem_3(), || facts.case(facts.some_seat_is_safe()))
        }),
    },
    Claim {
        id: "dares-theorem-3-converse",
        since: 1,
        source: "counterdice, on 21 Dares (the post does not state this)",
        statement: "With everyone getting a go, some seat is safe only under the conditions of \
                    dares-theorem-3",
        expected: Expected::Refuted(Correction::Claim("dares-closed-form")),
        test: Test::Dares(|facts| {
            let applies = facts.everyone_gets_a_go() && !facts.meets_theorem_3();
            Case::when(applies, || facts.case(!facts.some_seat_is_safe()))
        }),
    },
    Claim {
        id: "dares-closed-form",
        since: 1,
        source: "counterdice, on 21 Dares",
        statement: "Seat s is safe exactly when: for y=1, x != s (mod p); for p=2, as in \
                    dares-two-players; otherwise x < s, or (s-1)y+2 <= x <= p+y+s-2, or y=2, s=1 \
                    and x is 2p+1 or 2p+2, or y=2, s=2 and x = 2p+3",
        expected: Expected::Holds,
        test: Test::Dares(|facts| {
            let (x, p, y) = facts.xpy();
            let is_safe = |s: u64| match (p, y) {
                (_, 1) => x % p != s % p,
                (2, _) => (x % (y + 1) == 1) == (s == 2),
                _ => {
                    x < s
                        || ((s - 1) * y + 2..=p + y + s - 2).contains(&x)
                        || (y, s) == (2, 1) && (x == 2 * p + 1 || x == 2 * p + 2)
                        || (y, s) == (2, 2) && x == 2 * p + 3
                }
            };
            facts.case((1..=p).map(is_safe).eq(facts.safe.iter().copied()))
        }),
    },
];

/// Returns the key number T, if it is a number that can be said.
fn key_number(game: Dares) -> Option<u64> {
    game.target.checked_sub(game.step + 2 * (game.players as u64 - 1)).filter(|&t| t > 0)
}

impl DaresFacts {
    pub fn of(game: Dares) -> Self {
        let (can_force_t, can_force_t_early) = match key_number(game) {
            Some(t) => (game.can_force(t), game.can_force_early(t)),
            None => (vec![false; game.players], vec![false; game.players]),
        };
        Self {
            game,
            safe: game.safe_seats(),
            safe_numbers: game.safe_numbers().collect(),
            can_force_t,
            can_force_t_early,
        }
    }

    fn xpy(&self) -> (u64, u64, u64) {
        (self.game.target, self.game.players as u64, self.game.step)
    }

    fn everyone_gets_a_go(&self) -> bool {
        let (x, p, y) = self.xpy();
        x > (p - 1) * y
    }

    fn some_seat_is_safe(&self) -> bool {
        self.safe.contains(&true)
    }

    fn meets_theorem_3(&self) -> bool {
        let (_, p, y) = self.xpy();
        p == 2 || y == 1 || (y <= 2 && self.can_force_t_early.contains(&true))
    }

    fn case(&self, holds: bool) -> Case {
        Case::of(holds, || {
            let (x, p, y) = self.xpy();
            let seats = self.safe.iter().positions(|&safe| safe).map(|seat| seat + 1).collect_vec();
            let who = match &seats[..] {
                [] => "no seat is".into(),
                [seat] => format!("seat {seat} is"),
                seats => format!("seats {} are", seats.iter().join(", ")),
            };
            format!("x={x}, p={p}, y={y}: {who} safe")
        })
    }
}

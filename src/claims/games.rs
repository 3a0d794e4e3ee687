//! The claims about two small games.
//!
//! Candy passing has n ≥ 3 students and c candies, and a start *settles* if it ends in period 1. The
//! attributions are as quoted in arXiv:0807.4450 and arXiv:2408.10508.
//!
//! The post "21 Dares" has a target x, p players, and steps of up to y.
//!
//! "Can win" is read as "some seat is safe", "can say" as "can force saying", and "everyone gets
//! a go" as x > (p − 1)·y. The post's key number is T = x − y − 2(p − 1).

use super::facts::key_number;
use super::{Case, Claim, Correction, Expected, OUR_OWN, Test};

const OF_THE_POST: Claim = Claim { source: "21 Dares (gregoriousmaths)", ..super::OF_THE_PAPER };

pub const DARES: &[Claim] = &[
    Claim {
        id: "dares-two-players",
        statement: "With two players the second is safe exactly when x = 1 (mod y+1), \
                    else the first",
        test: Test::Dares(|facts| {
            let (x, p, y) = facts.xpy();
            let second = x % (y + 1) == 1;
            Case::when(p == 2, || facts.case(facts.safe == [!second, second]))
        }),
        ..OF_THE_POST
    },
    Claim {
        id: "dares-21",
        statement: "At x=21, p=3, y=3, exactly 19 and 20 are safe to say, and no seat is safe",
        test: Test::Dares(|facts| {
            Case::when(facts.xpy() == (21, 3, 3), || match &facts.safe_numbers[..] {
                [20, 19] => facts.case(!facts.some_seat_is_safe()),
                numbers => Case::Fails(format!("the numbers safe to say are {numbers:?}")),
            })
        }),
        ..OF_THE_POST
    },
    Claim {
        id: "dares-theorem-1",
        statement: "With p>2, y>2 and everyone getting a go, no seat is safe",
        test: Test::Dares(|facts| {
            let (_, p, y) = facts.xpy();
            let applies = p > 2 && y > 2 && facts.everyone_gets_a_go();
            Case::when(applies, || facts.case(!facts.some_seat_is_safe()))
        }),
        ..OF_THE_POST
    },
    Claim {
        id: "dares-theorem-2",
        statement: "With p>2, a seat can force saying T = x-y-2(p-1) only if y=1 or T falls on its \
                    first or second go",
        test: Test::Dares(|facts| {
            let (x, p, y) = facts.xpy();
            let mut seats = facts.can_force_t.iter().zip(&facts.can_force_t_early);
            let late = seats.position(|(&at_all, &early)| at_all && !early && y > 1);
            let late =
                late.map(|at| format!("x={x}, p={p}, y={y}: seat {} can force it later", at + 1));
            Case::when(p > 2 && key_number(facts.game).is_some(), || Case::unless(late))
        }),
        ..OF_THE_POST
    },
    Claim {
        id: "dares-theorem-3",
        statement: "Some seat is safe if p=2, or y=1, or y<=2 and a seat can force saying \
                    T = x-y-2(p-1) on its first or second go",
        test: Test::Dares(|facts| {
            Case::when(facts.meets_theorem_3(), || facts.case(facts.some_seat_is_safe()))
        }),
        ..OF_THE_POST
    },
    Claim {
        id: "dares-theorem-3-converse",
        source: "counterdice, on 21 Dares (the post does not state this)",
        statement: "With everyone getting a go, some seat is safe only under the conditions of \
                    dares-theorem-3",
        expected: Expected::Refuted(Correction::Claim("dares-closed-form")),
        test: Test::Dares(|facts| {
            let applies = facts.everyone_gets_a_go() && !facts.meets_theorem_3();
            Case::when(applies, || facts.case(!facts.some_seat_is_safe()))
        }),
        ..OUR_OWN
    },
    Claim {
        id: "dares-closed-form",
        source: "counterdice, on 21 Dares",
        statement: "Seat s is safe exactly when: for y=1, x != s (mod p); for p=2, as in \
                    dares-two-players; otherwise x < s, or (s-1)y+2 <= x <= p+y+s-2, or y=2, s=1 \
                    and x is 2p+1 or 2p+2, or y=2, s=2 and x = 2p+3",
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
        ..OUR_OWN
    },
];

pub const CANDY: &[Claim] = &[
    Claim {
        id: "candy-3n-2",
        source: "Kominers",
        statement: "Every start with c >= 3n-2 settles",
        test: Test::Candy(|it| Case::when(it.c >= 3 * it.n - 2, || it.case(it.all_end_in(1)))),
        ..OUR_OWN
    },
    Claim {
        id: "candy-few",
        source: "Tanton and Wagon",
        statement: "Every start with c < n settles",
        test: Test::Candy(|it| Case::when(it.c < it.n, || it.case(it.all_end_in(1)))),
        ..OUR_OWN
    },
    Claim {
        id: "candy-threshold",
        source: "Bu, Choi and Xu",
        statement: "Every start settles exactly when c < n or c > 2n",
        test: Test::Candy(|it| it.case(it.all_end_in(1) == (it.c < it.n || it.c > 2 * it.n))),
        ..OUR_OWN
    },
    Claim {
        id: "candy-period-2",
        source: "Dall'Asta",
        statement: "Every start with n < c < 2n ends in period 2",
        test: Test::Candy(|it| {
            Case::when(it.n < it.c && it.c < 2 * it.n, || it.case(it.all_end_in(2)))
        }),
        ..OUR_OWN
    },
];

//! The best and the worst dice of a collective. The statements are this project's own.

use itertools::Itertools;
use num_integer::Integer;

use super::{Case, Claim, LeastFacts, OUR_OWN, Test};
use crate::dice::{Bounds, Collective, Die, natural_sum};

pub const CLAIMS: &[Claim] = &[
    Claim {
        id: "natural-least-advantage",
        since: 3,
        statement: "For min_face 0, the least advantage in the natural collective is at least n/2-2 \
            for even n, with equality from n = 20 on, and at least (n-7)/2 for odd n, with \
            equality from n = 65 on",
        test: Test::Least(natural_least_advantage),
        ..OUR_OWN
    },
    Claim {
        id: "large-sums",
        since: 3,
        statement: "For min_face 0, n >= 3 and a sum above n(n^2-3)/2, the least advantage is n-2",
        test: Test::Least(large_sums),
        ..OUR_OWN
    },
    Claim {
        id: "spaced-sums",
        since: 4,
        statement: "For min_face 0, n >= 3 and g >= 2, the least advantage at the sum gn(n+1)/2-n is \
            n-ceil(n/g)-ceil((n-1)/g), and at no greater sum is it less",
        test: Test::Least(spaced_sums),
        ..OUR_OWN
    },
    Claim {
        id: "greatest-advantage-formula",
        since: 4,
        statement: "For min_face 0, n >= 3 and a sum S >= 2, the greatest advantage is (n-1)min(S,n)-n",
        test: Test::Greatest(greatest_advantage),
        ..OUR_OWN
    },
    Claim {
        id: "champion-is-level",
        since: 4,
        statement: "For min_face 0 and n >= 3, the only champion is the die whose faces differ by at most 1",
        test: Test::Champions(champion_is_level),
        ..OUR_OWN
    },
];

pub fn natural_least_advantage(facts: &LeastFacts) -> Case {
    let LeastFacts { collective, least } = *facts;
    let is_natural = collective.sum() == natural_sum(collective.faces());
    let n = collective.faces() as i64;
    let (bound, reached_from) = if n % 2 == 0 { (n / 2 - 2, 20) } else { ((n - 7) / 2, 65) };
    let holds = if n < reached_from { least >= bound } else { least == bound };
    Case::when(collective.bounds() == Bounds::default() && is_natural, || facts.case(holds))
}

pub fn large_sums(facts: &LeastFacts) -> Case {
    let LeastFacts { collective, least } = *facts;
    let n = collective.faces() as i64;
    let is_large = n >= 3 && collective.sum() > n * (n * n - 3) / 2;
    Case::when(collective.bounds() == Bounds::default() && is_large, || facts.case(least == n - 2))
}

/// The bound never falls as g grows, so the greatest g whose sum is reached says it all.
pub fn spaced_sums(facts: &LeastFacts) -> Case {
    let LeastFacts { collective, least } = *facts;
    let n = collective.faces() as i64;
    let (g, rest) = (collective.sum() + n).div_rem(&natural_sum(collective.faces()));
    Case::when(collective.bounds() == Bounds::default() && n >= 3 && g >= 2, || {
        let bound = n - (n + g - 1) / g - (n + g - 2) / g;
        facts.case(if rest == 0 { least == bound } else { least >= bound })
    })
}

fn greatest_advantage(collective: Collective, greatest: i64) -> Case {
    let (n, sum) = (collective.faces() as i64, collective.sum());
    let counterexample = || format!("the greatest advantage in {collective} is {greatest}");
    let applies = collective.bounds() == Bounds::default() && n >= 3 && sum >= 2;
    Case::when(applies, || Case::of(greatest == (n - 1) * sum.min(n) - n, counterexample))
}

fn champion_is_level(collective: Collective, champions: &[Die]) -> Case {
    let n = collective.faces();
    let holds = matches!(champions, [only] if only.faces()[n - 1] <= only.faces()[0] + 1);
    let found = || format!("the champions of {collective} are {}", champions.iter().join(", "));
    Case::when(collective.bounds() == Bounds::default() && n >= 3, || Case::of(holds, found))
}

//! Claims about candy passing with n ≥ 3 students and c candies. A start *settles* if it ends in
//! period 1. The attributions are as quoted in arXiv:0807.4450 and arXiv:2408.10508.

use super::{Case, Claim, Expected, Test};

pub(super) const CLAIMS: &[Claim] = &[
    Claim {
        id: "candy-3n-2",
        since: 1,
        source: "Kominers",
        statement: "Every start with c >= 3n-2 settles",
        expected: Expected::Holds,
        test: Test::Candy(|facts| {
            Case::when(facts.c >= 3 * facts.n - 2, || facts.case(facts.all_end_in(1)))
        }),
    },
    Claim {
        id: "candy-few",
        since: 1,
        source: "Tanton and Wagon",
        statement: "Every start with c < n settles",
        expected: Expected::Holds,
        test: Test::Candy(|facts| {
            Case::when(facts.c < facts.n, || facts.case(facts.all_end_in(1)))
        }),
    },
    Claim {
        id: "candy-threshold",
        since: 1,
        source: "Bu, Choi and Xu",
        statement: "Every start settles exactly when c < n or c > 2n",
        expected: Expected::Holds,
        test: Test::Candy(|facts| {
            facts.case(facts.all_end_in(1) == (facts.c < facts.n || facts.c > 2 * facts.n))
        }),
    },
    Claim {
        id: "candy-period-2",
        since: 1,
        source: "Dall'Asta",
        statement: "Every start with n < c < 2n ends in period 2",
        expected: Expected::Holds,
        test: Test::Candy(|facts| {
            Case::when(facts.n < facts.c && facts.c < 2 * facts.n, || {
                facts.case(facts.all_end_in(2))
            })
        }),
    },
];

//! The paper's claims about collectives, and the formulas for the sums that they list.

use itertools::Itertools;

use super::{Case, Census, Claim, Correction, Expected, OF_THE_PAPER, Test};
use crate::dice::{natural_sum, sequence_of_counts};

pub const CLAIMS: &[Claim] = &[
    Claim {
        id: "collective-size",
        statement: "For min_face 0, [n,S] has P(n+S,n) dice, where P(m,k) = P(m-1,k-1) + P(m-k,k); \
                    [3,6] has 7 and [6,21] has 331",
        test: Test::Collective(|census, formulas| {
            let (n, sum) = (census.collective.faces(), census.collective.sum());
            let (0, Some(dice)) = (census.min_face(), census.dice) else { return Case::Outside };
            let Some(counted) = formulas.partitions(n as i64 + sum) else { return Case::Outside };
            let as_printed = match (n, sum) {
                (3, 6) => 7,
                (6, 21) => 331,
                _ => counted,
            };
            let counterexample = || format!("{} has {dice} dice", census.collective);
            Case::of(dice == counted && dice == as_printed, counterexample)
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "six-21",
        statement: "For min_face 0, [6,21] has no unbeatable die",
        test: Test::Collective(|census, _| {
            Case::when(is_natural(census, 0) && census.collective.faces() == 6, || has_none(census))
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "collectives-0",
        statement: "For min_face 0 and a positive sum, a collective has an unbeatable die exactly when the \
                    paper's formulas list it",
        test: Test::Collective(|census, formulas| {
            let sum = census.collective.sum();
            let listed = formulas.from_0.contains(sum);
            Case::when(census.min_face() == 0 && sum > 0, || has_one_if(listed, census))
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "collectives-1",
        statement: "For min_face 1, a collective has an unbeatable die exactly when the paper's formulas, as \
                    printed, list it",
        expected: Expected::Refuted(Correction::Claim("collectives-1-corrected")),
        test: Test::Collective(|census, formulas| {
            let listed = formulas.from_1_as_printed.contains(census.collective.sum());
            Case::when(census.min_face() == 1, || has_one_if(listed, census))
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "collectives-1-corrected",
        statement: "For min_face 1, a collective has an unbeatable die exactly when the paper's formulas list \
                    it, with k(k+1)B for the printed k(k+1)^2 B",
        test: Test::Collective(|census, formulas| {
            let listed = formulas.from_1_corrected.contains(census.collective.sum());
            Case::when(census.min_face() == 1, || has_one_if(listed, census))
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "collectives-any",
        statement: "For any min_face L, [n,S] has an unbeatable die exactly when S = nL or the formulas for \
                    min_face 0 list [n,S-nL]",
        test: Test::Collective(|census, formulas| {
            let spare = census.collective.spare();
            has_one_if(spare == 0 || formulas.from_0.contains(spare), census)
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "natural-0",
        statement: "For min_face 0, no natural collective with more than three faces has an unbeatable die",
        test: Test::Collective(|census, _| {
            Case::when(is_natural(census, 0) && census.collective.faces() > 3, || has_none(census))
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "natural-0-introduction",
        statement: "For min_face 0, no natural collective has an unbeatable die (as the introduction has it)",
        expected: Expected::Refuted(Correction::Claim("natural-0")),
        test: Test::Collective(|census, _| Case::when(is_natural(census, 0), || has_none(census))),
        ..OF_THE_PAPER
    },
    Claim {
        id: "natural-0-proof-step",
        statement: "With more than three faces, (1,3,5,...) sums to less than the natural sum (a step in the \
                    proof of natural-0)",
        expected: Expected::Refuted(Correction::Remark(
            "its sum is greater, which serves the proof as well",
        )),
        test: Test::Collective(|census, _| {
            let (n, natural) = (census.collective.faces(), census.collective.sum());
            Case::when(is_natural(census, 0) && n > 3, || {
                let odd = sequence_of_counts([0, 1].repeat(n)).die(0);
                let sum = odd.sum();
                Case::of(sum < natural, || format!("{odd} sums to {sum}, not less than {natural}"))
            })
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "natural-1",
        statement: "For min_face 1, (1,...,n) is the only unbeatable die of its natural collective",
        expected: Expected::Refuted(Correction::Claim("natural-1-corrected")),
        test: Test::Collective(|census, _| {
            Case::when(is_natural(census, 1), || has_standard(census, true))
        }),
        ..OF_THE_PAPER
    },
    Claim {
        id: "natural-1-corrected",
        statement: "For min_face 1, (1,...,n) is unbeatable, and unless n = 3 it is the only such die of its \
                    natural collective",
        test: Test::Collective(|census, _| {
            let is_alone = census.collective.faces() != 3;
            Case::when(is_natural(census, 1), || has_standard(census, is_alone))
        }),
        ..OF_THE_PAPER
    },
];

fn is_natural(census: &Census, min_face: i64) -> bool {
    let Census { collective, .. } = census;
    census.min_face() == min_face && collective.sum() == natural_sum(collective.faces())
}

fn has_none(census: &Census) -> Case {
    Case::unless(census.first.first().map(|die| format!("{} is unbeatable", census.name(die))))
}

fn has_one_if(listed: bool, census: &Census) -> Case {
    Case::unless(match (listed, census.first.first()) {
        (true, None) => Some(format!("{} is listed but has no unbeatable die", census.collective)),
        (false, Some(die)) => {
            Some(format!("{} is unbeatable, but the collective is not listed", census.name(die)))
        }
        _ => None,
    })
}

/// Whether (1, …, n) is unbeatable, and if so asked, `alone`.
fn has_standard(census: &Census, alone: bool) -> Case {
    let standard = sequence_of_counts(vec![1; census.collective.faces()]);
    let beatable = || format!("{} can be beaten", census.name(&standard));
    match census.first.iter().find(|&die| *die != standard) {
        Some(other) if alone => Case::Fails(format!("{} is unbeatable", census.name(other))),
        _ => Case::of(census.first.contains(&standard), beatable),
    }
}

/// The collectives that are said to hold an unbeatable die, besides those with two faces.
struct List {
    /// The sums that go with three faces.
    sporadic: [i64; 2],
    /// The sum that goes with 2A + 2 faces, for A ≥ 1.
    growing: fn(i64) -> i64,
    /// The sum that goes with kA + kB faces, for k ≥ 1 and A, B ≥ 0.
    ending_in_b: fn(i64, i64, i64) -> i64,
    /// The sum that goes with (k + 1)A + kB faces.
    ending_in_a: fn(i64, i64, i64) -> i64,
}

const FROM_0: List = List {
    sporadic: [5, 4],
    growing: |a| 2 * a + 3,
    ending_in_b: |k, a, b| (k - 1) * k * a + k * k * b,
    ending_in_a: |k, a, b| k * (k + 1) * a + k * k * b,
};

const FROM_1_AS_PRINTED: List = List {
    sporadic: [8, 7],
    growing: |a| 4 * a + 5,
    ending_in_b: |k, a, b| k * k * a + k * (k + 1) * b,
    ending_in_a: |k, a, b| (k + 1).pow(2) * a + k * (k + 1).pow(2) * b,
};

const FROM_1_CORRECTED: List =
    List { ending_in_a: |k, a, b| (k + 1).pow(2) * a + k * (k + 1) * b, ..FROM_1_AS_PRINTED };

impl List {
    fn sums(&self, n: i64) -> ListedSums {
        if n == 2 {
            return ListedSums::AllPositive;
        }
        let mut sums = if n == 3 { self.sporadic.to_vec() } else { Vec::new() };
        sums.extend((n % 2 == 0).then(|| (self.growing)((n - 2) / 2)));
        for k in 1..=n {
            for (times_a, sum) in [(k, self.ending_in_b), (k + 1, self.ending_in_a)] {
                let values_of_a = (0..=n / times_a).filter(|a| (n - times_a * a) % k == 0);
                sums.extend(values_of_a.map(|a| sum(k, a, (n - times_a * a) / k)));
            }
        }
        ListedSums::These(sums.into_iter().sorted_unstable().dedup().collect())
    }
}

pub enum ListedSums {
    AllPositive,
    These(Vec<i64>),
}

impl ListedSums {
    pub fn contains(&self, sum: i64) -> bool {
        match self {
            Self::AllPositive => sum > 0,
            Self::These(sums) => sums.binary_search(&sum).is_ok(),
        }
    }
}

pub struct Formulas {
    pub faces: usize,
    pub from_0: ListedSums,
    pub from_1_as_printed: ListedSums,
    pub from_1_corrected: ListedSums,
    /// P(m, k) at m·(n + 1) + k, for k ≤ n and as many m as have been needed.
    partitions: Vec<u128>,
}

impl Formulas {
    pub fn new(faces: usize) -> Self {
        let [from_0, from_1_as_printed, from_1_corrected] =
            [FROM_0, FROM_1_AS_PRINTED, FROM_1_CORRECTED].map(|list| list.sums(faces as i64));
        Self { faces, from_0, from_1_as_printed, from_1_corrected, partitions: vec![1] }
    }

    /// Carries P(m, k) = P(m − 1, k − 1) + P(m − k, k) as far as a census of counted dice needs,
    /// unless that takes a table of more than 32 MB.
    pub fn prepare(&mut self, census: &Census) {
        const MAX_CELLS: i64 = 2_000_000;
        let width = self.faces + 1;
        let cells = (census.collective.sum() + width as i64).saturating_mul(width as i64);
        if census.dice.is_none() || census.min_face() != 0 || cells > MAX_CELLS {
            return;
        }
        for cell in self.partitions.len()..cells as usize {
            let (m, k) = (cell / width, cell % width);
            let p = |m: usize, k: usize| self.partitions[m * width + k];
            // A term too large for 128 bits cannot feed the size of a collective that was swept.
            let term = (0 < k && k <= m).then(|| p(m - 1, k - 1).saturating_add(p(m - k, k)));
            self.partitions.push(term.unwrap_or(0));
        }
    }

    /// Gives P(m, n), if it was prepared.
    pub(super) fn partitions(&self, m: i64) -> Option<u128> {
        self.partitions.get((m as usize).checked_mul(self.faces + 1)? + self.faces).copied()
    }
}

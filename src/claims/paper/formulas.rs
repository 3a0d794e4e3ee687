//! The paper's formulas, worked out for one number of faces n.

use itertools::Itertools;

use crate::claims::Census;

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
        let mut sums = Vec::new();
        if n == 3 {
            sums.extend(self.sporadic);
        }
        if n % 2 == 0 {
            sums.push((self.growing)((n - 2) / 2));
        }
        for k in 1..=n {
            for (times_a, sum) in [(k, self.ending_in_b), (k + 1, self.ending_in_a)] {
                let values_of_a = (0..=n / times_a).filter(|a| (n - times_a * a) % k == 0);
                sums.extend(values_of_a.map(|a| sum(k, a, (n - times_a * a) / k)));
            }
        }
        ListedSums::These(sums.into_iter().sorted_unstable().dedup().collect())
    }
}

pub(crate) enum ListedSums {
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

pub(crate) struct Formulas {
    faces: usize,
    pub from_0: ListedSums,
    pub from_1_as_printed: ListedSums,
    pub from_1_corrected: ListedSums,
    /// P(m, k) at m·(n + 1) + k, for k ≤ n and as many m as have been needed.
    partitions: Vec<u128>,
}

impl Formulas {
    pub fn new(faces: usize) -> Self {
        Self {
            faces,
            from_0: FROM_0.sums(faces as i64),
            from_1_as_printed: FROM_1_AS_PRINTED.sums(faces as i64),
            from_1_corrected: FROM_1_CORRECTED.sums(faces as i64),
            partitions: vec![1],
        }
    }

    pub fn faces(&self) -> usize {
        self.faces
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
            let term =
                if 0 < k && k <= m { p(m - 1, k - 1).saturating_add(p(m - k, k)) } else { 0 };
            self.partitions.push(term);
        }
    }

    /// Gives P(m, n), if it was prepared.
    pub(super) fn partitions(&self, m: i64) -> Option<u128> {
        self.partitions.get((m as usize).checked_mul(self.faces + 1)? + self.faces).copied()
    }
}

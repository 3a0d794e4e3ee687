//! How the numbers of a file make dice.

use super::draft::DraftDie;
use super::heading::Topic;
use crate::base::grouped;

/// No die in a column is whole before the last row, so all are kept in memory.
const MAX_CELLS: usize = 20_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Layout {
    /// Each row is a die
    Rows,
    /// Each column is a die
    Columns,
    /// Each row counts the faces of each value, from --min-face up
    Counts,
    /// Each row starts with its number of faces
    CountFirst,
    /// Each row is a value, and how many faces of each die show it
    ValueCount,
}

/// Dice that stand in columns, and grow with each row.
#[derive(Default)]
pub(super) struct DiceInColumns {
    pub dice: Vec<DraftDie>,
    rows: usize,
    cells: usize,
}

impl DiceInColumns {
    /// The dice under these headings. Above counts, a heading such as `count` is no name.
    pub fn named<'a>(headings: impl Iterator<Item = &'a str>, layout: Option<Layout>) -> Self {
        let name = |text: &str| (Topic::of(text) != Topic::Counts).then(|| text.into());
        let die = |name| DraftDie { name, ..DraftDie::default() };
        let dice = match layout {
            Some(Layout::Columns) => headings.map(|text| die(Some(text.into()))).collect(),
            Some(Layout::ValueCount) => headings.skip(1).map(name).map(die).collect(),
            _ => Vec::new(),
        };
        Self { dice, ..Self::default() }
    }

    /// Adds a row. A column of faces may end before its neighbours, but it may have no gap.
    pub fn push(&mut self, row: &DraftDie, layout: Layout) -> Result<(), String> {
        let has_counts = layout == Layout::ValueCount;
        let first = usize::from(has_counts);
        if row.numbers.len() <= first || has_counts && row.gaps.first() == Some(&0) {
            return Err("a row needs a face, or else a value and its count".into());
        }
        self.dice.resize_with(self.dice.len().max(row.numbers.len() - first), DraftDie::default);
        for (at, die) in (first..row.numbers.len()).zip(&mut self.dice) {
            let before = die.numbers.len();
            match row.gaps.binary_search(&at) {
                Ok(_) => continue,
                _ if has_counts => die.add(row.numbers[0], row.numbers[at])?,
                _ if before == self.rows => die.add(row.numbers[at], 1.into())?,
                _ => return Err(format!("die {} has an empty cell above this row", at + 1)),
            }
            self.cells += die.numbers.len() - before;
            if self.cells > MAX_CELLS {
                return Err(format!("dice in columns take at most {} cells", grouped(MAX_CELLS)));
            }
        }
        self.rows += 1;
        Ok(())
    }
}

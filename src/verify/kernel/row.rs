//! Whether a row of `dice.csv` is true.

use super::heights::Heights;
use super::textbook::solve;

/// What a row says of a die. The outcome is the counter's wins, ties and losses.
pub struct StatedRow<'a> {
    pub die: &'a [i64],
    pub advantage: i64,
    pub counter: &'a [i64],
    pub outcome: [i64; 3],
}

/// Every way in which a row can be false, with the truth.
#[derive(Debug, PartialEq, Eq)]
pub enum RowFault {
    ForeignDie,
    ForeignCounter,
    WrongScore(i64),
    WrongOutcome([i64; 3]),
    NotOptimal { better: Vec<i64>, advantage: i64 },
    NotFirst(Vec<i64>),
}

pub fn confirm_row(limits: Heights, row: &StatedRow) -> Result<(), RowFault> {
    let (advantage, first) = solve(limits, row.die).map_err(|_| RowFault::ForeignDie)?;
    limits.of(row.counter).map_err(|_| RowFault::ForeignCounter)?;
    let [mut wins, mut ties, mut losses] = [0; 3];
    for face in row.counter {
        let below = row.die.partition_point(|other| other < face);
        let up_to = row.die.partition_point(|other| other <= face);
        wins += below as i64;
        ties += (up_to - below) as i64;
        losses += (row.die.len() - up_to) as i64;
    }
    if row.advantage != wins - losses {
        Err(RowFault::WrongScore(wins - losses))
    } else if row.outcome != [wins, ties, losses] {
        Err(RowFault::WrongOutcome([wins, ties, losses]))
    } else if row.advantage != advantage {
        Err(RowFault::NotOptimal { better: first, advantage })
    } else if row.counter != first {
        Err(RowFault::NotFirst(first))
    } else {
        Ok(())
    }
}

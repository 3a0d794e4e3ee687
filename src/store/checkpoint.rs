//! An unfinished sweep's checkpoint: what is added up so far, and the work still to do.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use itertools::Itertools;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::dice::{DiceBox, Die, Histogram};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Checkpoint {
    /// The rank from which no work has begun.
    pub next: u128,
    /// The work that is left on the dice before that rank.
    pub queue: VecDeque<Task>,
    /// The collectives that are not yet in the tables, by their index in the sweep.
    pub subtotals: BTreeMap<usize, Subtotal>,
    /// How much of each table is safely on the disk.
    pub parts: BTreeMap<String, Mark>,
    /// The ranks that format 1 left out of the tallies. Format 2 leaves out none.
    #[serde(skip)]
    pub unjudged: Vec<Range<u64>>,
}

impl Checkpoint {
    pub const UNFIT: &str = "its checkpoint does not fit its question";
}

/// Work that a unit has left for later.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// The integer linear program is to solve the die of this rank, whose advantage is known.
    Ilp { rank: u128, advantage: u32 },
    /// It is to solve the sampled dice among these ranks, whose boxes will give their advantages.
    IlpSample { ranks: Range<u128> },
    /// A box of the collective at this index is to be counted. It is stored as its limits, so any
    /// rule of branching can go on from it.
    Count { index: usize, dice_box: DiceBox },
    /// A box is to be split down to this breadth, and dealt out among the shards.
    Deal { index: usize, dice_box: DiceBox, breadth: u32 },
}

/// What some dice of one collective came to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Subtotal {
    pub histogram: Histogram,
    /// The unbeatable dice that are not yet in the tables.
    #[serde(serialize_with = "write_faces", deserialize_with = "read_faces")]
    pub unbeatable: Vec<Die>,
    /// Whether the collective is counted by boxes, which give their unbeatable dice in any order.
    pub by_boxes: bool,
    /// The number of its dice in boxes that were dealt to other shards.
    pub dealt_away: u128,
}

/// A table's length and digest at some moment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mark {
    pub bytes: u64,
    pub sha256: String,
}

impl Subtotal {
    pub fn dice(&self) -> u128 {
        self.histogram.values().sum()
    }

    /// Adds what other dice of the collective came to.
    pub fn add(&mut self, more: Self) {
        for (advantage, dice) in more.histogram {
            *self.histogram.entry(advantage).or_default() += dice;
        }
        self.unbeatable.extend(more.unbeatable);
        self.by_boxes |= more.by_boxes;
        self.dealt_away += more.dealt_away;
    }
}

/// Stores dice as lists of faces.
fn write_faces<S: Serializer>(dice: &[Die], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(dice.iter().map(Die::faces))
}

fn read_faces<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Die>, D::Error> {
    let lists = Vec::<Vec<i64>>::deserialize(source)?;
    lists.into_iter().map(|faces| Die::new(faces).map_err(Error::custom)).collect()
}

/// Stores a box on one line, as `0 0 2..1 3 9`, since a checkpoint can hold thousands.
impl Serialize for DiceBox {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&[&self.low, &self.high].map(|list| list.iter().join(" ")).join(".."))
    }
}

impl<'de> Deserialize<'de> for DiceBox {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let text = String::deserialize(source)?;
        let (low, high) = text.split_once("..").ok_or(Error::custom("a box lacks its `..`"))?;
        let heights = |list: &str| list.split(' ').map(str::parse::<u16>).try_collect();
        let [low, high] = [low, high].map(|list| heights(list).map_err(Error::custom));
        Ok(Self { low: low?, high: high? })
    }
}

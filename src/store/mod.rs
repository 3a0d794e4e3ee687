//! A run: a folder of tables with a manifest and checksums. `docs/formats.md` describes it.

mod checkpoint;
pub(crate) mod checksums;
mod dice_rows;
mod expect;
mod folder;
mod lines;
mod manifest;
mod part;
mod question;
mod rows;

pub(crate) use checkpoint::{Bookmark, Checkpoint, OpenHistogram, Ranks};
pub(crate) use dice_rows::DiceRowWriter;
pub(crate) use expect::Expect;
pub(crate) use folder::{Folder, USER_CLAIMS};
pub(crate) use lines::{Lines, Record};
pub(crate) use manifest::{Counterexample, IlpCounts, MANIFEST, Manifest, Tally};
pub(crate) use part::{Mark, Part};
pub(crate) use question::{ClassifyQuestion, Ilp, Question, Rows, Shard, SweepQuestion};
pub(crate) use rows::*;

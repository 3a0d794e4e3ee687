//! A run's folder: its manifest, checksums and tables. `docs/formats.md` describes it.
//!
//! The checker needs only the files that read: `question`, `manifest`, `checksums`, `reader`,
//! `rows` and `verdicts`.

mod checkpoint;
pub(crate) mod checksums;
mod columns;
mod command_line;
mod dice_rows;
mod difference;
pub(crate) mod disk;
mod folder;
mod format_1;
mod manifest;
mod names;
mod part;
mod question;
mod reader;
mod rows;
mod sections;
mod stored_sweep;
mod tables;
mod tally;
mod user_claims;
mod verdicts;

pub(crate) use checkpoint::{Checkpoint, Mark, Subtotal, Task};
pub(crate) use columns::{Columns, Key};
pub(crate) use dice_rows::DiceRowWriter;
pub(crate) use difference::Difference;
pub(crate) use folder::Folder;
pub(crate) use manifest::{EDITION, IlpCounts, Manifest, Method, Reused};
pub(crate) use names::{CERTIFICATE, DICE_GZ, MANIFEST, SMT, USER_CLAIMS};
pub(crate) use part::Part;
pub(crate) use question::{ClassifyQuestion, Ilp, Question, Rows, Shard, SweepQuestion};
pub(crate) use reader::{Reader, Row};
pub(crate) use rows::{AdvantageRow, CollectiveRow, DiceRow, FacesRow, Prediction, UnbeatableRow};
pub(crate) use sections::{KEY_CELLS, Sections};
pub(crate) use stored_sweep::StoredSweep;
pub(crate) use tables::TableName;
pub(crate) use tally::{Tallier, Tally};
pub(crate) use user_claims::UserClaims;
pub(crate) use verdicts::ClaimRow;

//! A run's folder: its manifest, checksums and tables. `docs/formats.md` describes it.

mod checkpoint;
pub(crate) mod checksums;
mod dice_rows;
pub(crate) mod folder;
mod manifest;
mod part;
mod question;
mod reader;
mod rows;
mod stored_sweep;
mod tables;
mod user_claims;

use std::path::{Path, PathBuf};

pub(crate) use self::checkpoint::{Checkpoint, Mark, Subtotal, Task};
pub(crate) use self::dice_rows::DiceRowWriter;
pub(crate) use self::folder::Folder;
pub(crate) use self::manifest::{EDITION, IlpCounts, Manifest, Method, Reused};
pub(crate) use self::part::Part;
pub(crate) use self::question::{ClassifyQuestion, Ilp, Question, Rows, Shard, SweepQuestion};
pub(crate) use self::reader::{KEY_CELLS, Reader, Row, Sections};
pub(crate) use self::rows::{
    AdvantageRow, ClaimRow, CollectiveRow, Columns, DiceRow, FacesRow, Key, Prediction,
    UnbeatableRow,
};
pub(crate) use self::stored_sweep::{Difference, StoredSweep};
pub(crate) use self::tables::TableName;
pub(crate) use self::user_claims::{Tallier, Tally, UserClaims};

pub(crate) const MANIFEST: &str = "manifest.json";
pub(crate) const CERTIFICATE: &str = "certificate.json";
pub(crate) const SMT: &str = "certificate.smt2";
pub(crate) const DICE_GZ: &str = "dice.csv.gz";
/// The run's copy of the user's claims.
pub(crate) const USER_CLAIMS: &str = "claims.toml";

/// Where a file of the run lies until it is whole.
fn part_path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.part"))
}

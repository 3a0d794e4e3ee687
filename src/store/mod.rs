//! A run's folder: its manifest, checksums and tables. `docs/formats.md` describes it.

mod checkpoint;
pub mod checksums;
mod dice_rows;
pub mod folder;
mod manifest;
mod part;
mod question;
mod reader;
mod rows;
mod stored_sweep;
mod tables;
mod user_claims;

use std::path::{Path, PathBuf};

pub use self::checkpoint::{Checkpoint, Mark, Subtotal, Task};
pub use self::dice_rows::DiceRowWriter;
pub use self::folder::Folder;
pub use self::manifest::{EDITION, IlpCounts, Manifest, Method, Reused};
pub use self::part::Part;
pub use self::question::{ClassifyQuestion, Ilp, Question, Rows, Shard, SweepQuestion};
pub use self::reader::{KEY_CELLS, PlainRow, Reader};
pub use self::rows::*;
pub use self::stored_sweep::{Difference, StoredSweep};
pub use self::tables::{Records, TableName};
pub use self::user_claims::{Tallier, Tally, UserClaims};

pub const MANIFEST: &str = "manifest.json";
pub const CERTIFICATE: &str = "certificate.json";
pub const SMT: &str = "certificate.smt2";
pub const DICE_GZ: &str = "dice.csv.gz";
/// The run's copy of the user's claims.
pub const USER_CLAIMS: &str = "claims.toml";

/// Where a file of the run lies until it is whole.
fn part_path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.part"))
}

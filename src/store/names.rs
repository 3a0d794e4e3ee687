//! The names of a run's files. A table has its own with its rows.

use std::path::{Path, PathBuf};

pub(crate) const MANIFEST: &str = "manifest.json";
pub(crate) const CERTIFICATE: &str = "certificate.json";
pub(crate) const SMT: &str = "certificate.smt2";
pub(crate) const DICE_GZ: &str = "dice.csv.gz";
/// The run's copy of the user's claims.
pub(crate) const USER_CLAIMS: &str = "claims.toml";

/// Where a file of the run lies until it is whole.
pub(super) fn part_path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.part"))
}

//! Flags that several commands share.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::answer::Answer;
use super::dice::BoundFlags;
use super::{Console, Status, counted};
use crate::base::{Error, Progress, Result, in_order};
use crate::conjecture::{ClaimsText, UserClaims};
use crate::dice::Collective;
use crate::input::read_text;
use crate::input::{Selected, Selection};
use crate::output::{Cell, keyed};

const COLLECTIVES_AHEAD: usize = 16;

/// The columns that name a collective.
pub(super) const KEY: [&str; 4] = ["faces", "sum", "min_face", "max_face"];

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Collectives {
    /// Numbers of faces: 6, 2..8 or a comma list of those
    #[arg(short = 'n', long, value_name = "RANGE", allow_hyphen_values = true)]
    pub faces: Option<String>,
    /// Sums of the faces; these may use n and natural, which is n*(n+1)/2 [default: natural;
    /// for sweep, 0..natural]
    #[arg(short, long, value_name = "RANGE", allow_hyphen_values = true)]
    pub sum: Option<String>,
    /// The lowest face allowed [default: 0]
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    pub min_face: Option<String>,
    /// The highest face allowed; this may use n [default: none]
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    pub max_face: Option<String>,
}

impl Collectives {
    /// Takes these ranges for `--faces` and `--sum` where they are not given.
    pub fn or(&self, faces: &str, sum: &str) -> Selection {
        let faces = self.faces.as_deref().unwrap_or(faces);
        let sum = self.sum.as_deref().unwrap_or(sum);
        let min_face = self.min_face.as_deref().unwrap_or("0");
        Selection::new(faces, sum, min_face, self.max_face.as_deref())
    }

    /// `--faces` must be given, and `--sum` is `natural` unless it is.
    pub fn selection(&self) -> Result<Selection> {
        let missing =
            || Error::Input("--faces is missing: say how many faces the dice have".into());
        Ok(self.or(self.faces.as_deref().ok_or_else(missing)?, "natural"))
    }

    /// Says which collective a question is about, since its table may not.
    pub fn echo(&self, chosen: impl Display, console: &Console) {
        let default = if self.sum.is_none() { "; --sum chooses another sum" } else { "" };
        console.remark(&format!("the collective is {chosen}{default}"));
    }

    /// The bounds alone, for dice that the user writes out.
    pub fn bounds(&self) -> BoundFlags {
        BoundFlags { min_face: self.min_face.clone(), max_face: self.max_face.clone() }
    }

    /// Prints the `rows` of each selected collective under its key, once all are `within_limits`.
    pub fn tabulate<Rows: Iterator<Item = Result<Vec<Cell>>> + Send>(
        &self,
        console: &Console,
        columns: &[&str],
        within_limits: fn(&Collective) -> Result<()>,
        rows: impl Fn(&Collective) -> Result<Rows> + Sync,
    ) -> Result<Status> {
        let Selected { collectives, empty, .. } = self.selection()?.expand()?;
        collectives.iter().try_for_each(within_limits)?;
        remark_on_empty(empty, console);
        let mut table = Answer::open(console, &[&KEY, columns].concat())?;
        console.stage("collectives", 0, collectives.len() as u64);
        let answer = |collective| Ok((collective, rows(collective)?));
        in_order(COLLECTIVES_AHEAD, collectives.iter(), answer, |(collective, rows)| {
            for row in rows {
                table.push(keyed(collective, row?))?;
            }
            console.advance(1);
            Ok(())
        })?;
        table.finish()?;
        Ok(Status::Done)
    }
}

pub(super) fn remark_on_empty(empty: u64, console: &Console) {
    if empty > 0 {
        console.remark(&format!("skipping {}", counted(empty, "empty collective")));
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct ClaimsFile {
    /// Also judge your own claims, from this TOML file
    #[arg(long = "claims", value_name = "FILE")]
    path: Option<PathBuf>,
}

impl ClaimsFile {
    pub fn text(&self) -> Result<Option<ClaimsText>> {
        let Some(path) = self.path.clone() else { return Ok(None) };
        // A run keeps this text and compares it on resuming, on whichever system.
        let text = read_text(&path)?.replace("\r\n", "\n").replace('\r', "\n");
        Ok(Some(ClaimsText { path, text }))
    }

    /// Compiles the claims for the run in `folder`.
    pub fn read(&self, folder: &Path, console: &Console) -> Result<UserClaims> {
        UserClaims::given(self.text()?, folder, console)
    }
}

//! Dice from the command line or from a file, with their bounds.

use std::path::{Path, PathBuf};

use num_rational::Rational64;

use super::Console;
use crate::ask::{Grid, RealBounds};
use crate::base::{Error, Result};
use crate::dice::require_within;
use crate::input::{Entry, Reader, evaluate, parse_number};
use crate::output::{Cell, row};

/// The work may run ahead of the printing by this many dice for each thread.
pub(super) const DICE_AHEAD: usize = 16;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Source {
    /// Dice such as 1,2,3 or 'A: (1, 2, 3)', or sequences such as '<0,1,1,1>'
    #[arg(value_name = "DIE")]
    dice: Vec<String>,
    /// Read the dice from a text, CSV or JSON file; - is the standard input
    #[arg(long, value_name = "PATH", conflicts_with = "dice")]
    file: Option<PathBuf>,
}

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct BoundFlags {
    /// The lowest face allowed [default: 0]
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    pub min_face: Option<String>,
    /// The highest face allowed; this may use n, the number of faces [default: none]
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    pub max_face: Option<String>,
}

impl Source {
    pub fn is_given(&self) -> bool {
        self.file.is_some() || !self.dice.is_empty()
    }

    pub fn is_read_from(&self, path: &Path) -> bool {
        let Some(Ok(file)) = self.file.as_deref().map(Path::canonicalize) else { return false };
        path.canonicalize().is_ok_and(|path| path == file)
    }

    fn read(&self, flags: &BoundFlags, console: &Console) -> Result<Vec<Entry>> {
        let reader = Reader { min_face: flags.min_face()?, progress: console };
        match &self.file {
            Some(path) => reader.file(path),
            None if self.is_given() => reader.arguments(&self.dice),
            None => Err(Error::Input("no die is given; write one as 1,2,3, or use --file".into())),
        }
    }

    /// Reads dice that compete in their collectives, each put on a grid by `place`.
    pub fn on_grids(
        &self,
        flags: &BoundFlags,
        console: &Console,
        place: impl Fn(&[Rational64], RealBounds) -> Result<Grid>,
    ) -> Result<Vec<Named>> {
        let mut dice = Vec::new();
        for entry in self.read(flags, console)? {
            let bounds = flags.of(&entry)?;
            let grid = place(&entry.faces, bounds).map_err(|error| error.within(&entry.place))?;
            dice.push(Named { name: entry.name, grid });
        }
        Ok(dice)
    }

    /// Reads dice that only meet each other. Any faces will do, within the bounds that are given.
    pub fn as_they_are(&self, flags: &BoundFlags, console: &Console) -> Result<Vec<Entry>> {
        let entries = self.read(flags, console)?;
        for entry in &entries {
            let Entry { faces, place, .. } = entry;
            let RealBounds { min_face, max_face } = flags.of(entry)?;
            let min_face = if flags.min_face.is_some() { min_face } else { faces[0] };
            require_within(&faces[0], &faces[faces.len() - 1], &min_face, max_face.as_ref())
                .map_err(|error| error.within(place))?;
        }
        Ok(entries)
    }
}

impl BoundFlags {
    pub fn min_face(&self) -> Result<Rational64> {
        match &self.min_face {
            Some(text) => parse_bound("--min-face", text, None),
            None => Ok(0.into()),
        }
    }

    /// The bounds of one die. Those in its own row override the flags.
    pub fn of(&self, entry: &Entry) -> Result<RealBounds> {
        let max_face = match &self.max_face {
            Some(text) => Some(parse_bound("--max-face", text, Some(entry.faces.len()))?),
            None => None,
        };
        Ok(RealBounds {
            min_face: entry.min_face.unwrap_or(self.min_face()?),
            max_face: entry.max_face.or(max_face),
        })
    }
}

fn parse_bound(flag: &str, text: &str, faces: Option<usize>) -> Result<Rational64> {
    let plain = text.replace('−', "-");
    let complain = |cause: &str| Error::Input(format!("{flag} {plain}: {cause}"));
    if text.contains("..") || text.contains(',') {
        return Err(complain("give one value here, not a range"));
    }
    parse_number(text)
        .or_else(|_| evaluate(text, faces).map(Rational64::from))
        .map_err(|cause| complain(&cause))
}

/// A die within its bounds.
pub(super) struct Named {
    pub name: Option<String>,
    pub grid: Grid,
}

impl Named {
    /// The cells `name,die,min_face,max_face`, followed by `rest`.
    pub fn cells(&self, rest: Vec<Cell>) -> Vec<Cell> {
        let Self { name, grid } = self;
        let min_face = grid.number(grid.bounds.min_face);
        let max_face = grid.bounds.max_face.map(|face| grid.number(face));
        [row![name.clone(), &grid.faces(&grid.die)[..], min_face, max_face], rest].concat()
    }
}

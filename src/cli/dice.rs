//! Dice from the command line or from a file, with their bounds.

use std::path::{Path, PathBuf};

use num_rational::Rational64;

use super::Console;
use crate::ask::{Grid, RealBounds};
use crate::base::{Error, Result};
use crate::dice::require_within;
use crate::input::evaluate;
use crate::input::{Entry, Reader, parse_number};
use crate::output::{Cell, row};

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
        let file = self.file.as_ref().and_then(|file| file.canonicalize().ok());
        file.is_some() && file == path.canonicalize().ok()
    }

    fn read(&self, flags: &BoundFlags, console: &Console) -> Result<Vec<Entry>> {
        let reader = Reader { min_face: flags.min_face()?, progress: console };
        match &self.file {
            Some(path) => reader.file(path),
            None if self.is_given() => reader.arguments(&self.dice),
            None => Err(Error::Input("no die is given; write one as 1,2,3, or use --file".into())),
        }
    }

    /// Dice that compete in their collectives, each put on a grid by `place`.
    pub fn on_grids(
        &self,
        flags: &BoundFlags,
        console: &Console,
        place: impl Fn(&[Rational64], RealBounds) -> Result<Grid>,
    ) -> Result<Vec<Named>> {
        let named = |entry: Entry| {
            let grid = place(&entry.faces, flags.of(&entry)?)
                .map_err(|error| error.within(&entry.place))?;
            Ok(Named { name: entry.name, grid })
        };
        self.read(flags, console)?.into_iter().map(named).collect()
    }

    /// Dice that only meet each other. Any faces will do, within the bounds that are given.
    pub fn as_they_are(&self, flags: &BoundFlags, console: &Console) -> Result<Vec<Entry>> {
        let entries = self.read(flags, console)?;
        for entry @ Entry { faces, place, .. } in &entries {
            let RealBounds { min_face, max_face } = flags.of(entry)?;
            let min_face = if flags.min_face.is_some() { min_face } else { faces[0] };
            require_within(&faces[0], &faces[faces.len() - 1], &min_face, max_face.as_ref())
                .map_err(|error| error.within(place))?;
        }
        Ok(entries)
    }
}

impl BoundFlags {
    fn min_face(&self) -> Result<Rational64> {
        self.min_face.as_ref().map_or(Ok(0.into()), |text| bound("--min-face", text, None))
    }

    /// A row's own bounds come before the flags.
    fn of(&self, entry: &Entry) -> Result<RealBounds> {
        let max_face = self
            .max_face
            .as_ref()
            .map(|text| bound("--max-face", text, Some(entry.faces.len())))
            .transpose()?;
        Ok(RealBounds {
            min_face: entry.min_face.unwrap_or(self.min_face()?),
            max_face: entry.max_face.or(max_face),
        })
    }
}

fn bound(flag: &str, text: &str, faces: Option<usize>) -> Result<Rational64> {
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
        let (min_face, max_face) =
            (grid.number(grid.bounds.min_face), grid.bounds.max_face.map(|it| grid.number(it)));
        [row![name.clone(), &grid.faces(&grid.die)[..], min_face, max_face], rest].concat()
    }
}

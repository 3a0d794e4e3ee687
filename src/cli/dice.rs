//! Dice from the command line or from a file, with their bounds.

use std::path::{Path, PathBuf};

use num_rational::Rational64;

use super::Console;
use crate::ask::real::{Grid, RealBounds};
use crate::ask::rolls::{MAX_ROLLS, roll};
use crate::base::{Error, Progress, Result, Silent, grouped, in_order};
use crate::cells::{Cell, row};
use crate::input::{DiceFile, Entry, Layout, evaluate, parse_number, read_typed};
use crate::solve::rolls::Rolled;

/// The work may run ahead of the printing by this many dice for each thread.
const DICE_AHEAD: usize = 16;
/// Dice go to the threads in batches of about this many faces.
const BATCH_FACES: usize = 1 << 20;

/// Limits on the dice that all play each other. The work is their number times all their faces.
const MAX_PLAYERS: u64 = 30_000;
const MAX_WORK: u64 = 50_000_000_000;

#[derive(clap::Args)]
#[group(skip)]
pub struct DiceSource {
    /// Dice such as 1,2,3 or 'A: (1, 2, 3)', or sequences such as '<0,1,1,1>'
    #[arg(value_name = "DIE")]
    dice: Vec<String>,
    /// Read the dice from a text, CSV or JSON file; - is the standard input
    #[arg(long, value_name = "PATH", conflicts_with = "dice")]
    file: Option<PathBuf>,
    /// How the file holds its dice [default: rows, or columns under headings such as die1]
    #[arg(long, value_enum, requires = "file", conflicts_with = "dice")]
    layout: Option<Layout>,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct BoundFlags {
    /// The lowest face allowed [default: 0]
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    pub min_face: Option<String>,
    /// The highest face allowed; this may use n, the number of faces [default: none]
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    pub max_face: Option<String>,
}

impl DiceSource {
    pub fn is_given(&self) -> bool {
        self.file.is_some() || !self.dice.is_empty()
    }

    pub fn is_read_from(&self, path: &Path) -> bool {
        let Some(Ok(file)) = self.file.as_deref().map(Path::canonicalize) else { return false };
        path.canonicalize().is_ok_and(|path| path == file)
    }

    fn open(&self, flags: &BoundFlags) -> Result<Input<'_>> {
        ensure!(self.is_given(), "no die is given; write one as 1,2,3, or use --file");
        let file = self.file.as_ref().map(|path| DiceFile::open(path, self.layout)).transpose()?;
        Ok(Input { arguments: &self.dice, file, min_face: flags.min_face()? })
    }

    /// Reads dice that compete in their collectives, each put on a grid by `place`. Each must also
    /// pass `require`, so that any fault is found before the first answer.
    pub fn on_grids<'a>(
        &'a self,
        flags: &'a BoundFlags,
        console: &Console,
        place: Placing,
        require: impl Fn(&Grid) -> Result<()>,
    ) -> Result<OnGrids<'a>> {
        let input = self.open(flags)?;
        let (mut count, mut only) = (0, None);
        input.read(console, |entry| {
            let named = Named::new(&entry, flags, place)?;
            require(&named.grid).map_err(|error| error.within(&entry.place))?;
            count += 1;
            only = (count == 1).then_some(named);
            Ok(())
        })?;
        Ok(OnGrids { input, flags, place, count, only })
    }

    /// Reads dice that only meet each other. Any faces will do, within the bounds that are given.
    pub fn as_they_are(&self, flags: &BoundFlags, console: &Console) -> Result<Vec<Entry>> {
        let (mut entries, mut all_faces) = (Vec::new(), 0);
        self.open(flags)?.read(console, |entry| {
            let Entry { faces, place, .. } = &entry;
            let RealBounds { min_face, max_face } = flags.of(&entry)?;
            let min_face = if flags.min_face.is_some() { min_face } else { faces[0] };
            let bounds = RealBounds { min_face, max_face };
            bounds.require_within(faces).map_err(|error| error.within(place))?;
            all_faces += faces.len() as u64;
            entries.push(entry);
            require_playable(entries.len() as u64, all_faces)
        })?;
        Ok(entries)
    }
}

/// Refuses more `dice`, or more `faces` in all, than can play each other.
pub fn require_playable(dice: u64, faces: u64) -> Result<()> {
    let [most, work] = [MAX_PLAYERS, MAX_WORK].map(grouped);
    let limit = format!("a tournament takes at most {most} dice, as does a comparison");
    let limit = format!("{limit}, and their number times all their faces may be {work}");
    let fits = dice <= MAX_PLAYERS && dice * faces <= MAX_WORK;
    ensure!(fits, Limit, "{limit}; `record` and `champion` reach further");
    Ok(())
}

/// The text of the dice, from a file or else from the arguments.
struct Input<'a> {
    arguments: &'a [String],
    file: Option<DiceFile>,
    min_face: Rational64,
}

impl Input<'_> {
    fn read(&self, progress: &dyn Progress, each: impl FnMut(Entry) -> Result<()>) -> Result<()> {
        if let Some(file) = &self.file {
            return file.read(self.min_face, progress, each);
        }
        read_typed(self.arguments, self.min_face, progress)?.into_iter().try_for_each(each)
    }
}

/// A way to put faces and their bounds on a grid.
type Placing = fn(&[Rational64], RealBounds) -> Result<Grid>;

/// Dice that have been read and found sound. They would take many times the memory of their text,
/// so they are read again when they are needed.
pub struct OnGrids<'a> {
    input: Input<'a>,
    flags: &'a BoundFlags,
    place: Placing,
    pub count: u64,
    /// The die, if there is just one.
    pub only: Option<Named>,
}

impl OnGrids<'_> {
    /// Does the `work` for each die on all threads, and delivers the results in the dice's order.
    pub fn answer<T: Send>(
        &self,
        work: impl Fn(&Named) -> Result<T> + Sync,
        mut deliver: impl FnMut(&Named, T) -> Result<()> + Send,
    ) -> Result<()> {
        let mut answer_all = |batch: Vec<Named>| {
            let work = |named| Ok((named, work(named)?));
            in_order(DICE_AHEAD, batch.iter(), work, |(named, result)| deliver(named, result))
        };
        let (mut batch, mut faces) = (Vec::new(), 0);
        self.input.read(&Silent, |entry| {
            batch.push(Named::new(&entry, self.flags, self.place)?);
            faces += entry.faces.len();
            if faces >= BATCH_FACES {
                faces = 0;
                answer_all(std::mem::take(&mut batch))?;
            }
            Ok(())
        })?;
        answer_all(batch)
    }
}

impl BoundFlags {
    pub fn min_face(&self) -> Result<Rational64> {
        parse_bound("--min-face", self.min_face.as_deref().unwrap_or("0"), None)
    }

    /// The bounds of one die. Those in its own row override the flags.
    pub fn of(&self, entry: &Entry) -> Result<RealBounds> {
        let parse = |text| parse_bound("--max-face", text, Some(entry.faces.len()));
        let max_face = entry.max_face.or(self.max_face.as_deref().map(parse).transpose()?);
        Ok(RealBounds { min_face: entry.min_face.unwrap_or(self.min_face()?), max_face })
    }
}

fn parse_bound(flag: &str, text: &str, faces: Option<usize>) -> Result<Rational64> {
    let is_a_range = text.contains("..") || text.contains(',');
    ensure!(!is_a_range, "{flag} {text}: give one value here, not a range");
    let value = parse_number(text).or_else(|_| evaluate(text, faces).map(Rational64::from));
    value.map_err(|cause| Error::Input(format!("{flag} {text}: {cause}")))
}

/// A die within its bounds.
pub struct Named {
    pub name: Option<String>,
    pub grid: Grid,
}

impl Named {
    fn new(entry: &Entry, flags: &BoundFlags, place: Placing) -> Result<Self> {
        let grid = place(&entry.faces, flags.of(entry)?);
        let grid = grid.map_err(|error| error.within(&entry.place))?;
        Ok(Self { name: entry.name.clone(), grid })
    }

    /// The cells `name,die,min_face,max_face`, followed by `rest`.
    pub fn cells(&self, rest: Vec<Cell>) -> Vec<Cell> {
        let Self { name, grid } = self;
        let min_face = grid.number(grid.bounds.min_face);
        let max_face = grid.bounds.max_face.map(|face| grid.number(face));
        [row![name.clone(), &grid.faces(&grid.die)[..], min_face, max_face], rest].concat()
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Rolls {
    /// Roll each die K times, and let the sums play
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_ROLLS)))]
    rolls: Option<u32>,
}

impl Rolls {
    /// The sums of each die, unless the faces themselves play.
    pub fn of(&self, dice: Vec<&[Rational64]>) -> Result<Option<Vec<Rolled>>> {
        self.rolls.filter(|&rolls| rolls > 1).map(|rolls| roll(&dice, rolls)).transpose()
    }
}

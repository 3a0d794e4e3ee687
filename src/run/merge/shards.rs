//! Gathers the shards of a merge, and names all that is amiss with them.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::base::{Error, Progress, Result};
use crate::store::{Manifest, Question, Reader, Row, Shard, SweepQuestion, USER_CLAIMS, checksums};

/// A folder that holds a shard.
pub(super) struct StoredShard<'a> {
    pub path: &'a Path,
    pub manifest: Manifest,
    pub shard: Shard,
    /// The question without its shard.
    pub whole: SweepQuestion,
    claims: Option<String>,
}

/// Gives all the shards of one sweep in their order, finished and with the right checksums.
pub(super) fn gather<'a>(
    paths: &'a [PathBuf],
    out: &Path,
    progress: &dyn Progress,
) -> Result<Vec<StoredShard<'a>>> {
    let (mut shards, mut problems) = (Vec::<StoredShard>::new(), Vec::new());
    let mut all_known = true;
    progress.stage("shards", 0, paths.len() as u64);
    for path in paths {
        match StoredShard::read(path) {
            Ok(stored) => match shards.iter().find_map(|earlier| stored.clash_with(earlier)) {
                Some(clash) => problems.push(Error::Input(clash)),
                None => {
                    problems.extend(stored.confirm(progress).err());
                    shards.push(stored);
                }
            },
            Err(problem) => {
                // A shard whose manifest cannot be read is there, though nobody can tell which it is.
                all_known &= !matches!(problem, Error::Damaged { .. } | Error::Limit(_));
                problems.push(problem);
            }
        }
        progress.keep_going()?;
        progress.advance(1);
    }
    shards.sort_by_key(|stored| stored.shard.index);
    if all_known && let Some(first) = shards.first() {
        let of = first.shard.of;
        for index in (0..of).filter(|&index| shards.iter().all(|it| it.shard.index != index)) {
            problems.push(Error::Input(format!("shard {index}/{of} is missing")));
        }
    }
    problems.extend(dealt_otherwise(&shards));
    match problems.len() {
        0 => Ok(shards),
        1 => Err(problems.remove(0)),
        _ => Err(in_one_error(&problems, out)),
    }
}

/// Shards fit together only if their dice were dealt in one way. Names those that must be done
/// again, in the way that has had the most time spent on it.
fn dealt_otherwise(shards: &[StoredShard]) -> Vec<Error> {
    let way = |stored: &StoredShard| (stored.manifest.method, stored.manifest.dealing);
    let seconds = |of: &StoredShard| -> f64 {
        shards.iter().filter(|it| way(it) == way(of)).map(|it| it.manifest.timings.seconds).sum()
    };
    let Some(kept) = shards.iter().max_by(|one, other| seconds(one).total_cmp(&seconds(other)))
    else {
        return Vec::new();
    };
    let redo = |stored: &StoredShard| {
        Error::Input(format!(
            "shard {} in {} was dealt other dice than would fit {}; redo it with --fresh --method {}",
            stored.shard,
            stored.path.display(),
            kept.path.display(),
            kept.manifest.method
        ))
    };
    shards.iter().filter(|stored| way(stored) != way(kept)).map(redo).collect()
}

/// Names every problem. The gravest decides the kind of error.
fn in_one_error(problems: &[Error], out: &Path) -> Error {
    let list = format!("the shards cannot be merged:\n  {}", problems.iter().join("\n  "));
    let is_undecided = |problem: &Error| matches!(problem, Error::Undecided(_));
    if problems.iter().all(is_undecided) {
        Error::Undecided(list)
    } else if problems.iter().all(|it| is_undecided(it) || matches!(it, Error::Damaged { .. })) {
        Error::damaged(out, None, list)
    } else {
        Error::Input(list)
    }
}

impl<'a> StoredShard<'a> {
    fn read(path: &'a Path) -> Result<Self> {
        let refuse = |what| Err(Error::Input(format!("{} {what}", path.display())));
        let Some(manifest) = Manifest::find(path)? else { return refuse("holds no run") };
        let Question::Sweep(mut whole) = manifest.question.clone() else {
            return refuse("is not a sweep");
        };
        let Some(shard) = whole.shard.take().filter(|shard| shard.is_valid()) else {
            return refuse("is not a shard");
        };
        let claims = std::fs::read_to_string(path.join(USER_CLAIMS)).ok();
        Ok(Self { path, manifest, shard, whole, claims })
    }

    pub fn table<R: Row>(&self, name: &str) -> Result<Reader<R>> {
        let path = self.path.join(name);
        Reader::new(&path, Reopened { path: path.clone(), offset: 0 })
    }

    fn clash_with(&self, earlier: &Self) -> Option<String> {
        let (own, other) = (self.path.display(), earlier.path.display());
        let whole = Question::Sweep(self.whole.clone());
        if self.shard.of != earlier.shard.of
            || !whole.means(&Question::Sweep(earlier.whole.clone()))
        {
            let (own_question, question) = (&self.manifest.question, &earlier.manifest.question);
            Some(format!(
                "{own} is from another question, `{own_question}`, than {other}, `{question}`"
            ))
        } else if self.shard == earlier.shard {
            Some(format!("shard {} is repeated: {other} and {own}", self.shard))
        } else if self.claims != earlier.claims {
            Some(format!(
                "{own} has other claims than {other}; run it again with the same --claims"
            ))
        } else {
            None
        }
    }

    fn confirm(&self, progress: &dyn Progress) -> Result<()> {
        if !self.manifest.complete {
            let (shard, path) = (self.shard, self.path.display());
            return Err(Error::Undecided(format!("shard {shard} in {path} is unfinished")));
        }
        checksums::confirm(self.path, &self.whole.fact_files(), progress)?;
        Ok(())
    }
}

/// A file that is open only during each read, since a process may have as few as 256 open.
struct Reopened {
    path: PathBuf,
    offset: u64,
}

impl Read for Reopened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        let bytes = file.read(buffer)?;
        self.offset += bytes as u64;
        Ok(bytes)
    }
}

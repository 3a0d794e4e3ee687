//! Writing a run's folder so that no crash leaves it looking more finished than it is.
//!
//! The manifest is the only file that is replaced in place, and that in one rename. It is written
//! first, so the folder is known for ours, and says `complete` last.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::checksums::{self, Digests};
use super::{MANIFEST, Manifest, Mark, Part, Question, Row, USER_CLAIMS, UserClaims, part_path};
use crate::base::{At, Draft, Progress, Result, grouped, set_aside, sync_folder};

const LOCK: &str = ".lock";
const GIT_ATTRIBUTES: &str = ".gitattributes";
const KEEP_LINE_ENDS: &str =
    "# Git must not convert line ends, as the tables have checksums.\n* -text\n";

/// What file managers, git and file systems leave in folders that are as good as empty.
const IGNORED: &str =
    ".DS_Store .localized Thumbs.db desktop.ini .directory .gitkeep .gitignore lost+found";

/// A folder that this process alone may write, for as long as it holds this.
pub struct Folder<'a> {
    pub path: PathBuf,
    pub progress: &'a dyn Progress,
    /// The run of this question that was there, if any.
    pub earlier: Option<Manifest>,
    _lock: File,
}

impl<'a> Folder<'a> {
    /// Finds the run of this question that `path` holds, if any. Anything else there is refused.
    pub fn inspect(path: &Path, question: &Question) -> Result<Option<Manifest>> {
        let (place, remedy) = (path.display(), "choose another folder with --out");
        ensure!(!path.exists() || path.is_dir(), "{place} is not a folder; {remedy}");
        let found = Manifest::find(path)?;
        if let Some(other) = found.as_ref().map(|it| &it.question).filter(|it| !it.means(question))
        {
            bail!("{place} holds the run of another question, `{other}`; {remedy}");
        } else if found.is_none() && path.exists() {
            for entry in fs::read_dir(path).at(path)? {
                let name = entry.at(path)?.file_name();
                if !is_ignored(&name.to_string_lossy()) {
                    bail!("{place} already holds something else, such as {name:?}; {remedy}");
                }
            }
        }
        Ok(found)
    }

    /// Takes the folder for this question.
    pub fn open(path: &Path, question: &Question, progress: &'a dyn Progress) -> Result<Self> {
        Self::inspect(path, question)?;
        fs::create_dir_all(path).at(path)?;
        let lock_path = path.join(LOCK);
        let held = File::create(&lock_path).at(&lock_path)?;
        lock(&held, path)?;
        let earlier = Self::inspect(path, question)?;
        if !path.join(GIT_ATTRIBUTES).exists() {
            replace(path, GIT_ATTRIBUTES, KEEP_LINE_ENDS)?;
        }
        Ok(Self { path: path.to_owned(), progress, earlier, _lock: held })
    }

    /// Takes the folder for a run that is made from nothing. A finished one that is there stays
    /// whole until this one is published, and a checkpoint is never given up.
    pub fn open_anew(path: &Path, run: &Manifest, progress: &'a dyn Progress) -> Result<Self> {
        let (folder, place) = (Self::open(path, &run.question, progress)?, path.display());
        match folder.earlier {
            Some(Manifest { complete: true, .. }) => Ok(folder),
            Some(Manifest { checkpoint: Some(_), .. }) => {
                bail!("{place} holds an unfinished sweep; choose another folder with --out")
            }
            _ => folder.start(run).map(|()| folder),
        }
    }

    /// Refuses to write to `out` if that would change one of the runs that are read.
    pub fn require_outside(inputs: &[PathBuf], out: &Path) -> Result<()> {
        let out = std::path::absolute(out).at(out)?;
        let around: Vec<_> = out.ancestors().filter_map(|it| it.canonicalize().ok()).collect();
        let is_around = |it: &&PathBuf| it.canonicalize().is_ok_and(|it| around.contains(&it));
        let Some(input) = inputs.iter().find(is_around) else { return Ok(()) };
        bail!("--out must lie outside the input {}", input.display())
    }

    /// Begins the run of `manifest` from nothing.
    pub fn start(&self, manifest: &Manifest) -> Result<()> {
        manifest.question.files().iter().try_for_each(|name| self.keep_if_edited(name))?;
        self.keep_longer_list(&manifest.question)?;
        Self::save(&self.path, manifest.clone())?;
        for name in [&manifest.question.files()[..], &[checksums::FILE]].concat() {
            let path = self.path.join(name);
            unless_absent(fs::remove_file(&path)).at(path)?;
        }
        Ok(())
    }

    pub fn create(&self, name: &'static str) -> Result<Part> {
        Part::create(&self.path, name)
    }

    /// Begins a table with its header.
    pub fn create_table<R: Row>(&self) -> Result<Part> {
        let mut part = self.create(R::FILE)?;
        part.push(R::HEADER)?;
        Ok(part)
    }

    pub fn resume(&self, name: &'static str, mark: &Mark) -> Result<Part> {
        // A crash in the middle of publishing leaves some tables under their final names.
        let (published, part) = (self.path.join(name), part_path(&self.path, name));
        if !part.exists() {
            unless_absent(fs::rename(&published, part)).at(published)?;
        }
        Part::resume(self, name, mark)
    }

    /// Copies the user's claims in, if there are any. A copy that was edited is set aside.
    pub fn keep_claims(&self, claims: &UserClaims, manifest: &mut Manifest) -> Result<()> {
        claims.note_in(manifest);
        let Manifest { copied_claims, merged_claims, .. } =
            self.earlier.clone().unwrap_or_default();
        manifest.copied_claims = manifest.copied_claims.take().or(copied_claims);
        manifest.merged_claims = manifest.merged_claims.take().or(merged_claims.clone());
        let path = self.path.join(USER_CLAIMS);
        let old = fs::read(&path).ok().map(|bytes| checksums::digest_of(&bytes));
        let Some(text) = claims.text.as_deref().filter(|_| claims.digest() != old) else {
            return Ok(());
        };
        // So are claims that were given to a merged run, when its shards bring others.
        let is_displaced = manifest.merged_claims != merged_claims && old != merged_claims;
        if old.is_some() && (old != manifest.copied_claims || is_displaced) {
            set_aside(&path, self.progress)?;
        }
        manifest.copied_claims = claims.digest();
        replace(&self.path, USER_CLAIMS, text)
    }

    /// Replaces the manifest. The caller holds the folder, maybe on another thread.
    pub fn save(folder: &Path, manifest: Manifest) -> Result<()> {
        replace(folder, MANIFEST, &manifest.into_json())?;
        sync_folder(folder)
    }

    /// Gives the parts their final names, and declares the run complete. The `sums` are those of
    /// the tables that it already has.
    pub fn publish(
        &self,
        run: &mut Manifest,
        mut parts: Vec<Part>,
        mut sums: Digests,
    ) -> Result<()> {
        sums.extend(parts.iter().map(|part| (part.name.to_owned(), part.mark().sha256)));
        let mut list = self.create(checksums::FILE)?;
        for (name, digest) in sums {
            list.push(format!("{digest}  {name}"))?;
        }
        list.flush()?;
        parts.iter().try_for_each(|part| self.keep_if_edited(part.name))?;
        self.keep_longer_list(&run.question)?;
        parts.push(list);
        parts.iter_mut().try_for_each(|part| part.syncer()?())?;
        for part in parts {
            fs::rename(&part.path, self.path.join(part.name)).at(&part.path)?;
        }
        sync_folder(&self.path)?;
        (run.complete, run.checkpoint) = (true, None);
        Self::save(&self.path, run.clone())
    }

    /// Moves the list of checksums out of the way if somebody has added to it.
    fn keep_longer_list(&self, question: &Question) -> Result<()> {
        let path = self.path.join(checksums::FILE);
        let lines = fs::read_to_string(&path).map_or(0, |list| list.lines().count());
        if lines > question.files().len() { set_aside(&path, self.progress) } else { Ok(()) }
    }

    /// Moves a file out of the way of its successor, unless it is as a run wrote it.
    fn keep_if_edited(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        let is_edited = path.exists() && !checksums::is_listed(&self.path, name, self.progress)?;
        if is_edited { set_aside(&path, self.progress) } else { Ok(()) }
    }
}

fn replace(folder: &Path, name: &str, text: &str) -> Result<()> {
    let path = folder.join(name);
    Draft::holding(part_path(folder, name), text).and_then(|mut it| it.replace(&path)).at(&path)
}

/// Whether a file of this name may lie in a folder that holds no run yet. A run that was stopped as
/// it began leaves some too.
fn is_ignored(name: &str) -> bool {
    let ours = [LOCK, GIT_ATTRIBUTES, MANIFEST];
    IGNORED.split(' ').any(|ignored| ignored == name)
        || ["._", ".nfs"].iter().any(|start| name.starts_with(start))
        || name != MANIFEST && ours.contains(&name.trim_end_matches(".part"))
}

fn unless_absent(outcome: std::io::Result<()>) -> std::io::Result<()> {
    outcome.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Locks `file` for the run in `folder`.
pub(super) fn lock(file: &File, folder: &Path) -> Result<()> {
    let place = folder.display();
    match file.try_lock() {
        Ok(()) => Ok(()),
        Err(TryLockError::WouldBlock) => bail!("{place} is in use by another counterdice process"),
        Err(TryLockError::Error(error)) => bail!(
            "the file system of {place} gives no locks ({error}), and one keeps two processes \
             from writing the same run; choose another disk with --out, or have this one mounted \
             with locks (on Lustre, the option `flock`)"
        ),
    }
}

/// Refuses a folder in which no file could be made and locked. It leaves no trace.
pub fn require_locks(folder: &Path) -> Result<()> {
    let existing = nearest_existing(folder);
    lock(&tempfile::tempfile_in(existing).at(existing)?, folder)
}

/// Refuses a run of about `bytes` that has no room in `folder`. Files of the run that are already
/// there count as room, as they are kept or replaced.
pub fn require_room(folder: &Path, bytes: u128, remedy: &str) -> Result<()> {
    let existing = nearest_existing(folder);
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let held: u64 = files.filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum();
    let room = fs4::available_space(existing).at(existing)?.saturating_add(held);
    let [needed, free] = [bytes.div_ceil(1000), u128::from(room / 1000)].map(grouped);
    let cause = format!("the tables need about {needed} kB, and {} has room", folder.display());
    ensure!(bytes <= room.into(), Limit, "{cause} for {free} kB; {remedy}");
    Ok(())
}

fn nearest_existing(path: &Path) -> &Path {
    path.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(Path::new("."))
}

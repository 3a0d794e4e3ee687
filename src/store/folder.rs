//! Writing a run's folder so that no crash leaves it looking more finished than it is.
//!
//! The manifest is the only file that is replaced in place, and that in one rename. It is written
//! first, so the folder is known for ours, and says `complete` last.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::checksums::{self, Checksums};
use super::{MANIFEST, Manifest, Mark, Part, Question, Row, USER_CLAIMS, UserClaims, part_path};
use crate::base::{At, Draft, Error, Progress, Result, grouped, set_aside, sync_folder};

const LOCK: &str = ".lock";
const GIT_ATTRIBUTES: &str = ".gitattributes";
const KEEP_LINE_ENDS: &str =
    "# Git must not convert line ends, as the tables have checksums.\n* -text\n";

/// What file managers, git and file systems leave in folders that are as good as empty.
const IGNORED: [&str; 8] = [
    ".DS_Store",
    ".localized",
    "Thumbs.db",
    "desktop.ini",
    ".directory",
    ".gitkeep",
    ".gitignore",
    "lost+found",
];

/// A folder that this process alone may write, for as long as it holds this.
pub struct Folder<'a> {
    pub path: PathBuf,
    pub progress: &'a dyn Progress,
    /// The digests of the claims that the run which was there had copied in, and had from its shards.
    copied_claims: Option<String>,
    merged_claims: Option<String>,
    _lock: File,
}

impl<'a> Folder<'a> {
    /// Finds the run of this question that `path` holds, if any. Anything else there is refused.
    pub fn inspect(path: &Path, question: &Question) -> Result<Option<Manifest>> {
        let refuse = |what: String| {
            Err(Error::Input(format!(
                "{} {what}; choose another folder with --out",
                path.display()
            )))
        };
        if path.exists() && !path.is_dir() {
            return refuse("is not a folder".into());
        }
        match Manifest::find(path)? {
            Some(manifest) if manifest.question.means(question) => Ok(Some(manifest)),
            Some(manifest) => {
                refuse(format!("holds the run of another question, `{}`", manifest.question))
            }
            None if !path.exists() => Ok(None),
            None => {
                for entry in fs::read_dir(path).at(path)? {
                    let name = entry.at(path)?.file_name();
                    if !is_ignored(&name.to_string_lossy()) {
                        return refuse(format!("already holds something else, such as {name:?}"));
                    }
                }
                Ok(None)
            }
        }
    }

    /// Takes the folder for this question, and says what run of it is already there.
    pub fn open(
        path: &Path,
        question: &Question,
        progress: &'a dyn Progress,
    ) -> Result<(Self, Option<Manifest>)> {
        Self::inspect(path, question)?;
        fs::create_dir_all(path).at(path)?;
        let lock_path = path.join(LOCK);
        let held = File::create(&lock_path).at(&lock_path)?;
        lock(&held, path)?;
        let earlier = Self::inspect(path, question)?;
        if !path.join(GIT_ATTRIBUTES).exists() {
            replace(path, GIT_ATTRIBUTES, KEEP_LINE_ENDS)?;
        }
        let copied_claims = earlier.as_ref().and_then(|run| run.copied_claims.clone());
        let merged_claims = earlier.as_ref().and_then(|run| run.merged_claims.clone());
        Ok((
            Self { path: path.to_owned(), progress, copied_claims, merged_claims, _lock: held },
            earlier,
        ))
    }

    /// Takes the folder for a run that is made from nothing. A finished one that is there stays
    /// whole until this one is published, and a checkpoint is never given up.
    pub fn open_to_replace(
        path: &Path,
        manifest: &Manifest,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        let (folder, earlier) = Self::open(path, &manifest.question, progress)?;
        match earlier {
            Some(Manifest { complete: true, .. }) => Ok(folder),
            Some(Manifest { checkpoint: Some(_), .. }) => Err(Error::Input(format!(
                "{} holds an unfinished sweep; choose another folder with --out",
                path.display()
            ))),
            _ => folder.start(manifest).map(|()| folder),
        }
    }

    /// Refuses to write to `out` if that would change one of the runs that are read.
    pub fn require_outside(inputs: &[PathBuf], out: &Path) -> Result<()> {
        let out = std::path::absolute(out).at(out)?;
        let around: Vec<_> = out.ancestors().filter_map(|it| it.canonicalize().ok()).collect();
        for input in inputs {
            if input.canonicalize().is_ok_and(|input| around.contains(&input)) {
                let input = input.display();
                return Err(Error::Input(format!("--out must lie outside the input {input}")));
            }
        }
        Ok(())
    }

    /// Begins the run of `manifest` from nothing.
    pub fn start(&self, manifest: &Manifest) -> Result<()> {
        for name in manifest.question.files() {
            self.keep_if_edited(name)?;
        }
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
        Part::resume(&self.path, name, mark, self.progress)
    }

    /// Copies the user's claims in, if there are any. A copy that was edited is set aside.
    pub fn keep_claims(&self, claims: &UserClaims, manifest: &mut Manifest) -> Result<()> {
        claims.note_in(manifest);
        manifest.copied_claims = manifest.copied_claims.take().or(self.copied_claims.clone());
        manifest.merged_claims = manifest.merged_claims.take().or(self.merged_claims.clone());
        let path = self.path.join(USER_CLAIMS);
        let old = fs::read(&path).ok().map(|bytes| checksums::digest_of(&bytes));
        let Some(text) = claims.text.as_deref().filter(|_| claims.digest() != old) else {
            return Ok(());
        };
        // So are claims that were given to a merged run, when its shards bring others.
        let is_displaced =
            manifest.merged_claims != self.merged_claims && old != self.merged_claims;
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

    /// Gives the parts their final names, and declares the run complete. `checksums` are those of
    /// the tables that it already has.
    pub fn publish(
        &self,
        manifest: &mut Manifest,
        mut parts: Vec<Part>,
        mut checksums: Checksums,
    ) -> Result<()> {
        checksums.extend(parts.iter().map(|part| (part.name.to_owned(), part.mark().sha256)));
        let mut list = self.create(checksums::FILE)?;
        for (name, digest) in checksums {
            list.push(format!("{digest}  {name}"))?;
        }
        list.flush()?;
        for part in &parts {
            self.keep_if_edited(part.name)?;
        }
        self.keep_longer_list(&manifest.question)?;
        parts.push(list);
        for part in &mut parts {
            part.syncer()?()?;
        }
        for part in parts {
            fs::rename(&part.path, self.path.join(part.name)).at(&part.path)?;
        }
        sync_folder(&self.path)?;
        manifest.complete = true;
        manifest.checkpoint = None;
        Self::save(&self.path, manifest.clone())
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
        if path.exists() && !checksums::is_listed(&self.path, name, self.progress)? {
            set_aside(&path, self.progress)?;
        }
        Ok(())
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
    IGNORED.contains(&name)
        || name.starts_with("._")
        || name.starts_with(".nfs")
        || name != MANIFEST && ours.contains(&name.trim_end_matches(".part"))
}

fn unless_absent(outcome: std::io::Result<()>) -> std::io::Result<()> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    }
}

/// Locks `file` for the run in `folder`.
pub(super) fn lock(file: &File, folder: &Path) -> Result<()> {
    let place = folder.display();
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => {
            Error::Input(format!("{place} is in use by another counterdice process"))
        }
        TryLockError::Error(error) => Error::Input(format!(
            "the file system of {place} gives no locks ({error}), and one keeps two processes \
             from writing the same run; choose another disk with --out, or have this one mounted \
             with locks (on Lustre, the option `flock`)"
        )),
    })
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
    if bytes <= room.into() {
        return Ok(());
    }
    let [needed, room] = [bytes.div_ceil(1000), u128::from(room / 1000)].map(grouped);
    Err(Error::Limit(format!(
        "the tables need about {needed} kB, and {} has room for {room} kB; {remedy}",
        folder.display()
    )))
}

fn nearest_existing(path: &Path) -> &Path {
    path.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(Path::new("."))
}

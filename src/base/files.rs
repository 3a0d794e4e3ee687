//! Careful writing of files. No crash or full disk leaves half of one, and none of a user's is lost.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::{At, Progress, Result};

/// The next content of a file, in the same folder. Dropped unused, it is removed.
pub struct Draft(pub(super) NamedTempFile);

impl Draft {
    /// Puts `text` on the disk at `path`, over any draft that a crash left there.
    pub fn holding(path: PathBuf, text: &str) -> io::Result<Self> {
        let mut file = File::create(&path)?;
        let path = TempPath::try_from_path(path)?;
        file.write_all(text.as_bytes())?;
        sync_file(&file)?;
        Ok(Self(NamedTempFile::from_parts(file, path)))
    }

    pub fn replace(&mut self, target: &Path) -> io::Result<()> {
        fs::rename(&self.0, target)?;
        self.0.disable_cleanup(true);
        Ok(())
    }
}

/// Waits until the file's bytes are on the disk.
pub fn sync_file(file: &File) -> io::Result<()> {
    unless_unsupported(file.sync_data())
}

/// Makes renames survive a power cut, where the system lets a folder be opened for that.
pub fn sync_folder(folder: &Path) -> Result<()> {
    if !cfg!(unix) {
        return Ok(());
    }
    File::open(folder).and_then(|folder| unless_unsupported(folder.sync_all())).at(folder)
}

/// Some network mounts cannot sync. A file there is still safe from all but a power cut, after
/// which a run's digests tell what was lost.
fn unless_unsupported(synced: io::Result<()>) -> io::Result<()> {
    synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    if rustix::io::Errno::from_io_error(error) == Some(rustix::io::Errno::NOTSUP) {
        return true;
    }
    matches!(error.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported)
}

/// Moves a file to the first free name beside it, such as `paper.kept-1.tex`, with a warning.
pub fn set_aside(path: &Path, progress: &dyn Progress) -> Result<()> {
    let mut names = (1_u64..).map(|number| kept_name(path, number));
    // A link takes a name even if it leads nowhere.
    let free = names.find(|name| name.symlink_metadata().is_err()).expect("some name is free");
    fs::rename(path, &free).at(path)?;
    let (path, free) = (path.display(), free.display());
    progress.warn(&format!("{path} may hold your own work, so it is kept as {free}"));
    Ok(())
}

/// The extension stays last, so that the file still opens in its program.
fn kept_name(path: &Path, number: u64) -> PathBuf {
    let number = OsString::from(format!("kept-{number}"));
    let parts: Vec<_> = [&*number].into_iter().chain(path.extension()).collect();
    path.with_extension(parts.join(".".as_ref()))
}

/// The content grows in a temporary file. Dropped before [`Self::finish`], it leaves no trace.
pub struct OutputFile {
    /// The path as the user gave it, for messages.
    path: PathBuf,
    draft: Draft,
    destination: Destination,
}

enum Destination {
    /// The draft is renamed to this path, which is no symbolic link.
    File(PathBuf),
    /// The draft is copied into a device or a pipe, which cannot be replaced.
    Stream(Box<dyn Write + Send + Sync>),
}

impl OutputFile {
    /// Fails at once if `path` cannot be written. If it names the standard output, the content
    /// goes through `stdout`, so that it keeps its place among what else is printed.
    pub fn create(path: &Path, stdout: impl Write + Send + Sync + 'static) -> Result<Self> {
        let destination = Destination::of(path, stdout).at(path)?;
        let draft = match &destination {
            Destination::File(target) => draft_beside(target).at(path)?,
            Destination::Stream(_) => NamedTempFile::new().at(std::env::temp_dir())?,
        };
        Ok(Self { path: path.into(), draft: Draft(draft), destination })
    }

    /// Fails where [`Self::create`] would, and leaves no draft behind if the work is then killed.
    pub fn require_writable(path: &Path) -> Result<()> {
        // The reader of a pipe would take a trial for the whole content.
        let is_stream = path.exists() && !path.is_file() && !path.is_dir();
        if is_stream { Ok(()) } else { Self::create(path, io::sink()).map(drop) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn draft(&self) -> &NamedTempFile {
        &self.draft.0
    }

    /// Whether the one would overwrite the other.
    pub fn collides_with(&self, other: &Self) -> bool {
        match (&self.destination, &other.destination) {
            (Destination::File(own), Destination::File(other)) => own == other,
            _ => self.path == other.path,
        }
    }

    /// Makes `content` the whole file.
    pub fn write(mut self, content: impl AsRef<[u8]>) -> Result<()> {
        self.draft.0.as_file_mut().write_all(content.as_ref()).at(&self.path)?;
        self.finish()
    }

    /// Puts the draft in its place. If a file still cannot be written, the draft is kept.
    pub fn finish(self) -> Result<()> {
        let Self { path, mut draft, destination } = self;
        let mut content = File::open(&draft.0).at(&draft.0)?;
        match destination {
            Destination::File(target) => {
                sync_file(draft.0.as_file()).at(&path)?;
                replace_or_overwrite(&target, &mut draft, content).map_err(|error| {
                    draft.0.disable_cleanup(true);
                    let kept = draft.0.path().display();
                    io::Error::new(error.kind(), format!("{error}; its content is kept as {kept}"))
                })
            }
            Destination::Stream(mut stream) => {
                io::copy(&mut content, &mut stream).and_then(|_| stream.flush())
            }
        }
        .at(path)
    }
}

/// The file keeps its permissions. Some can be written but not replaced: another user's in a sticky
/// folder, one that is mounted by itself, or one on a disk that refuses to set permissions.
fn replace_or_overwrite(target: &Path, draft: &mut Draft, mut content: File) -> io::Result<()> {
    let Ok(old) = fs::metadata(target) else { return draft.replace(target) };
    let permitted = fs::set_permissions(&draft.0, old.permissions());
    permitted.and_then(|()| draft.replace(target)).or_else(|error| {
        if matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded) {
            return Err(error);
        }
        let mut file = File::options().write(true).truncate(true).open(target)?;
        io::copy(&mut content, &mut file)?;
        sync_file(&file)
    })
}

impl Destination {
    fn of(path: &Path, stdout: impl Write + Send + Sync + 'static) -> io::Result<Self> {
        // A loop of links is an error here, before it is followed.
        let is_stream = match fs::metadata(path) {
            Ok(metadata) => !metadata.is_file(),
            Err(error) if error.kind() == ErrorKind::NotFound => false,
            Err(error) => return Err(error),
        };
        let target = follow_links(path)?;
        if is_descriptor(&target) && target.ends_with("1") {
            return Ok(Self::Stream(Box::new(stdout)));
        }
        if is_stream || is_descriptor(&target) {
            return Ok(Self::Stream(Box::new(File::options().append(true).open(path)?)));
        }
        if target.exists() {
            // Renaming would succeed even where the file is read-only.
            File::options().write(true).open(path)?;
        }
        Ok(Self::File(target))
    }
}

/// Follows links to a file, which need not exist yet, or to an open descriptor.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    while let (Some(folder), Some(name)) = (path.parent(), path.file_name()) {
        let folder = folder.canonicalize()?;
        path = folder.join(name);
        if is_descriptor(&path) || !path.is_symlink() {
            break;
        }
        path = folder.join(path.read_link()?);
    }
    Ok(path)
}

/// `/dev/stdout` leads to `/proc/PID/fd/1` or to `/dev/fd/1`. Any file behind it is the shell's.
fn is_descriptor(path: &Path) -> bool {
    let folder = path.parent().unwrap_or(path);
    folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
}

/// The draft of an old file is private, as that may be. Another has the permissions of any new file.
fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().expect("a file is in a folder");
    let mut builder = tempfile::Builder::new();
    builder.prefix(".counterdice-");
    let usual = |path: &Path| File::create_new(path);
    if target.exists() { builder.tempfile_in(folder) } else { builder.make_in(folder, usual) }
}

//! A file that the user named for output. It is replaced only once its whole content exists.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{At, Draft, Result, sync_file};

/// The content grows in a temporary file. Dropped before [`Self::finish`], it leaves no trace.
pub(crate) struct OutputFile {
    /// The path as the user gave it, for messages.
    path: PathBuf,
    draft: Draft,
    destination: Destination,
}

enum Destination {
    /// The draft is renamed to this path, which is no symbolic link.
    File(PathBuf),
    /// The draft is copied into a device or a pipe, which cannot be replaced.
    Stream(Box<dyn Write + Send>),
}

impl OutputFile {
    /// Fails at once if `path` cannot be written. If it names the standard output, the content
    /// goes through `standard_output`, so that it keeps its place among what else is printed.
    pub fn create(path: &Path, standard_output: impl Write + Send + 'static) -> Result<Self> {
        let destination = Destination::of(path, standard_output).at(path)?;
        let draft = match &destination {
            Destination::File(target) => draft_beside(target).at(path)?,
            Destination::Stream(_) => NamedTempFile::new().at(std::env::temp_dir())?,
        };
        Ok(Self { path: path.into(), draft: Draft(draft), destination })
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

    /// Puts the draft in its place.
    pub fn finish(self) -> Result<()> {
        let Self { path, mut draft, destination } = self;
        match destination {
            Destination::File(target) => {
                sync_file(draft.0.as_file()).at(&path)?;
                draft.replace(&target).at(&path)?;
            }
            Destination::Stream(mut stream) => {
                io::copy(&mut File::open(&draft.0).at(&draft.0)?, &mut stream).at(&path)?;
                stream.flush().at(&path)?;
            }
        }
        Ok(())
    }
}

impl Destination {
    fn of(path: &Path, standard_output: impl Write + Send + 'static) -> io::Result<Self> {
        let open = || File::options().append(true).open(path);
        // A loop of links is an error here, before it is followed.
        let is_stream = match fs::metadata(path) {
            Ok(metadata) => !metadata.is_file(),
            Err(error) if error.kind() == ErrorKind::NotFound => false,
            Err(error) => return Err(error),
        };
        let target = follow_links(path)?;
        if is_descriptor(&target) && target.ends_with("1") {
            return Ok(Self::Stream(Box::new(standard_output)));
        }
        if is_stream || is_descriptor(&target) {
            return Ok(Self::Stream(Box::new(open()?)));
        }
        if target.exists() {
            // Renaming would succeed even where the file is read-only.
            open()?;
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
    path.parent().is_some_and(|folder| {
        folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
    })
}

/// The draft has the permissions of the file that it replaces, or else those of any new file.
fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().expect("a file is in a folder");
    let mut builder = tempfile::Builder::new();
    let draft = builder.prefix(".counterdice-").make_in(folder, |path| File::create_new(path))?;
    if let Ok(metadata) = fs::metadata(target) {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    Ok(draft)
}

//! The one error type.

use std::io;
use std::path::{Path, PathBuf};

/// Returns an error with a formatted message. It is [`Error::Input`] unless another kind comes first.
macro_rules! bail {
    ($text:literal $($values:tt)*) => { bail!(Input, $text $($values)*) };
    ($kind:ident, $($message:tt)+) => { return Err($crate::base::Error::$kind(format!($($message)+))) };
    ($error:expr) => { return Err($error) };
}

/// Returns an error as `bail!` does, unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($error:tt)+) => { if $holds {} else { bail!($($error)+) } };
}

/// Why a question got no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed or contradicts itself.
    #[error("{0}")]
    Input(String),
    /// The input is well formed, but past a documented limit.
    #[error("{0}")]
    Limit(String),
    /// A file could not be read or written.
    #[error("{}: {source}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system reported.
        source: io::Error,
    },
    /// The work stopped before it reached a verdict.
    #[error("undecided: {0}")]
    Undecided(String),
    /// A stored table or certificate is not what it claims to be.
    #[error("{}{}: {reason}", path.display(), line.map(|line| format!(", line {line}")).unwrap_or_default())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// The line, counted from 1, if the fault has one.
        line: Option<u64>,
        /// What is wrong there.
        reason: String,
    },
    /// The exact checker rejected what a solver proposed.
    #[error("a solver gave a wrong answer: {0}")]
    WrongAnswer(String),
    /// The work was stopped by the signal of this number.
    #[error("interrupted by signal {0}")]
    Interrupted(u8),
}

/// A result whose error is an [`Error`] unless it says otherwise.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn damaged(path: &Path, line: Option<u64>, reason: impl ToString) -> Self {
        Self::Damaged { path: path.to_owned(), line, reason: reason.to_string() }
    }

    /// Refuses a file that a later version wrote. That is a limit of this one, and no damage.
    pub(crate) fn newer(path: &Path, format: u64, known: u64) -> Self {
        let cause = format!("has format {format}, and this version reads up to format {known}");
        Self::Limit(format!("{} {cause}; upgrade counterdice", path.display()))
    }

    /// Says where in the user's input a complaint about that input belongs.
    pub(crate) fn within(self, place: &str) -> Self {
        match self {
            Self::Input(cause) => Self::Input(format!("{place}: {cause}")),
            Self::Limit(cause) => Self::Limit(format!("{place}: {cause}")),
            other => other,
        }
    }
}

/// Attaches the file to an I/O error, unless it only wraps an [`Error`] that knows better.
pub trait At<T> {
    fn at(self, path: impl AsRef<Path>) -> Result<T>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: impl AsRef<Path>) -> Result<T> {
        let attach = |source| Error::Io { path: path.as_ref().to_owned(), source };
        self.map_err(|error| error.downcast().unwrap_or_else(attach))
    }
}

use std::io::{self, Write};
use std::path::Path;

use super::Lines;
use crate::base::Result;

/// A writer that writes nothing, and fails at the first line that differs from a stored file. With
/// it, the code that makes a table also checks one.
pub(crate) struct Expect {
    stored: Lines,
    /// What the bytes follow from, for the complaint.
    basis: &'static str,
    line: Vec<u8>,
}

impl Expect {
    pub fn new(path: &Path, basis: &'static str) -> Result<Self> {
        Ok(Self { stored: Lines::from_start(path)?, basis, line: Vec::new() })
    }

    pub fn finish(mut self) -> Result<()> {
        self.stored.require_end()
    }

    fn compare_line(&mut self) -> Result<()> {
        let mut stored = Vec::new();
        self.stored.append_next(&mut stored)?;
        if stored != self.line {
            let [stored, due] = [&stored, &self.line].map(|line| String::from_utf8_lossy(line));
            let found = match stored.strip_suffix('\n') {
                Some(stored) => format!("it reads `{}`", crate::base::printable(stored)),
                None => "the file ends".into(),
            };
            return Err(self.stored.damaged(format!(
                "{found}, but by {} it should read `{}`",
                self.basis,
                due.trim_end()
            )));
        }
        self.line.clear();
        Ok(())
    }
}

impl Write for Expect {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend(piece);
            if piece.ends_with(b"\n") {
                self.compare_line().map_err(io::Error::other)?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

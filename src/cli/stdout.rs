//! Standard output, which shares a terminal with the progress bar or feeds a pipe.

use std::io::{self, IsTerminal, Stdout, Write};
use std::sync::Arc;

use super::bar::Bar;

/// A pipe on Linux takes this many bytes whole or not at all. So a process that dies while it
/// waits for the reader leaves no torn row behind.
pub(super) const ATOMIC_BYTES: usize = 4096;

pub(super) struct Data {
    out: Stdout,
    /// The bar, if this is a terminal.
    bar: Option<Arc<Bar>>,
}

impl Data {
    pub fn new(bar: Arc<Bar>) -> Self {
        let out = io::stdout();
        Self { bar: out.is_terminal().then_some(bar), out }
    }
}

impl Write for Data {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let bytes = first_lines(bytes);
        match &self.bar {
            Some(bar) if bytes.ends_with(b"\n") => return bar.suspend(|| self.out.write(bytes)),
            // The bar would be drawn over the unfinished line.
            Some(bar) => bar.retire(),
            None => {}
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// As many lines as a pipe takes whole, and at least one.
fn first_lines(bytes: &[u8]) -> &[u8] {
    if bytes.len() <= ATOMIC_BYTES {
        return bytes;
    }
    let is_end = |&byte: &u8| byte == b'\n';
    let end = bytes[..ATOMIC_BYTES].iter().rposition(is_end);
    end.or_else(|| bytes.iter().position(is_end)).map_or(bytes, |end| &bytes[..=end])
}

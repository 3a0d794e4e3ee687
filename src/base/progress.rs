use super::{Error, Result};

/// How long work speaks to whoever waits for it, since only the command line prints.
pub(crate) trait Progress: Sync {
    /// A stage of `total` `things` starts, of which `done` are behind us.
    fn stage(&self, _things: &str, _done: u64, _total: u64) {}

    fn advance(&self, _steps: u64) {}

    fn remark(&self, _text: &str) {}

    /// The signal that asked the work to stop, if one did.
    fn signal(&self) -> Option<u8> {
        None
    }

    fn keep_going(&self) -> Result<()> {
        self.signal().map_or(Ok(()), |signal| Err(Error::Interrupted(signal)))
    }
}

/// Nobody is watching.
#[cfg(test)]
pub(crate) struct Silent;

#[cfg(test)]
impl Progress for Silent {}

/// A count for people to read: `2,348,042`.
pub(crate) fn grouped(count: impl ToString) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

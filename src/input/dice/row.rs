//! One row of a sheet, split into cells.

use super::typed::split_label;

pub(super) struct Row {
    pub line: usize,
    /// The cells are trimmed, and the empty ones at the end are dropped. There is at least one.
    pub cells: Vec<String>,
}

impl Row {
    pub fn is_comment(&self) -> bool {
        let first = &self.cells[0];
        // `#1,4,4,4` is a die with a name, and `#,face1,face2` is a header.
        ["# ", "//", "```"].iter().any(|mark| first.starts_with(mark))
            || self.cells.len() == 1 && first.starts_with('#') && split_label(first).0.is_none()
    }
}

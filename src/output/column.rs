//! What the layout of a table needs to know about a column.

pub(super) struct Column {
    pub name: String,
    pub width: usize,
    pub numeric: bool,
    pub prose: bool,
}

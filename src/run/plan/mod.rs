//! What a sweep will do.

pub(super) mod numbering;
pub(super) mod way;

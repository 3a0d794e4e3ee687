//! Short, plain, exact code that decides. It imports no solver.

pub(crate) mod mixture;
pub(crate) mod proof;
pub(crate) mod textbook;

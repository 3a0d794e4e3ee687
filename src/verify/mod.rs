//! Short, plain, exact code that decides. It imports no solver.

pub(crate) mod textbook;

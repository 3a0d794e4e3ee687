//! Fast or clever methods that propose answers. None of them consults a theorem under test.

pub(crate) mod ilp;
mod knapsack;
pub(crate) mod reply;
pub(crate) mod tuned;

pub(crate) use knapsack::{Knapsack, Worth};

//! All that a histogram or a row rests on. It uses only `std`, and compiles as a crate by itself.
//!
//! A *collective* is all multisets of n integer faces, within bounds, that have one sum. One die
//! *scores* against another the pairs of faces that it wins, less those that it loses. A die's
//! *advantage* is the greatest score against it in its collective, and its *counter* is the
//! lexicographically first die with that score. It is *unbeatable* if its advantage is 0.
//!
//! | Read in this order | For |
//! |---|---|
//! | `heights` | A collective, and the limits that keep every number within its type |
//! | `listing` | Its dice in order, and their number |
//! | `textbook`, `halving` | A die's advantage and counter |
//! | `row` | Whether a stated row is true |
//! | `counted`, `boxes` | The histogram and the unbeatable dice |

mod boxes;
mod counted;
mod halving;
mod heights;
mod listing;
mod row;
mod textbook;

pub use self::boxes::HeightBox;
pub use self::counted::Counted;
pub use self::heights::{Heights, MAX_DICE, Refusal};
pub use self::listing::{Lister, size};
pub use self::row::{RowFault, StatedRow, confirm_row};
pub use self::textbook::{advantage, cost, greatest_weighted, solve, solve_against};

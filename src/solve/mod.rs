//! Fast or clever methods that propose answers. None of them consults a theorem under test.

pub mod boxes;
pub mod census;
mod dice_set;
pub mod equilibrium;
pub mod face_values;
pub mod farkas;
#[cfg(feature = "cli")]
pub mod ilp;
pub mod knapsack;
pub mod lanes;
pub mod moves;
pub mod players;
pub mod reply;
pub mod rolls;
pub mod safest;
#[cfg(feature = "cli")]
pub mod sample;
#[cfg(feature = "cli")]
pub mod sat;
pub mod tournament;
pub mod tuned;
pub mod unbeatable;
#[cfg(feature = "cli")]
pub mod words;

pub use self::knapsack::Knapsack;

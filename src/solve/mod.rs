//! Fast or clever methods that propose answers. None of them consults a theorem under test.

pub(crate) mod boxes;
pub(crate) mod census;
mod dice_set;
pub(crate) mod equilibrium;
pub(crate) mod face_values;
pub(crate) mod farkas;
#[cfg(feature = "cli")]
pub(crate) mod ilp;
mod knapsack;
mod lanes;
pub(crate) mod moves;
pub(crate) mod players;
pub(crate) mod reply;
pub(crate) mod rolls;
pub(crate) mod safest;
#[cfg(feature = "cli")]
pub(crate) mod sample;
#[cfg(feature = "cli")]
pub(crate) mod sat;
pub(crate) mod tournament;
pub(crate) mod tuned;
pub(crate) mod unbeatable;
#[cfg(feature = "cli")]
pub(crate) mod words;

pub(crate) use self::knapsack::Knapsack;

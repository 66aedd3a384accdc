//! Nazo Puyo: a field, a list of pairs, and a goal to reach by placing them in order.
//!
//! The first move that meets the goal ends a solution, so it may leave pairs unused. Two move
//! orders that reach one field are two solutions.

mod goal;
mod layer;
mod parse;
mod placement;
mod puzzle;
mod sieve;
#[cfg(test)]
mod tests;
mod turn;

pub use goal::{Clear, Goal, Links};
pub use parse::{BadGoal, BadPair};
pub use placement::{Pair, Placement, Reach};
pub use puzzle::{MOST_PAIRS, Nazo, NazoError, Position, Solutions};

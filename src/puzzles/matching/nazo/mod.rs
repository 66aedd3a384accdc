//! Nazo Puyo: a field, a list of pairs, and a goal to reach by placing them in order.
//!
//! The first move that meets the goal ends a solution, so it may leave pairs unused. Two move
//! orders that reach one field are two solutions.

mod goal;
mod parse;
mod placement;
mod rules;
mod solutions;

pub use goal::{Clear, Goal, Links};
pub use parse::{BadGoal, BadPair};
pub(super) use placement::{ENTRY, FULL, Reach};
pub use placement::{Pair, Placement};
pub use rules::{MOST_PAIRS, Nazo, NazoError, NazoState};
pub use solutions::Solutions;

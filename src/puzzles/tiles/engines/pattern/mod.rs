//! Additive, zero-aware pattern databases, for any goal on up to 25 cells.
//!
//! A *pattern* is a group of tiles. Its table holds, for every way to place them and the blank, the
//! fewest moves of these tiles that bring them home, when moving any other tile is free.
//!
//! | File | Job |
//! |---|---|
//! | `placements`, `orders` | Number a pattern's states: which cells, and which tile on which |
//! | `flood` | Search back from the goal, on bit sets |
//! | `table` | One pattern's distances, a bit each |
//! | `partition`, `database` | Split the tiles into patterns, and add up their distances |
//! | `exact` | Unpack a table that holds every tile into best moves |
//! | `store`, `cache` | Share tables in memory, and keep them on disk |
//! | `census` | The same flood with every tile in the pattern, to count and pick boards |

mod cache;
mod census;
mod database;
mod exact;
mod flood;
mod orders;
mod pages;
mod partition;
mod placements;
mod store;
mod table;

pub use cache::{Cache, CacheListener, CachedTable};
pub(in crate::puzzles::tiles) use census::{Census, MOST_CENSUS_CELLS, Sphere};
pub(in crate::puzzles::tiles) use database::{Database, Position, Probe};
pub(in crate::puzzles::tiles) use partition::VIEWS;
pub(in crate::puzzles::tiles) use placements::MOST_CELLS;
pub(in crate::puzzles::tiles) use store::{Means, Recipe, Store};
pub(in crate::puzzles::tiles) use table::Cursor;

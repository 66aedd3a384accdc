//! Additive pattern databases (Korf and Felner, "Disjoint pattern database heuristics", 2002), for
//! any goal on up to 25 cells. They are zero-aware and take a bit an entry (Clausecker and
//! Reinefeld, 2019).
//!
//! A *pattern* is a group of tiles. Its table holds, for every way to place them and the blank, the
//! fewest moves of these tiles that bring them home, when moving any other tile is free.
//!
//! | File | Job |
//! |---|---|
//! | `blocks`, `orders` | Number a pattern's states: which cells, and which tile on which |
//! | `bfs` | Search back from the goal, on bit sets |
//! | `table` | One pattern's distances, a bit each |
//! | `symmetry`, `lookup` | Let one table serve a pattern's mirror images and rotations |
//! | `partition`, `database`, `heuristic` | Split the tiles into patterns, and add up their distances |
//! | `exact` | Unpack a table that holds every tile into best moves |
//! | `store`, `cache` | Share tables in memory, and keep them on disk |
//! | `exhaustive` | The same BFS with every tile in the pattern, to count and pick boards |

mod bfs;
mod blocks;
mod cache;
mod database;
mod exact;
mod exhaustive;
mod heuristic;
mod lookup;
mod orders;
mod pages;
mod partition;
mod store;
mod symmetry;
mod table;

pub(crate) use blocks::MOST_CELLS;
pub use cache::{Cache, CacheListener, CachedTable};
pub(crate) use database::{Database, IndexedBoard, Probe};
pub(crate) use exhaustive::{BoardsAtDistance, ExhaustiveBfs, MOST_EXHAUSTIVE_CELLS};
pub use heuristic::Patterns;
pub(crate) use partition::VIEWS;
pub(crate) use store::{Recipe, Resources, Store};
pub(crate) use table::Cursor;

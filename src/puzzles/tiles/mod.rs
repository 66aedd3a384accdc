//! Sliding-tile puzzles of any width and height.
//!
//! A [`Solver`] picks the fastest engine for each board:
//!
//! ```
//! use solver::search::Limits;
//! use solver::tiles::{Board, Goal, Quality, Solver};
//!
//! let start = Board::parse("5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12", None)?;
//! let goal = Goal::BlankLast.board(start.size())?;
//! let attempt = Solver::default().solve(&start, &goal, Quality::Good, &Limits::default());
//! assert!(attempt.is_optimal());
//! assert_eq!(attempt.moves?.len(), 15);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Sliding`] is the same puzzle as a problem for the shared searches:
//!
//! ```
//! use solver::direction::{Direction, MoveOrder};
//! use solver::search::{self, Limits};
//! use solver::tiles::{Board, Goal, Packed, Sliding};
//!
//! let start = Board::parse("1 2 3/4 0 6/7 5 8", None)?;
//! let goal = Goal::BlankLast.board(start.size())?;
//! let problem = Sliding::<Packed>::new(&start, &goal, MoveOrder::default());
//! let solution = search::bfs(&problem, &Limits::default()).result?;
//! assert_eq!(solution.moves, [Direction::Down, Direction::Right]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod check;
mod engines;
mod explore;
mod generate;
mod goal;
mod heuristic;
mod parse;
mod problem;
mod rules;
mod scene;
mod scramble;
mod solver;
mod syntax;
mod textbook;

pub use answer::{Fields, MoveNames, TileAnswer};
pub use check::{Mistake, check};
pub use engines::pattern::{Cache, CacheListener, CachedTable, Patterns};
pub use explore::{Exploration, ExploreFields, explore};
pub use generate::{DistanceError, GeneratedFields, Generator};
pub use goal::Goal;
pub use heuristic::{HeuristicKind, LinearConflict, Manhattan, Misplaced};
pub use problem::{Encoding, Packed, Sliding, Wide};
pub use rules::{Board, BoardError, LONGEST_SIDE};
pub use solver::{Attempt, NoTables, Quality, Solver};
pub use syntax::TileSyntax;
pub use textbook::{NamedSearch, Searched, Textbook};

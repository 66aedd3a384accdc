//! Sliding-tile puzzles of any width and height.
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
mod goal;
mod parse;
mod problem;
mod rules;
mod scene;
mod syntax;

pub use answer::{Fields, MoveNames, TileAnswer};
pub use goal::Goal;
pub use problem::{Encoding, Packed, Sliding, Wide};
pub use rules::{Board, BoardError, LONGEST_SIDE};
pub use syntax::TileSyntax;

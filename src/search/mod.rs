//! State-space search for any [`Problem`].
//!
//! A search takes a state from its *frontier*, and *expands* it: it generates the successors, and
//! adds to the frontier those that its *history* does not hold yet. The algorithms differ in which
//! state they take next.
//!
//! | Loop | Algorithms | Takes next |
//! |---|---|---|
//! | [`Traversal`] | BFS with a [`Queue`], DFS with a [`Stack`] | The oldest or the newest state |
//! | [`BestFirst`] | A\*, greedy, Dijkstra | The most promising state |
//! | [`Bidirectional`] | BFS from both ends | A layer of the smaller side |
//! | [`Deepening`] | IDA\*, iterative-deepening DFS | The newest state within a rising bound |
//!
//! Each loop is a value that implements [`Search`], so it can be run to the end or one step at a
//! time. All of them expand states through one function, which keeps the counters, tells the
//! [`Observer`] and obeys the [`Limits`].
//!
//! ```
//! use solver::search::{self, Limits, Problem};
//!
//! /// Reach 10 from 1 by adding one or doubling.
//! struct Counting;
//!
//! impl Problem for Counting {
//!     type State = u32;
//!     type Move = &'static str;
//!
//!     fn start(&self) -> u32 {
//!         1
//!     }
//!
//!     fn is_goal(&self, number: &u32) -> bool {
//!         *number == 10
//!     }
//!
//!     fn successors(&self, number: &u32, mut visit: impl FnMut(&'static str, u32)) {
//!         visit("+1", number + 1);
//!         visit("x2", number * 2);
//!     }
//! }
//!
//! let outcome = search::bfs(&Counting, &Limits::default());
//! assert_eq!(outcome.result.unwrap().moves, ["+1", "x2", "+1", "x2"]);
//! ```

mod agenda;
mod algorithm;
mod best_first;
mod bidirectional;
mod deepening;
mod expander;
mod frontier;
mod history;
mod limits;
mod observer;
mod outcome;
mod problem;
mod room;
mod step;
mod traversal;

pub use agenda::{Agenda, Buckets, Candidate, Heap};
pub use algorithm::Algorithm;
pub use best_first::{BestFirst, Costs, Priority};
pub use bidirectional::{Bidirectional, Side};
pub use deepening::Deepening;
pub use frontier::{Frontier, Node, Queue, Stack};
pub use history::{FlatHistory, HashHistory, History, Id, Seen, TreeHistory};
pub use limits::{
    Budget, Limit, Limits, Meter, Monitor, Reservation, Task, TaskProgress, peak_resident_bytes,
};
pub use observer::Observer;
pub use outcome::{Failure, Outcome, Solution, Stats};
pub use problem::{Cost, Heuristic, NoHeuristic, Problem, Ranked, Reversible};
pub(crate) use room::MeteredVec;
pub use step::{Search, Step};
pub use traversal::{Traversal, bfs, dfs};

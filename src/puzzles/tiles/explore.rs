//! The number of boards at each distance from a goal.
//!
//! Up to 12 cells, every board has a bit of its own. A larger puzzle has too many, so only its first
//! layers can be counted, with the shared BFS.

use schemars::JsonSchema;
use serde::Serialize;

use super::engines::pattern::ExhaustiveBfs;
use super::{Board, Encoding, Packed, Sliding, Wide};
use crate::direction::{Direction, MoveOrder};
use crate::search::{
    Failure, HashHistory, History, Limit, Limits, PackedHistory, Problem, Queue, Search, Stats,
    Step, Traversal,
};

/// The fields of the record of an exploration.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "Exploration")]
pub struct ExploreFields {
    /// Columns.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// The tiles of the goal.
    pub goal: Vec<u16>,
    /// The number of boards at distance 0, 1, 2 and so on. Each is exact.
    pub depths: Vec<u64>,
    /// Their sum.
    pub states: u64,
    /// Whether these are known to be all the boards that can reach the goal.
    pub complete: bool,
}

/// What [`explore`] counted.
#[derive(Clone, Debug)]
pub struct Exploration {
    /// The counts.
    pub fields: ExploreFields,
    /// The limit that cut them short.
    pub stopped: Option<Limit>,
    /// The name of the engine.
    pub engine: &'static str,
    /// What it took.
    pub stats: Stats,
}

/// Counts the boards at each distance from `goal`, up to `max_depth`. A puzzle that no memory could
/// hold stops at once, unless that depth or a limit on nodes or time says how far to go.
///
/// ```
/// use solver::search::Limits;
/// use solver::size::Size;
/// use solver::tiles::{Goal, explore};
///
/// let goal = Goal::BlankLast.board(Size::new(2, 2))?;
/// assert_eq!(explore(&goal, None, &Limits::default()).fields.depths, [1, 2, 2, 2, 2, 2, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explore(goal: &Board, max_depth: Option<usize>, limits: &Limits) -> Exploration {
    let (size, most, mut depths) = (goal.size(), max_depth.unwrap_or(usize::MAX), vec![1]);
    let (engine, (ended, stats)) = if let Some(exhaustive) = ExhaustiveBfs::new(size, goal.blank())
    {
        let mut meter = limits.meter();
        ("bitset-bfs", (exhaustive.count(most, &mut depths, &mut meter), meter.stats()))
    } else if max_depth.is_none() && !limits.bound_each_search() && !size.is_line() {
        ("bfs", (Err(Limit::Memory), Stats::NO_SEARCH))
    } else if size.cells() <= Packed::MOST_CELLS {
        ("bfs", count_layers::<Packed>(goal, HashHistory::default(), most, &mut depths, limits))
    } else {
        (
            "bfs",
            count_layers::<Wide>(
                goal,
                PackedHistory::<u16, _>::default(),
                most,
                &mut depths,
                limits,
            ),
        )
    };
    let fields = ExploreFields {
        width: size.width,
        height: size.height,
        goal: goal.tiles().to_vec(),
        states: depths.iter().sum(),
        complete: ended.is_ok() && depths.len() <= most,
        depths,
    };
    Exploration { fields, stopped: ended.err(), engine, stats }
}

/// The moves from a board, with no goal to stop at.
struct Wandering<E>(Sliding<E>);

impl<E: Encoding> Problem for Wandering<E> {
    type State = E;
    type Move = Direction;

    fn start(&self) -> E {
        self.0.start()
    }

    fn is_goal(&self, _state: &E) -> bool {
        false
    }

    #[inline(always)]
    fn successors(&self, state: &E, visit: impl FnMut(Direction, E)) {
        self.0.successors(state, visit);
    }

    fn undoes(&self, previous: Direction, next: Direction) -> bool {
        self.0.undoes(previous, next)
    }

    fn state_heap_bytes(&self) -> usize {
        self.0.state_heap_bytes()
    }
}

fn count_layers<E: Encoding>(
    goal: &Board,
    mut history: impl History<Wandering<E>>,
    most: usize,
    depths: &mut Vec<u64>,
    limits: &Limits,
) -> (Result<(), Limit>, Stats) {
    let problem = Wandering(Sliding::<E>::new(goal, goal, MoveOrder::default()));
    let mut queue = Queue::default();
    let mut search = Traversal::new(&problem, &mut queue, &mut history, limits);
    while depths.len() <= most {
        for _ in 0..depths[depths.len() - 1] {
            if let Step::Ended(Failure::Stopped(limit)) = search.step(&mut ()) {
                return (Err(limit), search.stats());
            }
        }
        if search.frontier_len() == 0 {
            break;
        }
        depths.push(search.frontier_len() as u64);
    }
    (Ok(()), search.stats())
}

//! The fastest engine for each board.
//!
//! Every board first gets a short run of the shared IDA\*, so an easy one needs no table. A harder
//! one goes to the pattern databases, or, if it is large and a good answer will do, to the beam.

use super::engines::optimal::{Found, Tables};
use super::engines::pattern::{Cache, MOST_CELLS, Patterns};
use super::heuristic::LinearConflict;
use super::scramble::Scramble;
use super::{Board, Encoding, Packed, Sliding, Wide, engines::large};
use crate::direction::{Direction, MoveOrder};
use crate::search::{Deepening, Failure, Limit, Limits, Meter, Search, Stats};
use crate::size::Size;

/// Boards of up to this many cells always get a shortest solution.
const ALWAYS_SHORTEST_CELLS: usize = 16;

/// The most nodes of the first search, when tables are the alternative, and roughly the nanoseconds
/// that one takes.
const NODES_BEFORE_TABLES: u64 = 50_000;
const NANOS_PER_NODE: u64 = 60;

/// The same, when a longer solution is the alternative. Each node copies the board, so on a huge
/// one the cells copied are the limit. Both are fixed, so that a board always gets the same answer.
const NODES_BEFORE_BEAM: u64 = 200_000;
const CELLS_BEFORE_BEAM: u64 = 50_000_000;

/// How good a solution has to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    /// Shortest for up to 16 cells, and for any easy board. Otherwise good, within seconds.
    #[default]
    Good,
    /// Shortest, however long that takes.
    Shortest,
}

/// What [`Solver::solve`] found.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    /// The moves of the blank, or why there are none.
    pub moves: Result<Vec<Direction>, Failure>,
    /// No solution is shorter than this.
    pub lower_bound: usize,
    /// The name of the engine that ran last.
    pub engine: &'static str,
    /// What it took.
    pub stats: Stats,
}

impl Attempt {
    /// Whether it has a solution that is proved shortest.
    pub fn is_optimal(&self) -> bool {
        self.moves.as_ref().is_ok_and(|moves| moves.len() == self.lower_bound)
    }
}

/// Why there is no pattern database for a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoTables {
    /// The board is too large, or a single line.
    #[error("pattern databases are for boards from 2x2 up to {MOST_CELLS} cells, not {0}")]
    Shape(Size),
    /// A limit stopped the build.
    #[error(transparent)]
    Stopped(#[from] Limit),
}

/// Solves any board, and keeps the tables that it builds on the way. Threads may share one.
///
/// Its tables draw on the memory of the [`Limits`] that first needs them.
#[derive(Debug)]
pub struct Solver {
    tables: Tables,
}

impl Default for Solver {
    /// A solver that keeps nothing on disk.
    fn default() -> Self {
        Self::new(None)
    }
}

impl Solver {
    /// A solver that looks for tables in `cache`, and stores there those that it builds.
    pub fn new(cache: Option<Cache>) -> Self {
        Self { tables: Tables::new(cache) }
    }

    /// The cache that it was given.
    pub fn cache(&self) -> Option<&Cache> {
        self.tables.cache.as_ref()
    }

    /// Solves `start`, which has the size of `goal`.
    pub fn solve(&self, start: &Board, goal: &Board, quality: Quality, limits: &Limits) -> Attempt {
        assert_eq!(start.size(), goal.size(), "the goal has another size");
        let scramble = Scramble::new(start, goal);
        if !scramble.is_solvable() {
            let moves = Err(Failure::Exhausted);
            return Attempt { moves, lower_bound: 0, engine: "parity", stats: Stats::NO_SEARCH };
        }
        let mut job = Job { start, goal, meter: limits.meter(), lower_bound: 0, engine: "idastar" };
        let moves = job.run(&scramble, quality, &self.tables).map_err(Failure::from);
        Attempt {
            moves,
            lower_bound: job.lower_bound,
            engine: job.engine,
            stats: job.meter.stats(),
        }
    }

    /// Whether even [`Quality::Good`] gives this board a shortest solution. It takes milliseconds.
    pub fn promises_shortest(start: &Board, goal: &Board) -> bool {
        let limits = Limits::default();
        let mut job = Job { start, goal, meter: limits.meter(), lower_bound: 0, engine: "idastar" };
        !may_use_beam(start.size())
            || start.can_reach(goal)
                && job.deepen(nodes_before_beam(start.size())).is_ok_and(|moves| moves.is_some())
    }

    /// The pattern-database heuristic for `goal`, for the shared searches.
    pub fn patterns(&self, goal: &Board, limits: &Limits) -> Result<Patterns<'_>, NoTables> {
        let database = self.tables.standard(&solved(goal)?, &mut limits.meter())?;
        Ok(Patterns { database, homes: goal.cells_of_tiles() })
    }

    /// Loads or builds the largest tables for `goal` that fit the limits. Returns false if the
    /// limits ruled out larger ones.
    pub fn prepare(&self, goal: &Board, limits: &Limits) -> Result<bool, NoTables> {
        Ok(self.tables.load_largest(&solved(goal)?, &mut limits.meter())?)
    }
}

fn may_use_beam(size: Size) -> bool {
    size.cells() > ALWAYS_SHORTEST_CELLS && !size.is_line()
}

fn nodes_before_beam(size: Size) -> u64 {
    NODES_BEFORE_BEAM.min(CELLS_BEFORE_BEAM / size.cells() as u64)
}

fn has_tables(size: Size) -> bool {
    size.cells() <= MOST_CELLS && !size.is_line()
}

fn solved(goal: &Board) -> Result<Scramble, NoTables> {
    has_tables(goal.size()).then(|| Scramble::new(goal, goal)).ok_or(NoTables::Shape(goal.size()))
}

/// One board on its way through the engines.
struct Job<'a> {
    start: &'a Board,
    goal: &'a Board,
    meter: Meter<'a>,
    lower_bound: usize,
    engine: &'static str,
}

impl Job<'_> {
    fn run(
        &mut self,
        scramble: &Scramble,
        quality: Quality,
        tables: &Tables,
    ) -> Result<Vec<Direction>, Limit> {
        let size = scramble.grid;
        if quality == Quality::Good && may_use_beam(size) {
            if let Some(moves) = self.deepen(nodes_before_beam(size))? {
                return Ok(moves);
            }
            self.engine = "beam";
            return large::solve(scramble, &mut self.meter);
        }
        if has_tables(size)
            && let Some(moves) = self.with_tables(scramble, tables)?
        {
            return Ok(moves);
        }
        self.engine = "idastar";
        self.deepen(u64::MAX)?.ok_or(Limit::Nodes)
    }

    /// A shortest solution, unless the board needs tables and none fits the limits.
    fn with_tables(
        &mut self,
        scramble: &Scramble,
        tables: &Tables,
    ) -> Result<Option<Vec<Direction>>, Limit> {
        let nodes = NODES_BEFORE_TABLES
            .min(tables.time_before_tables(scramble, &self.meter) / NANOS_PER_NODE);
        if nodes > 0 {
            let moves = self.deepen(nodes)?;
            tables.note_spent(scramble, (self.meter.expanded() + 1) * NANOS_PER_NODE);
            if moves.is_some() {
                return Ok(moves);
            }
        }
        self.engine = "pattern-idastar";
        Ok(match tables.solve(scramble, &mut self.lower_bound, &mut self.meter)? {
            Found::LookedUp(moves) => {
                (self.engine, self.lower_bound) = ("exact-table", moves.len());
                Some(moves)
            }
            Found::Searched(moves) => Some(moves),
            Found::NoTable => None,
        })
    }

    /// Runs the shared IDA\* for at most `nodes` expansions.
    fn deepen(&mut self, nodes: u64) -> Result<Option<Vec<Direction>>, Limit> {
        if self.start.size().cells() <= Packed::MOST_CELLS {
            self.deepen_as::<Packed>(nodes)
        } else {
            self.deepen_as::<Wide>(nodes)
        }
    }

    fn deepen_as<E: Encoding>(&mut self, nodes: u64) -> Result<Option<Vec<Direction>>, Limit> {
        let problem = Sliding::<E>::new(self.start, self.goal, MoveOrder::default());
        let heuristic = LinearConflict::new(self.goal);
        let found = self.meter.sub_search(|limits| {
            let limits = limits.with_at_most(nodes);
            let mut search = Deepening::ida_star(&problem, &heuristic, &limits);
            let outcome = search.run();
            self.lower_bound = self.lower_bound.max(search.bound() as usize);
            (outcome.result, outcome.stats)
        });
        match found {
            Ok(solution) => Ok(Some(solution.moves)),
            Err(Failure::Stopped(Limit::Nodes)) if self.meter.nodes_left() != Some(0) => Ok(None),
            Err(Failure::Stopped(limit)) => Err(limit),
            Err(Failure::Exhausted) => unreachable!("the board is solvable"),
        }
    }
}

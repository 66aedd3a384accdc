//! The named algorithms: the shared loops, set up for a board.

use super::heuristic::{HeuristicKind, LinearConflict, Manhattan, Misplaced};
use super::{Board, Encoding, NoTables, Packed, Sliding, Solver, Wide};
use crate::direction::{Direction, MoveOrder};
use crate::observe::Observers;
use crate::search::{
    Algorithm, Conventions, Dispatcher, Failure, HashHistory, Heuristic, History, Limits,
    PackedHistory, Stats, Workspace,
};

/// A search that the user has named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedSearch {
    /// The loop to run.
    pub algorithm: Algorithm,
    /// Its conventions.
    pub conventions: Conventions,
    /// Its estimate, if it uses one.
    pub heuristic: HeuristicKind,
    /// The order in which it tries moves.
    pub order: MoveOrder,
}

/// What a search came to.
#[derive(Debug)]
pub struct Searched {
    /// The moves found, or why there are none.
    pub moves: Result<Vec<Direction>, Failure>,
    /// No solution is shorter than this, if the search proved any bound.
    pub lower_bound: Option<usize>,
    /// What it took.
    pub stats: Stats,
}

/// Runs named algorithms, and keeps their buffers from one board to the next.
#[derive(Default)]
pub struct Textbook {
    packed: Workspace<HashHistory<Packed, Direction>>,
    wide: Workspace<PackedHistory<u16, Direction>>,
}

impl Textbook {
    /// Searches from `start` to `goal`, in sight of `observers`. The `solver` supplies any pattern
    /// databases. A board that cannot reach the goal is known by parity, and is not searched.
    pub fn run(
        &mut self,
        (start, goal): (&Board, &Board),
        method: NamedSearch,
        solver: &Solver,
        observers: &mut Observers,
        limits: &Limits,
    ) -> Result<Searched, NoTables> {
        if !start.can_reach(goal) {
            Ok(Searched {
                moves: Err(Failure::Exhausted),
                lower_bound: None,
                stats: Stats::NO_SEARCH,
            })
        } else if start.size().cells() <= Packed::MOST_CELLS {
            let problem = &Sliding::<Packed>::new(start, goal, method.order);
            Job { problem, method, workspace: &mut self.packed, observers }
                .run(goal, solver, limits)
        } else {
            let problem = &Sliding::<Wide>::new(start, goal, method.order);
            Job { problem, method, workspace: &mut self.wide, observers }.run(goal, solver, limits)
        }
    }
}

/// One search, with those who watch it.
struct Job<'a, 'observers, E, H> {
    problem: &'a Sliding<E>,
    method: NamedSearch,
    workspace: &'a mut Workspace<H>,
    observers: &'a mut Observers<'observers>,
}

impl<E: Encoding, H: History<Sliding<E>>> Job<'_, '_, E, H> {
    fn run(self, goal: &Board, solver: &Solver, limits: &Limits) -> Result<Searched, NoTables> {
        Ok(match self.method.algorithm.is_informed().then_some(self.method.heuristic) {
            Some(HeuristicKind::Misplaced) => self.search(&Misplaced::new(goal), limits),
            Some(HeuristicKind::LinearConflict) => self.search(&LinearConflict::new(goal), limits),
            Some(HeuristicKind::Pdb) if !goal.size().is_line() => {
                // The time that the tables take is a part of the search's.
                let (mut meter, mut counters, mut lower_bound) =
                    (limits.meter(), Stats::NO_SEARCH, None);
                let patterns = solver.patterns(goal, limits)?;
                let moves = meter.sub_search(|limits| {
                    let searched = self.search(&patterns, limits);
                    (counters, lower_bound) = (searched.stats, searched.lower_bound);
                    (searched.moves, counters)
                });
                Searched { moves, lower_bound, stats: meter.stats_with(counters) }
            }
            // In a line, any pattern database would hold just the Manhattan distance.
            _ => self.search(&Manhattan::new(goal), limits),
        })
    }

    fn search(self, heuristic: &impl Heuristic<Sliding<E>>, limits: &Limits) -> Searched {
        let config = self.method.algorithm.with(self.method.conventions);
        let mut search = Dispatcher::new(config, self.problem, self.workspace, limits)
            .or_dijkstra()
            .or_informed(heuristic)
            .or_deepening(heuristic)
            .or_bidirectional()
            .start()
            .expect("tiles support every algorithm");
        let (moves, stats) = self.observers.run(self.problem, &mut *search);
        let lower_bound = match &moves {
            Ok(moves) => config.is_optimal(true).then_some(moves.len()),
            Err(_) => search.lower_bound().map(|bound| bound as usize),
        };
        Searched { moves, lower_bound, stats }
    }
}

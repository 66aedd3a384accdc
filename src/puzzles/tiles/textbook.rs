//! The named algorithms: the shared loops, set up for a board.

use super::heuristic::{HeuristicKind, LinearConflict, Manhattan, Misplaced};
use super::{Board, Encoding, NoTables, Packed, Sliding, Solver, Wide};
use crate::direction::{Direction, MoveOrder};
use crate::observe::Observers;
use crate::search::{
    Algorithm, Dispatcher, Failure, HashHistory, Heuristic, History, Limits, PackedHistory, Stats,
    Workspace,
};

/// A search that the user has named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedSearch {
    /// The loop to run.
    pub algorithm: Algorithm,
    /// Its estimate, if it uses one.
    pub heuristic: HeuristicKind,
    /// The order in which it tries moves.
    pub order: MoveOrder,
}

/// The moves found, or why there are none, and what the search took.
pub type Searched = (Result<Vec<Direction>, Failure>, Stats);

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
            Ok((Err(Failure::Exhausted), Stats::NO_SEARCH))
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
                let (mut meter, mut counters) = (limits.meter(), Stats::NO_SEARCH);
                let patterns = solver.patterns(goal, limits)?;
                let moves = meter.sub_search(|limits| {
                    let searched = self.search(&patterns, limits);
                    counters = searched.1;
                    searched
                });
                (moves, meter.stats_with(counters))
            }
            // In a line, any pattern database would hold just the Manhattan distance.
            _ => self.search(&Manhattan::new(goal), limits),
        })
    }

    fn search(self, heuristic: &impl Heuristic<Sliding<E>>, limits: &Limits) -> Searched {
        let search = Dispatcher::new(self.method.algorithm, self.problem, self.workspace, limits)
            .or_dijkstra()
            .or_informed(heuristic)
            .or_deepening(heuristic)
            .or_bidirectional()
            .start();
        self.observers.run(self.problem, &mut *search.expect("tiles support every algorithm"))
    }
}

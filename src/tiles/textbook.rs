//! The named algorithms: the shared loops, set up for a board.

use super::heuristic::{HeuristicKind, LinearConflict, Manhattan, Misplaced};
use super::{Board, Encoding, NoTables, Packed, Sliding, Solver, Wide};
use crate::direction::{Direction, MoveOrder};
use crate::observe::Audience;
use crate::search::{
    Agenda, Algorithm, BestFirst, Bidirectional, Buckets, Costs, Deepening, Failure, HashHistory,
    Heap, Heuristic, Limits, NoHeuristic, Outcome, Priority, Queue, Side, Stack, Stats, Traversal,
};

/// A search that the user has named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Method {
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
pub struct Textbook {
    /// No estimate exceeds the longest solution: under 40 moves for 9 cells, and about 140 for 16.
    tiny: Buffers<Packed, Buckets>,
    packed: Buffers<Packed, Buckets>,
    wide: Buffers<Wide, Heap>,
}

impl Default for Textbook {
    fn default() -> Self {
        Self {
            tiny: Buffers::new(Buckets::new(63)),
            packed: Buffers::new(Buckets::new(u8::MAX)),
            wide: Buffers::new(Heap::default()),
        }
    }
}

impl Textbook {
    /// Searches from `start` to `goal`, before an audience. The `solver` supplies any pattern
    /// databases. A board that cannot reach the goal is known by parity, and is not searched.
    pub fn run(
        &mut self,
        (start, goal): (&Board, &Board),
        method: Method,
        solver: &Solver,
        audience: &mut Audience,
        limits: &Limits,
    ) -> Result<Searched, NoTables> {
        if !start.can_reach(goal) {
            return Ok((Err(Failure::Exhausted), Stats::NO_SEARCH));
        }
        let mut job = Job { start, goal, method, audience, limits };
        match start.size().cells() {
            ..=9 => job.run(&mut self.tiny, solver),
            10..=Packed::MOST_CELLS => job.run(&mut self.packed, solver),
            _ => job.run(&mut self.wide, solver),
        }
    }
}

/// The buffers for boards in one encoding.
struct Buffers<E, A> {
    queue: Queue,
    stack: Stack,
    agenda: A,
    costs: Costs,
    history: HashHistory<E, Direction>,
    sides: [Side<HashHistory<E, Direction>>; 2],
}

impl<E, A> Buffers<E, A> {
    fn new(agenda: A) -> Self {
        let (queue, stack, costs, history, sides) = Default::default();
        Self { queue, stack, agenda, costs, history, sides }
    }
}

/// One search, with those who watch it.
struct Job<'a, 'spectators> {
    start: &'a Board,
    goal: &'a Board,
    method: Method,
    audience: &'a mut Audience<'spectators>,
    limits: &'a Limits,
}

impl Job<'_, '_> {
    fn run<E: Encoding>(
        &mut self,
        buffers: &mut Buffers<E, impl Agenda>,
        solver: &Solver,
    ) -> Result<Searched, NoTables> {
        let (goal, limits) = (self.goal, self.limits);
        let problem = &Sliding::<E>::new(self.start, goal, self.method.order);
        let (audience, history) = (&mut *self.audience, &mut buffers.history);
        let outcome = match (self.method.algorithm, self.method.heuristic) {
            (Algorithm::Bfs, _) => audience
                .run(problem, &mut Traversal::new(problem, &mut buffers.queue, history, limits)),
            (Algorithm::Dfs, _) => audience
                .run(problem, &mut Traversal::new(problem, &mut buffers.stack, history, limits)),
            (Algorithm::Bidirectional, _) => {
                audience.run(problem, &mut Bidirectional::new(problem, &mut buffers.sides, limits))
            }
            (Algorithm::Iddfs, _) => audience.run(problem, &mut Deepening::iddfs(problem, limits)),
            (Algorithm::Dijkstra, _) => self.best_first(problem, &NoHeuristic, buffers),
            (_, HeuristicKind::Misplaced) => self.informed(problem, &Misplaced::new(goal), buffers),
            (_, HeuristicKind::LinearConflict) => {
                self.informed(problem, &LinearConflict::new(goal), buffers)
            }
            (_, HeuristicKind::Pdb) if !goal.size().is_line() => {
                self.informed(problem, &solver.patterns(goal, limits)?, buffers)
            }
            // In a line, any pattern database would hold just the Manhattan distance.
            (_, HeuristicKind::Manhattan | HeuristicKind::Pdb) => {
                self.informed(problem, &Manhattan::new(goal), buffers)
            }
        };
        Ok((outcome.result.map(|solution| solution.moves), outcome.stats))
    }

    fn informed<E: Encoding>(
        &mut self,
        problem: &Sliding<E>,
        heuristic: &impl Heuristic<Sliding<E>>,
        buffers: &mut Buffers<E, impl Agenda>,
    ) -> Outcome<Sliding<E>> {
        if self.method.algorithm == Algorithm::IdaStar {
            self.audience.run(problem, &mut Deepening::ida_star(problem, heuristic, self.limits))
        } else {
            self.best_first(problem, heuristic, buffers)
        }
    }

    fn best_first<E: Encoding>(
        &mut self,
        problem: &Sliding<E>,
        heuristic: &impl Heuristic<Sliding<E>>,
        Buffers { agenda, history, costs, .. }: &mut Buffers<E, impl Agenda>,
    ) -> Outcome<Sliding<E>> {
        let priority = match self.method.algorithm {
            Algorithm::Greedy => Priority::Greedy,
            Algorithm::Dijkstra => Priority::Dijkstra,
            _ => Priority::AStar,
        };
        let mut search =
            BestFirst::new(problem, priority, heuristic, agenda, history, costs, self.limits);
        self.audience.run(problem, &mut search)
    }
}

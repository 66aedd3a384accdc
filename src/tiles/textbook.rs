//! The named algorithms: the shared loops, set up for a board.

use super::heuristic::{HeuristicKind, LinearConflict, Manhattan, Misplaced};
use super::{Board, Encoding, NoTables, Packed, Sliding, Solver, Wide};
use crate::direction::{Direction, MoveOrder};
use crate::frontiers::Frontiers;
use crate::observe::Audience;
use crate::search::{
    Agenda, Algorithm, Bidirectional, Buckets, Deepening, Failure, HashHistory, Heap, Heuristic,
    Limits, NoHeuristic, Outcome, Side, Stats,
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
    frontiers: Frontiers<A>,
    history: HashHistory<E, Direction>,
    sides: [Side<HashHistory<E, Direction>>; 2],
}

impl<E, A: Agenda> Buffers<E, A> {
    fn new(agenda: A) -> Self {
        let (history, sides) = Default::default();
        Self { frontiers: Frontiers::new(agenda), history, sides }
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
        let Method { algorithm, heuristic, .. } = self.method;
        let outcome = match (algorithm, algorithm.is_informed().then_some(heuristic)) {
            (Algorithm::Bidirectional, _) => {
                let mut search = Bidirectional::new(problem, &mut buffers.sides, limits);
                self.audience.run(problem, &mut search)
            }
            (Algorithm::Iddfs, _) => {
                self.audience.run(problem, &mut Deepening::iddfs(problem, limits))
            }
            (_, None) => self.search(problem, &NoHeuristic, buffers),
            (_, Some(HeuristicKind::Misplaced)) => {
                self.search(problem, &Misplaced::new(goal), buffers)
            }
            (_, Some(HeuristicKind::LinearConflict)) => {
                self.search(problem, &LinearConflict::new(goal), buffers)
            }
            (_, Some(HeuristicKind::Pdb)) if !goal.size().is_line() => {
                // The time that the tables take is a part of the search's.
                let mut meter = limits.meter();
                let patterns = solver.patterns(goal, limits)?;
                let mut counters = Stats::NO_SEARCH;
                let result = meter.sub_search(|limits| {
                    let audience = &mut *self.audience;
                    let mut job = Job { audience, limits, ..*self };
                    let outcome = job.search(problem, &patterns, buffers);
                    counters = outcome.stats;
                    (outcome.result, outcome.stats)
                });
                Outcome { result, stats: meter.stats_with(counters) }
            }
            // In a line, any pattern database would hold just the Manhattan distance.
            (_, Some(HeuristicKind::Manhattan | HeuristicKind::Pdb)) => {
                self.search(problem, &Manhattan::new(goal), buffers)
            }
        };
        Ok((outcome.result.map(|solution| solution.moves), outcome.stats))
    }

    fn search<E: Encoding>(
        &mut self,
        problem: &Sliding<E>,
        heuristic: &impl Heuristic<Sliding<E>>,
        Buffers { frontiers, history, .. }: &mut Buffers<E, impl Agenda>,
    ) -> Outcome<Sliding<E>> {
        let (algorithm, limits) = (self.method.algorithm, self.limits);
        if algorithm == Algorithm::IdaStar {
            self.audience.run(problem, &mut Deepening::ida_star(problem, heuristic, limits))
        } else {
            frontiers.run(algorithm, problem, heuristic, history, limits, self.audience)
        }
    }
}

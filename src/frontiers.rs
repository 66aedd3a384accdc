//! From the name of an algorithm to its loop, for those that keep one frontier and one history.

use crate::observe::{Audience, Depict};
use crate::search::{
    Agenda, Algorithm, BestFirst, Costs, Heuristic, History, Limits, Outcome, Priority, Queue,
    Stack, Traversal,
};

/// A frontier of each kind, kept from one puzzle to the next.
#[derive(Default)]
pub(crate) struct Frontiers<A> {
    queue: Queue,
    stack: Stack,
    agenda: A,
    costs: Costs,
}

impl<A: Agenda> Frontiers<A> {
    pub(crate) fn new(agenda: A) -> Self {
        let (queue, stack, costs) = Default::default();
        Self { queue, stack, agenda, costs }
    }

    /// Runs BFS, DFS, greedy search, Dijkstra's algorithm, or else A\*.
    pub(crate) fn run<P: Depict>(
        &mut self,
        algorithm: Algorithm,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        history: &mut impl History<P>,
        limits: &Limits,
        audience: &mut Audience,
    ) -> Outcome<P> {
        let Self { queue, stack, agenda, costs } = self;
        let priority = match algorithm {
            Algorithm::Bfs => {
                return audience.run(problem, &mut Traversal::new(problem, queue, history, limits));
            }
            Algorithm::Dfs => {
                return audience.run(problem, &mut Traversal::new(problem, stack, history, limits));
            }
            Algorithm::Greedy => Priority::Greedy,
            Algorithm::Dijkstra => Priority::Dijkstra,
            _ => Priority::AStar,
        };
        let mut search =
            BestFirst::new(problem, priority, heuristic, agenda, history, costs, limits);
        audience.run(problem, &mut search)
    }
}

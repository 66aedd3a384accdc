//! From the name of an algorithm to its loop.

use super::history::History;
use super::{
    Algorithm, BestFirst, Bidirectional, Deepening, Heuristic, Limits, NoHeuristic, Priority,
    Problem, Reversible, Search, Traversal, Workspace,
};

/// The problem does not support the algorithm that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} cannot search this problem", .0.name())]
pub struct Unsupported(pub Algorithm);

/// Starts an algorithm that is chosen at run time.
///
/// Every problem supports BFS and DFS. Each further method names more algorithms that it supports,
/// and only their loops are compiled. No algorithm ever stands in for another.
///
/// ```
/// use solver::search::{self, Algorithm, Dispatcher, HashHistory, Limits, Unsupported, Workspace};
///
/// let problem = search::from_fn(1, |&n| [n + 1, n * 2], |&n| n == 10);
/// let (mut workspace, limits) = (Workspace::<HashHistory<_, _>>::default(), Limits::default());
/// let mut cost = |algorithm| {
///     let dispatcher = Dispatcher::new(algorithm, &problem, &mut workspace, &limits).or_dijkstra();
///     Ok(dispatcher.start()?.run().result.map(|solution| solution.cost))
/// };
/// assert_eq!(cost(Algorithm::Dijkstra), Ok(Ok(4)));
/// assert_eq!(cost(Algorithm::AStar), Err(Unsupported(Algorithm::AStar)));
/// ```
pub struct Dispatcher<'a, P, H> {
    algorithm: Algorithm,
    problem: &'a P,
    limits: &'a Limits,
    /// The search, or the workspace while no loop has been chosen.
    search: Result<Box<dyn Search<P> + 'a>, &'a mut Workspace<H>>,
}

impl<'a, P: Problem, H: History<P>> Dispatcher<'a, P, H> {
    /// Prepares to run `algorithm` on `problem`.
    pub fn new(
        algorithm: Algorithm,
        problem: &'a P,
        workspace: &'a mut Workspace<H>,
        limits: &'a Limits,
    ) -> Self {
        Self { algorithm, problem, limits, search: Err(workspace) }
            .or(Algorithm::Bfs, |Workspace { queue, history, .. }| {
                Traversal::new(problem, queue, history, limits)
            })
            .or(Algorithm::Dfs, |Workspace { stack, history, .. }| {
                Traversal::new(problem, stack, history, limits)
            })
    }

    /// Supports Dijkstra's algorithm.
    pub fn or_dijkstra(self) -> Self {
        self.or_best_first(Algorithm::Dijkstra, Priority::Dijkstra, &NoHeuristic)
    }

    /// Supports A\* and greedy search.
    pub fn or_informed(self, heuristic: &'a impl Heuristic<P>) -> Self {
        self.or_best_first(Algorithm::AStar, Priority::AStar, heuristic).or_best_first(
            Algorithm::Greedy,
            Priority::Greedy,
            heuristic,
        )
    }

    /// Supports iterative-deepening DFS and IDA\*.
    pub fn or_deepening(self, heuristic: &'a impl Heuristic<P>) -> Self
    where
        P::State: PartialEq,
    {
        let Self { problem, limits, .. } = self;
        self.or(Algorithm::Iddfs, |_| Deepening::iddfs(problem, limits))
            .or(Algorithm::IdaStar, |_| Deepening::ida_star(problem, heuristic, limits))
    }

    /// Supports bidirectional search.
    pub fn or_bidirectional(self) -> Self
    where
        P: Reversible,
    {
        let Self { problem, limits, .. } = self;
        self.or(Algorithm::Bidirectional, |workspace| {
            Bidirectional::new(problem, workspace, limits)
        })
    }

    /// The search, before its first step.
    pub fn start(self) -> Result<Box<dyn Search<P> + 'a>, Unsupported> {
        self.search.map_err(|_| Unsupported(self.algorithm))
    }

    fn or_best_first(
        self,
        algorithm: Algorithm,
        priority: Priority,
        heuristic: &'a impl Heuristic<P>,
    ) -> Self {
        let Self { problem, limits, .. } = self;
        self.or(algorithm, |workspace| {
            BestFirst::new(problem, priority, heuristic, workspace, limits)
        })
    }

    #[inline(always)]
    fn or<S: Search<P> + 'a>(
        self,
        algorithm: Algorithm,
        begin: impl FnOnce(&'a mut Workspace<H>) -> S,
    ) -> Self {
        let search = match self.search {
            Err(workspace) if algorithm == self.algorithm => Ok(Box::new(begin(workspace)) as _),
            other => other,
        };
        Self { search, ..self }
    }
}

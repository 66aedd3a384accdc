//! From the name of an algorithm to its loop.

use std::hash::Hash;

use super::history::{History, Marking};
use super::{
    Algorithm, BestFirst, Bidirectional, Config, Conventions, Deepening, Frontier, Heuristic,
    Limits, Mark, NoHeuristic, Priority, Problem, Reversible, Search, Traversal, TreeHistory,
    Workspace,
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
    config: Config,
    problem: &'a P,
    limits: &'a Limits,
    /// The search, or the workspace while no loop has been chosen.
    search: Result<Box<dyn Search<P> + 'a>, &'a mut Workspace<H>>,
}

impl<'a, P: Problem<State: Hash + Eq>, H: History<P>> Dispatcher<'a, P, H> {
    /// Prepares to run an algorithm, or a [`Config`], on `problem`.
    pub fn new(
        config: impl Into<Config>,
        problem: &'a P,
        workspace: &'a mut Workspace<H>,
        limits: &'a Limits,
    ) -> Self {
        let config @ Config { algorithm, conventions } = config.into();
        let search = match algorithm {
            Algorithm::Bfs => {
                let (Workspace { queue, history, .. }, tree) =
                    (workspace, TreeHistory::keeping_every_branch());
                Ok(Self::traversal(conventions, problem, queue, (history, tree), limits))
            }
            Algorithm::Dfs => {
                let (Workspace { stack, history, .. }, tree) = (workspace, TreeHistory::default());
                Ok(Self::traversal(conventions, problem, stack, (history, tree), limits))
            }
            _ => Err(workspace),
        };
        Self { config, problem, limits, search }
    }

    fn traversal(
        conventions: Conventions,
        problem: &'a P,
        frontier: &'a mut impl Frontier,
        (history, tree): (&'a mut H, TreeHistory<P::State, P::Move>),
        limits: &'a Limits,
    ) -> Box<dyn Search<P> + 'a> {
        let Conventions { mark, early_goal_test, max_depth, .. } = conventions;
        if mark == Mark::Discovered {
            let unusual = (early_goal_test || max_depth.is_some()).then_some(conventions);
            return Box::new(Traversal::<_, _, H>::following(
                unusual, problem, frontier, history, limits,
            ));
        }
        let history = Marking::new(mark, tree, history);
        Box::new(Traversal::<_, _, Marking<P, H>, _>::following(
            Some(conventions),
            problem,
            frontier,
            history,
            limits,
        ))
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
    pub fn or_deepening(self, heuristic: &'a impl Heuristic<P>) -> Self {
        let Self { problem, limits, config: Config { conventions, .. }, .. } = self;
        self.or(Algorithm::Iddfs, |_| {
            Deepening::<_, NoHeuristic>::following(conventions, problem, None, limits)
        })
        .or(Algorithm::IdaStar, |_| {
            Deepening::following(conventions, problem, Some(heuristic), limits)
        })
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
        self.search.map_err(|_| Unsupported(self.config.algorithm))
    }

    fn or_best_first(
        self,
        algorithm: Algorithm,
        priority: Priority,
        heuristic: &'a impl Heuristic<P>,
    ) -> Self {
        let Self { problem, limits, config, .. } = self;
        self.or(algorithm, |workspace| {
            BestFirst::following(
                config.conventions,
                problem,
                priority,
                heuristic,
                workspace,
                limits,
            )
        })
    }

    #[inline(always)]
    fn or<S: Search<P> + 'a>(
        self,
        algorithm: Algorithm,
        begin: impl FnOnce(&'a mut Workspace<H>) -> S,
    ) -> Self {
        let search = match self.search {
            Err(workspace) if algorithm == self.config.algorithm => {
                Ok(Box::new(begin(workspace)) as _)
            }
            other => other,
        };
        Self { search, ..self }
    }
}

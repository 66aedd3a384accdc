//! One call for each algorithm.

use std::hash::Hash;

use super::{
    BestFirst, Bidirectional, Deepening, HashHistory, Heuristic, Limits, NoHeuristic, Outcome,
    Priority, Problem, Queue, Reversible, Search, Stack, Traversal, Workspace,
};

/// Breadth-first search: finds a path with the fewest moves.
pub fn bfs<P: Problem<State: Hash + Eq>>(problem: &P, limits: &Limits) -> Outcome<P> {
    Traversal::new(problem, &mut Queue::default(), &mut HashHistory::default(), limits).run()
}

/// Depth-first search: finds some path, often a very long one.
pub fn dfs<P: Problem<State: Hash + Eq>>(problem: &P, limits: &Limits) -> Outcome<P> {
    Traversal::new(problem, &mut Stack::default(), &mut HashHistory::default(), limits).run()
}

/// Dijkstra's algorithm, or uniform-cost search: finds a cheapest path.
pub fn dijkstra<P: Problem<State: Hash + Eq>>(problem: &P, limits: &Limits) -> Outcome<P> {
    BestFirst::new(problem, Priority::Dijkstra, &NoHeuristic, &mut workspace::<P>(), limits).run()
}

/// A\*: finds a cheapest path, if the heuristic never overestimates.
pub fn astar<P: Problem<State: Hash + Eq>>(
    problem: &P,
    heuristic: &impl Heuristic<P>,
    limits: &Limits,
) -> Outcome<P> {
    BestFirst::new(problem, Priority::AStar, heuristic, &mut workspace::<P>(), limits).run()
}

/// Greedy best-first search: finds some path, by following the heuristic alone.
pub fn greedy<P: Problem<State: Hash + Eq>>(
    problem: &P,
    heuristic: &impl Heuristic<P>,
    limits: &Limits,
) -> Outcome<P> {
    BestFirst::new(problem, Priority::Greedy, heuristic, &mut workspace::<P>(), limits).run()
}

/// Breadth-first search from both ends: finds a path with the fewest moves.
pub fn bidirectional<P: Reversible<State: Hash + Eq>>(problem: &P, limits: &Limits) -> Outcome<P> {
    Bidirectional::new(problem, &mut workspace::<P>(), limits).run()
}

/// Iterative-deepening DFS: finds a path with the fewest moves, in little memory.
pub fn iddfs<P: Problem<State: PartialEq>>(problem: &P, limits: &Limits) -> Outcome<P> {
    Deepening::iddfs(problem, limits).run()
}

/// IDA\*: finds a cheapest path in little memory, if the heuristic never overestimates.
pub fn idastar<P: Problem<State: PartialEq>>(
    problem: &P,
    heuristic: &impl Heuristic<P>,
    limits: &Limits,
) -> Outcome<P> {
    Deepening::ida_star(problem, heuristic, limits).run()
}

fn workspace<P: Problem>() -> Workspace<HashHistory<P::State, P::Move>> {
    Workspace::default()
}

//! The generic loops, on random graphs and against a textbook shortest-path computation.

mod common;

use std::time::Duration;

use proptest::prelude::*;
use solver::search::*;

/// An undirected graph. A move is the edge's two ends; entering a node costs its toll.
#[derive(Clone, Debug)]
struct Graph {
    edges: Vec<(u32, u32)>,
    tolls: Vec<Cost>,
    goals: Vec<u32>,
}

type Edge = (u32, u32);

impl Problem for Graph {
    type State = u32;
    type Move = Edge;

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, node: &u32) -> bool {
        self.goals.contains(node)
    }

    fn successors(&self, &node: &u32, mut visit: impl FnMut(Edge, u32)) {
        let both_ways = self.edges.iter().flat_map(|&(one, other)| [(one, other), (other, one)]);
        both_ways.filter(|edge| edge.0 == node).for_each(|edge| visit(edge, edge.1));
    }

    fn cost(&self, _edge: Edge, &to: &u32) -> Cost {
        self.tolls[to as usize]
    }

    fn undoes(&self, previous: Edge, next: Edge) -> bool {
        previous.0 == next.1
    }
}

impl Ranked for Graph {
    fn rank_count(&self) -> usize {
        self.tolls.len()
    }

    fn rank(&self, &node: &u32) -> u32 {
        node
    }

    fn unrank(&self, rank: u32) -> u32 {
        rank
    }

    fn predecessor(&self, _node: &u32, edge: Edge) -> u32 {
        edge.0
    }
}

impl Reversible for Graph {
    fn goals(&self, visit: impl FnMut(u32)) {
        self.goals.iter().copied().for_each(visit);
    }

    fn reverse(&self, (from, to): Edge) -> Edge {
        (to, from)
    }
}

impl Graph {
    /// The cost from each node to the nearest goal, by Bellman-Ford.
    fn distances(&self, price: impl Fn(u32) -> Cost) -> Vec<Option<Cost>> {
        let mut distances: Vec<_> =
            (0..self.tolls.len() as u32).map(|node| self.is_goal(&node).then_some(0)).collect();
        for _ in 0..self.tolls.len() {
            for node in 0..self.tolls.len() {
                self.successors(&(node as u32), |_, next| {
                    let through = distances[next as usize].map(|rest| rest + price(next));
                    distances[node] = distances[node].into_iter().chain(through).min();
                });
            }
        }
        distances
    }

    /// The length and cost of an outcome's path, which must be a real one.
    fn replay(&self, outcome: &Outcome<Self>) -> Option<(Cost, Cost)> {
        let Ok(solution) = &outcome.result else {
            assert_eq!(outcome.result, Err(Failure::Exhausted));
            return None;
        };
        let mut node = self.start();
        for &(from, to) in &solution.moves {
            assert!(
                from == node
                    && (self.edges.contains(&(from, to)) || self.edges.contains(&(to, from)))
            );
            node = to;
        }
        assert!(node == solution.goal && self.is_goal(&node));
        Some((
            solution.moves.len() as Cost,
            solution.moves.iter().map(|edge| self.tolls[edge.1 as usize]).sum(),
        ))
    }
}

fn graphs() -> impl Strategy<Value = Graph> {
    (2..14u32).prop_flat_map(|nodes| {
        let edges = prop::collection::vec((0..nodes, 0..nodes), 0..nodes as usize + 4);
        let (tolls, goals) =
            (prop::collection::vec(1..6u64, nodes as usize), prop::collection::vec(0..nodes, 1..3));
        (edges, tolls, goals).prop_map(|(edges, tolls, goals)| Graph { edges, tolls, goals })
    })
}

fn best_first(
    graph: &Graph,
    priority: Priority,
    heuristic: &impl Heuristic<Graph>,
    agenda: &mut impl Agenda,
) -> Outcome<Graph> {
    let (history, costs) = (&mut HashHistory::default(), &mut Costs::default());
    BestFirst::new(graph, priority, heuristic, agenda, history, costs, &Limits::default()).run()
}

fn counters(stats: Stats) -> Stats {
    Stats { seconds: None, memory_bytes: None, ..stats }
}

#[derive(Default)]
struct Census {
    expanded: u64,
    generated: u64,
    duplicates: u64,
}

impl<P: Problem> Observer<P> for Census {
    fn expanded(&mut self, parent: Option<&P::State>, _state: &P::State, depth: u32) {
        assert_eq!(parent.is_none(), depth == 0);
        self.expanded += 1;
    }

    fn generated(
        &mut self,
        _parent: &P::State,
        _step: P::Move,
        _state: &P::State,
        _depth: u32,
        is_new: bool,
    ) {
        self.generated += 1;
        self.duplicates += u64::from(!is_new);
    }
}

fn assert_events_add_up(mut search: impl Search<Graph>) {
    let mut census = Census::default();
    let _ = search.next_goal(&mut census);
    let stats = search.stats();
    assert_eq!(
        [stats.expanded, stats.generated, stats.duplicates],
        [census.expanded, census.generated, census.duplicates].map(Some)
    );
}

proptest! {
    #![proptest_config(common::seeded(400))]

    #[test]
    fn blind_searches_find_the_fewest_moves_or_any_path(graph in graphs()) {
        let (limits, fewest) = (Limits::default(), graph.distances(|_| 1)[0]);
        let length = |outcome| graph.replay(&outcome).map(|(length, _)| length);
        prop_assert_eq!(length(bfs(&graph, &limits)), fewest);
        prop_assert_eq!(length(dfs(&graph, &limits)).is_some(), fewest.is_some());
        prop_assert_eq!(length(Bidirectional::<_, HashHistory<_, _>>::new(&graph, &mut Default::default(), &limits).run()), fewest);
        prop_assert_eq!(length(Bidirectional::<_, FlatHistory<_>>::new(&graph, &mut Default::default(), &limits).run()), fewest);
        if fewest.is_some() {
            prop_assert_eq!(length(Deepening::iddfs(&graph, &limits).run()), fewest);
        }
    }

    /// The heuristic is exact at odd nodes and zero at even ones: admissible, but not consistent.
    #[test]
    fn informed_searches_find_the_least_cost(graph in graphs()) {
        let distances = graph.distances(|node| graph.tolls[node as usize]);
        let heuristic = |&node: &u32| distances[node as usize].unwrap_or(0) * Cost::from(node % 2);
        let cost = |outcome| graph.replay(&outcome).map(|(_, cost)| cost);
        for priority in [Priority::AStar, Priority::Dijkstra] {
            prop_assert_eq!(cost(best_first(&graph, priority, &heuristic, &mut Heap::default())), distances[0]);
        }
        prop_assert_eq!(cost(best_first(&graph, Priority::Greedy, &heuristic, &mut Heap::default())).is_some(), distances[0].is_some());
        if distances[0].is_some() {
            prop_assert_eq!(cost(Deepening::ida_star(&graph, &heuristic, &Limits::default()).run()), distances[0]);
        }
    }

    #[test]
    fn buckets_and_heap_expand_in_the_same_order(graph in graphs()) {
        let heuristic = |&node: &u32| Cost::from(node % 3);
        for priority in [Priority::AStar, Priority::Greedy, Priority::Dijkstra] {
            let heap = best_first(&graph, priority, &heuristic, &mut Heap::default());
            let buckets = best_first(&graph, priority, &heuristic, &mut Buckets::new(2));
            prop_assert_eq!((heap.result, counters(heap.stats)), (buckets.result, counters(buckets.stats)));
        }
    }

    #[test]
    fn flat_and_hashed_histories_give_the_same_search(graph in graphs()) {
        let limits = Limits::default();
        let flat = Traversal::new(&graph, &mut Stack::default(), &mut FlatHistory::default(), &limits).run();
        let hashed = dfs(&graph, &limits);
        prop_assert_eq!((flat.result, counters(flat.stats)), (hashed.result, counters(hashed.stats)));
    }

    #[test]
    fn an_observer_sees_what_the_counters_count(graph in graphs()) {
        let limits = Limits { max_nodes: Some(300), ..Limits::default() };
        let (history, costs) = (&mut HashHistory::default(), &mut Costs::default());
        assert_events_add_up(Traversal::new(&graph, &mut Queue::default(), history, &limits));
        assert_events_add_up(BestFirst::new(&graph, Priority::AStar, &NoHeuristic, &mut Heap::default(), history, costs, &limits));
        assert_events_add_up(Bidirectional::<_, FlatHistory<_>>::new(&graph, &mut Default::default(), &limits));
        assert_events_add_up(Deepening::iddfs(&graph, &limits));
    }

    #[test]
    fn a_search_short_of_memory_never_claims_a_proof(graph in graphs(), bytes in 0..4000usize) {
        let limits = Limits { memory: Budget::new(bytes), ..Limits::default() };
        let (tight, free) = (bfs(&graph, &limits), bfs(&graph, &Limits::default()));
        prop_assert!(tight.stats.memory_bytes.unwrap() <= bytes as u64);
        prop_assert!(tight.result == free.result || tight.result == Err(Limit::Memory.into()));
    }
}

/// A binary tree of this depth, whose leaves are the goals.
struct Tree(u32);

impl Problem for Tree {
    type State = u64;
    type Move = u8;

    fn start(&self) -> u64 {
        1
    }

    fn is_goal(&self, node: &u64) -> bool {
        node.ilog2() == self.0
    }

    fn successors(&self, node: &u64, mut visit: impl FnMut(u8, u64)) {
        (0..2).for_each(|branch| visit(branch, 2 * node + u64::from(branch)));
    }
}

#[test]
fn a_tree_history_yields_every_goal_in_order_and_holds_only_the_path() {
    let (limits, mut stack, mut history) =
        (Limits::default(), Stack::default(), TreeHistory::default());
    let mut search = Traversal::new(&Tree(10), &mut stack, &mut history, &limits);
    for leaf in 1024..2048 {
        assert_eq!(search.next_goal(&mut ()), Ok(leaf));
        assert_eq!(
            search.moves().iter().fold(1, |node, &branch| 2 * node + u64::from(branch)),
            leaf
        );
        assert!(search.stats().stored.unwrap() <= 21);
    }
    assert_eq!(search.next_goal(&mut ()), Err(Failure::Exhausted));
}

#[test]
fn each_limit_stops_a_search_and_is_named() {
    let stopped = |limits: Limits| bfs(&Tree(60), &limits);
    let outcome = stopped(Limits { max_nodes: Some(1000), ..Limits::default() });
    assert_eq!((outcome.result, outcome.stats.expanded), (Err(Limit::Nodes.into()), Some(1000)));
    assert_eq!(
        stopped(Limits { timeout: Some(Duration::ZERO), ..Limits::default() }).result,
        Err(Limit::Time.into())
    );
    assert_eq!(
        stopped(Limits { memory: Budget::new(1 << 20), ..Limits::default() }).result,
        Err(Limit::Memory.into())
    );
    let interrupted = Limits::default();
    interrupted.monitor.interrupt();
    assert_eq!(stopped(interrupted).result, Err(Limit::Interrupt.into()));
}

#[test]
fn a_finished_search_returns_its_memory_to_the_budget() {
    let limits = Limits { memory: Budget::new(4 << 20), ..Limits::default() };
    assert!(bfs(&Tree(14), &limits).result.is_ok() && bfs(&Tree(60), &limits).result.is_err());
    assert_eq!(limits.memory.free(), 4 << 20);
}

#[test]
fn the_memory_statistic_ignores_what_the_buffers_held_before() {
    let (limits, mut queue, mut history) =
        (Limits::default(), Queue::default(), HashHistory::default());
    let mut memory = |depth| {
        Traversal::new(&Tree(depth), &mut queue, &mut history, &limits).run().stats.memory_bytes
    };
    let (fresh, _, reused) = (memory(7), memory(12), memory(7));
    assert_eq!(fresh, reused);
}

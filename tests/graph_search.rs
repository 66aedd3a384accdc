//! Every way to search a graph, against the Floyd-Warshall algorithm.

mod common;

use common::{seeded, solver, solver_among};
use proptest::prelude::*;
use serde_json::json;
use solver::graph::{Graph, Route, Solver};
use solver::observe::Observers;
use solver::report::Status;
use solver::search::{Algorithm, Cost, Limits};

const NODES: usize = 8;
const ALGORITHMS: [Algorithm; 8] = [
    Algorithm::Bfs,
    Algorithm::Dfs,
    Algorithm::AStar,
    Algorithm::Greedy,
    Algorithm::Dijkstra,
    Algorithm::Bidirectional,
    Algorithm::IdaStar,
    Algorithm::Iddfs,
];

type Edge = (usize, usize, Cost);

fn least_costs(edges: &[Edge]) -> [[Option<Cost>; NODES]; NODES] {
    let mut least = [[None; NODES]; NODES];
    let lower = |known: Option<Cost>, cost: Option<Cost>| known.into_iter().chain(cost).min();
    for (from, to, cost) in edges.iter().copied().chain((0..NODES).map(|node| (node, node, 0))) {
        least[from][to] = lower(least[from][to], Some(cost));
    }
    for via in 0..NODES {
        for (from, to) in (0..NODES * NODES).map(|pair| (pair / NODES, pair % NODES)) {
            let cost = least[from][via].zip(least[via][to]).map(|(first, second)| first + second);
            least[from][to] = lower(least[from][to], cost);
        }
    }
    least
}

/// Edges with loops, twins, free ones and very dear ones, and an estimate for each node.
fn graphs() -> impl Strategy<Value = (Vec<Edge>, [Cost; NODES])> {
    let cost = prop_oneof![8 => 0..6u64, 1 => 0..1u64 << 40];
    (prop::collection::vec((0..NODES, 0..NODES, cost), 0..20), prop::array::uniform(0..6u64))
}

fn dot(edges: &[Edge], estimates: &[Cost]) -> Graph {
    let nodes = estimates.iter().enumerate().map(|(node, h)| format!("{node} [h={h}];"));
    let edges = edges.iter().map(|(from, to, cost)| format!("{from} -> {to} [cost={cost}];"));
    format!("digraph {{ {} }}", String::from_iter(nodes.chain(edges))).parse().unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_search_finds_a_path_if_there_is_one_and_claims_only_what_is_so(
        (edges, estimates) in graphs(),
        goals in prop::collection::vec(0..NODES, 1..3),
        has_many_queries: bool,
    ) {
        let (mut graph, least) = (dot(&edges, &estimates), least_costs(&edges));
        if has_many_queries {
            graph.prepare_for_queries();
        }
        let node = |number: usize| graph.find(&number.to_string()).unwrap();
        let (mut solver, limits) = (Solver::default(), Limits::default());
        for (start, least) in least.iter().enumerate() {
            let route = Route::new(&graph, node(start), goals.iter().copied().map(node).collect());
            let cheapest = goals.iter().filter_map(|&goal| least[goal]).min();
            let report = solver.cheapest(&route, &limits);
            prop_assert_eq!((report.answer.cost(), report.answer.optimal), (cheapest, cheapest.is_some()));
            for algorithm in ALGORITHMS {
                let report = solver.search(&route, algorithm, &limits, &mut Observers::default());
                let (status, answer) = (report.status, report.answer);
                prop_assert_eq!(matches!(status, Status::Unsolvable(_)), cheapest.is_none());
                prop_assert_eq!(answer.states.last().is_some_and(|&end| goals.iter().any(|&goal| node(goal) == end)), cheapest.is_some());
                prop_assert!(answer.states.windows(2).all(|pair| graph.successors(pair[0]).any(|(next, _)| next == pair[1])));
                prop_assert!(!answer.optimal || answer.cost() == cheapest, "{:?}", algorithm);
            }
        }
    }
}

#[test]
fn costs_are_exact_decimals() {
    let text = "S -> A 0.1\nA -> G 0.2\nS -> G 0.3\n";
    let check = "check graph g.txt --from S --to G --require-optimal -q";
    let run = solver_among(&[("g.txt", text)], check, "0.3 S,A,G\n0.3 S,G\n");
    assert_eq!(run.stdout, "correct\ncorrect\n");
}

#[test]
fn estimates_get_their_verdict() {
    let verdict = |estimates| {
        let files = [("g.txt", "S -> A 1\nA -> G 3\nS -> G 5\n"), ("h.txt", estimates)];
        let args = "graph g.txt --from S --to G --astar --estimates h.txt --json";
        let record = solver_among(&files, args, "").record();
        json!([record["admissible"], record["consistent"], record["optimal"], record["cost"]])
    };
    assert_eq!(verdict("S 4\nA 3\n"), json!([true, true, true, 4]));
    assert_eq!(verdict("S 4\nA 1\n"), json!([true, false, true, 4]));
    assert_eq!(verdict("A 9\n"), json!([false, false, false, 5]));
}

#[test]
fn the_romania_map_gives_the_textbook_costs() {
    let args = "graph puzzles/romania.csv --undirected --from Arad --to Bucharest \
                --estimates puzzles/romania-estimates.csv --astar --greedy --json";
    assert_eq!(solver(args, "").column("cost"), [418, 450]);
}

#[test]
fn explore_gives_the_cost_to_every_node() {
    let text = "S -> A 1\nA -> G 2.5\nX -> S 1\n";
    let record = solver("explore graph --from S --json", text).record();
    assert_eq!(record["costs"], json!({"S": 0, "A": 1, "G": 3.5, "X": null}));
}

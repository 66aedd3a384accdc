//! The textbooks' conventions, each against a plain version on random graphs, and their flags.

mod common;

use std::collections::{HashMap, VecDeque};

use assert_cmd::Command;
use proptest::prelude::*;
use solver::search::{
    Algorithm, Config, Conventions, Cost, Dispatcher, Failure, HashHistory, Limit, Limits, Mark,
    Observer, Problem, Ties, Workspace,
};

const NODES: usize = 9;
const MOST_EXPANSIONS: usize = 150;

/// A directed graph from node 0 to the last, with an estimate that may be too high.
#[derive(Clone, Debug)]
struct Graph {
    arcs: Vec<Arc>,
    estimates: Vec<Cost>,
}

type Arc = (usize, usize, Cost);

impl Graph {
    fn leaving(&self, node: usize) -> impl Iterator<Item = Arc> {
        self.arcs.iter().copied().filter(move |arc| arc.0 == node)
    }
}

impl Problem for Graph {
    type State = usize;
    type Move = Arc;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, &node: &usize) -> bool {
        node == NODES - 1
    }

    fn successors(&self, &node: &usize, mut visit: impl FnMut(Arc, usize)) {
        self.leaving(node).for_each(|arc| visit(arc, arc.1));
    }

    fn cost(&self, _: &usize, arc: Arc, _: &usize) -> Cost {
        arc.2
    }

    fn undoes(&self, previous: Arc, next: Arc) -> bool {
        previous.0 == next.1
    }
}

/// Costs lie on both sides of those that the open list keeps in buckets.
fn graphs() -> impl Strategy<Value = Graph> {
    let arcs = prop::collection::vec((0..NODES, 0..NODES, 0..4u64), 8..30);
    let scale = prop::sample::select(vec![1, 50, 1 << 40]);
    (arcs, prop::collection::vec(0..5u64, NODES), scale).prop_map(|(arcs, estimates, scale)| {
        Graph {
            arcs: arcs.into_iter().map(|(from, to, cost)| (from, to, cost * scale)).collect(),
            estimates: estimates.into_iter().map(|estimate| estimate * scale).collect(),
        }
    })
}

/// The states expanded, and the number of successors generated.
#[derive(Debug, Default, PartialEq)]
struct Log(Vec<usize>, u64);

type Run = (Result<Vec<usize>, Failure>, Log);

impl Log {
    fn expand(&mut self, node: usize) -> Result<(), Limit> {
        if self.0.len() == MOST_EXPANSIONS {
            return Err(Limit::Nodes);
        }
        self.0.push(node);
        Ok(())
    }
}

impl Observer<Graph> for Log {
    fn expanded(&mut self, _: Option<&usize>, &node: &usize, _: u32) {
        self.0.push(node);
    }

    fn generated(&mut self, _: &usize, _: Arc, _: &usize, _: u32, _: bool) {
        self.1 += 1;
    }
}

/// Runs the real search, watched and unwatched.
fn real(graph: &Graph, config: Config) -> Run {
    let limits = Limits { max_nodes: Some(MOST_EXPANSIONS as u64), ..Limits::default() };
    let (workspace, mut log) = (&mut Workspace::<HashHistory<_, _>>::default(), Log::default());
    let estimate = |&node: &usize| graph.estimates[node];
    let mut run = |observer: &mut dyn Observer<Graph>| {
        let dispatcher = Dispatcher::new(config, graph, workspace, &limits).or_dijkstra();
        let mut search = dispatcher.or_informed(&estimate).or_deepening(&estimate).start().unwrap();
        let (path, stats) = (search.next_goal(observer).map(|_| search.states()), search.stats());
        (path, stats.expanded, stats.generated)
    };
    let (watched, unwatched) = (run(&mut log), run(&mut ()));
    assert_eq!(watched, unwatched);
    assert_eq!((watched.1, watched.2), (Some(log.0.len() as u64), Some(log.1)));
    (watched.0, log)
}

fn plain(search: impl FnOnce(&mut Log) -> Result<Vec<usize>, Failure>) -> Run {
    let mut log = Log::default();
    (search(&mut log), log)
}

fn traversal(graph: &Graph, config: Config, log: &mut Log) -> Result<Vec<usize>, Failure> {
    let Conventions { mark, early_goal_test, max_depth, .. } = config.conventions;
    let (mut frontier, mut seen, mut end) =
        (VecDeque::from([vec![0]]), vec![0], Failure::Exhausted);
    while let Some(path) = frontier.pop_front() {
        let node = path[path.len() - 1];
        if graph.is_goal(&node) {
            return Ok(path);
        } else if mark == Mark::Expanded && log.0.contains(&node) {
            continue;
        } else if max_depth == Some(path.len() as u32 - 1) {
            end = Limit::Depth.into();
            continue;
        }
        log.expand(node)?;
        let mut place = if config.algorithm == Algorithm::Bfs { frontier.len() } else { 0 };
        for (_, next, _) in graph.leaving(node) {
            log.1 += 1;
            let history = match mark {
                Mark::Discovered => &seen[..],
                Mark::Expanded => &log.0,
                Mark::Path => &path,
                Mark::Never => &[],
            };
            if !history.contains(&next) {
                let longer = [&path[..], &[next]].concat();
                if early_goal_test && graph.is_goal(&next) {
                    return Ok(longer);
                }
                seen.push(next);
                frontier.insert(place, longer);
                place += 1;
            }
        }
    }
    Err(end)
}

/// The weight is in `quarters`.
fn best_first(
    graph: &Graph,
    config: Config,
    quarters: Cost,
    log: &mut Log,
) -> Result<Vec<usize>, Failure> {
    let (mut open, mut best) = (vec![(0, 0)], HashMap::from([(0, (0, None))]));
    loop {
        let rank = |&at: &usize| {
            let (node, cost) = open[at];
            let (priority, estimate) = match (config.algorithm, graph.estimates[node]) {
                (Algorithm::AStar, estimate) => (4 * cost + quarters * estimate, estimate),
                (Algorithm::Greedy, estimate) => (estimate, estimate),
                _ => (cost, 0),
            };
            match config.conventions.ties {
                Ties::Newest => (priority, estimate, open.len() - at),
                Ties::Oldest => (priority, 0, at),
            }
        };
        let (node, cost) = open.remove((0..open.len()).min_by_key(rank).ok_or(Failure::Exhausted)?);
        if cost > best[&node].0 {
            continue;
        } else if graph.is_goal(&node) {
            let back = Vec::from_iter(std::iter::successors(Some(node), |at| best[at].1));
            return Ok(back.into_iter().rev().collect());
        }
        log.expand(node)?;
        for (_, next, price) in graph.leaving(node) {
            log.1 += 1;
            let reopens = config.algorithm != Algorithm::Greedy;
            if best.get(&next).is_none_or(|known| reopens && cost + price < known.0) {
                best.insert(next, (cost + price, Some(node)));
                open.push((next, cost + price));
            }
        }
    }
}

/// IDA* with a weight in `quarters`, or else IDDFS.
struct Deepening<'a> {
    graph: &'a Graph,
    quarters: Option<Cost>,
    bound: Cost,
    next_bound: Option<Cost>,
}

impl Deepening<'_> {
    fn run(
        graph: &Graph,
        quarters: Option<Cost>,
        last_bound: Cost,
        log: &mut Log,
    ) -> Result<Vec<usize>, Failure> {
        let mut search = Deepening { graph, quarters, bound: 0, next_bound: Some(0) };
        loop {
            search.bound = search.next_bound.take().ok_or(Failure::Exhausted)?;
            if search.bound > last_bound {
                return Err(Limit::Depth.into());
            } else if let Some(path) = search.descend(vec![0], 0, log)? {
                return Ok(path);
            }
        }
    }

    fn descend(
        &mut self,
        path: Vec<usize>,
        cost: Cost,
        log: &mut Log,
    ) -> Result<Option<Vec<usize>>, Limit> {
        let (node, depth) = (path[path.len() - 1], path.len() as Cost - 1);
        let total = self.quarters.map(|quarters| 4 * cost + quarters * self.graph.estimates[node]);
        if self.graph.is_goal(&node) && total.unwrap_or(depth) <= self.bound {
            return Ok(Some(path));
        }
        let needed = total.unwrap_or(depth + 1);
        if needed > self.bound {
            self.next_bound = Some(self.next_bound.map_or(needed, |bound| bound.min(needed)));
            return Ok(None);
        }
        log.expand(node)?;
        log.1 += self.graph.leaving(node).count() as u64;
        for (_, next, price) in self.graph.leaving(node).filter(|arc| !path.contains(&arc.1)) {
            if let Some(found) = self.descend([&path[..], &[next]].concat(), cost + price, log)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn bfs_and_dfs_follow_each_convention(graph in graphs(), early_goal_test: bool, max_depth in prop::option::of(0..5u32)) {
        for mark in [Mark::Discovered, Mark::Expanded, Mark::Path, Mark::Never] {
            for algorithm in [Algorithm::Bfs, Algorithm::Dfs] {
                let config = algorithm.with(Conventions { mark, early_goal_test, max_depth, ..Conventions::default() });
                prop_assert_eq!(real(&graph, config), plain(|log| traversal(&graph, config, log)), "{:?}", config);
            }
        }
    }

    #[test]
    fn best_first_searches_follow_ties_and_weights(graph in graphs(), quarters in 0..11u64) {
        let weight = (quarters as f64 / 4.0).to_string().parse().unwrap();
        for ties in [Ties::Newest, Ties::Oldest] {
            for algorithm in [Algorithm::AStar, Algorithm::Greedy, Algorithm::Dijkstra] {
                let config = algorithm.with(Conventions { ties, weight, ..Conventions::default() });
                prop_assert_eq!(real(&graph, config), plain(|log| best_first(&graph, config, quarters, log)), "{:?}", config);
            }
        }
    }

    #[test]
    fn deepening_follows_depths_and_weights(graph in graphs(), quarters in 0..11u64, depth in 0..5u32) {
        let weight = (quarters as f64 / 4.0).to_string().parse().unwrap();
        let conventions = Conventions { max_depth: Some(depth), weight, ..Conventions::default() };
        prop_assert_eq!(real(&graph, Algorithm::IdaStar.with(conventions)), plain(|log| Deepening::run(&graph, Some(quarters), Cost::MAX, log)));
        prop_assert_eq!(real(&graph, Algorithm::Iddfs.with(conventions)), plain(|log| Deepening::run(&graph, None, depth.into(), log)));
    }
}

#[test]
fn the_flags_are_followed_or_refused_for_every_puzzle() {
    let (tiles, graph) = (
        "puzzle8 --board 125/340/678 --goal blank-first",
        "graph --board S->A/A->G --from S --to G",
    );
    let (sudoku, maze) = ("sudoku --board 12../..../..../....", "maze --board S../..E");
    for (puzzle, flags, code, says) in [
        (tiles, "--anchura --order UDLR --max-nodes 1e6", 0, r#""expanded":10,"#),
        (tiles, "--ids --max-depth 2", 3, r#""limit":"depth""#),
        (tiles, "--idastar --max-nodes 1", 3, r#""lower_bound":3"#),
        (tiles, "--weight 1.5", 0, r#""optimal":false"#),
        (tiles, "--weight 1.0", 0, r#""optimal":true"#),
        (tiles, "--weight 2 --optimal", 2, "--weight cannot promise"),
        (tiles, "--weight -1", 2, "a number from 0"),
        (tiles, "--bfs --weight 2", 2, "--weight needs --astar or --idastar"),
        (tiles, "--mark path", 2, "--mark needs --bfs or --dfs"),
        (tiles, "--max-nodes 1.5", 2, "a whole number"),
        (graph, "--ucs --ties oldest --max-nodes 5M", 0, r#""optimal":true"#),
        (graph, "--weight 2", 0, r#""optimal":false"#),
        (graph, "--idastar --max-nodes 1", 3, r#""lower_bound":1"#),
        (maze, "--bfs --max-depth 2", 3, r#""limit":"depth""#),
        (maze, "--ids", 2, "no --iddfs; its algorithms are --bfs"),
        (sudoku, "--dfs --plain --max-depth 3", 3, r#""limit":"depth""#),
        (sudoku, "--ties oldest", 2, "no --ties; its algorithms are --bfs and --dfs"),
        (sudoku, "--bfs --early-goal-test --all", 2, "ends at the first solution"),
        ("match --board RRRR", "--bfs --max-depth 1", 2, "need --pairs"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_solver"));
        let output =
            command.args(puzzle.split(' ').chain(flags.split(' '))).arg("--json").output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            output.status.code() == Some(code) && text.contains(says),
            "{puzzle} {flags}: {text}"
        );
    }
}

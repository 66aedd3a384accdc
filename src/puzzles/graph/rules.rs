//! A graph as a search problem: from a start to the nearest of some goals.

use std::fmt::Display;
use std::num::NonZeroU32;
use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Audit, Graph, Node};
use crate::generic::Named;
use crate::observe::Render;
use crate::report::{Page, counted, printable};
use crate::search::{Algorithm, Cost, Heuristic, Problem, Ranked, Reversible};

/// A graph with a start and goals. It is its own [`Heuristic`], by the graph's estimates.
#[derive(Clone, Debug)]
pub struct Route<'a> {
    pub(super) graph: &'a Graph,
    pub(super) start: Node,
    pub(super) goals: Vec<Node>,
    /// What is known of the estimates for these goals, once a solver has looked.
    pub(super) audit: OnceLock<Audit>,
}

/// A move along an arc: its number plus one. A backward search counts the arcs that enter nodes, and
/// sets the top bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step(NonZeroU32);

const BACKWARD: u32 = 1 << 31;

impl Step {
    #[inline(always)]
    pub(super) fn along(arc: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(arc))
    }

    #[inline(always)]
    fn arc(self) -> u32 {
        (self.0.get() - 1) & !BACKWARD
    }
}

impl<'a> Route<'a> {
    /// The way from `start` to the nearest of `goals`.
    pub fn new(graph: &'a Graph, start: Node, goals: Vec<Node>) -> Self {
        Self { graph, start, goals, audit: OnceLock::new() }
    }

    /// Its graph.
    pub fn graph(&self) -> &'a Graph {
        self.graph
    }

    /// The cheapest move between two nodes, if there is any.
    pub(super) fn step_between(&self, from: Node, to: Node) -> Option<Step> {
        let arcs = &self.graph.arcs;
        arcs.leaving(from)
            .filter(|&arc| arcs.target(arc) == to)
            .min_by_key(|&arc| arcs.cost(arc))
            .map(Step::along)
    }

    /// The nodes that a move leaves and enters.
    fn ends(&self, step: Step) -> [Node; 2] {
        let is_backward = step.0.get() > BACKWARD;
        let arcs = is_backward.then(|| self.graph.entering()).flatten().unwrap_or(&self.graph.arcs);
        [arcs.source(step.arc()), arcs.target(step.arc())]
    }

    /// Where the path ends, or would: of several goals, the one `reached`.
    fn goal(&self, reached: Option<&Node>) -> Option<Node> {
        if let [only] = self.goals[..] { Some(only) } else { reached.copied() }
    }
}

impl Problem for Route<'_> {
    type State = Node;
    type Move = Step;

    fn start(&self) -> Node {
        self.start
    }

    #[inline(always)]
    fn is_goal(&self, node: &Node) -> bool {
        self.goals.iter().any(|goal| goal == node)
    }

    #[inline(always)]
    fn successors(&self, &node: &Node, mut visit: impl FnMut(Step, Node)) {
        self.graph
            .arcs
            .leaving(node)
            .for_each(|arc| visit(Step::along(arc), self.graph.arcs.target(arc)));
    }

    #[inline(always)]
    fn cost(&self, _from: &Node, step: Step, _to: &Node) -> Cost {
        self.graph.arcs.cost(step.arc())
    }
}

impl Ranked for Route<'_> {
    fn rank_count(&self) -> usize {
        self.graph.nodes()
    }

    #[inline(always)]
    fn rank(&self, &node: &Node) -> u32 {
        node
    }

    #[inline(always)]
    fn unrank(&self, rank: u32) -> Node {
        rank
    }

    #[inline(always)]
    fn prefetch(&self, node: &Node, mut visit: impl FnMut(u32)) {
        self.successors(node, |_, target| visit(target));
    }

    /// Each of these loads needs the one before, so they are started one after another.
    #[inline(always)]
    fn prefetch_tables(&self, upcoming: impl Fn(usize) -> Option<Node>) {
        upcoming(18).into_iter().for_each(|node| self.graph.arcs.prefetch_start(node));
        upcoming(12).into_iter().for_each(|node| self.graph.arcs.prefetch_arcs(node));
    }

    fn predecessor(&self, _node: &Node, step: Step) -> Node {
        self.ends(step)[0]
    }
}

/// It finds no predecessors unless there is memory for the graph's arcs to be turned round.
impl Reversible for Route<'_> {
    fn goals(&self, visit: impl FnMut(Node)) {
        self.goals.iter().copied().for_each(visit);
    }

    fn predecessors(&self, &node: &Node, mut visit: impl FnMut(Step, Node)) {
        let Some(arcs) = self.graph.entering() else { return };
        arcs.leaving(node).for_each(|arc| visit(Step::along(arc | BACKWARD), arcs.target(arc)));
    }

    fn reverse(&self, step: Step) -> Step {
        let [to, from] = self.ends(step);
        self.step_between(from, to).unwrap_or(step)
    }
}

impl Heuristic<Self> for Route<'_> {
    #[inline(always)]
    fn estimate(&self, &node: &Node) -> Cost {
        self.graph.estimate(node).unwrap_or(0)
    }
}

impl Render for Route<'_> {
    fn figure(&self, cost: Cost) -> impl Display + Serialize {
        self.graph.decimal(cost)
    }

    fn describe(&self, &node: &Node) -> String {
        self.graph.name(node).into()
    }

    fn describe_move(&self, step: Step) -> String {
        format!("to {}", self.graph.name(self.ends(step)[1]))
    }
}

/// A graph, and the ends of a path through it.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Graph")]
pub struct Fields {
    /// The number of nodes.
    nodes: usize,
    /// The number of edges, as the file lists them.
    edges: usize,
    /// Where the path begins.
    start: String,
    /// The goal; of several, the one that the path ends at, or null if it reaches none.
    goal: Option<String>,
    /// With estimates: whether none is above its node's true cost to a goal. Null if a limit stopped the test.
    #[serde(skip_serializing_if = "Option::is_none")]
    admissible: Option<Option<bool>>,
    /// With estimates: whether each goal's is 0, and none falls along an edge by more than its cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    consistent: Option<bool>,
}

impl Named for Route<'_> {
    const PUZZLE: &'static str = "graph";
    const LISTS_STATES: bool = true;

    fn is_optimal(&self, algorithm: Algorithm) -> bool {
        let is_admissible = self.graph.estimates.is_empty()
            || self.audit.get().and_then(Audit::is_admissible) == Some(true);
        self.graph.is_exact
            && algorithm.is_optimal(self.graph.edges_cost_the_same())
            && (is_admissible || !algorithm.is_informed())
    }

    fn knows(&self, name: &str) -> bool {
        self.graph.names.find(name).is_some()
    }

    fn fields(&self, reached: Option<&Node>) -> impl Serialize {
        Fields {
            nodes: self.graph.nodes(),
            edges: self.graph.edges(),
            start: self.describe(&self.start),
            goal: self.goal(reached).map(|goal| self.describe(&goal)),
            admissible: self.audit.get().map(Audit::is_admissible),
            consistent: self.audit.get().map(Audit::is_consistent),
        }
    }

    fn write_text(&self, reached: Option<&Node>, page: &mut Page) {
        let kind = if self.graph.is_directed { "directed" } else { "undirected" };
        page.field(
            "Graph",
            format_args!(
                "{}, {}, {kind}",
                counted(self.graph.nodes(), "node"),
                counted(self.graph.edges(), "edge")
            ),
        );
        page.field("Start", printable(&self.graph.name(self.start)));
        let goals = self.goal(reached).map_or(self.goals.clone(), |goal| vec![goal]);
        page.field(
            "Goal",
            printable(
                &Vec::from_iter(goals.iter().map(|&goal| self.graph.name(goal))).join(" or "),
            ),
        );
        self.audit.get().inspect(|audit| audit.write_text(self.graph, page));
    }
}

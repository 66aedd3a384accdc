//! Showing a search to traces, pictures and the viewer, whatever the puzzle.
//!
//! A puzzle says how its states look ([`Render`]), and runs its searches before its [`Observers`].
//! With none, it runs the search exactly as [`Search::run`] would. Otherwise it steps the
//! same loop, and an [`AnyObserver`] sees each state with its type erased.

use std::fmt::{self, Display};
use std::ops::ControlFlow;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::report::printable;
use crate::scene::{Layout, Point, Scene};
use crate::search::{
    Bound, Cost, DEAD_END, Failure, Fate, Limit, Observer, Problem, Search, SearchNode, Stats,
    Step, Weight,
};

/// A problem that can show its states.
pub trait Render: Problem {
    /// The state on one line. Different states have different descriptions.
    fn describe(&self, state: &Self::State) -> String;

    /// The name of a move.
    fn describe_move(&self, step: Self::Move) -> String;

    /// A cost as the user would write it.
    fn figure(&self, cost: Cost) -> impl Display + Serialize {
        cost
    }

    /// A picture of the state. Where states are places, this is the map, and the observer marks it.
    /// The default has no cells, and only names the state.
    fn scene(&self, state: &Self::State) -> Scene {
        Scene::new(Layout::Named, 0, Vec::new()).with_note(printable(&self.describe(state)).into())
    }

    /// The cell of the scene at which the state stands, where states are places.
    fn place(&self, _state: &Self::State) -> Option<Point> {
        None
    }
}

/// A cost in the user's own units. That of a dead end is `∞` in text, and null in JSON.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, JsonSchema)]
pub struct Figure(#[schemars(with = "Option<f64>")] pub f64);

impl Figure {
    fn of(problem: &impl Render, cost: Cost) -> Self {
        let written = (cost != DEAD_END).then(|| problem.figure(cost).to_string());
        Self(written.and_then(|text| text.parse().ok()).unwrap_or(f64::INFINITY))
    }

    /// The result of arithmetic, without the noise in its last digits.
    fn rounded(value: f64) -> Self {
        Self(format!("{value:.14e}").parse().unwrap_or(value))
    }
}

impl Display for Figure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.0.is_finite() { self.0.fmt(out) } else { out.pad("∞") }
    }
}

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as u64;
        if whole as f64 == self.0 { out.serialize_u64(whole) } else { out.serialize_f64(self.0) }
    }
}

/// What a search makes of a node.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Score {
    /// The cost of the path to it; in the backward half of a bidirectional search, from it.
    pub g: Figure,
    /// The estimate of the rest, in A*, greedy search and IDA*.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub h: Option<Figure>,
    /// The cost plus the weight times the estimate, in A* and IDA*.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub f: Option<Figure>,
}

/// A state of any problem. See [`Render`].
pub trait StateView {
    /// The state on one line.
    fn describe(&self) -> String;
    /// A picture of the state.
    fn scene(&self) -> Scene;
    /// The cell at which the state stands, where states are places.
    fn place(&self) -> Option<Point>;
}

/// A state as one path reached it. See [`SearchNode`].
pub trait NodeView: StateView {
    /// Its g, h and f.
    fn score(&self) -> Score;
    /// The number of moves that reached it.
    fn depth(&self) -> u32;
    /// Tells apart the nodes of one state. A node that leaves the frontier is the last that
    /// entered it with this id. One that never entered has none.
    fn id(&self) -> Option<u64>;
    /// Whether it still waits, but will be skipped: another node of its state has overtaken it.
    fn is_stale(&self) -> bool;
}

/// A state, with the node that holds it or `()`.
struct Shown<'a, P: Problem, Node>(&'a P, &'a P::State, Node);

fn shown<'a, P: Render>(problem: &'a P, node: &'a SearchNode<P::State>) -> impl NodeView {
    Shown(problem, &node.state, node)
}

impl<P: Render, Node> StateView for Shown<'_, P, Node> {
    fn describe(&self) -> String {
        self.0.describe(self.1)
    }

    fn scene(&self) -> Scene {
        self.0.scene(self.1)
    }

    fn place(&self) -> Option<Point> {
        self.0.place(self.1)
    }
}

impl<P: Render> NodeView for Shown<'_, P, &SearchNode<P::State>> {
    fn score(&self) -> Score {
        let SearchNode { cost, estimate, weight, .. } = *self.2;
        let (g, h) = (Figure::of(self.0, cost), estimate.map(|rest| Figure::of(self.0, rest)));
        let f = estimate.zip(h).zip(weight).map(|((rest, h), weight)| match weight {
            _ if rest == DEAD_END => h,
            Weight::ONE => Figure::of(self.0, cost.saturating_add(rest)),
            _ => Figure::rounded(
                g.0 + h.0 * f64::from(weight.numerator) / f64::from(weight.denominator),
            ),
        });
        Score { g, h, f }
    }

    fn depth(&self) -> u32 {
        self.2.depth
    }

    fn id(&self) -> Option<u64> {
        self.2.id
    }

    fn is_stale(&self) -> bool {
        self.2.is_stale
    }
}

/// A successor, as it is generated.
pub struct Discovery<'a> {
    /// The state being expanded.
    pub parent: &'a dyn NodeView,
    /// Names the move between the two.
    pub step: &'a dyn Fn() -> String,
    /// The successor.
    pub state: &'a dyn NodeView,
    /// The successor's depth.
    pub depth: u32,
    /// Whether the history did not hold it yet.
    pub is_new: bool,
    /// What the search did with it.
    pub fate: Fate,
}

/// A search of any problem, between two steps.
pub trait SearchView {
    /// The statistics so far.
    fn stats(&self) -> Stats;
    /// Shows the first `most` nodes of the frontier to `visit`, the next to leave first, and returns
    /// the number of all.
    fn waiting(&self, most: usize, visit: &mut dyn FnMut(&dyn NodeView)) -> usize;
}

impl<P: Render> SearchView for &dyn Search<P> {
    fn stats(&self) -> Stats {
        Search::stats(*self)
    }

    fn waiting(&self, most: usize, visit: &mut dyn FnMut(&dyn NodeView)) -> usize {
        self.frontier_nodes(most).iter().for_each(|node| visit(&shown(self.problem(), node)));
        self.frontier_len()
    }
}

/// Sees searches of any problem.
pub trait AnyObserver {
    /// Called before each step. It may wait, or break to stop the search.
    fn before_step(&mut self, _search: &dyn SearchView) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// A state left the frontier, and its successors follow.
    fn expanded(&mut self, parent: Option<&dyn StateView>, state: &dyn NodeView, depth: u32);

    /// A successor was generated.
    fn generated(&mut self, discovery: &Discovery);

    /// A goal left the frontier.
    fn reached_goal(&mut self, _state: &dyn NodeView) {}

    /// After a goal: `path` describes the states from the start to it.
    fn found_path(&mut self, _path: &dyn Fn() -> Vec<String>) {}

    /// A deepening search begins again from the start, with this bound on depth or on f. An
    /// iteration that expands nothing and finds nothing is left out.
    fn began_iteration(&mut self, _bound: Figure) {}

    /// The search has found a goal or ended, and this is how it stands.
    fn after_search(&mut self, _search: &dyn SearchView) {}
}

/// Those who watch a search: nobody, by default.
#[derive(Default)]
pub struct Observers<'a>(Vec<&'a mut dyn AnyObserver>);

impl<'a> Observers<'a> {
    /// Adds an observer.
    pub fn add(&mut self, observer: &'a mut dyn AnyObserver) {
        self.0.push(observer);
    }

    /// The same observers for a shorter time, so that a short-lived observer can join it.
    pub fn reborrow(&mut self) -> Observers<'_> {
        Observers(self.0.iter_mut().map(|observer| &mut **observer as _).collect())
    }

    /// Whether anyone is watching.
    pub fn is_present(&self) -> bool {
        !self.0.is_empty()
    }

    /// Runs `search` of `problem` to its next goal, and returns the moves to it.
    #[inline]
    pub fn run<P: Render>(
        &mut self,
        problem: &P,
        search: &mut dyn Search<P>,
    ) -> (Result<Vec<P::Move>, Failure>, Stats) {
        let goal = self.next_goal(problem, search);
        (goal.map(|_| search.moves()), search.stats())
    }

    /// Runs `search` of `problem` to its next goal.
    #[inline]
    pub fn next_goal<P: Render>(
        &mut self,
        problem: &P,
        search: &mut dyn Search<P>,
    ) -> Result<P::State, Failure> {
        if self.is_present() { self.watch(problem, search) } else { search.advance_to_goal() }
    }

    #[inline(never)]
    fn watch<P: Render>(
        &mut self,
        problem: &P,
        search: &mut dyn Search<P>,
    ) -> Result<P::State, Failure> {
        let end = loop {
            if self.0.iter_mut().any(|observer| observer.before_step(&&*search).is_break()) {
                break Err(Limit::Interrupt.into());
            }
            match search.step(&mut Relay { problem, observers: self }) {
                Step::Expanded => {}
                Step::Ended(failure) => break Err(failure),
                Step::Goal(goal) => break Ok(goal),
            }
        };
        let goal = end.as_ref().ok().and_then(|_| search.goal_node());
        let path = || search.states().iter().map(|state| problem.describe(state)).collect();
        for observer in &mut self.0 {
            if let Some(goal) = &goal {
                observer.reached_goal(&shown(problem, goal));
                observer.found_path(&path);
            }
            observer.after_search(&&*search);
        }
        end
    }
}

/// The observer that passes events on to them all.
struct Relay<'r, 'a, P> {
    problem: &'r P,
    observers: &'r mut Observers<'a>,
}

impl<P: Render> Observer<P> for Relay<'_, '_, P> {
    fn expanded_node(&mut self, parent: Option<&P::State>, node: &SearchNode<P::State>) {
        let parent = parent.map(|parent| Shown(self.problem, parent, ()));
        let parent = parent.as_ref().map(|parent| parent as _);
        for observer in &mut self.observers.0 {
            observer.expanded(parent, &shown(self.problem, node), node.depth);
        }
    }

    fn generated_node(
        &mut self,
        parent: &SearchNode<P::State>,
        step: P::Move,
        node: &SearchNode<P::State>,
        fate: Fate,
    ) {
        let discovery = Discovery {
            parent: &shown(self.problem, parent),
            step: &|| self.problem.describe_move(step),
            state: &shown(self.problem, node),
            depth: node.depth,
            is_new: fate.is_new(),
            fate,
        };
        self.observers.0.iter_mut().for_each(|observer| observer.generated(&discovery));
    }

    fn began_iteration(&mut self, bound: Bound) {
        let bound = match bound {
            Bound::Depth(moves) => Figure(moves as f64),
            Bound::Total { parts, scale } => {
                Figure::rounded(Figure::of(self.problem, parts).0 / scale as f64)
            }
        };
        self.observers.0.iter_mut().for_each(|observer| observer.began_iteration(bound));
    }
}

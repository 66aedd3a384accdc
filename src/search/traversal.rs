//! Breadth-first and depth-first search: one loop, with a queue or a stack.
//!
//! A state enters the history when it enters the frontier, and is tested for the goal when it
//! leaves.

use std::hash::Hash;

use super::expander::{Expander, parent_for};
use super::{
    Failure, Frontier, HashHistory, History, Id, Limits, Meter, Node, Observer, Outcome, Problem,
    Queue, Search, Seen, Stack, Stats, Step,
};

/// Breadth-first search: finds a path with the fewest moves.
pub fn bfs<P: Problem<State: Hash + Eq>>(problem: &P, limits: &Limits) -> Outcome<P> {
    Traversal::new(problem, &mut Queue::default(), &mut HashHistory::default(), limits).run()
}

/// Depth-first search: finds some path, often a very long one.
pub fn dfs<P: Problem<State: Hash + Eq>>(problem: &P, limits: &Limits) -> Outcome<P> {
    Traversal::new(problem, &mut Stack::default(), &mut HashHistory::default(), limits).run()
}

/// One step of BFS or DFS.
#[inline(always)]
fn advance<P: Problem>(
    expander: &mut Expander<P>,
    frontier: &mut impl Frontier,
    history: &mut impl History<P>,
    goal: &mut Option<Id>,
    observer: &mut impl Observer<P>,
) -> Step<P::State> {
    let problem = expander.problem;

    // Take the next state: the oldest from a queue, or the newest from a stack.
    let Some(node) = frontier.pop() else { return expander.end() };
    history.anticipate(problem, frontier.upcoming().unwrap_or(&node).id);
    history.visit(node.id);
    let state = history.state(problem, node.id);
    if problem.is_goal(&state) {
        *goal = Some(node.id);
        return Step::Goal(state);
    }

    // Expand it: each successor that the history does not hold joins the frontier.
    let waiting = frontier.nodes().len();
    let step = expander.expand(
        &state,
        parent_for(observer, problem, history, node.id),
        history.arrival(node.id),
        node.depth,
        observer,
        #[inline(always)]
        |step, successor, meter| {
            let seen = history.insert(problem, successor, Some((node.id, step)), meter)?;
            let Seen::New(id) = seen else { return Ok(false) };
            frontier.push(Node { id, depth: node.depth + 1 }, meter)?;
            Ok(true)
        },
    );
    let now_waiting = frontier.nodes().len();
    frontier.order_siblings(now_waiting - waiting);
    expander.note_frontier(now_waiting);
    step
}

/// Steps until the next goal. As separate arguments, the parts are known not to overlap, which lets
/// the compiler keep them in registers.
#[inline(never)]
fn advance_to_goal<P: Problem>(
    expander: &mut Expander<P>,
    frontier: &mut impl Frontier,
    history: &mut impl History<P>,
    goal: &mut Option<Id>,
    observer: &mut impl Observer<P>,
) -> Result<P::State, Failure> {
    loop {
        if let Some(end) = advance(expander, frontier, history, goal, observer).end() {
            return end;
        }
    }
}

/// BFS or DFS, according to its frontier.
///
/// It borrows its frontier and history, and leaves them empty, so that a batch can reuse their
/// memory.
pub struct Traversal<'a, P: Problem, F: Frontier, H: History<P>> {
    expander: Expander<'a, P>,
    frontier: &'a mut F,
    history: &'a mut H,
    goal: Option<Id>,
}

impl<'a, P: Problem, F: Frontier, H: History<P>> Traversal<'a, P, F, H> {
    /// A search from the problem's start.
    pub fn new(
        problem: &'a P,
        frontier: &'a mut F,
        history: &'a mut H,
        limits: &'a Limits,
    ) -> Self {
        let mut search = Self::without_start(problem, frontier, history, limits);
        search.add_start(problem.start());
        search
    }

    /// A search with an empty frontier, for [`add_start`](Self::add_start) to fill.
    pub fn without_start(
        problem: &'a P,
        frontier: &'a mut F,
        history: &'a mut H,
        limits: &'a Limits,
    ) -> Self {
        let mut expander = Expander::new(problem, limits);
        expander.prepare(|problem, meter| history.begin(problem, meter));
        Self { expander, frontier, history, goal: None }
    }

    /// Searches from `state` too, unless the history holds it. Says whether it was new.
    #[inline]
    pub fn add_start(&mut self, state: P::State) -> bool {
        let waiting = self.frontier.nodes().len();
        if self.expander.meter.stopped().is_none() {
            self.expander.prepare(|problem, meter| {
                match self.history.insert(problem, state, None, meter)? {
                    Seen::New(id) => self.frontier.push(Node { id, depth: 0 }, meter),
                    Seen::Before(_) => Ok(()),
                }
            });
        }
        self.expander.note_frontier(self.frontier.nodes().len());
        self.frontier.nodes().len() > waiting
    }

    /// Every state seen so far.
    pub fn history(&self) -> &H {
        self.history
    }

    /// The history, to change while the frontier is empty.
    pub fn history_mut(&mut self) -> &mut H {
        self.history
    }

    /// The meter, for work that is done between steps.
    pub fn meter(&mut self) -> &mut Meter<'a> {
        &mut self.expander.meter
    }
}

impl<P: Problem, F: Frontier, H: History<P>> Search<P> for Traversal<'_, P, F, H> {
    #[inline(always)]
    fn step(&mut self, observer: &mut impl Observer<P>) -> Step<P::State> {
        advance(&mut self.expander, self.frontier, self.history, &mut self.goal, observer)
    }

    fn next_goal(&mut self, observer: &mut impl Observer<P>) -> Result<P::State, Failure> {
        advance_to_goal(&mut self.expander, self.frontier, self.history, &mut self.goal, observer)
    }

    fn problem(&self) -> &P {
        self.expander.problem
    }

    fn moves(&self) -> Vec<P::Move> {
        self.goal.map_or_else(Vec::new, |goal| self.history.moves_to(self.problem(), goal))
    }

    fn stats(&self) -> Stats {
        self.expander.stats(self.history.stored())
    }

    fn waiting(&self) -> impl ExactSizeIterator<Item = P::State> {
        self.frontier.nodes().map(|node| self.history.state(self.problem(), node.id))
    }
}

impl<P: Problem, F: Frontier, H: History<P>> Drop for Traversal<'_, P, F, H> {
    fn drop(&mut self) {
        self.frontier.clear();
        self.history.clear();
    }
}

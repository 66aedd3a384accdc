//! Showing a search to traces, pictures and the viewer, whatever the puzzle.
//!
//! A puzzle says how its states look ([`Render`]), and runs its searches before an [`Observers`].
//! An empty observers runs the search exactly as [`Search::run`] would. Otherwise it steps the
//! same loop, and a [`AnyObserver`] sees each state with its type erased.

use std::ops::ControlFlow;

use crate::report::printable;
use crate::scene::{Layout, Point, Scene};
use crate::search::{Failure, Limit, Observer, Problem, Search, Stats, Step};

/// A problem that can show its states.
pub trait Render: Problem {
    /// The state on one line. Different states have different descriptions.
    fn describe(&self, state: &Self::State) -> String;

    /// The name of a move.
    fn describe_move(&self, step: Self::Move) -> String;

    /// A picture of the state. Where states are places, this is the map, and the observer marks it.
    /// The default has no cells, and only names the state.
    fn scene(&self, state: &Self::State) -> Scene {
        Scene::new(Layout::Map, 0, Vec::new()).with_note(printable(&self.describe(state)).into())
    }

    /// The cell of the scene at which the state stands, where states are places.
    fn place(&self, _state: &Self::State) -> Option<Point> {
        None
    }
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

impl<P: Render> StateView for (&P, &P::State) {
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

/// A successor, as it is generated.
pub struct Discovery<'a> {
    /// The state being expanded.
    pub parent: &'a dyn StateView,
    /// Names the move between the two.
    pub step: &'a dyn Fn() -> String,
    /// The successor.
    pub state: &'a dyn StateView,
    /// The successor's depth.
    pub depth: u32,
    /// Whether the history did not hold it yet.
    pub is_new: bool,
}

/// A search of any problem, between two steps.
pub trait SearchView {
    /// The statistics so far.
    fn stats(&self) -> Stats;
    /// Shows the first `most` states of the frontier to `visit`, and returns the number of all.
    fn waiting(&self, most: usize, visit: &mut dyn FnMut(&dyn StateView)) -> usize;
}

impl<P: Render> SearchView for &dyn Search<P> {
    fn stats(&self) -> Stats {
        Search::stats(*self)
    }

    fn waiting(&self, most: usize, visit: &mut dyn FnMut(&dyn StateView)) -> usize {
        self.frontier(most).iter().for_each(|state| visit(&(self.problem(), state)));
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
    fn expanded(&mut self, parent: Option<&dyn StateView>, state: &dyn StateView, depth: u32);

    /// A successor was generated.
    fn generated(&mut self, discovery: &Discovery);

    /// A goal left the frontier.
    fn reached_goal(&mut self, _state: &dyn StateView) {}
}

/// Those who watch a search: nobody, by default.
#[derive(Default)]
pub struct Observers<'a>(Vec<&'a mut dyn AnyObserver>);

impl<'a> Observers<'a> {
    /// Adds a observer.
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
        loop {
            if self.0.iter_mut().any(|observer| observer.before_step(&&*search).is_break()) {
                return Err(Limit::Interrupt.into());
            }
            match search.step(&mut Relay { problem, observers: self }) {
                Step::Expanded => {}
                Step::Ended(failure) => return Err(failure),
                Step::Goal(goal) => {
                    self.0.iter_mut().for_each(|observer| observer.reached_goal(&(problem, &goal)));
                    return Ok(goal);
                }
            }
        }
    }
}

/// The observer that passes events on to an observers.
struct Relay<'r, 'a, P> {
    problem: &'r P,
    observers: &'r mut Observers<'a>,
}

impl<P: Render> Observer<P> for Relay<'_, '_, P> {
    fn expanded(&mut self, parent: Option<&P::State>, state: &P::State, depth: u32) {
        let parent = parent.map(|parent| (self.problem, parent));
        for observer in &mut self.observers.0 {
            observer.expanded(
                parent.as_ref().map(|parent| parent as _),
                &(self.problem, state),
                depth,
            );
        }
    }

    fn generated(
        &mut self,
        parent: &P::State,
        step: P::Move,
        state: &P::State,
        depth: u32,
        is_new: bool,
    ) {
        let problem = self.problem;
        let (parent, state, step) =
            (&(problem, parent), &(problem, state), &|| problem.describe_move(step));
        let discovery = Discovery { parent, step, state, depth, is_new };
        self.observers.0.iter_mut().for_each(|observer| observer.generated(&discovery));
    }
}

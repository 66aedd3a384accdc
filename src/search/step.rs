//! The interface that every loop shares.

use super::{Cost, Failure, Observer, Outcome, Problem, SearchNode, Solution, Stats};

/// What one [step](Search::step) of a search did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step<State> {
    /// It expanded a state.
    Expanded,
    /// It found a goal. Further steps look for more, and leave this one unexpanded.
    Goal(State),
    /// The search is over.
    Ended(Failure),
}

/// A search under way. It can be run to the end, or one step at a time.
///
/// ```
/// use solver::search::{self, Deepening, Limits, Search, Step};
///
/// let (problem, limits) = (search::from_fn(1, |&n| [n + 1, n * 3], |&n| n == 9), Limits::default());
/// let mut search = Deepening::iddfs(&problem, &limits);
/// assert_eq!(search.step(&mut ()), Step::Expanded);
/// assert_eq!(search.frontier(10), [2, 3]);
/// assert_eq!(search.next_goal(&mut ()), Ok(9));
/// assert_eq!(search.states(), [1, 3, 9]);
/// ```
pub trait Search<P: Problem> {
    /// Takes one state from the frontier. Returns it if it is a goal, and otherwise expands it.
    #[doc(hidden)]
    fn advance(&mut self) -> Result<Option<P::State>, Failure>;

    /// Advances until the next goal.
    #[doc(hidden)]
    fn advance_to_goal(&mut self) -> Result<P::State, Failure> {
        loop {
            if let Some(goal) = self.advance()? {
                return Ok(goal);
            }
        }
    }

    /// Tells `observer` of the expansion that `advance` has just made, if it made one.
    #[doc(hidden)]
    fn report(&mut self, observer: &mut dyn Observer<P>);

    /// The problem being searched.
    fn problem(&self) -> &P;

    /// The moves to the goal that the last step yielded.
    fn moves(&self) -> Vec<P::Move>;

    /// The states along those moves, from the start to the goal.
    fn states(&self) -> Vec<P::State>;

    /// The statistics so far.
    fn stats(&self) -> Stats;

    /// No solution is cheaper than this, if the heuristic never overestimates. Only IDA\* has one.
    fn lower_bound(&self) -> Option<Cost> {
        None
    }

    /// The number of states in the frontier.
    fn frontier_len(&self) -> usize;

    /// The first `most` of them, the next to leave first. This is for viewers, and may be slow.
    fn frontier(&self, most: usize) -> Vec<P::State> {
        self.frontier_nodes(most).into_iter().map(|node| node.state).collect()
    }

    /// The same, with their costs.
    fn frontier_nodes(&self, most: usize) -> Vec<SearchNode<P::State>>;

    /// The goal that the last step yielded, with its costs.
    fn goal_node(&self) -> Option<SearchNode<P::State>>;

    /// Takes one state from the frontier, and yields or expands it.
    #[inline(always)]
    fn step(&mut self, observer: &mut dyn Observer<P>) -> Step<P::State> {
        let advanced = self.advance();
        if !observer.is_silent() {
            self.report(observer);
        }
        advanced.map_or_else(Step::Ended, |goal| goal.map_or(Step::Expanded, Step::Goal))
    }

    /// Steps until the next goal.
    #[inline]
    fn next_goal(&mut self, observer: &mut dyn Observer<P>) -> Result<P::State, Failure> {
        while !observer.is_silent() {
            match self.step(observer) {
                Step::Expanded => {}
                Step::Goal(goal) => return Ok(goal),
                Step::Ended(failure) => return Err(failure),
            }
        }
        self.advance_to_goal()
    }

    /// Steps until the next goal, and rebuilds the path to it.
    fn run(&mut self) -> Outcome<P> {
        let goal = self.advance_to_goal();
        self.outcome(goal)
    }

    /// The outcome of a search that has just yielded `goal`.
    fn outcome(&self, goal: Result<P::State, Failure>) -> Outcome<P> {
        let result = goal.map(|goal| {
            let (moves, states) = (self.moves(), self.states());
            let steps = states.iter().zip(&moves).zip(&states[1..]);
            let costs = steps.map(|((from, &step), to)| self.problem().cost(from, step, to));
            Solution { cost: costs.fold(0, Cost::saturating_add), moves, states, goal }
        });
        Outcome { result, stats: self.stats() }
    }
}

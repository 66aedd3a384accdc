//! The interface that every loop shares.

use super::{Failure, Observer, Outcome, Problem, Solution, Stats};

/// What one step of a search did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step<State> {
    /// It expanded a state.
    Expanded,
    /// It found a goal. Further steps look for more, and leave this one unexpanded.
    Goal(State),
    /// The search is over.
    Ended(Failure),
}

impl<State> Step<State> {
    /// The goal or the failure, unless the step only expanded a state.
    #[inline(always)]
    pub fn end(self) -> Option<Result<State, Failure>> {
        match self {
            Self::Expanded => None,
            Self::Goal(goal) => Some(Ok(goal)),
            Self::Ended(failure) => Some(Err(failure)),
        }
    }
}

/// A search under way.
pub trait Search<P: Problem> {
    /// The problem being searched.
    fn problem(&self) -> &P;

    /// Takes one state from the frontier, and yields or expands it.
    fn step(&mut self, observer: &mut impl Observer<P>) -> Step<P::State>;

    /// The moves to the goal that the last step yielded.
    fn moves(&self) -> Vec<P::Move>;

    /// The statistics so far.
    fn stats(&self) -> Stats;

    /// The states in the frontier, the next to leave first. This is for viewers, and may be slow.
    fn waiting(&self) -> impl ExactSizeIterator<Item = P::State>;

    /// Steps until the next goal.
    #[inline]
    fn next_goal(&mut self, observer: &mut impl Observer<P>) -> Result<P::State, Failure> {
        loop {
            if let Some(end) = self.step(observer).end() {
                return end;
            }
        }
    }

    /// Steps until the next goal, and rebuilds the path to it.
    #[inline]
    fn run(&mut self) -> Outcome<P> {
        let goal = self.next_goal(&mut ());
        self.outcome(goal)
    }

    /// The outcome of a search that has just yielded `goal`.
    fn outcome(&self, goal: Result<P::State, Failure>) -> Outcome<P> {
        Outcome {
            result: goal.map(|goal| Solution { moves: self.moves(), goal }),
            stats: self.stats(),
        }
    }
}

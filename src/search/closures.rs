//! A problem made of closures, for when a type of its own would be too much.

use super::{Cost, Problem};

/// The problem of getting from `start` to a state that `is_goal`, where every move costs 1.
///
/// ```
/// use solver::search::{self, Limits};
///
/// let counting = search::from_fn(1, |&n| [n + 1, n * 2], |&n| n == 10);
/// assert_eq!(search::bfs(&counting, &Limits::default()).result?.states, [1, 2, 4, 5, 10]);
/// # Ok::<(), search::Failure>(())
/// ```
pub fn from_fn<State: Clone, I: IntoIterator<Item = State>>(
    start: State,
    successors: impl Fn(&State) -> I,
    is_goal: impl Fn(&State) -> bool,
) -> impl Problem<State = State, Move = ()> {
    let successors = move |state: &State| successors(state).into_iter().map(|next| (next, ()));
    Closures { start, successors, is_goal, cost: |()| 1 }
}

/// The same, where each successor comes with the cost of the move to it.
///
/// ```
/// use solver::search::{self, Limits};
///
/// let counting = search::from_weighted_fn(1, |&n| [(n + 1, 1), (n * 2, 3)], |&n| n == 10);
/// assert_eq!(search::dijkstra(&counting, &Limits::default()).result?.cost, 7);
/// # Ok::<(), search::Failure>(())
/// ```
pub fn from_weighted_fn<State: Clone, I: IntoIterator<Item = (State, Cost)>>(
    start: State,
    successors: impl Fn(&State) -> I,
    is_goal: impl Fn(&State) -> bool,
) -> impl Problem<State = State, Move = Cost> {
    Closures { start, successors, is_goal, cost: |cost| cost }
}

struct Closures<State, Successors, IsGoal, CostOf> {
    start: State,
    successors: Successors,
    is_goal: IsGoal,
    cost: CostOf,
}

impl<State, Move, I, Successors, IsGoal, CostOf> Problem
    for Closures<State, Successors, IsGoal, CostOf>
where
    State: Clone,
    Move: Copy,
    I: IntoIterator<Item = (State, Move)>,
    Successors: Fn(&State) -> I,
    IsGoal: Fn(&State) -> bool,
    CostOf: Fn(Move) -> Cost,
{
    type State = State;
    type Move = Move;

    fn start(&self) -> State {
        self.start.clone()
    }

    #[inline(always)]
    fn is_goal(&self, state: &State) -> bool {
        (self.is_goal)(state)
    }

    #[inline(always)]
    fn successors(&self, state: &State, mut visit: impl FnMut(Move, State)) {
        for (next, step) in (self.successors)(state) {
            visit(step, next);
        }
    }

    #[inline(always)]
    fn cost(&self, _from: &State, step: Move, _to: &State) -> Cost {
        (self.cost)(step)
    }
}

//! IDA\* and iterative-deepening DFS (Korf, 1985): depth-first searches under a bound that rises.
//!
//! They keep no history, only the current path and the siblings along it, so their memory is in
//! proportion to depth. The price is that they expand states again. A successor that lies on its
//! own path is a duplicate, so they end on any finite problem.

use super::conventions::Weighting;
use super::expander::Expander;
use super::frontier::Node;
use super::metered::MeteredVec;
use super::{
    Bound, Conventions, Cost, DEAD_END, Failure, Fate, Heuristic, Limit, Limits, Meter,
    NoHeuristic, Observer, Problem, Search, SearchNode, Stats, Weight,
};

struct Entry<P: Problem> {
    state: P::State,
    arrival: Option<P::Move>,
    depth: u32,
    cost: Cost,
    estimate: Cost,
}

/// Iterative deepening, with or without a heuristic.
///
/// ```
/// use solver::search::{self, Deepening, Failure, Limits, Search};
///
/// // A ring of five states has no state 7.
/// let ring = search::from_fn(0, |&n| [(n + 1) % 5], |&n| n == 7);
/// let outcome = Deepening::iddfs(&ring, &Limits::default()).run();
/// assert_eq!(outcome.result, Err(Failure::Exhausted));
/// ```
pub struct Deepening<'a, P: Problem, E> {
    expander: Expander<'a, P>,
    /// Without one, the bound is on depth.
    heuristic: Option<&'a E>,
    stack: MeteredVec<Entry<P>>,
    /// From the start to the state that last left the stack.
    path: MeteredVec<(P::State, Option<P::Move>)>,
    weighting: Weighting,
    /// No round has a higher bound.
    last_bound: Cost,
    bound: Cost,
    /// The least value that exceeded the bound in this round, if it is not infinite.
    next_bound: Cost,
    /// The bound that an observer was last told of.
    reported_bound: Option<Cost>,
    /// The place on the stack of the state that last left it.
    taken: usize,
}

impl<'a, P: Problem<State: PartialEq>> Deepening<'a, P, NoHeuristic> {
    /// Iterative-deepening DFS: finds a path with the fewest moves.
    pub fn iddfs(problem: &'a P, limits: &'a Limits) -> Self {
        Self::following(Conventions::default(), problem, None, limits)
    }
}

impl<'a, P: Problem<State: PartialEq>, E: Heuristic<P>> Deepening<'a, P, E> {
    /// IDA\*: finds a cheapest path, if the heuristic never overestimates.
    pub fn ida_star(problem: &'a P, heuristic: &'a E, limits: &'a Limits) -> Self {
        Self::following(Conventions::default(), problem, Some(heuristic), limits)
    }

    /// No solution is cheaper than this, by the rounds finished so far.
    pub fn bound(&self) -> Cost {
        self.bound
    }

    pub(super) fn following(
        conventions: Conventions,
        problem: &'a P,
        heuristic: Option<&'a E>,
        limits: &'a Limits,
    ) -> Self {
        let (mut expander, (stack, path)) = (Expander::new(problem, limits), Default::default());
        expander.meter.note_tables(heuristic.map_or(0, E::table_bytes));
        let (weight, first_estimate, max_depth) = match heuristic {
            Some(heuristic) => (conventions.weight, heuristic.estimate(&problem.start()), None),
            None => (Weight::ONE, 0, conventions.max_depth),
        };
        let mut search = Self {
            weighting: Weighting::new(weight, first_estimate),
            last_bound: max_depth.map_or(Cost::MAX, Cost::from),
            expander,
            heuristic,
            stack,
            path,
            bound: 0,
            next_bound: 0,
            reported_bound: None,
            taken: 0,
        };
        search.begin_round();
        search
    }

    fn begin_round(&mut self) {
        let (problem, state) = (self.expander.problem, self.expander.problem.start());
        let estimate = self.heuristic.map_or(0, |heuristic| heuristic.estimate(&state));
        self.bound = std::mem::replace(&mut self.next_bound, DEAD_END)
            .max(self.weighting.total(0, estimate));
        if estimate != DEAD_END {
            let start = Entry { state, arrival: None, depth: 0, cost: 0, estimate };
            push(problem, &mut self.stack, start, &mut self.expander.meter);
        }
        self.expander.note_frontier(self.stack.len());
    }

    fn scored(
        &self,
        state: P::State,
        place: Option<usize>,
        depth: u32,
        cost: Cost,
    ) -> SearchNode<P::State> {
        SearchNode {
            estimate: self.heuristic.map(|heuristic| heuristic.estimate(&state)),
            weight: self.heuristic.map(|_| self.weighting.weight),
            ..SearchNode::blind(state, place.map(|place| place as u64), depth, cost)
        }
    }

    /// The cost of the first `depth` moves of the path.
    fn path_cost(&self, depth: usize) -> Cost {
        let steps = self.path.windows(2).take(depth);
        let cost = |pair: &[(P::State, Option<P::Move>)]| {
            Some(self.problem().cost(&pair[0].0, pair[1].1?, &pair[1].0))
        };
        steps.filter_map(cost).fold(0, Cost::saturating_add)
    }

    /// The node that last left the stack.
    fn last_node(&self) -> Option<SearchNode<P::State>> {
        let ((state, _), depth) = (self.path.last()?, self.path.len() - 1);
        Some(self.scored(state.clone(), Some(self.taken), depth as u32, self.path_cost(depth)))
    }
}

/// Adds `entry`, or stops the search for lack of memory.
#[inline(always)]
fn push<T>(problem: &impl Problem, list: &mut MeteredVec<T>, entry: T, meter: &mut Meter) {
    match list.reserve_owning(1, problem.state_heap_bytes(), meter) {
        Ok(()) => list.push_reserved(entry),
        Err(limit) => _ = meter.stop(limit),
    }
}

#[inline(always)]
fn closes_cycle<P: Problem<State: PartialEq>>(
    path: &[(P::State, Option<P::Move>)],
    state: &P::State,
) -> bool {
    P::CHECKS_CYCLES && path.iter().rev().any(|(earlier, _)| earlier == state)
}

impl<P: Problem<State: PartialEq>, E: Heuristic<P>> Search<P> for Deepening<'_, P, E> {
    #[inline(always)]
    fn advance(&mut self) -> Result<Option<P::State>, Failure> {
        let (problem, heuristic) = (self.expander.resume(true)?, self.heuristic);

        // Take the newest state within the bound, and make the path lead to it.
        let (node, arrival, depth, cost, estimate) = loop {
            if self.stack.is_empty() && self.next_bound != DEAD_END {
                if self.next_bound > self.last_bound {
                    return Err(Limit::Depth.into());
                }
                self.begin_round();
                self.expander.resume(true)?;
            }
            let Entry { state, arrival, depth, cost, estimate } =
                self.stack.pop().ok_or(Failure::Exhausted)?;
            self.taken = self.stack.len();
            self.path.truncate(depth as usize);
            push(problem, &mut self.path, (state, arrival), &mut self.expander.meter);
            let (state, _) = self.path.get(depth as usize).ok_or(Limit::Memory)?;
            if problem.is_goal(state) {
                return Ok(Some(state.clone()));
            }
            if heuristic.is_some() || cost < self.bound {
                break (state, arrival, depth, cost, estimate);
            }
            self.next_bound = self.bound + 1;
        };
        self.expander.begin_expansion(Node { id: 0, depth })?;

        // Stack the successors within the bound, and note the least bound that would admit more.
        let (waiting, depth, mut new, mut cycles) = (self.stack.len(), depth + 1, 0, 0);
        let moves_back = problem.onward_successors(
            node,
            arrival,
            #[inline(always)]
            |step, state| {
                if closes_cycle::<P>(&self.path, &state) {
                    return cycles += 1;
                }
                new += 1;
                let (cost, estimate) = match heuristic {
                    Some(heuristic) => (
                        cost.saturating_add(problem.cost(node, step, &state)),
                        heuristic.update(node, estimate, step, &state),
                    ),
                    None => (cost + 1, 0),
                };
                let total = self.weighting.total(cost, estimate);
                if total > self.bound {
                    self.next_bound = self.next_bound.min(total);
                } else {
                    let entry = Entry { state, arrival: Some(step), depth, cost, estimate };
                    push(problem, &mut self.stack, entry, &mut self.expander.meter);
                }
            },
        );
        self.stack[waiting..].reverse();
        self.expander.count(new, moves_back + cycles, depth);
        self.expander.conclude(self.stack.len())?;
        Ok(None)
    }

    fn report(&mut self, observer: &mut dyn Observer<P>) {
        let (problem, bound) = (self.expander.problem, self.bound);
        let Some(node) = self.last_node() else { return };
        if self.reported_bound.replace(bound) != Some(bound) {
            observer.began_iteration(node.weight.map_or(Bound::Depth(bound), |_| Bound::Total {
                parts: bound,
                scale: self.weighting.scale,
            }));
        }
        let (Some(_), [ancestors @ .., (_, arrival)]) = (self.expander.expanded, &self.path[..])
        else {
            return;
        };
        observer.expanded_node(ancestors.last().map(|(parent, _)| parent), &node);
        let mut places = (self.taken..self.stack.len()).rev();
        problem.successors(&node.state, |step, state| {
            let goes_back = arrival.is_some_and(|arrival| problem.undoes(arrival, step));
            let is_new = !goes_back && !closes_cycle::<P>(&self.path, &state);
            let cost = node.cost.saturating_add(problem.cost(&node.state, step, &state));
            let mut successor = self.scored(state, None, node.depth + 1, cost);
            let is_within = successor
                .estimate
                .is_none_or(|estimate| self.weighting.total(cost, estimate) <= bound);
            successor.id =
                (is_new && is_within).then(|| places.next()).flatten().map(|place| place as u64);
            let fate = match successor.id {
                Some(_) => Fate::Queued,
                None if is_new => Fate::Pruned,
                None => Fate::Duplicate,
            };
            observer.generated_node(&node, step, &successor, fate);
        });
    }

    fn problem(&self) -> &P {
        self.expander.problem
    }

    fn moves(&self) -> Vec<P::Move> {
        self.path.iter().filter_map(|&(_, arrival)| arrival).collect()
    }

    fn states(&self) -> Vec<P::State> {
        self.path.iter().map(|(state, _)| state.clone()).collect()
    }

    fn stats(&self) -> Stats {
        self.expander.stats(self.path.len().max(1))
    }

    fn lower_bound(&self) -> Option<Cost> {
        (self.heuristic.is_some() && self.weighting.weight == Weight::ONE).then_some(self.bound)
    }

    fn frontier_len(&self) -> usize {
        self.stack.len()
    }

    fn frontier_nodes(&self, most: usize) -> Vec<SearchNode<P::State>> {
        let describe = |(place, entry): (usize, &Entry<P>)| {
            // A waiting state's parent lies on the path.
            let cost = entry.arrival.map_or(0, |step| {
                let above = entry.depth as usize - 1;
                let last = self.problem().cost(&self.path[above].0, step, &entry.state);
                self.path_cost(above).saturating_add(last)
            });
            self.scored(entry.state.clone(), Some(place), entry.depth, cost)
        };
        self.stack.iter().enumerate().rev().take(most).map(describe).collect()
    }

    fn goal_node(&self) -> Option<SearchNode<P::State>> {
        self.last_node().filter(|node| self.problem().is_goal(&node.state))
    }
}

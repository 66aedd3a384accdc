//! IDA\* and iterative-deepening DFS: depth-first searches under a bound that rises.
//!
//! They keep no history, only the current path and the siblings along it, so their memory is in
//! proportion to depth. The price is that they expand states again, and that they never end on an
//! unsolvable problem with cycles unless a limit stops them.

use super::expander::Expander;
use super::room::MeteredVec;
use super::{
    Cost, Heuristic, Limit, Limits, Meter, NoHeuristic, Observer, Problem, Search, Stats, Step,
};

struct Pending<P: Problem> {
    state: P::State,
    arrival: Option<P::Move>,
    depth: u32,
    cost: Cost,
    estimate: Cost,
}

/// The states that wait on the current path.
struct PendingStack<P: Problem> {
    pending: MeteredVec<Pending<P>>,
    /// The most states held at once: their heap bytes have been paid for.
    most_pending: usize,
}

impl<P: Problem> PendingStack<P> {
    #[inline(always)]
    fn push(&mut self, problem: &P, pending: Pending<P>, meter: &mut Meter) -> Result<(), Limit> {
        if problem.state_heap_bytes() > 0 && self.pending.items.len() == self.most_pending {
            meter.reserve(problem.state_heap_bytes())?;
            self.most_pending += 1;
        }
        self.pending.push(pending, meter)
    }
}

/// Iterative deepening, with or without a heuristic.
pub struct Deepening<'a, P: Problem, E> {
    expander: Expander<'a, P>,
    /// Without one, the bound is on depth.
    heuristic: Option<&'a E>,
    stack: PendingStack<P>,
    path: MeteredVec<P::Move>,
    /// The states along `path`, kept only for an observer.
    ancestors: Vec<P::State>,
    bound: Cost,
    /// The least value that exceeded the bound in this round.
    next_bound: Cost,
}

impl<'a, P: Problem> Deepening<'a, P, NoHeuristic> {
    /// Iterative-deepening DFS: finds a path with the fewest moves.
    pub fn iddfs(problem: &'a P, limits: &'a Limits) -> Self {
        Self::new(problem, None, limits)
    }
}

impl<'a, P: Problem, E: Heuristic<P>> Deepening<'a, P, E> {
    /// IDA\*: finds a cheapest path, if the heuristic never overestimates.
    pub fn ida_star(problem: &'a P, heuristic: &'a E, limits: &'a Limits) -> Self {
        Self::new(problem, Some(heuristic), limits)
    }

    /// No solution is cheaper than this, by the rounds finished so far.
    pub fn bound(&self) -> Cost {
        self.bound
    }

    fn new(problem: &'a P, heuristic: Option<&'a E>, limits: &'a Limits) -> Self {
        let mut expander = Expander::new(problem, limits);
        expander.meter.note_tables(heuristic.map_or(0, E::table_bytes));
        let stack = PendingStack { pending: MeteredVec::default(), most_pending: 0 };
        let mut search = Self {
            expander,
            heuristic,
            stack,
            path: MeteredVec::default(),
            ancestors: Vec::new(),
            bound: 0,
            next_bound: 0,
        };
        search.begin_round();
        search
    }

    fn begin_round(&mut self) {
        let state = self.expander.problem.start();
        let estimate = self.heuristic.map_or(0, |heuristic| heuristic.estimate(&state));
        self.bound = std::mem::replace(&mut self.next_bound, Cost::MAX).max(estimate);
        let start = Pending { state, arrival: None, depth: 0, cost: 0, estimate };
        self.expander.prepare(|problem, meter| self.stack.push(problem, start, meter));
        self.expander.note_frontier(self.stack.pending.items.len());
    }

    #[inline(always)]
    fn parent_for<O: Observer<P>>(&mut self, _observer: &O, node: &Pending<P>) -> Option<P::State> {
        if O::IS_SILENT {
            return None;
        }
        self.ancestors.truncate(node.depth as usize);
        self.ancestors.push(node.state.clone());
        self.ancestors.iter().nth_back(1).cloned()
    }

    /// Takes the next state, and makes `path` lead to it.
    #[inline(always)]
    fn descend(&mut self) -> Option<Pending<P>> {
        if self.expander.meter.stopped().is_some() {
            return None;
        }
        if self.stack.pending.items.is_empty() && self.next_bound != Cost::MAX {
            self.begin_round();
        }
        let node = self.stack.pending.items.pop()?;
        self.path.items.truncate(node.depth.saturating_sub(1) as usize);
        if let Some(step) = node.arrival {
            let meter = &mut self.expander.meter;
            self.path.push(step, meter).map_err(|limit| meter.stop(limit)).ok()?;
        }
        Some(node)
    }
}

impl<P: Problem, E: Heuristic<P>> Search<P> for Deepening<'_, P, E> {
    #[inline(always)]
    fn step(&mut self, observer: &mut impl Observer<P>) -> Step<P::State> {
        let (problem, heuristic) = (self.expander.problem, self.heuristic);
        let node = loop {
            let Some(node) = self.descend() else { return self.expander.end() };
            if problem.is_goal(&node.state) {
                return Step::Goal(node.state);
            }
            if heuristic.is_some() || node.cost < self.bound {
                break node;
            }
            self.next_bound = self.bound + 1;
        };
        let parent = self.parent_for(observer, &node);
        let (stack, bound, next_bound) = (&mut self.stack, self.bound, &mut self.next_bound);
        let waiting = stack.pending.items.len();
        let step = self.expander.expand(
            &node.state,
            parent,
            node.arrival,
            node.depth,
            observer,
            #[inline(always)]
            |step, state, meter| {
                let (price, estimate) = heuristic.map_or((1, 0), |heuristic| {
                    (
                        problem.cost(step, &state),
                        heuristic.update(&node.state, node.estimate, step, &state),
                    )
                });
                let (cost, depth) = (node.cost + price, node.depth + 1);
                if cost + estimate > bound {
                    *next_bound = (*next_bound).min(cost + estimate);
                } else {
                    stack.push(
                        problem,
                        Pending { state, arrival: Some(step), depth, cost, estimate },
                        meter,
                    )?;
                }
                Ok(true)
            },
        );
        stack.pending.items[waiting..].reverse();
        self.expander.note_frontier(stack.pending.items.len());
        step
    }

    fn problem(&self) -> &P {
        self.expander.problem
    }

    fn moves(&self) -> Vec<P::Move> {
        self.path.items.clone()
    }

    fn stats(&self) -> Stats {
        self.expander.stats(self.path.items.len() + 1)
    }

    fn waiting(&self) -> impl ExactSizeIterator<Item = P::State> {
        self.stack.pending.items.iter().rev().map(|pending| pending.state.clone())
    }
}

//! Telling an observer what a step of a blind search did.
//!
//! The successors are generated again for it, and the costs of their paths are kept only here. So
//! a search that nobody watches spends nothing on observers.

use std::collections::BTreeMap;

use super::expander::Expander;
use super::frontier::Node;
use super::history::{History, Id};
use super::{Cost, Limit, Observer, Problem, SearchNode};

#[derive(Default)]
pub(super) struct Reporter {
    /// The cost of the path to each waiting node. It spares a walk back to the start.
    costs: BTreeMap<Id, Cost>,
    /// The expansions made when those costs were last right.
    expanded: u64,
    /// Added to each id. Only the halves of a bidirectional search, which reuse no ids, have one.
    first_id: u64,
}

impl Reporter {
    /// One for each half of a bidirectional search.
    pub(super) fn pair() -> [Self; 2] {
        [1, 2].map(|half| Self { first_id: half << Id::BITS, ..Self::default() })
    }

    /// Describes `node`. A move costs its `price`.
    pub(super) fn node<P: Problem>(
        &self,
        problem: &P,
        history: &impl History<P>,
        Node { id, depth }: Node,
        price: impl Fn(&P::State, P::Move, &P::State) -> Cost,
    ) -> SearchNode<P::State> {
        let cost = self.costs.get(&id).copied().unwrap_or_else(|| {
            let states = history.states_to(problem, Some(id));
            let steps = states.windows(2).zip(history.moves_to(problem, Some(id)));
            steps.map(|(ends, step)| price(&ends[0], step, &ends[1])).fold(0, Cost::saturating_add)
        });
        let state = history.state(problem, id).into_owned();
        SearchNode::blind(state, Some(self.first_id + u64::from(id)), depth, cost)
    }

    /// Tells `observer` of the last step's expansion, whose successors `generate` gave.
    pub(super) fn report<P: Problem>(
        &mut self,
        expander: &Expander<P>,
        history: &impl History<P>,
        observer: &mut dyn Observer<P>,
        generate: impl FnOnce(&P::State, &mut dyn FnMut(P::Move, P::State)),
        price: impl Fn(&P::State, P::Move, &P::State) -> Cost,
    ) {
        let (problem, Some(expanded)) = (expander.problem, expander.expanded) else { return };
        // A step that nobody watched may have given an id to another node.
        let count = expander.meter.expanded();
        if std::mem::replace(&mut self.expanded, count) + 1 != count && self.first_id == 0 {
            self.costs.clear();
        }
        let node = self.node(problem, history, expanded, &price);
        self.costs.remove(&expanded.id);
        let parent = history.parent(problem, expanded.id).map(|id| history.state(problem, id));
        observer.expanded_node(parent.as_deref(), &node);
        // Only a goal that was tested early stops a search, and it was the last to be generated.
        let early_goal =
            expander.goal.filter(|_| expander.meter.stopped() == Some(Limit::Interrupt));
        let (mut judge, mut has_ended) = (expander.judge(history), false);
        generate(&node.state, &mut |step, state| {
            if has_ended {
                return;
            }
            let cost = node.cost.saturating_add(price(&node.state, step, &state));
            let (fate, id) = judge(step, &state);
            has_ended = early_goal.is_some_and(|goal| Some(goal.id) == id);
            self.costs.extend(id.map(|id| (id, cost)));
            let id = id.map(|id| self.first_id + u64::from(id));
            let successor = SearchNode::blind(state, id, node.depth + 1, cost);
            observer.generated_node(&node, step, &successor, fate);
        });
    }
}

//! The one place where a state is expanded, so that counters, limits and observers mean the same
//! in every loop.

use std::iter::once;

use super::frontier::{Frontier, Node};
use super::history::{History, Id, Link, Lookup};
use super::{Fate, Limit, Limits, Meter, Problem, Stats};

pub(super) struct Expander<'a, P: Problem> {
    pub(super) problem: &'a P,
    pub(super) meter: Meter<'a>,
    /// The last goal that left the frontier.
    pub(super) goal: Option<Node>,
    /// The node that this step expanded, if it expanded one.
    pub(super) expanded: Option<Node>,
    /// The successors that were new in this step, if the search `is_stepping`.
    pub(super) children: Vec<Node>,
    /// Whether the search is taken one step at a time, which an observer may then be told of.
    is_stepping: bool,
    discovered: u64,
    duplicates: u64,
    peak_frontier: usize,
    max_depth: u32,
}

impl<'a, P: Problem> Expander<'a, P> {
    pub(super) fn new(problem: &'a P, limits: &'a Limits) -> Self {
        Self {
            problem,
            meter: limits.meter(),
            goal: None,
            expanded: None,
            children: Vec::new(),
            is_stepping: false,
            discovered: 0,
            duplicates: 0,
            peak_frontier: 0,
            max_depth: 0,
        }
    }

    /// Records a start in the history, and has it queued if it is new.
    #[inline(always)]
    pub(super) fn add_start(
        &mut self,
        state: P::State,
        history: &mut impl History<P>,
        queue: impl FnOnce(Node, &mut Meter) -> Result<(), Limit>,
    ) {
        let (problem, meter) = (self.problem, &mut self.meter);
        let queued = history.reserve(problem, 1, meter).and_then(|()| {
            let Lookup { id, is_new } = history.insert(problem, state, Link::START);
            if is_new { queue(Node { id, depth: 0 }, meter) } else { Ok(()) }
        });
        self.stop_on(queued);
    }

    /// Begins a step. A stopped search may have dropped a state, and so stays stopped.
    #[inline(always)]
    pub(super) fn resume(&mut self, is_stepping: bool) -> Result<&'a P, Limit> {
        self.is_stepping = is_stepping;
        if is_stepping {
            self.expanded = None;
            self.children.clear();
        }
        self.meter.stopped().map_or(Ok(self.problem), Err)
    }

    /// Ends a step, with the limit that stopped it if one has.
    #[inline(always)]
    pub(super) fn conclude(&mut self, frontier_len: usize) -> Result<(), Limit> {
        self.note_frontier(frontier_len);
        self.meter.stopped().map_or(Ok(()), Err)
    }

    #[inline(always)]
    pub(super) fn yield_goal(&mut self, node: Node, history: &mut impl History<P>) -> P::State {
        history.on_pop(node.id);
        self.goal = Some(node);
        history.state(self.problem, node.id).into_owned()
    }

    #[inline(always)]
    pub(super) fn stop_on(&mut self, result: Result<(), Limit>) {
        if let Err(limit) = result {
            self.meter.stop(limit);
        }
    }

    /// Counts an expansion, unless a limit forbids it.
    #[inline(always)]
    pub(super) fn begin_expansion(&mut self, node: Node) -> Result<(), Limit> {
        self.meter.tick()?;
        self.expanded = Some(node);
        Ok(())
    }

    /// Generates the successors of `node`. Each that the history does not hold joins it, and the
    /// frontier.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        node: Node,
        frontier: &mut impl Frontier,
        history: &mut impl History<P>,
    ) -> Result<(), Limit> {
        history.prefetch(
            self.problem,
            |steps| Some(frontier.upcoming(steps).unwrap_or(&node).id),
            |_| (),
        );
        history.on_pop(node.id);
        self.begin_expansion(node)?;
        history
            .on_expansion(self.problem, node.id, &mut self.meter)
            .map_err(|limit| self.meter.stop(limit))?;
        let (state, waiting) = (history.state(self.problem, node.id).into_owned(), frontier.len());
        self.duplicates += self.problem.onward_successors(
            &state,
            history.move_not_to_undo(node.id),
            #[inline(always)]
            |step, successor| self.push_if_new(node, step, successor, frontier, history),
        );
        frontier.order_siblings(frontier.len() - waiting);
        self.conclude(frontier.len())
    }

    /// The same, up to the first new successor that is a goal, which it returns.
    pub(super) fn expand_until_goal(
        &mut self,
        node: Node,
        frontier: &mut impl Frontier,
        history: &mut impl History<P>,
    ) -> Result<Option<P::State>, Limit> {
        let (problem, waiting, mut goal) = (self.problem, frontier.len(), None);
        history.on_pop(node.id);
        self.begin_expansion(node)?;
        history
            .on_expansion(problem, node.id, &mut self.meter)
            .map_err(|limit| self.meter.stop(limit))?;
        let (state, arrival) =
            (history.state(problem, node.id).into_owned(), history.move_not_to_undo(node.id));
        problem.successors(&state, |step, successor| match goal {
            Some(_) => {}
            None if arrival.is_some_and(|arrival| problem.undoes(arrival, step)) => {
                self.duplicates += 1
            }
            None if problem.is_goal(&successor) => {
                let id = self.look_up(node, step, successor, history).map(|lookup| lookup.id);
                goal = id.map(|id| Node { id, depth: node.depth + 1 });
            }
            None => self.push_if_new(node, step, successor, frontier, history),
        });
        frontier.order_siblings(frontier.len() - waiting);
        self.conclude(frontier.len())?;
        self.goal = goal;
        Ok(goal.map(|goal| {
            // The later siblings are lost, so the search can prove nothing more.
            self.meter.stop(Limit::Interrupt);
            history.state(problem, goal.id).into_owned()
        }))
    }

    #[inline(always)]
    pub(super) fn push_if_new(
        &mut self,
        parent: Node,
        step: P::Move,
        successor: P::State,
        frontier: &mut impl Frontier,
        history: &mut impl History<P>,
    ) {
        if let Some(Lookup { id, is_new: true }) = self.look_up(parent, step, successor, history) {
            let pushed = frontier.push(once(Node { id, depth: parent.depth + 1 }), &mut self.meter);
            self.stop_on(pushed);
        }
    }

    /// Enters a successor in the history, and counts it. Without the memory, the search stops.
    #[inline(always)]
    pub(super) fn look_up(
        &mut self,
        parent: Node,
        step: P::Move,
        state: P::State,
        history: &mut impl History<P>,
    ) -> Option<Lookup> {
        let depth = parent.depth + 1;
        if let Err(limit) = history.reserve(self.problem, 1, &mut self.meter) {
            self.drop_successor(history.find(self.problem, &state).is_none(), limit);
            return None;
        }
        let lookup = history.insert(self.problem, state, Link::new(parent.id, step));
        if lookup.is_new {
            if self.is_stepping {
                self.children.push(Node { id: lookup.id, depth });
            }
            self.count(1, 0, depth);
        } else {
            self.count(0, 1, depth);
        }
        Some(lookup)
    }

    #[cold]
    fn drop_successor(&mut self, is_new: bool, limit: Limit) {
        self.count(is_new.into(), (!is_new).into(), 0);
        self.meter.stop(limit);
    }

    /// Counts the successors of an expansion. The new ones lie at `depth`.
    #[inline(always)]
    pub(super) fn count(&mut self, new: u64, duplicates: u64, depth: u32) {
        self.discovered += new;
        self.duplicates += duplicates;
        if new > 0 && depth > self.max_depth {
            self.max_depth = depth;
        }
    }

    #[inline(always)]
    pub(super) fn note_frontier(&mut self, waiting: usize) {
        self.peak_frontier = self.peak_frontier.max(waiting);
    }

    /// Says what the last step did with each successor, if they are shown to it again in order,
    /// and gives the id of each that it stored.
    pub(super) fn judge(
        &self,
        history: &impl History<P>,
    ) -> impl FnMut(P::Move, &P::State) -> (Fate, Option<Id>) {
        let (problem, mut children) = (self.problem, self.children.iter().peekable());
        let arrival = self.expanded.and_then(|node| history.move_not_to_undo(node.id));
        move |step, state| {
            if arrival.is_some_and(|arrival| problem.undoes(arrival, step)) {
                return (Fate::Duplicate, None);
            }
            let held = history.find(problem, state);
            match children.next_if(|child| held.is_none_or(|id| id == child.id)) {
                Some(child) => (Fate::Queued, Some(child.id)),
                None if held.is_some() => (Fate::Duplicate, None),
                None => (Fate::Pruned, None),
            }
        }
    }

    pub(super) fn stats(&self, stored: usize) -> Stats {
        Stats {
            generated: Some(self.discovered + self.duplicates),
            duplicates: Some(self.duplicates),
            stored: Some(stored as u64),
            peak_frontier: Some(self.peak_frontier as u64),
            max_depth: Some(self.max_depth.into()),
            ..self.meter.stats()
        }
    }
}

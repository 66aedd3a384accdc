//! Tree search: a history that detects no duplicates.

use std::borrow::Cow;

use super::{History, Id, Link, Lookup};
use crate::search::metered::MeteredVec;
use crate::search::{Limit, Meter, Problem};

/// A history that takes every state for new, and forgets a branch once the search has left it.
///
/// It holds the current path and the siblings along it, so counting solutions takes memory in
/// proportion to depth, and two paths to one state are both found. Use it with a
/// [`Stack`](crate::search::Stack), on a problem without cycles.
///
/// ```
/// use solver::search::{self, Limits, Search, Stack, Traversal, TreeHistory};
///
/// // The ways to climb four stairs, one or two at a time.
/// let stairs = search::from_fn(0, |&n| (n + 1..=4).take(2), |&n| n == 4);
/// let (stack, history) = (&mut Stack::default(), &mut TreeHistory::default());
/// let limits = Limits::default();
/// let mut search = Traversal::new(&stairs, stack, history, &limits);
/// assert_eq!(std::iter::from_fn(|| search.next_goal(&mut ()).ok()).count(), 5);
/// ```
pub struct TreeHistory<State, Move> {
    entries: MeteredVec<(State, Link<Move>)>,
    forgets: bool,
}

impl<State, Move> TreeHistory<State, Move> {
    /// A history that forgets no branch, so that a [`Queue`](crate::search::Queue) can follow
    /// every path too.
    pub fn keeping_every_branch() -> Self {
        Self { forgets: false, ..Self::default() }
    }
}

impl<State, Move> Default for TreeHistory<State, Move> {
    fn default() -> Self {
        Self { entries: MeteredVec::default(), forgets: true }
    }
}

impl<P: Problem> History<P> for TreeHistory<P::State, P::Move> {
    #[inline(always)]
    fn reserve(&mut self, problem: &P, more: usize, meter: &mut Meter) -> Result<(), Limit> {
        self.entries.reserve_owning(more, problem.state_heap_bytes(), meter)
    }

    #[inline(always)]
    fn insert(&mut self, _: &P, state: P::State, link: Link<P::Move>) -> Lookup {
        self.entries.push_reserved((state, link));
        Lookup { id: self.entries.len() as Id - 1, is_new: true }
    }

    fn find(&self, _: &P, _: &P::State) -> Option<Id> {
        None
    }

    #[inline(always)]
    fn state(&self, _: &P, id: Id) -> Cow<'_, P::State> {
        Cow::Borrowed(&self.entries[id as usize].0)
    }

    /// Whatever was stored after this state and its siblings belongs to a finished branch.
    #[inline(always)]
    fn on_pop(&mut self, id: Id) {
        let parent = self.entries[id as usize].1.parent;
        while self.forgets && self.entries.last().is_some_and(|(_, link)| link.parent != parent) {
            self.entries.pop();
        }
    }

    #[inline(always)]
    fn arrival(&self, id: Id) -> Option<P::Move> {
        self.entries[id as usize].1.arrival
    }

    fn parent(&self, _: &P, id: Id) -> Option<Id> {
        self.entries[id as usize].1.parent()
    }

    fn set_parent(&mut self, id: Id, link: Link<P::Move>) {
        self.entries[id as usize].1 = link;
    }

    fn stored(&self) -> usize {
        self.entries.len()
    }

    fn reset(&mut self) {
        self.entries.reset();
    }
}

//! The current path alone, for a depth-first search that must follow every path.

use super::{History, Id, Link, Seen};
use crate::search::room::MeteredVec;
use crate::search::{Limit, Meter, Problem};

/// A history that takes every state for new, and forgets a branch once the search has left it.
///
/// It holds the current path and the siblings along it, so counting solutions takes memory in
/// proportion to depth, and two paths to one state are both found. Use it with a
/// [`Stack`](crate::search::Stack), on a problem without cycles.
#[derive(Debug)]
pub struct TreeHistory<State, Move> {
    entries: MeteredVec<(State, Link<Move>)>,
    /// The most entries held at once: their heap bytes have been paid for.
    most_entries: usize,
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
        Self { entries: MeteredVec::default(), most_entries: 0, forgets: true }
    }
}

impl<P: Problem> History<P> for TreeHistory<P::State, P::Move> {
    #[inline(always)]
    fn insert(
        &mut self,
        problem: &P,
        state: P::State,
        from: Option<(Id, P::Move)>,
        meter: &mut Meter,
    ) -> Result<Seen, Limit> {
        let id = self.entries.items.len();
        if problem.state_heap_bytes() > 0 && id == self.most_entries {
            meter.reserve(problem.state_heap_bytes())?;
            self.most_entries += 1;
        }
        self.entries.push((state, Link::new(from)), meter)?;
        Ok(Seen::New(id as Id))
    }

    fn find(&self, _problem: &P, _state: &P::State) -> Option<Id> {
        None
    }

    #[inline(always)]
    fn state(&self, _problem: &P, id: Id) -> P::State {
        self.entries.items[id as usize].0.clone()
    }

    #[inline(always)]
    fn arrival(&self, id: Id) -> Option<P::Move> {
        self.entries.items[id as usize].1.arrival
    }

    fn origin(&self, _problem: &P, id: Id) -> Option<(Id, P::Move)> {
        self.entries.items[id as usize].1.origin()
    }

    fn reroute(&mut self, id: Id, from: (Id, P::Move)) {
        self.entries.items[id as usize].1 = Link::new(Some(from));
    }

    /// Whatever was stored after this state and its siblings belongs to a finished branch.
    #[inline(always)]
    fn visit(&mut self, id: Id) {
        let entries = &mut self.entries.items;
        let parent = entries[id as usize].1.parent;
        while self.forgets && entries.last().is_some_and(|(_, link)| link.parent != parent) {
            entries.pop();
        }
    }

    fn stored(&self) -> usize {
        self.entries.items.len()
    }

    fn clear(&mut self) {
        self.entries.clear();
        self.most_entries = 0;
    }
}

//! An array with an entry for every possible state, for problems that can number theirs.

use std::borrow::Cow;

use super::{History, Id, Link, Lookup};
use crate::memory::{prefer_huge_pages, prefetch};
use crate::search::metered::MeteredVec;
use crate::search::{Limit, Meter, Ranked};

/// About the steps that it takes to fetch from memory.
const LOOKAHEAD: usize = 6;

/// A history for a [`Ranked`] problem, which keeps only the move that arrived at each state. A
/// state's id is its rank, and its parent is found by taking that move back.
#[derive(Debug)]
pub struct FlatHistory<Move> {
    /// None if unseen, and no move for a start. One byte, when the moves are a small enum.
    arrivals: MeteredVec<Option<Option<Move>>>,
    stored: usize,
}

impl<Move> Default for FlatHistory<Move> {
    fn default() -> Self {
        Self { arrivals: MeteredVec::default(), stored: 0 }
    }
}

impl<Move: Copy> FlatHistory<Move> {
    /// Whether the state of this rank has been seen.
    #[inline]
    pub(crate) fn contains(&self, rank: u32) -> bool {
        self.arrivals.get(rank as usize).is_some_and(Option::is_some)
    }

    /// Makes the state of this rank new again. No path may still lead through it.
    #[inline]
    pub(crate) fn forget(&mut self, rank: u32) {
        self.stored -= usize::from(self.arrivals[rank as usize].take().is_some());
    }

    #[cold]
    fn allocate(&mut self, ranks: usize, meter: &mut Meter) -> Result<(), Limit> {
        self.arrivals.reserve(ranks, meter)?;
        prefer_huge_pages(self.arrivals.spare_capacity_mut());
        self.arrivals.resize(ranks, None);
        Ok(())
    }
}

impl<P: Ranked> History<P> for FlatHistory<P::Move> {
    #[inline(always)]
    fn reserve(&mut self, problem: &P, _more: usize, meter: &mut Meter) -> Result<(), Limit> {
        if self.arrivals.is_empty() { self.allocate(problem.rank_count(), meter) } else { Ok(()) }
    }

    #[inline(always)]
    fn insert(&mut self, problem: &P, state: P::State, link: Link<P::Move>) -> Lookup {
        let id = problem.rank(&state);
        let arrival = &mut self.arrivals[id as usize];
        let is_new = arrival.is_none();
        if is_new {
            *arrival = Some(link.arrival);
            self.stored += 1;
        }
        Lookup { id, is_new }
    }

    #[inline]
    fn find(&self, problem: &P, state: &P::State) -> Option<Id> {
        Some(problem.rank(state)).filter(|&rank| self.contains(rank))
    }

    #[inline(always)]
    fn state(&self, problem: &P, id: Id) -> Cow<'_, P::State> {
        Cow::Owned(problem.unrank(id))
    }

    #[inline(always)]
    fn prefetch(&self, problem: &P, upcoming: impl Fn(usize) -> Option<Id>, also: impl Fn(Id)) {
        problem.prefetch_tables(|steps| upcoming(steps).map(|id| problem.unrank(id)));
        let Some(id) = upcoming(LOOKAHEAD) else { return };
        let fetch = |rank: u32| {
            self.arrivals.get(rank as usize).into_iter().for_each(prefetch);
            also(rank);
        };
        fetch(id);
        problem.prefetch(&problem.unrank(id), fetch);
    }

    #[inline(always)]
    fn arrival(&self, id: Id) -> Option<P::Move> {
        self.arrivals[id as usize].flatten()
    }

    #[inline]
    fn parent(&self, problem: &P, id: Id) -> Option<Id> {
        let step = History::<P>::arrival(self, id)?;
        Some(problem.rank(&problem.predecessor(&problem.unrank(id), step)))
    }

    #[inline]
    fn set_parent(&mut self, id: Id, link: Link<P::Move>) {
        self.arrivals[id as usize] = Some(link.arrival);
    }

    fn stored(&self) -> usize {
        self.stored
    }

    fn reset(&mut self) {
        self.arrivals.reset();
        self.stored = 0;
    }
}

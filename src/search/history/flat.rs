//! An array with an entry for every possible state, for problems that can number theirs.

use super::{History, Id, Seen};
use crate::memory::{prefer_huge_pages, prefetch};
use crate::search::room::MeteredVec;
use crate::search::{Limit, Meter, Ranked};

/// One byte, when the moves are a small enum.
#[derive(Clone, Copy, Debug)]
enum Mark<Move> {
    Unseen,
    Start,
    Arrived(Move),
}

/// A history that keeps only the move that arrived at each state. A state's id is its rank, and
/// its parent is found by taking that move back.
#[derive(Debug)]
pub struct FlatHistory<Move> {
    marks: MeteredVec<Mark<Move>>,
    stored: usize,
}

impl<Move> Default for FlatHistory<Move> {
    fn default() -> Self {
        Self { marks: MeteredVec::default(), stored: 0 }
    }
}

impl<Move> FlatHistory<Move> {
    /// Whether the state of this rank has been seen.
    #[inline]
    pub fn contains(&self, rank: u32) -> bool {
        !matches!(self.marks.items.get(rank as usize), None | Some(Mark::Unseen))
    }

    /// Makes the state of this rank new again. No path may still lead through it.
    #[inline]
    pub fn forget(&mut self, rank: u32) {
        self.stored -= usize::from(self.contains(rank));
        self.marks.items[rank as usize] = Mark::Unseen;
    }
}

impl<P: Ranked> History<P> for FlatHistory<P::Move> {
    fn begin(&mut self, problem: &P, meter: &mut Meter) -> Result<(), Limit> {
        self.marks.make_room(problem.rank_count(), meter)?;
        prefer_huge_pages(self.marks.items.spare_capacity_mut());
        self.marks.items.resize(problem.rank_count(), Mark::Unseen);
        Ok(())
    }

    #[inline(always)]
    fn insert(
        &mut self,
        problem: &P,
        state: P::State,
        from: Option<(Id, P::Move)>,
        _meter: &mut Meter,
    ) -> Result<Seen, Limit> {
        let id = problem.rank(&state);
        let mark @ Mark::Unseen = &mut self.marks.items[id as usize] else {
            return Ok(Seen::Before(id));
        };
        *mark = from.map_or(Mark::Start, |(_, step)| Mark::Arrived(step));
        self.stored += 1;
        Ok(Seen::New(id))
    }

    #[inline]
    fn find(&self, problem: &P, state: &P::State) -> Option<Id> {
        Some(problem.rank(state)).filter(|&rank| self.contains(rank))
    }

    #[inline(always)]
    fn state(&self, problem: &P, id: Id) -> P::State {
        problem.unrank(id)
    }

    #[inline(always)]
    fn arrival(&self, id: Id) -> Option<P::Move> {
        match self.marks.items.get(id as usize) {
            Some(&Mark::Arrived(step)) => Some(step),
            _ => None,
        }
    }

    #[inline]
    fn origin(&self, problem: &P, id: Id) -> Option<(Id, P::Move)> {
        let step = History::<P>::arrival(self, id)?;
        Some((problem.rank(&problem.predecessor(&problem.unrank(id), step)), step))
    }

    #[inline]
    fn reroute(&mut self, id: Id, (_, step): (Id, P::Move)) {
        self.marks.items[id as usize] = Mark::Arrived(step);
    }

    #[inline(always)]
    fn anticipate(&self, problem: &P, id: Id) {
        let fetch = |rank: u32| _ = self.marks.items.get(rank as usize).map(prefetch);
        fetch(id);
        problem.anticipate(&problem.unrank(id), fetch);
    }

    fn stored(&self) -> usize {
        self.stored
    }

    fn id_bound(&self) -> usize {
        self.marks.items.len()
    }

    fn clear(&mut self) {
        self.marks.clear();
        self.stored = 0;
    }
}

//! The states that a search has seen, and how it reached each.
//!
//! A history stores each state once and hands out an [`Id`] for it; frontiers hold only ids.

mod flat;
mod hashed;
mod tree;

pub use flat::FlatHistory;
pub use hashed::HashHistory;
pub use tree::TreeHistory;

use super::{Limit, Meter, Problem};

/// A state's number in a history.
pub type Id = u32;

/// Whether a history held a state already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    /// It did not, and now does.
    New(Id),
    /// It did.
    Before(Id),
}

/// The memory of a search.
pub trait History<P: Problem> {
    /// Allocates what a search of `problem` needs from the outset.
    fn begin(&mut self, _problem: &P, _meter: &mut Meter) -> Result<(), Limit> {
        Ok(())
    }

    /// Records `state`, with the parent and move that it came `from`, unless it is held already.
    fn insert(
        &mut self,
        problem: &P,
        state: P::State,
        from: Option<(Id, P::Move)>,
        meter: &mut Meter,
    ) -> Result<Seen, Limit>;

    /// The id of `state`, if an insertion would find it.
    fn find(&self, problem: &P, state: &P::State) -> Option<Id>;

    /// The state with this id.
    fn state(&self, problem: &P, id: Id) -> P::State;

    /// The move that reached this state; none for a start.
    fn arrival(&self, id: Id) -> Option<P::Move>;

    /// The parent of this state, and the move from it; none for a start.
    fn origin(&self, problem: &P, id: Id) -> Option<(Id, P::Move)>;

    /// Records a better way to a state.
    fn reroute(&mut self, id: Id, from: (Id, P::Move));

    /// Told that a state will soon leave the frontier, so that what it needs can be fetched.
    #[inline(always)]
    fn anticipate(&self, _problem: &P, _id: Id) {}

    /// Told that a state has left the frontier.
    fn visit(&mut self, _id: Id) {}

    /// The number of states held.
    fn stored(&self) -> usize;

    /// A number above every id handed out so far.
    fn id_bound(&self) -> usize {
        self.stored()
    }

    /// Empties the history for another search.
    fn clear(&mut self);

    /// The moves from a start to this state.
    fn moves_to(&self, problem: &P, id: Id) -> Vec<P::Move> {
        let origins = std::iter::successors(self.origin(problem, id), |&(parent, _)| {
            self.origin(problem, parent)
        });
        let mut moves: Vec<_> = origins.map(|(_, step)| step).collect();
        moves.reverse();
        moves
    }
}

/// The way back from a stored state.
#[derive(Clone, Copy, Debug)]
struct Link<Move> {
    parent: Id,
    arrival: Option<Move>,
}

impl<Move: Copy> Link<Move> {
    #[inline(always)]
    fn new(from: Option<(Id, Move)>) -> Self {
        Self {
            parent: from.map_or(Id::MAX, |(parent, _)| parent),
            arrival: from.map(|(_, step)| step),
        }
    }

    #[inline(always)]
    fn origin(self) -> Option<(Id, Move)> {
        self.arrival.map(|step| (self.parent, step))
    }
}

//! Pacman's problem: the shortest walk that passes every dot.
//!
//! A state is a position and the set of dots that remain, a bit for each. A move is one step.

use super::grid::Square;
use super::{MOST_DOTS, Maze};
use crate::direction::Direction;
use crate::search::{Cost, Problem};

/// A set of dots, numbered in reading order.
pub(super) type DotSet = u64;

/// What the heuristic may cache for each state, which the memory limit must cover.
pub(super) const CACHED_BYTES: usize = size_of::<(DotSet, i64)>();

/// Visiting every dot of a maze, a step at a time.
pub(super) struct Dots<'a>(pub(super) &'a Maze);

impl Dots<'_> {
    fn arrive(&self, cell: Square, remaining: DotSet) -> (Square, DotSet) {
        (cell, self.0.goals.binary_search(&cell).map_or(remaining, |dot| remaining & !(1 << dot)))
    }
}

impl Problem for Dots<'_> {
    type State = (Square, DotSet);
    type Move = Direction;

    fn start(&self) -> Self::State {
        self.arrive(self.0.start, DotSet::MAX >> (MOST_DOTS - self.0.goals.len()))
    }

    fn is_goal(&self, &(_, remaining): &Self::State) -> bool {
        remaining == 0
    }

    fn successors(
        &self,
        &(cell, remaining): &Self::State,
        mut visit: impl FnMut(Direction, Self::State),
    ) {
        self.0.successors(&cell, |step, next| visit(step, self.arrive(next, remaining)));
    }

    fn cost(&self, from: &Self::State, step: Direction, to: &Self::State) -> Cost {
        self.0.cost(&from.0, step, &to.0)
    }

    fn state_heap_bytes(&self) -> usize {
        CACHED_BYTES
    }
}

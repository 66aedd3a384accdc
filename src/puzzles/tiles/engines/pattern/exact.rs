//! Shortest solutions by look-up, for boards so small that one pattern holds every tile.
//!
//! The table's distances are unpacked once, into the best move and the next state for each state.
//! A solution then costs one load a move.

use fearless_simd::{Level, dispatch};

use super::lookup::Lookup;
use super::symmetry::Symmetry;
use crate::direction::Direction;
use crate::search::{Budget, Limit, Reservation};
use crate::tiles::scramble::Scramble;

/// In place of an entry: the goal has no move.
const ARRIVED: u32 = u32::MAX;

/// The way home from every board.
#[derive(Debug)]
pub(crate) struct Exact {
    lookup: Lookup,
    /// For each state, the next one, above two bits for the blank's move on the unturned board.
    onward: Vec<u32>,
    _reservation: Reservation,
}

impl Exact {
    pub(super) fn new(
        lookup: Lookup,
        turn: Symmetry,
        level: Level,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let states = lookup.table.index.words() * 64;
        let _reservation = budget.reserve(states * size_of::<u32>())?;
        let mut onward = vec![ARRIVED; states];
        let origins = turn.origins();
        let name =
            |from: usize, to: usize| turn.source.direction(origins[to], origins[from]) as u32;
        dispatch!(level, _simd => lookup.table.write_best_moves(&mut onward, name));
        Ok(Self { lookup, onward, _reservation })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.onward.as_slice())
    }

    #[inline(always)]
    pub(crate) fn solve(&self, scramble: &Scramble) -> Vec<Direction> {
        let cursor = self.lookup.locate(scramble.homes.iter().copied(), scramble.blank);
        let mut state = self.lookup.table.state(cursor, self.lookup.turn(scramble.blank));
        let mut moves = Vec::with_capacity(40);
        while let entry = self.onward[state]
            && entry != ARRIVED
        {
            moves.push(Direction::STRAIGHT[entry as usize & 3]);
            state = entry as usize >> 2;
        }
        moves
    }
}

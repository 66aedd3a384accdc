//! Picks the few cells from which a search for groups is worth starting, a vector at a time.
//!
//! Every group that pops holds a *core*, a small shape that most other cells are not part of. The
//! screen may pass too many cells, since the search has the last word, but never too few.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::matching::board::{Board, Cell, Place};
use crate::matching::planes::each_bit;
use crate::matching::rules::{Rule, Rules};

/// Each cell of a group that pops has a core at most this many columns and rows away.
pub(super) const RADIUS: usize = 2;

/// Adds the cores among `places`, a stretch of one column, to `cores`.
pub(super) fn find_cores(
    level: Level,
    board: &Board,
    rules: Rules,
    places: std::ops::Range<Place>,
    cores: &mut Vec<Place>,
) {
    dispatch!(level, simd => scan(Window { simd, board }, rules, places, cores));
}

#[inline(always)]
fn scan<S: Simd>(
    window: Window<S>,
    rules: Rules,
    places: std::ops::Range<Place>,
    cores: &mut Vec<Place>,
) {
    let stride = window.board.stride();
    for place in places.clone().step_by(S::u16s::LEN) {
        let [left, right, above, below] = window.bonds(place);
        let is_core = match (rules.rule, rules.min) {
            (_, 0 | 1) => u64::MAX,
            (_, 2) => right | below,
            (Rule::Lines, _) => left & right | above & below,
            (Rule::Groups, 3) => two_of([left, right, above, below]),
            (Rule::Groups, _) => {
                let three = left & right & (above | below) | above & below & (left | right);
                let next_has_two = right & two_of(window.bonds(place + stride))
                    | below & two_of(window.bonds(place + 1));
                three | two_of([left, right, above, below]) & next_has_two
            }
        };
        let is_colored = window.at(place).simd_gt(Cell::GARBAGE.0).to_bitmask();
        let is_inside = (1 << (places.end - place).min(S::u16s::LEN as Place)) - 1;
        cores.extend(each_bit(is_core & is_colored & is_inside).map(|lane| place + lane as Place));
    }
}

#[inline(always)]
fn two_of([a, b, c, d]: [u64; 4]) -> u64 {
    a & b | c & d | (a | b) & (c | d)
}

/// Reads a vector of cells from any place down.
#[derive(Clone, Copy)]
struct Window<'a, S> {
    simd: S,
    board: &'a Board,
}

impl<S: Simd> Window<'_, S> {
    #[inline(always)]
    fn at(self, place: Place) -> S::u16s {
        let cells = &self.board.places()[place as usize..][..S::u16s::LEN];
        S::u16s::from_slice(self.simd, bytemuck::cast_slice(cells))
    }

    /// For each direction, a bit for each cell that equals its neighbour there.
    #[inline(always)]
    fn bonds(self, place: Place) -> [u64; 4] {
        let mut bonds = [0; 4];
        for (bond, neighbour) in bonds.iter_mut().zip(self.board.neighbours(place)) {
            *bond = self.at(place).simd_eq(self.at(neighbour)).to_bitmask();
        }
        bonds
    }
}

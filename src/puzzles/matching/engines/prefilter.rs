//! A prefilter: it compares a vector of cells with their neighbours, and so rules out most seeds
//! and swaps before anything is searched. It follows no paper.
//!
//! It may pass too many cells, since the rules are applied afterwards, but never too few. So it can
//! ignore the hidden row, and whatever it reads beyond the border.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::bits::ones;
use crate::matching::board::{Board, Cell, Place};
use crate::matching::rules::{Rule, Rules};

/// Each cell of a group that pops has a core at most this many columns and rows away.
pub(crate) const CORE_RADIUS: usize = 2;

/// Adds to `cores` those of `places`, a stretch of one column, that are the *core* of a small shape.
/// Every group that pops holds such a shape, and most other groups do not.
pub(crate) fn find_cores(
    board: &Board,
    rules: Rules,
    places: Range<Place>,
    cores: &mut Vec<Place>,
) {
    dispatch!(Level::new(), simd => scan_cores(Window { simd, board }, rules, places, cores));
}

/// Adds to `swaps` the pairs of cells whose swap might pop something: one of `places`, a stretch of
/// one column, and the cell to its right or below it.
pub(crate) fn find_swaps(
    board: &Board,
    rules: Rules,
    places: Range<Place>,
    swaps: &mut Vec<[Place; 2]>,
) {
    dispatch!(Level::new(), simd => scan_swaps(Window { simd, board }, rules, places, swaps));
}

#[inline(always)]
fn scan_cores<S: Simd>(
    window: Window<S>,
    rules: Rules,
    places: Range<Place>,
    cores: &mut Vec<Place>,
) {
    for place in places.clone().step_by(S::u16s::LEN) {
        let [left, right, above, below] = window.bonds(place);
        let is_core = match (rules.rule, rules.min) {
            (_, 0 | 1) => u64::MAX,
            (_, 2) => right | below,
            (Rule::Lines, _) => left & right | above & below,
            (Rule::Groups, 3) => two_of([left, right, above, below]),
            (Rule::Groups, _) => {
                let three = left & right & (above | below) | above & below & (left | right);
                let next_has_two = right & two_of(window.bonds(place + window.board.stride()))
                    | below & two_of(window.bonds(place + 1));
                three | two_of([left, right, above, below]) & next_has_two
            }
        };
        let is_colored = window.at(place).simd_gt(Cell::GARBAGE.0).to_bitmask();
        let lanes = ones(is_core & is_colored & lanes_before::<S>(place, places.end));
        cores.extend(lanes.map(|lane| place + lane as Place));
    }
}

#[inline(always)]
fn scan_swaps<S: Simd>(
    window: Window<S>,
    rules: Rules,
    places: Range<Place>,
    swaps: &mut Vec<[Place; 2]>,
) {
    let stride = window.board.stride();
    for place in places.clone().step_by(S::u16s::LEN) {
        let is_inside = lanes_before::<S>(place, places.end);
        let across = window.might_pop(rules, place, stride, 1) & is_inside;
        let down = window.might_pop(rules, place, 1, stride) & is_inside;
        for lane in ones(across | down) {
            let from = place + lane as Place;
            swaps.extend((across >> lane & 1 == 1).then_some([from, from + stride]));
            swaps.extend((down >> lane & 1 == 1).then_some([from, from + 1]));
        }
    }
}

/// A bit for each lane, of a vector read at `place`, that lies before `end`.
#[inline(always)]
fn lanes_before<S: Simd>(place: Place, end: Place) -> u64 {
    (1 << (end - place).min(S::u16s::LEN as Place)) - 1
}

#[inline(always)]
fn two_of([a, b, c, d]: [u64; 4]) -> u64 {
    a & b | c & d | (a | b) & (c | d)
}

/// Reads a vector of cells from any place down. Its results have a bit for each of those cells.
#[derive(Clone, Copy)]
struct Window<'a, S> {
    simd: S,
    board: &'a Board,
}

impl<S: Simd> Window<'_, S> {
    /// The board has enough slack that a vector which does not fit holds no piece.
    #[inline(always)]
    fn at(self, place: Place) -> S::u16s {
        match self.board.places().get(place as usize..).and_then(|cells| cells.get(..S::u16s::LEN))
        {
            Some(cells) => S::u16s::from_slice(self.simd, bytemuck::cast_slice(cells)),
            None => S::u16s::splat(self.simd, Cell::EMPTY.0),
        }
    }

    #[inline(always)]
    fn alike(self, place: Place, other: Place) -> u64 {
        self.at(place).simd_eq(self.at(other)).to_bitmask()
    }

    /// The cells that equal their neighbour to the left, right, above and below.
    #[inline(always)]
    fn bonds(self, place: Place) -> [u64; 4] {
        let [left, right, above, below] = self.board.neighbours(place);
        [
            self.alike(place, left),
            self.alike(place, right),
            self.alike(place, above),
            self.alike(place, below),
        ]
    }

    /// The pieces whose swap with another one, a `step` on, might pop. `side` is a step at a right angle.
    #[inline(always)]
    fn might_pop(self, rules: Rules, place: Place, step: Place, side: Place) -> u64 {
        let is_empty =
            self.at(place).min(self.at(place + step)).simd_eq(Cell::EMPTY.0).to_bitmask();
        let joins = self.joins_two(rules, place, step, side)
            | self.joins_two(rules, place + step, step.wrapping_neg(), side);
        let is_small = if rules.min < 3 { u64::MAX } else { 0 };
        (joins | is_small) & !is_empty & !self.alike(place, place + step)
    }

    /// The pieces that a `step` would put in a group or line with two others.
    #[inline(always)]
    fn joins_two(self, rules: Rules, place: Place, step: Place, side: Place) -> u64 {
        let (step, side) = (step.cast_signed(), side.cast_signed());
        let at = |ahead: i32, aside: i32| place.wrapping_add_signed(ahead * step + aside * side);
        let (ahead, left, right) = (
            self.alike(place, at(2, 0)),
            self.alike(place, at(1, -1)),
            self.alike(place, at(1, 1)),
        );
        let in_line = ahead & self.alike(place, at(3, 0))
            | left & right
            | left & self.alike(place, at(1, -2))
            | right & self.alike(place, at(1, 2));
        match rules.rule {
            Rule::Lines => in_line,
            Rule::Groups => {
                let round_left = left & (ahead | self.alike(place, at(0, -1)))
                    | (left | ahead) & self.alike(place, at(2, -1));
                let round_right = right & (ahead | self.alike(place, at(0, 1)))
                    | (right | ahead) & self.alike(place, at(2, 1));
                in_line | round_left | round_right
            }
        }
    }
}

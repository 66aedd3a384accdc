//! The rules of one link, on as many fields as a vector has 16-bit lanes.
//!
//! Each lane is a field of its own, and each column a vector of its own. So the cell above is one
//! shift away, the cell beside is in another register, and nothing ever crosses a lane.

use std::ops::{BitAnd, BitOr};

use fearless_simd::prelude::*;

use crate::matching::board::{COLUMNS, Cell};
use crate::matching::field::{ALL_ROWS, COLORS, PLANES};

/// The bits of the visible part of a column.
const VISIBLE_ROWS: u16 = ALL_ROWS >> 1;

/// A set of cells in each field.
#[derive(Clone, Copy)]
pub(crate) struct Cells<S: Simd>(pub(crate) [S::u16s; COLUMNS]);

/// Builds [`Cells`] column by column. A closure would risk a call without vector instructions.
macro_rules! columns {
    ($x:ident => $column:expr) => {
        columns!($x in [0 1 2 3 4 5] => $column)
    };
    ($x:ident in [$($index:literal)*] => $column:expr) => {
        Cells([$({ let $x: usize = $index; $column }),*])
    };
}

impl<S: Simd> Cells<S> {
    /// Not zero in the fields where the set has a cell.
    #[inline(always)]
    pub(crate) fn any(self) -> S::u16s {
        let [a, b, c, d, e, f] = self.0;
        a | b | c | d | e | f
    }

    #[inline(always)]
    pub(crate) fn is_empty_everywhere(self) -> bool {
        self.any().simd_eq(0).all_true()
    }

    #[inline(always)]
    pub(crate) fn count(self) -> S::u16s {
        let Cells::<S>([a, b, c, d, e, f]) = columns!(x => self.0[x].count_ones());
        a + b + c + d + e + f
    }

    #[inline(always)]
    pub(crate) fn without(self, other: Self) -> Self {
        columns!(x => self.0[x] & !other.0[x])
    }

    /// The set, emptied in every lane whose bit is not in `lanes`.
    #[inline(always)]
    pub(super) fn in_lanes(self, lanes: u64) -> Self {
        let keep = S::mask16s::from_bitmask(self.0[0].token(), lanes);
        columns!(x => keep.select(self.0[x], self.zero()))
    }

    #[inline(always)]
    fn zero(self) -> S::u16s {
        S::u16s::splat(self.0[0].token(), 0)
    }

    /// Column `x`, or nothing beyond the walls.
    #[inline(always)]
    fn at(self, x: usize) -> S::u16s {
        if x < COLUMNS { self.0[x] } else { self.zero() }
    }

    /// The lowest cell of the first column that has one.
    #[inline(always)]
    fn first(self) -> Self {
        // Subtracts one from the columns as if they were one long number.
        let (mut first, mut borrow) = (self, self.zero() + 1);
        for column in &mut first.0 {
            let is_empty = column.simd_eq(0);
            *column &= !(*column - borrow);
            borrow = is_empty.select(borrow, self.zero());
        }
        first
    }
}

impl<S: Simd> BitAnd for Cells<S> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        columns!(x => self.0[x] & other.0[x])
    }
}

impl<S: Simd> BitOr for Cells<S> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        columns!(x => self.0[x] | other.0[x])
    }
}

/// A field in each lane. Plane `p` holds the cells whose code has bit `p` set.
#[derive(Clone, Copy)]
pub(crate) struct Fields<S: Simd>(pub(crate) [Cells<S>; PLANES]);

impl<S: Simd> Fields<S> {
    #[inline(always)]
    pub(crate) fn occupied(&self) -> Cells<S> {
        self.0[0] | self.colored()
    }

    #[inline(always)]
    pub(crate) fn colored(&self) -> Cells<S> {
        self.0[1] | self.0[2]
    }

    /// The cells that hold `piece`.
    #[inline(always)]
    pub(crate) fn holding(&self, piece: Cell) -> Cells<S> {
        let [low, middle, high] = self.0;
        let flip = |plane: usize| (piece.0 >> plane & 1).wrapping_sub(1);
        columns!(x => (low.0[x] ^ flip(0)) & (middle.0[x] ^ flip(1)) & (high.0[x] ^ flip(2)))
    }

    /// The number of colors among `cells`.
    #[inline(always)]
    pub(super) fn count_colors(&self, cells: Cells<S>) -> S::u16s {
        let mut count = cells.zero();
        for color in 0..COLORS {
            count += (self.holding(Cell::colored(color)) & cells).any().min(1);
        }
        count
    }

    /// Drops `piece` on column `x` of settled fields. One that lands above the hidden row is lost.
    #[inline(always)]
    pub(crate) fn drop_piece(&mut self, x: usize, piece: Cell) {
        let landing = (self.0[0].0[x] | self.0[1].0[x] | self.0[2].0[x]) + 1;
        for (index, plane) in self.0.iter_mut().enumerate() {
            plane.0[x] |= landing & ((piece.0 >> index & 1) * ALL_ROWS);
        }
    }

    /// Which neighbours have the same color. This serves all the colors at once.
    #[inline(always)]
    pub(super) fn bonds(&self) -> Bonds<S> {
        let ([a, b, c], colored) = (self.0, self.colored());
        Bonds {
            up: columns!(x => {
                let (a, b, c) = (a.0[x], b.0[x], c.0[x]);
                let differs = (a ^ (a >> 1)) | (b ^ (b >> 1)) | (c ^ (c >> 1));
                colored.0[x] & !differs & (VISIBLE_ROWS >> 1)
            }),
            right: columns!(x => {
                let differs = (a.0[x] ^ a.at(x + 1)) | (b.0[x] ^ b.at(x + 1)) | (c.0[x] ^ c.at(x + 1));
                colored.at(x + 1) & !differs & VISIBLE_ROWS
            }),
        }
    }

    /// The visible garbage that shares an edge with a `popped` cell.
    #[inline(always)]
    pub(super) fn garbage_beside(&self, popped: Cells<S>) -> Cells<S> {
        let beside: Cells<S> = columns!(x => {
            let vertical = (popped.0[x] << 1) | (popped.0[x] >> 1);
            (vertical | popped.at(x.wrapping_sub(1)) | popped.at(x + 1)) & VISIBLE_ROWS
        });
        self.holding(Cell::GARBAGE) & beside
    }

    /// Removes the `popped` cells and the garbage beside them, and lets the rest fall.
    #[inline(always)]
    pub(super) fn clear(&mut self, popped: Cells<S>) {
        self.close(popped | self.garbage_beside(popped));
    }

    /// Lets floating pieces fall.
    #[inline(always)]
    pub(crate) fn settle(&mut self) {
        let occupied = self.occupied();
        self.close(columns!(x => {
            let mut covered = occupied.0[x];
            for distance in [1, 2, 4, 8] {
                covered |= covered >> distance;
            }
            covered & !occupied.0[x]
        }));
    }

    /// Cuts `gaps` out of their columns, the lowest first.
    #[inline(always)]
    fn close(&mut self, mut gaps: Cells<S>) {
        while !gaps.is_empty_everywhere() {
            for (x, gaps) in gaps.0.iter_mut().enumerate() {
                let below = (*gaps - 1) & !*gaps;
                *gaps = (*gaps & (*gaps - 1)) >> 1;
                for plane in &mut self.0 {
                    plane.0[x] = (plane.0[x] & below) | ((plane.0[x] >> 1) & !below);
                }
            }
        }
    }
}

/// The visible cells that have the same color as the visible cell above, or to the right.
#[derive(Clone, Copy)]
pub(super) struct Bonds<S: Simd> {
    up: Cells<S>,
    right: Cells<S>,
}

impl<S: Simd> Bonds<S> {
    /// The cells in groups of four or more.
    ///
    /// Such a group has a cell with three bonds, or two neighbours with two bonds each, and no
    /// smaller group has either. Its other cells are bonded to those.
    #[inline(always)]
    pub(super) fn popping(&self) -> Cells<S> {
        let (up, right) = (self.up, self.right);
        let down: Cells<S> = columns!(x => up.0[x] << 1);
        let left: Cells<S> = columns!(x => right.at(x.wrapping_sub(1)));
        let (vertical, horizontal) = (up | down, left | right);
        let straight = (up & down) | (left & right);
        let bent = vertical & horizontal;
        let (two, three) = (straight | bent, straight & bent);
        let cores = three | (two & self.bonded_to(two));
        cores | self.bonded_to(cores)
    }

    #[inline(always)]
    fn bonded_to(&self, cells: Cells<S>) -> Cells<S> {
        let (up, right) = (self.up, self.right);
        columns!(x => {
            let vertical = ((cells.0[x] & up.0[x]) << 1) | ((cells.0[x] >> 1) & up.0[x]);
            let left = x.wrapping_sub(1);
            vertical | (cells.at(left) & right.at(left)) | (cells.at(x + 1) & right.0[x])
        })
    }

    /// The group that holds the first of `cells`.
    #[inline(always)]
    pub(super) fn first_group(&self, cells: Cells<S>) -> Cells<S> {
        let mut group = self.spread(cells.first());
        loop {
            group = self.spread(group);
            if self.bonded_to(group).without(group).is_empty_everywhere() {
                return group;
            }
        }
    }

    /// Grows `cells` along whole rows of bonds, then up whole stacks of them, and two steps down.
    #[inline(always)]
    fn spread(&self, mut cells: Cells<S>) -> Cells<S> {
        for x in 1..COLUMNS {
            cells.0[x] |= cells.0[x - 1] & self.right.0[x - 1];
        }
        for x in (1..COLUMNS).rev() {
            cells.0[x - 1] |= cells.0[x] & self.right.0[x - 1];
        }
        columns!(x => {
            let (column, up) = (cells.0[x], self.up.0[x]);
            // A carry runs up a stack.
            let (raised, lowered) = (((column & up) + up) ^ up, column | (column >> 1) & up);
            raised | lowered | (lowered >> 1) & up
        })
    }
}

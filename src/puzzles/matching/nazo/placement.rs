//! Pairs, the 22 ways to place one, and which of them a player can reach.

use std::fmt;

use crate::matching::board::{COLUMNS, Cell, ROWS};

/// The column, from 0, where a pair enters. The game is lost when it is full.
pub(crate) const ENTRY: usize = 2;
/// The height of a column whose visible rows are full.
pub(crate) const FULL: usize = ROWS - 1;

/// Two pieces that fall together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    /// The piece that the other turns round.
    pub pivot: Cell,
    /// The other piece.
    pub partner: Cell,
}

/// Where the partner is, seen from the pivot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    Above,
    Right,
    Below,
    Left,
}

/// A way to place a pair. It is written as the pivot's column, from 1, and then `N` (partner
/// above), `S` (below) or the partner's column: `3N`, `3S`, `34`, `32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement(u8);

/// The pivot's column and the partner's side of every placement, in the order they are tried.
const PLACEMENTS: [(usize, Side); Placement::COUNT] = {
    let sides = [Side::Above, Side::Right, Side::Below, Side::Left];
    let (mut table, mut count, mut index) = ([(0, Side::Above); _], 0, 0);
    while index < 4 * COLUMNS {
        let (x, side) = (index / 4, sides[index % 4]);
        if !(matches!(side, Side::Left) && x == 0
            || matches!(side, Side::Right) && x == COLUMNS - 1)
        {
            table[count] = (x, side);
            count += 1;
        }
        index += 1;
    }
    table
};

impl Placement {
    /// The number of placements.
    pub(crate) const COUNT: usize = 22;

    /// The placements that give different fields: for a pair of one color, only the 11 with the
    /// partner above or to the right.
    #[inline(always)]
    pub fn distinct(pair: Pair) -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::from_index).filter(move |placement| {
            pair.pivot != pair.partner || matches!(placement.side(), Side::Above | Side::Right)
        })
    }

    /// The column, from 0, on which each half of `pair` falls, the lower half first.
    #[inline(always)]
    pub(crate) fn drops(self, pair: Pair) -> [(usize, Cell); 2] {
        let (pivot, partner) = self.columns();
        let (pivot, partner) = ((pivot, pair.pivot), (partner, pair.partner));
        if self.side() == Side::Below { [partner, pivot] } else { [pivot, partner] }
    }

    #[inline(always)]
    pub(crate) fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    fn side(self) -> Side {
        PLACEMENTS[self.index()].1
    }

    /// The columns of the pivot and of the partner.
    #[inline(always)]
    fn columns(self) -> (usize, usize) {
        match PLACEMENTS[self.index()] {
            (x, Side::Above | Side::Below) => (x, x),
            (x, Side::Right) => (x, x + 1),
            (x, Side::Left) => (x, x - 1),
        }
    }

    /// The bits that a [`Reach`] must have.
    #[inline(always)]
    pub(crate) fn needs(self) -> u16 {
        let (pivot, partner) = self.columns();
        let room_for_pivot = u16::from(self.side() == Side::Below) << (COLUMNS + pivot);
        1 << pivot | 1 << partner | room_for_pivot
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (pivot, partner) = self.columns();
        match self.side() {
            Side::Above => write!(formatter, "{}N", pivot + 1),
            Side::Below => write!(formatter, "{}S", pivot + 1),
            Side::Right | Side::Left => write!(formatter, "{}{}", pivot + 1, partner + 1),
        }
    }
}

/// Where a pair can be steered on a field.
///
/// The low six bits are the columns that it can get to. The next six are those with room for
/// the pivot on top, which may not rest above the hidden row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach(pub(crate) u16);

impl Reach {
    /// The reach over columns of these heights. It is empty if the game is lost.
    #[inline(always)]
    pub(crate) fn over(heights: [usize; COLUMNS]) -> Self {
        let lower_than = |limit| (0..COLUMNS).map(|x| u16::from(heights[x] < limit) << x).sum();
        let open: u16 = lower_than(FULL);
        let walkable = run_round_entry(open);
        // A pair climbs onto a full column from a step just below the top, or by flipping over
        // between two walls.
        let has_step = walkable & !lower_than(FULL - 1) != 0;
        let is_walled_in = walkable == 1 << ENTRY;
        let can_climb = has_step || is_walled_in;
        let columns = if can_climb { run_round_entry(lower_than(ROWS)) } else { walkable };
        Self(columns | open << COLUMNS)
    }

    /// Whether the pair can be placed so.
    #[inline(always)]
    pub(crate) fn allows(self, placement: Placement) -> bool {
        self.0 & placement.needs() == placement.needs()
    }
}

/// The unbroken run of `columns` that holds the entry.
#[inline(always)]
fn run_round_entry(columns: u16) -> u16 {
    let mut run = columns & 1 << ENTRY;
    for _ in ENTRY + 1..COLUMNS {
        run |= (run << 1 | run >> 1) & columns;
    }
    run
}

//! The width and height of a board.

use std::fmt;
use std::str::FromStr;

use crate::direction::Direction;

/// Columns by rows, written `30x20`. Cells are numbered in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Size {
    /// A size of `width` columns and `height` rows.
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    /// The number of cells, or `usize::MAX` if there are more.
    pub const fn cells(self) -> usize {
        self.width.saturating_mul(self.height)
    }

    /// Whether it is a single row or column.
    pub const fn is_line(self) -> bool {
        self.width == 1 || self.height == 1
    }

    /// Where a cell lies.
    #[inline]
    pub const fn column_and_row(self, cell: usize) -> (usize, usize) {
        (cell % self.width, cell / self.width)
    }

    /// The Manhattan distance between two cells.
    #[inline]
    pub const fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.column_and_row(from), self.column_and_row(to));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    /// The cell one step from `cell`, unless that is off the board.
    #[inline]
    pub fn neighbour(self, cell: usize, direction: Direction) -> Option<usize> {
        let ((column, row), (right, down)) = (self.column_and_row(cell), direction.offset());
        let (column, row) = (column.wrapping_add_signed(right), row.wrapping_add_signed(down));
        (column < self.width && row < self.height).then(|| row * self.width + column)
    }

    /// The direction from a cell to one that shares a side with it.
    #[inline]
    pub const fn direction(self, from: usize, to: usize) -> Direction {
        Direction::ALL[2 * (from.abs_diff(to) == self.width) as usize + (to > from) as usize]
    }
}

/// Whether this many cells fill a square.
pub(crate) fn is_square(cells: usize) -> bool {
    cells.isqrt().pow(2) == cells
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

/// Text that is not a size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected columns x rows, as in 4x3")]
pub struct BadSize;

impl FromStr for Size {
    type Err = BadSize;

    /// Reads `WxH`, or a single number for a square.
    fn from_str(text: &str) -> Result<Self, BadSize> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0).ok_or(BadSize);
        Ok(Self::new(side(width)?, side(height)?))
    }
}

//! What a puzzle asks for: a chain of some length, a field without certain pieces, or both.

use crate::matching::board::{Board, Cell};

/// The length that the last move's chain must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Links {
    /// `chain=N`.
    Exactly(usize),
    /// `chain>=N`.
    AtLeast(usize),
}

impl Links {
    /// Whether a chain of this length will do.
    #[inline(always)]
    pub fn admits(self, links: usize) -> bool {
        match self {
            Self::Exactly(wanted) => links == wanted,
            Self::AtLeast(wanted) => links >= wanted,
        }
    }

    pub(crate) fn fewest(self) -> usize {
        let (Self::Exactly(links) | Self::AtLeast(links)) = self;
        links
    }
}

/// The pieces of which none may remain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clear {
    /// `clear:all`.
    All,
    /// `clear:colored`: all but garbage.
    Colored,
    /// `clear:R` or `clear:O`: one color, or garbage.
    Only(Cell),
}

impl Clear {
    /// Whether such a cell must go.
    #[inline(always)]
    pub fn covers(self, cell: Cell) -> bool {
        match self {
            Self::All => cell != Cell::EMPTY,
            Self::Colored => cell.is_colored(),
            Self::Only(piece) => cell == piece,
        }
    }
}

/// A goal. It is tested after each move, once the chain has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    /// The length of that move's chain.
    pub links: Links,
    /// What must be gone by then.
    pub clear: Option<Clear>,
}

impl Goal {
    /// Whether `board` holds none of the pieces that must go.
    pub(super) fn is_cleared(self, board: &Board) -> bool {
        self.clear.is_none_or(|clear| !board.places().iter().any(|&cell| clear.covers(cell)))
    }
}

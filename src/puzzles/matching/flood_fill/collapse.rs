//! Popping and falling, in time that grows with what moves and not with the board.

use std::ops::Range;

use super::region::Region;
use crate::matching::board::Board;
use crate::matching::groups::Groups;
use crate::matching::rules::pop_piece;

/// A settled board's outline, kept up to date from link to link.
pub(crate) struct Collapse {
    /// The first row of each column that holds a piece.
    tops: Vec<usize>,
    /// The cells that a link has emptied, until the rest has fallen.
    gaps: Region,
}

impl Collapse {
    /// Lets the floating pieces of `board` fall.
    pub(crate) fn settle(board: &mut Board) -> Self {
        let tops = (0..board.width()).map(|x| board.fall(x, 0..board.height())).collect();
        Self { tops, gaps: Region::empty(board.width()) }
    }

    /// Takes `groups` and the garbage beside them off the board, and lets the rest fall. It tells
    /// `fell` the rows of each column in which pieces landed, and returns the amount of garbage.
    pub(crate) fn pop(
        &mut self,
        board: &mut Board,
        groups: &Groups,
        mut fell: impl FnMut(usize, Range<usize>),
    ) -> usize {
        let mut garbage = 0;
        for (x, y) in groups.points() {
            self.gaps.include(x, y..y + 1);
            pop_piece(board, board.place((x, y)), |(x, y)| {
                self.gaps.include(x, y..y + 1);
                garbage += 1;
            });
        }
        while let Some((x, gap)) = self.gaps.pop() {
            self.tops[x] = board.fall(x, self.tops[x]..gap.end);
            fell(x, self.tops[x]..gap.end);
        }
        garbage
    }
}

//! What pops, and what it scores.
//!
//! A *chain* repeats one *link* until nothing pops: everything that the rule picks pops at once,
//! the garbage beside it goes too, and the rest falls.

use super::board::{Board, Cell, Place};
use crate::scene::Point;

/// Which pieces of one color pop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Those joined through edges, in any shape, as in Puyo Puyo.
    Groups,
    /// Those in a straight run across or down, as in match-3 games.
    Lines,
}

/// A rule, and the size that it asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// Which pieces pop.
    pub rule: Rule,
    /// The fewest pieces in a group or run that pops.
    pub min: usize,
}

impl Rules {
    /// Puyo Puyo Tsu: groups of four or more.
    pub const TSU: Self = Self { rule: Rule::Groups, min: 4 };
    /// Match-3: runs of three or more.
    pub const MATCH_THREE: Self = Self { rule: Rule::Lines, min: 3 };

    /// Runs the chain on a settled board, and returns the number of its links.
    pub(super) fn run_chain(self, board: &mut Board) -> usize {
        let (mut links, mut scratch) = (0, Vec::new());
        loop {
            let places = 0..board.places().len() as Place;
            let popping: Vec<_> =
                places.filter(|&at| self.pops_at(board, at, &mut scratch)).collect();
            if popping.is_empty() {
                return links;
            }
            popping.into_iter().for_each(|place| pop_piece(board, place, |_| ()));
            board.settle();
            links += 1;
        }
    }

    /// Whether the piece at `place` would pop. This looks at no more pieces than it must, however
    /// large the group is. It leaves the board as it was; `taken` is scratch space.
    #[inline(always)]
    pub(super) fn pops_at(self, board: &mut Board, place: Place, taken: &mut Vec<Place>) -> bool {
        let piece = board.visible(place);
        if self.rule == Rule::Lines || !piece.is_colored() {
            return is_in_line(board, place, self.min);
        }
        // A piece that has been counted is lifted off the board, so that it is not counted twice.
        taken.clear();
        taken.push(place);
        board[place] = Cell::EMPTY;
        let mut expanded = 0;
        while expanded < taken.len() && taken.len() < self.min {
            for next in board.neighbours(taken[expanded]) {
                if board.visible(next) == piece {
                    board[next] = Cell::EMPTY;
                    taken.push(next);
                }
            }
            expanded += 1;
        }
        taken.iter().for_each(|&place| board[place] = piece);
        taken.len() >= self.min
    }
}

/// Takes the piece at `place` off the board with the garbage beside it, and tells `on_garbage` where
/// that was.
#[inline(always)]
pub(super) fn pop_piece(board: &mut Board, place: Place, mut on_garbage: impl FnMut(Point)) {
    board[place] = Cell::EMPTY;
    for next in board.neighbours(place) {
        if board.visible(next) == Cell::GARBAGE {
            board[next] = Cell::EMPTY;
            on_garbage(board.point(next));
        }
    }
}

/// Whether the piece at `place` lies in a straight run of `min` or more.
#[inline(always)]
pub(super) fn is_in_line(board: &Board, place: Place, min: usize) -> bool {
    let piece = board.visible(place);
    let beyond = |step: i32| {
        let places = (1..).map(|distance| place.wrapping_add_signed(step * distance));
        places.take(min).take_while(|&place| board.visible(place) == piece).count()
    };
    piece.is_colored()
        && [1, board.stride() as i32]
            .into_iter()
            .any(|step| 1 + beyond(-step) + beyond(step) >= min)
}

/// The points for one piece, before the multiplier.
pub(super) const CELL_SCORE: u64 = 10;
/// The bonus by the number of colors in a link. The last entry serves for any more.
pub(super) const COLOR_BONUS: [u8; 6] = [0, 0, 3, 6, 12, 24];
/// The bonus by the size of a group. The last entry serves for any larger one.
pub(super) const GROUP_BONUS: [u8; 12] = [0, 0, 0, 0, 0, 2, 3, 4, 5, 6, 7, 10];
const HIGHEST_MULTIPLIER: u64 = 999;
/// The points that send one piece of garbage.
pub(super) const GARBAGE_RATE: u64 = 70;

/// The bonus for link number `link`, counted from 1.
#[inline(always)]
pub(super) fn chain_power(link: usize) -> u64 {
    if link <= 3 { 8 * (link as u64 - 1) } else { 32 * (link as u64 - 3) }
}

/// The Tsu score of link number `link`, which pops groups of these `sizes` in so many `colors`.
pub(super) fn link_score(link: usize, colors: usize, sizes: impl Iterator<Item = usize>) -> u64 {
    let bonus = |table: &[u8], index: usize| u64::from(table[index.min(table.len() - 1)]);
    let (mut cells, mut multiplier) = (0, chain_power(link) + bonus(&COLOR_BONUS, colors));
    for size in sizes {
        cells += size as u64;
        multiplier += bonus(&GROUP_BONUS, size);
    }
    CELL_SCORE * cells * multiplier.clamp(1, HIGHEST_MULTIPLIER)
}

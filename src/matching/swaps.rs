//! The moves of a match-3 game: two neighbours change places, if that makes one of them pop.
//!
//! A swap names cells of the board as it was given. Any floating pieces fall after it.

use std::fmt;
use std::ops::ControlFlow;

use super::board::{Board, Cell, Place};
use super::rules::Rules;
use crate::scene::Point;
use crate::search::{Limit, Meter};

/// Two cells whose pieces change places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swap {
    /// One cell.
    pub from: Point,
    /// Its neighbour.
    pub to: Point,
}

impl fmt::Display for Swap {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { from, to } = self;
        write!(formatter, "{},{}:{},{}", from.0, from.1, to.0, to.1)
    }
}

/// What the chain after a swap comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Yield {
    /// The number of links.
    pub links: usize,
    /// The Tsu score, or 0 under the rule of lines.
    pub score: u64,
    /// The pieces that went, garbage included.
    pub cleared: usize,
}

/// The moves on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Swaps {
    /// The swaps that pop something.
    pub moves: Vec<Swap>,
    /// What each of them yields, or nothing on a board too large to play them all.
    pub yields: Vec<Yield>,
}

impl Swaps {
    /// The largest board on which every swap is played out. One chain can run over a whole board,
    /// so the time for all of them grows with the square of its area.
    pub const MOST_CELLS_PLAYED: usize = 64 * 64;
}

/// Why a swap is no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SwapError {
    /// A cell is off the board.
    #[error("cell {},{} is off the board", .0.0, .0.1)]
    Outside(Point),
    /// A cell holds no piece.
    #[error("cell {},{} is empty", .0.0, .0.1)]
    Empty(Point),
    /// The cells share no edge.
    #[error("the two cells are not neighbours")]
    Apart,
    /// The pieces are alike, or neither pops in its new place.
    #[error("it pops nothing, so it is no move")]
    PopsNothing,
}

impl Swap {
    /// The board just after this swap, before anything pops, if the swap is a move.
    pub fn make(self, board: &Board, rules: Rules) -> Result<Board, SwapError> {
        let Self { from, to } = self;
        for point in [from, to] {
            if !board.contains(point) {
                return Err(SwapError::Outside(point));
            } else if board[point] == Cell::EMPTY {
                return Err(SwapError::Empty(point));
            }
        }
        if from.0.abs_diff(to.0) + from.1.abs_diff(to.1) != 1 {
            return Err(SwapError::Apart);
        }
        let [first, second] = [from, to].map(|(x, y)| landings(board, x)[y]);
        if !Trial::new(board, rules).pops(first, second) {
            return Err(SwapError::PopsNothing);
        }
        Ok(self.on(board))
    }

    /// A copy of `board` with the two pieces exchanged, whether or not that is a move.
    pub(super) fn on(self, board: &Board) -> Board {
        let mut swapped = board.clone();
        (swapped[self.from], swapped[self.to]) = (board[self.to], board[self.from]);
        swapped
    }
}

/// Calls `visit` with each swap that pops something, column by column, until it breaks.
pub(super) fn for_each_swap(
    board: &Board,
    rules: Rules,
    meter: &mut Meter,
    mut visit: impl FnMut(Swap, &mut Meter) -> ControlFlow<()>,
) -> Result<(), Limit> {
    let mut trial = Trial::new(board, rules);
    let mut column = landings(board, 0);
    for x in 0..board.width() {
        if x % 16 == 15 {
            meter.poll()?;
        }
        let right = if x + 1 < board.width() { landings(board, x + 1) } else { Vec::new() };
        for (y, &place) in column.iter().enumerate().filter(|&(_, &place)| place != NOWHERE) {
            for (to, other) in [((x + 1, y), right.get(y)), ((x, y + 1), column.get(y + 1))] {
                let pops = other.is_some_and(|&other| other != NOWHERE && trial.pops(place, other));
                if pops && visit(Swap { from: (x, y), to }, meter).is_break() {
                    return meter.stopped().map_or(Ok(()), Err);
                }
            }
        }
        column = right;
    }
    Ok(())
}

/// The landing place of an empty cell: a corner of the border.
const NOWHERE: Place = 0;

/// Where each cell of a column ends up when its pieces have fallen.
fn landings(board: &Board, x: usize) -> Vec<Place> {
    let mut places = vec![NOWHERE; board.height()];
    let mut top = board.place((x, board.height()));
    for (place, &cell) in places.iter_mut().zip(board.column(x)).rev() {
        if cell != Cell::EMPTY {
            top -= 1;
            *place = top;
        }
    }
    places
}

/// A settled copy of a board, on which swaps are tried and taken back.
struct Trial {
    board: Board,
    rules: Rules,
    scratch: Vec<Place>,
}

impl Trial {
    fn new(board: &Board, rules: Rules) -> Self {
        let mut board = board.clone();
        board.settle();
        Self { board, rules, scratch: Vec::new() }
    }

    #[inline(always)]
    fn pops(&mut self, first: Place, second: Place) -> bool {
        let Self { board, rules, scratch } = self;
        let (a, b) = (board[first], board[second]);
        (board[first], board[second]) = (b, a);
        let pops = a != b
            && (rules.pops_at(board, first, scratch) || rules.pops_at(board, second, scratch));
        (board[first], board[second]) = (a, b);
        pops
    }
}

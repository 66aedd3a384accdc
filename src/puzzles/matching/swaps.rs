//! The moves of a match-3 game: two neighbours change places, if that makes one of them pop.
//!
//! A swap names cells of the board as it was given. Any floating pieces fall after it.

use std::fmt;
use std::ops::{ControlFlow, Range};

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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Swaps {
    /// The swaps that pop something.
    pub moves: Vec<Swap>,
    /// What each of them yields, or nothing on a board too large to play them all.
    pub yields: Vec<Yield>,
}

impl Swaps {
    /// The largest board on which every swap is played out. One chain can run over a whole board,
    /// so the time for all of them grows with the square of its area.
    pub(super) const MOST_CELLS_PLAYED: usize = 64 * 64;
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

        if !Trial::new(board, rules).pops(board.place(from), board.place(to)) {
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

/// Adds to `swaps` each piece of `column` with the piece to its right, and with the one below it.
pub(super) fn every_swap(
    board: &Board,
    _: Rules,
    column: Range<Place>,
    swaps: &mut Vec<[Place; 2]>,
) {
    let neighbours = column.flat_map(|place| [[place, place + board.stride()], [place, place + 1]]);
    swaps.extend(neighbours.filter(|pair| pair.iter().all(|&place| board[place] != Cell::EMPTY)));
}

/// Calls `visit` with each swap that pops something, column by column, until it breaks. The swaps to
/// try come from `list_candidates`, which is [`every_swap`] or a prefilter.
pub(super) fn for_each_swap(
    board: &Board,
    rules: Rules,
    list_candidates: impl Fn(&Board, Rules, Range<Place>, &mut Vec<[Place; 2]>),
    meter: &mut Meter,
    mut visit: impl FnMut(Swap, &mut Meter) -> Result<ControlFlow<()>, Limit>,
) -> Result<(), Limit> {
    let (mut trial, mut candidates) = (Trial::new(board, rules), Vec::new());
    // A prefilter cannot see what floating pieces will do, so it must then pass every swap.
    let filter = if trial.landings.is_empty() { rules } else { Rules { min: 1, ..rules } };
    for x in 0..board.width() {
        if x % 16 == 15 {
            meter.poll()?;
        }
        let column = board.place((x, 0))..board.place((x, board.height()));
        list_candidates(board, filter, column, &mut candidates);
        for [from, to] in candidates.drain(..).filter(|&[from, to]| trial.pops(from, to)) {
            if visit(Swap { from: board.point(from), to: board.point(to) }, meter)?.is_break() {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// A settled copy of a board, on which swaps are tried and taken back.
struct Trial {
    board: Board,
    rules: Rules,
    /// Where the piece at each place has fallen to. It is empty if none fell.
    landings: Vec<Place>,
    scratch: Vec<Place>,
}

impl Trial {
    fn new(given: &Board, rules: Rules) -> Self {
        let (mut board, mut landings) = (given.clone(), Vec::new());
        board.settle();
        if board != *given {
            // Falling keeps the order of the pieces in memory.
            let mut settled = (0..).zip(board.places()).filter(|&(_, &cell)| cell != Cell::EMPTY);
            let mut land = |&cell: &Cell| {
                if cell == Cell::EMPTY { 0 } else { settled.next().map_or(0, |(place, _)| place) }
            };
            landings.extend(given.places().iter().map(&mut land));
        }
        Self { board, rules, landings, scratch: Vec::new() }
    }

    /// Whether a swap of the pieces at these places of the given board pops one of them.
    #[inline(always)]
    fn pops(&mut self, first: Place, second: Place) -> bool {
        let Self { board, rules, landings, scratch } = self;
        let [first, second] =
            [first, second].map(|place| landings.get(place as usize).copied().unwrap_or(place));
        let (a, b) = (board[first], board[second]);
        (board[first], board[second]) = (b, a);
        let pops = a != b
            && (rules.pops_at(board, first, scratch) || rules.pops_at(board, second, scratch));
        (board[first], board[second]) = (a, b);
        pops
    }
}

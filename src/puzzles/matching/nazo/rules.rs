//! A puzzle as a [`Problem`]: drop a pair, run the chain, and test the goal.

use super::goal::{Clear, Goal};
use super::placement::{ENTRY, FULL, Pair, Placement, Reach};
use crate::matching::board::{Board, COLUMNS, Cell, ROWS};
use crate::matching::field::{COLORS, Field};
use crate::matching::rules::Rules;
use crate::search::Problem;

/// The most pairs in a puzzle.
pub const MOST_PAIRS: usize = 128;

/// Why a board and pairs make no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NazoError {
    /// The board is not the bottom of the standard field.
    #[error("pairs need a board {COLUMNS} wide and at most {ROWS} high, but this one is {0}x{1}")]
    Size(usize, usize),
    /// A piece or the goal has a color beyond the first six.
    #[error("a puzzle with pairs can use only the first {COLORS} colors")]
    Colors,
    /// There is no pair, or there are too many.
    #[error("expected 1 to {MOST_PAIRS} pairs, but found {0}")]
    PairCount(usize),
}

/// A Nazo Puyo puzzle, under the Tsu rules.
///
/// As a [`Problem`] it generates only the placements that win or might yet lead to a win.
#[derive(Clone, Debug)]
pub struct Nazo {
    field: Field,
    pairs: Vec<Pair>,
    goal: Goal,
}

/// A state of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NazoState {
    /// The field, after any chain.
    pub field: Field,
    /// The number of pairs placed.
    pub placed: u8,
    /// Whether the last of them met the goal.
    pub has_won: bool,
}

impl Nazo {
    /// The puzzle on the field whose bottom rows are `board`. Floating pieces fall first.
    pub fn new(board: &Board, pairs: &[Pair], goal: Goal) -> Result<Self, NazoError> {
        if board.width() != COLUMNS || board.height() > ROWS {
            return Err(NazoError::Size(board.width(), board.height()));
        }
        if !(1..=MOST_PAIRS).contains(&pairs.len()) {
            return Err(NazoError::PairCount(pairs.len()));
        }
        let has_code = |piece: Cell| piece.color().is_some_and(|color| color < COLORS);
        let is_odd = |piece: Cell| piece != Cell::GARBAGE && !has_code(piece);
        let odd_goal = matches!(goal.clear, Some(Clear::Only(piece)) if is_odd(piece));
        if odd_goal || !pairs.iter().all(|pair| has_code(pair.pivot) && has_code(pair.partner)) {
            return Err(NazoError::Colors);
        }
        let mut board = board.clone();
        board.settle();
        let field = Field::from_board(&board).ok_or(NazoError::Colors)?;
        Ok(Self { field, pairs: pairs.to_vec(), goal })
    }

    /// The pairs, in the order they fall.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// The goal.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Whether the game is over before the first move, because the entry column is full.
    pub(crate) fn is_lost(&self) -> bool {
        self.field.heights()[ENTRY] >= FULL
    }

    /// The field, with any floating pieces fallen.
    pub fn field(&self) -> Field {
        self.field
    }

    /// Whether the game goes on, and counting does not prove that the `later` pairs miss the goal.
    /// A color with k pieces in all can pop at most k / 4 times, and cannot be cleared if k < 4.
    fn might_reach_goal(&self, board: &Board, later: &[Pair]) -> bool {
        let mut most_links = 0;
        for piece in (0..COLORS).map(Cell::colored) {
            let to_come = later.iter().flat_map(|pair| [pair.pivot, pair.partner]);
            let on_board = board.places().iter().filter(|&&cell| cell == piece).count();
            let pops = (on_board + to_come.filter(|&cell| cell == piece).count()) / Rules::TSU.min;
            if pops == 0 && on_board > 0 && self.goal.clear.is_some_and(|clear| clear.covers(piece))
            {
                return false;
            }
            most_links += pops;
        }
        board[(ENTRY, ROWS - FULL)] == Cell::EMPTY
            && most_links >= self.goal.links.fewest()
            && (most_links > 0 || self.goal.is_cleared(board))
    }
}

impl Problem for Nazo {
    type State = NazoState;
    type Move = Placement;

    fn start(&self) -> NazoState {
        NazoState { field: self.field, placed: 0, has_won: false }
    }

    fn is_goal(&self, state: &NazoState) -> bool {
        state.has_won
    }

    fn successors(&self, state: &NazoState, mut visit: impl FnMut(Placement, NazoState)) {
        let [pair, later @ ..] = &self.pairs[state.placed.into()..] else { return };
        let (before, reach) = (state.field.to_board(), Reach::over(state.field.heights()));
        let mut scratch = Vec::new();
        for placement in Placement::distinct(*pair).filter(|&placement| reach.allows(placement)) {
            // After the first move the field is at rest, so only the new pieces can start a chain.
            let (mut board, mut might_pop) = (before.clone(), state.placed == 0);
            for (x, piece) in placement.drops(*pair) {
                let landed = board.drop_piece(x, piece);
                might_pop |=
                    landed.is_some_and(|at| Rules::TSU.pops_at(&mut board, at, &mut scratch));
            }
            let links = if might_pop { Rules::TSU.run_chain(&mut board) } else { 0 };
            let has_won = self.goal.links.admits(links) && self.goal.is_cleared(&board);
            if has_won || !later.is_empty() && self.might_reach_goal(&board, later) {
                let field = Field::from_board(&board).expect("a move adds no other color");
                visit(placement, NazoState { field, placed: state.placed + 1, has_won });
            }
        }
    }
}

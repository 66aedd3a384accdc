//! Sudoku as a [`Problem`] for the shared search loops.
//!
//! A state is a grid. To expand it is to fill its forced cells and then branch on the first cell
//! with the fewest candidates, lowest digit first. A state that deduction refutes has no
//! successors, and one that it completes has the full grid as its only successor.

use std::cell::RefCell;

use super::bits::digits;
use super::board::Board;
use super::{Coordinates, Grid, Sudoku};
use crate::search::Problem;

/// How much thought goes into a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strategy {
    /// Fill forced cells, then branch on a cell with the fewest candidates.
    #[default]
    Deduction,
    /// Branch on the first empty cell: one cell a step, and no deduction.
    Plain,
}

/// One digit written into a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assignment {
    /// The cell.
    pub position: Coordinates,
    /// The digit, from 1.
    pub digit: u8,
    /// Whether the search chose the digit, rather than deduced it.
    pub guess: bool,
}

/// A puzzle's state space.
///
/// ```
/// use solver::search::{self, Limits};
/// use solver::sudoku::{Strategy, Rules, Sudoku};
///
/// let puzzle: Sudoku = "1.../..2./.3../...4".parse()?;
/// let outcome = search::dfs(&Rules::new(&puzzle, Strategy::Deduction), &Limits::default());
/// assert!(puzzle.verify(&outcome.result?.goal).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Rules<'a> {
    pub(super) puzzle: &'a Sudoku,
    strategy: Strategy,
    board: RefCell<Board<'a>>,
}

impl<'a> Rules<'a> {
    /// The state space of `puzzle`.
    #[inline]
    pub fn new(puzzle: &'a Sudoku, strategy: Strategy) -> Self {
        Self { puzzle, strategy, board: Board::new(puzzle).into() }
    }

    /// Every placement on the one path from the givens to `grid`, a state of this search.
    pub fn placements(&self, grid: &Grid) -> Vec<Assignment> {
        let board = &mut *self.board.borrow_mut();
        let shape = self.puzzle.shape;
        let placement =
            |cell, digit, guess| Assignment { position: shape.position(cell), digit, guess };
        let wanted = grid.filled().saturating_sub(self.puzzle.givens.filled());
        let mut path = Vec::with_capacity(wanted);
        let mut consistent = board.load(&self.puzzle.givens).is_ok();
        while consistent && path.len() < wanted {
            let branch =
                self.advance(board, |cell, digit| path.push(placement(cell, digit, false)));
            consistent = branch.is_some();
            if let Some(Branch::On(index)) = branch {
                let cell = board.blanks[index].cell();
                path.push(placement(cell, grid[cell], true));
                board.place(index, grid[cell]);
            }
        }
        path
    }

    /// Deduces what the method allows, and picks the blank to branch on. None at a contradiction.
    #[inline]
    fn advance(&self, board: &mut Board, on_fill: impl FnMut(usize, u8)) -> Option<Branch> {
        let index = match self.strategy {
            Strategy::Deduction => board.fill_forced(on_fill).ok().map(|()| board.narrowest())?,
            Strategy::Plain => board.blanks.first().map(|_| 0),
        };
        Some(index.map_or(Branch::Complete, Branch::On))
    }
}

#[derive(Clone, Copy)]
enum Branch {
    Complete,
    /// The index of a blank.
    On(usize),
}

impl Problem for Rules<'_> {
    type State = Grid;
    /// The guess that ends the step; none if deduction completed the grid.
    type Move = Option<Assignment>;

    fn start(&self) -> Grid {
        self.puzzle.givens.clone()
    }

    #[inline]
    fn is_goal(&self, grid: &Grid) -> bool {
        // Moves keep to the rules, so only a grid that was full from the start can be wrong.
        memchr::memchr(0, grid).is_none()
            && (*grid != self.puzzle.givens || self.puzzle.clash().is_none())
    }

    #[inline]
    fn successors(&self, grid: &Grid, mut visit: impl FnMut(Self::Move, Grid)) {
        let mut board = self.board.borrow_mut();
        let Some(branch) = board.load(grid).ok().and_then(|()| self.advance(&mut board, |_, _| ()))
        else {
            return;
        };
        let mut next = board.grid.clone();
        let Branch::On(index) = branch else {
            drop(board);
            return if next != *grid {
                visit(None, next)
            };
        };
        let (cell, candidates) =
            (board.blanks[index].cell(), board.candidates(board.blanks[index]));
        // An observer may ask for placements, which needs the board.
        drop(board);
        let position = self.puzzle.shape.position(cell);
        for digit in digits(candidates) {
            next[cell] = digit;
            visit(Some(Assignment { position, digit, guess: true }), next.clone());
        }
    }

    fn state_heap_bytes(&self) -> usize {
        self.puzzle.givens.heap_bytes()
    }
}

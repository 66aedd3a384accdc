//! One puzzle of a batch: where its search starts, and what has been found.

use crate::sudoku::Sudoku;
use crate::sudoku::grid::{CLASSIC_CELLS as CELLS, Classic};

/// The guesses that a puzzle may make in a batch: about two milliseconds. The hardest proper
/// puzzles need a few thousand.
pub(super) const MOST_GUESSES_IN_BATCH: u64 = 1 << 16;

/// Added to a digit of a [`Start`], this allows the cell every digit except that one.
pub(crate) const ANY_BUT: u8 = 16;

/// A state to search from.
pub(crate) enum Start<'a> {
    Digits(&'a Classic),
    /// A puzzle with pencil marks.
    Marks(&'a Sudoku),
}

impl<'a> Start<'a> {
    /// The start of a puzzle that [suits](super::suits) the engine.
    #[inline]
    pub(crate) fn of(puzzle: &'a Sudoku) -> Self {
        let digits = puzzle.givens.as_classic().filter(|_| puzzle.marks.is_none());
        digits.map_or(Self::Marks(puzzle), Self::Digits)
    }
}

/// What has been found of one puzzle.
#[derive(Clone)]
pub(crate) struct Counts {
    /// The first solution met, if there was one.
    pub(crate) solution: Classic,
    /// Never more than were asked for.
    pub(crate) solutions: u64,
    pub(super) guesses: u64,
    /// Whether its states are still wanted.
    pub(super) is_open: bool,
}

impl Counts {
    pub(super) const NOTHING: Self =
        Self { solution: [0; CELLS], solutions: 0, guesses: 0, is_open: true };

    /// Whether a puzzle in a batch was given up before its count was known.
    #[inline]
    pub(crate) fn was_abandoned(&self) -> bool {
        self.guesses > MOST_GUESSES_IN_BATCH
    }
}

//! The batch engine for 9x9 puzzles: a search whose frontier is sliced by bits.
//!
//! There is one vector for each of the 729 candidates, and bit *i* of every vector belongs to
//! search state *i*, its *lane*. Deduction is then boolean logic without branches, on 128 to 512
//! states at once, whichever puzzles they come from. Each of the [rounds]
//!
//! 1. fills the lanes, with [new puzzles](transfer) or with both sides of a [guess] on waiting states;
//! 2. [deduces](frame) until few lanes change;
//! 3. counts the solved lanes, and packs the undecided ones back onto the [stack].
//!
//! Guesses lie above their negations on the stack, so each puzzle is searched depth first. A
//! puzzle's count does not depend on its company, but which solution is met first does.

mod frame;
mod guess;
mod lanes;
mod rounds;
mod stack;
mod transfer;

use fearless_simd::{Level, dispatch};

use crate::search::{Limit, Limits, Meter};
use crate::sudoku::grid::{CLASSIC_CELLS as CELLS, Classic};
use crate::sudoku::{Shape, Sudoku};
use rounds::Ledger;
use stack::Stack;

/// The guesses that a puzzle may make in company: about two milliseconds. The hardest proper
/// puzzles need a few thousand.
const MOST_SHARED_GUESSES: u64 = 1 << 16;

/// Added to a digit of a [`Start`], this allows the cell every digit except that one.
pub(in crate::puzzles::sudoku) const ANY_BUT: u8 = 16;

/// A state to search from.
pub(in crate::puzzles::sudoku) enum Start<'a> {
    Digits(&'a Classic),
    /// A puzzle with pencil marks.
    Marks(&'a Sudoku),
}

impl<'a> Start<'a> {
    /// The start of a puzzle that the engine [`suits`].
    #[inline]
    pub(in crate::puzzles::sudoku) fn of(puzzle: &'a Sudoku) -> Self {
        let digits = puzzle.givens.as_classic().filter(|_| puzzle.marks.is_none());
        digits.map_or(Self::Marks(puzzle), Self::Digits)
    }
}

/// Whether the engine can take a puzzle. It cannot keep a limit on nodes, since the guesses that a
/// puzzle takes depend on its company.
#[inline]
pub(in crate::puzzles::sudoku) fn suits(shape: Shape, limits: &Limits) -> bool {
    shape == Shape::CLASSIC && limits.max_nodes.is_none()
}

/// What has been found of one puzzle.
#[derive(Clone)]
pub(in crate::puzzles::sudoku) struct Tally {
    /// The first solution met, if there was one.
    pub(in crate::puzzles::sudoku) solution: Classic,
    /// Never more than were asked for.
    pub(in crate::puzzles::sudoku) solutions: u64,
    guesses: u64,
    /// Whether its states are still wanted.
    is_open: bool,
}

impl Tally {
    const NOTHING: Self = Self { solution: [0; CELLS], solutions: 0, guesses: 0, is_open: true };

    /// Whether a puzzle in company was given up before its count was known.
    #[inline]
    pub(in crate::puzzles::sudoku) fn ran_away(&self) -> bool {
        self.guesses > MOST_SHARED_GUESSES
    }
}

/// The engine, with the memory that one batch leaves for the next.
pub(in crate::puzzles::sudoku) struct Sliced {
    pub(in crate::puzzles::sudoku) level: Level,
    stack: Stack,
    /// The results of the last batch; none if it was interrupted or refused memory.
    pub(in crate::puzzles::sudoku) tallies: Vec<Tally>,
}

impl Default for Sliced {
    fn default() -> Self {
        Self { level: Level::new(), stack: Stack::default(), tallies: Vec::new() }
    }
}

impl Sliced {
    /// Counts up to `most_solutions` for each of `puzzles`. Each start names its puzzle, and a
    /// puzzle may have several starts, or none.
    pub(in crate::puzzles::sudoku) fn count_together<'a>(
        &mut self,
        puzzles: usize,
        mut starts: impl Iterator<Item = (usize, Start<'a>)>,
        most_solutions: u64,
        limits: &Limits,
    ) {
        self.tallies.clear();
        self.tallies.resize(puzzles, Tally::NOTHING);
        // A time limit is for each puzzle, and the limit on guesses keeps each well within it.
        let untimed = Limits { timeout: None, ..limits.clone() };
        let ledger = Ledger {
            tallies: &mut self.tallies,
            most_solutions,
            most_guesses: MOST_SHARED_GUESSES,
        };
        if run(self.level, &mut starts, &mut self.stack, ledger, &mut untimed.meter()).is_err() {
            self.tallies.clear();
        }
    }

    /// Counts up to `most_solutions` of one puzzle, however long it takes, or until `meter` stops it.
    pub(in crate::puzzles::sudoku) fn count_alone(
        &mut self,
        puzzle: &Sudoku,
        most_solutions: u64,
        meter: &mut Meter,
    ) -> (u64, Result<(), Limit>) {
        let mut tallies = [Tally::NOTHING];
        let ledger = Ledger { tallies: &mut tallies, most_solutions, most_guesses: u64::MAX };
        let end = run(
            self.level,
            &mut std::iter::once((0, Start::of(puzzle))),
            &mut self.stack,
            ledger,
            meter,
        );
        (tallies[0].solutions, end)
    }
}

fn run(
    level: Level,
    starts: &mut dyn Iterator<Item = (usize, Start)>,
    stack: &mut Stack,
    ledger: Ledger,
    meter: &mut Meter,
) -> Result<(), Limit> {
    stack.begin(meter)?;
    dispatch!(level, simd => rounds::run(simd, starts, stack, ledger, meter))
}

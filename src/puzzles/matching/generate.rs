//! Random full boards, and *stable* ones: nothing pops yet, and at least one swap would.
//!
//! A stable board is filled cell by cell, each with a color that pops nothing there. Only the
//! cells above and to the left exist by then, so of three colors one always fits.

use std::ops::ControlFlow;

use rand::{Rng, RngExt};

use super::board::{Board, Cell, LONGEST_SIDE};
use super::engines::prefilter::find_swaps;
use super::rules::Rules;
use super::swaps::for_each_swap;
use crate::search::{Limit, Limits, Meter};
use crate::size::Size;

/// The largest `min` for a stable board. Filling one cell takes up to that many steps.
const LARGEST_STABLE_MIN: usize = 64;

/// The chance, in percent, that a cell copies the one above it, by attempt. The first attempts
/// are fair. The later ones build the long runs without which a large `min` leaves no move.
const COPY_CHANCES: [u32; 8] = [0, 0, 0, 0, 40, 70, 90, 98];

/// Small boards get more attempts, up to about this many cells in all.
const CELLS_TO_TRY: usize = 1 << 16;

/// What to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// The size of a board.
    pub size: Size,
    /// The number of colors.
    pub colors: usize,
    /// The rules under which the board must be stable, if it must.
    pub stable: Option<Rules>,
}

/// Why there is no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// A side is 0, or too long.
    #[error("each side of a board must be 1 to {LONGEST_SIDE} cells")]
    Size,
    /// There is no color, or there are too many.
    #[error("a board needs 1 to {} colors", Cell::MOST_COLORS)]
    Colors,
    /// Every board, or none, would pop.
    #[error("a stable board needs two colors or more, and a minimum of 2 to {LARGEST_STABLE_MIN}")]
    Unstable,
    /// Every attempt gave a board without a move.
    #[error("found no stable board with a move: try a larger board or fewer colors")]
    NoMove,
    /// It was stopped.
    #[error(transparent)]
    Stopped(#[from] Limit),
}

impl Recipe {
    /// Whether it asks for anything that no board can be.
    pub fn validate(&self) -> Result<(), GenerateError> {
        let is_unstable =
            |rules: Rules| self.colors < 2 || !(2..=LARGEST_STABLE_MIN).contains(&rules.min);
        if ![self.size.width, self.size.height].iter().all(|side| (1..=LONGEST_SIDE).contains(side))
        {
            Err(GenerateError::Size)
        } else if !(1..=Cell::MOST_COLORS).contains(&self.colors) {
            Err(GenerateError::Colors)
        } else if self.stable.is_some_and(is_unstable) {
            Err(GenerateError::Unstable)
        } else {
            Ok(())
        }
    }

    /// One board. The same state of `rng` gives the same board on every machine.
    pub fn generate(&self, rng: &mut impl Rng, limits: &Limits) -> Result<Board, GenerateError> {
        self.validate()?;
        let Some(rules) = self.stable else { return Ok(self.random(rng)) };
        let mut meter = limits.meter();
        let attempts = (CELLS_TO_TRY / (self.size.cells())).max(COPY_CHANCES.len());
        for copy_chance in COPY_CHANCES.into_iter().cycle().take(attempts) {
            let (board, mut has_move) = (self.at_rest(rules, copy_chance, rng, &mut meter)?, false);
            for_each_swap(&board, rules, find_swaps, &mut meter, |_, _| {
                has_move = true;
                Ok(ControlFlow::Break(()))
            })?;
            if has_move {
                return Ok(board);
            }
        }
        Err(GenerateError::NoMove)
    }

    fn random(&self, rng: &mut impl Rng) -> Board {
        let mut board = Board::empty(self.size.width, self.size.height);
        for x in 0..self.size.width {
            board.column_mut(x).fill_with(|| self.pick(rng));
        }
        board
    }

    #[inline(always)]
    fn pick(&self, rng: &mut impl Rng) -> Cell {
        Cell::colored(rng.random_range(0..self.colors as u32) as usize)
    }

    /// A full board on which nothing pops.
    fn at_rest(
        &self,
        rules: Rules,
        copy_chance: u32,
        rng: &mut impl Rng,
        meter: &mut Meter,
    ) -> Result<Board, Limit> {
        let (mut board, mut scratch) =
            (Board::empty(self.size.width, self.size.height), Vec::new());
        let mut refused = Vec::new();
        for x in 0..self.size.width {
            if x % 16 == 15 {
                meter.poll()?;
            }
            let is_filled = (0..self.size.height).all(|y| {
                let place = board.place((x, y));
                let copies = copy_chance > 0 && y > 0 && rng.random_ratio(copy_chance, 100);
                let mut piece = if copies { board[place - 1] } else { self.pick(rng) };
                refused.clear();
                loop {
                    board[place] = piece;
                    if !rules.pops_at(&mut board, place, &mut scratch) {
                        return true;
                    }
                    refused.push(piece);
                    if refused.len() == self.colors {
                        return false;
                    }
                    while refused.contains(&piece) {
                        piece = self.pick(rng);
                    }
                }
            });
            // Two colors can both be refused. The opposite of the last column joins nothing in it.
            if !is_filled {
                for y in 0..self.size.height {
                    board[(x, y)] =
                        Cell::colored(usize::from(board[(x - 1, y)] == Cell::colored(0)));
                }
            }
        }
        Ok(board)
    }
}

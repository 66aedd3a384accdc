//! Whether a grid keeps the rules. Nothing here relies on a solver.

use std::fmt;

use super::bits::digit_bit;
use super::grid::CLASSIC_CELLS;
use super::{Grid, Position, Shape, Sudoku, Unit};
use crate::scene::Label;

/// One digit twice in a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    /// The digit, as the puzzle writes it.
    pub digit: Label,
    /// The unit.
    pub unit: Unit,
    /// The two cells, in reading order.
    pub cells: [Position; 2],
}

impl fmt::Display for Clash {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { digit, unit, cells: [first, second] } = self;
        write!(formatter, "{unit} has {digit} twice: at {first} and at {second}")
    }
}

/// The first rule that an answer breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Violation {
    /// It is not a grid of the puzzle's size and digits.
    #[error("the answer is not a {0}x{0} grid")]
    Size(usize),
    /// A cell has no digit.
    #[error("{0} is empty")]
    Empty(Position),
    /// A given was changed.
    #[error("{at} is given as {given}, but the answer has {found}")]
    Given {
        /// The cell.
        at: Position,
        /// The puzzle's digit.
        given: Label,
        /// The answer's digit.
        found: Label,
    },
    /// A digit is not among its cell's pencil marks.
    #[error("{at} has {found}, which its pencil marks rule out")]
    Marks {
        /// The cell.
        at: Position,
        /// The answer's digit.
        found: Label,
    },
    /// A unit holds a digit twice.
    #[error("{0}")]
    Clash(Clash),
}

impl Sudoku {
    /// The first two givens that contradict each other, if any do.
    pub fn clash(&self) -> Option<Clash> {
        self.clash_in(&self.givens)
    }

    /// Checks that `answer` solves this puzzle. Any solution does.
    pub fn verify(&self, answer: &Grid) -> Result<(), Violation> {
        if self.shape == Shape::CLASSIC
            && self.marks.is_none()
            && answer.as_classic().is_some_and(is_complete)
            && answer.extends(&self.givens)
        {
            return Ok(());
        }
        let side = self.shape.side();
        if answer.len() != self.givens.len()
            || answer.iter().any(|&digit| usize::from(digit) > side)
        {
            return Err(Violation::Size(side));
        }
        for (cell, (&digit, &given)) in answer.iter().zip(self.givens.iter()).enumerate() {
            if self.allowed(cell) & digit_bit(digit) == 0 {
                let (at, found) = (self.shape.position(cell), self.alphabet.label(digit));
                return Err(match (digit, given) {
                    (0, _) => Violation::Empty(at),
                    (_, 0) => Violation::Marks { at, found },
                    _ => Violation::Given { at, given: self.alphabet.label(given), found },
                });
            }
        }
        self.clash_in(answer).map_or(Ok(()), |clash| Err(Violation::Clash(clash)))
    }

    fn clash_in(&self, grid: &Grid) -> Option<Clash> {
        self.shape.geometry().units.iter().enumerate().find_map(|(unit, cells)| {
            let mut held = 0;
            let second = *cells.iter().find(|&&cell| {
                let bit = digit_bit(grid[cell]);
                held ^= bit;
                bit & !held != 0
            })?;
            let first = *cells.iter().find(|&&cell| grid[cell] == grid[second])?;
            Some(Clash {
                digit: self.alphabet.label(grid[second]),
                unit: self.shape.unit(unit),
                cells: [first, second].map(|cell| self.shape.position(cell)),
            })
        })
    }
}

/// Whether every unit of a 9x9 grid holds all nine digits: the common case, without tables.
fn is_complete(grid: &[u8; CLASSIC_CELLS]) -> bool {
    const BITS: [u16; 256] = {
        let mut bits = [0; 256];
        let mut digit = 1;
        while digit <= 9 {
            bits[digit] = 1 << (digit - 1);
            digit += 1;
        }
        bits
    };
    let (mut in_all_units, mut columns) = (0x1ff, [0; 9]);
    for band in grid.as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let mut in_row = 0;
            for stack in 0..3 {
                let mut triad = 0;
                for column in 3 * stack..3 * stack + 3 {
                    triad |= BITS[usize::from(row[column])];
                    columns[column] |= BITS[usize::from(row[column])];
                }
                in_row |= triad;
                boxes[stack] |= triad;
            }
            in_all_units &= in_row;
        }
        in_all_units &= boxes[0] & boxes[1] & boxes[2];
    }
    columns.iter().fold(in_all_units, |all, column| all & column) == 0x1ff
}

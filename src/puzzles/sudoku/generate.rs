//! Random puzzles with exactly one solution.
//!
//! Clues are taken from a random full grid in a random order, and one is put back if the puzzle has
//! a solution with another digit in its cell. A clue that is needed stays needed as others go, so
//! one pass gives a minimal puzzle. With a symmetry, the cells that it maps onto each other (an
//! *orbit*) go together.
//!
//! Many puzzles are dug side by side, so that the sliced engine can make their tests together.
//! Each draws on its own random numbers, and a test has only one right answer, so no puzzle depends
//! on its company.

use std::ops::ControlFlow;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use schemars::JsonSchema;
use serde::Serialize;

use super::answer::{PuzzleFields, Symbols};
use super::bits::digit_bit;
use super::engines::sliced::{self, Sliced, Start};
use super::fill::random_grid;
use super::rate::rate;
use super::solutions::Lister;
use super::{Difficulty, Grid, Shape, Sudoku};
use crate::random::Random;
use crate::search::{Failure, Limit, Limits};

/// Above this side, proving a clue needed can take hours, so a clue whose test is slow just stays.
const MOST_MINIMAL_SIDE: usize = 16;
const NODES_OF_A_SLOW_TEST: u64 = 400;

/// The puzzles to try for one of a given difficulty: far more than the rarest kind needs.
const MOST_ATTEMPTS: usize = 20_000;
const MOST_LARGE_ATTEMPTS: usize = 200;

/// Enough puzzles to fill the lanes of the sliced engine.
const GOOD_COMPANY: usize = 512;

/// The pattern that a puzzle's clues make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Symmetry {
    /// No pattern.
    #[default]
    None,
    /// The same after half a turn, as in most newspapers.
    #[cfg_attr(feature = "cli", value(aliases = ["rotational", "rotate", "central", "180"]))]
    Rotate180,
    /// The same after a quarter turn.
    #[cfg_attr(feature = "cli", value(alias = "90"))]
    Rotate90,
    /// The same with left and right exchanged.
    Mirror,
    /// The same with top and bottom exchanged.
    Flip,
    /// The same with rows and columns exchanged.
    Diagonal,
}

impl Symmetry {
    fn orbits(self, side: usize) -> Vec<Vec<usize>> {
        let image = |cell: usize| {
            let (row, column, last) = (cell / side, cell % side, side - 1);
            let (row, column) = match self {
                Self::None => (row, column),
                Self::Rotate180 => (last - row, last - column),
                Self::Rotate90 => (column, last - row),
                Self::Mirror => (row, last - column),
                Self::Flip => (last - row, column),
                Self::Diagonal => (column, row),
            };
            row * side + column
        };
        let orbit = |first| {
            std::iter::successors(Some(first), |&cell| {
                Some(image(cell)).filter(|&next| next != first)
            })
            .collect()
        };
        (0..side * side)
            .map(orbit)
            .filter(|orbit: &Vec<_>| orbit.iter().min() == orbit.first())
            .collect()
    }
}

/// Why no puzzle was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// Puzzles of this kind are very rare, or do not exist.
    #[error("none of {attempts} random {side}x{side} puzzles was {}", difficulty.name())]
    NotFound {
        /// The puzzles tried.
        attempts: usize,
        /// Their side.
        side: usize,
        /// The difficulty that none had.
        difficulty: Difficulty,
    },
    /// A limit stopped the work.
    #[error(transparent)]
    Stopped(#[from] Limit),
}

/// A puzzle that has been made.
#[derive(Clone, Debug)]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Sudoku,
    /// Its only solution.
    pub solution: Grid,
    /// Whether every clue, or every orbit of a symmetry, is proved to be needed.
    pub minimal: bool,
}

/// The fields of a generated Sudoku.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "GeneratedSudoku")]
pub struct GeneratedFields<'a> {
    #[serde(flatten)]
    puzzle: PuzzleFields<'a>,
    /// The only solution.
    solution: Symbols<'a>,
    /// The number of givens.
    clues: usize,
    /// What it takes to solve.
    difficulty: Option<Difficulty>,
    /// Whether every clue, or every orbit of the symmetry, is proved to be needed.
    minimal: bool,
}

impl Generated {
    /// The fields of its JSON record.
    pub fn fields(&self) -> GeneratedFields<'_> {
        GeneratedFields {
            puzzle: PuzzleFields::new(&self.puzzle),
            solution: Symbols(self.puzzle.alphabet, &self.solution),
            clues: self.puzzle.givens.filled(),
            difficulty: self.puzzle.difficulty(),
            minimal: self.minimal,
        }
    }
}

/// A puzzle being dug.
struct Dig {
    made: Generated,
    /// The orbits left to try, the next one last.
    untried: Vec<u16>,
}

/// Makes puzzles of one kind.
///
/// ```
/// use solver::random::generator;
/// use solver::search::Limits;
/// use solver::sudoku::{Difficulty, Generator, Shape, Symmetry};
///
/// let maker = Generator::new(Shape::CLASSIC, Symmetry::Rotate180, Some(Difficulty::Easy));
/// let made = maker.generate((0..3).map(|index| generator(7, index)), &Limits::default())?;
/// assert!(made.iter().all(|made| made.puzzle.difficulty() == Some(Difficulty::Easy)));
/// # Ok::<(), solver::sudoku::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    shape: Shape,
    orbits: Vec<Vec<usize>>,
    difficulty: Option<Difficulty>,
}

impl Generator {
    /// A generator of puzzles with this symmetry, and of this difficulty or any.
    pub fn new(shape: Shape, symmetry: Symmetry, difficulty: Option<Difficulty>) -> Self {
        Self { shape, orbits: symmetry.orbits(shape.side()), difficulty }
    }

    /// One puzzle from each of `randoms`. It is fastest with many hundreds at a time.
    pub fn generate(
        &self,
        randoms: impl Iterator<Item = Random>,
        limits: &Limits,
    ) -> Result<Vec<Generated>, GenerateError> {
        let mut orders: Vec<_> = randoms.map(|random| (random, None)).collect();
        let side = self.shape.side();
        let most_attempts = if side > 9 { MOST_LARGE_ATTEMPTS } else { MOST_ATTEMPTS };
        let mut attempts = 0;
        loop {
            let mut open: Vec<_> = orders.iter_mut().filter(|(_, made)| made.is_none()).collect();
            if open.is_empty() {
                return Ok(orders.into_iter().filter_map(|(_, made)| made).collect());
            }
            if let Some(difficulty) = self.difficulty.filter(|_| attempts == most_attempts) {
                return Err(GenerateError::NotFound { attempts, side, difficulty });
            }
            // The last few orders make several attempts at once, and keep the first that suits.
            let spare =
                if sliced::suits(self.shape, limits) { GOOD_COMPANY / open.len() } else { 0 };
            let each = spare.min(8 * attempts).clamp(1, most_attempts - attempts);
            let mut digs = Vec::with_capacity(each * open.len());
            for (random, _) in &mut open {
                digs.extend((0..each).map(|_| self.begin(Random::from_rng(random))));
            }
            self.dig_out(&mut digs, limits)?;
            for ((_, made), digs) in open.into_iter().zip(digs.chunks(each)) {
                *made =
                    digs.iter().map(|dig| &dig.made).find(|made| self.suits(&made.puzzle)).cloned();
            }
            attempts += each;
        }
    }

    fn suits(&self, puzzle: &Sudoku) -> bool {
        self.difficulty.is_none_or(|wanted| rate(puzzle, wanted).ok() == Some(wanted))
    }

    /// Tries every orbit of every dig.
    fn dig_out(&self, digs: &mut [Dig], limits: &Limits) -> Result<(), Limit> {
        let (mut sliced, mut lister) = (Sliced::default(), Lister::default());
        // The digs go on side by side, so they share their time.
        let timeout = limits.timeout.map(|each| each.saturating_mul(digs.len() as u32));
        let shared = Limits { timeout, ..limits.clone() };
        let mut clock = shared.meter();
        loop {
            clock.poll()?;
            let mut testing = Vec::with_capacity(digs.len());
            for dig in digs.iter_mut() {
                if self.advance(dig) {
                    testing.push(dig);
                }
            }
            if testing.is_empty() {
                return Ok(());
            }
            if sliced::suits(self.shape, limits) {
                self.test_together(&testing, &mut sliced, limits);
            }
            for (index, dig) in testing.into_iter().enumerate() {
                let is_needed = match sliced.tallies.get(index).filter(|tally| !tally.ran_away()) {
                    Some(tally) => tally.solutions > 0,
                    None => self.test_alone(dig, &mut lister, limits)?,
                };
                self.conclude(dig, is_needed);
            }
        }
    }

    fn begin(&self, mut random: Random) -> Dig {
        let solution = random_grid(self.shape, &mut random);
        let mut untried: Vec<_> = (0..self.orbits.len() as u16).collect();
        untried.shuffle(&mut random);
        let made =
            Generated { puzzle: Sudoku::of(self.shape, solution.clone()), solution, minimal: true };
        Dig { made, untried }
    }

    /// The cells on trial.
    fn orbit(&self, dig: &Dig) -> &[usize] {
        dig.untried.last().map_or(&[], |&orbit| &self.orbits[usize::from(orbit)])
    }

    /// Empties orbits until one needs a search to judge it. Returns false if the puzzle is done.
    fn advance(&self, dig: &mut Dig) -> bool {
        while !dig.untried.is_empty() {
            let orbit = self.orbit(dig);
            orbit.iter().for_each(|&cell| dig.made.puzzle.givens[cell] = 0);
            if orbit.iter().all(|&cell| is_naked_single(&dig.made.puzzle, cell)) {
                self.conclude(dig, false);
            } else if let Some(ceiling) = self.ceiling() {
                // Techniques that fill the grid also prove its solution unique.
                let is_too_hard =
                    !rate(&dig.made.puzzle, ceiling).is_ok_and(|needed| needed <= ceiling);
                dig.made.minimal &= !is_too_hard;
                self.conclude(dig, is_too_hard);
            } else {
                return true;
            }
        }
        false
    }

    /// Large minimal puzzles nearly all take guessing, so easier ones must keep more clues.
    fn ceiling(&self) -> Option<Difficulty> {
        self.difficulty
            .filter(|&difficulty| self.shape.side() > 9 && difficulty < Difficulty::Expert)
    }

    /// Ends the trial of an orbit.
    fn conclude(&self, dig: &mut Dig, is_needed: bool) {
        if is_needed {
            self.orbit(dig)
                .iter()
                .for_each(|&cell| dig.made.puzzle.givens[cell] = dig.made.solution[cell]);
        }
        dig.untried.pop();
    }

    /// Looks, for each dig, for a solution that differs in the orbit on trial.
    fn test_together(&self, digs: &[&mut Dig], sliced: &mut Sliced, limits: &Limits) {
        let mut trials = Vec::with_capacity(digs.len());
        for (owner, dig) in digs.iter().enumerate() {
            let Some(&givens) = dig.made.puzzle.givens.as_classic() else { continue };
            for &cell in self.orbit(dig) {
                let mut digits = givens;
                digits[cell] = sliced::ANY_BUT | dig.made.solution[cell];
                trials.push((owner, digits));
            }
        }
        let starts = trials.iter().map(|(owner, digits)| (*owner, Start::Digits(digits)));
        sliced.count_together(digs.len(), starts, 1, limits);
    }

    /// Whether the orbit on trial is needed, or must be taken to be.
    fn test_alone(
        &self,
        dig: &mut Dig,
        lister: &mut Lister,
        limits: &Limits,
    ) -> Result<bool, Limit> {
        let is_bounded = self.shape.side() > MOST_MINIMAL_SIDE
            && limits.max_nodes.is_none_or(|most| most > NODES_OF_A_SLOW_TEST);
        let bounded = is_bounded.then(|| limits.with_at_most(NODES_OF_A_SLOW_TEST));
        for &cell in self.orbit(dig) {
            let mut marks = vec![self.shape.all_digits(); self.shape.cells()];
            marks[cell] &= !digit_bit(dig.made.solution[cell]);
            let trial = Sudoku { marks: Some(marks.into()), ..dig.made.puzzle.clone() };
            match lister
                .list(&trial, false, bounded.as_ref().unwrap_or(limits), |_| ControlFlow::Break(()))
                .end
            {
                Some(Failure::Exhausted) => continue,
                Some(Failure::Stopped(Limit::Nodes)) if is_bounded => dig.made.minimal = false,
                Some(Failure::Stopped(limit)) => return Err(limit),
                None => {}
            }
            return Ok(true);
        }
        Ok(false)
    }
}

/// Whether the givens round a blank leave it just one digit.
fn is_naked_single(puzzle: &Sudoku, cell: usize) -> bool {
    let (geometry, givens) = (puzzle.shape.geometry(), &*puzzle.givens);
    let mut held = 0;
    for unit in geometry.sites[cell].units {
        held = geometry.units[usize::from(unit)]
            .iter()
            .fold(held, |held, &peer| held | digit_bit(givens[peer]));
    }
    (puzzle.shape.all_digits() & !held).is_power_of_two()
}

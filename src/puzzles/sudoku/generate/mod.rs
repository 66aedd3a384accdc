//! Random puzzles with exactly one solution: [fill] a grid, [dig] holes in it, and try again until
//! the puzzle has the difficulty that is wanted.

mod dig;
pub(super) mod fill;
mod record;
mod symmetry;

use rand::SeedableRng;

use dig::Digger;
pub use record::{Generated, GeneratedFields};
pub use symmetry::Symmetry;

use super::engines::sliced;
use super::rate::rate;
use super::{Difficulty, Shape, Sudoku};
use crate::random::Random;
use crate::search::{Limit, Limits};

/// The puzzles to try for one of a given difficulty: far more than the rarest kind needs.
const MOST_ATTEMPTS: usize = 20_000;
const MOST_LARGE_ATTEMPTS: usize = 200;

/// Enough puzzles to fill the lanes of the sliced engine.
const FULL_BATCH: usize = 512;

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
pub struct Generator(Digger);

impl Generator {
    /// A generator of puzzles with this symmetry, and of this difficulty or any.
    pub fn new(shape: Shape, symmetry: Symmetry, difficulty: Option<Difficulty>) -> Self {
        Self(Digger { shape, orbits: symmetry.orbits(shape.side()), difficulty })
    }

    /// One puzzle from each of `randoms`. It is fastest with many hundreds at a time.
    pub fn generate(
        &self,
        randoms: impl Iterator<Item = Random>,
        limits: &Limits,
    ) -> Result<Vec<Generated>, GenerateError> {
        let mut orders: Vec<_> = randoms.map(|random| (random, None)).collect();
        let side = self.0.shape.side();
        let most_attempts = if side > 9 { MOST_LARGE_ATTEMPTS } else { MOST_ATTEMPTS };
        let mut attempts = 0;
        loop {
            let mut open: Vec<_> = orders.iter_mut().filter(|(_, made)| made.is_none()).collect();
            if open.is_empty() {
                return Ok(orders.into_iter().filter_map(|(_, made)| made).collect());
            }
            if let Some(difficulty) = self.0.difficulty.filter(|_| attempts == most_attempts) {
                return Err(GenerateError::NotFound { attempts, side, difficulty });
            }
            // The last few orders make several attempts at once, and keep the first that suits.
            let spare =
                if sliced::suits(self.0.shape, limits) { FULL_BATCH / open.len() } else { 0 };
            let each = spare.min(8 * attempts).clamp(1, most_attempts - attempts);
            let mut digs = Vec::with_capacity(each * open.len());
            for (random, _) in &mut open {
                digs.extend((0..each).map(|_| self.0.begin(Random::from_rng(random))));
            }
            self.0.dig_out(&mut digs, limits)?;
            for ((_, made), digs) in open.into_iter().zip(digs.chunks(each)) {
                *made =
                    digs.iter().map(|dig| &dig.made).find(|made| self.suits(&made.puzzle)).cloned();
            }
            attempts += each;
        }
    }

    fn suits(&self, puzzle: &Sudoku) -> bool {
        self.0.difficulty.is_none_or(|wanted| rate(puzzle, wanted).ok() == Some(wanted))
    }
}

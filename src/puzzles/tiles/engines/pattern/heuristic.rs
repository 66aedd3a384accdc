//! A database as a heuristic for the shared searches.

use super::database::Database;
use crate::direction::Direction;
use crate::search::{Cost, Heuristic};
use crate::tiles::scramble::Scramble;
use crate::tiles::{Encoding, Sliding};

/// The sum of exact distances for disjoint groups of tiles. [`Solver::patterns`] makes one.
///
/// [`Solver::patterns`]: crate::tiles::Solver::patterns
#[derive(Clone, Debug)]
pub struct Patterns<'a> {
    pub(crate) database: &'a Database,
    /// The home of each tile.
    pub(crate) homes: Vec<u16>,
}

impl Patterns<'_> {
    #[inline(always)]
    fn home_at(&self, state: &impl Encoding, cell: usize) -> u16 {
        self.homes[usize::from(state.tile(cell))]
    }
}

impl<E: Encoding> Heuristic<Sliding<E>> for Patterns<'_> {
    fn estimate(&self, state: &E) -> Cost {
        let homes = (0..self.homes.len()).map(|cell| self.home_at(state, cell)).collect();
        let scramble = Scramble { grid: self.database.grid, homes, blank: state.blank() };
        self.database.position(&scramble).estimates[0] as Cost
    }

    #[inline]
    fn update(&self, parent: &E, estimate: Cost, _step: Direction, state: &E) -> Cost {
        let home_at = |cell| self.home_at(parent, cell);
        estimate.wrapping_add_signed(
            self.database.change(home_at, parent.blank(), state.blank()).into(),
        )
    }

    fn table_bytes(&self) -> usize {
        self.database.bytes
    }
}

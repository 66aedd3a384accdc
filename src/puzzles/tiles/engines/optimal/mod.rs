//! Shortest solutions for boards of up to 25 cells: IDA\* on pattern databases.
//!
//! | File | Job |
//! |---|---|
//! | `shelf` | Chooses tables to match the work |
//! | `rounds` | Raises the bound, and splits a round across threads |
//! | `sweep` | Expands nodes, in batches that hide the latency of memory |
//! | `pruning` | Skips move sequences that have a twin |

mod pruning;
mod rounds;
mod shelf;
mod sweep;
#[cfg(test)]
mod tests;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use fearless_simd::{Level, dispatch};

use self::rounds::Rounds;
use self::shelf::Shelf;
use crate::direction::Direction;
use crate::search::{Limit, Meter};
use crate::threads::ThreadBudget;
use crate::tiles::engines::pattern::{Cache, Database, MOST_CELLS, Means, Store};
use crate::tiles::grid::Scramble;

/// Roughly the nanoseconds that an expansion takes.
const PRICE_OF_NODE: u64 = 40;

/// A round is expected to grow as the last one did, but by no more than this factor.
const MOST_GROWTH: u64 = 6;

/// Tables are bought this much sooner than they pay, since later boards and runs use them too.
const OPTIMISM: u64 = 2;

/// The longest side of a board with tables.
const LONGEST_SIDE: usize = MOST_CELLS / 2;

/// The shelves of one grid, by the blank's home.
type ShelvesByHome = Box<[OnceLock<Shelf>]>;

/// How a solution was found.
pub(in crate::puzzles::tiles) enum Found {
    /// In a table of best moves.
    LookedUp(Vec<Direction>),
    Searched(Vec<Direction>),
    /// It was not: no table fits the limits.
    NoTable,
}

/// The tables of a run, which all its threads share.
#[derive(Debug)]
pub(in crate::puzzles::tiles) struct Tables {
    pub(in crate::puzzles::tiles) cache: Option<Cache>,
    level: Level,
    store: Mutex<Store>,
    /// By width and height. They are found without a lock, since every board asks.
    shelves: Box<[[OnceLock<ShelvesByHome>; LONGEST_SIDE + 1]; LONGEST_SIDE + 1]>,
}

impl Tables {
    pub(in crate::puzzles::tiles) fn new(cache: Option<Cache>) -> Self {
        let (store, shelves) = Default::default();
        Self { cache, level: Level::new(), store, shelves }
    }

    #[inline]
    fn shelf(&self, scramble: &Scramble) -> &Shelf {
        let (grid, home) = (scramble.grid, scramble.blank_home());
        let unused = || (0..grid.cells()).map(|_| OnceLock::new()).collect();
        self.shelves[grid.width][grid.height].get_or_init(unused)[home]
            .get_or_init(|| Shelf::new(grid, home))
    }

    fn means<'a>(&'a self, meter: &Meter<'a>) -> Means<'a> {
        let threads = match meter.limits().max_nodes {
            // Threads that race would make the count of nodes differ from run to run.
            Some(_) => ThreadBudget::serial(),
            None => meter.limits().thread_budget(),
        };
        Means { cache: self.cache.as_ref(), threads, level: self.level }
    }

    /// The database of the `pdb` heuristic.
    pub(in crate::puzzles::tiles) fn standard(
        &self,
        scramble: &Scramble,
        meter: &mut Meter,
    ) -> Result<&Database, Limit> {
        self.shelf(scramble).standard(&self.store, self.means(meter), meter)
    }

    /// Gets the largest database that fits the limits, and says whether it is the largest of all.
    pub(in crate::puzzles::tiles) fn stock(
        &self,
        scramble: &Scramble,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        self.shelf(scramble).stock(&self.store, self.means(meter), meter)
    }

    /// The nanoseconds that are worth spending on a search without tables, before getting any.
    #[inline]
    pub(in crate::puzzles::tiles) fn grace(&self, scramble: &Scramble, meter: &Meter) -> u64 {
        let shelf = self.shelf(scramble);
        if is_repeatable(scramble, meter) {
            shelf.least_price(None)
        } else if shelf.has_database() {
            0
        } else {
            shelf.least_price(self.cache.as_ref()).saturating_sub(shelf.spent.load(Relaxed))
        }
    }

    /// Counts such a search towards the price of tables.
    pub(in crate::puzzles::tiles) fn note_spent(&self, scramble: &Scramble, nanoseconds: u64) {
        self.shelf(scramble).spent.fetch_add(nanoseconds, Relaxed);
    }

    /// Finds a shortest solution, given that none is shorter than `bound`, which it raises.
    pub(in crate::puzzles::tiles) fn solve(
        &self,
        scramble: &Scramble,
        bound: &mut usize,
        meter: &mut Meter,
    ) -> Result<Found, Limit> {
        let (shelf, means, repeatable) =
            (self.shelf(scramble), self.means(meter), is_repeatable(scramble, meter));
        let mut current: Option<Rounds> = None;
        let (mut last_round, mut next_round) = (0, 0);
        loop {
            let spent = if repeatable {
                meter.expanded() * PRICE_OF_NODE
            } else {
                shelf.spent.load(Relaxed)
            };
            let credit = OPTIMISM * (spent + next_round * PRICE_OF_NODE);
            let Some(database) = shelf.buy(credit, repeatable, &self.store, means, meter)? else {
                return Ok(Found::NoTable);
            };
            meter.note_tables(database.bytes);
            if let Some(exact) = &database.exact {
                return Ok(Found::LookedUp(dispatch!(self.level, _simd => exact.solve(scramble))));
            }
            let pruning = shelf.pruning(credit, meter)?;
            current = current.filter(|rounds| rounds.uses(database, pruning));
            let rounds =
                current.get_or_insert_with(|| Rounds::new(scramble, database, pruning, self.level));
            *bound = rounds.estimate().max(*bound);
            rounds.split(last_round, &meter.limits().memory);

            let before = meter.expanded();
            let found = rounds.run(*bound, means.threads, meter);
            let nodes = meter.expanded() - before;
            (last_round, next_round) =
                (nodes, nodes * nodes.div_ceil(last_round.max(1)).min(MOST_GROWTH));
            shelf.spent.fetch_add(last_round * PRICE_OF_NODE, Relaxed);
            match found? {
                Some(moves) => return Ok(Found::Searched(moves)),
                None => *bound += 2,
            }
        }
    }
}

/// Under a limit on nodes, whether a board is solved must not depend on what else has run.
fn is_repeatable(scramble: &Scramble, meter: &Meter) -> bool {
    /// A 3x3 has this many states. No engine here expands so many for up to nine cells.
    const AMPLE_FOR_3X3: u64 = 181_440;
    meter.limits().max_nodes.is_some_and(|most| most < AMPLE_FOR_3X3 || scramble.grid.cells() > 9)
}

//! Every board of a small size, layer by layer: the tables' BFS, on a pattern of all the tiles.

use fearless_simd::Level;

use super::bfs::BitsetBfs;
use super::blocks::{BlockIndex, members};
use super::orders::Orders;
use super::pages::Pages;
use super::symmetry::Symmetry;
use super::table::Pattern;
use crate::bits::ones;
use crate::search::{Limit, Meter};
use crate::size::Size;
use crate::tiles::scramble::Scramble;

/// The next size up, 14 cells, would need 12 GB.
pub(crate) const MOST_EXHAUSTIVE_CELLS: usize = 12;

/// Words between two running counts of a [`BoardsAtDistance`].
const WORDS_IN_RUN: usize = 256;

/// The boards that can reach one goal.
#[derive(Debug)]
pub(crate) struct ExhaustiveBfs {
    grid: Size,
    pattern: Pattern,
    turn: Symmetry,
    block_index: BlockIndex,
    orders: Orders,
}

impl ExhaustiveBfs {
    /// The search for a goal with its blank on `blank`; none for a line or a board too large.
    pub(crate) fn new(grid: Size, blank: usize) -> Option<Self> {
        if grid.is_line() || grid.cells() > MOST_EXHAUSTIVE_CELLS {
            return None;
        }
        let homes = ((1 << grid.cells()) - 1) ^ 1 << blank;
        let (pattern, turn) = Pattern { grid, homes, blank }.canonical();
        let block_index = BlockIndex::new(pattern.grid, pattern.tiles());
        Some(Self { grid, pattern, turn, block_index, orders: Orders::new(pattern.tiles()) })
    }

    fn bfs(&self, meter: &Meter) -> Result<BitsetBfs<'_>, Limit> {
        BitsetBfs::new(
            &self.block_index,
            self.pattern.homes,
            self.pattern.blank,
            Level::new(),
            meter,
        )
    }

    fn words(&self) -> usize {
        self.block_index.block_count() * self.orders.words
    }

    /// Pushes the number of boards at each distance from 1 to `most`, or to the furthest.
    pub(crate) fn count(
        &self,
        most: usize,
        depths: &mut Vec<u64>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (mut bfs, threads) = (self.bfs(meter)?, meter.limits().thread_budget());
        meter.note_tables(self.words() * size_of::<u64>());
        let boards = (self.orders.count * self.grid.cells() / 2) as u64;
        let task = meter.limits().monitor.begin_task("counting boards".to_owned(), boards);
        let mut layer = 1;
        for _ in 0..most {
            meter.spend(layer.min(meter.nodes_left().unwrap_or(u64::MAX)))?;
            layer = bfs.advance(None, threads, meter)?;
            if layer == 0 {
                break;
            }
            depths.push(layer);
            task.advance(layer);
        }
        Ok(())
    }

    /// The boards at exactly `distance`, or else the greatest distance that there is.
    pub(crate) fn at_distance(
        self,
        distance: usize,
        meter: &mut Meter,
    ) -> Result<Result<BoardsAtDistance, usize>, Limit> {
        let (mut bfs, threads) = (self.bfs(meter)?, meter.limits().thread_budget());
        let mut marks = Pages::zeroed(self.words(), &meter.limits().memory)?;
        if distance == 0 {
            let goal = self.block_index.block(self.pattern.homes, self.pattern.blank);
            marks.words_mut()[goal * self.orders.words] = 1;
        }
        for layer in 1..=distance {
            if bfs.advance((layer == distance).then(|| marks.words_mut()), threads, meter)? == 0 {
                return Ok(Err(layer - 1));
            }
        }
        drop(bfs);
        let running_counts = marks.words().chunks(WORDS_IN_RUN).scan(0, |total, run| {
            *total += run.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
            Some(*total)
        });
        Ok(Ok(BoardsAtDistance {
            running_counts: running_counts.collect(),
            exhaustive: self,
            marks,
        }))
    }
}

/// The boards at one distance from the goal, numbered from 0.
#[derive(Debug)]
pub(crate) struct BoardsAtDistance {
    exhaustive: ExhaustiveBfs,
    marks: Pages,
    running_counts: Vec<u64>,
}

impl BoardsAtDistance {
    pub(crate) fn count(&self) -> u64 {
        self.running_counts.last().copied().unwrap_or(0)
    }

    pub(crate) fn board(&self, number: u64) -> Scramble {
        let ExhaustiveBfs { grid, pattern, turn, block_index, orders } = &self.exhaustive;
        let bit = self.select(number);
        let block =
            block_index.blocks.iter().flatten().nth(bit / 64 / orders.words).expect("a block");
        let turned_back = turn.origins();

        let tiles: Vec<_> = members(pattern.homes).map(|home| turned_back[home] as u16).collect();
        let mut homes = vec![turned_back[pattern.blank] as u16; grid.cells()];
        for (cell, tile) in members(block.occupied).zip(orders.order(bit % (64 * orders.words))) {
            homes[turned_back[cell]] = tiles[tile];
        }
        Scramble { grid: *grid, homes, blank: turned_back[block.region.trailing_zeros() as usize] }
    }

    /// The position of the set bit with this number.
    fn select(&self, number: u64) -> usize {
        let run = self.running_counts.partition_point(|&total| total <= number);
        let mut skip = number - run.checked_sub(1).map_or(0, |before| self.running_counts[before]);
        for (index, &word) in self.marks.words().iter().enumerate().skip(run * WORDS_IN_RUN) {
            match skip.checked_sub(word.count_ones().into()) {
                Some(rest) => skip = rest,
                None => return index * 64 + ones(word).nth(skip as usize).expect("it has more"),
            }
        }
        panic!("the layer has no board {number}")
    }
}

//! One pattern's table: the moves that its tiles need to get home, at one bit an entry.
//!
//! A move changes that distance by exactly one, up or down. The two candidates differ in their
//! second-lowest bit, so that bit is all that is stored (Clausecker and Reinefeld, 2019). A search
//! carries the distance along from its start, where it is found by walking down to the goal.

use std::sync::Arc;

use fearless_simd::Level;
use memmap2::Mmap;

use super::bfs::BitsetBfs;
use super::blocks::{BlockIndex, Cells, MOST_CELLS, Masks, members, place_in};
use super::orders::{Orders, Reordering};
use super::pages::Pages;
use super::symmetry::Symmetry;
use crate::search::{Budget, Limit, Meter, Reservation};
use crate::size::Size;
use crate::threads::ThreadBudget;

/// What a table is about. Patterns that are images of each other have one canonical form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Pattern {
    pub(super) grid: Size,
    /// Where the pattern's tiles belong.
    pub(super) homes: Cells,
    /// A cell of the region where the blank belongs.
    pub(super) blank: usize,
}

impl Pattern {
    /// The canonical form, and the motion that leads to it.
    pub(super) fn canonical(self) -> (Self, Symmetry) {
        let region = Masks::new(self.grid).block(self.homes, self.blank).region;
        let images = Symmetry::all(self.grid).map(|symmetry| {
            let image = |set| members(set).map(|cell| 1 << symmetry.apply(cell)).sum::<Cells>();
            let blank = image(region).trailing_zeros() as usize;
            (Self { grid: symmetry.target(), homes: image(self.homes), blank }, symmetry)
        });
        images.min_by_key(|(pattern, _)| *pattern).expect("every grid has a symmetry")
    }

    pub(super) fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }
}

/// The numbering of states that all patterns of one size share.
#[derive(Debug)]
pub(super) struct Index {
    block_index: BlockIndex,
    orders: Orders,
    reordering: Reordering,
    pub(super) bytes: usize,
    _reservation: Reservation,
}

impl Index {
    pub(super) fn new(grid: Size, tiles: usize, budget: &Budget) -> Result<Self, Limit> {
        let orders = Orders::new(tiles);
        let bytes = BlockIndex::bytes(grid, tiles) + Reordering::bytes(orders, grid.width);
        let _reservation = budget.reserve(bytes)?;
        let (block_index, reordering) =
            (BlockIndex::new(grid, tiles), Reordering::new(orders, grid.width));
        Ok(Self { block_index, orders, reordering, bytes, _reservation })
    }

    /// The size of a table.
    pub(super) fn words(&self) -> usize {
        self.block_index.block_count() * self.orders.words
    }
}

/// A state of a pattern but for the blank, and the two lowest bits of its distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C, packed(2))]
pub(crate) struct Cursor {
    /// The occupied cells, with the distance in the two highest bits, where it wraps by itself.
    cells_and_distance: u32,
    slot: u16,
}

const ONE_MOVE: u32 = 1 << 30;

impl Cursor {
    #[inline(always)]
    fn occupied(self) -> Cells {
        self.cells_and_distance % (1 << MOST_CELLS)
    }

    /// Completes a [`Table::slide`] with its entry, and returns the change in distance, 1 or -1.
    #[inline(always)]
    pub(crate) fn settle(&mut self, entry: u64) -> i16 {
        let further = self.cells_and_distance.wrapping_add(ONE_MOVE);
        let is_nearer = ((entry >> (self.slot % 64)) as u32 ^ further >> 31) & 1;
        self.cells_and_distance = further ^ is_nearer << 31;
        1 - 2 * is_nearer as i16
    }
}

/// The distance of every state of a pattern.
#[derive(Debug)]
pub(super) struct Table {
    pub(super) pattern: Pattern,
    pub(super) index: Arc<Index>,
    pub(super) bits: Pages<Mmap>,
}

impl Table {
    pub(super) fn build(
        pattern: Pattern,
        index: Arc<Index>,
        level: Level,
        threads: ThreadBudget,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let Pattern { grid: Size { width, height }, homes, blank } = pattern;
        let mut bits = Pages::zeroed(index.words(), &meter.limits().memory)?;
        let mut bfs = BitsetBfs::new(&index.block_index, homes, blank, level, meter)?;
        let name = format!("building a table of {} tiles for {width}x{height}", pattern.tiles());
        let states = index.block_index.block_count() as u64 * index.orders.count as u64;
        let task = meter.limits().monitor.begin_task(name, states);
        for distance in 1.. {
            match bfs.advance((distance & 2 != 0).then(|| bits.words_mut()), threads, meter)? {
                0 => break,
                found => task.advance(found),
            }
        }
        drop(bfs);
        Ok(Self { pattern, index, bits: bits.freeze()? })
    }

    /// The number of a state, which is the position of its bit.
    #[inline(always)]
    pub(super) fn state(&self, cursor: Cursor, blank: usize) -> usize {
        let block = self.index.block_index.block(cursor.occupied(), blank);
        block * self.index.orders.words * 64 + cursor.slot as usize
    }

    #[inline(always)]
    fn entry(&self, cursor: Cursor, blank: usize) -> &u64 {
        &self.bits.words()[self.state(cursor, blank) / 64]
    }

    /// The cursor for tiles on the cells `occupied`, whose homes `home_of` tells.
    #[inline(always)]
    pub(super) fn locate(
        &self,
        occupied: Cells,
        blank: usize,
        home_of: impl Fn(usize) -> usize,
    ) -> Cursor {
        let slot = self.index.orders.slot(members(occupied).map(home_of), self.pattern.homes);
        self.cursor(occupied, blank, slot as u16)
    }

    #[inline(always)]
    fn cursor(&self, occupied: Cells, blank: usize, slot: u16) -> Cursor {
        let mut cursor = Cursor { cells_and_distance: occupied, slot };
        let low_bit = self.index.block_index.masks.parity(occupied ^ self.pattern.homes) as u32;
        let high_bit = (self.entry(cursor, blank) >> (slot % 64)) as u32 & 1;
        cursor.cells_and_distance |= (2 * high_bit + low_bit) * ONE_MOVE;
        cursor
    }

    /// Slides a tile, and says where the entry of the new state is, without reading it yet.
    #[inline(always)]
    pub(super) fn slide(&self, cursor: Cursor, from: usize, to: usize) -> (Cursor, &u64) {
        let cells_and_distance = cursor.cells_and_distance ^ 1 << from ^ 1 << to;
        let places = (place_in(cursor.cells_and_distance, from), place_in(cells_and_distance, to));
        let slot = self.index.reordering.after(cursor.slot, places.0, places.1);
        let moved = Cursor { cells_and_distance, slot };
        (moved, self.entry(moved, from))
    }

    /// The whole distance, found by walking down to the goal.
    #[inline(always)]
    pub(super) fn distance(&self, mut cursor: Cursor, mut blank: usize) -> i16 {
        let (masks, mut distance) = (self.index.block_index.masks, 0);
        // Only the goal has no neighbour that is nearer.
        'nearer: loop {
            for (from, to) in masks.moves(masks.block(cursor.occupied(), blank)) {
                let (mut next, &entry) = self.slide(cursor, from, to);
                if next.settle(entry) < 0 {
                    (cursor, blank, distance) = (next, from, distance + 1);
                    continue 'nearer;
                }
            }
            return distance;
        }
    }

    /// For every state that has a move towards the goal, the next state times four, plus what
    /// `name` calls the move of a tile between two cells. Any other entry stays as it is.
    #[inline(always)]
    pub(super) fn write_best_moves(&self, best: &mut [u32], name: impl Fn(usize, usize) -> u32) {
        let Index { block_index, orders, .. } = &*self.index;
        for (&block, best) in
            block_index.blocks.iter().flatten().zip(best.chunks_mut(orders.words * 64))
        {
            for (from, to) in block_index.masks.moves(block) {
                let name = name(from, to);
                for (slot, best) in (0..).zip(&mut *best) {
                    let (mut next, &entry) =
                        self.slide(self.cursor(block.occupied, to, slot), from, to);
                    let onward = (self.state(next, from) as u32) << 2 | name;
                    *best = std::hint::select_unpredictable(next.settle(entry) < 0, onward, *best);
                }
            }
        }
    }
}

//! Breadth-first search from the goal over every state of a pattern, at one bit a state.
//!
//! The states of a block are a bit set, so a move is applied to all of them at once. Even blocks
//! lead only to odd ones and back, so a layer reads one half of the bits and writes the other, and
//! threads need no locks. No frontier is kept either: whatever is one move from a state seen
//! before, and was not seen itself, is in the next layer.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use fearless_simd::{Level, dispatch};

use super::blocks::{Block, BlockIndex, Cells, place_in};
use super::orders::{LANES, Orders, Swap};
use super::pages::Pages;
use crate::search::{Limit, Meter};
use crate::threads::{ThreadBudget, lock};

/// A thread takes about this many words at a time.
const WORDS_IN_SHARE: usize = 1 << 15;

/// What the search knows of one block.
#[derive(Debug, Default)]
struct Progress {
    /// A neighbour has grown since this block last looked.
    is_due: AtomicBool,
    /// It grew in the last layer of its parity.
    has_grown: AtomicBool,
    is_full: AtomicBool,
}

/// A search under way, one layer at a time.
pub(super) struct BitsetBfs<'a> {
    block_index: &'a BlockIndex,
    orders: Orders,
    swaps: Vec<Swap>,
    progress: Vec<Progress>,
    seen: Pages,
    /// The parity of the blocks in the last layer.
    parity: usize,
    level: Level,
}

impl<'a> BitsetBfs<'a> {
    /// A search that has seen only the goal: the tiles in order on `homes`.
    pub(super) fn new(
        block_index: &'a BlockIndex,
        homes: Cells,
        blank: usize,
        level: Level,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let orders = Orders::new(homes.count_ones() as usize);
        let words = block_index.block_count().saturating_mul(orders.words);
        let mut seen = Pages::zeroed(words, &meter.limits().memory)?;
        let mut progress = Vec::new();
        progress.resize_with(block_index.block_count(), Progress::default);
        let (masks, goal) = (block_index.masks, block_index.block(homes, blank));
        seen.words_mut()[goal * orders.words] = 1;
        progress[goal].has_grown = true.into();
        for (from, to) in masks.moves(masks.block(homes, blank)) {
            progress[block_index.block(homes ^ 1 << from ^ 1 << to, from)].is_due = true.into();
        }
        let swaps = (0..orders.tiles - 1).map(|place| orders.swap(place)).collect();
        Ok(Self { block_index, orders, swaps, progress, seen, parity: masks.parity(homes), level })
    }

    /// Finds the next layer and returns its size. Its states are also set in `marks`, if given.
    pub(super) fn advance(
        &mut self,
        marks: Option<&mut [u64]>,
        threads: ThreadBudget,
        meter: &mut Meter,
    ) -> Result<u64, Limit> {
        self.parity ^= 1;
        let (words, even_blocks) = (self.orders.words, self.block_index.blocks[0].len());
        let (even, odd) = self.seen.words_mut().split_at_mut(even_blocks * words);
        let ((seen, first), (sources, first_source)) = match self.parity {
            0 => ((even, 0), (odd, even_blocks)),
            _ => ((odd, even_blocks), (even, 0)),
        };
        let (block_index, orders, swaps, progress) =
            (self.block_index, &self.orders, &self.swaps, &self.progress);
        let layer = Layer { block_index, orders: *orders, swaps, progress, sources, first_source };

        let share = WORDS_IN_SHARE.div_ceil(words);
        let mut marks = marks.map(|marks| marks[first * words..].chunks_mut(share * words));
        let blocks = block_index.blocks[self.parity].chunks(share);
        let shares = blocks.zip(seen.chunks_mut(share * words)).enumerate().map(
            |(index, (blocks, seen))| Share {
                first: first + index * share,
                blocks,
                seen,
                marks: marks.as_mut().and_then(Iterator::next),
            },
        );
        let (found, meter, level) = (AtomicU64::new(0), Mutex::new(meter), self.level);
        threads.try_for_each(
            shares,
            || Pages::zeroed(3 * words, &lock(&meter).limits().memory),
            |scratch, share| {
                lock(&meter).poll()?;
                let scratch = scratch.as_mut().map_err(|limit| *limit)?.words_mut();
                let new = match orders.lanes {
                    1 => dispatch!(level, _simd => layer.fill::<1>(share, scratch)),
                    _ => dispatch!(level, _simd => layer.fill::<LANES>(share, scratch)),
                };
                found.fetch_add(new, Relaxed);
                Ok(())
            },
        )?;
        Ok(found.into_inner())
    }
}

/// Consecutive blocks that one thread writes.
struct Share<'a> {
    first: usize,
    blocks: &'a [Block],
    seen: &'a mut [u64],
    marks: Option<&'a mut [u64]>,
}

/// What all threads read while they find a layer.
struct Layer<'a> {
    block_index: &'a BlockIndex,
    orders: Orders,
    swaps: &'a [Swap],
    progress: &'a [Progress],
    /// The seen states of the other parity, from block `first_source` on.
    sources: &'a [u64],
    first_source: usize,
}

impl Layer<'_> {
    /// Adds this layer's states to some blocks, and returns their number.
    #[inline(always)]
    fn fill<const WIDTH: usize>(&self, mut share: Share, scratch: &mut [u64]) -> u64 {
        let words = self.orders.words;
        let (reached, spare) = scratch.split_at_mut(words);
        let mut neighbours = Vec::new();
        let mut found = 0;
        for (index, &block) in share.blocks.iter().enumerate() {
            let progress = &self.progress[share.first + index];
            progress.has_grown.store(false, Relaxed);
            if !progress.is_due.load(Relaxed) || progress.is_full.load(Relaxed) {
                continue;
            }
            progress.is_due.store(false, Relaxed);
            reached.fill(0);
            neighbours.clear();
            for (from, to) in self.block_index.masks.moves(block) {
                let occupied = block.occupied ^ 1 << from ^ 1 << to;
                let neighbour = self.block_index.block(occupied, from);
                neighbours.push(neighbour);
                if self.progress[neighbour].has_grown.load(Relaxed) {
                    // The neighbour's states get here by the opposite move.
                    let source = &self.sources[(neighbour - self.first_source) * words..][..words];
                    let places = (place_in(occupied, to), place_in(block.occupied, from));
                    self.carry::<WIDTH>(source, places, spare, reached);
                }
            }

            let seen = &mut share.seen[index * words..][..words];
            let (mut new, mut total) = (0, 0);
            for (reached, seen) in reached.iter_mut().zip(seen) {
                (*reached, *seen) = (*reached & !*seen, *reached | *seen);
                new += u64::from(reached.count_ones());
                total += u64::from(seen.count_ones());
            }
            if new > 0 {
                found += new;
                progress.has_grown.store(true, Relaxed);
                progress.is_full.store(total == self.orders.count as u64, Relaxed);
                neighbours.iter().for_each(|&next| self.progress[next].is_due.store(true, Relaxed));
                if let Some(marks) = &mut share.marks {
                    unite(&mut marks[index * words..][..words], reached);
                }
            }
        }
        found
    }

    /// Adds to `reached` the orders of `source`, with one tile carried from one place to another.
    #[inline(always)]
    fn carry<const WIDTH: usize>(
        &self,
        source: &[u64],
        (from, to): (usize, usize),
        spare: &mut [u64],
        reached: &mut [u64],
    ) {
        let (mut current, mut next) = spare.split_at_mut(source.len());
        for step in 0..from.abs_diff(to) {
            let swap = &self.swaps[if from < to { from + step } else { from - step - 1 }];
            let orders = if step == 0 { source } else { &*current };
            swap.apply::<WIDTH>(orders.as_chunks().0, next.as_chunks_mut().0);
            std::mem::swap(&mut current, &mut next);
        }
        unite(reached, if from == to { source } else { current });
    }
}

#[inline(always)]
fn unite(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

//! The second half of a table's index: the order in which a pattern's tiles are read.
//!
//! A sideways move keeps the order. A vertical one carries a tile past those between its two
//! cells, which is a few swaps of neighbours. Orders are ranked by their Lehmer codes, where such a
//! swap changes just two digits.
//!
//! Each order has a *slot*, one bit of a block. The slots are laid out so that a swap can be
//! applied to a whole set of orders at once, in a few word operations:
//!
//! - The last six digits (720 orders) pick one of 12 *rows*, and one of 60 bits in a word.
//! - The digits before them pick a *lane*: one of the eight words of a row, and a group of rows.
//!
//! A swap among the last six tiles then does the same masks and rotations in every lane, as vector
//! instructions. Any other swap moves whole words.

/// The words in a row, for patterns of more than six tiles. Smaller ones have one lane.
pub(super) const LANES: usize = 8;
const ROW_TILES: usize = 6;
const ROWS: usize = 12;
const ORDERS_IN_WORD: usize = 60;
const ORDERS_IN_LANE: usize = ROWS * ORDERS_IN_WORD;

/// The most tiles in a pattern whose slots fit 16 bits.
pub(crate) const MOST_TILES: usize = 8;

fn factorial(number: usize) -> usize {
    (1..=number).product()
}

/// The layout of the orders of some number of tiles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Orders {
    pub(super) tiles: usize,
    pub(super) count: usize,
    pub(super) lanes: usize,
    /// The size of a block.
    pub(super) words: usize,
}

impl Orders {
    pub(super) fn new(tiles: usize) -> Self {
        let count = factorial(tiles);
        let (lanes, words) = if tiles > ROW_TILES {
            (LANES, (count / ORDERS_IN_LANE).next_multiple_of(LANES) * ROWS)
        } else {
            (1, count.div_ceil(ORDERS_IN_WORD))
        };
        Self { tiles, count, lanes, words }
    }

    #[inline]
    fn slot_of_rank(self, rank: usize) -> usize {
        let (lane, row) = (rank / ORDERS_IN_LANE, rank % ORDERS_IN_LANE / ORDERS_IN_WORD);
        let word = (lane / LANES * ROWS + row) * self.lanes + lane % LANES;
        word * 64 + rank % ORDERS_IN_WORD
    }

    /// The slot of an order of distinct numbers. The ascending order has slot 0.
    #[inline]
    pub(super) fn slot(self, order: impl Iterator<Item = usize>, numbers: u32) -> usize {
        let mut unused = numbers;
        self.slot_of_rank(order.fold(0, |rank, number| {
            let (choices, digit) = (unused.count_ones(), (unused % (1 << number)).count_ones());
            unused ^= 1 << number;
            rank * choices as usize + digit as usize
        }))
    }

    /// The order of `0..tiles` that has this slot.
    pub(super) fn order(self, slot: usize) -> Vec<usize> {
        let (row, lane) = (slot / 64 / self.lanes, slot / 64 % self.lanes);
        let lane = row / ROWS * LANES + lane;
        let rank = lane * ORDERS_IN_LANE + row % ROWS * ORDERS_IN_WORD + slot % 64;
        let mut unused: Vec<_> = (0..self.tiles).collect();
        let take = |after| unused.remove(rank / factorial(after) % (after + 1));
        (0..self.tiles).rev().map(take).collect()
    }

    /// Calls `visit` with the slot of every `stride`th order below `end`, and the slot that it
    /// gets when the tiles at `place` and `place + 1` swap.
    fn each_swap(
        self,
        place: usize,
        stride: usize,
        end: usize,
        mut visit: impl FnMut(usize, usize),
    ) {
        let choices = self.tiles - place;
        let run = factorial(choices - 2);
        for base in (0..end).step_by(factorial(choices)) {
            let start = |first, second| base + (first * (choices - 1) + second) * run;
            for first in 0..choices {
                for second in 0..choices - 1 {
                    let from = start(first, second);
                    let to = if first > second {
                        start(second, first - 1)
                    } else {
                        start(second + 1, first)
                    };
                    for rest in (0..run).step_by(stride) {
                        visit(self.slot_of_rank(from + rest), self.slot_of_rank(to + rest));
                    }
                }
            }
        }
    }

    /// The swap of the tiles at `place` and `place + 1`, for sets of orders.
    pub(super) fn swap(self, place: usize) -> Swap {
        if self.tiles - place > ROW_TILES {
            let mut sources: Vec<_> = (0..self.words as u32).collect();
            self.each_swap(place, ORDERS_IN_WORD, self.count, |from, to| {
                sources[to / 64] = (from / 64) as u32;
            });
            return Swap::Words(sources);
        }
        let mut rows = vec![Vec::<Piece>::new(); self.words.min(ROWS)];
        self.each_swap(place, 1, self.count.min(ORDERS_IN_LANE), |from, to| {
            let (row, rotation) =
                ((from / 64 / self.lanes) as u32, to.wrapping_sub(from) as u32 % 64);
            let (pieces, mask) = (&mut rows[to / 64 / self.lanes], 1 << (to % 64));
            match pieces.iter_mut().find(|piece| (piece.row, piece.rotation) == (row, rotation)) {
                Some(piece) => piece.mask |= mask,
                None => pieces.push(Piece { row, rotation, mask }),
            }
        });
        Swap::Bits(rows)
    }
}

/// Bits of one row that a swap moves by the same distance.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    row: u32,
    rotation: u32,
    mask: u64,
}

/// A swap of two neighbouring tiles, as a permutation of the bits of a block.
#[derive(Debug)]
pub(super) enum Swap {
    /// The source of each word.
    Words(Vec<u32>),
    /// The pieces of each row.
    Bits(Vec<Vec<Piece>>),
}

impl Swap {
    /// Fills `swapped` with what becomes of the set `orders`.
    #[inline(always)]
    pub(super) fn apply<const WIDTH: usize>(
        &self,
        orders: &[[u64; WIDTH]],
        swapped: &mut [[u64; WIDTH]],
    ) {
        match self {
            Self::Words(sources) => {
                let orders = orders.as_flattened();
                for (word, &source) in swapped.as_flattened_mut().iter_mut().zip(sources) {
                    *word = orders[source as usize];
                }
            }
            Self::Bits(rows) => {
                for (orders, swapped) in orders.chunks(ROWS).zip(swapped.chunks_mut(ROWS)) {
                    for (pieces, row) in rows.iter().zip(swapped) {
                        let mut gathered = [0; WIDTH];
                        for piece in pieces {
                            let source = &orders[piece.row as usize];
                            for lane in 0..WIDTH {
                                gathered[lane] |=
                                    source[lane].rotate_left(piece.rotation) & piece.mask;
                            }
                        }
                        *row = gathered;
                    }
                }
            }
        }
    }
}

/// What a move does to a single order, by look-up.
#[derive(Debug)]
pub(super) struct Reordering {
    /// Where the slots begin for a tile that goes from one place to another.
    starts: [[u32; MOST_TILES]; MOST_TILES],
    slots: Vec<u16>,
}

impl Reordering {
    pub(super) fn bytes(orders: Orders, width: usize) -> usize {
        let reach = 1..width.min(orders.tiles);
        let maps = 1 + reach.map(|passed| 2 * (orders.tiles - passed)).sum::<usize>();
        maps * orders.words * 64 * size_of::<u16>()
    }

    /// The tables for a grid `width` cells wide, where a tile passes fewer than `width` others.
    pub(super) fn new(orders: Orders, width: usize) -> Self {
        let size = orders.words * 64;
        let mut starts = [[0; MOST_TILES]; MOST_TILES];
        let mut slots = Vec::with_capacity(Self::bytes(orders, width) / size_of::<u16>());
        slots.extend((0..size).map(|slot| slot as u16));
        for place in 0..orders.tiles - 1 {
            let start = slots.len();
            slots.resize(start + size, 0);
            orders.each_swap(place, 1, orders.count, |from, to| slots[start + from] = to as u16);
            (starts[place][place + 1], starts[place + 1][place]) = (start as u32, start as u32);
        }
        for passed in 2..width.min(orders.tiles) {
            for (low, high) in (passed..orders.tiles).map(|high| (high - passed, high)) {
                for (from, via, to) in [(low, high - 1, high), (high, low + 1, low)] {
                    let (first, second) = (starts[from][via] as usize, starts[via][to] as usize);
                    starts[from][to] = slots.len() as u32;
                    slots.extend_from_within(first..first + size);
                    let (earlier, map) = slots.split_at_mut(starts[from][to] as usize);
                    map.iter_mut().for_each(|slot| *slot = earlier[second + *slot as usize]);
                }
            }
        }
        Self { starts, slots }
    }

    /// The slot after the tile at place `from` has gone to place `to`.
    #[inline(always)]
    pub(super) fn after(&self, slot: u16, from: usize, to: usize) -> u16 {
        self.slots[self.starts[from % MOST_TILES][to % MOST_TILES] as usize + slot as usize]
    }
}

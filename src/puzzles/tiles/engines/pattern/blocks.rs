//! The first half of a table's index: which cells the pattern's tiles occupy, and where the blank
//! is among them.
//!
//! Moving any other tile is free, so all that matters of the blank is its *region*, the connected
//! free cells around it. A set of cells with one of its regions is a *block*. Every move changes
//! the parity of the occupied cells on a chessboard; the even blocks are numbered first.

use crate::bits::ones;
use crate::size::Size;

/// The most cells that a board with tables can have.
pub(crate) const MOST_CELLS: usize = 25;

/// A set of cells, one bit each.
pub(crate) type Cells = u32;

/// A set is ranked in two halves, so that the tables for it are small.
const LOW_CELLS: usize = 13;

/// The cells of a set, lowest first.
#[inline(always)]
pub(crate) fn members(set: Cells) -> impl Iterator<Item = usize> {
    ones(set.into())
}

/// How many cells of a set come before `cell`.
#[inline(always)]
pub(super) fn place_in(set: Cells, cell: usize) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}

/// The geometry of a grid, for whole sets of cells at a time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Masks {
    width: usize,
    all: Cells,
    left_column: Cells,
    dark_squares: Cells,
}

impl Masks {
    pub(super) fn new(grid: Size) -> Self {
        let select = |wanted: fn((usize, usize)) -> bool| {
            let cells = (0..grid.cells()).filter(|&cell| wanted(grid.column_and_row(cell)));
            cells.map(|cell| 1 << cell).sum()
        };
        Self {
            width: grid.width,
            all: select(|_| true),
            left_column: select(|(column, _)| column == 0),
            dark_squares: select(|(column, row)| (column + row) % 2 == 1),
        }
    }

    /// The cells next to any of `set`.
    #[inline(always)]
    fn around(self, set: Cells) -> Cells {
        let sideways = (set << 1 & !self.left_column) | (set & !self.left_column) >> 1;
        (sideways | set << self.width | set >> self.width) & self.all
    }

    /// The block with these cells occupied and the blank on `cell`.
    #[inline(always)]
    pub(super) fn block(self, occupied: Cells, cell: usize) -> Block {
        let mut region = 1 << cell;
        loop {
            let wider = region | self.around(region) & !occupied;
            if wider == region {
                return Block { occupied, region };
            }
            region = wider;
        }
    }

    /// 0 or 1; each move changes it.
    #[inline(always)]
    pub(super) fn parity(self, occupied: Cells) -> usize {
        (occupied & self.dark_squares).count_ones() as usize % 2
    }

    /// Every move of a tile into the blank's region, as the cells that it goes from and to.
    #[inline(always)]
    pub(super) fn moves(self, block: Block) -> impl Iterator<Item = (usize, usize)> {
        let movable = self.around(block.region) & block.occupied;
        members(movable).flat_map(
            #[inline(always)]
            move |from| members(self.around(1 << from) & block.region).map(move |to| (from, to)),
        )
    }
}

/// The cells of a pattern's tiles, and the region of the blank.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub(super) occupied: Cells,
    pub(super) region: Cells,
}

/// The blocks of one set of cells.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Regions {
    first_block: u32,
    of_cell: [u8; MOST_CELLS],
}

/// The numbering of all blocks, for one grid and number of tiles.
#[derive(Debug)]
pub(super) struct BlockIndex {
    pub(super) masks: Masks,
    /// The even blocks, and the odd ones.
    pub(super) blocks: [Vec<Block>; 2],
    /// For the high half of a set: how many sets have a lower one.
    sets_before: Box<[u32; 1 << (MOST_CELLS - LOW_CELLS)]>,
    /// For the low half: its rank among halves with as many cells.
    low_rank: Box<[u16; 1 << LOW_CELLS]>,
    regions: Vec<Regions>,
}

impl BlockIndex {
    /// At least the memory that [`new`](Self::new) takes.
    pub(super) fn bytes(grid: Size, tiles: usize) -> usize {
        Self::set_count(grid, tiles) * (size_of::<Regions>() + 4 * size_of::<Block>())
    }

    pub(super) fn set_count(grid: Size, tiles: usize) -> usize {
        (0..tiles).fold(1, |count, chosen| count * (grid.cells() - chosen) / (chosen + 1))
    }

    pub(super) fn new(grid: Size, tiles: usize) -> Self {
        let masks = Masks::new(grid);
        let mut lows_by_size = vec![Vec::new(); MOST_CELLS];
        let mut low_rank = Box::new([0; _]);
        for low in 0..=masks.all % (1 << LOW_CELLS) {
            let peers = &mut lows_by_size[low.count_ones() as usize];
            low_rank[low as usize] = peers.len() as u16;
            peers.push(low);
        }

        let mut sets_before = Box::new([0; _]);
        let mut blocks = [Vec::new(), Vec::new()];
        let mut regions = Vec::with_capacity(Self::set_count(grid, tiles));
        let mut odd_sets = Vec::new();
        for high in 0..=masks.all >> LOW_CELLS {
            sets_before[high as usize] = regions.len() as u32;
            let Some(missing) = tiles.checked_sub(high.count_ones() as usize) else { continue };
            for occupied in lows_by_size[missing].iter().map(|low| high << LOW_CELLS | low) {
                if masks.parity(occupied) == 1 {
                    odd_sets.push(regions.len() as u32);
                }
                regions.push(Regions::new(masks, occupied, &mut blocks[masks.parity(occupied)]));
            }
        }
        for set in odd_sets {
            regions[set as usize].first_block += blocks[0].len() as u32;
        }
        Self { masks, blocks, sets_before, low_rank, regions }
    }

    pub(super) fn block_count(&self) -> usize {
        self.blocks[0].len() + self.blocks[1].len()
    }

    /// The number of the block with these cells occupied and the blank on `blank`.
    #[inline(always)]
    pub(super) fn block(&self, occupied: Cells, blank: usize) -> usize {
        let (high, low) = (occupied as usize >> LOW_CELLS, occupied as usize);
        let rank = self.sets_before[high % self.sets_before.len()] as usize
            + self.low_rank[low % self.low_rank.len()] as usize;
        let regions = &self.regions[rank];
        regions.first_block as usize + regions.of_cell[blank] as usize
    }
}

impl Regions {
    /// Splits the free cells into regions, and adds a block for each.
    fn new(masks: Masks, occupied: Cells, blocks: &mut Vec<Block>) -> Self {
        let (first_block, mut of_cell) = (blocks.len(), [0; MOST_CELLS]);
        let mut free = masks.all & !occupied;
        while let Some(cell) = members(free).next() {
            let Block { region, .. } = masks.block(occupied, cell);
            if blocks.len() > first_block {
                members(region).for_each(|cell| of_cell[cell] = (blocks.len() - first_block) as u8);
            }
            blocks.push(Block { occupied, region });
            free ^= region;
        }
        Self { first_block: first_block as u32, of_cell }
    }
}

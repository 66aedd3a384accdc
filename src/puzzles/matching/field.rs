//! The standard field in a compact form, for search states and batches.
//!
//! A cell's code has three bits, and a field is one *plane* for each of them. A plane has 16 bits
//! for each column, the floor lowest.

use super::board::{Board, COLUMNS, Cell, ROWS};

pub(super) const PLANES: usize = 3;

/// The colors that three planes have codes for, besides nothing and garbage.
pub(crate) const COLORS: usize = (1 << PLANES) - 2;

/// The bits of a column.
pub(super) const ALL_ROWS: u16 = (1 << ROWS) - 1;

/// The standard field, with up to six colors, in 36 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Field(pub(super) [[u16; COLUMNS]; PLANES]);

impl Field {
    /// The field whose bottom rows are `board`, if that fits.
    pub fn from_board(board: &Board) -> Option<Self> {
        if board.width() != COLUMNS || board.height() > ROWS {
            return None;
        }
        let mut field = Self::default();
        for x in 0..COLUMNS {
            for (row, &cell) in board.column(x).iter().rev().enumerate() {
                if cell > Cell::colored(COLORS - 1) {
                    return None;
                }
                field.put(x, 1 << row, cell);
            }
        }
        Some(field)
    }

    /// The same cells as a board.
    pub fn to_board(&self) -> Board {
        let mut board = Board::empty(COLUMNS, ROWS);
        for x in 0..COLUMNS {
            for (row, cell) in board.column_mut(x).iter_mut().rev().enumerate() {
                *cell = self.cell(x, row);
            }
        }
        board
    }

    /// The number of pieces in each column.
    #[inline(always)]
    pub(crate) fn heights(&self) -> [usize; COLUMNS] {
        std::array::from_fn(|x| self.occupied(x).count_ones() as usize)
    }

    /// Drops `piece` on a settled column. If it lands above the hidden row, it is lost.
    #[inline(always)]
    pub(crate) fn drop_piece(&mut self, x: usize, piece: Cell) {
        self.put(x, (self.occupied(x) + 1) & ALL_ROWS, piece);
    }

    /// The cell in column `x`, and in a row counted from 0 at the floor.
    #[inline(always)]
    pub(super) fn cell(&self, x: usize, row: usize) -> Cell {
        Cell((0..PLANES).map(|plane| (self.0[plane][x] >> row & 1) << plane).sum())
    }

    #[inline(always)]
    fn occupied(&self, x: usize) -> u16 {
        self.0[0][x] | self.0[1][x] | self.0[2][x]
    }

    #[inline(always)]
    fn put(&mut self, x: usize, rows: u16, piece: Cell) {
        for (index, plane) in self.0.iter_mut().enumerate() {
            plane[x] |= rows * (piece.0 >> index & 1);
        }
    }
}

impl std::hash::Hash for Field {
    #[inline(always)]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        let bytes: &[u8] = bytemuck::bytes_of(&self.0);
        hasher.write_u128(bytemuck::pod_read_unaligned(&bytes[..16]));
        hasher.write_u128(bytemuck::pod_read_unaligned(&bytes[16..32]));
        hasher.write_u32(bytemuck::pod_read_unaligned(&bytes[32..]));
    }
}

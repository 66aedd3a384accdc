//! The ground that a path crosses: a byte for each square, in a frame of walls.
//!
//! The frame lets every step be an addition with no test for the edge. In most grids each square is
//! a cell. A grid with *thin walls* keeps its cells on the odd rows and columns, and its walls on
//! the squares between them, so a move there covers two squares.

use super::Error;
use crate::direction::Direction;
use crate::scene::Point;

/// The most cells that a grid may have.
pub const MAX_CELLS: usize = 1 << 30;

/// The index of a square, counted row by row with the frame included.
pub type Square = u32;

pub(super) const WALL: u8 = 0;
/// Floor holds the cost of entering it, from 1 to 9.
pub(super) const FLOOR: u8 = 1;
/// Floor that can be entered only from water.
pub(super) const WATER: u8 = 0x80 | FLOOR;

/// Walls, floor, and what each cell costs to enter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    squares: Vec<u8>,
    stride: usize,
    /// Squares from one cell to the next.
    pitch: usize,
    /// The lowest and highest cost of a cell.
    costs: [u8; 2],
}

impl Grid {
    /// A grid whose cells cost what `cost` says: 1 to 9, or 0 for a wall.
    ///
    /// # Panics
    /// If a cost is above 9.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut cost: impl FnMut(Point) -> u8,
    ) -> Result<Self, Error> {
        let mut grid = Self::solid(width, height)?;
        for y in 0..height {
            for (x, square) in grid.row_mut(y).iter_mut().enumerate() {
                *square = cost((x, y));
                assert!(*square <= 9, "a cell costs at most 9");
            }
        }
        Ok(grid.with_costs())
    }

    /// A grid of nothing but walls, to be filled with floor of cost 1 or measured by `with_costs`.
    pub(super) fn solid(width: usize, height: usize) -> Result<Self, Error> {
        Self::check_size(width, height)?;
        let squares =
            bytemuck::try_zeroed_vec((width + 2) * (height + 2)).map_err(|()| Error::NoMemory)?;
        Ok(Self { squares, stride: width + 2, pitch: 1, costs: [FLOOR; 2] })
    }

    pub(super) fn check_size(width: usize, height: usize) -> Result<(), Error> {
        match width.saturating_mul(height) {
            0 => Err(Error::Empty),
            1..=MAX_CELLS => Ok(()),
            _ => Err(Error::TooLarge { width, height }),
        }
    }

    pub(super) fn with_costs(self) -> Self {
        let (mut lowest, mut highest) = (u8::MAX, FLOOR);
        for &square in &self.squares {
            lowest = lowest.min(square.wrapping_sub(1));
            highest = highest.max(square);
        }
        Self { costs: [lowest.min(highest - 1) + 1, highest], ..self }
    }

    pub(super) fn with_thin_walls(self) -> Self {
        Self { pitch: 2, ..self }
    }

    /// Cells in a row.
    pub fn width(&self) -> usize {
        self.extent().0 / self.pitch
    }

    /// Cells in a column.
    pub fn height(&self) -> usize {
        self.extent().1 / self.pitch
    }

    /// The squares across and down, without the frame. Scenes show these.
    pub(super) fn extent(&self) -> (usize, usize) {
        (self.stride - 2, self.squares.len() / self.stride - 2)
    }

    pub(super) fn len(&self) -> usize {
        self.squares.len()
    }

    #[inline(always)]
    pub(super) fn stride(&self) -> usize {
        self.stride
    }

    #[inline(always)]
    pub(super) fn pitch(&self) -> usize {
        self.pitch
    }

    pub(super) fn lowest_cost(&self) -> u8 {
        self.costs[0]
    }

    pub(super) fn highest_cost(&self) -> u8 {
        self.costs[1]
    }

    /// Whether all floor costs the same, and none is water.
    pub(super) fn is_even(&self) -> bool {
        self.squares.iter().all(|&square| square == WALL || square == self.costs[0])
    }

    pub(super) fn row(&self, y: usize) -> &[u8] {
        &self.squares[(y + 1) * self.stride + 1..][..self.stride - 2]
    }

    pub(super) fn row_mut(&mut self, y: usize) -> &mut [u8] {
        &mut self.squares[(y + 1) * self.stride + 1..][..self.stride - 2]
    }

    /// Every row, `stride` apart, with the frame between them.
    pub(super) fn rows_mut(&mut self) -> &mut [u8] {
        &mut self.squares[self.stride + 1..]
    }

    #[inline(always)]
    pub(super) fn ground(&self, square: Square) -> u8 {
        self.squares[square as usize]
    }

    pub(super) fn set_ground(&mut self, square: Square, ground: u8) {
        self.squares[square as usize] = ground;
    }

    /// What it costs to enter a square that is not a wall.
    #[inline(always)]
    pub(super) fn cost(&self, square: Square) -> u8 {
        self.ground(square) & 0x0F
    }

    /// Whether one who stands on `ground` may cross `square`: never a wall, and water only from water.
    #[inline(always)]
    pub(super) fn admits(&self, ground: u8, square: Square) -> bool {
        self.ground(square).wrapping_sub(1) < ground | 0x7F
    }

    /// A bit for each of the 64 squares from `first` on, set for floor of cost 1.
    pub(super) fn floor_bits(&self, first: usize) -> u64 {
        const GATHER_LOW_BITS: u64 = 0x0102_0408_1020_4080;
        let mut flags = [0; 64];
        for (flag, &square) in flags.iter_mut().zip(&self.squares[first..]) {
            *flag = u8::from(square == FLOOR);
        }
        let gather = |&eight| (u64::from_le_bytes(eight).wrapping_mul(GATHER_LOW_BITS) >> 56) as u8;
        u64::from_le_bytes(std::array::from_fn(|byte| gather(&flags.as_chunks().0[byte])))
    }

    /// What a step to the next square adds to an index, wrapping.
    #[inline(always)]
    pub(super) fn offset(&self, direction: Direction) -> Square {
        let (across, down) = direction.offset();
        (down * self.stride as isize + across) as Square
    }

    /// The square at a point of a scene, if there is one.
    pub(super) fn square_at(&self, (x, y): Point) -> Option<Square> {
        let (width, height) = self.extent();
        (x < width && y < height).then(|| ((y + 1) * self.stride + x + 1) as Square)
    }

    /// Where a square is in a scene.
    #[inline(always)]
    pub(super) fn scene_point(&self, square: Square) -> Point {
        let stride = self.stride as Square;
        ((square % stride - 1) as usize, (square / stride - 1) as usize)
    }

    /// The square of the cell in this column and row, if there is one.
    pub(super) fn cell_at(&self, (x, y): Point) -> Option<Square> {
        let spread = |coordinate: usize| Some(coordinate.checked_mul(self.pitch)? + self.pitch - 1);
        self.square_at((spread(x)?, spread(y)?))
    }

    /// The column and row of the cell on a square.
    #[inline(always)]
    pub(super) fn point(&self, square: Square) -> Point {
        let (x, y) = self.scene_point(square);
        (x >> (self.pitch - 1), y >> (self.pitch - 1))
    }
}

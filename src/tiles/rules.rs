//! A board, its moves, and which boards can reach each other.

use crate::direction::Direction;
use crate::size::Size;

/// The most columns, and the most rows.
pub const LONGEST_SIDE: usize = 100;

/// Why some text, or some list of tiles, is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum BoardError {
    #[error("expected a tile's number or a blank (0, _ or x), found {0:?}")]
    NotATile(String),
    #[error("this row has {found} cells, but the others have {expected}")]
    RaggedRow { found: usize, expected: usize },
    #[error("{0} cells do not make a square board")]
    NotSquare(usize),
    #[error("expected a {expected} board, found {found}")]
    WrongSize { expected: Size, found: String },
    #[error("a {0} board is past the limit of {LONGEST_SIDE}x{LONGEST_SIDE}")]
    TooLarge(Size),
    #[error("{} appears twice, and {} is missing", tile_name(*.repeated), tile_name(*.missing))]
    Repeated { repeated: usize, missing: usize },
    #[error("tile {tile} is too high for a {size} board, and {} is missing", tile_name(*.missing))]
    TooHigh { tile: usize, size: Size, missing: usize },
    #[error("the goal is {goal}, but the board is {board}")]
    GoalDiffers { goal: String, board: Size },
}

fn tile_name(tile: usize) -> String {
    if tile == 0 { "the blank".into() } else { format!("tile {tile}") }
}

/// An arrangement of the tiles `1..cells` and the blank, 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    tiles: Vec<u16>,
    blank: usize,
}

impl Board {
    /// A board from its tiles, row by row.
    pub fn new(size: Size, tiles: Vec<u16>) -> Result<Self, BoardError> {
        Self::checked(size, tiles).map_err(|(_, error)| error)
    }

    /// Like `new`, with the cell at fault.
    pub(super) fn checked(size: Size, tiles: Vec<u16>) -> Result<Self, (usize, BoardError)> {
        check_size(size).map_err(|error| (0, error))?;
        if tiles.len() != size.cells() || tiles.is_empty() {
            return Err((
                0,
                BoardError::WrongSize { expected: size, found: format!("{} cells", tiles.len()) },
            ));
        }
        let mut is_present = vec![false; tiles.len()];
        let mut fault = None;
        for (cell, &tile) in tiles.iter().enumerate() {
            if is_present
                .get_mut(usize::from(tile))
                .is_none_or(|present| std::mem::replace(present, true))
            {
                fault.get_or_insert((cell, usize::from(tile)));
            }
        }
        let missing = is_present.iter().position(|present| !present).unwrap_or(0);
        match fault {
            Some((cell, tile)) if tile < tiles.len() => {
                Err((cell, BoardError::Repeated { repeated: tile, missing }))
            }
            Some((cell, tile)) => Err((cell, BoardError::TooHigh { tile, size, missing })),
            None => Ok(Self {
                size,
                blank: tiles.iter().position(|&tile| tile == 0).unwrap_or(0),
                tiles,
            }),
        }
    }

    /// Its columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles, row by row, with 0 for the blank.
    pub fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    /// The cell of the blank.
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// The cell of each tile.
    pub fn cells_of_tiles(&self) -> Vec<u16> {
        let mut cells = vec![0; self.tiles.len()];
        (0..).zip(&self.tiles).for_each(|(cell, &tile)| cells[usize::from(tile)] = cell);
        cells
    }

    /// Moves the blank, and returns the tile that took its place; none if that leaves the board.
    pub fn slide(&mut self, direction: Direction) -> Option<u16> {
        let target = neighbour(self.size, self.blank, direction)?;
        let tile = self.tiles[target];
        self.tiles.swap(self.blank, target);
        self.blank = target;
        Some(tile)
    }

    /// Whether some moves lead to `goal`, which has the same size.
    ///
    /// A move swaps two cells and takes the blank one step, so it changes the parity of the
    /// permutation together with that of the blank's distance. Every board that keeps the two in
    /// step can be reached, except in a single row or column, where tiles cannot pass each other.
    pub fn can_reach(&self, goal: &Self) -> bool {
        let Size { width, height } = self.size;
        if width == 1 || height == 1 {
            return self
                .tiles
                .iter()
                .filter(|&&tile| tile != 0)
                .eq(goal.tiles.iter().filter(|&&tile| tile != 0));
        }
        let homes = goal.cells_of_tiles();
        let mut destinations: Vec<u16> =
            self.tiles.iter().map(|&tile| homes[usize::from(tile)]).collect();
        let mut swaps = 0;
        for cell in 0..destinations.len() {
            while usize::from(destinations[cell]) != cell {
                let destination = usize::from(destinations[cell]);
                destinations.swap(cell, destination);
                swaps += 1;
            }
        }
        let distance = (self.blank % width).abs_diff(goal.blank % width)
            + (self.blank / width).abs_diff(goal.blank / width);
        swaps % 2 == distance % 2
    }
}

pub(super) fn check_size(size: Size) -> Result<(), BoardError> {
    if size.width.max(size.height) > LONGEST_SIDE {
        Err(BoardError::TooLarge(size))
    } else {
        Ok(())
    }
}

/// The cell one step from `cell`, if the board has one.
pub(super) fn neighbour(size: Size, cell: usize, direction: Direction) -> Option<usize> {
    let (across, down) = direction.offset();
    let x = (cell % size.width).checked_add_signed(across).filter(|&x| x < size.width)?;
    let y = (cell / size.width).checked_add_signed(down).filter(|&y| y < size.height)?;
    (!direction.is_diagonal()).then_some(y * size.width + x)
}

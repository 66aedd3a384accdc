//! A board and its moves. `problem.rs` makes a search problem of them.

use crate::direction::Direction;
use crate::report::counted;
use crate::size::Size;

/// The most columns, and the most rows.
pub const LONGEST_SIDE: usize = 100;

/// Why some text, or some list of tiles, is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum BoardError {
    #[error("expected a tile's number or a blank (0, _ or x), found {0:?}")]
    NotATile(String),
    #[error("this row has {}, but the others have {expected}", counted(*.found, "cell"))]
    RaggedRow { found: usize, expected: usize },
    #[error("{} not make a square board", if *.0 == 1 { "1 cell does".into() } else { format!("{} cells do", .0) })]
    NotSquare(usize),
    #[error("expected a {expected} board, found {found}")]
    WrongSize { expected: Size, found: String },
    #[error("a {0} board is past the limit of {LONGEST_SIDE}x{LONGEST_SIDE}")]
    TooLarge(Size),
    #[error("{} appears twice, and {} is missing", tile_name(*.repeated), tile_name(*.missing))]
    Repeated { repeated: usize, missing: usize },
    #[error("tile {tile} is too high for a {size} board, and {} is missing", tile_name(*.missing))]
    TooHigh { tile: usize, size: Size, missing: usize },
    #[error("expected blank-last, blank-first, snail or a board as the goal")]
    UnknownGoal,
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
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
        // A small board is a permutation if its tiles, as bits, fill the low end of a word.
        let bits = tiles.iter().fold(0, |bits, &tile| bits | 1_u64.unbounded_shl(tile.into()));
        if bits.trailing_ones() as usize == tiles.len() {
            return Ok(Self { size, tiles, blank });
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
            None => Ok(Self { size, tiles, blank }),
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
    pub(super) fn cells_of_tiles(&self) -> Vec<u16> {
        let mut cells = vec![0; self.tiles.len()];
        (0..).zip(&self.tiles).for_each(|(cell, &tile)| cells[usize::from(tile)] = cell);
        cells
    }

    /// Moves the blank, and returns the tile that took its place; none if that leaves the board.
    pub fn slide(&mut self, direction: Direction) -> Option<u16> {
        let target =
            self.size.neighbour(self.blank, direction).filter(|_| !direction.is_diagonal())?;
        let tile = self.tiles[target];
        self.tiles.swap(self.blank, target);
        self.blank = target;
        Some(tile)
    }

    /// The move that slides `tile`, if it is beside the blank.
    pub(super) fn direction_of(&self, tile: u16) -> Option<Direction> {
        let tile_at =
            |direction| self.size.neighbour(self.blank, direction).map(|cell| self.tiles[cell]);
        Direction::STRAIGHT.into_iter().find(|&direction| tile_at(direction) == Some(tile))
    }
}

pub(super) fn check_size(size: Size) -> Result<(), BoardError> {
    if size.width.max(size.height) > LONGEST_SIDE {
        Err(BoardError::TooLarge(size))
    } else {
        Ok(())
    }
}

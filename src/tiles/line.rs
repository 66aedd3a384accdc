//! What one line of a tile file amounts to, out of any context.

use std::ops::Range;

use super::parse::{BLANKS, hexadecimal_4x4, tile_of};
use crate::input::cells;
use crate::size::is_square;

/// No board written without gaps has a row this long, and no rows this long share tiles by chance.
pub(super) const SHORTEST_LIST: usize = 6;

/// The cells of a 3x3, the largest square board that can be written without gaps.
const CELLS_OF_3X3: usize = 9;

/// A set of tiles, one bit each. Those from 128 up are left out: the rest are evidence enough.
pub(super) type TileSet = u128;

/// The words of one line, counted.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Summary {
    pub(super) words: usize,
    /// Words that are neither a tile nor a run of them.
    strangers: usize,
    pub(super) tiles: TileSet,
    /// The characters of the only word, or 0 if there are several words.
    pub(super) symbols: usize,
    /// Whether `/`, `;` or brackets part it into rows.
    pub(super) has_rows: bool,
    /// Whether some word [`is_gapless_board`].
    pub(super) has_gapless_board: bool,
    opens_with_name: bool,
    first_numbers: [usize; 2],
    highest: usize,
}

impl Summary {
    pub(super) fn of(content: &str) -> Self {
        let mut line = Self::default();
        cells::scan(content, |line| line, |row, word| line.add(row, word));
        line
    }

    fn add(&mut self, row: usize, word: &str) {
        if word.is_empty() {
            return;
        }
        match tile_of(word) {
            Some(tile) => {
                self.first_numbers[self.words.min(1)] = tile.into();
                self.highest = self.highest.max(tile.into());
                self.tiles |= only(tile);
            }
            None if word.chars().all(is_cell) => {
                self.highest = usize::MAX;
                self.has_gapless_board |= is_gapless_board(word, 0);
            }
            None => {
                let letters = word.chars().filter(|symbol| symbol.is_alphabetic()).count();
                self.opens_with_name |= self.words == 0 && letters > 1;
                self.strangers += 1;
                self.has_gapless_board |=
                    is_gapless_board(word, 1) || hexadecimal_4x4(word).is_some();
            }
        }
        self.words += 1;
        self.has_rows = row > 0;
        self.symbols = if self.words == 1 { word.chars().count() } else { 0 };
    }

    /// Its cells, if a lone word is a run of them.
    pub(super) fn cells(&self) -> usize {
        self.words.max(self.symbols)
    }

    /// Whether it lists a square board of at least 3x3, with no tile too high for it.
    pub(super) fn is_square_list(&self) -> bool {
        self.words >= CELLS_OF_3X3 && is_square(self.words) && self.highest <= self.words
    }

    /// Whether it is a 2x2 board, which could also be a row of a wider one.
    pub(super) fn is_2x2_list(&self) -> bool {
        const BLANK_IS_0: TileSet = 0b01111;
        const BLANK_IS_4: TileSet = 0b11110;
        const BLANK_IS_EMPTY: TileSet = 0b01110;
        match self.words {
            4 => matches!(self.tiles, BLANK_IS_0 | BLANK_IS_4),
            3 => self.has_rows && self.tiles == BLANK_IS_EMPTY,
            _ => false,
        }
    }

    /// Whether it has too many different tiles to be anything but a board, however spoilt.
    pub(super) fn has_tiles_of_a_board(&self) -> bool {
        is_nearly_a_3x3(self.tiles)
    }

    /// Whether its strangers make it a name, rather than a row with a slip.
    pub(super) fn is_name(&self) -> bool {
        self.opens_with_name || 2 * self.strangers >= self.words
    }

    /// The columns and rows that it states, in either order, if it is a size line: `3` or `3 4`.
    pub(super) fn sides(&self) -> Option<[usize; 2]> {
        let sides = match self.words {
            1 => [self.first_numbers[0]; 2],
            2 => self.first_numbers,
            _ => return None,
        };
        sides.iter().all(|&side| side > 1).then_some(sides)
    }
}

pub(super) fn is_cell(symbol: char) -> bool {
    symbol.is_ascii_digit() || BLANKS.contains(&symbol)
}

fn only(tile: u16) -> TileSet {
    TileSet::unbounded_shl(1, tile.into())
}

/// Whether at most one tile of a 3x3 is missing. Dates and serial numbers seldom come so close.
fn is_nearly_a_3x3(tiles: TileSet) -> bool {
    (tiles % (1 << CELLS_OF_3X3)).count_ones() as usize >= CELLS_OF_3X3 - 1
}

/// Whether a word is a 3x3 board such as `123406758`, give or take a cell, with at most `slips`
/// symbols that are no cell.
fn is_gapless_board(word: &str, slips: usize) -> bool {
    let cells = || word.chars().filter(|&symbol| is_cell(symbol));
    let tile = |symbol: char| only(symbol.to_digit(10).unwrap_or(0) as u16);
    word.len().abs_diff(CELLS_OF_3X3) <= 1
        && cells().count() + slips >= word.len()
        && is_nearly_a_3x3(cells().map(tile).fold(0, |tiles, tile| tiles | tile))
}

/// Where the board is in `easy: 1 2 3 4 0 6 7 5 8` or `1) 1 2 3/4 0 6/7 5 8`.
#[inline]
pub(super) fn board_after_name(line: &str) -> Option<Range<usize>> {
    let (name, rest) = if line.starts_with(char::is_alphabetic) {
        let parted = line.split_once(':').or_else(|| line.split_once([',', ';', '\t', ' ']));
        parted.filter(|(name, _)| !name.chars().all(is_cell))?
    } else {
        let (number, rest) = line.split_at(line.find(|symbol: char| !symbol.is_ascii_digit())?);
        let rest = rest.strip_prefix([':', ')', '.']).filter(|rest| rest.starts_with(' '))?;
        Some((number, rest)).filter(|_| !number.is_empty())?
    };
    let board = Summary::of(cells::content(rest));
    let is_board = board.is_square_list()
        || board.symbols == CELLS_OF_3X3
        || (board.has_rows && board.words > 3 && board.highest <= board.words);
    (is_board && board.strangers == 0).then_some(name.len() + 1..line.len())
}

/// Where the board is in `17 123406758 easy`. Of two boards neither is chosen: one may be a goal.
#[inline]
pub(super) fn board_among_fields(line: &str) -> Option<Range<usize>> {
    // Most lines are a bare board: that word alone, or only short words.
    let mut words = line.as_bytes().split(|&byte| matches!(byte, b' ' | b','));
    if line.len() <= CELLS_OF_3X3 || words.all(|word| word.len() < CELLS_OF_3X3 - 1) {
        return None;
    }
    let among = |slips| {
        cells::board_among_words(cells::uncommented(line), |word| is_gapless_board(word, slips))
    };
    let hexadecimal = || {
        cells::board_among_words(cells::uncommented(line), |word| hexadecimal_4x4(word).is_some())
    };
    among(0).or_else(hexadecimal).or_else(|| among(1))
}

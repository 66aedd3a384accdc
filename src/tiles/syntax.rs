//! Where one board of a file ends and the next begins.
//!
//! No tile occurs twice in a board, which settles most doubts: a long line that repeats the tiles
//! above it is another board, not another row.

use std::ops::Range;

use super::parse::{BLANKS, tile_of};
use super::rules::LONGEST_SIDE;
use crate::input::{Line, Syntax, cells};
use crate::size::Size;

/// No board written without gaps has a row this long, and no list this long repeats tiles by chance.
const SHORTEST_LIST: usize = 6;

/// The [`Syntax`] of tile files.
#[derive(Clone, Debug, Default)]
pub struct TileSyntax {
    /// The size of every board, where the user has stated it.
    size: Option<Size>,
    first_row: Summary,
    /// The cells of the open board, as far as a size is known for it.
    cells_wanted: Option<usize>,
    cells_so_far: usize,
    /// The tiles of the open board, of those below 128.
    tiles_so_far: u128,
    in_list_of_2x2: bool,
}

/// What the words of one line amount to.
#[derive(Clone, Copy, Debug, Default)]
struct Summary {
    words: usize,
    /// Words that name no tile.
    strangers: usize,
    opens_with_name: bool,
    rows: usize,
    /// Characters, if there is only one word.
    symbols: usize,
    first_tiles: [usize; 2],
    highest: usize,
    tiles: u128,
}

impl Summary {
    fn of(content: &str) -> Self {
        let mut line = Self::default();
        cells::scan(content, |line| line, |row, word| line.add(row, word));
        line
    }

    fn add(&mut self, row: usize, word: &str) {
        if word.is_empty() {
            return;
        }
        match tile_of(word).map(usize::from) {
            Some(tile) => {
                self.first_tiles[self.words.min(1)] = tile;
                self.highest = self.highest.max(tile);
                self.tiles |= 1u128.checked_shl(tile as u32).unwrap_or(0);
            }
            None if word.chars().all(is_cell) => self.highest = usize::MAX,
            None => {
                self.strangers += 1;
                self.opens_with_name |=
                    self.words == 0 && word.chars().filter(|c| c.is_alphabetic()).count() > 1;
            }
        }
        self.words += 1;
        self.rows = row + 1;
        self.symbols = if self.words == 1 { word.chars().count() } else { 0 };
    }

    /// Whether the line has the cells of a square board of at least 3x3, and only its tiles.
    fn is_square_list(&self) -> bool {
        self.words >= 9 && self.words.isqrt().pow(2) == self.words && self.highest <= self.words
    }

    fn is_2x2_list(&self) -> bool {
        self.words == 4 && matches!(self.tiles, 0b01111 | 0b11110)
            || self.words == 3 && self.tiles == 0b1110 && self.rows > 1
    }
}

fn is_cell(symbol: char) -> bool {
    symbol.is_ascii_digit() || BLANKS.contains(&symbol)
}

impl TileSyntax {
    /// The syntax of files whose boards all have `size`, if it is given.
    pub fn new(size: Option<Size>) -> Self {
        Self { size, ..Self::default() }
    }

    fn open(&mut self, line: Summary, kind: Line) -> Line {
        (self.first_row, self.cells_so_far, self.tiles_so_far) =
            (line, line.words.max(line.symbols), line.tiles);
        self.cells_wanted = self.size.map(Size::cells);
        kind
    }

    fn first_line(&mut self, line: Summary) -> Line {
        let fills_stated_size = self
            .size
            .is_some_and(|size| size.cells() == line.words.max(line.symbols) && line.words != 2);
        let is_too_long_for_a_row = line.words > LONGEST_SIDE || line.symbols >= SHORTEST_LIST;
        if line.rows > 1
            || fills_stated_size
            || is_too_long_for_a_row
            || (self.in_list_of_2x2 && line.words == 4)
        {
            return Line::Whole;
        }
        self.open(line, if line.is_square_list() { Line::WholeOrFirstRow } else { Line::FirstRow })
    }

    fn later_line(&mut self, line: Summary, rows: usize) -> Line {
        let first = self.first_row;
        if rows == 1 && first.is_2x2_list() && line.is_2x2_list() {
            self.in_list_of_2x2 = true;
            return Line::Whole;
        }
        if rows == 1
            && let Some(cells) = declared_cells(first, line)
        {
            (self.cells_wanted, self.cells_so_far, self.tiles_so_far) = (Some(cells), 0, 0);
        } else {
            let repeated = (line.tiles & self.tiles_so_far).count_ones() as usize;
            let repeats_tiles = line.words.max(first.words) >= SHORTEST_LIST
                && 2 * repeated > line.words.min(first.words).max(2);
            let differs = line.words != first.words
                && (line.is_square_list() || (rows == 1 && first.is_square_list()));
            if repeats_tiles || differs || line.rows > 1 || line.symbols >= SHORTEST_LIST {
                return self.first_line(line);
            }
        }
        self.cells_so_far += line.words.max(line.symbols);
        self.tiles_so_far |= line.tiles;
        // An empty cell stands for the blank, and is not counted.
        let has_blank = |wanted: usize| {
            self.tiles_so_far & 1 == 1 || line.symbols > 1 || self.cells_so_far >= wanted
        };
        let is_last = |wanted| self.cells_so_far + usize::from(!has_blank(wanted)) >= wanted;
        if self.cells_wanted.is_some_and(is_last) { Line::LastRow } else { Line::Row }
    }
}

/// The cells that `first` declares, if `second` shows it to be a size line and no row.
fn declared_cells(first: Summary, second: Summary) -> Option<usize> {
    let [width, height] = match first.words {
        1 => [first.first_tiles[0]; 2],
        2 => first.first_tiles,
        _ => return None,
    };
    let next = second.words.max(second.symbols);
    let fits = [width, height, width * height]
        .iter()
        .any(|&cells| cells == next || (cells == next + 1 && second.words > 1));
    (fits
        && width.min(height) > 1
        && (next != first.words.max(first.symbols)
            || second.words != first.words
            || first.tiles.count_ones() < first.words as u32))
        .then_some(width * height)
}

impl Syntax for TileSyntax {
    const PUZZLE: &'static str = "puzzle8";
    const MOST_BYTES: usize = 1 << 20;

    fn classify(&mut self, text: &str, rows: usize) -> Line {
        let content = cells::content(text);
        if cells::is_blank(text) {
            self.in_list_of_2x2 = false;
            let follows_size_line =
                rows == 1 && self.first_row.words == 1 && self.first_row.symbols <= 2;
            return if follows_size_line { Line::Ignored } else { Line::Blank };
        }
        let line = Summary::of(content);
        if line.words == 0 {
            return Line::Ignored;
        }
        if line.strangers > 0 {
            let cell_symbols = content.chars().filter(|&symbol| is_cell(symbol)).count();
            let is_spoilt_list = line.symbols >= 8 && cell_symbols + 2 >= line.symbols;
            if is_spoilt_list || Self::board_within(text).is_some() {
                return Line::Whole;
            }
            if line.opens_with_name || 2 * line.strangers >= line.words {
                self.in_list_of_2x2 = false;
                return Line::title(text, |symbol| is_cell(symbol) || symbol == ' ');
            }
        }
        if rows == 0 { self.first_line(line) } else { self.later_line(line, rows) }
    }

    /// A one-line board may follow a name, as in `easy: 1 2 3 4 0 6 7 5 8`.
    #[inline]
    fn board_within(line: &str) -> Option<Range<usize>> {
        line.chars().next().filter(|&first| first.is_alphabetic())?;
        let (name, rest) =
            line.split_once(':').or_else(|| line.split_once([',', ';', '\t', ' ']))?;
        let board = Summary::of(cells::content(rest));
        let is_board = board.strangers == 0
            && (board.is_square_list()
                || board.symbols == 9
                || (board.rows > 1 && board.words > 3 && board.highest <= board.words));
        (is_board && !name.chars().all(is_cell)).then_some(name.len() + 1..line.len())
    }
}

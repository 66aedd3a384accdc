//! Where one board of a file ends and the next begins.
//!
//! No tile occurs twice in a board, which settles most doubts: a long line that repeats the tiles
//! above it is another board, not another row.

use std::ops::Range;

use super::line::{SHORTEST_LIST, Summary, TileSet, board_after_name, board_among_fields, is_cell};
use super::parse::hexadecimal_4x4;
use super::rules::LONGEST_SIDE;
use crate::input::{Line, Syntax, cells};
use crate::size::Size;

/// The [`Syntax`] of tile files.
#[derive(Clone, Debug, Default)]
pub struct TileSyntax {
    /// The size of every board, where the user has stated it.
    size: Option<Size>,
    first_row: Summary,
    /// The cells of the open board, if a size is known for it.
    cells_wanted: Option<usize>,
    cells_so_far: usize,
    tiles_so_far: TileSet,
    in_list_of_2x2: bool,
}

impl TileSyntax {
    /// The syntax of files whose boards all have `size`, if it is given.
    pub fn new(size: Option<Size>) -> Self {
        Self { size, ..Self::default() }
    }

    fn first_line(&mut self, line: Summary) -> Line {
        self.cells_wanted = self.size.map(Size::cells);
        // Two numbers may be a size line.
        let fills_stated_size = self.cells_wanted == Some(line.cells()) && line.words != 2;
        let is_another_2x2 = self.in_list_of_2x2 && line.words == 4;
        if cannot_be_a_row(line) || line.words > LONGEST_SIDE || fills_stated_size || is_another_2x2
        {
            return Line::Whole;
        }
        (self.first_row, self.cells_so_far, self.tiles_so_far) = (line, line.cells(), line.tiles);
        if line.is_square_list() { Line::WholeOrFirstRow } else { Line::FirstRow }
    }

    fn later_line(&mut self, line: Summary, is_second: bool) -> Line {
        if is_second && self.first_row.is_2x2_list() && line.is_2x2_list() {
            self.in_list_of_2x2 = true;
            return Line::Whole;
        }
        if is_second && let Some(cells) = declared_cells(self.first_row, line) {
            (self.cells_wanted, self.cells_so_far, self.tiles_so_far) = (Some(cells), 0, 0);
        } else if self.starts_another_board(line, is_second) {
            return self.first_line(line);
        }
        self.cells_so_far += line.cells();
        self.tiles_so_far |= line.tiles;
        if self.is_full_after(line) { Line::LastRow } else { Line::Row }
    }

    fn starts_another_board(&self, line: Summary, is_second: bool) -> bool {
        let first = self.first_row;
        let (shorter, longer) = (line.words.min(first.words), line.words.max(first.words));
        let repeated = (line.tiles & self.tiles_so_far).count_ones() as usize;
        // One repeated tile is only a slip.
        let mostly_repeats = longer >= SHORTEST_LIST && repeated > 1 && 2 * repeated > shorter;
        let either_is_a_board = line.is_square_list() || (is_second && first.is_square_list());
        cannot_be_a_row(line) || mostly_repeats || (either_is_a_board && shorter != longer)
    }

    fn is_full_after(&self, line: Summary) -> bool {
        // A blank that has not been seen may be an empty cell, and those are not counted.
        let has_seen_blank = self.tiles_so_far & 1 == 1 || line.symbols > 1;
        let cells = self.cells_so_far + usize::from(!has_seen_blank);
        self.cells_wanted.is_some_and(|wanted| cells >= wanted)
    }

    /// Whether the only row so far is a size line, which an empty line may follow.
    fn is_after_size_line(&self, rows: usize) -> bool {
        let Summary { words, symbols, .. } = self.first_row;
        let is_one_side = words == 1 && symbols <= 2;
        let is_side_twice = words == 2 && self.first_row.sides().is_some_and(|[a, b]| a == b);
        rows == 1 && (is_one_side || is_side_twice)
    }
}

fn cannot_be_a_row(line: Summary) -> bool {
    line.has_rows || line.symbols >= SHORTEST_LIST
}

/// The cells that `first` declares, if `second` shows it to be a size line and no row.
fn declared_cells(first: Summary, second: Summary) -> Option<usize> {
    let [width, height] = first.sides()?;
    // A row with gaps may leave its blank empty.
    let holds = |cells| cells == second.cells() || (second.words > 1 && cells == second.words + 1);
    let second_fits = holds(width) || holds(height) || holds(width * height);
    let first_could_be_a_row = (first.words, first.cells()) == (second.words, second.cells())
        && first.tiles.count_ones() as usize == first.words;
    (second_fits && !first_could_be_a_row).then_some(width * height)
}

/// Whether a line is a title such as `4x4`. As a row, it would have a tile twice.
fn names_a_square(content: &str) -> bool {
    let is_side = |side: &str| side.parse::<u8>().is_ok();
    content.trim().split_once('x').is_some_and(|(width, height)| width == height && is_side(width))
}

/// Whether a line that reads as a name is a board all the same, and must not vanish as a title.
fn is_spoilt_board(line: Summary, content: &str) -> bool {
    let cell_symbols = || content.chars().filter(|&symbol| is_cell(symbol)).count();
    let is_gapless_with_slips = || line.symbols >= 8 && cell_symbols() + 2 >= line.symbols;
    line.is_name() && (line.has_tiles_of_a_board() || is_gapless_with_slips())
}

impl Syntax for TileSyntax {
    const PUZZLE: &'static str = "puzzle8";
    const MOST_BYTES: usize = 1 << 20;

    fn classify(&mut self, text: &str, rows: usize) -> Line {
        if cells::is_blank(text) {
            self.in_list_of_2x2 = false;
            return if self.is_after_size_line(rows) { Line::Ignored } else { Line::Blank };
        }
        let content = cells::content(text);
        let line = Summary::of(content);
        if line.words == 0 {
            return Line::Ignored;
        }
        let is_among_fields = line.has_gapless_board && line.words > 1;
        let is_hexadecimal = line.words == 1 && hexadecimal_4x4(content.trim()).is_some();
        if is_among_fields
            || is_hexadecimal
            || board_after_name(text).is_some()
            || is_spoilt_board(line, content)
        {
            return Line::Whole;
        }
        if rows == 0 && line.words == 1 && names_a_square(content) {
            return Line::Title { mostly_cells: false };
        }
        if line.is_name() {
            self.in_list_of_2x2 = false;
            return Line::title(text, |symbol| is_cell(symbol) || symbol == ' ');
        }
        if rows == 0 { self.first_line(line) } else { self.later_line(line, rows == 1) }
    }

    #[inline]
    fn board_within(line: &str) -> Option<Range<usize>> {
        board_after_name(line).or_else(|| board_among_fields(line))
    }
}

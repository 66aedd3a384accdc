//! Telling a Sudoku's rows from whole puzzles, titles and rules, one line at a time.
//!
//! A line with more cells than any row is a whole puzzle. A grid in rows ends when it is as high
//! as it is wide. Lines of 16 or 36 cells could be either: a row never repeats a digit, and a 4x4
//! or 6x6 puzzle has no digit above 4 or 6.

use std::ops::Range;

use super::grid::CLASSIC_CELLS;
use super::symbols::{self, Wanted, is_blank, is_cell, is_small_cell};
use super::{MAX_SIDE, Shape};
use crate::input::{Line, Syntax, cells};

/// The lines of a file that are looked at for the rows of a large grid.
const PREVIEWED_LINES: usize = 100;

/// Fewer cells than this in a line are a number, not a row.
const SHORTEST_ROW: usize = 4;

/// The cells of the smallest puzzle, less a few: a line this long may be meant as a whole one.
const NEARLY_WHOLE: usize = 13;

/// How Sudokus are written in files.
#[derive(Clone, Debug, Default)]
pub struct SudokuSyntax {
    /// The side of every grid, if the user has said.
    side: Option<usize>,
    /// Bit *n* is set if the file has rows of *n* cells that cannot be whole puzzles.
    long_rows: u64,
    open: OpenGrid,
}

/// What is known of the grid whose rows are being read.
#[derive(Clone, Debug, Default)]
struct OpenGrid {
    /// The cells in a row, and in the row before: two rows that agree overrule the first.
    width: usize,
    last_width: usize,
    /// The empty rows above the first given. They may be only a gap.
    gap_rows: usize,
    /// The lines of nothing but dashes. They are rows if other rows have dashes too.
    dash_rows: usize,
    dash_width: usize,
    has_dash_blanks: bool,
}

/// The cells of one line.
struct Cells<'a>(Vec<&'a str>);

impl Cells<'_> {
    fn symbols(&self) -> impl Iterator<Item = char> {
        self.0.iter().flat_map(|cell| cell.chars())
    }

    /// The highest digit, unless the line has letters or numbers above 9.
    fn highest_digit(&self) -> Option<usize> {
        let is_small = self.0.iter().all(|cell| cell.chars().count() <= 1) && self.symbols().all(is_small_cell);
        is_small.then(|| self.symbols().filter_map(|c| c.to_digit(10)).max().unwrap_or(0) as usize)
    }

    fn repeats_a_digit(&self) -> bool {
        let mut digits = self.symbols().filter_map(|c| c.to_digit(10)).filter(|&digit| digit > 0);
        let mut seen = 0;
        digits.any(|digit| {
            seen ^= 1 << digit;
            seen & 1 << digit == 0
        })
    }

    /// Whether only a grid as wide as this line could have these symbols in it.
    fn is_long_row(&self) -> bool {
        self.highest_digit().is_none_or(|highest| highest * highest > self.0.len() && !self.repeats_a_digit())
    }

    /// Whether letters are cells here rather than words: one case, evenly spaced, and all of them
    /// in some alphabet of a grid this wide.
    fn is_lettered_row(&self, line: &str) -> bool {
        let letters = || self.symbols().filter(|c| c.is_ascii_alphabetic() && *c != 'x');
        let has_figures = self.symbols().any(|c| matches!(c, '1'..='9'));
        let allowed = self.0.len().saturating_sub(if has_figures { 9 } else { 0 });
        let mut lengths = line.split(cells::is_gap).filter(|word| !word.is_empty()).map(|word| word.chars().count());
        let first_length = lengths.next();
        Shape::with_side(self.0.len()).is_ok()
            && self.symbols().all(is_cell)
            && letters().all(|c| usize::from(c.to_ascii_uppercase() as u8 - b'A') < allowed)
            && (letters().all(|c| c.is_uppercase()) || letters().all(|c| c.is_lowercase()))
            && lengths.all(|length| Some(length) == first_length)
    }
}

impl SudokuSyntax {
    /// The syntax for grids of this shape, or of any.
    pub fn new(shape: Option<Shape>) -> Self {
        Self { side: shape.map(Shape::side), ..Self::default() }
    }

    #[inline(never)]
    fn classify_any(&mut self, line: &str, rows: usize) -> Line {
        if rows == 0 {
            self.open = OpenGrid::default();
        }
        let field = symbols::grid_among_fields(line, Wanted::Puzzle).map(|range| &line[range]);
        if field.is_some_and(|field| field.len() > MAX_SIDE) {
            return Line::Whole;
        }
        let content = field.unwrap_or_else(|| cells::uncommented(line));
        if symbols::is_rule(content) {
            return Line::Ignored;
        }
        if let Some(dashes) = symbols::dashes(content) {
            return self.classify_dashes(dashes, rows);
        }
        if content.len() > MAX_SIDE && content.chars().all(is_cell) {
            return Line::Whole;
        }
        let in_rows = symbols::rows_of_cells(content, |line| line);
        let (has_several_rows, cells) = (in_rows.len() > 1, Cells(in_rows.concat()));
        let count = cells.0.len();
        if cells.0.iter().all(|cell| cell.is_empty()) {
            return self.classify_empty(count, rows);
        }
        let mostly_small = 2 * cells.symbols().filter(|&c| is_small_cell(c)).count() > cells.symbols().count();
        if count > MAX_SIDE || has_several_rows {
            let is_whole = count >= NEARLY_WHOLE && (mostly_small || cells.is_lettered_grid());
            return if is_whole { Line::Whole } else { Line::Title { mostly_cells: mostly_small } };
        }
        let is_open = self.open.width > 0;
        let is_row = count >= SHORTEST_ROW
            && match cells.symbols().all(is_small_cell) {
                true => is_open || !is_date(content.trim()),
                false => (is_open && (mostly_small || (count > 9 && count == self.open.width))) || cells.is_lettered_row(content),
            };
        if !is_row {
            return if count > 9 && !line.trim().contains(' ') { Line::title(line, is_cell) } else { Line::Title { mostly_cells: mostly_small } };
        }
        if self.is_small_puzzle(&cells) { Line::Whole } else { self.add_row(&cells, rows) }
    }

    /// Whether a line that is short enough for a row is meant as a whole 4x4 or 6x6 puzzle.
    fn is_small_puzzle(&self, cells: &Cells) -> bool {
        let count = cells.0.len();
        if count < NEARLY_WHOLE || (self.open.width >= NEARLY_WHOLE && self.open.width.abs_diff(count) <= 1) {
            return false;
        }
        match (self.side, cells.highest_digit()) {
            (Some(side), _) => count > 2 * side,
            (None, None) => false,
            (None, Some(highest)) if self.long_rows >> count & 1 == 1 => highest * highest <= count && cells.repeats_a_digit(),
            (None, Some(highest)) => cells.repeats_a_digit() || (matches!(count, 16 | 36) && highest * highest <= count),
        }
    }

    fn classify_dashes(&mut self, dashes: usize, rows: usize) -> Line {
        let open = &mut self.open;
        if dashes == CLASSIC_CELLS && open.width == 0 {
            Line::Whole
        } else if dashes == open.width || (open.width == 0 && (open.dash_rows == 0 || dashes == open.dash_width)) {
            (open.dash_rows, open.dash_width) = (open.dash_rows + 1, dashes);
            if open.is_complete(rows + 1) { Line::LastRow } else { Line::EmptyRow }
        } else {
            Line::Ignored
        }
    }

    fn classify_empty(&mut self, count: usize, rows: usize) -> Line {
        if count < SHORTEST_ROW {
            return Line::Blank;
        }
        self.open.gap_rows += usize::from(self.open.width == 0);
        if self.open.is_complete(rows + 1) { Line::LastRow } else { Line::EmptyRow }
    }

    fn add_row(&mut self, cells: &Cells, rows: usize) -> Line {
        let (open, count) = (&mut self.open, cells.0.len());
        if open.width == 0 && open.dash_width != count {
            open.gap_rows += std::mem::take(&mut open.dash_rows);
        }
        if open.width == 0 || count == open.last_width {
            open.width = count;
        }
        open.last_width = count;
        open.has_dash_blanks |= cells.0.contains(&"-");
        if open.is_complete(rows + 1) { Line::LastRow } else { Line::Row }
    }
}

impl Cells<'_> {
    fn is_lettered_grid(&self) -> bool {
        self.0.len().isqrt().pow(2) == self.0.len() && self.symbols().all(is_cell) && 8 * self.symbols().filter(|&c| is_blank(c)).count() > self.0.len()
    }
}

impl OpenGrid {
    fn is_complete(&self, rows: usize) -> bool {
        let rules = if self.has_dash_blanks { 0 } else { self.dash_rows };
        self.width > 0 && rows >= self.width + self.gap_rows + rules
    }
}

/// `2024-01-31` has only the characters of cells.
fn is_date(text: &str) -> bool {
    text.split('-').map(|part| part.parse::<u16>().map_or(0, |_| part.len())).eq([4, 2, 2])
}

impl Syntax for SudokuSyntax {
    const PUZZLE: &'static str = "sudoku";
    const BOARD_FIELDS: &'static [&'static str] = &["pencil_marks", "start"];
    const MOST_BYTES: usize = 1 << 20;

    #[inline(always)]
    fn classify(&mut self, line: &str, rows: usize) -> Line {
        if symbols::leading_classic(line).is_some() { Line::Whole } else { self.classify_any(line, rows) }
    }

    #[inline(always)]
    fn board_within(line: &str) -> Option<Range<usize>> {
        if line.len() == CLASSIC_CELLS && symbols::leading_classic(line).is_some() {
            return None;
        }
        symbols::grid_among_fields(line, Wanted::Puzzle)
    }

    fn preview(&mut self, text: &str) {
        let mut empty_before = 0;
        for line in text.lines().take(PREVIEWED_LINES).filter(|line| symbols::leading_classic(line).is_none()) {
            let line = cells::uncommented(line);
            if !(NEARLY_WHOLE..8 * MAX_SIDE).contains(&line.len()) || symbols::is_rule(line) || symbols::dashes(line).is_some() {
                continue;
            }
            let cells = Cells(symbols::rows_of_cells(line, |line| line).concat());
            let count = cells.0.len();
            let is_row = cells.symbols().all(is_small_cell) || cells.is_lettered_row(line);
            // Nobody lists the empty 4x4 grid twice running.
            let empty = if cells.highest_digit() == Some(0) { count } else { 0 };
            if count <= MAX_SIDE && is_row && (cells.is_long_row() || (empty > 0 && empty == empty_before)) {
                self.long_rows |= 1 << count;
            }
            empty_before = empty;
        }
    }
}

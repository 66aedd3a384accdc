//! Telling a Sudoku's rows from whole puzzles, titles and rules, one line at a time.
//!
//! A line with more cells than any row is a whole puzzle. A grid in rows ends when it is as high
//! as it is wide. Lines of 16 or 36 cells could be either, but a row never repeats a digit, and a
//! 4x4 or 6x6 puzzle has no digit above 4 or 6.

use std::ops::Range;

use super::grid::CLASSIC_CELLS;
use super::parse::line::LineCells;
use super::parse::symbols::{self, Wanted, is_cell};
use super::{LONGEST_SIDE, Shape};
use crate::input::{Line, Syntax, cells, column_numbers};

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
    /// Bit *n* is set if the file has lines of *n* cells that can only be rows.
    long_rows: u64,
    /// Whether the next line is the number of puzzles, which some collections begin with.
    at_count: bool,
    /// Whether the file writes its puzzles without dashes, so that 81 of them are a rule.
    has_other_blanks: bool,
    open: OpenGrid,
}

/// What is known of the grid whose rows are being read.
#[derive(Clone, Debug, Default)]
struct OpenGrid {
    /// The cells in a row, and in the row before: two rows that agree overrule the first.
    width: usize,
    last_width: usize,
    /// The empty rows or column numbers above the first given. They may be no part of the grid.
    gap_rows: usize,
    /// The length of each line of nothing but dashes.
    dash_lines: Vec<usize>,
    has_dash_blanks: bool,
    /// The length of each line of nothing but stars or underscores.
    ornaments: Vec<usize>,
}

impl OpenGrid {
    fn add_row(&mut self, line: &str, cells: usize, rows: usize) -> Line {
        if self.width == 0 || cells == self.last_width {
            self.width = cells;
        }
        self.last_width = cells;
        self.has_dash_blanks |= line.contains('-');
        self.last_row_or(Line::Row, rows)
    }

    /// The kind of a line that follows `rows` others.
    fn last_row_or(&self, otherwise: Line, rows: usize) -> Line {
        let is_rule = |&&dashes: &&usize| !self.has_dash_blanks || dashes != self.width;
        let ornaments = self.ornaments.iter().filter(|&&length| length != self.width).count();
        let extra = self.gap_rows + ornaments + self.dash_lines.iter().filter(is_rule).count();
        if self.width > 0 && rows + 1 >= self.width + extra { Line::LastRow } else { otherwise }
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
        if std::mem::take(&mut self.at_count) {
            return Line::Ignored;
        }
        if rows == 0 && column_numbers(line) == Some(9) {
            self.open.gap_rows += 1;
        }
        if symbols::classic_row(line).is_some() {
            return self.open.add_row(line, 9, rows);
        }
        let field = symbols::grid_among_fields(line, Wanted::Puzzle).map(|range| &line[range]);
        let text = field.unwrap_or_else(|| symbols::uncommented(line));
        match symbols::ornament(text) {
            Some(length)
                if length > LONGEST_SIDE || self.open.ornaments.len() > 2 * LONGEST_SIDE =>
            {
                return Line::Ignored;
            }
            Some(length) => {
                self.open.ornaments.push(length);
                return self.open.last_row_or(Line::EmptyRow, rows);
            }
            None => {}
        }
        match symbols::dashes(text) {
            Some(CLASSIC_CELLS) if self.open.width == 0 && !self.has_other_blanks => Line::Whole,
            Some(dashes)
                if dashes > LONGEST_SIDE || self.open.dash_lines.len() > 2 * LONGEST_SIDE =>
            {
                Line::Ignored
            }
            Some(dashes) => {
                self.open.dash_lines.push(dashes);
                self.open.last_row_or(Line::EmptyRow, rows)
            }
            None if cells::is_rule(text) => Line::Ignored,
            None if text.len() > LONGEST_SIDE && (field.is_some() || text.chars().all(is_cell)) => {
                Line::Whole
            }
            None => self.classify_cells(text, rows),
        }
    }

    fn classify_cells(&mut self, text: &str, rows: usize) -> Line {
        let cells = LineCells::of(text);
        let (count, width) = (cells.count(), self.open.width);
        let title = || {
            let is_one_long_word = count > 9 && !text.trim().contains(' ');
            Line::Title { mostly_cells: cells.are_mostly_figures() || is_one_long_word }
        };
        let is_faulty_row =
            || width > 0 && (cells.are_mostly_figures() || (count > 9 && count == width));
        if count < SHORTEST_ROW {
            if cells.are_empty() { Line::Blank } else { title() }
        } else if cells.are_empty() {
            self.open.gap_rows += usize::from(width == 0);
            self.open.last_row_or(Line::EmptyRow, rows)
        } else if count > LONGEST_SIDE + 2 || cells.has_rows {
            if count >= NEARLY_WHOLE && cells.make_a_puzzle() { Line::Whole } else { title() }
        } else if !cells.make_a_row() && !cells.nearly_make_a_row() && !is_faulty_row() {
            title()
        } else if cells.nearly_make_a_row() && width <= 9 {
            self.open.add_row(text, 9, rows)
        } else if self.is_small_puzzle(&cells) {
            Line::Whole
        } else {
            self.open.add_row(text, count, rows)
        }
    }

    /// Whether a line that is short enough for a row is meant as a whole 4x4 or 6x6 puzzle.
    fn is_small_puzzle(&self, cells: &LineCells) -> bool {
        let count = cells.count();
        if count < NEARLY_WHOLE || self.open.width.abs_diff(count) <= 1 {
            return false;
        }
        if let Some(side) = self.side {
            return count > 2 * side;
        }
        let Some(highest) = cells.highest_digit() else { return false };
        let fits = matches!(count, 16 | 36) && highest * highest <= count;
        if self.long_rows >> count & 1 == 1 {
            fits && cells.repeat_a_digit()
        } else {
            fits || cells.repeat_a_digit()
        }
    }
}

impl Syntax for SudokuSyntax {
    const PUZZLE: &'static str = "sudoku";
    const BOARD_FIELDS: &'static [&'static str] = &["pencil_marks", "start"];
    const MOST_BYTES: usize = 1 << 20;

    fn is_comment(line: &str) -> bool {
        line.trim_start().starts_with('#') && symbols::uncommented(line).trim().is_empty()
    }

    #[inline(always)]
    fn classify(&mut self, line: &str, rows: usize) -> Line {
        if symbols::leading_classic(line).is_some() {
            Line::Whole
        } else {
            self.classify_any(line, rows)
        }
    }

    #[inline(always)]
    fn board_within(line: &str) -> Option<Range<usize>> {
        let is_bare = line.len() == CLASSIC_CELLS && symbols::leading_classic(line).is_some();
        if is_bare { None } else { symbols::grid_among_fields(line, Wanted::Puzzle) }
    }

    fn preview(&mut self, text: &str) {
        let mut top = text.lines();
        let is_count = |line: &str| {
            !line.starts_with('0')
                && line.trim().parse::<u32>().is_ok_and(|count| count < 100_000_000)
        };
        self.at_count = top.next().is_some_and(is_count)
            && top.next().and_then(symbols::leading_classic).is_some();
        let lines = text.lines().take(PREVIEWED_LINES).map(cells::content);
        self.has_other_blanks = lines.clone().any(|line| {
            symbols::leading_classic(line).is_some()
                || symbols::classic_row(line).is_some()
                || symbols::grid_among_fields(line, Wanted::Puzzle)
                    .is_some_and(|grid| !line[grid].contains('-'))
        });
        let long = lines.filter(|line| {
            (NEARLY_WHOLE..8 * LONGEST_SIDE).contains(&line.len())
                && symbols::leading_classic(line).is_none()
        });
        let mut empty_before = 0;
        for cells in long
            .map(LineCells::of)
            .filter(|cells| cells.count() <= LONGEST_SIDE && cells.make_a_row())
        {
            let count = cells.count();
            let is_row = match cells.highest_digit() {
                // Nobody lists the empty 4x4 grid twice.
                Some(0) => std::mem::replace(&mut empty_before, count) == count,
                Some(highest) => highest * highest > count && !cells.repeat_a_digit(),
                None => true,
            };
            self.long_rows |= u64::from(is_row) << count;
        }
    }
}

//! What the cells of one line say about it, before the rest of its grid is known.

use super::symbols::{has_one_stray_symbol, is_blank, is_cell, is_small_cell, rows_of_cells};
use crate::input::cells;
use crate::size::is_square;
use crate::sudoku::Shape;

pub(in crate::sudoku) struct LineCells<'a> {
    text: &'a str,
    cells: Vec<&'a str>,
    /// Whether slashes or brackets part it into rows.
    pub(in crate::sudoku) has_rows: bool,
}

impl<'a> LineCells<'a> {
    pub(in crate::sudoku) fn of(text: &'a str) -> Self {
        let rows = rows_of_cells(text, |line| line);
        Self { text, cells: rows.concat(), has_rows: rows.len() > 1 }
    }

    pub(in crate::sudoku) fn count(&self) -> usize {
        self.cells.len()
    }

    fn symbols(&self) -> impl Iterator<Item = char> + Clone {
        self.cells.iter().flat_map(|cell| cell.chars())
    }

    pub(in crate::sudoku) fn are_empty(&self) -> bool {
        self.symbols().next().is_none()
    }

    /// Whether most symbols are digits or blanks, as they are not in a title.
    pub(in crate::sudoku) fn are_mostly_figures(&self) -> bool {
        2 * self.symbols().filter(|&c| is_figure(c)).count() > self.symbols().count()
    }

    /// The highest digit, counting `A` as 1, unless the line mixes letters with figures or has
    /// numbers above 9.
    pub(in crate::sudoku) fn highest_digit(&self) -> Option<usize> {
        let are_single =
            self.symbols().count() == self.cells.iter().filter(|cell| !cell.is_empty()).count();
        let is_lettered = |c| is_cell(c) && !matches!(c, '1'..='9');
        (are_single && (self.symbols().all(is_small_cell) || self.symbols().all(is_lettered)))
            .then(|| self.digits().max().unwrap_or(0))
    }

    fn digits(&self) -> impl Iterator<Item = usize> {
        let values = self.symbols().filter(|c| !matches!(c, '0' | 'x' | 'X'));
        let values = values.filter_map(|c| c.to_digit(36)).map(|value| value as usize);
        values.map(|value| if value > 9 { value - 9 } else { value })
    }

    pub(in crate::sudoku) fn repeat_a_digit(&self) -> bool {
        self.digits().any(|digit| self.digits().filter(|&other| other == digit).count() > 1)
    }

    /// Whether the line could be a row of some grid, with no stray symbol in it.
    pub(in crate::sudoku) fn make_a_row(&self) -> bool {
        if self.symbols().all(is_small_cell) {
            !is_date(self.text.trim())
        } else {
            self.make_a_lettered_row()
        }
    }

    /// Whether the line is a row of nine but for its kind of digit, blank, or bar between boxes.
    pub(in crate::sudoku) fn nearly_make_a_row(&self) -> bool {
        let known = self.symbols().filter(|&c| is_small_cell(c)).count();
        let has_foreign_digits = self.count() == 9 && known < 9 && self.symbols().all(is_figure);
        has_foreign_digits
            || (self.count() == 9 || (known == 9 && self.count() > 10))
                && has_one_stray_symbol(self.symbols())
    }

    /// Letters are cells rather than words if they are in one case, evenly spaced, and all in some
    /// alphabet of a grid this wide.
    fn make_a_lettered_row(&self) -> bool {
        let letters = || self.symbols().filter(|c| c.is_ascii_alphabetic() && *c != 'x');
        let figures = if self.symbols().any(|c| matches!(c, '1'..='9')) { 9 } else { 0 };
        Shape::with_side(self.count()).is_ok()
            && self.symbols().all(is_cell)
            && letters()
                .all(|c| figures + usize::from(c.to_ascii_uppercase() as u8 - b'A') < self.count())
            && (letters().all(char::is_uppercase) || letters().all(char::is_lowercase))
            && cells::are_even(cells::words(self.text).map(|word| word.chars().count()))
    }

    /// Whether a line that is longer than any row is meant as a puzzle, and is not a sentence.
    pub(in crate::sudoku) fn make_a_puzzle(&self) -> bool {
        let is_square = is_square(self.count());
        let blanks = self.symbols().filter(|&c| is_blank(c)).count();
        let is_evenly_spaced = self.text.split_whitespace().count() == self.count();
        self.are_mostly_figures()
            || (is_square && has_one_stray_symbol(self.symbols()))
            || (self.symbols().all(is_cell)
                && (is_evenly_spaced || (is_square && 8 * blanks > self.count())))
    }
}

/// Whether a character is a small cell, or a digit or full stop of some other script.
fn is_figure(symbol: char) -> bool {
    is_small_cell(symbol) || symbol.is_numeric() || symbol == '．'
}

/// `2024-01-31` has only the characters of cells.
fn is_date(text: &str) -> bool {
    text.split('-').map(|part| part.parse::<u16>().map_or(0, |_| part.len())).eq([4, 2, 2])
}

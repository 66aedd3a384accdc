//! Cells and boards as text, in the symbols of their author.

use std::sync::LazyLock;

use super::board::{Board, Cell};
use super::notation::{Notation, Spelling};
use super::parse::{FIELD_CELLS, NEARLY_A_FIELD};

/// Writes cells the way a board's author did.
#[derive(Clone, Copy, Debug)]
pub struct Formatter<'a> {
    /// The symbols.
    pub notation: &'a Notation,
    /// Whether colors are symbols or numbers.
    pub spelling: Spelling,
}

impl Default for Formatter<'_> {
    fn default() -> Self {
        static NOTATION: LazyLock<Notation> = LazyLock::new(Notation::default);
        Self { notation: &NOTATION, spelling: Spelling::Letters }
    }
}

impl Formatter<'_> {
    /// Whether it writes a standard field as [`Field::write_line`](super::Field::write_line) does.
    #[inline(always)]
    pub(super) fn is_standard(self) -> bool {
        self.spelling == Spelling::Letters && self.notation.is_standard
    }

    /// The number that stands for `cell`, if it is written as one.
    #[inline]
    pub(super) fn number(self, cell: Cell) -> Option<u16> {
        let first = if self.notation.is_zero_a_color() { 2 } else { 1 };
        let is_number = cell.is_colored() || cell == Cell::EMPTY && first == 1;
        (self.spelling == Spelling::Numbers && is_number).then(|| cell.0.saturating_sub(first))
    }

    /// Appends one cell.
    #[inline]
    fn write_cell(self, cell: Cell, out: &mut String) {
        match self.number(cell) {
            Some(digit @ 0..10) => out.push(char::from(b'0' + digit as u8)),
            Some(number) => out.push_str(itoa::Buffer::new().format(number)),
            None => out.push(self.notation.symbol(cell)),
        }
    }

    /// The text of one cell.
    pub fn name(self, cell: Cell) -> String {
        let mut text = String::new();
        self.write_cell(cell, &mut text);
        text
    }

    /// Whether the cells of `board` need something between them, as numbers above 9 do.
    pub(super) fn needs_gaps(self, board: &Board) -> bool {
        self.spelling == Spelling::Numbers && self.number(board.highest()) > Some(9)
    }

    /// Appends a board so that it is read back as it is: a standard field on one line, and any
    /// other in rows.
    pub fn write_board(self, board: &Board, out: &mut Vec<u8>) {
        let needs_gaps = self.needs_gaps(board);
        // Without its marks, a row might pass for a whole field, or one number for several digits.
        let is_doubtful = NEARLY_A_FIELD.contains(&board.width())
            && (board.height() == 1 || board.width() == FIELD_CELLS);
        let (opening, row_end, closing) = match board.width() {
            1 if needs_gaps => ("[[", "], [", "]]\n"),
            _ if board.is_standard() => ("", if needs_gaps { " " } else { "" }, "\n"),
            _ if is_doubtful => ("", "/", "/\n"),
            _ => ("", "\n", "\n"),
        };
        let mut before = opening;
        self.for_each_row(board, ' ', |row| {
            out.extend_from_slice(std::mem::replace(&mut before, row_end).as_bytes());
            out.extend_from_slice(row.as_bytes());
        });
        out.extend_from_slice(closing.as_bytes());
    }

    /// Calls `visit` with the text of each row. Where cells need it, `gap` separates them.
    pub(super) fn for_each_row(self, board: &Board, gap: char, mut visit: impl FnMut(&str)) {
        let gap = self.needs_gaps(board).then_some(gap);
        if let (Some(tables), None) = (&self.notation.bytes, gap) {
            let table = &tables[usize::from(self.spelling == Spelling::Numbers)];
            let mut text = vec![0; board.width()];
            return board.for_each_row(|row| {
                for (byte, cell) in text.iter_mut().zip(row) {
                    *byte = table[usize::from(cell.0.min(255))];
                }
                visit(std::str::from_utf8(&text).unwrap_or_default());
            });
        }
        let mut text = String::new();
        board.for_each_row(|row| {
            text.clear();
            for (x, &cell) in row.iter().enumerate() {
                if let Some(gap) = gap.filter(|_| x > 0) {
                    text.push(gap);
                }
                self.write_cell(cell, &mut text);
            }
            visit(&text);
        });
    }
}

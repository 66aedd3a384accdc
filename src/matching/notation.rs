//! Which symbol stands for which cell, in reading and in writing.

use std::sync::LazyLock;

use super::board::{Board, Cell};
use super::rules::Rule;
use super::syntax::{FIELD_CELLS, NEARLY_A_FIELD};
use crate::input::cells;

/// The symbol of each cell, by its code, when nobody names others.
pub(super) const STANDARD_SYMBOLS: &[u8] = b".ORGBYP";

/// The colors that have letters of their own. Orange is one only where `O` is not garbage.
pub(super) const COLOR_LETTERS: &str = "RGBYPO";
const GARBAGE_SYMBOLS: &str = "O@#";
const EMPTY_SYMBOLS: &str = ".-_";

/// The most symbols that can be named.
const MAX_NAMED: usize = 200;

/// In the table of bytes, one that is no cell by itself.
pub(super) const NO_CODE: u8 = u8::MAX;

/// How a board writes its colors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// With the symbols of a [`Notation`].
    Letters,
    /// As numbers from 1, with 0 for an empty cell.
    Numbers,
}

/// Why symbols cannot be named so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    /// It means an empty cell, or is punctuation.
    #[error("{0:?} cannot be a piece: it marks an empty cell, or parts cells or rows")]
    Reserved(char),
    /// It has two meanings.
    #[error("{0:?} is named both as a color and as garbage")]
    Twice(char),
    /// There are too many.
    #[error("at most {MAX_NAMED} symbols can be named; write more colors as numbers")]
    TooMany,
}

/// The symbols of the colors and of garbage. A letter may be in either case, unless both are named.
#[derive(Clone, Debug)]
pub struct Notation {
    colors: Vec<char>,
    garbage: Vec<char>,
    named_colors: usize,
    /// Whether a [`FieldLine`](super::FieldLine) is in this notation.
    pub(super) is_standard: bool,
    /// The code of the cell that each byte stands for.
    pub(super) codes: [u8; 256],
    /// The byte of each code as a letter and as a digit, if every symbol is ASCII.
    bytes: Option<[[u8; 256]; 2]>,
}

impl Default for Notation {
    /// The notation of Puyo Puyo.
    fn default() -> Self {
        Self::with_named(Rule::Groups, Vec::new(), Vec::new())
    }
}

impl Notation {
    /// The usual symbols under `rule`, and besides them those named in `colors` and `garbage`.
    /// A named symbol loses any usual meaning, and the named colors come first.
    pub fn new(rule: Rule, colors: &str, garbage: &str) -> Result<Self, NotationError> {
        let (colors, garbage) = (named(colors)?, named(garbage)?);
        match colors.iter().find(|symbol| garbage.contains(symbol)) {
            Some(&symbol) => Err(NotationError::Twice(symbol)),
            None => Ok(Self::with_named(rule, colors, garbage)),
        }
    }

    fn with_named(rule: Rule, colors: Vec<char>, garbage: Vec<char>) -> Self {
        let is_standard = rule == Rule::Groups && colors.is_empty() && garbage.is_empty();
        let mut notation = Self {
            named_colors: colors.len(),
            colors,
            garbage,
            is_standard,
            codes: [NO_CODE; 256],
            bytes: None,
        };
        for symbol in GARBAGE_SYMBOLS.chars().filter(|_| rule == Rule::Groups) {
            if notation.look_up(symbol).is_none() {
                notation.garbage.push(symbol);
            }
        }
        for symbol in COLOR_LETTERS.chars() {
            if notation.look_up(symbol).is_none() {
                notation.colors.push(symbol);
            }
        }
        for byte in 0..128 {
            notation.codes[usize::from(byte)] =
                notation.look_up(char::from(byte)).map_or(NO_CODE, |cell| cell.0 as u8);
        }
        if notation.colors.iter().chain(&notation.garbage).all(char::is_ascii) {
            let letters = std::array::from_fn(|code| notation.symbol(Cell(code as u16)) as u8);
            let mut digits = letters;
            digits[0] = b'0';
            digits[2..11].copy_from_slice(b"123456789");
            notation.bytes = Some([letters, digits]);
        }
        notation
    }

    /// The cell that `symbol` stands for. Digits are not symbols, unless they are named.
    #[inline]
    pub fn cell(&self, symbol: char) -> Option<Cell> {
        if !symbol.is_ascii() {
            return self.look_up(symbol);
        }
        Some(self.codes[symbol as usize])
            .filter(|&code| code != NO_CODE)
            .map(|code| Cell(code.into()))
    }

    fn look_up(&self, symbol: char) -> Option<Cell> {
        let exactly = |symbol: char| match self.colors.iter().position(|&color| color == symbol) {
            Some(index) => Some(Cell::colored(index)),
            None if self.garbage.contains(&symbol) => Some(Cell::GARBAGE),
            None => EMPTY_SYMBOLS.contains(symbol).then_some(Cell::EMPTY),
        };
        exactly(symbol)
            .or_else(|| symbol.to_uppercase().chain(symbol.to_lowercase()).find_map(exactly))
    }

    /// The symbols of the colors, by index.
    pub fn colors(&self) -> &[char] {
        &self.colors
    }

    /// How many of the colors, the first ones, were named.
    pub fn named_colors(&self) -> usize {
        self.named_colors
    }

    /// The symbols of garbage. The first is the one that is written.
    pub fn garbage(&self) -> &[char] {
        &self.garbage
    }

    /// The symbol of `cell`, or `?` for a piece that has none.
    #[inline]
    pub fn symbol(&self, cell: Cell) -> char {
        let piece = cell.color().map_or(self.garbage.first(), |index| self.colors.get(index));
        if cell == Cell::EMPTY { '.' } else { piece.copied().unwrap_or('?') }
    }
}

/// The symbols in `text`, without repeats or the gaps between them.
fn named(text: &str) -> Result<Vec<char>, NotationError> {
    let mut symbols = Vec::new();
    for symbol in text.chars().filter(|&c| !cells::is_gap(c) && !is_modifier(c)) {
        if EMPTY_SYMBOLS.contains(symbol) || "/()[]{}+=".contains(symbol) || symbol.is_control() {
            return Err(NotationError::Reserved(symbol));
        } else if symbols.len() == MAX_NAMED {
            return Err(NotationError::TooMany);
        } else if !symbols.contains(&symbol) {
            symbols.push(symbol);
        }
    }
    Ok(symbols)
}

/// Whether a character only says how the one before it is drawn, as after many emoji.
pub(super) fn is_modifier(symbol: char) -> bool {
    matches!(symbol, '\u{fe0e}' | '\u{fe0f}')
}

/// Writes cells the way a board's author did.
#[derive(Clone, Copy, Debug)]
pub struct Pen<'a> {
    /// The symbols.
    pub notation: &'a Notation,
    /// Whether colors are symbols or numbers.
    pub spelling: Spelling,
}

impl Default for Pen<'_> {
    fn default() -> Self {
        static NOTATION: LazyLock<Notation> = LazyLock::new(Notation::default);
        Self { notation: &NOTATION, spelling: Spelling::Letters }
    }
}

impl Pen<'_> {
    /// Whether it writes a standard field as [`Field::write_line`](super::Field::write_line) does.
    #[inline(always)]
    pub fn is_standard(self) -> bool {
        self.spelling == Spelling::Letters && self.notation.is_standard
    }

    /// The number that stands for `cell`, if it is written as one.
    #[inline]
    pub(super) fn number(self, cell: Cell) -> Option<u16> {
        (self.spelling == Spelling::Numbers && cell != Cell::GARBAGE)
            .then(|| cell.0.saturating_sub(1))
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

    /// Calls `visit` with the text of each row. Where cells need it, `gap` parts them.
    pub fn for_each_row(self, board: &Board, gap: char, mut visit: impl FnMut(&str)) {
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

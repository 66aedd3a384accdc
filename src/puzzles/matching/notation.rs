//! Which symbol stands for which cell, in reading and in writing.

use super::board::Cell;
use super::rules::Rule;
use crate::input::cells;
pub(super) use crate::input::cells::is_modifier;

/// The symbol of each cell, by its code, when nobody names others.
pub(super) const STANDARD_SYMBOLS: &[u8] = b".ORGBYP";

/// The colors that have letters of their own. Orange is one only where `O` is not garbage.
pub(super) const COLOR_LETTERS: &str = "RGBYPO";
const GARBAGE_SYMBOLS: &str = "O@#";
const EMPTY_SYMBOLS: &str = ".-_";

/// The most symbols that can be named.
const MOST_NAMED: usize = 200;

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
    #[error("{0:?} cannot be a piece: it marks an empty cell, or separates cells or rows")]
    Reserved(char),
    /// It has two meanings.
    #[error("{0:?} is named both as a color and as garbage")]
    Twice(char),
    /// There are too many.
    #[error("at most {MOST_NAMED} symbols can be named; write more colors as numbers")]
    TooMany,
}

/// The symbols of the colors and of garbage. A letter may be in either case, unless both are named.
#[derive(Clone, Debug)]
pub struct Notation {
    colors: Vec<char>,
    garbage: Vec<char>,
    named_colors: usize,
    /// The word for an empty cell, if the user has named one. An empty word means that there is none.
    pub(super) empty: Option<String>,
    /// Whether a [`FieldLine`](super::FieldLine) is in this notation.
    pub(super) is_standard: bool,
    /// The code of the cell that each byte stands for.
    pub(super) codes: [u8; 256],
    /// The byte of each code as a letter and as a digit, if every symbol is ASCII.
    pub(super) bytes: Option<[[u8; 256]; 2]>,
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

    /// The same notation with this word for an empty cell, or with none. Unless that is `0`, 0 is a color.
    pub fn with_empty(mut self, word: Option<&str>) -> Self {
        (self.empty, self.is_standard) = (Some(word.unwrap_or("").to_owned()), false);
        if let Some(&[symbol]) = word.map(str::as_bytes).filter(|_| self.is_zero_a_color()) {
            self.codes[usize::from(symbol)] = Cell::EMPTY.0 as u8;
        }
        let is_zero_a_color = self.is_zero_a_color();
        if let Some([_, digits]) = self.bytes.as_mut().filter(|_| is_zero_a_color) {
            digits[0] = b'.';
            digits[2..12].copy_from_slice(b"0123456789");
        }
        self
    }

    /// Whether the user has said what an empty cell is.
    pub fn has_named_empty(&self) -> bool {
        self.empty.is_some()
    }

    /// Whether numbers count the colors from 0, and not from 1.
    #[inline]
    pub fn is_zero_a_color(&self) -> bool {
        self.empty.as_deref().is_some_and(|word| word != "0")
    }

    /// The cell that a number stands for.
    pub(super) fn numbered(&self, number: usize) -> Option<Cell> {
        match number.saturating_add(usize::from(self.is_zero_a_color())) {
            0 => Some(Cell::EMPTY),
            number => (number <= Cell::MOST_COLORS).then(|| Cell::colored(number - 1)),
        }
    }

    fn with_named(rule: Rule, colors: Vec<char>, garbage: Vec<char>) -> Self {
        let is_standard = rule == Rule::Groups && colors.is_empty() && garbage.is_empty();
        let mut notation = Self {
            named_colors: colors.len(),
            colors,
            garbage,
            empty: None,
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
        } else if symbols.len() == MOST_NAMED {
            return Err(NotationError::TooMany);
        } else if !symbols.contains(&symbol) {
            symbols.push(symbol);
        }
    }
    Ok(symbols)
}

//! Which lines of a file are rows, whole fields, or titles.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::board::{COLUMNS, Cell, ROWS};
use super::notation::{NO_CODE, Notation, is_modifier};
use crate::input::{Line, Syntax, cells};

/// The cells of a standard field on one line.
pub(super) const FIELD_CELLS: usize = COLUMNS * ROWS;

/// A lone line of about that many cells is a field with a mistake, not a board of one row.
pub(super) const NEARLY_A_FIELD: RangeInclusive<usize> = FIELD_CELLS - 12..=FIELD_CELLS + 12;

/// The way match boards are laid out in a file.
#[derive(Clone, Debug, Default)]
pub struct MatchSyntax {
    notation: Arc<Notation>,
    /// Whether the file has had a field on one line, and whether it has since the last gap or title.
    has_fields: bool,
    follows_field: bool,
    /// Whether the last line was a row nearly as long as a field.
    follows_wide_row: bool,
    /// The length of the last line, if it was one word that is no row.
    strange_word: Option<usize>,
}

impl MatchSyntax {
    /// The syntax of boards in this notation.
    pub fn new(notation: Notation) -> Self {
        Self { notation: Arc::new(notation), ..Self::default() }
    }

    #[inline]
    fn by_length(&mut self, cells: usize, rows: usize) -> Line {
        let is_in_wide_board = std::mem::take(&mut self.follows_wide_row) && rows > 1;
        if cells == FIELD_CELLS && !is_in_wide_board {
            (self.has_fields, self.follows_field) = (true, true);
            Line::Whole
        } else if NEARLY_A_FIELD.contains(&cells) && self.has_fields && rows == 0 {
            Line::Whole
        } else {
            self.follows_wide_row = cells != FIELD_CELLS && NEARLY_A_FIELD.contains(&cells);
            Line::Row
        }
    }

    fn classify_slowly(&mut self, line: &str, rows: usize, strange_word: Option<usize>) -> Line {
        let is_numbers = || line.bytes().all(|byte| byte.is_ascii_digit() | (byte == b' '));
        if cells::is_blank(line) {
            self.follows_field = false;
            return Line::Blank;
        } else if line.len() < *NEARLY_A_FIELD.start() && is_numbers() {
            return self.by_length(0, rows);
        }
        let makeup = Makeup::of(line, &self.notation);
        // An error in a row must not turn it into a title, and so go unnoticed.
        let is_bad_row = makeup.is_slip() && (rows > 0 || NEARLY_A_FIELD.contains(&makeup.cells()))
            || makeup.is_spaced_out()
            || makeup.words == 1 && strange_word == Some(makeup.symbols);
        if makeup.words == 0 {
            Line::Ignored
        } else if makeup.has_field && Self::board_within(line).is_some() {
            Line::Whole
        } else if !makeup.is_cells() && !is_bad_row && !self.holds_a_row(line) {
            self.follows_field = false;
            self.strange_word = (makeup.words == 1).then_some(makeup.symbols);
            Line::title(line, |c| {
                c.is_ascii_digit() || cells::is_gap(c) || self.notation.cell(c).is_some()
            })
        } else if makeup.has_rows || line.trim_end().ends_with('/') {
            Line::Whole
        } else {
            self.by_length(makeup.cells(), rows)
        }
    }

    /// Whether the line, or a part after a `/`, begins as only a row does: `RRGB <- here`.
    fn holds_a_row(&self, line: &str) -> bool {
        let is_cells = |word: &&str| word.chars().all(|c| self.notation.cell(c).is_some());
        let is_color = |&c: &char| self.notation.cell(c).is_some_and(Cell::is_colored);
        line.split('/').any(|part| {
            let row: String = part.split(cells::is_gap).take_while(is_cells).collect();
            // `Poppy` is a word, though all its letters are cells.
            let is_word = row.contains(char::is_uppercase) && row.contains(char::is_lowercase);
            row.chars().count() >= 4 && row.chars().filter(is_color).count() >= 2 && !is_word
        })
    }
}

/// What a line is made of.
#[derive(Default)]
struct Makeup {
    words: usize,
    symbols: usize,
    /// The symbols that are neither cells nor digits.
    strangers: usize,
    has_digit: bool,
    has_color: bool,
    /// Whether it holds several rows.
    has_rows: bool,
    /// Whether some word is as long as a standard field.
    has_field: bool,
}

impl Makeup {
    fn of(line: &str, notation: &Notation) -> Self {
        let mut makeup = Self::default();
        cells::scan(line, content, |row, word| {
            makeup.has_rows = row > 0;
            makeup.has_field |= word.len() == FIELD_CELLS;
            makeup.words += 1;
            makeup.symbols += usize::from(word.is_empty());
            for symbol in word.chars().filter(|&symbol| !is_modifier(symbol)) {
                makeup.symbols += 1;
                match notation.cell(symbol) {
                    Some(cell) => makeup.has_color |= cell.is_colored(),
                    None if symbol.is_ascii_digit() => makeup.has_digit = true,
                    None => makeup.strangers += 1,
                }
            }
        });
        makeup
    }

    fn cells(&self) -> usize {
        if self.has_digit && !self.has_color && self.words > 1 { self.words } else { self.symbols }
    }

    /// Whether it is only cells. A few letters and digits, such as `P1`, are a name.
    fn is_cells(&self) -> bool {
        self.strangers == 0 && !(self.has_digit && self.has_color && self.symbols < 8)
    }

    /// Whether it would be cells but for one symbol.
    fn is_slip(&self) -> bool {
        self.strangers == 1 && self.symbols > 4
    }

    /// Whether it is single symbols with gaps between them, as no title is.
    fn is_spaced_out(&self) -> bool {
        self.words == self.symbols && self.words > 2 && (self.has_color || self.has_digit)
    }
}

impl Syntax for MatchSyntax {
    const PUZZLE: &'static str = "match";
    const BOARD_FIELDS: &'static [&'static str] = &["start", "board", "field"];
    const MOST_BYTES: usize = 128 << 20;

    fn is_comment(_line: &str) -> bool {
        false
    }

    fn expects_whole_lines(&self) -> bool {
        self.follows_field
    }

    #[inline]
    fn classify(&mut self, line: &str, rows: usize) -> Line {
        let strange_word = self.strange_word.take();
        if self.follows_field && rows == 0 && is_another_field(line) {
            return Line::Whole;
        }
        // A long line without a gap is no title, so its symbols can wait for the parser.
        let is_cells =
            || line.bytes().all(|byte| self.notation.codes[usize::from(byte)] != NO_CODE);
        if line.len() >= *NEARLY_A_FIELD.start() && is_one_word(line)
            || !line.is_empty() && is_cells()
        {
            self.by_length(line.len(), rows)
        } else {
            self.classify_slowly(line, rows, strange_word)
        }
    }

    /// A standard field may have other fields beside it, as in `17,FIELD,easy`.
    #[inline(always)]
    fn board_within(line: &str) -> Option<Range<usize>> {
        let is_field = |word: &str| word.len() == FIELD_CELLS && is_one_word(word);
        if line.len() <= FIELD_CELLS { None } else { cells::board_among_words(line, is_field) }
    }
}

/// The quickest test, for a file of fields: the line has their length, and no space or comma.
#[inline(always)]
fn is_another_field(line: &str) -> bool {
    let Ok(bytes) = <&[u8; FIELD_CELLS]>::try_from(line.as_bytes()) else { return false };
    let lowest = |bytes: &[u8]| bytes.iter().fold(u8::MAX, |lowest, &byte| lowest.min(byte));
    is_plain(bytes[0]) && lowest(&bytes[..64]).min(lowest(&bytes[FIELD_CELLS - 16..])) > b','
}

/// Whether `line` is only letters, digits and the usual marks. A long one is read in vectors.
#[inline(always)]
pub(super) fn is_one_word(line: &str) -> bool {
    let bytes = line.as_bytes();
    let Some(last) = bytes.last_chunk::<16>() else {
        return bytes.iter().all(|&byte| is_plain(byte));
    };
    let mut strays = [0; 16];
    for block in bytes.as_chunks().0.iter().chain([last]) {
        for (stray, &byte) in strays.iter_mut().zip(block) {
            *stray |= u8::from(!is_plain(byte));
        }
    }
    strays == [0; 16]
}

#[inline(always)]
fn is_plain(byte: u8) -> bool {
    let is_within = |byte: u8, first: u8, last: u8| byte.wrapping_sub(first) <= last - first;
    is_within(byte, b'@', b'Z')
        | is_within(byte, b'a', b'z')
        | is_within(byte, b'0', b'9')
        | is_within(byte, b'-', b'.')
        | (byte == b'_')
        | (byte == b'#')
}

/// A line, or nothing if it is a rule. Dashes alone are empty cells, and `#` is no comment.
pub(super) fn content(line: &str) -> &str {
    let is_drawn = |c: char| matches!(c, '+' | '=') || !c.is_ascii() && !c.is_whitespace();
    if cells::is_rule(line) && line.contains(is_drawn) { &line[..0] } else { line }
}

//! What the parser tells the reader about files of match boards.

use std::ops::Range;

use super::notation::{NO_CODE, Notation, is_modifier};
use super::parse::{FIELD_CELLS, content, is_one_word};
use crate::input::{Reading, Syntax, cells};

/// The way match boards are laid out in a file.
#[derive(Clone, Debug, Default)]
pub struct MatchSyntax {
    /// The symbols of the boards.
    pub notation: Notation,
}

impl MatchSyntax {
    /// The `puzzle` field of its JSON records.
    pub const PUZZLE: &str = "match";
}

impl Syntax for MatchSyntax {
    fn puzzle(&self) -> &'static str {
        Self::PUZZLE
    }

    fn parses(&self, text: &str) -> bool {
        self.notation.parse_board(text).is_ok()
    }

    /// Lower-case letters are left out, since they make words.
    fn is_cell(&self, symbol: char) -> bool {
        !symbol.is_lowercase() && (symbol.is_ascii_digit() || self.notation.cell(symbol).is_some())
    }

    fn read_line(&self, line: &str) -> Reading {
        let is_code = |byte| self.notation.codes[usize::from(byte)] != NO_CODE;
        if line.len() == FIELD_CELLS && is_one_word(line) || self.board_within(line).is_some() {
            return Reading::Whole;
        } else if line.bytes().all(is_code) {
            return Reading::Row;
        }
        let (mut words, mut symbols, mut digits, mut strays) = (0, 0, 0, 0);
        cells::scan(line, content, |_, word| {
            (words, symbols) = (words + 1, symbols + usize::from(word.is_empty()));
            for symbol in word.chars().filter(|&symbol| !is_modifier(symbol)) {
                symbols += 1;
                digits += usize::from(symbol.is_ascii_digit());
                strays +=
                    usize::from(!symbol.is_ascii_digit() && self.notation.cell(symbol).is_none());
            }
        });
        let cells = if digits > 0 && words > 1 { words } else { symbols };
        match strays {
            0 if cells == FIELD_CELLS => Reading::Whole,
            0 if words > 0 => Reading::Row,
            // A slip must not turn a row into a title, unless that begins as a word does.
            1 if symbols > 4
                && !(line.starts_with(char::is_uppercase)
                    && line.contains(char::is_lowercase)
                    && line.contains(' ')) =>
            {
                Reading::Row
            }
            _ => Reading::Other,
        }
    }

    /// A standard field may have other fields beside it, as in `17,FIELD,easy`.
    fn board_within(&self, line: &str) -> Option<Range<usize>> {
        let is_field = |word: &str| word.len() == FIELD_CELLS && is_one_word(word);
        if line.len() <= FIELD_CELLS { None } else { cells::board_among_words(line, is_field) }
    }

    #[inline]
    fn bare_length(&self, text: &str) -> Option<usize> {
        is_one_word(text.get(..FIELD_CELLS)?).then_some(FIELD_CELLS)
    }

    fn has_comments(&self) -> bool {
        false
    }

    fn board_fields(&self) -> &'static [&'static str] {
        &["start", "board", "field"]
    }

    fn most_bytes(&self) -> usize {
        128 << 20
    }
}

//! What can be wrong with input, and where.

use std::fmt;

use bytesize::ByteSize;
use schemars::JsonSchema;
use serde::Serialize;

/// A fault that ends the reading of a file.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// The system refused.
    #[error("cannot be read: {0}")]
    Unreadable(#[from] std::io::Error),
    /// It is a binary file.
    #[error("is not text; expected UTF-8, or UTF-16 with a byte order mark")]
    NotText,
    /// It does not exist, and its name reads as a board.
    #[error("is no file, but it reads as a board")]
    IsBoard,
    /// It was said to be a table, and has no column of puzzles.
    #[error("has no header that names its column of puzzles, as `puzzle` or `board` would")]
    NoHeader,
    /// It is read whole, and some of it cannot be.
    #[error("cannot be read at line {}, column {}: {}", .0.line, .0.column, .1)]
    Text(Position, RecordError),
    /// It holds nothing but blank lines, titles and comments.
    #[error("holds no puzzle")]
    NoPuzzle,
}

/// A fault in the wrapping of one puzzle.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    /// It is longer than any board could need.
    #[error("the text is longer than the limit of {}", ByteSize(*.0 as u64))]
    TooLong(usize),
    /// The machine, its container or `ulimit -v` leaves no room for its text.
    #[error("there is not enough memory to hold the puzzle")]
    NoMemory,
    /// Some of its bytes, or of its title's, are not text in the file's encoding.
    #[error(
        "some of its bytes are not valid in the file's encoding, which is UTF-8 unless it is named"
    )]
    Undecodable,
    /// It is a word or a sentence, among puzzles that have no titles.
    #[error("expected a puzzle, and found text; a title needs an empty line above it")]
    Text,
    /// A bracket or quotation mark has no partner.
    #[error("a bracket or quotation mark is never closed")]
    Unclosed,
    /// It is a lone row, where a whole puzzle was to be expected.
    #[error(
        "the line is not a whole puzzle like the one beside it; if it is a board of one row, end it with /"
    )]
    Fragment,
    /// A spreadsheet has left a rounded number, or a mark for a missing value.
    #[error(
        "the puzzle is missing, or was rounded like a number; have the spreadsheet keep its column as text"
    )]
    Lost,
    /// It begins like a JSON object, and is not one.
    #[error("the record is not valid JSON: {0}")]
    Json(#[from] serde_json::Error),
    /// It was written for another command.
    #[error("the record is for {found}, not {expected}")]
    OtherPuzzle {
        /// The puzzle that the record names.
        found: String,
        /// The puzzle being read.
        expected: &'static str,
    },
    /// No member has a name that is looked for, such as these.
    #[error("the record has no field named {}", .0.join(" or "))]
    NoBoard(&'static [&'static str]),
    /// The column with the board is missing.
    #[error("the record has no {0:?} field")]
    MissingField(String),
}

impl RecordError {
    /// Whether the text was dropped, and not merely garbled.
    pub(super) fn is_of_size(&self) -> bool {
        matches!(self, Self::TooLong(_) | Self::NoMemory)
    }
}

/// An error at some place in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Located<E> {
    /// The byte at which it lies.
    pub offset: usize,
    /// What is wrong.
    pub error: E,
}

impl<E> Located<E> {
    /// An error at `part`, which is a slice of `text`.
    pub fn new(text: &str, part: &str, error: E) -> Self {
        Self { offset: offset_in(text, part).unwrap_or(0), error }
    }
}

impl<E> From<E> for Located<E> {
    /// An error in the text as a whole.
    fn from(error: E) -> Self {
        Self { offset: 0, error }
    }
}

impl<E: fmt::Display> fmt::Display for Located<E> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.error.fmt(formatter)
    }
}

impl<E: std::error::Error> std::error::Error for Located<E> {}

/// Where `part` begins, if it is a slice of `text`.
pub(crate) fn offset_in(text: &str, part: &str) -> Option<usize> {
    part.as_ptr().addr().checked_sub(text.as_ptr().addr()).filter(|&offset| offset <= text.len())
}

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Position {
    /// The line, from 1.
    pub line: u64,
    /// The character in that line, from 1.
    pub column: usize,
}

impl Position {
    /// The place of the byte at `offset` in `text`.
    pub fn of(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let column = before.rsplit('\n').next().map_or(0, |line| line.chars().count()) + 1;
        Self { line: before.matches('\n').count() as u64 + 1, column }
    }
}

//! What a puzzle tells the reader about its files.

use std::ops::Range;

/// The part that one line plays in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// Ends the open board.
    Blank,
    /// Decoration, such as a rule. Within a board it stays in the text, but is not counted as a row.
    Ignored,
    /// A line that cannot be a row, and so names the next board. It is a bad row after all if it is
    /// as long as a row just above it, or is `mostly_cells` and as long as a row just below it.
    Title {
        /// Whether more than half its characters could be cells.
        mostly_cells: bool,
    },
    /// A row of the open board, or the first of a new one if none is open.
    Row,
    /// A row with nothing in it, which may only be a gap between boards. The parser decides, but
    /// such rows alone make no board.
    EmptyRow,
    /// The first row of a new board, even if one is open.
    FirstRow,
    /// The row that completes a board.
    LastRow,
    /// A whole puzzle, valid or not.
    Whole,
    /// A first row that could stand as a whole puzzle. It does if the input pauses after it.
    WholeOrFirstRow,
}

impl Line {
    /// The kind of a `line` that is not a row, given the characters that could be cells.
    pub fn title(line: &str, is_cell: impl Fn(char) -> bool) -> Self {
        let line = line.trim();
        Self::Title {
            mostly_cells: 2 * line.chars().filter(|&c| is_cell(c)).count() > line.chars().count(),
        }
    }
}

/// A puzzle's way of writing boards. Each file is read with a fresh clone.
pub trait Syntax: Clone + Send {
    /// The `puzzle` field of this puzzle's own JSON records.
    const PUZZLE: &'static str;
    /// The fields of those records that can hold the board, best first. They are also looked for,
    /// before the usual names, in other JSON objects and in CSV headers.
    const BOARD_FIELDS: &'static [&'static str] = &["start"];
    /// The most text in one line or record.
    const MOST_BYTES: usize = 32 << 20;
    /// How a file begins that is a single binary record, such as a picture.
    const MAGIC: Option<&'static [u8]> = None;

    /// Says what `line` is, when the open board has `rows` rows so far, bad ones included.
    ///
    /// It sees every line but comments, CSV rows, and JSON objects or lists over several lines.
    /// It may also be asked about one CSV field or JSON element, on a fresh clone. Only one thread
    /// reads, so the common case should take nanoseconds.
    fn classify(&mut self, line: &str, rows: usize) -> Line;

    /// Whether a whole line is a comment.
    fn is_comment(line: &str) -> bool {
        line.trim_start().starts_with('#')
    }

    /// Whether a row that no other has joined is a damaged puzzle, rather than a board of one row.
    fn expects_whole_lines(&self) -> bool {
        false
    }

    /// Where the board is in a one-line record that has other fields too, as in `ID BOARD RATING`.
    #[inline]
    fn board_within(_line: &str) -> Option<Range<usize>> {
        None
    }

    /// Sees the beginning of a file before any line of it.
    fn preview(&mut self, _text: &str) {}

    /// Whether `text`, out of any context, could be a whole puzzle.
    fn is_whole(&self, text: &str) -> bool {
        matches!(self.clone().classify(text, 0), Line::Whole | Line::WholeOrFirstRow)
    }
}

//! The lines between puzzles: the name of the next one, or its first rows with a slip in them.

use super::table;

/// The most characters kept of a title.
const LONGEST_TITLE: usize = 4096;

/// This many lines that are alike and mostly cells are a board that cannot be read.
const LEAST_BAD_ROWS: usize = 3;

/// A line of text that was no row.
pub(super) struct TitleLine {
    pub(super) text: String,
    pub(super) number: u64,
    pub(super) mostly_cells: bool,
}

impl TitleLine {
    /// Whether it would be a bad row of the same board, if `line` were a row.
    fn heads(&self, line: &str, number: u64) -> bool {
        self.mostly_cells && self.number + 1 == number && same_length(&self.text, line)
    }

    /// Whether it begins as `line` does, as `Row 1:` and `Row 2:` do, and `w = 10` and `h = 10` do not.
    fn is_like(&self, line: &str) -> bool {
        let [own, other] = [&self.text, line]
            .map(|line| line.trim_start().split(|c: char| !c.is_alphabetic()).next().unwrap_or(""));
        !line.contains('=') && (own == other || own.len().max(other.len()) == 1)
    }
}

/// The text since the last puzzle.
#[derive(Default)]
pub(super) struct Titles {
    /// The first line of the last paragraph.
    title: String,
    /// The last line, after those above it that each [head](TitleLine::heads) the next.
    lines: Vec<TitleLine>,
}

impl Titles {
    pub(super) fn title(&self) -> &str {
        &self.title
    }

    pub(super) fn last(&self) -> Option<&TitleLine> {
        self.lines.last()
    }

    /// Takes a line, unless it and those above it turn out to be rows.
    pub(super) fn accepts(&mut self, line: &str, number: u64, mostly_cells: bool) -> bool {
        if self.last().is_none_or(|last| last.number + 1 < number) {
            self.title = title_of(line);
        }
        if !(mostly_cells
            && self.last().is_some_and(|last| last.heads(line, number) && last.is_like(line)))
        {
            self.lines.clear();
        }
        let is_title = self.lines.len() + 1 < LEAST_BAD_ROWS;
        if is_title {
            self.lines.push(TitleLine { text: line.to_owned(), number, mostly_cells });
        }
        is_title
    }

    /// Gives back the lines just above a row that belong to its board.
    pub(super) fn bad_rows_above(&mut self, row: &str, number: u64) -> Vec<TitleLine> {
        let mut rows = std::mem::take(&mut self.lines);
        if !rows.last().is_some_and(|last| last.heads(row, number)) {
            rows.clear();
        }
        if rows.iter().any(|row| self.title == title_of(&row.text)) {
            self.title.clear();
        }
        rows
    }

    pub(super) fn clear(&mut self) {
        self.title.clear();
        self.lines.clear();
    }
}

pub(super) fn same_length(one: &str, other: &str) -> bool {
    one.trim().chars().count() == other.trim().chars().count()
}

/// A title, without the empty cells that a spreadsheet adds to it.
fn title_of(line: &str) -> String {
    let trimmed = line.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
    table::unquoted(trimmed).chars().take(LONGEST_TITLE).collect()
}

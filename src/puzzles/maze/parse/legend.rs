//! What the symbols of a maze mean, and pointing at one that means nothing.

use crate::input::cells;
use crate::maze::Error;
use crate::words::excerpt;

/// How to read cells whose meaning a file leaves open.
#[derive(Clone, Debug, Default)]
pub struct Legend {
    /// Further symbols that are walls. In a matrix they take the place of `1`.
    pub walls: String,
    /// Further symbols that are floor.
    pub floors: String,
    /// The symbol that marks the start, in place of the usual letters.
    pub start: Option<char>,
    /// The symbol that marks a goal, in place of the usual letters.
    pub goal: Option<char>,
    /// Whether digits are the costs of entering cells, with 0 for a wall.
    pub costs: bool,
    /// Whether the rows were quoted, so that spaces at their edges are floor and not indentation.
    pub quoted: bool,
}

impl Legend {
    /// Whether it gives `symbol` a meaning.
    pub(crate) fn names(&self, symbol: char) -> bool {
        self.walls.contains(symbol)
            || self.floors.contains(symbol)
            || [self.start, self.goal].contains(&Some(symbol))
    }
}

/// The error for a character or word that has no meaning where it stands.
pub(super) fn bad_symbol(symbol: &str, expected: &'static str) -> Error {
    Error::Symbol { found: excerpt(symbol), expected }
}

/// The character of `line` in this column, or its end.
pub(super) fn symbol_at(line: &str, column: usize) -> &str {
    cells::symbols(line)
        .filter(|symbol| !symbol.starts_with(cells::is_modifier))
        .nth(column)
        .unwrap_or(&line[line.len()..])
}

//! What the parser tells the reader about maze files.

use super::parse::{begins_map, has_infinity, is_picture, is_plain, is_query, marker};
use super::{Legend, MOST_CELLS, Map};
use crate::input::cells::{self, DELIMITERS};
use crate::input::{Reading, Syntax};

/// Files of mazes, separated by empty lines or titles.
#[derive(Clone, Debug, Default)]
pub struct MazeSyntax {
    /// How the mazes are to be read.
    pub legend: Legend,
}

impl MazeSyntax {
    /// The `puzzle` field of its JSON records.
    pub const PUZZLE: &str = "maze";
}

/// Whether a row is a wall from end to end.
fn is_solid(row: &str) -> bool {
    let mut cells = row.trim().trim_matches(DELIMITERS).split(DELIMITERS);
    let is_wall =
        |cell: &str| !cell.is_empty() && cell.chars().all(|symbol| "#%█".contains(symbol));
    row.trim().chars().count() > 3 * usize::from(row.contains(DELIMITERS)) && cells.all(is_wall)
}

impl Syntax for MazeSyntax {
    fn puzzle(&self) -> &'static str {
        Self::PUZZLE
    }

    fn parses(&self, text: &str) -> bool {
        Map::parse(text, &self.legend).is_ok()
    }

    /// The letters that mark ends are left out, since they make words.
    fn is_cell(&self, symbol: char) -> bool {
        matches!(symbol, '#' | '%' | '█' | '.' | '0'..='9' | '+' | '-' | '_')
            || self.legend.names(symbol)
    }

    fn read_line(&self, line: &str) -> Reading {
        let is_number =
            |all, byte: u8| all & (byte.is_ascii_digit() | (byte == b' ') | (byte == b','));
        if is_plain(line.as_bytes()) || line.bytes().fold(true, is_number) || is_query(line) {
            return Reading::Row;
        } else if begins_map(line) {
            return Reading::Heading;
        }
        let is_rule =
            |sign| !self.legend.names(sign) && line.trim().chars().all(|symbol| symbol == sign);
        let is_known = |symbol: char| {
            let is_marker = u8::try_from(symbol).is_ok_and(|symbol| marker(symbol).is_some());
            self.is_cell(symbol) || is_marker || cells::is_gap(symbol) || "o/[]()".contains(symbol)
        };
        // One unknown symbol, again and again, is a wall that the user has not named.
        let mut unknown = line.chars().filter(|&symbol| !is_known(symbol));
        let is_drawn = unknown
            .next()
            .is_none_or(|first| unknown.next() == Some(first) && unknown.all(|it| it == first));
        let has_word = || {
            line.split(|symbol: char| !symbol.is_alphabetic() || self.legend.names(symbol))
                .any(|run| cells::is_word(run) && run.contains(char::is_lowercase))
        };
        match () {
            () if ['-', '=', '─', '═'].into_iter().any(is_rule) => Reading::Separator,
            () if is_drawn && !has_word() || has_infinity(line) => Reading::Row,
            () => Reading::Other,
        }
    }

    /// Where floor is spaces or empty cells, a whole row may be, unless a wall has closed the maze.
    fn is_empty_row(&self, line: &str, above: &str) -> bool {
        let is_open =
            || memchr::memchr3(b'.', b'0', b'1', above.as_bytes()).is_none() && !is_solid(above);
        if line.matches(DELIMITERS).count() > 1 {
            above.is_empty() || above.contains(DELIMITERS) && is_open()
        } else {
            line.starts_with(' ') && line.len() == above.len() && is_open()
        }
    }

    fn has_comments(&self) -> bool {
        false
    }

    fn is_binary(&self, head: &[u8]) -> bool {
        is_picture(head)
    }

    fn board_fields(&self) -> &'static [&'static str] {
        &["rows", "maze", "grid", "map"]
    }

    /// The largest maze, with a separator between its cells.
    fn most_bytes(&self) -> usize {
        MOST_CELLS.saturating_mul(3)
    }
}

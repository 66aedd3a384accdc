//! Where one maze ends and the next begins in a file.

use super::map::marker;
use super::symbols::is_plain;
use super::{Legend, moving_ai};
use crate::input::{Line, Syntax, cells};
use crate::maze::{End, MAX_CELLS};

/// Files of mazes, parted by blank lines or titles.
#[derive(Clone, Debug, Default)]
pub struct MazeSyntax {
    walls: String,
    in_moving_ai_map: bool,
    /// The length of the last row, if the maze may go on with a row of nothing but floor.
    open_row: Option<usize>,
}

impl MazeSyntax {
    /// The syntax of files that are to be read with this legend.
    pub fn new(legend: &Legend) -> Self {
        Self { walls: legend.walls.clone(), ..Self::default() }
    }

    /// A row may hold a stray symbol, which the parser will point at. A title holds a word.
    fn row_or_title(&self, line: &str, rows: usize) -> Line {
        let is_drawn = |symbol: char| {
            matches!(symbol, '#' | '%' | '█' | '.' | '0'..='9' | '+' | '-' | '|')
                || self.walls.contains(symbol)
        };
        let is_marker = |symbol: char| u8::try_from(symbol).ok().and_then(marker).is_some();
        let is_gap = |symbol: char| {
            matches!(symbol, ' ' | '\t' | ',' | ';' | '"' | '\'' | '[' | ']' | '(' | ')' | '/')
        };
        let (mut drawn, mut markers, mut strays) = (0, 0, Vec::new());
        for symbol in line.trim().chars() {
            if is_drawn(symbol) {
                drawn += 1;
            } else if is_marker(symbol) {
                markers += 1;
            } else if !is_gap(symbol) && !symbol.is_whitespace() && symbol != 'o' {
                strays.push(symbol);
            }
        }
        let is_rule =
            || line.trim().chars().all(|symbol| symbol == '-') && !self.walls.contains('-');
        let is_row = if strays.is_empty() {
            let starts =
                || line.bytes().filter(|&symbol| marker(symbol) == Some(End::Start)).count();
            rows > 0 && !is_rule()
                || if drawn == 0 {
                    markers < 3 && starts() < 2 || !self.has_word(line)
                } else {
                    !is_rule() && !self.has_word(line)
                }
        } else {
            let is_other_wall =
                strays.iter().all(|&stray| stray == strays[0]) && strays.len() > 1 && markers > 0;
            !self.has_word(line) && (drawn + markers > strays.len() && drawn > 1 || is_other_wall)
        };
        match is_row {
            true if rows == 0 && is_whole(line) => Line::Whole,
            true => Line::Row,
            false => {
                Line::Title { mostly_cells: drawn > 2 * (markers + strays.len()) && !is_rule() }
            }
        }
    }

    /// Whether three different letters stand side by side, and are not just a start and two goals.
    fn has_word(&self, line: &str) -> bool {
        let is_letter = |symbol: char| symbol.is_alphabetic() && !self.walls.contains(symbol);
        line.split(|symbol| !is_letter(symbol)).any(|word| {
            let mut letters: Vec<char> = word.chars().take(20).collect();
            letters.sort_unstable();
            letters.dedup();
            let count = |end| word.bytes().filter(|&symbol| marker(symbol) == Some(end)).count();
            let is_cells = count(End::Start) < 2
                && word.bytes().all(|symbol| marker(symbol).is_some() || symbol == b'o');
            letters.len() > 2 && !is_cells
        })
    }
}

/// Whether one line holds several rows.
fn is_whole(line: &str) -> bool {
    let inside = line.trim_start().strip_prefix(['[', '(']).map(str::trim_start);
    line.contains('/') || inside.is_some_and(|inside| inside.starts_with(['[', '(']))
}

impl Syntax for MazeSyntax {
    const PUZZLE: &'static str = "maze";
    const BOARD_FIELDS: &'static [&'static str] = &["rows", "maze", "grid", "map"];
    const HAS_COMMENTS: bool = false;
    /// The largest maze, with a separator between its cells.
    const MOST_BYTES: usize = MAX_CELLS.saturating_mul(3);
    const MAGIC: Option<&'static [u8]> = Some(b"\x89PNG");

    fn classify(&mut self, line: &str, rows: usize) -> Line {
        self.in_moving_ai_map &= rows > 0;
        let open_row = self.open_row.take();
        let kind = if cells::is_blank(line) {
            let is_floor = rows > 0
                && open_row == Some(line.len())
                && line.bytes().all(|symbol| symbol == b' ');
            if is_floor { Line::Row } else { Line::Blank }
        } else if moving_ai::begins_map(line) {
            self.in_moving_ai_map = true;
            Line::FirstRow
        } else if self.in_moving_ai_map || is_plain(line.as_bytes()) || is_digits(line.as_bytes()) {
            Line::Row
        } else {
            self.row_or_title(line, rows)
        };
        if kind == Line::Row
            && !line.trim().bytes().all(|symbol| symbol == b'#' || symbol.is_ascii_digit())
        {
            self.open_row = Some(line.len());
        }
        kind
    }
}

fn is_digits(row: &[u8]) -> bool {
    row.iter().fold(true, |digits, &symbol| {
        digits & (symbol.is_ascii_digit() | (symbol == b' ') | (symbol == b','))
    })
}

//! Where one maze ends and the next begins in a file.
//!
//! A row with a stray symbol must stay a row, for the parser to point at. Taken for a title, it would
//! cut its maze in two. So only a word, or a line with little of a maze in it, makes a title.

use super::parse::{begins_map, is_plain, is_query, marker};
use super::{End, Legend, MOST_CELLS};
use crate::input::cells::{self, DELIMITERS};
use crate::input::{Line, Syntax};

/// Files of mazes, parted by blank lines or titles.
#[derive(Clone, Debug, Default)]
pub struct MazeSyntax {
    legend: Legend,
    in_moving_ai_file: bool,
    /// The length of the last row, if a line of as many spaces would be floor rather than a gap.
    open_row: Option<usize>,
    /// Whether the last row was a spreadsheet's, after which an empty one may be floor too.
    in_open_sheet: bool,
}

impl MazeSyntax {
    /// The syntax of files that are to be read with this legend.
    pub fn new(legend: &Legend) -> Self {
        Self { legend: legend.clone(), ..Self::default() }
    }

    fn row_or_title(&self, line: &str, rows: usize) -> Line {
        let (mut drawn, mut markers, mut strays) = (0, 0, Vec::new());
        for symbol in line.chars() {
            match symbol {
                '#' | '%' | '█' | '.' | '0'..='9' | '+' | '-' | '|' => drawn += 1,
                _ if self.legend.walls.contains(symbol) => drawn += 1,
                '─'..='╿' if rows > 0 || line.contains(['┬', '│']) => drawn += 1,
                ',' | ';' | '"' | '\'' | '[' | ']' | '(' | ')' | '/' | 'o' => {}
                _ if u8::try_from(symbol).is_ok_and(|symbol| marker(symbol).is_some()) => {
                    markers += 1
                }
                _ if symbol.is_whitespace() => {}
                _ => strays.push(symbol),
            }
        }
        let is_rule =
            line.trim().chars().all(|symbol| symbol == '-') && !self.legend.walls.contains('-');
        let is_mostly_drawn =
            (drawn > 1 || markers > 1 && line.contains('S')) && drawn + markers > strays.len();
        // One unknown symbol, again and again round a marker, is a wall that the user has not named.
        let has_unnamed_walls =
            markers > 0 && strays.len() > 1 && strays.iter().all(|&stray| stray == strays[0]);
        let is_number = rows == 0 && self.is_numbering(line.trim());
        if is_rule
            || is_number
            || self.has_word(line)
            || !(strays.is_empty() || is_mostly_drawn || has_unnamed_walls)
        {
            // A size as long as the row below it may be a row of digits with a slip in it.
            let may_be_row = !is_number || line.contains(['x', 'X']);
            Line::Title {
                mostly_cells: !is_rule && may_be_row && drawn > 2 * (markers + strays.len()),
            }
        } else if rows == 0 && holds_several_rows(line) {
            Line::Whole
        } else {
            Line::Row
        }
    }

    /// Whether a line numbers or measures what follows: `#3`, `No. 3`, `-- 3 --`, `3.`, `10x10`.
    fn is_numbering(&self, line: &str) -> bool {
        let is_number = |text: &str| !text.starts_with('0') && text.trim().parse::<u16>().is_ok();
        let name = line.trim_end_matches(['-', ' ']).trim_end_matches(|c: char| c.is_ascii_digit());
        let is_run_of = |symbol| name.trim_end().chars().all(|other| other == symbol);
        let is_abbreviation = |word: &str| {
            word.len() > 1 && word.bytes().all(|c| c.is_ascii_alphabetic()) && name.ends_with(' ')
        };
        let is_named = is_run_of('#') && !self.legend.costs
            || is_run_of('-') && name.len() > 1
            || name.trim_end().strip_suffix('.').is_some_and(is_abbreviation);
        let sides = line.split_once(['x', 'X', '×']);
        is_named && !name.is_empty() && is_number(line[name.len()..].trim_end_matches('-'))
            || line.strip_suffix(['.', ')', ':']).is_some_and(is_number)
            || sides.is_some_and(|(width, height)| is_number(width) && is_number(height))
                && !line.contains(|symbol| self.legend.walls.contains(symbol))
    }

    /// Whether three different letters stand side by side, and are not just a start and goals.
    fn has_word(&self, line: &str) -> bool {
        line.split(|symbol: char| !symbol.is_alphabetic() || self.legend.walls.contains(symbol))
            .any(|word| {
                let starts =
                    word.bytes().filter(|&symbol| marker(symbol) == Some(End::Start)).count();
                let could_be_cells = starts < 2
                    && word.bytes().all(|symbol| marker(symbol).is_some() || symbol == b'o');
                let mut letters: Vec<char> = word.chars().take(20).collect();
                letters.sort_unstable();
                letters.dedup();
                letters.len() > 2 && !could_be_cells
            })
    }
}

fn holds_several_rows(line: &str) -> bool {
    let inside = line.trim_start().strip_prefix(['[', '(']).map(str::trim_start);
    line.contains('/') || inside.is_some_and(|inside| inside.starts_with(['[', '(']))
}

fn is_digits(row: &[u8]) -> bool {
    row.iter().fold(true, |digits, &symbol| {
        digits & (symbol.is_ascii_digit() | (symbol == b' ') | (symbol == b','))
    })
}

/// Whether a row is neither a solid wall nor of a maze that writes its floor in some other way.
fn may_have_spaces_for_floor(line: &str) -> bool {
    memchr::memchr3(b'.', b'0', b'1', line.as_bytes()).is_none()
        && !line.trim().chars().all(|symbol| "#%█".contains(symbol))
}

/// Whether a row has delimited cells, and is no solid wall.
fn is_open_sheet_row(line: &str) -> bool {
    let inside = line.trim_matches(DELIMITERS);
    let is_wall = |cell| matches!(cell, "#" | "%" | "█");
    let [comma, semicolon, tab] = DELIMITERS.map(|delimiter| delimiter as u8);
    memchr::memchr3(comma, semicolon, tab, line.as_bytes()).is_some()
        && !(inside.split(DELIMITERS).count() > 2 && inside.split(DELIMITERS).all(is_wall))
}

impl Syntax for MazeSyntax {
    const PUZZLE: &'static str = "maze";
    const BOARD_FIELDS: &'static [&'static str] = &["rows", "maze", "grid", "map"];
    /// The largest maze, with a separator between its cells.
    const MOST_BYTES: usize = MOST_CELLS.saturating_mul(3);
    const MAGIC: Option<&'static [u8]> = Some(b"\x89PNG");

    fn is_comment(_line: &str) -> bool {
        false
    }

    fn classify(&mut self, line: &str, rows: usize) -> Line {
        self.in_moving_ai_file &= rows > 0;
        let open_row = self.open_row.take().filter(|_| rows > 0);
        let kind = if cells::is_blank(line) {
            if open_row == Some(line.len()) && line.starts_with(' ') {
                Line::Row
            } else if (rows == 0 || self.in_open_sheet) && line.matches(DELIMITERS).count() > 1 {
                Line::EmptyRow
            } else {
                Line::Blank
            }
        } else if begins_map(line) || rows == 0 && is_query(line) {
            self.in_moving_ai_file = true;
            Line::FirstRow
        } else if self.in_moving_ai_file || is_plain(line.as_bytes()) || is_digits(line.as_bytes())
        {
            Line::Row
        } else {
            self.row_or_title(line, rows)
        };
        self.open_row =
            (kind == Line::Row && may_have_spaces_for_floor(line)).then_some(line.len());
        self.in_open_sheet =
            kind == Line::EmptyRow || self.open_row.is_some() && is_open_sheet_row(line);
        kind
    }
}

//! Text as rows of one byte a cell, whether or not something separates the cells.

use std::borrow::Cow;

use super::legend::{Legend, symbol_at};
use crate::input::Located;
use crate::input::cells::{self, is_modifier};
use crate::maze::Error;
use crate::scene::Point;

/// Stands for a word that is no symbol, or for a symbol past the many that a maze can have.
pub(super) const FOREIGN: u8 = 0xFF;
/// Stands for a whole number above 9.
pub(super) const LARGE: u8 = 0xFE;

/// Rows without their common indentation and their trailing spaces, unless those were quoted.
pub(super) struct Rows<'a> {
    text: &'a str,
    /// The lines, if each character is a cell; otherwise each word of the text is one.
    lines: Option<Vec<&'a str>>,
    symbols: Vec<Cow<'a, [u8]>>,
    /// How many of each row's symbols are indentation.
    cut: usize,
    /// The characters or words before the first cell, and from one cell to the next.
    indent: usize,
    spacing: usize,
    /// The empty rows of words above the first.
    margin: usize,
    /// The characters beyond ASCII, which have the bytes from 128 up.
    others: Vec<char>,
}

impl<'a> Rows<'a> {
    /// Takes each character as a cell.
    pub(super) fn of_characters(text: &'a str, legend: &Legend) -> Self {
        if text.contains('\n') {
            Self::of_lines(text, text.lines().collect(), legend.quoted)
        } else if cells::has_spaced_slashes(text) {
            Self::of_lines(text, text.split(" / ").collect(), legend.quoted)
        } else {
            Self::of_lines(text, text.split('/').collect(), true)
        }
    }

    fn of_lines(text: &'a str, mut lines: Vec<&'a str>, is_quoted: bool) -> Self {
        let mut others = Vec::new();
        let mut as_bytes = |line: &'a str| match line {
            line if line.is_ascii() => line.as_bytes().into(),
            line => line
                .chars()
                .filter(|&symbol| !is_modifier(symbol))
                .map(|symbol| as_byte(symbol, &mut others))
                .collect(),
        };
        if is_quoted && cells::are_even(lines.iter().map(|line| line.chars().count())) {
            let symbols = lines.iter().copied().map(as_bytes).collect();
            return Self::whole(text, symbols, Some(lines), others);
        }
        let is_blank = |line: &&str| line.trim().is_empty();
        lines.truncate(lines.iter().rposition(|line| !is_blank(line)).map_or(0, |last| last + 1));
        lines.drain(..lines.iter().take_while(|line| is_blank(line)).count());
        let symbols = lines.iter().map(|line| as_bytes(line.trim_end())).collect();
        Self::whole(text, symbols, Some(lines), others).unindented()
    }

    /// Takes each word as a cell, and an empty one as a space.
    fn of_words(text: &'a str) -> Self {
        let (mut rows, mut others) = (Vec::<Vec<u8>>::new(), Vec::new());
        cells::scan(
            text,
            |line| line,
            |row, word| {
                let mut symbols = word.trim_end_matches(is_modifier).chars();
                let symbol = match (symbols.next(), symbols.as_str()) {
                    (None, _) => b' ',
                    (Some(symbol), "") => as_byte(symbol, &mut others),
                    _ if is_infinite(word) => b'#',
                    _ => cells::number(word).map_or(FOREIGN, |number| {
                        if number < 10 { b'0' + number as u8 } else { LARGE }
                    }),
                };
                match rows.get_mut(row) {
                    Some(row) => row.push(symbol),
                    None => rows.push(vec![symbol]),
                }
            },
        );
        let has_no_margin = (text.contains('[') || is_open_sheet(&rows))
            && cells::are_even(rows.iter().map(Vec::len));
        if !has_no_margin {
            rows.iter_mut().for_each(|row| row.truncate(row.trim_ascii_end().len()));
            rows.truncate(rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));
        }
        let margin = rows.iter().take_while(|row| row.is_empty()).count();
        let symbols = rows.into_iter().skip(margin).map(Cow::from).collect();
        let rows = Self { margin, ..Self::whole(text, symbols, None, others) };
        if has_no_margin { rows } else { rows.unindented() }
    }

    fn whole(
        text: &'a str,
        symbols: Vec<Cow<'a, [u8]>>,
        lines: Option<Vec<&'a str>>,
        others: Vec<char>,
    ) -> Self {
        Self { text, lines, symbols, others, cut: 0, indent: 0, spacing: 1, margin: 0 }
    }

    fn unindented(self) -> Self {
        let indent_of =
            |row: &Cow<[u8]>| row.iter().position(|symbol| !symbol.is_ascii_whitespace());
        let indent = self.symbols.iter().filter_map(indent_of).min().unwrap_or(0);
        Self { cut: indent, indent, ..self }
    }

    /// Sees what separates the cells of `text`, if anything does.
    pub(super) fn of_cells(text: &'a str, legend: &Legend) -> Self {
        if let Some(strings) = quoted_rows(text) {
            return Self::of_lines(text, strings, true);
        }
        let rows = Self::of_characters(text, legend);
        let parts_cells =
            |symbol: &u8| b",;\t[(".contains(symbol) && !legend.names(char::from(*symbol));
        let first = rows.iter().next().unwrap_or_default();
        let is_spaced_matrix = (first.contains(&b' ') || first.contains(&b'|'))
            && is_numeric(
                &first
                    .iter()
                    .copied()
                    .filter(|symbol| !b"inf".contains(symbol))
                    .collect::<Vec<_>>(),
            );
        if is_spaced_matrix || rows.iter().take(2).flatten().any(parts_cells) || rows.is_table() {
            Self::of_words(text)
        } else if rows.has_spaces_between_cells() {
            let symbols = rows.iter().map(|row| row.iter().copied().step_by(2).collect()).collect();
            Self { symbols, cut: 0, spacing: 2, ..rows }
        } else {
            rows
        }
    }

    /// Whether each row is as many lone symbols, however far apart, with dots for floor.
    fn is_table(&self) -> bool {
        let is_spaced = |row: &[u8]| row.windows(2).all(|pair| pair.contains(&b' '));
        let cells = |row: &[u8]| row.iter().filter(|&&symbol| symbol != b' ').count();
        self.len() > 1
            && self.iter().all(|row| is_spaced(row) && cells(row) > 1 && row[0] != b' ')
            && cells::are_even(self.iter().map(cells))
            && self.iter().any(|row| row.contains(&b'.'))
    }

    /// Whether every other column is empty, in a maze that shows its floor or its top wall otherwise.
    fn has_spaces_between_cells(&self) -> bool {
        let is_top_wall =
            |row: &[u8]| row.len() > 3 && row.iter().step_by(2).all(|&symbol| symbol == b'#');
        self.len() > 1
            && self.iter().all(|row| row.iter().skip(1).step_by(2).all(|&symbol| symbol == b' '))
            && (self.iter().any(|row| row.contains(&b'.')) || is_top_wall(self.row(0)))
    }

    pub(super) fn len(&self) -> usize {
        self.symbols.len()
    }

    /// The length of the longest row.
    pub(super) fn width(&self) -> usize {
        self.iter().map(<[u8]>::len).max().unwrap_or(0)
    }

    pub(super) fn row(&self, y: usize) -> &[u8] {
        self.symbols[y].get(self.cut..).unwrap_or_default()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len()).map(|y| self.row(y))
    }

    /// Whether some wall is written as an infinite cost.
    pub(super) fn has_infinity(&self) -> bool {
        self.lines.is_none() && has_infinity(self.text)
    }

    /// The character that a byte of a row stands for.
    pub(super) fn symbol(&self, byte: u8) -> char {
        byte.checked_sub(128).map_or(char::from(byte), |other| {
            self.others.get(usize::from(other)).copied().unwrap_or(char::REPLACEMENT_CHARACTER)
        })
    }

    /// Calls `visit` with the column, row and text of each cell, if the cells are words.
    pub(super) fn for_each_word(&self, mut visit: impl FnMut(Point, &'a str)) {
        let mut next = (0, 0);
        cells::scan(
            self.text,
            |line| line,
            |row, word| {
                let column: usize = if row == next.1 { next.0 } else { 0 };
                next = (column + 1, row);
                if let Some(at) = column.checked_sub(self.indent).zip(row.checked_sub(self.margin))
                {
                    visit(at, word);
                }
            },
        );
    }

    /// An error at a cell, made from the cell's text.
    pub(super) fn error_at(
        &self,
        x: usize,
        y: usize,
        error: impl FnOnce(&str) -> Error,
    ) -> Located<Error> {
        let mut cell = self.text;
        match &self.lines {
            Some(lines) => cell = symbol_at(lines[y], self.indent + x * self.spacing),
            None => self
                .for_each_word(|at, word| cell = if at.1 == y && at.0 <= x { word } else { cell }),
        }
        Located::new(self.text, cell, error(cell))
    }
}

/// Whether a spreadsheet's floor is its empty cells, and no wall along the top closes the maze off
/// from those round it.
fn is_open_sheet(rows: &[Vec<u8>]) -> bool {
    let top =
        rows.iter().map(|row| row.trim_ascii()).find(|row| !row.is_empty()).unwrap_or_default();
    let walls = top.iter().filter(|symbol| b"#%".contains(symbol)).count();
    let is_closed = walls > 2 && walls + 1 >= top.len();
    !is_closed && !rows.iter().flatten().any(|symbol| *symbol == b'.' || symbol.is_ascii_digit())
}

/// The strings of a list such as `['S.#', '#.E']`, if each is a row rather than a cell.
fn quoted_rows(text: &str) -> Option<Vec<&str>> {
    let strings = cells::strings(text)?;
    strings.clone().all(|string| string.chars().nth(1).is_some()).then(|| strings.collect())
}

/// Whether a row belongs to a matrix of numbers rather than a drawing.
pub(super) fn is_numeric(row: &[u8]) -> bool {
    !row.iter().any(|symbol| b"#%".contains(symbol))
        && 2 * row.iter().filter(|&&symbol| symbol.is_ascii_digit() || symbol == LARGE).count()
            >= row.iter().filter(|symbol| !b" |.+eE".contains(symbol)).count().max(1)
        && !row.windows(2).any(|pair| pair[1] == b'.' && !pair[0].is_ascii_digit())
}

/// Whether `text` is numbers, of which some are infinite.
pub(crate) fn has_infinity(text: &str) -> bool {
    let mut words = cells::words(text)
        .flat_map(|word| word.split(['[', ']', '\n']))
        .filter(|word| !word.is_empty());
    text.contains(['i', 'I'])
        && words.clone().any(is_infinite)
        && words.all(|word| is_infinite(word) || cells::number(word).is_some())
}

/// `inf`, `Infinity`, `np.inf` or `math.inf`.
fn is_infinite(word: &str) -> bool {
    word.rsplit('.').next().and_then(|name| name.parse::<f64>().ok()) == Some(f64::INFINITY)
}

fn as_byte(symbol: char, others: &mut Vec<char>) -> u8 {
    match symbol {
        _ if symbol.is_ascii() => symbol as u8,
        '█' => b'#',
        _ if symbol.is_whitespace() => b' ',
        _ if let Some(known) = others.iter().position(|&other| other == symbol) => {
            128 + known as u8
        }
        _ if others.len() == usize::from(LARGE - 128) => FOREIGN,
        _ => {
            others.push(symbol);
            127 + others.len() as u8
        }
    }
}

//! Mazes with a symbol for each cell: drawings, Pacman layouts, and matrices of digits.
//!
//! They differ only in what the symbols mean, so each gets a table, and one loop reads them all.

use super::map::{Ends, Map, border_gaps, marker};
use super::rows::{Rows, is_numeric};
use super::{Legend, bad_symbol};
use crate::input::Located;
use crate::maze::grid::{FLOOR, Grid, WALL};
use crate::maze::{End, Error};

/// Meanings beyond a square's ground. They share a bit, so one test finds any of them in a row.
const SPECIAL: u8 = 0x40;
const UNKNOWN: u8 = SPECIAL;
const START: u8 = SPECIAL | 1;
const GOAL: u8 = SPECIAL | 2;

/// What each symbol means.
struct Key {
    meanings: [u8; 256],
    expected: &'static str,
    ends: Ends,
}

impl Key {
    fn new(expected: &'static str, ends: Ends) -> Self {
        let meanings = std::array::from_fn(|symbol| match marker(symbol as u8) {
            Some(End::Start) => START,
            Some(End::Goal) => GOAL,
            None => UNKNOWN,
        });
        Self { meanings, expected, ends }
    }

    fn with(mut self, symbols: &str, meaning: u8) -> Self {
        symbols
            .bytes()
            .filter(u8::is_ascii)
            .for_each(|symbol| self.meanings[usize::from(symbol)] = meaning);
        self
    }

    fn with_costs(mut self) -> Self {
        (0..=9).for_each(|cost| self.meanings[usize::from(b'0' + cost)] = cost);
        self
    }

    fn meaning(&self, symbol: u8) -> u8 {
        self.meanings[usize::from(symbol)]
    }

    fn of_drawing(rows: &Rows, legend: &Legend) -> Self {
        let holds = |[one, other]: [u8; 2]| {
            rows.iter().any(|row| memchr::memchr2(one, other, row).is_some())
        };
        let is_pacman =
            holds(*b"Pp") && holds(*b"%%") && (holds(*b"..") || !(holds(*b"Ee") || holds(*b"Bb")));
        let key = if is_pacman {
            Self::new(
                "part of a Pacman maze: a wall (%), a dot, P, a ghost (G) or a capsule (o)",
                Ends::Dots,
            )
            .with("SsAaEeBb", UNKNOWN)
            .with(" Ggo", FLOOR)
            .with(".", GOAL)
        } else {
            Self::new(
                "a wall (#), floor (a space or a dot), a start (S) or a goal (E)",
                Ends::Unstated,
            )
            .with(" .", FLOOR)
        };
        let key = if legend.costs { key.with_costs() } else { key };
        let is_inverted = legend.walls.contains([' ', '.']) && !legend.walls.contains('#');
        key.with("#%", if is_inverted { FLOOR } else { WALL }).with(&legend.walls, WALL)
    }

    fn of_matrix(rows: &Rows, legend: &Legend) -> Result<Self, Located<Error>> {
        let key = Self::new("a digit from 0 to 9", Ends::Corners);
        let key = if legend.costs { key.with("#%", WALL).with(".", FLOOR) } else { key };
        if legend.costs || !rows.iter().any(|row| row.contains(&b'0')) {
            return Ok(key.with_costs().with(&legend.walls, WALL));
        }
        if !legend.walls.is_empty() {
            return Ok(key.with("0123456789", FLOOR).with(&legend.walls, WALL));
        }
        for (y, row) in rows.iter().enumerate() {
            if let Some(x) = row.iter().position(|symbol| (b'2'..=b'9').contains(symbol)) {
                return Err(rows.error_at(x, y, |_| Error::CostsOrMarkers(row[x] - b'0')));
            }
        }
        Ok(key.with("0", FLOOR).with("1", WALL))
    }
}

pub(super) fn read(text: &str, legend: &Legend) -> Result<Map, Located<Error>> {
    let (first_line, rest) = text.trim_start().split_once('\n').unwrap_or_default();
    let below = rows_under_size(first_line, rest, legend)?;
    if let Some(rows) = below.or_else(|| rows_under_letter(text, rest, legend)) {
        let skipped = text.len() - rest.len();
        return read_rows(&rows, legend)
            .map_err(|error| Located { offset: skipped + error.offset, ..error });
    }
    read_rows(&Rows::of_cells(text, legend), legend)
}

/// The rows of `rest`, if `line` states their size or number and could not be one of them.
fn rows_under_size<'a>(
    line: &str,
    rest: &'a str,
    legend: &Legend,
) -> Result<Option<Rows<'a>>, Error> {
    let numbers: Option<Vec<usize>> =
        line.split_whitespace().take(3).map(|word| word.parse().ok()).collect();
    let (first, second) = match numbers.as_deref() {
        Some(&[only]) if line.trim().len() < 6 => (only, None),
        Some(&[first, second]) => (first, Some(second)),
        _ => return Ok(None),
    };
    let rows = Rows::of_cells(rest, legend);
    let (width, height) = (rows.width(), rows.len());
    let is_drawing = height > 0 && !is_numeric(rows.row(0)) && !legend.costs;
    let fits = |second| [(width, height), (height, width)].contains(&(first, second));
    let is_no_row = match second {
        Some(second) if is_drawing && !fits(second) => {
            let [width, promised] = if first == width { [first, second] } else { [second, first] };
            return Err(Error::RowCount { width, height: promised, rows: height });
        }
        Some(second) => is_drawing || fits(second) && width != 2,
        None => is_drawing || fits(first) && width != line.trim().len(),
    };
    Ok(is_no_row.then_some(rows))
}

/// The rows of `rest`, if the line above is a letter that names the maze: it stands over a corner
/// wall, and the maze marks that end of the path for itself.
fn rows_under_letter<'a>(text: &str, rest: &'a str, legend: &Legend) -> Option<Rows<'a>> {
    let &[letter] = text[..text.len() - rest.len()].trim_end().as_bytes() else { return None };
    let (end, rows) = (marker(letter)?, Rows::of_cells(rest, legend));
    let is_named = matches!(rows.iter().next()?, [b'#' | b'%', _, ..])
        && rows.iter().flatten().any(|&symbol| marker(symbol) == Some(end));
    is_named.then_some(rows)
}

fn read_rows(rows: &Rows, legend: &Legend) -> Result<Map, Located<Error>> {
    let is_matrix = rows.iter().next().is_some_and(is_numeric);
    let key = if is_matrix { Key::of_matrix(rows, legend)? } else { Key::of_drawing(rows, legend) };
    let width = if is_matrix { rows.row(0).len() } else { rows.width() };
    let mut map = Map::unmarked(Grid::solid(width, rows.len())?, key.ends.clone());
    let has_usual_symbols = b"# .".map(|symbol| key.meaning(symbol)) == [WALL, FLOOR, FLOOR];

    for (y, row) in rows.iter().enumerate() {
        if is_matrix && row.len() != width {
            let error = Error::RowLength { found: row.len(), expected: width };
            return Err(rows.error_at(row.len().min(width), y, |_| error));
        }
        let (squares, padding) = map.grid.row_mut(y).split_at_mut(row.len());
        padding.fill(key.meaning(b' '));
        if has_usual_symbols && is_plain(row) {
            // Unlike a table, a comparison works on a whole vector of symbols at once.
            squares
                .iter_mut()
                .zip(row)
                .for_each(|(square, &symbol)| *square = u8::from(symbol != b'#'));
            continue;
        }
        let mut all = 0;
        for (square, &symbol) in squares.iter_mut().zip(row) {
            *square = key.meaning(symbol);
            all |= *square;
        }
        if all & SPECIAL != 0 {
            read_markers(&mut map, rows, y, &key)?;
        }
    }

    if matches!(map.ends, Ends::Unstated) && map.start.is_none() {
        map.ends = border_gaps(&map.grid);
    }
    Ok(map)
}

fn read_markers(map: &mut Map, rows: &Rows, y: usize, key: &Key) -> Result<(), Located<Error>> {
    for (x, &symbol) in rows.row(y).iter().enumerate() {
        let end = match key.meaning(symbol) {
            START => End::Start,
            GOAL => End::Goal,
            UNKNOWN => return Err(rows.error_at(x, y, |cell| bad_symbol(cell, key.expected))),
            _ => continue,
        };
        map.grid.row_mut(y)[x] = FLOOR;
        map.mark(end, (x, y)).map_err(|error| rows.error_at(x, y, |_| error))?;
    }
    Ok(())
}

/// Whether a row is nothing but `#`, spaces and dots, as nearly every row of a large maze is.
pub(in crate::maze) fn is_plain(row: &[u8]) -> bool {
    row.iter().fold(true, |plain, &symbol| {
        plain & ((symbol == b'#') | (symbol == b' ') | (symbol == b'.'))
    })
}

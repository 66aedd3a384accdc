//! Mazes with a symbol for each cell: drawings, Pacman layouts, and matrices of digits.
//!
//! They differ only in what the symbols mean, so each gets a table, and one loop reads them all.

use super::legend::{Legend, bad_symbol};
use super::map::{Ends, Map, border_gaps, marker};
use super::rows::{FOREIGN, LARGE, Rows, is_numeric};
use crate::input::{Located, cells};
use crate::maze::grid::{FLOOR, Grid, WALL, border};
use crate::maze::{End, Error};

/// Meanings beyond a square's ground. They share a bit, so one test finds any of them in a row.
const SPECIAL: u8 = 0x40;
const UNKNOWN: u8 = SPECIAL;
const START: u8 = SPECIAL | 1;
const GOAL: u8 = SPECIAL | 2;

/// A size, a start and a goal.
const MOST_HEADER_NUMBERS: usize = 6;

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

    /// Adds what the user has named. Beside a named start or goal, the usual letters are floor.
    fn with_legend(mut self, rows: &Rows, legend: &Legend) -> Self {
        for (byte, meaning) in (0..LARGE).zip(&mut self.meanings) {
            let symbol = rows.symbol(byte);
            let is_among =
                |symbols: &str| symbols.contains(symbol) || symbol == '#' && symbols.contains('█');
            *meaning = match *meaning {
                _ if legend.start == Some(symbol) => START,
                _ if legend.goal == Some(symbol) => GOAL,
                _ if is_among(&legend.walls) => WALL,
                _ if is_among(&legend.floors) => FLOOR,
                START if legend.start.is_some() => FLOOR,
                GOAL if legend.goal.is_some() => FLOOR,
                usual => usual,
            };
        }
        self
    }

    fn with_costs(mut self) -> Self {
        self.meanings[usize::from(LARGE)] = 9;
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
        let is_pacman = legend.goal.is_none()
            && holds(*b"Pp")
            && holds(*b"%%")
            && (holds(*b"..") || !(holds(*b"Ee") || holds(*b"Bb")));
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
        key.with("#%", if is_inverted { FLOOR } else { WALL }).with_legend(rows, legend)
    }

    fn of_matrix(rows: &Rows, legend: &Legend) -> Result<Self, Located<Error>> {
        let key = Self::new("a whole number", Ends::Corners).with("#%", WALL);
        let key = if legend.costs { key.with(".", FLOOR) } else { key };
        if legend.costs || !rows.iter().any(|row| row.contains(&b'0')) {
            return Ok(key.with_costs().with_legend(rows, legend));
        }
        if !legend.walls.is_empty() {
            return Ok(key.with("0123456789", FLOOR).with_legend(rows, legend));
        }
        let [zero, one] = if legend.floors.contains('1') { [WALL, FLOOR] } else { [FLOOR, WALL] };
        let key = key.with("0", zero).with("1", one).with_legend(rows, legend);
        let is_doubtful = |&symbol: &u8| {
            (symbol.is_ascii_digit() || symbol == LARGE) && key.meaning(symbol) == UNKNOWN
        };
        for (y, row) in rows.iter().enumerate() {
            if let Some(x) = row.iter().position(is_doubtful) {
                return Err(rows.error_at(x, y, |cell| {
                    Error::CostsOrMarkers(cells::number(cell).unwrap_or(0))
                }));
            }
        }
        Ok(key)
    }
}

pub(super) fn read(text: &str, legend: &Legend) -> Result<Map, Located<Error>> {
    let (skipped, rows) = rows_under_size(text, legend)?
        .or_else(|| rows_under_letter(text, legend))
        .unwrap_or_else(|| (0, Rows::of_cells(text, legend)));
    // Walls that are letters would pass for many goals.
    let map = match read_rows(&rows, legend) {
        Ok(map) if map.goals.len() < 8 || matches!(map.ends, Ends::Dots) => Ok(map),
        usual => guess_legend(&rows, legend).map_or(usual, |legend| read_rows(&rows, &legend)),
    };
    map.map_err(|error| Located { offset: skipped + error.offset, ..error })
}

/// If just two symbols are common and one makes the border, they are wall and floor.
fn guess_legend(rows: &Rows, legend: &Legend) -> Option<Legend> {
    let (width, height, mut counts) = (rows.width(), rows.len(), [0_usize; 256]);
    rows.iter().flatten().for_each(|&symbol| counts[usize::from(symbol)] += 1);
    let is_common = |&symbol: &u8| counts[usize::from(symbol)] > (width * height / 20).max(2);
    let [one, other] = (0..=FOREIGN).filter(is_common).collect::<Vec<_>>().try_into().ok()?;
    let makes_border = |&(wall, _): &(u8, u8)| {
        let walls = border((width, height)).filter(|&(x, y)| rows.row(y).get(x) == Some(&wall));
        4 * walls.count() >= 3 * border((width, height)).count()
    };
    let (wall, floor) = [(one, other), (other, one)].into_iter().find(makes_border)?;
    let is_usual = b" .".contains(&wall)
        || b"#%".contains(&floor)
        || wall.max(floor) >= LARGE
        || wall.is_ascii_digit();
    let [walls, floors] = [wall, floor].map(|symbol| rows.symbol(symbol).to_string());
    (!is_usual
        && height > 2
        && legend.walls.is_empty()
        && legend.floors.is_empty()
        && !legend.costs)
        .then(|| Legend { walls, floors, ..legend.clone() })
}

/// Where the rows begin, and the rows, if numbers above them state their size and could not be rows.
fn rows_under_size<'a>(text: &'a str, legend: &Legend) -> Result<Option<(usize, Rows<'a>)>, Error> {
    let (mut rest, mut numbers) = (text.trim_start(), Vec::new());
    while numbers.len() < MOST_HEADER_NUMBERS
        && let Some((line, below)) = rest.split_once('\n')
        && let Some(sides) =
            cells::size_line(line).filter(|_| line.matches(cells::DELIMITERS).count() < 2)
    {
        numbers.extend(&sides[..cells::words(line).count()]);
        rest = below;
        let rows = Rows::of_cells(rest, legend);
        let (width, height) = (rows.width(), rows.len());
        let is_drawing = height > 0 && !is_numeric(rows.row(0)) && !legend.costs;
        let fits = |sides| [(width, height), (height, width)].contains(&sides);
        // A matrix's own rows would be as long as this line.
        let is_no_row = width != cells::count(line);
        match numbers[..] {
            [side] if is_drawing || fits((side, side)) && is_no_row => {}
            [one, other] if fits((one, other)) && (is_drawing || is_no_row) => {}
            [one, other] if is_drawing => {
                let [width, promised] = if one == width { [one, other] } else { [other, one] };
                return Err(Error::RowCount { width, height: promised, rows: height });
            }
            _ if is_drawing => return Err(Error::Header),
            _ => continue,
        }
        return Ok(Some((text.len() - rest.len(), rows)));
    }
    Ok(None)
}

/// The same, if the line above is a letter that names the maze: it stands over a corner wall, and
/// the maze marks that end of the path for itself.
fn rows_under_letter<'a>(text: &'a str, legend: &Legend) -> Option<(usize, Rows<'a>)> {
    let (line, rest) = text.split_once('\n')?;
    let &[letter] = line.trim_end().as_bytes() else { return None };
    let (end, rows) = (marker(letter)?, Rows::of_cells(rest, legend));
    let is_named = matches!(rows.iter().next()?, [b'#' | b'%', _, ..])
        && rows.iter().flatten().any(|&symbol| marker(symbol) == Some(end));
    is_named.then_some((line.len() + 1, rows))
}

fn read_rows(rows: &Rows, legend: &Legend) -> Result<Map, Located<Error>> {
    let is_number = |&symbol: &u8| symbol.is_ascii_digit() || symbol == LARGE;
    let is_matrix = rows.iter().next().is_some_and(is_numeric)
        || rows.has_infinity() && rows.iter().flatten().any(is_number);
    let width = if is_matrix {
        cells::usual_length(rows.iter().take(9).map(<[u8]>::len))
    } else {
        rows.width()
    };
    if is_matrix && let Some(y) = rows.iter().position(|row| row.len() != width) {
        let found = rows.row(y).len();
        return Err(
            rows.error_at(found.min(width), y, |_| Error::RowLength { found, expected: width })
        );
    }
    let key = if is_matrix { Key::of_matrix(rows, legend)? } else { Key::of_drawing(rows, legend) };
    let mut map = Map::unmarked(Grid::solid(width, rows.len())?, key.ends.clone());
    let has_usual_symbols = b"# .".map(|symbol| key.meaning(symbol)) == [WALL, FLOOR, FLOOR];

    for (y, row) in rows.iter().enumerate() {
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

    if key.meaning(LARGE) != UNKNOWN && rows.iter().any(|row| row.contains(&LARGE)) {
        map.grid.set_large_costs(|set| {
            rows.for_each_word(|at, word| {
                cells::number(word).into_iter().for_each(|cost| set(at, cost))
            })
        })?;
    }
    let is_walled_in = || map.grid.row(0)[0] == WALL && width.min(rows.len()) >= 5;
    let lacks_an_end = map.start.is_none() || map.goals.is_empty();
    match map.ends {
        Ends::Unstated if lacks_an_end => map.ends = border_gaps(&map.grid),
        Ends::Corners
            if lacks_an_end
                && is_walled_in()
                && let Ends::Gaps(gaps) = border_gaps(&map.grid)
                && gaps.len() == 2 =>
        {
            map.ends = Ends::Gaps(gaps);
        }
        _ => {}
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
        map.mark(end, (x, y), rows.symbol(symbol))
            .map_err(|error| rows.error_at(x, y, |_| error))?;
    }
    Ok(())
}

/// Whether a row is nothing but `#`, spaces and dots, as nearly every row of a large maze is.
pub(crate) fn is_plain(row: &[u8]) -> bool {
    row.iter().fold(true, |plain, &symbol| {
        plain & ((symbol == b'#') | (symbol == b' ') | (symbol == b'.'))
    })
}

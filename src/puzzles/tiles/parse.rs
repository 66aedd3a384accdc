//! From the text of one record to a board.

use super::rules::{LONGEST_SIDE, check_size};
use super::{Board, BoardError};
use crate::input::{Located, cells};
use crate::report::counted;
use crate::size::Size;
use crate::words::excerpt;

/// The words of one row. An empty word is an empty spreadsheet cell.
type Row<'a> = Vec<&'a str>;

/// The symbols for the blank, besides 0 and an empty cell.
pub(super) const BLANKS: [char; 6] = ['_', 'x', 'X', '-', '.', '*'];

/// The tile that a word names, with 0 for the blank.
#[inline]
pub(super) fn tile_of(word: &str) -> Option<u16> {
    let is_blank = || word.len() <= 2 && word.trim_start_matches(BLANKS).is_empty();
    // `12.` is two tiles and a blank.
    let number = cells::number(word).filter(|_| !word.ends_with('.'));
    number.or_else(|| is_blank().then_some(0))?.try_into().ok()
}

impl Board {
    /// Reads a board in any of its forms. A flat list is square, unless `size` says otherwise.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, Located<BoardError>> {
        let at = |word: &str, error| Located::new(text, word, error);
        if let Some(tiles) = hexadecimal_4x4(text.trim()) {
            return Ok(Self::new(size.unwrap_or(Size::new(4, 4)), tiles)?);
        }
        let mut rows = cells::rows(text, cells::content);
        drop_stray_empty_cells(&mut rows);
        let declared = take_size_line(&mut rows);
        restore_spaced_blank(text, &mut rows);
        if is_written_without_gaps(&rows) {
            rows = rows
                .iter()
                .map(|row| row.iter().flat_map(|word| cells::symbols(word)).collect())
                .collect();
        }
        let words = || rows.iter().flatten().copied();
        let mut tiles = Vec::with_capacity(rows.iter().map(Vec::len).sum());
        for word in words() {
            let not_a_tile = || at(word, BoardError::NotATile(excerpt(word)));
            tiles.push(tile_of(word).ok_or_else(not_a_tile)?);
        }
        let expected = declared.or(size);
        let is_flat = rows.len() <= 1 || rows.len() == tiles.len();
        let size = if is_flat {
            size_of_list(tiles.len(), expected).map_err(|error| at("", error))?
        } else {
            size_of_rows(&rows, expected).map_err(|(word, error)| at(word, error))?
        };
        if !tiles.contains(&0) {
            // Some write the blank as the number after the last tile.
            let blanks = tiles.iter_mut().filter(|tile| usize::from(**tile) == size.cells());
            blanks.for_each(|tile| *tile = 0);
        }
        Self::checked(size, tiles)
            .map_err(|(cell, error)| at(words().nth(cell).unwrap_or(text), error))
    }
}

/// The tiles of a word that has each of the sixteen hexadecimal digits once.
pub(super) fn hexadecimal_4x4(word: &str) -> Option<Vec<u16>> {
    let digits = || word.chars().filter_map(|symbol| symbol.to_digit(16));
    let is_board =
        word.len() == 16 && digits().fold(0, |seen, digit| seen | 1 << digit) == u16::MAX;
    is_board.then(|| digits().map(|digit| digit as u16).collect())
}

/// An empty cell is the blank only where nothing else is, and not in a spreadsheet's margins.
fn drop_stray_empty_cells(rows: &mut Vec<Row>) {
    if !rows.iter().flatten().any(|word| word.is_empty()) {
        return;
    }
    let has_blank =
        |word: &&str| word.starts_with('0') || (!word.is_empty() && tile_of(word) == Some(0));
    if rows.iter().flatten().any(has_blank) {
        rows.iter_mut().for_each(|row| row.retain(|word| !word.is_empty()));
    } else if rows.len() > 1 {
        let columns = cells::filled_columns(&*rows);
        for row in rows.iter_mut() {
            row.truncate(columns.end);
            row.drain(..columns.start.min(row.len()));
        }
    }
    rows.retain(|row| row.iter().any(|word| !word.is_empty()));
}

/// Where the tiles stand in columns and none is the blank, it is the one place that has only spaces.
fn restore_spaced_blank<'a>(text: &'a str, rows: &mut [Row<'a>]) -> Option<()> {
    let width = rows.iter().map(Vec::len).max()?;
    let short = rows.iter().position(|row| row.len() + 1 == width)?;
    let full = rows.iter().find(|row| row.len() == width)?;
    let is_tile = |word: &&str| tile_of(word).is_some_and(|tile| tile > 0);
    (width <= LONGEST_SIDE && rows.iter().flatten().all(is_tile)).then_some(())?;
    let line_start =
        |word| Some(text[..cells::offset_in(text, word)?].rfind('\n').map_or(0, |at| at + 1));
    let ends = |row: &Row<'a>| -> Option<Vec<usize>> {
        let start = line_start(row[0])?;
        row.iter().map(|word| Some(cells::offset_in(text, word)? + word.len() - start)).collect()
    };
    let (mut columns, taken) = (ends(full)?, ends(&rows[short])?);
    let gap = columns.iter().position(|end| !taken.contains(end))?;
    let end = line_start(rows[short][0])? + columns.remove(gap);
    let space = text.get(end - 1..end).filter(|&space| space == " " && columns == taken)?;
    rows[short].insert(gap, &space[..0]);
    Some(())
}

/// Removes a first line such as `3` or `3 3`, and returns the size that it declares.
fn take_size_line(rows: &mut Vec<Row>) -> Option<Size> {
    let (first, rest) = rows.split_first().filter(|(_, rest)| !rest.is_empty())?;
    let sides = cells::size_line(&first.join(" "))?;
    let is_one_number = first.iter().filter(|word| !word.is_empty()).count() == 1;
    let size = if is_one_number {
        declared_square(sides[0], rest)
    } else {
        declared_sides(sides, first, rest)
    }?;
    rows.remove(0);
    Some(size)
}

/// The size that a lone number above `rows` declares, unless it is a tile or a row itself.
fn declared_square(side: usize, rows: &[Row]) -> Option<Size> {
    let size = Size::new(side, side);
    let is_size_line = match rows[0][..] {
        // Above a lone word it could be a row without gaps, or the top of a column of tiles.
        [word] if word.len() == 1 => side == 1 && fill(rows, size),
        [word] => word.len() == side || word.len() == size.cells(),
        // Above two cells it could be a row that has lost one.
        [_, _] => fill(rows, size),
        _ => true,
    };
    is_size_line.then_some(size)
}

/// The size that two numbers above `rows` declare, unless they are a row themselves.
fn declared_sides([one, other]: [usize; 2], line: &[&str], rows: &[Row]) -> Option<Size> {
    // Some files give the height first, and the rows show which.
    let is_height_first = rows.len() > 1 && other == cells_in(&rows[0]);
    let size = if is_height_first { Size::new(other, one) } else { Size::new(one, other) };
    let is_size_line = if cells_in(&rows[0]) == 2 {
        // The first row of a board two cells wide looks the same, but its tiles occur nowhere else.
        let is_repeated = |side| rows.iter().flatten().any(|word| word == side);
        fill(rows, size) && line.iter().all(is_repeated)
    } else {
        fill(rows, size) || one == other
    };
    is_size_line.then_some(size)
}

/// The cells of a row, if a lone word is a run of them.
pub(super) fn cells_in(row: &[&str]) -> usize {
    if let [word] = row { word.len() } else { row.len() }
}

fn fill(rows: &[Row], size: Size) -> bool {
    rows.iter().map(|row| cells_in(row)).sum::<usize>() == size.cells()
}

/// Whether the words are runs of one-digit tiles, as in `123/406/758` or `123 406 758`.
fn is_written_without_gaps(rows: &[Row]) -> bool {
    let words = rows.iter().map(Vec::len).sum::<usize>();
    let words_could_be_rows = (words == rows.len() && words <= 10) || words < 4;
    let is_a_tile = |word: &&str| tile_of(word).is_some_and(|tile| usize::from(tile) <= words);
    words_could_be_rows && !rows.iter().flatten().all(is_a_tile)
}

/// The size of a board that is a flat list of so many `cells`.
fn size_of_list(cells: usize, expected: Option<Size>) -> Result<Size, BoardError> {
    let side = cells.isqrt();
    match expected {
        Some(size) if size.cells() == cells => Ok(size),
        Some(expected) => {
            check_size(expected)?;
            Err(BoardError::WrongSize { expected, found: counted(cells, "cell") })
        }
        None if side >= 2 && side * side == cells => Ok(Size::new(side, side)),
        None if side > LONGEST_SIDE => Err(BoardError::TooLarge(Size::new(cells, 1))),
        None => Err(BoardError::NotSquare(cells)),
    }
}

/// The size of a board of several rows, or the word at which its shape goes wrong.
fn size_of_rows<'a>(
    rows: &[Row<'a>],
    expected: Option<Size>,
) -> Result<Size, (&'a str, BoardError)> {
    let size = Size::new(cells::usual_width(rows), rows.len());
    if let Some(row) = rows.iter().find(|row| row.len() != size.width) {
        return Err((row[0], BoardError::RaggedRow { found: row.len(), expected: size.width }));
    }
    match expected {
        Some(expected) if expected != size => {
            Err(("", BoardError::WrongSize { expected, found: size.to_string() }))
        }
        _ => Ok(size),
    }
}

//! From the text of one record to a board.

use super::rules::{LONGEST_SIDE, check_size};
use super::{Board, BoardError};
use crate::input::{Located, cells};
use crate::size::Size;

/// The symbols for the blank, besides 0 and an empty cell.
pub(super) const BLANKS: [char; 6] = ['_', 'x', 'X', '-', '.', '*'];

/// The tile that a word names, with 0 for the blank. Data frames write whole numbers as `7.0`.
#[inline]
pub(super) fn tile_of(word: &str) -> Option<u16> {
    let is_blank = || word.len() <= 2 && word.trim_start_matches(BLANKS).is_empty();
    let decimal = || word.strip_suffix(".0")?.parse().ok();
    word.parse().ok().or_else(|| is_blank().then_some(0)).or_else(decimal)
}

impl Board {
    /// Reads a board in any of its forms. A flat list is square, unless `size` says otherwise.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, Located<BoardError>> {
        let at = |word: &str, error| Located::new(text, word, error);
        let mut rows = cells::rows(text, cells::content);
        drop_stray_empty_cells(&mut rows);
        let declared = take_size_line(&mut rows);
        if is_written_without_gaps(&rows) {
            rows = rows
                .iter()
                .map(|row| row.iter().flat_map(|word| cells::symbols(word)).collect())
                .collect();
        }
        let words = || rows.iter().flatten().copied();
        let tile = |word| {
            tile_of(word)
                .ok_or_else(|| at(word, BoardError::NotATile(word.chars().take(20).collect())))
        };
        let mut tiles = Vec::with_capacity(rows.iter().map(Vec::len).sum());
        words().try_for_each(|word| tile(word).map(|tile| tiles.push(tile)))?;
        let size = shape(&rows, tiles.len(), declared.or(size))
            .map_err(|(word, error)| at(word, error))?;
        if !tiles.contains(&0) {
            tiles
                .iter_mut()
                .filter(|tile| usize::from(**tile) == size.cells())
                .for_each(|tile| *tile = 0);
        }
        Self::checked(size, tiles)
            .map_err(|(cell, error)| at(words().nth(cell).unwrap_or(text), error))
    }
}

/// An empty cell is the blank only where nothing else is, and not in a spreadsheet's margins.
fn drop_stray_empty_cells(rows: &mut Vec<Vec<&str>>) {
    if !rows.iter().flatten().any(|word| word.is_empty()) {
        return;
    }
    if rows
        .iter()
        .flatten()
        .any(|word| !word.is_empty() && (tile_of(word) == Some(0) || word.starts_with('0')))
    {
        rows.iter_mut().for_each(|row| row.retain(|word| !word.is_empty()));
    } else if rows.len() > 1 {
        cells::trim_margins(rows);
    }
    rows.retain(|row| row.iter().any(|word| !word.is_empty()));
}

/// Removes a first line such as `3` or `3 3`, and returns the size that it declares.
fn take_size_line(rows: &mut Vec<Vec<&str>>) -> Option<Size> {
    let [first, rest @ ..] = rows.as_slice() else { return None };
    let cells_in = |row: &[&str]| if let [word] = row { word.len() } else { row.len() };
    let next_width = cells_in(rest.first()?);
    let sides: Vec<usize> =
        first.iter().map_while(|word| word.parse().ok()).filter(|&side| side > 0).collect();
    let size = match (sides.as_slice(), first.iter().filter(|word| !word.is_empty()).count()) {
        (&[side], 1)
            if rest[0].len() > 1
                || next_width == side
                || next_width == side.saturating_mul(side) =>
        {
            Size::new(side, side)
        }
        (&[width, height], 2) if height == next_width && rest.len() > 1 => Size::new(height, width),
        (&[width, height], 2) => Size::new(width, height),
        _ => return None,
    };
    let fills_it = rest.iter().map(|row| cells_in(row)).sum::<usize>() == size.cells();
    // The first row of a board two cells wide looks the same, but its tiles occur nowhere else.
    let is_repeated = |side: &&str| rest.iter().flatten().any(|word| word == side);
    let is_size_line = match sides.len() {
        1 => !(next_width == 2 && rest[0].len() == 2 && !fills_it) && (next_width > 1 || fills_it),
        _ if next_width == 2 => fills_it && first.iter().all(is_repeated),
        _ => fills_it || sides[0] == sides[1],
    };
    is_size_line.then(|| rows.remove(0)).map(|_| size)
}

/// Whether the words are runs of one-digit tiles, as in `123/406/758`.
fn is_written_without_gaps(rows: &[Vec<&str>]) -> bool {
    let words = rows.iter().map(Vec::len).sum::<usize>();
    let is_a_tile = |word: &&str| tile_of(word).is_some_and(|tile| usize::from(tile) <= words);
    (words == rows.len() || words < 4) && words <= 10 && !rows.iter().flatten().all(is_a_tile)
}

/// The size of the board, or the word at which its shape goes wrong.
fn shape<'a>(
    rows: &[Vec<&'a str>],
    cells: usize,
    expected: Option<Size>,
) -> Result<Size, (&'a str, BoardError)> {
    let is_flat = rows.len() <= 1 || rows.len() == cells;
    let side = cells.isqrt();
    let size = match expected {
        Some(size) if is_flat && size.cells() == cells => size,
        Some(size) if is_flat => {
            check_size(size).map_err(|error| ("", error))?;
            return Err((
                "",
                BoardError::WrongSize { expected: size, found: format!("{cells} cells") },
            ));
        }
        None if is_flat && side >= 2 && side * side == cells => Size::new(side, side),
        None if is_flat && side > LONGEST_SIDE => {
            return Err(("", BoardError::TooLarge(Size::new(cells, 1))));
        }
        None if is_flat => return Err(("", BoardError::NotSquare(cells))),
        _ => {
            let mut widths: Vec<usize> = rows.iter().map(Vec::len).collect();
            widths.sort_unstable();
            let width = widths[widths.len() / 2];
            if let Some(row) = rows.iter().find(|row| row.len() != width) {
                return Err((row[0], BoardError::RaggedRow { found: row.len(), expected: width }));
            }
            Size::new(width, rows.len())
        }
    };
    match expected {
        Some(expected) if expected != size => {
            Err(("", BoardError::WrongSize { expected, found: size.to_string() }))
        }
        _ => Ok(size),
    }
}

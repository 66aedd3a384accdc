//! Finding a square of cells in a line, or in rows that have rules or margins round them.

use super::{Fault, ParseError};
use crate::input::{Located, cells};
use crate::sudoku::Shape;

/// A line of dashes is a row only if it is as long as the others, and they use dashes for blanks.
pub(super) fn drop_dashed_rules(rows: &mut Vec<Vec<&str>>) {
    let is_dashes = |row: &[&str]| {
        row.iter().all(|cell| !cell.is_empty() && cell.bytes().all(|byte| byte == b'-'))
    };
    if rows.iter().all(|row| is_dashes(row)) {
        return;
    }
    let width = rows.iter().find(|row| !is_dashes(row) && row.contains(&"-")).map(Vec::len);
    rows.retain(|row| !is_dashes(row) || Some(row.len()) == width);
}

/// A line of stars or underscores is a row only if it is as long as the others.
pub(super) fn drop_ornaments(rows: &mut Vec<Vec<&str>>) {
    let is_drawn = |row: &[&str]| row.iter().all(|&cell| matches!(cell, "*" | "_"));
    if let Some(width) = rows.iter().find(|row| !is_drawn(row)).map(Vec::len) {
        rows.retain(|row| !is_drawn(row) || row.len() <= 9 || row.len() == width);
    }
}

pub(super) fn whole_line(
    mut cells: Vec<&str>,
    stated: Option<usize>,
) -> Result<Vec<&str>, ParseError> {
    let found = cells.len();
    if found == stated.unwrap_or(9) {
        return Err(ParseError::RowCount { found: 1, width: found, side: found });
    }
    let side = stated.unwrap_or_else(|| match found {
        ..24 => 4,
        24..48 if found != 25 => 6,
        50..112 if found != 64 && found != 100 => 9,
        _ => (found as f64).sqrt().round() as usize,
    });
    // A list may end with its separator.
    if found == side * side + 1 && cells.iter().position(|cell| cell.is_empty()) == Some(found - 1)
    {
        cells.pop();
    }
    if cells.len() == side * side { Ok(cells) } else { Err(ParseError::CellCount { found, side }) }
}

/// The cells of a grid in rows, without the empty margins that a spreadsheet may leave round it.
pub(super) fn square_of<'a>(
    text: &str,
    rows: &[Vec<&'a str>],
    stated: Option<usize>,
) -> Result<Vec<&'a str>, Fault> {
    let is_filled = |cell: &&str| !cell.is_empty();
    let width = cells::usual_width(rows);
    let has_cells = |row: &Vec<&str>| row.iter().any(is_filled);
    for (row, cells) in (1..).zip(rows).filter(|(_, cells)| has_cells(cells)) {
        if cells.len() < width || cells[width..].iter().any(is_filled) {
            let error = ParseError::RowLength { row, found: cells.len(), expected: width };
            return Err(Located::new(text, cells[0], error));
        }
    }
    let across =
        Extent::of((0..width).map(|x| rows.iter().any(|row| row.get(x).is_some_and(is_filled))));
    let down = Extent::of(rows.iter().map(has_cells));
    let fits = |&side: &usize| across.holds(side) && down.holds(side);
    let largest = || (0..=width).rev().filter(fits).find(|&side| Shape::with_side(side).is_ok());
    let is_exact = rows.len() == width && width != 10;
    let side = match stated {
        Some(side) => side,
        None if is_exact && Shape::with_side(width).is_ok() => width,
        None => Some(9).filter(fits).or_else(largest).unwrap_or(width),
    };
    if !fits(&side) {
        return Err(ParseError::RowCount { found: rows.len(), width, side }.into());
    }
    let left = across.margin(side).ok_or(ParseError::Margin("columns"))?;
    let top = down.margin(side).ok_or(ParseError::Margin("rows"))?;
    let cells_of = |row: &Vec<&'a str>| {
        (left..left + side).map(|x| row.get(x).copied().unwrap_or("")).collect::<Vec<_>>()
    };
    Ok(rows[top..top + side].iter().flat_map(cells_of).collect())
}

/// Some rows or columns, and the part of them from the first to the last that holds anything.
struct Extent {
    all: usize,
    start: usize,
    end: usize,
}

impl Extent {
    fn of(is_filled: impl Iterator<Item = bool>) -> Self {
        let is_filled: Vec<_> = is_filled.collect();
        let start = is_filled.iter().position(|&filled| filled).unwrap_or(0);
        let end =
            is_filled.iter().rposition(|&filled| filled).map_or(is_filled.len(), |last| last + 1);
        Self { all: is_filled.len(), start, end }
    }

    fn holds(&self, side: usize) -> bool {
        (self.end - self.start..=self.all).contains(&side)
    }

    /// Where a grid that this [holds](Self::holds) begins, if it can only be in one place.
    fn margin(&self, side: usize) -> Option<usize> {
        let (earliest, latest) = (self.end.saturating_sub(side), self.start.min(self.all - side));
        (earliest == latest).then_some(earliest)
    }
}

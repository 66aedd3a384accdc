//! Mazes drawn with thin walls, such as `+--+--+` and the micromouse `o---o---o`.
//!
//! The posts lie on a lattice, whose spacing is measured from the drawing. Every character then
//! belongs to a post, a wall or a cell, and so to one square of the grid.

use super::map::{Ends, Map, marker};
use super::rows::Rows;
use super::{Legend, bad_symbol, gcd};
use crate::input::Located;
use crate::maze::Error;
use crate::maze::grid::{FLOOR, Grid, Square, WALL, border};

fn is_post(symbol: u8) -> bool {
    matches!(symbol, b'+' | b'o')
}

/// Whether a line is nothing but posts and the walls between them.
pub(super) fn is_post_row(line: &str) -> bool {
    let line = line.trim().as_bytes();
    line.len() > 2
        && is_post(line[0])
        && line.iter().all(|&symbol| is_post(symbol) || matches!(symbol, b'-' | b' '))
        && !line.windows(2).any(|pair| is_post(pair[0]) && is_post(pair[1]))
}

/// Whether the only posts are the four corners. Such a frame holds a character for each cell.
pub(super) fn is_mere_frame(text: &str) -> bool {
    memchr::memchr_iter(b'+', text.as_bytes()).take(5).count() == 4
}

pub(super) fn read(text: &str) -> Result<Map, Located<Error>> {
    let rows = Rows::of_characters(text, &Legend::default());
    let (across, down) = spacing(&rows)?;
    // Posts lie on the even squares, and all that is between two of them on one odd square.
    let square_of =
        |at: usize, spacing: usize| at / spacing * 2 + usize::from(!at.is_multiple_of(spacing));
    let (width, height) =
        (square_of(rows.width() - 1, across) + 1, square_of(rows.len() - 1, down) + 1);
    if width % 2 == 0 || height % 2 == 0 {
        let y = if height % 2 == 0 {
            rows.len() - 1
        } else {
            rows.iter().position(|row| row.len() == rows.width()).unwrap_or(0)
        };
        return Err(rows.error_at(rows.row(y).len(), y, |_| {
            Error::Expected("a border of posts round the maze")
        }));
    }

    let open =
        Grid::filled(width, height, |(x, y)| if x % 2 == 0 && y % 2 == 0 { WALL } else { FLOOR })?;
    let mut map = Map::unmarked(open.with_thin_walls(), Ends::Unstated);
    for (y, row) in rows.iter().enumerate() {
        for (x, &symbol) in
            row.iter().enumerate().filter(|&(_, &symbol)| !matches!(symbol, b' ' | b'.'))
        {
            let (column, line) = (square_of(x, across), square_of(y, down));
            match (column % 2, line % 2, symbol, marker(symbol)) {
                (0, 0, b'+' | b'o' | b'-' | b'|', _) | (1, 0, b'-', _) | (0, 1, b'|', _) => {
                    map.grid.row_mut(line)[column] = WALL
                }
                // A marker in a gap of the border stands for the cell beside it.
                (_, _, _, Some(end))
                    if (column % 2, line % 2) == (1, 1)
                        || column % (width - 1) == 0
                        || line % (height - 1) == 0 =>
                {
                    let cell = (column.min(width - 2) / 2, line.min(height - 2) / 2);
                    map.mark(end, cell).map_err(|error| rows.error_at(x, y, |_| error))?;
                }
                _ => {
                    let expected =
                        "a post, a wall between two posts, or a marker (S, G) inside a cell";
                    return Err(rows.error_at(x, y, |cell| bad_symbol(cell, expected)));
                }
            }
        }
    }
    map.ends = Ends::Gaps(cells_beside_gaps(&map.grid));
    Ok(map)
}

/// The characters from one post to the next, across and down.
fn spacing(rows: &Rows) -> Result<(usize, usize), Located<Error>> {
    let (mut across, mut down) = (0, 0);
    for (y, row) in rows.iter().enumerate() {
        for (x, &symbol) in row.iter().enumerate() {
            if (is_post(symbol) || symbol == b'|') && (across == 0 || x % across != 0) {
                across = gcd(across, x);
            }
            if (is_post(symbol) || symbol == b'-') && (down == 0 || y % down != 0) {
                down = gcd(down, y);
            }
            if across == 1 || down == 1 {
                return Err(rows.error_at(x, y, |_| Error::OutOfLine));
            }
        }
    }
    if across == 0 || down == 0 {
        Err(Error::Expected("a border of posts round the maze").into())
    } else {
        Ok((across, down))
    }
}

fn cells_beside_gaps(grid: &Grid) -> Vec<Square> {
    let (width, height) = grid.extent();
    let gaps = border(grid.extent()).filter(|&(x, y)| grid.row(y)[x] != WALL);
    let mut cells: Vec<Square> = gaps
        .filter_map(|(x, y)| grid.square_at((x.clamp(1, width - 2), y.clamp(1, height - 2))))
        .collect();
    // A corner cell may be open on both of its sides.
    if cells.len() > 2 {
        cells.sort_unstable();
        cells.dedup();
    }
    cells
}

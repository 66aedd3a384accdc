//! Mazes drawn with thin walls: `+--+--+`, the micromouse `o---o---o`, `┌──┬──┐` or `|_ _|`.
//!
//! The posts lie on a lattice, whose spacing is measured from the drawing. Every character then
//! belongs to a post, a wall or a cell, and so to one square of the grid. The last two styles are
//! first drawn again in the first.

use super::legend::{Legend, bad_symbol};
use super::map::{Ends, Map, gcd, marker};
use super::rows::Rows;
use super::symbols;
use crate::input::Located;
use crate::input::cells::is_box_drawing;
use crate::maze::grid::{FLOOR, Grid, Square, WALL, border};
use crate::maze::{End, Error};

const ACROSS: &str = "─━═┄┅┈┉╌╍";
const DOWN: &str = "│┃║┆┇┊┋╎╏";
/// The box-drawing characters that have an arm to the right, and those that have one downwards.
const ARMS: [&str; 2] = ["─━═┌┏╔╭└┗╚╰├┣╠┬┳╦┴┻╩┼╋╬╶╺", "│┃║┌┏╔╭┐┓╗╮├┣╠┤┫╣┬┳╦┼╋╬╷╻"];

fn is_post(symbol: u8) -> bool {
    matches!(symbol, b'+' | b'o')
}

/// Whether the first line of `text` is nothing but posts and the walls between them.
pub(super) fn has_thin_walls(first_line: &str, text: &str) -> bool {
    let line = first_line.trim();
    let is_ascii_style = line.len() > 2
        && is_post(line.as_bytes()[0])
        && line.bytes().all(|symbol| is_post(symbol) || matches!(symbol, b'-' | b' '))
        && !line.as_bytes().windows(2).any(|pair| is_post(pair[0]) && is_post(pair[1]));
    is_ascii_style || line.starts_with(is_box_drawing) || is_underscores(line) && text.contains('|')
}

fn is_underscores(line: &str) -> bool {
    line.contains('_') && line.chars().all(|symbol| " _.,".contains(symbol))
}

pub(super) fn read(text: &str, legend: &Legend) -> Result<Map, Located<Error>> {
    let corners = text
        .chars()
        .filter(|&c| c == '+' || is_box_drawing(c) && !ACROSS.contains(c) && !DOWN.contains(c));
    let first_line = text.lines().find(|line| !line.trim().is_empty()).unwrap_or("");
    // With posts only at its corners, it is a frame that holds a character for each cell.
    if corners.take(5).count() == 4 {
        let walls = format!("{}+-|{}┘┛╝╯", legend.walls, ARMS.concat());
        return symbols::read(text, &Legend { walls, ..legend.clone() });
    }
    let redrawn = match () {
        () if is_underscores(first_line) => from_underscores(text),
        () if first_line.contains(is_box_drawing) => from_box_drawing(text),
        () => return read_posts(text, legend),
    };
    read_posts(&redrawn, legend).map_err(|fault| fault.error.into())
}

/// The lines of a drawing as characters, without their common indentation.
fn characters(text: &str) -> Vec<Vec<char>> {
    let lines = || text.lines().map(str::trim_end).filter(|line| !line.is_empty());
    let indent =
        lines().map(|line| line.chars().take_while(|symbol| symbol.is_whitespace()).count()).min();
    lines().map(|line| line.chars().skip(indent.unwrap_or(0)).collect()).collect()
}

/// Where posts are in neighbouring columns or lines, their arms show the walls between them.
fn from_box_drawing(text: &str) -> String {
    let lines = characters(text);
    let has_post = |line: &[char]| line.iter().any(|&c| is_box_drawing(c) && !DOWN.contains(c));
    let is_upright = |c: char| is_box_drawing(c) && !ACROSS.contains(c);
    let is_narrow = lines.iter().any(|line| {
        line.iter().skip(1).step_by(2).any(|&c| is_upright(c))
            && line.windows(2).any(|pair| pair.iter().all(|&c| is_upright(c)))
    });
    let is_low = lines.windows(2).any(|pair| has_post(&pair[0]) && has_post(&pair[1]));
    let mut drawing = String::new();
    for line in &lines {
        let mut below = String::new();
        for &symbol in line {
            let [right, down] = ARMS.map(|arms| arms.contains(symbol));
            drawing.push(match symbol {
                _ if ACROSS.contains(symbol) => '-',
                _ if DOWN.contains(symbol) => '|',
                _ if is_box_drawing(symbol) => '+',
                _ => symbol,
            });
            below.push(if down { '|' } else { ' ' });
            drawing.extend(is_narrow.then_some(if right { '-' } else { ' ' }));
            below.extend(is_narrow.then_some(' '));
        }
        drawing.push('\n');
        drawing.extend(is_low.then(|| below + "\n"));
    }
    drawing
}

/// Each line is a row of cells, and an underscore is the wall beneath its cell.
fn from_underscores(text: &str) -> String {
    let lines = characters(text);
    let bars = lines.iter().flat_map(|line| (0..line.len()).filter(|&x| line[x] == '|'));
    let top = &lines[0];
    let posts = (1..top.len().max(1) - 1)
        .filter(|&x| top[x] != '_' && top[x - 1] == '_' && top[x + 1] == '_');
    let (by_bars, width) =
        (bars.clone().fold(0, gcd), bars.max().unwrap_or(0).max(top.len() - 1) + 1);
    let across =
        Some(posts.fold(by_bars, gcd)).filter(|&across| across > 1).unwrap_or(by_bars.max(2));
    let mut drawing = String::new();
    for (y, line) in lines.iter().enumerate() {
        let symbol = |x: usize| line.get(x).copied().unwrap_or(' ');
        if y > 0 {
            drawing.extend(
                (0..width)
                    .map(|x| if "_.,".contains(symbol(x)) { ' ' } else { symbol(x) })
                    .chain(['\n']),
            );
        }
        let beneath = |x: usize| {
            if x.is_multiple_of(across) {
                '+'
            } else if symbol(x) == '_' {
                '-'
            } else {
                ' '
            }
        };
        drawing.extend((0..width).map(beneath).chain(['\n']));
    }
    drawing
}

fn read_posts(text: &str, legend: &Legend) -> Result<Map, Located<Error>> {
    let rows = Rows::of_characters(text, &Legend { quoted: false, ..legend.clone() });
    let marker = |symbol: u8| match Some(rows.symbol(symbol)) {
        named if named == legend.start => Some(End::Start),
        named if named == legend.goal => Some(End::Goal),
        _ => marker(symbol),
    };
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
        for (x, &symbol) in row.iter().enumerate().filter(|&(_, &symbol)| {
            !matches!(symbol, b' ' | b'.') && !legend.floors.contains(rows.symbol(symbol))
        }) {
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
                    map.mark(end, cell, rows.symbol(symbol))
                        .map_err(|error| rows.error_at(x, y, |_| error))?;
                }
                _ => {
                    let expected =
                        "a post, a wall between two posts, or a marker (S, G) inside a cell";
                    return Err(rows.error_at(x, y, |cell| bad_symbol(cell, expected)));
                }
            }
        }
    }
    map.ends =
        Ends::Gaps(cells_beside_gaps(&map.grid).into_iter().map(|cell| vec![cell]).collect());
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

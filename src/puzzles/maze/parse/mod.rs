//! Reading mazes, in every form that people keep them.
//!
//! | Form | Known by | Read in |
//! |---|---|---|
//! | Moving AI map or scenario | Its header | `moving_ai` |
//! | Thin walls | A first row of posts and dashes, box-drawing characters or underscores | `thin` |
//! | Characters, Pacman, 0/1 and cost matrices | Anything else | `symbols` |
//! | PNG, JPEG, GIF or BMP | Its signature | `picture` |
//!
//! Each gives a [`Map`]: a grid, and what the file says about the ends of the path.

mod map;
mod marks;
mod moving_ai;
mod picture;
mod rows;
mod symbols;
mod thin;

use std::str::FromStr;

pub use map::Map;
pub use moving_ai::{Query, ScenarioSyntax};
pub(super) use moving_ai::{begins_map, is_query};
pub(super) use {map::marker, picture::is_picture, rows::has_infinity, symbols::is_plain};

use super::{Error, Maze};
use crate::input::{Located, cells};
use crate::words::excerpt;

/// How to read cells whose meaning a file leaves open.
#[derive(Clone, Debug, Default)]
pub struct Legend {
    /// Further symbols that are walls. In a matrix they take the place of `1`.
    pub walls: String,
    /// Further symbols that are floor.
    pub floors: String,
    /// The symbol that marks the start, in place of the usual letters.
    pub start: Option<char>,
    /// The symbol that marks a goal, in place of the usual letters.
    pub goal: Option<char>,
    /// Whether digits are the costs of entering cells, with 0 for a wall.
    pub costs: bool,
    /// Whether the rows were quoted, so that spaces at their edges are floor and not indentation.
    pub quoted: bool,
}

impl Legend {
    /// Whether it gives `symbol` a meaning.
    pub(super) fn names(&self, symbol: char) -> bool {
        self.walls.contains(symbol)
            || self.floors.contains(symbol)
            || [self.start, self.goal].contains(&Some(symbol))
    }
}

impl Map {
    /// Reads one maze from text.
    pub fn parse(text: &str, legend: &Legend) -> Result<Self, Located<Error>> {
        let first_line = text.lines().find(|line| !line.trim().is_empty()).ok_or(Error::Empty)?;
        if moving_ai::begins_map(first_line) {
            moving_ai::read(text, legend)
        } else if is_query(first_line) {
            Err(Error::Scenario.into())
        } else if thin::has_thin_walls(first_line, text)
            && !legend.walls.contains(['+', '-', '|', '_'])
        {
            thin::read(text, legend)
        } else {
            symbols::read(text, legend)
        }
    }

    /// Reads a maze from the content of a PNG, JPEG, GIF or BMP file.
    pub fn from_picture(bytes: &[u8]) -> Result<Self, Error> {
        picture::read(bytes)
    }
}

impl FromStr for Maze {
    type Err = Located<Error>;

    /// Reads a maze that shows its own start and goal.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Map::parse(text, &Legend::default())?.into_maze(None, None)?)
    }
}

/// The error for a character or word that has no meaning where it stands.
fn bad_symbol(symbol: &str, expected: &'static str) -> Error {
    Error::Symbol { found: excerpt(symbol), expected }
}

/// The character of `line` in this column, or its end.
fn symbol_at(line: &str, column: usize) -> &str {
    cells::symbols(line)
        .filter(|symbol| !symbol.starts_with(cells::is_modifier))
        .nth(column)
        .unwrap_or(&line[line.len()..])
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

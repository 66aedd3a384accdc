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

mod legend;
mod map;
mod marks;
mod moving_ai;
mod picture;
mod rows;
mod symbols;
mod thin;

use std::str::FromStr;

pub use legend::Legend;
pub use map::Map;
pub use moving_ai::{Query, ScenarioSyntax};
pub(super) use moving_ai::{begins_map, is_query};
pub(super) use {map::marker, picture::is_picture, rows::has_infinity, symbols::is_plain};

use super::{Error, Maze};
use crate::input::Located;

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

//! The maps and scenarios of the Moving AI benchmarks.

use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use super::legend::{Legend, bad_symbol, symbol_at};
use super::map::{Ends, Map};
use crate::input::{Located, Reading, Syntax};
use crate::maze::Error;
use crate::maze::grid::{FLOOR, Grid, WALL, WATER};
use crate::scene::Point;

const UNKNOWN: u8 = 0x40;

pub(crate) fn begins_map(line: &str) -> bool {
    let mut words = line.split_ascii_whitespace();
    ["type", "octile"]
        .iter()
        .all(|wanted| words.next().is_some_and(|word| word.eq_ignore_ascii_case(wanted)))
}

/// Whether a line is a query of a scenario, which someone has taken for a maze.
pub(crate) fn is_query(line: &str) -> bool {
    line.contains(".map") && Query::parse(line).is_ok_and(|query| query.map.ends_with(".map"))
}

pub(super) fn read(text: &str, legend: &Legend) -> Result<Map, Located<Error>> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).skip(1);
    let (mut width, mut height) = (None, None);
    for line in lines.by_ref().take_while(|line| !line.eq_ignore_ascii_case("map")) {
        let (name, value) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        match (name.to_ascii_lowercase().as_str(), value.trim().parse::<usize>()) {
            ("width", Ok(value)) => width = Some(value),
            ("height", Ok(value)) => height = Some(value),
            _ => {
                return Err(Located::new(
                    text,
                    line,
                    Error::Expected("`height N`, `width N` or `map`"),
                ));
            }
        }
    }
    let (width, height) =
        width.zip(height).ok_or(Error::Expected("a height and a width in the header"))?;

    // Nothing is allocated on the header's word alone.
    let rows: Vec<&str> = lines.collect();
    if rows.len() != height {
        return Err(Error::RowCount { width, height, rows: rows.len() }.into());
    }
    if let Some(row) = rows.iter().find(|row| row.len() != width && row.chars().count() != width) {
        return Err(Located::new(
            text,
            row,
            Error::RowLength { found: row.chars().count(), expected: width },
        ));
    }

    let mut grounds = [UNKNOWN; 256];
    for (symbols, ground) in [(".GS", FLOOR), ("W", WATER), ("@OT", WALL), (&legend.walls, WALL)] {
        symbols
            .bytes()
            .filter(u8::is_ascii)
            .for_each(|symbol| grounds[usize::from(symbol)] = ground);
    }
    let mut grid = Grid::solid(width, height)?;
    for (y, row) in rows.into_iter().enumerate() {
        let squares = grid.row_mut(y);
        squares
            .iter_mut()
            .zip(row.bytes())
            .for_each(|(square, symbol)| *square = grounds[usize::from(symbol)]);
        if let Some(x) = memchr::memchr(UNKNOWN, squares) {
            let symbol = symbol_at(row, x);
            let error = bad_symbol(symbol, "ground (. G S), water (W) or blocked (@ O T)");
            return Err(Located::new(text, symbol, error));
        }
    }
    Ok(Map::unmarked(grid, Ends::Unstated))
}

/// One line of a scenario.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query<'a> {
    /// The path that the map had when the scenario was made.
    pub map: &'a str,
    /// The width and height of that map.
    pub size: Point,
    /// Where the path begins.
    pub start: Point,
    /// Where it ends.
    pub goal: Point,
}

impl<'a> Query<'a> {
    /// Reads `BUCKET MAP WIDTH HEIGHT X Y X Y COST`. The map's path may hold spaces.
    pub fn parse(line: &'a str) -> Result<Self, Located<Error>> {
        const FIELDS: &str =
            "nine fields: bucket, map, width, height, start x and y, goal x and y, cost";
        let wrong = |part| Located::new(line, part, Error::Expected(FIELDS));
        let mut rest = line.trim_ascii();
        let mut last_field = || {
            let gap = rest
                .bytes()
                .rposition(|byte| byte.is_ascii_whitespace())
                .ok_or_else(|| wrong(line))?;
            let field = &rest[gap + 1..];
            rest = rest[..gap].trim_ascii_end();
            Ok::<_, Located<Error>>(field)
        };
        last_field()?;
        let mut numbers = [0; 6];
        for number in numbers.iter_mut().rev() {
            let field = last_field()?;
            *number = usize::from_str(field).map_err(|_| wrong(field))?;
        }
        let (_bucket, map) = rest.split_once([' ', '\t']).ok_or_else(|| wrong(line))?;
        let [width, height, start_x, start_y, goal_x, goal_y] = numbers;
        Ok(Self {
            map: map.trim_ascii(),
            size: (width, height),
            start: (start_x, start_y),
            goal: (goal_x, goal_y),
        })
    }

    /// The name of its map's file, without the folders, which may be stale.
    pub fn map_name(&self) -> &'a str {
        self.map.rsplit(['/', '\\']).next().unwrap_or(self.map)
    }

    /// Fails if the query was made for a map of another size. Some files swap width and height.
    pub fn check_fits(&self, grid: &Grid) -> Result<(), Error> {
        let map = (grid.width(), grid.height());
        if [map, (map.1, map.0)].contains(&self.size) {
            Ok(())
        } else {
            Err(Error::OtherMap { query: self.size, map })
        }
    }
}

/// Scenario files: a version line, then one [`Query`] a line.
#[derive(Clone, Debug, Default)]
pub struct ScenarioSyntax {
    /// The name of the map that the queries are for. Unless it is set, the first query sets it.
    pub map_name: Arc<OnceLock<String>>,
}

impl Syntax for ScenarioSyntax {
    fn puzzle(&self) -> &'static str {
        "maze"
    }

    fn parses(&self, text: &str) -> bool {
        Query::parse(text).is_ok()
    }

    fn is_cell(&self, _symbol: char) -> bool {
        true
    }

    fn read_line(&self, line: &str) -> Reading {
        if let (None, Ok(query)) = (self.map_name.get(), Query::parse(line)) {
            self.map_name.get_or_init(|| query.map_name().to_owned());
        }
        match line.trim_start() {
            line if line.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("version")) => {
                Reading::Separator
            }
            line if line.starts_with('#') => Reading::Other,
            _ => Reading::Whole,
        }
    }

    fn bare_length(&self, text: &str) -> Option<usize> {
        let is_query = text.starts_with(char::is_numeric) && self.map_name.get().is_some();
        memchr::memchr(b'\n', text.as_bytes()).filter(|_| is_query)
    }
}

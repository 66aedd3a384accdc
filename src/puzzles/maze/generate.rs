//! Random mazes.
//!
//! A maze of W by H cells is drawn on 2W+1 by 2H+1 characters: cells on the odd rows and columns,
//! walls between them. Both methods open a spanning tree, so exactly one path joins any two cells.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Error, Grid};
use crate::scene::Point;

/// How the passages are opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Carving {
    /// Prim's algorithm: join a random cell from beside the maze so far. Many short dead ends.
    #[default]
    Prim,
    /// Walk at random, and back up when stuck. Long winding corridors.
    #[cfg_attr(feature = "cli", value(name = "dfs", alias = "depth-first", alias = "backtracker"))]
    DepthFirst,
}

/// What to generate.
#[derive(Clone, Copy, Debug)]
pub struct Generator {
    width: usize,
    height: usize,
    carving: Carving,
    loops: usize,
}

impl Generator {
    /// Perfect mazes of `width` by `height` cells.
    pub fn new(width: usize, height: usize, carving: Carving) -> Result<Self, Error> {
        if width.saturating_mul(height) < 2 {
            return Err(Error::Expected("at least two cells, for the start and the goal"));
        }
        let drawn = |cells: usize| cells.saturating_mul(2).saturating_add(1);
        Grid::check_size(drawn(width), drawn(height))?;
        Ok(Self { width, height, carving, loops: 0 })
    }

    /// The walls between cells that a perfect maze leaves standing.
    pub fn inner_walls(&self) -> usize {
        (self.width - 1) * (self.height - 1)
    }

    /// The most memory that drawing one maze takes.
    pub fn bytes(&self) -> usize {
        // Four characters for each cell, a copy of them to write out, and a growing list of cells.
        self.width * self.height * (2 * 4 + 2 * size_of::<usize>())
    }

    /// Also opens `loops` of the [inner walls](Self::inner_walls), or all of them. Each makes a loop.
    pub fn with_loops(self, loops: usize) -> Self {
        Self { loops, ..self }
    }

    /// Draws a maze, from `S` at the top left to `E` at the bottom right. Every row ends in a newline.
    pub fn generate(&self, random: &mut impl Rng) -> String {
        let mut drawing = Drawing::new(self.width, self.height);
        let first =
            drawing.cell(random.random_range(0..self.width), random.random_range(0..self.height));
        drawing.text[first] = OPEN;
        match self.carving {
            Carving::Prim => drawing.grow(first, random),
            Carving::DepthFirst => drawing.wander(first, random),
        }
        if self.loops > 0 {
            drawing.open_walls(self.loops, random);
        }
        for (cell, marker) in
            [(drawing.cell(0, 0), b'S'), (drawing.cell(self.width - 1, self.height - 1), b'E')]
        {
            drawing.text[cell] = marker;
        }
        String::from_utf8(drawing.text).expect("a drawing is ASCII")
    }
}

/// The fields of a generated maze's record.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "GeneratedMaze")]
pub struct GeneratedFields<'a> {
    /// Characters in a row.
    width: usize,
    /// The number of rows.
    height: usize,
    /// Where the `S` is, as `[x, y]`.
    start: Point,
    /// Where the `E` is.
    goal: Point,
    /// The drawing.
    rows: Vec<&'a str>,
}

impl<'a> GeneratedFields<'a> {
    /// The fields for what [`Generator::generate`] drew.
    pub fn new(drawing: &'a str) -> Self {
        let rows: Vec<&str> = drawing.lines().collect();
        let (width, height) = (rows[0].len(), rows.len());
        Self { width, height, start: (1, 1), goal: (width - 2, height - 2), rows }
    }
}

const WALL: u8 = b'#';
const OPEN: u8 = b' ';
/// A cell that is not part of the maze yet.
const APART: u8 = b'?';
/// Such a cell, next to the maze.
const BESIDE: u8 = b'!';

struct Drawing {
    text: Vec<u8>,
    /// The length of a row, with its newline.
    stride: usize,
}

impl Drawing {
    fn new(width: usize, height: usize) -> Self {
        let walls = [vec![WALL; 2 * width + 1], vec![b'\n']].concat();
        let cells = [[WALL, APART].repeat(width), vec![WALL, b'\n']].concat();
        let mut text = [walls.as_slice(), &cells].concat().repeat(height);
        text.extend(&walls);
        Self { text, stride: walls.len() }
    }

    fn cell(&self, x: usize, y: usize) -> usize {
        (2 * y + 1) * self.stride + 2 * x + 1
    }

    /// The cells round `cell` that are drawn as `symbol`, and how many they are.
    fn neighbours(&self, cell: usize, symbol: u8) -> ([usize; 4], usize) {
        let (mut found, mut count) = ([0; 4], 0);
        for next in [cell - 2, cell + 2, cell.wrapping_sub(2 * self.stride), cell + 2 * self.stride]
        {
            found[count] = next;
            count += usize::from(self.text.get(next) == Some(&symbol));
        }
        (found, count)
    }

    fn random_neighbour(&self, cell: usize, symbol: u8, random: &mut impl Rng) -> Option<usize> {
        let (found, count) = self.neighbours(cell, symbol);
        (count > 0).then(|| found[random.random_range(0..count)])
    }

    fn join(&mut self, new: usize, old: usize) {
        self.text[new] = OPEN;
        self.text[new.midpoint(old)] = OPEN;
    }

    fn grow(&mut self, mut cell: usize, random: &mut impl Rng) {
        let mut beside = Vec::new();
        loop {
            let (found, count) = self.neighbours(cell, APART);
            for &next in &found[..count] {
                self.text[next] = BESIDE;
                beside.push(next);
            }
            if beside.is_empty() {
                return;
            }
            cell = beside.swap_remove(random.random_range(0..beside.len()));
            self.join(
                cell,
                self.random_neighbour(cell, OPEN, random).expect("it is beside the maze"),
            );
        }
    }

    fn wander(&mut self, first: usize, random: &mut impl Rng) {
        let mut trail = vec![first];
        while let Some(&cell) = trail.last() {
            if let Some(next) = self.random_neighbour(cell, APART, random) {
                self.join(next, cell);
                trail.push(next);
            } else {
                trail.pop();
            }
        }
    }

    fn open_walls(&mut self, count: usize, random: &mut impl Rng) {
        let is_open = |at: usize| self.text[at] == OPEN;
        let separates_cells = |at: usize| {
            let (x, y) = (at % self.stride, at / self.stride);
            let step = if y % 2 == 1 { 1 } else { self.stride };
            (x + y) % 2 == 1 && is_open(at - step) && is_open(at + step)
        };
        let inside = self.stride..self.text.len() - self.stride;
        let mut walls: Vec<usize> =
            inside.filter(|&at| self.text[at] == WALL && separates_cells(at)).collect();
        for &mut wall in walls.partial_shuffle(random, count).0 {
            self.text[wall] = OPEN;
        }
    }
}

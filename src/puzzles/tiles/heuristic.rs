//! Estimates of the moves that a board still needs. None ever exceeds the truth.
//!
//! Each is at least as high as the one before it, and pattern databases usually are higher still.
//! A move
//! changes each by at most one, so each is updated from its parent's value.

use super::{Board, Encoding, LONGEST_SIDE, Sliding};
use crate::direction::Direction;
use crate::search::{Cost, Heuristic};
use crate::size::Size;

/// A heuristic, by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum HeuristicKind {
    /// The number of tiles that are not at home.
    Misplaced,
    /// The sum of the tiles' distances from home.
    #[default]
    Manhattan,
    /// Manhattan, plus two for each tile that must leave its line to let others pass.
    LinearConflict,
    /// Additive pattern databases, for up to 25 cells.
    Pdb,
}

impl HeuristicKind {
    /// The name used in reports.
    pub const fn name(self) -> &'static str {
        ["misplaced", "manhattan", "linear-conflict", "pdb"][self as usize]
    }
}

/// The number of tiles that are not at home. The blank is no tile.
#[derive(Clone, Debug)]
pub struct Misplaced<'a> {
    goal: &'a [u16],
}

impl<'a> Misplaced<'a> {
    /// The heuristic for reaching `goal`.
    pub fn new(goal: &'a Board) -> Self {
        Self { goal: goal.tiles() }
    }
}

impl<E: Encoding> Heuristic<Sliding<E>> for Misplaced<'_> {
    fn estimate(&self, state: &E) -> Cost {
        let is_misplaced = |&cell: &usize| ![0, self.goal[cell]].contains(&state.tile(cell));
        (0..self.goal.len()).filter(is_misplaced).count() as Cost
    }

    #[inline(always)]
    fn update(&self, parent: &E, estimate: Cost, _step: Direction, state: &E) -> Cost {
        let (from, to) = (state.blank(), parent.blank());
        let tile = state.tile(to);
        estimate + Cost::from(self.goal[from] == tile) - Cost::from(self.goal[to] == tile)
    }
}

/// How far a cell lies towards the left, the right, the top and the bottom. The second is its
/// column, and the last its row.
type Point = [u8; 4];

/// The column (`axis` 0) or the row (`axis` 1) of a point.
#[inline(always)]
fn line_of(point: Point, axis: usize) -> u8 {
    point[2 * axis + 1]
}

/// The sum of the tiles' distances from home: a move takes one tile one step.
#[derive(Clone, Debug)]
pub struct Manhattan {
    size: Size,
    /// For each number, where that cell lies and where that tile belongs.
    places: Vec<(Point, Point)>,
}

impl Manhattan {
    /// The heuristic for reaching `goal`.
    pub fn new(goal: &Board) -> Self {
        let size = goal.size();
        let point = |cell| {
            let (column, row) = size.column_and_row(cell);
            [!column, column, !row, row].map(|at| at as u8)
        };
        let homes = goal.cells_of_tiles().into_iter().enumerate();
        Self { size, places: homes.map(|(cell, home)| (point(cell), point(home.into()))).collect() }
    }

    fn distance(&self, tile: u16, cell: usize) -> Cost {
        let (at, home) = (self.places[cell].0, self.places[usize::from(tile)].1);
        (at[1].abs_diff(home[1]) + at[3].abs_diff(home[3])).into()
    }
}

impl<E: Encoding> Heuristic<Sliding<E>> for Manhattan {
    fn estimate(&self, state: &E) -> Cost {
        let cells = (0..self.size.cells()).filter(|&cell| state.tile(cell) != 0);
        cells.map(|cell| self.distance(state.tile(cell), cell)).sum()
    }

    #[inline(always)]
    fn update(&self, parent: &E, estimate: Cost, step: Direction, state: &E) -> Cost {
        // The tile moves against `step`, so it loses ground if its home now lies towards `step`.
        let (to, step) = (parent.blank(), step as usize % 4);
        let (at, home) = (&self.places[to].0, &self.places[usize::from(state.tile(to))].1);
        estimate + 2 * Cost::from(home[step] > at[step]) - 1
    }
}

/// Manhattan distance, plus the detours of tiles that are in their own line but out of order.
///
/// Tiles cannot pass within a line, so those that stay in it form an increasing subsequence. Every
/// other one must step out and back. Counting conflicting pairs instead would overestimate.
#[derive(Clone, Debug)]
pub struct LinearConflict(Manhattan);

impl LinearConflict {
    /// The heuristic for reaching `goal`.
    pub fn new(goal: &Board) -> Self {
        Self(Manhattan::new(goal))
    }

    /// The extra moves for a column (`axis` 0) or a row (`axis` 1).
    #[inline(always)]
    fn detours(&self, state: &impl Encoding, axis: usize, line: u8) -> Cost {
        const { assert!(LONGEST_SIDE <= u128::BITS as usize) };
        let Size { width, height } = self.0.size;
        let (first, stride, length) =
            [(line.into(), width, height), (usize::from(line) * width, 1, width)][axis];
        // Patience sorting: the least last element of a subsequence of each length, as a bit set.
        let (mut tails, mut leaving) = (0_u128, 0);
        for tile in (0..length).map(|step| state.tile(first + step * stride)) {
            let home = self.0.places[usize::from(tile)].1;
            if tile != 0 && line_of(home, axis) == line {
                let place = 1 << line_of(home, 1 - axis);
                let later = tails & !(place - 1);
                leaving += Cost::from(later != 0);
                tails ^= place | later & later.wrapping_neg();
            }
        }
        2 * leaving
    }
}

impl<E: Encoding> Heuristic<Sliding<E>> for LinearConflict {
    fn estimate(&self, state: &E) -> Cost {
        let Size { width, height } = self.0.size;
        let lines = (0..width).map(|line| (0, line)).chain((0..height).map(|line| (1, line)));
        let detours: Cost = lines.map(|(axis, line)| self.detours(state, axis, line as u8)).sum();
        self.0.estimate(state) + detours
    }

    /// Only a tile that enters or leaves its own line changes any order.
    #[inline(always)]
    fn update(&self, parent: &E, estimate: Cost, step: Direction, state: &E) -> Cost {
        let (from, to, places) = (state.blank(), parent.blank(), &self.0.places);
        let axis = usize::from(step.offset().0 == 0);
        let line = line_of(places[usize::from(parent.tile(from))].1, axis);
        let estimate = self.0.update(parent, estimate, step, state);
        if line == line_of(places[from].0, axis) || line == line_of(places[to].0, axis) {
            estimate + self.detours(state, axis, line) - self.detours(parent, axis, line)
        } else {
            estimate
        }
    }
}

//! Random boards: any that can reach the goal, or any at one distance from it, all equally likely.

use rand::RngExt;
use rand::seq::SliceRandom;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

use super::Board;
use super::engines::pattern::{BoardsAtDistance, ExhaustiveBfs, MOST_EXHAUSTIVE_CELLS};
use super::scramble::Scramble;
use crate::random::Random;
use crate::report::write_json_line;
use crate::search::{Limit, Limits};
use crate::size::Size;

/// Why there are no boards at some distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum DistanceError {
    #[error(
        "exact distances are known for boards from 2x2 up to {MOST_EXHAUSTIVE_CELLS} cells, not {0}"
    )]
    Shape(Size),
    #[error("no {size} board is more than {furthest} moves from this goal")]
    TooFar { size: Size, furthest: usize },
    #[error(transparent)]
    Stopped(#[from] Limit),
}

/// The fields of a generated board's record.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "GeneratedTiles")]
pub struct GeneratedFields<'a> {
    /// Columns.
    width: usize,
    /// Rows.
    height: usize,
    /// The tiles, row by row, with 0 for the blank.
    start: &'a [u16],
    /// The tiles of the goal.
    goal: &'a [u16],
    /// The length of a shortest solution, if one was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<usize>,
}

/// Makes boards for one goal.
#[derive(Debug)]
pub struct Generator {
    goal: Board,
    layer: Option<(usize, BoardsAtDistance)>,
}

impl Generator {
    /// Draws from all boards that can reach `goal`.
    pub fn new(goal: Board) -> Self {
        Self { goal, layer: None }
    }

    /// Draws from the boards whose shortest solution has `distance` moves.
    pub fn at_distance(
        goal: Board,
        distance: usize,
        limits: &Limits,
    ) -> Result<Self, DistanceError> {
        let size = goal.size();
        let exhaustive =
            ExhaustiveBfs::new(size, goal.blank()).ok_or(DistanceError::Shape(size))?;
        let layer = exhaustive.at_distance(distance, &mut limits.meter())?;
        let layer = layer.map_err(|furthest| DistanceError::TooFar { size, furthest })?;
        Ok(Self { goal, layer: Some((distance, layer)) })
    }

    /// The next board.
    pub fn board(&self, random: &mut Random) -> Board {
        let scramble = match &self.layer {
            Some((_, layer)) => layer.board(random.random_range(0..layer.count())),
            None => self.shuffled(random),
        };
        scramble.board(&self.goal)
    }

    /// The JSON fields for a board of this generator's.
    pub fn fields<'a>(&'a self, board: &'a Board) -> GeneratedFields<'a> {
        let (Size { width, height }, distance) = (board.size(), self.layer.as_ref().map(|it| it.0));
        GeneratedFields { width, height, start: board.tiles(), goal: self.goal.tiles(), distance }
    }

    fn shuffled(&self, random: &mut Random) -> Scramble {
        let (grid, blank_home) = (self.goal.size(), self.goal.blank() as u16);
        let mut homes: Vec<_> =
            (0..grid.cells() as u16).filter(|&home| home != blank_home).collect();
        if !grid.is_line() {
            homes.shuffle(random);
        }
        let blank = random.random_range(0..grid.cells());
        homes.insert(blank, blank_home);
        let mut scramble = Scramble { grid, homes, blank };
        // Swapping the first two tiles pairs each unsolvable board with one solvable board.
        if !scramble.is_solvable() {
            scramble.homes.swap(usize::from(blank == 0), 1 + usize::from(blank <= 1));
        }
        scramble
    }
}

impl Board {
    /// Appends the board on one line. Rows are marked unless it is square. A single row or column
    /// would look like a square's flat list, so it is written as a JSON record.
    pub fn write_line(&self, out: &mut Vec<u8>) {
        let Size { width, height } = self.size();
        if self.size().is_line() {
            return write_json_line(
                out,
                &json!({ "width": width, "height": height, "start": self.tiles() }),
            );
        }
        for (cell, &tile) in self.tiles().iter().enumerate() {
            if cell > 0 {
                out.push(if width != height && cell % width == 0 { b'/' } else { b' ' });
            }
            out.extend_from_slice(itoa::Buffer::new().format(tile).as_bytes());
        }
        out.push(b'\n');
    }
}

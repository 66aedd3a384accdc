//! A tile board with its solution, as text, a quiet line and JSON.

use std::fmt;
use std::io::Write;

use schemars::JsonSchema;
use serde::Serialize;

use super::Board;
use crate::direction::Direction;
use crate::report::{Answer, Page, counted};
use crate::scene::{Role, Scene};

/// How a move is named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum MoveNames {
    /// By where the blank goes.
    #[default]
    Blank,
    /// By where the tile goes.
    Tile,
    /// By the number of the tile.
    Number,
}

/// A board, its goal, and any moves found between them.
#[derive(Clone, Debug)]
pub struct TileAnswer<'a> {
    /// The board as given.
    pub start: &'a Board,
    /// The board to reach.
    pub goal: &'a Board,
    /// The moves of the blank.
    pub moves: Option<Vec<Direction>>,
    /// Whether they are proved the fewest.
    pub optimal: bool,
    /// No solution is shorter than this.
    pub lower_bound: Option<usize>,
    /// The name of the heuristic that guided the search.
    pub heuristic: Option<&'static str>,
    /// How to name the moves.
    pub names: MoveNames,
}

/// A move, as a direction or as a tile's number.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
enum NamedMove {
    Direction(Direction),
    Tile(u16),
}

impl fmt::Display for NamedMove {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Direction(direction) => formatter.write_str(direction.name()),
            Self::Tile(tile) => tile.fmt(formatter),
        }
    }
}

/// The fields of a sliding-tile record.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "Tiles")]
pub struct Fields<'a> {
    /// Columns.
    width: usize,
    /// Rows.
    height: usize,
    /// The tiles as given, row by row, with 0 for the blank.
    start: &'a [u16],
    /// The tiles of the goal.
    goal: &'a [u16],
    /// The solution.
    moves: Option<Vec<NamedMove>>,
    /// The number of moves.
    length: Option<usize>,
    /// Whether the solution is proved shortest.
    optimal: bool,
    /// No solution is shorter than this.
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
    /// The heuristic that guided the search.
    #[serde(skip_serializing_if = "Option::is_none")]
    heuristic: Option<&'static str>,
}

impl TileAnswer<'_> {
    fn named<'m>(
        &self,
        moves: &'m [Direction],
    ) -> impl ExactSizeIterator<Item = NamedMove> + use<'m> {
        let names = self.names;
        let mut board = (names == MoveNames::Number).then(|| self.start.clone());
        moves.iter().map(move |&direction| match &mut board {
            Some(board) => NamedMove::Tile(board.slide(direction).unwrap_or(0)),
            None if names == MoveNames::Tile => NamedMove::Direction(direction.opposite()),
            None => NamedMove::Direction(direction),
        })
    }

    fn start_scene(&self) -> Scene {
        self.start.scene(self.goal).with_note("Start".into())
    }
}

impl Answer for TileAnswer<'_> {
    fn quiet(&self, out: &mut Vec<u8>) -> bool {
        let Some(moves) = &self.moves else { return false };
        out.extend_from_slice(itoa::Buffer::new().format(moves.len()).as_bytes());
        if self.names == MoveNames::Number {
            self.named(moves).for_each(|tile| drop(write!(out, " {tile}")));
        } else if !moves.is_empty() {
            let initials = if self.names == MoveNames::Blank { b"LRUD" } else { b"RLDU" };
            out.push(b' ');
            out.extend(moves.iter().map(|&direction| initials[direction as usize % 4]));
        }
        true
    }

    fn json(&self) -> impl Serialize {
        Fields {
            width: self.start.size().width,
            height: self.start.size().height,
            start: self.start.tiles(),
            goal: self.goal.tiles(),
            moves: self.moves.as_ref().map(|moves| self.named(moves).collect()),
            length: self.length(),
            optimal: self.optimal,
            lower_bound: self.lower_bound,
            heuristic: self.heuristic,
        }
    }

    fn text(&self, page: &mut Page) {
        let size = self.start.size();
        page.scene(&self.start.scene(self.goal));
        if size.width != size.height {
            page.field("Size", size);
        }
        if let Some(moves) = &self.moves {
            let name = match self.names {
                MoveNames::Blank => "Blank moves",
                MoveNames::Tile => "Tile moves",
                MoveNames::Number => "Tiles to slide",
            };
            page.sequence(name, self.named(moves));
            let proof = if self.optimal { "shortest" } else { "not proved shortest" };
            page.field("Length", format_args!("{} ({proof})", counted(moves.len(), "move")));
        }
        if let Some(bound) = self.lower_bound.filter(|_| !self.optimal) {
            page.field("Lower bound", counted(bound, "move"));
        }
        if let Some(heuristic) = self.heuristic {
            page.field("Heuristic", heuristic);
        }
    }

    fn length(&self) -> Option<usize> {
        self.moves.as_ref().map(Vec::len)
    }

    fn summary(&self) -> Option<String> {
        self.moves.as_ref().map(|moves| counted(moves.len(), "move"))
    }

    fn footnote(&self) -> &'static str {
        match self.names {
            MoveNames::Blank => "A move is the direction in which the blank goes.",
            MoveNames::Tile => "A move is the direction in which the tile slides.",
            MoveNames::Number => "A move is the number of the tile that slides.",
        }
    }

    fn stills(&self) -> Vec<Scene> {
        vec![self.start_scene(), self.goal.scene(self.goal).with_note("Goal".into())]
    }

    fn play(&self, show: &mut dyn FnMut(&dyn Fn() -> Scene)) {
        show(&|| self.start_scene());
        let (mut board, moves) = (self.start.clone(), self.moves.as_deref().unwrap_or_default());
        for (number, (&direction, name)) in (1..).zip(moves.iter().zip(self.named(moves))) {
            let vacated = board.blank();
            board.slide(direction);
            show(&|| {
                let mut scene = board.scene(self.goal).with_note(format!("Move {number}: {name}"));
                scene.cells[vacated].role = Role::Moved;
                scene
            });
        }
    }
}

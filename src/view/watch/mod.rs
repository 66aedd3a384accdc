//! The terminal viewer.
//!
//! Each algorithm runs the real search on a thread of its own, where an observer holds it between
//! steps (`runner`). `app` turns keys and clicks into how far each should have got, `screen` draws
//! what they report, and `terminal` connects the two to a real terminal.

mod app;
mod runner;
mod screen;
mod terminal;
#[cfg(test)]
mod tests;

pub(crate) use runner::Ending;
pub(crate) use terminal::{Exit, watch};

use crate::observe::AnyObserver;
use crate::scene::Point;
use crate::search::Limits;

/// A change that the viewer can make to a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    MoveStart,
    MoveGoal,
    BuildWall,
    ClearWall,
}

/// What the viewer needs of a puzzle.
pub(crate) trait Watchable: Sync {
    type Puzzle: Clone + Send;

    /// The names of the algorithms to choose from.
    fn algorithms(&self) -> Vec<String>;

    /// Solves `puzzle` with the algorithm at this position, before `observer`. Returns nothing if
    /// the observer stopped it.
    fn run_observed(
        &self,
        puzzle: &Self::Puzzle,
        algorithm: usize,
        limits: &Limits,
        observer: &mut dyn AnyObserver,
    ) -> Option<Ending>;

    /// Changes the puzzle at a cell of its scene, and says whether anything changed.
    fn edit(&self, puzzle: &mut Self::Puzzle, edit: Edit, at: Point) -> bool;
}

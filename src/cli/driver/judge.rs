//! What a puzzle must do to have its answers checked.

use std::fmt::Display;

use crate::direction::MisstatedLength;
use crate::input::Entry;
use crate::search::{Limit, Limits};

/// Checks answers to one kind of puzzle.
pub(in crate::cli) trait Check: Sync {
    type Puzzle;
    /// The buffers that one thread reuses from puzzle to puzzle.
    type Worker: Default;
    /// Whether an answer may be a board of several lines, rather than always one line.
    const ANSWERS_ARE_BOARDS: bool = false;

    /// Lets a tuned engine look at a whole chunk first, and leave its results in `worker`.
    fn prepare(&self, _puzzles: &[Self::Puzzle], _worker: &mut Self::Worker, _limits: &Limits) {}

    /// Whether checking `puzzle` may take long enough that earlier verdicts should not wait for it.
    fn may_take_long(&self, _puzzle: &Self::Puzzle) -> bool {
        true
    }

    /// Checks the `answer` to the puzzle at `position` of those prepared. The answer is a quiet
    /// line, bare moves or a grid, or the text of a JSON `moves` or `solution`. It is never empty,
    /// and `unsolvable` is the only status word that it can be.
    fn check(
        &self,
        puzzle: &Self::Puzzle,
        position: usize,
        answer: &str,
        claims: Claims,
        worker: &mut Self::Worker,
        limits: &Limits,
    ) -> Result<(), Rejection>;
}

/// What the other fields of an answer's record say about it.
#[derive(Clone, Copy, Default)]
pub(in crate::cli) struct Claims {
    length: Option<usize>,
    pub(in crate::cli) cost: Option<f64>,
}

impl Claims {
    pub(super) fn of(entry: &Entry) -> Self {
        Self {
            length: entry.number("length"),
            cost: entry.field("cost").and_then(|cost| cost.parse().ok()),
        }
    }

    /// Rejects a length other than that which `count` gives.
    pub(in crate::cli) fn confirm_length(
        self,
        count: impl FnOnce() -> Option<usize>,
    ) -> Result<(), Rejection> {
        match self.length.and_then(|stated| Some((stated, count()?))) {
            Some((stated, actual)) if stated != actual => {
                Err(Rejection::wrong(MisstatedLength { stated: stated as f64, actual }))
            }
            _ => Ok(()),
        }
    }
}

/// Why an answer was not accepted.
pub(in crate::cli) enum Rejection {
    Wrong(String),
    /// It is not written as an answer is.
    Unreadable(String),
    /// The search that would judge it was stopped.
    Stopped(Limit),
    /// The puzzle itself could not be read.
    Invalid(String),
}

impl Rejection {
    #[cold]
    pub(in crate::cli) fn wrong(reason: impl Display) -> Self {
        Self::Wrong(reason.to_string())
    }

    #[cold]
    pub(in crate::cli) fn unreadable(reason: impl Display) -> Self {
        Self::Unreadable(reason.to_string())
    }

    /// Adds that the answer's own index is not its puzzle's, as after a filter has dropped records.
    pub(super) fn noting(self, stated: Option<usize>, index: u64) -> Self {
        match (self, stated.filter(|&stated| stated as u64 != index)) {
            (Self::Wrong(reason), Some(stated)) => Self::Wrong(format!(
                "{reason}; answers are paired in order, but this one has the index {stated}"
            )),
            (rejection, _) => rejection,
        }
    }
}

impl From<Limit> for Rejection {
    fn from(limit: Limit) -> Self {
        Self::Stopped(limit)
    }
}

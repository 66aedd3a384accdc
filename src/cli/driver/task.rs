//! What a puzzle must do to be solved from the command line.

use schemars::JsonSchema;

use super::method::Method;
use super::printer::Printer;
use crate::input::Record;
use crate::observe::Observers;
use crate::report::{Answer, Report};
use crate::scene::Point;
use crate::search::{Algorithm, Config, Conventions, Limits};
use crate::view::picture::graph::Network;
use crate::view::watch::Edit;

/// Solves one kind of puzzle.
pub(in crate::cli) trait Solve: Sync {
    type Puzzle: Clone + Send + Sync;
    type Answer<'a>: Answer
    where
        Self: 'a;
    /// What [`Answer::json`] returns. It names the columns of `--csv`.
    type Fields: JsonSchema;
    /// The buffers that one thread reuses from puzzle to puzzle.
    type Worker: Default;

    /// Lets a tuned engine answer a whole chunk at once, and leave its results in `worker` for
    /// `solve` to pick up by [`Task::prepared`]. Called only when no algorithm is named.
    fn prepare(&self, _puzzles: &[Self::Puzzle], _worker: &mut Self::Worker, _limits: &Limits) {}

    /// Appends the quiet line, without its line break, of a puzzle that `prepare` has solved, and
    /// says whether it did. For the easiest puzzles, building a [`Report`] costs more than solving.
    #[inline(always)]
    fn write_prepared(
        &self,
        _puzzle: &Self::Puzzle,
        _position: usize,
        _worker: &Self::Worker,
        _out: &mut Vec<u8>,
    ) -> bool {
        false
    }

    /// Solves one puzzle. A named algorithm runs before `task.observers`.
    fn solve<'a>(
        &'a self,
        puzzle: &'a Self::Puzzle,
        worker: &mut Self::Worker,
        task: &mut Task,
    ) -> Report<Self::Answer<'a>>;

    /// The algorithm to show when the user wants to see a search and has named none.
    fn observable(&self, puzzle: &Self::Puzzle) -> Algorithm;

    /// Whether that algorithm is likely never to finish. A picture, which needs only the answer,
    /// then shows the fastest engine's.
    fn outgrows_observation(&self, _puzzle: &Self::Puzzle) -> bool {
        false
    }

    /// The puzzle as a graph to draw, if it is one.
    fn network<'a>(&self, _puzzle: &'a Self::Puzzle) -> Option<&'a dyn Network> {
        None
    }

    /// The names of the ways in which `algorithm` is to run, such as its heuristics, if there are several.
    fn variants(&self, _algorithm: Algorithm) -> Vec<&'static str> {
        Vec::new()
    }

    /// What to say after the last comparison.
    fn comparison_note(&self) -> &'static str {
        ""
    }

    /// Changes the puzzle at a cell of its scene, for the viewer. Says whether anything changed.
    fn edit(&self, _puzzle: &mut Self::Puzzle, _edit: Edit, _at: Point) -> bool {
        false
    }
}

/// One search to make.
pub(in crate::cli) struct Task<'k, 'p, 't, 'a> {
    /// The algorithm named; none asks for the fastest engine.
    pub(in crate::cli) algorithm: Option<Algorithm>,
    pub(in crate::cli) conventions: Conventions,
    /// Which of the algorithm's [`variants`](Solve::variants) to run.
    pub(in crate::cli) variant: usize,
    /// The puzzle's position among those that [`Solve::prepare`] was given, if it was given this one.
    pub(in crate::cli) prepared: Option<usize>,
    pub(in crate::cli) limits: &'k Limits,
    pub(in crate::cli) observers: Observers<'k>,
    pub(super) destination: Option<(&'k mut Printer<'p, 't, 'a>, Record<'k>)>,
    pub(super) has_streamed: bool,
}

impl<'k> Task<'k, '_, '_, '_> {
    #[inline(always)]
    pub(super) fn new(method: &Method, limits: &'k Limits, observers: Observers<'k>) -> Self {
        let Method { algorithm, conventions, variant, .. } = *method;
        Self {
            algorithm,
            conventions,
            variant,
            prepared: None,
            limits,
            observers,
            destination: None,
            has_streamed: false,
        }
    }

    /// The algorithm named, with its conventions.
    pub(in crate::cli) fn config(&self) -> Option<Config> {
        self.algorithm.map(|algorithm| algorithm.with(self.conventions))
    }

    /// Reports a finding ahead of the one that `solve` returns, for a puzzle with many.
    pub(in crate::cli) fn stream(&mut self, report: Report<impl Answer>) {
        self.has_streamed = true;
        if let Some((printer, record)) = &mut self.destination {
            printer.report(*record, report, None);
            printer.output.checkpoint();
        }
    }
}

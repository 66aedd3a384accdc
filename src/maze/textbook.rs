//! The named algorithms: the shared loops, set up for a maze.

use super::dots::{Distances, Dots};
use super::solver::Attempt;
use super::{Error, Maze, Path};
use crate::direction::Direction;
use crate::frontiers::Frontiers;
use crate::observe::Audience;
use crate::search::{
    Algorithm, Bidirectional, FlatHistory, HashHistory, Heap, Limits, NoHeuristic, Outcome,
    Problem, Side, Stats,
};

/// Runs named algorithms, and keeps their buffers from one maze to the next.
#[derive(Default)]
pub(super) struct Textbook {
    frontiers: Frontiers<Heap>,
    history: FlatHistory<Direction>,
    sides: [Side<FlatHistory<Direction>>; 2],
}

impl Textbook {
    /// Searches `maze` with an algorithm that [suits](check_suits) it.
    pub(super) fn run(
        &mut self,
        maze: &Maze,
        algorithm: Algorithm,
        limits: &Limits,
        audience: &mut Audience,
    ) -> Attempt {
        let Self { frontiers, history, sides } = self;
        if !maze.visits_all {
            let outcome = if algorithm == Algorithm::Bidirectional {
                audience.run(maze, &mut Bidirectional::new(maze, sides, limits))
            } else {
                frontiers.run(algorithm, maze, maze, history, limits, audience)
            };
            return attempt(maze, algorithm, outcome);
        }
        let (dots, history) = (&Dots(maze), &mut HashHistory::default());
        if !algorithm.is_informed() {
            let outcome = frontiers.run(algorithm, dots, &NoHeuristic, history, limits, audience);
            return attempt(maze, algorithm, outcome);
        }
        let (mut meter, mut counters) = (limits.meter(), Stats::NO_SEARCH);
        let result = Distances::new(maze, true, &mut meter, &mut counters).and_then(|bound| {
            meter.sub_search(|limits| {
                let outcome = frontiers.run(algorithm, dots, &bound, history, limits, audience);
                counters = counters.then(outcome.stats);
                (outcome.result, outcome.stats)
            })
        });
        attempt(maze, algorithm, Outcome::<Dots> { result, stats: meter.stats_with(counters) })
    }
}

fn attempt(
    maze: &Maze,
    algorithm: Algorithm,
    outcome: Outcome<impl Problem<Move = Direction>>,
) -> Attempt {
    let path = outcome.result.map(|solution| Path::new(maze, solution.moves));
    Attempt { engine: algorithm.name(), path, stats: outcome.stats }
}

/// Fails if `algorithm` cannot search `maze`.
pub(super) fn check_suits(algorithm: Algorithm, maze: &Maze) -> Result<(), Error> {
    let cause = match algorithm {
        Algorithm::IdaStar | Algorithm::Iddfs => "search a maze, since it keeps no history",
        Algorithm::Bidirectional if maze.visits_all => {
            "visit every dot, since the walk has no fixed end"
        }
        Algorithm::Bidirectional if maze.starts_in_water() => {
            "start in water, since a step onto land cannot be taken back"
        }
        _ => return Ok(()),
    };
    Err(Error::Unsuited { algorithm: algorithm.name(), cause })
}

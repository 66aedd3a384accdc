//! The named algorithms: the shared loops, set up for a maze.

use super::answer::Attempt;
use super::dots::Dots;
use super::engines::held_karp::Distances;
use super::{Error, Maze, Path};
use crate::direction::Direction;
use crate::observe::Observers;
use crate::search::{
    Algorithm, Dispatcher, Failure, FlatHistory, HashHistory, Limits, Stats, Workspace,
};

/// Runs named algorithms, and keeps their buffers from one maze to the next.
#[derive(Default)]
pub(super) struct Textbook(Workspace<FlatHistory<Direction>>);

impl Textbook {
    /// Searches `maze` with an algorithm that [suits](check_suits) it.
    pub(super) fn run(
        &mut self,
        maze: &Maze,
        algorithm: Algorithm,
        limits: &Limits,
        observers: &mut Observers,
    ) -> Attempt {
        let (moves, stats) = if maze.visits_all {
            visit_dots(maze, algorithm, limits, observers)
        } else {
            let dispatcher = Dispatcher::new(algorithm, maze, &mut self.0, limits);
            let search = dispatcher.or_dijkstra().or_informed(maze).or_bidirectional().start();
            observers.run(maze, &mut *search.expect(SUITS))
        };
        Attempt { engine: algorithm.name(), path: moves.map(|moves| Path::new(maze, moves)), stats }
    }
}

const SUITS: &str = "the algorithm suits the maze";

fn visit_dots(
    maze: &Maze,
    algorithm: Algorithm,
    limits: &Limits,
    observers: &mut Observers,
) -> (Result<Vec<Direction>, Failure>, Stats) {
    let (dots, workspace) = (&Dots(maze), &mut Workspace::<HashHistory<_, _>>::default());
    if !algorithm.is_informed() {
        let search = Dispatcher::new(algorithm, dots, workspace, limits).or_dijkstra().start();
        return observers.run(dots, &mut *search.expect(SUITS));
    }
    let (mut meter, mut counters) = (limits.meter(), Stats::NO_SEARCH);
    let moves = Distances::new(maze, true, &mut meter, &mut counters).and_then(|bound| {
        meter.sub_search(|limits| {
            let search =
                Dispatcher::new(algorithm, dots, workspace, limits).or_informed(&bound).start();
            let (moves, stats) = observers.run(dots, &mut *search.expect(SUITS));
            counters = counters.then(stats);
            (moves, stats)
        })
    });
    (moves, meter.stats_with(counters))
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

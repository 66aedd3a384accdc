//! Choosing a search for a maze, and running it.

use super::dots::{Distances, Dots, Tour};
use super::grid::Square;
use super::scene::Footprints;
use super::{Error, Maze, MazeAnswer, Movement, Path, Router, detour, nearest};
use crate::direction::Direction;
use crate::observe::{Audience, Depict};
use crate::report::{Finding, Status};
use crate::search::{
    Algorithm, BestFirst, Bidirectional, Costs, Failure, FlatHistory, HashHistory, Heap, Heuristic,
    History, Limits, NoHeuristic, Outcome, Priority, Problem, Queue, Search, Side, Stack, Stats,
    Traversal,
};

/// A cheapest path through `maze`, by the fastest engine.
pub fn solve<'a>(maze: &'a Maze, limits: &Limits) -> Finding<MazeAnswer<'a>> {
    Solver::default().solve(maze, &Request::default(), limits, &mut Audience::default())
}

impl Router {
    /// A cheapest path through `maze`. If jump points do not suit it, or it is on another grid, this
    /// is [`solve`].
    pub fn solve<'a>(&self, maze: &'a Maze, limits: &Limits) -> Finding<MazeAnswer<'a>> {
        let request = Request { router: Some(self), ..Request::default() };
        Solver::default().solve(maze, &request, limits, &mut Audience::default())
    }
}

/// How much of a solution is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// The cost alone. A [`Router`] then leaves out the moves.
    Cost,
    /// The moves.
    #[default]
    Moves,
    /// The moves, and a drawing of the cells visited if the maze is small enough to read.
    Drawing,
}

/// What to find, and how.
#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    /// The algorithm to run; none asks for the fastest engine that finds a cheapest path.
    pub algorithm: Option<Algorithm>,
    /// Whether to give the path to the closest cell, if no goal can be reached.
    pub nearest: bool,
    /// How much of the solution to give.
    pub detail: Detail,
    /// What has been prepared for the maze's grid, if it serves many queries.
    pub router: Option<&'a Router>,
}

/// Solves mazes, and keeps its buffers from one to the next.
#[derive(Default)]
pub struct Solver {
    frontiers: Frontiers,
    history: FlatHistory<Direction>,
    sides: [Side<FlatHistory<Direction>>; 2],
}

#[derive(Default)]
struct Frontiers {
    queue: Queue,
    stack: Stack,
    heap: Heap,
    costs: Costs,
}

/// What one search came to.
struct Attempt {
    engine: &'static str,
    path: Result<Path, Failure>,
    stats: Stats,
}

impl Attempt {
    fn of<P: Problem<Move = Direction>>(
        maze: &Maze,
        algorithm: Algorithm,
        outcome: Outcome<P>,
    ) -> Self {
        let path = outcome.result.map(|solution| Path::new(maze, solution.moves));
        Self { engine: algorithm.name(), path, stats: outcome.stats }
    }
}

impl Solver {
    /// Solves `maze` as `request` asks. A named algorithm runs before `audience`.
    pub fn solve<'a>(
        &mut self,
        maze: &'a Maze,
        request: &Request,
        limits: &Limits,
        audience: &mut Audience,
    ) -> Finding<MazeAnswer<'a>> {
        let mut answer = MazeAnswer::new(maze, request.detail);
        if let Some(algorithm) = request.algorithm
            && let Err(error) = maze.admits(algorithm)
        {
            let status = Status::Invalid(error.to_string());
            return Finding {
                status,
                algorithm: algorithm.name(),
                stats: Stats::NO_SEARCH,
                answer,
            };
        }

        // The tuned engines cannot be watched, and on a maze small enough to draw they save nothing.
        let is_drawn = request.detail == Detail::Drawing && maze.is_readable();
        let algorithm =
            request.algorithm.or((is_drawn && !maze.visits_all).then_some(Algorithm::AStar));
        let Attempt { engine, mut path, stats } = match algorithm {
            Some(algorithm) if is_drawn => {
                let mut audience = audience.reborrow();
                audience.admit(answer.footprints.insert(Footprints::new(maze)));
                self.named(maze, algorithm, limits, &mut audience)
            }
            Some(algorithm) => self.named(maze, algorithm, limits, audience),
            None => self.fastest(maze, request, limits),
        };

        let exhausted = match (maze.visits_all, maze.goals.len()) {
            (true, _) => "not every dot can be reached from the start",
            (false, 1) => "no path leads from the start to the goal",
            (false, _) => "no path leads from the start to a goal",
        };
        let status = path
            .as_ref()
            .map_or_else(|&failure| Status::of_failure(failure, exhausted), |_| Status::Solved);
        answer.reaches_goal = path.is_ok();
        if request.nearest && matches!(path, Err(Failure::Exhausted)) && !maze.visits_all {
            path = self.approach(maze, algorithm, limits);
            if let Err(Failure::Stopped(limit)) = path {
                return Finding { status: Status::Limit(limit), algorithm: engine, stats, answer };
            }
        }
        answer.path = path.ok();
        answer.optimal = answer.reaches_goal
            && algorithm.is_none_or(|algorithm| algorithm.is_optimal(maze.moves_cost_the_same()));
        Finding { status, algorithm: engine, stats, answer }
    }

    /// The path to the reachable cell that is closest to a goal; of equals, the cheapest to reach.
    fn approach(
        &mut self,
        maze: &Maze,
        algorithm: Option<Algorithm>,
        limits: &Limits,
    ) -> Result<Path, Failure> {
        let closest = maze.between(maze.start, nearest::closest_cells(maze, limits)?);
        let cheapest = self.fastest(&closest, &Request::default(), limits).path?;
        let Some(algorithm) = algorithm else { return Ok(cheapest) };
        let chosen = maze.between(maze.start, vec![maze.end_of(&cheapest.moves)]);
        self.named(&chosen, algorithm, limits, &mut Audience::default()).path
    }

    fn named(
        &mut self,
        maze: &Maze,
        algorithm: Algorithm,
        limits: &Limits,
        audience: &mut Audience,
    ) -> Attempt {
        if algorithm == Algorithm::Bidirectional {
            return Attempt::of(
                maze,
                algorithm,
                audience.run(maze, &mut Bidirectional::new(maze, &mut self.sides, limits)),
            );
        }
        if !maze.visits_all {
            let outcome =
                self.frontiers.run(maze, maze, &mut self.history, algorithm, limits, audience);
            return Attempt::of(maze, algorithm, outcome);
        }
        let (dots, history) = (&Dots(maze), &mut HashHistory::default());
        let outcome = match algorithm.is_informed().then(|| Distances::new(maze, true, limits)) {
            Some(Ok(bound)) => {
                self.frontiers.run(dots, &bound, history, algorithm, limits, audience)
            }
            Some(Err(failure)) => Outcome { result: Err(failure), stats: Stats::default() },
            None => self.frontiers.run(dots, &NoHeuristic, history, algorithm, limits, audience),
        };
        Attempt::of(maze, algorithm, outcome)
    }

    fn fastest(&mut self, maze: &Maze, request: &Request, limits: &Limits) -> Attempt {
        if maze.visits_all {
            let mut stats = Stats::default();
            return Attempt { engine: "tour", path: self.tour(maze, limits, &mut stats), stats };
        }
        let mut meter = limits.meter();
        let (engine, path) = if maze.movement == Movement::Straight {
            ("detour", detour::search(maze, &mut meter).map(|moves| Path::new(maze, moves)))
        } else if Router::suits(maze) {
            let mut search =
                |router: &Router| router.search(maze, request.detail != Detail::Cost, &mut meter);
            let path = match request.router.filter(|router| router.is_for(maze)) {
                Some(router) => search(router),
                None => Router::new(maze.grid.clone(), limits)
                    .map_err(Failure::from)
                    .and_then(|router| search(&router)),
            };
            ("jump-points", path)
        } else {
            return self.named(maze, Algorithm::AStar, limits, &mut Audience::default());
        };
        Attempt { engine, path, stats: meter.stats() }
    }

    /// Orders the dots, and then walks from each to the next. The statistics are those of the ordering.
    fn tour(&mut self, maze: &Maze, limits: &Limits, stats: &mut Stats) -> Result<Path, Failure> {
        let distances = &Distances::new(maze, false, limits)?;
        let (tour, Frontiers { heap, costs, .. }) = (Tour { maze, distances }, &mut self.frontiers);
        let order = BestFirst::new(
            &tour,
            Priority::AStar,
            distances,
            heap,
            &mut HashHistory::default(),
            costs,
            limits,
        )
        .run();
        *stats = order.stats;
        let (mut place, mut moves): (Square, _) = (maze.start, Vec::new());
        let unbounded = Limits { max_nodes: None, ..limits.clone() };
        for stretch in order.result?.moves {
            moves.extend(
                self.fastest(
                    &maze.between(place, vec![stretch.to]),
                    &Request::default(),
                    &unbounded,
                )
                .path?
                .moves,
            );
            place = stretch.to;
        }
        Ok(Path::new(maze, moves))
    }
}

impl Frontiers {
    /// Runs one of the shared loops that search from the start alone.
    fn run<P: Depict>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        history: &mut impl History<P>,
        algorithm: Algorithm,
        limits: &Limits,
        audience: &mut Audience,
    ) -> Outcome<P> {
        let priority = match algorithm {
            Algorithm::Bfs => {
                return audience
                    .run(problem, &mut Traversal::new(problem, &mut self.queue, history, limits));
            }
            Algorithm::Dfs => {
                return audience
                    .run(problem, &mut Traversal::new(problem, &mut self.stack, history, limits));
            }
            Algorithm::Greedy => Priority::Greedy,
            Algorithm::Dijkstra => Priority::Dijkstra,
            _ => Priority::AStar,
        };
        audience.run(
            problem,
            &mut BestFirst::new(
                problem,
                priority,
                heuristic,
                &mut self.heap,
                history,
                &mut self.costs,
                limits,
            ),
        )
    }
}

impl Maze {
    fn admits(&self, algorithm: Algorithm) -> Result<(), Error> {
        let cause = match algorithm {
            Algorithm::IdaStar | Algorithm::Iddfs => "search a maze, since it keeps no history",
            Algorithm::Bidirectional if self.visits_all => {
                "visit every dot, since the walk has no fixed end"
            }
            Algorithm::Bidirectional if self.starts_in_water() => {
                "start in water, since a step onto land cannot be taken back"
            }
            _ => return Ok(()),
        };
        Err(Error::Unsuited { algorithm: algorithm.name(), cause })
    }
}

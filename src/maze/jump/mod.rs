//! The engine for eight directions on even ground: jump points, with landmarks for many queries.
//!
//! | File | Idea |
//! |---|---|
//! | `scan` | A shortest path need turn only at the corners of walls; bitmaps find those quickly |
//! | `hierarchy` | Corridors and dead ends are contracted into shortcuts |
//! | `arrivals` | A goal finds the jump points that lead to it |
//! | `landmarks` | Distances to a few far corners bound all other distances |
//! | `query` | A\* over what is left |
//!
//! Scanning needs only one pass over the map. The rest is prepared once, if a few trial queries
//! show that it will pay.

mod arrivals;
mod bitmap;
mod hierarchy;
mod labels;
mod landmarks;
mod query;
mod queue;
mod scan;
mod survey;

use std::sync::{Arc, Mutex, OnceLock};

use fearless_simd::{Level, dispatch};
use rand::seq::IndexedRandom;

use self::arrivals::Arrivals;
use self::hierarchy::Hierarchy;
use self::landmarks::{Landmarks, MOST_LANDMARKS};
use self::query::Workspace;
use self::scan::Scanner;
use super::grid::{FLOOR, Grid, Square};
use super::{Cost, Maze, Movement, Path};
use crate::crew::lock;
use crate::direction::Direction;
use crate::random;
use crate::search::{Failure, Limit, Limits, Meter, Reservation};

/// Preparing costs about as much as this many expansions for each corner.
const PREPARATION_PER_CORNER: u64 = 4;
/// A prepared query still costs about this many.
const PREPARED_QUERY: u64 = 24;
/// The trial queries that show whether to prepare.
const TRIALS: u64 = 8;
/// A landmark costs about as much as it saves on this many queries.
const QUERIES_PER_LANDMARK: u64 = 64;

/// What many queries share.
struct Prepared {
    arrivals: Arrivals,
    hierarchy: Hierarchy,
    landmarks: Landmarks,
    bytes: usize,
    _memory: Reservation,
}

/// Answers many queries on one grid, from any number of threads.
pub struct Router {
    grid: Arc<Grid>,
    scanner: Scanner,
    prepared: OnceLock<Option<Prepared>>,
    idle: Mutex<Vec<(Box<Workspace>, Reservation)>>,
    /// Picks the instructions for counting bits and comparing landmarks.
    level: Level,
    _memory: [Reservation; 2],
}

impl Router {
    /// A router that has prepared nothing yet.
    pub fn new(grid: Arc<Grid>, limits: &Limits) -> Result<Self, Limit> {
        let bitmaps = limits.memory.reserve(Scanner::bitmap_bytes(&grid))?;
        let scanner = Scanner::new(&grid);
        let memory = [bitmaps, limits.memory.reserve(size_of_val(scanner.corners()))?];
        Ok(Self {
            grid,
            scanner,
            prepared: OnceLock::new(),
            idle: Mutex::default(),
            level: Level::new(),
            _memory: memory,
        })
    }

    /// Prepares if this many queries will repay it. They will not if they are few, or if the map is
    /// so open that they find their way at once. Only the first call that has enough queries decides.
    pub fn expect(&self, queries: u64, limits: &Limits) {
        if queries >= 4 * TRIALS {
            self.prepared.get_or_init(|| {
                self.is_worth_preparing(queries, limits)
                    .then(|| self.build(queries, limits).ok())?
            });
        }
    }

    /// Tries some queries between random corners, on the budget at which preparing would break even.
    fn is_worth_preparing(&self, queries: u64, limits: &Limits) -> bool {
        let (corners, mut random) = (self.scanner.corners(), random::generator(0, 0));
        let budget =
            TRIALS * (PREPARED_QUERY + PREPARATION_PER_CORNER * corners.len() as u64 / queries);
        let limits = Limits { max_nodes: Some(budget), ..limits.clone() };
        let mut meter = limits.meter();
        let trials = (0..TRIALS)
            .filter_map(|_| Some([*corners.choose(&mut random)?, *corners.choose(&mut random)?]));
        trials.for_each(|ends| _ = self.route(None, ends, false, &mut meter));
        meter.stopped() == Some(Limit::Nodes)
    }

    /// Prepares now for this many queries, unless that has been done. If a limit stops the
    /// preparation, queries go on without it.
    pub fn prepare(&self, queries: u64, limits: &Limits) {
        self.prepared.get_or_init(|| self.build(queries, limits).ok());
    }

    fn build(&self, queries: u64, limits: &Limits) -> Result<Prepared, Limit> {
        let landmarks = (queries / QUERIES_PER_LANDMARK).min(MOST_LANDMARKS as u64) as usize;
        let (scanner, mut meter) = (&self.scanner, limits.meter());
        meter.reserve(Arrivals::empty_bytes(scanner))?;
        let mut arrivals = Arrivals::new(scanner);
        let hierarchy =
            dispatch!(self.level, _ => Hierarchy::new(scanner, &mut arrivals, &mut meter))?;
        let landmarks = Landmarks::new(scanner, &hierarchy, landmarks, &mut meter)?;
        drop(meter);
        let bytes = arrivals.bytes(scanner) + hierarchy.bytes() + landmarks.bytes();
        Ok(Prepared {
            arrivals,
            hierarchy,
            landmarks,
            bytes,
            _memory: limits.memory.reserve(bytes)?,
        })
    }

    /// Whether jump points can solve `maze`: one goal, diagonals that cut no corner, and even ground.
    pub fn suits(maze: &Maze) -> bool {
        maze.movement == Movement::Diagonal
            && maze.grid.pitch() == 1
            && maze.grid.highest_cost() == FLOOR
            && maze.goals.len() == 1
            && !maze.starts_in_water()
    }

    pub(super) fn is_for(&self, maze: &Maze) -> bool {
        Arc::ptr_eq(&self.grid, &maze.grid)
    }

    /// The cost of a cheapest path through a maze that [suits](Self::suits) the router, and its moves
    /// if they are wanted.
    pub(super) fn search(
        &self,
        maze: &Maze,
        wants_moves: bool,
        meter: &mut Meter,
    ) -> Result<Path, Failure> {
        let prepared = self.prepared.get().and_then(Option::as_ref);
        let scanner_bytes = Scanner::bitmap_bytes(&self.grid) + size_of_val(self.scanner.corners());
        meter.note_tables(
            scanner_bytes + self.workspace_bytes() + prepared.map_or(0, |prepared| prepared.bytes),
        );
        if self.grid.ground(maze.goals[0]) != FLOOR {
            return Err(Failure::Exhausted);
        }
        self.route(prepared, [maze.start, maze.goals[0]], wants_moves, meter)
    }

    fn workspace_bytes(&self) -> usize {
        self.scanner.corners().len() * Workspace::CORNER_BYTES
    }

    fn route(
        &self,
        prepared: Option<&Prepared>,
        [start, goal]: [Square; 2],
        wants_moves: bool,
        meter: &mut Meter,
    ) -> Result<Path, Failure> {
        let scanner = &self.scanner;
        let moves = |corners: &[usize]| {
            let turns = corners.iter().map(|&corner| scanner.corners()[corner]);
            if wants_moves { self.moves(start, turns.chain([goal])) } else { Vec::new() }
        };
        if scanner.is_direct(start, goal) {
            return Ok(Path { cost: Cost(scanner.octile(start, goal)), moves: moves(&[]) });
        }

        let idle = || lock(&self.idle);
        let spare = idle().pop();
        let (mut workspace, memory) = match spare {
            Some(spare) => spare,
            None => {
                let memory = meter.limits().memory.reserve(self.workspace_bytes())?;
                (Box::new(Workspace::new(scanner.corners().len())?), memory)
            }
        };
        let found =
            dispatch!(self.level, _ => workspace.search(scanner, prepared, [start, goal], meter));
        let path = found.map(|meeting| {
            let meeting = meeting?;
            let hierarchy = prepared.map(|prepared| &prepared.hierarchy);
            let corners =
                if wants_moves { workspace.corners(meeting, hierarchy) } else { Vec::new() };
            Some(Path { cost: Cost(meeting.cost), moves: moves(&corners) })
        });
        idle().push((workspace, memory));

        path?.ok_or(Failure::Exhausted)
    }

    /// The moves from `start` through `turns`, each stretch diagonal first.
    fn moves(&self, start: Square, turns: impl Iterator<Item = Square>) -> Vec<Direction> {
        use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
        let (mut moves, [mut x, mut y]) = (Vec::new(), self.scanner.coordinates(start));
        for [next_x, next_y] in turns.map(|turn| self.scanner.coordinates(turn)) {
            let (across, down) = (x.abs_diff(next_x), y.abs_diff(next_y));
            let (rightwards, downwards) = (usize::from(next_x > x), usize::from(next_y > y));
            let diagonal = [[UpLeft, UpRight], [DownLeft, DownRight]][downwards][rightwards];
            let straight =
                if across > down { [Left, Right][rightwards] } else { [Up, Down][downwards] };
            moves.extend(std::iter::repeat_n(diagonal, across.min(down)));
            moves.extend(std::iter::repeat_n(straight, across.abs_diff(down)));
            [x, y] = [next_x, next_y];
        }
        moves
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::maze::{Request, Solver};
    use crate::observe::Audience;
    use crate::search::Algorithm;

    #[test]
    fn every_vector_level_agrees_with_dijkstra() {
        let (limits, mut random) = (Limits::default(), random::generator(1, 0));
        let ground = |(x, y)| u8::from(x == y || random.random_bool(0.8));
        let grid = Arc::new(Grid::from_fn(90, 90, ground).unwrap());
        let dijkstra = Request { algorithm: Some(Algorithm::Dijkstra), ..Request::default() };
        for level in crate::vector_levels::all() {
            let router = Router { level, ..Router::new(grid.clone(), &limits).unwrap() };
            for near in 0..40 {
                if near == 10 {
                    router.prepare(1000, &limits);
                }
                let maze = Maze::new(grid.clone(), (near, near), &[(89 - near, 89 - near)])
                    .unwrap()
                    .with_movement(Movement::Diagonal);
                let plain =
                    Solver::default().solve(&maze, &dijkstra, &limits, &mut Audience::default());
                let costs = [router.solve(&maze, &limits), plain]
                    .map(|finding| finding.answer.path.map(|path| path.cost));
                assert_eq!(costs[0], costs[1]);
            }
        }
    }
}

//! The blank's way to a cell, as a problem for the shared A\*.
//!
//! Every step of the blank moves some tile. A step that brings that tile nearer its home is cheaper
//! than one that takes it away, so the blank does useful work wherever it goes.

use crate::direction::Direction;
use crate::search::{
    BestFirst, Cost, Failure, HashHistory, Limit, Meter, Outcome, Priority, Problem, Search, Stats,
    Workspace,
};
use crate::tiles::scramble::Scramble;

const HELPFUL_STEP: Cost = 2;
const HARMFUL_STEP: Cost = 6;

/// An overestimate of a well-chosen step, so that the search looks only a little to each side.
const EXPECTED_STEP: Cost = 3;

/// A column and a row.
type Point = (u8, u8);

struct Route<'a> {
    scramble: &'a Scramble,
    points: &'a [Point],
    is_fixed: &'a [bool],
    targets: &'a [usize],
}

impl Route<'_> {
    #[inline]
    fn distance(&self, from: usize, to: usize) -> Cost {
        let (from, to) = (self.points[from], self.points[to]);
        (from.0.abs_diff(to.0) + from.1.abs_diff(to.1)).into()
    }
}

impl Problem for Route<'_> {
    type State = u16;
    type Move = Direction;

    fn start(&self) -> u16 {
        self.scramble.blank as u16
    }

    fn is_goal(&self, &cell: &u16) -> bool {
        self.targets.contains(&cell.into())
    }

    fn successors(&self, &cell: &u16, mut visit: impl FnMut(Direction, u16)) {
        for direction in Direction::STRAIGHT {
            let next = self.scramble.grid.neighbour(cell.into(), direction);
            if let Some(next) = next.filter(|&next| !self.is_fixed[next]) {
                visit(direction, next as u16);
            }
        }
    }

    fn cost(&self, _: &u16, step: Direction, &cell: &u16) -> Cost {
        let (tile, home) = (self.points[usize::from(cell)], self.scramble.homes[usize::from(cell)]);
        let home = self.points[usize::from(home)];
        let is_helpful = match step {
            Direction::Left => home.0 > tile.0,
            Direction::Right => home.0 < tile.0,
            Direction::Up => home.1 > tile.1,
            _ => home.1 < tile.1,
        };
        if is_helpful { HELPFUL_STEP } else { HARMFUL_STEP }
    }

    fn undoes(&self, previous: Direction, next: Direction) -> bool {
        previous.is_opposite(next)
    }
}

/// The buffers that one route after another uses.
pub(super) struct Router {
    points: Vec<Point>,
    workspace: Workspace<HashHistory<u16, Direction>>,
}

impl Router {
    pub(super) fn new(scramble: &Scramble) -> Self {
        let points = (0..scramble.grid.cells()).map(|cell| scramble.grid.column_and_row(cell));
        let points = points.map(|(column, row)| (column as u8, row as u8)).collect();
        Self { points, workspace: Workspace::default() }
    }

    /// A way for the blank to the nearest of `targets`, round the fixed cells. Peeling never
    /// walls it in.
    pub(super) fn find(
        &mut self,
        scramble: &Scramble,
        is_fixed: &[bool],
        targets: &[usize],
        meter: &mut Meter,
    ) -> Result<Vec<Direction>, Limit> {
        let Self { points, workspace } = self;
        let route = Route { scramble, points, is_fixed, targets };
        let estimate = |&cell: &u16| {
            let distances = targets.iter().map(|&target| route.distance(cell.into(), target));
            EXPECTED_STEP * distances.min().unwrap_or(0)
        };
        meter.sub_search(|limits| {
            let mut search = BestFirst::new(&route, Priority::AStar, &estimate, workspace, limits);
            moves_of(search.run())
        })
    }
}

/// The moves and the statistics of a sub-search that is known to have a solution.
pub(super) fn moves_of<P: Problem>(outcome: Outcome<P>) -> (Result<Vec<P::Move>, Limit>, Stats) {
    let moves = match outcome.result {
        Ok(solution) => Ok(solution.moves),
        Err(Failure::Stopped(limit)) => Err(limit),
        Err(Failure::Exhausted) => unreachable!("peeling never walls a tile in"),
    };
    (moves, outcome.stats)
}

//! The cost from the start of a maze to every cell.

use super::grid::WALL;
use super::{Cost, Maze};
use crate::scene::{Label, Point, Role, Scene};
use crate::search::{
    BestFirst, Failure, FlatHistory, Limit, Limits, NoHeuristic, Priority, Search, Stats, Workspace,
};

const UNREACHED: u64 = u64::MAX;

/// The cost of a cheapest path from the start of a maze to each of its cells.
///
/// ```
/// use solver::maze::{CostMap, Maze};
/// use solver::search::Limits;
///
/// let maze: Maze = "S.#\n#.E".parse()?;
/// let map = CostMap::of(&maze, &Limits::default()).0?;
/// assert_eq!(map.cost((1, 1)).map(|cost| cost.value()), Some(2.0));
/// assert_eq!(map.cost((2, 0)), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CostMap {
    /// The maze without its goals.
    maze: Maze,
    /// For each square of the grid.
    costs: Vec<u64>,
}

impl CostMap {
    /// The map, by Dijkstra's algorithm, and what making it took. The maze's goals play no part.
    pub fn of(maze: &Maze, limits: &Limits) -> (Result<Self, Limit>, Stats) {
        let (maze, mut meter) = (maze.flood_from(maze.start), limits.meter());
        let mut counters = Stats::NO_SEARCH;
        let costs = meter.reserve(maze.grid.len() * size_of::<u64>()).and_then(|()| {
            meter.sub_search(|limits| {
                let workspace = &mut Workspace::<FlatHistory<_>>::default();
                let mut search =
                    BestFirst::new(&maze, Priority::Dijkstra, &NoHeuristic, workspace, limits);
                let costs = match search.next_goal(&mut ()) {
                    Err(Failure::Stopped(limit)) => Err(limit),
                    _ => Ok((0..maze.grid.len() as u32)
                        .map(|square| search.cost_to(&square).unwrap_or(UNREACHED))
                        .collect()),
                };
                counters = search.stats();
                (costs, counters)
            })
        });
        (costs.map(|costs| Self { maze, costs }), meter.stats_with(counters))
    }

    /// The cost of the cell in this column and row, if a path leads there.
    pub fn cost(&self, at: Point) -> Option<Cost> {
        let cost = self.costs[self.maze.grid.cell_at(at)? as usize];
        (cost != UNREACHED).then_some(Cost(cost))
    }

    /// Whether the cell is a wall.
    pub fn is_wall(&self, at: Point) -> bool {
        self.maze.grid.cell_at(at).is_none_or(|square| self.maze.grid.ground(square) == WALL)
    }

    /// The cells that a path leads to, in reading order, each with its cost.
    pub fn reached(&self) -> impl Iterator<Item = (Point, Cost)> {
        let (width, height) = (self.maze.grid.width(), self.maze.grid.height());
        let cells = (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)));
        cells.filter_map(|at| Some((at, self.cost(at)?)))
    }

    /// The first of the cells that cost the most.
    pub fn farthest(&self) -> (Point, Cost) {
        let start = (self.maze.start_point(), Cost::default());
        self.reached().fold(start, |most, cell| if cell.1 > most.1 { cell } else { most })
    }

    /// The maze, with each cell shaded by its cost. That is also written, where there is room.
    pub fn scene(&self) -> Scene {
        let (mut scene, highest) = (self.maze.scene(), self.farthest().1.value().max(1.0));
        let (grid, has_room) = (&self.maze.grid, scene.has_room_for_numbers());
        for square in
            (0..grid.len() as u32).filter(|&square| self.costs[square as usize] != UNREACHED)
        {
            let cost = Cost(self.costs[square as usize]);
            let (at, shade) = (grid.scene_point(square), (cost.value() / highest * 255.0) as u8);
            if square != self.maze.start {
                *scene.cell_mut(at) = Role::Distant(shade).into();
                scene.numbers.extend(has_room.then(|| (at, cost.rounded(1))));
            }
            // Thin walls put a passage between two cells.
            let passages = [(at.0 + 1, at.1), (at.0, at.1 + 1)].into_iter();
            let (width, height) = grid.extent();
            for (x, y) in
                passages.filter(|&(x, y)| grid.pitch() == 2 && x + 1 < width && y + 1 < height)
            {
                let cell = scene.cell_mut((x, y));
                if cell.role == Role::Empty {
                    (cell.role, cell.label) = (Role::Distant(shade), Label::None);
                }
            }
        }
        scene
    }
}

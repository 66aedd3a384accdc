//! How close one can get to a goal that cannot be reached.

use super::Maze;
use super::grid::Square;
use crate::scene::Point;
use crate::search::{Failure, FlatHistory, Limit, Meter, Search, Stack, Traversal};

/// The reachable cells that are closest to a goal in a straight line.
pub(super) fn closest_cells(maze: &Maze, meter: &mut Meter) -> Result<Vec<Square>, Limit> {
    meter.sub_search(|limits| {
        let (flood, mut stack, mut history) =
            (maze.flood_from(maze.start), Stack::default(), FlatHistory::default());
        let mut search = Traversal::new(&flood, &mut stack, &mut history, limits);
        let mut clock = limits.meter();
        let closest = match search.next_goal(&mut ()) {
            Err(Failure::Stopped(limit)) => Err(limit),
            _ => closest_of(maze, |cell| search.history().contains(cell), &mut clock),
        };
        (closest, search.stats())
    })
}

fn closest_of(
    maze: &Maze,
    is_reachable: impl Fn(Square) -> bool,
    clock: &mut Meter,
) -> Result<Vec<Square>, Limit> {
    let goals: Vec<_> = maze.goal_points().collect();
    let (mut closest, mut least) = (Vec::new(), u64::MAX);
    for cell in (0..maze.grid.len() as Square).filter(|&cell| is_reachable(cell)) {
        clock.tick()?;
        // The goals are in reading order, and those many rows away cannot matter.
        let ((x, y), reach) = (maze.grid.point(cell), least.isqrt() as usize);
        let first = goals.partition_point(|goal| goal.1 < y.saturating_sub(reach));
        let within_reach =
            goals[first..].iter().take_while(|goal| goal.1 <= y.saturating_add(reach));
        let squared = |&goal| squared_distance((x, y), goal);
        let Some(distance) = within_reach.map(squared).min().filter(|&distance| distance <= least)
        else {
            continue;
        };
        if distance < std::mem::replace(&mut least, distance) {
            closest.clear();
        }
        closest.push(cell);
    }
    Ok(closest)
}

pub(super) fn squared_distance(one: Point, other: Point) -> u64 {
    (one.0.abs_diff(other.0) as u64).pow(2) + (one.1.abs_diff(other.1) as u64).pow(2)
}

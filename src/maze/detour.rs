//! The engine for four directions: A\* with no heap and no table of costs.
//!
//! A move's *detour* is its cost, less the ground that it gains towards the goals. Detours are small
//! whole numbers, so the frontier is a ring of stacks, one for each total detour (Hadlock's
//! algorithm, with Dial's buckets). Stacks make the search run straight at the goal while it can.
//!
//! A cell is settled when it first leaves a stack. All that it keeps is the move that arrived.

use super::Maze;
use super::grid::Square;
use crate::direction::Direction;
use crate::search::{Failure, Limit, Meter, MeteredVec, Problem};

/// More than the longest detour: a cell of cost 9, in the wrong direction.
const RING: usize = 32;

const UNSEEN: u8 = 0;

/// A cheapest path to the nearest goal of a maze with straight moves.
pub(super) fn search(maze: &Maze, meter: &mut Meter) -> Result<Vec<Direction>, Failure> {
    let grid = &*maze.grid;
    meter.reserve(grid.len())?;
    let mut arrivals: Vec<u8> = bytemuck::try_zeroed_vec(grid.len()).map_err(|()| Limit::Memory)?;
    let mut stacks: [MeteredVec<(Square, Direction)>; RING] = Default::default();
    let [(left, top), (right, bottom)] = maze.goal_bounds();
    let gain = usize::from(grid.lowest_cost());

    let (mut detour, mut emptied_in_a_row) = (0, 0);
    stacks[0].push((maze.start, Direction::Left), meter)?;
    let goal = loop {
        let Some((cell, arrival)) = stacks[detour % RING].items.pop() else {
            (detour, emptied_in_a_row) = (detour + 1, emptied_in_a_row + 1);
            if emptied_in_a_row == RING {
                return Err(Failure::Exhausted);
            }
            continue;
        };
        emptied_in_a_row = 0;
        if arrivals[cell as usize] != UNSEEN {
            continue;
        }
        arrivals[cell as usize] = arrival as u8 + 1;
        if maze.is_goal(&cell) {
            break cell;
        }
        meter.tick()?;
        let (x, y) = grid.point(cell);
        let mut offer = |direction, nears: bool, leaves: bool| {
            let next = maze.neighbour(cell, direction);
            if !maze.allows(cell, direction) || arrivals[next as usize] != UNSEEN {
                return Ok(());
            }
            let total = detour + usize::from(grid.cost(next)) + gain * usize::from(leaves)
                - gain * usize::from(nears);
            stacks[total % RING].push((next, direction), meter)
        };
        offer(Direction::Up, y > bottom, y <= top)?;
        offer(Direction::Down, y < top, y >= bottom)?;
        offer(Direction::Left, x > right, x <= left)?;
        offer(Direction::Right, x < left, x >= right)?;
    };

    let (mut cell, mut moves) = (goal, Vec::new());
    while cell != maze.start {
        let arrival = Direction::ALL[usize::from(arrivals[cell as usize] - 1)];
        moves.push(arrival);
        cell = maze.neighbour(cell, arrival.opposite());
    }
    moves.reverse();
    Ok(moves)
}

//! The engine for four directions: A\* with no heap and no table of costs (Hadlock, "A shortest
//! path algorithm for grid graphs", 1977, with the buckets of Dial, 1969).
//!
//! A move's *detour* is its cost, less the ground that it gains towards the goals. Detours are
//! small whole numbers, so the frontier is a ring of stacks, one for each total detour. Stacks make
//! the search run straight at the goal while it can.
//!
//! A cell is settled when it first leaves a stack. All that it keeps is the move that arrived.

use crate::direction::Direction;
use crate::maze::Maze;
use crate::maze::grid::Square;
use crate::memory::{prefer_huge_pages, prefetch};
use crate::search::{Failure, Limit, Meter, MeteredVec, Problem, Ranked};

/// More than the longest detour: a cell of cost 9, in the wrong direction.
const RING: usize = 32;

/// What a cell keeps if not a direction's number plus one.
const UNSEEN: u8 = 0;
const START: u8 = u8::MAX;

/// A cheapest path to the nearest goal of a maze with straight moves.
pub(crate) fn search(maze: &Maze, meter: &mut Meter) -> Result<Vec<Direction>, Failure> {
    let grid = &*maze.grid;
    meter.reserve(grid.len())?;
    let mut arrivals: Vec<u8> = bytemuck::try_zeroed_vec(grid.len()).map_err(|()| Limit::Memory)?;
    prefer_huge_pages(&mut arrivals);
    let mut stacks: [MeteredVec<(Square, Option<Direction>)>; RING] = Default::default();
    let [(left, top), (right, bottom)] = maze.goal_bounds();
    let gain = usize::from(grid.lowest_cost());

    let (mut detour, mut emptied_in_a_row) = (0, 0);
    stacks[0].try_push((maze.start, None), meter)?;
    let goal = loop {
        let Some((cell, arrival)) = stacks[detour % RING].pop() else {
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
        arrivals[cell as usize] = arrival.map_or(START, |step| step as u8 + 1);
        if maze.is_goal(&cell) {
            break cell;
        }
        meter.tick()?;
        maze.prefetch(&cell, |square| _ = arrivals.get(square as usize).map(prefetch));
        let (x, y) = grid.point(cell);
        // In the order of the directions: 0 for a step towards the goals, 2 for one away, else 1.
        let losses = [
            (x > right, x <= left),
            (x < left, x >= right),
            (y > bottom, y <= top),
            (y < top, y >= bottom),
        ]
        .map(|(nears, leaves)| 1 + usize::from(leaves) - usize::from(nears));
        let mut pushed = Ok(());
        maze.onward_successors(
            &cell,
            arrival,
            #[inline(always)]
            |step, next| {
                if arrivals[next as usize] == UNSEEN {
                    let total =
                        detour + usize::from(grid.cost(next)) + gain * losses[step as usize % 4]
                            - gain;
                    pushed = pushed.and(stacks[total % RING].try_push((next, Some(step)), meter));
                }
            },
        );
        pushed?;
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

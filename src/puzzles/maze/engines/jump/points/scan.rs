//! Finding jump points by scanning bitmaps.
//!
//! Of the many shortest paths on a grid, one always takes its diagonal steps as early as it can. Such
//! a path leaves a straight line only just past the end of a wall beside it. That corner, with the
//! heading that passes it, is a *jump point*.

use crate::maze::engines::jump::bitmap::Bitmap;
use crate::maze::engines::jump::terrain::{Heading, Place, Terrain};

pub(crate) struct Scanner {
    /// In the view of each heading: the walls, and its jump points.
    stops: [Bitmap; 4],
    /// Where the next stop is a jump point, so that a run is worth making.
    leads: [Bitmap; 4],
}

impl Scanner {
    pub(crate) const BITS_PER_CELL: usize = 8;

    #[inline(always)]
    pub(crate) fn new(terrain: &Terrain) -> Self {
        let stops: [_; 4] = std::array::from_fn(|heading| {
            let (walls, aside) = (&terrain.walls[heading], terrain.step(heading, heading ^ 2));
            Bitmap::from_windows(walls.len(), |at| {
                let turns = wall_ends(walls, at.wrapping_add(aside))
                    | wall_ends(walls, at.wrapping_sub(aside));
                walls.window(at) | !walls.window(at.wrapping_sub(1)) & turns
            })
        });
        let leads = std::array::from_fn(|heading| {
            stops[heading].leading_to_other_than(&terrain.walls[heading])
        });
        Self { stops, leads }
    }

    /// The steps to the next jump point from `at` in the heading's view, unless a wall comes first.
    #[inline(always)]
    pub(super) fn run(&self, heading: Heading, at: usize) -> Option<usize> {
        let next = at + 1;
        self.leads[heading].get(next).then(|| 1 + self.stops[heading].clearance(next, usize::MAX))
    }
}

/// Whether a path that reaches `place` along `heading` may turn to `side` there.
#[inline(always)]
pub(super) fn turns(terrain: &Terrain, place: Place, heading: Heading, side: Heading) -> bool {
    let beside = terrain.position(heading, place).wrapping_add(terrain.step(heading, side));
    wall_ends(&terrain.walls[heading], beside) & 1 != 0
}

/// The open cells that follow a wall, among the 64 from `at` on.
#[inline(always)]
fn wall_ends(walls: &Bitmap, at: usize) -> u64 {
    walls.window(at.wrapping_sub(1)) & !walls.window(at)
}

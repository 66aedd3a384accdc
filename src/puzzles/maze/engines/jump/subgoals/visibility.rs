//! Finding the corners that a cell sees.
//!
//! ```text
//! a . . . .        The shortest ways over open ground from a to b fill a parallelogram. If it holds
//!   . . . . .      no wall, and no corner that they could graze, then a *sees* b. If it holds such
//!     . . . . b    a corner, a path can as well go by that, in two shorter stretches.
//! ```
//!
//! So a cell looks straight on from each cell of its diagonals. A wall or corner that it meets there
//! hides all that is as far from the diagonal or farther, in that line and the lines after it.

use super::fan::{self, Fan};
use crate::bits::ones;
use crate::maze::cost::{DIAGONAL, STRAIGHT};
use crate::maze::engines::jump::bitmap::Bitmap;
use crate::maze::engines::jump::terrain::{Corner, Place, Quadrant, Terrain};

/// A corner in sight, what the way there costs, and how it begins.
pub(super) struct Sighting {
    pub(super) corner: Corner,
    pub(super) cost: u64,
    pub(super) fan: Fan,
}

/// A way to a corner, in the form that is quickest to note.
#[derive(Clone, Copy, Default)]
struct Way {
    straight_steps: u32,
    /// The diagonal steps, times eight, and the number of the octant.
    line: u32,
}

/// Half of a quadrant: what its diagonal and its straight step add to a cell, and their fans.
struct Octant {
    steps: [usize; 2],
    fans: [Fan; 2],
}

/// Room for the ways that one look finds. Each is written whether or not it leads to a corner, and
/// counted only if it does, because a branch would be mispredicted.
pub(super) struct WayBuffer(Vec<Way>);

impl WayBuffer {
    pub(super) fn new(terrain: &Terrain) -> Self {
        // An octant finds at most one corner for each step of its diagonal.
        Self(vec![Way::default(); 8 * (terrain.area().isqrt() + 2)])
    }
}

pub(super) struct Visibility {
    /// For each slant, in the view of each heading: the walls, and the corners that it can graze.
    stops: [[Bitmap; 4]; 2],
    octants: [Octant; 8],
}

impl Visibility {
    pub(super) const BITS_PER_CELL: usize = 8;

    #[inline(always)]
    pub(super) fn new(terrain: &Terrain) -> Self {
        let octants = std::array::from_fn(|octant| {
            let quadrant = Quadrant(octant as u8 / 2);
            let ([across, down], heading) = (quadrant.headings(), quadrant.headings()[octant % 2]);
            let diagonal = terrain.step(0, across).wrapping_add(terrain.step(0, down));
            Octant {
                steps: [diagonal, terrain.step(0, heading)],
                fans: [fan::diagonal(quadrant), fan::straight(heading)],
            }
        });
        Self { stops: [terrain.walls_and_corners(0), terrain.walls_and_corners(1)], octants }
    }

    /// The slants of the paths that can graze a corner.
    #[inline(always)]
    pub(super) fn slants(&self, cell: usize) -> [bool; 2] {
        [self.stops[0][0].get(cell), self.stops[1][0].get(cell)]
    }

    /// The corners that `place` sees straight ahead or on the chosen slants.
    #[inline(always)]
    pub(super) fn look(
        &self,
        terrain: &Terrain,
        place: Place,
        slants: [bool; 2],
        WayBuffer(ways): &mut WayBuffer,
    ) -> impl Iterator<Item = Sighting> {
        let (ways, mut count) = (&mut ways[..], 0);
        let mut reaches = [[0; 4]; 2];
        // A straight way is noted in one of the two octants beside it.
        for (heading, octant) in [0, 2, 1, 5].into_iter().enumerate() {
            let at = terrain.position(heading, place);
            for (reaches, stops) in reaches.iter_mut().zip(&self.stops) {
                reaches[heading] = 1 + stops[heading].clearance(at + 1, usize::MAX);
            }
            let run = reaches[0][heading].min(reaches[1][heading]);
            ways[count] = Way { straight_steps: run as u32, line: octant };
            count += usize::from(!terrain.walls[heading].get(at + run));
        }

        // Gathering the quadrants first makes one hard branch of four.
        let mut wanted = 0;
        for quadrant in Quadrant::ALL {
            let is_open = terrain.walk(place, quadrant).advance();
            wanted |= u64::from(is_open & slants[quadrant.slant()]) << quadrant.0;
        }
        for quadrant in ones(wanted).map(|index| Quadrant(index as u8)) {
            let reaches = quadrant.headings().map(|heading| reaches[quadrant.slant()][heading]);
            count += self.scan_quadrant(terrain, place, quadrant, reaches, &mut ways[count..]);
        }

        let cell = terrain.position(0, place);
        ways[..count].iter().map(
            #[inline(always)]
            move |&way| self.sighting(terrain, cell, way),
        )
    }

    /// WayBuffer the ways into a quadrant, given how far `place` sees along its sides, and counts them.
    #[inline(always)]
    fn scan_quadrant(
        &self,
        terrain: &Terrain,
        place: Place,
        quadrant: Quadrant,
        mut reaches: [usize; 2],
        ways: &mut [Way],
    ) -> usize {
        let stops =
            quadrant.headings().map(|heading| self.stops[quadrant.slant()][heading].borrowed());
        let walls = quadrant.headings().map(|heading| terrain.walls[heading].borrowed());
        let (mut walk, mut line) = (terrain.walk(place, quadrant), 2 * u32::from(quadrant.0));
        let mut count = 0;
        while walk.advance() & (reaches[0] > 0) {
            line += 8;
            for (side, reach) in reaches.iter_mut().enumerate() {
                let at = walk.positions[side];
                let run = stops[side].clearance(at, *reach);
                ways[count] = Way { straight_steps: run as u32, line: line + side as u32 };
                count += usize::from((run < *reach) & !walls[side].get(at + run));
                *reach = run.min(*reach);
            }
        }
        // A corner on the diagonal has been noted from both sides.
        count - usize::from(reaches[0] == 0)
    }

    #[inline(always)]
    fn sighting(&self, terrain: &Terrain, from: usize, way: Way) -> Sighting {
        let Octant { steps, fans } = &self.octants[way.line as usize % 8];
        let taken = [way.line / 8, way.straight_steps];
        let offset = |kind: usize| steps[kind].wrapping_mul(taken[kind] as usize);
        let fan = |kind: usize| Fan::from(taken[kind] > 0) * fans[kind];
        Sighting {
            corner: terrain.corner_at(from.wrapping_add(offset(0)).wrapping_add(offset(1))),
            cost: u64::from(taken[0]) * DIAGONAL + u64::from(taken[1]) * STRAIGHT,
            fan: fan(0) | fan(1),
        }
    }
}

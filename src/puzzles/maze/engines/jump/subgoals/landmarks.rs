//! Lower bounds from landmarks.
//!
//! If `a` is 70 from a landmark and `b` is 100 from it, the way from `a` to `b` costs at least 30. Each
//! corner of the core stores 32 such *heights*, and a bound is the largest difference. Four of them are
//! slopes across the map, which together give the octile distance. All that a bound needs is that no
//! edge joins two heights that differ by more than its cost.

use super::hierarchy::{Hierarchy, Rank};
use super::survey::Survey;
use crate::maze::cost::{DIAGONAL, STRAIGHT};
use crate::maze::engines::jump::terrain::{Place, Terrain};
use crate::memory::prefer_huge_pages;
use crate::search::{Limit, Meter};

pub(super) const HEIGHTS: usize = 32;
pub(super) const LANDMARKS: usize = HEIGHTS - 4;

/// Heights count in this unit. A straight step is a whole number of them, and a diagonal step falls
/// short of one by the least possible, so paths that tie still do.
const UNIT: u64 = 39_202;
const _: () = assert!(STRAIGHT.is_multiple_of(UNIT) && (DIAGONAL + 1).is_multiple_of(UNIT));

/// Heights level off here, some 38,000 steps out, so that their sums and differences fit.
const SUMMIT: i32 = 1 << 29;

#[inline(always)]
pub(super) fn in_units(cost: u64) -> i32 {
    cost.div_ceil(UNIT).min(SUMMIT as u64) as i32
}

/// Two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Heights(pub(super) [i32; HEIGHTS]);

impl Heights {
    /// The slopes of a place, with no landmark measured yet.
    fn unmeasured(place: Place) -> Self {
        let [x, y] = place.map(|coordinate| coordinate as i64);
        let [long, short] = [STRAIGHT, DIAGONAL - STRAIGHT].map(|cost| i64::from(in_units(cost)));
        let slopes = [
            x * long + y * short,
            x * long - y * short,
            y * long + x * short,
            y * long - x * short,
        ];
        let mut heights = [SUMMIT; HEIGHTS];
        for (height, slope) in heights[LANDMARKS..].iter_mut().zip(slopes) {
            *height = slope.clamp((-SUMMIT).into(), SUMMIT.into()) as i32;
        }
        Self(heights)
    }
}

/// The tables have a row for each rank of the core.
pub(super) struct Landmarks {
    first_rank: Rank,
    heights: Vec<Heights>,
    /// Which connected piece of the core each row is in.
    pieces: Vec<u32>,
}

/// What the heights say about a goal: from a height under `floor` or over `ceiling`, the difference
/// remains to be paid.
pub(super) struct Target {
    floor: [i32; HEIGHTS],
    ceiling: [i32; HEIGHTS],
}

impl Landmarks {
    #[inline(always)]
    pub(super) fn new(
        terrain: &Terrain,
        hierarchy: &Hierarchy,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let core = hierarchy.core();
        let places: Vec<_> =
            core.clone().map(|rank| terrain.place_of(hierarchy.corner(rank))).collect();
        let mut heights = Vec::with_capacity(core.len());
        prefer_huge_pages(heights.spare_capacity_mut());
        heights.extend(places.iter().copied().map(Heights::unmeasured));
        let mut survey = Survey::new(hierarchy, &places, &mut heights);
        let pieces = survey.plant_landmarks();
        survey.spread(meter)?;
        Ok(Self { first_rank: core.start, heights, pieces })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.heights[..]) + size_of_val(&self.pieces[..])
    }

    #[inline(always)]
    fn row(&self, rank: Rank) -> usize {
        (rank - self.first_rank) as usize
    }

    #[inline(always)]
    pub(super) fn are_joined(&self, one: Rank, other: Rank) -> bool {
        self.pieces[self.row(one)] == self.pieces[self.row(other)]
    }

    /// The target for a goal that is reached from these ranks of the core, at these further costs.
    #[inline(always)]
    pub(super) fn target(&self, exits: impl Iterator<Item = (Rank, u64)>) -> Target {
        let mut target = Target { floor: [2 * SUMMIT; HEIGHTS], ceiling: [-2 * SUMMIT; HEIGHTS] };
        for (exit, cost) in exits {
            let cost = in_units(cost);
            for (lane, height) in self.heights[self.row(exit)].0.iter().enumerate() {
                target.floor[lane] = target.floor[lane].min(height + cost);
                target.ceiling[lane] = target.ceiling[lane].max(height - cost);
            }
        }
        target
    }

    /// No path from this rank of the core to the target costs less.
    #[inline(always)]
    pub(super) fn bound(&self, rank: Rank, target: &Target) -> u64 {
        let mut units = 0;
        for (lane, height) in self.heights[self.row(rank)].0.iter().enumerate() {
            units = units.max((target.floor[lane] - height).max(height - target.ceiling[lane]));
        }
        // Each diagonal step was rounded up by 1, and no more of them than this can fit.
        units as u64 * UNIT - (units as u64 >> (DIAGONAL / UNIT).ilog2())
    }
}

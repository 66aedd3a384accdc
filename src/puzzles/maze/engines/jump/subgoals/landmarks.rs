//! Lower bounds from landmarks and the triangle inequality, known as ALT (Goldberg and Harrelson,
//! "Computing the shortest path: A\* search meets graph theory", 2005).
//!
//! If `a` is 70 from a landmark and `b` is 100 from it, the way from `a` to `b` costs at least 30.
//! Each corner of the core stores 32 such distances, and a bound is the largest difference. Four of
//! them are not from landmarks but slopes across the map, which together give the octile distance.
//! All that a bound needs is that no edge joins two values that differ by more than its cost.

use super::distances::{Distances, FARTHEST, LANES, LandmarkSearch, UNIT, in_units};
use super::hierarchy::{Hierarchy, Rank};
use crate::maze::cost::DIAGONAL;
use crate::maze::engines::jump::terrain::Terrain;
use crate::memory::prefer_huge_pages;
use crate::search::{Limit, Meter};

/// The tables have a row for each rank of the core.
pub(super) struct Landmarks {
    first_rank: Rank,
    distances: Vec<Distances>,
    /// Which connected component of the core each row is in.
    components: Vec<u32>,
}

/// What the landmarks say about a goal: from a distance under `floor` or over `ceiling`, the difference
/// is a lower bound.
pub(super) struct Target {
    floor: [i32; LANES],
    ceiling: [i32; LANES],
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
        let mut distances = Vec::with_capacity(core.len());
        prefer_huge_pages(distances.spare_capacity_mut());
        distances.extend(places.iter().copied().map(Distances::unmeasured));
        let mut search = LandmarkSearch::new(hierarchy, &places, &mut distances);
        let components = search.choose_landmarks();
        search.spread(meter)?;
        Ok(Self { first_rank: core.start, distances, components })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.distances[..]) + size_of_val(&self.components[..])
    }

    #[inline(always)]
    fn row(&self, rank: Rank) -> usize {
        (rank - self.first_rank) as usize
    }

    #[inline(always)]
    pub(super) fn are_joined(&self, one: Rank, other: Rank) -> bool {
        self.components[self.row(one)] == self.components[self.row(other)]
    }

    /// The target for a goal that is reached from these ranks of the core, at these further costs.
    #[inline(always)]
    pub(super) fn target(&self, exits: impl Iterator<Item = (Rank, u64)>) -> Target {
        let mut target = Target { floor: [2 * FARTHEST; LANES], ceiling: [-2 * FARTHEST; LANES] };
        for (exit, cost) in exits {
            let cost = in_units(cost);
            for (lane, distance) in self.distances[self.row(exit)].0.iter().enumerate() {
                target.floor[lane] = target.floor[lane].min(distance + cost);
                target.ceiling[lane] = target.ceiling[lane].max(distance - cost);
            }
        }
        target
    }

    /// No path from this rank of the core to the target costs less.
    #[inline(always)]
    pub(super) fn bound(&self, rank: Rank, target: &Target) -> u64 {
        let mut units = 0;
        for (lane, distance) in self.distances[self.row(rank)].0.iter().enumerate() {
            units = units.max((target.floor[lane] - distance).max(distance - target.ceiling[lane]));
        }
        // Each diagonal step was rounded up by 1, and no more of them than this can fit.
        units as u64 * UNIT - (units as u64 >> (DIAGONAL / UNIT).ilog2())
    }
}

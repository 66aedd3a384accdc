//! The graph of corners, prepared once for many queries. Such corners are known as *subgoals*.
//!
//! | File | Idea |
//! |---|---|
//! | `sight`, `graph` | Two corners are joined if nothing lies between them |
//! | `fan` | A path that could be pulled tighter need not be followed |
//! | `contraction`, `hierarchy` | Corridors, dead ends and ragged walls are contracted into shortcuts |
//! | `landmarks`, `survey` | Distances to a few far corners bound all other distances |
//! | `climb`, `query` | Both ends follow shortcuts to what is left, and A\* crosses that |

mod climb;
mod contraction;
mod fan;
mod graph;
mod hierarchy;
mod landmarks;
mod query;
mod sight;
mod survey;

use fearless_simd::Simd;

use self::graph::Graph;
use self::hierarchy::Hierarchy;
use self::landmarks::Landmarks;
pub(super) use self::query::Query;
use self::sight::StateView;
use super::terrain::Terrain;
use crate::maze::cost::STRAIGHT;
use crate::search::{Limit, Meter};

/// The most that a corner takes, while the graph is prepared, with the room that is kept for its edges.
const CORNER_BYTES: usize = 328;
/// About this many buckets of the queue span an average edge of the core.
const BUCKETS_PER_EDGE: u32 = 64;

pub(super) struct Subgoals {
    sight: StateView,
    hierarchy: Hierarchy,
    landmarks: Landmarks,
    bucket_bits: u32,
    pub(super) bytes: usize,
}

impl Subgoals {
    /// Prepares as much as this many queries will repay.
    #[inline(always)]
    pub(super) fn new<S: Simd>(
        simd: S,
        terrain: &Terrain,
        queries: u64,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let sight_bytes = terrain.area() / 8 * StateView::BITS_PER_CELL;
        meter.reserve(sight_bytes)?;
        meter.reserve(terrain.corners().len().saturating_mul(CORNER_BYTES))?;
        let sight = StateView::new(terrain);
        let mut graph = Graph::new(terrain, &sight, meter)?;
        let order = contraction::contract(simd, &mut graph, queries, meter)?;
        let hierarchy = Hierarchy::new(graph, order);
        let landmarks = Landmarks::new(terrain, &hierarchy, meter)?;
        let bucket_bits =
            hierarchy.mean_core_edge().max(STRAIGHT).ilog2() - BUCKETS_PER_EDGE.ilog2();
        let bytes = sight_bytes + hierarchy.bytes() + landmarks.bytes();
        Ok(Self { sight, hierarchy, landmarks, bucket_bits, bytes })
    }
}

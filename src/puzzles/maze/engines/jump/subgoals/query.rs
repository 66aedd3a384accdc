//! One query: search upward from both ends to the core, and cross it with A\*.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::hierarchy::Rank;
use super::prepared::Subgoals;
use super::upward::UpwardSearch;
use super::visibility::WayBuffer;
use crate::maze::engines::jump::labels::{Best, Labels};
use crate::maze::engines::jump::queue::BucketQueue;
use crate::maze::engines::jump::terrain::{Corner, Place, Terrain};
use crate::memory::prefetch;
use crate::search::{Limit, Meter};

/// The memory of one query, reused for the next.
pub(crate) struct Query {
    ways: WayBuffer,
    /// From the start, and from the goal.
    upward: [UpwardSearch; 2],
    /// Ranks, with their cost so far and their f-value.
    queue: BucketQueue<(Rank, u64, u64)>,
    best: Best,
}

impl Query {
    pub(crate) const CORNER_BYTES: usize = 2 * Labels::NODE_BYTES;

    pub(crate) fn new(terrain: &Terrain) -> Result<Self, Limit> {
        let corners = terrain.corners().len();
        Ok(Self {
            ways: WayBuffer::new(terrain),
            upward: [UpwardSearch::new(corners)?, UpwardSearch::new(corners)?],
            queue: BucketQueue::default(),
            best: Best::NONE,
        })
    }

    /// The cost of the cheapest path that passes a corner, if there is one.
    #[inline(always)]
    pub(crate) fn run<S: Simd>(
        &mut self,
        simd: S,
        terrain: &Terrain,
        subgoals: &Subgoals,
        ends: [Place; 2],
        meter: &mut Meter,
    ) -> Result<Option<u64>, Limit> {
        for (search, end) in self.upward.iter_mut().zip(ends) {
            let seen = subgoals.visibility.look(terrain, end, [true; 2], &mut self.ways);
            search.run(simd, &subgoals.hierarchy, seen, meter)?;
        }
        let ([forward, backward], mut best) = (&self.upward, Best::NONE);
        for &rank in backward.labels.reached() {
            best.consider(rank, forward.labels.cost(rank), backward.labels.cost(rank));
        }
        self.best = self.cross(subgoals, best, meter)?;
        Ok(self.best.cost())
    }

    /// A\* from the start's access nodes to the goal's, until no open node can beat the best path.
    #[inline(always)]
    fn cross(
        &mut self,
        subgoals: &Subgoals,
        mut best: Best,
        meter: &mut Meter,
    ) -> Result<Best, Limit> {
        let Subgoals { hierarchy, landmarks, .. } = subgoals;
        let Self { upward: [UpwardSearch { labels, access_nodes, .. }, backward], queue, .. } =
            self;
        let exits = &backward.access_nodes;
        access_nodes.retain(|&entry| exits.iter().any(|&exit| landmarks.are_joined(entry, exit)));
        if access_nodes.is_empty() {
            return Ok(best);
        }
        let target = landmarks.target(exits.iter().map(|&exit| (exit, backward.labels.cost(exit))));
        let mut lowest = best.cutoff;
        for &entry in &*access_nodes {
            lowest = lowest.min(labels.cost(entry) + landmarks.bound(entry, &target));
        }
        queue.reset(lowest, subgoals.bucket_bits);

        let mut fresh = &access_nodes[..];
        loop {
            for &rank in fresh {
                let cost = labels.cost(rank);
                let f_value = cost + landmarks.bound(rank, &target);
                if f_value < best.cutoff {
                    let edges = hierarchy.edges(rank);
                    [edges.first(), edges.last()].into_iter().flatten().for_each(prefetch);
                    queue.push(f_value, (rank, cost, f_value));
                }
            }
            let (rank, cost) = loop {
                match queue.pop_below(best.cutoff) {
                    None => return Ok(best),
                    Some((rank, cost, f_value))
                        if f_value < best.cutoff && labels.cost(rank) == cost =>
                    {
                        break (rank, cost);
                    }
                    Some(_outdated) => {}
                }
            };
            best.consider(rank, cost, backward.labels.cost(rank));
            meter.tick()?;
            queue.reserve_memory(meter)?;
            // A slack turn costs too much to improve anything. With no branch, the waits for memory overlap.
            let (behind, known) = (*labels.arrivals(rank), labels.reached().len());
            for edge in hierarchy.edges(rank) {
                let cost = select_unpredictable(edge.fan & behind == 0, cost + edge.cost, u64::MAX);
                labels.improve(edge.to, cost, rank, edge.far_fan);
            }
            fresh = &labels.reached()[known..];
        }
    }

    /// The corners of the path that the last query found, in order.
    pub(crate) fn corners(&self, subgoals: &Subgoals) -> Vec<Corner> {
        let [forward, backward] = &self.upward;
        let mut path: Vec<_> = forward.labels.trail(self.best.node).collect();
        path.reverse();
        path.extend(backward.labels.trail(self.best.node).skip(1));
        subgoals.hierarchy.unpack(&path)
    }
}

//! One query: climb from both ends to the core, and cross it with A\*.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::Subgoals;
use super::climb::Climb;
use super::hierarchy::Rank;
use super::sight::Notes;
use crate::maze::engines::jump::labels::{Best, Labels};
use crate::maze::engines::jump::queue::BucketQueue;
use crate::maze::engines::jump::terrain::{Corner, Place, Terrain};
use crate::memory::prefetch;
use crate::search::{Limit, Meter};

/// The memory of one query, reused for the next.
pub(in crate::puzzles::maze::engines::jump) struct Query {
    notes: Notes,
    /// From the start, and from the goal.
    climbs: [Climb; 2],
    /// Ranks, with their cost so far and that plus their bound.
    queue: BucketQueue<(Rank, u64, u64)>,
    best: Best,
}

impl Query {
    pub(in crate::puzzles::maze::engines::jump) const CORNER_BYTES: usize = 2 * Labels::NODE_BYTES;

    pub(in crate::puzzles::maze::engines::jump) fn new(terrain: &Terrain) -> Result<Self, Limit> {
        let corners = terrain.corners().len();
        Ok(Self {
            notes: Notes::new(terrain),
            climbs: [Climb::new(corners)?, Climb::new(corners)?],
            queue: BucketQueue::default(),
            best: Best::NONE,
        })
    }

    /// The cost of the cheapest path that passes a corner, if there is one.
    #[inline(always)]
    pub(in crate::puzzles::maze::engines::jump) fn run<S: Simd>(
        &mut self,
        simd: S,
        terrain: &Terrain,
        subgoals: &Subgoals,
        ends: [Place; 2],
        meter: &mut Meter,
    ) -> Result<Option<u64>, Limit> {
        for (climb, end) in self.climbs.iter_mut().zip(ends) {
            let seen = subgoals.sight.look(terrain, end, [true; 2], &mut self.notes);
            climb.run(simd, &subgoals.hierarchy, seen, meter)?;
        }
        let ([forward, backward], mut best) = (&self.climbs, Best::NONE);
        for &rank in backward.labels.reached() {
            best.consider(rank, forward.labels.cost(rank), backward.labels.cost(rank));
        }
        self.best = self.cross(subgoals, best, meter)?;
        Ok(self.best.cost())
    }

    /// A\* from the start's gates to the goal's, until nothing that waits could beat the best path.
    #[inline(always)]
    fn cross(
        &mut self,
        subgoals: &Subgoals,
        mut best: Best,
        meter: &mut Meter,
    ) -> Result<Best, Limit> {
        let Subgoals { hierarchy, landmarks, .. } = subgoals;
        let Self { climbs: [Climb { labels, gates, .. }, backward], queue, .. } = self;
        let exits = &backward.gates;
        gates.retain(|&gate| exits.iter().any(|&exit| landmarks.are_joined(gate, exit)));
        if gates.is_empty() {
            return Ok(best);
        }
        let target = landmarks.target(exits.iter().map(|&exit| (exit, backward.labels.cost(exit))));
        let mut lowest = best.cutoff;
        for &gate in &*gates {
            lowest = lowest.min(labels.cost(gate) + landmarks.bound(gate, &target));
        }
        queue.reset(lowest, subgoals.bucket_bits);

        let mut fresh = &gates[..];
        loop {
            for &rank in fresh {
                let cost = labels.cost(rank);
                let promise = cost + landmarks.bound(rank, &target);
                if promise < best.cutoff {
                    let edges = hierarchy.edges(rank);
                    [edges.first(), edges.last()].into_iter().flatten().for_each(prefetch);
                    queue.push(promise, (rank, cost, promise));
                }
            }
            let (rank, cost) = loop {
                match queue.pop_below(best.cutoff) {
                    None => return Ok(best),
                    Some((rank, cost, promise))
                        if promise < best.cutoff && labels.cost(rank) == cost =>
                    {
                        break (rank, cost);
                    }
                    Some(_outdated) => {}
                }
            };
            best.consider(rank, cost, backward.labels.cost(rank));
            meter.tick()?;
            queue.pay(meter)?;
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
    pub(in crate::puzzles::maze::engines::jump) fn corners(
        &self,
        subgoals: &Subgoals,
    ) -> Vec<Corner> {
        let [forward, backward] = &self.climbs;
        let mut path: Vec<_> = forward.labels.trail(self.best.node).collect();
        path.reverse();
        path.extend(backward.labels.trail(self.best.node).skip(1));
        subgoals.hierarchy.unpack(&path)
    }
}

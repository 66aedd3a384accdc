//! Measuring distances from a landmark.

use super::hierarchy::Hierarchy;
use super::queue::BucketQueue;
use crate::maze::cost::{STRAIGHT, coarser};
use crate::memory::prefetch;

/// Distances over the corners of the core, with every edge taken both ways.
pub(super) struct Survey {
    starts: Vec<u32>,
    /// Rows, and costs in steps that are `coarseness` bits shorter, so that twice as many fit the cache.
    edges: Vec<(u32, u32)>,
    coarseness: u32,
    /// The number of bits in the cost of an average edge, which sets the width of buckets.
    pub(super) edge_bits: u32,
    /// `u64::MAX` until measured.
    pub(super) distances: Vec<u64>,
    reached: Vec<u32>,
    /// Rows, with the low bits of their distance to tell outdated entries by.
    queue: BucketQueue<(u32, u32)>,
}

impl Survey {
    pub(super) fn new(hierarchy: &Hierarchy, rows: &[u32], len: usize) -> Self {
        let links = || {
            hierarchy.core().flat_map(|(from, edges)| {
                edges
                    .iter()
                    .map(move |edge| (rows[from.corner()], rows[edge.point.corner()], edge.cost))
            })
        };
        let mut starts = vec![0u32; len + 1];
        let (mut total, mut longest) = (0u128, 1);
        links().for_each(|(from, to, cost)| {
            starts[from as usize] += 1;
            starts[to as usize] += 1;
            total += u128::from(cost);
            longest = cost.max(longest);
        });
        let mut end = 0;
        for start in &mut starts {
            end += *start;
            *start = end;
        }
        let coarseness = (longest.ilog2() + 1).saturating_sub(u32::BITS);
        let mut edges = vec![(0, 0); end as usize];
        links().for_each(|(from, to, cost)| {
            let cost = coarser(cost, coarseness) as u32;
            for (here, there) in [(from, to), (to, from)] {
                starts[here as usize] -= 1;
                edges[starts[here as usize] as usize] = (there, cost);
            }
        });
        // Merge the edges that join the same two corners.
        let mut slots = vec![0u32; len];
        let mut kept = 0;
        for row in 0..len {
            let span = std::mem::replace(&mut starts[row], kept)..starts[row + 1];
            for index in span {
                let (to, cost) = edges[index as usize];
                let slot = &mut slots[to as usize];
                if *slot > starts[row] {
                    let twin = &mut edges[*slot as usize - 1].1;
                    *twin = cost.min(*twin);
                } else {
                    edges[kept as usize] = (to, cost);
                    kept += 1;
                    *slot = kept;
                }
            }
        }
        starts[len] = kept;
        edges.truncate(kept as usize);
        let edge_bits = ((2 * total / u128::from(end.max(1))) as u64).max(STRAIGHT).ilog2();
        Self {
            starts,
            edges,
            coarseness,
            edge_bits,
            distances: vec![u64::MAX; len],
            reached: Vec::new(),
            queue: BucketQueue::default(),
        }
    }

    /// Fills in the distances of a piece that has none, and returns its rows.
    pub(super) fn measure_from(&mut self, source: u32) -> &[u32] {
        self.reached.clear();
        self.reached.push(source);
        self.distances[source as usize] = 0;
        self.queue.reset(0, self.edge_bits - 2);
        self.queue.push(0, (source, 0));
        while let Some((row, low_bits)) = self.queue.pop_below(u64::MAX) {
            let distance = self.distances[row as usize];
            if distance as u32 != low_bits {
                continue;
            }
            for &(next, cost) in &self.edges
                [self.starts[row as usize] as usize..self.starts[row as usize + 1] as usize]
            {
                let cost = u64::from(cost) << self.coarseness;
                let known = &mut self.distances[next as usize];
                if distance + cost < *known {
                    if *known == u64::MAX {
                        self.reached.push(next);
                        // Its first three cache lines of edges will be needed when it leaves the queue.
                        let edges = &self.edges[self.starts[next as usize] as usize..];
                        edges.iter().step_by(8).take(3).for_each(prefetch);
                    }
                    *known = distance + cost;
                    self.queue.push(*known, (next, *known as u32));
                }
            }
        }
        &self.reached
    }
}

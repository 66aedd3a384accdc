//! The search from one end of a path, up the hierarchy to the core.

use fearless_simd::Simd;

use super::fan::opposite;
use super::hierarchy::{Hierarchy, Rank};
use super::visibility::Sighting;
use crate::bits::ones;
use crate::maze::engines::jump::labels::{Labels, push_if};
use crate::search::{Limit, Meter};

pub(super) struct UpwardSearch {
    /// The arrivals of a label are the fan of the way back.
    pub(super) labels: Labels,
    /// The *access nodes*: where the search has reached the core.
    pub(super) access_nodes: Vec<Rank>,
    /// First in, first out. So little is reached twice that keeping a better order would cost more.
    queue: Vec<(Rank, u64)>,
}

impl UpwardSearch {
    pub(super) fn new(corners: usize) -> Result<Self, Limit> {
        Ok(Self { labels: Labels::new(corners)?, access_nodes: Vec::new(), queue: Vec::new() })
    }

    /// Goes to the corners that an end sees, and from there along every taut path that leads up.
    #[inline(always)]
    pub(super) fn run<S: Simd>(
        &mut self,
        simd: S,
        hierarchy: &Hierarchy,
        seen: impl Iterator<Item = Sighting>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let Self { labels, access_nodes, queue } = self;
        labels.clear();
        access_nodes.clear();
        queue.clear();
        for Sighting { corner, cost, fan } in seen {
            let (rank, behind) = (hierarchy.rank(corner), opposite(fan));
            labels.begin(rank, cost, behind);
            // Along a ragged wall, most corners lead nowhere.
            let leads_on = hierarchy.onward(simd, rank, behind) != 0;
            push_if(queue, (rank, cost), leads_on & !hierarchy.is_core(rank));
        }

        let mut next = 0;
        while let Some(&(rank, cost)) = queue.get(next) {
            next += 1;
            if labels.cost(rank) < cost {
                continue;
            }
            meter.tick()?;
            let edges = hierarchy.edges(rank);
            for index in ones(hierarchy.onward(simd, rank, *labels.arrivals(rank))) {
                let (edge, cost) = (edges[index], cost + edges[index].cost);
                let is_better = labels.improve(edge.to, cost, rank, edge.far_fan);
                push_if(queue, (edge.to, cost), is_better & !hierarchy.is_core(edge.to));
            }
        }
        for &rank in labels.reached() {
            push_if(access_nodes, rank, hierarchy.is_core(rank));
        }
        Ok(())
    }
}

//! The contracted graph, packed for searching.
//!
//! A corner's *rank* is its place in the order of contraction, and the core ranks highest. A contracted
//! corner keeps the edges that it had when it went, so they all lead up. Between any two cells, some
//! shortest path goes up such edges, crosses the core, and descends.

use std::ops::Range;

use fearless_simd::Simd;

use super::contraction::Order;
use super::fan::{FANS_AT_ONCE, Fan, taut};
use super::graph::{DIRECT, Edge, Graph};
use crate::maze::engines::jump::terrain::Corner;
use crate::memory::prefer_huge_pages;

pub(super) type Rank = u32;

pub(super) struct Hierarchy {
    /// The corner of each rank, and the rank of each corner.
    corners: Vec<Corner>,
    ranks: Vec<Rank>,
    first_of_core: Rank,
    /// Where the edges of each rank start, and where the last ones end.
    starts: Vec<u32>,
    /// Each leads to a rank, by way of a corner.
    edges: Vec<Edge>,
    /// The fan of each edge again, so that all those of a rank can be compared at once.
    fans: Vec<Fan>,
}

impl Hierarchy {
    pub(super) fn new(graph: Graph, Order { contracted, core }: Order) -> Self {
        let first_of_core = contracted.len() as Rank;
        let mut corners = contracted;
        corners.extend(core);
        let (mut ranks, mut starts) = (vec![0; corners.len()], vec![0; corners.len() + 1]);
        for (rank, &corner) in corners.iter().enumerate() {
            ranks[corner as usize] = rank as Rank;
            starts[rank + 1] = starts[rank] + graph.edges(corner).len() as u32;
        }
        let mut edges = Vec::with_capacity(starts[corners.len()] as usize);
        prefer_huge_pages(edges.spare_capacity_mut());
        for &corner in &corners {
            let renumbered = |edge: &Edge| Edge { to: ranks[edge.to as usize], ..*edge };
            edges.extend(graph.edges(corner).iter().map(renumbered));
        }
        let fans = edges.iter().map(|edge| edge.fan).chain([0; FANS_AT_ONCE]).collect();
        Self { corners, ranks, first_of_core, starts, edges, fans }
    }

    pub(super) fn bytes(&self) -> usize {
        3 * size_of_val(&self.ranks[..]) + size_of_val(&self.edges[..]) + self.fans.len()
    }

    #[inline(always)]
    pub(super) fn rank(&self, corner: Corner) -> Rank {
        self.ranks[corner as usize]
    }

    pub(super) fn corner(&self, rank: Rank) -> Corner {
        self.corners[rank as usize]
    }

    /// The ranks of the core, which are in reading order.
    #[inline(always)]
    pub(super) fn core(&self) -> Range<Rank> {
        self.first_of_core..self.corners.len() as Rank
    }

    /// What an edge of the core costs on average.
    pub(super) fn mean_core_edge(&self) -> u64 {
        let edges = &self.edges[self.starts[self.first_of_core as usize] as usize..];
        let total: u128 = edges.iter().map(|edge| u128::from(edge.cost)).sum();
        (total / edges.len().max(1) as u128) as u64
    }

    #[inline(always)]
    pub(super) fn is_core(&self, rank: Rank) -> bool {
        rank >= self.first_of_core
    }

    #[inline(always)]
    fn span(&self, rank: Rank) -> Range<usize> {
        self.starts[rank as usize] as usize..self.starts[rank as usize + 1] as usize
    }

    #[inline(always)]
    pub(super) fn edges(&self, rank: Rank) -> &[Edge] {
        &self.edges[self.span(rank)]
    }

    /// A bit for each edge of a contracted corner that goes on tautly from the way `behind`.
    #[inline(always)]
    pub(super) fn onward<S: Simd>(&self, simd: S, rank: Rank, behind: Fan) -> u64 {
        let span = self.span(rank);
        taut(simd, &self.fans[span.start..], span.end - span.start, behind)
    }

    /// The corners that a path through these ranks passes, once its shortcuts are spelled out.
    pub(super) fn unpack(&self, path: &[Rank]) -> Vec<Corner> {
        let mut corners = vec![self.corner(path[0])];
        path.array_windows().for_each(|&[from, to]| self.unpack_edge(from, to, &mut corners));
        corners
    }

    /// Recurses no deeper than there were rounds of contraction.
    fn unpack_edge(&self, from: Rank, to: Rank, corners: &mut Vec<Corner>) {
        let edge = self.edges(from.min(to)).iter().find(|edge| edge.to == from.max(to));
        match edge.expect("the lower end holds the edge").via {
            DIRECT => corners.push(self.corner(to)),
            via => {
                self.unpack_edge(from, self.rank(via), corners);
                self.unpack_edge(self.rank(via), to, corners);
            }
        }
    }
}

//! The stored graph of jump points, with corridors and dead ends contracted.
//!
//! To *contract* a point is to take it out and join its predecessors to its successors by shortcuts.
//! Only points that need few shortcuts go, in rounds, until a round would not pay. The rest are the
//! *core*: nothing of a perfect maze, and most of a field of scattered rocks.
//!
//! A contracted point keeps the edges that it had when it went, so they lead to and from points that
//! outlasted it. Every shortest path therefore climbs such edges, crosses the core, and descends.

use super::arrivals::Arrivals;
use super::scan::{JumpPoint, Scanner};
use crate::memory::prefetch;
use crate::search::{Limit, Meter};

/// An edge as one of its ends holds it.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub(super) cost: u64,
    /// The other end.
    pub(super) point: JumpPoint,
    /// The contracted point that a shortcut passes.
    via: JumpPoint,
}

/// The `via` of an edge that is no shortcut.
const DIRECT: JumpPoint = JumpPoint(u32::MAX);

pub(super) struct Hierarchy {
    /// For each point, where its incoming edges start, where its outgoing ones start, and where they end.
    spans: Vec<[u32; 3]>,
    contracted_edges: Vec<Edge>,
    core: Remainder,
    /// For each corner, the headings that are in the core.
    core_headings: Vec<u8>,
}

/// The points not yet contracted, each with the end of its run of outgoing edges.
#[derive(Default)]
struct Remainder {
    points: Vec<(JumpPoint, u32)>,
    edges: Vec<Edge>,
}

impl Remainder {
    fn iter(&self) -> impl Iterator<Item = (JumpPoint, &[Edge])> {
        let mut start = 0;
        self.points.iter().map(move |&(point, end)| {
            (point, &self.edges[std::mem::replace(&mut start, end as usize)..end as usize])
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Undecided,
    Goes,
    /// Next to a point that goes in this round.
    Stays,
}

/// A point goes if its shortcuts outnumber its edges by no more than this.
const SPARE_SHORTCUTS: usize = 4;
/// A round is worth making if one point in this many goes.
const WORTHWHILE: usize = 16;

/// The most that a corner and an edge take while the graph is contracted and its landmarks measured.
const CORNER_BYTES: usize = 288;
const EDGE_BYTES: usize = 6 * size_of::<Edge>();

impl Hierarchy {
    /// Stores and contracts the graph, and fills in `arrivals`.
    /// The meter is left holding enough for the landmarks too.
    #[inline(always)]
    pub(super) fn new(
        scanner: &Scanner,
        arrivals: &mut Arrivals,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let corners = scanner.corners().len();
        meter.reserve(corners.saturating_mul(CORNER_BYTES))?;
        let (mut core, mut paid_edges) = (Remainder::default(), 0);
        for corner in 0..corners {
            for point in scanner.jump_points(corner) {
                scanner.after(
                    point,
                    #[inline(always)]
                    |point, cost| core.edges.push(Edge { cost, point, via: DIRECT }),
                    #[inline(always)]
                    |headings, steps| arrivals.add(scanner, point, headings, steps),
                );
                core.points.push((point, core.edges.len() as u32));
            }
            if core.edges.len() > paid_edges {
                let more = core.edges.len() - paid_edges + 4096;
                paid_edges += more;
                // Edges are numbered in 32 bits, with room for the shortcuts.
                meter.reserve(if paid_edges < 1 << 28 { more * EDGE_BYTES } else { usize::MAX })?;
                meter.poll()?;
            }
        }
        let mut hierarchy = Self {
            spans: vec![[0; 3]; 4 * corners],
            contracted_edges: Vec::new(),
            core,
            core_headings: vec![0; corners],
        };
        hierarchy.contract(meter)?;
        Ok(hierarchy)
    }

    fn contract(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let mut fates = vec![Fate::Undecided; self.spans.len()];
        let mut spare = Remainder::default();
        while self.choose(&mut fates) * WORTHWHILE > self.core.points.len() {
            meter.poll()?;
            self.bypass(&fates, &mut spare);
            std::mem::swap(&mut self.core, &mut spare);
        }
        let mut start = 0;
        for &(point, end) in &self.core.points {
            self.spans[point.index()] = [start, start, end];
            self.core_headings[point.corner()] |= point.heading_bit();
            start = end;
        }
        Ok(())
    }

    /// Picks this round's points, no two of them neighbours, and counts them. Leaves in each span the
    /// number of incoming edges.
    fn choose(&mut self, fates: &mut [Fate]) -> usize {
        for &(point, _) in &self.core.points {
            fates[point.index()] = Fate::Undecided;
            self.spans[point.index()][0] = 0;
        }
        for edge in &self.core.edges {
            self.spans[edge.point.index()][0] += 1;
        }
        let mut chosen = 0;
        for (point, edges) in self.core.iter() {
            let incoming = self.spans[point.index()][0] as usize;
            if fates[point.index()] == Fate::Undecided
                && incoming * edges.len() <= incoming + edges.len() + SPARE_SHORTCUTS
                && edges.iter().all(|edge| fates[edge.point.index()] != Fate::Goes)
            {
                edges.iter().for_each(|edge| fates[edge.point.index()] = Fate::Stays);
                fates[point.index()] = Fate::Goes;
                chosen += 1;
            }
        }
        chosen
    }

    /// Writes the core without the chosen points into `next`.
    fn bypass(&mut self, fates: &[Fate], next: &mut Remainder) {
        let goes = |point: JumpPoint| fates[point.index()] == Fate::Goes;
        for (point, edges) in self.core.iter().filter(|&(point, _)| goes(point)) {
            let span = &mut self.spans[point.index()];
            let outgoing = self.contracted_edges.len() as u32 + span[0];
            self.contracted_edges.resize(outgoing as usize, Edge::default());
            self.contracted_edges.extend_from_slice(edges);
            // The incoming edges are filled in backwards as they are met.
            *span = [outgoing, outgoing, self.contracted_edges.len() as u32];
        }
        next.points.clear();
        next.edges.clear();
        for (point, edges) in self.core.iter().filter(|&(point, _)| !goes(point)) {
            let start = next.edges.len();
            next.edges.extend(edges.iter().filter(|edge| !goes(edge.point)));
            for edge in edges.iter().filter(|edge| goes(edge.point)) {
                let [incoming, outgoing, end] = &mut self.spans[edge.point.index()];
                *incoming -= 1;
                self.contracted_edges[*incoming as usize] = Edge { point, ..*edge };
                for onward in &self.contracted_edges[*outgoing as usize..*end as usize] {
                    let shortcut = Edge {
                        cost: edge.cost + onward.cost,
                        point: onward.point,
                        via: edge.point,
                    };
                    match next.edges[start..].iter_mut().find(|rival| rival.point == shortcut.point)
                    {
                        Some(rival) if shortcut.cost < rival.cost => *rival = shortcut,
                        None if shortcut.point.corner() != point.corner() => {
                            next.edges.push(shortcut)
                        }
                        _ => {}
                    }
                }
            }
            next.points.push((point, next.edges.len() as u32));
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.spans[..])
            + size_of_val(&self.core.points[..])
            + (self.contracted_edges.len() + self.core.edges.len()) * size_of::<Edge>()
            + self.core_headings.len()
    }

    /// Appends the corners of the cheapest edge from `from` to the corner of `to`, without `from`'s own.
    pub(super) fn unpack_outgoing(&self, from: JumpPoint, to: usize, corners: &mut Vec<usize>) {
        let edge =
            cheapest(if self.is_core(from) { self.across(from) } else { self.up_from(from) }, to);
        self.unpack(from.corner(), edge.via, to, corners);
    }

    /// The same for an edge that the contracted point `to` holds.
    pub(super) fn unpack_incoming(&self, from: usize, to: JumpPoint, corners: &mut Vec<usize>) {
        self.unpack(from, cheapest(self.down_to(to), from).via, to.corner(), corners);
    }

    /// Recurses no deeper than there were rounds.
    fn unpack(&self, from: usize, via: JumpPoint, to: usize, corners: &mut Vec<usize>) {
        if via == DIRECT {
            corners.push(to);
        } else {
            self.unpack(from, cheapest(self.down_to(via), from).via, via.corner(), corners);
            self.unpack(via.corner(), cheapest(self.up_from(via), to).via, to, corners);
        }
    }

    #[inline(always)]
    pub(super) fn is_core(&self, point: JumpPoint) -> bool {
        self.core_headings[point.corner()] & point.heading_bit() != 0
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, point: JumpPoint) {
        prefetch(&self.spans[point.index()]);
    }

    /// Every point of the core with its edges, in reading order.
    pub(super) fn core(&self) -> impl Iterator<Item = (JumpPoint, &[Edge])> {
        self.core.iter()
    }

    /// The edges that leave a point of the core.
    #[inline(always)]
    pub(super) fn across(&self, point: JumpPoint) -> &[Edge] {
        let [_, start, end] = self.spans[point.index()];
        &self.core.edges[start as usize..end as usize]
    }

    /// The edges from a contracted point to those that outlasted it.
    #[inline(always)]
    pub(super) fn up_from(&self, point: JumpPoint) -> &[Edge] {
        let [_, start, end] = self.spans[point.index()];
        &self.contracted_edges[start as usize..end as usize]
    }

    /// The edges to a contracted point from those that outlasted it.
    #[inline(always)]
    pub(super) fn down_to(&self, point: JumpPoint) -> &[Edge] {
        let [start, end, _] = self.spans[point.index()];
        &self.contracted_edges[start as usize..end as usize]
    }
}

fn cheapest(edges: &[Edge], corner: usize) -> &Edge {
    let joining = edges.iter().filter(|edge| edge.point.corner() == corner);
    joining.min_by_key(|edge| edge.cost).expect("a path follows stored edges")
}

//! A contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008): corners are taken out
//! of the graph, and no shortest path between the others is lost.
//!
//! To *contract* a corner is to join its neighbours by shortcuts and then remove it. A pair of its
//! edges needs no shortcut if the path through them is not taut, or if a *witness* of one or two other
//! edges is as cheap. Only corners that need few shortcuts go. The rest are the *core*: nothing of a
//! perfect maze, and most of a field of scattered rocks.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::fan::{FANS_AT_ONCE, taut};
use super::graph::{Edge, Graph};
use crate::bits::ones;
use crate::maze::engines::jump::terrain::Corner;
use crate::search::{Limit, Meter};

/// The most taut pairs of edges that a corner may have, in each stage. The cheapest corners go first.
const STAGES: [u8; 3] = [3, 6, 12];
/// The last stage is repaid only by this many queries, on a core that has this many corners.
const MANY_QUERIES: u64 = 2500;
const LARGE_CORE: usize = 500;
/// A stage ends with a round in which fewer than one corner in this many goes.
const WORTHWHILE: usize = 6;

/// More than any path costs, and safe to add to.
const FAR: u64 = u64::MAX / 2;

/// The corners that went, in that order, and those that stayed, in reading order.
pub(super) struct Order {
    pub(super) contracted: Vec<Corner>,
    pub(super) core: Vec<Corner>,
}

/// What is known about a corner since it last lost a neighbour.
#[derive(Clone, Copy, Default)]
struct Record {
    /// It has at least this many taut pairs; the highest value marks a corner that cannot go.
    pairs: u8,
    /// It lost the neighbour in this round, and sits out the rest of it to keep the hierarchy shallow.
    round: u16,
}

struct Shortcut {
    /// The two edges that it stands for, as the corner that goes holds them.
    halves: [Edge; 2],
    /// Whether a dearer edge joins the same corners.
    has_rival: bool,
}

struct Contraction<'a, S> {
    simd: S,
    graph: &'a mut Graph,
    records: Vec<Record>,
    /// For each corner, one of its neighbours and the cost between them. No mark is ever wiped, since
    /// it stays true while both corners are in the graph.
    marks: Vec<(Corner, u64)>,
    /// For each edge of the current corner, the earlier edges with which it makes a taut pair.
    partners: [u64; FANS_AT_ONCE],
    shortcuts: Vec<Shortcut>,
}

/// Contracts as much of `graph` as this many queries will repay.
#[inline(always)]
pub(super) fn contract<S: Simd>(
    simd: S,
    graph: &mut Graph,
    queries: u64,
    meter: &mut Meter,
) -> Result<Order, Limit> {
    let corners = graph.len();
    let mut contraction = Contraction {
        simd,
        graph,
        records: vec![Record::default(); corners],
        marks: vec![(Corner::MAX, 0); corners],
        partners: [0; FANS_AT_ONCE],
        shortcuts: Vec::new(),
    };
    let (mut contracted, mut core) =
        (Vec::with_capacity(corners), Vec::from_iter(0..corners as Corner));
    let (mut stage, mut round) = (0, 0);
    while let Some(&most_pairs) = STAGES.get(stage) {
        if stage == STAGES.len() - 1 && (queries < MANY_QUERIES || core.len() < LARGE_CORE) {
            break;
        }
        meter.poll()?;
        round += 1;
        let (before, mut kept) = (core.len(), 0);
        for index in 0..before {
            let corner = core[index];
            let record = contraction.records[corner as usize];
            if (record.round < round) & (record.pairs <= most_pairs)
                && contraction.plan(corner, most_pairs)
            {
                contraction.bypass(corner, round);
                contraction.graph.reserve_memory(meter)?;
                contracted.push(corner);
            } else {
                core[kept] = corner;
                kept += 1;
            }
        }
        core.truncate(kept);
        stage += usize::from((before - kept) * WORTHWHILE <= before);
    }
    Ok(Order { contracted, core })
}

impl<S: Simd> Contraction<'_, S> {
    /// Finds the shortcuts that `corner` needs, and says whether they are no more than its edges.
    #[inline(always)]
    fn plan(&mut self, corner: Corner, most_pairs: u8) -> bool {
        let Self { simd, graph, records, marks, partners, shortcuts } = self;
        let (edges, record) = (graph.edges(corner), &mut records[corner as usize]);
        record.pairs = u8::MAX;
        if edges.len() > FANS_AT_ONCE {
            return false;
        }
        let (mut fans, mut pairs, mut paired) = ([0; FANS_AT_ONCE], 0, 0);
        fans.iter_mut().zip(edges).for_each(|(fan, edge)| *fan = edge.fan);
        for (index, edge) in edges.iter().enumerate() {
            partners[index] = taut(*simd, &fans, index, edge.fan);
            pairs += partners[index].count_ones();
            paired |= u64::from(partners[index] != 0) << index;
        }
        if pairs > u32::from(most_pairs) {
            record.pairs = u8::try_from(pairs).unwrap_or(u8::MAX);
            return false;
        }

        shortcuts.clear();
        let marks = &mut marks[..];
        for index in ones(paired) {
            let first = edges[index];
            for edge in graph.edges(first.to) {
                marks[edge.to as usize] = (first.to, edge.cost);
            }
            marks[corner as usize].0 = Corner::MAX;
            let from_first = |to: Corner| {
                let (neighbour, cost) = marks[to as usize];
                select_unpredictable(neighbour == first.to, cost, FAR)
            };
            for second in ones(partners[index]).map(|index| edges[index]) {
                let direct = from_first(second.to);
                let detours =
                    graph.edges(second.to).iter().map(|edge| from_first(edge.to) + edge.cost);
                if first.cost + second.cost < detours.fold(direct, u64::min) {
                    shortcuts.push(Shortcut { halves: [first, second], has_rival: direct < FAR });
                }
            }
        }
        shortcuts.len() <= edges.len()
    }

    /// Carries out the plan. The corner keeps its own edges.
    #[inline(always)]
    fn bypass(&mut self, corner: Corner, round: u16) {
        for index in 0..self.graph.edges(corner).len() {
            let neighbour = self.graph.edges(corner)[index].to;
            self.graph.remove(neighbour, corner);
            self.records[neighbour as usize] = Record { pairs: 0, round };
        }
        for &Shortcut { halves: [one, other], has_rival } in &self.shortcuts {
            for (back, on) in [(one, other), (other, one)] {
                if has_rival {
                    self.graph.remove(back.to, on.to);
                }
                let shortcut =
                    Edge { cost: back.cost + on.cost, via: corner, fan: back.far_fan, ..on };
                self.graph.add(back.to, shortcut);
            }
        }
    }
}

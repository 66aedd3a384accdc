//! The frontier of a best-first search: a priority queue.
//!
//! The lowest priority leaves first; of equals, the smaller estimate; of those, the newer state.
//! Both implementations keep exactly this order, so the choice between them changes only speed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::room::{MeteredVec, Room};
use super::{Cost, Limit, Meter, Node};

/// A state that waits in an [`Agenda`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// What the search minimises.
    pub priority: Cost,
    /// The heuristic's estimate for the state.
    pub estimate: Cost,
    /// The state and its depth.
    pub node: Node,
}

/// The order in which a [`BestFirst`](super::BestFirst) search expands states.
pub trait Agenda {
    /// Adds a candidate, if the meter grants the memory.
    fn push(&mut self, candidate: Candidate, meter: &mut Meter) -> Result<(), Limit>;

    /// Removes the best candidate.
    fn pop(&mut self) -> Option<Candidate>;

    /// The number of candidates.
    fn waiting(&self) -> usize;

    /// The candidates' nodes, best first.
    fn nodes(&self) -> Vec<Node>;

    /// Empties the agenda for another search.
    fn clear(&mut self);
}

/// Priority and estimate, then age, then the node's id and depth.
type HeapEntry = Reverse<(u128, Reverse<u64>, u32, u32)>;

/// A binary heap, for any costs.
#[derive(Debug, Default)]
pub struct Heap {
    entries: BinaryHeap<HeapEntry>,
    room: Room,
    pushed: u64,
}

impl Agenda for Heap {
    #[inline]
    fn push(
        &mut self,
        Candidate { priority, estimate, node }: Candidate,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (entries, len) = (&mut self.entries, self.room.items());
        if entries.len() == len {
            self.room.grow(len + 1, size_of::<HeapEntry>(), meter, |room| {
                entries.try_reserve_exact(room - len)
            })?;
        }
        self.pushed += 1;
        let key = u128::from(priority) << Cost::BITS | u128::from(estimate);
        entries.push(Reverse((key, Reverse(self.pushed), node.id, node.depth)));
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<Candidate> {
        let Reverse((key, _, id, depth)) = self.entries.pop()?;
        Some(Candidate {
            priority: (key >> Cost::BITS) as Cost,
            estimate: key as Cost,
            node: Node { id, depth },
        })
    }

    fn waiting(&self) -> usize {
        self.entries.len()
    }

    fn nodes(&self) -> Vec<Node> {
        let sorted = self.entries.clone().into_sorted_vec();
        sorted.into_iter().rev().map(|Reverse((_, _, id, depth))| Node { id, depth }).collect()
    }

    fn clear(&mut self) {
        self.entries.clear();
        if !self.room.vacate(size_of::<HeapEntry>()) {
            self.entries = BinaryHeap::new();
        }
    }
}

/// A stack for each priority and estimate: constant time, when both are small numbers.
#[derive(Debug)]
pub struct Buckets {
    /// The top of each stack, at `priority << estimate_bits | estimate`.
    tops: MeteredVec<u32>,
    /// Each node with the one below it. Vacated entries form a stack of their own.
    entries: MeteredVec<(Node, u32)>,
    vacant: u32,
    estimate_bits: u32,
    /// No stack before this one holds a node.
    lowest: usize,
    waiting: usize,
}

const BOTTOM: u32 = u32::MAX;

impl Buckets {
    /// Buckets for estimates up to `highest_estimate`. A higher one makes `push` panic.
    pub fn new(highest_estimate: u8) -> Self {
        let estimate_bits = u8::BITS - highest_estimate.leading_zeros();
        let (tops, entries) = Default::default();
        Self { tops, entries, vacant: BOTTOM, estimate_bits, lowest: usize::MAX, waiting: 0 }
    }
}

impl Agenda for Buckets {
    #[inline(always)]
    fn push(
        &mut self,
        Candidate { priority, estimate, node }: Candidate,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        assert!(
            estimate >> self.estimate_bits == 0,
            "the estimate {estimate} is too high for these buckets"
        );
        let bucket = (priority << self.estimate_bits | estimate) as usize;
        if bucket >= self.tops.items.len() {
            let buckets = (priority as usize + 1) << self.estimate_bits;
            self.tops.make_room(buckets, meter)?;
            self.tops.items.resize(buckets, BOTTOM);
        }
        let entry = (node, self.tops.items[bucket]);
        self.tops.items[bucket] =
            if let Some(vacated) = self.entries.items.get_mut(self.vacant as usize) {
                std::mem::replace(&mut self.vacant, std::mem::replace(vacated, entry).1)
            } else {
                self.entries.push(entry, meter)?;
                self.entries.items.len() as u32 - 1
            };
        self.lowest = self.lowest.min(bucket);
        self.waiting += 1;
        Ok(())
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Candidate> {
        self.waiting = self.waiting.checked_sub(1)?;
        self.lowest += self.tops.items[self.lowest..].iter().position(|&top| top != BOTTOM)?;
        let top = &mut self.tops.items[self.lowest];
        let (node, below) = &mut self.entries.items[*top as usize];
        (*top, *below, self.vacant) = (*below, self.vacant, *top);
        let (bucket, bits) = (self.lowest as Cost, self.estimate_bits);
        Some(Candidate {
            priority: bucket >> bits,
            estimate: bucket & ((1 << bits) - 1),
            node: *node,
        })
    }

    fn waiting(&self) -> usize {
        self.waiting
    }

    fn nodes(&self) -> Vec<Node> {
        let entry = |index: u32| self.entries.items.get(index as usize);
        let stack = |&top: &u32| std::iter::successors(entry(top), move |(_, below)| entry(*below));
        self.tops.items.iter().flat_map(stack).map(|(node, _)| *node).collect()
    }

    fn clear(&mut self) {
        self.tops.clear();
        self.entries.clear();
        (self.vacant, self.lowest, self.waiting) = (BOTTOM, usize::MAX, 0);
    }
}

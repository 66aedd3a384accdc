//! The frontier of a best-first search: a priority queue.
//!
//! The lowest priority leaves first; of equals, the smaller estimate; of those, the newer state.
//! Low priorities go into buckets, which take constant time (Dial, 1969), and the rest into a
//! binary heap. Both keep exactly this order.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::frontier::Node;
use super::metered::MeteredVec;
use super::{Cost, Limit, Meter, Ties, Weight};

/// A state that waits in an [`OpenList`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    /// What the search minimises.
    pub(super) priority: Cost,
    pub(super) estimate: Cost,
    pub(super) node: Node,
}

#[derive(Debug, Default)]
pub(super) struct OpenList {
    buckets: Buckets,
    uses_buckets: bool,
    heap: Heap,
}

impl OpenList {
    /// Chooses the order among equals, while the list is empty.
    pub(super) fn break_ties_by(&mut self, ties: Ties, weight: Weight) {
        // There is a bucket only for an estimate that is within its priority.
        self.uses_buckets = ties == Ties::Newest && weight.numerator >= weight.denominator;
        self.heap.ties = ties;
    }

    #[inline(always)]
    pub(super) fn push(&mut self, candidate: Candidate, meter: &mut Meter) -> Result<(), Limit> {
        match u8::try_from(candidate.priority) {
            Ok(priority) if self.uses_buckets => {
                self.buckets.push(priority, candidate.estimate as u8, candidate.node, meter)
            }
            _ => self.heap.push(candidate.priority, candidate.estimate, candidate.node, meter),
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Candidate> {
        self.buckets.pop().or_else(|| self.heap.pop())
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.buckets.len + self.heap.entries.len()
    }

    /// The candidates, best first.
    pub(super) fn candidates(&self) -> impl Iterator<Item = Candidate> {
        let entry = |index: u32| self.buckets.entries.get(index as usize);
        let stack = move |&top: &u32| std::iter::successors(entry(top), move |up| entry(up.below));
        let mut heap = Heap { entries: self.heap.entries.clone(), ..self.heap };
        let low = self.buckets.tops.iter().flat_map(stack).map(|entry| Candidate {
            priority: entry.priority.into(),
            estimate: entry.estimate.into(),
            node: entry.node,
        });
        low.chain(std::iter::from_fn(move || heap.pop()))
    }

    pub(super) fn reset(&mut self) {
        let Buckets { tops, occupied, entries, vacant, lowest, len } = &mut self.buckets;
        tops.reset();
        occupied.reset();
        entries.reset();
        (*vacant, *lowest, *len) = (0, 0, 0);
        self.heap = Heap::default();
    }
}

/// A stack for each priority and each estimate up to it.
#[derive(Debug, Default)]
struct Buckets {
    /// The top entry of each stack, in the order in which they are to be emptied.
    tops: MeteredVec<u32>,
    /// A bit for each stack that holds a node.
    occupied: MeteredVec<u64>,
    entries: MeteredVec<BucketEntry>,
    /// The top of a stack of entries that are free for reuse. Below them is the first unused index.
    vacant: u32,
    /// No word of `occupied` before this one has a bit set.
    lowest: usize,
    len: usize,
}

const BOTTOM: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
struct BucketEntry {
    node: Node,
    below: u32,
    priority: u8,
    estimate: u8,
}

impl Buckets {
    #[inline(always)]
    fn push(
        &mut self,
        priority: u8,
        estimate: u8,
        node: Node,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let first_of = |priority: usize| priority * (priority + 1) / 2;
        let bucket = first_of(priority.into()) + usize::from(estimate);
        let (top, entry) = loop {
            match (self.tops.get_mut(bucket), self.entries.get_mut(self.vacant as usize)) {
                (Some(top), Some(entry)) => break (top, entry),
                _ => self.grow(first_of(usize::from(priority) + 1), meter)?,
            }
        };
        let below = std::mem::replace(top, std::mem::replace(&mut self.vacant, entry.below));
        *entry = BucketEntry { node, below, priority, estimate };
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.lowest = self.lowest.min(bucket / 64);
        self.len += 1;
        Ok(())
    }

    /// Makes sure of this many stacks, and of a vacant entry.
    #[cold]
    fn grow(&mut self, stacks: usize, meter: &mut Meter) -> Result<(), Limit> {
        self.occupied.grow_to(stacks.div_ceil(64), 0, meter)?;
        self.tops.grow_to(stacks, BOTTOM, meter)?;
        let used = self.entries.len() as u32;
        if self.vacant == used {
            self.entries.reserve(64, meter)?;
            let vacant = |below| BucketEntry { below, ..BucketEntry::default() };
            self.entries.extend((used + 1..used + 65).map(vacant));
        }
        Ok(())
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Candidate> {
        self.len = self.len.checked_sub(1)?;
        while self.occupied[self.lowest] == 0 {
            self.lowest += 1;
        }
        let word = &mut self.occupied[self.lowest];
        let top = &mut self.tops[self.lowest * 64 + word.trailing_zeros() as usize];
        let entry = &mut self.entries[*top as usize];
        *word &= *word - u64::from(entry.below == BOTTOM);
        (*top, entry.below, self.vacant) = (entry.below, self.vacant, *top);
        let BucketEntry { node, priority, estimate, .. } = *entry;
        Some(Candidate { priority: priority.into(), estimate: estimate.into(), node })
    }
}

#[derive(Debug, Default)]
struct Heap {
    entries: BinaryHeap<HeapEntry>,
    /// The entries that are paid for.
    paid: usize,
    pushed: u64,
    ties: Ties,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct HeapEntry {
    /// The priority, and below it the estimate.
    key: u128,
    /// It swaps places with the estimate where the oldest is to leave first.
    serial: u64,
    node: Node,
}

impl Ord for HeapEntry {
    fn cmp(&self, other: &Self) -> Ordering {
        (other.key, self.serial).cmp(&(self.key, other.serial))
    }
}

impl PartialOrd for HeapEntry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The comparison that a heap makes, without a branch on ties.
    #[inline(always)]
    fn le(&self, other: &Self) -> bool {
        other.key < self.key + u128::from(self.serial <= other.serial)
    }
}

impl Heap {
    #[inline]
    fn push(
        &mut self,
        priority: Cost,
        estimate: Cost,
        node: Node,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        if self.entries.len() == self.paid {
            let more = (self.paid / 16).max(64);
            meter.reserve(more * size_of::<HeapEntry>())?;
            self.entries.try_reserve(more).map_err(|_| Limit::Memory)?;
            self.paid += more;
        }
        self.pushed += 1;
        let (tie, serial) = match self.ties {
            Ties::Newest => (estimate, self.pushed),
            Ties::Oldest => (self.pushed, estimate),
        };
        let key = u128::from(priority) << Cost::BITS | u128::from(tie);
        self.entries.push(HeapEntry { key, serial, node });
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<Candidate> {
        let HeapEntry { key, serial, node } = self.entries.pop()?;
        let estimate = if self.ties == Ties::Newest { key as Cost } else { serial };
        Some(Candidate { priority: (key >> Cost::BITS) as Cost, estimate, node })
    }
}

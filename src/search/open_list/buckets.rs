//! A bucket queue (Dial, 1969), for priorities and estimates that fit a byte.

use super::Candidate;
use crate::search::frontier::Node;
use crate::search::metered::MeteredVec;
use crate::search::{Limit, Meter};

/// A stack for each priority and each estimate up to it.
#[derive(Debug, Default)]
pub(super) struct Buckets {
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
    pub(super) fn push(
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
    pub(super) fn pop(&mut self) -> Option<Candidate> {
        self.len = self.len.checked_sub(1)?;
        while self.occupied[self.lowest] == 0 {
            self.lowest += 1;
        }
        let word = &mut self.occupied[self.lowest];
        let top = &mut self.tops[self.lowest * 64 + word.trailing_zeros() as usize];
        let entry = &mut self.entries[*top as usize];
        *word &= *word - u64::from(entry.below == BOTTOM);
        (*top, entry.below, self.vacant) = (entry.below, self.vacant, *top);
        Some((*entry).into())
    }

    /// The candidates, best first.
    pub(super) fn candidates(&self) -> impl Iterator<Item = Candidate> {
        let entry = |index: u32| self.entries.get(index as usize);
        let stack = move |&top: &u32| std::iter::successors(entry(top), move |up| entry(up.below));
        self.tops.iter().flat_map(stack).map(|&entry| entry.into())
    }

    pub(super) fn reset(&mut self) {
        self.tops.reset();
        self.occupied.reset();
        self.entries.reset();
        (self.vacant, self.lowest, self.len) = (0, 0, 0);
    }
}

impl From<BucketEntry> for Candidate {
    #[inline(always)]
    fn from(BucketEntry { node, priority, estimate, .. }: BucketEntry) -> Self {
        Self { priority: priority.into(), estimate: estimate.into(), node }
    }
}

//! A priority queue that sorts only roughly, and so takes constant time.

use crate::search::{Limit, Meter};

/// Stacks of entries whose keys are nearly equal. An entry leaves before all those of later buckets.
///
/// A search on it may reach a state at a better cost after expanding it, and must then expand it again.
pub(super) struct BucketQueue<T> {
    /// Every entry pushed, and the index of the one below it in its bucket.
    entries: Vec<(T, u32)>,
    /// The index of each bucket's top entry.
    tops: Vec<u32>,
    current: usize,
    base: u64,
    width_bits: u32,
    reserved_bytes: usize,
}

const NONE: u32 = u32::MAX;

impl<T> Default for BucketQueue<T> {
    fn default() -> Self {
        let (entries, tops) = (Vec::new(), Vec::new());
        Self { entries, tops, current: 0, base: 0, width_bits: 0, reserved_bytes: 0 }
    }
}

impl<T: Copy> BucketQueue<T> {
    /// Empties the queue. Its buckets will start at `base`, and each span `2^width_bits` keys.
    pub(super) fn reset(&mut self, base: u64, width_bits: u32) {
        self.entries.clear();
        self.tops.clear();
        (self.current, self.base, self.width_bits, self.reserved_bytes) = (0, base, width_bits, 0);
    }

    /// Charges the memory that this search has made the queue take, with room for it to double.
    #[inline(always)]
    pub(super) fn reserve_memory(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let bytes = 2 * (size_of_val(&self.entries[..]) + size_of_val(&self.tops[..]));
        if bytes > self.reserved_bytes {
            meter.reserve(2 * bytes - self.reserved_bytes)?;
            self.reserved_bytes = 2 * bytes;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, entry: T) {
        let bucket =
            ((key.saturating_sub(self.base) >> self.width_bits) as usize).max(self.current);
        if bucket >= self.tops.len() {
            self.tops.resize(bucket + 64, NONE);
        }
        let below = std::mem::replace(&mut self.tops[bucket], self.entries.len() as u32);
        self.entries.push((entry, below));
    }

    /// The next entry, unless all that are left have keys of `bound` or more.
    #[inline(always)]
    pub(super) fn pop_below(&mut self, bound: u64) -> Option<T> {
        while *self.tops.get(self.current)? == NONE {
            self.current += 1;
        }
        if self.base + ((self.current as u64) << self.width_bits) >= bound {
            return None;
        }
        let (entry, below) = self.entries[self.tops[self.current] as usize];
        self.tops[self.current] = below;
        Some(entry)
    }
}

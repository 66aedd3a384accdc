//! The part of the input that one run of several answers.

use std::num::NonZeroU64;

/// Records are dealt out in turn, like cards, so that a stretch of hard puzzles is spread evenly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    /// Which of the shares this is, from 1.
    pub number: NonZeroU64,
    /// How many shares there are.
    pub count: NonZeroU64,
    /// How many of its own first records are left out.
    pub skip: u64,
}

impl Default for Share {
    /// The whole input.
    fn default() -> Self {
        Self { number: NonZeroU64::MIN, count: NonZeroU64::MIN, skip: 0 }
    }
}

impl Share {
    /// The first index that it holds, of those from `index` on.
    pub(crate) fn first_from(self, index: u64) -> u64 {
        let count = self.count.get();
        let first = self.skip.saturating_mul(count).saturating_add(self.number.get());
        first.saturating_add(index.saturating_sub(first).next_multiple_of(count))
    }
}

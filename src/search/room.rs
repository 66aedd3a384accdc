//! Metered growth for buffers that are reused from one search to the next.
//!
//! A search is charged for the capacity that it would have grown by itself, whatever an earlier
//! search left allocated. Its memory statistic then does not depend on what ran before it.

use super::{Limit, Meter};

/// A buffer larger than this is freed when its search ends, since nothing accounts for it then.
const MOST_BYTES_KEPT: usize = 12 << 20;

/// The number of items that a search has paid for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Room(usize);

impl Room {
    #[inline(always)]
    pub(super) fn items(self) -> usize {
        self.0
    }

    /// Pays for room for at least `items`, and has `allocate` provide the new capacity.
    /// The old and the new buffer count together while it does.
    #[cold]
    pub(super) fn grow<E>(
        &mut self,
        items: usize,
        item_bytes: usize,
        meter: &mut Meter,
        allocate: impl FnOnce(usize) -> Result<(), E>,
    ) -> Result<(), Limit> {
        let capacity = items.max(2 * self.0).max(16);
        meter.reserve(capacity.saturating_mul(item_bytes))?;
        allocate(capacity).map_err(|_| Limit::Memory)?;
        meter.release(self.0 * item_bytes);
        self.0 = capacity;
        Ok(())
    }

    /// Starts again from nothing, and says whether the buffer is worth keeping.
    pub(super) fn vacate(&mut self, item_bytes: usize) -> bool {
        std::mem::take(&mut self.0) * item_bytes <= MOST_BYTES_KEPT
    }
}

/// A `Vec` that pays for its growth.
#[derive(Debug)]
pub(crate) struct MeteredVec<T> {
    pub(crate) items: Vec<T>,
    room: Room,
}

impl<T> Default for MeteredVec<T> {
    fn default() -> Self {
        Self { items: Vec::new(), room: Room::default() }
    }
}

impl<T> MeteredVec<T> {
    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.items.len() == self.room.items()
    }

    /// Makes room for `count` items in all.
    #[inline(always)]
    pub(crate) fn make_room(&mut self, count: usize, meter: &mut Meter) -> Result<(), Limit> {
        if count <= self.room.items() {
            return Ok(());
        }
        let items = &mut self.items;
        self.room.grow(count, size_of::<T>(), meter, |capacity| {
            items.try_reserve_exact(capacity - items.len())
        })
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T, meter: &mut Meter) -> Result<(), Limit> {
        self.make_room(self.items.len() + 1, meter)?;
        self.items.push(item);
        Ok(())
    }

    pub(crate) fn clear(&mut self) {
        self.items.clear();
        if !self.room.vacate(size_of::<T>()) {
            self.items = Vec::new();
        }
    }
}

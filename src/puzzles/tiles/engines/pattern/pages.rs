//! Memory for large bit sets: zeroed, on huge pages if possible, and counted against the memory limit.

use memmap2::MmapMut;

use crate::search::{Budget, Limit, Reservation};

/// Words that are mapped straight from the operating system.
#[derive(Debug)]
pub(super) struct Pages<Map = MmapMut> {
    pub(super) map: Map,
    pub(super) reservation: Reservation,
}

impl Pages {
    pub(super) fn zeroed(words: usize, budget: &Budget) -> Result<Self, Limit> {
        let bytes = words.checked_mul(size_of::<u64>()).ok_or(Limit::Memory)?;
        let reservation = budget.reserve(bytes)?;
        let map = MmapMut::map_anon(bytes).map_err(|_| Limit::Memory)?;
        // Look-ups are scattered, so with small pages most of them would miss the TLB.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map, reservation })
    }

    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.map)
    }

    pub(super) fn freeze(self) -> Result<Pages<memmap2::Mmap>, Limit> {
        let map = self.map.make_read_only().map_err(|_| Limit::Memory)?;
        Ok(Pages { map, reservation: self.reservation })
    }
}

impl<Map: AsRef<[u8]>> Pages<Map> {
    #[inline(always)]
    pub(super) fn words(&self) -> &[u64] {
        bytemuck::cast_slice(self.map.as_ref())
    }
}

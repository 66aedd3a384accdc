//! The memory that all searches and tables of a run share.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::Limit;
use crate::memory::available_bytes;

/// Any machine has this much to spare, so a small run never asks the system.
const SURELY_AVAILABLE: usize = 1 << 20;

/// A number of bytes to draw on. Clones share it. The default is half of what the machine, its
/// container and `ulimit -v` leave.
#[derive(Clone, Debug, Default)]
pub struct Budget(Arc<Account>);

#[derive(Debug, Default)]
struct Account {
    total: OnceLock<usize>,
    drawn: AtomicUsize,
}

impl Budget {
    /// A budget of `bytes`.
    pub fn new(bytes: usize) -> Self {
        Self(Arc::new(Account { total: bytes.into(), drawn: AtomicUsize::new(0) }))
    }

    /// The size of the budget.
    pub fn total(&self) -> usize {
        *self.0.total.get_or_init(|| (available_bytes() / 2).max(SURELY_AVAILABLE))
    }

    /// The bytes that nothing holds at present.
    pub fn free(&self) -> usize {
        self.total().saturating_sub(self.0.drawn.load(Relaxed))
    }

    /// Holds `bytes` for something that outlives a search, such as a table.
    pub fn reserve(&self, bytes: usize) -> Result<Reservation, Limit> {
        self.draw(bytes)?;
        Ok(Reservation { budget: self.clone(), bytes })
    }

    pub(super) fn covers(&self, bytes: usize) -> bool {
        match self.0.total.get() {
            Some(&total) => bytes <= total,
            None => bytes <= SURELY_AVAILABLE || bytes <= self.total(),
        }
    }

    pub(super) fn draw(&self, bytes: usize) -> Result<(), Limit> {
        let add = |drawn: usize| drawn.checked_add(bytes).filter(|&sum| self.covers(sum));
        self.0.drawn.fetch_update(Relaxed, Relaxed, add).map(drop).map_err(|_| Limit::Memory)
    }

    pub(super) fn refund(&self, bytes: usize) {
        self.0.drawn.fetch_sub(bytes, Relaxed);
    }
}

/// Bytes of a [`Budget`], held until this is dropped.
#[derive(Debug)]
pub struct Reservation {
    budget: Budget,
    bytes: usize,
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.budget.refund(self.bytes);
    }
}

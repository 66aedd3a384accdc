//! The link between running searches and whoever waits for them.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use crate::threads::{ExtraThreads, lock};

/// Interrupts searches from another thread, and shows how far they have got.
#[derive(Debug, Default)]
pub struct Monitor {
    interrupted: AtomicBool,
    expanded: AtomicU64,
    task: Mutex<Option<TaskProgress>>,
    pub(super) extra_threads: ExtraThreads,
}

/// How far some long preparation, such as building a table, has got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TaskProgress {
    /// What is being done.
    pub name: String,
    /// The units of work finished.
    pub done: u64,
    /// The units of work in all.
    pub total: u64,
}

impl Monitor {
    /// Stops every search, now and later, with [`Limit::Interrupt`](super::Limit::Interrupt).
    pub fn interrupt(&self) {
        self.interrupted.store(true, Relaxed);
    }

    /// Whether [`interrupt`](Self::interrupt) has been called.
    #[inline]
    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    /// Roughly how many states all searches have expanded.
    pub fn expanded(&self) -> u64 {
        self.expanded.load(Relaxed)
    }

    pub(super) fn add_expanded(&self, nodes: u64) {
        self.expanded.fetch_add(nodes, Relaxed);
    }

    /// Announces `total` units of work, until the returned task is dropped.
    pub fn begin_task(&self, name: String, total: u64) -> Task<'_> {
        *self.lock_task() = Some(TaskProgress { name, done: 0, total });
        Task(self)
    }

    /// The task under way, if any.
    pub fn task(&self) -> Option<TaskProgress> {
        self.lock_task().clone()
    }

    fn lock_task(&self) -> MutexGuard<'_, Option<TaskProgress>> {
        lock(&self.task)
    }
}

/// Work that a [`Monitor`] shows while it lasts.
#[derive(Debug)]
pub struct Task<'a>(&'a Monitor);

impl Task<'_> {
    /// Records that `units` more are finished.
    pub fn advance(&self, units: u64) {
        if let Some(progress) = self.0.lock_task().as_mut() {
            progress.done += units;
        }
    }
}

impl Drop for Task<'_> {
    fn drop(&mut self) {
        *self.0.lock_task() = None;
    }
}

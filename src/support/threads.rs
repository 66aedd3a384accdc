//! One budget of threads for a whole run.
//!
//! A batch keeps every core busy, until it comes down to its last hard puzzle, or all its workers
//! wait for one table. So the run counts its busy threads, and a parallel job starts helpers only
//! while that count is below the limit. They are plain threads, not a work-stealing pool, because a
//! job may hold the lock that the pool's other tasks wait for.

use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// The busy threads of a run, less the one that started it.
#[derive(Debug, Default)]
pub(crate) struct ExtraThreads(AtomicIsize);

/// The threads that a job may use. The thread that calls the job is counted as busy already.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ThreadBudget<'a> {
    extra: &'a ExtraThreads,
    most: usize,
}

/// Keeps one thread counted as busy, or as idle, until it is dropped.
pub(crate) struct Permit<'a> {
    extra: &'a ExtraThreads,
    change: isize,
}

impl<'a> ThreadBudget<'a> {
    pub(crate) fn new(extra: &'a ExtraThreads, most: usize) -> Self {
        Self { extra, most }
    }

    /// The most threads that may be busy at once.
    pub(crate) fn most(self) -> usize {
        self.most
    }

    /// The budget of a job that must stay on the calling thread.
    pub(crate) fn serial() -> Self {
        static ALONE: ExtraThreads = ExtraThreads(AtomicIsize::new(0));
        Self::new(&ALONE, 1)
    }

    /// How many more threads could be busy; negative if too many are.
    pub(crate) fn spare(self) -> isize {
        self.most as isize - 1 - self.extra.0.load(Relaxed)
    }

    /// Counts one more thread as busy, even if that exceeds the budget: helpers then give way.
    #[cfg(feature = "cli")]
    pub(crate) fn acquire(self) -> Permit<'a> {
        self.change(1)
    }

    /// Counts the calling thread as idle, while it waits for others.
    pub(crate) fn lend(self) -> Permit<'a> {
        self.change(-1)
    }

    fn change(self, change: isize) -> Permit<'a> {
        self.extra.0.fetch_add(change, Relaxed);
        Permit { extra: self.extra, change }
    }

    fn try_acquire(self) -> Option<Permit<'a>> {
        let take = |extra: isize| (extra + 1 < self.most as isize).then_some(extra + 1);
        self.extra.0.fetch_update(Relaxed, Relaxed, take).ok()?;
        Some(Permit { extra: self.extra, change: 1 })
    }

    /// Does `work` on each item, roughly in order, and stops at the first error. Each thread has
    /// its own scratch space.
    pub(crate) fn try_for_each<Item, Scratch, Stop: Send>(
        self,
        items: impl ExactSizeIterator<Item = Item> + Send,
        scratch: impl Fn() -> Scratch + Sync,
        work: impl Fn(&mut Scratch, Item) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let queue = Mutex::new(Ok(items));
        // `goes_on` is told how many items are waiting, before each is taken.
        let serve = |goes_on: &dyn Fn(usize) -> bool| {
            let mut scratch = scratch();
            let next = || lock(&queue).as_mut().ok().filter(|items| goes_on(items.len()))?.next();
            while let Some(item) = next() {
                if let Err(stop) = work(&mut scratch, item) {
                    let mut queue = lock(&queue);
                    if queue.is_ok() {
                        *queue = Err(stop);
                    }
                }
            }
        };
        thread::scope(|scope| {
            serve(&|waiting| {
                if waiting > 1
                    && let Some(permit) = self.try_acquire()
                {
                    // A helper that the system refuses to start only costs time.
                    let _ = thread::Builder::new().spawn_scoped(scope, || {
                        let _permit = permit;
                        serve(&|_| self.spare() >= 0);
                    });
                }
                true
            });
        });
        queue.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        self.extra.0.fetch_sub(self.change, Relaxed);
    }
}

/// Locks data that no panic can leave half-changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

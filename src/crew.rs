//! Threads for one big job, hired only while cores are idle.
//!
//! A batch already keeps every core busy, until it comes down to its last hard puzzle, or all its
//! workers wait for one table. A crew counts the threads at work, and a job takes on helpers
//! whenever that count is below the limit. They are plain threads, not a work-stealing pool,
//! because a job may hold the lock that the pool's other tasks wait for.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// The threads at work on the jobs of one run.
#[derive(Debug)]
pub(crate) struct Crew {
    seats: usize,
    taken: AtomicUsize,
}

/// A thread's place in a [`Crew`], until it is dropped.
pub(crate) struct Seat<'a>(&'a Crew);

impl Crew {
    pub(crate) fn new(seats: usize) -> Self {
        Self { seats, taken: AtomicUsize::new(0) }
    }

    pub(crate) fn seats(&self) -> usize {
        self.seats
    }

    /// Counts the calling thread as busy.
    pub(crate) fn join(&self) -> Seat<'_> {
        self.taken.fetch_add(1, Relaxed);
        Seat(self)
    }

    fn free_seat(&self) -> Option<Seat<'_>> {
        let take = |taken| (taken < self.seats).then_some(taken + 1);
        self.taken.fetch_update(Relaxed, Relaxed, take).ok().map(|_| Seat(self))
    }

    /// Does `work` on each item, roughly in order, and stops at the first error. Each thread has
    /// its own scratch space.
    pub(crate) fn try_for_each<Item, Scratch, Stop: Send>(
        &self,
        items: impl ExactSizeIterator<Item = Item> + Send,
        scratch: impl Fn() -> Scratch + Sync,
        work: impl Fn(&mut Scratch, Item) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let queue = Mutex::new(Ok(items));
        let serve = |more_are_waiting: &dyn Fn()| {
            let mut scratch = scratch();
            let next = || lock(&queue).as_mut().ok().and_then(|it| Some((it.next()?, it.len())));
            while let Some((item, waiting)) = next() {
                if waiting > 0 {
                    more_are_waiting();
                }
                if let Err(stop) = work(&mut scratch, item) {
                    let mut queue = lock(&queue);
                    if queue.is_ok() {
                        *queue = Err(stop);
                    }
                }
            }
        };
        let _seat = self.join();
        thread::scope(|scope| {
            serve(&|| {
                if let Some(seat) = self.free_seat() {
                    // A helper that the system refuses to start only costs time.
                    let _ = thread::Builder::new().spawn_scoped(scope, || {
                        let _seat = seat;
                        serve(&|| ());
                    });
                }
            });
        });
        queue.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.taken.fetch_sub(1, Relaxed);
    }
}

/// Locks data that no panic can leave half-changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

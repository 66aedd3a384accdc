//! Waiting, with a timeout, for a group of threads to end.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::threads::lock;

#[derive(Default)]
pub(super) struct WaitGroup {
    members: Mutex<usize>,
    one_left: Condvar,
}

/// A place in a [`WaitGroup`], until it is dropped.
pub(super) struct Member<'a>(&'a WaitGroup);

impl WaitGroup {
    pub(super) fn join(&self) -> Member<'_> {
        *lock(&self.members) += 1;
        Member(self)
    }

    /// Waits for at most `timeout`, and says whether the group is empty.
    pub(super) fn wait_for(&self, timeout: Duration) -> bool {
        let waited = self.one_left.wait_timeout_while(lock(&self.members), timeout, |n| *n > 0);
        *waited.unwrap_or_else(PoisonError::into_inner).0 == 0
    }
}

impl Drop for Member<'_> {
    fn drop(&mut self) {
        *lock(&self.0.members) -= 1;
        self.0.one_left.notify_all();
    }
}

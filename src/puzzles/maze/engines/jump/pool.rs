//! Reusing the memory of searches that have ended, on whichever thread.

use std::sync::Mutex;

use crate::search::{Limit, Limits, Reservation};
use crate::threads::lock;

pub(super) struct BufferPool<T>(Mutex<Vec<(Box<T>, Reservation)>>);

impl<T> BufferPool<T> {
    pub(super) fn new() -> Self {
        Self(Mutex::default())
    }

    /// Runs `work` on an idle `T`, or else on a new one that takes `bytes`.
    pub(super) fn lend<R>(
        &self,
        bytes: usize,
        limits: &Limits,
        new: impl FnOnce() -> Result<T, Limit>,
        work: impl FnOnce(&mut T) -> Result<R, Limit>,
    ) -> Result<R, Limit> {
        let idle = lock(&self.0).pop();
        let (mut item, memory) = match idle {
            Some(idle) => idle,
            None => {
                let memory = limits.memory.reserve(bytes)?;
                (Box::new(new()?), memory)
            }
        };
        let result = work(&mut item);
        lock(&self.0).push((item, memory));
        result
    }
}

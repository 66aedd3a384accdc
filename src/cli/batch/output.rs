//! Where a thread prints the results of its chunk.

use std::io;

use super::Printed;
use super::reorder::{Outbox, ReorderBuffer};
use crate::threads::lock;

/// A chunk that has printed this much waits for those before it, and delivers it.
const MOST_BUFFERED_BYTES: usize = 4 << 20;

/// One thread's buffer. As a writer it stays bounded, however long one answer is.
pub(crate) struct Output<'t, 'a> {
    /// What has been printed since the last [`checkpoint`](Self::checkpoint).
    pub(crate) printed: Printed,
    outbox: Outbox,
    chunk: u64,
    buffer: &'t ReorderBuffer<'a>,
    start_flusher: &'t dyn Fn(),
}

impl<'t, 'a> Output<'t, 'a> {
    pub(super) fn new(buffer: &'t ReorderBuffer<'a>, start_flusher: &'t dyn Fn()) -> Self {
        let (printed, outbox) = Default::default();
        Self { printed, outbox, chunk: 0, buffer, start_flusher }
    }

    pub(super) fn begin(&mut self, chunk: u64) {
        self.chunk = chunk;
        self.buffer.begin(chunk, &self.outbox);
    }

    pub(super) fn finish(&mut self) {
        self.move_to_outbox();
        self.buffer.finish(self.chunk, &self.outbox);
    }

    /// Lets what has been printed be delivered while this thread works on. Call it between whole
    /// results, before anything that may take long.
    #[inline]
    pub(crate) fn checkpoint(&mut self) {
        if !self.printed.is_empty() {
            (self.start_flusher)();
            if self.move_to_outbox() > MOST_BUFFERED_BYTES {
                self.flush_in_order();
            }
        }
    }

    /// Keeps the buffer bounded, by waiting for the chunks before this one if it has grown large.
    #[inline(always)]
    pub(crate) fn flush_if_full(&mut self) {
        if self.printed.results.len() > MOST_BUFFERED_BYTES {
            self.flush_in_order();
        }
    }

    /// Runs `work` while no other thread works, and so with all the memory. Returns nothing if
    /// there are no other threads, since that could change nothing.
    pub(crate) fn alone<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let buffer = self.buffer;
        buffer.alone(self.chunk, || work(self))
    }

    #[cold]
    fn flush_in_order(&mut self) {
        self.buffer.flush_in_order(self.chunk, &mut self.printed);
    }

    /// Returns the bytes that the outbox then holds.
    #[inline]
    fn move_to_outbox(&mut self) -> usize {
        let mut outbox = lock(&self.outbox);
        outbox.append(&mut self.printed);
        outbox.results.len()
    }

    #[cold]
    fn write_past_capacity(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(MOST_BUFFERED_BYTES / 4) {
            if self.printed.results.len() + piece.len() > MOST_BUFFERED_BYTES {
                self.flush_in_order();
            }
            self.printed.results.extend_from_slice(piece);
        }
    }
}

impl io::Write for Output<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        let results = &mut self.printed.results;
        if bytes.len() <= results.capacity() - results.len() {
            results.extend_from_slice(bytes);
        } else {
            self.write_past_capacity(bytes);
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.checkpoint();
        Ok(())
    }
}

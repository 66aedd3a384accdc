//! The limits of one search.
//!
//! The hot path is a countdown. The clock, the interrupt and progress are looked at only when it
//! runs out.

use std::time::Instant;

use super::{Limit, Limits};
use crate::search::Stats;

/// Expansions between two looks at the clock.
const STRIDE: u64 = 256;

/// A search this small leaves the shared budget alone, so that threads do not contend for it.
const PETTY_BYTES: usize = 64 << 10;

/// Counts the nodes, time and memory of one search. Once it has stopped, it stays stopped.
#[derive(Debug)]
pub struct Meter<'a> {
    limits: &'a Limits,
    started: Instant,
    countdown: u64,
    /// Expansions so far, plus the countdown.
    granted: u64,
    reported: u64,
    stopped: Option<Limit>,
    held: usize,
    peak: usize,
    tables: usize,
}

impl<'a> Meter<'a> {
    pub(super) fn new(limits: &'a Limits) -> Self {
        let started = Instant::now();
        let countdown = limits.max_nodes.map_or(STRIDE, |most| most.min(STRIDE));
        Self {
            limits,
            started,
            countdown,
            granted: countdown,
            reported: 0,
            stopped: None,
            held: 0,
            peak: 0,
            tables: 0,
        }
    }

    /// The limits that this meter enforces.
    pub fn limits(&self) -> &'a Limits {
        self.limits
    }

    /// Asks for one more expansion.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Limit> {
        if self.countdown == 0 {
            self.refill()?;
        }
        self.countdown -= 1;
        Ok(())
    }

    /// Records `nodes` expansions that an engine has made in bulk, and says whether it may go on.
    pub fn spend(&mut self, nodes: u64) -> Result<(), Limit> {
        self.granted = self.expanded() + nodes;
        self.countdown = 0;
        self.refill()
    }

    /// Looks at the clock and the interrupt, during long work that expands nothing.
    pub fn poll(&mut self) -> Result<(), Limit> {
        let limit = if self.limits.monitor.is_interrupted() {
            Some(Limit::Interrupt)
        } else {
            self.limits
                .timeout
                .filter(|&timeout| self.started.elapsed() >= timeout)
                .map(|_| Limit::Time)
        };
        self.stopped.or(limit).map_or(Ok(()), |limit| Err(self.stop(limit)))
    }

    #[cold]
    fn refill(&mut self) -> Result<(), Limit> {
        self.limits
            .monitor
            .add_expanded(self.granted - std::mem::replace(&mut self.reported, self.granted));
        self.poll()?;
        self.countdown = self
            .limits
            .max_nodes
            .map_or(STRIDE, |most| most.saturating_sub(self.granted).min(STRIDE));
        self.granted += self.countdown;
        if self.countdown == 0 { Err(self.stop(Limit::Nodes)) } else { Ok(()) }
    }

    /// Stops the search, and returns the limit that first did so.
    #[cold]
    pub fn stop(&mut self, limit: Limit) -> Limit {
        self.granted -= std::mem::take(&mut self.countdown);
        *self.stopped.get_or_insert(limit)
    }

    /// The limit that stopped the search, if one has.
    #[inline]
    pub fn stopped(&self) -> Option<Limit> {
        self.stopped
    }

    /// Asks for `bytes` more, before they are allocated. A refusal does not stop the meter.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Limit> {
        let held = self.held.checked_add(bytes).ok_or(Limit::Memory)?;
        if held > PETTY_BYTES {
            self.limits.memory.draw(held - drawn_for(self.held))?;
        } else if !self.limits.memory.covers(held) {
            return Err(Limit::Memory);
        }
        self.held = held;
        self.peak = self.peak.max(held);
        Ok(())
    }

    /// Gives back reserved bytes. Dropping the meter gives back all of them.
    pub fn release(&mut self, bytes: usize) {
        let held = self.held - bytes;
        if self.held > PETTY_BYTES {
            self.limits.memory.refund(self.held - drawn_for(held));
        }
        self.held = held;
    }

    /// Counts tables, which hold a [`Reservation`](super::Reservation) of their own, in the
    /// memory statistic.
    pub fn note_tables(&mut self, bytes: usize) {
        self.tables = self.tables.max(bytes);
    }

    /// The expansions so far.
    #[inline]
    pub fn expanded(&self) -> u64 {
        self.granted - self.countdown
    }

    /// What the meter has measured: expansions, memory and time.
    pub fn stats(&self) -> Stats {
        Stats {
            expanded: Some(self.expanded()),
            memory_bytes: Some((self.peak + self.tables) as u64),
            seconds: Some(self.started.elapsed().as_secs_f64()),
            ..Stats::default()
        }
    }
}

/// What a search that holds `bytes` has drawn from the shared budget.
fn drawn_for(bytes: usize) -> usize {
    if bytes > PETTY_BYTES { bytes } else { 0 }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.release(self.held);
    }
}

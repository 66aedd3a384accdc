//! Finds the live fields.
//!
//! The search goes depth first, but takes a batch of fields at each step, so that every lane of a
//! vector has work. The last two turns are nearly all of the work, so a long search shares them
//! among threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fearless_simd::Level;

use super::layer::{FieldSet, Layer};
use super::turn::{BATCH, BatchChains, Turn};
use crate::matching::field::Field;
use crate::search::{Limit, Limits, Meter, Stats};

/// The most explored fields that a layer remembers. A repeat before the last turn costs little,
/// so that layer keeps only what fits the processor's cache.
const MOST_EXPLORED: usize = 1 << 20;
const MOST_EXPLORED_LAST: usize = 1 << 11;

/// The turns that threads share, the fields that one takes at a time, and the expansions after
/// which starting them pays.
const SHARED_TURNS: usize = 2;
const SHARE: usize = 64;
const LONG_SEARCH: u64 = 20_000;
/// The earlier turns, which one thread plays, keep no more than this many busy.
const MOST_THREADS: usize = 16;

/// The live fields before each turn.
pub(super) struct Live(Vec<FieldSet>);

impl Live {
    /// Whether the goal can be reached from `field`, once `placed` pairs have been placed.
    pub(super) fn contains(&self, placed: usize, field: &Field) -> bool {
        self.0.get(placed).is_some_and(|fields| fields.contains(field))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(FieldSet::is_empty)
    }
}

/// A search, with its meter and its buffers.
pub(super) struct MemoizedDfs<'a> {
    level: Level,
    wants_all: bool,
    meter: Meter<'a>,
    chains: BatchChains,
    /// One for each thread, with its layers for the shared turns, once the search has been long.
    workers: Vec<(MemoizedDfs<'a>, [Layer; SHARED_TURNS])>,
}

impl<'a> MemoizedDfs<'a> {
    /// A search for all the live fields, or for enough of them to hold the first solution.
    pub(super) fn new(level: Level, wants_all: bool, limits: &'a Limits) -> Self {
        let mut meter = limits.meter();
        if let Err(limit) = meter.reserve(BatchChains::BYTES) {
            meter.stop(limit);
        }
        Self { level, wants_all, meter, chains: BatchChains::new(), workers: Vec::new() }
    }

    pub(super) fn run(&mut self, start: Field, turns: &[Turn]) -> Result<Live, Limit> {
        let mut layers: Vec<Layer> = turns.iter().map(|_| Layer::default()).collect();
        self.explore(&[start], turns, &mut layers)?;
        Ok(Live(layers.into_iter().map(|layer| layer.into_live(&mut self.meter)).collect()))
    }

    pub(super) fn stats(&self) -> Stats {
        let total = |figure: fn(Stats) -> Option<u64>| {
            let searches = self.workers.iter().map(|(worker, _)| worker).chain([self]);
            searches.map(|search| figure(search.meter.stats())).sum()
        };
        Stats {
            expanded: total(|stats| stats.expanded),
            memory_bytes: total(|stats| stats.memory_bytes),
            ..self.meter.stats()
        }
    }

    /// Records in the first of `layers` which of `fields` are live, with `turns` to go.
    fn explore(
        &mut self,
        fields: &[Field],
        turns: &[Turn],
        layers: &mut [Layer],
    ) -> Result<(), Limit> {
        if turns.len() == SHARED_TURNS && fields.len() > BATCH && self.is_parallel() {
            return self.explore_together(fields, turns, layers);
        }
        let ([turn, later_turns @ ..], [layer, later_layers @ ..]) = (turns, layers) else {
            return Ok(());
        };
        let most_explored = if later_turns.len() > 1 { MOST_EXPLORED } else { MOST_EXPLORED_LAST };
        for batch in fields.chunks(BATCH) {
            batch.iter().try_for_each(|_| self.meter.tick())?;
            let results = layer.results_for(batch.len(), &mut self.meter)?;
            turn.play_many(self.level, batch, &mut self.chains, results);
            let fresh = layer.pick_fresh(most_explored, &mut self.meter);
            self.explore(fresh, later_turns, later_layers)?;
            layer.mark_live(batch, later_layers.first(), &mut self.meter)?;
            if !self.wants_all && layer.has_live() {
                break;
            }
        }
        Ok(())
    }

    /// Whether other threads take part, as they do once one is idle. Under a limit of nodes they do not, so that it is exact.
    fn is_parallel(&mut self) -> bool {
        let limits = self.meter.limits();
        if self.workers.is_empty()
            && self.meter.expanded() > LONG_SEARCH
            && limits.max_nodes.is_none()
            && limits.thread_budget().spare() > 0
        {
            let worker = |_| (Self::new(self.level, true, limits), Default::default());
            self.workers = (0..limits.threads().min(MOST_THREADS)).map(worker).collect();
        }
        !self.workers.is_empty()
    }

    fn explore_together(
        &mut self,
        fields: &[Field],
        turns: &[Turn],
        layers: &mut [Layer],
    ) -> Result<(), Limit> {
        self.meter.poll()?;
        let taken = AtomicUsize::new(0);
        let work = |(): &mut (), (worker, layers): &mut (Self, [Layer; SHARED_TURNS])| {
            let mut shares =
                std::iter::from_fn(|| fields.chunks(SHARE).nth(taken.fetch_add(1, Relaxed)));
            shares.try_for_each(|share| worker.explore(share, turns, layers))
        };
        self.meter.limits().thread_budget().try_for_each(self.workers.iter_mut(), || (), work)?;
        for (_, worker_layers) in &mut self.workers {
            for (layer, worker_layer) in layers.iter_mut().zip(worker_layers) {
                layer.take_over(worker_layer, &mut self.meter)?;
            }
        }
        Ok(())
    }
}

//! The tuned puzzle search: it finds the *live* fields, those from which the goal can be reached.
//!
//! It goes depth first, but takes a batch of fields at each step, so that every lane of a vector
//! has work. A field that two move orders reach is explored once. That hides no solution, because
//! the sieve lists none: the shared search does so afterwards, and follows live fields only.

use fearless_simd::Level;

use super::turn::{BATCH, BatchPool, Results, Turn};
use crate::matching::planes::Field;
use crate::search::{Limit, Meter};

/// The most explored fields that a layer remembers. A repeat before the last turn costs little,
/// so that layer keeps only what fits the processor's cache.
const MOST_EXPLORED: usize = 1 << 20;
const MOST_EXPLORED_LAST: usize = 1 << 11;

/// The live fields before each turn.
pub(super) struct Live(Vec<FieldSet>);

impl Live {
    /// Whether the goal can be reached from `field`, once `placed` pairs have been placed.
    pub(super) fn contains(&self, placed: usize, field: &Field) -> bool {
        self.0.get(placed).is_some_and(|fields| fields.0.contains(field))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(|fields| fields.0.is_empty())
    }
}

/// Finds the live fields: all of them, or enough for the first solution.
pub(super) fn sieve(
    level: Level,
    start: Field,
    turns: &[Turn],
    wants_all: bool,
    meter: &mut Meter,
) -> Result<Live, Limit> {
    meter.reserve(BatchPool::BYTES)?;
    let mut layers: Vec<Layer> = turns.iter().map(|_| Layer::default()).collect();
    Sieve { level, wants_all, pool: BatchPool::new(), meter }.explore(
        &[start],
        turns,
        &mut layers,
    )?;
    let scratch: usize = layers.iter().map(|layer| layer.paid + layer.explored.bytes()).sum();
    meter.release(BatchPool::BYTES + scratch);
    Ok(Live(layers.into_iter().map(|layer| layer.live).collect()))
}

struct Sieve<'a, 'limits> {
    level: Level,
    wants_all: bool,
    pool: BatchPool,
    meter: &'a mut Meter<'limits>,
}

/// What is kept for one turn.
#[derive(Default)]
struct Layer {
    /// Fields before this turn that are known to be live.
    live: FieldSet,
    /// Fields after this turn that have been explored. Forgetting one only costs time.
    explored: FieldSet,
    results: Results,
    /// The open results that are still to be explored.
    fresh: Vec<Field>,
    /// The bytes reserved for `results` and `fresh`.
    paid: usize,
}

impl Sieve<'_, '_> {
    /// Records in the first of `layers` which of `fields` are live, with `turns` to go.
    fn explore(
        &mut self,
        fields: &[Field],
        turns: &[Turn],
        layers: &mut [Layer],
    ) -> Result<(), Limit> {
        let ([turn, later_turns @ ..], [layer, later_layers @ ..]) = (turns, layers) else {
            return Ok(());
        };
        let memory = if later_turns.len() > 1 { MOST_EXPLORED } else { MOST_EXPLORED_LAST };
        for batch in fields.chunks(BATCH) {
            batch.iter().try_for_each(|_| self.meter.tick())?;
            layer.make_room(batch.len(), self.meter)?;
            turn.play_many(self.level, batch, &mut self.pool, &mut layer.results);
            layer.pick_fresh(memory, self.meter);
            self.explore(&layer.fresh, later_turns, later_layers)?;
            layer.mark_live(batch, later_layers.first().map(|next| &next.live), self.meter)?;
            if !self.wants_all && !layer.live.0.is_empty() {
                break;
            }
        }
        Ok(())
    }
}

impl Layer {
    fn make_room(&mut self, fields: usize, meter: &mut Meter) -> Result<(), Limit> {
        let more = (2 * fields * Results::BYTES_PER_FIELD).saturating_sub(self.paid);
        meter.reserve(more).map(|()| self.paid += more)
    }

    fn pick_fresh(&mut self, memory: usize, meter: &mut Meter) {
        self.fresh.clear();
        for (parent, &open) in self.results.open.iter().enumerate() {
            for (_, field) in self.results.of(parent, open) {
                let explored = &mut self.explored;
                if explored.is_full()
                    && (explored.0.len() >= memory || explored.grow(meter).is_err())
                {
                    explored.0.clear();
                }
                if explored.is_full() || explored.0.insert(*field) {
                    self.fresh.push(*field);
                }
            }
        }
    }

    fn mark_live(
        &mut self,
        batch: &[Field],
        next: Option<&FieldSet>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let next = next.filter(|next| !next.0.is_empty());
        for (parent, field) in batch.iter().enumerate() {
            let mut open = self.results.of(parent, self.results.open[parent]);
            if self.results.wins[parent] != 0
                || next.is_some_and(|next| open.any(|(_, child)| next.0.contains(child)))
            {
                if self.live.is_full() {
                    self.live.grow(meter)?;
                }
                self.live.0.insert(*field);
            }
        }
        Ok(())
    }
}

/// A set that pays for its growth.
#[derive(Default)]
struct FieldSet(hashbrown::HashSet<Field, ahash::RandomState>);

impl FieldSet {
    #[inline(always)]
    fn is_full(&self) -> bool {
        self.0.len() == self.0.capacity()
    }

    fn bytes(&self) -> usize {
        self.0.allocation_size()
    }

    /// Doubles the capacity. The old and the new table count together while it does.
    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let (old, at_most) = (self.bytes(), (2 * self.bytes()).max(1 << 10));
        meter.reserve(at_most)?;
        let grown = self.0.try_reserve(1).map_err(|_| Limit::Memory);
        meter.release(old + at_most - self.bytes());
        grown
    }
}

//! Table selection: use the largest tables that take no longer to get than the search has taken.
//!
//! Nobody knows beforehand how hard a board or a batch is. So a search starts with no table, and
//! moves up a *tier* whenever the time spent searching nears the setup time of the next one. As in
//! the ski-rental problem, neither searching nor building can then take more than a small multiple
//! of the best choice.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, TryLockError};
use std::time::Duration;

use super::pruning::Pruning;
use crate::search::{Budget, Limit, Meter};
use crate::size::Size;
use crate::tiles::engines::pattern::{Cache, Database, Recipe, Resources, Store};

/// The sequences that each larger pruning automaton examines.
const PRUNING_EFFORTS: [usize; 2] = [1 << 14, 1 << 18];

/// Nanoseconds of searching that justify examining one such sequence.
const NANOS_PER_SEQUENCE: u64 = 400;

/// The memory that tables leave for the stack of each thread.
const HEADROOM: usize = 1 << 20;

#[derive(Debug)]
struct Tier {
    recipe: Recipe,
    setup_time: OnceLock<u64>,
    database: OnceLock<Database>,
    /// It is tried only when the budget has this much free: more than when it was last refused.
    least_free_bytes: AtomicUsize,
}

/// The tables for one grid and one home of the blank, smallest first.
#[derive(Debug)]
pub(super) struct TableSelector {
    grid: Size,
    tiers: Vec<Tier>,
    /// The automaton that forbids only the move straight back. No search can do without it.
    least_pruning: OnceLock<Pruning>,
    prunings: [OnceLock<Option<Pruning>>; PRUNING_EFFORTS.len()],
    /// The nanoseconds that all searches have taken, going by their nodes.
    pub(super) spent: AtomicU64,
}

impl TableSelector {
    pub(super) fn new(grid: Size, blank_home: usize) -> Self {
        let tier = |recipe| Tier {
            recipe,
            setup_time: OnceLock::new(),
            database: OnceLock::new(),
            least_free_bytes: 0.into(),
        };
        let tiers = Recipe::ladder(grid, blank_home).map(tier).collect();
        let (least_pruning, prunings) = Default::default();
        Self { grid, tiers, least_pruning, prunings, spent: AtomicU64::new(0) }
    }

    #[inline]
    pub(super) fn has_database(&self) -> bool {
        self.tiers.iter().any(|tier| tier.database.get().is_some())
    }

    /// The largest database that is ready within `time_budget` nanoseconds, or else the smallest;
    /// none if no table fits the limits. A `repeatable` choice ignores what earlier boards have left.
    pub(super) fn select(
        &self,
        time_budget: u64,
        repeatable: bool,
        store: &Mutex<Store>,
        resources: Resources,
        meter: &mut Meter,
    ) -> Result<Option<&Database>, Limit> {
        let patience =
            meter.time_left().map_or(u64::MAX, |left| (left.as_secs_f64() / 2.0 * 1e9) as u64);
        let cache = resources.cache.filter(|_| !repeatable);
        for (step, tier) in self.tiers.iter().enumerate().rev() {
            let is_free = tier.database.get().is_some() && !repeatable;
            let most = if step == 0 { patience } else { time_budget.min(patience) };
            if (is_free || tier.setup_time(cache) <= most)
                && let Some(database) = tier.obtain(store, resources, meter)?
            {
                return Ok(Some(database));
            }
        }
        Ok(None)
    }

    /// Gets the largest database that fits the limits, and says whether it is the largest of all.
    pub(super) fn load_largest(
        &self,
        store: &Mutex<Store>,
        resources: Resources,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        match self.select(u64::MAX, false, store, resources, meter)? {
            Some(_) => Ok(self.tiers.last().is_some_and(|tier| tier.database.get().is_some())),
            None if self.tiers[0].is_refused(&meter.limits().memory) => Err(Limit::Memory),
            None => Err(Limit::Time),
        }
    }

    /// The database of the `pdb` heuristic.
    pub(super) fn standard(
        &self,
        store: &Mutex<Store>,
        resources: Resources,
        meter: &mut Meter,
    ) -> Result<&Database, Limit> {
        let tier = self.tiers.iter().find(|tier| tier.recipe.is_standard()).expect("one tier is");
        tier.obtain(store, resources, meter)?.ok_or(Limit::Memory)
    }

    /// The nanoseconds until the quickest database is ready.
    pub(super) fn least_setup_time(&self, cache: Option<&Cache>) -> u64 {
        self.tiers.iter().map(|tier| tier.setup_time(cache)).min().unwrap_or(0)
    }

    /// The best automaton that `time_budget` nanoseconds justify.
    pub(super) fn pruning(&self, time_budget: u64, meter: &Meter) -> Result<&Pruning, Limit> {
        let choices = PRUNING_EFFORTS.into_iter().zip(&self.prunings).rev();
        let mut affordable =
            choices.filter(|&(effort, _)| effort as u64 * NANOS_PER_SEQUENCE <= time_budget);
        let budget = &meter.limits().memory;
        let best = affordable.find_map(|(effort, pruning)| {
            pruning.get_or_init(|| Pruning::new(self.grid, effort, budget).ok()).as_ref()
        });
        match best.or(self.least_pruning.get()) {
            Some(pruning) => Ok(pruning),
            // A refusal of this one is not remembered, since it would fail every later board.
            None => Pruning::new(self.grid, 0, budget)
                .map(|least| self.least_pruning.get_or_init(|| least)),
        }
    }
}

impl Tier {
    fn setup_time(&self, cache: Option<&Cache>) -> u64 {
        *self.setup_time.get_or_init(|| self.recipe.setup_time(cache))
    }

    fn is_refused(&self, budget: &Budget) -> bool {
        let least = self.least_free_bytes.load(Relaxed);
        least > 0 && budget.free() < least
    }

    /// The database, unless it does not fit the memory. Any other limit stops only this search.
    fn obtain(
        &self,
        store: &Mutex<Store>,
        resources: Resources,
        meter: &mut Meter,
    ) -> Result<Option<&Database>, Limit> {
        let (budget, threads) = (&meter.limits().memory, meter.limits().thread_budget());
        while self.database.get().is_none() && !self.is_refused(budget) {
            let mut store = match store.try_lock() {
                Ok(store) => store,
                Err(TryLockError::Poisoned(store)) => store.into_inner(),
                Err(TryLockError::WouldBlock) => {
                    // Another thread is building, and this search's own limits still hold.
                    meter.poll()?;
                    let _idle = threads.lend();
                    std::thread::sleep(Duration::from_micros(200));
                    continue;
                }
            };
            if self.database.get().is_none() && !self.is_refused(budget) {
                self.load_or_build(&mut store, resources, meter)?;
            }
            break;
        }
        Ok(self.database.get())
    }

    fn load_or_build(
        &self,
        store: &mut Store,
        resources: Resources,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let budget = &meter.limits().memory;
        let free = budget.free();
        let headroom =
            budget.reserve((HEADROOM * resources.threads.most()).min(budget.total() / 4));
        match headroom.and_then(|_headroom| store.database(self.recipe, resources, meter)) {
            Ok(database) => drop(self.database.set(database)),
            Err(Limit::Memory) => self.least_free_bytes.store(free.saturating_add(1), Relaxed),
            Err(limit) => return Err(limit),
        }
        meter.poll()
    }
}

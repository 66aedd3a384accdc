//! How a search ended, and what it took.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Cost, Limit, Problem};

/// The result of a search, with its statistics.
pub struct Outcome<P: Problem> {
    /// The solution, or why there is none.
    pub result: Result<Solution<P::State, P::Move>, Failure>,
    /// What the search took.
    pub stats: Stats,
}

/// A path from the start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<State, Move> {
    /// The moves, in order.
    pub moves: Vec<Move>,
    /// The states along them, from the start to the goal.
    pub states: Vec<State>,
    /// The last of those.
    pub goal: State,
    /// What the moves cost together.
    pub cost: Cost,
}

/// Why a search has no solution to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// Every reachable state was tried, which proves that there is none.
    #[error("no reachable state is a goal")]
    Exhausted,
    /// It stopped early, which proves nothing.
    #[error(transparent)]
    Stopped(#[from] Limit),
}

/// What a search took. A figure that an engine does not measure is absent, never estimated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Stats {
    /// States whose successors were generated.
    pub expanded: Option<u64>,
    /// Successors produced, duplicates and the move straight back included.
    pub generated: Option<u64>,
    /// Successors that the history already held.
    pub duplicates: Option<u64>,
    /// States in the history at the end.
    pub stored: Option<u64>,
    /// The most states waiting at once.
    pub peak_frontier: Option<u64>,
    /// The depth of the deepest state reached.
    pub max_depth: Option<u64>,
    /// The peak size of frontier, history and tables that this search would reach if it ran alone.
    pub memory_bytes: Option<u64>,
    /// The peak resident size of the whole process. Reports fill it in; searches do not.
    pub peak_rss_bytes: Option<u64>,
    /// The time taken.
    pub seconds: Option<f64>,
}

impl Stats {
    /// The statistics of an answer that needed no search.
    pub const NO_SEARCH: Self = Self {
        expanded: Some(0),
        generated: Some(0),
        duplicates: Some(0),
        stored: Some(0),
        peak_frontier: Some(0),
        max_depth: Some(0),
        memory_bytes: Some(0),
        peak_rss_bytes: None,
        seconds: Some(0.0),
    };

    /// The statistics of this search and the `next` together.
    pub(crate) fn then(self, next: Self) -> Self {
        let sum = |figure: fn(&Self) -> Option<u64>| Some(figure(&self)? + figure(&next)?);
        let peak = |figure: fn(&Self) -> Option<u64>| Some(figure(&self)?.max(figure(&next)?));
        Self {
            expanded: sum(|stats| stats.expanded),
            generated: sum(|stats| stats.generated),
            duplicates: sum(|stats| stats.duplicates),
            stored: next.stored,
            peak_frontier: peak(|stats| stats.peak_frontier),
            max_depth: peak(|stats| stats.max_depth),
            memory_bytes: peak(|stats| stats.memory_bytes),
            peak_rss_bytes: None,
            seconds: self.seconds.zip(next.seconds).map(|(first, second)| first + second),
        }
    }
}

//! Collecting the solutions of a puzzle from any search.

use super::placement::Placement;
use crate::search::{Failure, Limit, Limits, Problem, Search, Stats};

/// What one solution is charged: it is held as a list, and once more as text in its report.
const SOLUTION_BYTES: usize = 256;

/// The solutions that a search found, each a list of placements.
#[derive(Clone, Debug, Default)]
pub struct Solutions {
    /// The solutions, in the order found.
    pub found: Vec<Vec<Placement>>,
    /// Whether it is proved that no solution is shorter than the first.
    pub(crate) starts_with_shortest: bool,
    /// The limit that stopped the search. There may then be more.
    pub stopped: Option<Limit>,
    /// What the search took.
    pub stats: Stats,
}

impl Solutions {
    /// Runs `search` to its first solution or, if it `wants_all`, to its end.
    pub(crate) fn collect<P: Problem<Move = Placement>, S: Search<P> + ?Sized>(
        search: &mut S,
        mut next_goal: impl FnMut(&mut S) -> Result<P::State, Failure>,
        wants_all: bool,
        limits: &Limits,
    ) -> Self {
        let (mut found, mut meter) = (Vec::new(), limits.meter());
        let stopped = loop {
            match next_goal(search) {
                Ok(_) => found.push(search.moves()),
                Err(Failure::Exhausted) => break None,
                Err(Failure::Stopped(limit)) => break Some(limit),
            }
            let refusal = meter.reserve(SOLUTION_BYTES).err();
            if !wants_all || refusal.is_some() {
                break refusal;
            }
        };
        let is_complete = wants_all && stopped.is_none();
        let starts_with_shortest =
            is_complete && found.iter().all(|moves| moves.len() >= found[0].len());
        Self { found, starts_with_shortest, stopped, stats: search.stats() }
    }
}

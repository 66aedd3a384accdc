//! A shared search, run as one part of a larger job.

use crate::search::{Failure, Limit, Meter, Problem, Search, Step};

/// Steps `search`, which is known to have a solution, and charges its nodes to the job's `meter`.
/// After `most_nodes` it gives up, with [`Limit::Nodes`] but without stopping the meter.
#[inline]
pub(super) fn run<P: Problem>(
    search: &mut impl Search<P>,
    most_nodes: u64,
    meter: &mut Meter,
) -> Result<Vec<P::Move>, Limit> {
    for _ in 0..most_nodes {
        match search.step(&mut ()) {
            Step::Expanded => meter.tick()?,
            Step::Goal(_) => return Ok(search.moves()),
            Step::Ended(Failure::Stopped(limit)) => return Err(meter.stop(limit)),
            Step::Ended(Failure::Exhausted) => unreachable!("the errand has a solution"),
        }
    }
    Err(Limit::Nodes)
}

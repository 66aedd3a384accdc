//! The one place where a state is expanded, so that counters, limits and observers mean the same
//! in every loop.

use super::{Failure, History, Id, Limit, Limits, Meter, Observer, Problem, Stats, Step};

pub(super) struct Expander<'a, P> {
    pub(super) problem: &'a P,
    pub(super) meter: Meter<'a>,
    tally: Tally,
}

#[derive(Default)]
struct Tally {
    discovered: u64,
    duplicates: u64,
    peak_frontier: usize,
    max_depth: u32,
}

impl<'a, P: Problem> Expander<'a, P> {
    pub(super) fn new(problem: &'a P, limits: &'a Limits) -> Self {
        Self { problem, meter: limits.meter(), tally: Tally::default() }
    }

    /// Offers each successor of `state` to `admit`, which says whether it was new.
    #[inline(always)]
    pub(super) fn expand<O: Observer<P>>(
        &mut self,
        state: &P::State,
        parent: Option<P::State>,
        arrival: Option<P::Move>,
        depth: u32,
        observer: &mut O,
        mut admit: impl FnMut(P::Move, P::State, &mut Meter) -> Result<bool, Limit>,
    ) -> Step<P::State> {
        if let Err(limit) = self.meter.tick() {
            return Step::Ended(limit.into());
        }
        observer.expanded(parent.as_ref(), state, depth);
        let Self { problem, meter, tally } = self;
        let mut offer = inlined(
            #[inline(always)]
            |step, successor| {
                let is_new =
                    admit(step, successor, meter).map_err(|limit| meter.stop(limit)).ok()?;
                if is_new {
                    tally.discovered += 1;
                    tally.max_depth = tally.max_depth.max(depth + 1);
                } else {
                    tally.duplicates += 1;
                }
                Some(is_new)
            },
        );
        let mut moves_back = 0;
        if O::IS_SILENT {
            moves_back = problem.onward_successors(
                state,
                arrival,
                #[inline(always)]
                |step, successor| _ = offer(step, successor),
            );
        } else {
            problem.successors(state, |step, successor| {
                let goes_back = arrival.is_some_and(|arrival| problem.undoes(arrival, step));
                moves_back += u64::from(goes_back);
                if let Some(is_new) =
                    if goes_back { Some(false) } else { offer(step, successor.clone()) }
                {
                    observer.generated(state, step, &successor, depth + 1, is_new);
                }
            });
        }
        tally.duplicates += moves_back;
        meter.stopped().map_or(Step::Expanded, |limit| Step::Ended(limit.into()))
    }

    /// Runs a part of the set-up. If it is refused memory, the next step ends the search.
    pub(super) fn prepare(&mut self, work: impl FnOnce(&P, &mut Meter) -> Result<(), Limit>) {
        if let Err(limit) = work(self.problem, &mut self.meter) {
            self.meter.stop(limit);
        }
    }

    #[inline(always)]
    pub(super) fn note_frontier(&mut self, waiting: usize) {
        self.tally.peak_frontier = self.tally.peak_frontier.max(waiting);
    }

    /// The step of an empty frontier. That proves something only if no state was ever dropped.
    pub(super) fn end(&self) -> Step<P::State> {
        Step::Ended(self.meter.stopped().map_or(Failure::Exhausted, Failure::Stopped))
    }

    pub(super) fn stats(&self, stored: usize) -> Stats {
        Stats {
            generated: Some(self.tally.discovered + self.tally.duplicates),
            duplicates: Some(self.tally.duplicates),
            stored: Some(stored as u64),
            peak_frontier: Some(self.tally.peak_frontier as u64),
            max_depth: Some(self.tally.max_depth.into()),
            ..self.meter.stats()
        }
    }
}

/// Rust allows an attribute on a closure only where that is an argument.
#[inline(always)]
fn inlined<F>(closure: F) -> F {
    closure
}

/// The parent of a state, which only an observer needs.
#[inline(always)]
pub(super) fn parent_for<P: Problem, O: Observer<P>>(
    _observer: &O,
    problem: &P,
    history: &impl History<P>,
    id: Id,
) -> Option<P::State> {
    if O::IS_SILENT {
        None
    } else {
        history.origin(problem, id).map(|(parent, _)| history.state(problem, parent))
    }
}

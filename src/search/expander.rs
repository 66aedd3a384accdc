//! The one place where a state is expanded, so that counters, limits and observers mean the same
//! in every loop.

use super::{Failure, Limit, Limits, Meter, Observer, Problem, Stats, Step};

pub(super) struct Expander<'a, P> {
    pub(super) problem: &'a P,
    pub(super) meter: Meter<'a>,
    generated: u64,
    discovered: u64,
    peak_frontier: usize,
    max_depth: u32,
}

impl<'a, P: Problem> Expander<'a, P> {
    pub(super) fn new(problem: &'a P, limits: &'a Limits) -> Self {
        Self {
            problem,
            meter: limits.meter(),
            generated: 0,
            discovered: 0,
            peak_frontier: 0,
            max_depth: 0,
        }
    }

    /// Offers each successor of `state` to `admit`, which says whether it was new.
    #[inline(always)]
    pub(super) fn expand<O: Observer<P>>(
        &mut self,
        state: &P::State,
        arrival: Option<P::Move>,
        depth: u32,
        observer: &mut O,
        mut admit: impl FnMut(P::Move, P::State, &mut Meter) -> Result<bool, Limit>,
    ) -> Step<P::State> {
        if let Err(limit) = self.meter.tick() {
            return Step::Ended(limit.into());
        }
        observer.expanded(state, depth);
        let (problem, meter) = (self.problem, &mut self.meter);
        let (mut generated, mut discovered, mut refusal) = (0, 0, None);
        problem.successors(
            state,
            #[inline(always)]
            |step, successor| {
                let shown = (!O::IS_SILENT).then(|| successor.clone());
                let goes_back = arrival.is_some_and(|arrival| problem.undoes(arrival, step));
                let is_new = match if goes_back { Ok(false) } else { admit(step, successor, meter) }
                {
                    Ok(is_new) => is_new,
                    Err(limit) => return refusal = Some(limit),
                };
                generated += 1;
                discovered += u64::from(is_new);
                if let Some(successor) = shown {
                    observer.generated(state, step, &successor, depth + 1, is_new);
                }
            },
        );
        self.generated += generated;
        self.discovered += discovered;
        self.max_depth = self.max_depth.max(depth + u32::from(discovered > 0));
        refusal.map_or(Step::Expanded, |limit| Step::Ended(self.meter.stop(limit).into()))
    }

    /// Runs a part of the set-up. If it is refused memory, the next step ends the search.
    pub(super) fn prepare(&mut self, work: impl FnOnce(&P, &mut Meter) -> Result<(), Limit>) {
        if let Err(limit) = work(self.problem, &mut self.meter) {
            self.meter.stop(limit);
        }
    }

    #[inline(always)]
    pub(super) fn note_frontier(&mut self, waiting: usize) {
        self.peak_frontier = self.peak_frontier.max(waiting);
    }

    /// The step of an empty frontier. That proves something only if no state was ever dropped.
    pub(super) fn end(&self) -> Step<P::State> {
        Step::Ended(self.meter.stopped().map_or(Failure::Exhausted, Failure::Stopped))
    }

    pub(super) fn stats(&self, stored: usize) -> Stats {
        Stats {
            generated: Some(self.generated),
            duplicates: Some(self.generated - self.discovered),
            stored: Some(stored as u64),
            peak_frontier: Some(self.peak_frontier as u64),
            max_depth: Some(self.max_depth.into()),
            ..self.meter.stats()
        }
    }
}

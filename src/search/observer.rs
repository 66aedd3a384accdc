//! Watching a search without changing it.

use super::Problem;

/// Told of every expansion and every successor. `()` is the silent observer, and costs nothing.
///
/// ```
/// use solver::search::{self, Deepening, Limits, Observer, Problem, Search};
///
/// struct Log(Vec<u32>);
///
/// impl<P: Problem<State = u32>> Observer<P> for Log {
///     fn expanded(&mut self, _parent: Option<&u32>, state: &u32, _depth: u32) {
///         self.0.push(*state);
///     }
/// }
///
/// let (problem, mut log) = (search::from_fn(1, |&n| [n + 1], |&n| n == 4), Log(Vec::new()));
/// Deepening::iddfs(&problem, &Limits::default()).next_goal(&mut log)?;
/// assert_eq!(log.0, [1, 1, 2, 1, 2, 3]);
/// # Ok::<(), search::Failure>(())
/// ```
pub trait Observer<P: Problem> {
    /// `state` left the frontier, and its successors follow. Only a start has no `parent`.
    fn expanded(&mut self, _parent: Option<&P::State>, _state: &P::State, _depth: u32) {}

    /// `step` led from `parent` to `state`, which lies at `depth`. Unless it `is_new`, the history
    /// held it already.
    fn generated(
        &mut self,
        _parent: &P::State,
        _step: P::Move,
        _state: &P::State,
        _depth: u32,
        _is_new: bool,
    ) {
    }

    /// True only for `()`, which the search need not tell anything.
    #[doc(hidden)]
    fn is_silent(&self) -> bool {
        false
    }
}

impl<P: Problem> Observer<P> for () {
    #[inline(always)]
    fn is_silent(&self) -> bool {
        true
    }
}

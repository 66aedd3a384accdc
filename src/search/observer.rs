//! Watching a search without changing it.

use super::Problem;

/// Told of every expansion and every successor. `()` is the silent observer, and costs nothing.
pub trait Observer<P: Problem> {
    /// True only for `()`: the search then neither copies successors nor generates moves back.
    const IS_SILENT: bool = false;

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
}

impl<P: Problem> Observer<P> for () {
    const IS_SILENT: bool = true;
}

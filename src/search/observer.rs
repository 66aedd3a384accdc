//! Watching a search without changing it.

use super::{Cost, Problem, Weight};

/// A state as one path reached it: a node of the search tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchNode<State> {
    /// Where the path ends.
    pub state: State,
    /// Tells apart the nodes of one state. A node that leaves the frontier is the last that
    /// entered it with this id. One that never entered has none.
    pub id: Option<u64>,
    /// The number of moves in the path.
    pub depth: u32,
    /// What they cost: *g*.
    pub cost: Cost,
    /// The estimate of the rest, if the search has a heuristic: *h*.
    pub estimate: Option<Cost>,
    /// What the estimate counts for, if the search adds it to the cost to make *f*.
    pub weight: Option<Weight>,
    /// Whether it still waits, but will be skipped: another node of its state has overtaken it.
    pub is_stale: bool,
}

impl<State> SearchNode<State> {
    /// A node of a search without a heuristic.
    pub(super) fn blind(state: State, id: Option<u64>, depth: u32, cost: Cost) -> Self {
        Self { state, id, depth, cost, estimate: None, weight: None, is_stale: false }
    }
}

/// What a search did with a successor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It was new, and joined the frontier.
    Queued,
    /// It was new, but a dead end or beyond the bound of this iteration.
    Pruned,
    /// The history held it, but this way is cheaper, so it joined the frontier again.
    Cheaper,
    /// The history held it.
    Duplicate,
}

impl Fate {
    /// Whether the history did not hold the successor.
    pub fn is_new(self) -> bool {
        matches!(self, Self::Queued | Self::Pruned)
    }
}

/// How far one iteration of a deepening search goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// To this many moves.
    Depth(u64),
    /// To an *f* of `parts / scale`.
    Total {
        /// The bound, in parts of a unit of cost.
        parts: Cost,
        /// The parts in a unit. It is 1 unless the estimate has a weight.
        scale: Cost,
    },
}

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

    /// Like [`expanded`](Self::expanded), which it calls by default, but with the node's costs.
    fn expanded_node(&mut self, parent: Option<&P::State>, node: &SearchNode<P::State>) {
        self.expanded(parent, &node.state, node.depth);
    }

    /// Like [`generated`](Self::generated), which it calls by default, but with the nodes' costs.
    fn generated_node(
        &mut self,
        parent: &SearchNode<P::State>,
        step: P::Move,
        node: &SearchNode<P::State>,
        fate: Fate,
    ) {
        self.generated(&parent.state, step, &node.state, node.depth, fate.is_new());
    }

    /// A deepening search begins again from the start, with this bound on depth or on *f*.
    fn began_iteration(&mut self, _bound: Bound) {}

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

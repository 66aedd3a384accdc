//! The small rules in which textbooks differ.

use std::str::FromStr;

use super::{Algorithm, Cost, DEAD_END};

/// A choice for each rule. An algorithm follows those that are its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conventions {
    /// When BFS and DFS take a state for a duplicate.
    pub mark: Mark,
    /// Whether BFS and DFS test each new successor as it is generated. The siblings after a goal
    /// are then never generated, so the search gives only that one goal.
    pub early_goal_test: bool,
    /// The depth at which BFS, DFS and IDDFS test a state, but do not expand it.
    pub max_depth: Option<u32>,
    /// Which of equally promising states a best-first search takes.
    pub ties: Ties,
    /// What the estimate counts for in A\* and IDA\*.
    pub weight: Weight,
}

/// An algorithm, and the conventions that it follows. An [`Algorithm`] alone follows the defaults.
///
/// ```
/// use solver::search::{self, Algorithm, Conventions, Dispatcher, HashHistory, Limit, Limits, Workspace};
///
/// let problem = search::from_fn(1, |&n| [n + 1, n * 2], |&n| n == 10);
/// let shallow = Algorithm::Dfs.with(Conventions { max_depth: Some(3), ..Conventions::default() });
/// let (mut workspace, limits) = (Workspace::<HashHistory<_, _>>::default(), Limits::default());
/// let outcome = Dispatcher::new(shallow, &problem, &mut workspace, &limits).start()?.run();
/// assert_eq!(outcome.result, Err(Limit::Depth.into()));
/// # Ok::<(), search::Unsupported>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// Its conventions.
    pub conventions: Conventions,
}

impl Algorithm {
    /// This algorithm under `conventions`.
    pub const fn with(self, conventions: Conventions) -> Config {
        Config { algorithm: self, conventions }
    }
}

impl From<Algorithm> for Config {
    fn from(algorithm: Algorithm) -> Self {
        algorithm.with(Conventions::default())
    }
}

impl Config {
    /// Whether it weights its estimate, and so gives up the proof that its answer is cheapest.
    pub fn is_weighted(self) -> bool {
        matches!(self.algorithm, Algorithm::AStar | Algorithm::IdaStar)
            && self.conventions.weight != Weight::ONE
    }

    /// See [`Algorithm::is_optimal`].
    pub fn is_optimal(self, moves_cost_the_same: bool) -> bool {
        self.algorithm.is_optimal(moves_cost_the_same) && !self.is_weighted()
    }
}

/// When a state enters the history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Mark {
    /// When it enters the frontier
    #[default]
    Discovered,
    /// When it is expanded, so it may wait more than once; DFS then goes as the recursive one does
    Expanded,
    /// Only a state on its own path is a duplicate
    Path,
    /// Never: tree search
    Never,
}

/// Which of the states of equal priority leaves first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Ties {
    /// The one with the smaller estimate, and then the last queued
    #[default]
    Newest,
    /// The first queued, whatever its estimate
    Oldest,
}

/// What an estimate counts for beside the cost so far (Pohl, 1970). It is read from a decimal, and
/// kept as an exact fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weight {
    pub(crate) numerator: u32,
    pub(crate) denominator: u32,
}

impl Weight {
    /// The weight of plain A\*.
    pub const ONE: Self = Self { numerator: 1, denominator: 1 };
}

impl Default for Weight {
    fn default() -> Self {
        Self::ONE
    }
}

impl FromStr for Weight {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const PARTS: u32 = 10_000;
        let parts = |weight: f64| (weight * f64::from(PARTS)).round();
        let is_fit = |&weight: &f64| {
            (0.0..=1e5).contains(&weight) && parts(weight) / f64::from(PARTS) == weight
        };
        let weight = text.parse().ok().filter(is_fit);
        let parts =
            parts(weight.ok_or("expected a number from 0 to 100000, with at most four decimals")?)
                as u32;
        let common = (1..=PARTS)
            .rfind(|factor| PARTS.is_multiple_of(*factor) && parts.is_multiple_of(*factor))
            .unwrap_or(1);
        Ok(Self { numerator: parts / common, denominator: PARTS / common })
    }
}

/// Makes *f* an integer, by counting it in parts of a unit of cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weighting {
    pub(super) weight: Weight,
    /// The parts in a unit.
    pub(super) scale: Cost,
}

impl Weighting {
    pub(super) fn new(weight: Weight, first_estimate: Cost) -> Self {
        // Such large costs could overflow in parts, and their units are too fine to need any.
        let scale = Cost::from(weight.denominator);
        Self {
            weight,
            scale: if first_estimate.saturating_mul(scale) >> 56 == 0 { scale } else { 1 },
        }
    }

    /// The cost plus the weighted estimate.
    #[inline(always)]
    pub(super) fn total(&self, cost: Cost, estimate: Cost) -> Cost {
        if self.weight == Weight::ONE {
            cost.saturating_add(estimate)
        } else {
            self.weighted(cost, estimate)
        }
    }

    #[cold]
    fn weighted(&self, cost: Cost, estimate: Cost) -> Cost {
        let [scale, numerator, denominator] =
            [self.scale, self.weight.numerator.into(), self.weight.denominator.into()]
                .map(u128::from);
        let total =
            u128::from(cost) * scale + u128::from(estimate) * scale * numerator / denominator;
        if estimate == DEAD_END { DEAD_END } else { total.min((DEAD_END - 1).into()) as Cost }
    }
}

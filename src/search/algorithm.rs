//! The names of the textbook algorithms.

/// A textbook algorithm that a user can ask for by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    /// Breadth-first search (amplitud).
    Bfs,
    /// Depth-first search (profundidad).
    Dfs,
    /// Best-first by cost so far plus estimate.
    AStar,
    /// Best-first by estimate.
    Greedy,
    /// Best-first by cost so far.
    Dijkstra,
    /// Breadth-first from both ends.
    Bidirectional,
    /// Iterative deepening on cost so far plus estimate.
    IdaStar,
    /// Iterative deepening on depth.
    Iddfs,
}

impl Algorithm {
    /// The name used in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Bfs => "bfs",
            Self::Dfs => "dfs",
            Self::AStar => "astar",
            Self::Greedy => "greedy",
            Self::Dijkstra => "dijkstra",
            Self::Bidirectional => "bidirectional",
            Self::IdaStar => "idastar",
            Self::Iddfs => "iddfs",
        }
    }

    /// Whether it consults a heuristic.
    pub const fn is_informed(self) -> bool {
        matches!(self, Self::AStar | Self::Greedy | Self::IdaStar)
    }

    /// Whether its answer is proved cheapest, given a heuristic that never overestimates.
    pub const fn is_optimal(self, moves_cost_the_same: bool) -> bool {
        match self {
            Self::AStar | Self::Dijkstra | Self::IdaStar => true,
            Self::Bfs | Self::Bidirectional | Self::Iddfs => moves_cost_the_same,
            Self::Dfs | Self::Greedy => false,
        }
    }
}

//! Jump point search, which needs next to no preparation (Harabor and Grastien, "Online graph
//! pruning for pathfinding on grid maps", 2011), with the bitmap scans of their "Improving jump
//! point search" (2014).

mod scan;
mod search;

pub(super) use self::scan::Scanner;
pub(super) use self::search::Search;

//! Jump point search, which needs next to no preparation.

mod scan;
mod search;

pub(super) use self::scan::Scanner;
pub(super) use self::search::Search;

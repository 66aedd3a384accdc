//! The tuned code, for when no algorithm is named. The rules need none of it.

pub(super) mod census;
pub(super) mod planes;
pub(super) mod prepared;
pub(super) mod screen;
pub(super) mod sweep;

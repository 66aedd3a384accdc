//! The tuned code, for when no algorithm is named. The rules need none of it.

pub(super) mod components;
pub(super) mod nazo;
pub(super) mod planes;
pub(super) mod prefilter;
pub(super) mod prepared;

//! The tuned code, for when no algorithm is named. The rules need none of it.

pub(super) mod odds;
pub(super) mod sat;
pub(super) mod sliced;

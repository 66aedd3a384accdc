//! The tuned code, for when no algorithm is named. The rules need none of it.

pub(super) mod large;
pub(super) mod optimal;
pub(super) mod pattern;

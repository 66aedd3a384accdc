//! The tuned search, for when no algorithm is named.

mod dijkstra;

pub(super) use dijkstra::Dijkstra;

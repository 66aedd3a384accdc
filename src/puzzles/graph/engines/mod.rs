//! The tuned search, for when no algorithm is named.

mod dijkstra;
mod radix_heap;

pub(super) use dijkstra::Dijkstra;

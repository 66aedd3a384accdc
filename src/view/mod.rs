//! Seeing a search: pictures, traces and the terminal viewer.
//!
//! Everything here is a [`AnyObserver`](crate::observe::AnyObserver) of the real search loops, and
//! draws from [`Scene`](crate::scene::Scene)s, so it knows no puzzle.

pub(crate) mod picture;
mod sample;
mod trace;
mod trail;
pub(crate) mod watch;

pub(crate) use sample::most_cells;
pub(crate) use trace::{Event, Tracer};
pub(crate) use trail::Trail;

//! Seeing a search: pictures, trees, tables, traces and the terminal viewer.
//!
//! Everything here is an [`AnyObserver`](crate::observe::AnyObserver) of the real search loops, and
//! draws from [`Scene`](crate::scene::Scene)s, so it knows no puzzle.

mod log;
pub(crate) mod picture;
mod sample;
mod table;
mod trace;
mod trail;
pub(crate) mod watch;

pub(crate) use log::Log;
pub(crate) use sample::most_cells;
pub(crate) use table::Table;
pub(crate) use trace::{Event, Tracer};
pub(crate) use trail::Trail;

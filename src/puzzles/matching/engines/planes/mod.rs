//! Chains on bitboards: 16 or 32 standard fields in one vector.
//!
//! Groups are found with shifts and masks on the [planes](crate::matching::field) of a field, for
//! all colors at once. Bitboards are common in Puyo Puyo programs; this engine follows no paper.

mod batch;
mod chains;
mod lanes;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use batch::resolve_fields_in_detail;
pub use batch::{Totals, resolve_fields};
pub(crate) use chains::{Listener, MOST_LANES, PendingChains, Staging, Tagged};
pub(crate) use lanes::{Cells, Fields};
pub use text::FieldLine;

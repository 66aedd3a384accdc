//! Match boards.

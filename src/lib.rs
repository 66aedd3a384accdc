//! State-space search for sliding tiles, Sudoku, mazes and match boards, and for any problem of
//! your own.
//!
//! Start with [`search`] for the algorithms, or with [`tiles`], [`sudoku`], [`maze`] or
//! [`matching`] for a puzzle. Turn off the default `cli` feature to leave out the command line and
//! its dependencies.

// No group of modules imports from a later one, and no puzzle imports another.
mod bits;
pub mod direction;
mod memory;
pub mod random;
pub mod scene;
pub mod size;
mod temporary;
mod threads;
#[cfg(test)]
mod vector_levels;
mod words;

pub mod input;
pub mod search;

pub mod observe;
pub mod report;

pub mod generic;

pub mod graph;
pub mod matching;
pub mod maze;
pub mod sudoku;
pub mod tiles;

#[cfg(feature = "cli")]
mod batch;
#[cfg(feature = "cli")]
mod view;

#[cfg(feature = "cli")]
pub mod cli;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

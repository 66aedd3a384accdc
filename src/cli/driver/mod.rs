//! What solving, checking and generating have in common for every puzzle.
//!
//! A puzzle implements [`Parse`], and [`Solve`], [`Check`] or [`Generate`]. The drivers here do the
//! reading, the threads, the errors and the output.

mod check;
mod generate;
mod grader;
mod judge;
mod method;
mod parse;
mod printer;
mod recorder;
mod solve;
mod summary;
mod task;
mod verdict;
mod viewer;

pub(super) use check::{check, check_source};
pub(super) use generate::{Generate, Generated, GeneratedRecord, generate};
pub(super) use judge::{Check, Claims, Rejection};
pub(super) use parse::{Invalid, Parse, read_one};
pub(super) use recorder::picture_format;
pub(super) use solve::{solve, solve_sources};
pub(super) use task::{Solve, Task};
pub(super) use verdict::Verdict;

pub(super) use crate::view::watch::Edit;

//! From files to records of text, each holding one puzzle.
//!
//! A [`Reader`] decodes its sources and cuts them into [`Record`]s by rules that are the same for
//! every puzzle: blank lines, titles, comments, CSV tables and JSON. The puzzle's [`Syntax`] only
//! says what kind of line each line is. Opening a record gives an [`Entry`]: the board's text, with
//! its label and other columns. [`cells`] then splits that text into rows of words.
//!
//! Cutting is serial and cheap; opening and parsing are left to the threads of a batch.

mod answers;
mod brackets;
pub mod cells;
mod entry;
mod error;
mod framer;
mod lines;
mod object;
mod reader;
mod record;
mod sheet;
mod syntax;
mod table;
mod titles;

pub use answers::AnswerSyntax;
pub use entry::{Entry, Meta};
pub use error::{FileError, Located, Position, RecordError};
pub use lines::Source;
pub use reader::Reader;
pub use record::{Chunk, Record};
pub(crate) use sheet::column_numbers;
pub use syntax::{Line, Syntax};

//! Why a graph cannot be read or posed.

use super::{MOST_EDGES, MOST_NODES};
use crate::input::FileError;

/// Why a graph cannot be read or posed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("{0:?} is not a number")]
    NotANumber(String),
    #[error("{0} is negative, and costs and estimates cannot be")]
    Negative(String),
    #[error("{0} is too large; the costs together must be below 10^18")]
    TooCostly(String),
    #[error("this edge has no cost, but others have")]
    MissingCost,
    #[error("this edge has a cost, but those above it have none")]
    UnexpectedCost,
    #[error(
        "the list does not say whether its edges are directed, and does not have each of them both ways"
    )]
    Direction,
    #[error("the graph has no node {name:?}{}", .nearest.as_ref().map(|it| format!("; did you mean {it:?}?")).unwrap_or_default())]
    UnknownNode { name: String, nearest: Option<String> },
    #[error("{0:?} has a second, different estimate")]
    SecondEstimate(String),
    #[error("the header promises {promised} edges, but the file holds {found}")]
    EdgeCount { promised: usize, found: usize },
    #[error("it is not valid {0}: {1}")]
    Syntax(&'static str, String),
    #[error("this line may be a header or an edge; delete it, or put the header from,to above it")]
    HeaderOrEdge,
    #[error("the graph has no nodes")]
    Empty,
    #[error("a graph can have at most {MOST_NODES} nodes and {MOST_EDGES} edges")]
    TooLarge,
    #[error("there is not enough memory to hold the graph")]
    NoMemory,
}

/// An error, and the line of the file on which it lies, if it lies on one.
#[derive(Debug, thiserror::Error)]
#[error("{error}")]
pub struct LineError {
    /// The line, from 1.
    pub line: Option<u64>,
    /// What is wrong.
    pub error: Error,
}

impl Error {
    pub(super) fn at(self, line: u64) -> LineError {
        LineError { line: Some(line), error: self }
    }
}

impl<E: Into<Error>> From<E> for LineError {
    fn from(error: E) -> Self {
        Self { line: None, error: error.into() }
    }
}

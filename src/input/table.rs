//! CSV with a header: which column is which.
//!
//! Fields are slices of their line, so that an error can point into it and a batch copies nothing.

use std::borrow::Cow;
use std::collections::HashSet;

use super::Syntax;

/// The names that data sets give to the column with the puzzle.
const BOARD_NAMES: &[&str] = &[
    "puzzle",
    "puzzles",
    "quizzes",
    "quiz",
    "question",
    "board",
    "grid",
    "sudoku",
    "maze",
    "field",
    "start",
    "state",
    "tiles",
    "rows",
    "initial",
    "problem",
    "input",
    "start_state",
    "initial_state",
];
pub(super) const LABEL_NAMES: &[&str] = &["label", "id", "name", "title"];
/// Beside an "answer" that is to be checked, a "solution" is the model for it.
pub(super) const ANSWER_NAMES: &[&str] = &["answer", "answers", "solution", "solutions", "moves"];

/// No board is written in fewer characters. A shorter "puzzle" field is a serial number.
pub(super) const SHORTEST_BOARD: usize = 4;

/// The field names that may hold a board, best first.
pub(super) fn board_names<S: Syntax>() -> impl Iterator<Item = &'static str> + Clone {
    S::BOARD_FIELDS.iter().chain(BOARD_NAMES).copied()
}

/// Whether a column or member has this name, in any case, and with a space for an underscore.
pub(super) fn is_named(given: &str, name: &str) -> bool {
    let is_same = |(given, wanted): (u8, u8)| {
        given.eq_ignore_ascii_case(&wanted) || (given, wanted) == (b' ', b'_')
    };
    given.len() == name.len() && given.bytes().zip(name.bytes()).all(is_same)
}

#[derive(Debug)]
pub(super) struct Header {
    pub(super) line: String,
    pub(super) delimiter: u8,
    /// All different: an empty or repeated one is replaced by the column's number.
    pub(super) names: Vec<String>,
    pub(super) board: usize,
    pub(super) label: Option<usize>,
    pub(super) answer: Option<usize>,
}

impl Header {
    /// Reads `line` as a header, if `first_row` bears that out. It may be only a title.
    pub(super) fn recognise<S: Syntax>(line: &str, first_row: &str, syntax: &S) -> Option<Self> {
        [b'\t', b';', b',', b'|'].into_iter().find_map(|delimiter| {
            let names: Vec<String> =
                fields(line, delimiter).map(|name| unquoted(name).into_owned()).collect();
            let values: Vec<_> = fields(first_row, delimiter).map(unquoted).collect();
            if names.len() < 2 {
                return None;
            }
            let same_shape = names.len() == values.len();
            let column = |wanted: &str| names.iter().position(|name| is_named(name, wanted));
            let mut named = board_names::<S>().filter_map(column);
            let holds_board = |&column: &usize| {
                let value = values.get(column).filter(|value| value.len() >= SHORTEST_BOARD);
                value.is_some() && (values.len() > 1 || first_row.starts_with('"'))
            };
            let board = named
                .clone()
                .find(holds_board)
                .or_else(|| named.next().filter(|_| same_shape))
                .or_else(|| {
                    let has_names = names
                        .iter()
                        .all(|name| name.is_empty() || name.starts_with(char::is_alphabetic));
                    let mut whole = (0..values.len()).filter(|&column| {
                        same_shape && has_names && syntax.is_whole(&values[column])
                    });
                    whole.next().filter(|_| whole.next().is_none())
                })?;
            let [label, answer] =
                [LABEL_NAMES, ANSWER_NAMES].map(|wanted| wanted.iter().copied().find_map(column));
            Some(Self {
                line: line.to_owned(),
                delimiter,
                names: distinct(names),
                board,
                label,
                answer,
            })
        })
    }

    /// Whether a line has nothing in any column.
    pub(super) fn is_empty_row(&self, line: &str) -> bool {
        line.chars().all(|c| c.is_whitespace() || c == char::from(self.delimiter) || c == '"')
    }

    /// The value in one column of `row`.
    #[inline]
    pub(super) fn value<'r>(&self, row: &'r str, column: usize) -> Option<Cow<'r, str>> {
        fields(row, self.delimiter).nth(column).map(unquoted)
    }
}

fn distinct(names: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::from([String::new()]);
    let named = |(column, name): (usize, String)| {
        if seen.insert(name.clone()) { name } else { numbered(column) }
    };
    names.into_iter().enumerate().map(named).collect()
}

/// The name of a column that has none of its own.
pub(super) fn numbered(column: usize) -> String {
    format!("field{}", column + 1)
}

/// The fields of a row, still in their quotes.
#[inline]
pub(super) fn fields(row: &str, delimiter: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(row);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = field_end(text, delimiter).unwrap_or(text.len());
        rest = text.get(end + 1..);
        Some(&text[..end])
    })
}

/// The end of the first field of `text`; none if it opens a quote that it does not close.
#[inline]
fn field_end(text: &str, delimiter: u8) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = bytes.iter().take_while(|&&byte| byte == b' ').count();
    // A doubled quote closes the field and opens it again.
    while bytes.get(at) == Some(&b'"') {
        at += memchr::memchr(b'"', &bytes[at + 1..])? + 2;
    }
    Some(memchr::memchr(delimiter, &bytes[at..]).map_or(bytes.len(), |length| at + length))
}

/// Whether a row ends inside a quoted field, and so goes on in the next line.
pub(super) fn ends_in_quotes(row: &str, delimiter: u8) -> bool {
    row.contains('"')
        && fields(row, delimiter).last().is_some_and(|last| field_end(last, delimiter).is_none())
}

/// A field's value. `="..."` is how spreadsheets keep a long number as text.
#[inline]
pub(super) fn unquoted(field: &str) -> Cow<'_, str> {
    let field = field.trim();
    let quoted = field
        .strip_prefix('=')
        .unwrap_or(field)
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    match quoted {
        Some(inner) if inner.contains('"') => inner.replace("\"\"", "\"").into(),
        Some(inner) => inner.into(),
        None => field.into(),
    }
}

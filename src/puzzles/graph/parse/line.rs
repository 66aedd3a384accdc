//! One line of a list: an edge, a query, or a node with its estimate.

use std::borrow::Cow;

use crate::graph::builder::Way;
use crate::graph::{Decimal, Error, Graph};
use crate::input::{self, Syntax, cells};

/// The marks between two names, longest first, and whether each points backwards.
const ARROWS: [(&str, Way, bool); 10] = [
    ("<->", Way::Both, false),
    ("-->", Way::One, false),
    ("->", Way::One, false),
    ("=>", Way::One, false),
    ("→", Way::One, false),
    ("<-", Way::One, true),
    ("↔", Way::Both, false),
    ("--", Way::Both, false),
    (" - ", Way::Both, false),
    (" – ", Way::Both, false),
];

/// What a header may call each column.
const COLUMN_NAMES: [&[&str]; 3] = [
    &["source", "from", "src", "start", "origin", "origen", "node1", "node_1", "city1"],
    &[
        "target",
        "to",
        "dst",
        "dest",
        "destination",
        "end",
        "goal",
        "destino",
        "node2",
        "node_2",
        "city2",
    ],
    &["weight", "cost", "distance", "length", "dist", "peso", "costo", "coste", "distancia"],
];

/// The fields of a line, and the direction that stands between the first two.
pub(super) struct Fields<'a> {
    pub(super) words: Vec<Cow<'a, str>>,
    pub(super) way: Way,
}

/// Whether a line holds nothing but a comment, a fence or empty cells.
pub(super) fn is_empty(line: &str) -> bool {
    cells::is_blank(line)
        || ["#", "%", "//", "```", "sep="].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// A `#` within a name, as in `C#`, starts no comment.
fn uncommented(line: &str) -> &str {
    let is_comment = |&(at, _): &(usize, &str)| {
        line[..at].ends_with([' ', '\t']) && line[..at].matches('"').count().is_multiple_of(2)
    };
    line.match_indices('#').find(is_comment).map_or(line, |(at, _)| &line[..at]).trim()
}

/// The delimiter of a line, if it has one outside quotes.
pub(super) fn delimiter_of(line: &str) -> Option<u8> {
    let has = |&delimiter: &u8| {
        cells::fields(line, delimiter).filter(|field| !field.is_empty()).count() > 1
    };
    // NetworkX writes a dict of attributes after two names.
    (*b"\t;,").into_iter().find(|delimiter| !line.ends_with('}') && has(delimiter))
}

/// Splits a line at its arrow, or else at `delimiter`, or else at spaces.
pub(super) fn fields(line: &str, delimiter: Option<u8>) -> Fields<'_> {
    let text = uncommented(line);
    let is_between_names = |(left, _): &(&str, &str)| {
        left.matches('"').count().is_multiple_of(2)
            && !left.bytes().any(|byte| Some(byte) == delimiter)
    };
    let split = |&(arrow, way, is_backwards): &(&str, Way, bool)| {
        let (left, right) = text.split_once(arrow).filter(is_between_names)?;
        // `A - B,C,3` is a row of a table.
        let is_in_name = arrow.starts_with(' ')
            && delimiter.is_some_and(|it| {
                cells::fields(right, it).nth(1).is_some_and(|it| !is_number(&it))
            });
        (!is_in_name).then_some((left, right.trim_end_matches(';'), way, is_backwards))
    };
    if let Some((left, right, way, is_backwards)) = ARROWS.iter().find_map(split) {
        let (right, cost) = named_value(right)
            .filter(|(_, cost)| is_number(cost))
            .map_or((cells::unquoted(right), None), |(name, cost)| (name, Some(cost)));
        let mut words = vec![cells::unquoted(left), right];
        words.rotate_left(usize::from(is_backwards));
        words.extend(cost);
        return Fields { words, way };
    }
    let mut words: Vec<_> = match delimiter {
        Some(delimiter) => {
            cells::fields(if line.contains('"') { line } else { text }, delimiter).collect()
        }
        None => spaced_words(text).map(Cow::from).collect(),
    };
    words.truncate(words.iter().rposition(|word| !word.is_empty()).map_or(0, |last| last + 1));
    Fields { words, way: Way::Unstated }
}

/// Whether a field is meant as a number, though it may be a wrong one.
pub(super) fn is_number(word: &str) -> bool {
    !matches!(Decimal::parse(word), Err(Error::NotANumber(_)))
}

/// Words, or names in quotes. Of NetworkX's `{'weight': 3}`, the number.
fn spaced_words(text: &str) -> impl Iterator<Item = &str> {
    let (names, attributes) =
        text.split_once(" {").filter(|_| text.ends_with('}')).unwrap_or((text, ""));
    let mut attributes =
        attributes.trim_end_matches('}').split(',').filter_map(|pair| pair.split_once(':'));
    let cost =
        attributes.find(|(name, _)| column_of(name.trim_matches([' ', '\'', '"'])) == Some(2));
    let parts = names.split('"').enumerate();
    let words = parts.flat_map(|(at, part)| {
        part.split(move |symbol: char| at % 2 == 0 && symbol.is_whitespace())
    });
    words.filter(|word| !word.is_empty()).chain(cost.map(|(_, cost)| cost.trim()))
}

/// A name, and the last word after it: `Rimnicu Vilcea 193`, `A: 3`, `A,3`, `A = 3`, `A (3)`.
pub(super) fn named_value(text: &str) -> Option<(Cow<'_, str>, Cow<'_, str>)> {
    let text = uncommented(text).trim_end_matches([',', ';']);
    let gaps = [' ', '\t', ';', ':', '=', '(', '['];
    let text = if text.ends_with([')', ']']) { &text[..text.len() - 1] } else { text };
    // A comma is a decimal one only where something else separates the fields.
    let by_gap =
        text.rsplit_once(gaps).filter(|(_, value)| !value.contains(',') || is_number(value));
    let (name, value) = by_gap.or_else(|| text.rsplit_once(','))?;
    let name = name.trim_end_matches(|symbol| symbol == ',' || gaps.contains(&symbol)).trim();
    (!name.is_empty()).then(|| (cells::unquoted(name), cells::unquoted(value)))
}

/// Which of the source, the target and the cost a column with this name holds.
pub(super) fn column_of(name: &str) -> Option<usize> {
    let name = name.split([' ', '(']).next().unwrap_or(name);
    COLUMN_NAMES.iter().position(|names| names.iter().any(|it| it.eq_ignore_ascii_case(name)))
}

/// The names of the start and the goal in a query, which is written as an edge is.
pub fn query(line: &str) -> Result<[Cow<'_, str>; 2], Error> {
    // DIMACS writes `q 1 2`.
    let line =
        line.strip_prefix("q ").filter(|rest| rest.split_whitespace().count() == 2).unwrap_or(line);
    let mut words = fields(line, delimiter_of(line)).words.into_iter();
    match (words.next(), words.next(), words.next(), words.next()) {
        (Some(start), Some(goal), cost, None) if cost.as_deref().is_none_or(is_number) => {
            Ok([start, goal])
        }
        _ => Err(Error::Expected("a start and a goal; put a comma between names that have spaces")),
    }
}

/// Files of queries: one on each line, perhaps under a header.
#[derive(Clone, Copy, Debug, Default)]
pub struct QuerySyntax {
    /// Whether a line such as `start goal` is a query.
    has_nodes_named_as_columns: bool,
}

impl QuerySyntax {
    /// The syntax of queries about `graph`.
    pub fn of(graph: &Graph) -> Self {
        let has = |names: &&[&str]| names.iter().any(|name| graph.names.find(name).is_some());
        Self { has_nodes_named_as_columns: COLUMN_NAMES[..2].iter().all(has) }
    }

    /// The `puzzle` field of its JSON records.
    pub const PUZZLE: &str = "graph";
}

impl Syntax for QuerySyntax {
    fn puzzle(&self) -> &'static str {
        Self::PUZZLE
    }

    fn parses(&self, _text: &str) -> bool {
        false
    }

    fn is_cell(&self, _symbol: char) -> bool {
        true
    }

    fn read_line(&self, line: &str) -> input::Reading {
        let words = fields(line, delimiter_of(line)).words;
        match words.iter().take(2).map(|name| column_of(name)).collect::<Vec<_>>()[..] {
            _ if is_empty(line) => input::Reading::Separator,
            [Some(0), Some(1)]
                if !line.contains(['>', '→']) && !self.has_nodes_named_as_columns =>
            {
                input::Reading::Separator
            }
            _ => input::Reading::Whole,
        }
    }
}

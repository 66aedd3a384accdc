//! JSON and Python values, which may run over several lines or list several puzzles.

use std::ops::Range;

use serde_json::value::RawValue;

use super::error::offset_in;
use super::lines::{Line, Lines, Stop};
use super::{Reading, Syntax, cells, json};

/// More open brackets than this belong to many broken records. Following each of those to the end of
/// the file would take quadratic time.
const MOST_OPEN_BRACKETS: isize = 32;

/// What the first line of a value holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Value {
    /// A flat list, which may be one row of a board.
    Row,
    /// An object, several rows, or the beginning of either.
    Record,
}

impl Value {
    /// None if its first element is no data, like that of `[Puzzle]` or `(draft`.
    pub(super) fn of(value: &str) -> Option<Self> {
        let inside = value[1..].trim_start();
        let is_call = || inside.split(',').filter(|element| element.contains('(')).count() > 3;
        let is_word = inside.starts_with(char::is_alphabetic) && !inside.starts_with("None");
        if value.starts_with('{') && !inside.starts_with(char::is_numeric) {
            Some(Self::Record)
        } else if is_word {
            is_call().then_some(Self::Record)
        } else if inside.starts_with(['[', '(', '{'])
            || depth_change(value) > 0
            || lists_rows(value)
        {
            Some(Self::Record)
        } else {
            Some(Self::Row)
        }
    }
}

/// Whether each string of a list is several cells, and not one number.
fn lists_rows(list: &str) -> bool {
    let is_row = |row: &str| row.chars().count() > if row.parse::<u8>().is_ok() { 2 } else { 1 };
    cells::strings(list).is_some_and(|mut rows| rows.all(is_row))
}

/// How many more brackets `line` opens than it closes.
fn depth_change(line: &str) -> isize {
    let (mut depth, mut quoted, mut escaped) = (0, false, false);
    for byte in line.bytes() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => quoted = !quoted,
            b'[' | b'(' | b'{' if !quoted => depth += 1,
            b']' | b')' | b'}' if !quoted => depth -= 1,
            _ => {}
        }
    }
    depth
}

/// The last line of the value that begins at `first`, and whether its brackets close. One that
/// lacks a bracket must not swallow the records after it.
pub(super) fn end_of_value(lines: &mut Lines, first: Line) -> Result<(Line, bool), Stop> {
    let (mut last, mut depth) = (first, depth_change(&lines[first]));
    // The line before the first one that begins as a record of its own would.
    let mut before_next = None;
    while (1..=MOST_OPEN_BRACKETS).contains(&depth)
        && let Some(next) = lines.after(last)?
    {
        let (open, text) = (lines[first.through(last)].trim(), &lines[next]);
        // In C and Java, braces hold the rows of a board too.
        let is_object = |rest: &str| !rest.trim_start().starts_with(char::is_numeric);
        let is_next_object = open.starts_with('{') && text.strip_prefix('{').is_some_and(is_object);
        let is_wanted = open.ends_with([',', '[', '(', '{', ':']);
        let is_inside = text.starts_with([' ', '\t', ',', ']', ')', '}']);
        if is_next_object || !(is_wanted || is_inside) {
            break;
        }
        before_next = before_next
            .or((!is_inside && !lines[first].trim_end().ends_with(['[', '{'])).then_some(last));
        (last, depth) = (next, depth + depth_change(text));
    }
    let is_one_line_list = |end: &Line| *end == first && !lines[first].trim_end().ends_with("],");
    Ok(if depth > 0 {
        (before_next.filter(is_one_line_list).unwrap_or(last), false)
    } else {
        (last, true)
    })
}

/// Where the elements of a JSON list lie, if they are puzzles and not the rows or cells of one.
pub(super) fn listed_puzzles(text: &str, syntax: &dyn Syntax) -> Option<Vec<Range<usize>>> {
    let value = cells::value_in(text)?.trim_end().trim_end_matches(';');
    let is_puzzle = |element: &str| {
        let inside = element[1..].trim_start();
        let is_whole = |text: &str| match syntax.read_line(text) {
            Reading::Whole => true,
            Reading::WholeOrRow => syntax.parses(text),
            _ => text.contains('/') && syntax.parses(text),
        };
        match element.as_bytes()[0] {
            b'{' => true,
            b'[' if inside.starts_with('[') => true,
            b'[' if lists_rows(element) => {
                json::text_of(element).is_some_and(|rows| syntax.parses(&rows))
            }
            b'[' => is_whole(&element.replace('\n', " ")),
            _ => json::text_of(element)
                .is_some_and(|text| text.trim().contains('\n') || is_whole(&text)),
        }
    };
    // The first few elements decide, so that a board of many rows costs little.
    let mut rest = value.strip_prefix('[')?;
    let sample: Vec<bool> = std::iter::from_fn(|| {
        let mut elements = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        let element = elements.next()?.ok()?.get();
        rest = rest[elements.byte_offset()..].trim_start().strip_prefix(',').unwrap_or("");
        Some(cells::can_be_parsed(element) && is_puzzle(element))
    })
    .take(9)
    .collect();
    let are_puzzles = 2 * sample.iter().filter(|&&is_puzzle| is_puzzle).count() > sample.len();
    let elements: Vec<&RawValue> = (are_puzzles && cells::can_be_parsed(value))
        .then(|| serde_json::from_str(value).ok())??;
    let place = |element: &&RawValue| {
        offset_in(text, element.get()).map(|start| start..start + element.get().len())
    };
    elements.iter().map(place).collect()
}

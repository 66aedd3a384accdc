//! JSON and Python values, which may run over several lines or list several puzzles.

use serde_json::value::RawValue;

use super::Syntax;

const LONGEST_NAME: usize = 40;

/// The list or object in `text`, if that is what it holds, after any `name =` or `array(`.
pub(super) fn value_in(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_. ".contains(byte);
    let name_length = text.bytes().take(LONGEST_NAME).take_while(is_in_name).count();
    let assigned = text[name_length..].strip_prefix('=').map_or(text, str::trim_start);
    let value = ["np.array", "numpy.array", "array", "torch.tensor", "tensor"]
        .iter()
        .find_map(|call| assigned.strip_prefix(call))
        .unwrap_or(assigned);
    value.starts_with(['[', '(', '{']).then_some(value)
}

/// Whether a value's first element is data, unlike that of `[Puzzle]` or `(draft`.
pub(super) fn holds_data(value: &str) -> bool {
    let inside = value.trim_start_matches(|c: char| c.is_whitespace() || "[({".contains(c));
    !inside.starts_with(char::is_alphabetic) || value.starts_with('{')
}

/// Whether a line is a program's list of strings or calls, with too many of them to be a title.
pub(super) fn is_long_list(line: &str) -> bool {
    let elements = value_in(line).and_then(|list| list.strip_prefix('['));
    elements.is_some_and(|elements| {
        elements.split(',').filter(|element| element.contains(['"', '\'', '('])).count() > 3
    })
}

/// How many more brackets `line` opens than it closes.
pub(super) fn depth_change(line: &str) -> isize {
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

/// Whether `line` belongs to the `open` value. If not, that one lacks a bracket, and must not
/// swallow the rest of the file.
pub(super) fn continues(open: &str, line: &str) -> bool {
    // In C and Java, braces hold the rows of a board too.
    let is_object = |rest: &str| !rest.trim_start().starts_with(|c: char| c.is_ascii_digit());
    let begins_next_object = line.strip_prefix('{').is_some_and(is_object) && open.starts_with('{');
    !begins_next_object
        && (open.trim_end().ends_with([',', '[', '(', '{', ':'])
            || line.starts_with([' ', '\t', ',', ']', ')', '}']))
}

/// The elements of a JSON list, if they are puzzles rather than the rows or cells of one.
pub(super) fn listed_puzzles<'a>(value: &'a str, syntax: &impl Syntax) -> Option<Vec<&'a str>> {
    let first = value.strip_prefix('[')?.trim_start();
    let is_nested = first.starts_with('{')
        || first.strip_prefix('[').is_some_and(|row| row.trim_start().starts_with('['));
    let is_whole = |element: &str| syntax.is_whole(&element.trim_matches('"').replace('\n', " "));
    if !is_nested {
        let closer = if first.starts_with('[') {
            ']'
        } else {
            first.chars().next().filter(|&c| c == '"')?
        };
        first.get(..first[1..].find(closer)? + 2).filter(|first| is_whole(first))?;
    }
    let elements: Vec<&str> =
        serde_json::from_str::<Vec<&RawValue>>(value).ok()?.iter().map(|raw| raw.get()).collect();
    let wholes = elements.iter().filter(|element| is_nested || is_whole(element)).count();
    (2 * wholes > elements.len()).then_some(elements)
}

//! What spreadsheets and data frames do to the puzzles that pass through them.

use super::cells::{self, DELIMITERS};
use super::error::offset_in;

/// What they write in place of a value.
const MISSING: [&str; 10] =
    ["nan", "NaN", "NA", "N/A", "ERROR", "null", "NULL", "None", "undefined", "\"\""];

/// Whether a field is a mark such as `#N/A`, `#DIV/0!` or `#NAME?`, in any language.
fn is_error_mark(field: &str) -> bool {
    field.trim().strip_prefix('#').is_some_and(|name| {
        let is_in_name = |c: char| c.is_uppercase() || "/0_¡¿!?".contains(c);
        name.chars().all(is_in_name)
            && (name.len() > 3 && name.ends_with(['!', '?'])
                || name.starts_with("N/")
                || name == "NV")
    })
}

pub(super) fn begins_with_error_mark(line: &str) -> bool {
    line.split(DELIMITERS).next().is_some_and(is_error_mark)
}

/// Whether a field is a long run of digits that has been rounded, as in `5.3007E+80`.
pub(super) fn is_rounded(field: &str) -> bool {
    field.trim().split_once('+').is_some_and(|(number, exponent)| {
        number.strip_suffix(['E', 'e']).is_some_and(|number| number.parse::<f64>().is_ok())
            && exponent.parse::<u16>().is_ok_and(|exponent| exponent >= 8)
    })
}

/// Whether a line is what is left of a puzzle, alone or after an id such as `7` or `p7`: a mark for
/// a missing value, or a rounded number and any other fields.
pub(super) fn is_lost_puzzle(line: &str) -> bool {
    let is_lost = |text: &str| {
        MISSING.contains(&text.trim())
            || is_error_mark(text)
            || text.split(DELIMITERS).next().is_some_and(is_rounded)
    };
    let is_id = |id: &str| id.contains(|c: char| c.is_ascii_digit()) && !id.contains([' ', '#']);
    line.len() < 200
        && line.contains(|c: char| c.is_alphabetic() || c == '"')
        && (is_lost(line)
            || line.split_once(DELIMITERS).is_some_and(|(id, rest)| is_id(id) && is_lost(rest)))
}

/// How many delimited fields a line has, if it is `0,1,2` or `A B C`, as columns without names are headed.
pub(super) fn column_labels(line: &str) -> Option<usize> {
    let is_lettered = line.trim_start().starts_with(['A', 'a']);
    let is_labels = line.starts_with('0') && line.contains(DELIMITERS) || is_lettered;
    (is_labels && cells::are_labels(cells::words(line)))
        .then(|| line.trim().split(DELIMITERS).count())
}

/// A board with spaces in place of its labels, if it has them both above its columns and beside
/// its rows. Every cell stays at its offset.
pub(super) fn without_labels(text: &str) -> Option<String> {
    // The heading is indented, unless a rule lies above it.
    if text.starts_with(|first: char| first.is_ascii_alphanumeric() || ".#".contains(first)) {
        return None;
    }
    let mut lines = text.lines().filter(|line| !cells::is_rule(line) && !cells::is_blank(line));
    let heading = lines.next().filter(|heading| cells::are_labels(cells::words(heading)))?;
    let indent = offset_in(heading, cells::words(heading).next()?)?;
    let labels = lines.map(|line| {
        let label =
            cells::words(line).next().filter(|label| offset_in(line, label) < Some(indent))?;
        let start = offset_in(text, label)?;
        let is_delimited = text[start + label.len()..].starts_with(DELIMITERS);
        Some((
            label.trim_end_matches([':', ')']),
            start..start + label.len() + usize::from(is_delimited),
        ))
    });
    let labels: Vec<_> = labels.collect::<Option<_>>()?;
    cells::are_labels(labels.iter().map(|(label, _)| *label)).then(|| {
        let (mut bytes, start) = (text.as_bytes().to_vec(), offset_in(text, heading).unwrap_or(0));
        bytes[start..start + heading.len()].fill(b' ');
        labels.iter().for_each(|(_, place)| bytes[place.clone()].fill(b' '));
        String::from_utf8(bytes).ok()
    })?
}

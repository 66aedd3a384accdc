//! What spreadsheets and data frames do to the puzzles that pass through them.

use super::cells::DELIMITERS;

/// What they write in place of a value.
const MISSING: [&str; 11] =
    ["nan", "NaN", "NA", "N/A", "#N/A", "#VALUE!", "#REF!", "ERROR", "null", "NULL", "\"\""];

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
        MISSING.contains(&text.trim()) || text.split(DELIMITERS).next().is_some_and(is_rounded)
    };
    let is_id = |id: &str| id.contains(|c: char| c.is_ascii_digit()) && !id.contains([' ', '#']);
    is_lost(line)
        || line.split_once(DELIMITERS).is_some_and(|(id, rest)| is_id(id) && is_lost(rest))
}

/// How many fields a line has, if they count from 0, as pandas names columns that have no names.
pub(crate) fn column_numbers(line: &str) -> Option<usize> {
    let mut fields = line.trim_end().split(DELIMITERS);
    let next = |count: usize, field: &str| (field.parse() == Ok(count)).then_some(count + 1);
    fields.try_fold(0, next).filter(|&count| count > 1)
}

/// A board without the numbers that pandas writes both above its columns and beside its rows, if
/// it has them.
pub(super) fn without_index(text: &str) -> Option<String> {
    let (heading, body) = text.strip_prefix(DELIMITERS)?.split_once('\n')?;
    column_numbers(heading)?;
    let rows = body.lines().enumerate().map(|(number, row)| {
        let (index, cells) = row.split_once(DELIMITERS)?;
        (index.parse() == Ok(number)).then_some(cells)
    });
    rows.collect::<Option<Vec<_>>>().map(|rows| rows.join("\n"))
}

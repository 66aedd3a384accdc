//! What spreadsheets and data frames do to the puzzles that pass through them.

const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// What they write in place of a value.
const MISSING: [&str; 9] =
    ["nan", "n/a", "na", "#n/a", "#value!", "#ref!", "error", "null", "\"\""];

/// With fewer columns, `0,1,2` is as likely to be a row as a heading.
const LEAST_NUMBERED_COLUMNS: usize = 4;

/// Whether a field is a long run of digits that has been rounded, as in `5.3007E+80`.
pub(super) fn is_rounded(field: &str) -> bool {
    field.trim().split_once('+').is_some_and(|(number, exponent)| {
        number.strip_suffix(['E', 'e']).is_some_and(|number| number.parse::<f64>().is_ok())
            && exponent.parse::<u16>().is_ok_and(|exponent| exponent >= 8)
    })
}

/// Whether a line is what is left of a puzzle: a rounded number, or a missing value after any id.
pub(super) fn is_lost_puzzle(line: &str) -> bool {
    let value = line.split_once(DELIMITERS).map_or(line, |(_, value)| value).trim();
    MISSING.iter().any(|missing| value.eq_ignore_ascii_case(missing))
        || line.split(DELIMITERS).any(is_rounded)
}

/// A board without the numbers that pandas writes above its columns and beside its rows, if it has
/// them. Numbers above the columns alone must go higher than any cell, or they may be a row.
pub(super) fn without_numbering(text: &str) -> Option<String> {
    let (heading, body) = text.split_once('\n')?;
    let corner = heading.strip_prefix(DELIMITERS);
    let columns = corner.unwrap_or(heading).trim_end().split(DELIMITERS);
    let is_number = |(number, field): (usize, &str)| field.parse() == Ok(number);
    if !heading.contains(DELIMITERS) || !columns.clone().enumerate().all(is_number) {
        return None;
    }
    if corner.is_some() {
        let rows = body.lines().enumerate().map(|(number, row)| {
            let (index, cells) = row.split_once(DELIMITERS)?;
            is_number((number, index)).then_some(cells)
        });
        return rows.collect::<Option<Vec<_>>>().map(|rows| rows.join("\n"));
    }
    let width = columns.count();
    let is_lower = |cell: &str| cell.trim().parse::<f64>().is_ok_and(|it| it < (width - 1) as f64);
    let mut cells = body.lines().flat_map(|row| row.split(DELIMITERS));
    (width >= LEAST_NUMBERED_COLUMNS && cells.all(is_lower)).then(|| body.to_owned())
}

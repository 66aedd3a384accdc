//! What one line is: the parser's reading, or else a title, a bad row or decoration, by rules that
//! hold for every puzzle.

use super::brackets::Value;
use super::cells::{LONG_LINE, is_word};
use super::lines::UNDECODED;
use super::{Reading, Syntax, cells, sheet};

/// The part that a line may play in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// As the parser says, unless that is [`Reading::Other`].
    Read(Reading),
    /// Nothing but spaces or delimiters.
    Empty,
    /// A comment or a rule.
    Decoration,
    /// A spreadsheet's mark in place of a puzzle.
    Lost,
    /// The first line of a JSON or Python value that is a record, or a list of them.
    Value,
    /// Mostly cells, though the parser does not take it.
    BadRow,
    /// A title, unless it has as many cells as a line that it touches.
    Text,
    /// Plainly a title.
    Title,
}

impl Kind {
    pub(super) fn of(line: &str, syntax: &dyn Syntax) -> Self {
        if cells::is_blank(line) {
            return Self::Empty;
        } else if line.trim_start().starts_with("```") {
            return Self::Read(Reading::Separator);
        }
        let value = cells::value_in(line).and_then(Value::of);
        let reading =
            if value > Some(Value::Row) { return Self::Value } else { syntax.read_line(line) };
        // Most short rows are too plain for any of the tests below, which pass over long ones.
        let is_plain = |byte: u8| matches!(byte, b'0'..=b'9' | b' ' | b'.' | b',' | b'|' | b'#');
        if reading == Reading::Row
            && (5..LONG_LINE).contains(&line.len())
            && line.bytes().all(is_plain)
            && (line.len() > 12 || !line.contains('#'))
        {
            return Self::Read(reading);
        }
        let is_short = line.len() < LONG_LINE;
        match reading {
            Reading::Row | Reading::Other if sheet::is_lost_puzzle(line) => Self::Lost,
            _ if is_short && is_date_or_size(line.trim()) => Self::Title,
            Reading::Row if is_short && is_numbering(line.trim()) => Self::Text,
            Reading::Row => Self::of_rows(line).unwrap_or(Self::Read(reading)),
            Reading::Other if value.is_some() => Self::BadRow,
            Reading::Other => Self::of_other(line, syntax),
            _ => Self::Read(reading),
        }
    }

    fn of_other(line: &str, syntax: &dyn Syntax) -> Self {
        let whole = line.trim();
        let line = if syntax.has_comments() { cells::uncommented(whole).trim() } else { whole };
        let symbols = || line.chars().filter(|&symbol| !cells::is_gap(symbol));
        let is_mostly_cells =
            || 2 * symbols().filter(|&symbol| syntax.is_cell(symbol)).count() > symbols().count();
        let is_long_word =
            || symbols().count() >= LONG_LINE && !line.contains([' ', '/', ',', ';']);
        let labels_columns = || cells::count(line) > 2 && cells::are_labels(cells::words(line));
        if sheet::begins_with_error_mark(whole) || labels_columns() {
            Self::BadRow
        } else if whole.starts_with('<') && whole.ends_with('>') {
            Self::Read(Reading::Separator)
        } else if symbols().next().is_none() || cells::is_rule(line) {
            Self::Decoration
        } else if line.ends_with('}') && line.contains("\":") {
            Self::Read(Reading::Whole)
        } else if is_plainly_a_title(line) {
            Self::Title
        } else if is_numbering(line) || cells::size_line(line).is_some() {
            Self::Text
        } else if is_mostly_cells() || is_long_word() {
            Self::of_rows(line).unwrap_or(Self::BadRow)
        } else {
            Self::Text
        }
    }

    /// The kind of a line with `/` or `;` between rows. Where those are uneven, it may be a slip.
    fn of_rows(line: &str) -> Option<Self> {
        memchr::memchr2(b'/', b';', line.as_bytes())?;
        let line = line.trim_end().trim_end_matches(';');
        let mark = if line.contains('/') {
            '/'
        } else {
            cells::semicolons_end_rows(line).then_some(';')?
        };
        let rows = line.trim_end_matches('/').split(mark).map(str::trim);
        let is_even = cells::are_even(rows.clone().map(|row| row.chars().count()))
            || cells::are_even(rows.map(cells::count));
        Some(Self::Read(if is_even { Reading::Whole } else { Reading::WholeOrRow }))
    }

    pub(super) fn is_row(self) -> bool {
        matches!(self, Self::Read(Reading::Row | Reading::WholeOrRow) | Self::BadRow)
    }

    pub(super) fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::Title)
    }
}

/// `Level 1`, `Start:`, `[Grid]`, `width = 10`, `== EASY ==`, or a sentence.
fn is_plainly_a_title(line: &str) -> bool {
    let Some(start) = line.find(char::is_alphabetic) else { return false };
    let (before, text) = line.split_at(start);
    let is_letter = |symbol: char| symbol.is_alphabetic() || symbol == UNDECODED;
    let (word, after) = text.split_at(text.find(|symbol| !is_letter(symbol)).unwrap_or(text.len()));
    let is_set_off = before.ends_with(' ') || before.ends_with(['[', '(', '*', '"']);
    let is_lower = !word.chars().skip(1).any(char::is_uppercase);
    let is_capitalized = is_lower && word.starts_with(char::is_uppercase);
    let is_heading = is_capitalized || after.starts_with(' ') && (is_lower || is_set_off);
    line.ends_with(':')
        || before.is_empty() && after.trim_start().starts_with('=')
        || (before.is_empty() || is_set_off && !before.contains(char::is_numeric))
            && is_word(word)
            && is_heading
}

/// `2024-01-31`, `31/01/2024` or `4x4`. They have only the characters of cells.
fn is_date_or_size(line: &str) -> bool {
    let digits =
        || line.split(['-', '/']).map(|part| part.parse::<u16>().map_or(0, |_| part.len()));
    let is_square = |(width, height): (&str, &str)| width == height && is_number(width);
    line.len() == 10 && (digits().eq([4, 2, 2]) || digits().eq([2, 2, 4]))
        || line.split_once('x').is_some_and(is_square)
}

/// Whether a line numbers or measures what follows: `#3`, `No. 3`, `P3`, `ID 1234`, `-- 3 --`, `3.`, `10x20`.
fn is_numbering(line: &str) -> bool {
    let line = line.trim_end_matches(['-', '=', '#', ' ']);
    let name = line.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let is_name = !name.is_empty() && name.len() < 8 && !name.contains(char::is_numeric);
    let is_one_word = !name.trim_start_matches("# ").trim_end().contains(cells::is_gap);
    let is_size = |(width, height)| is_number(width) && is_number(height);
    let is_id = name.len() > 2
        && name.ends_with(' ')
        && name.starts_with(char::is_alphabetic)
        && name != line;
    is_name
        && is_one_word
        && (is_id || is_number(&line[name.len()..]))
        && !name.starts_with(['.', '_', '*'])
        || line.strip_suffix(['.', ')']).is_some_and(is_number)
        || line.split_once(['x', 'X', '×']).is_some_and(is_size)
}

fn is_number(text: &str) -> bool {
    text.trim().parse::<u16>().is_ok_and(|number| number < 1000) && !text.trim().starts_with('0')
}

/// Whether `text` has as many cells as the line `beside` it, and so belongs to the same board.
pub(super) fn has_as_many_cells(text: &str, beside: &str) -> bool {
    let (text, beside) = (text.trim(), beside.trim());
    let [length, other] = [text, beside].map(|line| line.chars().count());
    let [words, other_words] = [text, beside].map(|line| cells::words(line).count());
    let is_one_word = words == 1 && text.chars().all(char::is_alphabetic) && is_word(text);
    // A long row may have gained or lost a symbol as well.
    let is_wall = |symbol: char| symbol.is_ascii_punctuation() && beside.starts_with(symbol);
    let is_framed = text.starts_with(is_wall) && text.ends_with(is_wall);
    let is_as_long =
        length.abs_diff(other) <= usize::from(length > 10 && (words == 1 || is_framed));
    let spaced_cells = cells::words(text).take_while(|word| word.chars().count() <= 2).count();
    is_as_long && !(is_one_word && other_words > 1)
        || other_words > 1 && spaced_cells == other_words && cells::count(beside) == other_words
}

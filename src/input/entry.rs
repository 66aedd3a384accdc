//! An opened record: the board's text, apart from the fields round it.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::error::offset_in;
use super::record::Form;
use super::table::{self, ANSWER_NAMES, Header, LABEL_NAMES, SHORTEST_BOARD};
use super::{Record, RecordError, Syntax};

/// The `puzzle` fields that mark a JSON record as this program's own.
const OWN_PUZZLES: &[&str] = &["puzzle8", "sudoku", "maze", "match"];

/// What lies round the board.
enum Wrapping<'a> {
    Nothing,
    /// Unnamed fields on the same line.
    Beside {
        before: &'a str,
        after: &'a str,
    },
    Row(&'a Header),
    Object {
        members: Box<Map<String, Value>>,
        board: &'static str,
        is_own: bool,
    },
}

/// One puzzle's text, with its label and other fields.
pub struct Entry<'a> {
    record: Record<'a>,
    text: Cow<'a, str>,
    wrapping: Wrapping<'a>,
}

impl<'a> Record<'a> {
    /// Finds the board in the record.
    #[inline(always)]
    pub fn open<S: Syntax>(self) -> Result<Entry<'a>, RecordError> {
        let text = self.text();
        let is_bare =
            self.form() == Form::Line && !text.starts_with('[') && S::board_within(text).is_none();
        if is_bare {
            Ok(Entry { record: self, text: text.into(), wrapping: Wrapping::Nothing })
        } else {
            self.unwrap::<S>()
        }
    }

    fn unwrap<S: Syntax>(self) -> Result<Entry<'a>, RecordError> {
        let text = self.text();
        let (text, wrapping) = match (self.form(), &self.chunk.header) {
            (Form::TooLong, _) => return Err(RecordError::TooLong(S::MOST_BYTES)),
            (Form::Unclosed, _) => return Err(RecordError::Unclosed),
            (Form::TableRow, Some(header)) => {
                let board = table::fields(text, header.delimiter).nth(header.board);
                let board = board
                    .ok_or_else(|| RecordError::MissingField(header.names[header.board].clone()))?;
                (table::unquoted(board), Wrapping::Row(header))
            }
            _ if text.trim_start().starts_with('{') && text.contains(':') => {
                open_object::<S>(text)?
            }
            _ if let Some(rows) = listed_rows(text) => (rows.into(), Wrapping::Nothing),
            (Form::Line, _) if let Some(board) = S::board_within(text) => {
                let (before, after) = (&text[..board.start], &text[board.end..]);
                (text[board].into(), Wrapping::Beside { before, after })
            }
            _ => (text.into(), Wrapping::Nothing),
        };
        Ok(Entry { record: self, text, wrapping })
    }
}

fn open_object<'a, S: Syntax>(text: &str) -> Result<(Cow<'a, str>, Wrapping<'a>), RecordError> {
    let members: Box<Map<String, Value>> = serde_json::from_str(text)?;
    let puzzle =
        members.get("puzzle").and_then(Value::as_str).filter(|name| OWN_PUZZLES.contains(name));
    if let Some(found) = puzzle.filter(|&name| name != S::PUZZLE) {
        return Err(RecordError::OtherPuzzle { found: found.to_owned(), expected: S::PUZZLE });
    }
    let is_own = puzzle.is_some();
    let names =
        table::board_names::<S>().take(if is_own { S::BOARD_FIELDS.len() } else { usize::MAX });
    let mut boards = names.filter_map(|name| Some((name, text_of(member(&members, name)?)?)));
    let first =
        boards.next().ok_or_else(|| RecordError::MissingField(S::BOARD_FIELDS[0].into()))?;
    let is_serial_number = first.0 == "puzzle" && first.1.len() < SHORTEST_BOARD;
    let (board, text) = is_serial_number.then(|| boards.next()).flatten().unwrap_or(first);
    Ok((text.into(), Wrapping::Object { members, board, is_own }))
}

fn member<'m>(members: &'m Map<String, Value>, name: &str) -> Option<&'m Value> {
    members.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

/// A JSON value as a parser expects it: a list of equally long strings becomes lines.
fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        _ => Some(as_lines(value).unwrap_or_else(|| value.to_string())),
    }
}

fn as_lines(list: &Value) -> Option<String> {
    let rows: Vec<&str> = list.as_array()?.iter().map(Value::as_str).collect::<Option<_>>()?;
    rows.iter().all(|row| row.len() > 1).then(|| rows.join("\n")).filter(|_| !rows.is_empty())
}

/// The lines of a board written as a JSON list of strings.
fn listed_rows(text: &str) -> Option<String> {
    text.trim_start().strip_prefix('[')?.trim_start().strip_prefix('"')?;
    as_lines(&serde_json::from_str(text).ok()?)
}

impl<'a> Entry<'a> {
    /// The text of the board.
    #[inline(always)]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The content of a file that began with the syntax's [`MAGIC`](Syntax::MAGIC).
    pub fn binary(&self) -> Option<&'a [u8]> {
        (self.record.form() == Form::Binary).then_some(&self.record.chunk.binary)
    }

    /// Where a byte of the board's text lies in the record, as nearly as escapes allow.
    pub fn offset_in_record(&self, offset: usize) -> usize {
        offset_in(self.record.text(), &self.text).map_or(0, |start| start + offset)
    }

    /// A member of a JSON record, such as `width`.
    #[inline]
    pub fn member(&self, name: &str) -> Option<&Value> {
        match &self.wrapping {
            Wrapping::Object { members, .. } => member(members, name),
            _ => None,
        }
    }

    /// The puzzle's title or id.
    #[inline]
    pub fn label(&self) -> Option<Cow<'a, str>> {
        let label = match self.wrapping {
            Wrapping::Nothing => None,
            Wrapping::Beside { before, .. } => {
                words(before).next().filter(|word| word.len() != self.text.len()).map(Cow::from)
            }
            _ => LABEL_NAMES
                .iter()
                .find_map(|name| self.field(name).filter(|label| !label.is_empty())),
        };
        label.or_else(|| Some(self.record.title()).filter(|title| !title.is_empty()).map(Cow::from))
    }

    /// The answer that the record gives for its own puzzle.
    pub fn answer(&self) -> Option<Cow<'a, str>> {
        match self.wrapping {
            Wrapping::Nothing => None,
            Wrapping::Beside { before, after } => words(after)
                .chain(words(before))
                .find(|word| word.len() == self.text.len())
                .map(Cow::from),
            _ => ANSWER_NAMES.iter().find_map(|name| self.field(name)),
        }
    }

    /// The record's fields other than its board and label. Unnamed ones are numbered.
    #[inline]
    pub fn meta(&self) -> Option<Map<String, Value>> {
        if matches!(self.wrapping, Wrapping::Nothing) {
            None
        } else {
            Some(self.other_fields()).filter(|meta| !meta.is_empty())
        }
    }

    fn other_fields(&self) -> Map<String, Value> {
        let label =
            LABEL_NAMES.iter().find(|name| self.field(name).is_some_and(|label| !label.is_empty()));
        let is_label = |name: &str| label.is_some_and(|label| name.eq_ignore_ascii_case(label));
        let numbered = |column: usize| format!("field{}", column + 1);
        match &self.wrapping {
            Wrapping::Nothing => Map::new(),
            Wrapping::Beside { before, after } => {
                let labels = usize::from(
                    words(before).next().is_some_and(|word| word.len() != self.text.len()),
                );
                let leading = words(before).enumerate().skip(labels);
                let trailing = (words(before).count() + 1..).zip(words(after));
                leading
                    .chain(trailing)
                    .map(|(column, word)| (numbered(column), word.into()))
                    .collect()
            }
            Wrapping::Row(header) => {
                let mut meta = Map::new();
                for (column, field) in
                    table::fields(self.record.text(), header.delimiter).enumerate()
                {
                    let name = header
                        .names
                        .get(column)
                        .filter(|name| !name.is_empty() && !meta.contains_key(*name));
                    let value = table::unquoted(field);
                    if column != header.board
                        && name.map_or(!value.is_empty(), |name| !is_label(name))
                    {
                        meta.insert(
                            name.cloned().unwrap_or_else(|| numbered(column)),
                            value.into(),
                        );
                    }
                }
                meta
            }
            Wrapping::Object { members, is_own: true, .. } => {
                members.get("meta").and_then(Value::as_object).cloned().unwrap_or_default()
            }
            Wrapping::Object { members, board, .. } => {
                let others = members
                    .iter()
                    .filter(|(name, _)| !name.eq_ignore_ascii_case(board) && !is_label(name));
                others.map(|(name, value)| (name.clone(), value.clone())).collect()
            }
        }
    }

    fn field(&self, name: &str) -> Option<Cow<'a, str>> {
        match self.wrapping {
            Wrapping::Row(header) => table::fields(self.record.text(), header.delimiter)
                .nth(header.column(name)?)
                .map(table::unquoted),
            _ => text_of(self.member(name)?).map(Cow::from),
        }
    }
}

/// The unnamed fields beside a board.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;:|#\"".contains(c)).filter(|word| !word.is_empty())
}

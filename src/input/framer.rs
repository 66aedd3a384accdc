//! Lines to records: where a board, a table's row or a JSON value begins and ends.

use std::sync::Arc;

use super::error::offset_in;
use super::record::Form;
use super::table::{self, Header, is_named};
use super::titles::{Titles, same_length};
use super::{Chunk, Line, Syntax, brackets, cells, sheet};
use crate::memory::try_grow;

/// What the lines gathered so far are waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Open {
    Nothing,
    /// More rows, though one that `may_stand` is a puzzle as it is.
    Rows {
        may_stand: bool,
    },
    /// A row that is not empty, after some that are.
    EmptyRows,
    /// This many closing brackets.
    Brackets(isize),
    /// The end of a quoted field.
    Quotes,
}

pub(super) struct Framer<S> {
    syntax: S,
    open: Open,
    body: String,
    body_line: u64,
    /// Why the open record is not being kept.
    refusal: Option<Form>,
    /// Whether the open board's first row could not stand alone.
    is_fragment: bool,
    rows: usize,
    /// The number of the open board's last row, and where it starts in `body`.
    last_row: (u64, usize),
    titles: Titles,
    pub(super) header: Option<Arc<Header>>,
}

impl<S: Syntax> Framer<S> {
    pub(super) fn new(syntax: S) -> Self {
        Self {
            syntax,
            open: Open::Nothing,
            body: String::new(),
            body_line: 0,
            refusal: None,
            is_fragment: false,
            rows: 0,
            last_row: (0, 0),
            titles: Titles::default(),
            header: None,
        }
    }

    /// Takes the next line, and adds to `chunk` the records that it completes.
    #[inline(always)]
    pub(super) fn feed(&mut self, line: &str, number: u64, chunk: &mut Chunk) {
        let is_plain = |byte: Option<&u8>| byte.is_some_and(|&byte| IS_PLAIN[usize::from(byte)]);
        let bytes = line.as_bytes();
        let between_puzzles =
            self.open == Open::Nothing && self.titles.last().is_none() && self.header.is_none();
        if between_puzzles && is_plain(bytes.first()) && is_plain(bytes.last()) {
            match self.syntax.classify(line, 0) {
                Line::Whole => chunk.push("", line, number, Form::Line),
                kind => self.take_classified(kind, line, number, chunk),
            }
        } else {
            self.feed_any(
                line.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}'),
                number,
                chunk,
            );
        }
    }

    fn feed_any(&mut self, line: &str, number: u64, chunk: &mut Chunk) {
        match self.open {
            Open::Brackets(depth) if brackets::continues(&self.body, line) => {
                return self.extend_value(line, number, depth, chunk);
            }
            Open::Quotes if !self.is_record_itself(line) => {
                return self.extend_table_row(line, number, chunk);
            }
            Open::Brackets(_) | Open::Quotes => self.close(chunk),
            Open::Nothing | Open::Rows { .. } | Open::EmptyRows => {}
        }
        if line.starts_with("```") {
            // A Markdown fence, copied along with the puzzles.
            return self.close(chunk);
        }
        if self.header.is_none() && !line.trim().is_empty() {
            self.header = self
                .titles
                .last()
                .and_then(|title| Header::recognise(&title.text, line, &self.syntax))
                .map(Arc::new);
            if self.header.is_some() {
                self.titles.clear();
            }
        }
        if S::is_comment(line) {
            return self.take_classified(Line::Ignored, line, number, chunk);
        }
        if self.header.is_some() && !is_json_object(line) {
            return self.take_table_row(line, number, chunk);
        }
        if let Some(value) = brackets::value_in(line).filter(|value| brackets::holds_data(value)) {
            let is_record = value.starts_with('{')
                || brackets::depth_change(value) > 0
                || brackets::listed_puzzles(value, &self.syntax).is_some();
            if is_record {
                self.close(chunk);
                return self.extend_value(line, number, 0, chunk);
            }
        }
        let kind = self.syntax.classify(line, self.rows);
        self.take_classified(kind, line, number, chunk);
    }

    fn take_classified(&mut self, kind: Line, line: &str, number: u64, chunk: &mut Chunk) {
        let would_vanish = matches!(kind, Line::Title { .. } | Line::Ignored | Line::Blank);
        if would_vanish && self.open == Open::Nothing && sheet::is_lost_puzzle(line) {
            return self.add_whole(line, number, Form::Lost, chunk);
        }
        match kind {
            Line::Ignored if self.open == Open::Nothing => {}
            Line::Ignored => self.append(line, number),
            Line::Blank => self.close(chunk),
            Line::Title { .. } if self.matches_row_above(line, number) => {
                self.add_row(line, number, false)
            }
            Line::Title { .. } if brackets::is_long_list(line) => {
                self.add_whole(line, number, Form::Line, chunk)
            }
            Line::Title { mostly_cells } => {
                self.close(chunk);
                if !self.titles.accepts(line, number, mostly_cells) {
                    self.add_row(line, number, false);
                }
            }
            Line::Whole => self.add_whole(line, number, Form::Line, chunk),
            Line::FirstRow | Line::WholeOrFirstRow => {
                self.close(chunk);
                self.add_row(line, number, kind == Line::WholeOrFirstRow);
            }
            Line::Row => self.add_row(line, number, false),
            Line::EmptyRow if matches!(self.open, Open::Rows { .. }) => {
                self.add_row(line, number, false)
            }
            Line::EmptyRow => {
                self.append(line, number);
                (self.open, self.rows) = (Open::EmptyRows, self.rows + 1);
            }
            Line::LastRow => {
                self.add_row(line, number, false);
                self.close(chunk);
            }
        }
    }

    fn matches_row_above(&self, line: &str, number: u64) -> bool {
        let (row_number, start) = self.last_row;
        self.open == Open::Rows { may_stand: false }
            && row_number + 1 == number
            && same_length(&self.body[start..], line)
    }

    fn add_whole(&mut self, line: &str, number: u64, form: Form, chunk: &mut Chunk) {
        self.close(chunk);
        chunk.push(self.titles.title(), line, number, form);
        self.titles.clear();
    }

    fn add_row(&mut self, line: &str, number: u64, may_stand: bool) {
        for bad_row in self.titles.bad_rows_above(line, number) {
            self.add_row(&bad_row.text, bad_row.number, false);
        }
        self.append(line, number);
        self.last_row = (number, self.body.len().saturating_sub(line.len()));
        self.rows += 1;
        self.is_fragment = self.syntax.expects_whole_lines();
        self.open = Open::Rows { may_stand: may_stand && self.rows == 1 };
    }

    fn append(&mut self, line: &str, number: u64) {
        let is_first = self.open == Open::Nothing;
        if is_first {
            self.body_line = number;
        }
        let is_too_long = self.body.len() + line.len() > S::MOST_BYTES;
        if is_too_long || !try_grow(&mut self.body, line.len() + 1) {
            self.refusal = Some(if is_too_long { Form::TooLong } else { Form::NoMemory });
            self.body.clear();
        }
        if !is_first {
            self.body.push('\n');
        }
        self.body.push_str(line);
    }

    fn extend_value(&mut self, line: &str, number: u64, depth: isize, chunk: &mut Chunk) {
        self.append(line, number);
        let depth = depth + brackets::depth_change(line);
        self.open = Open::Brackets(depth);
        if depth > 0 {
            return;
        }
        let Some(puzzles) = brackets::listed_puzzles(self.body.trim(), &self.syntax) else {
            return self.close(chunk);
        };
        let (mut line, mut counted) = (self.body_line, 0);
        for puzzle in puzzles {
            let start = offset_in(&self.body, puzzle).unwrap_or(counted);
            line += self.body[std::mem::replace(&mut counted, start)..start].matches('\n').count()
                as u64;
            chunk.push("", puzzle.trim_matches('"'), line, Form::Rows);
        }
        self.reset();
    }

    fn take_table_row(&mut self, line: &str, number: u64, chunk: &mut Chunk) {
        let Some(header) = &self.header else { return };
        let delimiter = char::from(header.delimiter);
        if line == header.line || header.is_empty_row(line) {
            return;
        }
        if table::ends_in_quotes(line, header.delimiter) {
            self.append(line, number);
            self.open = Open::Quotes;
        } else {
            let is_bare = !line.contains(delimiter) && self.syntax.is_whole(line);
            chunk.push("", line, number, if is_bare { Form::Line } else { Form::TableRow });
        }
    }

    /// If so, the row before it lacks a quotation mark, and must not swallow the rest of the file.
    fn is_record_itself(&self, line: &str) -> bool {
        is_json_object(line)
            || self.header.as_ref().is_some_and(|header| {
                let fields: Vec<_> = table::fields(line, header.delimiter).collect();
                fields.len() == header.names.len()
                    && self.syntax.is_whole(&table::unquoted(fields[header.board]))
            })
    }

    fn extend_table_row(&mut self, line: &str, number: u64, chunk: &mut Chunk) {
        self.append(line, number);
        let delimiter = self.header.as_ref().map_or(b',', |header| header.delimiter);
        if line.contains('"') && !table::ends_in_quotes(&self.body, delimiter) {
            self.emit(Form::TableRow, chunk);
        }
    }

    /// Takes the place of a line that was too long to read.
    pub(super) fn feed_too_long(&mut self, number: u64, chunk: &mut Chunk) {
        self.append("", number);
        self.refusal = Some(Form::TooLong);
        self.emit(Form::TooLong, chunk);
    }

    /// The input has paused: a script may be waiting for the answer to its line.
    pub(super) fn pause(&mut self, chunk: &mut Chunk) {
        if self.open == (Open::Rows { may_stand: true }) {
            self.close(chunk);
        }
    }

    /// The file has ended without a puzzle. A last title that is mostly cells was meant as one.
    pub(super) fn reconsider_title(&mut self, chunk: &mut Chunk) {
        let is_header = |line| {
            cells::words(line)
                .any(|word| table::board_names::<S>().any(|name| is_named(word, name)))
        };
        if let Some(title) = self.titles.last().filter(|it| it.mostly_cells && !is_header(&it.text))
        {
            chunk.push("", &title.text, title.number, Form::Line);
        }
    }

    /// Ends the open record, if there is one.
    pub(super) fn close(&mut self, chunk: &mut Chunk) {
        match self.open {
            Open::Nothing => {}
            Open::EmptyRows => {
                self.body.clear();
                (self.open, self.rows, self.refusal) = (Open::Nothing, 0, None);
            }
            Open::Rows { .. }
                if self.rows == 1 && self.last_row.1 == 0 && !self.body.contains('\n') =>
            {
                self.emit(if self.is_fragment { Form::Fragment } else { Form::Line }, chunk)
            }
            Open::Rows { .. } | Open::Brackets(..=0) => self.emit(Form::Rows, chunk),
            Open::Brackets(_) | Open::Quotes => self.emit(Form::Unclosed, chunk),
        }
    }

    fn emit(&mut self, form: Form, chunk: &mut Chunk) {
        if let Some(refusal) = self.refusal {
            chunk.push(self.titles.title(), "", self.body_line, refusal);
        } else {
            chunk.push_taken(self.titles.title(), &mut self.body, self.body_line, form);
        }
        self.reset();
    }

    fn reset(&mut self) {
        self.body.clear();
        self.titles.clear();
        (self.open, self.rows, self.refusal) = (Open::Nothing, 0, None);
    }
}

/// The bytes that, at both ends of a line, rule out comments, brackets and stray marks.
const IS_PLAIN: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte: u8 = 0;
    while byte < 128 {
        table[byte as usize] =
            byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'-' | b'*');
        byte += 1;
    }
    table
};

fn is_json_object(line: &str) -> bool {
    line.starts_with("{\"")
}

//! Records, and the chunks that carry them to a thread.

use std::ops::Range;
use std::sync::Arc;

use super::table::Header;
use super::{FileError, Position};

/// How a record wraps its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Line,
    Rows,
    TableRow,
    Binary,
    Unclosed,
    Fragment,
    Lost,
    TooLong,
    NoMemory,
}

/// A record's place in its chunk's text: the title, and then the body.
#[derive(Clone, Debug)]
struct Span {
    title_bytes: u32,
    body: Range<usize>,
    line: u64,
    form: Form,
}

/// Consecutive records of one file.
#[derive(Debug, Default)]
pub struct Chunk {
    /// The name of the file.
    pub file: Arc<str>,
    /// What ended the file early, after these records.
    pub failure: Option<FileError>,
    pub(super) first_index: u64,
    pub(super) header: Option<Arc<Header>>,
    pub(super) binary: Vec<u8>,
    text: String,
    spans: Vec<Span>,
}

impl Chunk {
    /// The records, in order.
    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        self.spans.iter().enumerate().map(|(position, span)| Record {
            index: self.first_index + position as u64,
            chunk: self,
            span,
        })
    }

    pub(super) fn len(&self) -> usize {
        self.spans.len()
    }

    pub(super) fn text_bytes(&self) -> usize {
        self.text.len()
    }

    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
        self.binary = Vec::new();
        self.failure = None;
    }

    #[inline(always)]
    pub(super) fn push(&mut self, title: &str, body: &str, line: u64, form: Form) {
        if !title.is_empty() {
            self.text.push_str(title);
        }
        let start = self.text.len();
        self.text.push_str(body);
        self.spans.push(Span {
            title_bytes: title.len() as u32,
            body: start..self.text.len(),
            line,
            form,
        });
    }

    /// Becomes a `part` of the records of `other`. Its failure goes with the last of them.
    pub(super) fn refill_from(&mut self, other: &mut Self, part: Range<usize>) {
        self.clear();
        self.file = other.file.clone();
        self.header = other.header.clone();
        self.first_index = other.first_index + part.start as u64;
        if part.end == other.len() {
            self.failure = other.failure.take();
        }
        for span in &other.spans[part] {
            let title = &other.text[span.body.start - span.title_bytes as usize..span.body.start];
            self.push(title, &other.text[span.body.clone()], span.line, span.form);
        }
    }

    /// Like `push`, but empties `body`, and takes over a large one instead of copying it.
    pub(super) fn push_taken(&mut self, title: &str, body: &mut String, line: u64, form: Form) {
        if self.text.is_empty() && body.len() > self.text.capacity() {
            self.text = std::mem::take(body);
            self.text.insert_str(0, title);
            self.spans.push(Span {
                title_bytes: title.len() as u32,
                body: title.len()..self.text.len(),
                line,
                form,
            });
        } else {
            self.push(title, body, line, form);
            body.clear();
        }
    }
}

/// The text of one puzzle, and where it came from.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    /// The puzzle's number in the run, from 1.
    pub index: u64,
    pub(super) chunk: &'a Chunk,
    span: &'a Span,
}

impl<'a> Record<'a> {
    /// The name of its file.
    pub fn file(&self) -> &'a str {
        &self.chunk.file
    }

    /// The line on which its board starts.
    pub fn line(&self) -> u64 {
        self.span.line
    }

    /// The position of a byte of the record, and the line that holds it.
    pub fn locate(&self, offset: usize) -> (Position, &'a str) {
        let text = self.text();
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = self.line() + before.matches('\n').count() as u64;
        let column = before[line_start..].chars().count() + 1;
        (Position { line, column }, text[line_start..].lines().next().unwrap_or(""))
    }

    #[inline(always)]
    pub(super) fn text(&self) -> &'a str {
        &self.chunk.text[self.span.body.clone()]
    }

    /// The title above it.
    #[inline]
    pub fn title(&self) -> Option<&'a str> {
        let (end, bytes) = (self.span.body.start, self.span.title_bytes as usize);
        (bytes > 0).then(|| &self.chunk.text[end - bytes..end])
    }

    pub(super) fn form(&self) -> Form {
        self.span.form
    }
}

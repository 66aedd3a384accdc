//! Reads sources one after another, a chunk of records at a time.

use std::sync::Arc;

use super::framer::Framer;
use super::lines::{Lines, Next, Opened};
use super::record::Form;
use super::{Chunk, FileError, Source, Syntax};

/// A chunk ends once it holds this much text, so that memory does not grow with the file.
const CHUNK_BYTES: usize = 1 << 20;

struct OpenFile<S> {
    lines: Box<Lines>,
    framer: Framer<S>,
}

/// A stream of records.
///
/// ```
/// use solver::input::{Chunk, Reader, Source};
/// use solver::tiles::TileSyntax;
///
/// let text = "Exercise 2\n1 2 3\n4 0 6\n7 5 8\n";
/// let mut reader = Reader::new(vec![Source::Text(text.into())], TileSyntax::default());
/// let mut chunk = Chunk::default();
/// while reader.read(&mut chunk, 1000) {
///     for record in chunk.records() {
///         let entry = record.open::<TileSyntax>()?;
///         assert_eq!(entry.label().as_deref(), Some("Exercise 2"));
///         assert_eq!(entry.text(), "1 2 3\n4 0 6\n7 5 8");
///     }
/// }
/// # Ok::<(), solver::input::RecordError>(())
/// ```
pub struct Reader<S> {
    syntax: S,
    sources: std::vec::IntoIter<Source>,
    file: Option<OpenFile<S>>,
    name: Arc<str>,
    records_before_file: u64,
    records: u64,
    /// Records that were read too early, and how many of them have been given since.
    surplus: Chunk,
    surplus_given: usize,
}

impl<S: Syntax> Reader<S> {
    /// A reader of `sources`, in order.
    pub fn new(sources: Vec<Source>, syntax: S) -> Self {
        Self {
            syntax,
            sources: sources.into_iter(),
            file: None,
            name: "".into(),
            records_before_file: 0,
            records: 0,
            surplus: Chunk::default(),
            surplus_given: 0,
        }
    }

    /// Refills `chunk` with about `wanted` records, or with fewer rather than wait for input.
    /// Returns false when every source has ended.
    pub fn read(&mut self, chunk: &mut Chunk, wanted: usize) -> bool {
        chunk.clear();
        chunk.first_index = self.records + 1;
        while chunk.len() == 0 && chunk.failure.is_none() {
            let outcome = if self.file.is_some() {
                self.frame(chunk, wanted)
            } else {
                let Some(source) = self.sources.next() else { return false };
                self.open(source, chunk)
            };
            self.records += chunk.len() as u64;
            chunk.failure = outcome.err();
            if chunk.failure.is_some() {
                self.file = None;
            } else if self.file.is_none() && self.records == self.records_before_file {
                chunk.failure = Some(FileError::NoPuzzle);
            }
        }
        chunk.file = self.name.clone();
        true
    }

    /// Like [`read`](Self::read), but never gives more than `most` records, even where one line
    /// completes several. It keeps the others for its own next call.
    pub fn read_at_most(&mut self, chunk: &mut Chunk, most: usize) -> bool {
        if self.surplus_given == self.surplus.len() {
            let has_read = self.read(chunk, most);
            if chunk.len() <= most {
                return has_read;
            }
            std::mem::swap(chunk, &mut self.surplus);
            self.surplus_given = 0;
        }
        let end = self.surplus.len().min(self.surplus_given + most);
        chunk.refill_from(&mut self.surplus, self.surplus_given..end);
        self.surplus_given = end;
        true
    }

    /// Whether more input is known to follow, so that another thread would have work.
    pub fn has_more(&self) -> bool {
        self.sources.len() > 0 || self.file.as_ref().is_some_and(|file| file.lines.has_text())
    }

    fn open(&mut self, source: Source, chunk: &mut Chunk) -> Result<(), FileError> {
        self.name = source.name().into();
        self.records_before_file = self.records;
        match Lines::open(source, S::MAGIC, S::MOST_BYTES)? {
            Opened::Binary(bytes) => {
                chunk.push(
                    "",
                    "",
                    1,
                    if bytes.len() > S::MOST_BYTES { Form::TooLong } else { Form::Binary },
                );
                chunk.binary = bytes;
            }
            Opened::Text(lines) => {
                let mut syntax = self.syntax.clone();
                syntax.preview(&lines.text);
                self.file = Some(OpenFile { lines, framer: Framer::new(syntax) });
            }
        }
        Ok(())
    }

    fn frame(&mut self, chunk: &mut Chunk, wanted: usize) -> Result<(), FileError> {
        let Some(OpenFile { lines, framer }) = &mut self.file else { return Ok(()) };
        let (mut outcome, mut ended) = (Ok(()), false);
        while chunk.len() < wanted && chunk.text_bytes() < CHUNK_BYTES && outcome.is_ok() && !ended
        {
            match lines.next() {
                Next::Line(line) => framer.feed(&lines.text[line], lines.number, chunk),
                Next::TooLong => framer.feed_too_long(lines.number, chunk),
                Next::Starved if lines.is_ready() => outcome = lines.fill(),
                Next::Starved => {
                    if !lines.has_text() {
                        framer.pause(chunk);
                    }
                    if chunk.len() > 0 {
                        break;
                    }
                    outcome = lines.fill();
                }
                Next::End => {
                    framer.close(chunk);
                    if chunk.len() == 0 && self.records == self.records_before_file {
                        framer.reconsider_title(chunk);
                    }
                    ended = true;
                }
            }
        }
        chunk.header = framer.header.clone();
        if ended {
            self.file = None;
        }
        outcome
    }
}

//! Reads sources one after another, a chunk of records at a time.

use std::io::Read;
use std::sync::Arc;

use super::cutter::Cutter;
use super::lines::{LARGE_BYTES, Lines, Stop};
use super::record::Form;
use super::stream::Stream;
use super::{AnswerSyntax, Chunk, Encoding, FileError, Layout, Share, Source, Syntax};
use crate::memory::has_room_for;

/// The bytes that show whether a file is a picture.
const HEAD_BYTES: usize = 10;

/// No more records than this are cut at once, unless one line lists them.
const MOST_PER_CHUNK: u64 = 1 << 16;

/// What the user has said about the input. The rest is read from each file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// How the puzzles are separated.
    pub layout: Option<Layout>,
    /// The encoding of files that have no byte order mark, if it is not UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// The records that are wanted. They keep their index in the whole input.
    pub share: Share,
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
///         let entry = record.open()?;
///         assert_eq!(entry.label().as_deref(), Some("Exercise 2"));
///         assert_eq!(entry.text(), "1 2 3\n4 0 6\n7 5 8");
///     }
/// }
/// # Ok::<(), solver::input::RecordError>(())
/// ```
pub struct Reader {
    syntax: Arc<dyn Syntax>,
    options: Options,
    reads_answers: bool,
    sources: std::vec::IntoIter<Source>,
    file: Option<Box<Cutter>>,
    name: Arc<str>,
    records_before_file: u64,
    records: u64,
    /// Records that were read too early, and how many of them have been given since.
    surplus: Chunk,
    surplus_given: usize,
}

impl Reader {
    /// A reader of the puzzles in `sources`, in order.
    pub fn new(sources: Vec<Source>, syntax: impl Syntax) -> Self {
        Self {
            syntax: Arc::new(syntax),
            options: Options::default(),
            reads_answers: false,
            sources: sources.into_iter(),
            file: None,
            name: "".into(),
            records_before_file: 0,
            records: 0,
            surplus: Chunk::default(),
            surplus_given: 0,
        }
    }

    /// A reader of answers. Unless they are grids, each line is one, even an empty or senseless
    /// one, so that no answer is shifted.
    pub fn of_answers(source: Source, syntax: AnswerSyntax<impl Syntax>) -> Self {
        Self { reads_answers: true, ..Self::new(vec![source], syntax) }
    }

    /// The same reader, with what the user has said.
    pub fn with(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Refills `chunk` with about `wanted` records, or with fewer rather than wait for input.
    /// Returns false when every source has ended.
    pub fn read(&mut self, chunk: &mut Chunk, wanted: usize) -> bool {
        chunk.clear();
        let share = self.options.share;
        while chunk.len() == 0 && chunk.failure.is_none() {
            chunk.clear();
            let unwanted = share.first_from(self.records + 1) - (self.records + 1);
            let wanted = (wanted.max(1) as u64 - 1)
                .saturating_mul(share.count.get())
                .saturating_add(unwanted + 1);
            let wanted = wanted.min(MOST_PER_CHUNK) as usize;
            let outcome = if self.file.is_some() {
                self.cut(chunk, wanted)
            } else {
                let Some(source) = self.sources.next() else { return false };
                self.open(source, chunk)
            };
            let first_index = self.records + 1;
            self.records += chunk.len() as u64;
            chunk.keep_share(first_index, share);
            chunk.failure = outcome.err();
            if chunk.failure.is_some() {
                self.file = None;
            } else if self.file.is_none() && self.records == self.records_before_file {
                chunk.failure = Some(FileError::NoPuzzle);
            }
        }
        (chunk.file, chunk.syntax) = (self.name.clone(), Some(self.syntax.clone()));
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
        self.sources.len() > 0
            || self.file.as_ref().is_some_and(|file| !file.lines.rest().is_empty())
    }

    fn open(&mut self, source: Source, chunk: &mut Chunk) -> Result<(), FileError> {
        (self.name, self.records_before_file) = (source.name().into(), self.records);
        if matches!(source, Source::Flags(_)) {
            chunk.push("", "", 1, Form::Bare);
            return Ok(());
        }
        let mut stream = source.open(self.options.encoding).map_err(|error| {
            if self.syntax.parses(&self.name) { FileError::IsBoard } else { error.into() }
        })?;
        // A script may wait for the answer to a shorter line.
        let (mut head, mut length) = ([0; HEAD_BYTES], 0);
        while length < HEAD_BYTES && !head.contains(&b'\n') && !head.contains(&b'\r') {
            match stream.bytes.read_some(&mut head[length..])? {
                0 => break,
                count => length += count,
            }
        }
        if self.syntax.is_binary(&head[..length]) {
            return self.read_binary(stream, &head[..length], chunk);
        }
        let lines = Lines::new(stream, &head[..length], self.syntax.most_bytes());
        let (syntax, layout) = (self.syntax.clone(), self.options.layout);
        self.file = Some(Box::new(Cutter::new(lines, syntax, layout, self.reads_answers)));
        Ok(())
    }

    fn read_binary(
        &self,
        mut stream: Stream,
        head: &[u8],
        chunk: &mut Chunk,
    ) -> Result<(), FileError> {
        let mut bytes = head.to_vec();
        let form = loop {
            let more = bytes.len().max(LARGE_BYTES);
            if bytes.len() > self.syntax.most_bytes() {
                break Form::TooLong;
            } else if !has_room_for(more) || bytes.try_reserve_exact(more).is_err() {
                break Form::NoMemory;
            } else if stream.bytes.by_ref().take(more as u64).read_to_end(&mut bytes)? < more {
                break Form::Binary;
            }
        };
        chunk.push("", "", 1, form);
        chunk.binary = bytes;
        Ok(())
    }

    fn cut(&mut self, chunk: &mut Chunk, wanted: usize) -> Result<(), FileError> {
        while let Some(file) = &mut self.file {
            file.cut_bare_lines(chunk, wanted);
            if chunk.len() >= wanted || chunk.text_bytes() >= LARGE_BYTES {
                break;
            }
            file.lines.may_wait = chunk.len() == 0;
            match file.cut(chunk) {
                Ok(true) => {}
                Ok(false) => self.file = None,
                Err(Stop::Starved) => break,
                Err(Stop::Failed(failure)) => return Err(failure),
            }
        }
        Ok(())
    }
}

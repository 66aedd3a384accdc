//! Bytes to lines of text, without ever waiting for more input than a line needs.

use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read};
use std::ops::Range;
use std::path::PathBuf;

use encoding_rs::{Decoder, UTF_8};

use super::FileError;
use crate::memory::try_grow;

const BLOCK_BYTES: usize = 64 << 10;

/// Where input comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A file or a named pipe.
    File(PathBuf),
    /// Standard input.
    Stdin,
    /// Text given directly.
    Text(String),
}

impl Source {
    /// The name used in reports.
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "<stdin>".into(),
            Self::Text(_) => "<inline>".into(),
        }
    }
}

/// A stream that can tell whether a read would return at once.
trait Stream: Read + Send {
    fn is_ready(&self) -> bool;
}

impl Stream for Cursor<String> {
    fn is_ready(&self) -> bool {
        true
    }
}

#[cfg(unix)]
fn has_input(stream: &impl std::os::fd::AsFd) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    poll(&mut [PollFd::new(stream, PollFlags::IN)], Some(&Timespec::default()))
        .is_ok_and(|ready| ready > 0)
}

#[cfg(not(unix))]
fn has_input<T>(_stream: &T) -> bool {
    false
}

impl Stream for File {
    fn is_ready(&self) -> bool {
        has_input(self) || self.metadata().is_ok_and(|metadata| metadata.is_file())
    }
}

impl Stream for io::Stdin {
    fn is_ready(&self) -> bool {
        has_input(self)
    }
}

/// What the beginning of a source turned out to be.
pub(super) enum Opened {
    Text(Box<Lines>),
    Binary(Vec<u8>),
}

/// The next thing in the buffer.
pub(super) enum Next {
    /// A line, without its ending, at this place in [`Lines::text`].
    Line(Range<usize>),
    /// A line past the limit. The rest of it will be skipped.
    TooLong,
    /// No whole line: [`Lines::fill`] must be called.
    Starved,
    End,
}

/// Lines that end in LF, CRLF, CR, or the CR and CRLF that Python's `csv` writes on Windows.
pub(super) struct Lines {
    stream: Box<dyn Stream>,
    decoder: Decoder,
    block: Vec<u8>,
    pub(super) text: String,
    /// The number of the last line returned.
    pub(super) number: u64,
    most_bytes: usize,
    line_start: usize,
    /// No line ends between `line_start` and here.
    scanned: usize,
    after_carriage_return: bool,
    skipping: bool,
    ended: bool,
}

impl Lines {
    pub(super) fn open(
        source: Source,
        magic: Option<&[u8]>,
        most_bytes: usize,
    ) -> Result<Opened, FileError> {
        let mut stream: Box<dyn Stream> = match source {
            Source::File(path) => Box::new(File::open(path)?),
            Source::Stdin => Box::new(io::stdin()),
            Source::Text(text) => Box::new(Cursor::new(text)),
        };
        let mut block = vec![0; BLOCK_BYTES];
        let count = read(&mut stream, &mut block)?;
        if magic.is_some_and(|magic| block[..count].starts_with(magic)) {
            block.truncate(count);
            stream.take(most_bytes as u64).read_to_end(&mut block)?;
            return Ok(Opened::Binary(block));
        }
        let mut lines = Box::new(Self {
            stream,
            decoder: UTF_8.new_decoder(),
            block,
            text: String::new(),
            number: 0,
            most_bytes,
            line_start: 0,
            scanned: 0,
            after_carriage_return: false,
            skipping: false,
            ended: false,
        });
        lines.decode(count)?;
        if is_binary(&lines.text) { Err(FileError::NotText) } else { Ok(Opened::Text(lines)) }
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Next {
        loop {
            let bytes = self.text.as_bytes();
            if self.after_carriage_return && self.line_start < bytes.len() {
                self.line_start += match bytes[self.line_start..] {
                    [b'\n', ..] => 1,
                    [b'\r', b'\n', ..] => 2,
                    [b'\r'] if !self.ended => return Next::Starved,
                    _ => 0,
                };
                self.after_carriage_return = false;
                self.scanned = self.line_start;
            }
            let Some(length) = memchr::memchr2(b'\n', b'\r', &bytes[self.scanned..]) else {
                return self.unfinished();
            };
            let line = self.line_start..self.scanned + length;
            self.after_carriage_return = bytes[line.end] == b'\r';
            (self.line_start, self.scanned) = (line.end + 1, line.end + 1);
            if !std::mem::take(&mut self.skipping) {
                self.number += 1;
                return Next::Line(line);
            }
        }
    }

    /// Deals with text that no line ending follows yet.
    #[cold]
    fn unfinished(&mut self) -> Next {
        self.scanned = self.text.len();
        let line = self.line_start..self.scanned;
        if self.skipping || line.is_empty() {
            self.line_start = line.end;
            return if self.ended { Next::End } else { Next::Starved };
        }
        self.skipping = line.len() > self.most_bytes;
        if !self.skipping && !self.ended {
            return Next::Starved;
        }
        self.line_start = line.end;
        self.number += 1;
        if self.skipping { Next::TooLong } else { Next::Line(line) }
    }

    /// Whether [`fill`](Self::fill) would return at once.
    pub(super) fn is_ready(&self) -> bool {
        self.stream.is_ready()
    }

    /// Whether part of the next line has arrived.
    pub(super) fn has_text(&self) -> bool {
        self.line_start + usize::from(self.after_carriage_return) < self.text.len()
    }

    pub(super) fn fill(&mut self) -> Result<(), FileError> {
        self.text.drain(..self.line_start);
        self.scanned -= std::mem::take(&mut self.line_start);
        self.text.shrink_to(2 * self.text.len() + 8 * BLOCK_BYTES);
        let count = read(&mut self.stream, &mut self.block)?;
        self.decode(count)
    }

    fn decode(&mut self, count: usize) -> Result<(), FileError> {
        self.ended = count == 0;
        let room = self.decoder.max_utf8_buffer_length(count).unwrap_or(usize::MAX);
        if !try_grow(&mut self.text, room) {
            return Err(io::Error::from(ErrorKind::OutOfMemory).into());
        }
        // With that much room, the whole block is always consumed.
        let _ = self.decoder.decode_to_string(&self.block[..count], &mut self.text, self.ended);
        Ok(())
    }
}

fn read(stream: &mut impl Read, block: &mut [u8]) -> io::Result<usize> {
    loop {
        match stream.read(block) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// A stray NUL spoils only its own line. Many, or many bytes that are not UTF-8 too, are no text.
fn is_binary(text: &str) -> bool {
    text.contains('\0')
        && 20 * text.matches(['\0', char::REPLACEMENT_CHARACTER]).count() > text.len()
}

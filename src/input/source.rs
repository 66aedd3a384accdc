//! Where bytes come from.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;

use super::lines::Lines;
use super::{Blocks, Encoding, FileError};

/// Where input comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A file or a named pipe.
    File(PathBuf),
    /// Standard input.
    Stdin,
    /// Text given directly.
    Text(String),
    /// One record with nothing in it, for a puzzle that flags pose on the file of this name.
    Flags(String),
}

impl Source {
    /// The name used in reports.
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "<stdin>".into(),
            Self::Text(_) => "<inline>".into(),
            Self::Flags(name) => name.clone(),
        }
    }

    /// Its text, for a format that is one document. Without an `encoding` it is UTF-8, unless it has a
    /// byte order mark. No more than `most_bytes` are held at once.
    pub fn blocks(
        self,
        encoding: Option<&'static Encoding>,
        most_bytes: usize,
    ) -> Result<Blocks, FileError> {
        Ok(Blocks::new(Lines::new(self.open(encoding)?, &[], most_bytes)))
    }

    pub(super) fn open(self, encoding: Option<&'static Encoding>) -> io::Result<Stream> {
        let (bytes, encoding): (Box<dyn Bytes>, _) = match self {
            Self::File(path) => (Box::new(File::open(path)?), encoding),
            Self::Stdin => (Box::new(io::stdin()), encoding),
            Self::Text(text) => (Box::new(Cursor::new(text)), None),
            Self::Flags(_) => (Box::new(Cursor::new(String::new())), None),
        };
        Ok(Stream { bytes, encoding: encoding.unwrap_or(encoding_rs::UTF_8) })
    }
}

/// An open source.
pub(super) struct Stream {
    pub(super) bytes: Box<dyn Bytes>,
    pub(super) encoding: &'static Encoding,
}

pub(super) trait Bytes: Read + Send {
    /// Whether a read would return at once.
    fn is_ready(&self) -> bool;

    /// Reads what has arrived, and waits only if nothing has.
    fn read_some(&mut self, block: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.read(block) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }
}

impl Bytes for Cursor<String> {
    fn is_ready(&self) -> bool {
        true
    }
}

impl Bytes for File {
    fn is_ready(&self) -> bool {
        has_input(self) || self.metadata().is_ok_and(|metadata| metadata.is_file())
    }
}

impl Bytes for io::Stdin {
    fn is_ready(&self) -> bool {
        has_input(self)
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

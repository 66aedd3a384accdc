//! Where bytes come from.

use std::fs::File;
use std::io::{self, Cursor};
use std::path::PathBuf;

use super::lines::Lines;
use super::stream::{Bytes, Stream};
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

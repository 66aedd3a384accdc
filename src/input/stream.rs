//! An open source of bytes, which can say whether a read would wait.

use std::fs::File;
use std::io::{self, Cursor, Read};

use super::Encoding;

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

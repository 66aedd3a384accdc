//! Files that the user names for output. Each appears whole or not at all, and never in place of
//! an input.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::console::Fatal;
use crate::input::Source;
use crate::report::printable;

/// A file being written. Dropping it leaves whatever was at its path before.
pub(super) struct OutputFile {
    pub(super) path: PathBuf,
    file: File,
    /// Where it lies until it is committed. A pipe or a device is written directly.
    draft: Option<TempPath>,
}

impl OutputFile {
    pub(super) fn create(path: &Path, inputs: &[Source]) -> Result<Self, Fatal> {
        Self::try_create(path, inputs).map_err(|error| cannot_write(path, error))
    }

    fn try_create(path: &Path, inputs: &[Source]) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Self {
                path: path.into(),
                file: File::options().write(true).open(path)?,
                draft: None,
            });
        }
        let path = resolved(path)?;
        if inputs.iter().filter_map(location).any(|input| input == path) {
            return Err(io::Error::other("it is an input"));
        }
        let mut builder = tempfile::Builder::new();
        if let Some(existing) = existing {
            // A rename would replace even a file that may not be written.
            File::options().write(true).open(&path)?;
            builder.permissions(existing.permissions());
        } else {
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        }
        let draft = builder.prefix(".solver-").tempfile_in(path.parent().unwrap_or(&path));
        let (file, draft) = draft.map_err(|error| io::Error::from(error.kind()))?.into_parts();
        Ok(Self { path, file, draft: Some(draft) })
    }

    /// Has `write` add to the file.
    pub(super) fn append(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Fatal> {
        let mut out = io::BufWriter::new(&self.file);
        write(&mut out).and_then(|()| out.flush()).map_err(|error| cannot_write(&self.path, error))
    }

    /// Puts the file in its place, unless nothing was written to it.
    pub(super) fn commit(self) -> Result<(), Fatal> {
        let is_empty = self.file.metadata().is_ok_and(|metadata| metadata.len() == 0);
        drop(self.file);
        self.draft
            .filter(|_| !is_empty)
            .map_or(Ok(()), |draft| draft.persist(&self.path))
            .map_err(|fault| cannot_write(&self.path, fault.error))
    }
}

fn cannot_write(path: &Path, error: impl Display) -> Fatal {
    Fatal::usage(printable(&format!("cannot write {}: {error}", path.display())))
}

/// The path without links. The file need not exist, but its folder must.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|error| {
        let folder =
            path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        Ok(folder.canonicalize()?.join(path.file_name().ok_or(error)?))
    })
}

fn location(source: &Source) -> Option<PathBuf> {
    match source {
        Source::File(path) => resolved(path).ok(),
        Source::Stdin => Path::new("/dev/stdin").canonicalize().ok(),
        Source::Text(_) => None,
    }
}

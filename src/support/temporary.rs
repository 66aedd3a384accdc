//! Temporary files that no exit leaves behind.
//!
//! A run can end on any thread, and the destructors of the others then never run. So every such
//! file is listed here, and the exit removes those that are left.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::threads::lock;

static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A file that is removed when this is dropped, or when the run ends.
#[derive(Debug)]
pub(crate) struct Temporary(PathBuf);

impl Temporary {
    /// A new file in `folder`, with a random name between `prefix` and `suffix`. As with any other
    /// new file, the umask decides who may read it.
    pub(crate) fn create(folder: &Path, prefix: &str, suffix: &str) -> io::Result<(File, Self)> {
        let mut paths = lock(&PATHS);
        let created = tempfile::Builder::new()
            .prefix(prefix)
            .suffix(suffix)
            .make_in(folder, |path| File::create_new(path))?;
        let (file, path) = created.keep()?;
        paths.push(path.clone());
        Ok((file, Self(path)))
    }

    /// Takes charge of a file that exists.
    pub(crate) fn adopt(path: PathBuf) -> Self {
        lock(&PATHS).push(path.clone());
        Self(path)
    }

    /// Renames the file to `destination`, where it stays.
    pub(crate) fn persist(self, destination: &Path) -> io::Result<()> {
        fs::rename(&self.0, destination)
    }

    /// Removes every temporary file, and blocks any thread that would make another.
    #[cfg(feature = "cli")]
    pub(crate) fn remove_all_at_exit() {
        let paths = lock(&PATHS);
        paths.iter().for_each(|path| _ = fs::remove_file(path));
        std::mem::forget(paths);
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut paths = lock(&PATHS);
        let _ = fs::remove_file(&self.0);
        paths.retain(|path| *path != self.0);
    }
}

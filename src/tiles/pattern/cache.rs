//! Tables on disk.
//!
//! A file is a table's words and then their checksum, which is seeded with the file's name and the
//! format's version. It is written under another name and then renamed, so readers and other
//! writers never see half of one. Whatever is damaged, stale or misnamed fails the checksum, and is
//! built again. No failure here is more than a miss.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use memmap2::{Mmap, MmapOptions};
use schemars::JsonSchema;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::pages::Pages;
use super::table::{Pattern, Table};
use crate::search::Budget;
use crate::threads::ThreadBudget;

/// Raise this whenever the layout or the meaning of a table's bits changes.
const VERSION: u64 = 1;
const PREFIX: &str = "tiles-";
const EXTENSION: &str = ".table";
const UNFINISHED: &str = ".unfinished";
const BYTES_IN_SHARE: usize = 4 << 20;

/// Told the folder when a [`Cache`] first stores a table, and the error when it first fails to.
pub type CacheListener = fn(&Path, Option<&io::Error>);

/// A file in a [`Cache`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct CachedTable {
    /// Where it is.
    pub path: PathBuf,
    /// The board's size, narrow side first, such as `3x5`. The table serves it both ways up.
    pub size: String,
    /// The number of tiles in its pattern.
    pub tiles: usize,
    /// The size of the file.
    pub bytes: u64,
}

/// A folder where pattern databases are kept between runs.
#[derive(Debug)]
pub struct Cache {
    folder: PathBuf,
    listener: CacheListener,
    has_stored: AtomicBool,
    has_failed: AtomicBool,
}

impl Cache {
    /// A cache in `folder`, which is made when the first table is stored.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            listener: |_, _| (),
            has_stored: false.into(),
            has_failed: false.into(),
        }
    }

    /// The folder that `SOLVER_CACHE_DIR` names, or else `solver` in the user's cache folder.
    pub fn for_user() -> Option<Self> {
        use etcetera::BaseStrategy;
        let chosen = std::env::var_os("SOLVER_CACHE_DIR").filter(|folder| !folder.is_empty());
        let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("solver"));
        chosen.map(PathBuf::from).or_else(usual).map(Self::new)
    }

    /// Where the tables are kept.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Has `listener` told what is worth telling the user.
    pub fn with_listener(self, listener: CacheListener) -> Self {
        Self { listener, ..self }
    }

    /// Whether a table could not be stored.
    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Relaxed)
    }

    /// The tables in the folder, by name.
    pub fn list(&self) -> io::Result<Vec<CachedTable>> {
        let describe = |path: PathBuf| {
            let mut fields = path.file_name()?.to_str()?.strip_suffix(EXTENSION)?.split('-');
            let size = fields.nth(1)?.to_owned();
            let tiles = u32::from_str_radix(fields.next()?, 16).ok()?.count_ones() as usize;
            Some(CachedTable { bytes: path.metadata().ok()?.len(), size, tiles, path })
        };
        Ok(self.own_files()?.into_iter().filter_map(describe).collect())
    }

    /// Removes every table, and what interrupted writers left. Other files stay.
    pub fn clear(&self) -> io::Result<()> {
        self.own_files()?.iter().try_for_each(fs::remove_file)
    }

    fn own_files(&self) -> io::Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(paths),
            entries => entries?,
        };
        for entry in entries {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with(PREFIX) && (name.ends_with(EXTENSION) || name.ends_with(UNFINISHED))
            {
                paths.push(entry.path());
            }
        }
        paths.sort();
        Ok(paths)
    }

    pub(super) fn holds(&self, pattern: Pattern) -> bool {
        self.folder.join(file_name(pattern)).is_file()
    }

    /// The table's words, if the folder has a sound copy and the budget has room.
    pub(super) fn load(
        &self,
        pattern: Pattern,
        words: usize,
        budget: &Budget,
        threads: ThreadBudget,
    ) -> Option<Pages<Mmap>> {
        let bytes = words * size_of::<u64>();
        let mut file = File::open(self.folder.join(file_name(pattern))).ok()?;
        let mut recorded = [0; size_of::<u64>()];
        file.seek(SeekFrom::Start(bytes as u64))
            .and_then(|_| file.read_exact(&mut recorded))
            .ok()?;
        let reservation = budget.reserve(bytes).ok()?;
        // SAFETY: a mapping is sound while its file is not changed in place. Tables are only ever
        // replaced by renaming, or removed, and both leave an open file as it is.
        let map = unsafe { MmapOptions::new().len(bytes).map(&file) }.ok()?;
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        (checksum(pattern, &map, threads).to_le_bytes() == recorded)
            .then_some(Pages { map, reservation })
    }

    pub(super) fn store(&self, table: &Table, threads: ThreadBudget) {
        let write = || {
            fs::create_dir_all(&self.folder)?;
            let mut file = tempfile::Builder::new()
                .prefix(PREFIX)
                .suffix(UNFINISHED)
                .tempfile_in(&self.folder)?;
            file.write_all(&table.bits.map)?;
            file.write_all(&checksum(table.pattern, &table.bits.map, threads).to_le_bytes())?;
            file.persist(self.folder.join(file_name(table.pattern)))?;
            Ok::<(), io::Error>(())
        };
        let error = write().err();
        let has_happened = if error.is_some() { &self.has_failed } else { &self.has_stored };
        if !has_happened.swap(true, Relaxed) {
            (self.listener)(&self.folder, error.as_ref());
        }
    }
}

fn file_name(Pattern { grid, homes, blank }: Pattern) -> String {
    format!("{PREFIX}{}x{}-{homes:07x}-{blank}{EXTENSION}", grid.width, grid.height)
}

/// The sum of the hashes of the shares, each seeded with its position.
fn checksum(pattern: Pattern, bytes: &[u8], threads: ThreadBudget) -> u64 {
    // Words are stored as they lie in memory, so the byte order is part of the format.
    let seed = xxh3_64_with_seed(file_name(pattern).as_bytes(), VERSION.to_le());
    let sum = AtomicU64::new(0);
    let Ok(()) = threads.try_for_each(
        bytes.chunks(BYTES_IN_SHARE).enumerate(),
        || (),
        |(), (position, share)| {
            sum.fetch_add(xxh3_64_with_seed(share, seed ^ position as u64), Relaxed);
            Ok::<(), std::convert::Infallible>(())
        },
    );
    sum.into_inner()
}

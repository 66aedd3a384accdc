//! Tables on disk.
//!
//! A file is a table's words and then their checksum, which is seeded with the file's name and the
//! format's version. It is written under another name and then renamed, so readers and other
//! writers never see half of one. Whatever is damaged, stale or misnamed fails the checksum, and is
//! built again. No failure here is more than a miss.
//!
//! Processes that need one table at the same time take turns at a lock file, so the first builds it
//! and the others load it. The lock only saves work: tables are sound without it.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use memmap2::{Mmap, MmapOptions};
use schemars::JsonSchema;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::pages::Pages;
use super::table::{Pattern, Table};
use crate::search::{Budget, Limit, Meter};
use crate::temporary::Temporary;
use crate::threads::ThreadBudget;

/// Raise this whenever the layout or the meaning of a table's bits changes. A test pins the
/// bytes that each version stands for.
const VERSION: u64 = 1;
const PREFIX: &str = "tiles-";
const EXTENSION: &str = ".table";
const UNFINISHED: &str = ".unfinished";
const LOCK: &str = ".lock";
const BYTES_IN_SHARE: usize = 4 << 20;

/// A builder that has held its lock this long may be suspended, and is not waited for.
const LONGEST_WAIT: Duration = Duration::from_secs(120);
const LOCK_INTERVAL: Duration = Duration::from_millis(5);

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
            if name.starts_with(PREFIX)
                && [EXTENSION, UNFINISHED, LOCK].iter().any(|end| name.ends_with(end))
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

    /// Waits until no other process is building the table, and keeps others waiting until the result
    /// is dropped. There is no lock where the folder or its file system allows none.
    pub(super) fn lock(
        &self,
        pattern: Pattern,
        meter: &mut Meter,
    ) -> Result<Option<BuildLock>, Limit> {
        let path = self.folder.join(file_name(pattern) + LOCK);
        let _ = fs::create_dir_all(&self.folder);
        // NFS locks only a file that is open for writing, but another user's may be read-only.
        let opened = File::options().append(true).create(true).open(&path);
        let Ok(file) = opened.or_else(|_| File::open(&path)) else { return Ok(None) };
        let started = Instant::now();
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            if started.elapsed() > LONGEST_WAIT {
                return Ok(None);
            }
            meter.poll()?;
            std::thread::sleep(LOCK_INTERVAL);
        }
        Ok(Some(BuildLock { _path: Temporary::adopt(path), _file: file }))
    }

    pub(super) fn store(&self, table: &Table, threads: ThreadBudget) {
        let write = || {
            fs::create_dir_all(&self.folder)?;
            let (mut file, draft) = Temporary::create(&self.folder, PREFIX, UNFINISHED)?;
            file.write_all(&table.bits.map)?;
            file.write_all(&checksum(table.pattern, &table.bits.map, threads).to_le_bytes())?;
            drop(file);
            draft.persist(&self.folder.join(file_name(table.pattern)))
        };
        let error = write().err();
        let has_happened = if error.is_some() { &self.has_failed } else { &self.has_stored };
        if !has_happened.swap(true, Relaxed) {
            (self.listener)(&self.folder, error.as_ref());
        }
    }
}

/// The right to build one table. The system frees it if the process dies.
pub(super) struct BuildLock {
    _path: Temporary,
    _file: File,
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

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::super::table::Index;
    use super::*;
    use crate::search::Limits;
    use crate::size::Size;

    /// If this fails, files of the old layout would give wrong distances, and so false "shortest"
    /// answers. Raise [`VERSION`], and only then record the new checksums.
    #[test]
    #[cfg(target_endian = "little")]
    fn the_bytes_of_a_table_belong_to_its_version() {
        let pinned: [((usize, usize), u32, usize, u64); 7] = [
            ((3, 3), 0x00f, 4, 0x2fcf76ab6ee595dc),
            ((3, 3), 0x0ff, 8, 0x5fa93dad3ed59f34),
            ((2, 5), 0x07f, 7, 0x298ed8b43a475a6b),
            ((3, 4), 0x03f, 6, 0xbd291f455902aa0f),
            ((4, 4), 0x0037, 3, 0xf1cbe3edeb2f61db),
            ((3, 5), 0x01b, 2, 0x2de7f8ddd7ef9bb7),
            ((5, 5), 0x063, 2, 0xcdafccd2857fa28f),
        ];
        let limits = Limits::default();
        let threads = limits.thread_budget();
        for level in crate::vector_levels::all() {
            let built = pinned.map(|((width, height), homes, blank, _)| {
                let pattern = Pattern { grid: Size::new(width, height), homes, blank };
                let index = Index::new(pattern.grid, pattern.tiles(), &limits.memory).unwrap();
                let table =
                    Table::build(pattern, Arc::new(index), level, threads, &mut limits.meter());
                checksum(pattern, &table.unwrap().bits.map, threads)
            });
            assert_eq!((VERSION, built), (1, pinned.map(|(.., checksum)| checksum)));
        }
    }
}

//! `solver tables`, and the cache that the other tile commands use.

use std::io;
use std::path::Path;

use bytesize::ByteSize;

use crate::cli::console::{self, Fatal};
use crate::cli::options::{Format, FormatOptions, LimitOptions};
use crate::report::{Page, counted, printable, write_json_line};
use crate::size::Size;
use crate::tiles::{Cache, CachedTable, Goal, NoTables, Solver};

const EXAMPLES: &str = "\
Examples:
  solver tables build --size 4x4
  solver tables list
  SOLVER_CACHE_DIR=/scratch/tables solver tables build --size 5x5

Tables are built and cached when a board needs them; building ahead only saves that wait.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct TablesArgs {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Show the cached tables
    List {
        #[command(flatten)]
        output: FormatOptions,
    },
    /// Build the largest useful tables that fit the memory
    Build {
        /// Columns x rows; repeat it for several
        #[arg(long, value_name = "WxH", default_values = ["4x4", "5x5"])]
        size: Vec<Size>,
        /// Only where its blank is matters: blank-last and blank-first share their tables
        #[arg(long, default_value = "blank-last")]
        goal: Goal,
        #[command(flatten)]
        output: FormatOptions,
        #[command(flatten)]
        limits: LimitOptions,
    },
    /// Delete the cached tables
    Clear,
}

/// A solver that uses the user's cache, if there is one.
pub(super) fn solver() -> Solver {
    Solver::new(cache().ok())
}

fn cache() -> Result<Cache, Fatal> {
    let cache = Cache::for_user().map(|cache| cache.with_listener(announce));
    cache.ok_or_else(|| Fatal::usage("there is no cache folder; name one in SOLVER_CACHE_DIR"))
}

fn announce(folder: &Path, error: Option<&io::Error>) {
    let folder = folder.display();
    console::notice(match error {
        None => format!("note: tables are cached in {folder} (see `solver tables`)"),
        Some(error) => format!(
            "warning: cannot cache tables in {folder} (SOLVER_CACHE_DIR moves them): {error}"
        ),
    });
}

impl TablesArgs {
    pub(in crate::cli) fn run(self) -> Result<(), Fatal> {
        let cache = cache()?;
        match self.action {
            Action::List { output } => list(&cache, output.format()),
            Action::Build { size, goal, output, limits } => {
                for size in size {
                    build(&goal, size, &limits)?;
                }
                list(&cache, output.format())
            }
            Action::Clear => {
                let tables = cache.list().and_then(|tables| cache.clear().map(|()| tables));
                let tables = tables.map_err(|error| failure("clear", &cache, &error))?;
                console::print(format!("Removed {}\n", summary(&tables, &cache)).as_bytes());
                Ok(())
            }
        }
    }
}

fn build(goal: &Goal, size: Size, limits: &LimitOptions) -> Result<(), Fatal> {
    let solver = solver();
    match solver.prepare(&goal.board(size).map_err(Fatal::usage)?, limits.limits()) {
        Err(NoTables::Stopped(limit)) => Err(limit.into()),
        Err(error) => Err(Fatal::usage(error)),
        Ok(_) if solver.cache().is_some_and(Cache::has_failed) => {
            Err(Fatal::usage("the tables were not saved"))
        }
        Ok(is_largest) => {
            if !is_largest {
                console::notice(format_args!(
                    "warning: the largest tables for {size} do not fit --max-memory or --timeout"
                ));
            }
            Ok(())
        }
    }
}

fn list(cache: &Cache, format: Format) -> Result<(), Fatal> {
    let tables = cache.list().map_err(|error| failure("read", cache, &error))?;
    let mut out = Vec::new();
    if format == Format::Json {
        tables.iter().for_each(|table| write_json_line(&mut out, table));
    } else {
        let mut page = Page::new(&mut out, console::text_style());
        for CachedTable { path, size, tiles, bytes } in &tables {
            let (name, bytes) =
                (path.file_name().unwrap_or_default().display(), ByteSize(*bytes).to_string());
            page.line(printable(&match format {
                Format::Quiet => path.display().to_string(),
                _ => format!("{size:<5} {tiles} tiles {bytes:>10}  {name}"),
            }));
        }
        if format == Format::Text {
            page.paragraph(summary(&tables, cache));
        }
    }
    console::print(&out);
    Ok(())
}

fn summary(tables: &[CachedTable], cache: &Cache) -> String {
    let bytes = ByteSize(tables.iter().map(|table| table.bytes).sum());
    let folder = cache.folder().to_string_lossy();
    format!("{} ({bytes}) in {}", counted(tables.len(), "table"), printable(&folder))
}

fn failure(verb: &str, cache: &Cache, error: &io::Error) -> Fatal {
    Fatal::usage(format_args!("cannot {verb} {}: {error}", cache.folder().display()))
}

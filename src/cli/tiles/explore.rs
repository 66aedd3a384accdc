//! `solver explore`.

use schemars::JsonSchema;
use serde::Serialize;

use super::flags::GoalFlags;
use crate::cli::console::{self, Fatal};
use crate::cli::options::{Format, FormatOptions, LimitOptions};
use crate::report::{Page, Status, grouped, write_json_line};
use crate::search::{Limit, Stats, peak_resident_bytes};
use crate::size::Size;
use crate::tiles::{self, Exploration, ExploreFields, TileSyntax};

const EXAMPLES: &str = "\
Examples:
  solver explore puzzle8 --size 3x3
  solver explore puzzle8 --size 4x4 --max-depth 20 --json";

/// The characters in the longest bar of the histogram.
const LONGEST_BAR: u64 = 50;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct ExploreArgs {
    #[command(flatten)]
    goal: GoalFlags,
    /// Stop at this distance; boards of more than 12 cells need it
    #[arg(long, value_name = "MOVES")]
    max_depth: Option<usize>,
    #[command(flatten)]
    output: FormatOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

/// The result of `explore`.
#[derive(Serialize, JsonSchema)]
pub(in crate::cli) struct ExploreRecord<'a> {
    /// The kind of puzzle.
    puzzle: &'static str,
    /// `solved`, or `limit` if the count stopped early.
    status: &'static str,
    /// Why it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// The limit that stopped it.
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<Limit>,
    /// The engine that ran.
    algorithm: &'static str,
    #[serde(flatten)]
    fields: &'a ExploreFields,
    /// What the count took.
    stats: Stats,
}

impl ExploreArgs {
    pub(in crate::cli) fn run(self) -> Result<(), Fatal> {
        let goal = self.goal.board()?;
        let Exploration { fields, stopped, engine, mut stats } =
            tiles::explore(&goal, self.max_depth, self.limits.limits());
        stats.peak_rss_bytes = peak_resident_bytes();
        let mut out = Vec::new();
        match self.output.format() {
            Format::Quiet => {
                let counts: Vec<_> = fields.depths.iter().map(u64::to_string).collect();
                out.extend(counts.join(" ").bytes().chain([b'\n']));
            }
            Format::Json => {
                let status = stopped.map_or(Status::Solved, Status::Limit);
                let record = ExploreRecord {
                    puzzle: TileSyntax::PUZZLE,
                    status: status.word(),
                    reason: status.reason().map(String::from),
                    limit: stopped,
                    algorithm: engine,
                    fields: &fields,
                    stats,
                };
                write_json_line(&mut out, &record);
            }
            Format::Text => {
                write_text(&mut Page::new(&mut out, console::text_style()), &fields, &stats)
            }
        }
        console::print(&out);
        if stopped == Some(Limit::Memory)
            && self.max_depth.is_none()
            && stats.memory_bytes == Some(0)
        {
            console::notice(format_args!(
                "{} has too many states to hold; --max-depth counts the nearest",
                goal.size()
            ));
        }
        stopped.map_or(Ok(()), |limit| Err(limit.into()))
    }
}

fn write_text(page: &mut Page, fields: &ExploreFields, stats: &Stats) {
    let most = fields.depths.iter().copied().max().unwrap_or(1);
    let width = grouped(most).len().max("States".len());
    page.heading(format_args!("Distance  {:>width$}", "States"));
    for (distance, &count) in fields.depths.iter().enumerate() {
        let bar = "#".repeat((count * LONGEST_BAR / most) as usize);
        page.line(format!("{distance:>8}  {:>width$}  {bar}", grouped(count)).trim_end());
    }
    page.gap();
    page.field("Size", Size::new(fields.width, fields.height));
    page.field(if fields.complete { "States" } else { "States so far" }, grouped(fields.states));
    page.statistics(stats);
}

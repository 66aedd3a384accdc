//! The end of a run that sums up its batch, or compares algorithms.

use crate::cli::console;
use crate::cli::options::{Format, SolveOptions};
use crate::report::{Page, SummaryRecord, write_json_line};

/// Has the run end with its summary, and then with any `advice`. Unless it was asked for, the
/// summary of one puzzle is left out: its comparison has said it all.
pub(super) fn print_at_end(options: &SolveOptions, advice: &'static str) {
    let (is_csv, format, style) = (options.csv, options.output.format(), console::text_style());
    let least_puzzles = if options.summary { 1 } else { 2 };
    console::summarize(move |summary| {
        let (puzzles, records, mut out) = (summary.puzzles(), summary.into_records(), Vec::new());
        if is_csv {
            SummaryRecord::write_csv(&records, &mut out);
        } else if format == Format::Json {
            records.iter().for_each(|record| write_json_line(&mut out, record));
        } else {
            let mut page = Page::new(&mut out, style);
            if puzzles >= least_puzzles {
                page.summary(&records);
            }
            if puzzles > 0 && !advice.is_empty() {
                page.paragraph(advice);
            }
        }
        out
    });
}

//! Several algorithms on one puzzle, side by side.

use super::{Answer, Page, Report, statistics};
use crate::search::Stats;

/// One algorithm's column of a comparison.
#[derive(Clone, Debug)]
pub struct Column {
    /// The algorithm's name.
    pub title: String,
    /// Its solution in a few words, or else its status.
    pub result: String,
    /// What it took.
    pub stats: Stats,
}

impl Column {
    /// The column for `finding`.
    pub fn new(title: String, report: &Report<impl Answer>) -> Self {
        let result = report.answer.summary().unwrap_or_else(|| report.status.word().into());
        // The process's peak says nothing about one algorithm of several.
        Self { title, result, stats: Stats { peak_rss_bytes: None, ..report.stats } }
    }
}

impl Page<'_> {
    /// Writes a table with a column for each algorithm.
    pub fn comparison(&mut self, columns: &[Column]) {
        let figures: Vec<_> = columns.iter().map(|column| statistics(&column.stats)).collect();
        let mut rows: Vec<(&str, Vec<&str>)> = vec![
            ("", columns.iter().map(|column| column.title.as_str()).collect()),
            ("Result", columns.iter().map(|column| column.result.as_str()).collect()),
        ];
        for (row, (name, _)) in statistics(&Stats::default()).into_iter().enumerate() {
            if figures.iter().any(|column| column[row].1.is_some()) {
                rows.push((
                    name,
                    figures.iter().map(|column| column[row].1.as_deref().unwrap_or("-")).collect(),
                ));
            }
        }
        let width = |column: usize| {
            rows.iter().map(|(_, cells)| cells[column].chars().count()).max().unwrap_or(0)
        };
        self.heading("Comparison");
        for (name, cells) in &rows {
            let padded: Vec<_> = cells
                .iter()
                .enumerate()
                .map(|(column, cell)| format!("{cell:>0$}", width(column)))
                .collect();
            self.field(name, padded.join("   "));
        }
    }
}

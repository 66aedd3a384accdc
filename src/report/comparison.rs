//! Several algorithms on one puzzle, side by side.

use super::columns::ColumnGroup;
use super::figures::Statistics;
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
    /// The column for `report`.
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
        let measured = |&row: &usize| figures.iter().any(|column| column[row].1.is_some());
        let rows: Vec<_> = (0..statistics(&Stats::default()).len()).filter(measured).collect();
        let names = ["", "Result"].into_iter().chain(rows.iter().map(|&row| figures[0][row].0));
        let group = |(column, figures): (&Column, &Statistics)| {
            let figures = rows.iter().map(|&row| figures[row].1.as_deref().unwrap_or("-"));
            let cells = [&*column.title, &column.result].into_iter().chain(figures);
            ColumnGroup { title: "", columns: vec![cells.map(String::from).collect()] }
        };
        let groups: Vec<_> = columns.iter().zip(&figures).map(group).collect();
        self.heading("Comparison");
        self.columns(&Vec::from_iter(names.map(String::from)), &groups);
    }
}

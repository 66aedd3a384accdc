//! Columns of figures, in as many bands as the page's width needs.

use super::Page;

/// Columns that stay together, under one title. Each begins with its own name.
pub(super) struct ColumnGroup<'a> {
    pub(super) title: &'a str,
    pub(super) columns: Vec<Vec<String>>,
}

const GAP: &str = "   ";

fn width(column: &[String]) -> usize {
    column.iter().map(|cell| cell.chars().count()).max().unwrap_or(0)
}

impl ColumnGroup<'_> {
    /// The title and then each row, all equally wide.
    fn lines(&self) -> Vec<String> {
        let row = |row: usize| {
            let cells =
                self.columns.iter().map(|cells| format!("{:>1$}", cells[row], width(cells)));
            Vec::from_iter(cells).join("  ")
        };
        let lines: Vec<_> =
            [self.title.into()].into_iter().chain((0..self.columns[0].len()).map(row)).collect();
        lines.iter().map(|line| format!("{line:>0$}", width(&lines))).collect()
    }
}

impl Page<'_> {
    /// Writes `groups` side by side, to the right of the rows' `names`, which every band repeats.
    pub(super) fn columns(&mut self, names: &[String], groups: &[ColumnGroup]) {
        let margin = [String::new()].into_iter().chain(names.iter().cloned());
        let margin: Vec<_> = margin.map(|name| format!("{name:0$}", width(names) + 2)).collect();
        let mut bands: Vec<Vec<String>> = Vec::new();
        for lines in groups.iter().map(ColumnGroup::lines) {
            let fits = |band: &Vec<_>| width(band) + width(&lines) <= self.width();
            if !bands.last().is_some_and(fits) {
                bands.push(margin.clone());
            }
            let band = bands.last_mut().into_iter().flatten();
            band.zip(lines).for_each(|(line, part)| *line += &format!("{part}{GAP}"));
        }
        for band in bands {
            let lines = band.iter().map(|line| line.trim_end());
            lines.filter(|line| !line.is_empty()).for_each(|line| self.line(line));
            self.gap();
        }
    }
}

//! The part of a board that a link has changed. Late links of a long chain touch a few columns,
//! and must cost no more than that.

use std::ops::Range;

/// One stretch of rows in each of some columns.
#[derive(Debug)]
pub(super) struct Region {
    rows: Vec<Range<usize>>,
    /// The columns whose stretch is not empty.
    columns: Vec<usize>,
}

impl Region {
    pub(super) fn empty(width: usize) -> Self {
        Self { rows: vec![0..0; width], columns: Vec::with_capacity(width) }
    }

    /// Widens the stretch of column `x` to hold `rows`.
    #[inline(always)]
    pub(super) fn include(&mut self, x: usize, rows: Range<usize>) {
        let held = &mut self.rows[x];
        if held.start < held.end {
            *held = held.start.min(rows.start)..held.end.max(rows.end);
        } else if !rows.is_empty() {
            *held = rows;
            self.columns.push(x);
        }
    }

    /// Makes [`pop`](Self::pop) go from left to right.
    pub(super) fn sort(&mut self) {
        self.columns.sort_unstable_by(|a, b| b.cmp(a));
    }

    /// Takes one column's stretch out of the region.
    pub(super) fn pop(&mut self) -> Option<(usize, Range<usize>)> {
        self.columns.pop().map(|x| (x, std::mem::take(&mut self.rows[x])))
    }
}

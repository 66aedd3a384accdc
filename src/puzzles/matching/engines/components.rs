//! Counts the connected components of a board without listing them, by union-find over two columns
//! at a time (Hoshen and Kopelman, "Percolation and cluster distribution I", 1976).
//!
//! A run of one color down a column begins as a set of its own, and sets merge where they touch
//! across two columns. The root of a set is always in the newest column that the set reaches, so no
//! older column is ever needed again.

use crate::matching::board::{Board, Cell};
use crate::search::{Limit, Meter};

/// The number of groups of at least `min` pieces.
pub(crate) fn count_groups(board: &Board, min: usize, meter: &mut Meter) -> Result<usize, Limit> {
    let visible = |x: usize| &board.column(x)[usize::from(board.is_standard())..];
    let height = visible(0).len();
    meter.reserve(5 * height * size_of::<u32>())?;
    let min = u32::try_from(min.max(1)).unwrap_or(u32::MAX);
    let mut sets = Sets { parents: vec![0; 2 * height], sizes: vec![0; 2 * height], min, large: 0 };
    let mut bonds = vec![0u32; height];
    for x in 0..board.width() {
        if x % 16 == 15 {
            meter.poll()?;
        }
        // The two columns take turns in the two halves of the arrays.
        let (new, old) = ((x % 2 * height) as u32, ((x + 1) % 2 * height) as u32);
        sets.add_runs(visible(x), new);
        let mut count = 0;
        for (y, (&left, &cell)) in
            (0..).zip(x.checked_sub(1).map_or(&[][..], visible).iter().zip(visible(x)))
        {
            bonds[count] = y;
            count += usize::from((left == cell) & cell.is_colored());
        }
        bonds[..count].iter().for_each(|y| sets.merge(old + y, new + y));
    }
    Ok(sets.large)
}

/// Disjoint sets of cells.
struct Sets {
    parents: Vec<u32>,
    /// The size of the set, at each root.
    sizes: Vec<u32>,
    min: u32,
    /// The number of sets, past and present, of at least `min` pieces.
    large: usize,
}

impl Sets {
    /// Makes a set of each run in `column`, whose cells are numbered from `first`.
    fn add_runs(&mut self, column: &[Cell], first: u32) {
        let (mut root, mut above, mut large) = (first, Cell::EMPTY, 0);
        for ((number, &cell), parent) in
            (first..).zip(column).zip(&mut self.parents[first as usize..])
        {
            root = std::hint::select_unpredictable(cell == above, root, number);
            let size = number - root + 1;
            (*parent, self.sizes[root as usize], above) = (root, size, cell);
            large += usize::from((size == self.min) & cell.is_colored());
        }
        self.large += large;
    }

    /// Joins the set of a cell in the old column to that of a cell in the new one.
    #[inline(always)]
    fn merge(&mut self, old: u32, new: u32) {
        let (absorbed, root) = (self.root(old), self.root(new));
        if absorbed != root {
            let (a, b) = (self.sizes[absorbed], self.sizes[root]);
            (self.parents[absorbed], self.sizes[root]) = (root as u32, a + b);
            self.large += usize::from(a + b >= self.min);
            self.large -= usize::from(a >= self.min) + usize::from(b >= self.min);
        }
    }

    /// Halves the path on the way. The first two steps, which nearly always suffice, need no branch.
    #[inline(always)]
    fn root(&mut self, mut cell: u32) -> usize {
        loop {
            let above = self.parents[self.parents[cell as usize] as usize];
            self.parents[cell as usize] = above;
            if self.parents[above as usize] == above {
                return above as usize;
            }
            cell = above;
        }
    }
}

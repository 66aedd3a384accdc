//! Turning and flipping a grid, so that patterns that are images of each other share a table.

use crate::size::Size;

/// A rigid motion of a grid. It keeps every distance between boards.
#[derive(Clone, Copy, Debug)]
pub(super) struct Symmetry {
    pub(super) source: Size,
    mirror: bool,
    flip: bool,
    transpose: bool,
}

impl Symmetry {
    /// Every way to turn and flip a grid so that it is no wider than high.
    pub(super) fn all(source: Size) -> impl Iterator<Item = Self> {
        let motion = move |bits: u8| Self {
            source,
            mirror: bits & 1 != 0,
            flip: bits & 2 != 0,
            transpose: bits & 4 != 0,
        };
        (0..8).map(motion).filter(|symmetry| symmetry.target().width <= symmetry.target().height)
    }

    /// The grid after the motion.
    pub(super) fn target(self) -> Size {
        let Size { width, height } = self.source;
        if self.transpose { Size { width: height, height: width } } else { self.source }
    }

    /// Where `cell` goes.
    pub(super) fn apply(self, cell: usize) -> usize {
        let Size { width, height } = self.source;
        let (column, row) = self.source.column_and_row(cell);
        let column = if self.mirror { width - 1 - column } else { column };
        let row = if self.flip { height - 1 - row } else { row };
        if self.transpose { column * height + row } else { row * width + column }
    }

    /// Where each cell came from.
    pub(super) fn origins(self) -> Vec<usize> {
        let mut origins = vec![0; self.source.cells()];
        (0..origins.len()).for_each(|cell| origins[self.apply(cell)] = cell);
        origins
    }
}

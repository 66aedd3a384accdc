//! A list of groups, stored flat: a large board has millions of small ones.

use std::ops::Range;

use super::board::Cell;
use crate::scene::Point;

/// Pieces of one color that are joined through edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group<'a> {
    /// Their color.
    pub color: Cell,
    /// Their places, as `[column, row]`.
    pub cells: &'a [[u16; 2]],
}

/// Groups in the order they were found, which differs between engines until they are
/// [sorted](Self::sort).
#[derive(Clone, Debug, Default)]
pub struct Groups {
    spans: Vec<(Cell, Range<u32>)>,
    cells: Vec<[u16; 2]>,
}

impl Groups {
    /// The number of groups.
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// Whether there is no group.
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// The groups.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Group<'_>> + Clone {
        self.spans.iter().map(|(color, span)| Group {
            color: *color,
            cells: &self.cells[span.start as usize..span.end as usize],
        })
    }

    /// The cells of all the groups.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Point> {
        self.cells.iter().map(|&[x, y]| (x.into(), y.into()))
    }

    /// Puts the cells of each group in reading order, and then the groups by their first cells.
    pub fn sort(&mut self) {
        let reading_order = |&[x, y]: &[u16; 2]| u32::from(y) << 16 | u32::from(x);
        for (_, span) in &self.spans {
            self.cells[span.start as usize..span.end as usize].sort_unstable_by_key(reading_order);
        }
        self.spans
            .sort_unstable_by_key(|(_, span)| reading_order(&self.cells[span.start as usize]));
    }

    pub(super) fn with_room_for(cells: usize, groups: usize) -> Self {
        Self { spans: Vec::with_capacity(groups), cells: Vec::with_capacity(cells) }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, color: Cell, points: impl Iterator<Item = Point>) {
        let start = self.cells.len() as u32;
        self.cells.extend(points.map(|(x, y)| [x as u16, y as u16]));
        self.spans.push((color, start..self.cells.len() as u32));
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.spans.capacity() * size_of::<(Cell, Range<u32>)>()
            + self.cells.capacity() * size_of::<[u16; 2]>()
    }
}

impl PartialEq for Groups {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Groups {}

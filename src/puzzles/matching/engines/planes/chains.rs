//! Runs the chains of many fields, one link at a time.
//!
//! Chains differ in length, so a vector that kept its fields to the end would be mostly idle.
//! Instead, the fields that are still popping are packed together again after every link.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;

use super::lanes::{Cells, Fields};
use crate::matching::board::COLUMNS;
use crate::matching::field::{Field, PLANES};

/// The lanes of the widest vector.
pub(crate) const MOST_LANES: usize = 32;

/// The rows of a [`Table`] that hold a field, the cells that pop in it, and its tag.
const POPPING_ROW: usize = PLANES * COLUMNS;
const TAG_ROW: usize = POPPING_ROW + COLUMNS;

/// Fields in memory the way vectors hold them: one array for each column of each plane.
#[derive(Zeroable)]
pub(crate) struct Table<const ROWS: usize, const LEN: usize>([[u16; LEN]; ROWS]);

/// One vector of fields, on its way from or to single fields.
pub(crate) type Staging = Table<POPPING_ROW, MOST_LANES>;

impl<const ROWS: usize, const LEN: usize> Table<ROWS, LEN> {
    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, row: usize, start: usize) -> S::u16s {
        S::u16s::from_slice(simd, &self.0[row][start..][..S::u16s::LEN])
    }

    #[inline(always)]
    fn set_row<S: Simd>(&mut self, row: usize, start: usize, values: S::u16s) {
        values.store_slice(&mut self.0[row][start..][..S::u16s::LEN]);
    }

    #[inline(always)]
    fn cells<S: Simd>(&self, simd: S, first_row: usize, start: usize) -> Cells<S> {
        let mut cells = Cells([S::u16s::splat(simd, 0); COLUMNS]);
        for (x, column) in cells.0.iter_mut().enumerate() {
            *column = self.row(simd, first_row + x, start);
        }
        cells
    }

    #[inline(always)]
    fn fields<S: Simd>(&self, simd: S, start: usize) -> Fields<S> {
        Fields([
            self.cells(simd, 0, start),
            self.cells(simd, COLUMNS, start),
            self.cells(simd, 2 * COLUMNS, start),
        ])
    }
}

impl Staging {
    #[inline(always)]
    pub(crate) fn of<S: Simd>(fields: &Fields<S>) -> Self {
        let mut staging = Self::zeroed();
        for (index, plane) in fields.0.iter().enumerate() {
            for (x, &column) in plane.0.iter().enumerate() {
                staging.set_row::<S>(index * COLUMNS + x, 0, column);
            }
        }
        staging
    }

    /// The field in one lane.
    #[inline(always)]
    pub(crate) fn field(&self, lane: usize) -> Field {
        let mut field = Field::default();
        for (column, row) in field.0.as_flattened_mut().iter_mut().zip(&self.0) {
            *column = row[lane];
        }
        field
    }
}

/// Some of the lanes of a vector of fields, and the numbers by which the caller knows them.
#[derive(Clone, Copy)]
pub(crate) struct Tagged<S: Simd> {
    pub(crate) fields: Fields<S>,
    pub(crate) tags: S::u16s,
    /// A bit for each lane that counts.
    pub(crate) lanes: u64,
}

impl<S: Simd> Tagged<S> {
    /// As many of `fields` as there are lanes, with tags that count up from `first_tag`.
    #[inline(always)]
    pub(crate) fn gather(simd: S, fields: &[Field], first_tag: usize) -> Self {
        let mut staging = Staging::zeroed();
        for (lane, field) in fields.iter().enumerate().take(S::u16s::LEN) {
            for (row, &column) in staging.0.iter_mut().zip(field.0.as_flattened()) {
                row[lane] = column;
            }
        }
        Self {
            fields: staging.fields(simd, 0),
            tags: S::u16s::from_fn(simd, |lane| lane as u16) + first_tag as u16,
            lanes: first_lanes::<S>(fields.len()),
        }
    }
}

/// The bits of the first `count` lanes, or of all that there are.
#[inline(always)]
fn first_lanes<S: Simd>(count: usize) -> u64 {
    (1 << count.min(S::u16s::LEN)) - 1
}

/// Told what happens to the fields of a [`PendingChains`].
pub(crate) trait Listener<S: Simd> {
    /// The `popping` cells are about to go, as link number `link`.
    #[inline(always)]
    fn popping(&mut self, _link: usize, _batch: &Tagged<S>, _popping: Cells<S>) {}

    /// These fields have come to rest, after a chain of `links`.
    fn rested(&mut self, links: usize, batch: &Tagged<S>);
}

/// The fields in which something is about to pop. It has room for `LEN - MOST_LANES` of them.
pub(crate) struct PendingChains<const LEN: usize> {
    table: Box<Table<{ TAG_ROW + 1 }, LEN>>,
    len: usize,
}

impl<const LEN: usize> PendingChains<LEN> {
    pub(crate) const BYTES: usize = size_of::<Table<{ TAG_ROW + 1 }, LEN>>();

    pub(crate) fn new() -> Self {
        Self { table: bytemuck::zeroed_box(), len: 0 }
    }

    /// Takes in the settled fields that will pop, and reports the others as resting.
    #[inline(always)]
    pub(crate) fn add<S: Simd>(&mut self, batch: &Tagged<S>, listener: &mut impl Listener<S>) {
        self.sort(0, batch, listener);
    }

    /// Runs every chain to its end, which leaves none pending.
    #[inline(always)]
    pub(crate) fn run<S: Simd>(&mut self, simd: S, listener: &mut impl Listener<S>) {
        let mut link = 0;
        while self.len > 0 {
            link += 1;
            // Survivors are written back over lanes that have been read already.
            let count = std::mem::take(&mut self.len);
            for start in (0..count).step_by(S::u16s::LEN) {
                let mut batch = Tagged {
                    fields: self.table.fields(simd, start),
                    tags: self.table.row(simd, TAG_ROW, start),
                    lanes: first_lanes::<S>(count - start),
                };
                let popping = self.table.cells(simd, POPPING_ROW, start).in_lanes(batch.lanes);
                listener.popping(link, &batch, popping);
                batch.fields.clear(popping);
                self.sort(link, &batch, listener);
            }
        }
    }

    #[inline(always)]
    fn sort<S: Simd>(&mut self, links: usize, batch: &Tagged<S>, listener: &mut impl Listener<S>) {
        let popping = batch.fields.bonds().popping();
        let active = popping.any().simd_ne(0).to_bitmask() & batch.lanes;
        listener.rested(links, &Tagged { lanes: batch.lanes & !active, ..*batch });
        if active == 0 {
            return;
        }
        let (keep, end) = (S::mask16s::from_bitmask(batch.tags.token(), active), self.len);
        let [low, middle, high] = batch.fields.0;
        for (index, cells) in [low, middle, high, popping].iter().enumerate() {
            for (x, column) in cells.0.iter().enumerate() {
                self.table.set_row::<S>(index * COLUMNS + x, end, column.compress(keep));
            }
        }
        self.table.set_row::<S>(TAG_ROW, end, batch.tags.compress(keep));
        self.len += active.count_ones() as usize;
    }
}

//! Resolves the chains of a batch of standard fields, and scores them.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use super::{Cells, Listener, MOST_LANES, PendingChains, Staging, Tagged};
use crate::bits::ones;
use crate::matching::board::{COLUMNS, ROWS};
use crate::matching::chain::{Chain, Link};
use crate::matching::field::Field;
use crate::matching::groups::Groups;
use crate::matching::rules::{self, Rules};

/// Fields that are resolved together: enough to fill the vectors of late links, and few enough
/// to stay in the cache.
const RUN: usize = 512;

/// The length and score of a chain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// The number of links.
    pub links: usize,
    /// The Tsu score.
    pub score: u64,
}

/// Runs each field's chain under the Tsu rules, and leaves the field as the chain does.
///
/// ```
/// use solver::matching::{FieldLine, Totals, resolve_fields};
///
/// let line = format!("{:.>78}", "G.....RRRRGG");
/// let mut fields = [FieldLine::new(line.as_bytes()).unwrap().field()];
/// assert_eq!(resolve_fields(&mut fields), [Totals { links: 1, score: 40 }]);
/// assert_eq!(fields[0].to_board().column(0)[12].color(), Some(1)); // The green has fallen.
/// ```
pub fn resolve_fields(fields: &mut [Field]) -> Vec<Totals> {
    resolve_at(Level::new(), fields)
}

/// Runs each field's chain under the Tsu rules, and lists the groups of every link in reading order.
pub(crate) fn resolve_fields_in_detail(fields: &[Field]) -> Vec<Chain> {
    chains_at(Level::new(), fields)
}

pub(super) fn chains_at(level: Level, fields: &[Field]) -> Vec<Chain> {
    let mut fields = fields.to_vec();
    let links: Vec<Vec<Link>> = resolve_at(level, &mut fields);
    let chain = |(links, field): (_, Field)| {
        let mut chain = Chain::scored(links, field.to_board(), Rules::TSU);
        chain.sort();
        chain
    };
    links.into_iter().zip(fields).map(chain).collect()
}

/// What is written down about a field's chain.
pub(super) trait Log: Clone + Default {
    /// Adds a link to the log of each field in `batch`, whose tags index `logs`.
    fn add_link<S: Simd>(logs: &mut [Self], link: usize, batch: &Tagged<S>, popping: Cells<S>);
}

pub(super) fn resolve_at<L: Log>(level: Level, fields: &mut [Field]) -> Vec<L> {
    let (mut logs, mut chains) = (vec![L::default(); fields.len()], PendingChains::new());
    for (fields, logs) in fields.chunks_mut(RUN).zip(logs.chunks_mut(RUN)) {
        dispatch!(level, simd => Run { fields, logs }.resolve(simd, &mut chains));
    }
    logs
}

/// Fields that are resolved together. Each is put back when it rests.
struct Run<'a, L> {
    fields: &'a mut [Field],
    logs: &'a mut [L],
}

impl<L: Log> Run<'_, L> {
    #[inline(always)]
    fn resolve<S: Simd>(&mut self, simd: S, chains: &mut PendingChains<{ RUN + MOST_LANES }>) {
        for start in (0..self.fields.len()).step_by(S::u16s::LEN) {
            let mut batch = Tagged::gather(simd, &self.fields[start..], start);
            batch.fields.settle();
            chains.add(&batch, self);
        }
        chains.run(simd, self);
    }
}

impl<S: Simd, L: Log> Listener<S> for Run<'_, L> {
    #[inline(always)]
    fn popping(&mut self, link: usize, batch: &Tagged<S>, popping: Cells<S>) {
        L::add_link(self.logs, link, batch, popping);
    }

    #[inline(always)]
    fn rested(&mut self, _links: usize, batch: &Tagged<S>) {
        let staging = Staging::of(&batch.fields);
        for lane in ones(batch.lanes) {
            self.fields[usize::from(batch.tags[lane])] = staging.field(lane);
        }
    }
}

impl Log for Totals {
    #[inline(always)]
    fn add_link<S: Simd>(logs: &mut [Self], link: usize, batch: &Tagged<S>, popping: Cells<S>) {
        let bonds = batch.fields.bonds();
        let mut multiplier = look_up::<S>(&rules::COLOR_BONUS, batch.fields.count_colors(popping));
        let (mut rest, mut uncounted) = (popping, popping.count());
        // Too few cells for two groups are one, which need not be traced.
        while uncounted.simd_ge(2 * Rules::TSU.min as u16).any_true() {
            let group = bonds.first_group(rest);
            let size = group.count();
            multiplier += look_up::<S>(&rules::GROUP_BONUS, size);
            (rest, uncounted) = (rest.without(group), uncounted - size);
        }
        multiplier += look_up::<S>(&rules::GROUP_BONUS, uncounted);
        // On this field the multiplier never reaches its cap, nor the product 16 bits.
        let units = (multiplier + rules::chain_power(link) as u16).max(1) * popping.count();
        for lane in ones(batch.lanes) {
            let totals = &mut logs[usize::from(batch.tags[lane])];
            totals.links = link;
            totals.score += rules::CELL_SCORE * u64::from(units[lane]);
        }
    }
}

/// The entry of a bonus table for each lane. Entry 0 must be 0: it fills the lanes' high bytes.
#[inline(always)]
fn look_up<S: Simd>(table: &[u8], indices: S::u16s) -> S::u16s {
    let mut block = [0; 16];
    block[..table.len()].copy_from_slice(table);
    let entries = S::u8s::block_splat(u8x16::from_slice(indices.token(), &block));
    entries.swizzle_dyn_within_blocks(indices.min(table.len() as u16 - 1).to_bytes()).bitcast()
}

impl Log for Vec<Link> {
    #[inline(always)]
    fn add_link<S: Simd>(logs: &mut [Self], link: usize, batch: &Tagged<S>, popping: Cells<S>) {
        let (bonds, staging) = (batch.fields.bonds(), Staging::of(&batch.fields));
        let (cells, garbage) = (popping.count(), batch.fields.garbage_beside(popping).count());
        for lane in ones(batch.lanes) {
            let cells = usize::from(cells[lane]);
            let groups = Groups::with_room_for(cells, cells / Rules::TSU.min);
            logs[usize::from(batch.tags[lane])].push(Link {
                groups,
                garbage: garbage[lane].into(),
                score: 0,
            });
        }
        let mut rest = popping;
        while !rest.is_empty_everywhere() {
            let group = bonds.first_group(rest);
            rest = rest.without(group);
            for lane in ones(group.any().simd_ne(0).to_bitmask()) {
                let groups = &mut logs[usize::from(batch.tags[lane])][link - 1].groups;
                add_group(groups, &staging.field(lane), group.0.map(|column| column[lane]));
            }
        }
    }
}

/// Adds the group whose cells are the bits of `columns`.
#[inline(always)]
fn add_group(groups: &mut Groups, field: &Field, columns: [u16; COLUMNS]) {
    let mut bits = columns.iter().rev().fold(0, |bits, &column| bits << 16 | u128::from(column));
    let first = bits.trailing_zeros() as usize;
    let points = (0..bits.count_ones()).map(|_| {
        let bit = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        (bit / 16, ROWS - 1 - bit % 16)
    });
    groups.push(field.cell(first / 16, first % 16), points);
}

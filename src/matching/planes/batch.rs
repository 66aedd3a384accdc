//! Resolves the chains of a batch of standard fields, and scores them.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use super::{Cells, Field, Listener, MOST_LANES, Pool, Staging, Tagged, each_bit};
use crate::matching::board::{COLUMNS, ROWS};
use crate::matching::chain::{Chain, Link};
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
/// assert_eq!(fields[0].pieces(), 3);
/// ```
pub fn resolve_fields(fields: &mut [Field]) -> Vec<Totals> {
    totals_at(Level::new(), fields)
}

/// Runs each field's chain under the Tsu rules, and lists the groups of every link in reading order.
pub fn resolve_fields_in_detail(fields: &[Field]) -> Vec<Chain> {
    chains_at(Level::new(), fields)
}

pub(super) fn totals_at(level: Level, fields: &mut [Field]) -> Vec<Totals> {
    let mut totals = vec![Totals::default(); fields.len()];
    let mut pool = Pool::new();
    for (fields, totals) in fields.chunks_mut(RUN).zip(totals.chunks_mut(RUN)) {
        let mut scorer = Scorer { fields, totals };
        dispatch!(level, simd => run(simd, &mut pool, &mut scorer));
    }
    totals
}

pub(super) fn chains_at(level: Level, fields: &[Field]) -> Vec<Chain> {
    let mut chains = Vec::with_capacity(fields.len());
    let mut pool = Pool::new();
    for fields in fields.chunks(RUN) {
        let mut recorder =
            Recorder { fields: fields.to_vec(), links: vec![Vec::new(); fields.len()] };
        dispatch!(level, simd => run(simd, &mut pool, &mut recorder));
        chains.extend(recorder.fields.iter().zip(recorder.links).map(|(field, links)| {
            let mut chain = Chain { links, board: field.to_board(), rules: Rules::TSU };
            chain.sort();
            chain
        }));
    }
    chains
}

#[inline(always)]
fn run<S: Simd>(
    simd: S,
    pool: &mut Pool<{ RUN + MOST_LANES }>,
    listener: &mut (impl Listener<S> + AsRef<[Field]>),
) {
    let count = listener.as_ref().len();
    for start in (0..count).step_by(S::u16s::LEN) {
        let mut batch = Tagged::gather(simd, &listener.as_ref()[start..], start);
        batch.fields.settle();
        pool.add(&batch, listener);
    }
    pool.run(simd, listener);
}

/// Adds up scores, and puts each field back when it rests.
struct Scorer<'a> {
    fields: &'a mut [Field],
    totals: &'a mut [Totals],
}

impl AsRef<[Field]> for Scorer<'_> {
    fn as_ref(&self) -> &[Field] {
        self.fields
    }
}

impl<S: Simd> Listener<S> for Scorer<'_> {
    #[inline(always)]
    fn popping(&mut self, link: usize, batch: &Tagged<S>, popping: Cells<S>) {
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
        for lane in 0..batch.lanes.count_ones() as usize {
            let score = &mut self.totals[usize::from(batch.tags[lane])].score;
            *score += rules::CELL_SCORE * u64::from(units[lane]);
        }
    }

    #[inline(always)]
    fn rested(&mut self, links: usize, batch: &Tagged<S>) {
        let staging = Staging::of(&batch.fields);
        for lane in each_bit(batch.lanes) {
            let index = usize::from(batch.tags[lane]);
            self.fields[index] = staging.field(lane);
            self.totals[index].links = links;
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

/// Lists the groups of each link, and puts each field back when it rests.
struct Recorder {
    fields: Vec<Field>,
    links: Vec<Vec<Link>>,
}

impl AsRef<[Field]> for Recorder {
    fn as_ref(&self) -> &[Field] {
        &self.fields
    }
}

impl<S: Simd> Listener<S> for Recorder {
    #[inline(always)]
    fn popping(&mut self, _link: usize, batch: &Tagged<S>, popping: Cells<S>) {
        let (bonds, staging) = (batch.fields.bonds(), Staging::of(&batch.fields));
        let (cells, garbage) = (popping.count(), batch.fields.garbage_beside(popping).count());
        for lane in each_bit(batch.lanes) {
            let cells = usize::from(cells[lane]);
            let groups = Groups::with_room_for(cells, cells / Rules::TSU.min);
            let link = Link { groups, garbage: garbage[lane].into() };
            self.links[usize::from(batch.tags[lane])].push(link);
        }
        let mut rest = popping;
        while !rest.is_empty_everywhere() {
            let group = bonds.first_group(rest);
            rest = rest.without(group);
            for lane in each_bit(group.any().simd_ne(0).to_bitmask()) {
                let bits =
                    (0..COLUMNS).fold(0, |bits, x| bits | u128::from(group.0[x][lane]) << (16 * x));
                let first = bits.trailing_zeros() as usize;
                let color = staging.field(lane).cell(first / 16, first % 16);
                let high = each_bit((bits >> 64) as u64).map(|bit| bit + 64);
                let points =
                    each_bit(bits as u64).chain(high).map(|bit| (bit / 16, ROWS - 1 - bit % 16));
                if let Some(link) = self.links[usize::from(batch.tags[lane])].last_mut() {
                    link.groups.push(color, points);
                }
            }
        }
    }

    #[inline(always)]
    fn rested(&mut self, _links: usize, batch: &Tagged<S>) {
        let staging = Staging::of(&batch.fields);
        for lane in each_bit(batch.lanes) {
            self.fields[usize::from(batch.tags[lane])] = staging.field(lane);
        }
    }
}

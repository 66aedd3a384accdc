//! One turn of a puzzle: every placement of a pair, played out on bit planes.
//!
//! A placement *wins*, stays *open*, or is dropped, exactly as in the
//! [rules](crate::matching::Nazo).

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::bits::ones;
use crate::matching::board::Cell;
use crate::matching::engines::planes::{
    Fields, Listener, MOST_LANES, PendingChains, Staging, Tagged,
};
use crate::matching::field::{COLORS, Field};
use crate::matching::nazo::{Clear, ENTRY, FULL, Goal, Pair, Placement, Reach};
use crate::matching::rules::Rules;

/// The most fields that take a turn together.
pub(super) const BATCH: usize = 256;

/// Room for every placement on a batch.
pub(super) type BatchChains = PendingChains<{ BATCH * Placement::COUNT + MOST_LANES }>;

/// A pair, and what is known of the pairs after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pair: Pair,
    goal: Goal,
    is_last: bool,
    /// The pieces of each color in the later pairs.
    supply: [u16; COLORS],
}

/// What the placements on some fields led to.
#[derive(Default)]
pub(super) struct Results {
    /// For each field, a bit for each placement that wins.
    pub(super) wins: Vec<u32>,
    /// For each field, a bit for each placement that stays open.
    pub(super) open: Vec<u32>,
    /// The fields after those placements, by [`tag`].
    fields: Vec<Field>,
}

impl Results {
    pub(super) const BYTES_PER_FIELD: usize = Placement::COUNT * size_of::<Field>() + 8;

    /// The `placements` on field number `parent`, in order, and the fields that they leave.
    #[inline(always)]
    pub(super) fn of(
        &self,
        parent: usize,
        placements: u32,
    ) -> impl Iterator<Item = (Placement, &Field)> {
        ones(placements.into())
            .map(move |index| (Placement::from_index(index), &self.fields[tag(parent, index)]))
    }

    fn reset(&mut self, parents: usize) {
        for placements in [&mut self.wins, &mut self.open] {
            placements.clear();
            placements.resize(parents, 0);
        }
        self.fields.resize(self.fields.len().max(tag(parents, 0)), Field::default());
    }
}

/// The number of one placement on one field of a batch.
#[inline(always)]
fn tag(parent: usize, placement: usize) -> usize {
    parent * Placement::COUNT + placement
}

impl Turn {
    /// A turn for each of `pairs`, whose colors must have codes in a [`Field`].
    pub(super) fn all(pairs: &[Pair], goal: Goal) -> Vec<Self> {
        let turn = |(index, &pair): (usize, &Pair)| {
            let later = &pairs[index + 1..];
            let pieces = || later.iter().flat_map(|pair| [pair.pivot, pair.partner]);
            let count =
                |color| pieces().filter(|piece| piece.color() == Some(color)).count() as u16;
            Self { pair, goal, is_last: later.is_empty(), supply: std::array::from_fn(count) }
        };
        pairs.iter().enumerate().map(turn).collect()
    }

    /// Plays on one field, with a placement in each lane.
    pub(super) fn play_one(&self, level: Level, field: &Field) -> Results {
        let reach = Reach::over(field.heights());
        let (mut fields, mut legal) = ([*field; Placement::COUNT], 0);
        for placement in Placement::distinct(self.pair).filter(|&way| reach.allows(way)) {
            legal |= 1 << placement.index();
            for (x, piece) in placement.drops(self.pair) {
                fields[placement.index()].drop_piece(x, piece);
            }
        }
        let (mut chains, mut results) =
            (PendingChains::<{ 2 * MOST_LANES }>::new(), Results::default());
        results.reset(1);
        let judge = &mut Judge { turn: self, results: &mut results };
        dispatch!(level, simd => add_and_run(simd, &fields, legal, &mut chains, judge));
        results
    }

    /// Plays on up to [`BATCH`] fields, with a field in each lane.
    pub(super) fn play_many(
        &self,
        level: Level,
        fields: &[Field],
        chains: &mut BatchChains,
        results: &mut Results,
    ) {
        results.reset(fields.len());
        let judge = &mut Judge { turn: self, results };
        dispatch!(level, simd => place_and_run(simd, fields, chains, judge));
    }

    /// The lanes in which the goal's pieces are gone.
    #[inline(always)]
    fn cleared<S: Simd>(&self, fields: &Fields<S>) -> u64 {
        let remaining = match self.goal.clear {
            None => return u64::MAX,
            Some(Clear::All) => fields.occupied(),
            Some(Clear::Colored) => fields.colored(),
            Some(Clear::Only(piece)) => fields.holding(piece),
        };
        remaining.any().simd_eq(0).to_bitmask()
    }

    /// The lanes in which the game goes on, and the later pairs might reach the goal.
    #[inline(always)]
    fn might_reach_goal<S: Simd>(&self, fields: &Fields<S>) -> u64 {
        const GROUP: u16 = Rules::TSU.min as u16;
        let entry = fields.occupied().0[ENTRY];
        let mut might_succeed = entry.simd_lt(1 << (FULL - 1));
        let mut most_links = S::u16s::splat(entry.token(), 0);
        for (color, &supply) in self.supply.iter().enumerate() {
            let piece = Cell::colored(color);
            let on_field = fields.holding(piece).count();
            most_links += (on_field + supply) >> GROUP.ilog2();
            if self.goal.clear.is_some_and(|clear| clear.covers(piece)) {
                might_succeed &= on_field.simd_eq(0) | (on_field + supply).simd_ge(GROUP);
            }
        }
        let fewest_links = u16::try_from(self.goal.links.fewest()).unwrap_or(u16::MAX);
        let can_clear = most_links.simd_ne(0).to_bitmask() | self.cleared(fields);
        (might_succeed & most_links.simd_ge(fewest_links)).to_bitmask() & can_clear
    }
}

#[inline(always)]
fn add_and_run<S: Simd>(
    simd: S,
    fields: &[Field],
    legal: u64,
    chains: &mut PendingChains<{ 2 * MOST_LANES }>,
    judge: &mut Judge,
) {
    for start in (0..fields.len()).step_by(S::u16s::LEN) {
        let mut batch = Tagged::gather(simd, &fields[start..], start);
        batch.lanes &= legal >> start;
        chains.add(&batch, judge);
    }
    chains.run(simd, judge);
}

#[inline(always)]
fn place_and_run<S: Simd>(simd: S, fields: &[Field], chains: &mut BatchChains, judge: &mut Judge) {
    let pair = judge.turn.pair;
    for start in (0..fields.len()).step_by(S::u16s::LEN) {
        let parents = Tagged::gather(simd, &fields[start..], start);
        let mut reach = [0; MOST_LANES];
        for (reach, field) in reach.iter_mut().zip(&fields[start..]).take(S::u16s::LEN) {
            *reach = Reach::over(field.heights()).0;
        }
        let reach = S::u16s::from_slice(simd, &reach[..S::u16s::LEN]);
        for placement in Placement::distinct(pair) {
            let mut batch = Tagged {
                fields: parents.fields,
                tags: parents.tags * Placement::COUNT as u16 + placement.index() as u16,
                lanes: (reach & placement.needs()).simd_eq(placement.needs()).to_bitmask(),
            };
            if batch.lanes != 0 {
                for (x, piece) in placement.drops(pair) {
                    batch.fields.drop_piece(x, piece);
                }
                chains.add(&batch, judge);
            }
        }
    }
    chains.run(simd, judge);
}

/// Records whether each field wins or stays open, when its chain has ended.
struct Judge<'a> {
    turn: &'a Turn,
    results: &'a mut Results,
}

impl<S: Simd> Listener<S> for Judge<'_> {
    #[inline(always)]
    fn rested(&mut self, links: usize, batch: &Tagged<S>) {
        let Self { turn, results } = self;
        let wins = if turn.goal.links.admits(links) { turn.cleared(&batch.fields) } else { 0 };
        let open = if turn.is_last { 0 } else { turn.might_reach_goal(&batch.fields) };
        let kept = (wins | open) & batch.lanes;
        if kept == 0 {
            return;
        }
        let staging = Staging::of(&batch.fields);
        for lane in ones(kept) {
            let tag = usize::from(batch.tags[lane]);
            results.fields[tag] = staging.field(lane);
            let verdicts =
                if wins >> lane & 1 == 1 { &mut results.wins } else { &mut results.open };
            verdicts[tag / Placement::COUNT] |= 1 << (tag % Placement::COUNT);
        }
    }
}

//! The tables for one goal, seen from the board's side.
//!
//! A table counts only the moves of its own tiles, so the distances of a partition's patterns add
//! up to an estimate that never exceeds the truth.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::exact::Exact;
use super::partition::{MOST_PATTERNS, VIEWS};
use super::placements::{Cells, MOST_CELLS, members};
use super::table::{Cursor, Table};
use crate::size::Size;
use crate::tiles::grid::{Scramble, Symmetry};

/// Arrays by cell have this length, so that an index needs only a mask to be in bounds.
const ROOM: usize = MOST_CELLS.next_power_of_two();

/// A table, and how the board is turned to look into it.
#[derive(Clone, Debug)]
pub(super) struct Lens {
    pub(super) table: Arc<Table>,
    /// The pattern's homes on the board.
    pub(super) homes: Cells,
    turned: [u8; ROOM],
    /// Where a position keeps the cursor.
    cursor: u8,
}

impl Lens {
    pub(super) fn new(table: Arc<Table>, homes: Cells, turn: Symmetry, cursor: usize) -> Self {
        let mut turned = [0; ROOM];
        (0..turn.source.cells()).for_each(|cell| turned[cell] = turn.apply(cell) as u8);
        Self { table, homes, turned, cursor: cursor as u8 }
    }

    #[inline(always)]
    pub(super) fn turn(&self, cell: usize) -> usize {
        self.turned[cell % ROOM].into()
    }

    #[inline(always)]
    pub(super) fn locate(&self, homes: impl Iterator<Item = u16>, blank: usize) -> Cursor {
        let (mut occupied, mut turned_homes) = (0, [0; ROOM]);
        for (cell, home) in homes.enumerate() {
            occupied |= (self.homes >> home & 1) << self.turn(cell);
            turned_homes[self.turn(cell) % ROOM] = self.turn(home.into()) as u8;
        }
        self.table.locate(occupied, self.turn(blank), |cell| turned_homes[cell % ROOM].into())
    }
}

/// A board, with all that is needed to update its estimate after a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::puzzles::tiles) struct Position {
    pub(in crate::puzzles::tiles) cursors: [[Cursor; MOST_PATTERNS]; VIEWS],
    pub(in crate::puzzles::tiles) estimates: [i16; VIEWS],
    pub(in crate::puzzles::tiles) homes: [u8; MOST_CELLS],
    pub(in crate::puzzles::tiles) blank: u8,
}

impl Position {
    /// A lower bound on the moves to the goal. It is zero only there, and has the right parity.
    #[inline(always)]
    pub(in crate::puzzles::tiles) fn estimate(&self) -> i16 {
        self.estimates.into_iter().fold(0, i16::max)
    }
}

/// A move's effect on one view, before the table has been read.
#[derive(Clone, Copy)]
pub(in crate::puzzles::tiles) struct Probe<'a> {
    pub(in crate::puzzles::tiles) entry: &'a u64,
    pub(in crate::puzzles::tiles) cursor: Cursor,
    pub(in crate::puzzles::tiles) pattern: u8,
}

/// Additive pattern databases for one grid and one home of the blank.
#[derive(Debug)]
pub(in crate::puzzles::tiles) struct Database {
    pub(in crate::puzzles::tiles) grid: Size,
    /// For each view, the lens of each tile, by its home.
    by_home: [[Lens; MOST_CELLS]; VIEWS],
    /// For each view, a home in each pattern.
    representatives: [Vec<usize>; VIEWS],
    /// The solutions themselves, if one pattern holds every tile.
    pub(in crate::puzzles::tiles) exact: Option<Exact>,
    pub(in crate::puzzles::tiles) bytes: usize,
}

impl Database {
    pub(super) fn new(grid: Size, views: [Vec<Lens>; VIEWS], exact: Option<Exact>) -> Self {
        let mut parts = BTreeMap::new();
        for Lens { table, .. } in views.iter().flatten() {
            parts.insert(Arc::as_ptr(table).addr(), table.bits.map.len());
            parts.insert(Arc::as_ptr(&table.index).addr(), table.index.bytes);
        }
        let lens_of = |lenses: &[Lens], home: usize| {
            lenses.iter().find(|lens| lens.homes >> home & 1 == 1).unwrap_or(&lenses[0]).clone()
        };
        let first_home = |lens: &Lens| members(lens.homes).next();
        Self {
            grid,
            by_home: views
                .each_ref()
                .map(|lenses| std::array::from_fn(|home| lens_of(lenses, home))),
            representatives: views.map(|lenses| lenses.iter().filter_map(first_home).collect()),
            bytes: parts.into_values().chain(exact.as_ref().map(Exact::bytes)).sum(),
            exact,
        }
    }

    #[inline(always)]
    pub(in crate::puzzles::tiles) fn position(&self, scramble: &Scramble) -> Position {
        let mut position = Position { blank: scramble.blank as u8, ..Position::default() };
        position.homes.iter_mut().zip(&scramble.homes).for_each(|(to, &home)| *to = home as u8);
        for view in 0..VIEWS {
            for lens in self.representatives[view].iter().map(|&home| &self.by_home[view][home]) {
                let cursor = lens.locate(scramble.homes.iter().copied(), scramble.blank);
                position.cursors[view][usize::from(lens.cursor)] = cursor;
                position.estimates[view] += lens.table.distance(cursor, lens.turn(scramble.blank));
            }
        }
        position
    }

    /// Begins the move of the blank to the cell `to`.
    #[inline(always)]
    pub(in crate::puzzles::tiles) fn probe(
        &self,
        position: &Position,
        view: usize,
        to: u8,
    ) -> Probe<'_> {
        let lens = &self.by_home[view][usize::from(position.homes[usize::from(to)])];
        let cursor = position.cursors[view][usize::from(lens.cursor)];
        let (cursor, entry) =
            lens.table.slide(cursor, lens.turn(to.into()), lens.turn(position.blank.into()));
        Probe { entry, cursor, pattern: lens.cursor }
    }

    /// The position after the blank has moved to the cell `to`.
    #[inline(always)]
    pub(in crate::puzzles::tiles) fn slide(&self, position: &Position, to: u8) -> Position {
        let mut next = Position { blank: to, ..*position };
        next.homes.swap(position.blank.into(), to.into());
        for view in 0..VIEWS {
            let Probe { entry, mut cursor, pattern } = self.probe(position, view, to);
            next.estimates[view] += cursor.settle(*entry);
            next.cursors[view][usize::from(pattern)] = cursor;
        }
        next
    }

    /// How the first view's estimate changes when the blank moves, on a board that has no
    /// [`Position`]. `home_at` tells the home of the tile on a cell.
    #[inline(always)]
    pub(in crate::puzzles::tiles) fn change(
        &self,
        home_at: impl Fn(usize) -> u16,
        blank: usize,
        to: usize,
    ) -> i16 {
        let lens = &self.by_home[0][usize::from(home_at(to))];
        let cursor = lens.locate((0..self.grid.cells()).map(home_at), blank);
        let (mut cursor, &entry) = lens.table.slide(cursor, lens.turn(to), lens.turn(blank));
        cursor.settle(entry)
    }
}

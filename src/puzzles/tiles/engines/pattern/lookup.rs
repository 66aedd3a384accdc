//! Looking a pattern up in the table of its canonical form.

use std::sync::Arc;

use super::blocks::{Cells, MOST_CELLS};
use super::symmetry::Symmetry;
use super::table::{Cursor, Table};

/// Arrays by cell have this length, so that an index needs only a mask to be in bounds.
const ROOM: usize = MOST_CELLS.next_power_of_two();

/// A table, and the symmetry that maps the board onto it.
#[derive(Clone, Debug)]
pub(super) struct Lookup {
    pub(super) table: Arc<Table>,
    /// The pattern's homes on the board.
    pub(super) homes: Cells,
    turned: [u8; ROOM],
    /// Where a position keeps the cursor.
    pub(super) cursor: u8,
}

impl Lookup {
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

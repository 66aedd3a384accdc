//! The buffers that one search leaves for the next.

use super::frontier::{Queue, Stack};
use super::history::Id;
use super::metered::MeteredVec;
use super::open_list::OpenList;
use super::{Cost, Limit, Meter};
use crate::memory::prefetch;

/// A frontier of each kind, and a history of the type `H`. A batch that keeps one allocates next
/// to nothing after its first search. See [`Dispatcher`](super::Dispatcher).
#[derive(Default)]
pub struct Workspace<H> {
    pub(super) queue: Queue,
    pub(super) stack: Stack,
    pub(super) open: OpenList,
    pub(super) costs: Costs,
    pub(super) history: H,
    /// For the half of a bidirectional search that starts from the goals.
    pub(super) backward: (Queue, H),
}

/// The cost of the cheapest known way to each state, by its id.
///
/// Serial ids index it directly. A flat history uses few of its ids, so their costs are kept in
/// pages, each made when it is first written.
#[derive(Debug, Default)]
pub(super) struct Costs {
    costs: MeteredVec<Cost>,
    /// Where each page begins in `costs`.
    pages: MeteredVec<usize>,
}

const PAGE: usize = 64;
const NO_PAGE: usize = usize::MAX / 2;

impl Costs {
    #[inline(always)]
    fn place(&self, id: Id, is_serial: bool) -> usize {
        let id = id as usize;
        if is_serial { id } else { self.pages.get(id / PAGE).unwrap_or(&NO_PAGE) + id % PAGE }
    }

    /// The cost of a state. It is 0 if there was no memory to set it.
    #[inline(always)]
    pub(super) fn get(&self, id: Id, is_serial: bool) -> Cost {
        self.costs.get(self.place(id, is_serial)).map_or(0, |&cost| cost)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, id: Id, is_serial: bool) {
        self.costs.get(self.place(id, is_serial)).into_iter().for_each(prefetch);
    }

    #[inline(always)]
    pub(super) fn set(
        &mut self,
        id: Id,
        is_serial: bool,
        cost: Cost,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let mut place = self.place(id, is_serial);
        if place >= self.costs.len() {
            place = self.add_page(id, is_serial, meter)?;
        }
        self.costs[place] = cost;
        Ok(())
    }

    #[cold]
    fn add_page(&mut self, id: Id, is_serial: bool, meter: &mut Meter) -> Result<usize, Limit> {
        let (page, end) = (id as usize / PAGE, self.costs.len());
        self.costs.grow_to(if is_serial { page * PAGE } else { end } + PAGE, 0, meter)?;
        if !is_serial {
            self.pages.grow_to(page + 1, NO_PAGE, meter)?;
            self.pages[page] = end;
        }
        Ok(self.place(id, is_serial))
    }

    pub(super) fn reset(&mut self) {
        self.costs.reset();
        self.pages.reset();
    }
}

//! What one search knows about each corner.

use bytemuck::Zeroable;

use super::scan::JumpPoint;
use crate::search::Limit;

/// All zeros means unreached, so fresh memory needs no writing.
#[derive(Clone, Copy, Zeroable)]
struct Label {
    /// The cost with its bits inverted.
    saving: u64,
    parent: JumpPoint,
    /// The headings that have arrived at that cost.
    headings: u8,
}

/// The cheapest known way to each corner. A heading that arrives at a higher cost than another is on
/// no shortest path, so the headings of a corner share one label.
pub(super) struct Labels {
    by_corner: Vec<Label>,
    touched: Vec<u32>,
}

impl Labels {
    pub(super) const CORNER_BYTES: usize = size_of::<Label>() + size_of::<u32>();

    pub(super) fn new(corners: usize) -> Result<Self, Limit> {
        Ok(Self {
            by_corner: bytemuck::try_zeroed_vec(corners).map_err(|()| Limit::Memory)?,
            touched: Vec::new(),
        })
    }

    /// `u64::MAX` if the point's corner has not been reached.
    #[inline(always)]
    pub(super) fn cost(&self, point: JumpPoint) -> u64 {
        !self.by_corner[point.corner()].saving
    }

    /// Records a way to `point`, and says whether the point now needs expanding. A point that a search
    /// begins with is its own parent.
    #[inline(always)]
    pub(super) fn improve(&mut self, point: JumpPoint, cost: u64, parent: JumpPoint) -> bool {
        let label = &mut self.by_corner[point.corner()];
        if !cost < label.saving {
            return false;
        }
        if !cost == label.saving {
            let is_new = label.headings & point.heading_bit() == 0;
            label.headings |= point.heading_bit();
            return is_new;
        }
        self.touched.push(point.corner() as u32);
        *label = Label { saving: !cost, parent, headings: point.heading_bit() };
        true
    }

    /// Each corner with its parent, from `corner` back to where the search began.
    pub(super) fn trail(&self, corner: usize) -> impl Iterator<Item = (usize, JumpPoint)> {
        let link = |corner: usize| {
            Some((corner, self.by_corner[corner].parent))
                .filter(|(_, parent)| parent.corner() != corner)
        };
        std::iter::successors(link(corner), move |(_, parent)| link(parent.corner()))
    }

    pub(super) fn clear(&mut self) {
        self.touched.drain(..).for_each(|corner| self.by_corner[corner as usize].saving = 0);
    }
}

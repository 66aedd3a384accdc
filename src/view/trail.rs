//! When a search of a map reached each cell.

use super::sample::{block_side, shrunk};
use crate::observe::{AnyObserver, Discovery, NodeView, StateView};
use crate::scene::{Layout, Point, Role, Scene};

/// Counted in expansions, from 1, so that 0 can mean never.
type Moment = u32;

/// The moments at which each cell of a map was discovered and expanded. It stays empty for a
/// search of anything else.
pub(crate) struct Trail {
    longest_side: usize,
    /// The bare map, and the side of the blocks that it was shrunk by.
    map: Option<(Scene, usize)>,
    has_seen_state: bool,
    discovered: Vec<Moment>,
    expanded: Vec<Moment>,
    now: Moment,
}

impl Trail {
    /// A trail that merges cells, as pictures do, until no side is longer than `longest_side`.
    pub(crate) fn new(longest_side: usize) -> Self {
        Self {
            longest_side,
            map: None,
            has_seen_state: false,
            discovered: Vec::new(),
            expanded: Vec::new(),
            now: 0,
        }
    }

    /// The bare map, if the search is of one.
    pub(super) fn map(&self) -> Option<&Scene> {
        self.map.as_ref().map(|(map, _)| map)
    }

    /// The number of expansions so far.
    pub(super) fn now(&self) -> Moment {
        self.now
    }

    /// Takes the map from the first state of the search.
    pub(super) fn begin(&mut self, state: &dyn StateView) {
        if std::mem::replace(&mut self.has_seen_state, true) {
            return;
        }
        if let Some(map) =
            state.place().map(|_| state.scene()).filter(|scene| scene.layout == Layout::Map)
        {
            let block = block_side(&map, self.longest_side);
            let map = shrunk(map, self.longest_side);
            (self.discovered, self.expanded) = (vec![0; map.cells.len()], vec![0; map.cells.len()]);
            self.map = Some((map, block));
        }
    }

    /// What the cell of the map at `index`, which has `role` otherwise, looked like at `moment`.
    pub(super) fn role(&self, index: usize, role: Role, moment: Moment) -> Role {
        let had_happened = |moments: &[Moment]| {
            moments.get(index).copied().filter(|then| (1..=moment).contains(then))
        };
        match role {
            Role::Empty | Role::Visited(_) | Role::Frontier if self.map.is_some() => {
                match had_happened(&self.expanded) {
                    Some(then) => {
                        Role::Visited((u64::from(then - 1) * 256 / u64::from(self.now)) as u8)
                    }
                    None if had_happened(&self.discovered).is_some() => Role::Frontier,
                    None => Role::Empty,
                }
            }
            _ => role,
        }
    }

    /// The `scene` of this map, with the trail as it stood at `moment`.
    pub(super) fn over(&self, mut scene: Scene, moment: Moment) -> Scene {
        for (index, cell) in scene.cells.iter_mut().enumerate() {
            cell.role = self.role(index, cell.role, moment);
        }
        // Dots have numbers of their own, and a search among them expands a cell many times.
        if scene.has_room_for_numbers() && scene.cells.iter().all(|cell| cell.role != Role::Dot) {
            let pitch = scene.pitch.unwrap_or(1);
            for (index, (cell, then)) in scene.cells.iter().zip(&self.expanded).enumerate() {
                let (x, y) = (index % scene.width, index / scene.width);
                let is_passage = (x + 1) % pitch + (y + 1) % pitch > 0;
                if matches!(cell.role, Role::Visited(_)) && !is_passage {
                    scene.numbers.push(((x, y), then.to_string()));
                }
            }
        }
        scene
    }

    /// The cells that a move covers. Thin walls put a passage between two places.
    fn cells_between(&self, from: Option<Point>, to: Option<Point>) -> Option<[usize; 2]> {
        let ((map, block), to) = (self.map.as_ref()?, to?);
        let is_passage = |from: &Point| from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)) == 2;
        let between = from
            .filter(is_passage)
            .map_or(to, |from| (from.0.midpoint(to.0), from.1.midpoint(to.1)));
        Some([between, to].map(|(x, y)| y / block * map.width + x / block))
    }
}

fn note_first(moments: &mut [Moment], cells: Option<[usize; 2]>, now: Moment) {
    for cell in cells.into_iter().flatten() {
        if moments[cell] == 0 {
            moments[cell] = now;
        }
    }
}

impl AnyObserver for Trail {
    fn expanded(&mut self, parent: Option<&dyn StateView>, state: &dyn NodeView, _depth: u32) {
        self.begin(state);
        self.now = self.now.saturating_add(1);
        let cells = self.cells_between(parent.and_then(StateView::place), state.place());
        note_first(&mut self.expanded, cells, self.now);
    }

    fn generated(&mut self, discovery: &Discovery) {
        if discovery.is_new {
            let cells = self.cells_between(discovery.parent.place(), discovery.state.place());
            note_first(&mut self.discovered, cells, self.now);
        }
    }

    fn reached_goal(&mut self, state: &dyn NodeView) {
        self.begin(state);
    }
}

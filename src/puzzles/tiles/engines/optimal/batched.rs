//! One round of IDA\* below one node, a batch of nodes at a time.
//!
//! Nearly every look-up misses the processor's caches, and a recursive search would wait for each
//! in turn. This one takes a batch from the top of its stack, works out where all their children's
//! entries are and prefetches them, and only then reads them. The children that one view lets pass
//! go on to the next. No branch depends on an entry.

use std::ops::ControlFlow;

use super::pruning::{FORBIDDEN, Pruning, State};
use crate::direction::Direction;
use crate::memory::prefetch;
use crate::tiles::engines::pattern::{Cursor, Database, IndexedBoard, Probe, VIEWS};

/// The nodes that are expanded together.
const BATCH: usize = 32;

/// A node remembers only its first moves. The rest are found again by searching from where those
/// end, which is next to no work.
const MOVES_REMEMBERED: i16 = 32;

/// A position on the stack.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Node {
    pub(super) position: IndexedBoard,
    pub(super) depth: i16,
    history: State,
    first_moves: u64,
}

impl Node {
    pub(super) fn root(position: IndexedBoard) -> Self {
        Self { position, depth: 0, history: position.blank.into(), first_moves: 0 }
    }

    pub(super) fn first_moves(self) -> impl Iterator<Item = Direction> {
        let turn = move |depth| (self.first_moves >> (2 * depth) & 3) as usize;
        (0..self.depth.min(MOVES_REMEMBERED)).map(move |depth| Direction::STRAIGHT[turn(depth)])
    }
}

/// A child that may yet be cut off.
#[derive(Clone, Copy, Default)]
struct Child {
    parent: u8,
    turn: u8,
    blank: u8,
    history: State,
    /// For each view so far: the pattern that moved, its new cursor, and the new estimate.
    changes: [(u8, Cursor, i16); VIEWS],
}

/// The stack and the buffers of one thread.
pub(super) struct BatchedDfs<'a> {
    database: &'a Database,
    pruning: &'a Pruning,
    pub(super) stack: Vec<Node>,
    parents: Vec<Node>,
    children: Vec<Child>,
    probes: Vec<Probe<'a>>,
}

impl<'a> BatchedDfs<'a> {
    /// The most that a stack takes, where solutions have up to `bound` moves.
    pub(super) fn bytes(bound: i16) -> usize {
        (bound as usize + 2) * 2 * BATCH * size_of::<Node>()
    }

    pub(super) fn new(database: &'a Database, pruning: &'a Pruning) -> Self {
        let children = vec![Child::default(); 4 * BATCH];
        let probes = vec![Probe { entry: &0, cursor: Cursor::default(), pattern: 0 }; 4 * BATCH];
        Self { database, pruning, stack: Vec::new(), parents: Vec::new(), children, probes }
    }

    /// Replaces up to `most` nodes on top of the stack with their children within `bound`.
    /// Goes on with the number expanded, or breaks with a child that is the goal.
    #[inline(always)]
    pub(super) fn expand(&mut self, most: usize, bound: i16) -> ControlFlow<Box<Node>, usize> {
        let rest = self.stack.len().saturating_sub(most.min(BATCH));
        self.parents.clear();
        self.parents.extend_from_slice(&self.stack[rest..]);
        self.stack.truncate(rest);

        let mut count = self.list_children();
        for view in 0..VIEWS {
            count = self.prune(count, view, bound);
        }
        for child in &self.children[..count] {
            let parent = &self.parents[usize::from(child.parent)];
            self.stack.push(*parent);
            let node = self.stack.last_mut().expect("just pushed");
            let (from, to) = (usize::from(parent.position.blank), usize::from(child.blank));
            node.position.homes[from] = parent.position.homes[to];
            node.position.homes[to] = parent.position.homes[from];
            node.position.blank = child.blank;
            for (view, (pattern, cursor, estimate)) in child.changes.into_iter().enumerate() {
                node.position.cursors[view][usize::from(pattern)] = cursor;
                node.position.estimates[view] = estimate;
            }
            node.first_moves =
                parent.first_moves | u64::from(child.turn).unbounded_shl(2 * parent.depth as u32);
            (node.depth, node.history) = (parent.depth + 1, child.history);
            if child.changes[0].2 == 0 {
                return ControlFlow::Break(Box::new(*node));
            }
        }
        ControlFlow::Continue(self.parents.len())
    }

    #[inline(always)]
    fn list_children(&mut self) -> usize {
        let width = self.database.grid.width as i8;
        let mut count = 0;
        for (index, parent) in self.parents.iter().enumerate() {
            let histories = self.pruning.after(parent.history);
            for (turn, offset) in [-1, 1, -width, width].into_iter().enumerate() {
                let child = &mut self.children[count];
                (child.parent, child.turn) = (index as u8, turn as u8);
                child.blank = parent.position.blank.wrapping_add_signed(offset);
                child.history = histories[turn];
                count += usize::from(histories[turn] != FORBIDDEN);
            }
        }
        count
    }

    /// Keeps those of the first `count` children that `view` puts within the bound.
    #[inline(always)]
    fn prune(&mut self, count: usize, view: usize, bound: i16) -> usize {
        let (children, probes) = (&mut self.children[..count], &mut self.probes[..count]);
        for (child, probe) in children.iter().zip(probes.iter_mut()) {
            let parent = &self.parents[usize::from(child.parent)];
            *probe = self.database.probe(&parent.position, view, child.blank);
            prefetch(probe.entry);
        }
        let mut kept = 0;
        for index in 0..count {
            let Probe { entry, mut cursor, pattern } = probes[index];
            let parent = &self.parents[usize::from(children[index].parent)];
            let estimate = parent.position.estimates[view] + cursor.settle(*entry);
            children[kept] = children[index];
            children[kept].changes[view] = (pattern, cursor, estimate);
            kept += usize::from(parent.depth + estimate < bound);
        }
        kept
    }
}

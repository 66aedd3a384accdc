//! The states that wait to be expanded. This is the whole difference between BFS and DFS.

use std::collections::VecDeque;

use super::room::{MeteredVec, Room};
use super::{Id, Limit, Meter};

/// A state that waits to be expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    /// The state's id in the history.
    pub id: Id,
    /// The number of moves that reached it.
    pub depth: u32,
}

/// The order in which a [`Traversal`](super::Traversal) expands states.
pub trait Frontier {
    /// Adds a node, if the meter grants the memory.
    fn push(&mut self, node: Node, meter: &mut Meter) -> Result<(), Limit>;

    /// Removes the node to expand next.
    fn pop(&mut self) -> Option<Node>;

    /// A node that will leave a few steps from now, if that is known.
    #[inline(always)]
    fn upcoming(&self) -> Option<&Node> {
        None
    }

    /// Arranges the `count` siblings just pushed so that the first of them leaves first.
    fn order_siblings(&mut self, _count: usize) {}

    /// The nodes, the next to leave first.
    fn nodes(&self) -> impl ExactSizeIterator<Item = &Node>;

    /// Empties the frontier for another search.
    fn clear(&mut self);
}

/// About the steps that it takes to fetch from memory.
const LOOKAHEAD: usize = 6;

/// First in, first out: breadth-first search.
#[derive(Debug, Default)]
pub struct Queue {
    nodes: VecDeque<Node>,
    room: Room,
}

impl Frontier for Queue {
    #[inline(always)]
    fn push(&mut self, node: Node, meter: &mut Meter) -> Result<(), Limit> {
        let (nodes, len) = (&mut self.nodes, self.room.items());
        if nodes.len() == len {
            self.room.grow(len + 1, size_of::<Node>(), meter, |capacity| {
                nodes.try_reserve_exact(capacity - len)
            })?;
        }
        nodes.push_back(node);
        Ok(())
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Node> {
        self.nodes.pop_front()
    }

    #[inline(always)]
    fn upcoming(&self) -> Option<&Node> {
        self.nodes.get(LOOKAHEAD)
    }

    #[inline(always)]
    fn nodes(&self) -> impl ExactSizeIterator<Item = &Node> {
        self.nodes.iter()
    }

    fn clear(&mut self) {
        self.nodes.clear();
        if !self.room.vacate(size_of::<Node>()) {
            self.nodes = VecDeque::new();
        }
    }
}

/// Last in, first out: depth-first search.
#[derive(Debug, Default)]
pub struct Stack(MeteredVec<Node>);

impl Frontier for Stack {
    #[inline(always)]
    fn push(&mut self, node: Node, meter: &mut Meter) -> Result<(), Limit> {
        self.0.push(node, meter)
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Node> {
        self.0.items.pop()
    }

    #[inline(always)]
    fn order_siblings(&mut self, count: usize) {
        let first = self.0.items.len() - count;
        self.0.items[first..].reverse();
    }

    #[inline(always)]
    fn nodes(&self) -> impl ExactSizeIterator<Item = &Node> {
        self.0.items.iter().rev()
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}

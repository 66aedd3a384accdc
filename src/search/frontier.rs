//! The states that wait to be expanded. This is the whole difference between BFS and DFS.

use super::room::MeteredVec;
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
const LEAST_QUEUE: usize = 256;

/// First in, first out: breadth-first search.
#[derive(Debug, Default)]
pub struct Queue {
    /// Those before `first` have left. Unlike a ring, this needs no arithmetic to find the next.
    nodes: MeteredVec<Node>,
    first: usize,
}

impl Queue {
    /// Drops the nodes that have left, and leaves enough room that this is seldom needed.
    #[cold]
    fn make_room(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        self.nodes.items.drain(..std::mem::take(&mut self.first));
        self.nodes.make_room((self.nodes.items.len() * 3 / 2).max(LEAST_QUEUE), meter)
    }
}

impl Frontier for Queue {
    #[inline(always)]
    fn push(&mut self, node: Node, meter: &mut Meter) -> Result<(), Limit> {
        if self.nodes.is_full() {
            self.make_room(meter)?;
        }
        self.nodes.items.push(node);
        Ok(())
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Node> {
        let node = *self.nodes.items.get(self.first)?;
        self.first += 1;
        Some(node)
    }

    #[inline(always)]
    fn upcoming(&self) -> Option<&Node> {
        self.nodes.items.get(self.first + LOOKAHEAD)
    }

    #[inline(always)]
    fn nodes(&self) -> impl ExactSizeIterator<Item = &Node> {
        self.nodes.items[self.first..].iter()
    }

    fn clear(&mut self) {
        self.nodes.clear();
        self.first = 0;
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

//! What one search knows about each node.

use std::hint::select_unpredictable;

use bytemuck::Zeroable;

use crate::maze::cost::resolution;
use crate::search::Limit;

/// All zeros means unreached, so fresh memory needs no writing.
#[derive(Clone, Copy, Zeroable)]
struct Label {
    /// The cost with its bits inverted.
    saving: u64,
    parent: u32,
    /// How it is reached at that cost: a set of headings for jump points, and a fan for subgoals.
    arrivals: u8,
}

/// The cheapest known way to each node.
pub(super) struct Labels {
    by_node: Vec<Label>,
    /// A node is listed each time that its label improves.
    reached: Vec<u32>,
}

impl Labels {
    pub(super) const NODE_BYTES: usize = size_of::<Label>() + size_of::<u32>();

    pub(super) fn new(nodes: usize) -> Result<Self, Limit> {
        let by_node = bytemuck::try_zeroed_vec(nodes).map_err(|()| Limit::Memory)?;
        Ok(Self { by_node, reached: Vec::new() })
    }

    /// `u64::MAX` if the node has not been reached.
    #[inline(always)]
    pub(super) fn cost(&self, node: u32) -> u64 {
        !self.by_node[node as usize].saving
    }

    #[inline(always)]
    pub(super) fn arrivals(&mut self, node: u32) -> &mut u8 {
        &mut self.by_node[node as usize].arrivals
    }

    /// The nodes in the order in which they were labelled, some of them more than once.
    #[inline(always)]
    pub(super) fn reached(&self) -> &[u32] {
        &self.reached
    }

    /// Labels a node that the search begins with. It is its own parent.
    #[inline(always)]
    pub(super) fn begin(&mut self, node: u32, cost: u64, arrivals: u8) {
        self.by_node[node as usize] = Label { saving: !cost, parent: node, arrivals };
        self.reached.push(node);
    }

    /// Records a way to `node` if it is the best so far, and says whether it is. No predictor could
    /// guess that, so there is no branch.
    #[inline(always)]
    pub(super) fn improve(&mut self, node: u32, cost: u64, parent: u32, arrivals: u8) -> bool {
        let label = &mut self.by_node[node as usize];
        let is_better = !cost > label.saving;
        label.saving = select_unpredictable(is_better, !cost, label.saving);
        label.parent = select_unpredictable(is_better, parent, label.parent);
        label.arrivals = select_unpredictable(is_better, arrivals, label.arrivals);
        push_if(&mut self.reached, node, is_better);
        is_better
    }

    /// The nodes from `node` back to where the search began.
    pub(super) fn trail(&self, node: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(node), |&node| {
            Some(self.by_node[node as usize].parent).filter(|&parent| parent != node)
        })
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        let by_node = &mut self.by_node[..];
        for node in self.reached.drain(..) {
            by_node[node as usize].saving = 0;
        }
    }
}

/// Pushes `item` if it is wanted, without a branch.
#[inline(always)]
pub(super) fn push_if<T>(list: &mut Vec<T>, item: T, is_wanted: bool) {
    let len = list.len() + usize::from(is_wanted);
    list.push(item);
    list.truncate(len);
}

/// The cheapest whole path known: its cost, and the last node of it that the start's search labelled.
#[derive(Clone, Copy)]
pub(super) struct Best {
    cost: u64,
    pub(super) node: u32,
    /// No cheaper path has a bound this high. It is a little under the cost, so that a rounded bound
    /// cannot make a tie look like a chance.
    pub(super) cutoff: u64,
}

impl Best {
    pub(super) const NONE: Self = Self { cost: u64::MAX, node: 0, cutoff: u64::MAX };

    #[inline(always)]
    pub(super) fn consider(&mut self, node: u32, cost: u64, remaining: u64) {
        let cost = cost.saturating_add(remaining);
        if cost < self.cost {
            *self = Self { cost, node, cutoff: cost.saturating_sub(resolution(cost)) };
        }
    }

    pub(super) fn cost(self) -> Option<u64> {
        (self.cost < u64::MAX).then_some(self.cost)
    }
}

//! The first expansions of a search, kept for its table and its tree.

use std::collections::HashMap;
use std::ops::ControlFlow;

use crate::observe::{AnyObserver, Discovery, Figure, NodeView, Score, SearchView, StateView};
use crate::report::grouped;
use crate::scene::Scene;
use crate::search::Fate;

/// The nodes kept of each frontier.
pub(super) const MOST_WAITING: usize = 1000;
/// The log ends early once it takes this much memory.
const MOST_BYTES: usize = 256 << 20;
/// The cells of the largest board that a tree draws.
const LARGEST_BOARD: usize = 100;

/// A node of the search tree.
pub(super) struct Node {
    pub(super) name: String,
    pub(super) board: Option<Scene>,
    pub(super) score: Score,
    /// The place of its parent, which is earlier, and the move from there.
    pub(super) arrival: Option<(usize, String)>,
    pub(super) children: Vec<usize>,
    pub(super) fate: Fate,
    /// Its turn to be expanded, from 1.
    pub(super) turn: Option<u32>,
    /// The bound of the iteration in which a deepening search expanded it.
    pub(super) bound: Option<Figure>,
    pub(super) is_goal: bool,
    pub(super) is_on_path: bool,
}

/// The nodes that wait, at one moment.
#[derive(Clone, Default)]
pub(super) struct Frontier {
    /// The first to leave, each with whether it will be skipped.
    pub(super) first: Vec<(usize, bool)>,
    pub(super) len: usize,
}

pub(super) struct Expansion {
    pub(super) node: usize,
    /// As it stood afterwards.
    pub(super) frontier: Frontier,
}

/// Tells a node from the others: its id, its state and the bits of its g.
type Key = (Option<u64>, String, u64);

fn key(node: &dyn NodeView) -> Key {
    (node.id(), node.describe(), node.score().g.0.to_bits())
}

#[derive(Default)]
pub(crate) struct Log {
    pub(super) nodes: Vec<Node>,
    pub(super) expansions: Vec<Expansion>,
    /// The node of each goal, after the number of expansions that came before it.
    pub(super) goals: Vec<(usize, usize)>,
    pub(super) first_frontier: Frontier,
    pub(super) last_frontier: Frontier,
    /// All the search's expansions, logged or not.
    total: u64,
    most_expansions: usize,
    bytes: usize,
    draws_boards: bool,
    unexpanded: HashMap<Key, usize>,
    bound: Option<Figure>,
    /// Whether the last expansion still lacks its frontier.
    is_expanding: bool,
    /// Whether the search reached a goal that was never in its frontier.
    has_met: bool,
}

impl Log {
    pub(crate) fn new(most_expansions: usize, draws_boards: bool) -> Self {
        Self { most_expansions, draws_boards, ..Self::default() }
    }

    fn is_cut(&self) -> bool {
        self.total > self.expansions.len() as u64
    }

    /// A sentence that says so, if the search went on beyond the log.
    pub(super) fn cut_notice(&self) -> Option<String> {
        let (shown, total) = (grouped(self.expansions.len() as u64), grouped(self.total));
        let advice = match self.expansions.len() < self.most_expansions {
            true => "--trace writes them all",
            false => "--max-rows shows more",
        };
        self.is_cut().then(|| format!("Cut after {shown} of {total} expansions; {advice}."))
    }

    pub(super) fn roots(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&node| self.nodes[node].arrival.is_none())
    }

    fn add(&mut self, node: &dyn NodeView, arrival: Option<(usize, String)>, fate: Fate) -> usize {
        let board = (self.draws_boards && node.place().is_none()).then(|| node.scene());
        let board = board.filter(|board| (1..=LARGEST_BOARD).contains(&board.cells.len()));
        self.draws_boards = board.is_some();
        let (place, name) = (self.nodes.len(), node.describe());
        self.bytes += size_of::<(Node, Key)>() + 2 * name.len();
        if let Some((parent, _)) = arrival {
            self.nodes[parent].children.push(place);
        }
        if fate != Fate::Duplicate {
            self.unexpanded.insert(key(node), place);
        }
        self.nodes.push(Node {
            name,
            board,
            score: node.score(),
            arrival,
            children: Vec::new(),
            fate,
            turn: None,
            bound: None,
            is_goal: false,
            is_on_path: false,
        });
        place
    }

    /// The place of a node that is in the frontier. One that was never generated is a root.
    fn place_of(&mut self, node: &dyn NodeView) -> usize {
        let known = self.unexpanded.get(&key(node)).copied();
        known.unwrap_or_else(|| self.add(node, None, Fate::Queued))
    }

    fn note_frontier(&mut self, search: &dyn SearchView) {
        if self.is_cut() {
            return;
        }
        let mut first = Vec::new();
        let len = search
            .waiting(MOST_WAITING, &mut |node| first.push((self.place_of(node), node.is_stale())));
        self.bytes += size_of_val(&first[..]);
        self.last_frontier = Frontier { first, len };
        match self.expansions.last_mut() {
            Some(last) if std::mem::take(&mut self.is_expanding) => {
                last.frontier = self.last_frontier.clone()
            }
            None if self.first_frontier.len == 0 => {
                self.first_frontier = self.last_frontier.clone()
            }
            _ => {}
        }
    }

    /// Marks the nodes from `root` down that have the states of `path`, as far as the tree goes.
    fn mark_path<'p>(&mut self, root: usize, path: impl Iterator<Item = &'p String>) {
        let mut choices = vec![root];
        for name in path {
            let likelihood = |&place: &usize| {
                let Node { is_goal, turn, fate, .. } = self.nodes[place];
                (is_goal, turn, fate != Fate::Duplicate)
            };
            choices.retain(|&place| self.nodes[place].name == *name);
            let Some(next) = choices.into_iter().max_by_key(likelihood) else { return };
            self.nodes[next].is_on_path = true;
            choices = self.nodes[next].children.clone();
        }
    }
}

impl AnyObserver for Log {
    fn before_step(&mut self, search: &dyn SearchView) -> ControlFlow<()> {
        self.note_frontier(search);
        ControlFlow::Continue(())
    }

    fn expanded(&mut self, _parent: Option<&dyn StateView>, state: &dyn NodeView, _depth: u32) {
        let has_room = self.expansions.len() < self.most_expansions && self.bytes < MOST_BYTES;
        self.total += 1;
        self.is_expanding = has_room;
        if has_room {
            let node = self.place_of(state);
            self.unexpanded.remove(&key(state));
            self.expansions.push(Expansion { node, frontier: Frontier::default() });
            self.nodes[node].turn = Some(self.expansions.len() as u32);
            self.nodes[node].bound = self.bound;
        }
    }

    fn generated(&mut self, discovery: &Discovery) {
        if let Some(parent) = self.expansions.last().filter(|_| self.is_expanding) {
            self.add(discovery.state, Some((parent.node, (discovery.step)())), discovery.fate);
        }
    }

    fn reached_goal(&mut self, state: &dyn NodeView) {
        let goal = self.unexpanded.get(&key(state)).copied();
        self.has_met = goal.is_none();
        if let Some(goal) = goal.filter(|_| !self.is_cut()) {
            (self.nodes[goal].is_goal, self.nodes[goal].bound) = (true, self.bound);
            self.goals.push((self.expansions.len(), goal));
        }
    }

    fn began_iteration(&mut self, bound: Figure) {
        self.bound = Some(bound);
    }

    fn after_search(&mut self, search: &dyn SearchView) {
        // A bidirectional search empties its frontier when its sides meet.
        if self.is_expanding || !self.has_met {
            self.note_frontier(search);
        }
    }

    fn found_path(&mut self, path: &dyn Fn() -> Vec<String>) {
        let path = path();
        let roots = self.roots().filter(|&root| self.nodes[root].bound == self.bound);
        for root in Vec::from_iter(roots) {
            self.mark_path(root, path.iter());
            // A bidirectional search also grows a tree from the goal.
            self.mark_path(root, path.iter().rev());
        }
    }
}

/// A figure, without the endless decimals of a maze's diagonal steps.
pub(super) fn brief(figure: Figure) -> String {
    let text = figure.to_string();
    let is_long = text.split_once('.').is_some_and(|(_, decimals)| decimals.len() > 6);
    if is_long && figure.0 >= 1.0 { format!("{:.2}", figure.0) } else { text }
}

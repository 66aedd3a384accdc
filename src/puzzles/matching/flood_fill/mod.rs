//! Groups and chains on a board of any size, by flood fill on the shared BFS or DFS.
//!
//! Each piece in turn is a *seed* for one long search. A piece that the history holds is in a group
//! found already. Any other begins a group, which is complete when the frontier runs empty. After a
//! link, only the pieces that fell are seeds again, since a new group must hold one of them.

mod collapse;
mod problem;
mod region;

use std::ops::Range;

pub(crate) use collapse::Collapse;
pub(crate) use problem::FloodFill;
use region::Region;

use crate::direction::Direction;
use crate::matching::board::Place;
use crate::matching::chain::Link;
use crate::matching::engines::prefilter;
use crate::matching::groups::Groups;
use crate::scene::Point;
use crate::search::{
    Failure, FlatHistory, Frontier, Limit, Limits, Observer, Search, SearchNode, Stats, Traversal,
};

/// Memory for results is reserved in steps of this many bytes.
const RESERVATION_STEP: usize = 64 << 10;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    /// The groups as the board stands.
    Groups,
    /// The one group that holds this point of the board.
    GroupAt(Point),
    /// The chain.
    Chain,
}

/// The pieces that are seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Starts {
    /// All of them, as the textbook does.
    Every,
    /// Only those that the prefilter cannot rule out.
    Prefiltered,
}

/// The groups or the links that a search found, according to its task.
pub(crate) struct Filled {
    pub(crate) groups: Groups,
    pub(crate) links: Vec<Link>,
}

/// A flood fill under way. As a [`Search`] it has no goal, and is complete when it is exhausted.
pub(crate) struct GroupSearch<'a, F: Frontier> {
    problem: &'a FloodFill<'a>,
    search: Traversal<'a, FloodFill<'a>, F, FlatHistory<Direction>>,
    starts: Starts,
    /// The seeds still to try: first these, from the end, and then those in `unsearched`.
    seeds: Vec<Place>,
    unsearched: Region,
    /// The pieces expanded since the last link. The current group begins at `group_start`.
    expanded: Vec<Place>,
    group_start: usize,
    /// The pieces that the history has been made to forget.
    forgotten: u64,
    groups: Groups,
    links: Vec<Link>,
    /// Present when the task is a chain.
    collapse: Option<Collapse>,
    /// The memory of the finished links, and all that has been reserved for results.
    link_bytes: usize,
    reserved: usize,
}

impl<'a, F: Frontier> GroupSearch<'a, F> {
    /// A search that is breadth-first or depth-first according to its frontier.
    pub(crate) fn new(
        problem: &'a FloodFill<'a>,
        task: Task,
        starts: Starts,
        frontier: &'a mut F,
        history: &'a mut FlatHistory<Direction>,
        limits: &'a Limits,
    ) -> Self {
        let collapse =
            (task == Task::Chain).then(|| Collapse::settle(&mut problem.board.borrow_mut()));
        let (width, height) = (problem.board().width(), problem.board().height());
        let mut search = Self {
            problem,
            search: Traversal::without_start(problem, frontier, history, limits),
            starts,
            seeds: Vec::new(),
            unsearched: Region::empty(width),
            expanded: Vec::new(),
            group_start: 0,
            forgotten: 0,
            groups: Groups::default(),
            links: Vec::new(),
            collapse,
            link_bytes: 0,
            reserved: 0,
        };
        match task {
            Task::GroupAt(point) if problem.board().contains(point) => {
                search.seeds.push(problem.board().place(point))
            }
            Task::GroupAt(_) => {}
            Task::Groups | Task::Chain => {
                (0..width).rev().for_each(|x| search.unsearched.include(x, 0..height))
            }
        }
        search.refill_frontier();
        search
    }

    /// What a finished search found.
    pub(crate) fn finish(self) -> Filled {
        Filled { groups: self.groups, links: self.links }
    }

    /// Starts the next group once the frontier is empty. A limit ends the search at its next step.
    #[inline(always)]
    fn refill_frontier(&mut self) {
        if self.search.frontier_len() == 0
            && let Err(limit) = self.start_next_group()
        {
            self.search.meter().stop(limit);
        }
    }

    /// Records the group that is complete, and starts the next, if there is one.
    #[inline(always)]
    fn start_next_group(&mut self) -> Result<(), Limit> {
        self.record_group()?;
        loop {
            while let Some(place) = self.seeds.pop() {
                if !self.search.history().contains(place)
                    && self.problem.takes_part(&self.problem.board(), place)
                {
                    self.search.add_start(place);
                    return Ok(());
                }
            }
            if let Some((x, rows)) = self.unsearched.pop() {
                self.add_seeds(x, rows)?;
            } else if self.collapse.is_some() && !self.groups.is_empty() {
                self.pop_link();
            } else {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn record_group(&mut self) -> Result<(), Limit> {
        let group = &self.expanded[self.group_start..];
        if group.len() >= self.problem.rules.min.max(1) {
            let board = self.problem.board();
            self.groups.push(board[group[0]], group.iter().map(|&place| board.point(place)));
        }
        if self.collapse.is_none() {
            self.expanded.clear();
        }
        self.group_start = self.expanded.len();
        let held = self.link_bytes
            + self.groups.heap_bytes()
            + self.expanded.capacity() * size_of::<Place>();
        if held >= self.reserved + RESERVATION_STEP {
            self.search.meter().reserve(held - self.reserved)?;
            self.reserved = held;
        }
        Ok(())
    }

    fn add_seeds(&mut self, x: usize, rows: Range<usize>) -> Result<(), Limit> {
        let board = self.problem.board();
        let places = board.place((x, rows.start))..board.place((x, rows.end));
        match self.starts {
            Starts::Every => self.seeds.extend(places),
            Starts::Prefiltered => {
                prefilter::find_cores(&board, self.problem.rules, places, &mut self.seeds)
            }
        }
        self.seeds.reverse();
        // A long column may hold no start, and so never count a node.
        if rows.len() >= 256 { self.search.meter().poll() } else { Ok(()) }
    }

    /// Pops the groups found, lets the rest fall, and marks what fell as unsearched.
    fn pop_link(&mut self) {
        let Some(collapse) = &mut self.collapse else { return };
        self.forgotten += self.expanded.len() as u64;
        for place in self.expanded.drain(..) {
            self.search.history_mut().forget(place);
        }
        self.group_start = 0;
        let (groups, mut board) =
            (std::mem::take(&mut self.groups), self.problem.board.borrow_mut());
        let (width, height) = (board.width(), board.height());
        let margin = if self.starts == Starts::Prefiltered { prefilter::CORE_RADIUS } else { 0 };
        let widened = |range: Range<usize>, most: usize| {
            range.start.saturating_sub(margin)..most.min(range.end + margin)
        };
        let garbage = collapse.pop(&mut board, &groups, |x, rows| {
            widened(x..x + 1, width)
                .for_each(|x| self.unsearched.include(x, widened(rows.clone(), height)));
        });
        self.unsearched.sort();
        self.link_bytes += groups.heap_bytes() + size_of::<Link>();
        self.links.push(Link { groups, garbage, score: 0 });
    }
}

impl<'a, F: Frontier> Search<FloodFill<'a>> for GroupSearch<'a, F> {
    fn problem(&self) -> &FloodFill<'a> {
        self.problem
    }

    #[inline(always)]
    fn advance(&mut self) -> Result<Option<Place>, Failure> {
        self.refill_frontier();
        self.expanded.extend(self.search.peek());
        self.search.advance()
    }

    fn report(&mut self, observer: &mut dyn Observer<FloodFill<'a>>) {
        self.search.report(observer);
    }

    fn states(&self) -> Vec<Place> {
        Vec::new()
    }

    fn moves(&self) -> Vec<Direction> {
        Vec::new()
    }

    fn stats(&self) -> Stats {
        // A cell counts once for each link in which the history has held it.
        let stats = self.search.stats();
        Stats { stored: stats.stored.map(|held| held + self.forgotten), ..stats }
    }

    fn frontier_len(&self) -> usize {
        self.search.frontier_len()
    }

    fn frontier_nodes(&self, most: usize) -> Vec<SearchNode<Place>> {
        self.search.frontier_nodes(most)
    }

    fn goal_node(&self) -> Option<SearchNode<Place>> {
        self.search.goal_node()
    }
}

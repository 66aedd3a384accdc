//! Groups and chains on a board of any size, found by the shared search.
//!
//! A *sweep* offers each piece to one BFS or DFS as a new start. A piece that the history holds
//! is in a group found already; any other begins a group, which is complete when the frontier
//! runs empty. After a link, only the pieces that fell are offered again, since a new group must
//! hold one of them.

mod collapse;
mod flood;
mod region;

use std::ops::Range;

use fearless_simd::Level;

pub(in crate::puzzles::matching) use collapse::Collapse;
pub(in crate::puzzles::matching) use flood::Flood;
use region::Region;

use crate::direction::Direction;
use crate::matching::board::Place;
use crate::matching::chain::Link;
use crate::matching::engines::screen;
use crate::matching::groups::Groups;
use crate::scene::Point;
use crate::search::{
    Failure, FlatHistory, Frontier, Limit, Limits, Observer, Search, SearchNode, Stats, Traversal,
};

/// Results are paid for in steps of this many bytes.
const PAYMENT: usize = 64 << 10;

/// What a sweep is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::puzzles::matching) enum Task {
    /// The groups as the board stands.
    Groups,
    /// The one group that holds this point of the board.
    GroupAt(Point),
    /// The chain.
    Chain,
}

/// The pieces that a sweep offers as starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::puzzles::matching) enum Starts {
    /// All of them, as the textbook does.
    Every,
    /// Only those that a quick look at their neighbours cannot rule out.
    Screened,
}

/// The groups or the links that a sweep found, according to its task.
pub(in crate::puzzles::matching) struct Findings {
    pub(in crate::puzzles::matching) groups: Groups,
    pub(in crate::puzzles::matching) links: Vec<Link>,
}

/// A sweep under way. As a [`Search`] it has no goal, and is complete when it is exhausted.
pub(in crate::puzzles::matching) struct Sweep<'a, F: Frontier> {
    flood: &'a Flood<'a>,
    search: Traversal<'a, Flood<'a>, F, FlatHistory<Direction>>,
    starts: Starts,
    /// What is still to be offered: first `offers`, from the end, and then `unswept`.
    offers: Vec<Place>,
    unswept: Region,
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
    paid: usize,
}

impl<'a, F: Frontier> Sweep<'a, F> {
    /// A sweep that is breadth-first or depth-first according to its frontier.
    pub(in crate::puzzles::matching) fn new(
        flood: &'a Flood<'a>,
        task: Task,
        starts: Starts,
        frontier: &'a mut F,
        history: &'a mut FlatHistory<Direction>,
        limits: &'a Limits,
    ) -> Self {
        let collapse =
            (task == Task::Chain).then(|| Collapse::settle(&mut flood.board.borrow_mut()));
        let (width, height) = (flood.board().width(), flood.board().height());
        let mut sweep = Self {
            flood,
            search: Traversal::without_start(flood, frontier, history, limits),
            starts,
            offers: Vec::new(),
            unswept: Region::empty(width),
            expanded: Vec::new(),
            group_start: 0,
            forgotten: 0,
            groups: Groups::default(),
            links: Vec::new(),
            collapse,
            link_bytes: 0,
            paid: 0,
        };
        match task {
            Task::GroupAt(point) if flood.board().contains(point) => {
                sweep.offers.push(flood.board().place(point))
            }
            Task::GroupAt(_) => {}
            Task::Groups | Task::Chain => {
                (0..width).rev().for_each(|x| sweep.unswept.include(x, 0..height))
            }
        }
        sweep.refill_frontier();
        sweep
    }

    /// What a finished sweep found.
    pub(in crate::puzzles::matching) fn into_findings(self) -> Findings {
        Findings { groups: self.groups, links: self.links }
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

    /// Files the group that is complete, and starts the next, if there is one.
    #[inline(always)]
    fn start_next_group(&mut self) -> Result<(), Limit> {
        self.file_group()?;
        loop {
            while let Some(place) = self.offers.pop() {
                if !self.search.history().contains(place)
                    && self.flood.takes_part(&self.flood.board(), place)
                {
                    self.search.add_start(place);
                    return Ok(());
                }
            }
            if let Some((x, rows)) = self.unswept.pop() {
                self.offer(x, rows)?;
            } else if self.collapse.is_some() && !self.groups.is_empty() {
                self.pop_link();
            } else {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn file_group(&mut self) -> Result<(), Limit> {
        let group = &self.expanded[self.group_start..];
        if group.len() >= self.flood.rules.min.max(1) {
            let board = self.flood.board();
            self.groups.push(board[group[0]], group.iter().map(|&place| board.point(place)));
        }
        if self.collapse.is_none() {
            self.expanded.clear();
        }
        self.group_start = self.expanded.len();
        let held = self.link_bytes
            + self.groups.heap_bytes()
            + self.expanded.capacity() * size_of::<Place>();
        if held >= self.paid + PAYMENT {
            self.search.meter().reserve(held - self.paid)?;
            self.paid = held;
        }
        Ok(())
    }

    fn offer(&mut self, x: usize, rows: Range<usize>) -> Result<(), Limit> {
        let board = self.flood.board();
        let places = board.place((x, rows.start))..board.place((x, rows.end));
        match self.starts {
            Starts::Every => self.offers.extend(places),
            Starts::Screened => {
                screen::find_cores(Level::new(), &board, self.flood.rules, places, &mut self.offers)
            }
        }
        self.offers.reverse();
        // A long column may hold no start, and so never count a node.
        if rows.len() >= 256 { self.search.meter().poll() } else { Ok(()) }
    }

    /// Pops the groups found, lets the rest fall, and marks what fell as unswept.
    fn pop_link(&mut self) {
        let Some(collapse) = &mut self.collapse else { return };
        self.forgotten += self.expanded.len() as u64;
        for place in self.expanded.drain(..) {
            self.search.history_mut().forget(place);
        }
        self.group_start = 0;
        let (groups, mut board) = (std::mem::take(&mut self.groups), self.flood.board.borrow_mut());
        let (width, height) = (board.width(), board.height());
        let margin = if self.starts == Starts::Screened { screen::CORE_RADIUS } else { 0 };
        let widened = |range: Range<usize>, most: usize| {
            range.start.saturating_sub(margin)..most.min(range.end + margin)
        };
        let garbage = collapse.pop(&mut board, &groups, |x, rows| {
            widened(x..x + 1, width)
                .for_each(|x| self.unswept.include(x, widened(rows.clone(), height)));
        });
        self.unswept.sort();
        self.link_bytes += groups.heap_bytes() + size_of::<Link>();
        self.links.push(Link { groups, garbage, score: 0 });
    }
}

impl<'a, F: Frontier> Search<Flood<'a>> for Sweep<'a, F> {
    fn problem(&self) -> &Flood<'a> {
        self.flood
    }

    #[inline(always)]
    fn advance(&mut self) -> Result<Option<Place>, Failure> {
        self.refill_frontier();
        self.expanded.extend(self.search.peek());
        self.search.advance()
    }

    fn report(&mut self, observer: &mut dyn Observer<Flood<'a>>) {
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

//! Groups and chains on a board of any size, found by the shared search.
//!
//! A *sweep* offers each piece to one BFS or DFS as a new start. A piece that the history holds
//! is in a group found already; any other begins a group, which is complete when the frontier
//! runs empty. After a link, only the pieces that fell are offered again, since a new group must
//! hold one of them.

mod flood;
mod region;

use fearless_simd::Level;

pub(super) use flood::Flood;
use region::Region;

use super::board::{Board, Cell, Place};
use super::chain::Link;
use super::groups::Groups;
use super::screen;
use crate::direction::Direction;
use crate::scene::Point;
use crate::search::{
    FlatHistory, Frontier, Limit, Limits, Observer, Search, Stats, Step, Traversal,
};

/// Results are paid for in steps of this many bytes.
const PAYMENT: usize = 64 << 10;

/// What a sweep is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    /// The groups as the board stands.
    Groups,
    /// The one group that holds this point of the board.
    GroupAt(Point),
    /// The chain.
    Chain,
}

/// The pieces that a sweep offers as starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Starts {
    /// All of them, as the textbook does.
    Every,
    /// Only those that a quick look at their neighbours cannot rule out.
    Screened,
}

/// The groups or the links that a sweep found, according to its task.
pub(super) struct Findings {
    pub(super) groups: Groups,
    pub(super) links: Vec<Link>,
}

/// A sweep under way. As a [`Search`] it has no goal, and is complete when it is exhausted.
pub(super) struct Sweep<'a, F: Frontier> {
    flood: &'a Flood<'a>,
    search: Traversal<'a, Flood<'a>, F, FlatHistory<Direction>>,
    task: Task,
    starts: Starts,
    level: Level,
    /// What is still to be offered: first `offers`, from the end, and then `unswept`.
    offers: Vec<Place>,
    unswept: Region,
    /// The pieces expanded since the last link. The current group begins at `group_start`.
    expanded: Vec<Place>,
    group_start: usize,
    forgotten: u64,
    groups: Groups,
    links: Vec<Link>,
    /// The cells that a link has emptied, until the rest has fallen.
    gaps: Region,
    /// The first row of each column that holds a piece.
    tops: Vec<usize>,
    link_bytes: usize,
    paid: usize,
}

impl<'a, F: Frontier> Sweep<'a, F> {
    /// A sweep that is breadth-first or depth-first according to its frontier.
    pub(super) fn new(
        flood: &'a Flood<'a>,
        task: Task,
        starts: Starts,
        frontier: &'a mut F,
        history: &'a mut FlatHistory<Direction>,
        limits: &'a Limits,
    ) -> Self {
        let search = Traversal::without_start(flood, frontier, history, limits);
        let mut board = flood.board.borrow_mut();
        let (width, height) = (board.width(), board.height());
        let (mut offers, mut unswept, mut tops) = (Vec::new(), Region::empty(width), Vec::new());
        if task == Task::Chain {
            tops.extend((0..width).map(|x| board.fall(x, 0..height)));
        }
        match task {
            Task::GroupAt(point) => {
                offers.extend(board.contains(point).then(|| board.place(point)))
            }
            _ => (0..width)
                .rev()
                .for_each(|x| unswept.include(x, tops.get(x).map_or(0, |&top| top)..height)),
        }
        Self {
            flood,
            search,
            task,
            starts,
            level: Level::new(),
            offers,
            unswept,
            expanded: Vec::new(),
            group_start: 0,
            forgotten: 0,
            groups: Groups::default(),
            links: Vec::new(),
            gaps: Region::empty(width),
            tops,
            link_bytes: 0,
            paid: 0,
        }
    }

    /// What a finished sweep found.
    pub(super) fn into_findings(self) -> Findings {
        Findings { groups: self.groups, links: self.links }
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
            } else if self.task == Task::Chain && !self.groups.is_empty() {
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
        if self.task != Task::Chain {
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

    fn offer(&mut self, x: usize, rows: std::ops::Range<usize>) -> Result<(), Limit> {
        let board = self.flood.board();
        let places = board.place((x, rows.start))..board.place((x, rows.end));
        match self.starts {
            Starts::Every => self.offers.extend(places),
            Starts::Screened => {
                screen::find_cores(self.level, &board, self.flood.rules, places, &mut self.offers)
            }
        }
        self.offers.reverse();
        // A long column may hold no start, and so never count a node.
        if rows.len() >= 256 { self.search.meter().poll() } else { Ok(()) }
    }

    /// Pops the groups found, lets the rest fall, and marks what fell as unswept.
    fn pop_link(&mut self) {
        self.forgotten += self.expanded.len() as u64;
        for place in self.expanded.drain(..) {
            self.search.history_mut().forget(place);
        }
        self.group_start = 0;
        let (groups, mut board) = (std::mem::take(&mut self.groups), self.flood.board.borrow_mut());
        let garbage = remove(&mut board, &groups, |(x, y)| self.gaps.include(x, y..y + 1));
        let margin = if self.starts == Starts::Screened { screen::CORE_RADIUS } else { 0 };
        while let Some((x, gap)) = self.gaps.pop() {
            let top = board.fall(x, self.tops[x]..gap.end);
            self.tops[x] = top;
            let rows = top.saturating_sub(margin)..(gap.end + margin).min(board.height());
            for x in x.saturating_sub(margin)..(x + margin + 1).min(board.width()) {
                self.unswept.include(x, rows.clone());
            }
        }
        self.unswept.sort();
        self.link_bytes += groups.heap_bytes() + size_of::<Link>();
        self.links.push(Link { groups, garbage });
    }
}

/// Takes `groups` and the garbage beside them off the board, tells `emptied` of each cell, and
/// returns the amount of garbage.
pub(super) fn remove(board: &mut Board, groups: &Groups, mut emptied: impl FnMut(Point)) -> usize {
    let mut garbage = 0;
    for point in groups.points() {
        let place = board.place(point);
        board[place] = Cell::EMPTY;
        emptied(point);
        for next in board.neighbours(place) {
            if board.visible(next) == Cell::GARBAGE {
                board[next] = Cell::EMPTY;
                emptied(board.point(next));
                garbage += 1;
            }
        }
    }
    garbage
}

impl<'a, F: Frontier> Search<Flood<'a>> for Sweep<'a, F> {
    fn problem(&self) -> &Flood<'a> {
        self.flood
    }

    #[inline(always)]
    fn step(&mut self, observer: &mut impl Observer<Flood<'a>>) -> Step<Place> {
        if self.search.waiting().len() == 0
            && let Err(limit) = self.start_next_group()
        {
            return Step::Ended(self.search.meter().stop(limit).into());
        }
        self.expanded.extend(self.search.waiting().next());
        self.search.step(observer)
    }

    fn moves(&self) -> Vec<Direction> {
        Vec::new()
    }

    fn stats(&self) -> Stats {
        // A cell counts once for each link in which the history has held it.
        let stats = self.search.stats();
        Stats { stored: stats.stored.map(|held| held + self.forgotten), ..stats }
    }

    fn waiting(&self) -> impl ExactSizeIterator<Item = Place> {
        self.search.waiting()
    }
}

//! The questions that can be asked of a board, and the choice of search that answers them.

use std::ops::ControlFlow;

use super::board::Board;
use super::chain::Chain;
use super::engines::census::count_groups;
use super::engines::sweep::{Findings, Flood, Starts, Sweep, Task};
use super::groups::Groups;
use super::nazo::{Nazo, Solutions};
use super::pen::Pen;
use super::rules::{Rule, Rules};
use super::scene::ShownNazo;
use super::swaps::{Swap, Swaps, Yield, for_each_swap};
use crate::observe::Observers;
use crate::scene::Point;
use crate::search::{
    Algorithm, Failure, FlatHistory, Frontier, HashHistory, History, Limit, Limits, Queue, Search,
    Stack, Stats, Traversal, TreeHistory,
};

/// A result, or the limit that was reached first, and what it took.
pub type Measured<T> = (Result<T, Limit>, Stats);

/// Answers questions about boards of any size.
///
/// Many standard fields go faster through [`resolve_fields`](super::resolve_fields).
pub struct Solver<'a, 'observers> {
    /// [`Algorithm::Dfs`] for depth-first search, and any other for breadth-first search. With
    /// none, the fastest engine runs.
    pub algorithm: Option<Algorithm>,
    /// The limits on each answer.
    pub limits: &'a Limits,
    /// Those who watch the searches of a named algorithm.
    pub observers: Observers<'observers>,
    /// How cells are shown to them.
    pub pen: Pen<'a>,
}

impl<'a> Solver<'a, '_> {
    /// A solver that uses the fastest engines.
    pub fn new(limits: &'a Limits) -> Self {
        Self { algorithm: None, limits, observers: Observers::default(), pen: Pen::default() }
    }

    /// The groups of at least `min` pieces as the board stands, or only the one `at` a point.
    pub fn groups(&mut self, board: Board, min: usize, at: Option<Point>) -> Measured<Groups> {
        let flood = Flood::new(board, Rules { rule: Rule::Groups, min }, self.pen);
        let (findings, stats) =
            self.sweep(&flood, at.map_or(Task::Groups, Task::GroupAt), self.limits);
        (findings.map(|findings| findings.groups), stats)
    }

    /// The number of groups of at least `min` pieces, which is quicker to find than the groups.
    pub fn count_groups(&self, board: &Board, min: usize) -> Measured<usize> {
        let mut meter = self.limits.meter();
        (count_groups(board, min, &mut meter), Stats { expanded: None, ..meter.stats() })
    }

    /// Lets floating pieces fall, and runs the chain to its end.
    pub fn chain(&mut self, board: Board, rules: Rules) -> Measured<Chain> {
        self.chain_within(board, rules, self.limits)
    }

    /// The number of swaps that pop something.
    pub fn count_swaps(&self, board: &Board, rules: Rules) -> Measured<usize> {
        let (mut meter, mut count) = (self.limits.meter(), 0);
        let outcome = for_each_swap(board, rules, &mut meter, |_, _| {
            count += 1;
            Ok(ControlFlow::Continue(()))
        });
        (outcome.map(|()| count), Stats { expanded: None, ..meter.stats() })
    }

    /// The swaps that pop something, from the left column on, and what they yield. On a board too
    /// large to play their chains, each counts as one node.
    pub fn swaps(&mut self, board: &Board, rules: Rules) -> Measured<Swaps> {
        let (mut meter, mut swaps) = (self.limits.meter(), Swaps::default());
        let plays_chains = board.width() * board.height() <= Swaps::MOST_CELLS_PLAYED;
        let mut counters = if plays_chains { Stats::NO_SEARCH } else { Stats::default() };
        let outcome = for_each_swap(board, rules, &mut meter, |swap, meter| {
            if swaps.moves.len() == swaps.moves.capacity() {
                meter.reserve(swaps.moves.len().max(4) * size_of::<Swap>())?;
            }
            swaps.moves.push(swap);
            if plays_chains {
                let chain = meter.sub_search(|limits| {
                    let (chain, stats) = self.chain_within(swap.on(board), rules, limits);
                    counters = counters.then(stats);
                    (chain, stats)
                })?;
                let (links, score, cleared) = (chain.links.len(), chain.score(), chain.cleared());
                swaps.yields.push(Yield { links, score, cleared });
            } else {
                meter.tick()?;
            }
            Ok(ControlFlow::Continue(()))
        });
        (outcome.map(|()| swaps), meter.stats_with(counters))
    }

    /// A solution of `puzzle`, with the fewest moves unless the search is depth-first.
    pub fn solve(&mut self, puzzle: &Nazo) -> Solutions {
        match self.algorithm {
            None => puzzle.sift(false, self.limits),
            Some(Algorithm::Dfs) => {
                self.traverse(puzzle, Stack::default(), HashHistory::default(), false)
            }
            Some(_) => self.traverse(puzzle, Queue::default(), HashHistory::default(), false),
        }
    }

    /// Every solution of `puzzle`. No history hides a second way to one field.
    pub fn solve_all(&mut self, puzzle: &Nazo) -> Solutions {
        match self.algorithm {
            None => puzzle.sift(true, self.limits),
            Some(Algorithm::Dfs) => {
                self.traverse(puzzle, Stack::default(), TreeHistory::default(), true)
            }
            Some(_) => {
                self.traverse(puzzle, Queue::default(), TreeHistory::keeping_every_branch(), true)
            }
        }
    }

    fn traverse(
        &mut self,
        puzzle: &Nazo,
        mut frontier: impl Frontier,
        mut history: impl for<'p> History<ShownNazo<'p>>,
        wants_all: bool,
    ) -> Solutions {
        let problem = ShownNazo { puzzle, pen: self.pen };
        let mut search = Traversal::new(&problem, &mut frontier, &mut history, self.limits);
        let mut solutions = Solutions::collect(
            &mut search,
            |search| self.observers.next_goal(&problem, search),
            wants_all,
            self.limits,
        );
        solutions.starts_with_shortest |= self.algorithm != Some(Algorithm::Dfs);
        solutions
    }

    fn chain_within(&mut self, board: Board, rules: Rules, limits: &Limits) -> Measured<Chain> {
        let flood = Flood::new(board, rules, self.pen);
        let (findings, stats) = self.sweep(&flood, Task::Chain, limits);
        (findings.map(|findings| Chain::scored(findings.links, flood.into_board(), rules)), stats)
    }

    fn sweep(&mut self, flood: &Flood, task: Task, limits: &Limits) -> Measured<Findings> {
        match self.algorithm {
            Some(Algorithm::Dfs) => self.sweep_with(Stack::default(), flood, task, limits),
            _ => self.sweep_with(Queue::default(), flood, task, limits),
        }
    }

    fn sweep_with(
        &mut self,
        mut frontier: impl Frontier,
        flood: &Flood,
        task: Task,
        limits: &Limits,
    ) -> Measured<Findings> {
        let starts = if self.algorithm.is_some() { Starts::Every } else { Starts::Screened };
        let mut history = FlatHistory::default();
        let mut sweep = Sweep::new(flood, task, starts, &mut frontier, &mut history, limits);
        let (end, stats) = (self.observers.next_goal(flood, &mut sweep), sweep.stats());
        match end {
            Err(Failure::Stopped(limit)) => (Err(limit), stats),
            _ => (Ok(sweep.into_findings()), stats),
        }
    }
}

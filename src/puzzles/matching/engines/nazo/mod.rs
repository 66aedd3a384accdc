//! Nazo puzzles by memoized DFS on bit planes. It follows no paper.
//!
//! The search marks the *live* fields, those from which the goal can be reached, and explores a
//! field once however many move orders reach it. That hides no solution, because the shared DFS
//! lists them afterwards, along live fields only.

mod layer;
mod search;
#[cfg(test)]
mod tests;
mod turn;

use fearless_simd::Level;

use self::search::{Live, MemoizedDfs};
use self::turn::Turn;
use crate::matching::nazo::{Nazo, NazoState, Placement, Solutions};
use crate::search::{Limits, Problem, Search, Stack, Traversal, TreeHistory};

/// Every solution in depth-first order or, unless it `wants_all`, the shortest one that
/// breadth-first search would give.
pub(crate) fn solve(puzzle: &Nazo, wants_all: bool, level: Level, limits: &Limits) -> Solutions {
    let (mut meter, mut solutions) = (limits.meter(), Solutions::default());
    let (pairs, goal) = (puzzle.pairs(), puzzle.goal());
    let live = meter.sub_search(|limits| {
        let mut search = MemoizedDfs::new(level, wants_all, limits);
        // Each extra pair multiplies the work, so trying the shorter lists first costs little.
        let live = (if wants_all { pairs.len() } else { 1 }..=pairs.len())
            .map(|count| search.run(puzzle.field(), &Turn::all(&pairs[..count], goal)))
            .find(|live| !live.as_ref().is_ok_and(Live::is_empty));
        (live.transpose(), search.stats())
    });
    let listed = live.and_then(|live| {
        let Some(live) = live else { return Ok(()) };
        let problem = AlongLive { puzzle, turns: Turn::all(pairs, goal), level, live };
        meter.sub_search(|limits| {
            let (mut stack, mut path) = (Stack::default(), TreeHistory::default());
            let search = &mut Traversal::new(&problem, &mut stack, &mut path, limits);
            solutions = Solutions::collect(search, |it| it.next_goal(&mut ()), wants_all, limits);
            (solutions.stopped.map_or(Ok(()), Err), solutions.stats)
        })
    });
    let starts_with_shortest = solutions.starts_with_shortest || !wants_all;
    Solutions { stats: meter.stats(), stopped: listed.err(), starts_with_shortest, ..solutions }
}

/// A puzzle without the moves that lead to no solution.
struct AlongLive<'a> {
    puzzle: &'a Nazo,
    turns: Vec<Turn>,
    level: Level,
    live: Live,
}

impl Problem for AlongLive<'_> {
    type State = NazoState;
    type Move = Placement;

    fn start(&self) -> NazoState {
        self.puzzle.start()
    }

    fn is_goal(&self, state: &NazoState) -> bool {
        state.has_won
    }

    fn successors(&self, state: &NazoState, mut visit: impl FnMut(Placement, NazoState)) {
        let Some(turn) = self.turns.get(usize::from(state.placed)) else { return };
        let results = turn.play_one(self.level, &state.field);
        let (wins, placed) = (results.wins[0], state.placed + 1);
        for (placement, &field) in results.of(0, wins | results.open[0]) {
            let has_won = wins >> placement.index() & 1 == 1;
            if has_won || self.live.contains(placed.into(), &field) {
                visit(placement, NazoState { field, placed, has_won });
            }
        }
    }
}

//! The named algorithms: the shared loop, set up for a puzzle.

use std::ops::ControlFlow;

use super::verdict::Listing;
use super::{Assignment, Engine, Grid, Question, Rules, Verdict};
use crate::observe::Observers;
use crate::search::{
    Algorithm, Config, Dispatcher, HashHistory, Limits, Mark, TreeHistory, Unsupported, Workspace,
};

/// Runs BFS or DFS, and keeps their buffers from one puzzle to the next.
#[derive(Default)]
pub struct Textbook {
    hashed: Workspace<HashHistory<Grid, Option<Assignment>>>,
    /// For a DFS that counts solutions, which needs only its path.
    tree: Workspace<TreeHistory<Grid, Option<Assignment>>>,
}

impl Textbook {
    /// Answers `question` in sight of `observers`, and gives `visit` each solution as it is found.
    pub fn run(
        &mut self,
        rules: &Rules,
        config: Config,
        question: Question,
        limits: &Limits,
        observers: &mut Observers,
        visit: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<Verdict, Unsupported> {
        let Config { algorithm, conventions } = config;
        let engine = if algorithm == Algorithm::Bfs { Engine::Bfs } else { Engine::Dfs };
        let is_counting = question != Question::First && conventions.mark == Mark::Discovered;
        let mut search = if algorithm == Algorithm::Bfs || !is_counting {
            Dispatcher::new(config, rules, &mut self.hashed, limits).start()?
        } else {
            Dispatcher::new(config, rules, &mut self.tree, limits).start()?
        };
        Ok(Verdict::collect(question.most_solutions(), visit, |visit| {
            let end = loop {
                match observers.next_goal(rules, &mut *search) {
                    Ok(solution) if visit(&solution).is_continue() => {}
                    ended => break ended.err(),
                }
            };
            Listing { end, engine, stats: search.stats() }
        }))
    }
}

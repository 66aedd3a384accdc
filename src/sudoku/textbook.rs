//! The named algorithms: the shared loop, set up for a puzzle.

use std::ops::ControlFlow;

use super::solutions::Listing;
use super::{Engine, Grid, Placement, Question, Rules, Verdict};
use crate::observe::Audience;
use crate::search::{Algorithm, HashHistory, Limits, Queue, Search, Stack, Traversal, TreeHistory};

/// Runs BFS or DFS, and keeps their buffers from one puzzle to the next.
#[derive(Default)]
pub struct Textbook {
    queue: Queue,
    stack: Stack,
    hashed: HashHistory<Grid, Option<Placement>>,
    path: TreeHistory<Grid, Option<Placement>>,
}

impl Textbook {
    /// Answers `question` before an audience, and gives `visit` each solution as it is found.
    /// Every algorithm but BFS is taken for DFS.
    pub fn run(
        &mut self,
        rules: &Rules,
        algorithm: Algorithm,
        question: Question,
        limits: &Limits,
        audience: &mut Audience,
        visit: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Verdict {
        let Self { queue, stack, hashed, path } = self;
        Verdict::collect(question.most_solutions(), visit, |visit| match (algorithm, question) {
            (Algorithm::Bfs, _) => {
                let search = Traversal::new(rules, queue, hashed, limits);
                list(rules, search, Engine::Bfs, audience, visit)
            }
            (_, Question::First) => {
                let search = Traversal::new(rules, stack, hashed, limits);
                list(rules, search, Engine::Dfs, audience, visit)
            }
            _ => {
                let search = Traversal::new(rules, stack, path, limits);
                list(rules, search, Engine::Dfs, audience, visit)
            }
        })
    }
}

fn list<'a>(
    rules: &Rules<'a>,
    mut search: impl Search<Rules<'a>>,
    engine: Engine,
    audience: &mut Audience,
    visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
) -> Listing {
    let end = loop {
        match audience.next_goal(rules, &mut search) {
            Ok(solution) if visit(&solution).is_continue() => {}
            Ok(_) => break None,
            Err(failure) => break Some(failure),
        }
    };
    Listing { end, engine, stats: search.stats() }
}

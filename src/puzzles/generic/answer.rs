//! A path through a named problem, as text, a quiet line and JSON.

use std::io::Write;

use schemars::JsonSchema;
use serde::Serialize;

use super::Named;
use crate::observe::Observers;
use crate::report::{Answer, Page, Report, Status, counted, printable};
use crate::scene::Scene;
use crate::search::{Config, Cost, Failure, Search, Stats};

/// A problem, and any path found through it.
pub struct PathAnswer<'a, P: Named> {
    /// The problem.
    pub problem: &'a P,
    /// The states from the start to a goal; none if no path was found.
    pub states: Vec<P::State>,
    /// The moves between them.
    pub moves: Vec<P::Move>,
    /// Whether the path is proved the cheapest.
    pub optimal: bool,
    /// No path is cheaper than this, by an IDA\* that a limit stopped.
    pub lower_bound: Option<Cost>,
}

/// The fields of a path, after the problem's `Own`.
#[derive(Serialize, JsonSchema)]
pub struct PathFields<Own, Figure> {
    #[serde(flatten)]
    own: Own,
    /// The states from the start to the goal, where a path is written so.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Option<Vec<String>>>,
    /// Otherwise the moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Option<Vec<String>>>,
    /// The number of moves.
    length: Option<usize>,
    /// What they cost together.
    cost: Option<Figure>,
    /// Whether the path is proved the cheapest.
    optimal: bool,
    /// No path is cheaper than this, by an IDA* that a limit stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<Figure>,
}

impl<'a, P: Named> PathAnswer<'a, P> {
    pub(crate) fn unsolved(problem: &'a P) -> Self {
        Self { problem, states: Vec::new(), moves: Vec::new(), optimal: false, lower_bound: None }
    }

    /// Runs `search`, which is `config` on `problem`.
    pub(crate) fn search(
        problem: &'a P,
        config: Config,
        search: &mut dyn Search<P>,
        observers: &mut Observers,
    ) -> Report<Self> {
        let is_optimal = problem.is_optimal(config.algorithm) && !config.is_weighted();
        let answer = observers.next_goal(problem, search).map(|_| Self {
            problem,
            states: search.states(),
            moves: search.moves(),
            optimal: is_optimal,
            lower_bound: None,
        });
        let mut report = Self::report(problem, answer, config.algorithm.name(), search.stats());
        if is_optimal && matches!(report.status, Status::Limit(_)) {
            report.answer.lower_bound = search.lower_bound();
        }
        report
    }

    pub(crate) fn report(
        problem: &'a P,
        answer: Result<Self, Failure>,
        algorithm: &'static str,
        stats: Stats,
    ) -> Report<Self> {
        let (status, answer) = match answer {
            Ok(answer) => (Status::Solved, answer),
            Err(failure) => (
                Status::of_failure(failure, "no path leads from the start to a goal"),
                Self::unsolved(problem),
            ),
        };
        Report { status, algorithm, stats, answer }
    }

    /// What the path costs, if there is one.
    pub fn cost(&self) -> Option<Cost> {
        let costs = self
            .states
            .windows(2)
            .zip(&self.moves)
            .map(|(pair, &step)| self.problem.cost(&pair[0], step, &pair[1]));
        self.states.first().map(|_| costs.sum())
    }

    /// The names that the path is written in.
    fn names(&self) -> Option<Vec<String>> {
        self.states.first().map(|_| match P::LISTS_STATES {
            true => self.states.iter().map(|state| self.problem.describe(state)).collect(),
            false => self.moves.iter().map(|&step| self.problem.describe_move(step)).collect(),
        })
    }
}

fn have_spaces(names: &[String]) -> bool {
    names.iter().any(|name| name.contains(' '))
}

/// A name as a field of a CSV row.
pub(super) fn quoted(name: &str) -> String {
    let needs_quotes = name.contains([',', '"']) || name.trim() != name;
    if needs_quotes { format!("\"{}\"", name.replace('"', "\"\"")) } else { name.into() }
}

impl<P: Named> Answer for PathAnswer<'_, P> {
    fn quiet(&self, out: &mut Vec<u8>) -> bool {
        let Some((cost, names)) = self.cost().zip(self.names()) else { return false };
        let _ = write!(out, "{}", self.problem.figure(cost));
        let has_commas = P::LISTS_STATES || have_spaces(&names);
        for (position, name) in names.iter().enumerate() {
            out.push(if has_commas && position > 0 { b',' } else { b' ' });
            out.extend(printable(&quoted(name)).bytes());
        }
        true
    }

    fn json(&self) -> impl Serialize {
        PathFields {
            own: self.problem.fields(self.states.last()),
            path: P::LISTS_STATES.then(|| self.names()),
            moves: (!P::LISTS_STATES).then(|| self.names()),
            length: self.length(),
            cost: self.cost().map(|cost| self.problem.figure(cost)),
            optimal: self.optimal,
            lower_bound: self.lower_bound.map(|bound| self.problem.figure(bound)),
        }
    }

    fn text(&self, page: &mut Page) {
        page.gap();
        self.problem.write_text(self.states.last(), page);
        self.lower_bound.inspect(|&bound| page.field("Lower bound", self.problem.figure(bound)));
        let Some((cost, names)) = self.cost().zip(self.names()) else { return };
        let (heading, before) = if P::LISTS_STATES { ("Path", "-> ") } else { ("Moves", "") };
        let comma = if !P::LISTS_STATES && have_spaces(&names) { "," } else { "" };
        let show = |(at, name): (usize, &String)| {
            let after = if at + 1 < names.len() { comma } else { "" };
            format!("{}{}{after}", if at > 0 { before } else { "" }, printable(name))
        };
        page.sequence(heading, names.iter().enumerate().map(show));
        page.field("Length", counted(self.moves.len(), "move"));
        let proof = if self.optimal { "cheapest" } else { "not proved cheapest" };
        page.field("Cost", format_args!("{} ({proof})", self.problem.figure(cost)));
    }

    fn length(&self) -> Option<usize> {
        self.states.first().map(|_| self.moves.len())
    }

    fn summary(&self) -> Option<String> {
        Some(format!(
            "{}, cost {}",
            counted(self.moves.len(), "move"),
            self.problem.figure(self.cost()?)
        ))
    }

    fn stills(&self) -> Vec<Scene> {
        let start = self.problem.start();
        let last = self.states.last().unwrap_or(&start);
        let mut scene = self.problem.scene(last);
        let places = self.states.iter().filter_map(|state| self.problem.place(state));
        scene.route = places.filter(|&(x, y)| x < scene.width && y < scene.height).collect();
        vec![scene]
    }

    fn play(&self, show: &mut dyn FnMut(&dyn Fn() -> Scene)) {
        for (number, state) in self.states.iter().enumerate() {
            show(&|| {
                let moment = match self.moves.get(number.wrapping_sub(1)) {
                    None => "Start".into(),
                    Some(_) if P::LISTS_STATES => format!("Move {number}"),
                    Some(&step) => format!("Move {number} ({})", self.problem.describe_move(step)),
                };
                let note = format!("{moment}: {}", self.problem.describe(state));
                self.problem.scene(state).with_note(printable(&note).into())
            });
        }
    }
}

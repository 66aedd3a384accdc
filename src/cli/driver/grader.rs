//! Judging one answer, with all that its record claims.

use std::fmt::Write as _;

use super::method::Method;
use super::{Check, Claims, Invalid, Rejection, Solve, Task};
use crate::input::{Entry, Object, Record};
use crate::observe::Observers;
use crate::report::{Status, grouped};
use crate::search::Limits;

pub(super) struct Grader<'g, C, S> {
    pub(super) checker: &'g C,
    /// It runs the `methods` that were named, which are then those that an answer's author used.
    pub(super) solver: &'g S,
    pub(super) methods: Vec<Method>,
    pub(super) limits: &'g Limits,
}

/// The buffers of one thread.
#[derive(Default)]
pub(super) struct Workers<Checking, Solving> {
    pub(super) checking: Checking,
    solving: Solving,
    /// A puzzle's index, and what each method expands on it. A class's answers share one search.
    expanded: Option<(u64, Vec<u64>)>,
}

/// A puzzle, its position among those prepared, and its record.
type Question<'q, P> = (&'q P, usize, Record<'q>);

impl<C: Check, S: Solve<Puzzle = C::Puzzle>> Grader<'_, C, S> {
    /// Judges an answer from the file of answers.
    #[inline(always)]
    pub(super) fn grade(
        &self,
        question: Question<C::Puzzle>,
        answer: Option<Record>,
        workers: &mut Workers<C::Worker, S::Worker>,
    ) -> Result<(), Rejection> {
        let Some(answer) = answer else { return self.judge(question, "", None, workers) };
        if let Some(entry) = answer.bare() {
            return self.judge(question, entry.text(), None, workers);
        }
        let entry = answer.open().map_err(|fault| {
            let fault = Invalid::from(fault);
            Rejection::unreadable(format_args!("the answer cannot be read: {}", fault.reason()))
        })?;
        self.judge(question, entry.text(), Some(&entry), workers)
            .map_err(|rejection| rejection.noting(entry.number("index"), question.2.index))
    }

    /// Judges the answer that a puzzle's own record gives.
    #[inline(always)]
    pub(super) fn grade_own(
        &self,
        question: Question<C::Puzzle>,
        workers: &mut Workers<C::Worker, S::Worker>,
    ) -> Result<(), Rejection> {
        let entry = question.2.open().ok();
        let answer = entry.as_ref().and_then(Entry::answer).unwrap_or_default();
        // In a data set, a length beside the puzzle is that of the best answer.
        self.judge(question, &answer, entry.as_ref().filter(|entry| entry.is_own()), workers)
    }

    #[inline(always)]
    fn judge(
        &self,
        question @ (puzzle, position, _): Question<C::Puzzle>,
        answer: &str,
        fields: Option<&Entry>,
        workers: &mut Workers<C::Worker, S::Worker>,
    ) -> Result<(), Rejection> {
        let (claims, worker) = (fields.map(Claims::of).unwrap_or_default(), &mut workers.checking);
        match answer.trim() {
            "" => Err(Rejection::wrong("the answer is missing")),
            word @ ("limit" | "invalid" | "solved") => {
                Err(Rejection::wrong(format_args!("there is no answer, only {word:?}")))
            }
            answer => {
                let is_denial = answer.eq_ignore_ascii_case("no solution");
                let answer = if is_denial { "unsolvable" } else { answer };
                self.checker.check(puzzle, position, answer, claims, worker, self.limits)
            }
        }?;
        match fields.filter(|_| !self.methods.is_empty()).and_then(claimed_expansions) {
            Some(claimed) => self.confirm_expansions(&claimed, question, workers),
            None => Ok(()),
        }
    }

    fn confirm_expansions(
        &self,
        claimed: &str,
        (puzzle, _, record): Question<C::Puzzle>,
        Workers { solving, expanded, .. }: &mut Workers<C::Worker, S::Worker>,
    ) -> Result<(), Rejection> {
        let digits = claimed.trim().trim_end_matches(".0").replace(',', "");
        let claimed: u64 = digits.parse().map_err(|_| {
            Rejection::unreadable(format_args!("{claimed:?} is not a number of expansions"))
        })?;
        let counts = match expanded.take().filter(|&(index, _)| index == record.index) {
            Some((_, counts)) => counts,
            None => self.count_expansions(puzzle, solving)?,
        };
        let (_, counts) = expanded.insert((record.index, counts));
        if counts.contains(&claimed) {
            return Ok(());
        }
        let mut reason = format!("the answer states {} expanded, but", grouped(claimed));
        for (position, (method, &count)) in self.methods.iter().zip(&*counts).enumerate() {
            let and = if position > 0 { " and" } else { "" };
            let _ = write!(reason, "{and} {} expands {}", method.title, grouped(count));
        }
        Err(Rejection::Wrong(reason))
    }

    fn count_expansions(
        &self,
        puzzle: &C::Puzzle,
        worker: &mut S::Worker,
    ) -> Result<Vec<u64>, Rejection> {
        let count = |method| {
            let task = &mut Task::new(method, self.limits, Observers::default());
            let report = self.solver.solve(puzzle, worker, task);
            match report.status {
                Status::Limit(limit) => Err(limit.into()),
                Status::Invalid(reason) => Err(Rejection::Invalid(reason)),
                _ => Ok(report.stats.expanded.unwrap_or(0)),
            }
        };
        self.methods.iter().map(count).collect()
    }
}

/// An answer's `expanded`: a field of its own, or one of the `stats` that `--json` writes.
fn claimed_expansions(entry: &Entry) -> Option<String> {
    let own = ["expanded", "nodes_expanded"].into_iter().find_map(|name| entry.field(name));
    own.map(String::from).or_else(|| {
        let stats = entry.field("stats")?;
        let count = serde_json::from_str::<Object>(&stats).ok()?.member("expanded")?.get();
        (count != "null").then(|| count.into())
    })
}

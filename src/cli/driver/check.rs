//! Checking a batch of answers against their puzzles.

use std::borrow::Cow;
use std::fmt::{Display, Write as _};
use std::io::Write as _;

use schemars::JsonSchema;
use serde::Serialize;

use super::parse::{self, Batch, Parsed};
use super::{Invalid, Parse};
use crate::cli::batch::{self, Feed, Output, Printed};
use crate::cli::console::{self, Fatal};
use crate::cli::options::{self, CheckOptions, Format};
use crate::direction::MisstatedLength;
use crate::input::{self, AnswerSyntax, Chunk, Entry, Reader, Record, Source};
use crate::report::{Origin, printable, write_json_line};
use crate::search::{Limit, Limits};

/// Checks answers to one kind of puzzle.
pub(in crate::cli) trait Check: Sync {
    type Puzzle;
    /// The buffers that one thread reuses from puzzle to puzzle.
    type Worker: Default;
    /// Whether an answer may be a board of several lines, rather than always one line.
    const ANSWERS_ARE_BOARDS: bool = false;

    /// Lets a tuned engine look at a whole chunk first, and leave its results in `worker`.
    fn prepare(&self, _puzzles: &[Self::Puzzle], _worker: &mut Self::Worker, _limits: &Limits) {}

    /// Whether checking `puzzle` may take long enough that earlier verdicts should not wait for it.
    fn may_take_long(&self, _puzzle: &Self::Puzzle) -> bool {
        true
    }

    /// Checks the `answer` to the puzzle at `position` of those prepared. The answer is a quiet
    /// line, bare moves or a grid, or the text of a JSON `moves` or `solution`. It is never empty,
    /// and `unsolvable` is the only status word that it can be.
    fn check(
        &self,
        puzzle: &Self::Puzzle,
        position: usize,
        answer: &str,
        claims: Claims,
        worker: &mut Self::Worker,
        limits: &Limits,
    ) -> Result<(), Rejection>;
}

/// What the other fields of an answer's record say about it.
#[derive(Clone, Copy, Default)]
pub(in crate::cli) struct Claims {
    length: Option<usize>,
    pub(in crate::cli) cost: Option<f64>,
}

impl Claims {
    fn of(entry: &Entry) -> Self {
        Self {
            length: entry.number("length"),
            cost: entry.field("cost").and_then(|cost| cost.parse().ok()),
        }
    }

    /// Rejects a length other than that which `count` gives.
    pub(in crate::cli) fn confirm_length(
        self,
        count: impl FnOnce() -> Option<usize>,
    ) -> Result<(), Rejection> {
        match self.length.and_then(|stated| Some((stated, count()?))) {
            Some((stated, actual)) if stated != actual => {
                Err(Rejection::wrong(MisstatedLength { stated: stated as f64, actual }))
            }
            _ => Ok(()),
        }
    }
}

/// Why an answer was not accepted.
pub(in crate::cli) enum Rejection {
    Wrong(String),
    /// The search that would judge it was stopped.
    Stopped(Limit),
    /// The puzzle itself could not be read.
    Invalid(String),
}

impl Rejection {
    #[cold]
    pub(in crate::cli) fn wrong(reason: impl Display) -> Self {
        Self::Wrong(reason.to_string())
    }

    /// Adds that the answer's own index is not its puzzle's, as after a filter has dropped records.
    fn noting(self, stated: Option<usize>, index: u64) -> Self {
        match (self, stated.filter(|&stated| stated as u64 != index)) {
            (Self::Wrong(reason), Some(stated)) => Self::Wrong(format!(
                "{reason}; answers are paired in order, but this one has the index {stated}"
            )),
            (rejection, _) => rejection,
        }
    }
}

impl From<Limit> for Rejection {
    fn from(limit: Limit) -> Self {
        Self::Stopped(limit)
    }
}

/// The verdict on one answer.
#[derive(Serialize, JsonSchema)]
pub(in crate::cli) struct Verdict<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    /// Whether the answer is right; null if a limit stopped the check.
    correct: Option<bool>,
    /// Why it is not.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Cow<'a, str>>,
}

/// After the last puzzle, so many more lines are searched for an answer too many.
const SURPLUS_LINES: usize = 4096;

/// Chunks of puzzles, and then one without any, in which to look for answers too many.
struct Puzzles {
    reader: Batch,
    has_ended: bool,
}

#[derive(Default)]
struct PairedChunk {
    puzzles: Chunk,
    /// A pipe may give the answers in several parts. Only the first `parts` are current.
    answers: Vec<Chunk>,
    parts: usize,
    is_last: bool,
}

impl Feed for Puzzles {
    type Chunk = PairedChunk;

    fn next(&mut self, chunk: &mut PairedChunk, wanted: usize) -> bool {
        console::reading(|| {
            chunk.is_last = !self.reader.read(&mut chunk.puzzles, wanted);
            // It is not in hand until it has its answers.
            false
        });
        !std::mem::replace(&mut self.has_ended, chunk.is_last)
    }

    fn has_more(&self) -> bool {
        self.reader.has_more()
    }
}

impl PairedChunk {
    fn read_answers(&mut self, reader: &mut Reader) {
        let mut missing = if self.is_last { SURPLUS_LINES } else { self.puzzles.records().len() };
        self.parts = 0;
        while missing > 0 {
            self.answers.resize_with(self.answers.len().max(self.parts + 1), Chunk::default);
            if !reader.read_at_most(&mut self.answers[self.parts], missing) {
                break;
            }
            missing -= self.answers[self.parts].records().len();
            self.parts += 1;
        }
    }
}

/// Checks the answers that `options` names.
pub(in crate::cli) fn check<P: Parse, C: Check<Puzzle = P::Puzzle>>(
    parser: &P,
    checker: &C,
    options: &CheckOptions,
) -> Result<(), Fatal> {
    check_source(options::source(&options.puzzles), parser, checker, options)
}

/// Checks the answers to `puzzles`, in place of those that `options` names.
pub(in crate::cli) fn check_source<P: Parse, C: Check<Puzzle = P::Puzzle>>(
    puzzles: Source,
    parser: &P,
    checker: &C,
    options: &CheckOptions,
) -> Result<(), Fatal> {
    let answers = options.answers.as_deref().map(options::source);
    if puzzles == Source::Stdin && answers == Some(Source::Stdin) {
        return Err(Fatal::usage(
            "the puzzles and the answers cannot both come from standard input",
        ));
    }
    let (limits, format, has_answer_file) =
        (options.limits.limits(), options.output.format(), answers.is_some());
    let answer_syntax = AnswerSyntax::new(parser.syntax(), C::ANSWERS_ARE_BOARDS);
    let input = options.input.options();
    let puzzles =
        Puzzles { reader: Batch::new(vec![puzzles], parser.syntax(), input), has_ended: false };
    let mut answers = answers.map(|source| {
        Reader::of_answers(source, answer_syntax).with(input::Options { layout: None, ..input })
    });
    let add_answers = |chunk: &mut PairedChunk| {
        console::reading(|| {
            answers.iter_mut().for_each(|reader| chunk.read_answers(reader));
            true
        });
    };
    let work = |(parsed, worker): &mut (Parsed<P::Puzzle>, C::Worker),
                chunk: &PairedChunk,
                output: &mut Output| {
        let parts = &chunk.answers[..chunk.parts];
        parsed.refill(parser, &chunk.puzzles);
        checker.prepare(&parsed.puzzles, worker, limits);
        let mut answers = parts.iter().flat_map(Chunk::records);
        for (record, position) in parsed.with(&chunk.puzzles) {
            if position.is_ok_and(|at| checker.may_take_long(&parsed.puzzles[at])) {
                output.checkpoint();
            }
            let (printed, given) = (&mut output.printed, answers.next());
            let mut judge = |at: usize, answer: &str, claims| match answer.trim() {
                "" => Err(Rejection::wrong("the answer is missing")),
                word @ ("limit" | "invalid") => {
                    Err(Rejection::wrong(format_args!("there is no answer, only {word:?}")))
                }
                answer => checker.check(&parsed.puzzles[at], at, answer, claims, worker, limits),
            };
            let verdict = match (position, given) {
                (Err(invalid), _) => {
                    let _ = writeln!(printed.messages, "{}", invalid.message(record));
                    Err(Rejection::Invalid(invalid.reason().to_owned()))
                }
                (Ok(at), Some(given)) if let Some(entry) = given.bare() => {
                    judge(at, entry.text(), Claims::default())
                }
                (Ok(at), Some(given)) => match given.open() {
                    Ok(entry) => judge(at, entry.text(), Claims::of(&entry))
                        .map_err(|rejection| rejection.noting(entry.number("index"), record.index)),
                    Err(fault) => Err(Rejection::wrong(format_args!(
                        "the answer cannot be read: {}",
                        Invalid::from(fault).reason()
                    ))),
                },
                (Ok(at), None) => {
                    let own = record.open().ok().filter(|_| !has_answer_file);
                    // In a data set, a length beside the puzzle is that of the best answer.
                    let claims = own.as_ref().filter(|entry| entry.is_own()).map(Claims::of);
                    judge(
                        at,
                        &own.and_then(|entry| entry.answer()).unwrap_or_default(),
                        claims.unwrap_or_default(),
                    )
                }
            };
            let was_interrupted = matches!(verdict, Err(Rejection::Stopped(Limit::Interrupt)));
            print_verdict(record, verdict, format, printed);
            printed.end_record(was_interrupted);
            if was_interrupted {
                return;
            }
        }
        let printed = &mut output.printed;
        report_surplus(answers, printed);
        for chunk in parts.iter().chain([&chunk.puzzles]) {
            parse::report_file_failure(chunk, printed);
            printed.ends_run |= chunk.failure.is_some();
        }
    };
    console::count_results_as(["Answers", "correct", "wrong"]);
    batch::run_completing(puzzles, add_answers, limits, work, console::deliver);
    if format == Format::Text {
        console::print_totals();
    }
    Ok(())
}

/// An answer without a puzzle suggests that the files do not belong together.
fn report_surplus<'a>(mut answers: impl Iterator<Item = Record<'a>>, printed: &mut Printed) {
    let is_empty =
        |record: &Record| record.open().is_ok_and(|entry| entry.text().trim().is_empty());
    if let Some(record) = answers.find(|record| !is_empty(record)) {
        let _ = writeln!(
            printed.messages,
            "error: {}:{}: there are more answers than puzzles",
            printable(record.file()),
            record.line()
        );
        printed.tally.errors += 1;
        printed.ends_run = true;
    }
}

#[inline(always)]
fn print_verdict(
    record: Record,
    verdict: Result<(), Rejection>,
    format: Format,
    printed: &mut Printed,
) {
    let tally = &mut printed.tally;
    let (count, word, correct, reason) = match verdict {
        Ok(()) => (&mut tally.solved, "correct", Some(true), None),
        Err(Rejection::Wrong(reason)) => (&mut tally.failed, "wrong", Some(false), Some(reason)),
        Err(Rejection::Stopped(limit)) => {
            (&mut tally.stopped, "limit", None, Some(limit.to_string()))
        }
        Err(Rejection::Invalid(reason)) => {
            (&mut tally.invalid, "invalid", Some(false), Some(reason))
        }
    };
    *count += 1;
    let origin = || Origin::new(record);
    match (format, reason) {
        (Format::Quiet, _) => printed.results.extend(word.bytes().chain([b'\n'])),
        (Format::Json, reason) => {
            write_json_line(
                &mut printed.results,
                &Verdict { origin: origin(), correct, reason: reason.map(Cow::from) },
            );
        }
        (Format::Text, Some(reason)) => {
            let _ =
                writeln!(printed.results, "{}: {word}: {}", origin().heading(), printable(&reason));
        }
        (Format::Text, None) => {}
    }
}

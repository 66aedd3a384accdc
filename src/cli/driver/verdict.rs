//! The verdict on an answer, in the format that the user chose.

use std::borrow::Cow;
use std::io::Write as _;

use schemars::JsonSchema;
use serde::Serialize;

use super::Rejection;
use crate::cli::batch::Printed;
use crate::cli::options::Format;
use crate::input::Record;
use crate::report::{CsvColumns, Origin, printable, write_json_line};

/// The verdict on one answer.
#[derive(Serialize, JsonSchema)]
pub(in crate::cli) struct Verdict<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    /// The answer's line in the file of answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    answer_line: Option<u64>,
    /// Its label, or its `student`.
    #[serde(skip_serializing_if = "Option::is_none")]
    answer_label: Option<Cow<'a, str>>,
    /// Whether the answer is right; null if a limit stopped the check.
    correct: Option<bool>,
    /// False, if the answer could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    readable: Option<bool>,
    /// Why it is not right.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

/// Counts and writes the `outcome` of checking the `answer` to the puzzle in `record`.
#[inline(always)]
pub(super) fn print(
    (record, answer): (Record, Option<Record>),
    outcome: Result<(), Rejection>,
    (format, csv): (Format, Option<&CsvColumns>),
    printed: &mut Printed,
) {
    let (tally, out) = (&mut printed.tally, &mut printed.results);
    let is_readable = !matches!(outcome, Err(Rejection::Unreadable(_)));
    let (count, word, correct, reason) = match outcome {
        Ok(()) => (&mut tally.solved, "correct", Some(true), None),
        Err(Rejection::Wrong(why)) => (&mut tally.failed, "wrong", Some(false), Some(why)),
        Err(Rejection::Unreadable(why)) => (&mut tally.unreadable, "wrong", Some(false), Some(why)),
        Err(Rejection::Stopped(why)) => (&mut tally.stopped, "limit", None, Some(why.to_string())),
        Err(Rejection::Invalid(why)) => (&mut tally.invalid, "invalid", Some(false), Some(why)),
    };
    *count += 1;
    let verdict = |reason| Verdict {
        origin: Origin::new(record),
        answer_line: answer.map(|answer| answer.line()),
        answer_label: answer.and_then(author),
        correct,
        readable: (!is_readable).then_some(false),
        reason,
    };
    match (format, reason) {
        (Format::Quiet, _) => out.extend(word.bytes().chain([b'\n'])),
        (_, reason) if let Some(columns) = csv => columns.write_row(out, &verdict(reason)),
        (Format::Json, reason) => write_json_line(out, &verdict(reason)),
        (Format::Text, Some(reason)) => {
            let Verdict { origin, answer_line, answer_label, .. } = verdict(None);
            let word = if is_readable { word } else { "unreadable" };
            let label = answer_label.map(|label| format!(" \"{label}\"")).unwrap_or_default();
            let place = answer_line.map(|line| format!(" (answer{label} on line {line})"));
            let line = format!("{word}: {reason}{}", place.unwrap_or_default());
            let _ = writeln!(out, "{}: {}", origin.heading(), printable(&line));
        }
        (Format::Text, None) => {}
    }
}

fn author(answer: Record<'_>) -> Option<Cow<'_, str>> {
    answer.open().ok().and_then(|entry| entry.field("student").or_else(|| entry.label()))
}

//! Files of answers, for checking.

use super::cells::DELIMITERS;
use super::table::{ANSWER_NAMES, unquoted};
use super::{Line, Syntax};

/// This many rows together show that a file's answers are grids.
const ROWS_OF_A_GRID: usize = 4;

/// The words that stand in place of a solution.
const STATUSES: [&str; 3] = ["unsolvable", "limit", "invalid"];

/// Reads answers as the puzzle's grids, if the file begins with one, and otherwise one a line.
/// Then every line counts, even an empty or senseless one, so that no answer is shifted.
#[derive(Clone, Debug)]
pub struct AnswerSyntax<S> {
    /// The syntax of answers that are grids, while the file may hold such.
    grids: Option<S>,
    /// The same syntax, whatever the file holds.
    boards: Option<S>,
    at_start: bool,
}

impl<S: Clone> AnswerSyntax<S> {
    /// With `grids`, answers may also be boards of several lines in that syntax.
    pub fn new(grids: Option<S>) -> Self {
        Self { boards: grids.clone(), grids, at_start: true }
    }
}

impl<S: Syntax> Syntax for AnswerSyntax<S> {
    const PUZZLE: &'static str = S::PUZZLE;
    const BOARD_FIELDS: &'static [&'static str] =
        &["answer", "answers", "solution", "solutions", "moves", "status"];
    /// An answer can be far longer than its puzzle: 100x100 tiles take millions of moves.
    const MOST_BYTES: usize = if S::MOST_BYTES < 64 << 20 { 64 << 20 } else { S::MOST_BYTES };

    #[inline(always)]
    fn classify(&mut self, line: &str, rows: usize) -> Line {
        match &mut self.grids {
            Some(_) if is_status(line) => Line::Whole,
            Some(grids) => grids.classify(line, rows),
            None if std::mem::take(&mut self.at_start) && is_header(line) => {
                Line::Title { mostly_cells: false }
            }
            None => Line::Whole,
        }
    }

    fn preview(&mut self, text: &str) {
        self.grids = self.grids.take().filter(|syntax| begins_with_grid(syntax.clone(), text));
    }

    /// A list of strings is one answer's moves or rows, unless each is a whole grid.
    fn is_whole(&self, text: &str) -> bool {
        self.boards.as_ref().is_some_and(|syntax| syntax.is_whole(text))
    }
}

/// A status in place of a grid is that puzzle's answer, and not the next one's title.
fn is_status(line: &str) -> bool {
    STATUSES.iter().any(|word| line.trim().eq_ignore_ascii_case(word))
}

fn is_header(line: &str) -> bool {
    let names_answers =
        |field| ANSWER_NAMES.iter().any(|name| unquoted(field).eq_ignore_ascii_case(name));
    line.split(DELIMITERS).any(names_answers)
}

fn begins_with_grid(mut syntax: impl Syntax, text: &str) -> bool {
    let mut rows = 0;
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        match syntax.classify(line, rows) {
            Line::Whole | Line::WholeOrFirstRow => return false,
            Line::Row | Line::FirstRow | Line::LastRow => rows += 1,
            Line::Blank | Line::Title { .. } => rows = 0,
            Line::Ignored | Line::EmptyRow => {}
        }
        if rows == ROWS_OF_A_GRID {
            return true;
        }
    }
    false
}

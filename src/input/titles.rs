//! The text between puzzles: where it may stand, and what it names.

use super::kinds::Kind;
use super::lines::{Line, Stop};
use super::rows::Scanner;
use super::{brackets, table};

/// The most characters kept of a title.
const LONGEST_TITLE: usize = 4096;

/// So many puzzles at the top of a file show whether each has a title.
pub(super) const SAMPLED_PUZZLES: u64 = 3;
/// They are looked for among so many lines.
const SAMPLED_LINES: u64 = 100;

/// The text since the last puzzle.
#[derive(Default)]
pub(super) struct Titles {
    /// The first line of its last paragraph.
    pub(super) label: String,
    pub(super) last_line: String,
    pub(super) last_number: u64,
    pub(super) lines: usize,
    /// Whether the last line was plainly a title.
    pub(super) is_plain: bool,
    /// The fewest title lines that any of the first puzzles had.
    usual_lines: Option<usize>,
    /// The puzzles so far.
    pub(super) puzzles: u64,
}

impl Titles {
    pub(super) fn add(&mut self, text: &str, number: u64, kind: Kind) {
        // A spreadsheet adds empty cells to it.
        let text =
            text.trim_matches(|symbol: char| symbol.is_whitespace() || ",;".contains(symbol));
        self.last_line = table::unquoted(text).chars().take(LONGEST_TITLE).collect();
        if self.lines == 0 || self.last_number + 1 < number {
            self.label.clone_from(&self.last_line);
        }
        (self.last_number, self.is_plain) = (number, kind == Kind::Title);
        self.lines += 1;
    }

    pub(super) fn clear(&mut self) {
        self.label.clear();
        self.lines = 0;
    }

    /// Notes that a puzzle has taken the title.
    pub(super) fn end_puzzle(&mut self) {
        if self.puzzles < SAMPLED_PUZZLES {
            self.usual_lines = Some(self.usual_lines.unwrap_or(usize::MAX).min(self.lines));
        }
        self.puzzles += 1;
        self.clear();
    }

    /// Whether one of the first puzzles had no title.
    pub(super) fn are_unusual(&self) -> bool {
        self.usual_lines == Some(0)
    }

    /// Whether `text`, straight after a one-line puzzle, is a title: each of the first puzzles has
    /// one, or it is plainly one and a board of several rows follows.
    pub(super) fn allow(
        &self,
        scanner: &mut Scanner,
        text: Line,
        kind: Kind,
    ) -> Result<bool, Stop> {
        let mut all_have_titles = self.usual_lines.is_none_or(|usual| self.lines < usual);
        let (mut puzzles, mut last) = (self.puzzles, (text, kind));
        while all_have_titles
            && puzzles < SAMPLED_PUZZLES
            && last.0.number < text.number + SAMPLED_LINES
            && let Some(next) = scanner.after_gap(last.0)?
        {
            all_have_titles = next.1.is_text() || last.1.is_text();
            (puzzles, last) = (puzzles + u64::from(!next.1.is_text()), next);
            if next.1 == Kind::Value && puzzles < SAMPLED_PUZZLES {
                last.0 = brackets::end_of_value(scanner.lines, next.0)?.0;
            }
        }
        if all_have_titles || kind != Kind::Title {
            return Ok(all_have_titles);
        }
        let below =
            scanner.after(text)?.filter(|&(_, kind)| kind.is_row() || kind == Kind::Decoration);
        let Some((first, kind)) = below else { return Ok(false) };
        let run = scanner.run(first, kind, true)?;
        Ok(run.rows > 1 && !run.is_mostly_whole() && scanner.is_a_board(&run, usize::MAX))
    }
}

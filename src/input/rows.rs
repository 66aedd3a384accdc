//! Finding the lines that belong to one board.

use super::kinds::{Kind, has_as_many_cells};
use super::lines::{Line, Lines, Stop};
use super::{Reading, Syntax, cells};

/// The layout is chosen by at most this many rows: a few more than the largest Sudoku has.
const SAMPLED_ROWS: usize = 40;

/// No board whose parser knows its height takes this many lines, even with a rule under each row.
const TALLEST_DRAWING: usize = 256;

/// Pieces of grids are counted this far ahead.
const MOST_PIECES_BYTES: usize = 256 << 10;

/// Lines that follow each other and are neither titles nor, by themselves, puzzles.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) first: Line,
    pub(super) last: Line,
    /// The lines that are no decoration.
    pub(super) rows: usize,
    /// The rows that could be whole puzzles.
    wholes: usize,
    /// Whether a line that is no row may have been counted as one.
    is_suspect: bool,
    /// The lines that the parser still wants.
    missing: Option<usize>,
    /// The one-line puzzle that follows, if one does.
    pub(super) next_puzzle: Option<Line>,
}

/// The lines of a file, with the parser that judges them.
pub(super) struct Scanner<'a> {
    pub(super) lines: &'a mut Lines,
    pub(super) syntax: &'a dyn Syntax,
    /// Whether the user has said that every line is a row.
    pub(super) has_only_grids: bool,
}

impl Run {
    pub(super) fn text(&self) -> Line {
        self.first.through(self.last)
    }

    fn lines(&self) -> usize {
        (self.last.number + 1 - self.first.number) as usize
    }

    /// Whether more of its rows parse as lines than would not.
    pub(super) fn is_mostly_whole(&self) -> bool {
        2 * self.wholes > self.rows
    }
}

impl Scanner<'_> {
    pub(super) fn kind(&self, line: Line) -> Kind {
        match Kind::of(&self.lines[line], self.syntax) {
            Kind::Read(Reading::Whole | Reading::WholeOrRow) if self.has_only_grids => Kind::BadRow,
            // What was too long to hold was no title.
            Kind::Text
                if self
                    .lines
                    .loss_in(&self.lines[line])
                    .is_some_and(|(_, loss)| loss.is_of_size()) =>
            {
                Kind::BadRow
            }
            kind => kind,
        }
    }

    /// The line after `line`, with its kind.
    pub(super) fn after(&mut self, line: Line) -> Result<Option<(Line, Kind)>, Stop> {
        Ok(self.lines.after(line)?.map(|next| (next, self.kind(next))))
    }

    /// The first line after `line` that is not empty or decoration, if it is near.
    pub(super) fn after_gap(&mut self, mut line: Line) -> Result<Option<(Line, Kind)>, Stop> {
        for _ in 0..SAMPLED_ROWS {
            match self.after(line)? {
                Some((next, Kind::Empty | Kind::Decoration)) => line = next,
                next => return Ok(next),
            }
        }
        Ok(None)
    }

    /// Whether a line of text is the first row of a board.
    pub(super) fn heads_a_board(&mut self, text: Line) -> Result<bool, Stop> {
        Ok(self.after(text)?.is_some_and(|(next, kind)| {
            let (text, next) = (&self.lines[text], &self.lines[next]);
            let is_long_whole = kind == Kind::Read(Reading::Whole) && !text.trim().contains(' ');
            (kind.is_row() || kind == Kind::Text || is_long_whole && text.len() > 12)
                && self.is_row_beside(text, next)
        }))
    }

    /// Whether `text` is a bad row of the same board as `row`: it has as many cells, or is such a
    /// row with a stray word after it.
    fn is_row_beside(&self, text: &str, row: &str) -> bool {
        has_as_many_cells(text, row)
            || text.trim_end().rsplit_once(' ').is_some_and(|(before, _)| {
                before.len() == row.trim_end().len()
                    && Kind::of(before, self.syntax) == Kind::Read(Reading::Row)
            })
    }

    /// The run that begins at `first`. `among_lines`, it is cut short: it is likely to be lines.
    pub(super) fn run(&mut self, first: Line, kind: Kind, among_lines: bool) -> Result<Run, Stop> {
        let mut run = Run {
            first,
            last: first,
            rows: 0,
            wholes: 0,
            is_suspect: cells::are_labels(cells::words(&self.lines[first])),
            missing: None,
            next_puzzle: None,
        };
        if kind == Kind::Read(Reading::Heading) {
            return self.through_format(run);
        }
        let (mut line, mut kind, mut above) = (first, kind, None);
        loop {
            if !matches!(kind, Kind::Empty | Kind::Decoration | Kind::Read(Reading::RowOrRule)) {
                let text = &self.lines[line];
                let is_repeated = above.is_some_and(|(above, _)| *text == self.lines[above])
                    && text.contains(|symbol| matches!(symbol, '1'..='9'));
                let is_stray = !matches!(kind, Kind::Read(_)) && cells::size_line(text).is_none();
                run.is_suspect |= is_repeated || is_stray;
                run.rows += 1;
                run.wholes += usize::from(kind == Kind::Read(Reading::WholeOrRow));
                above = Some((line, kind));
            }
            (run.last, run.missing) = (line, run.missing.map(|missing| missing.saturating_sub(1)));
            // Asking at every line would take quadratic time.
            let is_due = run.lines().is_power_of_two()
                || run.missing == Some(0) && run.lines() < TALLEST_DRAWING;
            if is_due && self.is_complete(&mut run)? {
                return self.with_last_row(run);
            }
            if run.rows == SAMPLED_ROWS && (among_lines || run.is_mostly_whole()) {
                return Ok(run);
            }
            let Some(next) = self.after(line)? else { break };
            (line, kind) = next;
            if !self.goes_on(&run, above, line, kind) {
                run.next_puzzle = (kind == Kind::Read(Reading::Whole)).then_some(line);
                break;
            }
        }
        self.is_complete(&mut run)?;
        Ok(run)
    }

    /// Whether `line` belongs to `run`, whose last row is `above`.
    fn goes_on(&self, run: &Run, above: Option<(Line, Kind)>, line: Line, kind: Kind) -> bool {
        let text = &self.lines[line];
        let row_above = above.map_or("", |(above, _)| &self.lines[above]);
        match kind {
            Kind::Empty => {
                let is_square_size = cells::size_line(row_above).is_some_and(|[a, b]| a == b);
                self.syntax.is_empty_row(text, row_above)
                    || run.rows == 1 && run.missing.is_some() && is_square_size
            }
            Kind::Text => {
                run.rows > 0 && run.missing.is_some() || self.is_row_beside(text, row_above)
            }
            Kind::Read(Reading::Whole) => {
                let is_like_its_rows = text.len() == row_above.len()
                    && above.is_some_and(|(_, kind)| kind == Kind::Read(Reading::Row));
                let could_fit = cells::count(text) == cells::count(row_above)
                    || cells::size_line(&self.lines[run.first]).is_some();
                is_like_its_rows
                    || could_fit && self.syntax.parses(&self.lines[run.first.through(line)])
            }
            Kind::Lost => run.rows > 0,
            Kind::Value | Kind::Title | Kind::Read(Reading::Separator | Reading::Heading) => false,
            _ => true,
        }
    }

    /// Extends a heading to the next empty line or heading.
    fn through_format(&mut self, mut run: Run) -> Result<Run, Stop> {
        // Only a line that begins as this heading does is worth the parser's time.
        let initial =
            |lines: &Lines, line| lines[line].bytes().next().map(|it| it.to_ascii_lowercase());
        while let Some(next) = self.lines.after(run.last)?
            && next.start < next.end
            && (initial(self.lines, next) != initial(self.lines, run.first)
                || self.kind(next) != Kind::Read(Reading::Heading))
        {
            run.last = next;
        }
        Ok(Run { rows: run.lines(), ..run })
    }

    /// Asks the parser how high the board is, and ends the run there if it is that long already.
    fn is_complete(&mut self, run: &mut Run) -> Result<bool, Stop> {
        let height = self.syntax.height(&self.lines[run.text()]);
        run.missing = height.map(|height| height.saturating_sub(run.lines()));
        if let Some(height) = height.filter(|&height| height < run.lines()) {
            (run.last, run.next_puzzle) = (run.first, None);
            for _ in 1..height {
                run.last = self.lines.after(run.last)?.unwrap_or(run.last);
            }
        }
        Ok(run.missing == Some(0))
    }

    /// Adds a lone row after a board that was complete too soon, having counted its column labels or
    /// a stray line. A sound board does not wait for that.
    fn with_last_row(&mut self, run: Run) -> Result<Run, Stop> {
        if run.is_suspect
            && let Some((next, Kind::Read(Reading::Row))) = self.after_rule(run.last)?
            && self.after_rule(next)?.is_none_or(|(line, kind)| {
                !kind.is_row() || self.lines[line] == self.lines[run.first]
            })
        {
            return Ok(Run { last: next, ..run });
        }
        Ok(run)
    }

    /// The line after `line`, or the one after that if a rule lies between.
    fn after_rule(&mut self, line: Line) -> Result<Option<(Line, Kind)>, Stop> {
        match self.after(line)? {
            Some((rule, Kind::Decoration)) => self.after(rule),
            next => Ok(next),
        }
    }

    /// Whether a run that touches a one-line puzzle of this length is a board, and not bad lines.
    pub(super) fn is_a_board(&self, run: &Run, line_length: usize) -> bool {
        let (text, first) = (&self.lines[run.text()], &self.lines[run.first]);
        let is_square = run.rows > 2
            && 2 * text.lines().filter(|row| cells::count(row).abs_diff(run.rows) <= 1).count()
                > run.rows;
        // Some puzzles make a board of any even lines.
        let are_rows = || {
            4 * first.len() <= line_length
                || 2 * first.len() <= line_length && !self.syntax.parses(first)
        };
        is_square
            || run.rows > 1 && self.syntax.parses(text) && (run.missing == Some(0) || are_rows())
    }

    /// The boards that `run` begins, if it is a band or a row of a grid that has empty lines in it.
    pub(super) fn join_pieces(&mut self, run: Run) -> Result<Vec<Run>, Stop> {
        let height = run.rows + run.missing.unwrap_or(0);
        let (mut boards, mut board, mut widest_gap, mut are_equal) = (Vec::new(), run, 0, true);
        // Two unequal numbers may be a damaged row, and no size that justifies reading on.
        let is_oblong = cells::size_line(&self.lines[run.first]).is_some_and(|[a, b]| a != b);
        while height >= 4
            && !is_oblong
            && 2 * run.rows <= height
            && (board.rows < height || board.last.end - run.first.start < MOST_PIECES_BYTES)
            && let Some((first, kind)) = self.after_gap(board.last)?
            && (kind.is_row() || kind == Kind::Read(Reading::RowOrRule))
        {
            let (piece, gap) = (self.run(first, kind, false)?, first.number - board.last.number);
            // A wider gap than any so far ends a grid that has lost a row.
            let follows_a_board = gap > widest_gap && board.rows + 1 >= height;
            if piece.rows.abs_diff(run.rows) > 1 || 2 * piece.rows > height || follows_a_board {
                break;
            }
            (widest_gap, are_equal) = (widest_gap.max(gap), are_equal && piece.rows == run.rows);
            if board.rows + piece.rows > height {
                boards.push(std::mem::replace(&mut board, piece));
            } else {
                (board.last, board.rows) = (piece.last, board.rows + piece.rows);
            }
        }
        // If equal pieces make no whole number of grids, nothing shows which grid has lost one.
        if are_equal && board.rows < height {
            return Ok(vec![Run { last: board.last, ..run }]);
        }
        boards.push(board);
        Ok(boards)
    }
}

//! The standard fields of a chunk of puzzles, answered all at once on bit planes.

use crate::matching::answer::{MatchAnswer, write_totals};
use crate::matching::chain::Chain;
use crate::matching::engines::planes::{Totals, resolve_fields, resolve_fields_in_detail};
use crate::matching::field::Field;
use crate::matching::parse::Grid;
use crate::matching::request::{Puzzle, Request};
use crate::matching::rules::Rules;
use crate::report::Report;

/// Answers, by the positions of their puzzles in the chunk.
#[derive(Default)]
pub struct Prepared {
    is_field: Vec<bool>,
    /// One for each puzzle. Where `is_field` is false, it is a placeholder.
    fields: Vec<Field>,
    totals: Vec<Totals>,
    chains: Vec<Option<Chain>>,
}

impl Prepared {
    /// Answers those of `puzzles` that suit the engine. It counts no nodes, and checks no limits.
    pub fn refill(&mut self, request: &Request, puzzles: &[Puzzle]) {
        self.is_field.clear();
        if !request.is_plain_chain() || request.rules != Rules::TSU {
            return;
        }
        self.fields.resize(puzzles.len(), Field::default());
        for (puzzle, field) in puzzles.iter().zip(&mut self.fields) {
            self.is_field.push(match &puzzle.grid {
                Grid::Line(line) => {
                    line.read_into(field);
                    true
                }
                Grid::Board(board) => {
                    board.is_standard()
                        && Field::from_board(board).map(|own| *field = own).is_some()
                }
            });
        }
        if request.is_quiet {
            self.totals = resolve_fields(&mut self.fields);
        } else if self.is_field.contains(&true) {
            self.chains = resolve_fields_in_detail(&self.fields).into_iter().map(Some).collect();
        }
    }

    /// Appends the quiet line of `puzzle`, if it is ready, and says whether it was.
    #[inline(always)]
    pub fn write_quiet(
        &self,
        request: &Request,
        puzzle: &Puzzle,
        position: usize,
        out: &mut Vec<u8>,
    ) -> bool {
        let totals = self
            .totals
            .get(position)
            .filter(|_| self.holds(position) && request.formatter(puzzle).is_standard());
        if let Some(&totals) = totals {
            write_totals(totals, out);
            self.fields[position].write_line(out);
        }
        totals.is_some()
    }

    /// Hands over the whole report for `puzzle`, if it is ready.
    pub fn take<'a>(
        &mut self,
        request: &'a Request,
        puzzle: &'a Puzzle,
        position: usize,
    ) -> Option<Report<MatchAnswer<'a>>> {
        let chain = self.holds(position).then(|| self.chains.get_mut(position)?.take())??;
        Some(request.report_of(puzzle, chain))
    }

    #[inline(always)]
    fn holds(&self, position: usize) -> bool {
        self.is_field.get(position) == Some(&true)
    }
}

//! `solver match`.

mod flags;
mod generate;

use std::borrow::Cow;

pub(super) use generate::GenerateArgs;

use super::algorithms::AlgorithmFlags;
use super::console::Fatal;
use super::driver::{self, Invalid, Parse, Solve, Task};
use super::options::{Format, SolveOptions};
use crate::input::Entry;
use crate::matching::{
    Board, Cell, Chain, Field, Found, Goal, Grid, MatchAnswer, MatchSyntax, Measured, Nazo,
    NazoError, Notation, Pair, ParseError, Pen, Placements, Rules, Solver, Spelling, Swap, Totals,
    resolve_fields, resolve_fields_in_detail, write_totals,
};
use crate::report::{Finding, Status};
use crate::scene::Point;
use crate::search::{Algorithm, Limits, Stats};
use flags::{QuestionFlags, RuleFlags};

const EXAMPLES: &str = "\
Examples:
  solver match --steps puzzles/match-chain.txt                 Watch a chain pop, link by link
  solver match --groups --min 3 --board 'RRGB/RGGB/YYRB'       List the groups
  solver match --rule lines --swaps puzzles/match-candy.txt    List the match-3 moves
  solver match --pairs 'GY BB RR' --goal chain=3 --all puzzles/match-nazo.txt
                                                               Prove that a puzzle has one solution
  solver generate match -n 1000000 | solver match -q           Score a million fields";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct SolveArgs {
    #[command(flatten)]
    question: QuestionFlags,
    #[command(flatten)]
    rules: RuleFlags,
    /// Further symbols that are colors, besides R G B Y P (and O under --rule lines)
    #[arg(long, value_name = "CHARS", default_value = "", hide_default_value = true)]
    colors: String,
    /// Further symbols that are garbage, besides O @ # under --rule groups
    #[arg(long, value_name = "CHARS", default_value = "", hide_default_value = true)]
    garbage: String,
    #[command(flatten, next_help_heading = None::<&str>)]
    algorithms: AlgorithmFlags<2>,
    #[command(flatten)]
    options: SolveOptions,
}

impl SolveArgs {
    pub(super) fn run(self) -> Result<(), Fatal> {
        let rules = self.rules.rules();
        let notation =
            Notation::new(rules.rule, &self.colors, &self.garbage).map_err(Fatal::usage)?;
        let job = Job {
            question: self.question.question(&self.rules, &notation)?,
            swap: self.question.swap,
            format: self.options.output.format(),
            rules,
            notation,
        };
        driver::solve(&job, &job, &self.algorithms, &self.options)
    }
}

/// What is asked of each board.
enum Question {
    Chain,
    Groups { min: usize, at: Option<Point> },
    Swaps,
    Pairs { pairs: Vec<Pair>, spelling: Spelling, goal: Goal, wants_all: bool },
}

/// The flags, checked and combined.
struct Job {
    question: Question,
    swap: Option<Swap>,
    format: Format,
    rules: Rules,
    notation: Notation,
}

#[derive(Clone)]
struct Puzzle {
    grid: Grid,
    spelling: Spelling,
    nazo: Option<Box<Nazo>>,
}

impl Parse for Job {
    type Syntax = MatchSyntax;
    type Puzzle = Puzzle;

    fn syntax(&self) -> MatchSyntax {
        MatchSyntax::new(self.notation.clone())
    }

    #[inline(always)]
    fn parse(&self, entry: &Entry) -> Result<Puzzle, Invalid> {
        let width = entry.member("width").and_then(|width| usize::try_from(width.as_u64()?).ok());
        let (grid, spelling) =
            self.notation.parse_grid(entry.text(), width).map_err(|fault| match fault.error {
                ParseError::Symbol { .. } => {
                    Invalid::from(fault).hint("name other symbols with --colors or --garbage")
                }
                _ => fault.into(),
            })?;
        let mut puzzle = Puzzle { grid, spelling, nazo: None };
        if self.swap.is_some() || !matches!(self.question, Question::Chain) {
            self.fit_flags(&mut puzzle)?;
        }
        Ok(puzzle)
    }
}

impl Job {
    /// Checks that the flags make sense on this board.
    fn fit_flags(&self, puzzle: &mut Puzzle) -> Result<(), Invalid> {
        let board = puzzle.grid.board();
        if let Some(swap) = self.swap {
            swap.make(&board, self.rules).map_err(|error| {
                Invalid::new(format_args!("cannot make the swap {swap}: {error}"))
                    .hint("--swaps lists the moves")
            })?;
        }
        match &self.question {
            Question::Groups { at: Some(at), .. } if !board.contains(*at) => {
                Err(Invalid::new(format_args!(
                    "--at {},{} is off this {}x{} board; columns and rows count from 0",
                    at.0,
                    at.1,
                    board.width(),
                    board.height()
                )))
            }
            Question::Pairs { pairs, spelling, goal, .. } => {
                let has_colors = (0..board.width())
                    .any(|x| board.column(x).iter().copied().any(Cell::is_colored));
                if has_colors && puzzle.spelling != *spelling {
                    return Err(Invalid::new(
                        "the board and --pairs must both have letters, or both have numbers",
                    ));
                }
                let nazo = Nazo::new(&board, pairs, *goal).map_err(|error| match error {
                    NazoError::Colors => {
                        Invalid::new(error).hint("those named with --colors come first")
                    }
                    _ => Invalid::new(error),
                })?;
                (puzzle.nazo, puzzle.spelling) = (Some(Box::new(nazo)), *spelling);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Answers one question with the general solver.
    #[inline(never)]
    fn search<'a>(&'a self, puzzle: &'a Puzzle, task: &mut Task) -> Finding<MatchAnswer<'a>> {
        let (audience, pen) = (std::mem::take(&mut task.audience), self.pen(puzzle));
        let mut solver = Solver { algorithm: task.algorithm, limits: task.limits, audience, pen };
        let (engine, (found, stats)) = match (&puzzle.nazo, &self.question) {
            (Some(nazo), Question::Pairs { wants_all, .. }) => {
                ("sieve", place_pairs(&mut solver, nazo, *wants_all))
            }
            _ => ("screened-bfs", self.search_board(&mut solver, puzzle.grid.board())),
        };
        let (status, found) = match found {
            Ok(found) => (found.status(), found),
            Err(limit) => (Status::Limit(limit), Found::Nothing),
        };
        let algorithm = task.algorithm.map_or(engine, Algorithm::name);
        Finding { status, algorithm, stats, answer: self.answer(puzzle, found) }
    }

    fn search_board(&self, solver: &mut Solver, mut board: Cow<Board>) -> Measured<Found<'static>> {
        if let Some(Ok(swapped)) = self.swap.map(|swap| swap.make(&board, self.rules)) {
            board = Cow::Owned(swapped);
        }
        let needs_only_count = self.format == Format::Quiet
            && solver.algorithm.is_none()
            && !solver.limits.bound_each_search();
        let (mut found, stats) = match self.question {
            Question::Groups { min, at: None } if needs_only_count => {
                found_as(solver.count_groups(&board, min), Found::GroupCount)
            }
            Question::Groups { min, at } => {
                found_as(solver.groups(board.into_owned(), min, at), Found::Groups)
            }
            Question::Swaps if needs_only_count => {
                found_as(solver.count_swaps(&board, self.rules), Found::SwapCount)
            }
            Question::Swaps => found_as(solver.swaps(&board, self.rules), Found::Swaps),
            _ => found_as(solver.chain(board.into_owned(), self.rules), |chain| {
                Found::Chain(chain.into())
            }),
        };
        if self.format != Format::Quiet {
            found.iter_mut().for_each(Found::sort);
        }
        (found, stats)
    }

    #[inline(always)]
    fn pen(&self, puzzle: &Puzzle) -> Pen<'_> {
        Pen { notation: &self.notation, spelling: puzzle.spelling }
    }

    #[inline(always)]
    fn answer<'a>(&'a self, puzzle: &'a Puzzle, found: Found<'a>) -> MatchAnswer<'a> {
        MatchAnswer { start: &puzzle.grid, pen: self.pen(puzzle), swap: self.swap, found }
    }
}

fn found_as<'a, T>(
    (result, stats): Measured<T>,
    wrap: impl FnOnce(T) -> Found<'a>,
) -> Measured<Found<'a>> {
    (result.map(wrap), stats)
}

fn place_pairs<'a>(solver: &mut Solver, puzzle: &'a Nazo, wants_all: bool) -> Measured<Found<'a>> {
    let solutions = if wants_all { solver.solve_all(puzzle) } else { solver.solve(puzzle) };
    let stats = solutions.stats;
    (Ok(Found::Placements(Box::new(Placements { puzzle, solutions, wants_all }))), stats)
}

/// What the bit-plane engine made of a chunk, by the puzzles' positions in it.
#[derive(Default)]
struct Resolved {
    is_field: Vec<bool>,
    fields: Vec<Field>,
    totals: Vec<Totals>,
    chains: Vec<Option<Chain>>,
}

impl Solve for Job {
    type Puzzle = Puzzle;
    type Answer<'a> = MatchAnswer<'a>;
    type Worker = Resolved;

    /// The bit-plane engine counts no nodes. So it serves neither text, which shows them, nor a
    /// run that limits each search.
    fn prepare(&self, puzzles: &[Puzzle], resolved: &mut Resolved, limits: &Limits) {
        let is_plain_chain = matches!(self.question, Question::Chain)
            && self.swap.is_none()
            && self.rules == Rules::TSU;
        if !is_plain_chain || self.format == Format::Text || limits.bound_each_search() {
            return;
        }
        let Resolved { is_field, fields, totals, chains } = resolved;
        is_field.clear();
        fields.clear();
        for puzzle in puzzles {
            let field = puzzle.grid.field();
            is_field.push(field.is_some());
            fields.push(field.unwrap_or_default());
        }
        if self.format == Format::Quiet {
            *totals = resolve_fields(fields);
        } else if is_field.contains(&true) {
            *chains = resolve_fields_in_detail(fields).into_iter().map(Some).collect();
        }
    }

    #[inline(always)]
    fn write_prepared(
        &self,
        puzzle: &Puzzle,
        at: usize,
        resolved: &Resolved,
        out: &mut Vec<u8>,
    ) -> bool {
        let is_ready = resolved.is_field.get(at) == Some(&true) && self.pen(puzzle).is_standard();
        if is_ready {
            write_totals(resolved.totals[at], out);
            resolved.fields[at].write_line(out);
        }
        is_ready
    }

    fn solve<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        resolved: &mut Resolved,
        task: &mut Task,
    ) -> Finding<MatchAnswer<'a>> {
        let at = task.prepared.filter(|&at| resolved.is_field.get(at) == Some(&true));
        let Some(chain) = at.and_then(|at| resolved.chains.get_mut(at)?.take()) else {
            return self.search(puzzle, task);
        };
        let answer = self.answer(puzzle, Found::Chain(chain.into()));
        Finding { status: Status::Solved, algorithm: "bit-planes", stats: Stats::default(), answer }
    }

    fn observable(&self, puzzle: &Puzzle) -> Algorithm {
        if puzzle.nazo.is_some() { Algorithm::Dfs } else { Algorithm::Bfs }
    }

    fn comparison_note(&self) -> &'static str {
        match self.question {
            Question::Pairs { .. } => {
                "BFS finds a solution with the fewest moves. DFS keeps far fewer positions waiting."
            }
            _ => "Both searches visit the same cells, and differ only in the order.",
        }
    }
}

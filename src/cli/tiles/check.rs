//! `solver check puzzle8`.

use std::sync::OnceLock;

use clap::ValueEnum;

use super::flags::{Puzzle, RuleFlags};
use super::tables;
use crate::cli::console::Fatal;
use crate::cli::driver::{self, Check, Claims, Rejection};
use crate::cli::options::CheckOptions;
use crate::search::Limits;
use crate::tiles::{self, Mistake, MoveNames, Solver};

const EXAMPLES: &str = "\
Examples:
  solver check puzzle8 boards.txt answers.txt
  solver puzzle8 -q --greedy boards.txt | solver check puzzle8 --require-optimal boards.txt -";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct CheckArgs {
    #[command(flatten)]
    rules: RuleFlags,
    /// Accept only shortest solutions
    #[arg(long)]
    require_optimal: bool,
    #[command(flatten)]
    options: CheckOptions,
    #[arg(skip)]
    solver: OnceLock<Solver>,
}

impl CheckArgs {
    pub(in crate::cli) fn run(self) -> Result<(), Fatal> {
        driver::check(&self.rules, &self, &self.options)
    }
}

impl Check for CheckArgs {
    type Puzzle = Puzzle;
    type Worker = ();

    fn check(
        &self,
        puzzle: &Puzzle,
        _position: usize,
        answer: &str,
        claims: Claims,
        (): &mut (),
        limits: &Limits,
    ) -> Result<(), Rejection> {
        let Puzzle { start, goal } = puzzle;
        let length = tiles::check(start, goal, answer, self.rules.moves);
        claims.confirm_length(|| *length.as_ref().ok()?)?;
        match length {
            Ok(Some(length)) if self.require_optimal => {
                let solver = self.solver.get_or_init(tables::solver);
                solver.check_shortest(start, goal, length, limits)?.map_err(Rejection::wrong)
            }
            Ok(_) => Ok(()),
            Err(mistake) => Err(with_hint(&mistake, puzzle, answer)),
        }
    }
}

/// Names the flag under which the answer would be right, if there is one.
fn with_hint(mistake: &Mistake, Puzzle { start, goal }: &Puzzle, answer: &str) -> Rejection {
    let fits = |names: &&MoveNames| tiles::check(start, goal, answer, **names).is_ok();
    match MoveNames::value_variants().iter().find(fits).and_then(ValueEnum::to_possible_value) {
        Some(names) => Rejection::wrong(format_args!(
            "{mistake}; it would be right with --moves {}",
            names.get_name()
        )),
        None => Rejection::wrong(mistake),
    }
}

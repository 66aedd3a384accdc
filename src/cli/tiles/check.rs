//! `solver check puzzle8`.

use clap::ValueEnum;

use super::Search;
use super::flags::Puzzle;
use crate::cli::console::Fatal;
use crate::cli::driver::{self, Check, Claims, Rejection};
use crate::cli::options::CheckOptions;
use crate::search::Limits;
use crate::tiles::{self, Mistake, MoveNames};

const EXAMPLES: &str = "\
Examples:
  solver check puzzle8 boards.txt answers.txt
  solver puzzle8 -q --greedy boards.txt | solver check puzzle8 --require-optimal boards.txt -";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct CheckArgs {
    /// Accept only shortest solutions
    #[arg(long)]
    require_optimal: bool,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    options: CheckOptions,
}

impl CheckArgs {
    pub(in crate::cli) fn run(mut self) -> Result<(), Fatal> {
        self.search = self.search.validated()?;
        let search = &self.search;
        driver::check(&search.rules, &self, (search, &search.algorithms), &self.options)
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
        let length = tiles::check(start, goal, answer, self.search.rules.moves);
        claims.confirm_length(|| *length.as_ref().ok()?)?;
        match length {
            Ok(Some(length)) if self.require_optimal => {
                let solver = self.search.solver();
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
    let names =
        MoveNames::value_variants().iter().find(fits).and_then(ValueEnum::to_possible_value);
    let hint = names.map(|names| format!("; it would be right with --moves {}", names.get_name()));
    let reason = format!("{mistake}{}", hint.unwrap_or_default());
    match mistake {
        Mistake::NotAMove(_) | Mistake::NotATile(_) => Rejection::Unreadable(reason),
        _ => Rejection::Wrong(reason),
    }
}

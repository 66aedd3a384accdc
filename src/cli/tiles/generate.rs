//! `solver generate puzzle8`.

use serde::Serialize;

use super::flags::GoalFlags;
use crate::cli::console::Fatal;
use crate::cli::driver::{self, Generate, Generated};
use crate::cli::options::GenerateOptions;
use crate::random::Random;
use crate::search::Limits;
use crate::tiles::{Board, DistanceError, Generator, TileSyntax};

const EXAMPLES: &str = "\
Examples:
  solver generate puzzle8 --size 4x4 --count 100 --seed 1
  solver generate puzzle8 --distance 31 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct GenerateArgs {
    #[command(flatten)]
    goal: GoalFlags,
    /// Only boards whose shortest solution has this many moves (up to 12 cells)
    #[arg(long, value_name = "MOVES", visible_alias = "depth")]
    distance: Option<usize>,
    #[command(flatten)]
    options: GenerateOptions,
}

impl GenerateArgs {
    pub(in crate::cli) fn run(self) -> Result<(), Fatal> {
        let goal = self.goal.board()?;
        let generator = match self.distance {
            None => Generator::new(goal),
            Some(distance) => {
                match Generator::at_distance(goal, distance, self.options.limits.limits()) {
                    Err(DistanceError::Stopped(limit)) => return Err(limit.into()),
                    made => made.map_err(Fatal::usage)?,
                }
            }
        };
        driver::generate(&&generator, &self.options)
    }
}

impl<'a> Generate for &'a Generator {
    const PUZZLE: &'static str = TileSyntax::PUZZLE;
    type Puzzle = (&'a Generator, Board);
    type Worker = ();

    fn generate(
        &self,
        randoms: impl ExactSizeIterator<Item = Random>,
        (): &mut (),
        _limits: &Limits,
        emit: impl FnMut(Self::Puzzle),
    ) -> Result<(), Fatal> {
        randoms.map(|mut random| (*self, self.board(&mut random))).for_each(emit);
        Ok(())
    }
}

impl Generated for (&Generator, Board) {
    fn write(&self, out: &mut Vec<u8>) {
        self.1.write_line(out);
    }

    fn json(&self) -> impl Serialize {
        self.0.fields(&self.1)
    }
}

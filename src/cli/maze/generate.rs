//! `solver generate maze`.

use serde::Serialize;

use crate::cli::console::Fatal;
use crate::cli::driver::{self, Generate, Generated};
use crate::cli::options::GenerateOptions;
use crate::maze::{Carving, GeneratedFields, Generator, MazeSyntax};
use crate::random::Random;
use crate::search::Limits;
use crate::size::Size;

const EXAMPLES: &str = "\
Examples:
  solver generate maze --size 30x20 --seed 7
  solver generate maze --method dfs --loops 12
  solver generate maze --count 100 --loops 5% | solver maze -q";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct GenerateArgs {
    /// Columns x rows of cells; the drawing is 2W+1 by 2H+1 characters
    #[arg(long, value_name = "WxH", default_value = "30x20")]
    size: Size,
    /// How the passages are opened
    #[arg(long, visible_alias = "algorithm", value_enum, default_value_t)]
    method: Carving,
    /// Open extra walls, which makes loops: a number of them, or a share such as 10%
    #[arg(long, value_name = "N", value_parser = loops, num_args = 0..=1, default_missing_value = "10%")]
    loops: Option<Loops>,
    #[command(flatten)]
    options: GenerateOptions,
}

#[derive(Clone, Copy)]
enum Loops {
    Count(usize),
    Share(f64),
}

fn loops(text: &str) -> Result<Loops, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number
        .parse()
        .ok()
        .map(|number: f64| number / whole)
        .filter(|share| (0.0..=1.0).contains(share));
    let loops = text.parse().ok().map(Loops::Count).or(share.map(Loops::Share));
    loops.ok_or("expected a number of walls, as in 12, or a share, as in 10% or 0.1")
}

impl GenerateArgs {
    pub(in crate::cli) fn run(self) -> Result<(), Fatal> {
        let generator =
            Generator::new(self.size.width, self.size.height, self.method).map_err(Fatal::usage)?;
        let loops = match self.loops {
            None => 0,
            Some(Loops::Count(count)) => count,
            Some(Loops::Share(share)) => (share * generator.inner_walls() as f64).ceil() as usize,
        };
        if self.options.limits.limits().memory.reserve(generator.bytes()).is_err() {
            return Err(Fatal::usage(format_args!(
                "a maze of {} needs more memory than --max-memory allows",
                self.size
            )));
        }
        driver::generate(&generator.with_loops(loops), &self.options)
    }
}

impl Generate for Generator {
    const PUZZLE: &'static str = MazeSyntax::PUZZLE;
    type Puzzle = Drawing;
    type Worker = ();

    fn generate(
        &self,
        randoms: impl ExactSizeIterator<Item = Random>,
        (): &mut (),
        _: &Limits,
        mut emit: impl FnMut(Drawing),
    ) -> Result<(), Fatal> {
        randoms.for_each(|mut random| emit(Drawing(self.generate(&mut random))));
        Ok(())
    }
}

pub(in crate::cli) struct Drawing(String);

impl Generated for Drawing {
    fn has_rows(&self) -> bool {
        true
    }

    fn write(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.0.as_bytes());
    }

    fn json(&self) -> impl Serialize {
        GeneratedFields::new(&self.0)
    }
}

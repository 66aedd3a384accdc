//! `solver generate match`.

use std::borrow::Cow;

use serde::Serialize;

use super::flags::RuleFlags;
use crate::cli::console::Fatal;
use crate::cli::driver::{self, Generate, Generated};
use crate::cli::options::GenerateOptions;
use crate::matching::{
    Board, COLUMNS, Formatter, GenerateError, GeneratedFields, MatchSyntax, Notation, ROWS, Recipe,
    Rule, Spelling,
};
use crate::random::Random;
use crate::search::Limits;
use crate::size::Size;

const EXAMPLES: &str = "\
Examples:
  solver generate match --count 1000 --seed 1                   Full Puyo fields, one a line
  solver generate match --rule lines --stable --size 9x9        A match-3 board, ready to play
  solver generate match --size 1000x1000 | solver match --groups -q";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct GenerateArgs {
    /// Columns x rows [default: 6x13, or 8x8 under --rule lines]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// How many colors, or their symbols, as in RGB [default: 4, or 6 under --rule lines]
    #[arg(long, value_name = "N|CHARS")]
    colors: Option<String>,
    /// Nothing pops yet, and at least one swap would
    #[arg(long)]
    stable: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten, next_help_heading = None::<&str>)]
    options: GenerateOptions,
}

impl GenerateArgs {
    pub(in crate::cli) fn run(self) -> Result<(), Fatal> {
        let rules = self.rules.rules();
        let (usual_size, usual_colors) = match rules.rule {
            Rule::Groups => (Size::new(COLUMNS, ROWS), "4"),
            Rule::Lines => (Size::new(8, 8), "6"),
        };
        let colors = self.colors.as_deref().unwrap_or(usual_colors);
        let is_count = colors.bytes().all(|byte| byte.is_ascii_digit());
        let notation = Notation::new(rules.rule, if is_count { "" } else { colors }, "")
            .map_err(Fatal::usage)?;
        let colors = if is_count { colors.parse().unwrap_or(0) } else { notation.named_colors() };
        let spelling =
            if colors <= notation.colors().len() { Spelling::Letters } else { Spelling::Numbers };
        let recipe = Recipe {
            size: self.size.unwrap_or(usual_size),
            colors,
            stable: self.stable.then_some(rules),
        };
        recipe.validate().map_err(Fatal::usage)?;
        driver::generate(
            &Generator { recipe, formatter: Formatter { notation: &notation, spelling } },
            &self.options,
        )
    }
}

struct Generator<'a> {
    recipe: Recipe,
    formatter: Formatter<'a>,
}

impl<'a> Generate for Generator<'a> {
    const PUZZLE: &'static str = MatchSyntax::PUZZLE;
    type Puzzle = (Board, Formatter<'a>);
    type Worker = ();

    fn generate(
        &self,
        mut randoms: impl ExactSizeIterator<Item = Random>,
        _worker: &mut (),
        limits: &Limits,
        mut emit: impl FnMut(Self::Puzzle),
    ) -> Result<(), Fatal> {
        let made = randoms.try_for_each(|mut random| {
            self.recipe.generate(&mut random, limits).map(|board| emit((board, self.formatter)))
        });
        made.map_err(|error| match error {
            GenerateError::Stopped(limit) => limit.into(),
            _ => Fatal::Error(error.to_string()),
        })
    }
}

impl Generated for (Board, Formatter<'_>) {
    fn has_rows(&self) -> bool {
        !self.0.is_standard()
    }

    fn write(&self, out: &mut Vec<u8>) {
        self.1.write_board(&self.0, out);
    }

    fn json(&self) -> impl Serialize {
        GeneratedFields::new(Cow::Borrowed(&self.0), self.1)
    }
}

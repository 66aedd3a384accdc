//! `solver maze`.

use super::console::Fatal;

#[derive(clap::Args)]
pub(super) struct SolveArgs {}

impl SolveArgs {
    pub(super) fn run(self) -> Result<(), Fatal> {
        Err(Fatal::usage("this command is not available yet"))
    }
}

#[derive(clap::Args)]
pub(super) struct GenerateArgs {}

impl GenerateArgs {
    pub(super) fn run(self) -> Result<(), Fatal> {
        Err(Fatal::usage("this command is not available yet"))
    }
}

#[derive(clap::Args)]
pub(super) struct CheckArgs {}

impl CheckArgs {
    pub(super) fn run(self) -> Result<(), Fatal> {
        Err(Fatal::usage("this command is not available yet"))
    }
}

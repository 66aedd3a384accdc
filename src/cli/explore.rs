//! `solver explore`.

use super::console::Fatal;

#[derive(clap::Args)]
pub(super) struct ExploreArgs {}

impl ExploreArgs {
    pub(super) fn run(self) -> Result<(), Fatal> {
        Err(Fatal::usage("this command is not available yet"))
    }
}

//! `solver tables`.

use super::console::Fatal;

#[derive(clap::Args)]
pub(super) struct TablesArgs {}

impl TablesArgs {
    pub(super) fn run(self) -> Result<(), Fatal> {
        Err(Fatal::usage("this command is not available yet"))
    }
}

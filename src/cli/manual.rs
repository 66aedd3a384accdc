//! `solver completions` and `solver man`, both made from the definitions of the flags.

use clap::Command;

use super::console::{self, Fatal};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  solver completions bash > ~/.local/share/bash-completion/completions/solver"
)]
pub(super) struct CompletionsArgs {
    /// The shell
    shell: clap_complete::Shell,
}

impl CompletionsArgs {
    pub(super) fn run(self, mut root: Command) -> Result<(), Fatal> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut root, "solver", &mut script);
        console::print(&script);
        Ok(())
    }
}

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  solver man | man -l -\n  solver man generate sudoku > solver-generate-sudoku.1"
)]
pub(super) struct ManArgs {
    /// The command, such as sudoku [default: the overview]
    command: Vec<String>,
}

impl ManArgs {
    pub(super) fn run(self, root: Command) -> Result<(), Fatal> {
        let mut root = root.disable_help_subcommand(true);
        root.build();
        let command = self.command.iter().try_fold(&root, Command::find_subcommand);
        let command = command.ok_or_else(|| {
            Fatal::usage(format_args!("there is no command {:?}", self.command.join(" ")))
        })?;
        let mut page = Vec::new();
        clap_mangen::Man::new(command.clone()).render(&mut page).map_err(Fatal::usage)?;
        console::print(&page);
        Ok(())
    }
}

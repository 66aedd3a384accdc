//! The flags that name an algorithm, in the order that the user gave them.

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::search::Algorithm;

/// Each algorithm with its alias and its help. A puzzle offers the first few.
const FLAGS: [(Algorithm, Option<&str>, &str); 8] = [
    (Algorithm::Bfs, Some("amplitud"), "Breadth-first search: the shared loop with a queue"),
    (Algorithm::Dfs, Some("profundidad"), "Depth-first search: the same loop with a stack"),
    (Algorithm::AStar, None, "A*: best first, by cost so far plus a heuristic"),
    (Algorithm::Greedy, None, "Best first, by the heuristic alone"),
    (Algorithm::Dijkstra, None, "Best first, by cost so far alone"),
    (Algorithm::Bidirectional, None, "Breadth-first from both ends"),
    (Algorithm::IdaStar, None, "Iterative deepening with a heuristic, in little memory"),
    (Algorithm::Iddfs, None, "Iterative deepening without a heuristic, in little memory"),
];

/// The algorithms asked for, of the first `OFFERED` in [`FLAGS`].
pub(super) struct AlgorithmFlags<const OFFERED: usize>(pub(super) Vec<Algorithm>);

impl<const OFFERED: usize> AlgorithmFlags<OFFERED> {
    pub(super) fn offered(&self) -> Vec<Algorithm> {
        FLAGS[..OFFERED].iter().map(|flag| flag.0).collect()
    }
}

impl<const OFFERED: usize> Args for AlgorithmFlags<OFFERED> {
    fn augment_args(command: Command) -> Command {
        command.args(FLAGS[..OFFERED].iter().map(|&(algorithm, alias, help)| {
            let name = algorithm.name();
            Arg::new(name)
                .long(name)
                .visible_aliases(alias)
                .action(ArgAction::SetTrue)
                .overrides_with(name)
                .help(help)
                .help_heading("Search (none: the fastest engine; several: compare them)")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const OFFERED: usize> FromArgMatches for AlgorithmFlags<OFFERED> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given: Vec<Algorithm> = FLAGS[..OFFERED].iter().map(|flag| flag.0).collect();
        given.retain(|algorithm| {
            matches.value_source(algorithm.name()) == Some(ValueSource::CommandLine)
        });
        given.sort_by_key(|algorithm| matches.index_of(algorithm.name()));
        Ok(Self(given))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

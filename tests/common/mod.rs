//! What the test files share: running the binary, and seeded random input.
#![allow(dead_code, reason = "each test file uses a different part")]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

/// What a run of the binary printed.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    /// The JSON Lines on standard output.
    pub(crate) fn records(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    /// One field of every record.
    pub(crate) fn column(&self, field: &str) -> Vec<Value> {
        self.records().iter().map(|record| record[field].clone()).collect()
    }

    /// The only record.
    pub(crate) fn record(&self) -> Value {
        let [record] =
            self.records().try_into().unwrap_or_else(|_| panic!("not one record: {self:?}"));
        record
    }
}

/// The binary with `args`, which are split at spaces outside single quotes. Its cache is the tests' own.
pub(crate) fn command(args: &str) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_solver"));
    for (position, part) in args.split('\'').enumerate() {
        if position % 2 == 1 {
            command.arg(part)
        } else {
            command.args(part.split_whitespace())
        };
    }
    command
        .env("SOLVER_CACHE_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"))
        .env_remove("CLICOLOR_FORCE");
    command
}

/// Runs `command` with `input` on standard input.
pub(crate) fn run_command(command: std::process::Command, input: impl AsRef<[u8]>) -> Run {
    let mut command = assert_cmd::Command::from_std(command);
    let output = command.write_stdin(input.as_ref()).output().expect("the binary runs");
    let text = |bytes| String::from_utf8(bytes).expect("output is UTF-8");
    let (code, stdout, stderr) = (output.status.code(), text(output.stdout), text(output.stderr));
    assert!(!stderr.contains("panicked"), "{stderr}");
    Run { code: code.expect("no signal ends the run"), stdout, stderr }
}

/// Runs the binary with `args` (see [`command`]) and `input` on standard input.
pub(crate) fn solver(args: &str, input: impl AsRef<[u8]>) -> Run {
    run_command(command(args), input)
}

/// A property test of this many cases, the same ones on every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// One of `samples`, with a few characters inserted, replaced or cut out.
pub(crate) fn mutated(samples: &'static [&'static str]) -> impl Strategy<Value = String> {
    const STRAYS: &[&str] = &[
        "",
        "",
        "\n",
        "\n\n",
        "\r\n",
        " ",
        "\t",
        ",",
        ";",
        "/",
        "|",
        "#",
        "-",
        "+",
        ".",
        "\"",
        "[",
        "]",
        "{",
        "}",
        ":",
        "0",
        "7",
        "99999999999999999999",
        "S",
        "x",
        "é",
        "█",
        "\u{1b}",
    ];
    let edit = (any::<prop::sample::Index>(), 0..3usize, prop::sample::select(STRAYS));
    (prop::sample::select(samples), prop::collection::vec(edit, 0..5)).prop_map(
        |(sample, edits)| {
            let mut text: Vec<char> = sample.chars().collect();
            for (place, cut, stray) in edits {
                let start = place.index(text.len() + 1);
                text.splice(start..(start + cut).min(text.len()), stray.chars());
            }
            text.into_iter().collect()
        },
    )
}

/// Runs the binary in a new folder that holds `files`, each a name and its text.
pub(crate) fn solver_among(files: &[(&str, &str)], args: &str, input: impl AsRef<[u8]>) -> Run {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let mut command = command(args);
    command.current_dir(&folder);
    run_command(command, input)
}

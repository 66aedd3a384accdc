//! A folder in which the scripts of `docs/scripting.md` run as they stand there.
#![allow(dead_code, reason = "each test file uses a different part")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{run_command, solver};

/// The fenced example that holds `phrase`.
pub(crate) fn example(phrase: &str) -> &'static str {
    let mut fenced = include_str!("../../docs/scripting.md").split("```").skip(1).step_by(2);
    fenced.find(|block| block.contains(phrase)).expect(phrase).split_once('\n').unwrap().1
}

/// A `PATH` with the binary and the system's daemons on it.
pub(crate) fn search_path() -> String {
    let binaries = Path::new(env!("CARGO_BIN_EXE_solver")).parent().unwrap();
    format!("{}:{}:/usr/sbin", binaries.display(), std::env::var("PATH").unwrap())
}

pub(crate) struct Desk(TempDir);

impl Desk {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// The text of a file, which is empty if there is none yet.
    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// A command that takes its settings from this folder, and none from the user's environment.
    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.0)
            .env_clear()
            .env("PATH", search_path())
            .env("HOME", self.0.path())
            .env("SOLVER_CACHE_DIR", self.0.path())
            .env("SLURM_CONF", self.path("slurm.conf"));
        command
    }

    /// The output of a script, which must succeed.
    pub(crate) fn run(&self, interpreter: &str, script: &str) -> String {
        let mut command = self.command(interpreter);
        command.args(["-c", script]);
        let run = run_command(command, "");
        assert_eq!(run.code, 0, "{script}\n{}", run.stderr);
        run.stdout
    }

    /// Checks that `answers.txt` answers each of `puzzles.txt`, in order, and holds nothing else.
    pub(crate) fn assert_answers_are_whole(&self) {
        self.run("sh", "solver check puzzle8 puzzles.txt answers.txt >&2");
        let [puzzles, answers] = ["puzzles.txt", "answers.txt"].map(|name| self.read(name));
        assert_eq!(answers.lines().count(), puzzles.lines().count());
    }

    /// Writes `puzzles.csv`, whose rows do not divide evenly among four shares.
    pub(crate) fn write_table(&self) {
        let puzzles = solver("generate puzzle8 --count 103 --seed 1", "").stdout;
        let rows = puzzles.lines().enumerate().map(|(id, puzzle)| format!("{id},{puzzle}\r\n"));
        self.write("puzzles.csv", &format!("id,puzzle\r\n{}", rows.collect::<String>()));
    }

    /// Merges the shares of `puzzles.csv`, and compares them with the records of one process.
    pub(crate) fn assert_json_shares_make_the_whole(&self) {
        let answers = |records: String| {
            let records = records.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
            let fields = ["index", "line", "label", "length"];
            Vec::from_iter(records.map(|record| fields.map(|field| record[field].clone())))
        };
        self.run("sh", example("sort -m"));
        let whole = self.run("sh", "solver puzzle8 --json puzzles.csv");
        assert_eq!(answers(self.read("answers.jsonl")), answers(whole));
    }
}

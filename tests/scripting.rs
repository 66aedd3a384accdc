//! The scripts in `docs/scripting.md`, run as they stand there. They need jq, GNU parallel and
//! pandas, so only `make test-scripts` runs them.
#![cfg(unix)]

mod common;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::{run_command, solver};
use tempfile::TempDir;

/// The fenced example that holds `phrase`.
fn example(phrase: &str) -> &'static str {
    let mut fenced = include_str!("../docs/scripting.md").split("```").skip(1).step_by(2);
    fenced.find(|block| block.contains(phrase)).expect(phrase).split_once('\n').unwrap().1
}

/// A folder with the files that the examples name.
struct Desk {
    folder: TempDir,
    answers: String,
}

impl Desk {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let puzzles = solver("generate sudoku --count 300 --seed 1", "").stdout;
        let rows = puzzles.lines().enumerate().map(|(id, puzzle)| format!("{id},{puzzle}\n"));
        let write = |name, text: &str| fs::write(folder.path().join(name), text).unwrap();
        write("puzzles.txt", &puzzles);
        write("puzzles.csv", &format!("id,puzzle\n{}", rows.collect::<String>()));
        write("results.jsonl", &solver("sudoku --json", &puzzles).stdout);
        Self { folder, answers: solver("sudoku -q", puzzles).stdout }
    }

    fn run(&self, interpreter: &str, script: &str) -> String {
        let binaries = Path::new(env!("CARGO_BIN_EXE_solver")).parent().unwrap();
        let mut command = Command::new(interpreter);
        command
            .args(["-c", script])
            .current_dir(&self.folder)
            .env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()))
            .env("SOLVER_CACHE_DIR", self.folder.path());
        let run = run_command(command, "");
        assert_eq!(run.code, 0, "{script}\n{}", run.stderr);
        run.stdout
    }
}

#[test]
#[ignore = "needs jq"]
fn jq_reads_results_and_picks_puzzles() {
    let output = Desk::new().run("sh", example("jq -s"));
    let (average, solutions) = output.split_once('\n').unwrap();
    assert!((21.5..22.5).contains(&average.parse::<f64>().unwrap()), "{average}");
    assert!(!solutions.is_empty() && solutions.lines().all(|line| line.len() == 81));
}

#[test]
#[ignore = "needs Python"]
fn python_holds_a_dialogue() {
    assert_eq!(Desk::new().run("python3", example("subprocess")), "['down', 'right']\n");
}

#[test]
#[ignore = "needs pandas"]
fn pandas_keeps_every_digit() {
    let desk = Desk::new();
    let script = format!("{}print(*results.solution, sep='\\n')", example("pandas"));
    assert_eq!(desk.run("python3", &script), desk.answers);
}

#[test]
#[ignore = "needs GNU parallel"]
fn parallel_gives_the_answers_of_one_process() {
    let desk = Desk::new();
    let local = example("--pipepart").lines().filter(|line| !line.contains("--sshloginfile"));
    let answers = local.map(|line| desk.run("sh", &format!("{line} && cat answers.txt")));
    assert_eq!(answers.collect::<Vec<_>>(), [desk.answers.as_str(); 2]);
}

#[test]
#[ignore = "needs GNU split"]
fn the_tasks_of_a_job_array_give_the_answers_of_one_process() {
    let desk = Desk::new();
    let task = example("#SBATCH");
    let script = format!("for SLURM_ARRAY_TASK_ID in $(seq 100); do\n{task}done; cat answers-*");
    assert_eq!(desk.run("sh", &script), desk.answers);
}

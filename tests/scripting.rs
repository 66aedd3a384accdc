//! The scripts in `docs/scripting.md`, run as they stand there. They need jq, GNU parallel and
//! pandas, so only `make test-scripts` runs them.
#![cfg(unix)]

mod common;
mod desk;

use common::solver;
use desk::{Desk, example};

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
    let puzzles = solver("generate sudoku --count 300 --seed 1", "").stdout;
    desk.write("results.jsonl", &solver("sudoku --json", &puzzles).stdout);
    let script = format!("{}print(*results.solution, sep='\\n')", example("pandas"));
    assert_eq!(desk.run("python3", &script), solver("sudoku -q", puzzles).stdout);
}

#[test]
#[ignore = "needs GNU parallel"]
fn parallel_gives_the_answers_of_one_process() {
    let desk = Desk::new();
    desk.write_table();
    desk.run("sh", example("--threads 1 >"));
    desk.assert_json_shares_make_the_whole();
}

#[test]
#[ignore = "needs GNU sed"]
fn a_run_resumes_wherever_its_output_ends() {
    let desk = Desk::new();
    let puzzles = solver("generate puzzle8 --count 5 --seed 1", "").stdout;
    desk.write("puzzles.txt", &puzzles);
    let whole = solver("puzzle8 -q", puzzles).stdout;
    let resume = || {
        desk.run("sh", example("touch answers.txt"));
        desk.assert_answers_are_whole();
    };
    resume();
    let two = String::from_iter(whole.split_inclusive('\n').take(2));
    for output in ["", &two, &format!("{two}limit\n"), &whole[..two.len() + 5], &whole] {
        desk.write("answers.txt", output);
        resume();
    }
}

#[test]
#[ignore = "needs GNU stat"]
fn a_group_can_write_to_the_shared_cache() {
    let script = format!("{}stat -c %a tables tables/*.table | uniq", example("umask 002"));
    assert!(Desk::new().run("sh", &script).ends_with("775\n664\n"));
}

//! The tile commands as users run them, and the cache of tables.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::{Run, solver};
use serde_json::json;

const BOARD: &str = "1 2 3 4 0 6 7 5 8\n";

fn with_cache(folder: &Path, args: &str) -> Run {
    let mut command = common::command(args);
    command.env("SOLVER_CACHE_DIR", folder);
    common::run_command(command, "")
}

fn cached_files(folder: &Path) -> Vec<PathBuf> {
    with_cache(folder, "tables list -q").stdout.lines().map(PathBuf::from).collect()
}

/// Needs the smallest table that is worth caching.
const NEEDS_A_TABLE: &str =
    "puzzle8 -q --astar --heuristic pdb --board '1 2 3/4 5 6/7 8 9/10 11 12/13 14 15/0 16 17'";

#[test]
fn a_table_is_announced_once_and_rebuilt_whenever_it_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let first = with_cache(folder, NEEDS_A_TABLE);
    assert_eq!(
        (first.stdout.as_str(), first.stderr.matches(folder.to_str().unwrap()).count()),
        ("2 RR\n", 1)
    );
    assert_eq!(with_cache(folder, NEEDS_A_TABLE).stderr, "");

    let files = cached_files(folder);
    let sound: Vec<_> = files.iter().map(|file| fs::read(file).unwrap()).collect();
    let mut flipped = sound[0].clone();
    flipped[1000] ^= 1;
    for (file, damaged) in files.iter().zip([&flipped[..], &sound[1][..999], &sound[0]]) {
        fs::write(file, damaged).unwrap();
    }
    assert_eq!(with_cache(folder, NEEDS_A_TABLE).stdout, "2 RR\n");
    assert!(files.len() >= 3 && files.iter().map(|file| fs::read(file).unwrap()).eq(sound));

    fs::write(folder.join("notes.txt"), "mine").unwrap();
    assert_eq!(with_cache(folder, "tables clear").code, 0);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn two_processes_build_at_once_and_both_corners_share_the_tables() {
    let folder = tempfile::tempdir().unwrap();
    let build =
        |goal| with_cache(folder.path(), &format!("tables build --size 3x4 --goal {goal}")).code;
    std::thread::scope(|scope| {
        let other = scope.spawn(|| build("blank-last"));
        assert_eq!((build("blank-last"), other.join().unwrap()), (0, 0));
    });
    let files = cached_files(folder.path());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), files.len());
    let turned = with_cache(folder.path(), "tables build -q --size 4x3 --goal blank-first");
    assert_eq!((turned.stderr.as_str(), turned.stdout.lines().count()), ("", files.len()));
}

#[test]
#[cfg(unix)]
fn ctrl_c_in_a_build_leaves_only_finished_tables() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    let folder = tempfile::tempdir().unwrap();
    let mut build = common::command("tables build --size 3x4 --size 4x4 --threads 1");
    build.env("SOLVER_CACHE_DIR", folder.path()).stderr(std::process::Stdio::piped());
    let mut child = build.spawn().unwrap();
    // The note comes with the first table, long before those of the 4x4 are done.
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notes.next().unwrap().unwrap().contains("tables are cached"));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));

    let files = cached_files(folder.path());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), files.len());
    let contents = || Vec::from_iter(files.iter().map(|file| fs::read(file).unwrap()));
    let left = contents();
    assert_eq!(with_cache(folder.path(), "tables build --size 3x4").code, 0);
    assert!(!left.is_empty() && left == contents(), "a table had to be rebuilt");
}

#[test]
fn a_cache_that_cannot_be_written_costs_a_solve_nothing_but_fails_a_build() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let run = with_cache(file.path(), NEEDS_A_TABLE);
    assert_eq!((run.code, run.stdout.as_str(), run.stderr.lines().count()), (0, "2 RR\n", 1));
    assert_eq!(with_cache(file.path(), "tables build --size 3x4").code, 2);
}

#[test]
fn a_build_says_which_limit_held_it_back() {
    let folder = tempfile::tempdir().unwrap();
    for (limit, code, words) in [
        ("--max-memory 8MiB", 0, "do not fit"),
        ("--max-memory 1KiB", 3, "memory limit"),
        ("--timeout 1ms", 3, "time limit"),
    ] {
        let run = with_cache(folder.path(), &format!("tables build --size 4x4 {limit}"));
        assert!(run.code == code && run.stderr.contains(words), "{limit} {run:?}");
    }
}

#[test]
fn a_written_goal_gives_its_size_and_a_misspelt_one_gets_the_names() {
    assert_eq!(solver("explore puzzle8 --goal 12/30 -q", "").stdout, "1 2 2 2 2 2 1\n");
    assert_eq!(solver("generate puzzle8 --goal 312/450 --distance 0", "").stdout, "3 1 2/4 5 0\n");
    assert!(solver("puzzle8 --goal spiral", BOARD).stderr.contains("snail"));
}

#[test]
fn what_is_generated_is_solved_and_checked_in_every_form() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("boards");
    for size in ["2x2", "3x3", "4x1", "1x4", "5x1", "1x1", "2x3", "4x2", "2x5", "6x3"] {
        for (format, names) in
            [("-q", "blank"), ("-q", "number"), ("--json", "tile"), ("--json", "number")]
        {
            let boards = solver(
                &format!("generate puzzle8 --size {size} --goal snail -n 3 --seed 1 {format}"),
                "",
            );
            fs::write(&path, boards.stdout).unwrap();
            let rules = format!("puzzle8 --goal snail --moves {names} '{}'", path.display());
            let answers = solver(&format!("{rules} {format}"), "");
            let verdicts = solver(&format!("check {rules} - -q"), &answers.stdout);
            assert_eq!(verdicts.stdout, "correct\n".repeat(3), "{size} {format} {answers:?}");
        }
    }
}

#[test]
fn a_seed_always_gives_the_same_boards() {
    assert_eq!(
        solver("generate puzzle8 --size 3x2 -n 2 --seed 7", "").stdout,
        "4 1 3/2 0 5\n5 4 2/1 3 0\n"
    );
    let furthest = solver("generate puzzle8 --distance 31 -n 20 --seed 1", "");
    assert!(solver("puzzle8 --json", furthest.stdout).column("length").iter().all(|it| it == 31));
    assert!(solver("generate puzzle8 --distance 32", "").stderr.contains("more than 31 moves"));
}

#[test]
fn check_names_the_first_mistake() {
    let board = tempfile::NamedTempFile::new().unwrap();
    fs::write(&board, BOARD).unwrap();
    for (flags, answer, reason) in [
        ("", "DD", "move 2 (down) leaves the board"),
        ("", "D", "the moves do not reach the goal: tile 8 is not in its place"),
        ("", "unsolvable", "the board can be solved"),
        ("", "sideways", "\"sideways\" is not a move"),
        (
            "--moves tile",
            "DR",
            "the moves do not reach the goal: tile 1 is not in its place; it would be right with --moves blank",
        ),
        ("--moves number", "5 1", "move 2 slides tile 1, which is not beside the blank"),
        ("--require-optimal", "UDDR", "it has 4 moves, but 2 are enough"),
    ] {
        let run =
            solver(&format!("check puzzle8 --json {flags} '{}' -", board.path().display()), answer);
        assert_eq!((run.code, &run.record()["reason"]), (1, &json!(reason)));
    }
}

#[test]
fn a_list_of_heuristics_is_compared_and_flags_that_clash_are_refused() {
    let run = solver("puzzle8 --json --bfs --astar --heuristic misplaced,pdb", BOARD);
    assert_eq!(run.column("heuristic"), [json!(null), json!("misplaced"), json!("pdb")]);
    assert_eq!(solver("puzzle8 --json --heuristic pdb", BOARD).record()["algorithm"], "astar");
    for flags in ["--bfs --heuristic pdb", "--greedy --optimal"] {
        assert_eq!(solver(&format!("puzzle8 {flags}"), BOARD).code, 2);
    }
}

#[test]
fn explore_reports_only_layers_that_it_has_finished() {
    let near = solver("explore puzzle8 --size 4x4 --max-depth 7 --json", "").record();
    assert_eq!(
        (&near["depths"], &near["complete"]),
        (&json!([1, 2, 4, 10, 24, 54, 107, 212]), &json!(false))
    );
    for size in ["3x3", "4x4"] {
        let stopped = solver(&format!("explore puzzle8 --size {size} --max-nodes 5 -q"), "");
        assert_eq!((stopped.code, stopped.stdout.as_str()), (3, "1 2 4\n"));
    }
    let refused = solver("explore puzzle8 --size 4x4", "");
    assert!(refused.code == 3 && refused.stderr.contains("--max-depth"));
    assert_eq!(solver("explore puzzle8 --size 5x2 --json", "").record()["states"], 1_814_400);
}

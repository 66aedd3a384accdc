//! Pipes, disks, containers and hostile files. None may cause a panic, a hang or a wrong answer.
#![cfg(target_os = "linux")]

mod common;
mod dialogue;

use std::fs::File;
use std::process::Command;

use common::{Run, command, run_command, solver};
use dialogue::{Dialogue, EASY_BOARD, HARD_BOARD};
use serde_json::json;

/// Runs a shell script in which `$0` is the binary.
fn shell(script: &str, input: &str) -> Run {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", script, env!("CARGO_BIN_EXE_solver")])
        .env("SOLVER_CACHE_DIR", "/dev/null/none");
    run_command(shell, input)
}

#[test]
fn a_script_that_writes_one_line_gets_its_answer() {
    let mut dialogue = Dialogue::start(command("puzzle8 -q"));
    for (line, answer) in [
        (EASY_BOARD, "2 DR\n"),
        ("123456708\r\n", "1 R\n"),
        ("1 2\n0 3\n\n", "1 R\n"),
        ("1 2/1 0\n", "invalid\n"),
    ] {
        dialogue.say(line);
        assert_eq!(dialogue.hear(), answer);
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut dialogue = Dialogue::start(command("generate match --count 1000000000000"));
    assert!(!dialogue.hear().is_empty());
    let (status, errors) = dialogue.end();
    assert_eq!((status.code(), errors.as_str()), (Some(0), ""));
}

#[test]
fn a_full_disk_is_an_error() {
    let output = command("puzzle8 puzzles/eight.txt")
        .stdout(File::create("/dev/full").unwrap())
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"));
    let traced = solver("puzzle8 --bfs --trace /dev/full puzzles/eight.txt", "");
    assert!(traced.code == 2 && traced.stderr.contains("cannot write /dev/full"), "{traced:?}");
}

#[test]
fn an_address_space_limit_stops_the_search_and_not_the_process() {
    let run = shell(
        "ulimit -v 300000; exec \"$0\" puzzle8 --bfs --json",
        &format!("{HARD_BOARD}{EASY_BOARD}"),
    );
    assert_eq!((run.code, run.column("status")), (3, vec![json!("limit"), json!("solved")]));
}

/// Runs the binary in a mock container: a private namespace, in which the root control group, above
/// any that holds the process, has these `files`.
fn contained(files: &[(&str, u64)], args: &str, input: &str) -> Run {
    let write = |(name, mebibytes): &(&str, u64)| format!("echo {} > {name} && ", mebibytes << 20);
    let writes: String = files.iter().map(write).collect();
    let inside = format!(
        "mount -t tmpfs none /sys/fs/cgroup && cd /sys/fs/cgroup && {writes}exec \"$0\" {args}"
    );
    let run = shell(&format!("unshare -rm sh -c '{inside}' \"$0\""), input);
    assert!(!run.stdout.is_empty(), "{run:?}");
    run
}

#[test]
#[ignore = "needs user namespaces"]
fn a_containers_memory_limit_stops_the_search() {
    let boards = format!("{HARD_BOARD}{EASY_BOARD}");
    for files in [
        &[("memory.max", 64)][..],
        &[("memory.max", 4096), ("memory.high", 64)],
        &[("memory.max", 4096), ("memory.current", 4096 - 64)],
    ] {
        let records =
            contained(files, "puzzle8 --bfs --json --max-nodes 9000000", &boards).records();
        assert_eq!((&records[0]["limit"], &records[1]["length"]), (&json!("memory"), &json!(2)));
        assert!(records[0]["stats"]["memory_bytes"].as_u64().unwrap() <= 32 << 20);
    }
}

#[test]
#[ignore = "needs user namespaces"]
fn a_maze_too_large_for_its_container_costs_none_of_the_others() {
    let mazes = format!("{}\n", "0".repeat(4000)).repeat(5000) + "\nS.E\n";
    let run = contained(&[("memory.max", 12)], "maze -q", &mazes);
    assert!(run.stdout == "invalid\n2 RR\n" && run.stderr.contains("not enough memory"), "{run:?}");
}

#[test]
fn a_board_too_large_for_the_address_space_is_refused() {
    let board = format!("{}\n", "RGBY".repeat(1024)).repeat(4096);
    let run = shell("ulimit -v 90000; exec \"$0\" match -q", &board);
    assert!(run.code == 2 && run.stderr.contains("not enough memory"), "{run:?}");
}

#[test]
fn a_parser_that_has_no_room_gives_invalid() {
    let row = format!("[{}0]", "0,".repeat(1999));
    let maze = format!("{{\"maze\":[{}]}}", vec![row; 2000].join(","));
    for text in [maze, "\"".repeat(30_000_000), "S/".repeat(4_000_000)] {
        for kibibytes in [50_000, 150_000] {
            let script = format!(
                "ulimit -v {kibibytes}; exec \"$0\" maze -q --threads 1 2> /dev/null | uniq"
            );
            let run = shell(&script, &format!("{text}\n\nS.E\n"));
            assert!(run.stdout.ends_with("\n2 RR\n"), "{kibibytes} {}: {}", &text[..9], run.stdout);
        }
    }
}

#[test]
fn a_search_that_fits_only_alone_is_tried_again_alone() {
    let boards = "8 6 7 2 5 4 3 0 1\n".repeat(6);
    assert_eq!(
        solver("puzzle8 --bfs --json --threads 4 --max-memory 9MiB", boards).column("length"),
        vec![json!(31); 6]
    );
}

#[test]
fn a_batch_gives_the_same_lines_at_any_thread_count() {
    let boards = solver("generate match --count 20000 --seed 1", "").stdout;
    let alone = solver("match -q --threads 1", &boards).stdout;
    assert_eq!(alone.lines().count(), 20000);
    assert_eq!(alone, solver("match -q --threads 5", &boards).stdout);
    let reversed =
        |text: &str| text.lines().rev().map(|line| format!("{line}\n")).collect::<String>();
    assert_eq!(alone, reversed(&solver("match -q --threads 3", reversed(&boards)).stdout));
}

#[test]
fn hostile_files_are_refused_in_bounded_memory() {
    for puzzle in ["puzzle8", "sudoku", "maze", "match"] {
        let zeros = solver(&format!("{puzzle} /dev/zero"), "");
        assert!(zeros.code == 2 && zeros.stderr.contains("not text"), "{zeros:?}");
        for nesting in [
            "[".repeat(200_000),
            "{\"a\":".repeat(50_000),
            "[".repeat(99_000) + &"]".repeat(99_000),
        ] {
            assert_eq!(solver(&format!("{puzzle} -q"), nesting).code, 2, "{puzzle}");
        }
    }
    let long_line = "ulimit -v 200000; { head -c 300000000 /dev/zero | tr '\\0' 1; echo; cat; } | \"$0\" puzzle8 -q";
    assert_eq!(shell(long_line, EASY_BOARD).stdout, "invalid\n2 DR\n");
}

#[test]
fn a_bad_file_costs_none_of_the_others() {
    let run = solver("puzzle8 -q nowhere.txt puzzles puzzles/eight.txt /dev/null -", EASY_BOARD);
    assert_eq!((run.code, run.stdout.lines().count()), (2, 2));
    assert!(
        ["nowhere.txt", "puzzles cannot be read", "/dev/null holds no puzzle"]
            .iter()
            .all(|part| run.stderr.contains(part)),
        "{run:?}"
    );
}

#[test]
fn users_text_cannot_command_the_terminal() {
    let run = solver("puzzle8", format!("Title \u{1b}[2J\n{EASY_BOARD}1 2 3 4 \u{1b} 6 7 5 8\n"));
    assert!(run.stdout.contains("Title") && run.code == 2);
    assert!(!(run.stdout + &run.stderr).contains('\u{1b}'));
}

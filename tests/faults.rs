//! Pipes, disks, signals and hostile files. None may cause a panic, a hang or a wrong answer.
#![cfg(target_os = "linux")]

mod common;

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use common::{Run, command, run_command, solver};
use serde_json::{Value, json};

/// BFS would need far more memory for it than any machine has.
const HARD_BOARD: &str = "14 4 3 7 0 12 11 1 2 13 8 9 15 10 6 5\n";
const EASY_BOARD: &str = "1 2 3 4 0 6 7 5 8\n";

/// A run that is fed and read line by line.
struct Dialogue {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Dialogue {
    fn start(args: &str) -> Self {
        let mut child = command(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    fn say(&mut self, text: &str) {
        self.child.stdin.as_ref().unwrap().write_all(text.as_bytes()).unwrap();
    }

    fn hear(&mut self) -> String {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        line
    }

    fn interrupt(&self) {
        rustix::process::kill_process(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::INT,
        )
        .unwrap();
    }

    /// Waits for the end with the input still open, and returns the exit code and the errors.
    fn end(mut self) -> (Option<i32>, String) {
        let (_input, mut errors) = (self.child.stdin.take(), String::new());
        drop(self.output);
        self.child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        (self.child.wait().unwrap().code(), errors)
    }
}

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
    let mut dialogue = Dialogue::start("puzzle8 -q");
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
    let mut dialogue = Dialogue::start("generate match --count 1000000000000");
    assert!(!dialogue.hear().is_empty());
    assert_eq!(dialogue.end(), (Some(0), String::new()));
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
fn ctrl_c_in_a_search_reports_its_statistics() {
    let mut dialogue = Dialogue::start("puzzle8 --iddfs --json --threads 1");
    // These arrive together, and the first answer shows that the second board is next.
    dialogue.say(&format!("{EASY_BOARD}{HARD_BOARD}"));
    dialogue.hear();
    wait_until_busy(&dialogue.child);
    dialogue.interrupt();
    let record: Value = serde_json::from_str(&dialogue.hear()).unwrap();
    assert_eq!((&record["status"], &record["limit"]), (&json!("limit"), &json!("interrupt")));
    assert!(record["stats"]["expanded"].as_u64() > Some(0));
    assert_eq!(dialogue.end().0, Some(130));
}

/// Waits until a process has used a few ticks of processor time.
fn wait_until_busy(child: &Child) {
    let ticks = || {
        std::fs::read_to_string(format!("/proc/{}/stat", child.id()))
            .ok()?
            .split(' ')
            .nth(13)?
            .parse::<u64>()
            .ok()
    };
    while ticks().expect("the process is running") < 5 {
        std::thread::yield_now();
    }
}

#[test]
fn ctrl_c_ends_a_wait_for_input_with_the_totals() {
    let mut dialogue = Dialogue::start("puzzle8 -q");
    dialogue.say(&EASY_BOARD.repeat(2));
    assert_eq!(dialogue.hear() + &dialogue.hear(), "2 DR\n2 DR\n");
    dialogue.interrupt();
    let (code, errors) = dialogue.end();
    assert!(code == Some(130) && errors.contains("2 solved"), "{code:?} {errors}");
}

#[test]
fn an_address_space_limit_stops_the_search_and_not_the_process() {
    let run = shell(
        "ulimit -v 300000; exec \"$0\" puzzle8 --bfs --json",
        &format!("{HARD_BOARD}{EASY_BOARD}"),
    );
    assert_eq!((run.code, run.column("status")), (3, vec![json!("limit"), json!("solved")]));
}

/// Runs the binary in a mock container: a private namespace, whose cgroup files state a memory
/// limit. Gives nothing where the system allows no such namespace.
fn contained(mebibytes: u64, args: &str, input: &str) -> Option<Run> {
    let inside = |command: &str| {
        format!(
            "unshare -rm sh -c 'mount -t tmpfs none /sys/fs/cgroup && cd /sys/fs/cgroup && echo {} > memory.max \
             && echo 0 > memory.current && echo anon 0 > memory.stat && exec {command}' \"$0\"",
            mebibytes << 20
        )
    };
    if shell(&inside("true"), "").code != 0 {
        let _ = writeln!(std::io::stderr(), "skipped: there are no user namespaces here");
        return None;
    }
    Some(shell(&inside(&format!("\"$0\" {args}")), input))
}

#[test]
fn a_containers_memory_limit_stops_the_search() {
    let boards = format!("{HARD_BOARD}{EASY_BOARD}");
    let Some(run) = contained(64, "puzzle8 --bfs --json --max-nodes 9000000", &boards) else {
        return;
    };
    let records = run.records();
    assert_eq!((&records[0]["limit"], &records[1]["length"]), (&json!("memory"), &json!(2)));
    assert!(records[0]["stats"]["memory_bytes"].as_u64() <= Some(32 << 20));
}

#[test]
fn a_maze_too_large_for_its_container_costs_none_of_the_others() {
    let mazes = format!("{}\n", "0".repeat(4000)).repeat(5000) + "\nS.E\n";
    let Some(run) = contained(12, "maze -q", &mazes) else { return };
    assert!(run.stdout == "invalid\n2 RR\n" && run.stderr.contains("not enough memory"), "{run:?}");
}

#[test]
fn a_board_too_large_for_the_address_space_is_refused() {
    let board = format!("{}\n", "RGBY".repeat(1024)).repeat(4096);
    let run = shell("ulimit -v 90000; exec \"$0\" match -q", &board);
    assert!(run.code == 2 && run.stderr.contains("not enough memory"), "{run:?}");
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

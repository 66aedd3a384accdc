//! Runs that are signalled, logged, or share a machine: they lose nothing, and leave nothing behind.
#![cfg(target_os = "linux")]

mod common;
mod dialogue;

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};

use common::{command, run_command, solver};
use dialogue::{Dialogue, EASY_BOARD, HARD_BOARD, Process, wait_until};
use rustix::process::Signal;
use serde_json::{Value, json};
use tempfile::tempdir;

const SIGNALS: [Signal; 3] = [Signal::INT, Signal::TERM, Signal::HUP];

fn command_in(folder: &Path, args: &str) -> Command {
    let mut command = command(args);
    command.current_dir(folder).env("SOLVER_CACHE_DIR", folder);
    command
}

/// A shell script in which `$0` is the binary.
fn shell_in(folder: &Path, script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_solver")]);
    shell.current_dir(folder).env("SOLVER_CACHE_DIR", folder);
    shell
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

fn records(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

#[test]
fn a_file_that_the_shell_has_opened_is_added_to_and_never_replaced() {
    let folder = tempdir().unwrap();
    for redirections in [
        "--trace /dev/stderr >> log 2>&1",
        "--trace /dev/stdout >> log",
        "--trace log >> log",
        "--trace /dev/fd/3 3>> log >&3",
        "--trace /dev/fd/7 7>> log | cat >> log",
    ] {
        fs::write(folder.path().join("log"), "earlier\n").unwrap();
        let script = format!("\"$0\" puzzle8 --bfs -q {redirections}");
        assert_eq!(run_command(shell_in(folder.path(), &script), EASY_BOARD).code, 0);
        let log = fs::read_to_string(folder.path().join("log")).unwrap();
        assert!(log.starts_with("earlier\n{\"event\":\"begin\""), "{redirections}: {log}");
        assert!(log.ends_with("}\n2 DR\n"), "{redirections}: {log}");
    }
    let script = "{ echo earlier; \"$0\" puzzle8 --bfs -q --picture a.svg; } > a.svg";
    run_command(shell_in(folder.path(), script), EASY_BOARD);
    let both = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(["earlier\n", "2 DR\n", "</svg>"].iter().all(|part| both.contains(part)), "{both}");
}

#[test]
fn each_signal_reports_the_search_keeps_the_trace_and_then_ends_the_process() {
    for signal in SIGNALS {
        let folder = tempdir().unwrap();
        let mut run =
            Dialogue::start(command_in(folder.path(), "puzzle8 --iddfs --json --trace t"));
        run.say(HARD_BOARD);
        run.process.wait_until_busy();
        run.process.signal(signal);
        let record = &records(&run.hear_the_rest())[0];
        assert_eq!((&record["status"], &record["limit"]), (&json!("limit"), &json!("interrupt")));
        assert!(record["stats"]["expanded"].as_u64().unwrap() > 0);
        assert_eq!(run.end().0.signal(), Some(signal.as_raw()));
        assert_eq!(names(folder.path()), ["t"]);
        let trace = fs::read_to_string(folder.path().join("t")).unwrap();
        assert_eq!(records(trace.lines().last().unwrap())[0]["event"], "end");
    }
}

#[test]
fn each_signal_ends_a_wait_for_input_with_the_totals() {
    for signal in SIGNALS {
        let mut run = Dialogue::start(command("puzzle8 -q"));
        run.say(&EASY_BOARD.repeat(2));
        assert_eq!(run.hear() + &run.hear(), "2 DR\n2 DR\n");
        run.process.signal(signal);
        let (status, errors) = run.end();
        assert!(
            status.signal() == Some(signal.as_raw()) && errors.contains("2 solved"),
            "{errors}"
        );
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let folder = tempdir().unwrap();
    let mut run =
        Dialogue::start(shell_in(folder.path(), "trap '' HUP INT; exec \"$0\" puzzle8 -q"));
    for signal in [Signal::HUP, Signal::INT, Signal::TERM] {
        run.say(EASY_BOARD);
        assert_eq!(run.hear(), "2 DR\n");
        run.process.signal(signal);
    }
    assert_eq!(run.end().0.signal(), Some(Signal::TERM.as_raw()));
}

#[test]
fn a_signal_ends_a_run_whose_reader_has_stalled() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("in"), EASY_BOARD.repeat(2000)).unwrap();
    let mut run = Dialogue::start(command_in(folder.path(), "puzzle8 --bfs in --trace t"));
    run.hear();
    let io = format!("/proc/{}/io", run.process.0.id());
    let mut before = String::new();
    wait_until(|| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        std::mem::replace(&mut before, fs::read_to_string(&io).unwrap()) == before
    });
    run.process.signal(Signal::TERM);
    assert_eq!(run.process.wait().signal(), Some(Signal::TERM.as_raw()));
    assert_eq!(names(folder.path()), ["in", "t"]);
}

#[test]
fn a_signal_stops_the_drawing_of_a_gif_and_leaves_no_file() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("in"), solver("generate maze --size 340x340 --seed 1", "").stdout)
        .unwrap();
    let mut run =
        Dialogue::start(command_in(folder.path(), "maze --bfs --dfs -q in --picture a.gif"));
    run.hear();
    run.hear();
    wait_until(|| names(folder.path()).len() > 1);
    run.process.signal(Signal::TERM);
    assert_eq!(run.end().0.signal(), Some(Signal::TERM.as_raw()));
    assert_eq!(names(folder.path()), ["in"]);
}

#[test]
fn a_signal_stops_a_generator_between_two_puzzles() {
    for kind in ["puzzle8", "sudoku", "match"] {
        let mut run = Dialogue::start(command(&format!("generate {kind} --json -n 1000000000000")));
        let first = run.hear();
        run.process.signal(Signal::TERM);
        let made = records(&(first + &run.hear_the_rest()));
        assert!((1..).zip(&made).all(|(index, record)| record["index"] == index));
        assert_eq!(run.end().0.signal(), Some(Signal::TERM.as_raw()));
    }
    let mut run = Dialogue::start(command("generate maze --size 8000x8000"));
    run.process.wait_until_busy();
    run.process.signal(Signal::HUP);
    assert_eq!(run.hear_the_rest(), "");
    assert_eq!(run.end().0.signal(), Some(Signal::HUP.as_raw()));
}

#[test]
fn a_signal_in_a_build_leaves_only_finished_tables() {
    let folder = tempdir().unwrap();
    let run = Dialogue::start(command_in(folder.path(), "tables build --size 5x5"));
    wait_until(|| !names(folder.path()).is_empty());
    run.process.signal(Signal::TERM);
    assert_eq!(run.end().0.signal(), Some(Signal::TERM.as_raw()));
    assert!(names(folder.path()).iter().all(|name| name.ends_with(".table")));
}

#[test]
fn finished_answers_come_out_before_a_slow_puzzle_and_nothing_after_it() {
    const EASY: usize = 50;
    let folder = tempdir().unwrap();
    let easy = EASY_BOARD.repeat(EASY);
    fs::write(folder.path().join("in"), format!("{easy}{HARD_BOARD}{easy}{HARD_BOARD}{easy}"))
        .unwrap();
    for threads in [1, 2, 5] {
        let args = format!("puzzle8 --iddfs --json in --threads {threads}");
        let mut run = Dialogue::start(command_in(folder.path(), &args));
        for index in 1..=EASY {
            assert_eq!(records(&run.hear())[0]["index"], index);
        }
        run.process.signal(Signal::TERM);
        let [last] = records(&run.hear_the_rest()).try_into().unwrap();
        assert_eq!((&last["index"], &last["limit"]), (&json!(EASY + 1), &json!("interrupt")));
        assert!(run.end().1.contains("50 solved, 1 stopped"));
    }
}

#[test]
fn the_first_algorithms_answer_does_not_wait_for_the_second() {
    let mut run =
        Dialogue::start(command("puzzle8 --idastar --iddfs --heuristic linear-conflict -q"));
    run.say("5 1 7 3 9 2 11 4 13 6 15 8 0 10 14 12\n");
    assert!(run.hear().starts_with("15 "));
}

#[test]
fn finished_verdicts_come_out_before_a_slow_check() {
    let folder = tempdir().unwrap();
    let hard = solver("generate puzzle8 --size 7x7 --seed 1", "").stdout;
    let boards = EASY_BOARD.repeat(50) + &hard + EASY_BOARD;
    fs::write(folder.path().join("answers"), solver("puzzle8 -q", &boards).stdout).unwrap();
    fs::write(folder.path().join("in"), boards).unwrap();
    let mut run =
        Dialogue::start(command_in(folder.path(), "check puzzle8 -q --require-optimal in answers"));
    (0..50).for_each(|_| assert_eq!(run.hear(), "correct\n"));
    run.process.signal(Signal::INT);
    assert_eq!(run.hear_the_rest(), "limit\n");
}

#[test]
fn the_viewer_ends_when_its_terminal_is_gone() {
    use rustix::pty::{OpenptFlags, openpt, ptsname, unlockpt};

    let mut master =
        File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap());
    unlockpt(&master).unwrap();
    let name = ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
    let flags = rustix::fs::OFlags::RDWR | rustix::fs::OFlags::NOCTTY | rustix::fs::OFlags::CLOEXEC;
    let terminal = || rustix::fs::open(&name, flags, rustix::fs::Mode::empty()).unwrap();
    let mut viewer = command("maze --watch --board S..E");
    viewer.stdin(terminal()).stdout(terminal()).stderr(terminal());
    let mut viewer = Process(viewer.spawn().unwrap());
    // The viewer hides the cursor after each frame.
    let mut shown = Vec::new();
    while !shown.ends_with(b"\x1b[?25l") {
        let mut byte = [0];
        std::io::Read::read_exact(&mut master, &mut byte).unwrap();
        shown.extend(byte);
    }
    drop(master);
    assert_eq!(viewer.wait().code(), Some(2));
}

#[test]
fn a_batch_of_long_searches_keeps_to_its_threads() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("in"), "..B...\n.RG.B.\nRGGYYO\n\n".repeat(4)).unwrap();
    let args = "match in --pairs 'RY RY YG BB BG RG YB' --goal chain=4 --all -q --threads 2 --timeout 200ms";
    let mut process = Process(
        command_in(folder.path(), args)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let tasks = format!("/proc/{}/task", process.0.id());
    let mut counts = Vec::new();
    wait_until(|| {
        counts.push(fs::read_dir(&tasks).unwrap().count());
        process.0.try_wait().unwrap().is_some()
    });
    assert_eq!(process.wait().code(), Some(3));
    // Two work, one waits for signals and one flushes. A thread that is ending is still listed.
    counts.sort();
    assert!(counts[counts.len() * 9 / 10] <= 4, "{counts:?}");
}

#[test]
fn cached_tables_follow_the_umask() {
    for (umask, mode) in [("002", 0o664), ("077", 0o600)] {
        let folder = tempdir().unwrap();
        let script = format!("umask {umask}; exec \"$0\" tables build --size 3x4 -q");
        let tables = run_command(shell_in(folder.path(), &script), "").stdout;
        assert!(!tables.is_empty());
        for table in tables.lines() {
            assert_eq!(fs::metadata(table).unwrap().permissions().mode() & 0o777, mode);
        }
    }
}

#[test]
fn a_task_loads_the_tables_that_another_is_building() {
    let (built, shared) = (tempdir().unwrap(), tempdir().unwrap());
    run_command(command_in(built.path(), "tables build --size 3x4"), "");
    let tables = names(built.path());
    // This test plays the other task.
    let lock = |table| File::create(shared.path().join(format!("{table}.lock"))).unwrap();
    let locks = Vec::from_iter(tables.iter().map(lock));
    locks.iter().for_each(|lock| lock.lock().unwrap());
    let run = Dialogue::start(command_in(shared.path(), "tables build --size 3x4"));
    let descriptors = format!("/proc/{}/fd", run.process.0.id());
    let is_lock = |entry: fs::DirEntry| {
        fs::read_link(entry.path())
            .is_ok_and(|path| path.extension().is_some_and(|it| it == "lock"))
    };
    wait_until(|| fs::read_dir(&descriptors).unwrap().flatten().any(is_lock));
    for table in &tables {
        fs::copy(built.path().join(table), shared.path().join(table)).unwrap();
    }
    drop(locks);
    // It would have said where it stored a table.
    let (status, errors) = run.end();
    assert_eq!((status.code(), errors.as_str()), (Some(0), ""));
}

#[test]
fn a_large_answer_is_never_whole_in_memory() {
    let board = solver("generate match --size 2000x2000 --seed 1", "").stdout;
    for format in ["--json", ""] {
        let args = format!("match {format} --groups --min 1 --max-memory 80MiB");
        let mut run = Dialogue::start(command(&args));
        run.say(&format!("{board}\n\n"));
        let mut bytes = 0;
        while bytes < 40 << 20 {
            let line = run.hear();
            assert!(!line.is_empty() && !line.starts_with("Status"), "{line}");
            bytes += line.len();
        }
        let status = fs::read_to_string(format!("/proc/{}/status", run.process.0.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        // A run takes about 85 MiB, by how it was built. Holding this much output would add 40.
        assert!(peak.trim_end_matches("kB").trim().parse::<u64>().unwrap() < 105 << 10, "{peak}");
    }
}

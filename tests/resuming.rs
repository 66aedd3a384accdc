//! What a stopped run says about its input, and that `--skip` goes on from exactly there.
#![cfg(target_os = "linux")]

mod common;
mod dialogue;

use std::fs;

use common::{command, solver};
use dialogue::{Dialogue, EASY_BOARD, HARD_BOARD};
use rustix::process::Signal;
use tempfile::NamedTempFile;

/// Flags, and how many of the first 30 records they answer and have then finished.
const PARTS: [(&str, usize, usize); 4] =
    [("", 30, 30), ("--skip 7", 23, 30), ("--shard 1/3", 10, 10), ("--shard 1/3 --skip 4", 6, 10)];

fn file(text: &str) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    file
}

/// Signals a run after so many `lines`, and returns the rest of its output and its last message.
fn stop_after(mut run: Dialogue, lines: usize) -> (String, String) {
    (0..lines).for_each(|_| assert_ne!(run.hear(), ""));
    run.process.signal(Signal::TERM);
    let rest = run.hear_the_rest();
    (rest, run.end().1.lines().last().unwrap_or_default().to_owned())
}

fn message(finished: usize) -> String {
    format!(
        "stopped: {finished} records finished, and input was left; resume with --skip {finished}"
    )
}

#[test]
fn a_stopped_batch_counts_the_records_before_the_interrupted_one() {
    let easy = EASY_BOARD.repeat(30);
    for after in ["", &easy] {
        let boards = file(&format!("{easy}{HARD_BOARD}{after}"));
        for (part, answered, finished) in PARTS {
            for (algorithms, lines) in [("--iddfs", 1), ("--iddfs --bfs", 2)] {
                let args = format!("puzzle8 -q {algorithms} {part} '{}'", boards.path().display());
                let (rest, said) = stop_after(Dialogue::start(command(&args)), answered * lines);
                assert!(rest.lines().all(|line| line == "limit"), "{args}: {rest}");
                assert_eq!(said, message(finished), "{args}");
            }
        }
    }
}

#[test]
fn a_stopped_check_counts_the_verdicts_before_the_interrupted_one() {
    let hard = solver("generate puzzle8 --size 7x7 --seed 1", "").stdout;
    let boards = EASY_BOARD.repeat(30) + &hard + EASY_BOARD;
    let files = [file(&boards), file(&solver("puzzle8 -q", &boards).stdout)];
    let [boards, answers] = files.each_ref().map(|file| file.path().display());
    for (part, answered, finished) in PARTS {
        let args = format!("check puzzle8 -q --require-optimal {part} '{boards}' '{answers}'");
        assert_eq!(stop_after(Dialogue::start(command(&args)), answered).1, message(finished));
    }
}

#[test]
fn a_pipe_that_is_still_open_is_input_left() {
    for (part, answered, finished) in PARTS {
        let mut run = Dialogue::start(command(&format!("puzzle8 -q {part}")));
        run.say(&EASY_BOARD.repeat(30));
        assert_eq!(stop_after(run, answered), (String::new(), message(finished)));
    }
}

#[test]
fn answers_that_the_signal_cut_off_are_not_judged() {
    let boards = file(&EASY_BOARD.repeat(100));
    let args = format!("check puzzle8 -q --threads 1 '{}' -", boards.path().display());
    let mut run = Dialogue::start(command(&args));
    run.say("2 DR\n");
    assert_eq!(run.hear(), "correct\n");
    run.process.wait_until_asleep();
    // The same signal ends the rest of a pipeline.
    run.process.signal(Signal::TERM);
    drop(run.process.0.stdin.take());
    assert_eq!(run.hear_the_rest(), "");
    assert!(run.end().1.ends_with("resume with --skip 1\n"));
}

#[test]
fn a_run_that_finished_its_input_says_nothing_of_resuming() {
    let boards = file(EASY_BOARD);
    let args = format!("check puzzle8 -q --threads 1 '{}' -", boards.path().display());
    // It has judged the last puzzle, and waits to see whether there is an answer too many.
    let mut run = Dialogue::start(command(&args));
    run.say("2 DR\n");
    assert_eq!(run.hear(), "correct\n");
    run.process.wait_until_asleep();
    assert_eq!(stop_after(run, 0), Default::default());

    let run = solver("puzzle8 -q --iddfs --max-nodes 100", format!("{HARD_BOARD}{EASY_BOARD}"));
    assert!(run.code == 3 && !run.stderr.contains("resume"), "{run:?}");
}

#[test]
fn a_signal_while_the_last_answer_is_written_leaves_no_input() {
    // The answer is far longer than a pipe holds.
    let maze = file(&solver("generate maze --size 300x300 --seed 1", "").stdout);
    let run = Dialogue::start(command(&format!("maze '{}'", maze.path().display())));
    assert_eq!(stop_after(run, 1).1, "");
}

#[test]
fn a_pipe_that_the_signal_closed_is_input_left() {
    let mut run = Dialogue::start(command("puzzle8 -q"));
    run.say(&EASY_BOARD.repeat(2));
    assert_eq!(run.hear() + &run.hear(), "2 DR\n2 DR\n");
    run.process.signal(Signal::TERM);
    drop(run.process.0.stdin.take());
    assert_eq!(run.end().1.lines().last().unwrap(), message(2));
}

#[test]
fn a_share_gets_the_messages_that_fit_it() {
    let (mazes, trace) = ("S.E\n\nS..E\n", file(""));
    let traced = solver(&format!("maze -q --skip 1 --trace '{}'", trace.path().display()), mazes);
    assert!(traced.stderr.starts_with("Using --astar"), "{traced:?}");
    assert!(solver("maze --watch --skip 2", mazes).stderr.contains("--skip leaves none"));
    let none = solver("check maze - --shard 3/3", mazes);
    assert!(none.code == 0 && none.stdout.starts_with("Answers: 0 in"), "{none:?}");
    assert!(!none.stdout.contains('('), "{none:?}");
}

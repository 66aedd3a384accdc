//! A class's answers to one puzzle.

mod common;

use common::{solver, solver_among};
use serde_json::{Value, json};

const BOARD: [(&str, &str); 1] = [("p.txt", "1 2 3 4 0 6 7 5 8\n")];

#[test]
fn one_puzzle_takes_any_number_of_answers() {
    let answer = |student: usize| if student % 97 == 5 { "RD\n" } else { "DR\n" };
    let verdict = |student: usize| if student % 97 == 5 { "wrong\n" } else { "correct\n" };
    let answers = String::from_iter((0..20_000).map(answer)) + "\n\n";
    let run = solver_among(&BOARD, "check puzzle8 p.txt - -q --threads 4", answers);
    assert_eq!((run.stdout, run.code), ((0..20_000).map(verdict).collect(), 1));
}

#[test]
fn a_verdict_names_its_student() {
    let answers = "student,moves\ns1,DR\ns2,\ns3,no idea\n";
    let run = solver_among(&BOARD, "check puzzle8 p.txt - --json", answers);
    assert_eq!(run.column("answer_label"), ["s1", "s2", "s3"]);
    assert_eq!(run.column("correct"), [true, false, false]);
    let run = solver_among(&BOARD, "check puzzle8 p.txt -", answers);
    assert!(run.stdout.contains("(1 correct, 1 wrong, 1 unreadable)"), "{run:?}");
}

#[test]
fn an_unreadable_answer_is_told_from_a_wrong_one() {
    for (command, puzzle, wrong) in [
        ("puzzle8", BOARD[0].1, "RD"),
        ("maze", "S.\n.E\n", "R"),
        ("sudoku", "324.413.241..324\n", "1234341221434321"),
        ("graph --from S --to G", "S -> A\nA -> G\n", "S,G"),
    ] {
        let (files, answers) = ([("p.txt", puzzle)], format!("{wrong}\nwho knows?\n"));
        let run = solver_among(&files, &format!("check {command} p.txt - --json"), &answers);
        assert_eq!(run.column("readable"), [Value::Null, json!(false)], "{command}");
        let run = solver_among(&files, &format!("check {command} p.txt - -q"), &answers);
        assert_eq!((&*run.stdout, run.code), ("wrong\nwrong\n", 1), "{command}");
    }
}

#[test]
fn a_claimed_count_must_be_that_of_the_named_algorithm() {
    for (command, puzzle) in [
        ("puzzle8", BOARD[0].1),
        ("maze", "S...\n.#..\n...E\n"),
        ("sudoku --plain", "12..............\n"),
        ("graph --from S --to G", "S -> A\nS -> B\nA -> G\n"),
    ] {
        let answers = solver(&format!("{command} --bfs --dfs --json"), puzzle).stdout;
        let verdicts = |flags| {
            let args = format!("check {command} p.txt - -q {flags}");
            solver_among(&[("p.txt", puzzle)], &args, &answers).stdout
        };
        assert_eq!(verdicts("--bfs"), "correct\nwrong\n", "{command}");
        assert_eq!(verdicts("--dfs"), "wrong\ncorrect\n", "{command}");
        assert_eq!(verdicts(""), "correct\ncorrect\n", "{command}");
    }
    let answers = "moves,expanded\nDR,12\nDR,11\nDR,\n";
    let run = solver_among(&BOARD, "check puzzle8 p.txt - -q --bfs", answers);
    assert_eq!(run.stdout, "correct\nwrong\ncorrect\n");
}

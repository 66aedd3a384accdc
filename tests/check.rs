//! How `check` pairs answers with puzzles, which is the same for every puzzle.

mod common;

use common::solver;

const PUZZLE: &str = "324.413.241..324";
const SOLUTION: &str = "3241413224131324";

/// The quiet verdicts on `count` copies of one Sudoku, and the exit code.
fn verdicts(count: usize, answers: &str) -> (String, i32) {
    let puzzles = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&puzzles, format!("{PUZZLE}\n").repeat(count)).unwrap();
    let run =
        solver(&format!("check sudoku -q --threads 4 '{}' -", puzzles.path().display()), answers);
    (run.stdout.replace('\n', " "), run.code)
}

#[test]
fn threads_keep_answers_with_their_puzzles() {
    let is_wrong = |index: usize| index % 97 == 5;
    let answer = |index| if is_wrong(index) { PUZZLE } else { SOLUTION };
    let verdict = |index| if is_wrong(index) { "wrong " } else { "correct " };
    let answers = Vec::from_iter((0..30_000).map(answer)).join("\n");
    assert_eq!(verdicts(30_000, &answers), ((0..30_000).map(verdict).collect(), 1));
}

#[test]
fn one_line_may_hold_many_answers() {
    let list = format!("[{}]", vec![format!(r#"{{"solution": "{SOLUTION}"}}"#); 50].join(", "));
    assert_eq!(verdicts(50, &list), ("correct ".repeat(50), 0));
}

#[test]
fn a_json_list_of_grids_is_one_answer_for_each() {
    assert_eq!(verdicts(2, &format!("{:?}", [SOLUTION; 2])), ("correct correct ".into(), 0));
}

#[test]
fn a_malformed_answer_shifts_nothing() {
    for spoilt in ["", "[1,2", "no idea", "limit", "{\"solution\": null}"] {
        let answers = format!("{SOLUTION}\n{spoilt}\n{SOLUTION}\n");
        assert_eq!(verdicts(3, &answers), ("correct wrong correct ".into(), 1), "{spoilt}");
    }
}

#[test]
fn a_status_among_grids_is_an_answer_and_no_title() {
    let grid = "3241\n4132\n2413\n1324\n";
    assert_eq!(
        verdicts(3, &format!("{grid}\nunsolvable\n\n{grid}")),
        ("correct wrong correct ".into(), 1)
    );
}

#[test]
fn an_answer_too_many_is_an_error() {
    assert_eq!(verdicts(2, &format!("{SOLUTION}\n").repeat(3)), ("correct correct ".into(), 2));
}

#[test]
fn moves_may_have_other_names_and_a_stated_length_must_be_right() {
    let puzzles = tempfile::NamedTempFile::new().unwrap();
    for (command, puzzle) in [("puzzle8", "1 2 3 4 0 6 7 5 8"), ("maze", "S#\n.E")] {
        std::fs::write(&puzzles, puzzle).unwrap();
        for (answer, verdict) in [
            ("['South', 'East']", "correct\n"),
            ("abajo, derecha", "correct\n"),
            ("D -> R", "correct\n"),
            ("down → right", "correct\n"),
            ("↓→", "correct\n"),
            ("path_to_goal: ['Down', 'Right']\ncost_of_path: 2\nnodes_expanded: 9\n", "correct\n"),
            ("path_to_goal: ['Down', 'Right']\ncost_of_path: 3\n", "wrong\n"),
            ("99 DR", "wrong\n"),
            (r#"{"moves": ["down", "right"], "length": 1}"#, "wrong\n"),
        ] {
            let run =
                solver(&format!("check {command} -q '{}' -", puzzles.path().display()), answer);
            assert!(run.stdout == verdict && run.code < 2, "{answer}: {run:?}");
        }
    }
}

#[test]
fn no_solution_is_an_answer_and_not_a_title() {
    let answers = "No solution\n\n3241\n4132\n2413\n1324\n";
    assert_eq!(verdicts(2, answers), ("wrong correct ".into(), 1));
}

//! Puzzles that have been through a spreadsheet or a data frame, for every command.

mod common;

use common::solver;

const SUDOKU: &str =
    "002097008000400020030002900060000001700105003400000050007200060010004000600950200";

fn statuses(command: &str, input: &str) -> String {
    let statuses = solver(&format!("{command} --json"), input).column("status");
    Vec::from_iter(statuses.iter().filter_map(|status| status.as_str())).join(" ")
}

#[test]
fn a_lost_value_keeps_its_place() {
    for lost in ["5.3007E+80", "2,5.3007E+80", "nan", "2,NaN", "#N/A", "ERROR", "\"\""] {
        for header in ["", "quizzes\n"] {
            let input = format!("{header}{SUDOKU}\n{lost}\n{SUDOKU}\n");
            assert_eq!(statuses("sudoku", &input), "solved invalid solved", "{input}");
        }
    }
    let rounded = solver("sudoku -q", "id,puzzle\n1,5.3007E+80\n");
    assert!(rounded.stderr.contains("rounded like a number"), "{rounded:?}");
}

#[test]
fn titles_comments_and_headers_are_no_puzzles() {
    for above in [
        "# rating, n/a",
        "# 7,NA",
        "Difficulty,N/A",
        "Error",
        "#### 1 ####",
        "[NYT, Monday, Jan 5, 2024]",
        "w = 10\nh = 10\nn = 42",
        "Seed 12345\nSize 3 x 3\nID 1234567",
        "puzzle",
    ] {
        for (command, board) in [("sudoku", SUDOKU), ("puzzle8", "1 2 3\n4 0 6\n7 5 8")] {
            let input = format!("{above}\n{board}\n\n{above}\n{board}\n");
            assert_eq!(statuses(command, &input), "solved solved", "{input}");
        }
    }
    assert_eq!(statuses("sudoku", &format!("puzzle,error\n{SUDOKU},no\n")), "solved");
    assert_eq!(statuses("sudoku", &format!("{SUDOKU} {}", "011".repeat(27))), "solved");
    assert!(solver("sudoku", "id,puzzle,solution\n").stderr.contains("holds no puzzle"));
    assert_eq!(statuses("maze", "grid\n[[0, 0],\n [1, 0]]\n"), "solved");
}

#[test]
fn a_first_row_that_may_be_column_numbers_is_not_guessed_at() {
    for command in ["match", "maze --costs --from 1,0"] {
        let run = solver(command, "0,1,2,3\n1,1,2,2\n2,1,1,2\n");
        assert!(run.code == 2 && run.stderr.contains("numbers of the columns"), "{run:?}");
        assert_eq!(solver(command, "0 1 2 3\n1 1 2 2\n2 1 1 2\n").code, 0);
    }
}

#[test]
fn a_board_that_cannot_be_read_is_no_title() {
    let named_rows = (1..=9).map(|row| format!("r{row}: 5 3 . . 7 . . . .\n")).collect::<String>();
    for (command, good, bad) in [
        ("sudoku", SUDOKU, &*named_rows),
        ("puzzle8", "123406758", "[np.int64(1), np.int64(2), np.int64(3), np.int64(0)]"),
        ("maze", "S.\n.E", "abcde\nfghij\nklmno"),
        ("match", "RR\nGG", r#"[["red","red"],["red","red"]]"#),
    ] {
        let input = format!("{good}\n\n{bad}\n\n{good}\n");
        assert_eq!(statuses(command, &input), "solved invalid solved", "{input}");
    }
}

#[test]
fn a_data_frame_gives_the_answer_of_the_clean_board() {
    let tiles = "1 2 3\n4 0 6\n7 5 8";
    let cell = |digit| if digit == '0' { "NaN ".into() } else { format!("{digit}.0 ") };
    let row = |row: usize| SUDOKU[9 * row..][..9].chars().map(cell).collect::<String>() + "\n";
    let rows: String = (0..9).map(row).collect();
    for (command, clean, saved) in [
        ("puzzle8", tiles, ",0,1,2\n0,1,2,3\n1,4,0,6\n2,7,5,8\n"),
        ("puzzle8", tiles, "0,1,2\n1,2,3\n4,0,6\n7,5,8\n"),
        ("puzzle8", tiles, "1.0 2.0 3.0\n4.0 NaN 6.0\n7.0 5.0 8.0\n"),
        ("puzzle8", tiles, "1,2,3\r\r\n4,0,6\r\r\n7,5,8\r\r\n"),
        ("puzzle8", tiles, "tensor([[1, 2, 3],\n  [4, 0, 6],\n  [7, 5, 8]], dtype=torch.int8)"),
        ("puzzle8", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15", "123456789abcde0f"),
        ("sudoku", SUDOKU, &rows),
        ("maze", "0010\n1000", ",0,1,2,3\n0,0,0,1,0\n1,1,0,0,0\n"),
        ("maze", "0010\n1000", "0,1,2,3\n0,0,1,0\n1,0,0,0\n"),
        ("maze", "####\n#SE#\n####", "0,1,2,3\n#,#,#,#\n#,S,E,#\n#,#,#,#\n"),
        ("maze", "195\n111", "0,1,2\n1,9,5\n1,1,1\n"),
        ("maze", "001\n100", "0. 0. 1.\n1. 0. 0.\n"),
        ("maze", "001\n100", "0|0|1\n1|0|0\n"),
        ("maze", "#S#\n#E#", r#"{"maze":[["\u2588","S","\u2588"],["\u2588","E","\u2588"]]}"#),
        ("maze", "0000\n0000", r#"{"maze":[[0,0,0,0],[0,0,0,0]],"end":[3.0,1.0],"source":"web"}"#),
        ("puzzle8", "123456789abcde0f", "7,123456789ABCDE0F,easy"),
        (
            "sudoku",
            SUDOKU,
            &format!("0,1,2,3,4,5,6,7,8\n{}", rows.replace(' ', ",").replace(",\n", "\n")),
        ),
        ("sudoku", "0123001010020201", "0,1,2,3\n0,0,1,0\n1,0,0,2\n0,2,0,1\n"),
        ("match", "RRG\nRRB", "0,1,2\nR,R,G\nR,R,B\n"),
        ("match --rule lines", "456\n113\n453", ",0,1,2\n0,4,5,6\n1,1,1,3\n2,4,5,3\n"),
        ("match --rule lines", "1231\n2123", "1.0 2.0 3.0 1.0\n2.0 1.0 2.0 3.0"),
        ("match", "RR\nRR", "RR\r\r\nRR\r\r\n"),
    ] {
        let [clean, run] = [clean, saved].map(|input| solver(&format!("{command} -q"), input));
        assert_eq!((run.code, &run.stdout), (0, &clean.stdout), "{saved}\n{}", run.stderr);
    }
}

#[test]
fn a_record_s_own_ends_are_used_under_their_usual_names() {
    for header in ["maze,start,goal", "maze,from,destination"] {
        let table = format!("{header}\n000/110/000,\"[1,0]\",\"(2, 0)\"\n");
        assert_eq!(solver("maze -q", table).stdout, "1 R\n");
    }
    for header in ["start,target", "Start State,Goal State"] {
        assert_eq!(
            solver("puzzle8 -q", format!("{header}\n123406758,123456708\n")).stdout,
            "1 D\n"
        );
    }
    for (row, answer) in [
        ("123456078,2", "2 RR\n"),
        ("123456078,2024-01-31", "2 RR\n"),
        ("102345678,blank-first", "1 L\n"),
        ("102345678,12345678", "invalid\n"),
    ] {
        assert_eq!(solver("puzzle8 -q", format!("start,target\n{row}\n")).stdout, answer);
    }
    for end in [r#"{"x":1,"y":0}"#, r#""1 0""#, "[[1,0],[0,1]]"] {
        assert_eq!(
            statuses("maze", &format!(r#"{{"maze":["000","000"],"target":{end}}}"#)),
            "invalid"
        );
    }
}

#[test]
fn the_answer_is_checked_and_not_the_model_solution_beside_it() {
    let run = solver("check puzzle8 -q", "board,solution,answer\n123406758,DR,RD\n");
    assert_eq!(run.stdout, "wrong\n");
}

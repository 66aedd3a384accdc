//! `--summary` and `--csv`, against the JSON records that they are made from.

mod common;

use common::solver;
use serde_json::Value;
use solver::report::{Page, TextStyle};

const BOARDS: &str = "1 2 3 4 0 6 7 5 8\n4 1 3 7 2 6 5 8 0\n1 2 3 4 5 6 7 0 8\n4 1 3 2 0 6 7 5 8\n";

#[test]
fn a_summary_has_the_mean_median_and_maximum_of_the_records() {
    let records = solver("puzzle8 --bfs --astar --json", BOARDS).records();
    let summaries = solver("puzzle8 --bfs --astar --json --summary --threads 3", BOARDS).records();
    assert_eq!(summaries.len(), 2);
    for summary in summaries {
        let own = || records.iter().filter(|record| record["algorithm"] == summary["algorithm"]);
        assert_eq!([&summary["count"], &summary["solved"]], [4, 4]);
        for (name, pointer) in [("length", "/length"), ("expanded", "/stats/expanded")] {
            let mut all: Vec<_> = own().filter_map(|it| it.pointer(pointer)?.as_f64()).collect();
            all.sort_by(f64::total_cmp);
            assert_eq!(summary[name]["mean"], all.iter().sum::<f64>() / 4.0);
            assert_eq!(summary[name]["median"], (all[1] + all[2]) / 2.0);
            assert_eq!(summary[name]["max"], all[3]);
        }
    }
}

#[test]
fn the_branching_factor_is_that_of_a_uniform_tree() {
    let factor = |graph| {
        let summary = solver("graph --from 1 --to 4 --bfs --summary --json", graph).record();
        summary["branching_factor"]["mean"].as_f64().unwrap()
    };
    assert!((factor("1 -> 2\n1 -> 3\n2 -> 4\n2 -> 5\n3 -> 6\n3 -> 7\n") - 2.0).abs() < 1e-9);
    assert!((factor("1 -> 2\n2 -> 3\n3 -> 4\n") - 1.0).abs() < 1e-9);
}

#[test]
fn an_unsolved_puzzle_counts_but_has_no_length() {
    let run = solver("puzzle8 --bfs --max-nodes 5 --summary --json", format!("{BOARDS}1 1 1 1\n"));
    let summary = run.record();
    assert_eq!([&summary["count"], &summary["solved"]], [4, 1]);
    assert_eq!((summary["length"]["max"].as_f64(), run.code), (Some(1.0), 2));
}

#[test]
fn a_comparison_of_a_batch_ends_with_the_summary_and_advises_once() {
    let text = solver("sudoku --bfs --dfs", "12..............\n34..............\n").stdout;
    let count = |words| text.matches(words).count();
    assert_eq!([count("Comparison"), count("Summary"), count("--plain")], [2, 1, 1]);
    assert!(text.rfind("Comparison") < text.find("Summary"));
}

#[test]
fn a_csv_row_has_every_plain_field_of_its_record() {
    for (command, input) in [
        ("puzzle8 --astar", "1 1 1 1\n1 2 3 4 0 6 7 5 8\n2 1 3 4 5 6 7 8 0\n"),
        ("sudoku --rate --max-nodes 1000", "324.413.241..324\n"),
        ("maze", "S.\n.E\n"),
        ("match", "RR\nRR\n"),
        ("graph --from S --to G", "S -> G 0.5\n"),
    ] {
        let csv = solver(&format!("{command} --csv"), input).stdout;
        let records = solver(&format!("{command} --json"), input).records();
        assert_eq!(csv.lines().count(), records.len() + 1);
        let header: Vec<_> = csv.lines().next().unwrap().split(',').collect();
        for (row, record) in csv.lines().skip(1).zip(&records) {
            let fields = [record, &record["stats"]].into_iter().filter_map(Value::as_object);
            for (name, value) in
                fields.flatten().filter(|(_, it)| !it.is_array() && !it.is_object())
            {
                let Some(column) = header.iter().position(|it| it == name) else {
                    assert!(value.is_null(), "{command} has no column {name}");
                    continue;
                };
                if !["seconds", "peak_rss_bytes"].contains(&&**name) && !row.contains('"') {
                    let cell = value.to_string().replace('"', "").replace("null", "");
                    assert_eq!(row.split(',').nth(column), Some(&*cell), "{command}: {name}");
                }
            }
        }
    }
}

#[test]
fn a_name_that_a_spreadsheet_would_run_stays_text() {
    let row = solver("graph --from =1+1 --to '@a,b' --directed --csv", "=1+1,\"@a,b\"\n").stdout;
    assert!(row.contains(",'=1+1,\"'@a,b\","), "{row}");
}

#[test]
fn text_fits_the_terminal() {
    let mut out = Vec::new();
    let mut page = Page::new(&mut out, TextStyle { terminal: Some(40), ..TextStyle::default() });
    page.field("Status", "unsolvable: the board and the goal differ in parity");
    page.sequence("Moves", std::iter::repeat_n("right", 30));
    let text = String::from_utf8(out).unwrap();
    assert!(text.lines().all(|line| line.len() <= 40), "{text}");
    assert_eq!((text.matches("right").count(), text.matches("parity").count()), (30, 1));
}

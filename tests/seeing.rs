//! `--picture`, `--trace` and `--watch`, through the binary.

mod common;

use std::fs;
use std::path::Path;

use common::{Run, command, run_command, solver};
use serde_json::Value;

const TILES: &str = "2 3 8 1 6 4 7 5 0\n";
/// Each puzzle's command, with an input that takes some search.
const PUZZLES: [(&str, &str); 4] = [
    ("puzzle8", "1 2 3 0 5 6 4 7 8\n"),
    ("sudoku", "1..4...........3\n"),
    ("maze", "S..#\n.#..\n...E\n"),
    ("match", "G...\nRG..\nRG..\nRRG.\n"),
];

fn run_in(folder: &Path, args: &str, input: &str) -> Run {
    let mut command = command(args);
    command.current_dir(folder);
    run_command(command, input)
}

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

fn frames(gif: &[u8]) -> usize {
    gif::Decoder::new(gif).unwrap().into_iter().map(Result::unwrap).count()
}

#[test]
fn a_picture_numbers_the_dots_and_marks_a_clash() {
    let folder = tempfile::tempdir().unwrap();
    let svg = |puzzle: &str, input| {
        run_in(folder.path(), &format!("{puzzle} -q --picture a.svg"), input);
        fs::read_to_string(folder.path().join("a.svg")).unwrap()
    };
    let dots = svg("maze", "%%%%%%%\n%.P ..%\n%%%%%%%\n");
    assert_eq!([">1<", ">2<", ">3<", ">4<"].map(|text| dots.matches(text).count()), [1, 1, 1, 0]);
    assert!(svg("sudoku", "1..1............\n").contains(">clash<"));
    assert!(!svg("sudoku", "1..4...........3\n").contains(">clash<"));
}

#[test]
fn every_puzzle_is_drawn_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    for (puzzle, input) in PUZZLES {
        let picture = |name: &str| {
            let run =
                run_in(folder.path(), &format!("{puzzle} --bfs --dfs -q --picture {name}"), input);
            assert_eq!(run.code, 0, "{run:?}");
            fs::read(folder.path().join(name)).unwrap()
        };
        let svg = String::from_utf8(picture("a.svg")).unwrap();
        assert!(
            [">bfs</text>", ">dfs</text>", "expanded</text>", "</svg>"]
                .iter()
                .all(|part| svg.contains(part)),
            "{svg}"
        );
        let png = png::Decoder::new(std::io::Cursor::new(picture("a.png"))).read_info().unwrap();
        assert!(png.info().width > 200);
        assert!(frames(&picture("a.gif")) > 2, "{puzzle}");
    }
}

#[test]
fn a_long_solution_is_sampled_and_a_large_maze_is_shrunk() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "puzzle8 --dfs -q --picture a.gif", TILES);
    assert_eq!(frames(&fs::read(folder.path().join("a.gif")).unwrap()), 100);
    run_in(
        folder.path(),
        "maze -q --picture a.svg",
        &solver("generate maze --size 600x600 --seed 1", "").stdout,
    );
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(svg.len() < 3 << 20 && svg.contains("3x3 cells to a square"));
}

#[test]
fn a_trace_adds_up_to_the_counters() {
    let folder = tempfile::tempdir().unwrap();
    let informed =
        ["--astar", "--bidirectional", "--idastar", "--iddfs"].map(|flag| (flag, PUZZLES[0]));
    for (flag, (puzzle, input)) in
        PUZZLES.into_iter().flat_map(|puzzle| [("", puzzle), ("--dfs", puzzle)]).chain(informed)
    {
        let run = run_in(folder.path(), &format!("{puzzle} {flag} --json --trace a.jsonl"), input);
        let (stats, trace) =
            (&run.record()["stats"], fs::read_to_string(folder.path().join("a.jsonl")).unwrap());
        let events: Vec<Value> =
            trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let count = |kind: &str| events.iter().filter(|event| event["event"] == kind).count();
        assert_eq!(stats["expanded"], count("expand"), "{puzzle} {flag}");
        assert_eq!(stats["duplicates"], count("duplicate"), "{puzzle} {flag}");
        assert_eq!(stats["generated"], count("duplicate") + count("discover"), "{puzzle} {flag}");
        assert_eq!(run.stderr.contains("Using --"), flag.is_empty());
    }
}

#[test]
fn a_batch_gets_a_picture_for_each_puzzle_and_its_labels_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    run_in(
        folder.path(),
        "puzzle8 -q --picture a.svg",
        &format!("{TILES}\nTitle <script>&\n{TILES}"),
    );
    assert_eq!(names(folder.path()), ["a-2.svg", "a.svg"]);
    assert!(
        fs::read_to_string(folder.path().join("a-2.svg"))
            .unwrap()
            .contains("Title &lt;script&gt;&amp;")
    );
}

#[test]
fn a_file_that_must_not_be_written_is_reported_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.svg"), TILES).unwrap();
    for flags in [
        "--picture ./in.svg",
        "--trace in.svg",
        "--picture no/a.svg",
        "--trace .",
        "--picture a.bmp",
        "--trace a.svg --picture a.svg",
    ] {
        let run = run_in(folder.path(), &format!("puzzle8 in.svg {flags}"), "");
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{flags}");
    }
    assert_eq!(names(folder.path()), ["in.svg"]);
    assert_eq!(fs::read_to_string(folder.path().join("in.svg")).unwrap(), TILES);
}

#[test]
fn a_run_without_a_puzzle_leaves_an_earlier_trace_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.jsonl"), "earlier").unwrap();
    assert_eq!(run_in(folder.path(), "puzzle8 nowhere.txt --trace a.jsonl", "").code, 2);
    assert_eq!(fs::read_to_string(folder.path().join("a.jsonl")).unwrap(), "earlier");
    assert_eq!(names(folder.path()), ["a.jsonl"]);
}

#[test]
fn the_viewer_refuses_to_run_without_a_terminal() {
    let run = solver("puzzle8 --watch", TILES);
    assert!(run.code == 2 && run.stderr.contains("needs a terminal"), "{run:?}");
}

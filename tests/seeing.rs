//! `--picture`, `--tree`, `--table`, `--trace` and `--watch`, through the binary.

mod common;

use std::fs;
use std::path::Path;

use common::{Run, command, run_command, solver};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

const TILES: &str = "2 3 8 1 6 4 7 5 0\n";
/// Each puzzle's command, with an input that takes some search.
const PUZZLES: [(&str, &str); 5] = [
    ("puzzle8", "1 2 3 0 5 6 4 7 8\n"),
    ("sudoku", "1..4...........3\n"),
    ("maze", "S..#\n.#..\n...E\n"),
    ("match", "G...\nRG..\nRG..\nRRG.\n"),
    ("graph --from S --to G", "S -> A 2\nS -> B 5\nA -> B 1\nB -> S 1\nB -> G 9\n"),
];

const ROMANIA: &str = "graph puzzles/romania.csv --undirected --from Arad --to Bucharest --astar \
                       --estimates puzzles/romania-estimates.csv";
const SNAIL: (&str, &str) = ("puzzle8 --astar --goal snail", "2 8 3 1 6 4 7 0 5\n");

/// The file that `args`, which ends in a flag, writes under a name with this `ending`.
fn written(args: &str, ending: &str, input: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut command) = (folder.path().join(format!("a.{ending}")), command(args));
    command.arg(&path);
    let run = run_command(command, input);
    fs::read(path).unwrap_or_else(|_| panic!("{args}\n{input}\n{run:?}"))
}

fn text(args: &str, ending: &str, input: &str) -> String {
    String::from_utf8(written(args, ending, input)).unwrap()
}

/// A graph with loops and parallel edges, whose start is 0 and whose goal is 1.
fn random_graph(seed: u64) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (nodes, arrow) = (random.random_range(2..9), ["->", "--"][seed as usize % 2]);
    let mut below = |most: u32| random.random_range(0..most);
    let edges =
        (0..2 * nodes).map(|_| format!("{} {arrow} {} {}\n", below(nodes), below(nodes), below(9)));
    format!("0 {arrow} 0 1\n1 {arrow} 1 1\n{}", String::from_iter(edges))
}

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
    // Only dots are numbered in bold; the other numbers are coordinates.
    assert_eq!(
        [1, 2, 3, 4].map(|dot| dots.matches(&format!("bold\">{dot}<")).count()),
        [1, 1, 1, 0]
    );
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
        assert!(picture("a.pdf").starts_with(b"%PDF-"));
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
        "--picture a.dot",
        "--tree a.gif",
        "--tree in.svg",
        "--tree a.svg --picture ./a.svg",
        "--max-rows 5",
        "--table -q",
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

#[test]
fn a_small_maze_has_numbers_and_coordinates_and_tiles_say_what_moves() {
    let svg = text("maze --bfs --picture", "svg", "S...\n###.\nE...\n");
    let count = |number| svg.matches(&format!(">{number}<")).count();
    // A column, a row and a turn; a column and a turn; the last turn; none.
    assert_eq!([2, 3, 8, 9].map(count), [3, 2, 1, 0]);
    assert!(text("puzzle8 --picture", "svg", TILES).contains("the blank goes"));
    assert!(text("puzzle8 --moves tile --picture", "svg", TILES).contains("the tile slides"));
}

#[test]
fn the_table_of_romania_is_the_textbooks() {
    let record = solver(&format!("{ROMANIA} --table --json"), "").record();
    assert_eq!(
        record["expansions"],
        json!(["Arad", "Sibiu", "Rimnicu Vilcea", "Fagaras", "Pitesti"])
    );
    assert_eq!(record["frontiers"][0], json!(["Sibiu", "Timisoara", "Zerind"]));
    let page = solver(&format!("{ROMANIA} --table"), "").stdout;
    let rows: Vec<Vec<&str>> = page
        .lines()
        .filter_map(|line| line.strip_prefix('|'))
        .map(|row| row.split('|').map(str::trim).collect())
        .collect();
    let frontier = "Sibiu (140+253=393), Timisoara (118+329=447), Zerind (75+374=449)";
    assert_eq!(rows[3], ["1", "Arad (0+366=366)", frontier, "Arad", ""]);
    assert!(rows[7][2].contains("~~Bucharest (450+0=450)~~"));
    assert_eq!(rows[8][..2], ["Goal", "Bucharest (418+0=418)"]);
}

#[test]
fn the_history_column_follows_the_marking() {
    let graph = "S -> A\nS -> B\nA -> C\nB -> G\n";
    for (mark, ending) in [
        ("discovered", "| S, A, B, C, G "),
        ("expanded", "| S, A, B "),
        ("path", "| S, B "),
        ("never", "| C, G "),
    ] {
        let page =
            solver(&format!("graph --from S --to G --bfs --table --mark {mark}"), graph).stdout;
        let row = page.lines().find(|line| line.starts_with("| 3 ")).unwrap();
        assert!(row.trim_end_matches(['|', ' ']).ends_with(ending.trim_end()), "{page}");
    }
}

#[test]
fn tables_and_trees_say_when_they_are_cut() {
    let record = solver("puzzle8 --bfs --table --json", TILES).record();
    assert_eq!(record["expansions"].as_array().unwrap().len(), 200);
    assert!(record["cut"][0].as_str().unwrap().starts_with("Cut after 200 of"));
    let (args, board) = SNAIL;
    for (rows, is_cut) in [(0, true), (4, true), (5, false)] {
        let args = format!("{args} --max-rows {rows}");
        assert_eq!(solver(&format!("{args} --table"), board).stdout.contains("Cut after"), is_cut);
        assert_eq!(text(&format!("{args} --tree"), "svg", board).contains("Cut after"), is_cut);
    }
}

#[test]
fn every_puzzle_has_a_table_and_a_tree_in_every_format() {
    for (puzzle, input) in PUZZLES {
        let record = solver(&format!("{puzzle} --table --json"), input).record();
        let expanded = &record["stats"]["expanded"];
        assert_eq!(expanded, record["expansions"].as_array().unwrap().len(), "{puzzle}");
        assert_eq!(expanded, record["frontiers"].as_array().unwrap().len(), "{puzzle}");
        for (ending, start) in
            [("svg", &b"<svg"[..]), ("png", b"\x89PNG"), ("pdf", b"%PDF"), ("dot", b"digraph")]
        {
            assert!(written(&format!("{puzzle} --tree"), ending, input).starts_with(start));
        }
    }
}

#[test]
fn the_tree_of_the_snail_tells_its_nodes_apart() {
    let (args, board) = SNAIL;
    let dot = text(&format!("{args} --tree"), "dot", board);
    assert!(dot.contains(r"2 8 3\n1 6 4\n7 0 5\ng = 0, h = 5, f = 5\nexpanded #1"), "{dot}");
    let kinds = ["expanded #", "nfrontier", "nduplicate", "nfound"];
    assert_eq!(kinds.map(|kind| dot.matches(kind).count()), [5, 6, 4, 1]);
}

#[test]
fn a_tree_agrees_with_the_counters_and_the_path_under_every_convention() {
    let searches = [
        "--bfs",
        "--dfs",
        "--astar --weight 2",
        "--greedy",
        "--dijkstra --ties oldest",
        "--bfs --mark expanded",
        "--dfs --mark expanded",
        "--bfs --mark path",
        "--dfs --mark never --max-depth 3",
        "--bfs --early-goal-test",
        "--iddfs",
        "--idastar",
    ];
    for (seed, search) in (0..).zip(searches.iter().flat_map(|search| [search; 6])) {
        let (args, graph) = (format!("graph --from 0 --to 1 {search}"), random_graph(seed));
        let record = solver(&format!("{args} --json"), &graph).record();
        let dot = text(&format!("{args} --max-rows 1M --tree"), "dot", &graph);
        let (edges, nodes): (Vec<&str>, Vec<&str>) = dot
            .lines()
            .filter(|line| line.trim().starts_with(char::is_numeric))
            .partition(|line| line.contains("->"));
        let count = |lines: &[&str], part| lines.iter().filter(|line| line.contains(part)).count();
        let context = format!("{search}\n{graph}\n{dot}");
        assert_eq!(record["stats"]["expanded"], count(&nodes, "expanded #"), "{context}");
        assert_eq!(record["stats"]["generated"], edges.len(), "{context}");
        assert_eq!(nodes.len() - edges.len(), count(&nodes, "bound ").max(1), "{context}");
        let length = record["length"].as_u64();
        assert_eq!(count(&edges, "penwidth") as u64, length.unwrap_or(0), "{context}");
        assert_eq!(count(&nodes, "nfound"), usize::from(length.is_some()), "{context}");
    }
}

#[test]
fn a_trace_has_g_h_and_f() {
    let trace = text(&format!("{ROMANIA} --trace"), "jsonl", "");
    let sibiu = trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let sibiu = sibiu
        .filter(|event| event["state"] == "Sibiu")
        .map(|event| json!([event["event"], event["g"], event["h"], event["f"]]));
    let expected = [
        json!(["discover", 140, 253, 393]),
        json!(["expand", 140, 253, 393]),
        json!(["duplicate", 300, 253, 553]),
    ];
    assert_eq!(Vec::from_iter(sibiu.take(3)), expected);
}

#[test]
fn any_small_graph_is_laid_out() {
    for seed in 0..12 {
        let svg = text("graph --from 0 --to 1 --picture", "svg", &random_graph(seed));
        assert!(svg.contains(">start<") && !svg.contains("NaN") && !svg.contains("inf"), "{seed}");
    }
    let svg = text(&format!("{ROMANIA} --picture"), "svg", "");
    assert!([">Neamt<", ">h = 366<", ">211<", ">5<"].iter().all(|part| svg.contains(part)));
}

#[test]
fn a_large_graph_is_written_only_as_dot_which_reads_back() {
    let chain = String::from_iter((0..500).map(|node| format!("{node} -> {} 0.5\n", node + 1)));
    let (args, folder) = ("graph --from 0 --to 500 -q", tempfile::tempdir().unwrap());
    let refused = run_in(folder.path(), &format!("{args} --picture a.svg"), &chain);
    assert!(refused.code == 2 && refused.stdout.is_empty() && refused.stderr.contains(".dot"));
    let dot = text(&format!("{args} --picture"), "dot", &chain);
    assert_eq!(solver(args, &dot).stdout, solver(args, &chain).stdout);
}

#[test]
fn names_stay_text_in_every_handout() {
    let graph = r#"{"S": ["Ñu <b>&\"|\\\u001b"], "Ñu <b>&\"|\\\u001b": ["東"], "東": ["G"]}"#;
    let args = "graph --from S --to G --bfs";
    let table = solver(&format!("{args} --table"), graph).stdout;
    assert!(table.contains(r#"| Ñu \<b\>\&"\|\\\\u{1b} |"#), "{table}");
    for flag in ["--picture", "--tree"] {
        let args = format!("{args} {flag}");
        let svg = text(&args, "svg", graph);
        assert!(svg.contains(r#">Ñu &lt;b&gt;&amp;"|\\u{1b}<"#) && svg.contains(">東<"));
        assert!(text(&args, "dot", graph).contains(r#"label="Ñu <b>&amp;\"|\\\\u{1b}\n"#));
        // The font's table of characters maps a glyph to Ñ, and no name is in the file as it is.
        let pdf = written(&args, "pdf", graph);
        let streams = memchr::memmem::find_iter(&pdf, b"\nstream\n").map(|at| &pdf[at + 8..]);
        let streams = streams.flat_map(miniz_oxide::inflate::decompress_to_vec_zlib).flatten();
        let content = String::from_utf8_lossy(&Vec::from_iter(streams)).into_owned();
        assert!(content.contains("<00D1>") && !content.contains("<b>"));
    }
}

#[test]
fn exploring_a_maze_gives_the_cost_of_every_cell() {
    let maze = "S.#.\n..#.\n";
    let costs = json!([[0.0, 1.0, null, null], [1.0, 2.0, null, null]]);
    assert_eq!(solver("explore maze --json", maze).record()["costs"], costs);
    assert_eq!(solver("explore maze -q --diagonal", maze).stdout, "0,1,,\n1,1.41421356,,\n");
    assert_eq!(solver("explore maze -q --from 3,0", maze).stdout, ",,,0\n,,,1\n");
    assert_eq!(solver("explore maze -q --costs", "192\n111\n").stdout, "0,9,5\n1,2,3\n");
    assert!(solver("explore maze", maze).stdout.contains("0 1 # -\n1 2 # -\n"));
    assert!(
        text("explore maze --picture", "svg", maze).contains("4 cells reached, the farthest at 2")
    );
    let stopped = solver("explore maze --json --max-nodes 1", maze);
    assert_eq!(
        (&stopped.record()["costs"], &stopped.record()["limit"]),
        (&Value::Null, &json!("nodes"))
    );
    assert_eq!(solver("explore maze --to 1,1", maze).code, 2);
}

#[test]
fn a_search_that_goes_on_after_its_goal_has_one_tree() {
    let dot = text("sudoku puzzles/sudoku.txt --tree", "dot", "");
    assert_eq!(dot.matches("nfound").count(), 1);
    assert_eq!(dot.matches("g = 0").count(), 1);
    let table = solver("sudoku puzzles/sudoku.txt --table", "").stdout;
    let steps = table.lines().filter_map(|line| line.strip_prefix("| ")?.split(' ').next());
    assert!(Vec::from_iter(steps).ends_with(&["3", "Goal", "4", "5"]), "{table}");
}

//! Mazes as people write them, through the command line.

mod common;

use common::solver;
use png::{BitDepth, ColorType};
use proptest::prelude::*;
use serde_json::json;
use solver::maze::{self, Legend, Map};
use solver::search::Limits;

const BEND: &str = "3 RDR\n";

#[test]
fn every_way_of_writing_one_maze_gives_one_answer() {
    let forms = [
        ("", "S.#\n#.E"),
        ("", "s █\r\n█ g  \r\n\r\n"),
        ("", "Maze 3\n======\n\n    A.%\n    %.B\n"),
        ("", "#1\n\tS.#\n\t#.E\n"),
        ("", "No. 12\nS.#\n#.E\n"),
        ("", "## 2\nS.#\n#.E\n"),
        ("", "--- 2 ---\nS.#\n#.E\n"),
        ("", "2)\nS.#\n#.E\n"),
        ("", "2.\n001\n100\n"),
        ("", "3 x 2\nS.#\n#.E\n"),
        ("", "S  .  #\n#  .   E\n"),
        ("", "+---+\n|S #|\n|# E|\n+---+\n"),
        ("", "+  +--+--+\n      |  |\n+--+  +--+\n|  |\n+--+--+--+\n"),
        ("", "[0 0 1; 1 0 0]"),
        ("", r#"{"grid": [[0, 0, 1, 0], [1, 0, 0, 0]], "end": [2, 1]}"#),
        ("", "2 3\nS.#\n#.E\n"),
        ("", "7\nS.#\n#.E\n"),
        ("", "S . #\n# . E\n"),
        ("", "S,,#\n#,,E\n"),
        ("", "S\t\t#\n#\t\tE\n"),
        ("", "S.#/#.E"),
        ("", "S.# / #.E"),
        ("--board 'S.# / #.E'", ""),
        ("", r##"["S.#", "#.E"]"##),
        ("", "maze = [\n  'S #',\n  '# E',\n]\n"),
        ("", r##"[["S", " ", "#"], ["#", ".", "E"]]"##),
        ("", r#"{"grid": [[0, 0, 1, 0], [1, 0, 0, 0]], "goal": [2, 1]}"#),
        ("", "001\n100\n"),
        ("", "2 3\n0 0 1\n1 0 0\n"),
        ("", "a;b;c\n0;0;1;\n1;0;0;\n"),
        ("", "0.0,0.0,1.0\n1.0,0.0,0.0\n"),
        ("", "[[0. 0. 1.]\n [1. 0. 0.]]\n"),
        ("", "0.00e+00 0.00e+00 1.00e+00\n1.00e+00 0.00e+00 0.00e+00\n"),
        ("", "S01\n10E\n"),
        ("", "119\n911\n"),
        ("", "+-+-+-+\n|S  | |\n+-+ +-+\n| |  G|\n+-+-+-+\n"),
        ("", "+  +--+--+\n|     |  |\n+--+  +--+\n|  |\n+--+--+--+\n"),
        ("", "Input: grid = [[0,0,1],[1,0,0]]"),
        ("", "1,1,120\ninf,1,1\n"),
        ("", "┌───┬───┬───┐\n│ S     │   │\n├───┐   └───┤\n│   │     G │\n└───┴───────┘\n"),
        ("--from 0,0 --to 2,1", "┌───┬─┐\n├─┐ └─┤\n└─┴───┘\n"),
        ("--from 0,0 --to 2,1", " _ _ _\n|_  |_|\n|_|_ _|\n"),
        ("--wall ⬛ --floor ⬜ --from 🐭 --to 🧀", "🐭⬜⬛\n⬛⬜🧀\n"),
        ("--from 2 --to 3", "2 0 1\n1 0 3\n"),
        ("--to E", "S.#\n#bE\n"),
        ("", "###\nS.#\n#..\n###\n"),
        ("--wall 0", "110\n011\n"),
        ("--wall 1", "201\n103\n"),
        ("--costs", "S10\n#.E\n"),
        ("--wall X", "S.X\nX.E\n"),
        ("--wall 🧱", "S.🧱\n🧱.E\n"),
        ("--from 0,0 --to 2,1", "type octile\nwidth 3\nheight 2\nmap\nG.T\n@S.\n"),
    ];
    for (flags, text) in forms {
        let run = solver(&format!("maze -q {flags}"), text);
        assert_eq!(run.stdout, BEND, "{text}\n{}", run.stderr);
    }
}

#[test]
fn a_fault_is_named_and_the_next_maze_is_still_solved() {
    let faults = [
        ("S.#\n#?E", "2:2: \"?\" is not"),
        ("#####\n#S  #\n#xyz#\n#  E#", "3:2: \"x\" is not"),
        ("XXXXX\nXS EX", "--wall"),
        ("S.3\n#.E", "--costs"),
        ("S.S\n..E", "1:3: a second start"),
        ("S..\n...", "no goal; give --to"),
        ("###\n# #\n# #", "1 gap rather than two"),
        ("0 0 1\n1 0\n0 0 0", "2:3: this row has 2 cells, not 3"),
        ("1 1.5 1\n1 1 1", "1:3: \"1.5\" is not a whole number"),
        ("1 9999999999\n1 99", "more than the limit"),
        ("#b.S.E#", "both 'b' and 'E'"),
        ("0 2\n0 0", "--costs"),
        ("1 0\n0 0", "--wall 0"),
        ("4 4\nS..\n..E", "promises 4x4"),
        ("+--+--+\n|S  |E|\n+--+--+", "2:5: this post or wall is out of line"),
        ("version 1\n0 a.map 9 9 0 0 1 1 1.4\n0 a.map 9 9 0 0 1 0 1", "--scenario"),
        ("%%%%%\n%P G%\n%%%%%", "ghost"),
        ("type octile\nheight 900000\nwidth 900000\nmap\n..", "promises 900000x900000"),
        ("type octile\nheight 1\nwidth 2\nmap\n.x", "5:2: \"x\" is not"),
    ];
    for (text, cause) in faults {
        let run = solver("maze -q", format!("{text}\n\nS.#\n#.E\n"));
        assert_eq!((run.code, run.stdout), (2, format!("invalid\n{BEND}")), "{text}");
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn an_end_on_a_wall_or_off_the_map_is_named() {
    assert!(solver("maze --from 2,0", "S.#\n#.E").stderr.contains("start at 2,0 is on a wall"));
    assert!(solver("maze --to 1,2", "S.#\n#.E").stderr.contains("goal at 1,2 is off the map"));
}

#[test]
fn spaces_are_floor_inside_a_maze_and_a_gap_between_two() {
    assert_eq!(solver("maze -q", "S# \n   \n #E").stdout, "4 DRRD\n");
    assert_eq!(solver("maze -q", "S.E\n   \nS.E").stdout, "2 RR\n2 RR\n");
}

#[test]
fn quoted_spaces_at_the_edge_are_floor() {
    let forms = [
        r#"[" S#E", " ## ", "    "]"#,
        r#"{"rows": [" S#E", " ## ", "    "]}"#,
        "[' S#E', ' ## ', '    ']",
        "[[' ', 'S', '#', 'E'], [' ', '#', '#', ' '], [' ', ' ', ' ', ' ']]",
    ];
    for text in forms {
        assert_eq!(solver("maze -q", text).stdout, "8 LDDRRRUU\n", "{text}");
    }
}

#[test]
fn a_letter_above_a_maze_that_has_its_own_markers_names_it() {
    let maze = "#####\n#S.E#\n#####\n";
    let run = solver("maze --json", format!("A\n{maze}\nB\n{maze}\nB\n.....S\n"));
    assert_eq!(run.column("start"), [json!([1, 1]), json!([1, 1]), json!([5, 1])]);
}

#[test]
fn spaces_at_the_edge_of_an_inline_maze_are_floor() {
    assert_eq!(solver("maze -q --board 'S#E/ # /   '", "").stdout, "6 DDRRUU\n");
    assert_eq!(solver("maze -q --board '   S/ ###/   E'", "").stdout, "8 LLLDDRRR\n");
}

#[test]
fn choosing_one_gap_leaves_the_other() {
    for flag in ["--from 3,2", "--to 1,0"] {
        assert_eq!(solver(&format!("maze -q {flag}"), "# ###\n#   #\n### #").stdout, "4 ULLU\n");
    }
}

#[test]
fn a_wide_gap_counts_once_and_gaps_round_a_corner_twice() {
    let ends =
        |text| ["start", "goal"].map(|end| solver("maze --json", text).record()[end].clone());
    assert_eq!(ends("#   #\n#   #\n#   #\n### #"), [json!([2, 0]), json!([3, 3])]);
    assert_eq!(ends("# ##\n   #\n####"), [json!([1, 0]), json!([0, 1])]);
}

/// A maze whose way round the outside is far shorter than the 8 moves through it.
const DRAWING: [&str; 5] = ["# # #", "# # #", "# # #", "#   #", "#####"];

/// `DRAWING` with walls and floor of the given thickness, in a margin.
fn picture(
    wall: usize,
    floor: usize,
    margin: usize,
    colors: ColorType,
    [dark, light]: [&[u8]; 2],
) -> Vec<u8> {
    let lines = (0..5).flat_map(|line| vec![Some(line); [wall, floor][line % 2]]);
    let lines: Vec<_> = [vec![None; margin], lines.collect(), vec![None; margin]].concat();
    let is_wall = |(x, y): (usize, usize)| DRAWING[y].as_bytes()[x] == b'#';
    let pixels = lines.iter().flat_map(|&y| {
        lines.iter().flat_map(move |x| if x.zip(y).is_some_and(is_wall) { dark } else { light })
    });
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, lines.len() as u32, lines.len() as u32);
    encoder.set_color(colors);
    encoder.set_depth(BitDepth::Eight);
    encoder.write_header().unwrap().write_image_data(&pixels.copied().collect::<Vec<_>>()).unwrap();
    file
}

#[test]
fn a_picture_is_read_at_any_scale_and_its_margin_is_off_limits() {
    let styles: [(_, [&[u8]; 2]); 4] = [
        (ColorType::Grayscale, [&[150], &[255]]),
        (ColorType::Grayscale, [&[40], &[200]]),
        (ColorType::Rgb, [&[0, 0, 255], &[255, 255, 0]]),
        (ColorType::Rgba, [&[0, 0, 0, 255], &[0, 0, 0, 0]]),
    ];
    for (colors, inks) in styles {
        for (wall, floor, margin, length) in
            [(1, 1, 0, 8), (1, 1, 2, 8), (8, 8, 0, 8), (4, 4, 7, 8), (2, 6, 4, 14)]
        {
            let run = solver("maze --json", picture(wall, floor, margin, colors, inks));
            assert_eq!(run.record()["length"], length, "{colors:?} {wall} {floor} {margin}");
        }
    }
}

#[test]
fn two_common_symbols_are_wall_and_floor_if_one_makes_the_border() {
    let maze = "#######\n#S....#\n#####.#\n#E....#\n#######\n";
    for [wall, floor] in [["X", "O"], ["#", "-"], ["B", " "], ["*", "_"], ["🧱", "⬜"]] {
        let text = maze.replace('#', wall).replace('.', floor);
        assert_eq!(solver("maze -q", &text).stdout, "10 RRRRDDLLLL\n", "{text}");
    }
    let open = solver("maze -q", "S......\n..XXX..\n......E\n");
    assert!(open.code == 2 && open.stderr.contains("--wall"), "{open:?}");
}

#[test]
fn costs_above_9_count_in_every_search() {
    for flags in ["", "--astar", "--dijkstra"] {
        assert_eq!(solver(&format!("maze -q {flags}"), "1 50 1\n12 11 1\n").stdout, "24 DRR\n");
    }
    assert_eq!(solver("maze --bfs --json", "9 50\n9 9\n").record()["optimal"], false);
}

#[test]
fn a_diagonal_passes_between_two_walls_only_if_it_may_squeeze() {
    assert_eq!(solver("maze -q --diagonal --cut-corners", "S#\n#E").stdout, "unsolvable\n");
    assert_eq!(solver("maze -q --diagonal --squeeze", "S#\n#E").stdout, "1.41421356 DR\n");
}

#[test]
fn colored_marks_are_the_ends_in_any_format() {
    use image::{ImageFormat, Rgb, RgbImage};
    let drawing = ["#####", "#r#g#", "# # #", "#   #", "#####"];
    let picture = RgbImage::from_fn(80, 80, |x, y| {
        match drawing[y as usize / 16].as_bytes()[x as usize / 16] {
            b'#' => Rgb([0, 0, 0]),
            b'r' => Rgb([200, 0, 0]),
            b'g' => Rgb([0, 160, 0]),
            _ => Rgb([255; 3]),
        }
    });
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp] {
        let mut file = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut file, format).unwrap();
        assert_eq!(solver("maze -q", file.into_inner()).stdout, "6 DDLLUU\n", "{format:?}");
    }
}

#[test]
fn a_query_for_another_map_is_not_run_on_this_one() {
    let queries = "0 a.map 41 25 1 1 1 1 0\n0 maze-rooms.map 41 25 1 1 1 1 0\n";
    assert_eq!(
        solver("maze -q --scenario - puzzles/maze-rooms.map", queries).stdout,
        "0\ninvalid\n"
    );
    let file = tempfile::NamedTempFile::new().unwrap();
    let run = |queries: &str| {
        std::fs::write(&file, queries).unwrap();
        solver(
            &format!("maze -q --scenario '{}' puzzles/maze-rooms.map", file.path().display()),
            "",
        )
    };
    assert_eq!(run(queries).stdout, "invalid\n0\n");
    assert!(run(&queries.replace("maze-rooms", "b")).stderr.contains("several maps"));
}

#[test]
fn a_picture_cut_short_anywhere_is_refused() {
    let file = picture(3, 5, 1, ColorType::Grayscale, [&[0], &[255]]);
    // The last bytes are checksums and the end marker.
    for length in 4..file.len() - 24 {
        let error = Map::from_picture(&file[..length]).expect_err("a truncated picture");
        assert!(error.to_string().contains("truncated"), "{error}");
    }
}

#[test]
fn a_scenario_reproduces_its_costs_and_finds_its_map() {
    let scenario = std::fs::read_to_string("puzzles/maze-rooms.scen").unwrap();
    let costs: String = scenario
        .lines()
        .skip(1)
        .map(|line| format!("{}\n", line.rsplit('\t').next().unwrap()))
        .collect();
    for flags in ["puzzles/maze-rooms.map", "--astar", ""] {
        assert_eq!(
            solver(&format!("maze -q --scenario puzzles/maze-rooms.scen {flags}"), "").stdout,
            costs
        );
    }
    // Enough queries to be prepared for, from a pipe, with spaces for tabs.
    let many = scenario.replace('\t', " ").repeat(60);
    assert_eq!(
        solver("maze -q --scenario - puzzles/maze-rooms.map", many).stdout,
        costs.repeat(60)
    );
    let checked =
        solver("check maze --scenario puzzles/maze-rooms.scen puzzles/maze-rooms.map -", costs);
    assert_eq!(checked.code, 0, "{checked:?}");
}

#[test]
fn a_bad_query_shifts_no_answer() {
    let queries = "version 1\n0 a.map 41 25 0 0 1 1 0\n0 a.map 9 9 1 1 1 1 0\n0 a.map 41 25 1\n0 my maps/a.map 41 25 1 1 1 1 0\n";
    let run = solver("maze -q --scenario - puzzles/maze-rooms.map", queries);
    assert_eq!(run.stdout, "invalid\ninvalid\ninvalid\n0\n");
    assert!(
        ["on a wall", "a map of 9x9", "nine fields"].iter().all(|cause| run.stderr.contains(cause))
    );
}

#[test]
fn generated_mazes_are_solved_and_their_answers_checked() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mazes");
    for (generating, rules, solving) in [
        ("", "", "-q"),
        ("--json --method dfs", "--diagonal", "--json"),
        ("", "--diagonal --cut-corners", "-q"),
    ] {
        std::fs::write(
            &file,
            solver(&format!("generate maze --size 9x6 -n 5 --seed 1 --loops 20% {generating}"), "")
                .stdout,
        )
        .unwrap();
        let answers = solver(&format!("maze {rules} {solving} '{}'", file.display()), "").stdout;
        let verdicts = solver(
            &format!("check maze -q --require-optimal {rules} '{}' -", file.display()),
            answers,
        );
        assert_eq!(verdicts.stdout, "correct\n".repeat(5));
    }
}

#[test]
fn a_wrong_answer_is_told_why() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("maze");
    for (maze, flags, answer, reason) in [
        ("S.#\n#.E", "", "RLRDR", None),
        ("S.#\n#.E", "--require-optimal", "RLRDR", Some("the cheapest costs 3")),
        ("S.#\n#.E", "", "2 RDR", Some("the true cost is 3")),
        ("S.#\n#.E", "", "RR", Some("move 2, right from 1,0, runs into a wall")),
        ("S.#\n#.E", "", "up", Some("leaves the map")),
        ("S.#\n#.E", "", "RD", Some("ends at 1,1")),
        ("S.#\n#.E", "--diagonal", "DR,R", Some("cuts a corner")),
        ("S.#\n#.E", "", "unsolvable", Some("has a path")),
        ("S.#E", "", "unsolvable", None),
        ("S.#E", "--nearest", "R", None),
        ("%.P.%", "", "R", Some("misses the dot at 1,0")),
    ] {
        std::fs::write(&file, maze).unwrap();
        let verdict =
            solver(&format!("check maze --json {flags} '{}' -", file.display()), answer).record();
        assert_eq!(verdict["correct"], reason.is_none(), "{verdict}");
        assert!(
            reason.is_none_or(|reason| verdict["reason"].as_str().unwrap().contains(reason)),
            "{verdict}"
        );
    }
}

#[test]
fn the_order_of_moves_decides_between_equal_paths() {
    assert_eq!(solver("maze -q --bfs --dfs", "S.\n.E").stdout, "2 RD\n2 RD\n");
    assert_eq!(solver("maze -q --bfs --dfs --order UDLR", "S.\n.E").stdout, "2 DR\n2 DR\n");
}

#[test]
fn a_large_maze_is_summarised() {
    let text = solver("maze", solver("generate maze --size 150x2 --seed 1", "").stdout).stdout;
    assert!(text.contains("--picture") && !text.contains('#'), "{text}");
}

const SAMPLES: &[&str] = &[
    "#####\n#S .#\n# #E#\n#####",
    "# ###\n#   #\n### #",
    "+  +--+\n|  |  |\n+  +  +\n|      \n+--+--+",
    "o---o---o\n| S   G |\no---o---o",
    "%%%%%%\n%P. .%\n%%%%%%",
    "2 3\n0 0 1\n1 0 0",
    "[[1, 2, 3], [4, 5, 6]]",
    "['S #', '# E']",
    "S . #\n# . E",
    "type octile\nheight 2\nwidth 3\nmap\n.W.\n..@",
];

proptest! {
    #![proptest_config(common::seeded(6000))]

    #[test]
    fn any_text_is_refused_or_solved(
        text in prop_oneof![3 => common::mutated(SAMPLES), 1 => "[-+|o#%SEP.019 ,'\n█]{0,40}"],
        walls in prop::sample::select(&["", "", "0", " ", "█é"][..]), costs: bool,
    ) {
        match Map::parse(&text, &Legend { walls: walls.into(), costs, quoted: text.len() % 2 == 0, ..Legend::default() }) {
            Err(fault) => prop_assert!(text.is_char_boundary(fault.offset)),
            Ok(map) => for maze in [map.clone().into_maze(None, None), map.into_maze(Some((0, 0)), Some((1, 0)))].iter().flatten() {
                if let Some(path) = maze::solve(maze, &Limits::default()).answer.path {
                    prop_assert_eq!(maze.replay(&path.moves), Ok(path.cost));
                }
            },
        }
    }
}

#[test]
fn empty_rows_and_columns_are_floor_in_an_open_spreadsheet_and_margin_round_a_closed_one() {
    for (text, expected) in [
        ("S,#,E\n,,\n", "4 DRRU\n"),
        (",,\nS,#,E\n", "4 URRD\n"),
        ("S\t\t\n#\t#\t\nE\t\t\n", "6 RRDDLL\n"),
        (
            ",,,,,\n,#,#,#,#,\n,S,#,,E,\n,#,#,#,#,\n,,,,,\n,#,#,#,#,\n,S,,,E,\n,#,#,#,#,\n",
            "unsolvable\n3 RRR\n",
        ),
        (",,\n0,0,1\n1,0,0\n,,\n0,0,1\n1,0,0\n", "3 RDR\n3 RDR\n"),
    ] {
        assert_eq!(solver("maze -q", text).stdout, expected, "{text}");
    }
}

#[test]
fn a_damaged_palette_is_an_error() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(vec![0, 0, 0, 255, 255]);
    encoder.write_header().unwrap().write_image_data(&[0, 1]).unwrap();
    let run = solver("maze -q", bytes);
    assert!(run.code == 2 && run.stderr.contains("palette"), "{run:?}");
}

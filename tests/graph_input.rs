//! The forms in which a graph is read, and what is said of a faulty one.

mod common;

use common::{mutated, seeded, solver, solver_among};
use proptest::prelude::*;
use solver::graph::Graph;

/// One graph, whose cheapest path from S to G costs 3.5 by way of A, in each form that is directed.
const DIRECTED: &[&str] = &[
    "S -> A 1\nA -> G 2.5\nS -> G 4\n",
    "# A comment\r\nS->A 1 # another\r\n\r\nA->G 2.5\r\nS->G 4",
    "\u{feff}S → A 1\nA → G 2.5\nS → G 4\n",
    r#"{"S": {"A": 1, "G": 4}, "A": {"G": 2.5}}"#,
    "graph = {\n  'S': [('A', 1), ('G', 4)],\n  'A': [('G', 2.5)],\n  'G': [],\n}\n",
    r#"{"directed": true, "nodes": [{"id": "S"}, {"id": "A"}, {"id": "G"}], "links": [
        {"source": "S", "target": "A", "weight": 1}, {"source": "A", "target": "G", "weight": 2.5},
        {"source": "S", "target": "G", "weight": 4}]}"#,
    "digraph { S -> A [weight=1]; A -> G [label=\"2.5\"]; S -> G [cost=4] }",
];

/// The same in the forms that do not say whether they are directed.
const UNSAID: &[&str] = &[
    "S A 1\nA G 2.5\nS G 4\n",
    "S\tA\t1\nA\tG\t2.5\nS\tG\t4\n",
    "S,A,1\nA,G,2.5\nS,G,4\n",
    "Distance,To,From\n1,A,S\n2.5,G,A\n4,G,S\n",
    "Roads of the north,,\n,,\nfrom,to,cost\nS,A,1\nA,G,2.5\nS,G,4\n",
    "source;target;weight\nS;A;1\nA;G;2,5\nS;G;4\n",
];

#[test]
fn every_form_gives_the_same_path() {
    let forms =
        DIRECTED.iter().map(|text| (text, "")).chain(UNSAID.iter().map(|it| (it, "--directed")));
    for (text, flag) in forms {
        let run = solver(&format!("graph --from S --to G -q {flag}"), text);
        assert_eq!(run.stdout, "3.5 S,A,G\n", "{text}: {}", run.stderr);
        let run = solver(&format!("graph --from G --to S -q {flag}"), text);
        assert_eq!((&*run.stdout, run.code), ("unsolvable\n", 1), "{text}");
    }
}

#[test]
fn a_list_must_say_its_direction_unless_that_changes_nothing() {
    for text in UNSAID {
        let run = solver("graph --from G --to S -q", text);
        assert!(run.code == 2 && run.stderr.contains("--undirected"), "{text}: {run:?}");
        assert_eq!(solver("graph --from G --to S -q --undirected", text).stdout, "3.5 G,A,S\n");
    }
    assert_eq!(solver("graph --from B --to A -q", "A B 2\nB A 2\n").stdout, "2 B,A\n");
    assert_eq!(solver("graph --from B --to A -q", "A -- B\n").stdout, "1 B,A\n");
}

#[test]
fn dimacs_numbers_its_nodes_from_one() {
    let text = "c roads\np sp 4 3\na 1 2 7\na 2 3 1\na 1 3 9\n";
    let record = solver("graph --from 1 --to 3 --json", text).record();
    assert_eq!(record["path"], serde_json::json!(["1", "2", "3"]));
    assert_eq!([&record["nodes"], &record["edges"]], [4, 3]);
}

#[test]
fn names_keep_their_spaces_accents_and_commas() {
    let text = "from,to,cost\nSão Paulo,\"Washington, DC\",2\n\"Washington, DC\",007,1\n";
    let run = solver("graph --directed --from 'São Paulo' --to 007 -q", text);
    assert_eq!(run.stdout, "3 São Paulo,\"Washington, DC\",007\n");
    let check = "check graph g.csv --directed --from 'São Paulo' --to 007 -q";
    assert_eq!(solver_among(&[("g.csv", text)], check, run.stdout).stdout, "correct\n");
}

#[test]
fn names_that_look_alike_are_one() {
    let text = "S,Jos\u{e9}\nJose\u{301},La Paz\nLa\u{a0}Paz,Le\u{f3}n\n";
    let run = solver("graph --directed --from S --to Leo\u{301}n -q", text);
    assert_eq!(run.stdout, "3 S,José,La Paz,León\n");
}

#[test]
fn nodes_may_be_named_as_columns_are() {
    let files = [("g.txt", "start goal 5\nstart a 1\na goal 9\n")];
    let run = solver_among(&files, "graph g.txt --directed --queries - -q", "start goal\n");
    assert_eq!(run.stdout, "5 start,goal\n");
    let run = solver("graph --directed --from start --to goal", "start goal\nstart a\na goal\n");
    assert!(run.stderr.contains(":1: this line may be a header or an edge"), "{run:?}");
}

#[test]
fn a_fault_has_its_line_and_its_cause() {
    for (text, message) in [
        ("S -> A 1\nA -> G -2\n", ":2: -2 is negative"),
        ("S -> A 1\nA -> G\n", ":2: this edge has no cost"),
        ("S -> A\n\nA -> G 1\n", ":1: this edge has no cost"),
        ("S -> G 1e19\n", "too large"),
        ("p sp 2 2\na 1 2 1\n", "promises 2 edges"),
        ("p sp 999999999999 1\na 1 2 1\n", "at most"),
        ("{\"S\": [\"G\"", "JSON"),
        ("digraph { S -> ", "DOT"),
        ("", "no nodes"),
        ("Start -> G\n", "no node \"S\""),
    ] {
        let run = solver("graph --from S --to G", text);
        assert!(run.code == 2 && run.stderr.contains(message), "{text}: {run:?}");
    }
    let run = solver("graph --from Sibu --to Arad", "Sibiu -> Arad\n");
    assert!(run.stderr.contains("did you mean \"Sibiu\""), "{run:?}");
}

#[test]
fn a_bad_query_loses_no_other() {
    let files = [("g.txt", DIRECTED[0])];
    let run = solver_among(&files, "graph g.txt --queries - -q", "S G\nS X\nA,G\nG -> S\n");
    assert_eq!((&*run.stdout, run.code), ("3.5 S,A,G\ninvalid\n2.5 A,G\nunsolvable\n", 2));
}

#[test]
fn successors_come_in_the_order_of_the_file_or_of_their_names() {
    let path =
        |flags, text| solver(&format!("graph --from 0 --to 1 --bfs -q {flags}"), text).stdout;
    let text = "0 -> 10\n0 -> 9\n9 -> 1\n10 -> 1\n";
    assert_eq!(path("", text), "2 0,10,1\n");
    assert_eq!(path("--order name", text), "2 0,9,1\n");
    assert_eq!(path("--order name", &format!("{text}x -> 1\n")), "2 0,10,1\n");
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_damaged_graph_is_refused_or_has_only_edges_between_its_nodes(text in mutated(DIRECTED)) {
        if let Ok(graph) = text.parse::<Graph>() {
            for node in 0..graph.nodes() as u32 {
                prop_assert!(graph.successors(node).all(|(next, _)| (next as usize) < graph.nodes()));
            }
        }
    }
}

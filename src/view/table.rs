//! `--table`: a row for each expansion, with the frontier and the history after it.

use std::collections::HashSet;

use textwrap::core::display_width;

use super::log::{Expansion, Frontier, Log, MOST_WAITING, Node, brief};
use crate::observe::Score;
use crate::report::{Page, TableFields, counted, grouped, printable};
use crate::search::{Algorithm, Fate, Mark};

/// The states that one cell of text lists.
const MOST_LISTED: usize = 30;
/// The widest table, in a file, whose columns are all lined up.
const WIDEST_PADDED: usize = 250;
/// In a wider one, a column of more characters than this is not.
const LONG_LIST: usize = 40;

const STALE: &str = "An entry that is struck through has been overtaken, and will be skipped.";

pub(crate) struct Table<'a> {
    log: &'a Log,
    /// Which states the history holds.
    history: Mark,
    /// Whether the search goes by g, by h and by f.
    scores: [bool; 3],
    /// Whether every f is the sum of its g and its h, as it is without a weight.
    is_sum: bool,
    separator: &'static str,
}

impl<'a> Table<'a> {
    pub(crate) fn new(log: &'a Log, algorithm: Algorithm, mark: Mark) -> Self {
        let (history, scores) = match algorithm {
            Algorithm::Bfs | Algorithm::Dfs => (mark, [false; 3]),
            Algorithm::Bidirectional => (Mark::Discovered, [false; 3]),
            Algorithm::Dijkstra => (Mark::Expanded, [true, false, false]),
            Algorithm::Greedy => (Mark::Expanded, [false, true, false]),
            Algorithm::AStar => (Mark::Expanded, [true; 3]),
            Algorithm::IdaStar => (Mark::Path, [true; 3]),
            Algorithm::Iddfs => (Mark::Path, [false; 3]),
        };
        let is_sum = log.nodes.iter().all(|Node { score: Score { g, h, f }, .. }| {
            h.zip(*f).is_some_and(|(h, f)| g.0 + h.0 == f.0 || (g.0 + h.0 - f.0).abs() < 1e-7)
        });
        let has_commas = log.nodes.iter().any(|node| node.name.contains(','));
        Self { log, history, scores, is_sum, separator: if has_commas { "; " } else { ", " } }
    }

    pub(crate) fn json(&self) -> TableFields<'a> {
        let Log { nodes, expansions, .. } = self.log;
        let name = |node: usize| nodes[node].name.as_str();
        let frontiers = || expansions.iter().map(|expansion| &expansion.frontier);
        let names =
            |frontier: &Frontier| frontier.first.iter().map(|&(node, _)| name(node)).collect();
        let lacks_some = frontiers().any(|frontier| frontier.first.len() < frontier.len);
        let shortened =
            format!("A frontier lists only its first {}.", counted(MOST_WAITING, "state"));
        let cut = Vec::from_iter(
            self.log.cut_notice().into_iter().chain(lacks_some.then_some(shortened)),
        );
        TableFields {
            expansions: Some(expansions.iter().map(|expansion| name(expansion.node)).collect()),
            frontiers: Some(frontiers().map(names).collect()),
            cut: (!cut.is_empty()).then_some(cut),
        }
    }

    pub(crate) fn write_text(&self, page: &mut Page) {
        page.gap();
        if self.log.nodes.is_empty() {
            return page.paragraph("There is no table, since no search was needed.");
        }
        write_markdown(&self.rows(), page);
        let mut listed =
            self.log.expansions.iter().flat_map(|row| row.frontier.first.iter().take(MOST_LISTED));
        let stale = listed.any(|&(_, is_stale)| is_stale).then(|| STALE.to_owned());
        for notice in stale.into_iter().chain(self.log.cut_notice()) {
            page.gap();
            page.paragraph(notice);
        }
    }

    /// The header, a row for the start, one for each expansion, and one for each goal.
    fn rows(&self) -> Vec<Vec<String>> {
        let Log { nodes, expansions, goals, first_frontier, .. } = self.log;
        let has_bounds = nodes.iter().any(|node| node.bound.is_some());
        let row = |step: &str, bound: String, rest: [String; 3]| {
            [step.to_owned()].into_iter().chain(has_bounds.then_some(bound)).chain(rest).collect()
        };
        let bound = |node: &Node| node.bound.map(brief).unwrap_or_default();
        let scores = self.scores(["g", "h", "f"].map(|name| Some(name.into())));
        let history = match self.history {
            Mark::Discovered => "History (discovered)",
            Mark::Expanded => "History (expanded)",
            Mark::Path | Mark::Never => "Path",
        };
        let header = ["Expanded".into(), format!("Frontier{scores}"), history.into()];
        let mut rows: Vec<Vec<String>> = vec![row("Step", "Bound".into(), header)];

        let mut history = Listing::default();
        if self.history == Mark::Discovered {
            first_frontier.first.iter().for_each(|&(node, _)| history.add(&nodes[node].name));
        }
        let start = [String::new(), self.frontier(first_frontier), self.history(&history.names)];
        rows.push(row("0", String::new(), start));
        for (step, expansion @ Expansion { node, frontier }) in (1..).zip(expansions) {
            self.update(&mut history, expansion);
            let cells = [self.entry(*node), self.frontier(frontier), self.history(&history.names)];
            rows.push(row(&grouped(step), bound(&nodes[*node]), cells));
        }
        // A search for more solutions goes on after a goal.
        for &(earlier, goal) in goals.iter().rev() {
            let cells = [self.entry(goal), String::new(), String::new()];
            rows.insert(earlier + 2, row("Goal", bound(&nodes[goal]), cells));
        }
        // A tree search keeps no history.
        rows.iter_mut().filter(|_| self.history == Mark::Never).for_each(|row| _ = row.pop());
        rows
    }

    fn update(&self, history: &mut Listing<'a>, expansion: &Expansion) {
        let nodes = &self.log.nodes;
        let node = &nodes[expansion.node];
        if self.history == Mark::Path {
            let parent = |node: &&'a Node| node.arrival.as_ref().map(|(parent, _)| &nodes[*parent]);
            history.names =
                std::iter::successors(Some(node), parent).map(|node| &*node.name).collect();
            return history.names.reverse();
        }
        history.add(&node.name);
        let children = node.children.iter().map(|&child| &nodes[child]);
        children
            .filter(|child| self.history == Mark::Discovered && child.fate != Fate::Duplicate)
            .for_each(|child| history.add(&child.name));
    }

    /// Those of g, h and f that the search goes by, in brackets.
    fn scores(&self, all: [Option<String>; 3]) -> String {
        let shown = all
            .into_iter()
            .zip(self.scores)
            .filter_map(|(text, is_shown)| text.filter(|_| is_shown));
        match &Vec::from_iter(shown)[..] {
            [] => String::new(),
            [g, h, f] if self.is_sum => format!(" ({g}+{h}={f})"),
            shown => format!(" ({})", shown.join(", ")),
        }
    }

    fn entry(&self, node: usize) -> String {
        let Node { name, score: Score { g, h, f }, .. } = &self.log.nodes[node];
        escaped(name) + &self.scores([Some(*g), *h, *f].map(|figure| figure.map(brief)))
    }

    fn frontier(&self, frontier: &Frontier) -> String {
        let entry = |&(node, is_stale): &(usize, bool)| {
            if is_stale { format!("~~{}~~", self.entry(node)) } else { self.entry(node) }
        };
        let listed = frontier.first.iter().take(MOST_LISTED).map(entry);
        Vec::from_iter(listed.chain(left_out(frontier.len, "more"))).join(self.separator)
    }

    fn history(&self, names: &[&str]) -> String {
        let newest =
            names[names.len().saturating_sub(MOST_LISTED)..].iter().map(|name| escaped(name));
        Vec::from_iter(left_out(names.len(), "earlier").into_iter().chain(newest))
            .join(self.separator)
    }
}

/// Names in order, each once.
#[derive(Default)]
struct Listing<'a> {
    names: Vec<&'a str>,
    known: HashSet<&'a str>,
}

impl<'a> Listing<'a> {
    fn add(&mut self, name: &'a str) {
        self.names.extend(self.known.insert(name).then_some(name));
    }
}

fn left_out(count: usize, which: &str) -> Option<String> {
    (count > MOST_LISTED).then(|| format!("({} {which})", grouped((count - MOST_LISTED) as u64)))
}

/// Text that Markdown shows as it is.
fn escaped(text: &str) -> String {
    let escape = |symbol: char| "\\`*_[]<>|~&$".contains(symbol).then_some('\\');
    printable(text).chars().flat_map(|symbol| escape(symbol).into_iter().chain([symbol])).collect()
}

/// Writes `rows`, of which the first is the header.
fn write_markdown(rows: &[Vec<String>], page: &mut Page) {
    let widest =
        |column: usize| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0);
    let mut widths: Vec<usize> = (0..rows[0].len()).map(widest).collect();
    // Padding that cannot fit would only add to the lines that wrap, so the long lists go without.
    if widths.iter().map(|width| width + 3).sum::<usize>()
        >= page.style.terminal.unwrap_or(WIDEST_PADDED)
    {
        let columns = widths.iter_mut().zip(&rows[0]).filter(|(width, _)| **width > LONG_LIST);
        columns.for_each(|(width, header)| *width = header.len());
    }
    let rule: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
    for row in [&rows[0], &rule].into_iter().chain(&rows[1..]) {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| {
            format!("| {cell}{} ", " ".repeat(width.saturating_sub(display_width(cell))))
        });
        page.line(String::from_iter(cells) + "|");
    }
}

//! `--tree`: the search tree, from its root at the top.

use std::io::{self, Write};

use super::card::{self, BADGE_RADIUS, Card, Standing};
use super::figure::CAPTION;
use super::shapes::{Area, Shape, Spot};
use super::sheet::{self, Key, Part};
use super::{Format, Heading, dot, font, write_still};
use crate::observe::Score;
use crate::report::{grouped, printable};
use crate::scene::Layout;
use crate::search::Fate;
use crate::view::log::{Log, Node, brief};

/// The most nodes of a tree that are drawn.
const MOST_NODES: usize = 5000;
const SIBLING_GAP: f32 = 22.0;
/// From a node down to the line that its children hang from.
const STEM: f32 = 14.0;
/// From that line down to a child, with a move's name on the way or without.
const DROPS: (f32, f32) = (32.0, 20.0);
const BOUND_HEIGHT: f32 = 30.0;

const KEYS: [(Standing, &str); 5] = [
    (Standing::Expanded(1), "expanded, in this order"),
    (Standing::Frontier, "frontier"),
    (Standing::Duplicate, "duplicate"),
    (Standing::Dropped, "cut off or overtaken"),
    (Standing::Goal, "goal"),
];

struct Tree<'a> {
    log: &'a Log,
    /// For each node of the log.
    cards: Vec<Card<'a>>,
}

impl<'a> Tree<'a> {
    fn of(log: &'a Log) -> Self {
        // Of a frontier that is too long to be kept whole, nothing can be said to have left.
        let frontier = &log.last_frontier;
        let mut is_waiting = vec![frontier.first.len() < frontier.len; log.nodes.len()];
        frontier.first.iter().for_each(|&(node, is_stale)| is_waiting[node] = !is_stale);
        let card = |(node, is_waiting): (&'a Node, bool)| {
            let standing = match (node.turn, node.fate) {
                _ if node.is_goal => Standing::Goal,
                (Some(turn), _) => Standing::Expanded(turn),
                (_, Fate::Duplicate) => Standing::Duplicate,
                (_, Fate::Queued | Fate::Cheaper) if is_waiting => Standing::Frontier,
                _ => Standing::Dropped,
            };
            let Score { g, h, f } = node.score;
            let scores = [("g", Some(g)), ("h", h), ("f", f)].into_iter();
            let scores =
                scores.filter_map(|(name, figure)| Some(format!("{name} = {}", brief(figure?))));
            let (name, board, is_on_path) = (&node.name, node.board.as_ref(), node.is_on_path);
            Card { name, board, details: scores.collect(), standing, is_on_path }
        };
        Self { log, cards: log.nodes.iter().zip(is_waiting).map(card).collect() }
    }

    /// The move to a node, unless it only says where it leads.
    fn step(&self, node: usize) -> Option<String> {
        let Node { arrival, name, .. } = &self.log.nodes[node];
        let (_, step) =
            arrival.as_ref().filter(|(_, step)| step.strip_prefix("to ") != Some(name))?;
        Some(printable(step).into())
    }

    /// What stands above the root of one iteration of a deepening search.
    fn bound(&self, node: usize) -> Option<String> {
        let Node { arrival, bound, .. } = &self.log.nodes[node];
        bound.filter(|_| arrival.is_none()).map(|bound| format!("bound {}", brief(bound)))
    }

    /// How far the middle of each node lies from the left edge, and the width of all.
    fn columns(&self) -> (Vec<f32>, f32) {
        let nodes = &self.log.nodes;
        let (mut offsets, mut contours) = (vec![0.0; nodes.len()], vec![Vec::new(); nodes.len()]);
        for node in (0..nodes.len()).rev() {
            let step = self.step(node).map_or(0.0, |step| card::edge_label_width(&step));
            let bound = self.bound(node).map_or(0.0, |bound| font::width(&bound, CAPTION));
            let half = self.cards[node].size().0.max(step).max(bound) / 2.0;
            let below = pack(&nodes[node].children, &mut contours, &mut offsets);
            contours[node] = [vec![(-half, half)], below].concat();
        }
        // Whole trees do not reach under each other.
        let mut left = 0.0;
        for root in self.log.roots() {
            let span = |(low, high): Spot, level: &Spot| (low.min(level.0), high.max(level.1));
            let (low, high) = contours[root].iter().fold((0.0, 0.0), span);
            offsets[root] = (left - low).round();
            left += high - low + 2.0 * SIBLING_GAP;
        }
        for (node, Node { arrival, .. }) in nodes.iter().enumerate() {
            offsets[node] += arrival.as_ref().map_or(0.0, |(parent, _)| offsets[*parent]);
        }
        (offsets, (left - 2.0 * SIBLING_GAP).max(0.0))
    }

    fn part(&self, Heading { title, caption }: &'a Heading) -> Part<'a> {
        let (nodes, (columns, width)) = (&self.log.nodes, self.columns());
        let height = self.cards.iter().map(|card| card.size().1).fold(0.0, f32::max);
        let has_steps = (0..nodes.len()).any(|node| self.step(node).is_some());
        let drop = if has_steps { DROPS.0 } else { DROPS.1 };
        let has_bounds = self.log.roots().any(|root| self.bound(root).is_some());
        let mut tops = vec![if has_bounds { BOUND_HEIGHT } else { 0.0 }; nodes.len()];
        let (mut lines, mut shapes) = ([Vec::new(), Vec::new()], Vec::new());
        for (node, card) in self.cards.iter().enumerate() {
            let x = columns[node];
            if let Some((parent, _)) = nodes[node].arrival {
                let (from, level) = ((columns[parent], tops[parent]), tops[parent] + height + STEM);
                tops[node] = level + drop;
                let points = vec![from, (from.0, level), (x, level), (x, tops[node])];
                lines[usize::from(card.is_on_path)].push(card::edge(points, card.is_on_path));
                let centre = (x, level + drop / 2.0 - 1.0);
                shapes
                    .extend(self.step(node).iter().flat_map(|step| card::edge_label(step, centre)));
            }
            shapes.extend(
                self.bound(node).map(|bound| Shape::text(bound, (x, BADGE_RADIUS / 2.0), CAPTION)),
            );
            let size = (card.size().0, height);
            card.draw(Area::centred((x, tops[node] + height / 2.0), size), &mut shapes);
        }
        let size = (width, tops.into_iter().fold(0.0, f32::max) + height);
        Part { title, caption, size, shapes: [lines.concat(), shapes].concat() }
    }

    fn write_dot(&self, heading: &[&str], out: &mut dyn Write) -> io::Result<()> {
        dot::begin("digraph", heading, out)?;
        writeln!(out, "  ordering=out;")?;
        for (node, card) in self.cards.iter().enumerate() {
            let name = match card.board {
                Some(_) => card.name.split('/').map(String::from).collect(),
                None => vec![card.name.to_owned()],
            };
            let lines = self.bound(node).into_iter().chain(name).chain([card.details.join(", ")]);
            writeln!(
                out,
                "  {node} [{}];",
                dot::node(lines.collect(), card.standing, card.is_on_path)
            )?;
            if let Some((parent, _)) = self.log.nodes[node].arrival {
                let (label, style) =
                    (dot::label(self.step(node)), dot::path_style(card.is_on_path));
                writeln!(out, "  {parent} -> {node} [label={label}{style}];")?;
            }
        }
        writeln!(out, "}}")
    }
}

/// Sets the subtrees of `children` side by side, as close as their contours allow (Reingold and
/// Tilford, 1981), and centres them. A contour is the left and right edge of each level, from the
/// middle of its top. Returns the contour of all.
fn pack(children: &[usize], contours: &mut [Vec<Spot>], offsets: &mut [f32]) -> Vec<Spot> {
    let mut packed: Vec<Spot> = Vec::new();
    for &child in children {
        let contour = std::mem::take(&mut contours[child]);
        let overlaps =
            packed.iter().zip(&contour).map(|(left, right)| left.1 + SIBLING_GAP - right.0);
        offsets[child] = overlaps.fold(0.0, f32::max).round();
        for (level, (left, right)) in contour.into_iter().enumerate() {
            match packed.get_mut(level) {
                Some(span) => span.1 = right + offsets[child],
                None => packed.push((left + offsets[child], right + offsets[child])),
            }
        }
    }
    // A parent stands right over its middle child, or between the two.
    let offset = |place: usize| children.get(place).map_or(0.0, |&child| offsets[child]);
    let middle =
        offset(children.len().saturating_sub(1) / 2).midpoint(offset(children.len() / 2)).round();
    children.iter().for_each(|&child| offsets[child] -= middle);
    packed.into_iter().map(|(left, right)| (left - middle, right - middle)).collect()
}

/// Writes the tree of each of `searches`, under the puzzle's `label`.
pub(crate) fn write(
    label: &str,
    searches: &[(Heading, Log)],
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    let trees: Vec<Tree> = searches.iter().map(|(_, log)| Tree::of(log)).collect();
    let heading = |(Heading { title, caption }, log): &(Heading, Log)| {
        let notice = log.cut_notice().map(|notice| format!(". {notice}")).unwrap_or_default();
        Heading { title: title.clone(), caption: format!("{caption}{notice}") }
    };
    let headings: Vec<Heading> = searches.iter().map(heading).collect();
    if format == Format::Dot {
        return trees.iter().zip(&headings).try_for_each(|(tree, Heading { title, caption })| {
            tree.write_dot(&[label, title, caption], out)
        });
    }
    if let Some(tree) = trees.iter().find(|tree| tree.cards.len() > MOST_NODES) {
        return Err(io::Error::other(format!(
            "a picture has room for {} nodes, and the tree has {}; lower --max-rows, or write it as .dot",
            grouped(MOST_NODES as u64),
            grouped(tree.cards.len() as u64)
        )));
    }
    let cards = || trees.iter().flat_map(|tree| &tree.cards);
    let is_used = |(key, _): &(Standing, &str)| {
        cards().any(|card| std::mem::discriminant(&card.standing) == std::mem::discriminant(key))
    };
    let keys =
        KEYS.into_iter().filter(is_used).map(|(standing, meaning)| (Some(standing), meaning));
    let keys: Vec<Key> =
        keys.chain(cards().any(|card| card.is_on_path).then_some((None, "solution"))).collect();
    let footnote = match cards().next().map(|card| card.board.map(|board| board.layout)) {
        None => "There is no tree, since no search was needed.",
        Some(Some(Layout::Tiles)) => {
            "A move is the direction in which the blank goes. Dark tiles are in place."
        }
        _ => "",
    };
    let parts = trees.iter().zip(&headings).map(|(tree, heading)| tree.part(heading));
    write_still(&sheet::draw(label, parts.collect(), &keys, footnote), format, out)
}

//! Where a graph's nodes and edges go: in layers, by `layout-rs`, from the start on the left.

use layout::core::base::Orientation;
use layout::core::format::{ClipHandle, RenderBackend};
use layout::core::geometry::{Point, Position};
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, LineEndKind, ShapeKind};
use layout::topo::layout::VisualGraph;

use super::super::shapes::Spot;
use super::{Edge, Network};

/// The room kept round a node, across and down.
const HALO: Point = Point { x: 26.0, y: 34.0 };
/// Edges stop this far from a node, so that its border does not hide an arrow's tip.
const CLEARANCE: f64 = 4.0;
/// The straight pieces that stand for one cubic curve.
const PIECES: usize = 12;

pub(super) struct Layout {
    pub(super) size: Spot,
    pub(super) centres: Vec<Spot>,
    /// In the order of the graph's edges.
    pub(super) curves: Vec<Curve>,
}

#[derive(Clone, Default)]
pub(super) struct Curve {
    /// From the edge's first end to its second.
    pub(super) points: Vec<Spot>,
    pub(super) label: String,
    pub(super) middle: Spot,
}

impl Layout {
    pub(super) fn of(network: &dyn Network, node_size: impl Fn(usize) -> Spot) -> Self {
        let edges: Vec<Edge> = network.edges().collect();
        let order = breadth_first_order(network, &edges);
        let rank = |node: usize| order.iter().position(|&other| other == node).unwrap_or(0);
        let mut graph = VisualGraph::new(Orientation::LeftToRight);
        let add_node = |&node: &usize| {
            let (width, height) = node_size(node);
            let size = Point::new(width.into(), height.into()).add(Point::splat(2.0 * CLEARANCE));
            let (shape, look) = (ShapeKind::new_box(""), StyleAttr::simple());
            let mut element = Element::create(shape, look, Orientation::LeftToRight, size);
            element.pos = Position::new(Point::zero(), size, Point::zero(), HALO);
            graph.add_node(element)
        };
        let handles: Vec<_> = order.iter().map(add_node).collect();

        let has_costs = edges.iter().any(|edge| network.figure(edge.cost) != "1");
        let label = |edge: &Edge| if has_costs { network.figure(edge.cost) } else { String::new() };
        let mut curves = Curves(
            edges.iter().map(|edge| Curve { label: label(edge), ..Curve::default() }).collect(),
        );
        for (place, edge) in edges.iter().enumerate() {
            let [from, to] = edge.ends.map(rank);
            // Only an edge with text gets a point of its own, which keeps it off a parallel one.
            let arrow =
                Arrow::simple_with_properties(&format!("{:1}", label(edge)), place.to_string());
            let arrow = Arrow { start: LineEndKind::None, end: LineEndKind::Arrow, ..arrow };
            match from <= to {
                true => graph.add_edge(arrow, handles[from], handles[to]),
                false => graph.add_edge(arrow.reverse(), handles[to], handles[from]),
            }
        }
        graph.do_it(false, false, false, &mut curves);
        let centres = (0..order.len()).map(|node| spot(graph.pos(handles[rank(node)]).center()));
        Self { size: (0.0, 0.0), centres: centres.collect(), curves: curves.0 }.trimmed(node_size)
    }

    /// The same, moved to the corner and measured.
    fn trimmed(mut self, node_size: impl Fn(usize) -> Spot) -> Self {
        let nodes =
            self.centres.iter().enumerate().map(|(node, &centre)| (centre, node_size(node)));
        let points = self.curves.iter().flat_map(|curve| &curve.points);
        let (mut low, mut high) = ((f32::MAX, f32::MAX), (f32::MIN, f32::MIN));
        for ((x, y), (width, height)) in nodes.chain(points.map(|&point| (point, (16.0, 16.0)))) {
            low = (low.0.min(x - width / 2.0), low.1.min(y - height / 2.0));
            high = (high.0.max(x + width / 2.0), high.1.max(y + height / 2.0));
        }
        let curves = self.curves.iter_mut();
        let points = curves.flat_map(|curve| curve.points.iter_mut().chain([&mut curve.middle]));
        for (x, y) in points.chain(&mut self.centres) {
            (*x, *y) = (*x - low.0, *y - low.1);
        }
        Self { size: (high.0 - low.0, high.1 - low.1), ..self }
    }
}

/// The nodes by their distance from the start, whichever way the edges point. Edges are laid out
/// from the earlier node to the later one, so there is no cycle.
fn breadth_first_order(network: &dyn Network, edges: &[Edge]) -> Vec<usize> {
    let (mut order, mut next) = (vec![network.start()], 0);
    while order.len() < network.nodes() {
        let Some(&node) = order.get(next) else {
            order.extend((0..network.nodes()).find(|node| !order.contains(node)));
            continue;
        };
        next += 1;
        for side in 0..2 {
            for edge in edges.iter().filter(|edge| edge.ends[side] == node) {
                let other = edge.ends[1 - side];
                order.extend((!order.contains(&other)).then_some(other));
            }
        }
    }
    order
}

fn spot(point: Point) -> Spot {
    (point.x as f32, point.y as f32)
}

/// Takes the edges from a layout, and ignores the rest of its drawing.
struct Curves(Vec<Curve>);

impl RenderBackend for Curves {
    /// `path` is the first point and its handle, and then each later point after its handle.
    fn draw_arrow(
        &mut self,
        path: &[(Point, Point)],
        _dashed: bool,
        (is_reversed, _): (bool, bool),
        _look: &StyleAttr,
        place: Option<String>,
        _text: &str,
    ) {
        let Some(place) = place.and_then(|place| place.parse::<usize>().ok()) else { return };
        let (curve, (mut from, mut leaving)) = (&mut self.0[place], path[0]);
        curve.points.push(spot(from));
        for &(arriving, to) in &path[1..] {
            let along = |piece| cubic([from, leaving, arriving, to], piece as f64 / PIECES as f64);
            curve.points.extend((1..=PIECES).map(along));
            (from, leaving) = (to, to.add(to.sub(arriving)));
        }
        curve.middle = spot(path[path.len() / 2].1);
        if is_reversed {
            curve.points.reverse();
        }
    }

    fn draw_rect(
        &mut self,
        _: Point,
        _: Point,
        _: &StyleAttr,
        _: Option<String>,
        _: Option<ClipHandle>,
    ) {
    }
    fn draw_line(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}
    fn draw_circle(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}
    fn draw_text(&mut self, _: Point, _: &str, _: &StyleAttr) {}
    fn create_clip(&mut self, _: Point, _: Point, _: usize) -> ClipHandle {
        0
    }
}

/// The point a `share` of the way along a Bézier curve.
fn cubic(points: [Point; 4], share: f64) -> Spot {
    let rest = 1.0 - share;
    let weights =
        [rest.powi(3), 3.0 * rest * rest * share, 3.0 * rest * share * share, share.powi(3)];
    let terms = points.iter().zip(weights).map(|(point, weight)| point.scale(weight));
    spot(terms.fold(Point::zero(), |sum, term| sum.add(term)))
}

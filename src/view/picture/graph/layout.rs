//! Where a graph's nodes go: in layers, by `layout-rs`, from the start on the left.

use layout::core::base::Orientation;
use layout::core::format::{ClipHandle, RenderBackend};
use layout::core::geometry::{Point, Position};
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, LineEndKind, ShapeKind};
use layout::topo::layout::VisualGraph;

use super::super::shapes::{Area, Spot};
use super::curves::{self, Curve};
use super::{Edge, Network};
use crate::search::Cost;

/// The room kept round a node, across and down.
const HALO: Point = Point { x: 44.0, y: 50.0 };

pub(super) struct Layout {
    pub(super) size: Spot,
    pub(super) nodes: Vec<Area>,
    /// In the order of the graph's edges.
    pub(super) curves: Vec<Curve>,
}

impl Layout {
    pub(super) fn of(network: &dyn Network, node_size: impl Fn(usize) -> Spot) -> Self {
        let edges: Vec<Edge> = network.edges().collect();
        let has_costs = edges.iter().any(|edge| network.figure(edge.cost) != "1");
        let label = |edge: &Edge| if has_costs { network.figure(edge.cost) } else { String::new() };
        let labels: Vec<String> = edges.iter().map(label).collect();

        let mut graph = VisualGraph::new(Orientation::LeftToRight);
        let add_node = |node| {
            let (width, height) = node_size(node);
            let size = Point::new(width.into(), height.into());
            let (shape, look) = (ShapeKind::new_box(""), StyleAttr::simple());
            let mut element = Element::create(shape, look, Orientation::LeftToRight, size);
            element.pos = Position::new(Point::zero(), size, Point::zero(), HALO);
            graph.add_node(element)
        };
        let handles: Vec<_> = (0..network.nodes()).map(add_node).collect();

        // An edge that would close a cycle is laid out backwards, so the nearest ones go in first.
        let distances = distances(network, &edges);
        let nearness = |node: usize| (distances[node], node);
        let mut places: Vec<usize> = (0..edges.len()).collect();
        places.sort_by_key(|&place| nearness(edges[place].ends[0]));
        for place in places {
            let [from, to] = edges[place].ends;
            // Only an edge with text gets a point of its own, which keeps it off a parallel one.
            let arrow =
                Arrow::simple_with_properties(&format!("{:1}", labels[place]), place.to_string());
            let arrow = Arrow { start: LineEndKind::None, end: LineEndKind::Arrow, ..arrow };
            match network.is_directed() || nearness(from) <= nearness(to) {
                true => graph.add_edge(arrow, handles[from], handles[to]),
                false => graph.add_edge(arrow.reverse(), handles[to], handles[from]),
            }
        }
        let mut bends = Bends(vec![Vec::new(); edges.len()]);
        graph.do_it(false, false, false, &mut bends);

        let area =
            |node: usize| Area::centred(spot(graph.pos(handles[node]).center()), node_size(node));
        let nodes: Vec<Area> = (0..network.nodes()).map(area).collect();
        let curves = curves::through(&nodes, &edges, bends.0, labels);
        Self { size: (0.0, 0.0), nodes, curves }.trimmed()
    }

    /// The same, moved to the corner and measured.
    fn trimmed(mut self) -> Self {
        let points = self.curves.iter().flat_map(|curve| &curve.points);
        let lines = points.map(|&point| Area::around(point, 8.0));
        let (mut low, mut high) = ((f32::MAX, f32::MAX), (f32::MIN, f32::MIN));
        for Area { left, top, width, height } in lines.chain(self.nodes.iter().copied()) {
            low = (low.0.min(left), low.1.min(top));
            high = (high.0.max(left + width), high.1.max(top + height));
        }
        let curves = self.curves.iter_mut();
        for (x, y) in
            curves.flat_map(|curve| curve.points.iter_mut().chain([&mut curve.label_centre]))
        {
            (*x, *y) = (*x - low.0, *y - low.1);
        }
        for Area { left, top, .. } in &mut self.nodes {
            (*left, *top) = (*left - low.0, *top - low.1);
        }
        Self { size: (high.0 - low.0, high.1 - low.1), ..self }
    }
}

/// The cost from the start to each node, whichever way the edges point, by Bellman and Ford. In
/// this order a cheapest path reads from left to right.
fn distances(network: &dyn Network, edges: &[Edge]) -> Vec<Cost> {
    let mut distances = vec![Cost::MAX; network.nodes()];
    distances[network.start()] = 0;
    for _ in 0..network.nodes() {
        for &Edge { ends: [one, other], cost } in edges {
            for (from, to) in [(one, other), (other, one)] {
                distances[to] = distances[to].min(distances[from].saturating_add(cost));
            }
        }
    }
    distances
}

fn spot(point: Point) -> Spot {
    (point.x as f32, point.y as f32)
}

/// Takes from a layout the points that each edge passes, and ignores the rest of its drawing.
struct Bends(Vec<Vec<Spot>>);

impl RenderBackend for Bends {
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
        // Each point but the first comes after the handle of its curve.
        self.0[place] = path[1..path.len() - 1].iter().map(|&(_, point)| spot(point)).collect();
        if is_reversed {
            self.0[place].reverse();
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

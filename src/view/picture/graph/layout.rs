//! Where a graph's nodes go: in layers, by `layout-rs`, from the start on the left.

use layout::adt::dag::{DAG, NodeHandle};
use layout::core::base::Orientation;
use layout::core::format::Visible;
use layout::core::geometry::{Point, Position};
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;
use layout::topo::placer::Placer;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::super::shapes::{Area, Spot};
use super::curves::{self, Curve, LOOP_HEIGHT};
use super::{Edge, Network};
use crate::search::Cost;

/// The room kept round a node, across and down.
const HALO: Point = Point { x: 44.0, y: 50.0 };
/// The result depends on the order of the nodes, so a graph of this many edges or fewer is laid
/// out in this many orders. A larger one gets fewer.
const TRIES: (usize, usize) = (25, 24);

pub(super) struct Layout {
    pub(super) size: Spot,
    pub(super) nodes: Vec<Area>,
    /// In the order of the graph's edges.
    pub(super) curves: Vec<Curve>,
}

impl Layout {
    /// The least tangled of some layouts of `network`, whose nodes have these `sizes`.
    pub(super) fn of(network: &dyn Network, sizes: &[Spot]) -> Self {
        let edges: Vec<Edge> = network.edges().collect();
        let has_costs = edges.iter().any(|edge| network.figure(edge.cost) != "1");
        let label = |edge: &Edge| if has_costs { network.figure(edge.cost) } else { String::new() };
        let labels: Vec<String> = edges.iter().map(label).collect();
        let forward = without_cycles(network, &edges);

        let mut order: Vec<usize> = (0..network.nodes()).collect();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let tries = TRIES.1 * TRIES.0.pow(2) / edges.len().max(TRIES.0).pow(2);
        let layouts = (0..tries.max(1)).map(|_| {
            let (nodes, bends) = place(&order, sizes, &forward, &edges, &labels);
            order.shuffle(&mut random);
            let curves = curves::through(&nodes, &edges, bends, &labels, network.is_directed());
            Self { size: (0.0, 0.0), nodes, curves }.trimmed()
        });
        let untidiness = |layout: &Self| {
            let length: f32 = layout.curves.iter().map(Curve::length).sum();
            (curves::tangles(&layout.curves, &layout.nodes), length as u32)
        };
        layouts.min_by_key(untidiness).expect("there is at least one try")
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

/// The area of each node, and the points that each edge passes. Nodes go in in this `order`, and
/// edges as `forward` has them.
fn place(
    order: &[usize],
    sizes: &[Spot],
    forward: &[[usize; 2]],
    edges: &[Edge],
    labels: &[String],
) -> (Vec<Area>, Vec<Vec<Spot>>) {
    let mut graph = VisualGraph::new(Orientation::LeftToRight);
    graph.dag.set_validate(false);
    // The more edges there are to a node, the more room they need between the layers.
    let crowding = (edges.len() as f64 / order.len() as f64).clamp(1.25, 3.0) / 1.25;
    let halo = Point::new(HALO.x * crowding.powi(2), HALO.y);
    let mut handles = vec![NodeHandle::new(0); order.len()];
    for &node in order {
        let loops = forward.iter().filter(|&&ends| ends == [node; 2]).count() as f32;
        let (width, height) = sizes[node];
        let size = Point::new(width.into(), (height + 2.0 * loops * LOOP_HEIGHT).into());
        let (shape, look) = (ShapeKind::new_box(""), StyleAttr::simple());
        let mut element = Element::create(shape, look, Orientation::LeftToRight, size);
        element.pos = Position::new(Point::zero(), size, Point::zero(), halo);
        handles[node] = graph.add_node(element);
    }
    let placed = || (0..edges.len()).filter(|&edge| forward[edge][0] != forward[edge][1]);
    for edge in placed() {
        // Only an edge with text gets a point of its own, which keeps it off a parallel one.
        let (arrow, [from, to]) = (Arrow::simple(&format!("{:1}", labels[edge])), forward[edge]);
        graph.add_edge(arrow, handles[from], handles[to]);
    }
    // These are the steps of `do_it`, less the drawing, which panics on some graphs.
    graph.to_valid_dag();
    graph.split_text_edges();
    graph.split_long_edges(false);
    graph.iter_nodes().for_each(|node| graph.element_mut(node).resize());
    Placer::new(&mut graph).layout(false);

    let centre = |node: NodeHandle| {
        let Point { x, y } = graph.pos(node).center();
        (x as f32, y as f32)
    };
    let mut bends = vec![Vec::new(); edges.len()];
    // The edges' own points were added in order, after the nodes.
    for (edge, own) in placed().zip(order.len()..) {
        let onward = |step: fn(&DAG, NodeHandle) -> Option<NodeHandle>| {
            let next = |&node: &NodeHandle| {
                step(&graph.dag, node).filter(|&next| graph.is_connector(next))
            };
            Vec::from_iter(std::iter::successors(Some(NodeHandle::new(own)), next).map(centre))
        };
        let before = onward(DAG::single_pred).into_iter().skip(1).rev();
        bends[edge] = before.chain(onward(DAG::single_succ)).collect();
        if forward[edge] != edges[edge].ends {
            bends[edge].reverse();
        }
    }
    let areas = handles.iter().zip(sizes).map(|(&node, &size)| Area::centred(centre(node), size));
    (areas.collect(), bends)
}

/// The ends of each edge, from left to right: away from the start, and along an arrow unless that
/// would close a cycle.
fn without_cycles(network: &dyn Network, edges: &[Edge]) -> Vec<[usize; 2]> {
    let distances = distances(network, edges);
    let nearness = |node: usize| (distances[node], node != network.start(), node);
    let mut forward: Vec<[usize; 2]> = edges.iter().map(|edge| edge.ends).collect();
    let mut nearest_first: Vec<&mut [usize; 2]> = forward.iter_mut().collect();
    nearest_first.sort_by_key(|ends| nearness(ends[0]));
    let mut dag = DAG::new();
    dag.new_nodes(network.nodes());
    for ends in nearest_first.into_iter().filter(|ends| ends[0] != ends[1]) {
        let [from, to] = ends.map(NodeHandle::new);
        let goes_back = match network.is_directed() {
            true => dag.is_reachable(to, from),
            false => nearness(ends[1]) < nearness(ends[0]),
        };
        if goes_back {
            ends.reverse();
        }
        dag.add_edge(NodeHandle::new(ends[0]), NodeHandle::new(ends[1]));
    }
    forward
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

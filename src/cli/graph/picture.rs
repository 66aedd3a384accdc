//! A query of a graph, as pictures need it.

use std::borrow::Cow;

use crate::graph::{Node, Route};
use crate::search::{Cost, Problem};
use crate::view::picture::graph::{Edge, Network};

impl Network for Route<'_> {
    fn nodes(&self) -> usize {
        self.graph().nodes()
    }

    fn is_directed(&self) -> bool {
        self.graph().is_directed()
    }

    fn name(&self, node: usize) -> Cow<'_, str> {
        self.graph().name(node as Node)
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.graph().find(name).ok().map(|node| node as usize)
    }

    fn start(&self) -> usize {
        Problem::start(self) as usize
    }

    fn is_goal(&self, node: usize) -> bool {
        Problem::is_goal(self, &(node as Node))
    }

    fn estimate(&self, node: usize) -> Option<Cost> {
        self.graph().estimate(node as Node)
    }

    fn edges(&self) -> Box<dyn Iterator<Item = Edge> + '_> {
        let graph = self.graph();
        Box::new((0..graph.nodes() as Node).flat_map(move |from| {
            // An undirected edge is stored from both of its ends.
            let arcs =
                graph.successors(from).filter(move |&(to, _)| graph.is_directed() || from <= to);
            arcs.map(move |(to, cost)| Edge { ends: [from as usize, to as usize], cost })
        }))
    }

    fn figure(&self, cost: Cost) -> String {
        self.graph().decimal(cost).to_string()
    }
}

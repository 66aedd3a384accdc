//! Choosing landmarks, and measuring the distances from all of them at once.
//!
//! Dijkstra's algorithm would visit the corners in another order for each landmark. Here all the
//! distances of a corner spread to its neighbours together, in a few vector instructions, while sweeps
//! pass down, across, up and back over the map. Shortest paths seldom turn round, so one of the four
//! carries a distance most of its way, and a corner is visited about five times.

use super::graph::Edge;
use super::hierarchy::{Hierarchy, Rank};
use crate::maze::cost::{DIAGONAL, STRAIGHT};
use crate::maze::engines::jump::terrain::Place;
use crate::search::{Limit, Meter};

pub(super) const LANES: usize = 32;
const LANDMARKS: usize = LANES - 4;

/// Distances count in this unit. A straight step is a whole number of them, and a diagonal step falls
/// short of one by the least possible, so paths that tie still do.
pub(super) const UNIT: u64 = 39_202;
const _: () = assert!(STRAIGHT.is_multiple_of(UNIT) && (DIAGONAL + 1).is_multiple_of(UNIT));

/// Distances are capped here, some 38,000 steps out, so that their sums and differences fit.
pub(super) const FARTHEST: i32 = 1 << 29;

#[inline(always)]
pub(super) fn in_units(cost: u64) -> i32 {
    cost.div_ceil(UNIT).min(FARTHEST as u64) as i32
}

/// Two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Distances(pub(super) [i32; LANES]);

impl Distances {
    /// The slopes of a place, with no landmark measured yet.
    pub(super) fn unmeasured(place: Place) -> Self {
        let [x, y] = place.map(|coordinate| coordinate as i64);
        let [long, short] = [STRAIGHT, DIAGONAL - STRAIGHT].map(|cost| i64::from(in_units(cost)));
        let slopes = [
            x * long + y * short,
            x * long - y * short,
            y * long + x * short,
            y * long - x * short,
        ];
        let mut distances = [FARTHEST; LANES];
        for (distance, slope) in distances[LANDMARKS..].iter_mut().zip(slopes) {
            *distance = slope.clamp((-FARTHEST).into(), FARTHEST.into()) as i32;
        }
        Self(distances)
    }
}

/// The tables have a row for each rank of the core.
pub(super) struct LandmarkSearch<'a> {
    hierarchy: &'a Hierarchy,
    first_rank: Rank,
    places: &'a [Place],
    distances: &'a mut [Distances],
    /// The rows with a lowered distance, whose edges are still to be relaxed.
    is_changed: Vec<bool>,
}

impl<'a> LandmarkSearch<'a> {
    pub(super) fn new(
        hierarchy: &'a Hierarchy,
        places: &'a [Place],
        distances: &'a mut [Distances],
    ) -> Self {
        let first_rank = hierarchy.core().start;
        Self { hierarchy, first_rank, places, distances, is_changed: vec![false; places.len()] }
    }

    /// The rows next to `row`, each with the edge to it.
    #[inline(always)]
    fn neighbours(&self, row: usize) -> impl Iterator<Item = (usize, &'a Edge)> + use<'a> {
        let first = self.first_rank;
        let edges = self.hierarchy.edges(first + row as Rank);
        edges.iter().map(move |edge| ((edge.to - first) as usize, edge))
    }

    /// Gives each connected component of the core its own landmarks, and returns each row's.
    #[inline(always)]
    pub(super) fn choose_landmarks(&mut self) -> Vec<u32> {
        const UNSEEN: u32 = u32::MAX;
        let (mut components, mut members) = (vec![UNSEEN; self.places.len()], Vec::new());
        for seed in 0..components.len() {
            if components[seed] != UNSEEN {
                continue;
            }
            components[seed] = seed as u32;
            members.clear();
            members.push(seed);
            let mut next = 0;
            while let Some(&member) = members.get(next) {
                next += 1;
                for (row, _) in self.neighbours(member) {
                    if components[row] == UNSEEN {
                        components[row] = seed as u32;
                        members.push(row);
                    }
                }
            }
            for (lane, row) in self.rim(&members).into_iter().enumerate() {
                self.distances[row as usize].0[lane] = 0;
                self.is_changed[row as usize] = true;
            }
        }
        components
    }

    /// The members nearest to points spaced evenly round their bounding box. A landmark bounds best
    /// the paths that lead straight towards it or away, so the far side of the map is its place.
    #[inline(always)]
    fn rim(&self, members: &[usize]) -> [u32; LANDMARKS] {
        let [[left, width], [top, height]] = [0, 1].map(|axis| {
            let coordinates = members.iter().map(|&row| self.places[row][axis]);
            let (low, high) =
                coordinates.fold((usize::MAX, 0), |(low, high), at| (at.min(low), at.max(high)));
            [low as f32, (high - low) as f32]
        });
        let (mut xs, mut ys) = ([0.0; LANDMARKS], [0.0; LANDMARKS]);
        for lane in 0..LANDMARKS {
            let along = (lane / 4) as f32 / (LANDMARKS / 4) as f32;
            let [x, y] =
                [[along, 0.0], [1.0, along], [1.0 - along, 1.0], [0.0, 1.0 - along]][lane % 4];
            (xs[lane], ys[lane]) = (left + x * width, top + y * height);
        }
        let (mut nearest, mut distances) = ([0; LANDMARKS], [f32::MAX; LANDMARKS]);
        for &row in members {
            let [x, y] = self.places[row].map(|coordinate| coordinate as f32);
            for lane in 0..LANDMARKS {
                let distance = (x - xs[lane]).abs() + (y - ys[lane]).abs();
                if distance < distances[lane] {
                    (nearest[lane], distances[lane]) = (row as u32, distance);
                }
            }
        }
        nearest
    }

    /// Lowers distances until no edge can lower one.
    #[inline(always)]
    pub(super) fn spread(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let downwards = Vec::from_iter(0..self.places.len() as u32);
        let mut rightwards = downwards.clone();
        rightwards.sort_by_key(|&row| self.places[row as usize][0]);
        let mut sweeps = [downwards, rightwards];
        while self.is_changed.contains(&true) {
            meter.poll()?;
            for &row in &sweeps[0] {
                if std::mem::take(&mut self.is_changed[row as usize]) {
                    self.relax_edges(row as usize);
                }
            }
            sweeps[0].reverse();
            sweeps.swap(0, 1);
        }
        Ok(())
    }

    #[inline(always)]
    fn relax_edges(&mut self, row: usize) {
        let here = self.distances[row].0;
        for (neighbour, edge) in self.neighbours(row) {
            let (cost, mut is_lowered) = (in_units(edge.cost), false);
            for (there, here) in self.distances[neighbour].0.iter_mut().zip(&here) {
                is_lowered |= here + cost < *there;
                *there = (here + cost).min(*there);
            }
            self.is_changed[neighbour] |= is_lowered;
        }
    }
}

//! Choosing landmarks, and measuring the distances from all of them at once.
//!
//! Dijkstra's algorithm would visit the corners in another order for each landmark. Here all the
//! heights of a corner spread to its neighbours together, in a few vector instructions, while sweeps
//! pass down, across, up and back over the map. Shortest paths seldom turn round, so one of the four
//! carries a distance most of its way, and a corner is visited about five times.

use super::graph::Edge;
use super::hierarchy::{Hierarchy, Rank};
use super::landmarks::{Heights, LANDMARKS, in_units};
use crate::maze::engines::jump::terrain::Place;
use crate::search::{Limit, Meter};

/// The tables have a row for each rank of the core.
pub(super) struct Survey<'a> {
    hierarchy: &'a Hierarchy,
    first_rank: Rank,
    places: &'a [Place],
    heights: &'a mut [Heights],
    /// The rows whose neighbours have yet to hear of a lower height.
    has_news: Vec<bool>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(
        hierarchy: &'a Hierarchy,
        places: &'a [Place],
        heights: &'a mut [Heights],
    ) -> Self {
        let first_rank = hierarchy.core().start;
        Self { hierarchy, first_rank, places, heights, has_news: vec![false; places.len()] }
    }

    /// The rows next to `row`, each with the edge to it.
    #[inline(always)]
    fn neighbours(&self, row: usize) -> impl Iterator<Item = (usize, &'a Edge)> + use<'a> {
        let first = self.first_rank;
        let edges = self.hierarchy.edges(first + row as Rank);
        edges.iter().map(move |edge| ((edge.to - first) as usize, edge))
    }

    /// Gives each connected piece of the core its own landmarks, and returns the piece of each row.
    #[inline(always)]
    pub(super) fn plant_landmarks(&mut self) -> Vec<u32> {
        const UNSEEN: u32 = u32::MAX;
        let (mut pieces, mut members) = (vec![UNSEEN; self.places.len()], Vec::new());
        for seed in 0..pieces.len() {
            if pieces[seed] != UNSEEN {
                continue;
            }
            pieces[seed] = seed as u32;
            members.clear();
            members.push(seed);
            let mut next = 0;
            while let Some(&member) = members.get(next) {
                next += 1;
                for (row, _) in self.neighbours(member) {
                    if pieces[row] == UNSEEN {
                        pieces[row] = seed as u32;
                        members.push(row);
                    }
                }
            }
            for (lane, row) in self.rim(&members).into_iter().enumerate() {
                self.heights[row as usize].0[lane] = 0;
                self.has_news[row as usize] = true;
            }
        }
        pieces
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

    /// Lowers heights until no edge can lower one.
    #[inline(always)]
    pub(super) fn spread(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let downwards = Vec::from_iter(0..self.places.len() as u32);
        let mut rightwards = downwards.clone();
        rightwards.sort_by_key(|&row| self.places[row as usize][0]);
        let mut sweeps = [downwards, rightwards];
        while self.has_news.contains(&true) {
            meter.poll()?;
            for &row in &sweeps[0] {
                if std::mem::take(&mut self.has_news[row as usize]) {
                    self.tell_neighbours(row as usize);
                }
            }
            sweeps[0].reverse();
            sweeps.swap(0, 1);
        }
        Ok(())
    }

    #[inline(always)]
    fn tell_neighbours(&mut self, row: usize) {
        let here = self.heights[row].0;
        for (neighbour, edge) in self.neighbours(row) {
            let (cost, mut is_lowered) = (in_units(edge.cost), false);
            for (there, here) in self.heights[neighbour].0.iter_mut().zip(&here) {
                is_lowered |= here + cost < *there;
                *there = (here + cost).min(*there);
            }
            self.has_news[neighbour] |= is_lowered;
        }
    }
}

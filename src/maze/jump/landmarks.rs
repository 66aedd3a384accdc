//! Lower bounds from landmarks.
//!
//! If `a` is 70 from a landmark and `b` is 100 from it, the way from `a` to `b` costs at least 30. Each
//! corner of the core stores sixteen such *heights* in one cache line, and a bound is the largest
//! difference. Four of them are slopes across the map, which together give the octile distance.
//!
//! Landmarks are measured over the core with its edges taken both ways. So no edge joins two heights
//! that differ by more than its cost, which is all that a bound needs.

use super::hierarchy::Hierarchy;
use super::scan::{JumpPoint, Scanner};
use super::survey::Survey;
use crate::maze::cost::{DIAGONAL, STRAIGHT};
use crate::memory::prefetch;
use crate::search::{Limit, Meter};

const HEIGHTS: usize = 16;
const SLOPES: usize = 4;
pub(super) const MOST_LANDMARKS: usize = HEIGHTS - SLOPES;

/// A piece of the core this small is searched faster than it is measured.
const SMALL_PIECE: usize = 16;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Heights([i32; HEIGHTS]);

pub(super) struct Landmarks {
    /// The row of each corner of the core in the tables below.
    rows: Vec<u32>,
    heights: Vec<Heights>,
    /// Which connected piece of the core each row is in.
    pieces: Vec<u32>,
    /// Heights are costs without this many low bits.
    shift: u32,
    /// The number of bits in the cost of an average edge.
    pub(super) edge_bits: u32,
}

/// What the heights say about a goal: from a height under `floor` or over `ceiling`, the difference
/// remains to be paid.
pub(super) struct Target {
    floor: [i32; HEIGHTS],
    ceiling: [i32; HEIGHTS],
}

impl Landmarks {
    pub(super) fn new(
        scanner: &Scanner,
        hierarchy: &Hierarchy,
        count: usize,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let mut rows = vec![0; scanner.corners().len()];
        let mut corners = Vec::new();
        for (point, _) in hierarchy.core() {
            if corners.last() != Some(&point.corner()) {
                rows[point.corner()] = corners.len() as u32;
                corners.push(point.corner());
            }
        }
        let mut survey = Survey::new(hierarchy, &rows, corners.len());

        let mut pieces = vec![0; corners.len()];
        let mut members = Vec::new();
        for row in 0..corners.len() as u32 {
            if survey.distances[row as usize] == u64::MAX {
                let piece = survey.measure_from(row).to_vec();
                piece.iter().for_each(|&member| pieces[member as usize] = row);
                if piece.len() > SMALL_PIECE {
                    members.push(piece);
                }
            }
        }

        let slopes = |corner: usize| {
            let [x, y] =
                scanner.coordinates(scanner.corners()[corner]).map(|coordinate| coordinate as i64);
            let (long, short) = (STRAIGHT as i64, (DIAGONAL - STRAIGHT) as i64);
            [x * long + y * short, x * long - y * short, y * long + x * short, y * long - x * short]
        };
        let steepest =
            corners.iter().flat_map(|&corner| slopes(corner)).map(i64::unsigned_abs).max();
        let widest = survey.distances.iter().max().map(|radius| 2 * radius);
        let shift = (steepest.max(widest).unwrap_or(0) | 1).ilog2().saturating_sub(28);

        let mut heights = vec![Heights::default(); corners.len()];
        for (heights, &corner) in heights.iter_mut().zip(&corners) {
            heights.0[MOST_LANDMARKS..]
                .copy_from_slice(&slopes(corner).map(|slope| (slope >> shift) as i32));
        }
        for mut piece in members {
            piece.sort_unstable();
            // Each landmark is the corner farthest from those before it.
            let mut nearest: Vec<u64> =
                piece.iter().map(|&row| survey.distances[row as usize]).collect();
            for landmark in 0..count {
                meter.poll()?;
                let farthest = (0..piece.len()).max_by_key(|&member| nearest[member]).unwrap_or(0);
                piece.iter().for_each(|&row| survey.distances[row as usize] = u64::MAX);
                survey.measure_from(piece[farthest]);
                for (&row, nearest) in piece.iter().zip(&mut nearest) {
                    let distance = survey.distances[row as usize];
                    heights[row as usize].0[landmark] = (distance >> shift) as i32;
                    *nearest = if landmark == 0 { distance } else { distance.min(*nearest) };
                }
            }
        }
        Ok(Self { rows, heights, pieces, shift, edge_bits: survey.edge_bits })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.rows[..]) + size_of_val(&self.heights[..]) + size_of_val(&self.pieces[..])
    }

    #[inline(always)]
    pub(super) fn piece(&self, point: JumpPoint) -> u32 {
        self.pieces[self.rows[point.corner()] as usize]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, point: JumpPoint) {
        prefetch(&self.heights[self.rows[point.corner()] as usize]);
    }

    /// The target for a goal that is reached from these points of the core, at these further costs.
    #[inline(always)]
    pub(super) fn target(&self, exits: &[(JumpPoint, u64)]) -> Target {
        const FAR: i32 = 1 << 30;
        let mut target = Target { floor: [FAR; HEIGHTS], ceiling: [-FAR; HEIGHTS] };
        for &(exit, cost) in exits {
            let heights = &self.heights[self.rows[exit.corner()] as usize].0;
            // One less makes up for the low bits that the heights have lost.
            let cost = (cost >> self.shift).min(FAR as u64 / 2) as i32 - 1;
            for (lane, height) in heights.iter().enumerate() {
                target.floor[lane] = target.floor[lane].min(height + cost);
                target.ceiling[lane] = target.ceiling[lane].max(height - cost);
            }
        }
        target
    }

    /// No path from this point of the core to the target costs less.
    #[inline(always)]
    pub(super) fn bound(&self, point: JumpPoint, target: &Target) -> u64 {
        let heights = &self.heights[self.rows[point.corner()] as usize].0;
        let mut bound = 0;
        for (lane, height) in heights.iter().enumerate() {
            bound = bound.max((target.floor[lane] - height).max(height - target.ceiling[lane]));
        }
        (bound as u64) << self.shift
    }
}

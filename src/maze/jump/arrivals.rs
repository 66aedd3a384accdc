//! The jump points from which a goal is reached with no further turn at a corner.
//!
//! Such a path runs along a jump point's diagonal and then straight. So the goal looks along its four
//! straight lines for the diagonals that cross them. A bitmap says where one does, and a list for each
//! diagonal line of the map says whose it is.

use super::bitmap::Bitmap;
use super::scan::{Heading, JumpPoint, Scanner};
use crate::bits::ones;
use crate::maze::cost::{DIAGONAL, STRAIGHT};
use crate::maze::grid::Square;

/// The diagonal that a jump point sends round its corner, from the point's own row to the last open one.
#[derive(Clone, Copy)]
struct Diagonal {
    point: JumpPoint,
    first_row: u32,
    last_row: u32,
}

pub(super) struct Arrivals {
    /// For each heading and each side of it, in that heading's view: the cells on a diagonal between the two.
    crossings: [[Bitmap; 2]; 4],
    /// For each of four directions and each line in it, the diagonals, in the order of their first rows.
    lines: Vec<Vec<Diagonal>>,
    height: usize,
}

impl Arrivals {
    /// What the tables take, but for the diagonals themselves.
    pub(super) fn empty_bytes(scanner: &Scanner) -> usize {
        let [width, height] = scanner.size();
        width * height + 4 * (width + height) * size_of::<Vec<Diagonal>>()
    }

    pub(super) fn bytes(&self, scanner: &Scanner) -> usize {
        Self::empty_bytes(scanner)
            + self.lines.iter().map(Vec::capacity).sum::<usize>() * size_of::<Diagonal>()
    }

    pub(super) fn new(scanner: &Scanner) -> Self {
        let [width, height] = scanner.size();
        let crossings =
            [(); 4].map(|()| [(); 2].map(|()| Bitmap::from_windows(width * height, |_| 0)));
        Self { crossings, lines: vec![Vec::new(); 4 * (width + height)], height }
    }

    /// Notes the diagonal of `steps` steps between two headings. Points must come in reading order.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        scanner: &Scanner,
        point: JumpPoint,
        headings: [Heading; 2],
        steps: usize,
    ) {
        let place = scanner.coordinates(scanner.corners()[point.corner()]);
        for [heading, side] in [headings, [headings[1], headings[0]]] {
            let view = scanner.view(heading);
            let (first, step) = (view.position(place), view.steps[side].wrapping_add(1));
            let crossings = &mut self.crossings[heading][side % 2];
            (0..=steps)
                .for_each(|taken| crossings.set(first.wrapping_add(taken.wrapping_mul(step))));
        }
        let (line, runs_up) = self.line(place, headings);
        let last_row = if runs_up { place[1] - steps } else { place[1] + steps };
        self.lines[line].push(Diagonal {
            point,
            first_row: place[1] as u32,
            last_row: last_row as u32,
        });
    }

    /// The line through a place between two headings, and whether it runs up the map.
    #[inline(always)]
    fn line(&self, [x, y]: [usize; 2], [one, other]: [Heading; 2]) -> (usize, bool) {
        let (leftwards, upwards) = (one.min(other) % 2, one.max(other) % 2);
        let offset = if leftwards == upwards { x + self.height - y } else { x + y };
        (4 * offset + 2 * upwards + leftwards, upwards == 1)
    }

    /// Visits the last jump point of every path to `goal`, with the cost that remains from it.
    #[inline(always)]
    pub(super) fn before(
        &self,
        scanner: &Scanner,
        goal: Square,
        mut visit: impl FnMut(JumpPoint, u64),
    ) {
        let [x, y] = scanner.coordinates(goal);
        for heading in 0..4 {
            let view = scanner.view(heading);
            let end = view.position([x, y]);
            // A path that came from further back would have stopped at the jump point or the wall there.
            let first = end - view.stops.behind(end);
            for side in [heading ^ 2, heading ^ 3] {
                for base in (first..=end).step_by(64) {
                    let within = u64::MAX >> 63usize.saturating_sub(end - base);
                    for bit in ones(self.crossings[heading][side % 2].window(base) & within) {
                        let run = end - base - bit;
                        let place = [
                            [x.wrapping_sub(run), y],
                            [x + run, y],
                            [x, y.wrapping_sub(run)],
                            [x, y + run],
                        ][heading];
                        self.through(place, [heading, side], run as u64 * STRAIGHT, &mut visit);
                    }
                }
            }
        }
    }

    /// Visits the points whose diagonals pass `place`. They end at the same wall, so they lie together.
    #[inline(always)]
    fn through(
        &self,
        place: [usize; 2],
        headings: [Heading; 2],
        cost: u64,
        visit: &mut impl FnMut(JumpPoint, u64),
    ) {
        let ((line, runs_up), row) = (self.line(place, headings), place[1] as u32);
        let rows = |diagonal: &Diagonal| {
            if runs_up {
                (diagonal.last_row, diagonal.first_row)
            } else {
                (diagonal.first_row, diagonal.last_row)
            }
        };
        let line = &self.lines[line];
        for diagonal in &line[line.partition_point(|diagonal| rows(diagonal).1 < row)..] {
            if rows(diagonal).0 > row {
                break;
            }
            visit(diagonal.point, cost + u64::from(diagonal.first_row.abs_diff(row)) * DIAGONAL);
        }
    }
}

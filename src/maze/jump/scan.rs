//! Finding jump points by scanning bitmaps.
//!
//! Of the many shortest paths on a grid, one always takes its diagonal steps as early as it can. Such
//! a path leaves a straight line only just past the corner of a wall. That cell is a *corner*, and a
//! corner with the heading that passes it is a *jump point*. From one jump point to the next, the path
//! runs diagonally and then straight.
//!
//! The map is kept four times, turned so that each heading runs up the bits of a word. A straight run
//! is then a count of trailing zeros, and one piece of code serves all headings.

use super::bitmap::Bitmap;
use crate::bits::ones;
use crate::maze::cost::{DIAGONAL, STRAIGHT, octile};
use crate::maze::grid::{Grid, Square};

/// Right, left, down, up: bit 0 reverses a heading, and bit 1 is its axis.
pub(super) type Heading = usize;

/// A corner's number, in reading order, and a heading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Zeroable)]
pub(super) struct JumpPoint(pub(super) u32);

impl JumpPoint {
    fn new(corner: usize, heading: Heading) -> Self {
        Self((corner * 4 + heading) as u32)
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) fn corner(self) -> usize {
        self.index() / 4
    }

    /// One of four bits, for keeping a set of headings at a corner.
    pub(super) fn heading_bit(self) -> u8 {
        1 << (self.0 % 4)
    }
}

/// The map as seen along one heading. Positions and steps wrap, so a step may be negative.
pub(super) struct View {
    open: Bitmap,
    /// Walls, and the jump points of this heading.
    pub(super) stops: Bitmap,
    /// Where the next stop is a jump point, so that a run is worth making.
    leads: Bitmap,
    /// The position of the grid's first cell.
    origin: usize,
    /// What a step in each heading adds to a position.
    pub(super) steps: [usize; 4],
}

impl View {
    fn new(open: Bitmap, origin: usize, [right, down]: [usize; 2], line: usize) -> Self {
        let stops = Bitmap::from_windows(open.len(), |at| {
            let passes_corner =
                |beside: usize| open.window(beside) & !open.window(beside.wrapping_sub(1));
            let turns = passes_corner(at + line) | passes_corner(at.wrapping_sub(line));
            !open.window(at) | open.window(at.wrapping_sub(1)) & turns
        });
        Self {
            leads: stops.leading_to(&open),
            open,
            stops,
            origin,
            steps: [right, right.wrapping_neg(), down, down.wrapping_neg()],
        }
    }

    /// The views along the rows of `open` and against them.
    fn both_ways(open: Bitmap, axes: [usize; 2], line: usize) -> [Self; 2] {
        let back = Self::new(open.reversed(), open.len() - 1, axes.map(usize::wrapping_neg), line);
        [Self::new(open, 0, axes, line), back]
    }

    #[inline(always)]
    pub(super) fn position(&self, [x, y]: [usize; 2]) -> usize {
        self.origin
            .wrapping_add(x.wrapping_mul(self.steps[0]))
            .wrapping_add(y.wrapping_mul(self.steps[2]))
    }
}

/// Finds the jump points that a cell leads to.
pub(super) struct Scanner {
    views: [View; 4],
    stride: u32,
    lines: usize,
    /// The top left cells of open 2x2 squares: where a diagonal step is allowed.
    squares: Bitmap,
    /// For each 64 cells, which are corners and how many corners come before them.
    ranks: Vec<(u64, u32)>,
    corners: Vec<Square>,
}

impl Scanner {
    pub(super) fn new(grid: &Grid) -> Self {
        let (stride, len) = (grid.stride(), grid.len());
        let lines = len / stride;
        let open = Bitmap::from_windows(len, |at| grid.floor_bits(at));
        let squares = Bitmap::from_windows(len, |at| {
            open.window(at)
                & open.window(at + 1)
                & open.window(at + stride)
                & open.window(at + stride + 1)
        });
        let mut ranks = Vec::with_capacity(len.div_ceil(64));
        let mut corners = Vec::new();
        for at in (0..len).step_by(64) {
            let mut found = 0;
            for row in [at + stride, at.wrapping_sub(stride)] {
                for side in [1, usize::MAX] {
                    let beside = |at: usize| open.window(at.wrapping_add(side));
                    found |= open.window(at) & open.window(row) & beside(at) & !beside(row);
                }
            }
            ranks.push((found, corners.len() as u32));
            corners.extend(ones(found).map(|bit| (at + bit) as Square));
        }
        let [down, up] = View::both_ways(open.transposed(stride, lines), [lines, 1], lines);
        let [right, left] = View::both_ways(open, [1, stride], stride);
        Self {
            views: [right, left, down, up],
            stride: stride as u32,
            lines,
            squares,
            ranks,
            corners,
        }
    }

    /// The most that a scanner of `grid` takes, but for its list of corners: 13 bitmaps and the ranks.
    pub(super) fn bitmap_bytes(grid: &Grid) -> usize {
        grid.len() / 8 * 15
    }

    /// The columns and rows of the grid, its frame included.
    pub(super) fn size(&self) -> [usize; 2] {
        [self.stride as usize, self.lines]
    }

    #[inline(always)]
    pub(super) fn view(&self, heading: Heading) -> &View {
        &self.views[heading]
    }

    /// The cell of each corner.
    pub(super) fn corners(&self) -> &[Square] {
        &self.corners
    }

    /// A cell's column and row, the grid's frame included.
    #[inline(always)]
    pub(super) fn coordinates(&self, cell: Square) -> [usize; 2] {
        [(cell % self.stride) as usize, (cell / self.stride) as usize]
    }

    /// The cost between two cells if nothing stood in the way.
    #[inline(always)]
    pub(super) fn octile(&self, from: Square, to: Square) -> u64 {
        let (from, to) = (self.coordinates(from), self.coordinates(to));
        octile(from[0].abs_diff(to[0]) as u64, from[1].abs_diff(to[1]) as u64)
    }

    /// The jump points at a corner.
    #[inline(always)]
    pub(super) fn jump_points(&self, corner: usize) -> impl Iterator<Item = JumpPoint> + use<> {
        let place = self.coordinates(self.corners[corner]);
        let mut headings = 0;
        for (heading, view) in self.views.iter().enumerate() {
            headings |= u64::from(view.stops.get(view.position(place))) << heading;
        }
        ones(headings).map(move |heading| JumpPoint::new(corner, heading))
    }

    /// Whether the path that runs diagonally and then straight is free.
    #[inline(always)]
    pub(super) fn is_direct(&self, from: Square, to: Square) -> bool {
        let ([from_x, from_y], [to_x, to_y]) = (self.coordinates(from), self.coordinates(to));
        let (across, down) = (from_x.abs_diff(to_x), from_y.abs_diff(to_y));
        let headings = [usize::from(to_x < from_x), 2 + usize::from(to_y < from_y)];
        let (step, square) = self.diagonal(headings);
        let first_square = (from as usize).wrapping_add(square);
        let view = &self.views[headings[usize::from(down > across)]];
        let end = view.position([to_x, to_y]);
        (0..across.min(down))
            .all(|taken| self.squares.get(first_square.wrapping_add(taken.wrapping_mul(step))))
            && (end - across.abs_diff(down)..end)
                .step_by(64)
                .all(|at| view.open.window(at).trailing_ones() as usize >= (end - at).min(64))
    }

    /// Visits the first jump point of every path from `start`, with its cost.
    #[inline(always)]
    pub(super) fn after_start(&self, start: Square, mut visit: impl FnMut(JumpPoint, u64)) {
        let place = self.coordinates(start);
        for heading in 0..4 {
            self.run(start as usize, self.views[heading].position(place), heading, 0, &mut visit);
            self.run_diagonally(start as usize, place, [heading % 2, 2 + heading / 2], &mut visit);
        }
    }

    /// Visits the jump points that follow `point`: straight on, and round the corner that it passed.
    /// Tells `turned` the two headings and the steps of each diagonal.
    #[inline(always)]
    pub(super) fn after(
        &self,
        point: JumpPoint,
        mut visit: impl FnMut(JumpPoint, u64),
        mut turned: impl FnMut([Heading; 2], usize),
    ) {
        let (cell, heading) = (self.corners[point.corner()], point.index() % 4);
        let (place, view) = (self.coordinates(cell), &self.views[heading]);
        let at = view.position(place);
        self.run(cell as usize, at, heading, 0, &mut visit);
        for side in [heading ^ 2, heading ^ 3] {
            let beside = at.wrapping_add(view.steps[side]);
            if view.open.window(beside.wrapping_sub(1)) & 0b11 == 0b10 {
                self.run(cell as usize, self.views[side].position(place), side, 0, &mut visit);
                let steps = self.run_diagonally(cell as usize, place, [heading, side], &mut visit);
                turned([heading, side], steps);
            }
        }
    }

    #[inline(always)]
    fn jump_point(&self, cell: usize, heading: Heading) -> JumpPoint {
        let (corners, before) = self.ranks[cell / 64];
        JumpPoint::new(
            (before + (corners & ((1 << (cell % 64)) - 1)).count_ones()) as usize,
            heading,
        )
    }

    /// What a diagonal step adds to a cell, and where the square that it crosses lies from that cell.
    #[inline(always)]
    fn diagonal(&self, headings: [Heading; 2]) -> (usize, usize) {
        let [first, second] = headings.map(|heading| self.views[0].steps[heading] as isize);
        ((first + second) as usize, (first.min(0) + second.min(0)) as usize)
    }

    /// Runs straight from `cell`, which is `at` in the heading's view, to a jump point or a wall.
    #[inline(always)]
    fn run(
        &self,
        cell: usize,
        at: usize,
        heading: Heading,
        cost: u64,
        visit: &mut impl FnMut(JumpPoint, u64),
    ) {
        let view = &self.views[heading];
        if view.leads.get(at + 1) {
            let steps = 1 + view.stops.ahead(at + 1);
            let corner = cell.wrapping_add(steps.wrapping_mul(self.views[0].steps[heading]));
            visit(self.jump_point(corner, heading), cost + steps as u64 * STRAIGHT);
        }
    }

    /// Runs straight in both `headings` from every cell on the diagonal between them, and counts those cells.
    #[inline(always)]
    fn run_diagonally(
        &self,
        mut cell: usize,
        place: [usize; 2],
        headings: [Heading; 2],
        visit: &mut impl FnMut(JumpPoint, u64),
    ) -> usize {
        let (step, square) = self.diagonal(headings);
        let [first, second] = headings;
        let (first_view, second_view) = (&self.views[first], &self.views[second]);
        let (mut first_at, mut second_at) =
            (first_view.position(place), second_view.position(place));
        let mut steps = 0;
        while self.squares.get(cell.wrapping_add(square)) {
            cell = cell.wrapping_add(step);
            first_at = first_at.wrapping_add(first_view.steps[second]) + 1;
            second_at = second_at.wrapping_add(second_view.steps[first]) + 1;
            steps += 1;
            let cost = steps as u64 * DIAGONAL;
            self.run(cell, first_at, first, cost, visit);
            self.run(cell, second_at, second, cost, visit);
        }
        steps
    }
}

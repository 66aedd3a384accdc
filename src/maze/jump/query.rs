//! One query: climb from both ends to the core, and cross it with A\*.
//!
//! Without preparation every jump point counts as core, its edges are scanned as they are needed,
//! the bound is the octile distance, and each point that is expanded looks for the goal.

use super::Prepared;
use super::hierarchy::{Edge, Hierarchy};
use super::labels::Labels;
use super::landmarks::{Landmarks, Target};
use super::queue::BucketQueue;
use super::scan::{JumpPoint, Scanner};
use crate::maze::cost::{STRAIGHT, resolution};
use crate::maze::grid::Square;
use crate::memory::prefetch;
use crate::search::{Limit, Meter};

/// A jump point, and the cost between it and an end of the path.
type Reached = (JumpPoint, u64);

/// The part of the graph that A\* searches.
trait Core {
    fn bound(&self, point: JumpPoint) -> u64;
    fn after(&self, point: JumpPoint, visit: impl FnMut(JumpPoint, u64));
    /// Told that `point` will soon be expanded.
    fn anticipate(&self, _point: JumpPoint) {}
    /// The cost of the known way from `point` to the goal, or `u64::MAX`.
    fn exit(&self, point: JumpPoint, backward: &Labels) -> u64;
}

impl Core for (&Scanner, Square) {
    #[inline(always)]
    fn bound(&self, point: JumpPoint) -> u64 {
        self.0.octile(self.0.corners()[point.corner()], self.1)
    }

    #[inline(always)]
    fn after(&self, point: JumpPoint, visit: impl FnMut(JumpPoint, u64)) {
        self.0.after(point, visit, |_, _| {});
    }

    #[inline(always)]
    fn exit(&self, point: JumpPoint, _: &Labels) -> u64 {
        if self.0.is_direct(self.0.corners()[point.corner()], self.1) {
            self.bound(point)
        } else {
            u64::MAX
        }
    }
}

impl Core for (&Hierarchy, &Landmarks, Target) {
    #[inline(always)]
    fn bound(&self, point: JumpPoint) -> u64 {
        self.1.bound(point, &self.2)
    }

    #[inline(always)]
    fn after(&self, point: JumpPoint, mut visit: impl FnMut(JumpPoint, u64)) {
        let edges = self.0.across(point);
        // On a large core the time goes in waiting for memory, so all the waits start together.
        for edge in edges {
            self.1.prefetch(edge.point);
            self.0.prefetch(edge.point);
        }
        for edge in edges {
            visit(edge.point, edge.cost);
        }
    }

    #[inline(always)]
    fn exit(&self, point: JumpPoint, backward: &Labels) -> u64 {
        backward.cost(point)
    }

    #[inline(always)]
    fn anticipate(&self, point: JumpPoint) {
        let edges = self.0.across(point);
        [edges.first(), edges.last()].into_iter().flatten().for_each(prefetch);
    }
}

/// The search from one end of the path.
struct Side {
    labels: Labels,
    /// The points reached so far; after the climb, those of the core.
    reached: Vec<Reached>,
}

impl Side {
    #[inline(always)]
    fn reach(&mut self, point: JumpPoint, cost: u64, parent: JumpPoint) {
        if self.labels.improve(point, cost, parent) {
            self.reached.push((point, cost));
        }
    }

    /// Follows `edges` from every contracted point that is reached, and shows each such point to `passed`.
    #[inline(always)]
    fn climb<'h>(
        &mut self,
        hierarchy: &Hierarchy,
        edges: impl Fn(JumpPoint) -> &'h [Edge],
        mut passed: impl FnMut(JumpPoint, u64),
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (mut next, mut kept) = (0, 0);
        while let Some(&(point, cost)) = self.reached.get(next) {
            next += 1;
            if self.labels.cost(point) < cost {
                continue;
            }
            passed(point, cost);
            if hierarchy.is_core(point) {
                self.reached[kept] = (point, cost);
                kept += 1;
            } else {
                meter.tick()?;
                for edge in edges(point) {
                    self.reach(edge.point, cost + edge.cost, point);
                }
            }
        }
        self.reached.truncate(kept);
        Ok(())
    }

    /// Drops the points from whose piece of the core the other side cannot be reached.
    fn keep_pieces_of(&mut self, other: &Self, landmarks: &Landmarks) {
        let shares_piece = |point| {
            other.reached.iter().any(|&(far, _)| landmarks.piece(far) == landmarks.piece(point))
        };
        self.reached.retain(|&(point, _)| shares_piece(point));
    }
}

/// The cheapest path known: its cost, and the corner at which the two sides meet.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub(super) cost: u64,
    corner: usize,
}

impl Meeting {
    const NONE: Self = Self { cost: u64::MAX, corner: 0 };

    /// Says whether the path through `point` is better.
    #[inline(always)]
    fn consider(&mut self, point: JumpPoint, cost: u64, remaining: u64) -> bool {
        let cost = cost.saturating_add(remaining);
        let is_better = cost < self.cost;
        if is_better {
            *self = Self { cost, corner: point.corner() };
        }
        is_better
    }

    /// No cheaper path has a bound this high. The margin keeps rounded bounds from making a tie look
    /// like a chance.
    #[inline(always)]
    fn cutoff(self) -> u64 {
        self.cost - resolution(self.cost).min(self.cost)
    }
}

/// The memory of one query, reused for the next.
pub(super) struct Workspace {
    forward: Side,
    backward: Side,
    /// Points, with their cost so far and that plus their bound.
    queue: BucketQueue<(JumpPoint, u64, u64)>,
}

impl Workspace {
    pub(super) const CORNER_BYTES: usize = 2 * Labels::CORNER_BYTES;

    pub(super) fn new(corners: usize) -> Result<Self, Limit> {
        let side = || Ok::<_, Limit>(Side { labels: Labels::new(corners)?, reached: Vec::new() });
        Ok(Self { forward: side()?, backward: side()?, queue: BucketQueue::default() })
    }

    /// The cheapest path that passes a corner, if there is one.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        scanner: &Scanner,
        prepared: Option<&Prepared>,
        [start, goal]: [Square; 2],
        meter: &mut Meter,
    ) -> Result<Option<Meeting>, Limit> {
        let Self { forward, backward, .. } = self;
        for side in [&mut *forward, backward] {
            side.labels.clear();
            side.reached.clear();
        }
        scanner.after_start(
            start,
            #[inline(always)]
            |point, cost| forward.reach(point, cost, point),
        );

        let mut best = Meeting::NONE;
        if let Some(Prepared { arrivals, hierarchy, landmarks, .. }) = prepared {
            arrivals.before(
                scanner,
                goal,
                #[inline(always)]
                |point, cost| backward.reach(point, cost, point),
            );
            backward.climb(hierarchy, |point| hierarchy.down_to(point), |_, _| {}, meter)?;
            let meet = |point, cost| _ = best.consider(point, cost, backward.labels.cost(point));
            forward.climb(hierarchy, |point| hierarchy.up_from(point), meet, meter)?;
            forward.keep_pieces_of(backward, landmarks);
            backward.keep_pieces_of(forward, landmarks);
            let core = (hierarchy, landmarks, landmarks.target(&backward.reached));
            self.cross(&core, landmarks.edge_bits - 5, &mut best, meter)?;
        } else {
            self.cross(&(scanner, goal), STRAIGHT.ilog2() - 1, &mut best, meter)?;
        }
        Ok((best.cost < u64::MAX).then_some(best))
    }

    /// A\* from the forward side's points, until nothing that waits could beat `best`.
    #[inline(always)]
    fn cross(
        &mut self,
        core: &impl Core,
        bucket_bits: u32,
        best: &mut Meeting,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let Self { forward: Side { labels, reached }, backward, queue } = self;
        let mut lowest = u64::MAX;
        for &(point, cost) in &*reached {
            lowest = lowest.min(cost + core.bound(point));
        }
        queue.reset(lowest, bucket_bits);
        let (mut cutoff, mut paid) = (best.cutoff(), 0);
        for &(point, cost) in &*reached {
            let promise = cost + core.bound(point);
            if promise < cutoff {
                queue.push(promise, (point, cost, promise));
            }
        }
        while let Some((point, cost, promise)) = queue.pop_below(cutoff) {
            if promise >= cutoff || labels.cost(point) < cost {
                continue;
            }
            if best.consider(point, cost, core.exit(point, &backward.labels)) {
                cutoff = best.cutoff();
            }
            meter.tick()?;
            if queue.bytes() > paid {
                meter.reserve(2 * queue.bytes() - paid)?;
                paid = 2 * queue.bytes();
            }
            core.after(
                point,
                #[inline(always)]
                |next, step| {
                    if labels.improve(next, cost + step, point) {
                        let promise = cost + step + core.bound(next);
                        if promise < cutoff {
                            core.anticipate(next);
                            queue.push(promise, (next, cost + step, promise));
                        }
                    }
                },
            );
        }
        Ok(())
    }

    /// The corners of the path that the last search found, in order.
    pub(super) fn corners(&self, meeting: Meeting, hierarchy: Option<&Hierarchy>) -> Vec<usize> {
        let outward: Vec<_> = self.forward.labels.trail(meeting.corner).collect();
        let mut corners = vec![outward.last().map_or(meeting.corner, |(_, first)| first.corner())];
        let Some(hierarchy) = hierarchy else {
            corners.extend(outward.iter().rev().map(|&(corner, _)| corner));
            return corners;
        };
        for &(corner, parent) in outward.iter().rev() {
            hierarchy.unpack_outgoing(parent, corner, &mut corners);
        }
        for (corner, next) in self.backward.labels.trail(meeting.corner) {
            hierarchy.unpack_incoming(corner, next, &mut corners);
        }
        corners
    }
}

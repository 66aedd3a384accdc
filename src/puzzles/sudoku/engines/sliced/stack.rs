//! The states that wait for a guess, packed with no gaps.
//!
//! Bits of a vector cannot be moved about cheaply, but bytes can. So the stack holds 92 *planes*,
//! each with eight candidates of every state in a byte, and one shuffle closes a group's gaps.

use fearless_simd::prelude::*;

use super::CELLS;
use super::frame::{Frame, PADDED_CANDIDATES};
use super::lanes::{
    GROUPS, Group, Lanes, first_lanes, group_width, lane_count, members, transpose_bits,
};
use crate::bits::ones;
use crate::search::{Limit, Meter};

const PLANES: usize = PADDED_CANDIDATES / 8;
const STATE_BYTES: usize = PLANES + size_of::<Owner>();

/// A puzzle's place in its batch.
pub(super) type Owner = u32;

#[derive(Default)]
pub(super) struct Stack {
    /// The planes, `stride` bytes each. What lies past the last state means nothing.
    planes: Vec<u8>,
    stride: usize,
    owners: Vec<Owner>,
}

impl Stack {
    pub(super) fn len(&self) -> usize {
        self.owners.len()
    }

    /// Empties the stack for another search, which takes over the memory.
    pub(super) fn begin(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        self.owners.clear();
        meter.reserve(self.stride * STATE_BYTES)
    }

    /// Makes room for `more` states. Every other method needs room for a vector's worth of lanes,
    /// since it reads or writes whole vectors.
    pub(super) fn reserve(&mut self, more: usize, meter: &mut Meter) -> Result<(), Limit> {
        let needed = self.len() + more;
        if needed > self.stride {
            // An odd number of cache lines, or every plane would compete for the same cache sets.
            let stride = (needed.max(2 * self.stride).div_ceil(64) | 1) * 64;
            meter.reserve(stride * STATE_BYTES)?;
            let mut planes = vec![0; PLANES * stride];
            for (plane, wider) in planes.chunks_exact_mut(stride).enumerate() {
                wider[..self.len()]
                    .copy_from_slice(&self.planes[plane * self.stride..][..self.len()]);
            }
            self.owners.reserve_exact(stride - self.len());
            meter.release(self.stride * STATE_BYTES);
            (self.planes, self.stride) = (planes, stride);
        }
        Ok(())
    }

    /// Pushes one state, given the digits that each cell may hold (bit 0 for the digit 1).
    pub(super) fn push_candidates(&mut self, owner: Owner, cells: impl Iterator<Item = u64>) {
        let mut bytes = [0; PLANES];
        for (cell, digits) in cells.enumerate() {
            for candidate in ones(digits).map(|digit| digit * CELLS + cell) {
                bytes[candidate / 8] |= 1 << (candidate % 8);
            }
        }
        for (plane, byte) in self.planes.chunks_exact_mut(self.stride).zip(bytes) {
            plane[self.owners.len()] = byte;
        }
        self.owners.push(owner);
    }

    /// Pushes the states in `lanes`, the highest lane last.
    #[inline(always)]
    pub(super) fn push<S: Simd>(&mut self, frame: &Frame<S>, lanes: Lanes<S>, owners: &[Owner]) {
        let width = group_width::<S>();
        let mut shuffles = [Group::<S>::splat(frame.simd, 0); GROUPS];
        let mut starts = [0; GROUPS];
        for group in 0..GROUPS {
            let members = members::<S>(lanes, group);
            shuffles[group] = closing_gaps(frame.simd, members);
            starts[group] = self.len();
            self.owners.extend(ones(members).map(|byte| owners[group * width + byte]));
        }
        let (eights, _) = frame.candidates.as_chunks();
        for (plane, &eight) in self.planes.chunks_exact_mut(self.stride).zip(eights) {
            let groups = transpose_bits::<S>(eight);
            for group in 0..GROUPS {
                let packed = groups[group].to_bytes().swizzle_dyn(shuffles[group]);
                packed.store_slice(&mut plane[starts[group]..][..width]);
            }
        }
    }

    /// Drops unwanted states from the top, until `count` wanted ones lie there or none is left.
    #[inline(always)]
    pub(super) fn drop_unwanted<S: Simd>(
        &mut self,
        simd: S,
        count: usize,
        wanted: impl Fn(Owner) -> bool,
    ) {
        let (mut start, mut found) = (self.len(), 0);
        while start > 0 && found < count {
            start -= 1;
            found += usize::from(wanted(self.owners[start]));
        }
        if found == self.len() - start {
            return;
        }
        let width = group_width::<S>();
        let mut end = start;
        for from in (start..self.len()).step_by(width) {
            let (to, mut kept) = (end, 0);
            for place in from..self.len().min(from + width) {
                let owner = self.owners[place];
                self.owners[end] = owner;
                end += usize::from(wanted(owner));
                kept |= u64::from(wanted(owner)) << (place - from);
            }
            if kept != 0 {
                let shuffle = closing_gaps(simd, kept);
                for plane in self.planes.chunks_exact_mut(self.stride) {
                    let bytes = Group::<S>::from_slice(simd, &plane[from..][..width]);
                    bytes.swizzle_dyn(shuffle).store_slice(&mut plane[to..][..width]);
                }
            }
        }
        self.owners.truncate(end);
    }

    /// Pops as many states as fill half the lanes, into both halves. Returns how many.
    #[inline(always)]
    pub(super) fn pop_twice<S: Simd>(
        &mut self,
        frame: &mut Frame<S>,
        owners: &mut [Owner],
    ) -> usize {
        let (simd, width, half) = (frame.simd, group_width::<S>(), lane_count::<S>() / 2);
        let count = self.len().min(half);
        let start = self.len() - count;
        let (eights, _) = frame.candidates.as_chunks_mut();
        for (plane, eight) in self.planes.chunks_exact(self.stride).zip(eights) {
            let plane = &plane[start..][..half];
            let mut groups = [Lanes::<S>::splat(simd, 0); GROUPS];
            for group in 0..GROUPS / 2 {
                groups[group] =
                    Group::<S>::from_slice(simd, &plane[group * width..][..width]).bitcast();
                groups[group + GROUPS / 2] = groups[group];
            }
            *eight = transpose_bits::<S>(groups);
        }
        owners[..count].copy_from_slice(&self.owners[start..]);
        owners[half..][..count].copy_from_slice(&self.owners[start..]);
        self.owners.truncate(start);
        let lower = first_lanes(simd, count);
        frame.alive = lower | (lower << (GROUPS / 2) as u32);
        count
    }
}

/// The shuffle that moves the bytes named by `kept` to the front.
#[inline(always)]
fn closing_gaps<S: Simd>(simd: S, kept: u64) -> Group<S> {
    Group::<S>::from_fn(simd, |byte| byte as u8).compress(S::mask8s::from_bitmask(simd, kept))
}

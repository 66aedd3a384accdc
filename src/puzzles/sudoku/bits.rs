//! Sets of small numbers, kept as the bits of a word. In a set of digits, bit 0 is the digit 1.

use crate::bits::ones;

/// The digits of a set, lowest first.
#[inline]
pub(super) fn digits(set: u64) -> impl Iterator<Item = u8> {
    ones(set).map(|bit| bit as u8 + 1)
}

/// The set of one digit; for a blank, the empty set.
#[inline]
pub(super) const fn digit_bit(digit: u8) -> u64 {
    (1 << digit) >> 1
}

#[inline]
pub(super) const fn lowest_digit(set: u64) -> u8 {
    set.trailing_zeros() as u8 + 1
}

#[inline]
pub(super) fn has_several(set: u64) -> bool {
    !has_at_most(set, 1)
}

/// Whether a set has no more than `count` members. For a small count this beats counting them,
/// which not every processor can do in one instruction.
#[inline]
pub(super) fn has_at_most(set: u64, count: usize) -> bool {
    (0..count).fold(set, |rest, _| rest & rest.wrapping_sub(1)) == 0
}

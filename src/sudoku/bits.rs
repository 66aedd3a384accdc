//! Sets of small numbers, kept as the bits of a word. In a set of digits, bit 0 is the digit 1.

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        lowest
    })
}

/// The digits of a set, lowest first.
#[inline]
pub(super) fn digits(set: u64) -> impl Iterator<Item = u8> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(lowest_digit)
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
pub(super) const fn has_several(set: u64) -> bool {
    set & set.wrapping_sub(1) != 0
}

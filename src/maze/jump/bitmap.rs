//! One bit for each cell, read 64 cells at a time from any position.

/// Bits outside the map read as zero, also at positions that have wrapped below zero.
pub(super) struct Bitmap {
    /// The first and the last word stay zero, so a window may hang over either end.
    words: Vec<u64>,
}

impl Bitmap {
    /// A bitmap of `len` bits, from a function that gives the 64 at a position.
    pub(super) fn from_windows(len: usize, window: impl FnMut(usize) -> u64) -> Self {
        let mut words = Vec::with_capacity(len.div_ceil(64) + 2);
        words.push(0);
        words.extend((0..len).step_by(64).map(window));
        words.push(0);
        Self { words }
    }

    /// The number of bits, rounded up to whole words.
    pub(super) fn len(&self) -> usize {
        (self.words.len() - 2) * 64
    }

    #[inline(always)]
    pub(super) fn get(&self, at: usize) -> bool {
        self.words[at / 64 + 1] >> (at % 64) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn set(&mut self, at: usize) {
        self.words[at / 64 + 1] |= 1 << (at % 64);
    }

    /// The bits whose next set bit in `self`, or their own, is also set in `wanted`.
    pub(super) fn leading_to(&self, wanted: &Self) -> Self {
        let mut words = vec![0; self.words.len()];
        for word in (1..words.len() - 1).rev() {
            let mut clear = !self.words[word];
            let mut filled = self.words[word] & wanted.words[word] | clear & words[word + 1] << 63;
            for distance in [1, 2, 4, 8, 16, 32] {
                filled |= clear & filled >> distance;
                clear &= clear >> distance;
            }
            words[word] = filled;
        }
        Self { words }
    }

    /// The 64 bits from `at` on, the first one lowest.
    #[inline(always)]
    pub(super) fn window(&self, at: usize) -> u64 {
        let word = at.wrapping_add(64) / 64;
        match self.words.get(word..word + 2) {
            Some(&[low, high]) => ((u128::from(high) << 64 | u128::from(low)) >> (at % 64)) as u64,
            _ => 0,
        }
    }

    /// The distance from `at` up to the next set bit, which must exist.
    #[inline(always)]
    pub(super) fn ahead(&self, at: usize) -> usize {
        let mut passed = 0;
        loop {
            match self.window(at + passed) {
                0 => passed += 64,
                bits => return passed + bits.trailing_zeros() as usize,
            }
        }
    }

    /// The distance from `at` down to the previous set bit, which must exist.
    #[inline(always)]
    pub(super) fn behind(&self, at: usize) -> usize {
        let mut passed = 0;
        loop {
            match self.window(at.wrapping_sub(passed + 63)) {
                0 => passed += 64,
                bits => return passed + bits.leading_zeros() as usize,
            }
        }
    }

    /// The same bits, last first.
    pub(super) fn reversed(&self) -> Self {
        Self { words: self.words.iter().rev().map(|word| word.reverse_bits()).collect() }
    }

    /// The columns of a `width` by `height` map as rows.
    pub(super) fn transposed(&self, width: usize, height: usize) -> Self {
        let mut words = vec![0; self.words.len()];
        for top in (0..height).step_by(64) {
            for left in (0..width).step_by(64) {
                let mut block = std::array::from_fn(|row| self.window((top + row) * width + left));
                transpose(&mut block);
                for (x, column) in (left..width).zip(block) {
                    let at = x * height + top;
                    let bits = u128::from(column) << (at % 64);
                    words[at / 64 + 1] |= bits as u64;
                    words[at / 64 + 2] |= (bits >> 64) as u64;
                }
            }
        }
        Self { words }
    }
}

/// Swaps the off-diagonal quarters of a square of bits, then those of each quarter, and so on.
fn transpose(block: &mut [u64; 64]) {
    for size in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << size) + 1);
        for rows in block.chunks_exact_mut(2 * size) {
            let (upper, lower) = rows.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> size ^ *lower) & low_halves;
                *upper ^= difference << size;
                *lower ^= difference;
            }
        }
    }
}

//! A priority queue for keys that never fall below the last one taken.
//!
//! An entry waits in the bucket of the highest digit in which its key differs from that last one, so
//! it moves only a few times, and always between arrays that are read in order. See Ahuja, Mehlhorn,
//! Orlin and Tarjan, "Faster algorithms for the shortest path problem", 1990.

use crate::graph::Node;
use crate::search::Cost;

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = Cost::BITS.div_ceil(DIGIT_BITS) as usize;

pub(super) struct RadixHeap {
    /// For each place, a bucket for each digit there.
    buckets: Vec<Vec<(Cost, Node)>>,
    /// For each place, a bit for each bucket that holds an entry.
    occupied: [u64; DIGITS],
    last: Cost,
    pub(super) len: usize,
}

impl Default for RadixHeap {
    fn default() -> Self {
        Self {
            buckets: vec![Vec::new(); DIGITS << DIGIT_BITS],
            occupied: [0; DIGITS],
            last: 0,
            len: 0,
        }
    }
}

impl RadixHeap {
    #[inline(always)]
    pub(super) fn push(&mut self, key: Cost, node: Node) {
        let place = ((key ^ self.last) | 1).ilog2() / DIGIT_BITS;
        let digit = (key >> (place * DIGIT_BITS)) % 64;
        self.buckets[((place as usize) << DIGIT_BITS) + digit as usize].push((key, node));
        self.occupied[place as usize] |= 1 << digit;
        self.len += 1;
    }

    /// Moves all the entries that have the lowest key to `nodes`, and returns that key.
    #[inline]
    pub(super) fn pop_lowest(&mut self, nodes: &mut Vec<(Cost, Node)>) -> Option<Cost> {
        loop {
            let place = self.occupied.iter().position(|&digits| digits != 0)?;
            let digit = self.occupied[place].trailing_zeros() as usize;
            self.occupied[place] &= self.occupied[place] - 1;
            nodes.clear();
            std::mem::swap(nodes, &mut self.buckets[(place << DIGIT_BITS) + digit]);
            (self.len, self.last) =
                (self.len - nodes.len(), nodes.iter().map(|entry| entry.0).min()?);
            if place == 0 || nodes.len() == 1 {
                return Some(self.last);
            }
            nodes.iter().for_each(|&(key, node)| self.push(key, node));
        }
    }

    pub(super) fn clear(&mut self) {
        while let Some(place) = self.occupied.iter().position(|&digits| digits != 0) {
            crate::bits::ones(std::mem::take(&mut self.occupied[place]))
                .for_each(|digit| self.buckets[(place << DIGIT_BITS) + digit].clear());
        }
        (self.last, self.len) = (0, 0);
    }
}

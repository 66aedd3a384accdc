//! A priority queue for keys that never fall below the last one taken.
//!
//! An entry waits in the bucket of the highest digit in which its key differs from that last one, so
//! it moves only a few times, and entries of equal keys keep their order. See Ahuja, Mehlhorn, Orlin
//! and Tarjan, "Faster algorithms for the shortest path problem", 1990.
//!
//! A bucket is a list of chunks from one pool. Vectors would each keep their largest size.

use super::metered::MeteredVec;
use super::{Cost, Limit, Meter};
use crate::bits::ones;

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = Cost::BITS.div_ceil(DIGIT_BITS) as usize;

/// The entries in a chunk.
const CHUNK: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct RadixHeap<T> {
    /// For each place, a bucket for each digit there.
    buckets: MeteredVec<Bucket>,
    /// For each place, a bit for each bucket that holds an entry.
    occupied: [u64; DIGITS],
    pool: MeteredVec<(Cost, T)>,
    /// For each chunk, the next of its bucket, or the next that is free.
    links: MeteredVec<u32>,
    /// The first free chunk. The last one links to the end of the pool.
    free: u32,
    last: Cost,
    len: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Bucket {
    first_chunk: u32,
    last_chunk: u32,
    len: usize,
}

impl<T: Copy + Default> RadixHeap<T> {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The highest key that has been taken. No lower one may be pushed.
    #[inline(always)]
    pub(crate) fn last(&self) -> Cost {
        self.last
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: Cost, item: T, meter: &mut Meter) -> Result<(), Limit> {
        let place = ((key ^ self.last) | 1).ilog2() / DIGIT_BITS;
        let at = ((place as usize) << DIGIT_BITS) + (key >> (place * DIGIT_BITS)) as usize % 64;
        if self.buckets.get(at).is_none_or(|bucket| bucket.len % CHUNK == 0) {
            self.add_chunk(at, meter)?;
        }
        let bucket = &mut self.buckets[at];
        self.pool[bucket.last_chunk as usize * CHUNK + bucket.len % CHUNK] = (key, item);
        bucket.len += 1;
        self.len += 1;
        Ok(())
    }

    #[inline(never)]
    fn add_chunk(&mut self, at: usize, meter: &mut Meter) -> Result<(), Limit> {
        let chunk = self.free;
        if at >= self.buckets.len() {
            self.buckets.grow_to(at + 1, Bucket::default(), meter)?;
        }
        if chunk as usize == self.links.len() {
            self.pool.grow_to((chunk as usize + 1) * CHUNK, Default::default(), meter)?;
            self.links.try_push(chunk.checked_add(1).ok_or(Limit::Memory)?, meter)?;
        }
        self.free = self.links[chunk as usize];
        let bucket = &mut self.buckets[at];
        match bucket.len {
            0 => bucket.first_chunk = chunk,
            _ => self.links[bucket.last_chunk as usize] = chunk,
        }
        bucket.last_chunk = chunk;
        self.occupied[at >> DIGIT_BITS] |= 1 << (at % 64);
        Ok(())
    }

    /// Replaces `batch` with the entries of the lowest keys, the oldest first. Either they have one
    /// key, or there are no more than `most_unequal` of them. It is empty only if the heap is.
    pub(crate) fn pop_lowest(
        &mut self,
        batch: &mut MeteredVec<(Cost, T)>,
        most_unequal: usize,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        batch.clear();
        while batch.is_empty()
            && let Some(place) = self.occupied.iter().position(|&digits| digits != 0)
        {
            let digit = self.occupied[place].trailing_zeros() as usize;
            self.occupied[place] &= self.occupied[place] - 1;
            let bucket = std::mem::take(&mut self.buckets[(place << DIGIT_BITS) + digit]);
            self.len -= bucket.len;
            // All the keys in a bucket of the lowest place are equal.
            let keys = self.entries_of(bucket).take(if place == 0 { 1 } else { bucket.len });
            let widen = |(low, high): (Cost, Cost), &(key, _): &_| (low.min(key), high.max(key));
            let (low, high) = keys.fold((Cost::MAX, 0), widen);
            let leaves = low == high || bucket.len <= most_unequal;
            self.last = if leaves { high } else { low };
            batch.reserve(if leaves { bucket.len } else { 0 }, meter)?;

            let mut chunk = bucket.first_chunk as usize;
            for done in (0..bucket.len).step_by(CHUNK) {
                let entries = chunk * CHUNK..chunk * CHUNK + CHUNK.min(bucket.len - done);
                if leaves {
                    batch.extend_from_slice(&self.pool[entries]);
                } else {
                    for at in entries {
                        self.push(self.pool[at].0, self.pool[at].1, meter)?;
                    }
                }
                let next = std::mem::replace(&mut self.links[chunk], self.free);
                (self.free, chunk) = (chunk as u32, next as usize);
            }
        }
        Ok(())
    }

    fn entries_of(&self, bucket: Bucket) -> impl Iterator<Item = &(Cost, T)> {
        let next = |&chunk: &u32| self.links.get(chunk as usize).copied();
        let chunks = std::iter::successors(Some(bucket.first_chunk), next);
        let starts = (0..bucket.len).step_by(CHUNK).zip(chunks);
        starts.flat_map(move |(done, chunk)| {
            &self.pool[chunk as usize * CHUNK..][..CHUNK.min(bucket.len - done)]
        })
    }

    /// The entries, a bucket at a time, the lowest first. Within one, the oldest is first.
    pub(crate) fn batches(&self) -> impl Iterator<Item = Vec<(Cost, T)>> {
        let places = self.occupied.iter().zip(self.buckets.chunks(1 << DIGIT_BITS));
        let buckets =
            places.flat_map(|(&digits, buckets)| ones(digits).map(|digit| buckets[digit]));
        buckets.map(|bucket| self.entries_of(bucket).copied().collect())
    }

    /// Empties the heap for another search.
    pub(crate) fn reset(&mut self) {
        self.buckets.reset();
        self.pool.reset();
        self.links.reset();
        (self.occupied, self.free, self.last, self.len) = Default::default();
    }
}

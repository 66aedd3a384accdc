//! Random numbers that are the same on every machine and at every thread count.

use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// The generator behind every random puzzle.
pub type Random = Xoshiro256PlusPlus;

/// The generator for puzzle number `index` of the series that `seed` names. Each puzzle has its
/// own, so none depends on those before it.
pub fn generator(seed: u64, index: u64) -> Random {
    Random::seed_from_u64(SplitMix64::seed_from_u64(seed).next_u64() ^ index)
}

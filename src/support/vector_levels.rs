//! The instruction sets on which the tests run each vector kernel.

use fearless_simd::Level;

/// Every level that this processor supports, the portable one first.
pub(crate) fn all() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_sse2().map(Level::Sse2));
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
        levels.extend(best.as_avx512().and(best.as_avx2()).map(Level::Avx2));
    }
    levels.push(best);
    levels
}

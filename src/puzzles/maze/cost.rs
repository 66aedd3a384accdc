//! Exact path costs as integers.
//!
//! A cost is `a + b·√2`. A straight step counts `STRAIGHT` and a diagonal one `DIAGONAL`, which solve
//! Pell's equation `DIAGONAL² − 2·STRAIGHT² = 1`. That choice has three effects:
//!
//! - Integer order is true order, for paths of up to `STRAIGHT` (543 million) diagonal steps.
//! - `a` and `b` can be read back from the integer, so a cost prints without accumulated rounding.
//! - A path through all 2³⁰ cells of the largest maze, at 9 a cell, still fits a `u64`.

use std::f64::consts::SQRT_2;
use std::fmt;

pub(super) const STRAIGHT: u64 = 543_339_720;
pub(super) const DIAGONAL: u64 = 768_398_401;

/// The cost of crossing open ground with diagonal steps.
pub(super) fn octile(across: u64, down: u64) -> u64 {
    across.min(down) * DIAGONAL + across.abs_diff(down) * STRAIGHT
}

/// No two different costs up to `cost` are closer than this.
///
/// Their difference `p + q·√2` times `p − q·√2` is a whole number, so it is at least `1 / (2·cost)`.
pub(super) fn resolution(cost: u64) -> u64 {
    STRAIGHT * STRAIGHT / 4 / cost.max(STRAIGHT)
}

/// What a path costs: the sum of the cells entered, each times √2 if it is entered diagonally.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(pub(super) u64);

impl Cost {
    /// The `a` and `b` of `a + b·√2`.
    fn parts(self) -> (u64, u64) {
        // DIAGONAL is its own inverse modulo STRAIGHT.
        let diagonal = self.0 % STRAIGHT * DIAGONAL % STRAIGHT;
        ((self.0 - diagonal * DIAGONAL) / STRAIGHT, diagonal)
    }

    /// The cost as a number.
    pub fn value(self) -> f64 {
        let (straight, diagonal) = self.parts();
        straight as f64 + diagonal as f64 * SQRT_2
    }

    /// A whole number if it is one, and otherwise this many decimals.
    pub fn rounded(self, decimals: usize) -> String {
        let decimals = if self.parts().1 == 0 { 0 } else { decimals };
        format!("{:.decimals$}", self.value())
    }
}

/// A whole number if it is one, and otherwise eight decimals.
impl fmt::Display for Cost {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const DECIMALS: u64 = 100_000_000;
        let (straight, diagonal) = self.parts();
        if diagonal == 0 {
            return write!(out, "{straight}");
        }
        let scaled = (diagonal as f64 * SQRT_2 * DECIMALS as f64 + 0.5) as u64;
        write!(out, "{}.{:08}", straight + scaled / DECIMALS, scaled % DECIMALS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_print_exactly_at_any_size() {
        let cost = |straight: u64, diagonal: u64| Cost(straight * STRAIGHT + diagonal * DIAGONAL);
        assert_eq!(DIAGONAL * DIAGONAL - 2 * STRAIGHT * STRAIGHT, 1);
        assert_eq!(cost(3, 0).to_string(), "3");
        assert_eq!(cost(1, 1).to_string(), "2.41421356");
        assert_eq!(cost(9 << 30, 0).to_string(), "9663676416");
        assert_eq!(cost(5_000_000, 1_000_000).to_string(), "6414213.56237310");
        assert!(cost(0, 470_832) < cost(665_857, 0));
    }
}

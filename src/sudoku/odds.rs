//! How likely each candidate is to be right, estimated by belief propagation.
//!
//! A candidate competes in four *contests*, each with one winner: for its cell, and for its digit
//! in its row, column and box. A contest tells each entrant how weak its rivals are, judging them by
//! what their other three contests say. A few rounds of that give useful odds. They only steer a
//! search, and prove nothing.

use super::bits::digits;
use super::board::Board;

const ROUNDS: usize = 20;

/// Keeps the odds of sure winners and losers finite.
const MOST_SUPPORT: f32 = 1e6;

/// A digit for a blank.
pub(super) struct Entrant {
    contests: [u16; 4],
    /// What each contest says of it.
    support: [f32; 4],
}

impl Entrant {
    /// The chance that it is right, over the chance that it is not.
    pub(super) fn odds(&self) -> f32 {
        self.support.iter().product()
    }

    /// Its odds in each contest, by the word of the other three.
    fn strengths(&self) -> [f32; 4] {
        let [a, b, c, d] = self.support;
        [b * c * d, a * c * d, a * b * d, a * b * c]
    }
}

/// Every candidate of a board on which deduction has ended, in reading order.
pub(super) fn estimate(board: &Board) -> Vec<Entrant> {
    let (side, cells) = (board.shape.side(), board.shape.cells());
    let mut entrants = Vec::new();
    for blank in &board.blanks {
        for digit in digits(blank.candidates) {
            let [row, column, in_box] = blank
                .site
                .units
                .map(|unit| (cells + usize::from(unit) * side + usize::from(digit) - 1) as u16);
            entrants.push(Entrant {
                contests: [blank.site.cell, row, column, in_box],
                support: [1.0; 4],
            });
        }
    }
    let mut totals = vec![0.0f32; 4 * cells];
    for _ in 0..ROUNDS {
        totals.fill(0.0);
        for entrant in &entrants {
            for (contest, strength) in entrant.contests.into_iter().zip(entrant.strengths()) {
                totals[usize::from(contest)] += strength;
            }
        }
        for entrant in &mut entrants {
            let strengths = entrant.strengths();
            entrant.support = std::array::from_fn(|i| {
                let rivalry = (totals[usize::from(entrant.contests[i])] - strengths[i])
                    .clamp(MOST_SUPPORT.recip(), MOST_SUPPORT);
                // Going only part of the way keeps the estimates from swinging.
                (entrant.support[i] * (entrant.support[i] / rivalry).sqrt()).sqrt()
            });
        }
    }
    entrants
}

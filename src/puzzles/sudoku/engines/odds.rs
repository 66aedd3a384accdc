//! Good guesses for a large grid, from belief propagation.
//!
//! A candidate competes in four *contests*, each with one winner: for its cell, and for its digit
//! in its row, column and box. A contest tells each entrant how weak its rivals are, judging them by
//! what their other three contests say. A few rounds of that give useful odds. They only steer a
//! search, and prove nothing.

use crate::search::{Limit, Meter};
use crate::sudoku::bits::{digit_bit, digits};
use crate::sudoku::board::{Blank, Board};

const ROUNDS: usize = 12;

/// One estimate is trusted for this fraction of the blanks.
const BLANKS_PER_HUNCH: usize = 40;

/// Keeps the odds of sure winners and losers finite.
const MOST_SUPPORT: f32 = 1e6;

/// A digit for a blank.
struct Entrant {
    digit: u8,
    /// The first is numbered like its cell.
    contests: [usize; 4],
    /// What each contest says of it.
    support: [f32; 4],
}

impl Entrant {
    /// The chance that it is right, over the chance that it is not.
    fn odds(&self) -> f32 {
        self.support.iter().product()
    }

    /// Its odds in each contest, by the word of the other three.
    fn strengths(&self) -> [f32; 4] {
        let [a, b, c, d] = self.support;
        [b * c * d, a * c * d, a * b * d, a * b * c]
    }
}

/// Cells with digits that probably belong to one solution, the surest first. It places the best
/// few and estimates again, until the board is full or breaks a rule.
pub(in crate::puzzles::sudoku) fn hunches(
    mut board: Board,
    meter: &mut Meter,
) -> Result<Vec<(usize, u8)>, Limit> {
    let mut hunches = Vec::new();
    while !board.blanks.is_empty() {
        meter.poll()?;
        let mut entrants = estimate(&board);
        entrants.sort_by(|a, b| b.odds().total_cmp(&a.odds()));
        entrants.truncate(1 + board.blanks.len() / BLANKS_PER_HUNCH);
        for Entrant { digit, contests: [cell, ..], .. } in entrants {
            let allows =
                |blank: &Blank| blank.cell() == cell && blank.candidates & digit_bit(digit) != 0;
            let Some(index) = board.blanks.iter().position(allows) else { continue };
            board.place(index, digit);
            hunches.push((cell, digit));
            if board.fill_forced(|_, _| ()).is_err() {
                return Ok(hunches);
            }
        }
    }
    Ok(hunches)
}

/// Every candidate of a board on which deduction has ended, with its odds.
fn estimate(board: &Board) -> Vec<Entrant> {
    let (side, cells) = (board.shape.side(), board.shape.cells());
    let mut entrants = Vec::new();
    for blank in &board.blanks {
        for digit in digits(blank.candidates) {
            let contest = |unit: u8| cells + usize::from(unit) * side + usize::from(digit) - 1;
            let [row, column, in_box] = blank.site.units.map(contest);
            entrants.push(Entrant {
                digit,
                contests: [blank.cell(), row, column, in_box],
                support: [1.0; 4],
            });
        }
    }
    let mut totals = vec![0.0f32; 4 * cells];
    for _ in 0..ROUNDS {
        totals.fill(0.0);
        for entrant in &entrants {
            for (contest, strength) in entrant.contests.into_iter().zip(entrant.strengths()) {
                totals[contest] += strength;
            }
        }
        for entrant in &mut entrants {
            let strengths = entrant.strengths();
            entrant.support = std::array::from_fn(|i| {
                let rivalry = (totals[entrant.contests[i]] - strengths[i])
                    .clamp(MOST_SUPPORT.recip(), MOST_SUPPORT);
                // Going only part of the way keeps the estimates from swinging.
                (entrant.support[i] * (entrant.support[i] / rivalry).sqrt()).sqrt()
            });
        }
    }
    entrants
}

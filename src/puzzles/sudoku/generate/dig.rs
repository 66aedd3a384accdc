//! Digging holes: removing clues from a full grid while its solution stays unique.
//!
//! Clues are taken out in a random order, an orbit at a time, and put back if the puzzle has a
//! solution with another digit in one of their cells. A clue that is needed stays needed as others
//! go, so one pass gives a minimal puzzle.
//!
//! Many puzzles are dug side by side, so that the sliced engine can make their tests together. Each
//! draws on its own random numbers, and a test has only one right answer, so no puzzle depends on
//! the others.

use std::ops::ControlFlow;

use rand::seq::SliceRandom;

use super::fill::random_grid;
use super::record::Generated;
use crate::random::Random;
use crate::search::{Failure, Limit, Limits};
use crate::sudoku::bits::digit_bit;
use crate::sudoku::engines::dfs_then_sat::Lister;
use crate::sudoku::engines::sliced::{self, Sliced, Start};
use crate::sudoku::rate::rate;
use crate::sudoku::{Difficulty, Shape, Sudoku};

/// Above this side, proving a clue needed can take hours, so a clue whose test is slow just stays.
const MOST_MINIMAL_SIDE: usize = 16;
const NODES_OF_A_SLOW_TEST: u64 = 400;

/// A puzzle being dug.
pub(super) struct Dig {
    pub(super) made: Generated,
    /// The orbits left to try, the next one last.
    untried: Vec<u16>,
}

/// Removes clues from puzzles of one kind.
#[derive(Clone, Debug)]
pub(super) struct Digger {
    pub(super) shape: Shape,
    pub(super) orbits: Vec<Vec<usize>>,
    pub(super) difficulty: Option<Difficulty>,
}

impl Digger {
    /// Tries every orbit of every dig.
    pub(super) fn dig_out(&self, digs: &mut [Dig], limits: &Limits) -> Result<(), Limit> {
        let (mut sliced, mut lister) = (Sliced::default(), Lister::default());
        // The digs go on side by side, so they share their time.
        let timeout = limits.timeout.map(|each| each.saturating_mul(digs.len() as u32));
        let shared = Limits { timeout, ..limits.clone() };
        let mut clock = shared.meter();
        loop {
            clock.poll()?;
            let mut testing = Vec::with_capacity(digs.len());
            for dig in digs.iter_mut() {
                if self.advance(dig) {
                    testing.push(dig);
                }
            }
            if testing.is_empty() {
                return Ok(());
            }
            if sliced::suits(self.shape, limits) {
                self.test_together(&testing, &mut sliced, limits);
            }
            for (index, dig) in testing.into_iter().enumerate() {
                let is_needed =
                    match sliced.counts.get(index).filter(|found| !found.was_abandoned()) {
                        Some(found) => found.solutions > 0,
                        None => self.test_alone(dig, &mut lister, limits)?,
                    };
                self.conclude(dig, is_needed);
            }
        }
    }

    /// A random full grid, with a random order in which to try its orbits.
    pub(super) fn begin(&self, mut random: Random) -> Dig {
        let solution = random_grid(self.shape, &mut random);
        let mut untried: Vec<_> = (0..self.orbits.len() as u16).collect();
        untried.shuffle(&mut random);
        let made =
            Generated { puzzle: Sudoku::of(self.shape, solution.clone()), solution, minimal: true };
        Dig { made, untried }
    }

    /// The cells on trial.
    fn orbit(&self, dig: &Dig) -> &[usize] {
        dig.untried.last().map_or(&[], |&orbit| &self.orbits[usize::from(orbit)])
    }

    /// Empties orbits until one needs a search to judge it. Returns false if the puzzle is done.
    fn advance(&self, dig: &mut Dig) -> bool {
        while !dig.untried.is_empty() {
            let orbit = self.orbit(dig);
            orbit.iter().for_each(|&cell| dig.made.puzzle.givens[cell] = 0);
            if orbit.iter().all(|&cell| is_naked_single(&dig.made.puzzle, cell)) {
                self.conclude(dig, false);
            } else if let Some(ceiling) = self.ceiling() {
                // Techniques that fill the grid also prove its solution unique.
                let is_too_hard =
                    !rate(&dig.made.puzzle, ceiling).is_ok_and(|needed| needed <= ceiling);
                dig.made.minimal &= !is_too_hard;
                self.conclude(dig, is_too_hard);
            } else {
                return true;
            }
        }
        false
    }

    /// Large minimal puzzles nearly all take guessing, so easier ones must keep more clues.
    fn ceiling(&self) -> Option<Difficulty> {
        self.difficulty
            .filter(|&difficulty| self.shape.side() > 9 && difficulty < Difficulty::Expert)
    }

    /// Ends the trial of an orbit.
    fn conclude(&self, dig: &mut Dig, is_needed: bool) {
        if is_needed {
            self.orbit(dig)
                .iter()
                .for_each(|&cell| dig.made.puzzle.givens[cell] = dig.made.solution[cell]);
        }
        dig.untried.pop();
    }

    /// Looks, for each dig, for a solution that differs in the orbit on trial.
    fn test_together(&self, digs: &[&mut Dig], sliced: &mut Sliced, limits: &Limits) {
        let mut trials = Vec::with_capacity(digs.len());
        for (owner, dig) in digs.iter().enumerate() {
            let Some(&givens) = dig.made.puzzle.givens.as_classic() else { continue };
            for &cell in self.orbit(dig) {
                let mut digits = givens;
                digits[cell] = sliced::ANY_BUT | dig.made.solution[cell];
                trials.push((owner, digits));
            }
        }
        let starts = trials.iter().map(|(owner, digits)| (*owner, Start::Digits(digits)));
        sliced.count_together(digs.len(), starts, 1, limits);
    }

    /// Whether the orbit on trial is needed, or must be taken to be.
    fn test_alone(
        &self,
        dig: &mut Dig,
        lister: &mut Lister,
        limits: &Limits,
    ) -> Result<bool, Limit> {
        let is_bounded = self.shape.side() > MOST_MINIMAL_SIDE
            && limits.max_nodes.is_none_or(|most| most > NODES_OF_A_SLOW_TEST);
        let bounded = is_bounded.then(|| limits.with_at_most(NODES_OF_A_SLOW_TEST));
        for &cell in self.orbit(dig) {
            let mut marks = vec![self.shape.all_digits(); self.shape.cells()];
            marks[cell] &= !digit_bit(dig.made.solution[cell]);
            let trial = Sudoku { marks: Some(marks.into()), ..dig.made.puzzle.clone() };
            match lister
                .list(&trial, false, bounded.as_ref().unwrap_or(limits), |_| ControlFlow::Break(()))
                .end
            {
                Some(Failure::Exhausted) => continue,
                Some(Failure::Stopped(Limit::Nodes)) if is_bounded => dig.made.minimal = false,
                Some(Failure::Stopped(limit)) => return Err(limit),
                None => {}
            }
            return Ok(true);
        }
        Ok(false)
    }
}

/// Whether the givens round a blank leave it just one digit.
fn is_naked_single(puzzle: &Sudoku, cell: usize) -> bool {
    let (geometry, givens) = (puzzle.shape.geometry(), &*puzzle.givens);
    let mut held = 0;
    for unit in geometry.sites[cell].units {
        held = geometry.units[usize::from(unit)]
            .iter()
            .fold(held, |held, &peer| held | digit_bit(givens[peer]));
    }
    (puzzle.shape.all_digits() & !held).is_power_of_two()
}

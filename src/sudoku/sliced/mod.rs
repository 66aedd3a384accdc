//! The batch engine for 9x9 puzzles: a search whose frontier is sliced by bits.
//!
//! There is one vector for each of the 729 candidates, and bit *i* of every vector belongs to
//! search state *i*. Deduction is then boolean logic without branches, on 128 to 512 states at once,
//! whichever puzzles they come from. Each round
//!
//! 1. fills the lanes, with new puzzles or with both sides of a [guess](guess) on waiting states;
//! 2. [deduces](frame) until few lanes change;
//! 3. counts the solved lanes, and packs the undecided ones back onto the [stack].
//!
//! Guesses lie above their negations on the stack, so each puzzle is searched depth first. A
//! puzzle's count does not depend on its neighbours, but which solution is met first does.

mod frame;
mod guess;
mod lanes;
mod stack;
mod transfer;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::bits::ones;
use super::grid::CLASSIC_CELLS as CELLS;
use super::{Shape, Sudoku};
use crate::search::{Limit, Limits, Meter};
use frame::Frame;
use lanes::{GROUPS, Lanes, group_width, lane_count, members, population};
use stack::{Owner, Stack};

type Digits = [u8; CELLS];

/// Added to a digit of a [`Start`], this allows the cell every digit except that one.
pub(super) const ANY_BUT: u8 = 16;

/// A state to search from.
pub(super) enum Start<'a> {
    Digits(&'a Digits),
    /// A puzzle with pencil marks.
    Marks(&'a Sudoku),
}

impl<'a> Start<'a> {
    /// The start of a puzzle that the engine [`suits`].
    #[inline]
    pub(super) fn of(puzzle: &'a Sudoku) -> Self {
        puzzle
            .givens
            .as_classic()
            .filter(|_| puzzle.marks.is_none())
            .map_or(Self::Marks(puzzle), Self::Digits)
    }
}

/// Whether the engine can take a puzzle. It cannot keep a limit on nodes, since the guesses that a
/// puzzle takes depend on its company.
#[inline]
pub(super) fn suits(shape: Shape, limits: &Limits) -> bool {
    shape == Shape::CLASSIC && limits.max_nodes.is_none()
}

/// When to stop searching a puzzle.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    pub(super) solutions: u64,
    pub(super) guesses: u64,
}

impl Quota {
    /// The quota of a puzzle in company: about two milliseconds of guesses. The hardest proper
    /// puzzles need a few thousand.
    const fn shared(solutions: u64) -> Self {
        Self { solutions, guesses: 1 << 16 }
    }
}

/// What has been found of one puzzle.
#[derive(Clone)]
pub(super) struct Tally {
    /// Never above the quota.
    pub(super) solutions: u64,
    /// The first solution met, if there was one.
    pub(super) solution: Digits,
    guesses: u64,
    /// Whether the puzzle's quota of guesses ran out before its count was known.
    pub(super) abandoned: bool,
    /// Whether its states are still wanted.
    open: bool,
}

impl Tally {
    pub(super) const NOTHING: Self =
        Self { solutions: 0, solution: [0; CELLS], guesses: 0, abandoned: false, open: true };
}

/// Counts the solutions from each start into the tally with its index. Tallies begin as
/// [`Tally::NOTHING`]. If the meter stops the search, each count is only a lower bound.
pub(super) fn search(
    level: Level,
    starts: &mut dyn Iterator<Item = (usize, Start)>,
    quota: Quota,
    tallies: &mut [Tally],
    meter: &mut Meter,
) -> Result<(), Limit> {
    dispatch!(level, simd => run(simd, starts, quota, tallies, meter))
}

/// Like [`search`], for many puzzles with a [shared](Quota::shared) quota. A time limit is for each
/// puzzle, and that quota keeps each well within it.
pub(super) fn search_together<'a>(
    level: Level,
    mut starts: impl Iterator<Item = (usize, Start<'a>)>,
    solutions: u64,
    tallies: &mut [Tally],
    limits: &Limits,
) -> Result<(), Limit> {
    let untimed = Limits { timeout: None, ..limits.clone() };
    search(level, &mut starts, Quota::shared(solutions), tallies, &mut untimed.meter())
}

#[inline(always)]
fn run<S: Simd>(
    simd: S,
    starts: &mut dyn Iterator<Item = (usize, Start)>,
    quota: Quota,
    tallies: &mut [Tally],
    meter: &mut Meter,
) -> Result<(), Limit> {
    meter.reserve(size_of::<Frame<S>>())?;
    let lanes = lane_count::<S>();
    let mut frame = Frame::new(simd);
    let mut stack = Stack::default();
    let mut owners: Vec<Owner> = vec![0; lanes];
    let mut unloads: [Vec<(u8, Owner)>; GROUPS] = Default::default();
    let mut fresh = Vec::with_capacity(lanes);
    loop {
        stack.reserve(2 * lanes, meter)?;
        stack.weed(simd, lanes / 2, |owner| tallies[owner as usize].open);

        fresh.clear();
        while stack.len() < lanes / 2
            && fresh.len() < lanes
            && let Some((owner, start)) = starts.next()
        {
            match start {
                Start::Digits(digits) => {
                    owners[fresh.len()] = owner as Owner;
                    fresh.push(digits);
                }
                Start::Marks(puzzle) => stack
                    .push_candidates(owner as Owner, (0..CELLS).map(|cell| puzzle.allowed(cell))),
            }
        }
        if !fresh.is_empty() {
            apart(
                simd,
                #[inline(always)]
                || frame.load(&fresh),
            );
        } else if stack.len() > 0 {
            let popped = stack.pop_twice(&mut frame, &mut owners);
            charge_guesses(&owners[..popped], quota, tallies);
            meter.spend(popped as u64)?;
            apart(
                simd,
                #[inline(always)]
                || frame.guess(),
            );
        } else {
            return Ok(());
        }

        let survivors = apart(
            simd,
            #[inline(always)]
            || frame.deduce(),
        );
        if count_solutions::<S>(survivors.solved, &owners, quota, tallies, &mut unloads) {
            apart(
                simd,
                #[inline(always)]
                || frame.unload(&unloads, tallies),
            );
        }
        if population::<S>(survivors.unsolved) > 0 {
            apart(
                simd,
                #[inline(always)]
                || stack.push(&frame, survivors.unsolved, &owners),
            );
        }
    }
}

fn charge_guesses(owners: &[Owner], quota: Quota, tallies: &mut [Tally]) {
    for &owner in owners {
        let tally = &mut tallies[owner as usize];
        tally.guesses += 1;
        if tally.guesses > quota.guesses {
            (tally.abandoned, tally.open) = (true, false);
        }
    }
}

/// Counts the `solved` lanes, and lists those that hold a first solution. Says whether any does.
#[inline(always)]
fn count_solutions<S: Simd>(
    solved: Lanes<S>,
    owners: &[Owner],
    quota: Quota,
    tallies: &mut [Tally],
    firsts: &mut [Vec<(u8, Owner)>; GROUPS],
) -> bool {
    for (group, firsts) in firsts.iter_mut().enumerate() {
        firsts.clear();
        for byte in ones(members::<S>(solved, group)) {
            let owner = owners[group * group_width::<S>() + byte];
            let tally = &mut tallies[owner as usize];
            if tally.solutions == 0 {
                firsts.push((byte as u8, owner));
            }
            tally.solutions = quota.solutions.min(tally.solutions + 1);
            tally.open &= tally.solutions < quota.solutions;
        }
    }
    firsts.iter().any(|firsts| !firsts.is_empty())
}

/// Runs a stage as a function of its own, with the vector registers to itself.
#[inline(never)]
fn apart<S: Simd, T>(simd: S, stage: impl FnOnce() -> T) -> T {
    simd.vectorize(stage)
}

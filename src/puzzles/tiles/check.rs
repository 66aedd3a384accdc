//! Judging an answer, by replaying it through the rules.

use super::{Board, MoveNames, Quality, Solver};
use crate::direction::{Direction, MisstatedLength, NotAMove};
use crate::search::{Failure, Limit, Limits};
use crate::words::{excerpt, listed_words, stated_figure};

/// What is wrong with an answer. Moves are counted from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Mistake {
    #[error(transparent)]
    NotAMove(#[from] NotAMove),
    #[error("{0:?} is not the number of a tile")]
    NotATile(String),
    #[error("move {number} ({}) leaves the board", .direction.name())]
    OffTheBoard { number: usize, direction: Direction },
    #[error("move {number} slides tile {tile}, which is not beside the blank")]
    NotBesideBlank { number: usize, tile: u16 },
    #[error("the moves do not reach the goal: tile {0} is not in its place")]
    Unfinished(u16),
    #[error(transparent)]
    Misstated(#[from] MisstatedLength),
    #[error("the board can be solved")]
    Solvable,
    #[error("it has {length} moves, but {shorter} are enough")]
    NotShortest { length: usize, shorter: usize },
}

/// Replays `answer`, and returns its number of moves. That is none for the word `unsolvable`.
///
/// ```
/// use solver::tiles::{Board, Goal, Mistake, MoveNames, check};
///
/// let start = Board::parse("1 2 3/4 0 6/7 5 8", None)?;
/// let goal = Goal::BlankLast.board(start.size())?;
/// assert_eq!(check(&start, &goal, "down right", MoveNames::Blank), Ok(Some(2)));
/// assert_eq!(check(&start, &goal, "5", MoveNames::Number), Err(Mistake::Unfinished(8)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check(
    start: &Board,
    goal: &Board,
    answer: &str,
    names: MoveNames,
) -> Result<Option<usize>, Mistake> {
    if answer.eq_ignore_ascii_case("unsolvable") {
        return if start.can_reach(goal) { Err(Mistake::Solvable) } else { Ok(None) };
    }
    if names == MoveNames::Number {
        return replay_numbers(start, goal, answer).map(Some);
    }
    let (moves, mut board) = (Direction::parse_list(answer, false)?, start.clone());
    for (number, &direction) in (1..).zip(&moves) {
        let blank_goes = if names == MoveNames::Tile { direction.opposite() } else { direction };
        board.slide(blank_goes).ok_or(Mistake::OffTheBoard { number, direction })?;
    }
    arrived(&board, goal)?;
    match stated_figure(answer).0 {
        Some(stated) if stated != moves.len() as f64 => {
            Err(MisstatedLength { stated, actual: moves.len() }.into())
        }
        _ => Ok(Some(moves.len())),
    }
}

/// A first number that counts the others may be a length, as in a quiet line, or a tile. The two
/// readings differ by one move, so at most one of them reaches the goal.
fn replay_numbers(start: &Board, goal: &Board, answer: &str) -> Result<usize, Mistake> {
    let words: Vec<_> = listed_words(answer).collect();
    let replay = |words: &[&str]| {
        let mut board = start.clone();
        for (number, word) in (1..).zip(words) {
            let tile = word.parse().map_err(|_| Mistake::NotATile(excerpt(word)))?;
            let direction =
                board.direction_of(tile).ok_or(Mistake::NotBesideBlank { number, tile })?;
            board.slide(direction);
        }
        arrived(&board, goal).map(|()| words.len())
    };
    match words.split_first() {
        Some((first, rest)) if first.parse() == Ok(rest.len()) => {
            replay(rest).or_else(|mistake| replay(&words).map_err(|_| mistake))
        }
        _ => replay(&words),
    }
}

fn arrived(board: &Board, goal: &Board) -> Result<(), Mistake> {
    let mut pairs = board.tiles().iter().zip(goal.tiles());
    let stray = pairs.find(|&(&tile, &wanted)| tile != wanted && tile != 0);
    stray.map_or(Ok(()), |(&tile, _)| Err(Mistake::Unfinished(tile)))
}

impl Solver {
    /// Judges whether a solution of `length` moves is shortest, unless a limit stops the proof.
    pub fn check_shortest(
        &self,
        start: &Board,
        goal: &Board,
        length: usize,
        limits: &Limits,
    ) -> Result<Result<(), Mistake>, Limit> {
        let mut meter = limits.meter();
        // On a large board, a good solution often settles it.
        for quality in [Quality::Good, Quality::Shortest] {
            let attempt = meter.sub_search(|limits| {
                let attempt = self.solve(start, goal, quality, limits);
                let stats = attempt.stats;
                (Ok::<_, Limit>(attempt), stats)
            })?;
            match attempt.moves {
                _ if attempt.lower_bound == length => break,
                Ok(moves) if moves.len() < length => {
                    return Ok(Err(Mistake::NotShortest { length, shorter: moves.len() }));
                }
                Err(Failure::Stopped(limit)) => return Err(limit),
                _ => {}
            }
        }
        Ok(Ok(()))
    }
}

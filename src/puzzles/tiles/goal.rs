//! The arrangement to reach.

use std::str::FromStr;

use super::rules::check_size;
use super::{Board, BoardError};
use crate::direction::Direction;
use crate::input::Located;
use crate::size::Size;

/// A goal, which gives a board for each size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// `1 2 3/4 5 6/7 8 0`.
    #[default]
    BlankLast,
    /// `0 1 2/3 4 5/6 7 8`.
    BlankFirst,
    /// `1 2 3/8 0 4/7 6 5`: a clockwise spiral.
    Snail,
    /// A board in any input form. A flat list takes the puzzle's shape.
    Written(String),
}

impl Goal {
    const NAMED: [(&str, Self); 3] = [
        ("blank-last", Self::BlankLast),
        ("blank-first", Self::BlankFirst),
        ("snail", Self::Snail),
    ];

    /// The goal for boards of `size`.
    pub fn board(&self, size: Size) -> Result<Board, BoardError> {
        check_size(size)?;
        let cells = size.cells() as u16;
        match self {
            Self::BlankLast => Board::new(size, (1..cells).chain([0]).collect()),
            Self::BlankFirst => Board::new(size, (0..cells).collect()),
            Self::Snail => Board::new(size, spiral(size)),
            Self::Written(text) => {
                Board::parse(text, Some(size)).map_err(|fault| match fault.error {
                    BoardError::WrongSize { found, .. } => {
                        BoardError::GoalDiffers { goal: found, board: size }
                    }
                    other => other,
                })
            }
        }
    }

    /// The size that it was written in, if it shows one.
    pub fn size(&self) -> Option<Size> {
        let Self::Written(text) = self else { return None };
        Board::parse(text, None).ok().map(|board| board.size())
    }

    /// The names of the goals that `board` can reach.
    pub fn reachable_from(board: &Board) -> Vec<&'static str> {
        let is_reachable =
            |goal: &Self| goal.board(board.size()).is_ok_and(|goal| board.can_reach(&goal));
        Self::NAMED.iter().filter(|(_, goal)| is_reachable(goal)).map(|(name, _)| *name).collect()
    }
}

impl FromStr for Goal {
    type Err = Located<BoardError>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some((_, goal)) =
            Self::NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text))
        {
            return Ok(goal);
        }
        match Board::parse(text, None) {
            Ok(_) | Err(Located { error: BoardError::NotSquare(_), .. }) => {
                Ok(Self::Written(text.to_owned()))
            }
            Err(_) if !text.contains(|symbol: char| symbol.is_ascii_digit()) => {
                Err(BoardError::UnknownGoal.into())
            }
            Err(fault) => Err(fault),
        }
    }
}

fn spiral(size: Size) -> Vec<u16> {
    const CLOCKWISE: [Direction; 4] =
        [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
    let mut tiles = vec![0; size.cells()];
    let (mut cell, mut heading) = (0, 0);
    for tile in 1..size.cells() as u16 {
        tiles[cell] = tile;
        let free_step = |turn: usize| {
            size.neighbour(cell, CLOCKWISE[turn % 4])
                .filter(|&next| tiles[next] == 0)
                .zip(Some(turn))
        };
        (cell, heading) = (heading..heading + 2).find_map(free_step).unwrap_or((cell, heading));
    }
    tiles
}

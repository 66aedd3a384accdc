//! A board as a [`Problem`] without a goal. A state is a piece, and its successors are the
//! neighbours in its group, so the states that a search reaches from one piece are that group.

use std::cell::{Ref, RefCell};

use crate::direction::Direction;
use crate::matching::board::{Board, Place};
use crate::matching::formatter::Formatter;
use crate::matching::rules::{self, Rule, Rules};
use crate::search::{Problem, Ranked};

/// A board to search for groups.
#[derive(Debug)]
pub(crate) struct FloodFill<'a> {
    /// A chain changes the board between its links, while the search holds it.
    pub(super) board: RefCell<Board>,
    pub(super) rules: Rules,
    pub(crate) formatter: Formatter<'a>,
}

impl<'a> FloodFill<'a> {
    pub(crate) fn new(board: Board, rules: Rules, formatter: Formatter<'a>) -> Self {
        Self { board: RefCell::new(board), rules, formatter }
    }

    /// The board as it stands now.
    #[inline(always)]
    pub(crate) fn board(&self) -> Ref<'_, Board> {
        self.board.borrow()
    }

    pub(crate) fn into_board(self) -> Board {
        self.board.into_inner()
    }

    /// Whether the cell at `place` can be in a group.
    #[inline(always)]
    pub(super) fn takes_part(&self, board: &Board, place: Place) -> bool {
        match self.rules.rule {
            Rule::Groups => board.visible(place).is_colored(),
            Rule::Lines => rules::is_in_line(board, place, self.rules.min),
        }
    }
}

impl Problem for FloodFill<'_> {
    type State = Place;
    type Move = Direction;

    fn start(&self) -> Place {
        self.board().place((0, 0))
    }

    #[inline(always)]
    fn is_goal(&self, _place: &Place) -> bool {
        false
    }

    #[inline(always)]
    fn successors(&self, &place: &Place, mut visit: impl FnMut(Direction, Place)) {
        let board = self.board();
        for (direction, next) in Direction::ALL.into_iter().zip(board.neighbours(place)) {
            if board[next] == board[place] && self.takes_part(&board, next) {
                visit(direction, next);
            }
        }
    }
}

impl Ranked for FloodFill<'_> {
    fn rank_count(&self) -> usize {
        self.board().places().len()
    }

    #[inline(always)]
    fn rank(&self, &place: &Place) -> u32 {
        place
    }

    #[inline(always)]
    fn unrank(&self, rank: u32) -> Place {
        rank
    }

    fn predecessor(&self, &place: &Place, step: Direction) -> Place {
        self.board().neighbours(place)[step.opposite() as usize]
    }
}

//! What a chain did, and what that is worth.

use super::board::Board;
use super::groups::Groups;
use super::rules::{self, Rule, Rules};

/// Everything that pops at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The groups that pop, where they are just then.
    pub groups: Groups,
    /// The number of garbage pieces that go with them.
    pub garbage: usize,
    /// The Tsu score: 0 under [`Rule::Lines`], whose games all score differently.
    pub score: u64,
}

impl Link {
    /// The number of pieces that go, garbage included.
    pub fn cleared(&self) -> usize {
        self.groups.points().len() + self.garbage
    }

    /// The Tsu score, if this is link number `number`, counted from 1.
    fn tsu_score(&self, number: usize) -> u64 {
        // The bonus stops growing at the end of its table.
        let (mut colors, mut count) = ([None; rules::COLOR_BONUS.len()], 0);
        for group in self.groups.iter() {
            if count < colors.len() && !colors.contains(&Some(group.color)) {
                colors[count] = Some(group.color);
                count += 1;
            }
        }
        rules::link_score(number, count, self.groups.iter().map(|group| group.cells.len()))
    }
}

/// A chain that has run to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    /// The links, in order. Their number is the length of the chain.
    pub links: Vec<Link>,
    /// The board that is left.
    pub board: Board,
    /// The rules that it ran under.
    pub rules: Rules,
}

impl Chain {
    /// Scores `links`, and makes a chain of them.
    pub(super) fn scored(mut links: Vec<Link>, board: Board, rules: Rules) -> Self {
        for (number, link) in (1..).zip(&mut links).filter(|_| rules.rule == Rule::Groups) {
            link.score = link.tsu_score(number);
        }
        Self { links, board, rules }
    }

    /// The score of the whole chain.
    pub fn score(&self) -> u64 {
        self.links.iter().map(|link| link.score).sum()
    }

    /// The garbage that it sends, with no points carried over from an earlier chain.
    pub fn garbage_sent(&self) -> u64 {
        self.score() / rules::GARBAGE_RATE
    }

    /// The number of pieces that went, garbage included.
    pub fn cleared(&self) -> usize {
        self.links.iter().map(Link::cleared).sum()
    }

    /// Whether something popped, and nothing is left.
    pub fn is_all_clear(&self) -> bool {
        !self.links.is_empty() && self.board.is_clear()
    }

    /// Sorts the groups of every link, as [`Groups::sort`] does.
    pub fn sort(&mut self) {
        self.links.iter_mut().for_each(|link| link.groups.sort());
    }
}

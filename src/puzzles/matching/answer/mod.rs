//! A board with what was found on it, as a quiet line, JSON, text and scenes.

mod json;
mod text;

use std::borrow::Cow;

use serde::Serialize;

pub use json::{Fields, GeneratedFields};

use super::board::Board;
use super::chain::Chain;
use super::engines::planes::{Field, Totals};
use super::groups::Groups;
use super::nazo::{Nazo, Placement, Solutions};
use super::parse::Grid;
use super::pen::Pen;
use super::rules::Rules;
use super::scene::Show;
use super::solver::Solver;
use super::swaps::{Swap, Swaps};
use crate::report::{Answer, Page, Status, counted};
use crate::scene::Scene;
use crate::search::Limits;

const NO_SWAP: &str = "no swap of two neighbours pops anything";

/// What was found on a board.
#[derive(Debug)]
pub enum Found<'a> {
    /// Nothing, because a limit came first.
    Nothing,
    /// A chain, link by link.
    Chain(Chain),
    /// The number of groups.
    GroupCount(usize),
    /// Those groups.
    Groups(Groups),
    /// The number of swaps that pop something.
    SwapCount(usize),
    /// Those swaps.
    Swaps(Swaps),
    /// Placements for the pairs of a puzzle.
    Placements(Placements<'a>),
}

impl Found<'_> {
    /// The status of the puzzle. It is unsolvable only where that is proved.
    pub(super) fn status(&self) -> Status {
        let reason = match self {
            Self::SwapCount(0) => NO_SWAP,
            Self::Swaps(swaps) if swaps.moves.is_empty() => NO_SWAP,
            Self::Placements(found) if let Some(limit) = found.solutions.stopped => {
                return Status::Limit(limit);
            }
            Self::Placements(found) if found.puzzle.is_lost() => {
                "the game is lost already, because column 3 is full"
            }
            Self::Placements(found) if found.first().is_none() => {
                "no sequence of placements reaches the goal"
            }
            _ => return Status::Solved,
        };
        Status::Unsolvable(reason.into())
    }
}

/// The solutions of a puzzle with pairs.
#[derive(Debug)]
pub struct Placements<'a> {
    /// The puzzle.
    pub puzzle: &'a Nazo,
    /// What the search found.
    pub solutions: Solutions,
    /// Whether it looked for all of them.
    pub wants_all: bool,
}

impl Placements<'_> {
    fn first(&self) -> Option<&[Placement]> {
        self.solutions.found.first().map(Vec::as_slice)
    }

    /// For each move of the first solution, the field with its pair just placed, and the chain.
    fn replay(&self) -> Vec<(Board, Chain)> {
        let (mut field, limits) = (self.puzzle.field(), Limits::default());
        let play = |(placement, &pair): (&Placement, _)| {
            placement.drops(pair).into_iter().for_each(|(x, piece)| field.drop_piece(x, piece));
            let placed = field.to_board();
            let mut chain = Solver::new(&limits).chain(placed.clone(), Rules::TSU).0.ok()?;
            chain.sort();
            field = Field::from_board(&chain.board)?;
            Some((placed, chain))
        };
        self.first().unwrap_or_default().iter().zip(self.puzzle.pairs()).map_while(play).collect()
    }
}

/// A board, and what was found on it.
#[derive(Debug)]
pub struct MatchAnswer<'a> {
    /// The board as it was given.
    pub start: &'a Grid,
    /// How its cells are written.
    pub pen: Pen<'a>,
    /// What pops.
    pub rules: Rules,
    /// The swap that was made first.
    pub swap: Option<Swap>,
    /// What was found.
    pub found: Found<'a>,
}

impl MatchAnswer<'_> {
    /// The board on which the search began.
    fn searched(&self) -> Cow<'_, Board> {
        match (&self.found, self.swap) {
            (Found::Placements(placements), _) => Cow::Owned(placements.puzzle.field().to_board()),
            (_, Some(swap)) => Cow::Owned(swap.on(&self.start.board())),
            (_, None) => self.start.board(),
        }
    }

    /// The board as the search found it, with any groups marked.
    fn first_scene(&self) -> Scene {
        match (&self.found, self.swap) {
            (Found::Groups(groups), _) => self.pen.scene_with(&self.searched(), groups),
            (_, Some(swap)) => {
                self.pen.scene(&self.searched()).with_note(format!("after the swap {swap}"))
            }
            (_, None) => self.pen.scene(&self.searched()).with_note("start".into()),
        }
    }

    /// The board that is left, where there is one.
    fn last_scene(&self) -> Option<Scene> {
        let board = match &self.found {
            Found::Chain(chain) => Cow::Borrowed(&chain.board),
            Found::Placements(placements) => Cow::Owned(placements.replay().pop()?.1.board),
            _ => return None,
        };
        Some(self.pen.scene(&board).with_note("final".into()))
    }

    /// The board just after one of the listed swaps. What pops is marked, where swaps are played out.
    fn move_scene(&self, swaps: &Swaps, swap: Swap) -> Scene {
        let (mut board, limits) = (swap.on(&self.searched()), Limits::default());
        board.settle();
        let chain = (!swaps.yields.is_empty())
            .then(|| Solver::new(&limits).chain(board.clone(), self.rules).0);
        let link = chain.and_then(|chain| chain.ok()?.links.into_iter().next());
        let popping = link.map(|link| link.groups).unwrap_or_default();
        self.pen.scene_with(&board, &popping).with_note(format!("swap {swap}"))
    }
}

/// Appends how the quiet line of a chain begins. The final board follows.
#[inline(always)]
pub(super) fn write_totals(totals: Totals, out: &mut Vec<u8>) {
    for figure in [totals.links as u64, totals.score] {
        // Byte by byte, since a call to copy so few would cost more.
        itoa::Buffer::new().format(figure).bytes().for_each(|digit| out.push(digit));
        out.push(b' ');
    }
}

/// Placements with spaces between them.
fn spaced(placements: &[Placement]) -> String {
    Vec::from_iter(placements.iter().map(Placement::to_string)).join(" ")
}

impl Answer for MatchAnswer<'_> {
    fn quiet(&self, out: &mut Vec<u8>) -> bool {
        let mut write = |text: &str| out.extend_from_slice(text.as_bytes());
        match &self.found {
            Found::Nothing => return false,
            _ if self.found.status() != Status::Solved => return false,
            Found::Chain(chain) => {
                write_totals(Totals { links: chain.links.len(), score: chain.score() }, out);
                let (needs_gaps, start) = (self.pen.needs_gaps(&chain.board), out.len());
                self.pen.for_each_row(&chain.board, ',', |row| {
                    out.extend((needs_gaps && out.len() > start).then_some(b','));
                    out.extend_from_slice(row.as_bytes());
                });
            }
            Found::GroupCount(count) | Found::SwapCount(count) => write(&count.to_string()),
            Found::Groups(groups) => write(&groups.len().to_string()),
            Found::Swaps(swaps) => write(&swaps.moves.len().to_string()),
            Found::Placements(placements) => {
                for (index, solution) in placements.solutions.found.iter().enumerate() {
                    write(if index > 0 { ";" } else { "" });
                    write(&spaced(solution));
                }
            }
        }
        true
    }

    fn json(&self) -> impl Serialize {
        Fields::new(self)
    }

    fn text(&self, page: &mut Page) {
        text::write(self, page);
    }

    fn length(&self) -> Option<usize> {
        let Found::Placements(placements) = &self.found else { return None };
        placements.first().map(<[_]>::len)
    }

    fn summary(&self) -> Option<String> {
        Some(match &self.found {
            Found::Nothing => return None,

            Found::Chain(chain) => counted(chain.links.len(), "link"),
            Found::GroupCount(count) => counted(*count, "group"),
            Found::Groups(groups) => counted(groups.len(), "group"),
            Found::SwapCount(count) => counted(*count, "swap"),
            Found::Swaps(swaps) => counted(swaps.moves.len(), "swap"),
            Found::Placements(placements) if placements.solutions.stopped.is_some() => return None,
            Found::Placements(placements) if placements.wants_all => {
                counted(placements.solutions.found.len(), "solution")
            }
            Found::Placements(placements) => counted(placements.first()?.len(), "move"),
        })
    }

    fn stills(&self) -> Vec<Scene> {
        let second = match &self.found {
            Found::Swaps(swaps) => swaps.moves.first().map(|&swap| self.move_scene(swaps, swap)),
            _ => self.last_scene(),
        };
        std::iter::once(self.first_scene()).chain(second).collect()
    }

    fn play(&self, show: &mut Show) {
        show(&|| self.first_scene());
        match &self.found {
            Found::Chain(chain) => self.pen.show_links(self.searched().into_owned(), chain, show),
            Found::Swaps(swaps) => {
                for &swap in &swaps.moves {
                    show(&|| self.move_scene(swaps, swap));
                }
            }
            Found::Placements(placements) => {
                let moves =
                    placements.first().unwrap_or_default().iter().zip(placements.puzzle.pairs());
                for (number, ((placement, &pair), (board, chain))) in
                    (1..).zip(moves.zip(placements.replay()))
                {
                    let note =
                        format!("move {number}: {} at {placement}", self.pen.describe_pair(pair));
                    show(&|| self.pen.scene(&board).with_note(note.clone()));
                    self.pen.show_links(board, &chain, show);
                }
            }
            _ => {}
        }
        if let Some(scene) = self.last_scene() {
            show(&|| scene.clone());
        }
    }
}

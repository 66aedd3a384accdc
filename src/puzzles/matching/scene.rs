//! What boards, chains and searches look like.

use super::board::{Board, Cell, Place};
use super::chain::Chain;
use super::flood_fill::{Collapse, FloodFill};
use super::formatter::Formatter;
use super::groups::Groups;
use super::nazo::{Nazo, NazoState, Placement};
use super::notation::COLOR_LETTERS;
use crate::direction::Direction;
use crate::observe::Render;
use crate::report::{counted, grouped};
use crate::scene::{self, Label, Layout, Point, Role, Scene};
use crate::search::Problem;

/// Is given each moment of a sequence, as a way to make its scene.
pub(super) type Show<'a> = dyn FnMut(&dyn Fn() -> Scene) + 'a;

/// `4 pieces, 40 points`, or only the pieces where there is no score.
pub(super) fn pieces_and_points(pieces: usize, score: u64) -> String {
    let pieces = counted(pieces, "piece");
    if score > 0 { format!("{pieces}, {} points", grouped(score)) } else { pieces }
}

impl Formatter<'_> {
    /// A picture of `board`.
    pub fn scene(self, board: &Board) -> Scene {
        let looks: Vec<scene::Cell> =
            (0..=board.highest().0).map(|code| self.look(Cell(code))).collect();
        let mut cells = Vec::with_capacity(board.width() * board.height());
        board.for_each_row(|row| cells.extend(row.iter().map(|cell| looks[usize::from(cell.0)])));
        Scene::new(Layout::Pieces { hidden_rows: board.is_standard().into() }, board.width(), cells)
    }

    /// A picture of `board`, with the pieces of `groups` marked.
    pub(super) fn scene_with(self, board: &Board, groups: &Groups) -> Scene {
        let mut scene = self.scene(board);
        for point in groups.points() {
            let role = &mut scene.cell_mut(point).role;
            if let Role::Piece(hue) = *role {
                *role = Role::Popping(hue);
            }
        }
        scene
    }

    /// Shows each link of `chain`, which began on `board`, just before it pops.
    pub(super) fn show_links(self, mut board: Board, chain: &Chain, show: &mut Show) {
        let mut collapse = Collapse::settle(&mut board);
        for (number, link) in (1..).zip(&chain.links) {
            let note = format!("link {number}: {}", pieces_and_points(link.cleared(), link.score));
            show(&|| self.scene_with(&board, &link.groups).with_note(note.clone()));
            collapse.pop(&mut board, &link.groups, |_, _| ());
        }
    }

    fn look(self, cell: Cell) -> scene::Cell {
        let symbol = self.notation.symbol(cell);
        let ascii = u8::try_from(symbol).ok().filter(u8::is_ascii).map(Label::Symbol);
        let Some(index) = cell.color() else {
            let garbage = scene::Cell { role: Role::Garbage, label: ascii.unwrap_or(Label::None) };
            return if cell == Cell::EMPTY { Role::Empty.into() } else { garbage };
        };
        let (hue, label) = match self.number(cell) {
            Some(number) => (index, Label::Number(number)),
            None => (self.hue(index), ascii.unwrap_or(Label::Number(index as u16 + 1))),
        };
        scene::Cell { role: Role::Piece(hue as u8), label }
    }

    /// A color's own letter gives its hue. Other symbols take the hues that such letters are least
    /// likely to want: those after them, and then theirs from the last.
    fn hue(self, index: usize) -> usize {
        let own_hue = |symbol: &char| COLOR_LETTERS.find(symbol.to_ascii_uppercase());
        let colors = self.notation.colors();
        colors.get(index).and_then(own_hue).unwrap_or_else(|| {
            let is_taken = |hue: &usize| {
                colors[..self.notation.named_colors()]
                    .iter()
                    .any(|symbol| own_hue(symbol) == Some(*hue))
            };
            let rank = colors.iter().take(index).filter(|symbol| own_hue(symbol).is_none()).count();
            let hues = (0..=COLOR_LETTERS.len()).rev().chain(COLOR_LETTERS.len() + 1..);
            hues.filter(|hue| !is_taken(hue)).nth(rank).unwrap_or(index)
        })
    }
}

impl Render for FloodFill<'_> {
    fn describe(&self, &place: &Place) -> String {
        let (x, y) = self.board().point(place);
        format!("{x},{y}")
    }

    fn describe_move(&self, step: Direction) -> String {
        step.name().into()
    }

    fn scene(&self, _place: &Place) -> Scene {
        self.formatter.scene(&self.board())
    }

    fn place(&self, &place: &Place) -> Option<Point> {
        Some(self.board().point(place))
    }
}

/// A puzzle, with the formatter that shows its positions.
pub(super) struct ShownNazo<'a> {
    pub(super) puzzle: &'a Nazo,
    pub(super) formatter: Formatter<'a>,
}

impl Problem for ShownNazo<'_> {
    type State = NazoState;
    type Move = Placement;

    fn start(&self) -> NazoState {
        self.puzzle.start()
    }

    fn is_goal(&self, state: &NazoState) -> bool {
        self.puzzle.is_goal(state)
    }

    fn successors(&self, state: &NazoState, visit: impl FnMut(Placement, NazoState)) {
        self.puzzle.successors(state, visit);
    }
}

impl Render for ShownNazo<'_> {
    fn describe(&self, state: &NazoState) -> String {
        let mut text = String::new();
        self.formatter.for_each_row(&state.field.to_board(), ',', |row| text += row);
        format!("{text} {}{}", state.placed, if state.has_won { " won" } else { "" })
    }

    fn describe_move(&self, placement: Placement) -> String {
        placement.to_string()
    }

    fn scene(&self, state: &NazoState) -> Scene {
        let note = format!("{} placed", counted(state.placed.into(), "pair"));
        self.formatter.scene(&state.field.to_board()).with_note(note)
    }
}

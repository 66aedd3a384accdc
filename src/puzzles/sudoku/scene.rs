//! A grid being filled, with givens, deductions and guesses told apart.

use super::{Assignment, Grid, Rules, Sudoku};
use crate::observe::Render;
use crate::scene::{Cell, Layout, Role, Scene};

impl Sudoku {
    /// The givens, with any clash marked, and some placements.
    pub fn scene(&self, placements: &[Assignment]) -> Scene {
        let mut scene = self.sound_scene(placements);
        for position in self.clash().into_iter().flat_map(|clash| clash.cells) {
            scene.cell_mut((position.column.into(), position.row.into())).role = Role::Clashing;
        }
        scene
    }

    /// The same for a puzzle that has a solution, and so no clash to look for.
    pub(super) fn sound_scene(&self, placements: &[Assignment]) -> Scene {
        let cell = |role, digit| Cell { role, label: self.alphabet.label(digit) };
        let given =
            |&digit: &u8| if digit == 0 { Role::Empty.into() } else { cell(Role::Given, digit) };
        let layout = Layout::Boxes {
            box_width: self.shape.box_width(),
            box_height: self.shape.box_height(),
        };
        let mut scene =
            Scene::new(layout, self.shape.side(), self.givens.iter().map(given).collect());
        for &Assignment { position, digit, guess } in placements {
            let role = if guess { Role::Guessed } else { Role::Deduced };
            *scene.cell_mut((position.column.into(), position.row.into())) = cell(role, digit);
        }
        scene
    }

    /// A placement in the usual notation: `r1c3=4`, with `?` after a guess.
    pub(super) fn notate(
        &self,
        Assignment { position, digit, guess }: Assignment,
    ) -> impl std::fmt::Display {
        let (digit, mark) = (self.alphabet.label(digit), if guess { "?" } else { "" });
        std::fmt::from_fn(move |formatter| {
            write!(formatter, "r{}c{}={digit}{mark}", position.row + 1, position.column + 1)
        })
    }
}

impl Render for Rules<'_> {
    fn describe(&self, grid: &Grid) -> String {
        self.puzzle.alphabet.format(grid)
    }

    fn describe_move(&self, step: Option<Assignment>) -> String {
        step.map_or_else(|| "fill the rest".into(), |guess| self.puzzle.notate(guess).to_string())
    }

    fn scene(&self, grid: &Grid) -> Scene {
        self.puzzle.scene(&self.placements(grid))
    }
}

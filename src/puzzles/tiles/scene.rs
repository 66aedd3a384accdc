//! What a tile board looks like.

use super::{Board, Encoding, Sliding};
use crate::direction::Direction;
use crate::observe::Render;
use crate::scene::{Cell, Label, Layout, Role, Scene};

/// A scene of tiles, each given with the tile that the goal has in its cell.
fn scene(width: usize, tiles: impl Iterator<Item = (u16, u16)>) -> Scene {
    let cell = |(tile, wanted)| match tile {
        0 => Role::Empty.into(),
        _ => Cell {
            role: if tile == wanted { Role::Home } else { Role::Tile },
            label: Label::Number(tile),
        },
    };
    Scene::new(Layout::Tiles, width, tiles.map(cell).collect())
}

impl Board {
    /// The board, with the tiles that are at their place in `goal` marked.
    pub fn scene(&self, goal: &Self) -> Scene {
        scene(self.size().width, self.tiles().iter().copied().zip(goal.tiles().iter().copied()))
    }
}

impl<E: Encoding> Render for Sliding<E> {
    fn describe(&self, state: &E) -> String {
        let mut text = String::new();
        for cell in 0..self.size.cells() {
            if cell > 0 {
                text.push(if cell % self.size.width == 0 { '/' } else { ' ' });
            }
            text.push_str(itoa::Buffer::new().format(state.tile(cell)));
        }
        text
    }

    fn describe_move(&self, step: Direction) -> String {
        step.name().into()
    }

    fn scene(&self, state: &E) -> Scene {
        scene(
            self.size.width,
            (0..self.size.cells()).map(|cell| (state.tile(cell), self.goal.tile(cell))),
        )
    }
}

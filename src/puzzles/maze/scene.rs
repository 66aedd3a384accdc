//! What a maze looks like, and the edits that a viewer can make to it.
//!
//! A scene has a cell for each square of the grid, so thin walls are drawn as thick as the cells.

use std::fmt::Display;
use std::sync::Arc;

use serde::Serialize;

use super::Maze;
use super::cost::STRAIGHT;
use super::dots::Dots;
use super::grid::{FLOOR, Square, WALL, WATER};
use crate::bits::ones;
use crate::direction::Direction;
use crate::observe::{AnyObserver, Discovery, NodeView, Render, StateView};
use crate::scene::{Cell, Label, Layout, Point, Role, Scene};

/// The most squares on a side of a maze that is drawn as text.
const LARGEST_READABLE: usize = 200;

impl Maze {
    /// The walls, costs, start and goals.
    pub fn scene(&self) -> Scene {
        let (width, height) = self.grid.extent();
        let shows_costs = self.grid.highest_cost() > FLOOR;
        let cell = |ground| match ground {
            WALL => Role::Wall.into(),
            WATER => Cell { role: Role::Empty, label: Label::Symbol(b'~') },
            cost if shows_costs => Cell { role: Role::Empty, label: Label::Number(cost.into()) },
            _ => Role::Empty.into(),
        };
        let mut cells = Vec::with_capacity(width * height);
        (0..height).for_each(|y| cells.extend(self.grid.grounds(y).map(cell)));
        let mut scene =
            Scene { pitch: Some(self.grid.pitch()), ..Scene::new(Layout::Map, width, cells) };
        // A cell has room for one digit.
        for square in
            (0..self.grid.len() as Square).filter(|&square| self.grid.surcharge(square) > 0)
        {
            scene.cell_mut(self.grid.scene_point(square)).label = Label::Symbol(b'+');
        }
        for &goal in &self.goals {
            scene.cell_mut(self.grid.scene_point(goal)).role =
                if self.visits_all { Role::Dot } else { Role::Goal };
        }
        scene.cell_mut(self.grid.scene_point(self.start)).role = Role::Start;
        scene
    }

    /// The scene, with the route that `moves` take.
    pub(super) fn scene_after(&self, moves: &[Direction]) -> Scene {
        let (mut square, mut scene) = (self.start, self.scene());
        scene.route.push(self.grid.scene_point(square));
        for &step in moves {
            for _ in 0..self.grid.pitch() {
                square = square.wrapping_add(self.grid.offset(step));
                scene.route.push(self.grid.scene_point(square));
            }
        }
        scene
    }

    pub(super) fn is_readable(&self) -> bool {
        let (width, height) = self.grid.extent();
        width.max(height) <= LARGEST_READABLE
    }

    /// The square at a point of the scene, if it is a cell of floor.
    fn floor_in_scene(&self, at: Point) -> Option<Square> {
        self.grid.square_at(at).filter(|&square| self.grid.is_floor_cell(square))
    }

    /// Moves the start to the floor at this point of the scene. Says whether anything changed.
    pub fn move_start(&mut self, at: Point) -> bool {
        self.floor_in_scene(at)
            .is_some_and(|square| std::mem::replace(&mut self.start, square) != square)
    }

    /// Makes the floor at this point of the scene the only goal. Says whether anything changed.
    pub fn move_goal(&mut self, at: Point) -> bool {
        let goal = self.floor_in_scene(at).filter(|&square| self.goals != [square]);
        goal.map(|goal| self.set_goals(vec![goal])).is_some()
    }

    /// Builds or clears a wall at this point of the scene. Says whether anything changed: the start,
    /// the goals, and the posts and cells between thin walls stay as they are.
    pub fn set_wall(&mut self, at: Point, is_wall: bool) -> bool {
        let Some(square) = self.grid.square_at(at) else { return false };
        let is_fixed = square == self.start
            || self.goals.contains(&square)
            || self.grid.pitch() == 2 && at.0 % 2 == at.1 % 2;
        let changes = !is_fixed && (self.grid.ground(square) == WALL) != is_wall;
        if changes {
            let ground = if is_wall { WALL } else { self.grid.lowest_cost() };
            Arc::make_mut(&mut self.grid).set_ground(square, ground);
        }
        changes
    }
}

impl Render for Maze {
    fn figure(&self, cost: u64) -> impl Display + Serialize {
        (cost as f64 / STRAIGHT as f64 * 1e8).round() / 1e8
    }

    fn describe(&self, &cell: &Square) -> String {
        let (x, y) = self.grid.point(cell);
        format!("{x},{y}")
    }

    fn describe_move(&self, step: Direction) -> String {
        step.name().into()
    }

    fn scene(&self, _cell: &Square) -> Scene {
        self.scene()
    }

    fn place(&self, &cell: &Square) -> Option<Point> {
        Some(self.grid.scene_point(cell))
    }
}

impl Render for Dots<'_> {
    fn figure(&self, cost: u64) -> impl Display + Serialize {
        self.0.figure(cost)
    }

    /// The cell, then an `o` for each dot that remains and a `-` for each one visited.
    fn describe(&self, (cell, remaining): &Self::State) -> String {
        let mut dots = vec!['-'; self.0.goals.len()];
        ones(*remaining).for_each(|dot| dots[dot] = 'o');
        format!("{} {}", self.0.describe(cell), String::from_iter(dots))
    }

    fn describe_move(&self, step: Direction) -> String {
        self.0.describe_move(step)
    }

    fn scene(&self, _state: &Self::State) -> Scene {
        self.0.scene()
    }

    fn place(&self, (cell, _): &Self::State) -> Option<Point> {
        self.0.place(cell)
    }
}

/// Notes in which order a search first expands each cell, for drawing as text.
#[derive(Clone, Debug)]
pub(super) struct Footprints {
    width: usize,
    /// For each cell of the scene, its turn from 1, or 0.
    turns: Vec<u32>,
    count: u32,
}

impl Footprints {
    pub(super) fn new(maze: &Maze) -> Self {
        let (width, height) = maze.grid.extent();
        Self { width, turns: vec![0; width * height], count: 0 }
    }

    pub(super) fn mark(&self, scene: &mut Scene) {
        for (cell, &turn) in scene.cells.iter_mut().zip(&self.turns) {
            if turn > 0 && cell.role == Role::Empty {
                cell.role = Role::Visited((turn * u32::from(u8::MAX) / self.count) as u8);
            }
        }
    }
}

impl AnyObserver for Footprints {
    fn expanded(&mut self, _parent: Option<&dyn StateView>, state: &dyn NodeView, _depth: u32) {
        if let Some((x, y)) = state.place()
            && let turn @ 0 = &mut self.turns[y * self.width + x]
        {
            self.count += 1;
            *turn = self.count;
        }
    }

    fn generated(&mut self, _discovery: &Discovery) {}
}

//! The viewer's state, and what keys and the mouse do to it.

use std::thread::Scope;
use std::time::Duration;

use ratatui::crossterm::event::{KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::runner::Runner;
use super::{Edit, Watchable};
use crate::scene::{Point, Role};
use crate::search::Limits;

/// Steps a second.
const SPEEDS: [u64; 10] = [1, 3, 10, 30, 100, 300, 1_000, 10_000, 100_000, 1_000_000];
/// The steps of one stage of a run to the end. The screen is redrawn between stages.
const STRIDE: u64 = 100_000;
const MOST_PANES: usize = 4;

/// One algorithm's part of the screen.
pub(super) struct Pane {
    pub(super) algorithm: usize,
    pub(super) runner: Runner,
    /// Where the board was last drawn.
    pub(super) viewport: Viewport,
}

/// The part of a board that a pane shows.
#[derive(Clone, Copy, Default)]
pub(super) struct Viewport {
    pub(super) area: Rect,
    /// The cell at the area's top left.
    pub(super) corner: Point,
    /// The characters that a cell is wide.
    pub(super) cell_width: u16,
    /// The cells of the whole board.
    pub(super) extent: Point,
}

impl Viewport {
    fn cell_at(&self, position: Position) -> Option<Point> {
        let (x, y) = (position.x.checked_sub(self.area.x)?, position.y.checked_sub(self.area.y)?);
        self.area.contains(position).then(|| {
            (self.corner.0 + usize::from(x / self.cell_width), self.corner.1 + usize::from(y))
        })
    }
}

/// How the clock moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    Paused,
    Playing,
    /// As fast as the searches go, until all have ended.
    ToTheEnd,
}

pub(super) struct App<'s, 'e, S: Watchable> {
    scope: &'s Scope<'s, 'e>,
    solver: &'s S,
    puzzle: S::Puzzle,
    limits: Limits,
    pub(super) names: Vec<String>,
    pub(super) panes: Vec<Pane>,
    /// The pane whose algorithm the keyboard switches.
    pub(super) selected: usize,
    /// The clock that all panes share. Past the end of a search, it plays the solution.
    pub(super) step: u64,
    pub(super) motion: Motion,
    speed: usize,
    /// The part of a step that playing has earned but not taken.
    credit: f64,
    /// Where the keyboard edits, and what the view follows. Without one it follows the search.
    pub(super) cursor: Option<Point>,
    /// What the held mouse button does to the cells that it crosses.
    dragging: Option<Edit>,
}

impl<'s, 'e, S: Watchable<Puzzle: 's>> App<'s, 'e, S> {
    pub(super) fn new(
        scope: &'s Scope<'s, 'e>,
        solver: &'s S,
        puzzle: S::Puzzle,
        algorithms: &[usize],
        limits: &Limits,
    ) -> Self {
        let mut app = Self {
            scope,
            solver,
            puzzle,
            limits: limits.clone(),
            names: solver.algorithms(),
            panes: Vec::new(),
            selected: 0,
            step: 0,
            motion: Motion::Paused,
            speed: 2,
            credit: 0.0,
            cursor: None,
            dragging: None,
        };
        algorithms.iter().take(MOST_PANES).for_each(|&algorithm| app.add_pane(algorithm));
        app
    }

    pub(super) fn steps_per_second(&self) -> u64 {
        SPEEDS[self.speed]
    }

    /// Lets time pass, and waits at most `patience` for each search to catch up.
    pub(super) fn tick(&mut self, elapsed: Duration, patience: Duration) {
        if self.settle(patience) && self.motion != Motion::Paused {
            self.credit += elapsed.as_secs_f64().min(0.25) * self.steps_per_second() as f64;
            let steps = if self.motion == Motion::ToTheEnd { STRIDE } else { self.credit as u64 };
            self.credit = self.credit.fract();
            self.go_to(self.step + steps);
            self.settle(patience);
        }
        if let Some(last) = self.last_step().filter(|&last| self.step >= last) {
            (self.step, self.motion) = (last, Motion::Paused);
        }
    }

    /// Whether every search is where the clock says.
    pub(super) fn settle(&self, patience: Duration) -> bool {
        self.panes.iter().all(|pane| pane.runner.settle(patience))
    }

    /// The step at which the last solution has been played, once every search has ended.
    pub(super) fn last_step(&self) -> Option<u64> {
        self.panes.iter().try_fold(0, |last, pane| {
            let progress = pane.runner.progress();
            Some(last.max(
                progress.steps + progress.ending.as_ref()?.scenes.len().saturating_sub(1) as u64,
            ))
        })
    }

    pub(super) fn press(&mut self, key: KeyEvent) {
        match key.code {
            KeyCode::Char(' ' | 'p') if self.motion != Motion::Paused => {
                self.motion = Motion::Paused
            }
            KeyCode::Char(' ' | 'p') => {
                self.go_to(if self.last_step() == Some(self.step) { 0 } else { self.step });
                self.motion = Motion::Playing;
            }
            KeyCode::Right | KeyCode::Char('n' | '.') => self.pause_at(self.step + 1),
            KeyCode::Left | KeyCode::Char('b' | ',') => self.pause_at(self.step.saturating_sub(1)),
            KeyCode::Home | KeyCode::Char('r') => self.pause_at(0),
            KeyCode::End | KeyCode::Char('e') => self.motion = Motion::ToTheEnd,
            KeyCode::Up | KeyCode::Char('+' | '=') => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1)
            }
            KeyCode::Down | KeyCode::Char('-') => self.speed = self.speed.saturating_sub(1),
            KeyCode::Tab => self.selected = (self.selected + 1) % self.panes.len(),
            KeyCode::Char('a') => self.switch_algorithm(),
            KeyCode::Char('c') => self.toggle_comparison(),
            KeyCode::Char('f') => self.cursor = None,
            KeyCode::Char(letter) => self.press_on_board(letter),
            _ => {}
        }
    }

    fn press_on_board(&mut self, letter: char) {
        let distance = if letter.is_ascii_uppercase() { 10 } else { 1 };
        match (letter.to_ascii_lowercase(), self.cursor) {
            ('h', _) => self.move_cursor(-distance, 0),
            ('l', _) => self.move_cursor(distance, 0),
            ('k', _) => self.move_cursor(0, -distance),
            ('j', _) => self.move_cursor(0, distance),
            ('s', Some(cursor)) => self.edit(Edit::MoveStart, cursor),
            ('g', Some(cursor)) => self.edit(Edit::MoveGoal, cursor),
            ('w', Some(cursor)) => self.edit(self.edit_for(cursor), cursor),
            ('s' | 'g' | 'w', None) => self.move_cursor(0, 0),
            _ => {}
        }
    }

    pub(super) fn point(&mut self, mouse: MouseEvent) {
        let position = Position::new(mouse.column, mouse.row);
        let cell = self.panes.iter().find_map(|pane| pane.viewport.cell_at(position));
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                self.dragging = cell.map(|cell| self.edit_for(cell))
            }
            MouseEventKind::Down(MouseButton::Middle) => self.dragging = Some(Edit::MoveStart),
            MouseEventKind::Down(MouseButton::Right) => self.dragging = Some(Edit::MoveGoal),
            MouseEventKind::Drag(_) => {}
            MouseEventKind::ScrollUp => return self.move_cursor(0, -3),
            MouseEventKind::ScrollDown => return self.move_cursor(0, 3),
            MouseEventKind::ScrollLeft => return self.move_cursor(-3, 0),
            MouseEventKind::ScrollRight => return self.move_cursor(3, 0),
            MouseEventKind::Up(_) | MouseEventKind::Moved => return self.dragging = None,
        }
        if let (Some(edit), Some(cell)) = (self.dragging, cell) {
            self.cursor = Some(cell);
            self.edit(edit, cell);
        }
    }

    /// What taking hold of a cell does: a marker moves, and a wall comes or goes.
    fn edit_for(&self, (x, y): Point) -> Edit {
        let progress = self.panes[0].runner.progress();
        let map = progress.trail.map().or_else(|| progress.ending.as_ref()?.scenes.last());
        match map.and_then(|map| map.cells.get(y * map.width + x)).map(|cell| cell.role) {
            Some(Role::Start) => Edit::MoveStart,
            Some(Role::Goal) => Edit::MoveGoal,
            Some(Role::Wall) => Edit::ClearWall,
            _ => Edit::BuildWall,
        }
    }

    fn edit(&mut self, edit: Edit, at: Point) {
        if self.solver.edit(&mut self.puzzle, edit, at) {
            if self.motion != Motion::Playing {
                self.motion = Motion::ToTheEnd;
                self.step = STRIDE;
            }
            (0..self.panes.len()).for_each(|pane| self.restart(pane));
        }
    }

    fn move_cursor(&mut self, across: isize, down: isize) {
        let pane = &self.panes[self.selected];
        let (x, y) = self.cursor.or(pane.runner.progress().place).unwrap_or(pane.viewport.corner);
        let moved = |position: usize, by, extent: usize| {
            position.saturating_add_signed(by).min(extent.saturating_sub(1))
        };
        self.cursor = Some((
            moved(x, across, pane.viewport.extent.0),
            moved(y, down, pane.viewport.extent.1),
        ));
    }

    fn pause_at(&mut self, step: u64) {
        self.motion = Motion::Paused;
        self.go_to(step);
    }

    fn go_to(&mut self, step: u64) {
        self.step = step;
        for pane in 0..self.panes.len() {
            let is_past = self.panes[pane].runner.progress().steps > step;
            if is_past { self.restart(pane) } else { self.panes[pane].runner.advance_to(step) }
        }
    }

    fn switch_algorithm(&mut self) {
        let pane = &mut self.panes[self.selected];
        pane.algorithm = (pane.algorithm + 1) % self.names.len();
        self.restart(self.selected);
    }

    fn toggle_comparison(&mut self) {
        match self.panes.as_slice() {
            [only] => self.add_pane((only.algorithm + 1) % self.names.len()),
            _ => self.panes = vec![self.panes.swap_remove(self.selected)],
        }
        self.selected = self.panes.len() - 1;
    }

    fn add_pane(&mut self, algorithm: usize) {
        self.panes.push(Pane {
            algorithm,
            runner: self.runner(algorithm),
            viewport: Viewport::default(),
        });
    }

    /// Replays a pane's search up to the clock.
    fn restart(&mut self, pane: usize) {
        self.panes[pane].runner = self.runner(self.panes[pane].algorithm);
    }

    fn runner(&self, algorithm: usize) -> Runner {
        Runner::start(
            self.scope,
            self.solver,
            self.puzzle.clone(),
            algorithm,
            &self.limits,
            self.step,
        )
    }
}

//! The viewer on a real maze search, drawn to ratatui's test back end.

use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;

use super::app::{App, Motion};
use super::{Edit, Ending, Watchable, screen};
use crate::maze::{Detail, Grid, Maze, Request, Solver};
use crate::observe::{AnyObserver, Observers};
use crate::scene::Point;
use crate::search::{Algorithm, Limits};

const ALGORITHMS: [Algorithm; 2] = [Algorithm::Bfs, Algorithm::Dfs];
const PATIENCE: Duration = Duration::from_secs(60);
const YARD: &str = "S....\n.....\n....E";

struct Mazes;

impl Watchable for Mazes {
    type Puzzle = Maze;

    fn algorithms(&self) -> Vec<String> {
        ALGORITHMS.map(|algorithm| algorithm.name().into()).into()
    }

    fn run_observed(
        &self,
        maze: &Maze,
        algorithm: usize,
        limits: &Limits,
        observer: &mut dyn AnyObserver,
    ) -> Option<Ending> {
        let request = Request {
            conventions: Default::default(),
            algorithm: Some(ALGORITHMS[algorithm]),
            nearest: false,
            detail: Detail::Drawing,
            router: None,
        };
        let mut observers = Observers::default();
        observers.add(observer);
        Some(Ending::new(&Solver::default().solve(maze, &request, limits, &mut observers)))
    }

    fn edit(&self, maze: &mut Maze, edit: Edit, at: Point) -> bool {
        match edit {
            Edit::MoveStart => maze.move_start(at),
            Edit::MoveGoal => maze.move_goal(at),
            wall => maze.set_wall(at, wall == Edit::BuildWall),
        }
    }
}

struct Session<'s, 'e> {
    app: App<'s, 'e, Mazes>,
    terminal: Terminal<TestBackend>,
}

impl Session<'_, '_> {
    /// Lets any run to the end finish, and returns the screen.
    fn screen(&mut self) -> String {
        self.app.tick(Duration::ZERO, PATIENCE);
        while self.app.motion == Motion::ToTheEnd {
            self.app.tick(Duration::ZERO, PATIENCE);
        }
        self.terminal.draw(|frame| screen::draw(frame, &mut self.app)).unwrap();
        self.terminal.backend().to_string()
    }

    fn press(&mut self, keys: &str) -> String {
        for key in keys.chars() {
            self.screen();
            self.app.press(KeyCode::Char(key).into());
        }
        self.screen()
    }

    fn drag(&mut self, cells: &[Point]) -> String {
        self.screen();
        let viewport = self.app.panes[0].viewport;
        for (index, &(x, y)) in cells.iter().enumerate() {
            let kind = if index == 0 { MouseEventKind::Down } else { MouseEventKind::Drag }(
                MouseButton::Left,
            );
            let (column, row) =
                (viewport.area.x + x as u16 * viewport.cell_width, viewport.area.y + y as u16);
            self.app.point(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE });
        }
        self.screen()
    }
}

fn watching(maze: Maze, algorithms: &[usize], test: impl FnOnce(&mut Session)) {
    std::thread::scope(|scope| {
        let app = App::new(scope, &Mazes, maze, algorithms, &Limits::default());
        test(&mut Session { app, terminal: Terminal::new(TestBackend::new(100, 24)).unwrap() });
    });
}

#[track_caller]
fn assert_shows(screen: &str, parts: &[&str]) {
    let words = screen.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(parts.iter().all(|part| words.contains(part)), "not all of {parts:?} in\n{screen}");
}

#[test]
fn two_searches_step_side_by_side() {
    watching(YARD.parse().unwrap(), &[0, 1], |session| {
        assert_shows(
            &session.screen(),
            &["paused step 0", "bfs", "dfs", "Queue: 1", "Stack: 1", "q quit"],
        );
        assert_shows(
            &session.press("nnn"),
            &["Nodes expanded 3 Queue: 3", "Nodes expanded 3 Stack: 4", "@"],
        );
        assert_shows(&session.press("e"), &["finished", "solved: 6 moves", "*"]);
    });
}

#[test]
fn stepping_back_and_restarting_show_exactly_the_earlier_screens() {
    watching(YARD.parse().unwrap(), &[0, 1], |session| {
        let (first, fourth) = (session.screen(), session.press("nnnn"));
        assert_eq!(session.press("nnbb"), fourth);
        assert_eq!(session.press("er"), first);
    });
}

#[test]
fn playing_follows_the_speed_until_it_is_paused() {
    watching(YARD.parse().unwrap(), &[0], |session| {
        session.press("+ ");
        session.app.tick(Duration::from_millis(200), PATIENCE);
        assert_shows(&session.screen(), &["playing step 6 speed 30/s"]);
        session.press(" ");
        session.app.tick(Duration::from_millis(200), PATIENCE);
        assert_shows(&session.screen(), &["paused step 6"]);
    });
}

#[test]
fn the_algorithm_can_be_switched_and_compared() {
    watching(YARD.parse().unwrap(), &[0], |session| {
        assert_shows(&session.press("nna"), &["dfs", "Nodes expanded 2 Stack"]);
        assert_shows(&session.press("c"), &["Stack", "Queue"]);
    });
}

#[test]
fn the_mouse_and_the_keyboard_edit_the_maze() {
    watching(YARD.parse().unwrap(), &[0], |session| {
        assert_shows(&session.drag(&[(2, 0), (2, 1), (2, 2)]), &["unsolvable"]);
        assert_shows(&session.drag(&[(2, 2)]), &["solved: 6 moves"]);
        assert_shows(&session.drag(&[(0, 0), (0, 1), (0, 2)]), &["solved: 4 moves"]);
        assert_shows(&session.press("lllkkg"), &["solved: 5 moves"]);
        assert_shows(&session.press("jjhw"), &["unsolvable"]);
        assert_shows(&session.press("lls"), &["solved: 3 moves"]);
    });
}

#[test]
fn a_large_maze_scrolls_to_the_search_and_any_size_of_screen_will_do() {
    let field = Grid::from_fn(300, 200, |_| 1).unwrap();
    watching(Maze::new(field, (250, 150), &[(0, 0)]).unwrap(), &[0, 1], |session| {
        assert_shows(&session.press("nnn"), &["@", "S"]);
        for (width, height) in [(1, 1), (7, 4), (30, 9), (400, 300), (100, 24)] {
            session.terminal.backend_mut().resize(width, height);
            session.press("nJ");
        }
        assert_shows(&session.press("e"), &["solved: 400 moves"]);
    });
}

#[test]
fn long_states_are_listed_from_where_they_differ() {
    let states = ["......12..", "......21.."].map(String::from);
    let listed = |width| screen::telling_parts(&states, width).collect::<Vec<_>>();
    assert_eq!(listed(10), states);
    assert_eq!(listed(7), ["…..12..", "…..21.."]);
    assert_eq!(listed(3), ["…12..", "…21.."]);
}

#[test]
fn a_tall_board_has_its_details_beside_it_if_the_pane_is_wide() {
    let board = |width| screen::divide(Rect::new(0, 0, width, 22), (41, 21), false)[0];
    assert_eq!([board(98), board(48)], [Rect::new(0, 0, 43, 21), Rect::new(0, 0, 48, 17)]);
}

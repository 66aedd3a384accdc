//! Drawing the viewer.

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout as Split, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Paragraph, Wrap};

use super::Watchable;
use super::app::{App, Motion, Viewport};
use super::runner::Progress;
use crate::report::{Glyph, glyph_rows, grouped, statistics};
use crate::scene::{Cell, Layout, Point, Role, Scene};

const KEYS: [(&str, &str); 9] = [
    ("space", "play/pause"),
    ("← →", "step"),
    ("+ -", "speed"),
    ("e", "end"),
    ("r", "restart"),
    ("a", "algorithm"),
    ("c", "compare"),
    ("tab", "pane"),
    ("q", "quit"),
];
const MAP_KEYS: [(&str, &str); 6] = [
    ("hjkl", "cursor"),
    ("s", "start"),
    ("g", "goal"),
    ("w", "wall"),
    ("f", "follow"),
    ("mouse", "drag S or G, draw walls"),
];

/// The counters shown. The clock and the process's memory say nothing about a search that pauses.
const COUNTERS: usize = 7;
/// The rows kept under a board that would fill the pane: its note, and the first counters.
const LEAST_DETAIL_HEIGHT: u16 = 5;
/// The columns that the counters and the frontier need beside a board.
const LEAST_DETAIL_WIDTH: usize = 40;

pub(super) fn draw<'s, S: Watchable<Puzzle: 's>>(frame: &mut Frame, app: &mut App<'s, '_, S>) {
    let is_map = shown(&app.panes[0].runner.progress(), app.step)
        .is_some_and(|scene| scene.layout == Layout::Map);
    let legend = legend(KEYS.iter().chain(MAP_KEYS.iter().filter(|_| is_map)), frame.area().width);
    let rows =
        [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(legend.len() as u16)];
    let [status, panes, keys] = Split::vertical(rows).areas(frame.area());
    frame.render_widget(status_line(app), status);
    frame.render_widget(Paragraph::new(legend), keys);
    let areas = Split::horizontal(vec![Constraint::Fill(1); app.panes.len()]).split(panes);
    for (index, (pane, &area)) in app.panes.iter_mut().zip(areas.iter()).enumerate() {
        let name = &app.names[pane.algorithm];
        let border = if index == app.selected { Style::new() } else { Style::new().dim() };
        let block = Block::bordered().border_style(border).title(format!(" {name} ").bold());
        frame.render_widget(&block, area);
        let (progress, inside) = (pane.runner.progress(), block.inner(area));
        let scene = shown(&progress, app.step);
        let lacks_board = scene.is_some_and(|scene| scene.layout == Layout::Named);
        let size = if lacks_board {
            (0, (inside.height / 2).into())
        } else {
            scene.map_or((0, 0), extent)
        };
        let [room, note, details] = divide(inside, size, is_map);
        if lacks_board {
            draw_expansions(frame, room, &progress);
        } else if let Some(scene) = scene {
            draw_board(frame, room, scene, &progress, app.cursor, &mut pane.viewport);
        }
        frame.render_widget(Line::from(scene.map_or("", |scene| &scene.note)).centered(), note);
        draw_details(frame, details, name, &progress);
    }
}

/// The columns and rows of a scene: cells for a map, and otherwise characters.
fn extent(scene: &Scene) -> Point {
    if scene.layout == Layout::Map {
        return (scene.width, scene.height);
    }
    let rows = glyph_rows(scene);
    (rows.first().map_or(0, Vec::len), rows.len())
}

/// A pane's room for the board, its note and the details. These go beside a board that would
/// otherwise be cut off, if there is width to spare; a map scrolls instead.
pub(super) fn divide(pane: Rect, (width, height): Point, is_map: bool) -> [Rect; 3] {
    let stacked = |area: Rect, kept: u16| -> [Rect; 3] {
        let board = height.min(area.height.saturating_sub(kept).into()) as u16;
        Split::vertical([Constraint::Length(board), Constraint::Length(1), Constraint::Fill(1)])
            .areas(area)
    };
    let is_tall = height > pane.height.saturating_sub(LEAST_DETAIL_HEIGHT).into();
    if is_map || !is_tall || width + LEAST_DETAIL_WIDTH > pane.width.into() {
        return stacked(pane, LEAST_DETAIL_HEIGHT);
    }
    let columns = [Constraint::Length(width as u16 + 2), Constraint::Fill(1)];
    let [left, details] = Split::horizontal(columns).areas(pane);
    let [board, note, _] = stacked(left, 0);
    [board, note, details]
}

fn status_line<'s, S: Watchable<Puzzle: 's>>(app: &App<'s, '_, S>) -> Line<'static> {
    let state = match app.motion {
        _ if app.last_step() == Some(app.step) => "finished",
        Motion::Paused if app.settle(Duration::ZERO) => "paused",
        Motion::Playing => "playing",
        _ => "working",
    };
    let figures =
        format!("  step {}   speed {}/s", grouped(app.step), grouped(app.steps_per_second()));
    Line::from(vec![format!(" {state:^8} ").reversed(), figures.into()])
}

/// The keys, in as many lines as the width needs.
fn legend<'k>(keys: impl Iterator<Item = &'k (&'k str, &'k str)>, width: u16) -> Vec<Line<'k>> {
    let mut lines: Vec<Line> = Vec::new();
    for &(key, meaning) in keys {
        let entry = Line::from(vec![" ".into(), key.bold(), format!(" {meaning} ").dim()]);
        match lines.last_mut().filter(|line| line.width() + entry.width() <= width.into()) {
            Some(line) => line.extend(entry),
            None => lines.push(entry),
        }
    }
    lines
}

/// The scene for the clock's `step`: the search while it lasts, and then the solution.
fn shown(progress: &Progress, step: u64) -> Option<&Scene> {
    match &progress.ending {
        Some(ending) => {
            ending.scenes.get(step.saturating_sub(progress.steps) as usize).or(ending.scenes.last())
        }
        None => progress.trail.map().or(progress.current.as_ref()),
    }
}

/// Lists the last expansions, the newest at the bottom, in place of a board.
fn draw_expansions(frame: &mut Frame, room: Rect, progress: &Progress) {
    let shown = progress.expansions.iter().take(room.height.saturating_sub(1).into());
    let lines = shown.rev().map(|(state, queued)| {
        let queued = if queued.is_empty() { "nothing".into() } else { queued.join(", ") };
        Line::from(vec![state.as_str().cyan(), " adds ".dim(), queued.into()])
    });
    let heading = Line::from("Expanded").bold();
    frame.render_widget(Paragraph::new(Vec::from_iter([heading].into_iter().chain(lines))), room);
}

/// Draws as much of the board as `room` holds, scrolled to the cursor or else to the search.
fn draw_board(
    frame: &mut Frame,
    room: Rect,
    scene: &Scene,
    progress: &Progress,
    cursor: Option<Point>,
    viewport: &mut Viewport,
) {
    let is_map = scene.layout == Layout::Map;
    let place = progress.place.filter(|_| progress.ending.is_none());
    let whole = if is_map { Vec::new() } else { glyph_rows(&with_place_marked(scene, place)) };
    let extent = extent(scene);
    // Two characters make a cell about square.
    let cell_width = if is_map && 2 * extent.0 <= room.width.into() { 2 } else { 1 };
    let size = (extent.0.min((room.width / cell_width).into()), extent.1.min(room.height.into()));
    let focus = cursor
        .or(place.or(scene.route.last().copied()).filter(|_| is_map))
        .unwrap_or(viewport.corner);
    let scrolled = |corner: usize, focus: usize, size: usize, extent: usize| {
        let is_in_view = (corner..corner + size).contains(&focus);
        (if is_in_view { corner } else { focus.saturating_sub(size / 2) }).min(extent - size)
    };
    let corner = (
        scrolled(viewport.corner.0, focus.0, size.0, extent.0),
        scrolled(viewport.corner.1, focus.1, size.1, extent.1),
    );
    let width = size.0 as u16 * cell_width;
    let area =
        Rect { x: room.x + (room.width - width) / 2, y: room.y, width, height: size.1 as u16 };
    *viewport = Viewport { area, corner, cell_width, extent };
    let rows = match is_map {
        true => glyph_rows(&window(scene, progress, corner, size)),
        false => whole[corner.1..][..size.1]
            .iter()
            .map(|row| row[corner.0..][..size.0].to_vec())
            .collect(),
    };
    let lines = rows.iter().zip(corner.1..).map(|(row, y)| {
        let span = |(&glyph, x): (&Glyph, usize)| {
            span(
                glyph,
                is_map,
                cell_width,
                place.filter(|_| is_map) == Some((x, y)),
                cursor == Some((x, y)),
            )
        };
        row.iter().zip(corner.0..).map(span).collect::<Line>()
    });
    frame.render_widget(Paragraph::new(lines.collect::<Vec<_>>()), area);
}

fn with_place_marked(scene: &Scene, place: Option<Point>) -> Scene {
    let mut scene = scene.clone();
    if let Some(place) = place {
        scene.cell_mut(place).role = Role::Start;
    }
    scene
}

/// The part of a map that is in view, with the trail on it.
fn window(map: &Scene, progress: &Progress, corner: Point, (width, height): Point) -> Scene {
    let indices = (corner.1..corner.1 + height)
        .flat_map(|y| (corner.0..corner.0 + width).map(move |x| y * map.width + x));
    let cell = |index: usize| {
        let cell = map.cells[index];
        Cell { role: progress.trail.role(index, cell.role, progress.trail.now()), ..cell }
    };
    let inside = |&(x, y): &Point| {
        Some((x.checked_sub(corner.0)?, y.checked_sub(corner.1)?))
            .filter(|&(x, y)| x < width && y < height)
    };
    Scene {
        route: map.route.iter().filter_map(inside).collect(),
        ..Scene::new(Layout::Map, width, indices.map(cell).collect())
    }
}

fn span(
    glyph: Glyph,
    is_map: bool,
    width: u16,
    is_current: bool,
    is_cursor: bool,
) -> Span<'static> {
    let is_wall = is_map && glyph.symbol == '#';
    let symbol = match glyph.symbol {
        _ if is_wall && is_cursor => '▒',
        _ if is_wall => '█',
        ' ' | '.' | '+' if is_current => '@',
        symbol => symbol,
    };
    let filler = if is_wall { symbol } else { ' ' };
    let style = if is_current { Style::new().yellow().bold() } else { Style::from(glyph.style) };
    let text: String = [symbol, filler].into_iter().take(width.into()).collect();
    Span::styled(text, if is_cursor { style.on_red() } else { style })
}

fn draw_details(frame: &mut Frame, area: Rect, algorithm: &str, progress: &Progress) {
    let [counters, frontier] =
        Split::horizontal([Constraint::Length(26), Constraint::Fill(1)]).spacing(1).areas(area);
    let stats = progress.ending.as_ref().map_or(&progress.stats, |ending| &ending.stats);
    let figure_width = usize::from(counters.width).saturating_sub(15);
    let lines = statistics(stats).into_iter().take(COUNTERS).map(|(name, figure)| {
        Line::from(vec![
            format!("{name:15}").dim(),
            format!("{:>figure_width$}", figure.unwrap_or_default()).into(),
        ])
    });
    frame.render_widget(Paragraph::new(lines.collect::<Vec<_>>()), counters);
    if let Some(ending) = &progress.ending {
        return frame.render_widget(
            Paragraph::new(ending.verdict.as_str()).bold().wrap(Wrap { trim: true }),
            frontier,
        );
    }
    let kind = match algorithm.split(' ').next() {
        Some("bfs" | "bidirectional") => "Queue",
        Some("dfs" | "iddfs" | "idastar") => "Stack",
        _ => "Heap",
    };
    let heading = Line::from(format!("{kind}: {}", grouped(progress.frontier_size as u64))).bold();
    let listed = progress.frontier.len().min(frontier.height.saturating_sub(1).into());
    let states = telling_parts(&progress.frontier[..listed], frontier.width.into()).map(Line::from);
    frame.render_widget(
        Paragraph::new(std::iter::once(heading).chain(states).collect::<Vec<_>>()),
        frontier,
    );
}

/// The states, less as much of their common beginning as keeps them from fitting `width`.
pub(super) fn telling_parts(states: &[String], width: usize) -> impl Iterator<Item = String> {
    let common = |pair: &[String]| {
        pair[0].chars().zip(pair[1].chars()).take_while(|(one, other)| one == other).count()
    };
    let excess = states.iter().map(|state| state.chars().count().saturating_sub(width)).max();
    let cut = states.windows(2).map(common).min().unwrap_or(0).saturating_sub(1);
    let cut = cut.min(excess.unwrap_or(0));
    states.iter().map(move |state| match cut {
        0 => state.clone(),
        _ => std::iter::once('…').chain(state.chars().skip(cut + 1)).collect(),
    })
}

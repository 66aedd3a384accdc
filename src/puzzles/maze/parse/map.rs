//! A grid as a file gives it, and the rules for finding the ends of the path.

use crate::direction::Direction;
use crate::maze::grid::{Grid, Square, WALL, border};
use crate::maze::{End, Error, Maze};
use crate::scene::Point;

/// A grid with whatever its file marks on it.
#[derive(Clone, Debug)]
pub struct Map {
    /// Unfinished.
    pub(super) grid: Grid,
    pub(super) start: Option<Point>,
    pub(super) goals: Vec<Point>,
    pub(super) ends: Ends,
    /// The symbol of the first goal, and of one that differs from it.
    goal_symbols: [Option<char>; 2],
}

/// Where the path begins and ends if nothing is marked.
#[derive(Clone, Debug)]
pub(super) enum Ends {
    /// At the gaps in the border, each a run of squares. They are in reading order.
    Gaps(Vec<Vec<Square>>),
    /// At the top left and the bottom right.
    Corners,
    /// The goals are Pacman's dots.
    Dots,
    /// The form has no rule.
    Unstated,
}

/// Which end a letter marks.
pub(crate) const fn marker(symbol: u8) -> Option<End> {
    match symbol.to_ascii_uppercase() {
        b'S' | b'A' | b'P' => Some(End::Start),
        b'E' | b'G' | b'B' => Some(End::Goal),
        _ => None,
    }
}

impl Map {
    pub(super) fn unmarked(grid: Grid, ends: Ends) -> Self {
        Self { grid, start: None, goals: Vec::new(), ends, goal_symbols: [None; 2] }
    }

    pub(super) fn mark(&mut self, end: End, at: Point, symbol: char) -> Result<(), Error> {
        match end {
            End::Start if self.start.replace(at).is_some() => return Err(Error::SecondStart),
            End::Start => {}
            End::Goal => {
                let [first, other] = &mut self.goal_symbols;
                *other =
                    other.or(Some(symbol).filter(|&symbol| symbol != *first.get_or_insert(symbol)));
                self.goals.push(at);
            }
        }
        Ok(())
    }

    /// The number of cells in a scene of it.
    pub fn area(&self) -> usize {
        let (width, height) = self.grid.extent();
        width * height
    }

    /// The grid alone.
    pub fn into_grid(self) -> Grid {
        self.grid.finished()
    }

    /// The maze from the file's start, or `from`, to that same cell. It needs no goal.
    pub fn into_start(self, from: Option<Point>) -> Result<Maze, Error> {
        let start = self.start(from, None).map_err(|error| match error {
            Error::Unmarked { end, .. } => Error::Missing(end),
            error => error,
        })?;
        Maze::new(self.grid.finished(), start, &[start])
    }

    fn start(&self, from: Option<Point>, to: Option<Point>) -> Result<Point, Error> {
        from.or(self.start)
            .map_or_else(|| self.implied(End::Start, to.or(self.goals.first().copied())), Ok)
    }

    /// The maze that the file poses. `from` and `to` take the place of its start and its goals.
    pub fn into_maze(self, from: Option<Point>, to: Option<Point>) -> Result<Maze, Error> {
        let start = self.start(from, to)?;
        match to {
            Some(goal) => Maze::new(self.grid.finished(), start, &[goal]),
            None if self.goals.is_empty() => {
                let goal = self.implied(End::Goal, from.or(self.start))?;
                Maze::new(self.grid.finished(), start, &[goal])
            }
            None if let [Some(one), Some(other)] = self.goal_symbols => {
                Err(Error::TwoKindsOfGoal(one, other))
            }
            None if matches!(self.ends, Ends::Dots) => {
                Maze::with_dots(self.grid.finished(), start, &self.goals)
            }
            None => Maze::new(self.grid.finished(), start, &self.goals),
        }
    }

    /// Where an end lies that nothing marks. A gap that holds the `other` end is taken.
    fn implied(&self, end: End, other: Option<Point>) -> Result<Point, Error> {
        let has_markers = self.start.is_some() || !self.goals.is_empty();
        match &self.ends {
            Ends::Gaps(gaps) => {
                let is_free = |gap: &&Vec<Square>| {
                    gap.iter().all(|&square| Some(self.grid.point(square)) != other)
                };
                let middle = |gap: &Vec<Square>| self.grid.point(gap[(gap.len() - 1) / 2]);
                match gaps.iter().filter(is_free).map(middle).collect::<Vec<_>>()[..] {
                    [only] if other.is_some() => Ok(only),
                    [first, second] if !has_markers => Ok([first, second][end as usize]),
                    _ if has_markers => Err(Error::Missing(end)),
                    _ => Err(Error::Unmarked { end, gaps: gaps.len() }),
                }
            }
            Ends::Corners => {
                let at = [(0, 0), (self.grid.width() - 1, self.grid.height() - 1)][end as usize];
                if self.grid.row(at.1)[at.0] == WALL {
                    Err(Error::CornerOnWall { end, at })
                } else {
                    Ok(at)
                }
            }
            Ends::Dots if end == End::Goal => Err(Error::NoDots),
            _ => Err(Error::Missing(end)),
        }
    }
}

/// The gaps in the border, if it is mostly wall.
pub(super) fn border_gaps(grid: &Grid) -> Ends {
    let border = border(grid.extent()).filter_map(|point| grid.square_at(point));
    let (walls, open): (Vec<Square>, Vec<Square>) =
        border.partition(|&square| grid.ground(square) == WALL);
    if open.len() <= walls.len() { Ends::Gaps(gaps_among(grid, open)) } else { Ends::Unstated }
}

/// Each connected run of `open` squares, which are in reading order.
pub(super) fn gaps_among(grid: &Grid, open: Vec<Square>) -> Vec<Vec<Square>> {
    let mut taken = vec![false; open.len()];
    let mut gaps = Vec::new();
    for first in 0..open.len() {
        if std::mem::replace(&mut taken[first], true) {
            continue;
        }
        let (mut run, mut done) = (vec![open[first]], 0);
        while let Some(&square) = run.get(done) {
            done += 1;
            for direction in Direction::ALL {
                let next = square.wrapping_add(grid.offset(direction));
                let across = direction.offset().0 as Square;
                let beside = [square.wrapping_add(across), next.wrapping_sub(across)];
                if let Ok(index) = open.binary_search(&next)
                    && beside.iter().all(|&square| grid.ground(square) != WALL)
                    && !std::mem::replace(&mut taken[index], true)
                {
                    run.push(next);
                }
            }
        }
        run.sort_unstable();
        gaps.push(run);
    }
    gaps
}

/// The greatest common divisor, from which the readers learn the size of a drawn cell.
pub(super) fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

//! Beam search: breadth-first, but each layer keeps only its most promising boards.
//!
//! A board's *disorder* adds up how far its tiles are from home. Distances count more than in
//! proportion, so that no tile is left behind.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::direction::Direction;
use crate::search::{Limit, Meter};
use crate::tiles::scramble::Scramble;

/// A beam names a cell by a byte.
pub(super) const MOST_CELLS: usize = 256;

/// The boards in a layer. Four times as many would save 4% of the moves on a 5x5 board.
const WIDTH: usize = 3000;

/// A beam gives up after this many layers without a better board.
const PATIENCE: usize = 50;

/// Boards are recognised by their hashes, in a table that forgets older ones.
const REMEMBERED: usize = 1 << 16;

/// The moves to the goal, or else to the best board met.
pub(super) struct Attempt {
    pub(super) moves: Vec<Direction>,
    pub(super) is_solved: bool,
}

/// A board in a layer, but for its tiles.
#[derive(Clone, Copy)]
struct Entry {
    hash: u64,
    disorder: u32,
    link: Link,
    blank: u8,
}

/// The place of a board's parent in the layer before, and the move from there.
#[derive(Clone, Copy)]
struct Link(u16);

impl Link {
    fn new(parent: usize, direction: Direction) -> Self {
        Self((parent << 2 | direction as usize) as u16)
    }

    fn parent(self) -> usize {
        usize::from(self.0 >> 2)
    }

    fn direction(self) -> Direction {
        Direction::STRAIGHT[usize::from(self.0 & 3)]
    }
}

/// What a tile adds to a board by lying on a cell.
#[derive(Clone, Copy)]
struct Share {
    hash: u64,
    disorder: u32,
}

struct Beam {
    cells: usize,
    /// At `home * cells + cell`.
    shares: Vec<Share>,
    neighbours: Vec<Vec<(Direction, u8)>>,
    seen: Vec<u64>,
    layer: Vec<Entry>,
    /// The homes of the tiles of each board in the layer, one board after another.
    boards: Vec<u8>,
    next_layer: Vec<Entry>,
    next_boards: Vec<u8>,
    /// The links of every layer but the first.
    trail: Vec<Vec<Link>>,
}

/// Searches until it meets the goal, or has made no progress for a while.
pub(super) fn search(scramble: &Scramble, meter: &mut Meter) -> Result<Attempt, Limit> {
    let cells = scramble.grid.cells();
    let mut bytes = REMEMBERED * size_of::<u64>()
        + cells * cells * size_of::<Share>()
        + WIDTH * (2 * cells + 8 * size_of::<Entry>());
    meter.reserve(bytes)?;
    let mut beam = Beam::new(scramble);
    let (mut least, mut best) = (beam.layer[0].disorder, (0, 0));
    while least > 0 && beam.trail.len() < best.0 + PATIENCE && !beam.layer.is_empty() {
        beam.layer.iter().try_for_each(|_| meter.tick())?;
        meter.reserve(WIDTH * size_of::<Link>())?;
        bytes += WIDTH * size_of::<Link>();
        beam.advance();
        for (place, entry) in beam.layer.iter().enumerate() {
            if entry.disorder < least {
                (least, best) = (entry.disorder, (beam.trail.len(), place));
            }
        }
    }
    meter.release(bytes);
    Ok(Attempt { moves: beam.moves_to(best), is_solved: least == 0 })
}

impl Beam {
    fn new(scramble: &Scramble) -> Self {
        let (grid, cells, blank_home) =
            (scramble.grid, scramble.grid.cells(), scramble.blank_home());
        let mut random = SplitMix64::seed_from_u64(0);
        let shares = (0..cells * cells).map(|index| {
            let (home, cell) = (index / cells, index % cells);
            let (from, to) = (grid.column_and_row(cell), grid.column_and_row(home));
            let (x, y) = (from.0.abs_diff(to.0) as u32, from.1.abs_diff(to.1) as u32);
            let disorder = if home == blank_home { 0 } else { x * (x + 1) + y * (y + 1) };
            Share { hash: random.next_u64(), disorder }
        });
        let shares: Vec<_> = shares.collect();
        let neighbours = |cell| {
            Direction::STRAIGHT
                .into_iter()
                .filter_map(move |way| Some((way, grid.neighbour(cell, way)? as u8)))
        };
        let placed =
            scramble.homes.iter().enumerate().map(|(cell, &home)| usize::from(home) * cells + cell);
        let disorder = placed.map(|index| shares[index].disorder).sum();
        Self {
            cells,
            shares,
            neighbours: (0..cells).map(|cell| neighbours(cell).collect()).collect(),
            seen: vec![0; REMEMBERED],
            layer: vec![Entry { hash: 0, disorder, link: Link(0), blank: scramble.blank as u8 }],
            boards: scramble.homes.iter().map(|&home| home as u8).collect(),
            next_layer: Vec::new(),
            next_boards: Vec::new(),
            trail: Vec::new(),
        }
    }

    fn advance(&mut self) {
        self.next_layer.clear();
        for (place, (entry, board)) in
            self.layer.iter().zip(self.boards.chunks(self.cells)).enumerate()
        {
            for &(direction, blank) in &self.neighbours[usize::from(entry.blank)] {
                let shares = &self.shares[usize::from(board[usize::from(blank)]) * self.cells..];
                let (before, after) =
                    (shares[usize::from(blank)], shares[usize::from(entry.blank)]);
                let hash = entry.hash ^ before.hash ^ after.hash;
                if std::mem::replace(&mut self.seen[hash as usize % REMEMBERED], hash) != hash {
                    let disorder = entry.disorder - before.disorder + after.disorder;
                    self.next_layer.push(Entry {
                        hash,
                        disorder,
                        link: Link::new(place, direction),
                        blank,
                    });
                }
            }
        }
        if self.next_layer.len() > WIDTH {
            self.next_layer.select_nth_unstable_by_key(WIDTH, |entry| entry.disorder);
            self.next_layer.truncate(WIDTH);
        }
        self.next_boards.clear();
        for entry in &self.next_layer {
            let (parent, start) = (entry.link.parent(), self.next_boards.len());
            self.next_boards.extend_from_slice(&self.boards[parent * self.cells..][..self.cells]);
            self.next_boards[start..].swap(self.layer[parent].blank.into(), entry.blank.into());
        }
        self.trail.push(self.next_layer.iter().map(|entry| entry.link).collect());
        std::mem::swap(&mut self.layer, &mut self.next_layer);
        std::mem::swap(&mut self.boards, &mut self.next_boards);
    }

    fn moves_to(&self, (depth, mut place): (usize, usize)) -> Vec<Direction> {
        let mut moves = vec![Direction::Left; depth];
        for (direction, links) in moves.iter_mut().zip(&self.trail).rev() {
            (*direction, place) = (links[place].direction(), links[place].parent());
        }
        moves
    }
}

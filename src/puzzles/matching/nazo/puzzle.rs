//! A puzzle as a [`Problem`], and the ways to solve it.

use fearless_simd::Level;

use super::goal::{Clear, Goal};
use super::placement::{ENTRY, FULL, Pair, Placement};
use super::sieve::{Live, Sieve};
use super::turn::Turn;
use crate::matching::board::{Board, COLUMNS, Cell, ROWS};
use crate::matching::engines::planes::{COLORS, Field};
use crate::search::{
    Failure, Limit, Limits, Problem, Search, Stack, Stats, Traversal, TreeHistory,
};

/// The most pairs in a puzzle.
pub const MOST_PAIRS: usize = 128;

/// What one solution is charged: it is held as a list, and once more as text in its report.
const SOLUTION_BYTES: usize = 256;

/// Why a board and pairs make no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NazoError {
    /// The board is not the bottom of the standard field.
    #[error("pairs need a board {COLUMNS} wide and at most {ROWS} high, but this one is {0}x{1}")]
    Size(usize, usize),
    /// A piece or the goal has a color beyond the first six.
    #[error("a puzzle with pairs can use only the first {COLORS} colors")]
    Colors,
    /// There is no pair, or there are too many.
    #[error("expected 1 to {MOST_PAIRS} pairs, but found {0}")]
    PairCount(usize),
}

/// A Nazo Puyo puzzle, under the Tsu rules.
///
/// As a [`Problem`] it generates only the placements that win or might yet lead to a win.
#[derive(Clone, Debug)]
pub struct Nazo {
    field: Field,
    pairs: Vec<Pair>,
    goal: Goal,
    turns: Vec<Turn>,
    pub(super) level: Level,
}

/// A state of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The field, after any chain.
    pub field: Field,
    /// The number of pairs placed.
    pub placed: u8,
    /// Whether the last of them met the goal.
    pub has_won: bool,
}

/// The solutions that a search found, each a list of placements.
#[derive(Clone, Debug, Default)]
pub struct Solutions {
    /// The solutions, in the order found.
    pub found: Vec<Vec<Placement>>,
    /// Whether it is proved that no solution is shorter than the first.
    pub(in crate::puzzles::matching) starts_with_shortest: bool,
    /// The limit that stopped the search. There may then be more.
    pub stopped: Option<Limit>,
    /// What the search took.
    pub stats: Stats,
}

impl Nazo {
    /// The puzzle on the field whose bottom rows are `board`. Floating pieces fall first.
    pub fn new(board: &Board, pairs: &[Pair], goal: Goal) -> Result<Self, NazoError> {
        if board.width() != COLUMNS || board.height() > ROWS {
            return Err(NazoError::Size(board.width(), board.height()));
        }
        if !(1..=MOST_PAIRS).contains(&pairs.len()) {
            return Err(NazoError::PairCount(pairs.len()));
        }
        let has_code = |piece: Cell| piece.color().is_some_and(|color| color < COLORS);
        let odd_goal = matches!(goal.clear, Some(Clear::Only(piece)) if piece != Cell::GARBAGE && !has_code(piece));
        if odd_goal || !pairs.iter().all(|pair| has_code(pair.pivot) && has_code(pair.partner)) {
            return Err(NazoError::Colors);
        }
        let mut board = board.clone();
        board.settle();
        let field = Field::from_board(&board).ok_or(NazoError::Colors)?;
        Ok(Self {
            field,
            pairs: pairs.to_vec(),
            goal,
            turns: Turn::all(pairs, goal),
            level: Level::new(),
        })
    }

    /// The pairs, in the order they fall.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// The goal.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Whether the game is over before the first move, because the entry column is full.
    pub(in crate::puzzles::matching) fn is_lost(&self) -> bool {
        self.field.heights()[ENTRY] >= FULL
    }

    /// The field, with any floating pieces fallen.
    pub fn field(&self) -> Field {
        self.field
    }

    /// The tuned search. It gives every solution in depth-first order or, unless it `wants_all`,
    /// the shortest one that breadth-first search would give.
    pub(crate) fn sift(&self, wants_all: bool, limits: &Limits) -> Solutions {
        let (mut meter, mut solutions) = (limits.meter(), Solutions::default());
        let live = meter.sub_search(|limits| {
            let mut sieve = Sieve::new(self.level, wants_all, limits);
            // Each extra pair multiplies the work, so trying the shorter lists first costs little.
            let live = (if wants_all { self.pairs.len() } else { 1 }..=self.pairs.len())
                .map(|count| sieve.run(self.field, &Turn::all(&self.pairs[..count], self.goal)))
                .find(|live| !live.as_ref().is_ok_and(Live::is_empty));
            (live.transpose(), sieve.stats())
        });
        let listed = live.and_then(|live| {
            let Some(live) = live else { return Ok(()) };
            meter.sub_search(|limits| {
                solutions = self.list(live, wants_all, limits);
                (solutions.stopped.map_or(Ok(()), Err), solutions.stats)
            })
        });
        let starts_with_shortest = solutions.starts_with_shortest || !wants_all;
        Solutions { stats: meter.stats(), stopped: listed.err(), starts_with_shortest, ..solutions }
    }

    /// Reads the solutions off the live fields.
    fn list(&self, live: Live, wants_all: bool, limits: &Limits) -> Solutions {
        let problem = AlongLive { puzzle: self, live };
        let (mut stack, mut path) = (Stack::default(), TreeHistory::default());
        let mut search = Traversal::new(&problem, &mut stack, &mut path, limits);
        Solutions::collect(&mut search, |search| search.next_goal(&mut ()), wants_all, limits)
    }
}

impl Solutions {
    /// Runs `search` to its first solution or, if it `wants_all`, to its end.
    pub(crate) fn collect<P: Problem<Move = Placement>, S: Search<P>>(
        search: &mut S,
        mut next_goal: impl FnMut(&mut S) -> Result<P::State, Failure>,
        wants_all: bool,
        limits: &Limits,
    ) -> Self {
        let (mut found, mut meter) = (Vec::new(), limits.meter());
        let stopped = loop {
            match next_goal(search) {
                Ok(_) => found.push(search.moves()),
                Err(Failure::Exhausted) => break None,
                Err(Failure::Stopped(limit)) => break Some(limit),
            }
            let refusal = meter.reserve(SOLUTION_BYTES).err();
            if !wants_all || refusal.is_some() {
                break refusal;
            }
        };
        let is_complete = wants_all && stopped.is_none();
        let starts_with_shortest =
            is_complete && found.iter().all(|moves| moves.len() >= found[0].len());
        Self { found, starts_with_shortest, stopped, stats: search.stats() }
    }
}

impl Problem for Nazo {
    type State = Position;
    type Move = Placement;

    fn start(&self) -> Position {
        Position { field: self.field, placed: 0, has_won: false }
    }

    fn is_goal(&self, position: &Position) -> bool {
        position.has_won
    }

    fn successors(&self, position: &Position, mut visit: impl FnMut(Placement, Position)) {
        let Some(turn) = self.turns.get(usize::from(position.placed)) else { return };
        let results = turn.play_one(self.level, &position.field);
        let (wins, placed) = (results.wins[0], position.placed + 1);
        for (placement, &field) in results.of(0, wins | results.open[0]) {
            visit(
                placement,
                Position { field, placed, has_won: wins >> placement.index() & 1 == 1 },
            );
        }
    }
}

/// A puzzle without the moves that lead to no solution.
struct AlongLive<'a> {
    puzzle: &'a Nazo,
    live: Live,
}

impl Problem for AlongLive<'_> {
    type State = Position;
    type Move = Placement;

    fn start(&self) -> Position {
        self.puzzle.start()
    }

    fn is_goal(&self, position: &Position) -> bool {
        position.has_won
    }

    fn successors(&self, position: &Position, mut visit: impl FnMut(Placement, Position)) {
        self.puzzle.successors(position, |placement, next| {
            if next.has_won || self.live.contains(next.placed.into(), &next.field) {
                visit(placement, next);
            }
        });
    }
}

//! `solver puzzle8`.

use super::algorithms::AlgorithmFlags;
use super::console::Fatal;
use super::driver::{self, Invalid, Parse, Solve, Task};
use super::options::SolveOptions;
use crate::direction::{Direction, MoveOrder};
use crate::input::Entry;
use crate::report::{Finding, Status};
use crate::search::{Algorithm, Failure, HashHistory, Queue, Stack, Stats, Traversal};
use crate::size::Size;
use crate::tiles::{
    Board, BoardError, Encoding, Goal, MoveNames, Packed, Sliding, TileAnswer, TileSyntax, Wide,
};

const EXAMPLES: &str = "\
Examples:
  solver puzzle8 --bfs puzzles/eight.txt
  solver puzzle8 --bfs --dfs --board '2 3 8/1 6 4/7 5 0'
  solver puzzle8 --goal snail --steps --board '1 3 8/2 6 4/7 5 0'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct SolveArgs {
    #[command(flatten)]
    rules: Rules,
    /// The order in which moves are tried
    #[arg(long, default_value = "LRUD")]
    order: MoveOrder,
    #[command(flatten)]
    algorithms: AlgorithmFlags<2>,
    #[command(flatten)]
    options: SolveOptions,
}

/// The flags that solving and checking share.
#[derive(clap::Args)]
struct Rules {
    /// blank-last (the default), blank-first, snail, or a board
    #[arg(long)]
    goal: Option<Goal>,
    /// Columns x rows, for flat lists that are not square
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// How a move is named
    #[arg(long, value_enum, default_value_t)]
    moves: MoveNames,
}

#[derive(Clone)]
pub(super) struct Puzzle {
    start: Board,
    goal: Board,
}

#[derive(Default)]
pub(super) struct Buffers {
    queue: Queue,
    stack: Stack,
    packed: HashHistory<Packed, Direction>,
    wide: HashHistory<Wide, Direction>,
}

impl Parse for Rules {
    type Syntax = TileSyntax;
    type Puzzle = Puzzle;

    fn syntax(&self) -> TileSyntax {
        TileSyntax::new(self.size)
    }

    fn parse(&self, entry: &Entry) -> Result<Puzzle, Invalid> {
        let side = |name| usize::try_from(entry.member(name)?.as_u64()?).ok();
        let size = side("width")
            .zip(side("height"))
            .map(|(width, height)| Size::new(width, height))
            .or(self.size);
        let start = Board::parse(entry.text(), size).map_err(|fault| match fault.error {
            BoardError::NotSquare(_) => {
                Invalid::from(fault).hint("for another shape, give --size WxH")
            }
            _ => fault.into(),
        })?;
        let own_goal = entry
            .member("goal")
            .map(|goal| goal.as_str().map_or_else(|| goal.to_string(), str::to_owned));
        let goal = match (&self.goal, own_goal) {
            (Some(goal), _) => goal.board(start.size()),
            (None, Some(text)) => text
                .parse::<Goal>()
                .map_err(|fault| fault.error)
                .and_then(|goal| goal.board(start.size())),
            (None, None) => Goal::default().board(start.size()),
        };
        Ok(Puzzle { start, goal: goal.map_err(Invalid::new)? })
    }
}

impl SolveArgs {
    pub(super) fn run(self) -> Result<(), Fatal> {
        driver::solve(&self.rules, &self, &self.algorithms, &self.options)
    }

    fn traverse<E: Encoding>(
        &self,
        puzzle: &Puzzle,
        (queue, stack, history): (&mut Queue, &mut Stack, &mut HashHistory<E, Direction>),
        task: &mut Task,
    ) -> (Result<Vec<Direction>, Failure>, Stats) {
        let problem = Sliding::<E>::new(&puzzle.start, &puzzle.goal, self.order);
        let outcome = match task.algorithm {
            Some(Algorithm::Dfs) => task
                .audience
                .run(&problem, &mut Traversal::new(&problem, stack, history, task.limits)),
            _ => task
                .audience
                .run(&problem, &mut Traversal::new(&problem, queue, history, task.limits)),
        };
        (outcome.result.map(|solution| solution.moves), outcome.stats)
    }
}

impl Solve for SolveArgs {
    type Puzzle = Puzzle;
    type Answer<'a> = TileAnswer<'a>;
    type Worker = Buffers;

    fn observable(&self, _puzzle: &Puzzle) -> Algorithm {
        Algorithm::Bfs
    }

    fn comparison_note(&self) -> &'static str {
        "With a history, DFS can hold more states than BFS. --iddfs and --idastar are the low-memory searches."
    }

    fn solve<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        buffers: &mut Buffers,
        task: &mut Task,
    ) -> Finding<TileAnswer<'a>> {
        let (Puzzle { start, goal }, algorithm) =
            (puzzle, task.algorithm.unwrap_or(Algorithm::Bfs));
        let mut answer = TileAnswer {
            start,
            goal,
            moves: None,
            optimal: false,
            lower_bound: None,
            heuristic: None,
            names: self.rules.moves,
        };
        if !start.can_reach(goal) {
            return Finding {
                status: unreachable(start),
                algorithm: algorithm.name(),
                stats: Stats::NO_SEARCH,
                answer,
            };
        }
        let Buffers { queue, stack, packed, wide } = buffers;
        let (result, stats) = if start.size().cells() <= Packed::MOST_CELLS {
            self.traverse(puzzle, (queue, stack, packed), task)
        } else {
            self.traverse(puzzle, (queue, stack, wide), task)
        };
        let status = match result {
            Ok(moves) => {
                (answer.moves, answer.optimal) = (Some(moves), algorithm.is_optimal(true));
                Status::Solved
            }
            Err(failure) => Status::of_failure(failure, "no sequence of moves reaches the goal"),
        };
        Finding { status, algorithm: algorithm.name(), stats, answer }
    }
}

fn unreachable(start: &Board) -> Status {
    let is_line = start.size().width.min(start.size().height) == 1;
    let mut reason = String::from(if is_line {
        "tiles in a single line cannot pass each other"
    } else {
        "the board and the goal differ in parity, which no move changes"
    });
    let goals = Goal::reachable_from(start);
    if !goals.is_empty() {
        reason += &format!("; it can reach --goal {}", goals.join(" or --goal "));
    }
    Status::Unsolvable(reason.into())
}

#[derive(clap::Args)]
pub(super) struct GenerateArgs {}

impl GenerateArgs {
    pub(super) fn run(self) -> Result<(), Fatal> {
        Err(Fatal::usage("this command is not available yet"))
    }
}

#[derive(clap::Args)]
pub(super) struct CheckArgs {}

impl CheckArgs {
    pub(super) fn run(self) -> Result<(), Fatal> {
        Err(Fatal::usage("this command is not available yet"))
    }
}

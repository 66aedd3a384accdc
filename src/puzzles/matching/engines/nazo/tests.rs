//! Holds every pruned search equal to one that tries each sequence on a plain board.

use rand::RngExt;

use crate::matching::nazo::{Clear, Goal, Links, Nazo, Pair, Placement, Reach};
use crate::matching::{Board, COLUMNS, Cell, ROWS, Rules, Solver};
use crate::random::{self, Random};
use crate::search::{Algorithm, Limits};
use crate::vector_levels;

fn heights(board: &Board) -> [usize; COLUMNS] {
    std::array::from_fn(|x| board.column(x).iter().filter(|&&cell| cell != Cell::EMPTY).count())
}

/// The rules of reach, word for word.
fn is_reachable(heights: [usize; COLUMNS], placement: Placement) -> bool {
    let run = |most: usize| -> Vec<usize> {
        (0..COLUMNS)
            .filter(|&x| heights[x.min(2)..=x.max(2)].iter().all(|&height| height <= most))
            .collect()
    };
    let can_climb =
        run(11).iter().any(|&x| heights[x] == 11) || heights[1] >= 12 && heights[3] >= 12;
    let usable = run(if can_climb { 12 } else { 11 });
    let name = placement.to_string().into_bytes();
    let mut columns =
        name.iter().filter(|byte| byte.is_ascii_digit()).map(|byte| usize::from(byte - b'1'));
    columns.all(|x| usable.contains(&x) && !(name[1] == b'S' && heights[x] == 12))
}

#[test]
fn reach_follows_the_rules_at_every_height_that_matters() {
    for code in 0..1 << (2 * COLUMNS) {
        let heights: [usize; COLUMNS] = std::array::from_fn(|x| 10 + (code >> (2 * x) & 3));
        for placement in (0..Placement::COUNT).map(Placement::from_index) {
            let expected = heights[2] < 12 && is_reachable(heights, placement);
            assert_eq!(Reach::over(heights).allows(placement), expected, "{heights:?} {placement}");
        }
    }
}

fn try_everything(
    solver: &mut Solver,
    board: &Board,
    pairs: &[Pair],
    goal: Goal,
) -> Vec<Vec<Placement>> {
    let Some((&pair, later)) = pairs.split_first().filter(|_| heights(board)[2] < 12) else {
        return Vec::new();
    };
    let mut solutions = Vec::new();
    for placement in Placement::distinct(pair).filter(|&way| is_reachable(heights(board), way)) {
        let mut board = board.clone();
        for (x, piece) in placement.drops(pair) {
            board.drop_piece(x, piece);
        }
        let chain = solver.chain(board, Rules::TSU).0.unwrap();
        let remains = |clear: Clear| chain.board.places().iter().any(|&cell| clear.covers(cell));
        if goal.links.admits(chain.links.len()) && !goal.clear.is_some_and(remains) {
            solutions.push(vec![placement]);
        } else {
            let endings = try_everything(solver, &chain.board, later, goal);
            solutions.extend(endings.into_iter().map(|ending| [vec![placement], ending].concat()));
        }
    }
    solutions
}

/// A low field of few colors, where clearing is possible, or a high one, where reach matters.
fn random_puzzle(rng: &mut Random) -> (Board, Vec<Pair>, Goal) {
    let is_high = rng.random_bool(0.5);
    let colors = if is_high { 5 } else { rng.random_range(2..=3) };
    let color = |rng: &mut Random| Cell::colored(rng.random_range(0..colors));
    let mut board = Board::empty(COLUMNS, ROWS);
    for x in 0..COLUMNS {
        let height = if is_high {
            rng.random_range(9..=ROWS - usize::from(x == 2))
        } else {
            rng.random_range(0..3)
        };
        for y in ROWS - height..ROWS {
            board[(x, y)] = if rng.random_bool(0.15) { Cell::GARBAGE } else { color(rng) };
        }
    }
    let pairs = (0..rng.random_range(1..=3))
        .map(|_| Pair { pivot: color(rng), partner: color(rng) })
        .collect();
    let links = rng.random_range(1..=3);
    let links = [
        Links::AtLeast(0),
        Links::AtLeast(links),
        Links::Exactly(links - 1),
        Links::Exactly(links),
    ][rng.random_range(0..4)];
    let clears = [Clear::All, Clear::Colored, Clear::Only(Cell::GARBAGE), Clear::Only(color(rng))];
    let clear = clears.get(rng.random_range(0..if is_high { 16 } else { 5 })).copied();
    (board, pairs, Goal { links, clear })
}

#[test]
fn pruned_searches_find_exactly_the_solutions_that_exist() {
    let limits = Limits::default();
    let solver = |algorithm: Option<Algorithm>| Solver::using(algorithm, &limits).unwrap();
    let mut solvable = 0;
    for seed in 0..400 {
        let (board, pairs, goal) = random_puzzle(&mut random::generator(3, seed));
        let all = try_everything(&mut solver(None), &board, &pairs, goal);
        let mut by_length = all.clone();
        by_length.sort_by_key(Vec::len);
        solvable += usize::from(!all.is_empty());

        let puzzle = Nazo::new(&board, &pairs, goal).unwrap();
        let (bfs, dfs) = (Some(Algorithm::Bfs), Some(Algorithm::Dfs));
        assert_eq!(solver(dfs).solve_all(&puzzle).found, all, "seed {seed}");
        assert_eq!(solver(bfs).solve_all(&puzzle).found, by_length, "seed {seed}");
        assert_eq!(solver(bfs).solve(&puzzle).found.first(), by_length.first(), "seed {seed}");
        assert_eq!(
            solver(dfs).solve(&puzzle).found.first().is_some_and(|one| all.contains(one)),
            !all.is_empty()
        );
        for level in vector_levels::all() {
            let found = |wants_all| super::solve(&puzzle, wants_all, level, &limits).found;
            assert_eq!(found(true), all, "seed {seed}, {level:?}");
            assert_eq!(found(false).first(), by_length.first(), "seed {seed}, {level:?}");
        }
    }
    assert!(solvable > 80, "{solvable} puzzles have a solution");
}

#[test]
fn a_long_search_agrees_with_plain_dfs_on_any_number_of_threads() {
    let (limits, notation) = (Limits::default(), crate::matching::Notation::default());
    let board = notation.parse_board("..B.../.RG.B./RGGYYO").unwrap();
    let (pairs, _) = notation.parse_pairs("RY RY YG BB BG").unwrap();
    let puzzle = Nazo::new(&board, &pairs, Goal { links: Links::AtLeast(4), clear: None }).unwrap();
    let expected = Solver::using(Some(Algorithm::Dfs), &limits).unwrap().solve_all(&puzzle);
    assert!(expected.found.len() > 100);
    for threads in [1, 3] {
        let limits =
            Limits { max_threads: std::num::NonZeroUsize::new(threads), ..Limits::default() };
        let memoized = Solver::new(&limits).solve_all(&puzzle);
        // Of the two searches, only the engine counts no successors.
        assert!(memoized.stats.expanded.unwrap() > 50_000 && memoized.stats.generated.is_none());
        assert!(memoized.found == expected.found);
    }
}

//! Holds the bit planes equal to the shared search, on every instruction set.

use fearless_simd::dispatch;
use rand::RngExt;

use super::batch::{chains_at, resolve_at};
use super::{Totals, text};
use crate::matching::{Board, COLUMNS, Cell, Field, Formatter, ROWS, Rules, Solver};
use crate::random::{self, Random};
use crate::search::{Algorithm, Limits};
use crate::vector_levels;

/// A field with up to `most_colors` colors, and any share of garbage and of holes.
fn random_board(rng: &mut Random, most_colors: usize) -> Board {
    let colors = rng.random_range(1..=most_colors);
    let [holes, garbage] = [(); 2].map(|()| [0, 0, 10, 40][rng.random_range(0..4)]);
    let cells = [(); COLUMNS * ROWS].map(|()| match rng.random_range(0..100) {
        roll if roll < holes => Cell::EMPTY,
        roll if roll < holes + garbage => Cell::GARBAGE,
        _ => Cell::colored(rng.random_range(0..colors)),
    });
    Board::from_rows(COLUMNS, &cells)
}

#[test]
fn chains_equal_those_of_the_shared_search() {
    let (mut rng, limits) = (random::generator(1, 0), Limits::default());
    let mut solver = Solver::using(Some(Algorithm::Bfs), &limits).unwrap();
    for count in [1, 17, 33, 1500] {
        let boards: Vec<Board> = (0..count).map(|_| random_board(&mut rng, 6)).collect();
        let fields: Vec<Field> = boards.iter().filter_map(Field::from_board).collect();
        let mut chains = Vec::from_iter(
            boards.into_iter().map(|board| solver.chain(board, Rules::TSU).0.unwrap()),
        );
        chains.iter_mut().for_each(|chain| chain.sort());
        for level in vector_levels::all() {
            assert_eq!(chains_at(level, &fields), chains, "{level:?}");
            let mut rested = fields.clone();
            let totals: Vec<Totals> = resolve_at(level, &mut rested);
            for ((chain, totals), field) in chains.iter().zip(totals).zip(rested) {
                assert_eq!(
                    totals,
                    Totals { links: chain.links.len(), score: chain.score() },
                    "{level:?}"
                );
                assert_eq!(field.to_board(), chain.board, "{level:?}");
            }
        }
    }
}

#[test]
fn lines_are_read_and_written_as_the_notation_does() {
    let mut rng = random::generator(2, 0);
    for _ in 0..100 {
        let (board, mut text) = (random_board(&mut rng, 5), Vec::new());
        Formatter::default().write_board(&board, &mut text);
        let line: [u8; 78] = *text.first_chunk().unwrap();
        let field = Field::from_board(&board).unwrap();
        for level in vector_levels::all() {
            let mut written = [0; 78];
            dispatch!(level, simd => text::write(simd, &field, &mut written));
            assert_eq!(written, line);
            for line in [line, line.map(|symbol| symbol.to_ascii_lowercase())] {
                assert!(dispatch!(level, simd => text::is_valid(simd, &line)));
                let mut read = Field::default();
                dispatch!(level, simd => text::read(simd, &line, &mut read));
                assert_eq!(read, field);
            }
        }
    }
}

#[test]
fn a_line_with_any_other_byte_is_left_to_the_parser() {
    for byte in (0..=u8::MAX).filter(|byte| !b".ORGBYPorgbyp".contains(byte)) {
        for position in [0, 13, 63, 64, 77] {
            let mut line = [b'R'; 78];
            line[position] = byte;
            for level in vector_levels::all() {
                assert!(!dispatch!(level, simd => text::is_valid(simd, &line)), "{byte}");
            }
        }
    }
}

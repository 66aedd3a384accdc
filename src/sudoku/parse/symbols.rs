//! What reading lines and reading grids agree on: which characters are cells, and where they are.

use std::cmp::Ordering;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use crate::input::cells;
use crate::size::is_square;
use crate::sudoku::LONGEST_SIDE;
use crate::sudoku::grid::{CLASSIC_CELLS, Classic};

/// A row of this many short words has a cell in each; with fewer, they are its boxes.
const LEAST_SPACED_CELLS: usize = 9;

/// Whether a character is a blank in every alphabet. `0` and `x` are blanks in most.
pub(in crate::sudoku) const fn is_blank(symbol: char) -> bool {
    matches!(symbol, '.' | '_' | '*' | '-' | '·')
}

/// Whether a character can be a cell of a grid up to 9x9 that is written in digits.
pub(in crate::sudoku) const fn is_small_cell(symbol: char) -> bool {
    is_blank(symbol) || matches!(symbol, '0'..='9' | 'x' | 'X')
}

pub(in crate::sudoku) const fn is_cell(symbol: char) -> bool {
    is_blank(symbol) || symbol.is_ascii_alphanumeric()
}

/// Whether a text is digits among one symbol that we do not know, as when `?` is the blank. Such a
/// puzzle must get an error, and not pass for a title or a note.
pub(in crate::sudoku) fn has_one_stray_symbol(symbols: impl Iterator<Item = char> + Clone) -> bool {
    let mut strays = symbols.clone().filter(|&c| !is_small_cell(c));
    let is_stray = |c: char| !matches!(c, '=' | '~') && (!c.is_alphabetic() || "oO".contains(c));
    strays.next().is_some_and(|first| is_stray(first) && strays.all(|c| c == first))
        && symbols.into_iter().any(|c| matches!(c, '1'..='9'))
}

/// The digits of the 81 characters at the start of `text`, if they are all digits or dots: nearly
/// every puzzle of every large file. The vectors that every processor has are enough for this.
#[inline(always)]
pub(in crate::sudoku) fn leading_classic(text: &str) -> Option<Classic> {
    let symbols: &Classic = text.as_bytes().first_chunk()?;
    dispatch!(Level::baseline(), simd => read_sixteens(simd, symbols))
}

#[inline(always)]
fn read_sixteens<S: Simd>(simd: S, symbols: &Classic) -> Option<Classic> {
    let (mut digits, mut highest) = ([0; CLASSIC_CELLS], u8x16::splat(simd, 0));
    for first in [0, 16, 32, 48, 64] {
        let symbols = u8x16::from_slice(simd, &symbols[first..][..16]);
        let sixteen = symbols.simd_eq(b'.').select(u8x16::splat(simd, 0), symbols - b'0');
        sixteen.store_slice(&mut digits[first..][..16]);
        highest = highest.max(sixteen);
    }
    let last = symbols[CLASSIC_CELLS - 1];
    digits[CLASSIC_CELLS - 1] = if last == b'.' { 0 } else { last.wrapping_sub(b'0') };
    highest.max(digits[CLASSIC_CELLS - 1]).simd_le(9).all_true().then_some(digits)
}

/// The digits of a row of nine digits and dots, however it is spaced: the commonest kind of row.
pub(in crate::sudoku) fn classic_row(line: &str) -> Option<[u8; 9]> {
    let (mut digits, mut count, mut commas) = ([0; 9], 0, 0);
    for byte in line.bytes() {
        match byte {
            b'0'..=b'9' | b'.' => {
                *digits.get_mut(count)? = byte.saturating_sub(b'0');
                count += 1;
            }
            b',' if commas + 1 == count => commas += 1,
            b' ' | b'|' => {}
            _ => return None,
        }
    }
    (count == 9 && matches!(commas, 0 | 8)).then_some(digits)
}

/// The cells of each row of `text`, each a slice of it. `content` cuts a line down to what counts.
pub(in crate::sudoku) fn rows_of_cells<'a>(
    text: &'a str,
    content: impl Fn(&'a str) -> &'a str,
) -> Vec<Vec<&'a str>> {
    let mut rows = cells::rows(text, content);
    for row in &mut rows {
        let is_float = |word: &&str| word.is_empty() || cells::whole_part(word).is_some();
        // In a shorter row, `5.0` could be the three cells of a box.
        if row.len() >= 4 && row.iter().all(is_float) {
            row.iter_mut().for_each(|word| *word = cells::whole_part(word).unwrap_or(word));
        }
        let is_spaced = row.len() >= LEAST_SPACED_CELLS && row.iter().all(|word| word.len() <= 2);
        if !is_spaced {
            *row = row.iter().flat_map(|word| cells::symbols(word)).collect();
        }
        // Simple Sudoku parts its boxes so.
        row.retain(|&cell| cell != "!");
    }
    rows
}

/// The length of a line of stars or underscores, unless it has the cells of a whole puzzle.
pub(in crate::sudoku) fn ornament(line: &str) -> Option<usize> {
    let length = line.matches(['*', '_']).count();
    let is_drawn = line.chars().all(|c| matches!(c, '*' | '_') || cells::is_gap(c));
    (is_drawn && length > 9 && !is_square(length)).then_some(length)
}

/// The number of dashes in a line that holds nothing else.
pub(in crate::sudoku) fn dashes(line: &str) -> Option<usize> {
    let is_dashes =
        line.contains('-') && line.chars().all(|c| matches!(c, '-' | '!') || cells::is_gap(c));
    is_dashes.then(|| line.matches('-').count())
}

/// A line without its comment. A `#` starts none in an evenly spaced row or grid that has it for a
/// blank: that must get an error, and not vanish.
pub(in crate::sudoku) fn uncommented(line: &str) -> &str {
    let before = cells::uncommented(line);
    let symbols = || line.chars().filter(|&c| !cells::is_gap(c));
    let has_hash_blanks = before.len() < line.len()
        && symbols().all(|c| matches!(c, '#' | '1'..='9'))
        && matches!(symbols().count(), 9 | CLASSIC_CELLS)
        && (2..symbols().count()).contains(&line.matches('#').count())
        && cells::are_even(cells::words(line).map(str::len));
    if has_hash_blanks { line } else { before }
}

/// A line without its comment, or nothing if it is a rule. One of dashes alone may be a row.
pub(super) fn content(line: &str) -> &str {
    let line = uncommented(line);
    if cells::is_rule(line) && dashes(line).is_none() { &line[..0] } else { line }
}

/// Which of two grids on a line is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sudoku) enum Wanted {
    Puzzle,
    Answer,
}

/// Where the grid is, in a line that has other fields too. Of two puzzles neither is chosen.
pub(in crate::sudoku) fn grid_among_fields(line: &str, wanted: Wanted) -> Option<Range<usize>> {
    let (mut best, mut has_rival) = (None, false);
    for range in grid_fields(line) {
        let field = &line[range.clone()];
        let (is_open, is_classic, is_whole) = match leading_classic(field) {
            Some(digits) if field.len() == CLASSIC_CELLS => {
                (digits.iter().fold(false, |any, &digit| any | (digit == 0)), true, true)
            }
            _ => {
                let length = field.chars().count();
                (has_blanks(field), length == CLASSIC_CELLS, is_square(length))
            }
        };
        let is_wanted = is_open == (wanted == Wanted::Puzzle);
        let rank = (is_wanted, is_classic, is_whole);
        match best.as_ref().map(|(best, _)| rank.cmp(best)) {
            None | Some(Ordering::Greater) => (best, has_rival) = (Some((rank, range)), false),
            Some(Ordering::Equal) => has_rival = is_wanted && wanted == Wanted::Puzzle,
            Some(Ordering::Less) => {}
        }
    }
    best.map(|(_, range)| range).filter(|_| !has_rival || second_puzzle(line).is_none())
}

/// The second puzzle of a line that has two.
pub(super) fn second_puzzle(line: &str) -> Option<&str> {
    let line = cells::uncommented(line);
    let is_mask =
        |field: &str| field.contains('1') && field.bytes().all(|byte| b"01".contains(&byte));
    let is_puzzle = |field: &&str| {
        field.len() > LONGEST_SIDE && is_square(field.len()) && has_blanks(field) && !is_mask(field)
    };
    grid_fields(line).map(|range| &line[range]).filter(is_puzzle).nth(1)
}

/// The fields of a line that could be grids, unless the line is just one field.
fn grid_fields(line: &str) -> impl Iterator<Item = Range<usize>> {
    let is_separator = |byte: &u8| byte.is_ascii_whitespace() || b",;:|#\"".contains(byte);
    let mut start = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = line.get(start..).filter(|rest| !rest.is_empty())?;
            let known = leading_classic(rest).map_or(0, |_| CLASSIC_CELLS);
            let unknown = &rest.as_bytes()[known..];
            let length = known + unknown.iter().position(is_separator).unwrap_or(unknown.len());
            let range = start..start + length;
            start = range.end + 1;
            let is_classic = known > 0 && length == known;
            if length < line.len() && (is_classic || could_be_grid(&rest[..length])) {
                return Some(range);
            }
        }
    })
}

/// Whether a field is longer than any row and mostly cells, or is exactly a 4x4 or 6x6 grid.
fn could_be_grid(field: &str) -> bool {
    let fits = |side: u8| {
        let is_digit = |c| is_small_cell(c) && !(char::from(b'1' + side)..='9').contains(&c);
        let is_letter = |c| is_blank(c) || ('A'..char::from(b'A' + side)).contains(&c);
        field.chars().all(is_digit) || field.chars().all(is_letter)
    };
    match field.len() {
        16 => fits(4),
        36 => fits(6),
        length if length <= LONGEST_SIDE => false,
        length => {
            let small = field.chars().filter(|&c| is_small_cell(c)).count();
            let is_lettered = is_square(length) && field.chars().all(is_cell);
            dashes(field).is_none()
                && !field.contains('/')
                && (4 * small > 3 * length || is_lettered || has_unknown_blanks(field))
        }
    }
}

fn has_unknown_blanks(field: &str) -> bool {
    field.chars().count() == CLASSIC_CELLS && has_one_stray_symbol(field.chars())
}

/// Among letters, a zero may be a digit, or part of a hash.
fn has_blanks(field: &str) -> bool {
    let bytes = field.as_bytes();
    memchr::memchr(b'.', bytes).is_some()
        || (memchr::memchr(b'0', bytes).is_some()
            && bytes.iter().fold(true, |all, byte| all & byte.is_ascii_digit()))
        || memchr::memchr3(b'_', b'*', b'-', bytes).is_some()
        || (bytes.len() <= CLASSIC_CELLS && memchr::memchr2(b'x', b'X', bytes).is_some())
        || (leading_classic(field).is_none() && (field.contains('·') || has_unknown_blanks(field)))
}

//! A field as a line of 78 symbols, and back, in a few vector instructions.
//!
//! A shuffle puts the symbols in the order of a plane's bits. A comparison then reads off a whole
//! plane as a bit mask.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x16, u8x64};

use crate::matching::board::{COLUMNS, ROWS};
use crate::matching::field::{ALL_ROWS, Field, PLANES};
use crate::matching::notation::STANDARD_SYMBOLS;

const CELLS: usize = COLUMNS * ROWS;

/// A line is held in two overlapping vectors. The second starts at this symbol.
const TAIL: usize = CELLS - 64;

/// The bits of the four columns in a vector that stand for cells.
const CELL_BITS: u64 = ALL_ROWS as u64 * 0x0001_0001_0001_0001;

/// For each bit of a plane, where its symbol is in the two vectors of a line.
const SYMBOL_OF_BIT: [u8; 128] = {
    let (mut table, mut cell) = ([0; 128], 0);
    while cell < CELLS {
        table[bit_of(cell)] = if cell < 64 { cell } else { cell + 64 - TAIL } as u8;
        cell += 1;
    }
    table
};

/// For each symbol of a line, its bit in a plane.
const BIT_OF_SYMBOL: [u8; CELLS] = {
    let (mut table, mut cell) = ([0; CELLS], 0);
    while cell < CELLS {
        table[cell] = bit_of(cell) as u8;
        cell += 1;
    }
    table
};

const fn bit_of(cell: usize) -> usize {
    cell % COLUMNS * 16 + (ROWS - 1 - cell / COLUMNS)
}

/// The symbol of each code in either case, and the code of each [`slot`].
const TABLES: [[u8; 16]; 3] = {
    let (mut tables, mut code) = ([[0; 16]; 3], 0);
    while code < STANDARD_SYMBOLS.len() {
        let symbol = STANDARD_SYMBOLS[code];
        tables[0][code] = symbol;
        tables[1][code] = symbol.to_ascii_lowercase();
        tables[2][slot(symbol)] = code as u8;
        code += 1;
    }
    tables
};

/// Four bits that tell the standard symbols apart, whatever their case.
const fn slot(symbol: u8) -> usize {
    ((symbol + (symbol >> 4 & 1)) & 15) as usize
}

/// A standard field as text: 78 of the symbols `RGBYPO.`, in either case, row by row from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// It keeps the first 64 symbols and the last 16, so that it is moved in whole vectors. In smaller
// pieces, each move would stall on the one before.
#[repr(align(16))]
pub struct FieldLine([u8; 80]);

impl FieldLine {
    /// The line, if it is exactly such a field.
    #[inline(always)]
    pub fn new(line: &[u8]) -> Option<Self> {
        if line.len() != CELLS || !dispatch!(Level::new(), simd => is_valid(simd, line)) {
            return None;
        }
        let mut kept = [0; 80];
        kept[..64].copy_from_slice(&line[..64]);
        kept[64..].copy_from_slice(&line[CELLS - 16..]);
        Some(Self(kept))
    }

    /// The field.
    pub fn field(&self) -> Field {
        let mut field = Field::default();
        self.read_into(&mut field);
        field
    }

    #[inline(always)]
    pub(crate) fn read_into(&self, field: &mut Field) {
        dispatch!(Level::new(), simd => read(simd, &self.0, field));
    }
}

impl Field {
    /// Appends the field as a [`FieldLine`]. A sixth color has no symbol, and becomes a zero byte.
    #[inline(always)]
    pub fn write_line(&self, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(&[0; CELLS]);
        dispatch!(Level::new(), simd => write(simd, self, &mut out[start..]));
    }
}

#[inline(always)]
fn look_up<S: Simd>(table: &[u8; 16], indices: u8x64<S>) -> u8x64<S> {
    u8x64::block_splat(u8x16::from_slice(indices.token(), table)).swizzle_dyn_within_blocks(indices)
}

/// The first and the last 64 symbols.
#[inline(always)]
fn load<S: Simd>(simd: S, line: &[u8]) -> [u8x64<S>; 2] {
    [u8x64::from_slice(simd, &line[..64]), u8x64::from_slice(simd, &line[line.len() - 64..])]
}

#[inline(always)]
fn decode<S: Simd>(symbols: u8x64<S>) -> u8x64<S> {
    look_up(&TABLES[2], (symbols + ((symbols >> 4) & 1)) & 15)
}

#[inline(always)]
pub(super) fn is_valid<S: Simd>(simd: S, line: &[u8]) -> bool {
    let ([upper, lower, _], mut is_known) = (&TABLES, mask8x64::splat(simd, true));
    for symbols in load(simd, line) {
        let codes = decode(symbols);
        is_known &= look_up(upper, codes).simd_eq(symbols) | look_up(lower, codes).simd_eq(symbols);
    }
    is_known.all_true()
}

#[inline(always)]
pub(super) fn read<S: Simd>(simd: S, line: &[u8], field: &mut Field) {
    let [head, tail] = load(simd, line);
    let (head, tail) = (decode(head), decode(tail));
    let left = head.concat_swizzle_dyn(tail, u8x64::from_slice(simd, &SYMBOL_OF_BIT[..64]));
    let right = head.concat_swizzle_dyn(tail, u8x64::from_slice(simd, &SYMBOL_OF_BIT[64..]));
    for (index, plane) in field.0.iter_mut().enumerate() {
        let bit = 1 << index;
        let left = (left & bit).simd_eq(bit).to_bitmask() & CELL_BITS;
        let right = (right & bit).simd_eq(bit).to_bitmask() & CELL_BITS;
        *plane = [left, left >> 16, left >> 32, left >> 48, right, right >> 16].map(|x| x as u16);
    }
}

#[inline(always)]
pub(super) fn write<S: Simd>(simd: S, field: &Field, line: &mut [u8]) {
    let mut codes = [u8x64::splat(simd, 0); 2];
    for plane in 0..PLANES {
        for (codes, columns) in codes.iter_mut().zip(field.0[plane].chunks(4)) {
            let bits = columns.iter().rev().fold(0, |bits, &column| bits << 16 | u64::from(column));
            *codes = mask8x64::from_bitmask(simd, bits).select(*codes | 1 << plane, *codes);
        }
    }
    for start in [0, TAIL] {
        let bits = u8x64::from_slice(simd, &BIT_OF_SYMBOL[start..][..64]);
        look_up(&TABLES[0], codes[0].concat_swizzle_dyn(codes[1], bits))
            .store_slice(&mut line[start..][..64]);
    }
}

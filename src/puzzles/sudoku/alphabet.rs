//! The symbols that stand for digits.

use super::Shape;
use crate::scene::Label;

/// Up to this side, an alphabet that begins with figures ends before `X`.
pub(super) const LONGEST_SIDE_WITHOUT_X: usize = 32;

/// How a puzzle writes its digits. Answers are written the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    /// `1` to `9`, then letters from `A` or `a`.
    FromOne {
        /// The first letter.
        ten: u8,
    },
    /// `0` to `9`, then letters from `A` or `a`.
    FromZero {
        /// The first letter.
        ten: u8,
    },
    /// Letters alone.
    Letters {
        /// `A` or `a`.
        first: u8,
    },
    /// Decimal numbers from 1, with spaces between.
    Numbers,
}

impl Alphabet {
    /// The alphabet for a puzzle that was not read from text. `X` is a blank to many programs,
    /// and there are only 35 symbols from `1` to `Z`, so the largest grids get numbers.
    pub(super) const fn usual(shape: Shape) -> Self {
        if shape.side() <= LONGEST_SIDE_WITHOUT_X {
            Self::FromOne { ten: b'A' }
        } else {
            Self::Numbers
        }
    }

    /// The same alphabet, with its letters in the case of `a`, which is `A` or `a`.
    pub(super) const fn with_letters_from(self, a: u8) -> Self {
        match self {
            Self::FromOne { .. } => Self::FromOne { ten: a },
            Self::FromZero { .. } => Self::FromZero { ten: a },
            Self::Letters { .. } => Self::Letters { first: a },
            Self::Numbers => Self::Numbers,
        }
    }

    /// The number of digits that it can write.
    pub(super) const fn len(self) -> usize {
        match self {
            Self::FromOne { .. } => 35,
            Self::Letters { .. } => 26,
            Self::FromZero { .. } | Self::Numbers => 36,
        }
    }

    /// The symbol for a digit from 1, if this alphabet has single symbols. A blank is `.`.
    #[inline(always)]
    const fn symbol(self, digit: u8) -> u8 {
        let (value, ten) = match self {
            _ if digit == 0 => return b'.',
            Self::Letters { first } => return first + digit - 1,
            Self::FromOne { ten } => (digit, ten),
            Self::FromZero { ten } => (digit - 1, ten),
            Self::Numbers => (digit, b'A'),
        };
        if value < 10 { b'0' + value } else { ten + value - 10 }
    }

    /// How a digit from 1 is shown. A blank is `.`.
    pub const fn label(self, digit: u8) -> Label {
        match self {
            Self::Numbers if digit > 0 => Label::Number(digit as u16),
            _ => Label::Symbol(self.symbol(digit)),
        }
    }

    /// The digit from 1 that a symbol stands for, in either case. It may be too large for the grid.
    pub(super) const fn digit(self, symbol: u8) -> Option<u8> {
        match (self, symbol.to_ascii_uppercase()) {
            (Self::Letters { .. }, letter @ b'A'..=b'Z') => Some(letter - b'A' + 1),
            (Self::FromZero { .. }, figure @ b'0'..=b'9') => Some(figure - b'0' + 1),
            (Self::FromZero { .. }, letter @ b'A'..=b'Z') => Some(letter - b'A' + 11),
            (Self::FromOne { .. } | Self::Numbers, figure @ b'1'..=b'9') => Some(figure - b'0'),
            (Self::FromOne { .. } | Self::Numbers, letter @ b'A'..=b'Z') => {
                Some(letter - b'A' + 10)
            }
            _ => None,
        }
    }

    /// Appends a grid to `line`, in ASCII.
    #[inline]
    pub fn write(self, digits: &[u8], line: &mut Vec<u8>) {
        match (self, <&[u8; 81]>::try_from(digits)) {
            // A known length and alphabet let the compiler use vectors.
            (Self::FromOne { .. }, Ok(digits)) => {
                let mut symbols = *digits;
                symbols
                    .iter_mut()
                    .for_each(|cell| *cell = if *cell == 0 { b'.' } else { b'0' + *cell });
                line.extend_from_slice(&symbols);
            }
            (Self::Numbers, _) => {
                for (cell, &digit) in digits.iter().enumerate() {
                    line.extend((cell > 0).then_some(b' '));
                    match digit {
                        0..10 => line.push(self.symbol(digit)),
                        _ => line.extend([b'0' + digit / 10, b'0' + digit % 10]),
                    }
                }
            }
            _ => line.extend(digits.iter().map(|&digit| self.symbol(digit))),
        }
    }

    /// A grid as one line.
    pub fn format(self, digits: &[u8]) -> String {
        let mut line = Vec::with_capacity(digits.len());
        self.write(digits, &mut line);
        String::from_utf8(line).unwrap_or_default()
    }
}

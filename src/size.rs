//! The width and height of a board.

use std::fmt;
use std::str::FromStr;

/// Columns by rows, written `30x20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Size {
    /// A size of `width` columns and `height` rows.
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    /// The number of cells, or `usize::MAX` if there are more.
    pub const fn cells(self) -> usize {
        self.width.saturating_mul(self.height)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

/// Text that is not a size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected columns x rows, as in 4x3")]
pub struct BadSize;

impl FromStr for Size {
    type Err = BadSize;

    /// Reads `WxH`, or a single number for a square.
    fn from_str(text: &str) -> Result<Self, BadSize> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0).ok_or(BadSize);
        Ok(Self::new(side(width)?, side(height)?))
    }
}

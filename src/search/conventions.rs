//! The small rules in which textbooks differ.

/// What an estimate counts for beside the cost so far (Pohl, 1970), as an exact fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weight {
    pub(crate) numerator: u32,
    pub(crate) denominator: u32,
}

impl Weight {
    /// The weight of plain A\*.
    pub const ONE: Self = Self { numerator: 1, denominator: 1 };
}

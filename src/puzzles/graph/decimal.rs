//! Costs as exact decimals, so that 0.1 + 0.2 ties with 0.3.
//!
//! A graph counts all its costs in one unit, a power of ten, and searches add integers.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::Error;
use crate::words::excerpt;

/// The most digits that are kept, in all and after the point.
pub(super) const MOST_DIGITS: u32 = 18;

/// A number that is not negative: `units` divided by ten to the power of `places`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Decimal {
    pub(super) units: u64,
    pub(super) places: u32,
}

impl Decimal {
    /// Reads `3`, `2.5`, `2,5` or `1e-3`. Says too whether it has kept every digit.
    pub(super) fn parse(word: &str) -> Result<(Self, bool), Error> {
        let not_a_number = || Error::NotANumber(excerpt(word));
        let (number, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
        let exponent: i16 = exponent.parse().map_err(|_| not_a_number())?;
        let unsigned = number.strip_prefix(['+', '-', '−']).unwrap_or(number);
        let (whole, fraction) = unsigned.split_once(['.', ',']).unwrap_or((unsigned, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        // `1,234` may as well be a thousand.
        let is_ambiguous = unsigned.contains(',') && fraction.len() == 3 && whole != "0";
        if digits().next().is_none()
            || !digits().all(|digit| digit.is_ascii_digit())
            || is_ambiguous
        {
            return Err(not_a_number());
        }
        let (mut units, mut is_exact) = (0_u64, true);
        let mut places = -(whole.len() as i64 + i64::from(exponent));
        for digit in digits() {
            if units < 10_u64.pow(MOST_DIGITS - 1) && places < i64::from(MOST_DIGITS) {
                (units, places) = (units * 10 + u64::from(digit - b'0'), places + 1);
            } else {
                is_exact &= digit == b'0';
            }
        }
        while places > 0 && units % 10 == 0 {
            (units, places) = (units / 10, if units == 0 { 0 } else { places - 1 });
        }
        if units > 0 && word.starts_with(['-', '−']) {
            return Err(Error::Negative(excerpt(word)));
        }
        let factor = 10_u64.checked_pow(u32::try_from(-places).unwrap_or(0));
        let units = factor
            .and_then(|factor| units.checked_mul(factor))
            .filter(|&units| units < 10_u64.pow(MOST_DIGITS));
        let units = units.ok_or_else(|| Error::TooCostly(excerpt(word)))?;
        Ok((Self { units, places: places.max(0) as u32 }, is_exact))
    }

    /// Its units when it is rounded to so many `places`, or the greatest number if they overflow.
    #[inline]
    pub(super) fn units_at(self, places: u32) -> u64 {
        match places.checked_sub(self.places) {
            Some(more) => self.units.saturating_mul(10_u64.pow(more)),
            None => (self.units / 10_u64.pow(self.places - places - 1) + 5) / 10,
        }
    }

    /// The nearest float.
    pub fn value(self) -> f64 {
        self.units as f64 / 10_f64.powi(self.places as i32)
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let unit = 10_u64.pow(self.places);
        match (self.units / unit, self.units % unit) {
            (whole, 0) => whole.fmt(out),
            (whole, fraction) => out.pad(
                format!("{whole}.{fraction:0width$}", width = self.places as usize)
                    .trim_end_matches('0'),
            ),
        }
    }
}

/// A JSON number with every digit.
impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.places {
            0 => serializer.serialize_u64(self.units),
            _ => RawValue::from_string(self.to_string())
                .map_err(serde::ser::Error::custom)?
                .serialize(serializer),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_exactly() {
        let read = |word| {
            Decimal::parse(word).ok().map(|(number, is_exact)| (number.to_string(), is_exact))
        };
        for (word, number) in [
            ("0.10", "0.1"),
            ("2,5", "2.5"),
            ("1e3", "1000"),
            ("25E-3", "0.025"),
            (".5", "0.5"),
            ("-0", "0"),
            ("7.", "7"),
        ] {
            assert_eq!(read(word), Some((number.into(), true)));
        }
        assert_eq!(read("0.1234567890123456789012"), Some(("0.123456789012345678".into(), false)));
        assert_eq!(read("1e-30"), Some(("0".into(), false)));
        for word in ["", ".", "-1", "1,234", "1e18", "1.2.3", "nan", "0x1"] {
            assert_eq!(read(word), None, "{word}");
        }
    }
}

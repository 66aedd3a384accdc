//! From text to pairs and goals.

use super::goal::{Clear, Goal, Links};
use super::placement::Pair;
use crate::input::cells;
use crate::matching::board::Cell;
use crate::matching::formatter::Formatter;
use crate::matching::notation::{Notation, Spelling, is_modifier};

/// Why text is not a list of pairs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a pair; expected two colors, the pivot first, as in RG")]
pub struct BadPair(String);

/// Why text is not a goal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a goal; expected chain=N, chain>=N, clear:all, clear:colored, clear:garbage or \
     clear: and a color, or a chain and a clear joined by &"
)]
pub struct BadGoal(String);

impl Notation {
    /// Reads pairs such as `RG BB`, or `12 33` for a board of numbers.
    pub fn parse_pairs(&self, text: &str) -> Result<(Vec<Pair>, Spelling), BadPair> {
        let is_digit = |symbol: char| symbol.is_ascii_digit() && self.cell(symbol).is_none();
        let spelling = if text.contains(is_digit) { Spelling::Numbers } else { Spelling::Letters };
        let formatter = Formatter { notation: self, spelling };
        let mut pairs = Vec::new();
        for word in text.split(|c: char| cells::is_gap(c) || c.is_whitespace() || c == '/') {
            let symbols = word.chars().filter(|&symbol| !is_modifier(symbol));
            let pieces: Option<Vec<Cell>> = symbols
                .map(|symbol| formatter.read(symbol).filter(|cell| cell.is_colored()))
                .collect();
            let pieces = pieces
                .filter(|pieces| pieces.len() % 2 == 0)
                .ok_or_else(|| BadPair(word.into()))?;
            pairs.extend(pieces.chunks(2).map(|pair| Pair { pivot: pair[0], partner: pair[1] }));
        }
        Ok((pairs, spelling))
    }
}

impl Formatter<'_> {
    /// Reads a goal such as `chain=3`, `clear:R` or `chain>=2&clear:all`.
    pub fn parse_goal(self, text: &str) -> Result<Goal, BadGoal> {
        let (mut links, mut clear) = (None, None);
        for part in text.split(['&', ',']) {
            let part: String =
                part.chars().filter(|&c| !c.is_whitespace() && !is_modifier(c)).collect();
            let (keyword, rest) = part.split_at_checked("chain".len()).unwrap_or_default();
            match keyword.to_ascii_lowercase().as_str() {
                "chain"
                    if links.is_none()
                        && let Some(wanted) = parse_links(rest) =>
                {
                    links = Some(wanted)
                }
                "clear"
                    if clear.is_none()
                        && let Some(wanted) = self.parse_clear(rest) =>
                {
                    clear = Some(wanted)
                }
                _ => return Err(BadGoal(text.into())),
            }
        }
        Ok(Goal { links: links.unwrap_or(Links::AtLeast(0)), clear })
    }

    /// A goal as [`parse_goal`](Self::parse_goal) reads it.
    pub(crate) fn describe_goal(self, goal: Goal) -> String {
        let links = match goal.links {
            Links::AtLeast(0) if goal.clear.is_some() => None,
            Links::AtLeast(links) => Some(format!("chain>={links}")),
            Links::Exactly(links) => Some(format!("chain={links}")),
        };
        let clear = goal.clear.map(|clear| match clear {
            Clear::All => "clear:all".into(),
            Clear::Colored => "clear:colored".into(),
            Clear::Only(piece) => format!("clear:{}", self.name(piece)),
        });
        Vec::from_iter(links.into_iter().chain(clear)).join("&")
    }

    /// A pair as its two colors, the pivot first.
    pub(crate) fn describe_pair(self, pair: Pair) -> String {
        self.name(pair.pivot) + &self.name(pair.partner)
    }

    fn parse_clear(self, text: &str) -> Option<Clear> {
        let name = text.strip_prefix([':', '='])?;
        match name.to_ascii_lowercase().as_str() {
            "all" => Some(Clear::All),
            "colored" | "coloured" => Some(Clear::Colored),
            "garbage" => Some(Clear::Only(Cell::GARBAGE)),
            _ => self.read(name.parse().ok()?).filter(|&cell| cell != Cell::EMPTY).map(Clear::Only),
        }
    }

    /// The cell that this formatter writes as `symbol`.
    fn read(self, symbol: char) -> Option<Cell> {
        match (self.spelling, self.notation.cell(symbol)) {
            (Spelling::Letters, cell) => cell,
            (Spelling::Numbers, Some(cell)) => Some(cell).filter(|cell| !cell.is_colored()),
            (Spelling::Numbers, None) => self.notation.numbered(symbol.to_digit(10)? as usize),
        }
    }
}

fn parse_links(text: &str) -> Option<Links> {
    let (relation, count) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    match relation {
        "=" | "==" | ":" => count.parse().ok().map(Links::Exactly),
        ">=" | "≥" => count.parse().ok().map(Links::AtLeast),
        _ => None,
    }
}

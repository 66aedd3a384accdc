//! Files with an edge on each line: edge lists, CSV and DIMACS.

use std::borrow::Cow;
use std::cell::Cell;

use super::line::{self, Fields, column_of};
use crate::graph::builder::{Builder, Way};
use crate::graph::names::Words;
use crate::graph::{Decimal, Error, LineError, MOST_NODES};
use crate::input::Blocks;

const MOST_TITLE_LINES: u64 = 5;

/// What the first lines have shown.
#[derive(Default)]
struct List {
    /// The columns of the source, the target and the cost, if a header names them.
    columns: Option<[Option<usize>; 3]>,
    /// The line and the words of a header of two columns, which could as well be an edge.
    pair: Option<(u64, Vec<String>)>,
    delimiter: Option<u8>,
    /// The edges that a DIMACS header promises, and its nodes.
    dimacs: Option<[usize; 2]>,
    /// Whether a header or an edge has been read.
    has_begun: bool,
    line: u64,
}

/// Reads a list of about so many `bytes`, if that is known.
pub(super) fn read(
    mut blocks: Blocks,
    mut bytes: u64,
    builder: &mut Builder,
) -> Result<(), LineError> {
    let (mut list, mut bytes_read) = (List::default(), 0.0);
    let is_dimacs_comment =
        |line: &str| line == "c" || line.starts_with("c ") || line::is_empty(line);
    let is_dimacs =
        blocks.peek_line(|line| !is_dimacs_comment(line))?.and_then(problem_line).is_some();
    let titles = lines_above_header(&mut blocks)?;
    while let Some(mut text) = blocks.next(list.line)? {
        if builder.edges() > 0 {
            // The first block tells how many edges the whole file holds.
            let edges = std::mem::take(&mut bytes) as f64 / bytes_read * builder.edges() as f64;
            builder.expect_edges((1.1 * edges) as usize);
        }
        bytes_read += text.len() as f64;
        while !text.is_empty() {
            text = list.read_plain_lines(text, builder)?;
            let Some((line, rest)) = text.split_once('\n') else { break };
            (text, list.line) = (rest, list.line + 1);
            if is_dimacs && !is_dimacs_comment(line) {
                list.read_dimacs_line(line, builder)?;
            } else if !is_dimacs && !line::is_empty(line) && list.line > titles {
                list.read_line(line, builder)?;
            }
        }
    }
    if let Some((line, names)) = list.pair
        && names.iter().any(|name| builder.has_word(name))
    {
        return Err(Error::HeaderOrEdge.at(line));
    }
    match list.dimacs {
        Some([promised, _]) if promised != builder.edges() => {
            Err(Error::EdgeCount { promised, found: builder.edges() }.into())
        }
        Some([_, nodes]) => {
            (1..=nodes as u32).for_each(|node| _ = builder.numbered(node));
            Ok(())
        }
        None => Ok(()),
    }
}

fn may_be_header(words: &[Cow<str>], way: Way) -> bool {
    way == Way::Unstated && !words.iter().any(|word| line::is_number(word))
}

/// The lines above a table's header, if it has one near the top. They are its title.
fn lines_above_header(blocks: &mut Blocks) -> Result<u64, LineError> {
    let seen = Cell::new(0);
    let has_columns = |line: &str| {
        seen.set(seen.get() + 1);
        seen.get() > MOST_TITLE_LINES || !line::is_empty(line) && line::delimiter_of(line).is_some()
    };
    let is_header = |line: &str| {
        let Fields { words, way } = line::fields(line, line::delimiter_of(line));
        let has = |column| words.iter().any(|name| column_of(name) == Some(column));
        may_be_header(&words, way) && line::delimiter_of(line).is_some() && has(0) && has(1)
    };
    Ok(if blocks.peek_line(has_columns)?.is_some_and(is_header) { seen.get() - 1 } else { 0 })
}

/// The edges and nodes in `p sp NODES EDGES`.
fn problem_line(line: &str) -> Option<[usize; 2]> {
    let ["p", _, nodes, edges] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    Some([edges.parse().ok()?, nodes.parse().ok()?])
}

impl List {
    fn read_dimacs_line(&mut self, line: &str, builder: &mut Builder) -> Result<(), LineError> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [kind @ ("a" | "e"), from, to, ref cost @ ..] if cost.len() < 2 => {
                let way = if kind == "a" { Way::One } else { Way::Both };
                builder.named_edge([from, to], cost.first().copied(), way, self.line)
            }
            _ if let Some(header @ [_, nodes]) = problem_line(line).filter(|_| !self.has_begun) => {
                (self.dimacs, self.has_begun) = (Some(header), true);
                if nodes < MOST_NODES { Ok(()) } else { Err(Error::TooLarge.at(self.line)) }
            }
            _ => Err(Error::Expected("`a FROM TO COST`, or a comment after `c`").at(self.line)),
        }
    }

    fn read_line(&mut self, text: &str, builder: &mut Builder) -> Result<(), LineError> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        if self.columns.is_none() {
            self.delimiter = line::delimiter_of(text);
        }
        let Fields { words, way } = line::fields(text, self.delimiter);
        if is_first && may_be_header(&words, way) {
            let column = |wanted| words.iter().position(|name| column_of(name) == Some(wanted));
            let is_named =
                |at: usize| words.get(at).is_some_and(|name| name.starts_with(char::is_alphabetic));
            self.columns = match [0, 1, 2].map(column) {
                // Of three columns, the third is the cost, whatever it is called.
                [Some(from), Some(to), None] if words.len() == 3 => {
                    Some([Some(from), Some(to), Some(3 - from - to)])
                }
                columns @ [Some(_), Some(_), _] => Some(columns),
                _ if words.len() == 3 && self.delimiter.is_some() && (0..3).all(is_named) => {
                    Some([0, 1, 2].map(Some))
                }
                _ => None,
            };
            if self.columns.is_some() {
                self.pair = (words.len() == 2)
                    .then(|| (self.line, words.iter().map(Cow::to_string).collect()));
                return Ok(());
            }
        }
        let columns = self.columns.filter(|_| way == Way::Unstated);
        let [from, to, cost] = columns
            .unwrap_or([0, 1, 2].map(Some))
            .map(|column| words.get(column?).map(|word| &**word));
        match (from, to) {
            (Some(from), Some(to)) if columns.is_some() || words.len() == 2 || words.len() == 3 && (self.delimiter.is_some() || cost.is_some_and(line::is_number)) => {
                let is_chain = way != Way::Unstated && line::fields(to, None).way == Way::One;
                if is_chain || way != Way::Unstated && to.contains(',') && !text.contains('"') {
                    return Err(Error::Expected("one edge on a line; put a name that has a comma in quotes").at(self.line));
                }
                builder.named_edge([from, to], cost.filter(|cost| !cost.is_empty()), way, self.line)
            }
            _ => Err(Error::Expected("two names and perhaps a cost; put a comma or an arrow between names that have spaces").at(self.line)),
        }
    }

    /// The fast path, for lines such as `12 34 5` or `a,b,2.5`. Returns the text from the first other line on.
    #[inline(never)]
    fn read_plain_lines<'a>(
        &mut self,
        text: &'a str,
        builder: &mut Builder,
    ) -> Result<&'a str, LineError> {
        let has_cost = match self.columns {
            _ if !self.has_begun => return Ok(text),
            None | Some([Some(0), Some(1), Some(2)]) => true,
            Some([Some(0), Some(1), None]) => false,
            Some(_) => return Ok(text),
        };
        let (gap, is_dimacs) = (self.delimiter.unwrap_or(b' '), self.dimacs.is_some());
        let (mut scanner, mut names) = (Scanner { text, at: 0 }, Vec::new());
        let mut done = 0;
        while (!is_dimacs || scanner.skip(b"a "))
            && let Some((ends, way, cost)) =
                scanner.edge(gap).filter(|edge| has_cost || edge.2.is_none())
        {
            let mut keys = [0; 2];
            for (end, (key, word)) in keys.iter_mut().zip(ends).enumerate() {
                match word.number {
                    Some(number) => *key = builder.numbered(number),
                    None => {
                        names.push((2 * builder.edges() + end, word.text, Words::key(word.text)))
                    }
                }
            }
            self.line += 1;
            builder.edge(keys, cost, if is_dimacs { Way::One } else { way }, self.line)?;
            done = scanner.at;
        }
        builder.name_ends(&names)?;
        Ok(&text[done..])
    }
}

/// A name, and its value if it is a number that needs no table.
struct Word<'a> {
    text: &'a str,
    number: Option<u32>,
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    #[inline(always)]
    fn skip(&mut self, bytes: &[u8]) -> bool {
        let is_next = self.text.as_bytes()[self.at..].starts_with(bytes);
        self.at += if is_next { bytes.len() } else { 0 };
        is_next
    }

    /// The value and the count of the next digits, of which it takes at most eight.
    #[inline(always)]
    fn digits(&mut self) -> Option<(u64, usize)> {
        const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
        let values = u64::from_le_bytes(*self.text.as_bytes()[self.at..].first_chunk()?) ^ ZEROS;
        let others = (values.wrapping_add(0x7676_7676_7676_7676) | values) & 0x8080_8080_8080_8080;
        let count = others.trailing_zeros() as usize / 8;
        self.at += count;
        // Joins neighbouring digits, then pairs, then fours.
        let digits = values.unbounded_shl(64 - 8 * count as u32);
        let pairs = (digits.wrapping_mul(10) + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs.wrapping_mul(100) + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
        Some(((fours.wrapping_mul(10_000) + (fours >> 32)) & 0xffff_ffff, count))
    }

    #[inline(always)]
    fn word(&mut self) -> Option<Word<'a>> {
        let (start, bytes) = (self.at, self.text.as_bytes());
        let (value, digits) = self.digits()?;
        // Letters of two bytes too, but for the combining accents.
        let is_plain = |byte: &u8| {
            byte.is_ascii_alphanumeric()
                || matches!(byte, b'_' | b'.' | 0x80..=0xbf | 0xc3..=0xcb | 0xce..=0xd7)
        };
        if bytes.get(self.at).is_some_and(is_plain) {
            self.at += bytes[self.at..].iter().take_while(|byte| is_plain(byte)).count();
            let text = self.text.get(start..self.at)?;
            return Some(Word {
                text,
                number: (digits == 8).then(|| crate::graph::names::as_number(text)).flatten(),
            });
        }
        let number = Some(value as u32).filter(|_| digits == 1 || bytes[start] != b'0');
        Some(Word { text: self.text.get(start..self.at).filter(|_| digits > 0)?, number })
    }

    #[inline(always)]
    fn edge(&mut self, gap: u8) -> Option<([Word<'a>; 2], Way, Option<Decimal>)> {
        let from = self.word()?;
        self.skip(&[gap]).then_some(())?;
        let way = match () {
            () if gap != b' ' || self.text.as_bytes().get(self.at) != Some(&b'-') => Way::Unstated,
            () if self.skip(b"-> ") => Way::One,
            () => self.skip(b"-- ").then_some(Way::Both)?,
        };
        let to = self.word()?;
        let cost = if self.skip(&[gap]) { Some(self.cost()?) } else { None };
        self.skip(b"\n").then_some(([from, to], way, cost))
    }

    #[inline(always)]
    fn cost(&mut self) -> Option<Decimal> {
        let (whole, _) = self.digits().filter(|&(_, count)| count > 0)?;
        if !self.skip(b".") {
            return Some(Decimal { units: whole, places: 0 });
        }
        let (fraction, places) = self.digits()?;
        let places = if fraction == 0 { 0 } else { places as u32 };
        Some(Decimal { units: whole * 10_u64.pow(places) + fraction, places })
    }
}

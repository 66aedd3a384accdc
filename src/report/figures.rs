//! Numbers and users' text, made fit for people to read.

use std::borrow::Cow;
use std::time::Duration;

use bytesize::ByteSize;

use crate::search::Stats;

/// A number with its thousands set apart: `181,440`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::with_capacity(digits.len() * 4 / 3);
    for (position, digit) in digits.chars().enumerate() {
        if position > 0 && (digits.len() - position).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A number with its noun: `1 move`, `2 moves`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number as u64), if number == 1 { "" } else { "s" })
}

/// Users' text with its control characters escaped, so that it cannot command a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(is_unsafe) {
        return text.into();
    }
    text.chars()
        .map(|c| if is_unsafe(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// A figure with its thousands set apart, and its tenths if it has any: `1,390`, `890.6`.
pub(super) fn tenths(figure: f64) -> String {
    let tenths = (figure * 10.0).round() as u64;
    format!("{}.{}", grouped(tenths / 10), tenths % 10).replace(".0", "")
}

pub(super) fn bytes(bytes: u64) -> String {
    ByteSize(bytes).to_string()
}

pub(super) fn duration(seconds: f64) -> String {
    format!("{:.1?}", Duration::from_secs_f64(seconds))
}

/// Each statistic with its name, and its value if it was measured.
pub type Statistics = [(&'static str, Option<String>); 9];

/// The statistics of a search, for people to read.
pub fn statistics(stats: &Stats) -> Statistics {
    [
        ("Nodes expanded", stats.expanded.map(grouped)),
        ("Nodes generated", stats.generated.map(grouped)),
        ("Duplicates", stats.duplicates.map(grouped)),
        ("States stored", stats.stored.map(grouped)),
        ("Peak frontier", stats.peak_frontier.map(grouped)),
        ("Maximum depth", stats.max_depth.map(grouped)),
        ("Search memory", stats.memory_bytes.map(bytes)),
        ("Process memory", stats.peak_rss_bytes.map(bytes)),
        ("Time", stats.seconds.map(duration)),
    ]
}

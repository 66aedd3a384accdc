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

/// Users' text as a field of a CSV row. Where a spreadsheet would run it as a formula, an apostrophe
/// before it keeps it text.
pub fn csv_field(text: &str) -> Cow<'_, str> {
    let is_formula =
        text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err();
    let text = if is_formula { format!("'{}", printable(text)).into() } else { printable(text) };
    if text.contains([',', '"', ';']) {
        format!("\"{}\"", text.replace('"', "\"\"")).into()
    } else {
        text
    }
}

/// Each statistic with its name, and its value if it was measured.
pub fn statistics(stats: &Stats) -> [(&'static str, Option<String>); 9] {
    let bytes = |bytes: u64| ByteSize(bytes).to_string();
    [
        ("Nodes expanded", stats.expanded.map(grouped)),
        ("Nodes generated", stats.generated.map(grouped)),
        ("Duplicates", stats.duplicates.map(grouped)),
        ("States stored", stats.stored.map(grouped)),
        ("Peak frontier", stats.peak_frontier.map(grouped)),
        ("Maximum depth", stats.max_depth.map(grouped)),
        ("Search memory", stats.memory_bytes.map(bytes)),
        ("Process memory", stats.peak_rss_bytes.map(bytes)),
        ("Time", stats.seconds.map(|seconds| format!("{:.1?}", Duration::from_secs_f64(seconds)))),
    ]
}

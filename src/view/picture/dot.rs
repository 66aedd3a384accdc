//! Graphviz's DOT language, in the colors of the pictures.

use std::io::{self, Write};

use super::card::Standing;
use super::palette::{FAINT_INK, VERMILION};
use super::shapes::Hex;
use crate::report::printable;

/// An identifier that stays one, whatever it holds.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\""))
}

/// Lines of text. Graphviz would read `&lt;` in a label as an entity.
pub(super) fn label(lines: impl IntoIterator<Item: AsRef<str>>) -> String {
    let escaped = |line: &str| {
        let text = quoted(&line.replace('&', "&amp;"));
        text[1..text.len() - 1].to_owned()
    };
    let lines = lines.into_iter().filter(|line| !line.as_ref().is_empty());
    format!("\"{}\"", Vec::from_iter(lines.map(|line| escaped(line.as_ref()))).join("\\n"))
}

/// Opens a `graph` or `digraph`, under some lines of heading.
pub(super) fn begin(kind: &str, heading: &[&str], out: &mut dyn Write) -> io::Result<()> {
    const FONT: &str = "fontname=\"DejaVu Sans\"";
    writeln!(out, "{kind} {{\n  graph [label={}, labelloc=t, {FONT}];", label(heading))?;
    writeln!(out, "  node [shape=box, style=\"rounded,filled\", fillcolor=white, {FONT}];")?;
    writeln!(out, "  edge [color=\"{}\", {FONT}];", Hex(FAINT_INK))
}

/// The attributes, each after a comma, that mark a node or an edge as part of the path.
pub(super) fn path_style(is_on_path: bool) -> String {
    if is_on_path { format!(", color=\"{}\", penwidth=3", Hex(VERMILION)) } else { String::new() }
}

/// The attributes of a node whose label has these `lines`.
pub(super) fn node(lines: Vec<String>, standing: Standing, is_on_path: bool) -> String {
    let words = match standing {
        Standing::Unreached => return format!("label={}", label(lines)),
        Standing::Expanded(turn) => format!("expanded #{turn}"),
        Standing::Frontier => "frontier".into(),
        Standing::Duplicate => "duplicate".into(),
        Standing::Dropped => "dropped".into(),
        Standing::Goal => "found".into(),
    };
    let (label, color) = (label(lines.iter().chain([&words])), Hex(standing.color()));
    format!("label={label}, fillcolor=\"{color}\"{}", path_style(is_on_path))
}

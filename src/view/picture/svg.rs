//! A drawing as SVG.

use std::io::{self, Write};

use super::font::BASELINE;
use super::palette::PAPER;
use super::shapes::{Area, Drawing, Hex, Shape};

/// Text that stays text between tags.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A length to a tenth of a pixel.
fn short(length: f32) -> f32 {
    (length * 10.0).round() / 10.0
}

pub(super) fn write(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    let Drawing { width, height, description, shapes } = drawing;
    write!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" "#
    )?;
    writeln!(
        out,
        r#"role="img" font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle">"#
    )?;
    writeln!(out, "<title>{}</title>", escaped(description))?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, Hex(PAPER))?;
    shapes.iter().try_for_each(|shape| write_shape(shape, out))?;
    writeln!(out, "</svg>")
}

fn write_shape(shape: &Shape, out: &mut dyn Write) -> io::Result<()> {
    match shape {
        Shape::Blocks { areas, color } => {
            // Some XML readers refuse a very long attribute.
            for areas in areas.chunks(10_000) {
                write!(out, r#"<path shape-rendering="crispEdges" fill="{}" d=""#, Hex(*color))?;
                for Area { left, top, width, height } in areas {
                    write!(out, "M{left} {top}h{width}v{height}h-{width}z")?;
                }
                writeln!(out, r#""/>"#)?;
            }
            Ok(())
        }
        Shape::Rounded { area, radius, color } => {
            let [x, y, width, height, radius] =
                [area.left, area.top, area.width, area.height, *radius].map(short);
            writeln!(
                out,
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{}"/>"#,
                Hex(*color)
            )
        }
        Shape::Line { points, width, color } => {
            write!(
                out,
                r#"<polyline fill="none" stroke="{}" stroke-width="{}" "#,
                Hex(*color),
                short(*width)
            )?;
            write!(out, r#"stroke-linecap="round" stroke-linejoin="round" points=""#)?;
            points.iter().try_for_each(|&(x, y)| write!(out, "{},{} ", short(x), short(y)))?;
            writeln!(out, r#""/>"#)
        }
        Shape::Text { text, centre: (x, y), pen } => {
            let (x, y, weight) = (
                short(*x),
                short(y + BASELINE * pen.size),
                if pen.is_bold { r#" font-weight="bold""# } else { "" },
            );
            writeln!(
                out,
                r#"<text x="{x}" y="{y}" font-size="{}" fill="{}"{weight}>{}</text>"#,
                pen.size,
                Hex(pen.color),
                escaped(text)
            )
        }
    }
}

//! Graphs or trees on one sheet: a title, a part for each algorithm, and a legend.

use super::card::{self, BADGE_RADIUS, Card, Standing};
use super::figure::{CAPTION, LINE_HEIGHT, MARGIN, NOTE, TITLE, heading_height};
use super::font;
use super::shapes::{Area, Drawing, Pen, Shape, Spot};

const GAP: f32 = 28.0;
const HEADING: f32 = 2.0 * LINE_HEIGHT + BADGE_RADIUS + 10.0;
const SWATCH: Spot = (26.0, 16.0);

/// One algorithm's part of the sheet.
pub(super) struct Part<'a> {
    pub(super) title: &'a str,
    pub(super) caption: &'a str,
    pub(super) size: Spot,
    /// Placed from the part's own corner.
    pub(super) shapes: Vec<Shape>,
}

impl Part<'_> {
    fn outer_size(&self) -> Spot {
        let words = font::width(self.title, TITLE).max(font::width(self.caption, CAPTION));
        (words.max(self.size.0 + 2.0 * BADGE_RADIUS), HEADING + self.size.1)
    }
}

/// A kind of card and its meaning. Without a card, the meaning is that of the path's line.
pub(super) type Key = (Option<Standing>, &'static str);

fn key_width((_, meaning): &Key) -> f32 {
    SWATCH.0 + 8.0 + font::width(meaning, NOTE).ceil() + GAP
}

pub(super) fn draw(label: &str, parts: Vec<Part>, keys: &[Key], footnote: &str) -> Drawing {
    let sizes = || parts.iter().map(Part::outer_size);
    let slot =
        sizes().fold((0.0, 0.0), |most: Spot, size| (most.0.max(size.0), most.1.max(size.1)));
    let row = (sizes().map(|size| size.0 + GAP).sum::<f32>() - GAP, slot.1 + GAP);
    let column = (slot.0, sizes().map(|size| size.1 + GAP).sum());
    // The parts stand side by side, or above each other, whichever a slide shows larger.
    let shrinkage = |(width, height): Spot| (width / 16.0).max(height / 9.0);
    let is_row = shrinkage(row) < shrinkage(column);
    let body = if is_row { row } else { column };
    let legend_width = keys.iter().map(key_width).sum::<f32>() - GAP + BADGE_RADIUS;
    let words = font::width(label, TITLE).max(font::width(footnote, NOTE));
    let width = body.0.max(legend_width).max(words).ceil() + 2.0 * MARGIN;
    let captions = parts.iter().map(|part| format!("{}: {}", part.title, part.caption));
    let (description, mut shapes) = (Vec::from_iter(captions).join("; "), Vec::new());

    let mut write = |text: &str, centre, pen| {
        shapes.extend((!text.is_empty()).then(|| Shape::text(text, centre, pen)))
    };
    write(label, (width / 2.0, MARGIN + LINE_HEIGHT * 0.4), Pen { is_bold: false, ..TITLE });
    let (mut left, mut top) = ((width - body.0) / 2.0, MARGIN + heading_height(label));
    let legend_top = (top + body.1).round();
    let mut bottom = legend_top + SWATCH.1;
    bottom += if footnote.is_empty() { 0.0 } else { LINE_HEIGHT + 4.0 };
    write(footnote, (width / 2.0, bottom - LINE_HEIGHT * 0.3), NOTE);
    for mut part in parts {
        let outer = part.outer_size();
        let middle = left + if is_row { outer.0 } else { slot.0 } / 2.0;
        shapes.push(Shape::text(part.title, (middle, top + LINE_HEIGHT * 0.4), TITLE));
        shapes.push(Shape::text(part.caption, (middle, top + LINE_HEIGHT * 1.4), CAPTION));
        let corner = ((middle - part.size.0 / 2.0).round(), (top + HEADING).round());
        part.shapes.iter_mut().for_each(|shape| shape.shift(corner));
        shapes.append(&mut part.shapes);
        if is_row { left += outer.0 + GAP } else { top += outer.1 + GAP }
    }
    draw_legend(
        keys,
        (((width - legend_width) / 2.0 + BADGE_RADIUS).round(), legend_top),
        &mut shapes,
    );
    Drawing { width, height: bottom + MARGIN, description, shapes }
}

fn draw_legend(keys: &[Key], (mut left, top): Spot, shapes: &mut Vec<Shape>) {
    let middle = top + SWATCH.1 / 2.0;
    for key @ (standing, meaning) in keys {
        let area = Area { left, top, width: SWATCH.0, height: SWATCH.1 };
        match standing {
            Some(standing) => Card::blank(*standing).draw(area, shapes),
            None => shapes.push(card::edge(vec![(left, middle), (left + SWATCH.0, middle)], true)),
        }
        left += key_width(key);
        let centre = (left - GAP - font::width(meaning, NOTE) / 2.0, middle);
        shapes.push(Shape::text(meaning, centre, NOTE));
    }
}

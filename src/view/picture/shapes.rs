//! The few kinds of shape that every picture is made of.

/// Red, green and blue.
pub(super) type Color = [u8; 3];

/// A position in pixels, from the top left.
pub(super) type Spot = (f32, f32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Area {
    pub(super) left: f32,
    pub(super) top: f32,
    pub(super) width: f32,
    pub(super) height: f32,
}

impl Area {
    pub(super) fn square((left, top): Spot, side: f32) -> Self {
        Self { left, top, width: side, height: side }
    }

    pub(super) fn around((x, y): Spot, radius: f32) -> Self {
        Self::square((x - radius, y - radius), 2.0 * radius)
    }

    pub(super) fn centre(self) -> Spot {
        (self.left + self.width / 2.0, self.top + self.height / 2.0)
    }

    /// The area with every edge moved inwards.
    pub(super) fn inset(self, by: f32) -> Self {
        Self {
            left: self.left + by,
            top: self.top + by,
            width: self.width - 2.0 * by,
            height: self.height - 2.0 * by,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pen {
    pub(super) size: f32,
    pub(super) is_bold: bool,
    pub(super) color: Color,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    /// Rectangles with crisp edges, all of one color.
    Blocks {
        areas: Vec<Area>,
        color: Color,
    },
    /// A rectangle with rounded corners; a disc, if they meet.
    Rounded {
        area: Area,
        radius: f32,
        color: Color,
    },
    Line {
        points: Vec<Spot>,
        width: f32,
        color: Color,
    },
    /// Text whose capitals are centred on `centre`.
    Text {
        text: String,
        centre: Spot,
        pen: Pen,
    },
}

impl Shape {
    pub(super) fn disc(area: Area, color: Color) -> Self {
        Self::Rounded { area, radius: area.width / 2.0, color }
    }

    pub(super) fn text(text: impl ToString, centre: Spot, pen: Pen) -> Self {
        Self::Text { text: text.to_string(), centre, pen }
    }
}

/// Shapes on an opaque sheet, which reads the same on a light page and a dark one.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Drawing {
    pub(super) width: f32,
    pub(super) height: f32,
    /// What it shows, for those who cannot see it.
    pub(super) description: String,
    pub(super) shapes: Vec<Shape>,
}

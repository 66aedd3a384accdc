//! DejaVu Sans, built in, so that a picture is the same on every machine.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, PxScale, ScaleFont};

use super::shapes::Pen;

/// How far the baseline lies below the middle of a capital, as a share of the size.
pub(super) const BASELINE: f32 = 0.365;

static FACES: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the font is built in"))
});

/// The pen's face, and the scale that makes its em `pen.size` high, as in SVG.
pub(super) fn face(pen: Pen) -> (&'static FontRef<'static>, PxScale) {
    let face = &FACES[usize::from(pen.is_bold)];
    (face, PxScale::from(pen.size * face.height_unscaled() / face.units_per_em().unwrap_or(2048.0)))
}

pub(super) fn width(text: &str, pen: Pen) -> f32 {
    let (face, scale) = face(pen);
    text.chars().map(|symbol| face.as_scaled(scale).h_advance(face.glyph_id(symbol))).sum()
}

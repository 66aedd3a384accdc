//! DejaVu Sans, built in, so that a picture is the same on every machine.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, PxScale, ScaleFont};

use super::shapes::Pen;

/// How far the baseline lies below the middle of a capital, as a share of the size.
pub(super) const BASELINE: f32 = 0.365;

pub(super) const UNITS_PER_EM: f32 = 2048.0;

/// The regular face and the bold one.
pub(super) static FACES: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the font is built in"))
});

/// The pen's face, and the scale that makes its em `pen.size` high, as in SVG.
pub(super) fn face(pen: Pen) -> (&'static FontRef<'static>, PxScale) {
    let face = &FACES[usize::from(pen.is_bold)];
    (face, PxScale::from(pen.size * face.height_unscaled() / UNITS_PER_EM))
}

/// The glyphs that write `text`. A character that the font lacks is spelt as its code, `\u{4eac}`,
/// since a row of empty boxes would not tell two names apart.
pub(super) fn glyphs(text: &str, pen: Pen) -> impl Iterator<Item = (char, GlyphId)> {
    let (face, _) = face(pen);
    let spelt = move |symbol: char| {
        let is_known = face.glyph_id(symbol).0 != 0;
        let code = (!is_known).then(|| symbol.escape_unicode());
        is_known.then_some(symbol).into_iter().chain(code.into_iter().flatten())
    };
    text.chars().flat_map(spelt).map(move |symbol| (symbol, face.glyph_id(symbol)))
}

pub(super) fn width(text: &str, pen: Pen) -> f32 {
    let (face, scale) = face(pen);
    glyphs(text, pen).map(|(_, glyph)| face.as_scaled(scale).h_advance(glyph)).sum()
}

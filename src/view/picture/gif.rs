//! A series of drawings as an animated GIF.
//!
//! All frames share one palette, so nothing flickers, and each stores only what changed.

use std::collections::HashMap;
use std::io::{self, Write};

use ahash::RandomState;
use gif::{Encoder, Frame, Repeat};

use super::raster::Canvas;
use super::shapes::{Color, Drawing};
use crate::search::{Limit, Monitor};

/// The index of a pixel that is as it was in the frame before.
const UNCHANGED: u8 = u8::MAX;
/// Frames looked at to choose the palette.
const PALETTE_FRAMES: usize = 8;

// Times are in hundredths of a second.
const USUAL_LENGTH: usize = 800;
const FRAME_TIMES: (usize, usize) = (8, 80);
const LAST_FRAME_TIME: u16 = 300;

struct Palette {
    colors: Vec<Color>,
    nearest: HashMap<Color, u8, RandomState>,
}

impl Palette {
    /// The commonest colors of the canvases.
    fn of(canvases: impl Iterator<Item = io::Result<Canvas>>) -> io::Result<Self> {
        let mut counts: HashMap<Color, usize, RandomState> = HashMap::default();
        for canvas in canvases {
            for run in canvas?.colors().collect::<Vec<_>>().chunk_by(Color::eq) {
                *counts.entry(run[0]).or_default() += run.len();
            }
        }
        let mut colors: Vec<Color> = counts.keys().copied().collect();
        colors.sort_by_key(|color| (std::cmp::Reverse(counts[color]), *color));
        colors.truncate(UNCHANGED.into());
        Ok(Self { colors, nearest: HashMap::default() })
    }

    fn index(&mut self, color: Color) -> u8 {
        let distance = |other: &Color| {
            color
                .iter()
                .zip(other)
                .map(|(&one, &other)| u32::from(one.abs_diff(other)).pow(2))
                .sum::<u32>()
        };
        let nearest = || {
            (0..=u8::MAX)
                .zip(&self.colors)
                .min_by_key(|(_, other)| distance(other))
                .map_or(0, |(index, _)| index)
        };
        *self.nearest.entry(color).or_insert_with(nearest)
    }
}

/// Writes `count` frames of one size, unless `monitor` is interrupted.
pub(super) fn write(
    count: usize,
    drawing: impl Fn(usize) -> Drawing,
    monitor: &Monitor,
    out: &mut dyn Write,
) -> io::Result<()> {
    let render = |frame: usize| match monitor.is_interrupted() {
        true => Err(io::Error::other(Limit::Interrupt)),
        false => Canvas::render(&drawing(frame), 1.0),
    };
    let mut palette =
        Palette::of((0..count).rev().step_by(count.div_ceil(PALETTE_FRAMES) | 1).map(render))?;
    let (width, height) = render(0)?.size();
    let (width, height) = u16::try_from(width)
        .and_then(|width| Ok((width, u16::try_from(height)?)))
        .map_err(io::Error::other)?;
    let mut table = palette.colors.clone();
    table.resize(256, Color::default());
    let mut encoder =
        Encoder::new(out, width, height, table.as_flattened()).map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    let mut shown: Vec<Option<Color>> = vec![None; usize::from(width) * usize::from(height)];
    for frame in 0..count {
        let index = |(color, shown): (Color, &mut Option<Color>)| {
            if shown.replace(color) == Some(color) { UNCHANGED } else { palette.index(color) }
        };
        let indices: Vec<u8> = render(frame)?.colors().zip(&mut shown).map(index).collect();
        let delay = if frame + 1 == count {
            LAST_FRAME_TIME
        } else {
            (USUAL_LENGTH / count).clamp(FRAME_TIMES.0, FRAME_TIMES.1) as u16
        };
        let frame =
            Frame { delay, ..Frame::from_indexed_pixels(width, height, indices, Some(UNCHANGED)) };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
    }
    encoder.into_inner().map(drop).map_err(io::Error::other)
}

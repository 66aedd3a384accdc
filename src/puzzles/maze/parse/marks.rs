//! Colored marks in the picture of a maze.
//!
//! A color that most of the walls or of the floor have is theirs. Any other is a mark.

use image::DynamicImage;

use crate::maze::grid::{FLOOR, Grid, WALL};
use crate::scene::Point;

/// The least difference between the channels of a pixel that has a color.
const LEAST_CHROMA: u8 = 64;

// The sixths of the color wheel, by which channels are strong. Green or else red is the start.
const GREEN: usize = 0b010;
const RED: usize = 0b100;
const BY_PRECEDENCE: [usize; 6] = [GREEN, RED, 0b001, 0b110, 0b011, 0b101];

/// The pixels of one hue.
#[derive(Clone, Copy, Default)]
struct Patch {
    /// How many were taken for walls, and how many for floor.
    pixels: [usize; 2],
    /// The top left and bottom right of the rectangle round them.
    bounds: Option<[Point; 2]>,
}

/// The patch of each hue that is a mark.
pub(super) struct Marks([Option<Patch>; 8]);

impl Marks {
    /// The marks of a picture whose `pixels` have been sorted into wall and floor, if it has any.
    pub(super) fn of(picture: &DynamicImage, pixels: &Grid) -> Option<Self> {
        let mut patches = [Patch::default(); 8];
        for_each_colored(picture, |(x, y), hue| {
            let patch = &mut patches[hue];
            patch.pixels[usize::from(pixels.row(y)[x] != WALL)] += 1;
            let [low, high] = patch.bounds.get_or_insert([(x, y); 2]);
            (low.0, high.0, high.1) = (low.0.min(x), high.0.max(x), y);
        });
        patches.iter().find_map(|patch| patch.bounds)?;
        let (width, height) = pixels.extent();
        let walls: usize =
            (0..height).map(|y| memchr::memchr_iter(WALL, pixels.row(y)).count()).sum();
        let is_mark = |patch: &Patch| {
            2 * patch.pixels[0] <= walls && 2 * patch.pixels[1] <= width * height - walls
        };
        Some(Self(
            patches
                .map(|patch| Some(patch).filter(|patch| patch.bounds.is_some() && is_mark(patch))),
        ))
    }

    /// Makes floor of the marks. Returns the start and the goal, if there are two spots of different colors.
    pub(super) fn clear(&self, picture: &DynamicImage, pixels: &mut Grid) -> Option<[Point; 2]> {
        // A drawn path fills little of its rectangle.
        let spot = |hue: usize| {
            let Patch { pixels, bounds: Some([low, high]) } = self.0[hue]? else { return None };
            let area = (high.0 - low.0 + 1) * (high.1 - low.1 + 1);
            (4 * (pixels[0] + pixels[1]) >= area)
                .then_some((hue, (low.0.midpoint(high.0), low.1.midpoint(high.1))))
        };
        let ends: Option<[_; 2]> =
            BY_PRECEDENCE.into_iter().filter_map(spot).collect::<Vec<_>>().try_into().ok();
        for_each_colored(picture, |(x, y), hue| {
            let is_end = ends.iter().flatten().any(|&(end, _)| end == hue);
            if is_end || self.0[hue].is_some() && [GREEN, RED].contains(&hue) {
                pixels.row_mut(y)[x] = FLOOR;
            }
        });
        ends.map(|ends| ends.map(|(_, at)| at))
    }
}

fn for_each_colored(picture: &DynamicImage, mut visit: impl FnMut(Point, usize)) {
    let (width, samples) = (picture.width() as usize, usize::from(picture.color().channel_count()));
    let pixels = if samples < 3 { &[] } else { picture.as_bytes() };
    let is_grey = |row: &[u8]| {
        samples == 3
            && row
                .as_chunks()
                .0
                .iter()
                .fold(true, |all, [red, green, blue]| all & (red == green) & (green == blue))
    };
    let rows = pixels.chunks(width * samples).enumerate().filter(|(_, row)| !is_grey(row));
    for (at, pixel) in rows.flat_map(|(y, row)| (y * width..).zip(row.chunks_exact(samples))) {
        let channels = [pixel[0], pixel[1], pixel[2]];
        let (low, high) =
            (pixel[0].min(pixel[1]).min(pixel[2]), pixel[0].max(pixel[1]).max(pixel[2]));
        if high - low >= LEAST_CHROMA && pixel.get(3).is_none_or(|&alpha| alpha > 127) {
            let hue = channels
                .iter()
                .fold(0, |hue, &channel| hue << 1 | usize::from(channel > low.midpoint(high)));
            visit((at % width, at / width), hue);
        }
    }
}

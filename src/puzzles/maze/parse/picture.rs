//! Mazes in pictures.
//!
//! Dark pixels are walls. The picture is then scaled down by the largest whole factor that loses
//! nothing, and the margin round an enclosed maze is walled off.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::map::{Ends, Map, gaps_among, gcd};
use super::marks::Marks;
use crate::maze::grid::{FLOOR, Grid, Square, WALL};
use crate::maze::{End, Error};
use crate::memory::has_room_for;
use crate::scene::Point;

/// No format that is read packs more bytes than this into one.
const BEST_COMPRESSION: u64 = 16 << 10;

const MIDDLE_GREY: u8 = 127;
/// A smaller difference in tone is shading, and no wall.
const LEAST_CONTRAST: u8 = 32;

/// Whether a file that begins so is a picture. Text may begin as a BMP does, but has no zeros.
pub(crate) fn is_picture(head: &[u8]) -> bool {
    match image::guess_format(head) {
        Ok(ImageFormat::Bmp) => head.contains(&0),
        Ok(format) => format.reading_enabled(),
        Err(_) => head.starts_with(b"\x89PNG"),
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Map, Error> {
    let picture = decode(bytes)?;
    let mut pixels = darkness(&picture)?;
    threshold(&mut pixels);
    let ends = Marks::of(&picture, &pixels).and_then(|marks| marks.clear(&picture, &mut pixels));
    drop(picture);
    let (mut grid, (left, top), side) = scale_down(pixels)?;
    let gaps = close_margin(&mut grid);
    let mut map = Map::unmarked(grid, Ends::Gaps(gaps.clone()));
    for (end, (x, y)) in [End::Start, End::Goal].into_iter().zip(ends.into_iter().flatten()) {
        let at = (x.saturating_sub(left) / side, y.saturating_sub(top) / side);
        // A mark in the margin points at the gap beside it.
        let is_floor = map.grid.square_at(at).is_some_and(|square| map.grid.ground(square) != WALL);
        let distance = |gap: &Point| gap.0.abs_diff(at.0) + gap.1.abs_diff(at.1);
        let gap = gaps.iter().flatten().map(|&square| map.grid.point(square)).min_by_key(distance);
        map.mark(end, gap.filter(|_| !is_floor).unwrap_or(at), ' ')?;
    }
    Ok(map)
}

fn decode(bytes: &[u8]) -> Result<DynamicImage, Error> {
    let truncated = || Error::Picture("the file is truncated".into());
    let unreadable = |error| match error {
        ImageError::IoError(_) => truncated(),
        error => Error::Picture(error.to_string()),
    };
    let format = image::guess_format(bytes).map_err(|_| truncated())?;
    // The PNG decoder would panic on it.
    let palette = memchr::memmem::find(bytes, b"PLTE").filter(|&at| {
        format == ImageFormat::Png && at < memchr::memmem::find(bytes, b"IDAT").unwrap_or(0)
    });
    if palette
        .and_then(|at| bytes[..at].last_chunk())
        .is_some_and(|&length| u32::from_be_bytes(length) % 3 != 0)
    {
        return Err(Error::Picture("its palette is damaged".into()));
    }
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    let decoder = reader.into_decoder().map_err(unreadable)?;
    let ((width, height), size) = (decoder.dimensions(), decoder.total_bytes());
    Grid::check_size(width as usize, height as usize)?;
    if size / BEST_COMPRESSION > 4 * bytes.len() as u64 {
        let cause = format!(
            "the file is truncated, or its header's {width}x{height} pixels are more than it holds"
        );
        return Err(Error::Picture(cause));
    } else if !usize::try_from(4 * size).is_ok_and(has_room_for) {
        return Err(Error::NoMemory);
    }
    Ok(match DynamicImage::from_decoder(decoder).map_err(unreadable)? {
        picture @ (DynamicImage::ImageLuma8(_) | DynamicImage::ImageRgb8(_)) => picture,
        picture => picture.into_rgba8().into(),
    })
}

/// Turns darkness into ground. A wall is darker than middle grey or, in a picture with nothing so
/// dark, nearer to its darkest tone than to its lightest.
fn threshold(grid: &mut Grid) {
    let rows = 0..grid.extent().1;
    let widen = |(low, high): (u8, u8), &tone: &u8| (low.min(tone), high.max(tone));
    let (lightest, darkest) =
        rows.clone().fold((u8::MAX, 0), |range, y| grid.row(y).iter().fold(range, widen));
    let is_pale = darkest <= MIDDLE_GREY && darkest - lightest >= LEAST_CONTRAST;
    let limit = if is_pale { lightest.midpoint(darkest) } else { MIDDLE_GREY };
    for y in rows {
        grid.row_mut(y)
            .iter_mut()
            .for_each(|tone| *tone = if *tone > limit { WALL } else { FLOOR });
    }
}

/// How dark each pixel would look on a white page.
fn darkness(picture: &DynamicImage) -> Result<Grid, Error> {
    fn each<const SAMPLES: usize>(
        pixels: &[u8],
        squares: &mut [u8],
        look: impl Fn([u16; SAMPLES]) -> [u16; 2],
    ) {
        for (square, pixel) in squares.iter_mut().zip(pixels.as_chunks::<SAMPLES>().0) {
            let [light, alpha] = look(pixel.map(u16::from));
            *square = ((255 - light) * alpha / 255) as u8;
        }
    }
    let luma = |red, green, blue| (77 * red + 150 * green + 29 * blue) >> 8;
    let (width, samples) = (picture.width() as usize, usize::from(picture.color().channel_count()));
    let mut grid = Grid::solid(width, picture.height() as usize)?;
    for (y, pixels) in picture.as_bytes().chunks(width * samples).enumerate() {
        let squares = grid.row_mut(y);
        match samples {
            1 => each(pixels, squares, |[grey]| [grey, 255]),
            3 => each(pixels, squares, |[red, green, blue]| [luma(red, green, blue), 255]),
            _ => each(pixels, squares, |[red, green, blue, alpha]| [luma(red, green, blue), alpha]),
        }
    }
    Ok(grid)
}

/// The side of a cell along one axis, and where the first whole cell begins.
#[derive(Default)]
struct Ruler {
    first_edge: Option<usize>,
    side: usize,
}

impl Ruler {
    fn note_edge(&mut self, at: usize) {
        self.side = gcd(self.side, at.abs_diff(*self.first_edge.get_or_insert(at)));
    }
}

/// Makes one cell of each k by k block, if every edge of a wall lies on such a lattice. A margin
/// need not be a multiple of k; its odd pixels are dropped. Gives the first cell's corner and k too.
fn scale_down(pixels: Grid) -> Result<(Grid, Point, usize), Error> {
    let (width, height) = pixels.extent();
    let (mut across, mut down) = (Ruler::default(), Ruler::default());
    let blank = vec![FLOOR; width];
    let row = |y: usize| if y < height { pixels.row(y) } else { &blank };
    for y in (0..=height).filter(|&y| row(y) != row(y.wrapping_sub(1))) {
        down.note_edge(y);
        let pixel = |x: usize| row(y).get(x).unwrap_or(&FLOOR);
        (0..=width)
            .filter(|&x| pixel(x) != pixel(x.wrapping_sub(1)))
            .for_each(|x| across.note_edge(x));
        if gcd(across.side, down.side) == 1 {
            return Ok((pixels, (0, 0), 1));
        }
    }
    let (Some(left), Some(top)) = (across.first_edge, down.first_edge) else {
        return Ok((pixels, (0, 0), 1));
    };
    let mut side = gcd(across.side, down.side);
    // Walls too few to enclose anything have no margin, so the picture's own edges count.
    if margin_gaps(&pixels).is_none() {
        side = [left, top, width, height].into_iter().fold(side, gcd);
    }
    let (left, top) = (left % side, top % side);
    let cell = |(x, y): Point| pixels.row(top + y * side)[left + x * side];
    Ok((Grid::filled((width - left) / side, (height - top) / side, cell)?, (left, top), side))
}

/// For each row and each column, the range from its first wall to its last.
struct Hull {
    rows: Vec<std::ops::Range<u32>>,
    columns: Vec<std::ops::Range<u32>>,
}

impl Hull {
    fn new(grid: &Grid) -> Self {
        let (width, height) = grid.extent();
        let (mut tops, mut bottoms) = (vec![u32::MAX; width], vec![0; width]);
        let rows = (0..height as u32).map(|y| {
            let row = grid.row(y as usize);
            for ((top, bottom), &square) in tops.iter_mut().zip(&mut bottoms).zip(row) {
                *top = (*top).min(if square == WALL { y } else { u32::MAX });
                *bottom = if square == WALL { y + 1 } else { *bottom };
            }
            let walls = memchr::memchr(WALL, row).zip(memchr::memrchr(WALL, row));
            walls.map_or(0..0, |(first, last)| first as u32..last as u32 + 1)
        });
        Self {
            rows: rows.collect(),
            columns: tops.into_iter().zip(bottoms).map(|(top, bottom)| top..bottom).collect(),
        }
    }

    /// Whether a point lies between two walls, in its row or in its column.
    fn contains(&self, x: usize, y: usize) -> bool {
        let lines = self.rows.get(y).zip(self.columns.get(x));
        lines.is_some_and(|(row, column)| row.contains(&(x as u32)) || column.contains(&(y as u32)))
    }
}

/// The hull of the walls and the gaps in it, if the walls enclose a maze: its outline is mostly
/// wall, and not solid. Otherwise the picture is an open map, which has no outside.
fn margin_gaps(grid: &Grid) -> Option<(Hull, Vec<Vec<Square>>)> {
    let hull = Hull::new(grid);
    let (width, height) = grid.extent();
    let (mut outline, mut open) = (0, Vec::new());
    for (y, row) in hull.rows.iter().enumerate() {
        // Where the rows above and below are inside too, only the ends of this one can be exposed.
        let lines = [y.wrapping_sub(1), y, y + 1]
            .map(|y| if y < height { hull.rows[y].clone() } else { 0..0 });
        let from = lines.iter().fold(row.start + 1, |from, line| from.max(line.start)) as usize;
        let to = lines.iter().fold(row.end.saturating_sub(1), |to, line| to.min(line.end)) as usize;
        for x in (0..from.min(width)).chain(to.max(from)..width).filter(|&x| hull.contains(x, y)) {
            let sides = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
            if !sides.into_iter().all(|(x, y)| hull.contains(x, y)) {
                outline += 1;
                open.extend(grid.square_at((x, y)).filter(|&square| grid.ground(square) != WALL));
            }
        }
    }
    (!open.is_empty() && 3 * open.len() < outline).then(|| (hull, gaps_among(grid, open)))
}

/// Walls off the outside of an enclosed maze, and returns the gaps that led to it.
fn close_margin(grid: &mut Grid) -> Vec<Vec<Square>> {
    let Some((hull, gaps)) = margin_gaps(grid) else { return Vec::new() };
    // With one gap there is no way round, and an end of the path may well lie outside.
    if gaps.len() > 1 {
        let width = hull.columns.len();
        for (y, row) in hull.rows.iter().enumerate() {
            let outside = (0..row.start as usize)
                .chain(row.end as usize..width)
                .filter(|&x| !hull.contains(x, y));
            outside.for_each(|x| grid.row_mut(y)[x] = WALL);
        }
    }
    gaps
}

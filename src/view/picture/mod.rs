//! Pictures of solved puzzles: SVG, PNG and animated GIF.
//!
//! Each algorithm gives a [`Panel`] of scenes. `figure` sets the panels side by side and `board`
//! turns their scenes into a few kinds of shape, which is all that the file formats know.

mod board;
mod figure;
mod font;
mod gif;
mod palette;
mod raster;
mod shapes;
mod svg;

use std::io::{self, Write};
use std::path::Path;

use super::Trail;
use super::sample::{moments, sampled, shrunk};
use crate::report::{Answer, Report, counted, printable};
use crate::scene::{Layout, Scene};
use crate::search::Monitor;
use figure::Column;

/// A solution of up to this many moments is shown whole in a still picture.
const LONGEST_FILMSTRIP: usize = 36;
/// The moments shown of a longer one.
const SAMPLED_FILMSTRIP: usize = 12;
/// Larger boards are shown only before and after.
const MOST_FILMSTRIP_CELLS: usize = 150;
const MOST_FRAMES: usize = 100;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Svg,
    Png,
    Gif,
}

impl Format {
    /// The format that the path's ending names.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let ending = path.extension()?;
        let formats = [("svg", Self::Svg), ("png", Self::Png), ("gif", Self::Gif)];
        formats
            .into_iter()
            .find(|(name, _)| ending.eq_ignore_ascii_case(name))
            .map(|(_, format)| format)
    }

    /// The most cells across a board, for the file to stay one that viewers open.
    pub(crate) fn longest_side(self) -> usize {
        match self {
            Self::Svg => 520,
            Self::Png => 2100,
            Self::Gif => 700,
        }
    }
}

/// What one algorithm made of a puzzle.
pub(crate) struct Panel {
    title: String,
    caption: String,
    /// The scenes of a still picture, or the frames of an animation. A map has one, and its trail.
    scenes: Vec<Scene>,
    trail: Trail,
}

impl Panel {
    pub(crate) fn new(
        title: &str,
        report: &Report<impl Answer>,
        trail: Trail,
        format: Format,
    ) -> Self {
        let (answer, side) = (&report.answer, format.longest_side());
        let stills: Vec<Scene> =
            answer.stills().into_iter().map(|scene| shrunk(scene, side)).collect();
        // A grid that only fills up tells its whole story in its last scene.
        let is_story = matches!(stills.as_slice(), [first, _, ..] if first.cells.len() <= MOST_FILMSTRIP_CELLS && !matches!(first.layout, Layout::Boxes { .. }));
        let played = match format {
            _ if trail.map().is_some() => Vec::new(),
            Format::Gif => sampled(answer, MOST_FRAMES, side),
            _ if is_story && moments(answer) <= LONGEST_FILMSTRIP => {
                sampled(answer, LONGEST_FILMSTRIP, side)
            }
            _ if is_story => sampled(answer, SAMPLED_FILMSTRIP, side),
            _ => Vec::new(),
        };
        let result = answer.summary().unwrap_or_else(|| report.status.word().into());
        let nodes = report
            .stats
            .expanded
            .map(|nodes| format!(", {} expanded", counted(nodes as usize, "node")));
        let scenes =
            if played.len() > usize::from(format != Format::Gif) { played } else { stills };
        let title = if title.is_empty() { report.algorithm } else { title };
        Self { title: title.into(), caption: result + &nodes.unwrap_or_default(), scenes, trail }
    }

    fn column(&self, scenes: Vec<Scene>) -> Column<'_> {
        Column { title: &self.title, caption: &self.caption, scenes }
    }

    fn still(&self) -> Column<'_> {
        self.column(
            self.scenes
                .iter()
                .map(|scene| self.trail.over(scene.clone(), self.trail.now()))
                .collect(),
        )
    }

    /// The moments of its animation: expansions on a map, and otherwise scenes.
    fn duration(&self) -> usize {
        if self.trail.map().is_some() { self.trail.now() as usize + 2 } else { self.scenes.len() }
    }

    fn frame(&self, moment: usize) -> Column<'_> {
        let moment = moment.min(self.duration().saturating_sub(1));
        let scene = match self.trail.map() {
            Some(map) if moment + 1 < self.duration() => Some(map),
            _ => self.scenes.get(moment).or(self.scenes.last()),
        };
        self.column(
            scene.map(|scene| self.trail.over(scene.clone(), moment as u32)).into_iter().collect(),
        )
    }
}

/// Writes the picture of `panels`, under the puzzle's `label`.
pub(crate) fn write(
    label: Option<&str>,
    panels: &[Panel],
    format: Format,
    monitor: &Monitor,
    out: &mut dyn Write,
) -> io::Result<()> {
    let label: String = printable(label.unwrap_or("")).chars().take(60).collect();
    let still = || {
        let columns: Vec<_> = panels.iter().map(Panel::still).collect();
        figure::draw(
            &label,
            &columns,
            &figure::Plan::of(&label, [&columns[..]], format.longest_side()),
        )
    };
    match format {
        Format::Svg => svg::write(&still(), out),
        Format::Png => raster::write_png(&still(), out),
        Format::Gif => {
            // All panels share one clock, so a shorter search visibly finishes first.
            let duration = panels.iter().map(Panel::duration).max().unwrap_or(0).max(1);
            let count = duration.min(MOST_FRAMES);
            let moment = |frame: usize| frame * (duration - 1) / (count - 1).max(1);
            let columns =
                |frame| panels.iter().map(|panel| panel.frame(moment(frame))).collect::<Vec<_>>();
            let plan = figure::Plan::of(&label, (0..count).map(columns), format.longest_side());
            gif::write(count, |frame| figure::draw(&label, &columns(frame), &plan), monitor, out)
        }
    }
}

//! Keeping long solutions and large boards to a size that can be shown.

use super::picture::Format;
use crate::report::Answer;
use crate::scene::{Cell, Role, Scene};

/// The most cells of a map that can be shown in `bytes` of memory. A picture holds the whole scene
/// once, and the rest for a shrunk one; the viewer shrinks nothing.
pub(crate) fn most_cells(bytes: usize, is_watched: bool) -> usize {
    /// The trail, copies of the scene, and pixels.
    const BYTES_A_SHOWN_CELL: usize = 24;
    let unshrunk = bytes / (size_of::<Cell>() + BYTES_A_SHOWN_CELL);
    let shown = if is_watched { unshrunk } else { unshrunk.min(Format::Png.longest_side().pow(2)) };
    (bytes - shown * BYTES_A_SHOWN_CELL) / size_of::<Cell>()
}

/// The number of moments from the start to the solution.
pub(super) fn moments(answer: &impl Answer) -> usize {
    let mut count = 0;
    answer.play(&mut |_| count += 1);
    count
}

/// At most `most` of the answer's moments, evenly spread, with the first and the last. None has
/// more than `longest_side` cells a side.
pub(super) fn sampled(answer: &impl Answer, most: usize, longest_side: usize) -> Vec<Scene> {
    let count = moments(answer);
    let (wanted, mut moment, mut scenes) = (count.min(most), 0, Vec::new());
    answer.play(&mut |scene| {
        if moment * (wanted - 1) >= scenes.len() * (count - 1) {
            scenes.push(shrunk(scene(), longest_side));
        }
        moment += 1;
    });
    scenes
}

/// The side of the blocks of cells that [`shrunk`] merges.
pub(super) fn block_side(scene: &Scene, longest_side: usize) -> usize {
    scene.width.max(scene.height).div_ceil(longest_side).max(1)
}

/// The scene with blocks of cells merged, until no side is longer than `longest_side`.
///
/// A block shows its marker if it has one, and is a wall only if nearly all of it is: the corridors
/// of a fine maze would otherwise vanish.
pub(super) fn shrunk(scene: Scene, longest_side: usize) -> Scene {
    let block = block_side(&scene, longest_side);
    if block == 1 {
        return scene;
    }
    let merged = |left: usize, top: usize| {
        let rows = scene.cells[top * scene.width..].chunks(scene.width).take(block);
        let (mut shown, mut walls, mut cells) = (Role::Wall, 0, 0);
        for cell in rows.flat_map(|row| row[left..].iter().take(block)) {
            cells += 1;
            match cell.role {
                marker @ (Role::Start | Role::Goal | Role::Dot) => return Cell::from(marker),
                Role::Wall => walls += 1,
                role if matches!(shown, Role::Wall | Role::Empty) => shown = role,
                _ => {}
            }
        }
        Cell::from(if 4 * walls > 3 * cells { Role::Wall } else { shown })
    };
    let starts = |side: usize| (0..side).step_by(block);
    let cells =
        starts(scene.height).flat_map(|top| starts(scene.width).map(move |left| (left, top)));
    let cells = cells.map(|(left, top)| merged(left, top)).collect();
    let mut route: Vec<_> = scene.route.iter().map(|&(x, y)| (x / block, y / block)).collect();
    route.dedup();
    let scale = format!("{block}x{block} cells to a square");
    let note = if scene.note.is_empty() { scale } else { format!("{} ({scale})", scene.note) };
    Scene { route, ..Scene::new(scene.layout, scene.width.div_ceil(block), cells).with_note(note) }
}

#[cfg(test)]
mod tests {
    use super::most_cells;

    #[test]
    fn a_picture_of_a_large_map_needs_less_memory_than_the_viewer() {
        assert!(most_cells(100 << 20, false) < 4001 * 4001);
        assert!(most_cells(256 << 20, true) < 4001 * 4001);
        assert!(most_cells(256 << 20, false) > 4001 * 4001);
    }
}

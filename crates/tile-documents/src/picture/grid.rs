//! Reads the tiles in one grid, and decides which of them are doubtful.

use std::ops::RangeInclusive;

use image::{GrayImage, Luma};
use tile_core::puzzle::Size;

use super::grid_lines::{CELL, GridLines, MARGIN};
use super::ink::{CellInk, GridInk};
use super::{Cell, WrittenGrid, network};

/// A tile that is less likely than this is doubtful.
const LEAST_PROBABILITY: f32 = 0.7;
/// Writing that is shorter or longer than this, in pixels, is doubtful.
const DIGIT_LENGTHS: RangeInclusive<u32> = 13..=CELL as u32;

/// One grid, cut out with its margin.
pub struct GridPhoto {
    pub photo: GrayImage,
    pub darkness: GrayImage,
    pub lines: GridLines,
}

impl GridPhoto {
    /// Gives nothing for a grid that is certainly empty.
    pub fn read(self, size: Size, step: usize) -> Option<WrittenGrid> {
        let GridPhoto { photo, darkness, lines } = self;
        let ink = GridInk::find(&darkness, &lines, size.cells());
        let is_clear = lines.is_found && !ink.is_crossed_out;
        if is_clear && ink.cells.iter().all(is_at_most_a_dot) {
            return None;
        }
        let read = Vec::from_iter(ink.cells.iter().map(read_cell));
        let checked = |&(tile, is_sure): &(u8, bool)| Cell {
            tile,
            is_unclear: !is_sure || !is_clear || usize::from(tile) >= size.cells(),
            is_repeated: read.iter().filter(|(other, _)| *other == tile).count() > 1,
        };
        Some(WrittenGrid {
            step,
            cells: read.iter().map(checked).collect(),
            is_crossed_out: ink.is_crossed_out,
            picture: centred_on_grid(&photo, &lines),
        })
    }
}

/// A pen that rested on an unused grid, or dust on the copier, leaves a dot.
fn is_at_most_a_dot(ink: &CellInk) -> bool {
    match ink {
        CellInk::Empty => true,
        CellInk::Faint => false,
        CellInk::Written(writing) => writing.width().max(writing.height()) < *DIGIT_LENGTHS.start(),
    }
}

/// The tile, and whether it is sure.
fn read_cell(ink: &CellInk) -> (u8, bool) {
    match ink {
        CellInk::Empty => (0, true),
        CellInk::Faint => (0, false),
        CellInk::Written(writing) => {
            let guess = network::guess(writing);
            let has_usual_size = DIGIT_LENGTHS.contains(&writing.width().max(writing.height()));
            (guess.tile, guess.probability >= LEAST_PROBABILITY && has_usual_size)
        }
    }
}

/// Crops the photo to the grid and a quarter of a cell around it.
fn centred_on_grid(photo: &GrayImage, lines: &GridLines) -> GrayImage {
    let border = CELL as i64 / 4;
    let corner =
        [&lines.vertical, &lines.horizontal].map(|lines| lines[0].position as i64 - border);
    let trimmed = 2 * (MARGIN as u32 - border as u32);
    let (width, height) = (photo.width() - trimmed, photo.height() - trimmed);
    let mut picture = GrayImage::from_pixel(width, height, Luma([255]));
    image::imageops::replace(&mut picture, photo, -corner[0], -corner[1]);
    picture
}

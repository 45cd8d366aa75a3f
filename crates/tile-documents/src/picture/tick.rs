//! Reads the box that says that no path exists.

use image::GrayImage;
use image::imageops::crop_imm;

use super::Tick;
use super::filters::above;
use super::grid_lines::PIXELS_PER_MM;
use super::ink::{InkLevels, Mark, marks};
use super::layout::NO_PATH_BOX;

const SIDE: u32 = (NO_PATH_BOX.width * PIXELS_PER_MM) as u32;
/// The printed outline, with its blur, reaches this far into the box.
const INSET: u32 = 6;
/// Darker pixels count no more than this, so that a tick does not outweigh the outline.
const DARKEST_OUTLINE: u8 = 70;
const FAINTEST_OUTLINE: u32 = 10;

/// `darkness` is a square with the box near its middle.
pub fn read(darkness: &GrayImage) -> Tick {
    let faintest_side = |&(left, top): &(u32, u32)| {
        let mean = |x: u32, y: u32, across: u32, down: u32| {
            let pixels = (0..SIDE).map(|at| darkness[(x + at * across, y + at * down)][0]);
            pixels.map(|pixel| u32::from(pixel.min(DARKEST_OUTLINE))).sum::<u32>() / SIDE
        };
        let horizontal = mean(left, top, 1, 0).min(mean(left, top + SIDE, 1, 0));
        horizontal.min(mean(left, top, 0, 1)).min(mean(left + SIDE, top, 0, 1))
    };
    let room = darkness.width() - SIDE;
    let corners = (0..room * room).map(|index| (index % room, index / room));
    let best = corners.max_by_key(faintest_side);
    let Some((left, top)) = best.filter(|corner| faintest_side(corner) >= FAINTEST_OUTLINE) else {
        return Tick::Doubtful;
    };
    let side = SIDE - 2 * INSET;
    let inside = crop_imm(darkness, left + INSET, top + INSET, side, side).to_image();
    let marks = marks(&above(&inside, InkLevels::of(darkness.iter().copied()).clear), 2);
    let is_filled = 5 * marks.iter().map(Mark::area).sum::<usize>() > 3 * inside.len();
    match marks.iter().map(Mark::length).max() {
        None => Tick::Empty,
        Some(length) if 2 * length > side && !is_filled => Tick::Ticked,
        Some(_) => Tick::Doubtful,
    }
}

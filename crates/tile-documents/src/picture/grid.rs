//! Reads one grid: separates the handwriting from the printed lines, shares it among the cells, and
//! decides which tiles are doubtful.

use std::ops::RangeInclusive;

use image::{GrayImage, Luma};
use imageproc::contrast::{ThresholdType::Binary, threshold};
use imageproc::region_labelling::{Connectivity, connected_components};
use imageproc::stats::percentile;
use tile_core::puzzle::Size;
use tile_core::worksheet::{Cell, WrittenGrid};

use super::filters::{dilated, eroded};
use super::grid_lines::{CELL, GridLine, GridLines, MARGIN};
use super::network;

/// A tile that is less likely than this is doubtful.
const LEAST_PROBABILITY: f32 = 0.7;
/// Writing that is shorter or longer than this, in pixels, is doubtful.
const DIGIT_LENGTHS: RangeInclusive<u32> = 13..=CELL as u32;
/// A printed line, with its blur, reaches this many pixels to each side.
const LINE_REACH: i32 = 4;
/// What runs along a printed line for twice this many pixels is that line.
const HALF_LINE_LENGTH: u32 = 24;
/// Handwriting may stray this far outside its grid.
const OVERHANG: f32 = 10.0;
/// Nothing fainter is ink, on a scale from 0 to 255.
const FAINTEST_INK: u8 = 18;
/// A smaller mark, in pixels, is a speck.
const LEAST_MARK: usize = 10;
/// An empty cell with so many faint pixels may hold a faint digit.
const LEAST_FAINT_DIGIT: usize = 30;
/// A stroke this long is no number, and has crossed out the board.
const LEAST_CROSSING_STROKE: u32 = CELL as u32 * 3 / 2;

/// One grid, cut out with its margin.
pub struct GridPhoto {
    pub photo: GrayImage,
    pub darkness: GrayImage,
    pub lines: GridLines,
}

impl GridPhoto {
    /// Returns the grid's tiles and its upright picture, or nothing if the grid is certainly empty.
    pub fn read(&self, size: Size, step: usize) -> Option<(WrittenGrid, GrayImage)> {
        let (ink, is_crossed_out) = ink_in_cells(&self.darkness, &self.lines, size.cells());
        let is_clear = self.lines.is_found && !is_crossed_out;
        if is_clear && ink.iter().all(CellInk::is_at_most_a_dot) {
            return None;
        }
        let read = Vec::from_iter(ink.iter().map(CellInk::read));
        let checked = |&(tile, is_sure): &(u8, bool)| Cell {
            tile,
            is_unclear: !is_sure || !is_clear || usize::from(tile) >= size.cells(),
            is_repeated: read.iter().filter(|(other, _)| *other == tile).count() > 1,
        };
        let grid = WrittenGrid { step, cells: read.iter().map(checked).collect(), is_crossed_out };
        Some((grid, centred_on_grid(&self.photo, &self.lines)))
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

/// Some pixels of a picture.
#[derive(Clone, Default)]
pub struct Mark(Vec<(u32, u32)>);

impl Mark {
    /// The left, top, width and height.
    fn bounds(&self) -> [u32; 4] {
        let (columns, rows) = (self.0.iter().map(|at| at.0), self.0.iter().map(|at| at.1));
        let (left, top) = (columns.clone().min().unwrap_or(0), rows.clone().min().unwrap_or(0));
        [left, top, columns.max().unwrap_or(0) + 1 - left, rows.max().unwrap_or(0) + 1 - top]
    }

    /// The width or the height, whichever is greater.
    pub fn length(&self) -> u32 {
        let [_, _, width, height] = self.bounds();
        width.max(height)
    }

    pub fn area(&self) -> usize {
        self.0.len()
    }

    fn cell(&self, lines: &GridLines) -> Option<usize> {
        let (x, y) = self.0.iter().fold((0, 0), |sum, at| (sum.0 + at.0, sum.1 + at.1));
        lines.cell_at(x as f32 / self.area() as f32, y as f32 / self.area() as f32)
    }

    /// A picture of the mark alone.
    fn cut_from(&self, darkness: &GrayImage) -> GrayImage {
        let [left, top, width, height] = self.bounds();
        let mut picture = GrayImage::new(width, height);
        for &(x, y) in &self.0 {
            picture[(x - left, y - top)] = darkness[(x, y)];
        }
        picture
    }
}

enum CellInk {
    Empty,
    /// Too faint to read, and too much to ignore.
    Faint,
    /// The darkness of the writing, cropped to it.
    Written(GrayImage),
}

impl CellInk {
    /// A pen that rested on an unused grid, or dust on the copier, leaves a dot.
    fn is_at_most_a_dot(&self) -> bool {
        match self {
            CellInk::Empty => true,
            CellInk::Faint => false,
            CellInk::Written(ink) => ink.width().max(ink.height()) < *DIGIT_LENGTHS.start(),
        }
    }

    /// Returns the tile, and whether it is sure.
    fn read(&self) -> (u8, bool) {
        match self {
            CellInk::Empty => (0, true),
            CellInk::Faint => (0, false),
            CellInk::Written(ink) => {
                let (tile, probability) = network::likeliest_tile(ink);
                let has_usual_size = DIGIT_LENGTHS.contains(&ink.width().max(ink.height()));
                (tile, probability >= LEAST_PROBABILITY && has_usual_size)
            }
        }
    }
}

/// Returns each cell's ink, and whether the grid is crossed out.
fn ink_in_cells(darkness: &GrayImage, lines: &GridLines, cells: usize) -> (Vec<CellInk>, bool) {
    let (writing, inside_cells) = without_lines(darkness, lines);
    let unlined = writing.iter().zip(inside_cells.iter()).filter(|&(_, &inside)| inside > 0);
    let unlined = Vec::from_iter(unlined.map(|(&pixel, _)| pixel));
    let levels = InkLevels::of(
        &GrayImage::from_raw(unlined.len() as u32, 1, unlined).expect("it is one row"),
    );
    let mut cell_marks = vec![Vec::new(); cells];
    for mark in marks(&threshold(&writing, levels.clear, Binary), 1) {
        // What is left of a printed line lies along that line.
        let inside = mark.0.iter().filter(|&&at| inside_cells[at][0] > 0).count();
        if let Some(cell) = mark.cell(lines).filter(|_| inside >= LEAST_MARK) {
            cell_marks[cell].push(mark);
        }
    }

    let mut faint_mask = threshold(&writing, levels.faint, Binary);
    for (pixel, inside) in faint_mask.iter_mut().zip(inside_cells.iter()) {
        *pixel &= inside;
    }
    let faint_marks = marks(&faint_mask, LINE_REACH as usize + 1);
    let is_faint = |cell| {
        let mut large = faint_marks.iter().filter(|mark| mark.area() >= LEAST_FAINT_DIGIT);
        large.any(|mark| mark.cell(lines) == Some(cell))
    };
    let mut all_marks = faint_marks.iter().chain(cell_marks.iter().flatten());
    let is_crossed_out = all_marks.any(|mark| mark.length() >= LEAST_CROSSING_STROKE)
        || lines.is_drawn_over(darkness);
    let cell_ink = |(cell, marks): (usize, &Vec<Mark>)| match joined(marks) {
        Some(mark) => CellInk::Written(mark.cut_from(&writing)),
        None if is_faint(cell) => CellInk::Faint,
        None => CellInk::Empty,
    };
    (cell_marks.iter().enumerate().map(cell_ink).collect(), is_crossed_out)
}

/// The darkness above which a pixel is ink.
pub struct InkLevels {
    pub faint: u8,
    pub clear: u8,
}

impl InkLevels {
    /// Most pixels must be paper. The paper gives the noise, and the darkest pixels the pen's darkness.
    pub fn of(darkness: &GrayImage) -> InkLevels {
        let [light_paper, paper, pen] = [16, 50, 99].map(|at| f32::from(percentile(darkness, at)));
        let noise = (paper - light_paper).max(1.0);
        let least = (4.5 * noise).max(FAINTEST_INK.into());
        let level = |share: f32| (paper + least.max(share * (pen - paper))) as u8;
        InkLevels { faint: level(0.18), clear: level(0.3) }
    }
}

/// Returns the handwriting in and just around the grid, and a mask of what no line comes near.
///
/// Only what runs along a line is subtracted, so a stroke that crosses one stays whole.
fn without_lines(darkness: &GrayImage, lines: &GridLines) -> (GrayImage, GrayImage) {
    let (width, height) = darkness.dimensions();
    let mut writing = darkness.clone();
    let mut inside_cells = GrayImage::from_pixel(width, height, Luma([255]));
    let widened = dilated(darkness, 1, 1);
    for (lines, is_horizontal) in [(&lines.horizontal, true), (&lines.vertical, false)] {
        let oriented =
            |along, across| if is_horizontal { (along, across) } else { (across, along) };
        let (length, breadth) = oriented(width, height);
        let (columns, rows) = oriented(HALF_LINE_LENGTH, 0);
        let (columns, rows) = (columns as usize, rows as usize);
        let printed = dilated(&eroded(&widened, columns, rows), columns, rows);
        for along in 0..length {
            let position = |line: &GridLine| line.at(along as f32);
            for centre in lines.iter().map(|line| position(line).round() as i32) {
                let band =
                    (centre - LINE_REACH).max(0)..(centre + LINE_REACH + 1).min(breadth as i32);
                for at in band.map(|across| oriented(along, across as u32)) {
                    writing[at][0] = writing[at][0].saturating_sub(printed[at][0]);
                    inside_cells[at][0] = 0;
                }
            }
            let (first, last) = (position(&lines[0]), position(&lines[lines.len() - 1]));
            let outside =
                |margin: f32| (0..(first - margin) as u32).chain((last + margin) as u32..breadth);
            outside(OVERHANG).for_each(|across| writing[oriented(along, across)][0] = 0);
            outside(0.0).for_each(|across| inside_cells[oriented(along, across)][0] = 0);
        }
    }
    (writing, inside_cells)
}

/// Returns the connected parts of a mask. Gaps of up to twice `reach` pixels do not separate them.
pub fn marks(mask: &GrayImage, reach: usize) -> Vec<Mark> {
    if mask.iter().filter(|&&pixel| pixel > 0).count() < LEAST_MARK {
        return Vec::new();
    }
    let labels = connected_components(&dilated(mask, reach, reach), Connectivity::Eight, Luma([0]));
    let mut marks = vec![Mark::default(); labels.iter().copied().max().unwrap_or(0) as usize];
    for (index, _) in (0..).zip(mask.iter()).filter(|&(_, &pixel)| pixel > 0) {
        let at = (index % mask.width(), index / mask.width());
        marks[labels[at][0] as usize - 1].0.push(at);
    }
    marks.retain(|mark| mark.area() >= LEAST_MARK);
    marks
}

/// Joins a cell's marks into one, leaving out the marks that are specks beside the largest.
fn joined(marks: &[Mark]) -> Option<Mark> {
    let largest = marks.iter().map(Mark::area).max()?;
    let kept = marks.iter().filter(|mark| mark.area() * 16 >= largest);
    Some(Mark(kept.flat_map(|mark| &mark.0).copied().collect()))
}

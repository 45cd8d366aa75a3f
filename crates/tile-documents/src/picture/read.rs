//! Reads the worksheets in one picture.

use image::GrayImage;
use image::imageops::crop_imm;
use imageproc::geometric_transformations::Projection;

use super::filters::{above, darkness, halved, warped};
use super::grid::{GridPhoto, InkLevels, Mark, marks};
use super::grid_lines::{GridLines, MARGIN, PIXELS_PER_MM};
use super::layout::{self, Area, FRAME, NO_PATH_BOX, QR_CODE};
use super::markers::possible_places;
use super::{Page, PageCode, Tick};
use crate::guard::{self, without_panic};

/// Markers are sought in a copy of the picture whose longer side is at most this.
const SEARCH_SIDE: u32 = 1400;
/// No smaller picture can show a readable page.
const LEAST_SIDE: u32 = 200;
/// How dark a marker or a module of the QR code is at least. The later ones suit poor pictures.
const PRINT_LEVELS: [u8; 4] = [115, 140, 90, 65];
/// A page is blank unless more than `MAX_DUST` pixels are darker than this.
const FAINTEST_WRITING: u8 = 40;
const MAX_DUST: usize = 60;
/// No stroke is wider than twice this, in pixels.
const STROKE_RADIUS: usize = 12;
/// The steps of work that it takes to try one place for a page.
const STEPS_PER_PLACE: u64 = 3_000_000;

/// Each is a later step at which the reading failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum NoPage {
    #[error("it is blank")]
    Blank,
    #[error("it shows no worksheet with all four corner markers")]
    NoMarkers,
    #[error("the worksheet's QR code cannot be read")]
    NoCode,
    #[error("the worksheet is too bent, blurred or covered for its grids to be found")]
    NoGrids,
}

/// A picture nearly always shows one page, but a copier can put two side by side.
pub fn read_pages(picture: GrayImage) -> Result<Vec<Page>, NoPage> {
    without_panic(|| find_pages(picture, |view| view.read())).unwrap_or(Err(NoPage::NoMarkers))
}

/// Only tells whose pages they are, which is quicker.
pub fn read_codes(picture: GrayImage) -> Result<Vec<PageCode>, NoPage> {
    let find = || find_pages(picture, |view| view.read_code().ok_or(NoPage::NoCode));
    without_panic(find).unwrap_or(Err(NoPage::NoMarkers))
}

/// The least steps of work that it takes to search a picture of so many pixels, once it is decoded.
pub fn search_steps(pixels: usize) -> usize {
    3 * pixels.min(SEARCH_SIDE.pow(2) as usize)
}

fn find_pages<T>(
    picture: GrayImage,
    read: fn(PageView<'_>) -> Result<T, NoPage>,
) -> Result<Vec<T>, NoPage> {
    guard::spend(search_steps(picture.len()) as u64);
    let mut copies = vec![picture];
    let smallest = loop {
        let last = &copies[copies.len() - 1];
        if last.width().min(last.height()) < LEAST_SIDE {
            return Err(NoPage::NoMarkers);
        }
        if last.width().max(last.height()) <= SEARCH_SIDE {
            break last;
        }
        copies.push(halved(last));
    };
    let print = darkness(smallest, smallest.width().max(smallest.height()) as usize / 36);
    if is_blank(&print) {
        return Err(NoPage::Blank);
    }
    let mut failure = NoPage::NoMarkers;
    for level in PRINT_LEVELS {
        let mut found: Vec<(Projection, T)> = Vec::new();
        for place in possible_places(&above(&print, level)) {
            let code_centre = place * QR_CODE.centre();
            if found.iter().any(|(other, _)| FRAME.contains(other.invert() * code_centre)) {
                continue;
            }
            guard::spend(STEPS_PER_PLACE);
            match read(PageView::new(&copies, place)) {
                Ok(page) => found.push((place, page)),
                Err(cause) => failure = failure.max(cause),
            }
        }
        if !found.is_empty() {
            return Ok(found.into_iter().map(|(_, page)| page).collect());
        }
    }
    Err(failure)
}

/// Whether a page shows nothing but dust and the shadows of its edges, as the back of a sheet does.
fn is_blank(print: &GrayImage) -> bool {
    let (width, height) = (print.width() as usize, print.height() as usize);
    let rows = print.as_raw().chunks(width).take(height - height / 40).skip(height / 40);
    let pixels = rows.flat_map(|row| &row[width / 40..width - width / 40]);
    pixels.filter(|&&pixel| pixel > FAINTEST_WRITING).nth(MAX_DUST).is_none()
}

/// A picture, and where a page lies in it.
struct PageView<'a> {
    picture: &'a GrayImage,
    /// From millimetres to pixels.
    place: Projection,
}

impl<'a> PageView<'a> {
    /// Chooses the smallest copy with enough detail. Each of `copies` is half the one before it,
    /// and `place` is in the last.
    fn new(copies: &'a [GrayImage], mut place: Projection) -> PageView<'a> {
        let pixels_per_mm = |place: Projection| {
            let (x, y) = FRAME.centre();
            let (from, to) = (place * (x, y), place * (x + 1.0, y));
            (to.0 - from.0).hypot(to.1 - from.1)
        };
        let mut index = copies.len() - 1;
        while index > 0 && pixels_per_mm(place) < 0.85 * PIXELS_PER_MM {
            index -= 1;
            place = Projection::translate(0.5, 0.5) * Projection::scale(2.0, 2.0) * place;
        }
        PageView { picture: &copies[index], place }
    }

    fn read(&self) -> Result<Page, NoPage> {
        let code = self.read_code().ok_or(NoPage::NoCode)?;
        let size = code.puzzle.size();
        let photos = Vec::from_iter(layout::grids(size).into_iter().map(|area| {
            let photo = self.cut_out(area.grown(MARGIN as f32 / PIXELS_PER_MM));
            let darkness = darkness(&photo, STROKE_RADIUS);
            GridPhoto { lines: GridLines::find(&darkness, size), photo, darkness }
        }));
        if 4 * photos.iter().filter(|photo| !photo.lines.is_found).count() > photos.len() {
            return Err(NoPage::NoGrids);
        }
        let steps = (usize::from(code.page) - 1) * photos.len() + 1..;
        let grids = steps.zip(photos).filter_map(|(step, photo)| photo.read(size, step)).collect();
        let no_path = if code.page == 1 { self.read_tick() } else { Tick::Empty };
        Ok(Page { code, grids, no_path })
    }

    /// An area of the page, upright and at [`PIXELS_PER_MM`].
    fn cut_out(&self, area: Area) -> GrayImage {
        let pixels = |length: f32| (length * PIXELS_PER_MM).round() as u32;
        let source = self.place
            * Projection::translate(area.left, area.top)
            * Projection::scale(1.0 / PIXELS_PER_MM, 1.0 / PIXELS_PER_MM);
        warped(self.picture, source, pixels(area.width), pixels(area.height))
    }

    fn read_code(&self) -> Option<PageCode> {
        let print = darkness(&self.cut_out(QR_CODE.grown(6.0)), 30);
        let (width, height) = (print.width() as usize, print.height() as usize);
        let read_at = |level: u8| {
            let is_dark = |x: usize, y: usize| print[(x as u32, y as u32)][0] > level;
            let mut prepared = rqrr::PreparedImage::prepare_from_bitmap(width, height, is_dark);
            let symbols = prepared.detect_grids();
            symbols.iter().find_map(|symbol| PageCode::from_text(&symbol.decode().ok()?.1))
        };
        PRINT_LEVELS.into_iter().find_map(|level| without_panic(|| read_at(level))?)
    }

    fn read_tick(&self) -> Tick {
        read_tick(&darkness(&self.cut_out(NO_PATH_BOX.grown(4.0)), 2 * STROKE_RADIUS))
    }
}

const SIDE: u32 = (NO_PATH_BOX.width * PIXELS_PER_MM) as u32;
/// The printed outline, with its blur, reaches this far into the box.
const INSET: u32 = 6;
/// Darker pixels count no more than this, so that a tick does not outweigh the outline.
const DARKEST_OUTLINE: u8 = 70;
const FAINTEST_OUTLINE: u32 = 10;

/// `darkness` is a square with the box near its middle.
fn read_tick(darkness: &GrayImage) -> Tick {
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

//! Reads photos and scans of worksheets, from pixels to cells.
//!
//! Nothing here knows a case, a move or a distance. That each tile occurs once in a board is used
//! to doubt cells, and never to correct them.

pub mod decode;
mod filters;
mod grid;
mod grid_lines;
mod markers;
mod network;
pub mod printed;

use image::GrayImage;
use image::imageops::crop_imm;
use imageproc::contrast::{ThresholdType::Binary, threshold};
use imageproc::geometric_transformations::Projection;
use tile_core::guard::{self, without_panic};
use tile_core::worksheet::{Owner, Page, PageCode, PageProblem, Tick};

use self::filters::{darkness, halved, warped};
use self::grid::{GridPhoto, InkLevels, Mark, marks};
use self::grid_lines::{GridLines, MARGIN, PIXELS_PER_MM};
use self::markers::possible_places;
use self::printed::{Area, FRAME, NO_PATH_BOX, QR_CODE};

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

/// A page, and the upright picture of each of its written grids.
pub type PhotographedPage = (Page, Vec<GrayImage>);

/// A picture nearly always shows one page, but a copier can put two side by side.
pub fn read_pages(picture: GrayImage) -> Result<Vec<PhotographedPage>, PageProblem> {
    without_panic(|| find_pages(picture, |view| view.read())).unwrap_or(Err(PageProblem::NoMarkers))
}

/// Returns the student whose pages the picture shows. This is quicker than reading the pages.
pub fn read_owner(picture: GrayImage) -> Result<Owner, PageProblem> {
    let find = || find_pages(picture, |view| view.read_code());
    let codes = without_panic(find).unwrap_or(Err(PageProblem::NoMarkers))?;
    if codes.iter().any(|code| code.owner != codes[0].owner) {
        return Err(PageProblem::SeveralOwners);
    }
    codes.into_iter().find_map(|code| code.owner).ok_or(PageProblem::NoOwner)
}

/// Returns how many quarter turns clockwise set a photo's pixels upright, if it shows a worksheet.
pub fn turns_to_upright(photo: &[u8]) -> Option<u8> {
    let turns = |view: PageView<'_>| {
        view.read_code()?;
        let (foot, head) = (view.place * (0.0, FRAME.height()), view.place * (0.0, 0.0));
        let tilt = (head.0 - foot.0).atan2(foot.1 - head.1).to_degrees();
        Ok((-tilt / 90.0).round().rem_euclid(4.0) as u8)
    };
    let picture = decode::decode(photo).ok()?;
    without_panic(|| find_pages(picture, turns))?.ok()?.pop()
}

/// Returns the least steps of work that searching a decoded picture of so many pixels takes.
pub fn search_steps(pixels: usize) -> usize {
    3 * pixels.min(SEARCH_SIDE.pow(2) as usize)
}

fn find_pages<T>(
    picture: GrayImage,
    read: fn(PageView<'_>) -> Result<T, PageProblem>,
) -> Result<Vec<T>, PageProblem> {
    guard::spend(search_steps(picture.len()) as u64);
    let mut copies = vec![picture];
    let smallest = loop {
        let last = &copies[copies.len() - 1];
        if last.width().min(last.height()) < LEAST_SIDE {
            return Err(PageProblem::NoMarkers);
        }
        if last.width().max(last.height()) <= SEARCH_SIDE {
            break last;
        }
        copies.push(halved(last));
    };
    let print = darkness(smallest, smallest.width().max(smallest.height()) as usize / 36);
    if is_blank(&print) {
        return Err(PageProblem::Blank);
    }
    let mut failure = PageProblem::NoMarkers;
    for level in PRINT_LEVELS {
        let mut found: Vec<(Projection, T)> = Vec::new();
        for place in possible_places(&threshold(&print, level, Binary)) {
            let code_centre = place * QR_CODE.center().to_tuple();
            if found.iter().any(|(other, _)| FRAME.contains((other.invert() * code_centre).into()))
            {
                continue;
            }
            guard::spend(STEPS_PER_PLACE);
            match read(PageView::new(&copies, place)) {
                Ok(page) => found.push((place, page)),
                // The attempt that got furthest says most.
                Err(problem) if failure != PageProblem::NoGrids => failure = problem,
                Err(_) => {}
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
    /// From millimetres on the page to pixels.
    place: Projection,
}

impl<'a> PageView<'a> {
    /// Chooses the smallest copy with enough detail. Each of `copies` is half the one before it,
    /// and `place` is in the last.
    fn new(copies: &'a [GrayImage], mut place: Projection) -> PageView<'a> {
        let pixels_per_mm = |place: Projection| {
            let (x, y) = FRAME.center().to_tuple();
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

    fn read(&self) -> Result<PhotographedPage, PageProblem> {
        let code = self.read_code()?;
        let size = code.puzzle.size();
        let photos = Vec::from_iter(printed::grids(size).into_iter().map(|area| {
            let photo = self.cut_out(area, MARGIN as f32 / PIXELS_PER_MM);
            let darkness = darkness(&photo, STROKE_RADIUS);
            GridPhoto { lines: GridLines::find(&darkness, size), photo, darkness }
        }));
        if 4 * photos.iter().filter(|photo| !photo.lines.is_found).count() > photos.len() {
            return Err(PageProblem::NoGrids);
        }
        let steps = (usize::from(code.page) - 1) * photos.len() + 1..;
        let (grids, pictures) =
            steps.zip(photos).filter_map(|(step, photo)| photo.read(size, step)).unzip();
        let no_path =
            if code.page == 1 { read_tick(&self.cut_out(NO_PATH_BOX, 4.0)) } else { Tick::Empty };
        Ok((Page { code, grids, no_path }, pictures))
    }

    /// Returns an area of the page with a margin around it, upright and at [`PIXELS_PER_MM`].
    fn cut_out(&self, area: Area, margin: f32) -> GrayImage {
        let (area, step) = (area.inflate(margin, margin), 1.0 / PIXELS_PER_MM);
        let pixels = (area.size * PIXELS_PER_MM).round().to_u32();
        let to_corner = Projection::translate(area.min_x(), area.min_y());
        let source = self.place * to_corner * Projection::scale(step, step);
        warped(self.picture, source, pixels.width, pixels.height)
    }

    fn read_code(&self) -> Result<PageCode, PageProblem> {
        let print = darkness(&self.cut_out(QR_CODE, 6.0), 30);
        let (width, height) = (print.width() as usize, print.height() as usize);
        let read_at = |level: u8| {
            let is_dark = |x: usize, y: usize| print[(x as u32, y as u32)][0] > level;
            let mut prepared = rqrr::PreparedImage::prepare_from_bitmap(width, height, is_dark);
            let symbols = prepared.detect_grids();
            symbols.iter().find_map(|symbol| PageCode::from_text(&symbol.decode().ok()?.1))
        };
        let code = PRINT_LEVELS.into_iter().find_map(|level| without_panic(|| read_at(level))?);
        code.ok_or(PageProblem::NoCode)
    }
}

/// The side of the box for no path, in pixels.
const BOX_SIDE: u32 = (NO_PATH_BOX.size.width * PIXELS_PER_MM) as u32;
/// The printed outline, with its blur, reaches this far into the box.
const BOX_INSET: u32 = 6;
/// Darker pixels count no more than this, so that a tick does not outweigh the outline.
const DARKEST_OUTLINE: u8 = 70;
const FAINTEST_OUTLINE: u32 = 10;

/// Reads the box that says that no path exists. `photo` is a square with the box near its middle.
fn read_tick(photo: &GrayImage) -> Tick {
    let darkness = &darkness(photo, 2 * STROKE_RADIUS);
    let faintest_side = |&(left, top): &(u32, u32)| {
        let mean = |x: u32, y: u32, across: u32, down: u32| {
            let pixels = (0..BOX_SIDE).map(|at| darkness[(x + at * across, y + at * down)][0]);
            pixels.map(|pixel| u32::from(pixel.min(DARKEST_OUTLINE))).sum::<u32>() / BOX_SIDE
        };
        let horizontal = mean(left, top, 1, 0).min(mean(left, top + BOX_SIDE, 1, 0));
        horizontal.min(mean(left, top, 0, 1)).min(mean(left + BOX_SIDE, top, 0, 1))
    };
    let room = darkness.width() - BOX_SIDE;
    let corners = (0..room * room).map(|index| (index % room, index / room));
    let best = corners.max_by_key(faintest_side);
    let Some((left, top)) = best.filter(|corner| faintest_side(corner) >= FAINTEST_OUTLINE) else {
        return Tick::Doubtful;
    };
    let side = BOX_SIDE - 2 * BOX_INSET;
    let inside = crop_imm(darkness, left + BOX_INSET, top + BOX_INSET, side, side).to_image();
    let marks = marks(&threshold(&inside, InkLevels::of(darkness).clear, Binary), 2);
    let is_filled = 5 * marks.iter().map(Mark::area).sum::<usize>() > 3 * inside.len();
    match marks.iter().map(Mark::length).max() {
        None => Tick::Empty,
        Some(length) if 2 * length > side && !is_filled => Tick::Ticked,
        Some(_) => Tick::Doubtful,
    }
}

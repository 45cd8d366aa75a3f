//! A worksheet's printed page: where everything is, and the SVG picture that shows it.
//!
//! Lengths are in millimetres, from the top left of the frame. Printed sheets outlive a release, so
//! a change to the markers, the QR code, the box or the grids needs a new [`PageCode`] format.

use euclid::default::{Rect, Size2D};
use euclid::rect;
use maud::{Markup, html};
use qrcode::types::QrError;
use qrcode::{Color, EcLevel, QrCode};
use tile_core::puzzle::{Board, Size};
use tile_core::worksheet::PageCode;
use unicode_width::UnicodeWidthStr;

pub type Area = Rect<f32>;

/// The frame fits both A4 and Letter, with a margin of 12 mm.
pub const FRAME: Area = rect(0.0, 0.0, 186.0, 254.0);
const MARKER_SIDE: f32 = 10.0;
const MARKER_HOLE_SIDE: f32 = 4.4;
/// The frame's corners, clockwise. The first marker is solid, and the others have a hole.
pub const MARKERS: [Area; 4] = [
    square(0.0, 0.0, MARKER_SIDE),
    square(FRAME.size.width - MARKER_SIDE, 0.0, MARKER_SIDE),
    square(FRAME.size.width - MARKER_SIDE, FRAME.size.height - MARKER_SIDE, MARKER_SIDE),
    square(0.0, FRAME.size.height - MARKER_SIDE, MARKER_SIDE),
];
pub const QR_CODE: Area = square(131.0, 0.0, 38.0);
/// The box to tick where no path exists.
pub const NO_PATH_BOX: Area = square(88.0, 45.0, 7.0);
pub const CELL_SIDE: f32 = 12.0;
const LINE_WIDTH: f32 = 0.3;

const GRIDS: Area = rect(4.0, 68.0, 178.0, 172.0);
const GRID_GAP: f32 = 9.0;

const LINE_COLOUR: &str = "#808080";
const TEXT_LEFT: f32 = 15.0;
const HEADING_WIDTH: f32 = QR_CODE.origin.x - TEXT_LEFT - 6.0;
const START: Area = square(TEXT_LEFT, 26.0, 28.0);
const GOAL: Area = square(TEXT_LEFT + 35.0, START.origin.y, START.size.width);

/// All that a page says, in its reader's language.
#[derive(Default)]
pub struct PageWords {
    pub title: String,
    /// The line for the student's name.
    pub name: String,
    pub start: String,
    pub goal: String,
    /// Up to five short lines.
    pub instructions: String,
    /// Beside the box.
    pub no_path: String,
    pub task: String,
    /// One for each of the page's [`grids`].
    pub steps: Vec<String>,
    pub footer: String,
}

const fn square(left: f32, top: f32, side: f32) -> Area {
    rect(left, top, side, side)
}

/// Returns a page's empty grids, in reading order.
pub fn grids(size: Size) -> Vec<Area> {
    let (width, height) = (size.columns() as f32 * CELL_SIDE, size.rows() as f32 * CELL_SIDE);
    let fitting = |room: f32, side: f32| ((room + GRID_GAP) / (side + GRID_GAP)) as usize;
    let (across, down) = (fitting(GRIDS.size.width, width), fitting(GRIDS.size.height, height));
    let spare_width = GRIDS.size.width + GRID_GAP - across as f32 * (width + GRID_GAP);
    let grid = |index: usize| {
        let left =
            GRIDS.origin.x + spare_width / 2.0 + (index % across) as f32 * (width + GRID_GAP);
        let top = GRIDS.origin.y + (index / across) as f32 * (height + GRID_GAP);
        rect(left, top, width, height)
    };
    (0..across * down).map(grid).collect()
}

/// Draws one page as SVG.
pub fn draw_page(code: &PageCode, words: &PageWords) -> Result<Markup, QrError> {
    let size = code.puzzle.size();
    let grids = grids(size);
    let rim = (MARKER_SIDE - MARKER_HOLE_SIDE) / 2.0;
    let holes = MARKERS[1..].iter().map(|marker| marker.inflate(-rim, -rim));
    let Size2D { width, height, .. } = FRAME.size;
    let tick = NO_PATH_BOX.origin;
    Ok(html! {
        svg width={ (width) "mm" } height={ (height) "mm" }
            viewBox={ "0 0 " (width) " " (height) } {
            (filled("#000000", MARKERS.into_iter().chain(qr_modules(code)?)))
            (filled("#ffffff", holes))
            (filled(LINE_COLOUR, grids.iter().flat_map(|&grid| lines(grid, size.rows(), size.columns()))))
            (heading(&words.title, 6.0, 5.5))
            (heading(&words.name, 16.5, 4.2))
            (printed_board(&words.start, code.puzzle.start(), START))
            (printed_board(&words.goal, code.puzzle.goal(), GOAL))
            @for (row, line) in (0u8..).zip(words.instructions.lines()) {
                (text(line, tick.x - 4.0, 24.5 + 3.6 * f32::from(row), 2.8))
            }
            @if code.page == 1 {
                (filled(LINE_COLOUR, lines(NO_PATH_BOX, 1, 1)))
                (text(&words.no_path, tick.x + 11.0, tick.y + 4.6, 3.2))
            }
            g font-weight="bold" { (text(&words.task, TEXT_LEFT, 59.8, 3.6)) }
            @for (step, grid) in words.steps.iter().zip(&grids) {
                (text(step, grid.min_x(), grid.min_y() - 3.0, 2.8))
            }
            (text(&words.footer, TEXT_LEFT, height - 4.0, 3.0))
        }
    })
}

fn filled(colour: &str, areas: impl IntoIterator<Item = Area>) -> Markup {
    let outline = |area: Area| {
        let ((left, top), (width, height)) = (area.origin.to_tuple(), area.size.to_tuple());
        format!("M{left:.2} {top:.2}h{width:.2}v{height:.2}h-{width:.2}z")
    };
    html! { path fill=(colour) d=(String::from_iter(areas.into_iter().map(outline))) {} }
}

fn text(words: &str, left: f32, baseline: f32, font_size: f32) -> Markup {
    html! { text x=(left) y=(baseline) font-size=(font_size) { (words) } }
}

/// A long heading is squeezed, so that it never runs into the QR code.
fn heading(words: &str, baseline: f32, font_size: f32) -> Markup {
    let widest = words.width() as f32 * font_size * 0.6;
    let squeezed = Some(HEADING_WIDTH).filter(|&room| widest > room);
    html! {
        text x=(TEXT_LEFT) y=(baseline) font-size=(font_size) textLength=[squeezed]
            lengthAdjust="spacingAndGlyphs" { (words) }
    }
}

/// Returns the printed lines of a grid.
fn lines(grid: Area, rows: usize, columns: usize) -> impl Iterator<Item = Area> {
    let ((left, top), (width, height)) = (grid.origin.to_tuple(), grid.size.to_tuple());
    let share = |index: usize, count: usize| index as f32 / count as f32;
    let horizontal =
        (0..=rows).map(move |row| rect(left, top + height * share(row, rows), width, 0.0));
    let vertical = (0..=columns)
        .map(move |column| rect(left + width * share(column, columns), top, 0.0, height));
    horizontal.chain(vertical).map(|line| line.inflate(LINE_WIDTH / 2.0, LINE_WIDTH / 2.0))
}

/// Draws the board, as large as fits in the square `room`.
fn printed_board(title: &str, board: &Board, room: Area) -> Markup {
    let (size, (left, top)) = (board.size(), room.origin.to_tuple());
    let cell = room.width() / size.rows().max(size.columns()) as f32;
    let grid = rect(left, top, cell * size.columns() as f32, cell * size.rows() as f32);
    let tiles = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
    html! {
        (text(title, left, top - 1.5, 3.2))
        (filled(LINE_COLOUR, lines(grid, size.rows(), size.columns())))
        g text-anchor="middle" {
            @for (index, tile) in tiles {
                @let (row, column) = size.locate(index);
                @let (x, y) = (column as f32 + 0.5, row as f32 + 0.72);
                (text(&tile.to_string(), left + x * cell, top + y * cell, 0.6 * cell))
            }
        }
    }
}

/// Returns the runs of dark modules in each row of the code.
fn qr_modules(code: &PageCode) -> Result<Vec<Area>, QrError> {
    let symbol = QrCode::with_error_correction_level(code.to_text(), EcLevel::M)?;
    let module = QR_CODE.size.width / symbol.width() as f32;
    let mut runs = Vec::new();
    for (row, colours) in symbol.to_colors().chunks(symbol.width()).enumerate() {
        let (mut left, top) = (QR_CODE.origin.x, QR_CODE.origin.y + row as f32 * module);
        for run in colours.chunk_by(PartialEq::eq) {
            let width = run.len() as f32 * module;
            if run[0] == Color::Dark {
                runs.push(rect(left, top, width, module));
            }
            left += width;
        }
    }
    Ok(runs)
}

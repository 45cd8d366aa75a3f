//! Draws one page, as an SVG picture whose unit is the millimetre.

use anyhow::{Result, anyhow};
use maud::{Markup, html};
use qrcode::{Color, EcLevel, QrCode};
use tile_core::puzzle::{Board, Size};
use tile_documents::picture::PageCode;
use tile_documents::picture::layout::{
    self, Area, FRAME, LINE_WIDTH, MARKER_HOLE_SIDE, MARKER_SIDE, MARKERS, NO_PATH_BOX, QR_CODE,
};
use unicode_width::UnicodeWidthStr;

const LINE_COLOUR: &str = "#808080";
const TEXT_LEFT: f32 = 15.0;
const HEADING_WIDTH: f32 = QR_CODE.left - TEXT_LEFT - 6.0;
const START: Area = Area::square(TEXT_LEFT, 26.0, 28.0);
const GOAL: Area = Area::square(TEXT_LEFT + 35.0, START.top, START.width);
const INSTRUCTIONS: [&str; 5] = [
    "Write the board after each",
    "move, one number to a cell.",
    "Leave the blank empty. After",
    "a slip, cross out the whole",
    "board and use the next grid.",
];
const FOOTNOTE: &str = "Hand in every page. A photo must show all four black corners.";

pub fn draw(case: &str, code: &PageCode) -> Result<Markup> {
    let size = code.puzzle.size();
    let grids = layout::grids(size);
    let first_step = (usize::from(code.page) - 1) * grids.len() + 1;
    let owner = code.owner.as_ref().map_or_else(|| "_".repeat(36), ToString::to_string);
    let holes =
        MARKERS[1..].iter().map(|marker| marker.grown((MARKER_HOLE_SIDE - MARKER_SIDE) / 2.0));
    let footer = format!("Page {} of {}. {FOOTNOTE}", code.page, code.pages);
    Ok(html! {
        svg width={ (FRAME.width) "mm" } height={ (FRAME.height) "mm" }
            viewBox={ "0 0 " (FRAME.width) " " (FRAME.height) } {
            (filled("#000000", MARKERS.into_iter().chain(qr_modules(code)?)))
            (filled("#ffffff", holes))
            (filled(LINE_COLOUR, grids.iter().flat_map(|&grid| grid_lines(grid, size))))
            (heading(case, 6.0, 5.5))
            (heading(&format!("Name: {owner}"), 16.5, 4.2))
            (printed_board("Start", code.puzzle.start(), START))
            (printed_board("Goal", code.puzzle.goal(), GOAL))
            @for (line, words) in (0u8..).zip(INSTRUCTIONS) {
                (text(words, NO_PATH_BOX.left - 4.0, 24.5 + 3.6 * f32::from(line), 2.8))
            }
            @if code.page == 1 {
                (filled(LINE_COLOUR, lines(NO_PATH_BOX, 1, 1)))
                (text("Tick if the goal cannot be reached.", NO_PATH_BOX.left + 11.0, NO_PATH_BOX.top + 4.6, 3.2))
            }
            @for (step, grid) in (first_step..).zip(&grids) {
                (text(&format!("Step {step}"), grid.left, grid.top - 3.0, 2.8))
            }
            (text(&footer, TEXT_LEFT, FRAME.height - 4.0, 3.0))
        }
    })
}

fn filled(colour: &str, areas: impl IntoIterator<Item = Area>) -> Markup {
    let outline = |Area { left, top, width, height }| {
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

fn grid_lines(grid: Area, size: Size) -> impl Iterator<Item = Area> {
    lines(grid, size.rows(), size.columns())
}

fn lines(grid: Area, rows: usize, columns: usize) -> impl Iterator<Item = Area> {
    let share = |index: usize, count: usize| index as f32 / count as f32;
    let horizontal = (0..=rows).map(move |row| Area {
        top: grid.top + grid.height * share(row, rows),
        height: 0.0,
        ..grid
    });
    let vertical = (0..=columns).map(move |column| Area {
        left: grid.left + grid.width * share(column, columns),
        width: 0.0,
        ..grid
    });
    horizontal.chain(vertical).map(|line| line.grown(LINE_WIDTH / 2.0))
}

/// The board, as large as fits in the square `room`.
fn printed_board(title: &str, board: &Board, room: Area) -> Markup {
    let size = board.size();
    let cell = room.width / size.rows().max(size.columns()) as f32;
    let grid =
        Area { width: cell * size.columns() as f32, height: cell * size.rows() as f32, ..room };
    let tiles = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
    html! {
        (text(title, room.left, room.top - 1.5, 3.2))
        (filled(LINE_COLOUR, grid_lines(grid, size)))
        g text-anchor="middle" {
            @for (index, tile) in tiles {
                @let (row, column) = size.locate(index);
                @let (x, y) = (column as f32 + 0.5, row as f32 + 0.72);
                (text(&tile.to_string(), room.left + x * cell, room.top + y * cell, 0.6 * cell))
            }
        }
    }
}

/// The runs of dark modules in each row of the code.
fn qr_modules(code: &PageCode) -> Result<Vec<Area>> {
    let symbol = QrCode::with_error_correction_level(code.to_text(), EcLevel::M)
        .map_err(|error| anyhow!("cannot make the QR code of {}: {error}", code.case))?;
    let module = QR_CODE.width / symbol.width() as f32;
    let mut runs = Vec::new();
    for (row, colours) in symbol.to_colors().chunks(symbol.width()).enumerate() {
        let (mut left, top) = (QR_CODE.left, QR_CODE.top + row as f32 * module);
        for run in colours.chunk_by(PartialEq::eq) {
            let width = run.len() as f32 * module;
            if run[0] == Color::Dark {
                runs.push(Area { left, top, width, height: module });
            }
            left += width;
        }
    }
    Ok(runs)
}

//! Documents and worksheets, read without the judge around them.

use std::io::{Cursor, Write};

use image::{GrayImage, ImageFormat, Luma, imageops};
use tile_core::document::{FigureKind, Location};
use tile_core::guard::{Budget, DocumentError, Limit};
use tile_core::worksheet::{PageCode, PageProblem, Tick, text_of};
use tile_documents::{Scan, draw_page, grids, read_html, read_pdf, read_word};
use zip::write::{SimpleFileOptions, ZipWriter};

const CODE: &str = "TJ1\nbook\n3x3\n283164705\n123804765\n1/1\n\nAnn Lee\n17";
const PIXELS_PER_MM: f32 = 6.0;
const MARGIN: f32 = 12.0;

fn word(body: &str) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("word/document.xml", SimpleFileOptions::default()).unwrap();
    write!(zip, "<w:document><w:body>{body}</w:body></w:document>").unwrap();
    zip.finish().unwrap().into_inner()
}

/// A PDF of one page. It has no index, which the library rebuilds.
fn pdf(instructions: &str) -> Vec<u8> {
    let length = instructions.len();
    let file = format!(
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n\
         2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n\
         3 0 obj<</Type/Page/MediaBox[0 0 600 800]/Contents 4 0 R\
         /Resources<</Font<</F<</Subtype/Type1/BaseFont/Courier>>>>>>>>endobj\n\
         4 0 obj<</Length {length}>>stream\n{instructions}\nendstream endobj\n\
         trailer<</Root 1 0 R>>\n%%EOF\n"
    );
    file.into_bytes()
}

/// Paints a rectangle that is given in millimetres on the page.
fn fill(paper: &mut GrayImage, [left, top, width, height]: [f32; 4], grey: u8) {
    let pixel = |at: f32| ((at + MARGIN) * PIXELS_PER_MM).round() as u32;
    for y in pixel(top)..pixel(top + height) {
        (pixel(left)..pixel(left + width)).for_each(|x| paper[(x, y)] = Luma([grey]));
    }
}

/// The rectangles of a drawn page, on A4.
fn printed(code: &PageCode) -> GrayImage {
    let svg = draw_page(code, &Default::default()).unwrap().into_string();
    let mut paper = GrayImage::from_pixel(1260, 1782, Luma([255]));
    for path in svg.split("<path fill=\"#").skip(1) {
        let grey = u8::from_str_radix(&path[..2], 16).unwrap();
        for rectangle in path.split('"').nth(2).unwrap().split('M').skip(1) {
            let mut numbers = rectangle.split([' ', 'h', 'v']).map(|it| it.parse().unwrap());
            fill(&mut paper, [(); 4].map(|()| numbers.next().unwrap()), grey);
        }
    }
    paper
}

fn photo(paper: &GrayImage) -> Scan {
    let mut png = Cursor::new(Vec::new());
    paper.write_to(&mut png, ImageFormat::Png).unwrap();
    Scan::Photo(png.into_inner())
}

#[test]
fn a_word_table_keeps_its_empty_cell_and_loses_its_struck_text() {
    let cell = |run: &str| format!("<w:tc><w:p><w:r>{run}</w:r></w:p></w:tc>");
    let runs = ["<w:t>1</w:t>", "<w:rPr><w:strike/></w:rPr><w:t>9</w:t>", "<w:t>4</w:t>"];
    let table = format!("<w:tbl><w:tr>{}</w:tr></w:tbl>", runs.map(cell).concat());
    let document = read_word(&word(&table)).unwrap();
    assert_eq!(document.text, "| 1 |   | 4 |\n\n");
    assert_eq!(document.location_of(1), Some(&Location::Table { number: 1, row: 1 }));
}

#[test]
fn a_pdf_keeps_its_columns_and_garbles_a_struck_word() {
    let text =
        "BT /F 10 Tf 60 700 Td (1) Tj 24 0 Td (4) Tj -12 -12 Td (6) Tj -12 -12 Td (UL) Tj ET";
    let document = read_pdf(pdf(&format!("{text} 58 679 m 80 679 l S"))).unwrap();
    assert_eq!(document.text, "1   4\n  6\nøø\n");
    assert_eq!(document.main_figure().map(|figure| figure.kind), Some(FigureKind::Unclear));
}

#[test]
fn a_document_stops_at_the_limits() {
    assert_eq!(read_html(&"<b>".repeat(201)), Err(DocumentError::PastLimit(Limit::Nesting)));
    let _budget = Budget::of(100_000);
    assert_eq!(read_html(&"<br>".repeat(1000)), Err(DocumentError::PastLimit(Limit::Work)));
}

#[test]
fn a_drawn_page_is_read_back_whichever_way_it_lies() {
    let code = PageCode::from_text(CODE).unwrap();
    let mut paper = printed(&code);
    // A stroke in the last cell of the second grid.
    let corner = grids(code.puzzle.size())[1].origin;
    fill(&mut paper, [corner.x + 30.0, corner.y + 27.0, 0.5, 6.0], 40);
    let (turned, mirrored) = (imageops::rotate90(&paper), imageops::flip_horizontal(&paper));
    for paper in [&paper, &turned, &mirrored] {
        let pages = photo(paper).pages("a.png");
        let page = pages[0].reading.as_ref().unwrap();
        assert_eq!((&page.code, page.no_path, page.grids[0].step), (&code, Tick::Empty, 2));
        assert_eq!(text_of(&pages), "2 8 3\n1 6 4\n7 0 5\n\n0? 0? 0?\n0? 0? 0?\n0? 0? 1\n");
    }
}

#[test]
fn a_covered_code_is_a_problem_and_a_covered_marker_is_no_worksheet() {
    let mut paper = printed(&PageCode::from_text(CODE).unwrap());
    fill(&mut paper, [130.0, 0.0, 40.0, 25.0], 255);
    assert_eq!(photo(&paper).pages("a.png")[0].reading.as_ref().err(), Some(&PageProblem::NoCode));
    fill(&mut paper, [-1.0, -1.0, 12.0, 12.0], 255);
    assert!(photo(&paper).pages("a.png").is_empty());
}

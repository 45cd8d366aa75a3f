//! A PDF's pages, one at a time: the text that each shows, and its pictures as one upright image.
//!
//! [`content`] follows a page's instructions and notes where each piece of text and each image
//! lands. [`layout`] turns the pieces into lines, and [`raster`] paints the images.

mod content;
mod font;
mod geometry;
mod images;
mod layout;
mod limits;
mod marks;

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use hayro_syntax::{LoadPdfError, Pdf};
use image::GrayImage;
use limits::{WatchedBytes, watched};
use marks::PlacedImage;

use super::error::{DocumentError, Limit};
use super::model::{Document, Figure, FigureKind, Location};

/// For opening a file and following the instructions of all its pages.
const MAX_READING_TIME: Duration = Duration::from_secs(10);
/// For the pictures of one page.
const MAX_PAINTING_TIME: Duration = Duration::from_secs(60);

pub struct PdfFile {
    pdf: Pdf,
    time_left: Cell<Duration>,
}

pub struct PdfPage<'a> {
    /// From 1.
    pub number: usize,
    /// The text that a person sees. A scanned page has none, whatever text it hides.
    pub lines: Vec<String>,
    /// What else it shows, each kind once.
    pub figures: Vec<FigureKind>,
    images: Vec<PlacedImage<'a>>,
}

impl PdfFile {
    pub fn open(bytes: Vec<u8>) -> Result<PdfFile, DocumentError> {
        let time_left = Cell::new(MAX_READING_TIME);
        let pdf = watched(&time_left, || {
            limits::check_index(&bytes)?;
            // The parser would repair a file that was cut short, and lose its last pages in silence.
            if !limits::has_end_marker(&bytes) {
                return Err(DocumentError::Damaged);
            }
            Pdf::new(Arc::new(WatchedBytes(bytes))).map_err(|error| match error {
                LoadPdfError::Decryption(_) => DocumentError::Encrypted,
                LoadPdfError::Invalid => DocumentError::Damaged,
            })
        })?;
        if pdf.pages().is_empty() {
            return Err(DocumentError::Damaged);
        }
        Limit::Pages.check(pdf.pages().len())?;
        Ok(PdfFile { pdf, time_left })
    }

    /// Each page is read when it is asked for, and nothing of it is kept. An error costs that page.
    pub fn pages(&self) -> impl ExactSizeIterator<Item = Result<PdfPage<'_>, DocumentError>> {
        self.pdf.pages().iter().enumerate().map(|(index, page)| {
            let mut marks = watched(&self.time_left, || content::marks_of(page))?;
            watched(&Cell::new(MAX_PAINTING_TIME), || {
                marks.find_clear_overlays();
                marks.garble_struck_text();
                let number = index + 1;
                let lines = layout::lines(marks.visible_spans(), number, marks.page.height());
                Ok(PdfPage { number, lines, figures: marks.figures(), images: marks.images })
            })
        })
    }
}

impl PdfPage<'_> {
    /// The page's images as a viewer shows them, in grey, cropped to the area that they cover.
    /// They are decoded only now. A page without images gives `None`.
    pub fn picture(&self) -> Result<Option<GrayImage>, DocumentError> {
        watched(&Cell::new(MAX_PAINTING_TIME), || images::paint(&self.images))
    }

    /// How many pixels [`PdfPage::picture`] would decode or paint.
    pub fn pixels(&self) -> Result<usize, DocumentError> {
        watched(&Cell::new(MAX_READING_TIME), || images::pixels_to_paint(&self.images))
    }
}

pub(super) fn read(bytes: Vec<u8>) -> Result<Document, DocumentError> {
    let file = PdfFile::open(bytes)?;
    let mut document = Document::default();
    for page in file.pages() {
        let page = page?;
        let location = Location::Page(page.number);
        for line in &page.lines {
            document.push_line(line, Some(&location))?;
        }
        let figure = |&kind| Figure { kind, location: Some(location.clone()), file: None };
        document.figures.extend(page.figures.iter().map(figure));
    }
    Ok(document)
}
